"""A project's text and answers, as the arrays that `ml_service` learns from."""

from dataclasses import dataclass

import numpy as np

from annotation_app.codebook import LayerLabels
from annotation_app.models import Document, Project, Unit
from annotation_app.queries.answers import Interpreter, Snapshot, answers_to, given, resolutions_of
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.reference import reference_sample
from ml_service.answers import Verdict
from ml_service.data import Answers, Corpus, Indices, LabelTree, to_targets
from ml_service.loop import ReferenceSample


@dataclass(frozen=True)
class TrainingData:
    tree: LabelTree
    answers: Answers
    reference: ReferenceSample | None


def load_corpus(project: Project, imports: list[int]) -> tuple[Indices, Corpus]:
    """The units of these imports in reading order: their ids, and their text."""
    units = Unit.objects.filter(project=project, source__in=imports)
    rows = sorted(units.values_list("document", "start", "end", "id"))
    documents = Document.objects.filter(project=project, source__in=imports)
    texts = dict(documents.values_list("id", "text"))
    table = np.array(rows, dtype=np.int64).reshape(-1, 4)
    corpus = Corpus(
        [texts[document][start:end] for document, start, end, _ in rows],
        np.unique(table[:, 0], return_inverse=True)[1],
    )
    return table[:, 3].copy(), corpus


def label_tree(layer: LayerLabels) -> LabelTree:
    """Columns follow `layer.active`."""
    columns = {label: column for column, label in enumerate(layer.active)}
    labels = [layer.labels[label] for label in layer.active]
    return LabelTree(
        names=tuple(layer.paths[label.id] for label in labels),
        parents=tuple(columns[label.parent_id] if label.parent_id else None for label in labels),
        multiple=layer.multiple,
        descriptions=tuple(f"{label.definition}\n{label.examples}".strip() for label in labels),
    )


def training_data(project: Project, moment: Snapshot, rows: dict[int, int]) -> TrainingData:
    """`rows` gives each unit's row in the corpus."""
    codebook = codebook_of(project)
    layer, interpreter = codebook.main, Interpreter(codebook)
    answers, resolutions = answers_to(project, moment), resolutions_of(project)
    sample = reference_sample(project)

    final: list[tuple[int, Verdict]] = []
    scored: list[tuple[int, Verdict]] = []
    weights: list[float] = []
    for unit in sorted((answers.keys() | resolutions.keys()) & rows.keys()):
        contents = given(answers.get(unit, ()))
        labels = interpreter.final(contents, resolutions.get(unit))[0]
        if labels is None:
            continue
        final.append((rows[unit], labels.verdict()))
        if unit in sample.weights:
            # Dropping a dispute would flatter the model, so it is scored against each side.
            sides = [labels.verdict()]
            if labels.disputed:
                sides = [side for content in contents if (side := interpreter.read(content)[0])]
            scored += [(rows[unit], side) for side in sides]
            weights += [sample.weights[unit] / len(sides)] * len(sides)

    def as_answers(pairs: list[tuple[int, Verdict]]) -> Answers:
        units = np.array([row for row, _ in pairs], dtype=np.int64)
        return Answers(units, to_targets([verdict for _, verdict in pairs], layer.active))

    reference = ReferenceSample(as_answers(scored), np.array(weights)) if scored else None
    return TrainingData(label_tree(layer), as_answers(final), reference)
