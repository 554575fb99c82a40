"""Invented sentences with spans that can be learned, and an encoder that needs no download."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from ml_service.data import Corpus
from ml_service.spans import SpanAnswers, SpanReference

LABELS = ("Person", "Skill", "Tool")
PERSON, SKILL, TOOL = range(3)
SYLLABLES = [a + b for a in "bdgkmprt" for b in "aeiou"]


def compose(*parts):
    """A text and its spans, from strings and (label, *parts) tuples."""
    text, spans = "", set()
    for part in parts:
        if isinstance(part, tuple):
            inner, within = compose(*part[1:])
            within |= {(0, len(inner), part[0])}
            spans |= {(len(text) + start, len(text) + end, label) for start, end, label in within}
            part = inner
        text += part
    return text, frozenset(spans)


@dataclass(frozen=True)
class Marking:
    corpus: Corpus
    spans: list

    @classmethod
    def of(cls, composed, per_document=1):
        texts, spans = zip(*composed, strict=True)
        return cls(Corpus(texts, np.arange(len(texts)) // per_document), list(spans))

    def answers(self, units=None, not_asked=()):
        units = np.array(range(len(self.spans)) if units is None else units, dtype=np.int64)
        spans = [self.spans[unit] for unit in units]
        return SpanAnswers(units, spans, [frozenset(not_asked)] * len(units))

    def reference(self, units):
        return SpanReference(self.answers(units), np.ones(len(units)))

    def f1(self, model, units):
        found = marked(model.predict([self.corpus.texts[unit] for unit in units]))
        wanted = [self.spans[unit] for unit in units]
        hits = sum(len(a & b) for a, b in zip(found, wanted, strict=True))
        return 2 * hits / sum(map(len, found + wanted))


def marked(found):
    return [{(span.start, span.end, span.label) for span in spans} for spans in found]


def nonsense(random, words=1):
    return " ".join("".join(random.choice(SYLLABLES, 3)) for _ in range(words))


@cache
def staff_notes(size=400, forgotten=0.0):
    """Every tool lies within a skill. `forgotten` is the share of units left without spans."""
    random = np.random.default_rng(0)

    def sentence():
        middle = [
            ["ask ", (PERSON, nonsense(random, 2).title()), " today"],
            ["can ", (SKILL, "code in ", (TOOL, nonsense(random).upper())), " well"],
            [nonsense(random, 2)],
        ][random.integers(3)]
        text, spans = compose(nonsense(random, 2), " ", *middle, " ", nonsense(random, 2), ".")
        return text, frozenset() if random.random() < forgotten else spans

    return Marking.of([sentence() for _ in range(size)], per_document=4)


class KindEncoder:
    """Knows that some words are of one kind, which their spelling does not show."""

    name, dimensions = "kinds", 16

    def __init__(self, kind=(), *, reads=True):
        self.kind, self.reads, self.calls = set(kind), reads, 0

    def can_read(self, word_uses):
        return self.reads

    def encode_pieces(self, words):
        self.calls += 1
        # As with a real vocabulary, a word has several pieces, or none if it is unprintable.
        pieces = [[7] * (1 + len(word) // 4) * word.isprintable() for word in words]
        axes = [
            0 if word in self.kind else 1 + zlib.crc32(word.encode(errors="replace")) % 15
            for word, ids in zip(words, pieces, strict=True)
            for _ in ids
        ]
        return pieces, np.eye(self.dimensions, dtype=np.float32)[axes]
