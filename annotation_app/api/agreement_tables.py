"""The agreement dashboard's tables as CSV."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers

from annotation_app.access import Visit
from annotation_app.actions.showing import view_for_figures
from annotation_app.api.agreement import (
    AgreementQuerySerializer,
    AgreementSerializer,
    MatrixSerializer,
    RoundFiguresSerializer,
    TrendQuerySerializer,
    scope_in,
)
from annotation_app.api.endpoint import Data, endpoint
from annotation_app.api.tables import DownloadView, csv_file
from annotation_app.models import Role
from annotation_app.queries.agreement import agreement_of, matrix_of, trend_of
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.compared import Compared, Scope


class TableQuerySerializer(AgreementQuerySerializer, TrendQuerySerializer):
    table = serializers.ChoiceField(["labels", "overall", "confusions", "pairs", "rounds"])


class AgreementTableView(DownloadView):
    @endpoint(
        "download_agreement",
        role=Role.REVIEWER,
        query=TableQuerySerializer,
        returns=OpenApiTypes.BINARY,
    )
    def get(self, visit: Visit, query: Data) -> HttpResponse:
        """One of the dashboard's tables as CSV."""
        view, scope = view_for_figures(visit), scope_in(query)
        table, label = query.pop("table"), query.pop("label", None)
        scope = replace(scope, round=None) if table == "rounds" else scope
        scope = replace(scope, basis=Compared(view, scope).basis)
        rows: Any
        if table == "rounds":
            rows = RoundFiguresSerializer(trend_of(view, scope, label), many=True).data
        elif table == "pairs":
            matrix = MatrixSerializer(matrix_of(view, scope)).data
            rows = _named(matrix["pairs"], {p["id"]: p["name"] for p in matrix["annotators"]})
        else:
            rows = _table(AgreementSerializer(agreement_of(view, scope, **query)).data, table)
        filters = _filters(view, scope)
        return csv_file(visit.project, f"agreement-{table}", [row | filters for row in rows])


def _filters(view: CorpusView, scope: Scope) -> Data:
    """On every row, so that a table says what it is about wherever it ends up."""
    people = view.project.annotators.filter(id__in=scope.annotators).order_by("id")
    return {
        "basis": scope.basis,
        "only": {
            "round": scope.round,
            "annotators": "; ".join(person.name for person in people) or None,
            "metadata": scope.field and f"{scope.field}: {scope.value}",
            "guideline": scope.guideline,
            "suggestions": scope.suggestions,
        },
    }


def _table(figures: Data, table: str) -> list[Data]:
    if table == "confusions":
        return _named(figures[table], {row["id"]: row["path"] for row in figures["labels"]})
    if table == "labels":
        internal = ("id", "name", "path", "parent", "finest")
        return [
            {"label": row["path"]} | {key: row[key] for key in row if key not in internal}
            for row in figures["labels"]
        ]
    groups = {name: figures[name] or {} for name in ("fine", "coarse", "scale", "spans")}
    groups |= {f"{name} mean": figures[name]["mean"] for name in ("fine", "coarse")}
    groups["span outcomes"] = figures["outcomes"] or {}
    return [
        {"group": group, "measure": name, "estimate": figure}
        for group, measures in groups.items()
        for name, figure in measures.items()
        if name not in ("mean", "distance")
    ]


def _named(pairs: list[Data], names: dict[int, str]) -> list[Data]:
    return [pair | {side: names[pair[side]] for side in ("first", "second")} for pair in pairs]
