"""The documents and units that finished imports have made visible."""

from typing import Any

from django.db.models import QuerySet, Sum

from annotation_app.models import Document, DocumentSample, Import, Project, Unit


def hidden_imports(project: Project) -> list[int]:
    unfinished = Import.objects.filter(project=project, stratum=None)
    return list(unfinished.values_list("id", flat=True))


def documents_of(project: Project) -> QuerySet[Document]:
    return Document.objects.filter(project=project).exclude(source__in=hidden_imports(project))


def unit_count(project: Project) -> int:
    return project.strata.aggregate(units=Sum("size"))["units"] or 0


def import_summaries(project: Project) -> list[dict[str, Any]]:
    finished = project.imports.exclude(stratum=None).order_by("id")
    return [summary for summary in finished.values_list("summary", flat=True) if summary]


def sampled_documents(sample_id: int) -> list[int]:
    drawn = DocumentSample.documents.through.objects.filter(documentsample=sample_id)
    return list(drawn.values_list("document", flat=True))


def visible_unit(project: Project, unit_id: int) -> Unit | None:
    return Unit.objects.filter(project=project, source__stratum__isnull=False, pk=unit_id).first()
