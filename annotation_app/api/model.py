"""The newest model in detail."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.api.overview import EstimateSerializer
from annotation_app.layers import KINDS
from annotation_app.models import Embeddings, Role
from annotation_app.queries.model import model_of


class NamedLabelSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    path = serializers.CharField()
    parent = serializers.IntegerField(allow_null=True)  # type: ignore[assignment]


class LabelScoresSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    parent = serializers.IntegerField(source="parent_id", allow_null=True)  # type: ignore[assignment]
    auc = EstimateSerializer(allow_null=True, help_text="Null for spans.")
    precision = EstimateSerializer()
    recall = EstimateSerializer()
    f1 = EstimateSerializer()
    words = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="The strongest first."
    )


class LayerScoresSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(list(KINDS))
    basis = serializers.CharField()
    precision = EstimateSerializer(allow_null=True, help_text="Of all spans; null for labels.")
    recall = EstimateSerializer(allow_null=True)
    f1 = EstimateSerializer()
    method = serializers.DictField(
        allow_null=True, help_text="What the recipe chose, for reporting it; null for spans."
    )
    labels = LabelScoresSerializer(many=True)


class ForecastSerializer(Shape):
    gain = EstimateSerializer(help_text="In F1, from another 500 answers.")
    advice = serializers.ChoiceField(["continue", "stop", "unknown"])
    statement = serializers.CharField()


class ModelReportSerializer(Shape):
    embeddings = serializers.ChoiceField([*Embeddings.values, "off"])
    embedded = serializers.BooleanField(help_text="Whether the newest model has embeddings.")
    forecast = ForecastSerializer()
    words_withheld = serializers.BooleanField(
        help_text="The model has learned answers to units that you may still be asked."
    )
    layers = LayerScoresSerializer(many=True, help_text="Empty until a model has been trained.")


class ModelView(APIView):
    @endpoint("get_model", role=Role.REVIEWER, returns=ModelReportSerializer)
    def get(self, visit: Visit) -> Data:
        """The newest model's figures for each move and step, and the words behind them."""
        return model_of(visit.project, visit.annotator)
