"""The corpus as it was imported and split. No answers are shown here."""

from django.db.models import Count
from django.db.models.functions import Left
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.api.endpoint import Data, Shape, endpoint
from annotation_app.errors import NotFound
from annotation_app.models import Document, Role
from annotation_app.queries.blindness import withheld_from
from annotation_app.queries.corpus import documents_of, hidden_imports


class PageSerializer(Shape):
    offset = serializers.IntegerField(min_value=0, max_value=2**31, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=200, default=25)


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


class DocumentUnitSerializer(Shape):
    id = serializers.IntegerField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class DocumentSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    text = serializers.CharField()
    meta = serializers.DictField(help_text="Empty while an answer in it is withheld from you.")
    units = DocumentUnitSerializer(many=True, help_text="Offsets are code points, end exclusive.")


class DocumentView(APIView):
    @endpoint("get_document", role=Role.REVIEWER, returns=DocumentSerializer)
    def get(self, visit: Visit, document_id: int) -> Data:
        """A document's text and units."""
        document = documents_of(visit.project).filter(pk=document_id).first()
        if document is None:
            raise NotFound("This project has no such document.")
        units = document.units.exclude(source__in=hidden_imports(visit.project))
        meta = {} if withheld_from(visit.annotator, visit.project, units) else document.meta
        return vars(document) | {"meta": meta, "units": units.order_by("start", "end").values()}
