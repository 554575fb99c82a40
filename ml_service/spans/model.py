"""A trained span model."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from ml_service.data import Floats, Mask
from ml_service.embeddings import Encoder, EncoderUnavailable, load_encoder
from ml_service.spans.candidates import USUAL_FACTORS, Candidates, find_candidates
from ml_service.spans.cuts import Cuts
from ml_service.spans.data import FoundSpan
from ml_service.spans.judge import Judge
from ml_service.spans.phrases import Phrases
from ml_service.spans.tagger import Tagger
from ml_service.spans.vectors import read
from ml_service.spans.words import Stretches, Words
from ml_service.storage import UnreadableCache, read_cache, write_cache

FILE = "spans.npz"
_TAGGER_ARRAYS = ("columns", "of_spelling", "centre", "of_vectors")
_CHUNK = 256


@dataclass(frozen=True)
class SpanModel:
    labels: tuple[str, ...]
    cuts: Cuts
    phrases: Phrases
    tagger: Tagger
    judge: Judge
    encoder: str | None
    open_encoder: Encoder | None = field(default=None, compare=False)
    """The one that it was trained with. A model from disk loads it by name."""

    def predict(self, texts: Sequence[str]) -> list[list[FoundSpan]]:
        """Each text's spans in reading order. May raise EncoderUnavailable."""
        found = []
        for start in range(0, len(texts), _CHUNK):
            words, candidates, probabilities = self._weigh(texts[start : start + _CHUNK])
            chosen = self.judge.choose(candidates, probabilities)
            found += to_spans(words, candidates.places.keep(chosen), probabilities[chosen])
        return found

    def doubts(self, texts: Sequence[str]) -> Floats:
        """For each text, the variances of all its candidates' being right, added up."""
        words, candidates, probabilities = self._weigh(texts)
        variances = probabilities * (1 - probabilities)
        units = words.unit[candidates.places.first]
        return np.bincount(units, variances, len(texts)).astype(np.float32)

    @property
    def known(self) -> Mask:
        """The labels that have an example."""
        return np.isin(np.arange(len(self.labels)), [label for label, _ in self.phrases.phrases])

    def _weigh(self, texts: Sequence[str]) -> tuple[Words, Candidates, Floats]:
        words, reading = Words.of(texts, self.cuts), None
        if self.encoder is not None:
            encoder = self.open_encoder or load_encoder(self.encoder)
            if encoder.dimensions != len(self.tagger.centre):
                raise EncoderUnavailable(f"{self.encoder} has changed since training. Retrain.")
            reading = read(encoder, words)
        scores = self.tagger.scores(words, reading)
        candidates = find_candidates(words, scores, self.phrases.sightings(words), self.known)
        return words, candidates, self.judge.probabilities(candidates)

    def save(self, folder: Path) -> None:
        facts = {
            "labels": self.labels,
            "cuts": asdict(self.cuts),
            "phrases": self.phrases.phrases,
            "casing": self.tagger.casing,
            "evidence": list(USUAL_FACTORS),
            "threshold": self.judge.threshold,
            "encoder": self.encoder,
        }
        arrays = {name: getattr(self.tagger, name) for name in _TAGGER_ARRAYS}
        arrays |= {"marked": self.phrases.marked, "passed": self.phrases.passed}
        arrays |= {"factors": self.judge.factors, "exclusive": self.judge.exclusive}
        write_cache(folder / FILE, facts, arrays)

    @classmethod
    def load(cls, folder: Path) -> "SpanModel":
        with read_cache(folder / FILE) as (facts, arrays):
            if facts["evidence"] != list(USUAL_FACTORS):
                raise UnreadableCache(f"{folder / FILE} weighs other evidence than this version.")
            phrases = [(label, tuple(spelled)) for label, spelled in facts["phrases"]]
            return cls(
                tuple(facts["labels"]),
                Cuts(**facts["cuts"]),
                Phrases(phrases, arrays["marked"], arrays["passed"]),
                Tagger(facts["casing"], *(arrays[name] for name in _TAGGER_ARRAYS)),
                Judge(arrays["factors"], facts["threshold"], arrays["exclusive"]),
                facts["encoder"],
            )


def to_spans(words: Words, places: Stretches, confidences: Floats) -> list[list[FoundSpan]]:
    """By unit, in reading order."""
    found: list[list[FoundSpan]] = [[] for _ in words.slices()]
    for (first, last, label), confidence in sorted(zip(places, confidences.tolist(), strict=True)):
        span = FoundSpan(int(words.starts[first]), int(words.ends[last]), label, confidence)
        found[words.unit[first]].append(span)
    return found
