"""Uploads, their preview, and the imports that they become."""

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import uploads
from annotation_app.api.endpoint import Data, Shape, as_file, endpoint
from annotation_app.api.jobs import JobSerializer
from annotation_app.api.tables import NoteSerializer
from annotation_app.errors import Conflict, Forbidden, NotFound
from annotation_app.formats.files import with_paths
from annotation_app.formats.registry import read_suffixes
from annotation_app.models import Import, Job, Role
from annotation_app.queries.import_plan import ImportOptions, preview_of
from annotation_app.queries.jobs import as_shown

SPLITS = ["sentences", "paragraphs", "documents"]


def column_field() -> serializers.CharField:
    return serializers.CharField(allow_null=True, required=False)


def strings() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class ColumnsSerializer(Shape):
    text = serializers.CharField(allow_blank=True, help_text="Blank: as proposed.")
    id = column_field()
    annotator = column_field()
    labels = column_field()
    steps = column_field()
    marks = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Each is a label, with 1 or 0."
    )
    ignore = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Left out of the metadata."
    )


class UploadOptions(Shape):
    split = serializers.ChoiceField(SPLITS, required=False)
    labels_as = serializers.ChoiceField(["annotations", "suggestions"], required=False)
    annotator = serializers.CharField(
        max_length=200, required=False, help_text="Whose work it is, where the file names nobody."
    )
    encoding = serializers.CharField(max_length=40, allow_null=True, required=False)
    format = serializers.CharField(
        max_length=40,
        allow_null=True,
        required=False,
        help_text="Of a JSON file or a table, in place of the one that is recognised.",
    )
    sheet = serializers.CharField(
        max_length=200, allow_null=True, required=False, help_text="Null: the likeliest."
    )


class ImportOptionsSerializer(UploadOptions):
    columns = ColumnsSerializer(allow_null=True, required=False, help_text="Null: as proposed.")


class UploadSerializer(UploadOptions):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False
    )
    paths = serializers.CharField(
        required=False,
        allow_blank=True,
        trim_whitespace=False,
        help_text="A line for each file: its path if it came in a folder, otherwise empty.",
    )
    start = serializers.BooleanField(required=False, help_text="Import without a preview.")


class ImportedLayerSerializer(Shape):
    name = serializers.CharField()
    kind = serializers.CharField()


class ImportCounts(Shape):
    documents = serializers.IntegerField()
    answers = serializers.IntegerField()
    partial_answers = serializers.IntegerField(help_text="Those that leave their unit open.")
    suggestions = serializers.IntegerField()
    known_documents = serializers.IntegerField(help_text="In the project already.")
    known_answers = serializers.IntegerField(help_text="Left out: the project has an answer.")
    blank = serializers.IntegerField(help_text="Records left out because they have no text.")
    new_labels = strings()
    new_layers = ImportedLayerSerializer(many=True)
    notes = NoteSerializer(many=True, help_text="Of all the files, also in a partial preview.")


class ImportSummarySerializer(ImportCounts):
    """Documents, units, answers and suggestions are those that were added."""

    units = serializers.IntegerField()


class ImportSerializer(Shape):
    id = serializers.IntegerField()
    file_names = strings()
    options = ImportOptionsSerializer()
    created_at = serializers.DateTimeField()
    job = JobSerializer(allow_null=True, help_text="Null until the import is started.")
    summary = ImportSummarySerializer(allow_null=True, help_text="Set once it has finished.")
    undoable = serializers.BooleanField(help_text="It has finished, and can still be deleted.")


def described(source: Import) -> Data:
    job = Job.objects.filter(source=source).first()
    return vars(source) | {
        "options": ImportOptions(**source.options),
        "job": job and as_shown(job),
        "undoable": not uploads.obstacle_to_undoing(source.project, source),
    }


def import_in(visit: Visit, import_id: int) -> Import:
    source = visit.project.imports.filter(pk=import_id).first()
    if source is None:
        raise NotFound("This project has no such import.")
    return source


class FileTypesSerializer(Shape):
    suffixes = strings()


class FileTypesView(APIView):
    @endpoint("list_file_types", role=Role.LEAD, returns=FileTypesSerializer)
    def get(self, visit: Visit) -> Data:
        """How the names of the files that can be imported end."""
        return {"suffixes": read_suffixes()}


class ImportsView(APIView):
    parser_classes = [MultiPartParser]

    @endpoint("list_imports", role=Role.LEAD, returns=ImportSerializer, many=True)
    def get(self, visit: Visit) -> list[Data]:
        """The 50 latest imports, newest first."""
        return [described(source) for source in visit.project.imports.order_by("-id")[:50]]

    @endpoint("upload", role=Role.LEAD, body=UploadSerializer, returns=ImportSerializer, status=201)
    def post(self, visit: Visit, data: Data) -> Data:
        """Upload up to 5,000 files, 256 MB in all. Nothing is added until the import is started."""
        start = data.pop("start", False)
        data["files"] = with_paths(list(map(as_file, data["files"])), data.pop("paths", ""))
        source = uploads.create_import(project=visit.project, by=visit.user, **data)
        if start:
            uploads.start_import(source=source)
        return described(source)


class ImportView(APIView):
    @endpoint("get_import", role=Role.LEAD, returns=ImportSerializer)
    def get(self, visit: Visit, import_id: int) -> Data:
        """An import with its job's progress."""
        return described(import_in(visit, import_id))

    @endpoint(
        "change_import", role=Role.LEAD, body=ImportOptionsSerializer, returns=ImportSerializer
    )
    def patch(self, visit: Visit, data: Data, import_id: int) -> Data:
        """Correct how the files are read, before the start or after a failure."""
        return described(uploads.change_import(source=import_in(visit, import_id), **data))

    @endpoint("discard_import", role=Role.LEAD)
    def delete(self, visit: Visit, import_id: int) -> None:
        """Discard an import that has not run, or has failed. Until the project starts, this also
        undoes the latest finished one: all that it added is removed, except its schema."""
        uploads.discard_import(source=import_in(visit, import_id))


class PreviewSpanSerializer(Shape):
    text = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]


class PreviewUnitSerializer(Shape):
    text = serializers.CharField()
    labels = strings()
    accepted = strings()
    rejected = strings()
    suggested = strings()
    spans = PreviewSpanSerializer(many=True)


class PreviewDocumentSerializer(Shape):
    name = serializers.CharField()
    unit_count = serializers.IntegerField()
    units = PreviewUnitSerializer(many=True)


class PreviewContentsSerializer(ImportCounts):
    """Documents, answers and suggestions are all those in the files, known ones included."""

    partial = serializers.BooleanField(help_text="The counts cover the first 20,000 records only.")  # type: ignore[assignment]
    annotators = strings()
    unnamed_answers = serializers.BooleanField(help_text="Some go to the `annotator` option.")
    becomes_multiple = serializers.BooleanField(
        help_text="Some units have several labels, so the schema will allow that."
    )
    sample = PreviewDocumentSerializer(many=True)


class PreviewSerializer(Shape):
    error = serializers.CharField(allow_null=True, help_text="Why the files cannot be read so.")
    formats = strings()
    format_choices = serializers.ListField(
        child=serializers.CharField(), help_text="What the `format` option can be for these files."
    )
    sheets = strings()
    sheet = serializers.CharField(allow_null=True, help_text="The one that is read.")
    encodings = strings()
    encoding_samples = serializers.ListField(
        child=serializers.CharField(), help_text="Excerpts to check, where it is not Unicode."
    )
    header = strings()
    columns = ColumnsSerializer(allow_null=True)
    contents = PreviewContentsSerializer(allow_null=True)


class PreviewView(APIView):
    @endpoint("preview_import", role=Role.LEAD, returns=PreviewSerializer)
    def get(self, visit: Visit, import_id: int) -> Data:
        """How the files are read with the import's options. For the one who uploaded them."""
        source = import_in(visit, import_id)
        if source.stratum_id:
            raise Conflict("This import has finished.")
        if source.uploaded_by_id != visit.user.id:
            raise Forbidden("Only its uploader can preview a file, since it may hold answers.")
        return preview_of(source)


class StartImportView(APIView):
    @endpoint("start_import", role=Role.LEAD, returns=ImportSerializer)
    def post(self, visit: Visit, import_id: int) -> Data:
        """Start the import, or try a failed one again. It adds everything or nothing."""
        source = import_in(visit, import_id)
        uploads.start_import(source=source)
        return described(source)
