"""Trains a span model: the tagger first, then the judge on the tagger's held-out scores."""

from dataclasses import dataclass

import numpy as np

from ml_service.data import Corpus, Indices, Mask
from ml_service.embeddings import Encoder
from ml_service.folds import deal_folds, groups_of
from ml_service.spans.candidates import Candidates, find_candidates
from ml_service.spans.cuts import Cuts
from ml_service.spans.data import FoundSpan, SpanAnswers
from ml_service.spans.judge import Judge, exclusive_labels, train_judge
from ml_service.spans.model import SpanModel, to_spans
from ml_service.spans.phrases import learn_phrases
from ml_service.spans.spelling import casing_habits, count_words, in_lower_case
from ml_service.spans.tagger import train_tagger
from ml_service.spans.vectors import read
from ml_service.spans.words import Stretches, Words

MAX_CHARACTERS = 1_000_000
"""Of answered text. Past this, a sample of the answers trains the model."""
_SURVEYED_CHARACTERS = 2_000_000
_FOLDS, _FOLDS_OF_MANY_WORDS = 5, 3
_MANY_WORDS = 20_000


@dataclass(frozen=True)
class HeldOut:
    """The answers that trained a model, with candidates whose evidence is from other folds."""

    answers: SpanAnswers
    words: Words
    marked: Stretches
    candidates: Candidates
    right: Mask
    folds: Indices
    """Of each answer."""
    exclusive: Mask

    def judge(self, answers: Mask) -> Judge:
        """One that learns from these answers alone."""
        words = answers[self.words.unit]
        used = words[self.candidates.places.first]
        wanted = int(words[self.marked.first].sum())
        return train_judge(self.candidates.keep(used), self.right[used], wanted, self.exclusive)

    def found(self) -> list[list[FoundSpan]]:
        """For each answer, what a tagger and a judge from the other folds propose."""
        places = self.candidates.places
        chosen = np.zeros(len(places), dtype=np.bool_)
        confidences = np.zeros(len(places), dtype=np.float32)
        for fold in np.unique(self.folds):
            judge = self.judge(self.folds != fold)
            inside = self.folds[self.words.unit[places.first]] == fold
            candidates = self.candidates.keep(inside)
            confidences[inside] = judge.probabilities(candidates)
            chosen[np.flatnonzero(inside)[judge.choose(candidates, confidences[inside])]] = True
        return to_spans(self.words, places.keep(chosen), confidences[chosen])


def train_spans(
    corpus: Corpus,
    labels: tuple[str, ...],
    answers: SpanAnswers,
    *,
    encoder: Encoder | None = None,
    seed: int = 0,
) -> SpanModel:
    """The encoder is left out if it does not know the corpus's language."""
    return train_and_hold_out(corpus, labels, answers, encoder, seed)[0]


def train_and_hold_out(
    corpus: Corpus,
    labels: tuple[str, ...],
    answers: SpanAnswers,
    encoder: Encoder | None,
    seed: int,
) -> tuple[SpanModel, HeldOut]:
    answers.check(corpus.texts, len(labels))
    answers = answers.rows(np.flatnonzero(answers.asked(len(labels)).any(axis=1)))
    answers = answers.rows(_sample(corpus, answers.units, MAX_CHARACTERS))
    texts, spans = [corpus.texts[unit] for unit in answers.units], answers.counted()
    cuts = Cuts.learn(texts, spans)
    words = Words.of(texts, cuts)
    marked, asked = words.locate(spans), answers.asked(len(labels))
    fold_count = _FOLDS if len(words) < _MANY_WORDS else _FOLDS_OF_MANY_WORDS
    folds = deal_folds(groups_of(answers.units, corpus.documents), fold_count, seed)

    surveyed = _sample(corpus, np.arange(len(corpus.texts)), _SURVEYED_CHARACTERS)
    uses = count_words([corpus.texts[unit] for unit in surveyed])
    if encoder is not None and not (len(marked) and encoder.can_read(in_lower_case(uses))):
        encoder = None
    reading = None if encoder is None else read(encoder, words)

    # An encoder knows better which words are names.
    casing = casing_habits(uses) if encoder is None else {}
    tagger, scores = train_tagger(words, casing, reading, marked, asked, folds)
    phrases, sightings = learn_phrases(words, marked, asked, folds)
    known = np.isin(np.arange(len(labels)), marked.label)
    candidates = find_candidates(words, scores, sightings, known)
    candidates = candidates.keep(
        asked[words.unit[candidates.places.first], candidates.places.label]
    )
    exclusive = exclusive_labels(marked, asked[words.unit[marked.first]])
    right = candidates.places.among(marked)
    held_out = HeldOut(answers, words, marked, candidates, right, folds, exclusive)
    judge = held_out.judge(np.ones(len(folds), dtype=np.bool_))
    name = None if encoder is None else encoder.name
    return SpanModel(labels, cuts, phrases, tagger, judge, name, encoder), held_out


def within_budget(corpus: Corpus, units: Indices, characters: int) -> int:
    """How many of `units`, from the first, it takes to reach so many characters."""
    lengths = np.array([len(corpus.texts[unit]) for unit in units.tolist()], dtype=np.int64)
    return int((np.cumsum(lengths) - lengths < characters).sum())


def _sample(corpus: Corpus, units: Indices, characters: int) -> Indices:
    """Positions in `units`. A unit keeps its turn as answers come, so its vectors stay cached."""
    turns = np.random.default_rng(0).random(len(corpus.texts))[units]
    order = np.argsort(turns, kind="stable")
    return np.sort(order[: within_budget(corpus, units[order], characters)])
