"""A file's units and final labels as the arrays that `ml_service` takes. No project, no Django."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from annotation_app.formats import Split
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.intake import FileAnswer, Intake
from ml_service.answers import final_labels, final_spans, finest, read_answer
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


class _Names:
    """Numbers the labels of a file, whatever their spelling."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.names: list[str] = []
        self.parents: dict[int, int | None] = {}
        self._known: dict[tuple[int | None, str], int] = {}
        self.of_path = {}
        for path in sorted(set(paths)):
            move_name, step = split_path(path)
            move = self._number(move_name, None)
            self.of_path[path] = self._number(step, move) if step else move

    def _number(self, name: str, move: int | None) -> int:
        if (move, name_key(name)) not in self._known:
            self._known[move, name_key(name)] = len(self.names)
            self.parents[len(self.names)] = move
            self.names.append(join_path(name) if move is None else f"{self.names[move]}/{name}")
        return self._known[move, name_key(name)]

    def numbers(self, paths: Iterable[str]) -> frozenset[int]:
        return frozenset(self.of_path[path] for path in paths if path in self.of_path)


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
        for (offsets, _), answer in sorted(document.answers.items(), key=lambda item: item[0][0]):
            if not answer.skipped:
                given.setdefault(rows[offsets], []).append(answer)
    corpus = Corpus(texts, np.array(documents, dtype=np.int64))
    return LabelledCorpus(corpus, *_labels(given), *_spans(given, starts))


def _labels(given: Given) -> tuple[LabelTree, Answers]:
    distinct = {answer for answers in given.values() for answer in answers}
    labels = _Names(path for answer in distinct for path in answer.labels)
    parents = labels.parents
    verdicts = {
        answer: read_answer(
            labels.numbers(answer.labels), labels.numbers(answer.not_asked), parents
        )
        for answer in distinct
    }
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


def _spans(given: Given, starts: list[int]) -> tuple[tuple[str, ...], SpanAnswers]:
    labels = _Names(s.label for answers in given.values() for a in answers for s in a.spans)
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
