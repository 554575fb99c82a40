"""Workbooks, JSON of any shape, labels in a column each, and long and wide exports."""

import datetime
import io
import json
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation_app.errors import Refusal
from annotation_app.formats import Columns, ColumnsNeeded, Record, UnitRecord, wide_rows
from annotation_app.formats.records import LayerRecord
from annotation_app.intake import gather
from tests.formats.test_tables_out import advert, texts
from tests.support.files import read_all, written, zip_of

ROWS = [{"sentence": "We pay.", "label": "Offer/Pay"}, {"sentence": "Hi.", "label": "Other"}]
READ = [("We pay.", ("Offer/Pay",)), ("Hi.", ("Other",))]
CELLS = [list(row.values()) for row in ROWS]
MARKS = "text,Offer,Offer/Pay,Other\n"


def answers(name, content, **options):
    records, _ = read_all({name: content}, **options)
    return [(record.text, record.units and record.units[0].labels) for record in records]


def workbook(fill):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        fill(book)
    return file.getvalue()


def coded(book):
    book.add_worksheet("Read me").write_column(0, 0, ["Description", "Coded in May."])
    sheet = book.add_worksheet("Coded")
    sheet.repeat_rows(2)
    sheet.merge_range("A1:E1", "Our adverts")
    sheet.write_row("A3", ["ID", "Text", "Move", "Step", "seen"])
    sheet.merge_range("A4:A6", "")
    sheet.write("A4", 7, book.add_format({"num_format": "000"}))
    sheet.merge_range("C4:C6", "Offer")
    sheet.write("B4", "a\r\nb _x000D_ \x0c😀")
    sheet.write("B6", "Two.")
    sheet.write("D4", 1.1, book.add_format({"num_format": "0.00"}))
    day = datetime.date(2020, 3, 1)
    sheet.write("E4", day, book.add_format({"num_format": "d mmm yyyy"}))
    sheet.write("E6", day, book.add_format({"num_format": 14}))


def test_a_workbook_is_read_as_its_user_sees_it():
    (first, second), notes = read_all({"a.xlsx": workbook(coded)})
    assert (first.id, first.text) == ("007", "a\r\nb _x000D_ \x0c😀\nTwo.")
    assert [r.units[0].labels for r in (first, second)] == [("Offer/1.10",), ("Offer",)]
    assert first.meta == {"seen": ["1 Mar 2020", "2020-03-01"]}
    assert (second.place, notes) == ("a.xlsx, row 6", {"other sheets of the workbook": 1})


def test_a_move_may_stand_above_its_steps():
    def fill(book):
        sheet = book.add_worksheet()
        for cells, name in ("A1:A2", "Text"), ("B1:C1", "Offer"), ("D1:D2", "Other"):
            sheet.merge_range(cells, name)
        sheet.write_row("B2", ["Pay", "Leave"])
        sheet.write_row("A3", ["We pay.", "x"])
        sheet.write_row("A4", ["Hi.", "", "", "x"])

    assert answers("a.xlsx", workbook(fill)) == READ


def test_a_sheet_is_chosen_by_name():
    assert answers("a.xlsx", workbook(coded), sheet="read ME") == [("Coded in May.", None)]
    with pytest.raises(ColumnsNeeded, match="Choose from “Read me”, “Coded”"):
        answers("a.xlsx", workbook(coded), sheet="Data")


@pytest.mark.parametrize("damage", [b"", b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'])
@pytest.mark.parametrize("part", ["sharedStrings", "worksheets/sheet2"])
def test_a_damaged_workbook_is_refused(part, damage):
    with zipfile.ZipFile(io.BytesIO(workbook(coded))) as file:
        parts = {name: file.read(name) for name in file.namelist()}
    with pytest.raises(Refusal, match=r"^a\.xlsx: this is not a readable XLSX"):
        answers("a.xlsx", zip_of(parts | {f"xl/{part}.xml": damage}))


@pytest.mark.parametrize(
    "value",
    [
        ROWS,
        {"data": ROWS},
        {"result": {"rows": [{"row": row} for row in ROWS]}},
        {"schema": {"fields": [{"name": "sentence", "type": "string"}] * 9}, "data": ROWS},
        {"columns": list(ROWS[0]), "index": [0, 1], "data": CELLS},
        dict(enumerate(ROWS)),
        {key: {n: row[key] for n, row in enumerate(ROWS)} for key in ROWS[0]},
        {key: [row[key] for row in ROWS] for key in ROWS[0]},
        [list(ROWS[0]), *CELLS],
        [{"text": text, "Label": [label]} for text, label in CELLS],
        [{"text": text, "label": 0, "label_text": label} for text, label in CELLS],
        [{"Text": t, "Units": [{"start": 0, "end": 3, "labels": [label]}]} for t, label in CELLS],
    ],
)
def test_json_reads_the_same_in_every_shape(value):
    assert answers("a.json", json.dumps(value)) == READ


def test_json_keeps_its_metadata_and_takes_columns():
    line = json.dumps({"text": "Title", "post": {"body": "Hi.", "n": 3}, "tags": ["a"], "x": 1})
    (record,), _ = read_all({"a.jsonl": line}, columns=Columns("post.body", ignore=["x"]))
    assert (record.text, record.meta) == ("Hi.", {"text": "Title", "post.n": 3, "tags": ["a"]})
    assert answers("a.json", '["Hi.", "Ho."]') == [("Hi.", None), ("Ho.", None)]
    with pytest.raises(Refusal, match="line 2: the record has no “Text”"):
        answers("a.jsonl", '{"Text": "Hi."}\n{"body": "Ho."}')


def test_labels_that_are_only_numbers_are_pointed_out():
    content = '{"text": "a", "label": 0}\n{"text": "b", "label": -1}'
    assert answers("a.jsonl", content) == [("a", ("0",)), ("b", ("-1",))]
    ((note, count),) = read_all({"a.jsonl": content})[1].items()
    assert "no names for its labels" in note and count == 2


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("TRUE", "FALSE"), ("Yes", "no"), ("x", "")])
def test_labels_in_a_column_each(yes, no):
    content = f"{MARKS}We pay.,{yes},{yes},{no}\nHi.,{no},{no},{yes}\nLater.,,,\n"
    assert answers("a.csv", content) == [*READ, ("Later.", None)]


def test_beside_a_0_an_empty_cell_was_not_asked():
    records, _ = read_all({"a.csv": MARKS + "a,,1,\nb,0,,0\nc,,,1\n"})
    assert [(r.units[0].labels, r.units[0].not_asked) for r in records] == [
        (("Offer/Pay",), ("Other",)),
        ((), ()),
        (("Other",), ("Offer", "Offer/Pay")),
    ]


def test_one_column_of_marks_is_metadata_until_it_is_named():
    content = "text,remote,town\na,1,Ayr\nb,0,Ayr\n"
    assert answers("a.csv", content) == [("a", None), ("b", None)]
    named = answers("a.csv", content, columns=Columns(marks=["*"]))
    assert named == [
        ("a", ("remote",)),
        ("b", ()),
    ]
    with pytest.raises(Refusal, match="row 2: the column “town” is read as a label"):
        answers("a.csv", content, columns=Columns(marks=["town"]))


def test_a_stray_cell_does_not_turn_a_label_into_metadata():
    with pytest.raises(Refusal, match="row 4: the column “Other” is read as a label, but has “ok”"):
        answers("a.csv", MARKS + "a,1,1,0\nb,0,0,1\nc,0,0,ok\n")


def said(records):
    """Answers and suggestions by their unit's text."""
    found = {}
    for document in gather(records, "sentences").documents:
        given = [(seat[0], answer, seat[2]) for seat, answer in document.answers.items()]
        given += [(offsets, answer, "suggested") for offsets, answer in document.suggested.items()]
        for (start, end), answer, sort in given:
            first = answer.first and (answer.first.affirmed(), answer.first.rejected)
            layers = {name: layer.affirmed() for name, layer in answer.layers}
            not_asked = set(answer.not_asked) - {"Tool", "Offer/Pay", "Offer/Leave"}
            found[document.text[start:end]] = sort, first, layers, not_asked
    return found


@pytest.mark.parametrize("format", ["xlsx", "csv-long", "xlsx-long", "csv-wide", "xlsx-wide"])
def test_every_exported_table_comes_back_with_its_auto_codes_apart(format):
    name = "a." + format.partition("-")[0]
    content, _ = written([advert()], format)
    records, _ = read_all({name: content})
    assert said(records) == said([advert()])
    assert (records[0].origin, records[0].meta["year"]) == (("007", 0, 3), "2020")
    assert records[0].spans == ([] if "wide" in format else advert().spans)
    assert said(read_all({name: content}, format="table")[0])["one"][0] == "suggested"


@pytest.mark.parametrize("format", ["xlsx", "csv-long", "csv-wide"])
@settings(derandomize=True, max_examples=10, deadline=None, database=None)
@given(text=texts, label=st.sampled_from(["a;b/c d", "=1", "北京", "N\\/A"]))
def test_texts_and_labels_survive_a_table(format, text, label):
    text += "."
    content, _ = written([Record(text, "d", units=[UnitRecord(0, len(text), (label,))])], format)
    assert answers("a." + format.partition("-")[0], content) == [(text, (label,))]


@pytest.mark.parametrize("format", ["csv-wide", "xlsx-wide"])
def test_a_wide_table_keeps_every_layers_exact_names(format, monkeypatch):
    monkeypatch.setattr(wide_rows, "_SAMPLE_ROWS", 1)
    answers = [
        LayerRecord("labels", ()),
        LayerRecord("labels", ("T, 1", "C++")),
        LayerRecord("labels", ("C#", "a-b/c.d"), not_asked=("C++",)),
        LayerRecord("labels", None, accepted=("T 1",), rejected=("No!",)),
    ]
    units = [UnitRecord(0, 2, layers={"Topic (main)": answer}) for answer in answers]
    for unit in units[:3]:
        unit.labels = ("A",)
        unit.layers["Tone?"] = LayerRecord("scale", ("+1",))
    units[3].rejected = ("B, 2",)
    given = [
        Record("Hi", str(n), units=[u], scales={"Tone?": ("+1",)}) for n, u in enumerate(units)
    ]
    records, _ = read_all({"a." + format.partition("-")[0]: written(given, format)[0]})
    assert [(r.units[0].rejected, r.units[0].layers) for r in records] == [
        (unit.rejected, unit.layers) for unit in units
    ]
    assert "exact_names" not in records[1].meta


def test_annotators_differing_cells_are_all_kept():
    rows = "id,text,label,coder,note,town\n1,Hi,A,kim,x,Ayr\n1,Hi,A,jo,x,\n1,Hi,B,lee,y,Ayr\n"
    (document,) = gather(read_all({"a.csv": rows})[0], "sentences").documents
    assert document.meta == {"note": ["x", "x", "y"], "town": "Ayr"}


def test_a_hugging_face_export_says_what_to_import_instead():
    with pytest.raises(Refusal, match=r"does not import\. Export the project in the exchange"):
        read_all({"a.hf.zip": written([advert()], "huggingface")[0]})
