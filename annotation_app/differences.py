"""What changed between two texts: lines first, then the words within changed lines.

This is Bram Cohen's patience diff with a limit on its depth, which keeps it at O(n log n).
`difflib` takes cubic time on text that repeats itself.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

CONTEXT_LINES = 2
DEPTH = 6
LEAST_LIKENESS = 0.4
"""Lines that share less of their text are shown whole, and not as a scatter of words."""

# Chinese, Japanese and Thai have no spaces, so each of their characters stands for a word.
_WORD = re.compile(r"[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+|[ \t]+|.", re.DOTALL)

Change = Literal["same", "removed", "added"]
Run = tuple[bool, list[str], list[str]]
"""Whether the two sides are equal, and what each holds."""


@dataclass(frozen=True)
class Part:
    change: Change
    text: str


@dataclass(frozen=True)
class Stretch:
    """Whole lines."""

    parts: list[Part]
    folded_lines: int = 0


def differences(old: str, new: str) -> list[Stretch]:
    """Without its added parts the result spells `old`, and without its removed ones `new`."""
    runs = _runs(_lines(old), _lines(new))
    stretches = []
    for place, (equal, before, after) in enumerate(runs):
        if equal:
            stretches += _folded(before, first=place == 0, last=place == len(runs) - 1)
        else:
            stretches += _changed("".join(before), "".join(after))
    return stretches


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")] if text else []


def _folded(lines: list[str], *, first: bool, last: bool) -> list[Stretch]:
    start = 0 if first else CONTEXT_LINES
    end = len(lines) - (0 if last else CONTEXT_LINES)
    pieces = [(lines, 0)]
    if end - start > CONTEXT_LINES:
        pieces = [(lines[:start], 0), (lines[start:end], end - start), (lines[end:], 0)]
    return [Stretch([Part("same", "".join(piece))], folded) for piece, folded in pieces if piece]


def _changed(old: str, new: str) -> list[Stretch]:
    runs = _runs(_WORD.findall(old), _WORD.findall(new))
    shared = sum(len("".join(words).strip()) for equal, words, _ in runs if equal)
    if shared <= LEAST_LIKENESS * min(len(old), len(new)):
        return [Stretch([part]) for part in _replaced(old, new)]

    def stays(place: int) -> bool:
        # A space between two changes joins them into one phrase.
        equal, words, _ = runs[place]
        return equal and (words != [" "] or place in (0, len(runs) - 1))

    parts = []
    for equal, places in groupby(range(len(runs)), stays):
        _, before, after = zip(*(runs[place] for place in places), strict=True)
        was, now = ("".join(map("".join, side)) for side in (before, after))
        parts += [Part("same", was)] if equal else _replaced(was, now)
    return [Stretch(parts)]


def _replaced(old: str, new: str) -> list[Part]:
    return [part for part in (Part("removed", old), Part("added", new)) if part.text]


def _runs(old: list[str], new: list[str]) -> list[Run]:
    runs: list[Run] = []
    for equal, before, after in _aligned(old, new, DEPTH):
        if runs and runs[-1][0] == equal:
            runs[-1][1].extend(before)
            runs[-1][2].extend(after)
        elif before or after:
            runs.append((equal, before[:], after[:]))
    return runs


def _aligned(old: list[str], new: list[str], depth: int) -> Iterator[Run]:
    start = _common_start(old, new)
    end = _common_start(old[start:][::-1], new[start:][::-1])
    head, tail = old[:start], old[len(old) - end :]
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    yield True, head, head
    if anchors := _anchors(old, new) if depth and old and new else []:
        after_old = after_new = 0
        for i, j in anchors:
            if (i, j) != (after_old, after_new):
                yield from _aligned(old[after_old:i], new[after_new:j], depth - 1)
            yield True, [old[i]], [new[j]]
            after_old, after_new = i + 1, j + 1
        yield from _aligned(old[after_old:], new[after_new:], depth - 1)
    else:
        yield False, old, new
    yield True, tail, tail


def _common_start(old: list[str], new: list[str]) -> int:
    unequal = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unequal, min(len(old), len(new)))


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Places of items that occur once on each side or, failing that, of each one's nth use."""
    in_old, in_new = Counter(old), Counter(new)
    shared = in_old.keys() & in_new.keys()
    wanted = {item for item in shared if in_old[item] == in_new[item] == 1} or shared
    places: dict[str, list[int]] = {item: [] for item in wanted}
    for j in reversed(range(len(new))):
        if new[j] in wanted:
            places[new[j]].append(j)
    return _rising([(i, places[item].pop()) for i, item in enumerate(old) if places.get(item)])


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest subsequence whose second members rise."""
    tops: list[int] = []
    piles = []
    for _, j in pairs:
        pile = bisect_left(tops, j)
        tops[pile : pile + 1] = [j]
        piles.append(pile)
    chain: list[tuple[int, int]] = []
    for pair, pile in zip(reversed(pairs), reversed(piles), strict=True):
        if pile == len(tops) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]
