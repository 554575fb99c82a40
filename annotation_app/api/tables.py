"""A response's rows as a CSV file that opens in a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation_app.api.endpoint import Shape
from annotation_app.formats.cells import defused
from annotation_app.models import Project

NOTE_KINDS = ["loss", "remark"]


class NoteSerializer(Shape):
    """Something that a format cannot carry, or a choice that was made in reading it."""

    kind = serializers.ChoiceField(NOTE_KINDS)
    text = serializers.CharField(help_text="A plural, to follow the count.")
    count = serializers.IntegerField()
    places = serializers.ListField(child=serializers.CharField(), help_text="The first ten.")


class DownloadView(APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The file's type does not depend on what the client says that it accepts."""
        return super().perform_content_negotiation(request, force=True)


def attachment(project: Project, name: str) -> dict[str, str]:
    stem = slugify(project.name, allow_unicode=True) or "project"
    disposition = content_disposition_header(True, f"{stem}-{name}")
    return {"Content-Disposition": disposition or "", "Cache-Control": "no-store"}


def csv_file(project: Project, name: str, rows: Iterable[Mapping[str, Any]]) -> HttpResponse:
    """A figure becomes the columns `kappa`, `kappa_low` and so on. Empty columns are left out."""
    flat = [dict(_cells(row, "")) for row in rows]
    response = HttpResponse(
        content_type="text/csv; charset=utf-8", headers=attachment(project, f"{name}.csv")
    )
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    response.write("\ufeff")
    columns = dict.fromkeys(key for row in flat for key in row)
    used = [key for key in columns if any(row.get(key) is not None for row in flat)]
    writer = csv.DictWriter(response, used, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(flat)
    return response


def _cells(row: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in row.items():
        name = prefix if key == "value" else f"{prefix}_{key}".lstrip("_")
        if isinstance(value, Mapping):
            yield from _cells(value, name)
        else:
            yield name, defused(value) if isinstance(value, str) else value
