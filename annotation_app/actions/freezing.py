"""Jobs that need the learner: freezing a model, and coding newer units with the applied one."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from django.db.models import Q

from annotation_app.actions.analyses import READING, Material, read_project
from annotation_app.actions.auto_codes import Scored, leave_overruled_to_people, write_codes
from annotation_app.actions.batches import withdraw_untouched
from annotation_app.actions.jobs import Report
from annotation_app.actions.model_checks import withdraw_model_checks
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.index import Mask
from annotation_app.learning.targets import as_answers, as_sample, taught
from annotation_app.models import AutoCoding, FrozenFiles, FrozenModel, Job
from annotation_app.queries.auto_codes import answered, applied_coding
from annotation_app.queries.frozen import OUTDATED, columns_of, is_outdated, newest_model
from annotation_app.queries.pool import reserved
from annotation_app.queries.reference import reference_sample
from annotation_app.queries.teachers import teaching_record
from ml_service.autocode.freezing import best_guesses, propose
from ml_service.autocode.proposals import Proposals
from ml_service.data import NO, YES, Answers, Corpus
from ml_service.embeddings import EncoderUnavailable
from ml_service.evaluation import ReferenceSample
from ml_service.learner import train
from ml_service.model import Model
from ml_service.storage import MODEL_FILE, UnreadableCache

FEWEST_ANSWERS = 20
UNITS_PER_CHUNK = 2000


def run_freezing(job: Job, report: Report) -> None:
    material = read_project(job, report)
    project, layer = material.project, material.codebook.main
    answers, previous = material.answers[layer.id], newest_model(project)
    lessons = taught(answers, layer)
    lessons = lessons.only(~np.isin(lessons.units, [row for row, _ in answers.scored]))
    if (lessons.targets == YES).any(axis=1).sum() < FEWEST_ANSWERS:
        raise Refusal(
            f"A model needs {FEWEST_ANSWERS} units with a label in the first labels layer, outside "
            "the reference sample. Answer more first."
        )
    number = previous.number + 1 if previous else 1
    seed = project.seed + number
    report(READING, "Training")
    model = train(material.features, layer.tree, lessons, seed=seed, recipe=project.recipe)
    report(0.6, "Scoring the corpus")
    proposals = _proposals(material, model, seed)
    with TemporaryDirectory() as folder:
        model.save(Path(folder))
        weights = (Path(folder) / MODEL_FILE).read_bytes()

    with locked(project.id) as current:
        report(1, "Saving")
        options = ("target", "together", "ask_steps") if previous else ()
        frozen = FrozenModel.objects.create(
            project=current,
            number=number,
            labels=columns_of(layer),
            multiple=layer.multiple,
            method=material.method
            | teaching_record(project, layer)
            | {"answers": len(lessons.units), "reference": len(proposals.reference)}
            | {"settings": model.settings},
            seed=seed,
            last_annotation=project.last_annotation,
            last_unit=max(material.corpus.units),
            **{name: getattr(previous, name) for name in options},
        )
        FrozenFiles.objects.create(model=frozen, proposals=proposals.to_bytes(), weights=weights)
        in_use = current.auto_codings.filter(Q(pk=current.auto_coding_id) | Q(applied_at=None))
        older = FrozenFiles.objects.filter(model__project=current, model__number__lt=number)
        older.exclude(model__in=in_use.values("model")).delete()
        withdraw_model_checks(current)


def _proposals(material: Material, model: Model, seed: int) -> Proposals:
    """With the ids of units in place of their rows."""
    index, layer = material.index, material.codebook.main
    final = as_answers(material.answers[layer.id].final, layer)
    has_answer, accepted = np.zeros((2, len(material.rows)), dtype=np.bool_)
    has_answer[final.units], accepted[final.units] = True, (final.targets == YES).any(axis=1)
    skipped = material.in_corpus(index.units_with(index.counted)) & ~has_answer
    # After a rejection, the model's second guess is less sure than its score says.
    pool = material.in_corpus(~answered(index)) & ~skipped & (accepted | ~has_answer)
    reference = _with_skips(material, skipped)
    found = propose(
        model=model,
        features=material.features,
        pool=np.flatnonzero(pool),
        checkable=material.in_corpus(~reserved(material.project, index)) & ~has_answer,
        reference=reference,
        answered=final.only(~np.isin(final.units, reference.answers.units)),
        keys=index.units.keys[material.rows],
        strata=material.strata,
        seed=seed,
    )
    ids = np.array(material.corpus.units, dtype=np.int64)
    return replace(found, **{n: ids[getattr(found, n)] for n in ("units", "pool", "reference")})


def _with_skips(material: Material, skipped: Mask) -> ReferenceSample:
    """The pool has such units too, so they count against whatever the model gives them."""
    layer, index = material.codebook.main, material.index
    sample = as_sample(material.answers[layer.id], layer).answers
    in_run = index.units.among(reference_sample(material.project, index).skipped)
    rows = np.flatnonzero(skipped & material.in_corpus(in_run))
    noes = np.full((len(rows), len(layer.active)), NO, dtype=np.int8)
    both = Answers(np.append(sample.units, rows), np.concatenate([sample.targets, noes]))
    return ReferenceSample.evenly_weighted(both)


def run_new_units(job: Job, report: Report) -> None:
    material = read_project(job, report)
    coding = applied_coding(material.project)
    if coding is None:
        raise Refusal("The auto-codes have been undone, so there is no model to code with.")
    if is_outdated(coding.model, material.codebook.main):
        raise Refusal(OUTDATED)
    scored = _score_new_units(material, coding, report)
    write_codes(coding, scored, lambda share: report(0.9 + 0.1 * share, "Writing the auto-codes"))
    with locked(job.project_id) as project:
        report(1, "Writing the auto-codes")
        last = max(material.corpus.units, default=coding.last_unit)
        AutoCoding.objects.filter(pk=coding.id).update(last_unit=last)
        leave_overruled_to_people(project)
        withdraw_untouched(project=project)


def _score_new_units(material: Material, coding: AutoCoding, report: Report) -> Scored:
    model, whole = _thawed(coding.model), material.corpus.corpus
    embedded = material.features.embedded
    vectors = embedded.vectors if embedded and embedded.encoder.name == model.encoder else None
    ids = np.array(material.corpus.units, dtype=np.int64)
    new = ids > coding.last_unit
    # Whole documents, since a unit's neighbours are among its features.
    rows = np.flatnonzero(np.isin(whole.documents, whole.documents[new]))
    starts = np.searchsorted(whole.documents[rows], whole.documents[rows][::UNITS_PER_CHUNK])
    parts = [(np.arange(0), np.arange(0), np.zeros(0, dtype=np.float32))]
    for done, some in enumerate(np.split(rows, np.unique(starts))[1:]):
        report(READING + 0.8 * done / len(starts), "Scoring the new units")
        corpus = Corpus([whole.texts[row] for row in some.tolist()], whole.documents[some])
        try:
            scores = model.predict(corpus, None if vectors is None else vectors[some])
        except EncoderUnavailable as error:
            raise Refusal(f"The model was trained with embeddings. {error}") from error
        places, labels, found = best_guesses(model, scores[new[some]])
        parts.append((ids[some][new[some]][places], labels, found))
    return Scored(ids[new], *(np.concatenate(column) for column in zip(*parts, strict=True)))


def _thawed(frozen: FrozenModel) -> Model:
    with TemporaryDirectory() as folder:
        (Path(folder) / MODEL_FILE).write_bytes(FrozenFiles.objects.get(model=frozen).weights)
        try:
            return Model.load(Path(folder))
        except UnreadableCache as error:
            raise Refusal("This version cannot read that model. Freeze a new one.") from error
