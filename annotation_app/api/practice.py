"""The practice set, from the annotator's side and the lead's."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import practice
from annotation_app.api.annotation import AssignmentSerializer, LayerAnswerSerializer, by_layer
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.models import Role

PRACTICE_STATES = ["not_needed", "due", "passed", "failed", "let_in"]


class PracticeSummarySerializer(Shape):
    status = serializers.ChoiceField(PRACTICE_STATES)
    done = serializers.IntegerField()
    total = serializers.IntegerField(help_text="0 until they begin.")
    score = serializers.FloatField(allow_null=True, help_text="The mean so far, from 0 to 1.")


class FeedbackSerializer(Shape):
    assignment = AssignmentSerializer()
    given = by_layer(LayerAnswerSerializer())
    right = by_layer(LayerAnswerSerializer())
    score = serializers.FloatField(allow_null=True, help_text="Null if the labels have changed.")
    explanation = serializers.CharField()


class PracticeSerializer(PracticeSummarySerializer):
    pass_mark = serializers.FloatField()
    next = AssignmentSerializer(allow_null=True, help_text="Answer it like any other.")
    last = FeedbackSerializer(allow_null=True, help_text="On your latest answer.")


class PracticeView(APIView):
    @endpoint("practise", role=Role.ANNOTATOR, returns=PracticeSerializer)
    def post(self, visit: Visit) -> Data:
        """Begin or go on, when the queue is `waiting` for `practice`. First answers are scored."""
        return practice.go_on(annotator=visit.as_annotator())


class ClearanceSerializer(Shape):
    cleared = serializers.BooleanField(
        help_text="False gives them a new try, which they must pass."
    )


class ClearanceView(APIView):
    @endpoint("decide_on_practice", role=Role.LEAD, body=ClearanceSerializer)
    def put(self, visit: Visit, data: Data, member_id: int) -> None:
        """Let a member in whatever their score, or have them practise."""
        practice.decide(project=visit.project, member_id=member_id, **data)
