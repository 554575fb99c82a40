"""Remembers the phrases that people marked, and finds them again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ml_service.data import Indices, Mask
from ml_service.spans.words import Stretches, Words

Phrase = tuple[int, tuple[str, ...]]
"""A label and the words that had it."""

_CASE_MATTERS_UP_TO = 4
"""Letters in a phrase of one word: "US" and "Will" are not "us" and "will"."""


@dataclass(frozen=True)
class Sightings:
    """Where remembered phrases occur, and how people treated each one elsewhere."""

    places: Stretches
    marked: Indices
    passed: Indices
    """How often the phrase was left unmarked."""


@dataclass(frozen=True)
class Phrases:
    phrases: list[Phrase]
    marked: Indices
    passed: Indices

    def sightings(self, words: Words) -> Sightings:
        places, which = self.occurrences(words)
        return Sightings(places, self.marked[which], self.passed[which])

    def occurrences(self, words: Words) -> tuple[Stretches, Indices]:
        """Each with its position in `phrases`."""
        found = np.array(list(self._search(words)), dtype=np.int64).reshape(-1, 4)
        return Stretches.of(found[:, :3]), found[:, 3]

    def _search(self, words: Words) -> Iterator[tuple[int, int, int, int]]:
        steps, endings = self._tree
        folded = [word.casefold() for word in words.words]
        for first, stop in enumerate(words.bounds[words.unit + 1].tolist()):
            node = 0
            for last in range(first, stop):
                node = steps.get((node, folded[last]), 0)
                if not node:
                    break
                for number in endings.get(node, ()):
                    label, spelled = self.phrases[number]
                    if spelled == _spelled(words.words[first : last + 1]):
                        yield first, last, label, number

    @cached_property
    def _tree(self) -> tuple[dict[tuple[int, str], int], dict[int, list[int]]]:
        """A trie over words: the node that a word leads to, and the phrases that end at a node."""
        steps: dict[tuple[int, str], int] = {}
        endings: dict[int, list[int]] = {}
        for number, (_, spelled) in enumerate(self.phrases):
            node = 0
            for word in spelled:
                node = steps.setdefault((node, word.casefold()), len(steps) + 1)
            endings.setdefault(node, []).append(number)
        return steps, endings


def learn_phrases(
    words: Words, marked: Stretches, asked: Mask, folds: Indices
) -> tuple[Phrases, Sightings]:
    """The phrases, and their sightings in `words` as far as the other folds know of them."""
    phrases = sorted({(label, _spelled(words.words[i : j + 1])) for i, j, label in marked})
    nothing = np.zeros(len(phrases), dtype=np.int64)
    places, which = Phrases(phrases, nothing, nothing).occurrences(words)
    covered = np.zeros((len(words), asked.shape[1]), dtype=np.bool_)
    for first, last, label in marked:
        covered[first : last + 1, label] = True
    unit = words.unit[places.first]
    # "Python" within a marked "Python scripts" is not a case against "Python".
    within = covered[places.first, places.label] & covered[places.last, places.label]
    outcomes = np.column_stack([places.among(marked), asked[unit, places.label] & ~within])

    counts = np.zeros((len(phrases), folds.max(initial=0) + 1, 2), dtype=np.int64)
    np.add.at(counts, (which, folds[unit]), outcomes.astype(np.int64))
    total = counts.sum(axis=1)
    elsewhere = total[which] - counts[which, folds[unit]]
    known = elsewhere[:, 0] > 0
    return Phrases(phrases, *total.T), Sightings(places.keep(known), *elsewhere[known].T)


def _spelled(words: Sequence[str]) -> tuple[str, ...]:
    if len(words) == 1 and len(words[0]) <= _CASE_MATTERS_UP_TO:
        return (words[0],)
    return tuple(word.casefold() for word in words)
