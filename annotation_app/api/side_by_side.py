"""The shapes of a unit whose answers are shown side by side, and of a figure."""

from typing import Any

from rest_framework import serializers

from annotation_app.api.annotation import PassageSerializer
from annotation_app.api.endpoint import Shape
from annotation_app.api.overview import EstimateSerializer
from annotation_app.api.units import AnsweredUnitSerializer


class FigureSerializer(EstimateSerializer):
    reason = serializers.CharField(
        allow_null=True, help_text="Why it is undefined or, with a value, not to be relied on."
    )
    observed = serializers.FloatField(
        allow_null=True, help_text="Agreement for a kappa, disagreement for an alpha."
    )
    expected = serializers.FloatField(allow_null=True)
    method = serializers.CharField(allow_null=True, help_text="Where it is not the usual one.")
    averaged = serializers.IntegerField(allow_null=True, help_text="The labels in a mean.")


def people_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class PointSerializer(Shape):
    """A label or a span that someone gave. A step's move is a point of its own."""

    layer = serializers.IntegerField()
    label = serializers.IntegerField()  # type: ignore[assignment]
    start = serializers.IntegerField(allow_null=True, help_text="Null unless it is a span.")
    end = serializers.IntegerField(allow_null=True)
    yes = people_field(help_text="Annotators. Whoever was not asked is in neither list.")
    no = people_field()
    majority = serializers.BooleanField(help_text="It is a final label unless resolved otherwise.")
    agreed = serializers.BooleanField()
    kept = serializers.BooleanField(
        allow_null=True, help_text="By the resolution, or as agreed. Null while to be decided."
    )


class DecisionSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(source="reviewer.name")
    note = serializers.CharField()
    created_at = serializers.DateTimeField()


class ComparedUnitSerializer(AnsweredUnitSerializer, PassageSerializer):
    points = PointSerializer(many=True)
    decision = DecisionSerializer(allow_null=True, help_text="Who gave the `resolution`.")
