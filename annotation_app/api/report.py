"""The project report, and what it still lacks."""

from typing import get_args

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.showing import view_for_figures
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.api.tables import DownloadView, attachment
from annotation_app.models import Role
from annotation_app.report import CONTENT_TYPES, report_file, report_of
from annotation_app.report.content import GapState

GAP_STATES = list(get_args(GapState))


class ReportNamesSerializer(Shape):
    real_names = serializers.BooleanField(default=False, help_text="In place of “Annotator 1”.")


class ReportOptionsSerializer(ReportNamesSerializer):
    format = serializers.ChoiceField(list(CONTENT_TYPES), default="html")


class ReportView(DownloadView):
    @endpoint(
        "download_report",
        role=Role.REVIEWER,
        query=ReportOptionsSerializer,
        returns=OpenApiTypes.BINARY,
    )
    def get(self, visit: Visit, query: Data) -> HttpResponse:
        """One self-contained HTML file, or its tables as a workbook. It leaves out the answers to
        units that you may still be asked, and says how many those are."""
        report = report_of(view_for_figures(visit), real_names=query["real_names"])
        return HttpResponse(
            report_file(report, query["format"]),
            content_type=CONTENT_TYPES[query["format"]],
            headers=attachment(visit.project, f"report.{query['format']}"),
        )


class ReportGapSerializer(Shape):
    section = serializers.CharField()
    state = serializers.ChoiceField(GAP_STATES, help_text="`unused` is for an optional step.")
    message = serializers.CharField()
    page = serializers.CharField(help_text="Where to mend it, under the project's address.")


class ReportSummarySerializer(Shape):
    methods = serializers.CharField(help_text="The paragraph. Empty for an empty project.")
    gaps = ReportGapSerializer(many=True, help_text="The most pressing first.")
    withheld = serializers.IntegerField(help_text="Units whose answers are left out for you.")
    names_in_text = serializers.ListField(
        child=serializers.CharField(),
        help_text="Annotators' names that occur in the project's name, codebook or metadata, "
        "where no pseudonym replaces them.",
    )


class ReportSummaryView(APIView):
    @endpoint(
        "get_report_summary",
        role=Role.REVIEWER,
        query=ReportNamesSerializer,
        returns=ReportSummarySerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """The report's methods paragraph, and what in it is missing or out of date."""
        report = report_of(view_for_figures(visit), **query)
        gaps = [vars(gap) | {"section": section} for section, gap in report.gaps]
        return vars(report) | {"gaps": sorted(gaps, key=lambda gap: GAP_STATES.index(gap["state"]))}
