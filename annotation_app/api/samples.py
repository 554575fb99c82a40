"""Samples of documents."""

from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import samples
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.models import DocumentSample, Role
from annotation_app.queries.browsing import CorpusView, Filter

LARGEST_INTEGER = 2**31 - 1


class SampleDesignSerializer(Shape):
    size = serializers.IntegerField(min_value=1, max_value=LARGEST_INTEGER, help_text="Documents.")
    field = serializers.CharField(
        allow_blank=True,
        trim_whitespace=False,
        default="",
        help_text="The metadata field whose values are the strata. Empty for a simple sample.",
    )
    equal = serializers.BooleanField(
        default=False, help_text="The same number from each stratum, and not its proportion."
    )
    seed = serializers.IntegerField(
        min_value=0,
        max_value=LARGEST_INTEGER,
        default=samples.new_seed,
        help_text="The same seed and design draw the same documents from the same corpus.",
    )


class NewDocumentSampleSerializer(SampleDesignSerializer):
    name = serializers.CharField(max_length=200)


class SampleStratumSerializer(Shape):
    value = serializers.CharField(allow_null=True, help_text="Null for those without the field.")
    documents = serializers.IntegerField()
    drawn = serializers.IntegerField()


class DocumentSampleSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    field = serializers.CharField()
    equal = serializers.BooleanField()
    seed = serializers.IntegerField()
    size = serializers.IntegerField(help_text="How many documents were drawn.")
    population = serializers.IntegerField(help_text="How many there were to draw from.")
    units = serializers.IntegerField()
    strata = SampleStratumSerializer(
        many=True, allow_null=True, help_text="Null while any metadata is withheld from you."
    )
    created_at = serializers.DateTimeField()


def described(sample: DocumentSample, view: CorpusView) -> Data:
    return vars(sample) | {
        "size": sum(stratum["drawn"] for stratum in sample.strata),
        "population": sum(stratum["documents"] for stratum in sample.strata),
        "units": view.matching(Filter(sample=sample.id)).sum(),
        "strata": sample.strata if not sample.field or view.with_metadata.all() else None,
    }


class SamplesView(APIView):
    @endpoint("list_samples", role=Role.REVIEWER, returns=DocumentSampleSerializer, many=True)
    def get(self, visit: Visit) -> list[Data]:
        """The samples of documents, newest first, with how each was drawn."""
        view = CorpusView(visit)
        return [described(sample, view) for sample in visit.project.samples.order_by("-id")]

    @endpoint(
        "draw_sample",
        role=Role.LEAD,
        body=NewDocumentSampleSerializer,
        returns=DocumentSampleSerializer,
        status=201,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """Draw documents at random. To work on them, set the project's `sample`."""
        return described(samples.draw_sample(visit=visit, **data), CorpusView(visit))


class SamplePreviewView(APIView):
    @endpoint(
        "preview_sample",
        role=Role.LEAD,
        query=SampleDesignSerializer,
        returns=SampleStratumSerializer,
        many=True,
    )
    def get(self, visit: Visit, data: Data) -> object:
        """How many documents each stratum would give. A document with several values is in the
        stratum of the one that sorts first. The seed settles ties between strata."""
        return [share.record() for share in samples.plan_sample(visit=visit, **data)]


class SampleView(APIView):
    @endpoint("delete_sample", role=Role.LEAD)
    def delete(self, visit: Visit, sample_id: int) -> None:
        """Forget a sample that is not being worked on. Its documents and their answers stay."""
        samples.delete_sample(visit=visit, sample_id=sample_id)
