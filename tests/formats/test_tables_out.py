import csv
import io
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from annotation_app.formats import Record, Span, UnitRecord, xlsx_writer
from annotation_app.formats.records import LayerRecord
from annotation_app.formats.variable_names import VariableNames
from tests.support.files import written

SEEDED = settings(derandomize=True, max_examples=25, deadline=None, database=None)
PIECES = ["Ada", "👩‍🔬", "e\u0301", "北京", "\r\n", "\x0c", "_x0041_", "#N/A", "to", *"=-@'<& 7"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


def advert():
    further = {"Tone": LayerRecord("scale", ("warm",)), "Topic": LayerRecord("labels", ())}
    answers = [
        {"labels": ("Offer/Pay",), "layers": further},
        {"labels": (), "not_asked": ("Other", "Tool")},
        {"labels": ("Offer",), "disputed": ("Offer/Pay", "Offer/Leave")},
        {"accepted": ("Offer/Leave",), "rejected": ("Other",)},
        {"labels": ("Other",), "provenance": {"source": "auto"}, "scores": {"Other": 0.9}},
        {"layers": {"Topic": LayerRecord("labels", None, accepted=("Sport",))}},
        {},
    ]
    units = [UnitRecord(4 * n, 4 * n + 3, **answer) for n, answer in enumerate(answers)]
    record = Record("SQL•two\nsix ten one few end", "007", meta={"year": 2020}, units=units)
    record.spans, record.scales = [Span(0, 3, "Tool")], {"Tone": ("cold", "warm")}
    return record


def sheets(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    assert all(cell.data_type in "sn" for sheet in book for row in sheet for cell in row)
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


def columns(format, *names):
    header, *rows = sheets(written([advert()], format)[0])["Data"]
    return [tuple(row[header.index(name)] for name in names) for row in rows]


def test_the_long_table_tells_every_verdict_apart():
    assert columns("xlsx-long", "id", "layer", "verdict", "move", "step", "rank", "span_text") == [
        ("007#1", "Labels", "given", "Offer", "Pay", None, None),
        ("007#1", "Spans", "given", "Tool", None, None, "SQL"),
        ("007#1", "Tone", "given", "warm", None, 2, None),
        ("007#1", "Topic", "no_label", None, None, None, None),
        ("007#2", "Labels", "no_label", None, None, None, None),
        ("007#2", "Labels", "not_asked", "Other", None, None, None),
        ("007#2", "Spans", "not_asked", None, None, None, None),
        ("007#3", "Labels", "given", "Offer", None, None, None),
        ("007#3", "Labels", "disputed", "Offer", "Pay", None, None),
        ("007#3", "Labels", "disputed", "Offer", "Leave", None, None),
        ("007#3", "Spans", "no_label", None, None, None, None),
        ("007#4", "Labels", "accepted", "Offer", "Leave", None, None),
        ("007#4", "Labels", "rejected", "Other", None, None, None),
        ("007#5", "Labels", "given", "Other", None, None, None),
        ("007#5", "Spans", "no_label", None, None, None, None),
        ("007#6", "Topic", "accepted", "Sport", None, None, None),
        ("007#7", None, None, None, None, None, None),
    ]


def test_the_wide_table_is_empty_where_an_answer_says_nothing():
    names = "Offer", "Offer__Pay", "Offer__Leave", "Other", "Tool_count", "Tone_rank"
    assert columns("xlsx-wide", *names, "Topic__Sport", "state", "source") == [
        (1, 1, 0, 0, 1, 2, 0, "answered", None),
        (0, 0, 0, None, None, None, None, "answered", None),
        (1, None, None, 0, 0, None, None, "disputed", None),
        (1, None, 1, 0, None, None, None, "partial", None),
        (0, 0, 0, 1, 0, None, None, "auto_coded", "auto"),
        (None, None, None, None, None, None, 1, "partial", None),
        (None, None, None, None, None, None, None, "unanswered", None),
    ]
    content, losses = written([advert()], "xlsx-wide")
    assert ["Offer__Pay", "labels", "Labels", "Offer/Pay"] in sheets(content)["Columns"]
    assert losses == {
        "pieces of text between units, such as bullets": 1,
        "line breaks between units": 1,
        "positions of spans, which are only counted": 1,
        "disputed labels and spans, whose cells are empty": 2,
        "scores of single labels": 1,
    }


@pytest.mark.parametrize("layout", ["", "-long", "-wide"])
def test_csv_and_xlsx_have_the_same_cells(layout):
    text = written([advert()], f"csv{layout}")[0].decode("utf-8-sig")
    rows = sheets(written([advert()], f"xlsx{layout}")[0])["Data"]
    shown = [["" if cell is None else str(cell) for cell in row] for row in rows]
    assert shown == list(csv.reader(io.StringIO(text, newline="")))
    assert (*rows[1][1:4], rows[1][-1]) == ("007", 0, 3, 2020)


@SEEDED
@given(texts)
def test_xlsx_keeps_any_text_as_text(text):
    record = Record(text, text, meta={text: 10**17 + 1}, units=[UnitRecord(0, len(text))])
    header, row = sheets(written([record], "xlsx")[0])["Data"]
    assert [unescape(cell) for cell in (row[0], row[5], header[-1])] == [text] * 3
    assert row[-1] == "100000000000000001"


def test_what_excel_cannot_hold_is_continued_or_counted(monkeypatch):
    monkeypatch.setattr(xlsx_writer, "MAX_ROWS", 3)
    monkeypatch.setattr(xlsx_writer, "MAX_COLUMNS", 14)
    long = Record("😀" * 20_000, "long", units=[UnitRecord(0, 20_000)])
    content, notes = written([long, *(Record("Hi.", name) for name in "abc")], "xlsx")
    book = sheets(content)
    assert {title: [row[0] for row in rows] for title, rows in book.items()} == {
        "Data": ["id", "long", "a"],
        "Data 2": ["id", "b", "c"],
    }
    assert book["Data"][1][5] == "😀" * 16_383 + "…"
    assert list(notes.values()) == [1, 1, 1]


def test_column_names_still_lead_back_to_their_labels():
    names = VariableNames()
    wanted = [("Not",), ("1. Größe", "a/b"), ("C++",), ("c#",), ("?",), ("long " * 30, "Step")]
    assert [names.new(*parts) for parts in wanted] == [
        *("x_Not", "x_1_Größe__a_b", "C", "c_2", "x"),
        "long_" * 11 + "lon__Step",
    ]


@SEEDED
@given(st.lists(st.lists(texts.map(lambda text: text * 9), min_size=1, max_size=3), max_size=4))
def test_column_names_are_valid_in_spss(wanted):
    names = VariableNames()
    made = [names.new(*parts) for parts in wanted * 2]
    assert len({name.casefold() for name in made}) == len(made)
    assert all(re.fullmatch(r"[^\W\d_]\w*(?<!_)", n) and len(n.encode()) <= 64 for n in made)
