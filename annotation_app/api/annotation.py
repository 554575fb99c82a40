"""The annotator's queue, and their answers."""

from typing import Any, get_args

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.annotations import Submission, save_annotation
from annotation_app.actions.queue import Waiting, claim
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.models import Role
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.queue import recent_answers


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


class AssignmentSerializer(Shape):
    id = serializers.IntegerField()
    unit = serializers.IntegerField()
    document = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    before = serializers.CharField(help_text="The context up to the unit.")
    text = serializers.CharField()
    after = serializers.CharField()
    suggestion = by_layer(LayerSuggestionSerializer(), allow_null=True)


class HandSerializer(Shape):
    schema_version = serializers.IntegerField(help_text="Load the schema again when this changes.")
    assignments = AssignmentSerializer(many=True, help_text="Every one that you hold.")
    waiting = serializers.ChoiceField(get_args(Waiting), allow_null=True, help_text="Why none.")


class ClaimSerializer(Shape):
    hold = serializers.IntegerField(
        min_value=0, max_value=20, default=1, help_text="How many assignments to hold afterwards."
    )


class QueueView(APIView):
    @endpoint("claim", role=Role.ANNOTATOR, body=ClaimSerializer, returns=HandSerializer)
    def post(self, visit: Visit, data: Data) -> object:
        """Claim your next units. They are yours until you have been silent for 15 minutes."""
        return claim(annotator=visit.as_annotator(), hold=data["hold"])


class SubmissionSerializer(ClaimSerializer):
    id = serializers.UUIDField(help_text="Made by the client. Sending it again changes nothing.")
    assignment = id_field()
    schema_version = serializers.IntegerField(min_value=1, help_text="The one that was shown.")
    base_revision = serializers.IntegerField(
        min_value=0, required=False, help_text="The revision that this replaces; 0 at first."
    )
    answer = by_layer(LayerAnswerSerializer(), required=False)
    skipped = serializers.BooleanField(required=False)
    skip_reason = serializers.CharField(max_length=500, allow_blank=True, required=False)
    seconds = serializers.FloatField(min_value=0, max_value=86_400, required=False)


class SavedSerializer(Shape):
    revision = serializers.IntegerField()
    counted = serializers.BooleanField(
        help_text="False if the unit already had its annotators: the answer is kept, not used."
    )
    queue = HandSerializer()


class RecentSerializer(Shape):
    limit = serializers.IntegerField(min_value=1, max_value=200, default=20)


class OwnAnswerSerializer(Shape):
    assignment = AssignmentSerializer()
    revision = serializers.IntegerField()
    skipped = serializers.BooleanField()
    answer = by_layer(LayerAnswerSerializer())


class AnnotationsView(APIView):
    @endpoint(
        "list_own_answers",
        role=Role.ANNOTATOR,
        query=RecentSerializer,
        returns=OwnAnswerSerializer,
        many=True,
    )
    def get(self, visit: Visit, data: Data) -> object:
        """Your own latest answers, newest first."""
        return recent_answers(visit.as_annotator(), codebook_of(visit.project), data["limit"])

    @endpoint("save", role=Role.ANNOTATOR, body=SubmissionSerializer, returns=SavedSerializer)
    def post(self, visit: Visit, data: Data) -> object:
        """Save an answer, a correction or a skip, and get your next units. Refused with 409 if
        the answer has moved on from `base_revision`."""
        hold = data.pop("hold")
        return save_annotation(
            annotator=visit.as_annotator(), submission=Submission(**data), hold=hold
        )
