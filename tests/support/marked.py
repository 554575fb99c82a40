"""Records with spans, for the round trips of formats."""

from hypothesis import strategies as st

from annotation_app.formats import Record, Span, UnitRecord

_WORDS = st.sampled_from(["Ada", "#", "👩‍🔬", "Cafe\u0301", "北京", "O", "a|b", "-DOCSTART-", '"'])
_GAPS = st.sampled_from(["", " ", "  ", "\n", "\r\n", "\t", "\x0c", "\u2028", "\n\n"])
_LABELS = st.sampled_from(["Job title", "Job_title", "Offer/Pay", "Other/Pay", "地点", "a\\/b"])


@st.composite
def answered_record(draw):
    """Its spans are apart and trimmed, and its first unit is answered."""
    record = Record("", draw(st.sampled_from(["d", "../é 1", "CON"])), "kim ü", units=[])
    for index in range(draw(st.integers(1, 3))):
        record.text += draw(_GAPS)
        start, is_answered = len(record.text), not index or draw(st.booleans())
        for gap in ["", *draw(st.lists(_GAPS, max_size=2))]:
            first = len(record.text + gap)
            record.text += gap + draw(_WORDS) + draw(_GAPS) + draw(_WORDS)
            if is_answered and draw(st.booleans()):
                record.spans.append(Span(first, len(record.text), draw(_LABELS)))
        labels = tuple(draw(st.lists(_LABELS, max_size=2, unique=True))) if is_answered else None
        record.units.append(UnitRecord(start, len(record.text), labels))
    return record


def said(record):
    return record.id, record.annotator, record.text, record.units, sorted(record.spans)


def quotes(record):
    return [(record.text[start:end], label) for start, end, label in record.spans]
