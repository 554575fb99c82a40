"""A project's labels from a file or from another project, and as a file."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.views import APIView

from annotation_app import access
from annotation_app.access import Visit
from annotation_app.actions.codebooks import LabelOutcome, LayerOutcome, import_codebook
from annotation_app.api.endpoint import Data, Shape, as_file, endpoint, id_field
from annotation_app.api.tables import DownloadView, NoteSerializer, attachment
from annotation_app.formats.codebooks import (
    CODEBOOK_FORMATS,
    WRITERS,
    read_codebook,
    write_codebook,
)
from annotation_app.formats.notes import Note, Notes
from annotation_app.formats.schema import Schema
from annotation_app.models import Role
from annotation_app.queries.codebook import codebook_of


class DryRunSerializer(Shape):
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change.")


class CodebookFileSerializer(DryRunSerializer):
    file = serializers.FileField(help_text="CSV, XLSX, JSON, .qdc or .qdpx.")
    layer = id_field(
        required=False, help_text="For labels that the file puts in no layer. Default: the first."
    )


class CodebookCopySerializer(DryRunSerializer):
    project = id_field(help_text="Any project that you may open.")


class CodebookLabelSerializer(Shape):
    name = serializers.CharField(help_text="In the project.")
    written = serializers.CharField(help_text="Its name in the codebook.")
    move = serializers.CharField(allow_null=True, help_text="Of a step.")
    new = serializers.BooleanField()
    retired = serializers.BooleanField()
    definition = serializers.CharField()
    filled = serializers.ListField(
        child=serializers.CharField(), help_text="The notes that were empty, and are taken over."
    )
    kept = serializers.ListField(
        child=serializers.CharField(), help_text="The notes that differ, and stay the project's."
    )


class CodebookLayerSerializer(Shape):
    name = serializers.CharField()
    kind = serializers.CharField()
    new = serializers.BooleanField()
    former_name = serializers.CharField(
        allow_null=True, help_text="Of an empty first layer that takes the codebook's name."
    )
    becomes_multiple = serializers.BooleanField()
    unnamed = serializers.BooleanField(help_text="The codebook puts these labels in no layer.")
    labels = CodebookLabelSerializer(many=True)


class CodebookOutcomeSerializer(Shape):
    changes = serializers.BooleanField(help_text="False where the project has all of it already.")
    layers = CodebookLayerSerializer(many=True)
    notes = NoteSerializer(many=True)


def _imported(visit: Visit, schema: Schema, notes: Notes, data: Data) -> Data:
    outcomes = import_codebook(
        project=visit.project,
        schema=schema,
        notes=notes,
        layer_id=data.get("layer"),
        dry_run=data["dry_run"],
    )
    return {
        "changes": any(outcome.changed for outcome in outcomes),
        "layers": [_layer(outcome) for outcome in outcomes],
        "notes": notes.listed(),
    }


def _layer(outcome: LayerOutcome) -> Data:
    labels = [_label(each) for each in outcome.labels.values()]
    return vars(outcome) | {
        "name": outcome.layer.name,
        "kind": outcome.layer.kind,
        "labels": labels,
    }


def _label(outcome: LabelOutcome) -> Data:
    label = outcome.label
    move = label.parent.name if label.parent else None
    return vars(label) | vars(outcome) | {"move": move, "retired": not label.active}


class CodebookImportView(APIView):
    parser_classes = [MultiPartParser]

    @endpoint(
        "import_codebook",
        role=Role.LEAD,
        body=CodebookFileSerializer,
        returns=CodebookOutcomeSerializer,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Add the layers and labels that the project lacks, and fill in its empty notes. It adds
        everything or nothing, and changes nothing that the project has."""
        notes = Notes()
        return _imported(visit, read_codebook(as_file(data["file"]), notes), notes, data)


class CodebookCopyView(APIView):
    @endpoint(
        "copy_codebook",
        role=Role.LEAD,
        body=CodebookCopySerializer,
        returns=CodebookOutcomeSerializer,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Import another project's codebook, as if from its JSON file."""
        other = access.visit(visit.user, data["project"]).project
        return _imported(visit, codebook_of(other).schema, Notes(), data)


class CodebookFormatSerializer(Shape):
    format = serializers.ChoiceField(CODEBOOK_FORMATS, default="json")


class CodebookView(DownloadView):
    @endpoint(
        "download_codebook",
        role=Role.ANNOTATOR,
        query=CodebookFormatSerializer,
        returns=OpenApiTypes.BINARY,
    )
    def get(self, visit: Visit, data: Data) -> HttpResponse:
        """The layers and labels, with their notes."""
        return HttpResponse(
            write_codebook(codebook_of(visit.project).schema, data["format"], Notes()),
            content_type=WRITERS[data["format"]].content_type,
            headers=attachment(visit.project, f"codebook.{data['format']}"),
        )


class CodebookLossesView(APIView):
    @endpoint(
        "list_codebook_losses",
        role=Role.ANNOTATOR,
        query=CodebookFormatSerializer,
        returns=NoteSerializer,
        many=True,
    )
    def get(self, visit: Visit, data: Data) -> list[Note]:
        """What the format cannot carry of this project's codebook."""
        notes = Notes()
        write_codebook(codebook_of(visit.project).schema, data["format"], notes)
        return notes.listed()
