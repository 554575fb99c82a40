from functools import cache
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from ml_service.spans import train_spans
from ml_service.spans.cuts import Cuts
from ml_service.spans.words import Words
from tests.ml_service.spans.invented import LABELS, KindEncoder, Marking, marked, staff_notes

AWKWARD = ["😀", "e\u0301", "ß", "İ", "ﬁ", "東京", "\ud800", "\x00", "\u200b", "\n", " ", "_", "7"]
CUES = [" ask Ada Byron today ", " can code in SQL well "]
texts = st.lists(st.sampled_from(AWKWARD + CUES) | st.text(max_size=4), max_size=8).map("".join)


@st.composite
def answered(draw):
    text = draw(texts.filter(bool))
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = draw(st.lists(st.tuples(edges, st.integers(0, 2)), max_size=3))
    return text, frozenset((start, end, label) for (start, end), label in spans)


@cache
def trained():
    notes = staff_notes()
    return train_spans(notes.corpus, LABELS, notes.answers(range(60)), encoder=KindEncoder())


def assert_well_formed(text, spans):
    assert spans == sorted(spans, key=lambda span: (span.start, span.end, span.label))
    for span in spans:
        assert 0 <= span.start < span.end <= len(text)
        assert text[span.start : span.end] == text[span.start : span.end].strip()
        assert 0 <= span.confidence <= 1
    for label in range(len(LABELS)):
        own = [span for span in spans if span.label == label]
        assert all(left.end <= right.start for left, right in pairwise(own))


@given(st.lists(answered(), max_size=4))
def test_words_hold_all_the_text_but_its_white_space(units):
    given_texts = [text for text, _ in units]
    words = Words.of(given_texts, Cuts.learn(given_texts, [sorted(spans) for _, spans in units]))
    for text, unit in zip(given_texts, words.slices(), strict=True):
        assert all(words.words[unit])
        assert "".join(words.words[unit]) == "".join(text.split())


@given(answered())
def test_every_span_lies_on_the_edges_of_words(unit):
    text, spans = unit[0], sorted(unit[1])
    words = Words.of([text], Cuts.learn([text], [spans]))
    located = {(text[words.starts[i] : words.ends[j]], k) for i, j, k in words.locate([spans])}
    assert located == {(text[i:j].strip(), k) for i, j, k in spans if text[i:j].strip()}


@settings(max_examples=40)
@given(st.lists(answered(), min_size=1, max_size=4), st.booleans())
def test_any_answers_train_a_model_with_well_formed_spans(units, with_encoder):
    marking, encoder = Marking.of(units), KindEncoder() if with_encoder else None
    model = train_spans(marking.corpus, LABELS, marking.answers(), encoder=encoder)
    for text, spans in zip(marking.corpus.texts, model.predict(marking.corpus.texts), strict=True):
        assert_well_formed(text, spans)


@settings(max_examples=40)
@given(st.lists(texts, max_size=5))
def test_a_text_gets_the_same_spans_in_any_company(batch):
    together = trained().predict(batch)
    assert together == [trained().predict([text])[0] for text in batch]
    for text, spans in zip(batch, together, strict=True):
        assert_well_formed(text, spans)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join))
def test_offsets_count_code_points(before):
    (found,) = marked(trained().predict([f"{before} so ask Ada Byron today please"]))
    assert (len(before) + 8, len(before) + 17, 0) in found
