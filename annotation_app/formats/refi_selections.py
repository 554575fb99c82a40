"""Another program's selections, which are free ranges, as labels of units and spans."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from annotation_app.formats.label_paths import name_key
from annotation_app.formats.layout import Range
from annotation_app.formats.notes import Notes
from annotation_app.formats.offsets import Counting, Stated, fitted, misfits
from annotation_app.formats.records import ReadOptions, Record, Span, UnitRecord
from annotation_app.formats.refi_project import MEMOS, Coder, Project, TextSource
from annotation_app.formats.splitting import split_text

_USUAL = {"nvivo": Counting.UTF_16, "atlas": Counting.CODE_POINTS_LF}


class _Convention(NamedTuple):
    counting: Counting
    inclusive: bool = False
    counts_bom: bool = False

    def stated(
        self, source: TextSource, start: int, end: int, label: str, quote: str | None = None
    ) -> Stated:
        bom = self.counts_bom and source.had_bom
        return Stated(start - (bom and start > 0), end + self.inclusive - bom, label, quote)


class _Coded(NamedTuple):
    coder: Coder
    label: str
    span: Span | None
    """None where it does not fit the text."""
    units: range
    whole: bool


def records(project: Project, options: ReadOptions) -> Iterator[tuple[TextSource, Record]]:
    notes, convention = options.notes, _convention(project, options.notes)
    for name in {layer.name: None for layer, _ in project.codes.values() if not layer.first}:
        notes.remark("further layers whose codes were read as those of the first", name)
    placed = []
    for source in project.sources:
        units = split_text(source.text, options.split)
        placed.append((source, units, list(_placed(project, source, units, convention, notes))))
    every = [each for *_, coded in placed for each in coded if each.span]
    of_spans = {name_key(each.label) for each in every if not each.whole}
    for label in dict.fromkeys(each.label for each in every):
        if name_key(label) in of_spans:
            notes.remark(
                f"codes read as span labels, since some cover parts of {options.split}", label
            )
        else:
            notes.remark(f"codes read as labels of whole {options.split}", label)
    for source, units, coded in placed:
        if not coded:
            yield source, Record(source.text)
        for coder in dict.fromkeys(each.coder for each in coded):
            notes.remark(
                "sources taken as fully read by a coder who coded something in them, so that "
                "their other units count as having no label",
                f"{source.name}, {coder.name}" if coder.name else source.name,
            )
            own = [each for each in coded if each.coder == coder]
            yield source, _record(source, units, own, of_spans, notes)


def _convention(project: Project, notes: Notes) -> _Convention:
    """One program wrote the whole file, so all of its selections decide together."""
    known = (way for name, way in _USUAL.items() if name in project.origin.lower())
    usual = _Convention(next(known, Counting.CODE_POINTS))
    boms = (False, True) if any(source.had_bom for source in project.sources) else (False,)
    faults = Counter({usual: 0})
    for source in (each for each in project.sources if each.selections):
        for edges in (
            _Convention(usual.counting, end, bom) for bom in boms for end in (False, True)
        ):
            stated = [edges.stated(source, s.start, s.end, "", s.name) for s in source.selections]
            for way, count in misfits(source.text, stated).items():
                faults[_Convention(way, edges.inclusive, edges.counts_bom)] += count
    best = min(faults, key=faults.__getitem__)
    if faults[usual] <= 2 * faults[best] + 1:
        best = usual
    if best != _Convention(Counting.CODE_POINTS):
        how = (
            ", with the end included" * best.inclusive
            + ", from a byte order mark" * best.counts_bom
        )
        count = sum(len(source.selections) for source in project.sources)
        notes.remark(
            f"selections whose offsets were read as {best.counting.value}{how}", count=count
        )
    return best


def _placed(
    project: Project, source: TextSource, units: list[Range], convention: _Convention, notes: Notes
) -> Iterator[_Coded]:
    def known(codings: list[tuple[str, str]]) -> Iterator[tuple[Coder, str]]:
        for guid, user in codings:
            if guid not in project.codes:
                notes.lose("codings with a code that the codebook lacks", source.name)
            elif label := project.codes[guid].label:
                yield project.coders.get(user) or Coder(user[:36] or None), label.path

    coders, stated, text = [], [], source.text
    for selection in source.selections:
        notes.lose(MEMOS, source.name, int(bool(selection.comment)))
        notes.lose("selections without a code", source.name, int(not selection.codings))
        for coder, label in known(selection.codings):
            coders.append(coder)
            stated.append(convention.stated(source, selection.start, selection.end, label))
    spans = fitted(text, stated, convention.counting, notes, source.place)
    found = [*zip(coders, (each.label for each in stated), spans, strict=True)]
    for coder, label in known(source.codings):
        notes.remark("codings of a whole source, which went to each of its units", source.name)
        found.append((coder, label, Span(0, len(text), label)))
    for coder, label, span in found:
        touched, whole = _touched(text, units, span) if span else (range(0), False)
        if span and not touched:
            notes.lose("codings of nothing but white space or bullets", source.name)
        else:
            yield _Coded(coder, label, span, touched, whole)


def _touched(text: str, units: list[Range], span: Span) -> tuple[range, bool]:
    """Its units, and whether it covers them. A mouse easily takes or misses a full stop."""

    def has_words(start: int, end: int) -> bool:
        return any(text[index].isalnum() for index in range(start, end))

    first = bisect_right(units, span.start, key=itemgetter(1))
    last = bisect_left(units, span.end, key=itemgetter(0)) - 1
    if first > last:
        return range(0), False
    if first < last and units[first][0] < span.start and not has_words(span.start, units[first][1]):
        first += 1
    if first < last and span.end < units[last][1] and not has_words(units[last][0], span.end):
        last -= 1
    partial = has_words(units[first][0], span.start) or has_words(span.end, units[last][1])
    return range(first, last + 1), not partial


def _record(
    source: TextSource, units: list[Range], coded: list[_Coded], of_spans: set[str], notes: Notes
) -> Record:
    labels: list[dict[str, None]] = [{} for _ in units]
    spans: set[Span] = set()
    for _, label, span, touched, _ in coded:
        if span and name_key(label) in of_spans:
            cut = int(len(touched) > 1)
            notes.remark("spans that were divided at the edges of units", source.name, cut)
            for start, end in units[touched.start : touched.stop]:
                spans.add(Span(max(start, span.start), min(end, span.end), label))
        else:
            for index in touched:
                labels[index][label] = None
    unfit = dict.fromkeys(each.label for each in coded if not each.span)
    answered = [
        UnitRecord(*unit, tuple(given), tuple(label for label in unfit if label not in given))
        for unit, given in zip(units, labels, strict=True)
    ]
    name, made_by = coded[0].coder
    for unit in answered if made_by else ():
        unit.provenance["source"] = made_by
    return Record(source.text, annotator=name, units=answered, spans=sorted(spans))
