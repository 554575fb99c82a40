"""Whole documents: their list, reading mode, and the boundaries between their units."""

from django.db.models import Count
from django.db.models.functions import Left
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import boundaries, reading
from annotation_app.api.annotation import LayerSuggestionSerializer, by_layer
from annotation_app.api.endpoint import LARGEST_ID, Data, PageSerializer, Shape, endpoint
from annotation_app.api.units import AnsweredUnitSerializer
from annotation_app.models import Document, Role
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.corpus import documents_of
from annotation_app.queries.reading import next_to_read


class DocumentRowSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    opening = serializers.CharField()
    unit_count = serializers.IntegerField()


class DocumentPageSerializer(Shape):
    total = serializers.IntegerField()
    documents = DocumentRowSerializer(many=True)


class DocumentsView(APIView):
    @endpoint(
        "list_documents", role=Role.REVIEWER, query=PageSerializer, returns=DocumentPageSerializer
    )
    def get(self, visit: Visit, page: Data) -> Data:
        """A page of documents, in the order of their import."""
        documents = documents_of(visit.project).order_by("id")
        ids = documents.values_list("id", flat=True)[page["offset"] :][: page["limit"]]
        rows = Document.objects.filter(id__in=list(ids)).order_by("id")
        return {
            "total": documents.count(),
            "documents": rows.values("id", "name").annotate(
                opening=Left("text", 200), unit_count=Count("units")
            ),
        }


class DocumentUnitSerializer(AnsweredUnitSerializer):
    open = serializers.BooleanField(help_text="A first answer from you would count.")
    boundaries_fixed = serializers.BooleanField()
    suggestion = by_layer(LayerSuggestionSerializer(), allow_null=True)
    suggestion_id = serializers.IntegerField(allow_null=True)


class DocumentSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    text = serializers.CharField()
    meta = serializers.DictField(
        help_text="Empty for annotators, and while an answer in it is withheld from you."
    )
    units = DocumentUnitSerializer(many=True, help_text="Offsets are code points, end exclusive.")


class DocumentView(APIView):
    @endpoint("get_document", role=Role.ANNOTATOR, returns=DocumentSerializer)
    def get(self, visit: Visit, document_id: int) -> Data:
        """A document's text, and its units with the answers that `list_units` would show."""
        return reading.show_document(visit=visit, document_id=document_id)[1]


class ReadingView(APIView):
    @endpoint("start_reading", role=Role.ANNOTATOR, returns=DocumentSerializer)
    def post(self, visit: Visit, document_id: int) -> Data:
        """The same with suggestions, and `next_document` steers colleagues elsewhere. Save an
        answer with its `unit`."""
        return reading.start_reading(visit=visit, document_id=document_id)


class AfterSerializer(Shape):
    after = serializers.IntegerField(min_value=0, max_value=LARGEST_ID, default=0)


class NextDocumentSerializer(Shape):
    id = serializers.IntegerField(allow_null=True)


class NextDocumentView(APIView):
    @endpoint(
        "next_document", role=Role.ANNOTATOR, query=AfterSerializer, returns=NextDocumentSerializer
    )
    def get(self, visit: Visit, data: Data) -> Data:
        """The next document that has units for you to answer."""
        visit.require_browsing()
        return {"id": next_to_read(CorpusView(visit), data["after"])}


class SplitSerializer(Shape):
    at = serializers.IntegerField(help_text="The offset in the document where the second begins.")


class SplitView(APIView):
    @endpoint("split_unit", role=Role.ANNOTATOR, body=SplitSerializer)
    def post(self, visit: Visit, data: Data, unit_id: int) -> None:
        """Replace a unit that nobody has answered by two new ones."""
        visit.require_browsing()
        boundaries.split_unit(visit=visit, unit_id=unit_id, at=data["at"])


class MergeUnitView(APIView):
    @endpoint("merge_unit", role=Role.ANNOTATOR)
    def post(self, visit: Visit, unit_id: int) -> None:
        """Replace a unit and the next by one new one, if nobody has answered either."""
        visit.require_browsing()
        boundaries.merge_with_next(visit=visit, unit_id=unit_id)
