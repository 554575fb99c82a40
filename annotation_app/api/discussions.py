"""Discussions of weak labels, and sending answers back afterwards."""

from typing import get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import discussions, second_looks
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.api.side_by_side import ComparedUnitSerializer
from annotation_app.models import Outcome, Role
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.discussions import topics_of


class TopicSerializer(Shape):
    """A label, and how many of its cases have each outcome."""

    label = serializers.IntegerField()  # type: ignore[assignment]
    open = serializers.IntegerField()
    returned = serializers.IntegerField(help_text="Of the open ones, parked in an earlier round.")
    without_my_reason = serializers.IntegerField(help_text="Of the open ones.")
    rule = serializers.IntegerField()
    settled = serializers.IntegerField()
    parked = serializers.IntegerField()
    escalated = serializers.IntegerField()


class TopicsView(APIView):
    @endpoint("list_discussions", role=Role.ANNOTATOR, returns=TopicSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """The labels for which cases have been drawn."""
        return topics_of(CorpusView(visit, shared=True))


class ReasonSerializer(Shape):
    annotator = serializers.IntegerField(source="author_id")
    name = serializers.CharField(source="author.name")
    text = serializers.CharField()


class CaseSerializer(Shape):
    id = serializers.IntegerField()
    round = serializers.IntegerField(help_text="The latest in which it was open.")
    outcome = serializers.ChoiceField(Outcome.choices)
    times_parked = serializers.IntegerField()
    rule = serializers.CharField()
    guideline_version = serializers.IntegerField(allow_null=True, help_text="That has the rule.")
    unit = ComparedUnitSerializer()
    reasons = ReasonSerializer(many=True)


class DiscussionSerializer(Shape):
    label = serializers.IntegerField()  # type: ignore[assignment]
    more = serializers.IntegerField(allow_null=True, help_text="Disagreements left to draw.")
    cases = CaseSerializer(many=True, help_text="Up to 50, the open ones first.")


class DrawCasesSerializer(Shape):
    count = serializers.IntegerField(min_value=1, max_value=20, default=5)


class DiscussionView(APIView):
    @endpoint("get_discussion", role=Role.ANNOTATOR, returns=DiscussionSerializer)
    def get(self, visit: Visit, label_id: int) -> Data:
        """The label's cases with everyone's answers, except on units that you may still be asked.
        Your later corrections to these units stay out of agreement."""
        return discussions.show_discussion(visit=visit, label=label_id)

    @endpoint(
        "draw_cases", role=Role.REVIEWER, body=DrawCasesSerializer, returns=DiscussionSerializer
    )
    def post(self, visit: Visit, data: Data, label_id: int) -> Data:
        """Draw more disagreements at random, from the units that nobody has still to answer."""
        discussions.draw_cases(visit=visit, label=label_id, **data)
        return discussions.show_discussion(visit=visit, label=label_id)


class OwnReasonSerializer(Shape):
    text = serializers.CharField(max_length=2000, allow_blank=True)


class ReasonView(APIView):
    @endpoint("give_reason", role=Role.ANNOTATOR, body=OwnReasonSerializer)
    def put(self, visit: Visit, data: Data, case_id: int) -> None:
        """Record your reason, in place of your earlier one. An empty text removes it."""
        discussions.give_reason(visit=visit, case_id=case_id, **data)


class ConclusionSerializer(Shape):
    outcome = serializers.ChoiceField(Outcome.choices)
    follow = id_field(required=False, help_text="For `rule` and `settled`: who was right.")
    rule = serializers.CharField(max_length=4000, allow_blank=True, required=False)


class OutcomeView(APIView):
    @endpoint("conclude_case", role=Role.REVIEWER, body=ConclusionSerializer)
    def put(self, visit: Visit, data: Data, case_id: int) -> None:
        """A rule, which only a lead can give, makes a new version of the guidelines with the unit
        as its example. A parked case is open again in the next round."""
        discussions.conclude(visit=visit, case_id=case_id, **data)


class AffectedSerializer(Shape):
    label = id_field()  # type: ignore[assignment]
    which = serializers.ChoiceField(
        get_args(second_looks.Affected),
        default="given",
        help_text="The units that anyone gave the label, or only those where people differ on it.",
    )


class NewSecondLookSerializer(AffectedSerializer):
    reason = serializers.CharField(max_length=2000, help_text="Shown with each unit.")


class SecondLookSerializer(Shape):
    id = serializers.IntegerField()
    label = serializers.IntegerField(source="label_id")  # type: ignore[assignment]
    reason = serializers.CharField()
    answers = serializers.IntegerField(allow_null=True, help_text="Null while any are withheld.")
    left = serializers.IntegerField(allow_null=True)
    done = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class SecondLooksView(APIView):
    @endpoint("list_second_looks", role=Role.REVIEWER, returns=SecondLookSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """The latest 100 requests, newest first."""
        return second_looks.requests_of(visit)

    @endpoint("send_back", role=Role.LEAD, body=NewSecondLookSerializer)
    def post(self, visit: Visit, data: Data) -> None:
        """The answers come first in their authors' queues. What they change counts in the final
        labels, and stays out of agreement."""
        second_looks.send_back(visit=visit, **data)


class SecondLookPreviewSerializer(Shape):
    units = serializers.IntegerField()
    answers = serializers.IntegerField()
    left_out = serializers.IntegerField(help_text="Answers by people who do not code here.")
    withheld = serializers.IntegerField(help_text="Units that may go back too, uncounted.")


class SecondLookPreviewView(APIView):
    @endpoint(
        "preview_second_look",
        role=Role.LEAD,
        query=AffectedSerializer,
        returns=SecondLookPreviewSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """How much would be sent back."""
        return second_looks.preview(visit=visit, **query)


class SecondLookView(APIView):
    @endpoint("cancel_second_look", role=Role.LEAD)
    def delete(self, visit: Visit, request_id: int) -> None:
        """Take the answers that are still waiting out of their authors' queues."""
        second_looks.cancel(project=visit.project, request_id=request_id)
