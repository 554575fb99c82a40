"""Shows people's answers side by side, which is never done without recording it."""

from typing import Any

from annotation_app.access import Visit
from annotation_app.actions.disclosure import disclose_some
from annotation_app.index import Mask
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.side_by_side import side_by_side
from ml_service.data import Indices


def show_units(
    disputes: Disputes, rows: Indices, annotations: Mask | None = None
) -> list[dict[str, Any]]:
    """Leaves out those that are withheld from the reader."""
    view, units = disputes.view, disputes.index.units
    rows = rows[~view.withheld[rows]]
    disclose_some(visit=view.visit, index=view.index, units=units.among(units.ids[rows]))
    return side_by_side(disputes, rows, annotations)


def view_for_figures(visit: Visit) -> CorpusView:
    """Figures can tell a reader how colleagues answered the units that they answered themselves.
    So they too end the time in which a correction counts as blind."""
    view = CorpusView(visit)
    if visit.annotator and view.own.any():
        own = view.index.units_with(view.own & ~view.index.answers["check"])
        disclose_some(visit=visit, index=view.index, units=own & ~view.withheld)
    return view
