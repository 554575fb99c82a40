"""A file's units and final labels as the arrays that `ml_service` takes. No project, no Django."""

from dataclasses import dataclass

import numpy as np

from annotation_app.errors import Refusal
from annotation_app.formats import Split
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.intake import FileAnswer, Intake
from ml_service.answers import Verdict, final_labels, finest, read_answer
from ml_service.data import Answers, Corpus, LabelTree, to_targets


@dataclass(frozen=True)
class LabelledCorpus:
    corpus: Corpus
    tree: LabelTree
    answers: Answers


def labelled_corpus(intake: Intake, split: Split) -> LabelledCorpus:
    answers = (answer for document in intake.documents for answer in document.answers.values())
    distinct = [answer for answer in dict.fromkeys(answers) if not answer.skipped]
    names, parents, columns = _labels_of(distinct)
    if not names:
        raise Refusal("No unit of the file has a label, so there is nothing to learn from.")
    verdicts = {
        answer: read_answer(
            {columns[path] for path in answer.labels},
            {columns[path] for path in answer.not_asked if path in columns},
            parents,
        )
        for answer in distinct
    }
    multiple = any(len(finest(verdict.yes, parents)) > 1 for verdict in verdicts.values())

    texts: list[str] = []
    documents: list[int] = []
    given: dict[int, list[Verdict]] = {}
    for number, document in enumerate(intake.documents):
        rows = {offsets: len(texts) + i for i, offsets in enumerate(document.units(split))}
        texts += [document.text[start:end] for start, end in rows]
        documents += [number] * len(rows)
        for (offsets, _), answer in document.answers.items():
            if not answer.skipped:
                given.setdefault(rows[offsets], []).append(verdicts[answer])

    answered = sorted(given)
    finals = [final_labels(given[row], None, parents, multiple=multiple) for row in answered]
    return LabelledCorpus(
        Corpus(texts, np.array(documents, dtype=np.int64)),
        LabelTree(names, tuple(parents.values()), multiple),
        Answers(
            np.array(answered, dtype=np.int64),
            to_targets([final.verdict() for final in finals], list(parents)),
        ),
    )


def _labels_of(
    answers: list[FileAnswer],
) -> tuple[tuple[str, ...], dict[int, int | None], dict[str, int]]:
    """Each label's name and move, and the label of each spelling in the file."""
    names: list[str] = []
    parents: dict[int, int | None] = {}
    known: dict[tuple[int | None, str], int] = {}

    def column(name: str, move: int | None) -> int:
        if (move, name_key(name)) not in known:
            known[move, name_key(name)] = len(names)
            parents[len(names)] = move
            names.append(join_path(name) if move is None else f"{names[move]}/{name}")
        return known[move, name_key(name)]

    columns = {}
    for path in sorted({path for answer in answers for path in answer.labels}):
        move, step = split_path(path)
        columns[path] = column(step, column(move, None)) if step else column(move, None)
    return tuple(names), parents, columns
