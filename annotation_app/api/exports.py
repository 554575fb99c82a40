"""Downloads of a project's text and labels."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.disclosure import disclose, reveal
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.api.tables import DownloadView, NoteSerializer, attachment
from annotation_app.errors import Refusal
from annotation_app.formats import WRITERS
from annotation_app.models import Role
from annotation_app.queries.export import ExportOptions, export_file, export_notes, export_summary


class ExportOptionsSerializer(Shape):
    format = serializers.ChoiceField(list(WRITERS), default="exchange")
    labels = serializers.ChoiceField(["final", "annotators"], default="final")
    answered_only = serializers.BooleanField(
        default=False,
        help_text="Leave out a table's unanswered units, or else the documents without an answer.",
    )
    auto_codes = serializers.BooleanField(
        default=False, help_text="With the final labels: where nobody has answered, the auto-code."
    )
    suggestions = serializers.BooleanField(
        default=False, help_text="In the exchange format: each unit's latest stored suggestion."
    )
    pseudonyms = serializers.BooleanField(
        default=False, help_text="As in the report. Comments and reasons for skips are left out."
    )


class ExportNotesView(APIView):
    @endpoint(
        "list_export_losses",
        role=Role.REVIEWER,
        query=ExportOptionsSerializer,
        returns=NoteSerializer,
        many=True,
    )
    def get(self, visit: Visit, data: Data) -> object:
        """What the format cannot carry of this project. It takes as long as the export."""
        return export_notes(visit.project, ExportOptions(**data), visit.annotator)


class ExportView(DownloadView):
    @endpoint(
        "export", role=Role.REVIEWER, query=ExportOptionsSerializer, returns=OpenApiTypes.BINARY
    )
    def get(self, visit: Visit, data: Data) -> StreamingHttpResponse:
        """Stream the file. Units that you may still be asked to answer come without answers,
        marked `withheld`, and the header `Movestep-Withheld` counts them."""
        options = ExportOptions(**data)
        moment, withheld = disclose(visit=visit)
        writer = WRITERS[options.format]
        layout = next((one for one in ("-long", "-wide") if options.format.endswith(one)), "")
        return StreamingHttpResponse(
            export_file(visit.project, options, moment, withheld, visit.annotator),
            content_type=writer.content_type,
            headers=attachment(visit.project, options.labels + layout + writer.suffix)
            | {"Movestep-Withheld": str(len(withheld))},
        )


class RevealRecordSerializer(Shape):
    user = serializers.CharField()
    at = serializers.DateTimeField()
    units = serializers.IntegerField()


class ExportSummarySerializer(Shape):
    units = serializers.IntegerField()
    answered = serializers.IntegerField(help_text="Units with at least one complete answer.")
    partial = serializers.IntegerField(help_text="Units that have only checks.")  # type: ignore[assignment]
    answers = serializers.IntegerField(help_text="Complete ones.")
    disputed = serializers.IntegerField(help_text="Units with a tie, not counting withheld ones.")
    auto_coded = serializers.IntegerField(help_text="Units that `auto_codes` would add.")
    auto_codes_withheld = serializers.IntegerField(
        help_text="On reference units and withheld ones, which you may still be asked."
    )
    withheld = serializers.IntegerField(help_text="Units whose answers you would not get.")
    reveals = RevealRecordSerializer(many=True)


class ExportSummaryView(APIView):
    @endpoint("get_export_summary", role=Role.REVIEWER, returns=ExportSummarySerializer)
    def get(self, visit: Visit) -> Data:
        """What an export would hold."""
        return export_summary(visit.project, visit.annotator)


class RevealSerializer(Shape):
    confirm = serializers.BooleanField()


class RevealView(APIView):
    @endpoint("reveal", role=Role.REVIEWER, body=RevealSerializer, returns=ExportSummarySerializer)
    def post(self, visit: Visit, data: Data) -> Data:
        """Stop withholding answers from you. Those units leave your queue for good, and the
        project records it."""
        if not data["confirm"]:
            raise Refusal("Revealing cannot be undone, so it needs `confirm: true`.")
        return export_summary(visit.project, reveal(visit=visit))
