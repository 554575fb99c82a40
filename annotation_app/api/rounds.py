"""Rounds: who codes how much, and with what overlap."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import rounds
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.models import Role
from annotation_app.queries.rounds import rounds_of


class QuotaSerializer(Shape):
    annotator = id_field()
    quota = serializers.IntegerField(
        min_value=0, max_value=10**7, allow_null=True, required=False, help_text="For all or none."
    )


class PlanSerializer(Shape):
    name = serializers.CharField(max_length=200, allow_blank=True, required=False)
    people = QuotaSerializer(
        many=True, allow_null=True, required=False, help_text="Null for everyone who codes."
    )
    overlap = serializers.IntegerField(min_value=1, max_value=20, required=False)
    share = serializers.FloatField(
        min_value=0, max_value=1, required=False, help_text="Of the units, get `share_overlap`."
    )
    share_overlap = serializers.IntegerField(min_value=2, max_value=20, required=False)
    absence_days = serializers.IntegerField(
        min_value=1,
        max_value=365,
        allow_null=True,
        required=False,
        help_text="After this long, a person's units go to those who have finished their quota.",
    )
    top_up = serializers.BooleanField(
        required=False, help_text="Also bring the units answered so far up to this overlap."
    )


class NewRoundSerializer(PlanSerializer):
    number = serializers.IntegerField(help_text="The next one, so that a retry starts no other.")


class PartSerializer(Shape):
    annotator = serializers.IntegerField()
    name = serializers.CharField()
    included = serializers.BooleanField(help_text="Else they only have answers from this round.")
    quota = serializers.IntegerField(allow_null=True)
    answered = serializers.IntegerField()
    last_active = serializers.DateTimeField(allow_null=True, help_text="To a quarter of an hour.")
    practising = serializers.BooleanField(help_text="Has the practice set still to pass.")
    absent = serializers.BooleanField(help_text="Has work left, and is away or no longer codes.")


class RoundSerializer(Shape):
    number = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    overlap = serializers.IntegerField()
    share = serializers.FloatField()
    share_overlap = serializers.IntegerField()
    absence_days = serializers.IntegerField(allow_null=True)
    everyone = serializers.BooleanField(help_text="Everyone who codes takes part, without limit.")
    units = serializers.IntegerField(help_text="That got an answer in this round.")
    double_coded = serializers.IntegerField(help_text="That got two or more in it.")
    people = PartSerializer(many=True)


class RoundsView(APIView):
    @endpoint("list_rounds", role=Role.REVIEWER, returns=RoundSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """Oldest first. The last is the current one."""
        return rounds_of(visit.project)

    @endpoint(
        "start_round", role=Role.LEAD, body=NewRoundSerializer, returns=RoundSerializer, status=201
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """End the current round and start the next. Parked cases return."""
        rounds.start_round(visit=visit, **data)
        return rounds_of(visit.project)[-1]


class RoundView(APIView):
    @endpoint("change_round", role=Role.LEAD, body=PlanSerializer, returns=RoundSerializer)
    def patch(self, visit: Visit, data: Data, number: int) -> Data:
        """Change the current round's plan."""
        rounds.change_round(visit=visit, number=number, **data)
        return rounds_of(visit.project)[-1]


class HandOnSerializer(Shape):
    annotator = id_field()
    to = serializers.ListField(child=id_field(), max_length=500)


class HandOnView(APIView):
    @endpoint("hand_on", role=Role.LEAD, body=HandOnSerializer, returns=RoundSerializer)
    def post(self, visit: Visit, data: Data, number: int) -> Data:
        """Share what is left of someone's work among others, who join the round if need be."""
        rounds.hand_on(visit=visit, number=number, **data)
        return rounds_of(visit.project)[-1]
