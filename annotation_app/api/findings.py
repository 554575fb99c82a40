"""How common each label is, and how moves are laid out in documents."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions.projects import request_analysis
from annotation_app.api.agreement import NameSerializer
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field
from annotation_app.api.jobs import AnalysisSerializer, JobSerializer
from annotation_app.api.model import NamedLabelSerializer
from annotation_app.api.overview import EstimateSerializer
from annotation_app.api.tables import DownloadView, csv_file
from annotation_app.errors import Conflict
from annotation_app.models import JobKind, Role
from annotation_app.queries.findings import findings_of, prevalence_rows

COUNTED = "Uncorrected: the share with the label, by final labels and else the model's best guess."


class FindingsQuerySerializer(Shape):
    layer = id_field(required=False)
    field = serializers.CharField(required=False, trim_whitespace=False, help_text="Of metadata.")


class PrevalenceSerializer(NamedLabelSerializer):
    prevalence = EstimateSerializer(help_text="Share of units, corrected with the sample.")
    sample_alone = EstimateSerializer()
    counted = serializers.FloatField(help_text=COUNTED)


class GroupPrevalenceSerializer(Shape):
    id = serializers.IntegerField()
    prevalence = EstimateSerializer()
    difference = EstimateSerializer(help_text="From the rest of the corpus.")
    counted = serializers.FloatField(help_text=COUNTED)


class MetadataGroupSerializer(Shape):
    value = serializers.CharField()
    units = serializers.IntegerField()
    labels = GroupPrevalenceSerializer(many=True)


class MoveLayoutSerializer(NameSerializer):
    """Uncorrected counts, by final labels and else the model's best guess."""

    documents = serializers.IntegerField(help_text="Those that have the move.")
    positions = serializers.ListField(
        child=serializers.FloatField(), help_text="Its units in each fifth of a longer document."
    )
    followed_by = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="For each of `moves`, how often the next unit has that one.",
    )


class FindingsResultSerializer(Shape):
    layer = serializers.IntegerField()
    layers = NameSerializer(many=True)
    units = serializers.IntegerField()
    documents = serializers.IntegerField()
    longer_documents = serializers.IntegerField(help_text="Those with more than one unit.")
    answered = serializers.IntegerField(help_text="Units with people's labels.")
    sample = serializers.IntegerField(help_text="Of those, the reference sample.")
    coverage = serializers.FloatField(help_text="The share of the corpus that it was drawn from.")
    labels = PrevalenceSerializer(many=True)
    compared_across = serializers.ListField(
        child=serializers.CharField(), help_text="The metadata fields that `field` can name."
    )
    groups = MetadataGroupSerializer(many=True, help_text="Of `field`.")
    moves = MoveLayoutSerializer(many=True)


class FindingsSerializer(AnalysisSerializer):
    result = FindingsResultSerializer(allow_null=True)


class FindingsView(APIView):
    @endpoint(
        "get_findings",
        role=Role.REVIEWER,
        query=FindingsQuerySerializer,
        returns=FindingsSerializer,
    )
    def get(self, visit: Visit, query: Data) -> Data:
        """As they were last computed."""
        return findings_of(visit.project, **query)

    @endpoint("compute_findings", role=Role.REVIEWER, returns=JobSerializer, status=202)
    def post(self, visit: Visit) -> object:
        """Compute them from today's answers. Auto-codes play no part."""
        return request_analysis(project=visit.project, kind=JobKind.FINDINGS)


class FindingsTableView(DownloadView):
    @endpoint(
        "download_findings",
        role=Role.REVIEWER,
        query=FindingsQuerySerializer,
        returns=OpenApiTypes.BINARY,
    )
    def get(self, visit: Visit, query: Data) -> HttpResponse:
        """The prevalences as CSV."""
        result = findings_of(visit.project, **query)["result"]
        if result is None:
            raise Conflict("Compute the findings first.")
        return csv_file(visit.project, "prevalence", prevalence_rows(result))
