"""A file's units and final labels as the arrays that `ml_service` takes. No project, no Django."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from annotation_app.formats import Split
from annotation_app.formats.label_numbers import LabelNumbers
from annotation_app.formats.records import LayerRecord
from annotation_app.intake import FileAnswer, FileDocument, Intake, Offsets
from ml_service.answers import Verdict, final_labels, final_spans, finest, read_answer, read_check
from ml_service.data import Answers, Corpus, LabelTree, to_targets
from ml_service.spans import SpanAnswers

Given = dict[int, list[FileAnswer]]
"""By corpus row."""


@dataclass(frozen=True)
class LabelledCorpus:
    """A file without labels has an empty tree, and one without spans has no span labels."""

    corpus: Corpus
    tree: LabelTree
    answers: Answers
    span_labels: tuple[str, ...]
    spans: SpanAnswers


def labelled_corpus(intake: Intake, split: Split) -> LabelledCorpus:
    texts: list[str] = []
    documents: list[int] = []
    starts: list[int] = []
    given: Given = {}
    for number, document in enumerate(intake.documents):
        rows = {offsets: len(texts) + i for i, offsets in enumerate(document.units(split))}
        texts += [document.text[start:end] for start, end in rows]
        starts += [start for start, _ in rows]
        documents += [number] * len(rows)
        for offsets, answer in sorted(_standing(document), key=itemgetter(0)):
            given.setdefault(rows[offsets], []).append(answer)
    corpus = Corpus(texts, np.array(documents, dtype=np.int64))
    return LabelledCorpus(
        corpus, *_labels(_parts(given, "labels")), *_spans(_parts(given, "spans"), starts)
    )


def _standing(document: FileDocument) -> Iterator[tuple[Offsets, FileAnswer]]:
    """As in a project, a person's complete answer outranks their check."""
    for (offsets, annotator, check), answer in document.answers.items():
        complete = document.answers.get((offsets, annotator, False)) if check else None
        if not answer.skipped and (complete is None or complete.skipped):
            yield offsets, answer


def _parts(given: Given, kind: str) -> dict[int, list[LayerRecord]]:
    """What the rows' answers say in the first layer of that kind. Further layers are ignored."""
    return {
        row: parts
        for row, answers in given.items()
        if (parts := [part for answer in answers if (part := answer.in_first(kind))])
    }


def _verdict(part: LayerRecord, labels: LabelNumbers) -> Verdict:
    yes = labels.numbers(part.affirmed())
    if part.labels is None:
        return read_check(yes, labels.numbers(part.rejected), labels.parents)
    return read_answer(yes, labels.numbers(part.not_asked), labels.parents)


def _labels(given: dict[int, list[LayerRecord]]) -> tuple[LabelTree, Answers]:
    distinct = {part for parts in given.values() for part in parts}
    # A label that is only ever rejected cannot be learned.
    labels = LabelNumbers(path for part in distinct for path in part.affirmed())
    parents = labels.parents
    verdicts = {part: _verdict(part, labels) for part in distinct}
    multiple = any(len(finest(verdict.yes, parents)) > 1 for verdict in verdicts.values())
    finals = [
        final_labels([verdicts[answer] for answer in answers], None, parents, multiple=multiple)
        for answers in given.values()
    ]
    targets = to_targets([final.verdict() for final in finals], list(parents))
    return (
        LabelTree(tuple(labels.names), tuple(parents.values()), multiple),
        Answers(np.array(list(given), dtype=np.int64), targets),
    )


def _spans(
    given: dict[int, list[LayerRecord]], starts: list[int]
) -> tuple[tuple[str, ...], SpanAnswers]:
    labels = LabelNumbers(s.label for answers in given.values() for a in answers for s in a.spans)
    given = given if labels.names else {}
    spans, left_out = [], []
    for row, answers in given.items():
        marked = [
            (
                [
                    (s - starts[row], e - starts[row], labels.of_path[path])
                    for s, e, path in a.spans
                ],
                labels.numbers(a.not_asked),
            )
            for a in answers
        ]
        agreed, disputed, unknown = final_spans(marked, None, labels.parents)
        spans.append(agreed)
        left_out.append(unknown | {label for _, _, label in disputed})
    return tuple(labels.names), SpanAnswers(np.array(list(given), dtype=np.int64), spans, left_out)
