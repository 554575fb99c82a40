"""Progress, and the model's scores."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.projects import request_iteration
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.api.jobs import JobSerializer
from annotation_app.layers import KINDS
from annotation_app.models import Recipe, Role, Strategy
from annotation_app.queries.progress import progress_of


class EstimateSerializer(Shape):
    value = serializers.FloatField(allow_null=True, help_text="Null where it is undefined.")
    low = serializers.FloatField(allow_null=True, help_text="Of the 95% interval.")
    high = serializers.FloatField(allow_null=True)
    n = serializers.IntegerField()
    reason = serializers.CharField(allow_null=True, help_text="Why it is undefined.")


class ReferenceProgressSerializer(Shape):
    answered = serializers.IntegerField()
    skipped = serializers.IntegerField()
    target = serializers.IntegerField(help_text="0 for a project too small to have a sample.")


class AnnotatorProgressSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    answered = serializers.IntegerField()
    checked = serializers.IntegerField(help_text="Partial answers, which `answered` leaves out.")
    skipped = serializers.IntegerField()


class ProgressSerializer(Shape):
    units = serializers.IntegerField()
    answered = serializers.IntegerField(help_text="Units with at least one answer.")
    double_coded = serializers.IntegerField()
    auto_coded = serializers.IntegerField(help_text="Unanswered units with an auto-code.")
    queued = serializers.IntegerField(help_text="Queued units that still await an annotator.")
    reference = ReferenceProgressSerializer()
    annotators = AnnotatorProgressSerializer(many=True)


class ProgressView(APIView):
    @endpoint("get_progress", role=Role.ANNOTATOR, returns=ProgressSerializer)
    def get(self, visit: Visit) -> Data:
        """Counts of work. An annotator sees only their own row."""
        only = visit.annotator if visit.role == Role.ANNOTATOR else None
        return progress_of(visit.project, only=only)


class EvaluationSerializer(Shape):
    basis = serializers.CharField(
        help_text="`reference`, `cross-validation`, `test split` or `none`."
    )
    auc = EstimateSerializer(help_text="Mean over the finest labels.")
    f1 = EstimateSerializer(help_text="Mean over the finest labels.")
    accuracy = EstimateSerializer(help_text="How often the top label is right.")


class IterationSerializer(Shape):
    number = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    strategy = serializers.ChoiceField(Strategy.choices)
    leading_layer = serializers.IntegerField(help_text="The layer that is scored here.")
    layer = serializers.ChoiceField(list(KINDS), help_text="Its kind.")
    recipe = serializers.ChoiceField(Recipe.choices)
    embedded = serializers.BooleanField(help_text="Whether the model had embeddings.")
    answered_units = serializers.IntegerField(help_text="When the model was trained.")
    queued = serializers.IntegerField()
    seconds = serializers.FloatField()
    evaluation = EvaluationSerializer()


class IterationsView(APIView):
    @endpoint("list_iterations", role=Role.REVIEWER, returns=IterationSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """Every retraining with the model's scores, oldest first."""
        return visit.project.iterations.defer("spares", "scores").order_by("number")

    @endpoint("retrain", role=Role.LEAD, returns=JobSerializer, status=202)
    def post(self, visit: Visit) -> object:
        """Retrain now. This also happens by itself whenever a batch is nearly done."""
        return request_iteration(project=visit.project)
