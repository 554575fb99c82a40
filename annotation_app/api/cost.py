"""Time spent, meetings, and a forecast."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import meetings
from annotation_app.api.agreement import NameSerializer
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.api.side_by_side import FigureSerializer
from annotation_app.api.tables import DownloadView, csv_file
from annotation_app.models import Role
from annotation_app.queries.cost import cost_of


class AssumptionsSerializer(Shape):
    units = serializers.IntegerField(min_value=0, max_value=10**9, required=False)
    overlap = serializers.FloatField(min_value=1, max_value=100, required=False)
    seconds = serializers.FloatField(min_value=0.01, max_value=86_400, required=False)
    coders = serializers.IntegerField(min_value=1, max_value=10_000, required=False)
    hours_per_day = serializers.FloatField(min_value=0.1, max_value=24, required=False)
    meeting_hours = serializers.FloatField(min_value=0, max_value=10**6, required=False)


class EffortSerializer(Shape):
    hours_per_coder = serializers.FloatField()
    days = serializers.IntegerField()
    hours = serializers.FloatField(help_text="Of everyone together, meetings included.")


class CostForecastSerializer(Shape):
    units = serializers.IntegerField()
    overlap = serializers.FloatField(help_text="Answers to a unit, on average.")
    seconds = serializers.FloatField(allow_null=True, help_text="Null until timed or assumed.")
    coders = serializers.IntegerField()
    hours_per_day = serializers.FloatField()
    meeting_hours = serializers.FloatField(help_text="Person-hours still to come.")
    effort = EffortSerializer(allow_null=True)
    low = EffortSerializer(
        allow_null=True, help_text="At the ends of the measured pace's interval."
    )
    high = EffortSerializer(allow_null=True)


class PersonCostSerializer(NameSerializer):
    timed = serializers.IntegerField(help_text="Complete answers that have a time.")
    seconds_per_unit = FigureSerializer()
    median_seconds = serializers.FloatField(allow_null=True)
    hours = serializers.FloatField(help_text="With checks, skips, corrections and tests.")
    meeting_hours = serializers.FloatField()


class CostSerializer(Shape):
    seconds_per_unit = FigureSerializer(help_text="For a complete answer and its corrections.")
    median_seconds = serializers.FloatField(allow_null=True)
    seconds_per_word = FigureSerializer()
    hours = serializers.FloatField()
    meeting_hours = serializers.FloatField(help_text="Person-hours.")
    people = PersonCostSerializer(many=True)
    forecast = CostForecastSerializer()


class CostView(APIView):
    @endpoint("get_cost", role=Role.REVIEWER, query=AssumptionsSerializer, returns=CostSerializer)
    def get(self, visit: Visit, query: Data) -> Data:
        """The forecast is for coding the rest of the corpus by hand at the measured pace, under
        the current round's plan. Each parameter replaces one of its inputs."""
        return cost_of(visit.project, **query)


class CostTableView(DownloadView):
    @endpoint("download_cost", role=Role.REVIEWER, returns=OpenApiTypes.BINARY)
    def get(self, visit: Visit) -> HttpResponse:
        """Each person's time as CSV."""
        return csv_file(
            visit.project, "hours", CostSerializer(cost_of(visit.project)).data["people"]
        )


class NewMeetingSerializer(Shape):
    held_on = serializers.DateField()
    minutes = serializers.IntegerField(min_value=1, max_value=24 * 60)
    people = serializers.ListField(child=id_field(), min_length=1, max_length=500)
    note = serializers.CharField(max_length=500, allow_blank=True, required=False)


class MeetingSerializer(Shape):
    id = serializers.IntegerField()
    round = serializers.IntegerField(source="round.number")
    held_on = serializers.DateField()
    minutes = serializers.IntegerField()
    people = NameSerializer(many=True)
    note = serializers.CharField()


class MeetingsView(APIView):
    @endpoint("list_meetings", role=Role.REVIEWER, returns=MeetingSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """Newest first."""
        held = visit.project.meetings.select_related("round").prefetch_related("people")
        return held.order_by("-held_on", "-id")

    @endpoint(
        "log_meeting",
        role=Role.REVIEWER,
        body=NewMeetingSerializer,
        returns=MeetingSerializer,
        status=201,
    )
    def post(self, visit: Visit, data: Data) -> object:
        """Log a meeting or an orientation in the current round."""
        return meetings.log_meeting(project=visit.project, **data)


class MeetingView(APIView):
    @endpoint("remove_meeting", role=Role.REVIEWER)
    def delete(self, visit: Visit, meeting_id: int) -> None:
        """Take a meeting out of the log."""
        meetings.remove_meeting(project=visit.project, meeting_id=meeting_id)
