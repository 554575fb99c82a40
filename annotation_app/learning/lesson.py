"""What a layer's learner is given in an iteration, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotation_app.codebook import LayerLabels
from annotation_app.index import index_of
from annotation_app.layers.kind import Value
from annotation_app.learning.feature_cache import ProjectCorpus
from annotation_app.models import Project
from annotation_app.queries.answers import Interpreter, Snapshot, answers_to, given, resolutions_of
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.guesses import Ranking
from annotation_app.queries.reference import reference_sample
from annotation_app.queries.teachers import teachers_of
from ml_service.data import Indices
from ml_service.features import Features


@dataclass(frozen=True)
class LayerAnswers:
    """Corpus rows with what the layer's kind reads and decides."""

    final: list[tuple[int, Any]]
    scored: list[tuple[int, Any]]
    """The reference sample."""
    weights: list[float]
    teachers: dict[int, int] = field(default_factory=dict)
    """The labels that are learned from one annotator, each with that annotator."""
    own: dict[int, list[tuple[int, Any]]] = field(default_factory=dict)
    """Each annotator's answers, in the main layer and where they are needed."""


@dataclass(frozen=True)
class Lesson:
    layer: LayerLabels
    corpus: ProjectCorpus
    features: Features
    answers: LayerAnswers
    pool: Indices
    size: int
    strategy: str
    find_label: int | None
    one_label: bool
    """Each pick is only asked about its likeliest label."""
    recipe: str
    seed: int


@dataclass(frozen=True)
class Learned:
    picks: Indices
    suggest: Callable[[Indices], Sequence[Value | None]]
    """For the iteration's picks, which are those of the project's first layer in use."""
    scores: dict[str, Any]
    """`basis`, whichever of the overall figures apply, and `labels` by id."""
    rank: Callable[[Indices], Ranking] | None = None
    """For any rows, where the kind of layer can score a whole corpus in moments."""


def answers_by_layer(
    project: Project, moment: Snapshot, rows: dict[int, int], *, each_annotator: bool = False
) -> dict[int, LayerAnswers]:
    codebook = codebook_of(project)
    interpreter, sample = Interpreter(codebook), reference_sample(project, index_of(project))
    answers, resolutions = answers_to(project, moment), resolutions_of(project)
    by_layer = [LayerAnswers([], [], []) for _ in codebook.layers]
    main = by_layer[0]
    main.teachers.update(teachers_of(project, codebook.main))
    for unit in sorted((answers.keys() | resolutions.keys()) & rows.keys()):
        contents = given(answers.get(unit, ()))
        for answer in answers.get(unit, ()) if each_annotator or main.teachers else ():
            if answer.content and (said := interpreter.read(answer.content)[0]):
                main.own.setdefault(answer.annotator, []).append((rows[unit], said))
        for place, final in enumerate(interpreter.final(contents, resolutions.get(unit))):
            if final is None:
                continue
            by_layer[place].final.append((rows[unit], final.verdict()))
            if unit in sample.weights:
                # Dropping a dispute would flatter the model, so it is scored against each side.
                sides = [final.verdict()]
                if final.disputed:
                    sides = [side for c in contents if (side := interpreter.read(c)[place])]
                by_layer[place].scored.extend((rows[unit], side) for side in sides)
                by_layer[place].weights.extend([sample.weights[unit] / len(sides)] * len(sides))
    return {layer.id: found for layer, found in zip(codebook.layers, by_layer, strict=True)}
