"""Where words begin and end, including the places inside words at which people end spans.

Korean particles, Turkish case endings and Hebrew prefixes are written as part of a word, and
annotators leave them out of a name.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ml_service.answers import Marked
from ml_service.tokens import TOKEN

_STEMS_FOR_AN_AFFIX = 2
_LONGEST_AFFIX = 4


@dataclass(frozen=True)
class Cuts:
    inside: dict[str, list[int]]
    """The words that a span began or ended in, and where."""
    prefixes: dict[str, int]
    suffixes: dict[str, int]
    """What is cut off any other word, with the number of stems that it was seen on."""

    @classmethod
    def learn(cls, texts: Sequence[str], spans: Sequence[Sequence[Marked]]) -> "Cuts":
        openings: list[tuple[str, int]] = []
        closings: list[tuple[str, int]] = []
        for text, marked in zip(texts, spans, strict=True):
            starts, ends = {span[0] for span in marked}, {span[1] for span in marked}
            for token in TOKEN.finditer(text) if marked else ():
                word, (left, right) = token.group(), token.span()
                openings += [(word, start - left) for start in starts if left <= start < right]
                closings += [(word[::-1], right - end) for end in ends if left < end <= right]
        inside = defaultdict(set)
        for word, place in [*openings, *((w[::-1], len(w) - k) for w, k in closings)]:
            if 0 < place < len(word):
                inside[word].add(place)
        return cls(
            {word: sorted(places) for word, places in inside.items()},
            _usual_prefixes(openings),
            {backwards[::-1]: stems for backwards, stems in _usual_prefixes(closings).items()},
        )

    def split(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each word."""
        if not self.inside:
            return [token.span() for token in TOKEN.finditer(text)]
        return [
            (token.start() + start, token.start() + end)
            for token in TOKEN.finditer(text)
            for start, end in pairwise([0, *self._places(token.group()), len(token.group())])
        ]

    def _places(self, word: str) -> list[int]:
        if word in self.inside:
            return self.inside[word]
        sizes = range(min(_LONGEST_AFFIX, len(word) - 2), 0, -1)
        after_prefix = [size for size in sizes if word[:size] in self.prefixes]
        before_suffix = [len(word) - size for size in sizes if word[-size:] in self.suffixes]
        return sorted({*after_prefix[:1], *before_suffix[:1]})


def _usual_prefixes(openings: list[tuple[str, int]]) -> dict[str, int]:
    """Those left out of a span more often than not, which a slip of the mouse is not."""
    distinct = sorted(set(openings))
    left_out = Counter(word[:size] for word, size in distinct if 0 < size <= _LONGEST_AFFIX)
    whole = [word for word, size in distinct if size == 0]
    return {
        prefix: stems
        for prefix, stems in left_out.items()
        if stems >= _STEMS_FOR_AN_AFFIX and stems > sum(word.startswith(prefix) for word in whole)
    }
