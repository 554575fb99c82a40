"""A project's layers and labels. Every edit returns the whole schema."""

from typing import Any

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import layers, schema
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.errors import Forbidden
from annotation_app.layers import KINDS
from annotation_app.models import Role
from annotation_app.queries.answers import first_answered_version
from annotation_app.queries.codebook import codebook_of


def notes_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        max_length=schema.LONGEST_NOTE, allow_blank=True, required=False, **options
    )


class LabelSerializer(Shape):
    id = serializers.IntegerField()
    parent = serializers.IntegerField(source="parent_id", allow_null=True)  # type: ignore[assignment]
    name = serializers.CharField()
    path = serializers.CharField(help_text="As files write it: `Move/Step`.")
    definition = serializers.CharField()
    examples = serializers.CharField(help_text="One a line.")
    edge_cases = serializers.CharField()
    shortcut = serializers.CharField()
    retired = serializers.BooleanField()
    since = serializers.IntegerField(
        help_text="Answers under an earlier schema version say nothing about the label."
    )


class LayerSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.ChoiceField(list(KINDS))
    multiple = serializers.BooleanField()
    labels = LabelSerializer(many=True, help_text="Each move, followed by its steps.")


class SchemaSerializer(Shape):
    version = serializers.IntegerField()
    first_answered = serializers.IntegerField(
        allow_null=True, help_text="The schema version of the project's first answer."
    )
    layers = LayerSerializer(many=True, help_text="Annotators answer those that have labels.")


class AdditionSerializer(SchemaSerializer):
    added = serializers.IntegerField(help_text="The id of the new label or layer.")


def schema_of(visit: Visit) -> Data:
    codebook = codebook_of(visit.project)
    return {
        "version": codebook.version,
        "first_answered": first_answered_version(visit.project),
        "layers": [
            vars(layer)
            | {
                "labels": [
                    vars(label)
                    | {
                        "path": layer.paths[label.id],
                        "retired": not label.active,
                        "since": label.offered[0][0],
                    }
                    for label in layer.labels.values()
                ]
            }
            for layer in codebook.every_layer
        ],
    }


class SchemaView(APIView):
    @endpoint("get_schema", role=Role.ANNOTATOR, returns=SchemaSerializer)
    def get(self, visit: Visit) -> Data:
        """The project's layers and labels, retired ones included."""
        return schema_of(visit)


class LayerChangeSerializer(Shape):
    name = serializers.CharField(max_length=200, required=False)
    multiple = serializers.BooleanField(
        required=False, help_text="Whether a unit may have several labels."
    )
    retired = serializers.BooleanField(
        required=False, help_text="Retire all of its labels, or restore those that went last."
    )


class LayerView(APIView):
    @endpoint("change_layer", role=Role.LEAD, body=LayerChangeSerializer, returns=SchemaSerializer)
    def patch(self, visit: Visit, data: Data, layer_id: int) -> Data:
        """Earlier answers stay as they are."""
        layers.change_layer(project=visit.project, layer_id=layer_id, **data)
        return schema_of(visit)

    @endpoint("remove_layer", role=Role.LEAD, returns=SchemaSerializer)
    def delete(self, visit: Visit, layer_id: int) -> Data:
        """Delete a layer or, once an answer may hold it, retire its labels. Refused for the first
        labels layer and the first spans layer."""
        layers.remove_layer(project=visit.project, layer_id=layer_id)
        return schema_of(visit)


class NewLabelSerializer(Shape):
    name = serializers.CharField(max_length=200)
    parent = id_field(allow_null=True, required=False)  # type: ignore[assignment]
    definition = notes_field()
    examples = notes_field()
    edge_cases = notes_field()


class LabelsView(APIView):
    @endpoint(
        "add_label",
        role=Role.ANNOTATOR,
        body=NewLabelSerializer,
        returns=AdditionSerializer,
        status=201,
    )
    def post(self, visit: Visit, data: Data, layer_id: int) -> Data:
        """Add a move, or a step under `parent`. Earlier answers say nothing about it. For leads,
        and for members with `adds_labels` while the project is `developing`."""
        if not visit.may_add_labels:
            raise Forbidden(
                "Only a lead can add labels, or a member whom a lead has allowed to while the "
                "labels are being developed."
            )
        label = schema.add_label(project=visit.project, layer_id=layer_id, by=visit.user, **data)
        return schema_of(visit) | {"added": label.id}


class OutlineSerializer(Shape):
    text = serializers.CharField(max_length=500_000, trim_whitespace=False)
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change.")


class OutlineChangeSerializer(Shape):
    move = serializers.CharField()
    step = serializers.CharField(allow_null=True)
    definition = serializers.CharField()


class OutlineResultSerializer(SchemaSerializer):
    changes = OutlineChangeSerializer(many=True, help_text="Labels added, or first defined.")


class OutlineView(APIView):
    @endpoint(
        "add_outline", role=Role.LEAD, body=OutlineSerializer, returns=OutlineResultSerializer
    )
    def post(self, visit: Visit, data: Data, layer_id: int) -> Data:
        """Add labels from an indented or numbered list, or from tab-separated rows of move, step
        and definition."""
        act = schema.plan_outline if data["dry_run"] else schema.add_outline
        changes = [
            {
                "move": (label.parent or label).name,
                "step": label.name if label.parent else None,
                "definition": label.definition,
            }
            for label in act(project=visit.project, layer_id=layer_id, text=data["text"])
        ]
        return schema_of(visit) | {"changes": changes}


class LabelChangeSerializer(NewLabelSerializer):
    name = serializers.CharField(max_length=200, required=False)
    shortcut = serializers.CharField(
        allow_blank=True,
        required=False,
        help_text="1 to 4 letters or digits, starting with a letter, and unique among the "
        "project's labels in use. Letter case counts only for a single letter.",
    )
    position = serializers.IntegerField(
        min_value=0, max_value=10_000, required=False, help_text="Among its siblings, from 0."
    )
    retired = serializers.BooleanField(required=False, help_text="A move takes its steps along.")
    covers_earlier_answers = serializers.BooleanField(
        required=False, help_text="Answers from before the label was added count as “no” to it."
    )


class LabelView(APIView):
    @endpoint("change_label", role=Role.LEAD, body=LabelChangeSerializer, returns=SchemaSerializer)
    def patch(self, visit: Visit, data: Data, label_id: int) -> Data:
        """Rename, describe, move, retire or restore a label. Its answers follow it."""
        schema.change_label(project=visit.project, label_id=label_id, **data)
        return schema_of(visit)

    @endpoint("delete_label", role=Role.LEAD, returns=SchemaSerializer)
    def delete(self, visit: Visit, label_id: int) -> Data:
        """Delete a label and its steps. Refused once answers have been given since it was added."""
        schema.delete_label(project=visit.project, label_id=label_id)
        return schema_of(visit)


class MergeSerializer(Shape):
    into = id_field()


class MergeView(APIView):
    @endpoint("merge_label", role=Role.LEAD, body=MergeSerializer, returns=SchemaSerializer)
    def post(self, visit: Visit, data: Data, label_id: int) -> Data:
        """Its answers count as the other label's from now on, and its steps move over."""
        schema.merge_label(project=visit.project, label_id=label_id, **data)
        return schema_of(visit)
