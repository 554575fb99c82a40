import csv
import io
import json
from dataclasses import replace
from itertools import repeat

from hypothesis import given, settings
from hypothesis import strategies as st

from annotation_app.formats import (
    WRITERS,
    Record,
    Span,
    UnitRecord,
    WriteOptions,
    read_file,
    write_records,
)

PIECES = [
    "Ada",
    "👩‍🔬",
    "e\u0301",
    "北京",
    "\r\n",
    "\u2028",
    "(none)",
    '["a"]',
    *" \t\r=-@'\",;|/\\",
]
SEEDED = settings(derandomize=True, max_examples=200, deadline=None, database=None)

texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)
names = texts.map(str.strip).filter(bool)
labels = st.lists(names, max_size=3, unique=True).map(tuple)


@st.composite
def records(draw):
    record = Record("", draw(names), draw(names), {"note": draw(names)}, [])
    for sentence in draw(st.lists(names, min_size=1, max_size=3)):
        start, end = len(record.text), len(record.text) + len(sentence)
        record.text += sentence + "\r\n"
        if draw(st.booleans()):
            record.units.append(UnitRecord(start, end, draw(labels), draw(labels), draw(labels)))
            spans = record.spans if draw(st.booleans()) else record.disputed_spans
            spans.append(Span(draw(st.integers(start, end - 1)), end, draw(names)))
        else:
            record.units.append(UnitRecord(start, end, skipped=True))
    return record


def round_trip(record, format):
    content = b"".join(write_records([record], format, WriteOptions(["note"])))
    return list(read_file("a" + WRITERS[format].suffix, content).records)


def table(written, **keys):
    content = b"".join(write_records(written, "csv", WriteOptions(**keys))).decode()
    assert content.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(content[1:], newline="")))


@SEEDED
@given(records())
def test_the_exchange_format_loses_nothing(record):
    record.units[0].suggested, record.units[0].scores = ("A",), {"A": 0.25}
    assert round_trip(record, "exchange") == [replace(record, place="a.jsonl, line 1")]
    assert len(b"".join(write_records([record], "exchange")).decode().splitlines()) == 1


@SEEDED
@given(records())
def test_csv_comes_back_unit_by_unit(record):
    for unit, row in zip(record.units, round_trip(record, "csv"), strict=True):
        assert (row.text, row.annotator) == (record.text[unit.start : unit.end], record.annotator)
        assert row.units == [replace(unit, start=0, end=len(row.text))]
        assert row.meta["note"] == record.meta["note"]
        for back, spans in (row.spans, record.spans), (row.disputed_spans, record.disputed_spans):
            moved = [Span(s.start + unit.start, s.end + unit.start, s.label) for s in back]
            assert moved == [span for span in spans if span.end == unit.end]


@SEEDED
@given(records())
def test_no_cell_starts_a_formula(record):
    for row in table([record], meta_keys=["note", "=key"]):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in [*row, *row.values()])


def test_each_annotator_has_rows_for_what_they_answered():
    rows = table(
        [
            Record("Hi. Go.", "d", "a", units=[UnitRecord(0, 3), UnitRecord(4, 7, ("X",))]),
            Record("Hi. Go.", "d", "b", units=[UnitRecord(0, 3, ()), UnitRecord(4, 7, ("Y",))]),
            Record("Whole.\n", "e", units=[UnitRecord(0, 6)]),
        ]
    )
    assert [(row["id"], row["annotator"], row["labels"], row["state"]) for row in rows] == [
        ("d#2", "a", "X", "answered"),
        ("d#1", "b", "(none)", "answered"),
        ("d#2", "b", "Y", "answered"),
        ("e", "", "", "unanswered"),
    ]


def test_provenance_is_flat_and_metadata_hides_no_column():
    unit = UnitRecord(0, 2, ("X",), provenance={"seconds": 1.5})
    record = Record("Hi", "d", meta={"state": "Ohio"}, units=[unit])
    (row,) = table([record], meta_keys=["state"], provenance_keys=["seconds"])
    assert (row["state"], row["meta.state"], row["seconds"]) == ("answered", "Ohio", "1.5")
    line = json.loads(b"".join(write_records([record], "exchange")))
    assert line["units"] == [{"start": 0, "end": 2, "labels": ["X"], "seconds": 1.5}]


def test_writers_stream():
    for format in ("exchange", "csv"):
        assert b"Hi" in next(write_records(repeat(Record("Hi")), format))
