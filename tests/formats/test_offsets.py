"""Other tools' offsets, in whichever unit they counted."""

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from annotation_app.formats import Notes, Span
from annotation_app.formats.offsets import UNFIT, Counting, Stated, fitted

LENGTHS = {
    Counting.CODE_POINTS: len,
    Counting.UTF_16: lambda text: len(text.encode("utf-16-le")) // 2,
    Counting.CODE_POINTS_LF: lambda text: len(text.replace("\r\n", "\n")),
    Counting.UTF_16_LF: lambda text: len(text.replace("\r\n", "\n").encode("utf-16-le")) // 2,
    Counting.GRAPHEMES: lambda text: len(regex.findall(r"\X", text)),
}
PIECES = ["👩\u200d🔬 ", "🚀 ", "Cafe\u0301 ", "北京。", "\r\n", "word ", "\n"]
AROUND = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
WAYS = st.sampled_from(Counting)


def stated(before, word, way, quote=None):
    return Stated(LENGTHS[way](before), LENGTHS[way](before + word), "X", quote)


@given(AROUND, AROUND, WAYS, WAYS)
def test_a_quote_finds_its_span_under_any_way_of_counting(before, after, way, usual):
    text, span = f"{before}Ada 🚀 Lee {after}", stated(before, "Ada 🚀 Lee", way, "Ada 🚀  Lee")
    assert fitted(text, [span], usual, Notes(), "") == [Span(len(before), len(before) + 9, "X")]


@given(AROUND, AROUND, WAYS)
def test_without_a_quote_the_usual_way_is_kept(before, after, way):
    found = fitted(f"{before}Ada {after}", [stated(before, "Ada", way)], way, notes := Notes(), "")
    assert (found, notes.listed()) == ([Span(len(before), len(before) + 3, "X")], [])


def test_word_edges_show_that_another_way_was_used():
    text, notes = "🚀 Join us as a welder in Leeds.", Notes()
    assert fitted(text, [Stated(15, 21, "X")], Counting.UTF_16, notes, "a") == [Span(15, 21, "X")]
    assert list(map(str, notes.listed())) == ["spans whose offsets were read as code points: 1 (a)"]


@pytest.mark.parametrize("span", [Stated(6, 9, "X", "Ada"), Stated(5, 9, "X"), Stated(3, 3, "X")])
def test_a_span_that_does_not_fit_is_listed_and_never_moved(span):
    assert fitted("Café Ada", [span], Counting.CODE_POINTS, notes := Notes(), "a") == [None]
    assert [(note.kind, note.text) for note in notes.listed()] == [("loss", UNFIT)]
