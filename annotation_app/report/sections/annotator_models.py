"""Each annotator's model, tested on each annotator's answers."""

from collections.abc import Iterator
from typing import Any

from annotation_app.queries.comparison import comparison_of
from annotation_app.report.content import Cell, Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source
from annotation_app.report.wording import counted, day
from ml_service.data import Estimate

MOST_PRINTED = 400
_STANDINGS = {"flagged": "flagged", "unsure": "unsure", "alike": "alike"}


def annotator_models(source: Source) -> Iterator[Part]:
    found = comparison_of(source.project, source.view.visit.annotator)
    if (result := found["result"]) is None:
        message = "No model has been trained for each annotator."
        possible = source.view.codebook.main.active
        yield Gap("unused", message, "annotator-models") if possible else message
        return
    when, limit, labels = day(found["finished_at"]), found["limit"], result["labels"]
    if found["outdated"]:
        message = f"The comparison of {when} is out of date: answers or labels have changed since."
        yield Gap("outdated", message, "annotator-models")
    if judged := sum(label["standing"] != "undefined" for label in labels):
        flagged = sum(label["standing"] == "flagged" for label in labels)
        unsure = sum(label["standing"] == "unsure" for label in labels)
        dated = f" (on {when}, before the latest changes)" if found["outdated"] else ""
        over = f"{flagged + unsure or 'none'} of the {counted(judged, 'label')} with enough data"
        sure = f" (with an interval above zero for {flagged or 'none'})" if unsure else ""
        yield Claim(
            f"Following Chen and Suominen (2021), a model was also trained for each of "
            f"{len(result['annotators'])} annotators{dated}; its AUC fell by more than {limit:g} "
            f"on a colleague’s answers for {over}{sure}."
        )
    columns = [*map(Column, ("Label", "Model of", "Colleague"))]
    titles = ("AUC on their own answers", "AUC on the colleague’s", "Drop")
    columns += [*(Column(title, "decimal") for title in titles), Column("Standing")]
    rows = [row for label in labels for row in _rows(source, label)]
    shared = " that two or more annotators answered" if result["shared"] else ""
    note = (
        f"After Chen and Suominen (2021). Computed on {when} on {counted(result['tested'], 'unit')}"
        f"{shared}, each scored by models that never saw it. A drop from the model’s own annotator "
        f"is flagged if it is over {limit:g}, and unsure if its interval then includes 0."
    )
    if result["shared"]:
        note += " It is measured on the units that the two share."
    caption = "Each annotator’s model on each annotator’s answers"
    yield Table("Annotators’ models", caption, columns, rows, note, MOST_PRINTED)


def _rows(source: Source, label: dict[str, Any]) -> Iterator[list[Cell]]:
    own = {cell["model"]: cell["auc"] for cell in label["cells"] if cell["drop"] is None}
    for cell in label["cells"]:
        if cell["drop"]:
            people = (source.names.of(cell[key]) for key in ("model", "answers"))
            figures = (Estimate(**x) for x in (own[cell["model"]], cell["auc"], cell["drop"]))
            yield [label["path"], *people, *figures, _STANDINGS.get(cell["standing"])]
