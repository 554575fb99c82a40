"""The reviewers' queues, and their decisions."""

from typing import get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import resolutions
from annotation_app.actions.projects import request_analysis
from annotation_app.api.annotation import LayerAnswerSerializer, by_layer
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.api.jobs import JobSerializer
from annotation_app.api.side_by_side import ComparedUnitSerializer
from annotation_app.models import JobKind, Role
from annotation_app.queries.disputes import Cause


class QueueQuerySerializer(Shape):
    cause = serializers.ChoiceField(
        get_args(Cause), default=None, allow_null=True, help_text="Else all but `doubted`."
    )
    label = id_field(
        default=None,
        allow_null=True,
        help_text="It is to be decided, or a flagged or escalated unit has it.",
    )  # type: ignore[assignment]
    skip = serializers.ListField(
        child=id_field(), max_length=500, default=list, help_text="Units that you have passed over."
    )
    limit = serializers.IntegerField(min_value=0, max_value=50, default=5)


class EscalationSerializer(Shape):
    name = serializers.CharField(source="author.name")
    note = serializers.CharField()


class DoubtSerializer(Shape):
    given = serializers.IntegerField(
        source="given_id", allow_null=True, help_text="The least likely label that the unit has."
    )
    given_score = serializers.FloatField(allow_null=True)
    likely = serializers.IntegerField(
        source="likely_id", allow_null=True, help_text="The likeliest that it lacks."
    )
    likely_score = serializers.FloatField(allow_null=True)


class ReviewUnitSerializer(ComparedUnitSerializer):
    causes = serializers.ListField(child=serializers.ChoiceField(get_args(Cause)))
    in_sample = serializers.BooleanField(help_text="It belongs to the reference sample.")
    escalations = EscalationSerializer(many=True)
    doubts = DoubtSerializer(many=True)


class QueueCountsSerializer(Shape):
    all = serializers.IntegerField()
    escalated = serializers.IntegerField()
    flagged = serializers.IntegerField()
    conflicting = serializers.IntegerField()
    doubted = serializers.IntegerField()
    resolved = serializers.IntegerField()


class ReviewQueueSerializer(Shape):
    total = serializers.IntegerField()
    counts = QueueCountsSerializer()
    withheld = serializers.IntegerField(help_text="Units that you may still be asked to answer.")
    units = ReviewUnitSerializer(many=True)


class AdjudicationView(APIView):
    @endpoint(
        "get_adjudication_queue",
        role=Role.REVIEWER,
        query=QueueQuerySerializer,
        returns=ReviewQueueSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """The next units to decide: escalated ones, then the reference sample's, then the rest."""
        return resolutions.adjudication_queue(visit=visit, **query)


class ResolutionSerializer(Shape):
    answer = by_layer(LayerAnswerSerializer())
    schema_version = serializers.IntegerField(min_value=1)
    base = id_field(default=None, allow_null=True, help_text="The `decision` that this replaces.")
    last_annotation = id_field(
        required=False, help_text="The highest `id` of the answers shown. Later ones reopen it."
    )
    note = serializers.CharField(max_length=2000, allow_blank=True, required=False)


class ResolvedSerializer(Shape):
    id = serializers.IntegerField()


class ResolutionView(APIView):
    @endpoint("get_unit_to_review", role=Role.REVIEWER, returns=ReviewUnitSerializer)
    def get(self, visit: Visit, unit_id: int) -> Data:
        """Any answered unit, with its answers side by side and its resolution."""
        return resolutions.unit_to_review(visit=visit, unit_id=unit_id)

    @endpoint("resolve", role=Role.REVIEWER, body=ResolutionSerializer, returns=ResolvedSerializer)
    def put(self, visit: Visit, data: Data, unit_id: int) -> Data:
        """Decide the unit's final labels. No annotation changes. Refused with 409 if someone has
        resolved it since `base`."""
        return {"id": resolutions.resolve(visit=visit, unit_id=unit_id, **data)}


class NoteSerializer(Shape):
    note = serializers.CharField(max_length=2000, allow_blank=True, required=False)


class EscalateView(APIView):
    @endpoint("escalate", role=Role.REVIEWER, body=NoteSerializer)
    def post(self, visit: Visit, data: Data, unit_id: int) -> None:
        """Put the unit first in the queue of the leads and the other reviewers."""
        resolutions.escalate(visit=visit, unit_id=unit_id, **data)


class DoubtsView(APIView):
    @endpoint("find_doubts", role=Role.REVIEWER, returns=JobSerializer, status=202)
    def post(self, visit: Visit) -> object:
        """Fill the `doubted` queue anew, by cross-validation on all the answers."""
        return request_analysis(project=visit.project, kind=JobKind.DOUBTS)
