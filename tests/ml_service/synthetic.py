"""Invented corpora whose labels can be learned, and an encoder that needs no download."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from ml_service.data import YES, Answers, Corpus, LabelTree
from ml_service.features import Features, extract_features
from ml_service.hierarchy import Hierarchy

NAMES = ("Skills", "Skills/Technical", "Skills/Social", "Offer", "Offer/Pay", "Offer/Leave", "Firm")
PARENTS = (None, 0, 0, None, 3, 3, None)
SKILLS, TECHNICAL, SOCIAL, OFFER, PAY, LEAVE, FIRM = range(7)
CUES = {
    TECHNICAL: ["python", "sql", "linux", "compilers"],
    SOCIAL: ["teamwork", "empathy", "listening", "mentoring"],
    PAY: ["salary", "bonus", "wage", "pension"],
    LEAVE: ["holiday", "sabbatical", "vacation", "weekends"],
    FIRM: ["founded", "headquarters", "customers", "history"],
}
FILLER = [a + b + c for a in "bdgkmprt" for b in "aeiou" for c in "xzqj"]


@dataclass(frozen=True)
class Project:
    corpus: Corpus
    features: Features
    tree: LabelTree
    targets: np.ndarray

    def answers(self, units):
        units = np.asarray(units, dtype=np.int64)
        return Answers(units, self.targets[units])

    def accuracy(self, probabilities, units):
        top = Hierarchy(self.tree).top(probabilities)
        return (self.targets[units] == YES).all(axis=1, where=top).mean()


@cache
def job_ads(size=600, *, multiple=False, shares=(0.2,) * 5, cued=1.0, per_document=6):
    """`cued` is the share of labels that leave a trace in the text."""
    random = np.random.default_rng(0)
    texts, targets = [], np.zeros((size, len(NAMES)), dtype=np.int8)
    for row in range(size):
        words = list(random.choice(FILLER, 6))
        count = 1 + (multiple and random.random() < 0.4)
        for label in random.choice(list(CUES), count, replace=False, p=shares):
            targets[row, [label, label if PARENTS[label] is None else PARENTS[label]]] = YES
            if random.random() < cued:
                words += list(random.choice(CUES[label], 2))
        texts.append(" ".join(random.permutation(words)))
    corpus = Corpus(texts, np.arange(size) // per_document)
    return Project(corpus, extract_features(corpus), LabelTree(NAMES, PARENTS, multiple), targets)


def one_per_document(texts):
    return Corpus(texts, np.arange(len(texts)))


class TopicEncoder:
    """Knows that the cues of a label, and its name, mean the same."""

    name, dimensions = "topics", 24

    def __init__(self, *, reads=True):
        self.reads = reads
        self.topics = {cue: label for label, cues in CUES.items() for cue in cues}
        self.topics |= {NAMES[label].split("/")[-1].lower(): label for label in CUES}

    def can_read(self, word_uses):
        return self.reads

    def encode(self, texts):
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float16)
        for row, text in enumerate(texts):
            for word in text.lower().split():
                vectors[row, self.topics.get(word, 8 + zlib.crc32(word.encode()) % 16)] += 1
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1)
