"""The annotator's queue, and their answers."""

from typing import Any, get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.annotations import Submission, save_annotation
from annotation_app.actions.queue import Waiting, claim
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.errors import Forbidden
from annotation_app.models import Annotator, Role
from annotation_app.queries.assignments import own_answers
from annotation_app.queries.queue import MOST_HELD


def ids_field(**options: Any) -> serializers.ListField:
    child = serializers.IntegerField()
    return serializers.ListField(child=child, max_length=2000, required=False, **options)


class SpanSerializer(Shape):
    start = serializers.IntegerField(help_text="Code points into the document's text.")
    end = serializers.IntegerField()
    label = serializers.IntegerField()  # type: ignore[assignment]


class LayerAnswerSerializer(Shape):
    labels = ids_field()
    spans = SpanSerializer(many=True, required=False)
    accepted = ids_field(help_text="In place of `labels`, where the assignment has a `question`.")
    rejected = ids_field()


class ScoreSerializer(Shape):
    label = serializers.IntegerField()  # type: ignore[assignment]
    score = serializers.FloatField(allow_null=True, help_text="Null unless a tested model gave it.")


class FoundSpanSerializer(SpanSerializer):
    score = serializers.FloatField()


class LayerSuggestionSerializer(LayerAnswerSerializer):
    """`labels` and `spans` hold what is sure enough to be shown ticked."""

    accepted = rejected = None  # type: ignore[assignment]
    candidates = FoundSpanSerializer(many=True, required=False, help_text="Every span found.")
    scores = ScoreSerializer(many=True, required=False, help_text="The likeliest first.")


def by_layer(child: Shape, **options: Any) -> serializers.DictField:
    return serializers.DictField(child=child, help_text="By layer id.", **options)


class RevisionSerializer(Shape):
    revision = serializers.IntegerField()
    answer = by_layer(LayerAnswerSerializer())
    skipped = serializers.BooleanField()
    skip_reason = serializers.CharField()
    flagged = serializers.BooleanField()
    comment = serializers.CharField()


class SentBackSerializer(RevisionSerializer):
    """Your answer as it stands. Save with its `revision` as `base_revision`."""

    reason = serializers.CharField()


class PassageSerializer(Shape):
    document = serializers.CharField()
    document_id = serializers.IntegerField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    before = serializers.CharField(help_text="The context up to the unit.")
    text = serializers.CharField()
    after = serializers.CharField()


class AssignmentSerializer(PassageSerializer):
    id = serializers.IntegerField()
    unit = serializers.IntegerField()
    second_look = SentBackSerializer(allow_null=True)
    suggestion = by_layer(LayerSuggestionSerializer(), allow_null=True)
    question = serializers.IntegerField(
        allow_null=True, help_text="A label to accept or reject, in place of a complete answer."
    )


class HandSerializer(Shape):
    schema_version = serializers.IntegerField(help_text="Load the schema again when this changes.")
    guideline_version = serializers.IntegerField()
    assignments = AssignmentSerializer(many=True, help_text="Every one that you hold.")
    waiting = serializers.ChoiceField(get_args(Waiting), allow_null=True, help_text="Why none.")


class ClaimSerializer(Shape):
    hold = serializers.IntegerField(
        min_value=0,
        max_value=MOST_HELD,
        default=1,
        help_text="How many assignments to hold afterwards.",
    )
    member = id_field(
        required=False,
        help_text="Your id as a member. Refused with `other_user` if someone else has signed in.",
    )


class OtherUser(Forbidden):
    code = "other_user"


def sender(visit: Visit, data: Data) -> Annotator:
    """A browser's tabs share one sign-in, so a page can outlast its user's."""
    member = data.pop("member", None)
    if member and member != (visit.annotator and visit.annotator.id):
        raise OtherUser("Someone else has signed in in this browser.")
    return visit.as_annotator()


class QueueView(APIView):
    @endpoint("claim", role=Role.ANNOTATOR, body=ClaimSerializer, returns=HandSerializer)
    def post(self, visit: Visit, data: Data) -> object:
        """Claim your next units. They are yours until you have been silent for 15 minutes."""
        return claim(annotator=sender(visit, data), hold=data["hold"])


class SubmissionSerializer(ClaimSerializer):
    id = serializers.UUIDField(help_text="Made by the client. Sending it again changes nothing.")
    assignment = id_field(required=False)
    unit = id_field(required=False, help_text="In place of `assignment`, in reading mode.")
    suggestion = id_field(required=False, help_text="With `unit`: the `suggestion_id` shown.")
    guideline_version = serializers.IntegerField(min_value=0, required=False)
    schema_version = serializers.IntegerField(min_value=1, help_text="The one that was shown.")
    base_revision = serializers.IntegerField(
        min_value=0, required=False, help_text="The revision that this replaces; 0 at first."
    )
    answer = by_layer(LayerAnswerSerializer(), required=False)
    skipped = serializers.BooleanField(required=False)
    skip_reason = serializers.CharField(max_length=500, allow_blank=True, required=False)
    flagged = serializers.BooleanField(required=False, help_text="You are unsure.")
    comment = serializers.CharField(max_length=2000, allow_blank=True, required=False)
    seconds = serializers.FloatField(min_value=0, max_value=86_400, required=False)


class SavedSerializer(Shape):
    revision = serializers.IntegerField()
    counted = serializers.BooleanField(
        help_text="False if the unit already had its annotators: the answer is kept, not used."
    )
    queue = HandSerializer()


class RecentSerializer(Shape):
    limit = serializers.IntegerField(min_value=1, max_value=200, default=20)
    assignment = id_field(required=False, help_text="Only the answer to this one.")


class OwnAnswerSerializer(RevisionSerializer):
    assignment = AssignmentSerializer()


class AnnotationsView(APIView):
    @endpoint(
        "list_own_answers",
        role=Role.ANNOTATOR,
        query=RecentSerializer,
        returns=OwnAnswerSerializer,
        many=True,
    )
    def get(self, visit: Visit, data: Data) -> object:
        """Your own latest answers in the queue, newest first."""
        return own_answers(visit.as_annotator(), visit.project, **data)

    @endpoint("save", role=Role.ANNOTATOR, body=SubmissionSerializer, returns=SavedSerializer)
    def post(self, visit: Visit, data: Data) -> object:
        """Save an answer, a correction or a skip, and get your next units. Refused with 409 if
        the answer has moved on from `base_revision`."""
        annotator, hold = sender(visit, data), data.pop("hold")
        if "unit" in data and not data.get("base_revision"):
            visit.require_browsing()
        return save_annotation(annotator=annotator, submission=Submission(**data), hold=hold)
