"""What an import's files share with the project. The preview and the import both ask here."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from django.db.models import QuerySet

from annotation_app.database import chunks
from annotation_app.errors import Refusal
from annotation_app.formats import Record, UnitRecord
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.records import moved
from annotation_app.intake import FileAnswer, FileDocument, Offsets, Seat
from annotation_app.models import Assignment, Document, Project, Purpose, State, Unit
from annotation_app.queries.corpus import documents_of

NAMES_PER_QUERY = 900


def returned_to_units(records: Iterable[Record], project: Project) -> Iterator[Record]:
    """Exported rows that show a unit of the project, as records of that unit's document."""
    for exported, run in groupby(records, key=lambda record: record.origin is not None):
        if not exported:
            yield from run
            continue
        while rows := list(islice(run, NAMES_PER_QUERY)):
            names = {row.origin[0] for row in rows if row.origin}
            documents = documents_of(project).filter(name__in=names)
            texts = dict(documents.values_list("name", "text"))
            of_documents = Unit.objects.filter(document__in=documents)
            units = set(of_documents.values_list("document__name", "start", "end"))
            for row in rows:
                origin = row.origin
                yield (
                    _in_document(row, texts[origin[0]], *origin)
                    if origin and origin in units
                    else row
                )


def _in_document(row: Record, text: str, name: str, start: int, end: int) -> Record:
    shown = text[start:end]
    unit = row.units[0] if row.units else UnitRecord(start, end, () if row.spans else None)
    layers = unit.layers or {}
    # Spreadsheets rewrite line breaks, which matters only to the offsets of spans.
    if row.text != shown:
        has_spans = any(part.spans or part.disputed_spans for part in layers.values())
        if has_spans or row.spans or row.disputed_spans or row.text.split() != shown.split():
            return row
    layers = {
        layer: part._replace(
            spans=tuple(moved(part.spans, start)),
            disputed_spans=tuple(moved(part.disputed_spans, start)),
        )
        for layer, part in layers.items()
    }
    return Record(
        text,
        name,
        row.annotator,
        {},
        [replace(unit, start=start, end=end, layers=layers or None)],
        moved(row.spans, start),
        moved(row.disputed_spans, start),
        place=row.place,
        scales=row.scales,
    )


def known_documents(among: QuerySet[Document], documents: list[FileDocument]) -> dict[str, int]:
    """The ids, by name, of the documents that are there already."""
    by_name = {document.name: document for document in documents}
    known = {}
    for names in chunks(list(by_name), NAMES_PER_QUERY):
        for known_id, name, text in among.filter(name__in=names).values_list("id", "name", "text"):
            if text != by_name[name].text:
                raise Refusal(
                    f"{by_name[name].place}: the project already has another text with the id "
                    f"“{name}”. Give this one a new id or file name, or import without an id "
                    "column."
                )
            known[name] = known_id
    return known


class GivenAnswers:
    """Who has answered which unit of the known documents. An import replaces no answer.

    Checks are reckoned apart from complete answers, since one person may give both.
    """

    def __init__(self, documents: Collection[int], unnamed: str) -> None:
        self._unnamed = unnamed
        self._keys: dict[str | None, str] = {}
        self._taken: set[tuple[str, Offsets, bool, str]] = set()
        given = Assignment.objects.filter(state__in=(State.ANSWERED, State.SKIPPED, State.SURPLUS))
        given = given.exclude(purpose=Purpose.CHECK, state=State.SKIPPED)
        for ids in chunks(list(documents), NAMES_PER_QUERY):
            rows = given.filter(unit__document__in=ids).values_list(
                "unit__document__name", "unit__start", "unit__end", "purpose", "annotator__name"
            )
            self._taken.update(
                (name, (start, end), purpose == Purpose.CHECK, self._key(by))
                for name, start, end, purpose, by in rows
            )
        self._answered = {seat[:3] for seat in self._taken}

    def admit(self, document: FileDocument) -> Iterator[tuple[Seat, FileAnswer]]:
        """The document's answers that are new, which from then on count as given."""
        for seat, answer in document.answers.items():
            offsets, annotator, check = seat
            taken = (document.name, offsets, check, self._key(annotator))
            # These would agree perfectly with the answers that they were made from.
            derived = answer.final or answer.pseudonymous or (answer.skipped and annotator is None)
            if taken not in self._taken and not (derived and taken[:3] in self._answered):
                self._taken.add(taken)
                yield seat, answer

    def _key(self, annotator: str | None) -> str:
        if annotator not in self._keys:
            self._keys[annotator] = name_key(annotator or self._unnamed)
        return self._keys[annotator]
