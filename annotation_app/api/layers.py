"""Further layers for a project."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import layers
from annotation_app.actions.schema import MOST_POINTS
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.api.schema import AdditionSerializer, schema_of
from annotation_app.layers import KINDS
from annotation_app.models import Role


class NewLayerSerializer(Shape):
    name = serializers.CharField(max_length=200)
    kind = serializers.ChoiceField(list(KINDS))
    multiple = serializers.BooleanField(required=False, help_text="Only for `labels`.")
    points = serializers.ListField(
        child=serializers.CharField(max_length=200),
        required=False,
        help_text=f"For a scale, its 2 to {MOST_POINTS} points from the lowest to the highest.",
    )


class LayersView(APIView):
    @endpoint(
        "add_layer", role=Role.LEAD, body=NewLayerSerializer, returns=AdditionSerializer, status=201
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Add a question about each unit. Earlier answers say nothing about it."""
        layer = layers.add_layer(project=visit.project, **data)
        return schema_of(visit) | {"added": layer.id}
