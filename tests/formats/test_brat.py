import io
import zipfile

import pytest
from hypothesis import given, settings

from annotation_app.errors import Refusal
from annotation_app.formats import Record, Span, UnitRecord
from annotation_app.formats.brat_marks import IN_PIECES
from annotation_app.formats.offsets import UNFIT
from tests.support.files import read_all, written, zip_of
from tests.support.marked import answered_record, quotes, said


def read(text, marks, **others):
    [record], notes = read_all({"a.txt": text, "a.ann": marks, **others})
    return record, notes


def exported(*records):
    archive = zipfile.ZipFile(io.BytesIO(written(records, "brat")[0]))
    return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    ("text", "marks", "quote"),
    [
        ("🚀 Ada", "T1\tX 2 5\tAda", "Ada"),
        ("🚀 Ada", "T7\tX 3 6\tAda\r\n", "Ada"),
        ("a\r\nAda", "T1\tX 2 5\tAda", "Ada"),
        ("\ufeffa Ada", "T1\tX 3 6\tAda", "Ada"),
        ("\ufeffa Ada", "T1\tX 2 5\tAda", "Ada"),
        ("Ada\r\nKing", "T1\tX 0 4;5 9\tAda\r King\n", "Ada\r\nKing"),
        ("Ada\r\nKing", "T1\tX 0 3;4 8\tAda King\n", "Ada\r\nKing"),
        ("A🚀\nKing", "T1\tX 0 3;4 8\tA🚀 King\n", "A🚀\nKing"),
        ("Ada\nKing", "T1\tX 0 8\tAda\nKing\n", "Ada\nKing"),
    ],
)
def test_the_quote_decides(text, marks, quote):
    assert quotes(read(text, marks)[0]) == [(quote, "X")]


def test_what_has_no_place_is_counted():
    marks = "T1\tX 0 1;4 5\ta c\nT2\tY 0 1\tz\nR1\tIs Arg1:T1 Arg2:T2\n*\tEquiv T1 T2\nA1\tNeg T1\n"
    record, notes = read("a b c", marks + "E1\tX:T1\n#1\tAnnotatorNotes T1\tHm\nN1\tRef T1 a:1\tb")
    assert quotes(record) == [("a", "X"), ("c", "X")]
    assert record.units == [UnitRecord(0, 5, (), not_asked=("Y",))]
    assert (notes[UNFIT], notes[IN_PIECES], notes["relations between spans"]) == (1, 1, 2)
    assert sum(notes.values()) == 8


def test_the_tree_gives_moves_and_steps():
    tree = "[entities]\n# A\n!Offer\n\tPay|Wage\n\t\tBonus\n---\nA/B\n[relations]\nIs\tArg1:Pay"
    marks = "T1\tPay 0 1\ta\nT2\tBonus 2 3\tb\nT3\tA/B 4 5\tc"
    record, _ = read("a b c", marks, **{"annotation.conf": tree})
    assert [span.label for span in record.spans] == ["Offer/Pay", "Offer/Bonus", "A\\/B"]


def test_folders_that_share_a_document_are_annotators_with_the_same_units():
    marks = {"kim": "T1\tX 4 11\tone. It", "lee": "T1\tX 0 3\tThe", "sam": ""}
    files = {f"ads/{who}/a.ann": marks[who] for who in marks}
    files |= {f"ads/{who}/a.txt": "The one. It is. So be it." for who in marks}
    files |= {"ads/more/a.txt": "Other", "ads/more/a.ann": ""}
    records, _ = read_all({"a.zip": zip_of(files)})
    assert [(r.id, r.annotator, [(u.end, u.labels) for u in r.units]) for r in records] == [
        ("ads/a", "kim", [(15, ()), (25, ())]),
        ("ads/a", "lee", [(15, ()), (25, ())]),
        ("ads/a", "sam", [(15, None), (25, None)]),
        ("ads/more/a", None, [(5, None)]),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x.ann": ""}, "x.ann: its text, x.txt, did not come with it.*name the folder"),
        ({"x.txt": "a", "x.ann": "\nT1\tX one"}, "x.ann, line 2: .* is not a brat annotation"),
        ({"x.txt": b"\xe9", "x.ann": ""}, "x.txt: line 1 is not valid utf-8"),
        ({"x.txt": "a", "x.ann": "", "movestep-index.jsonl": "[]"}, "line 1: it is not as"),
    ],
)
def test_faults_name_their_file(files, message):
    with pytest.raises(Refusal, match=message):
        read_all(files)


def ad(id="ad 1"):
    units = [UnitRecord(0, 9, ("Offer/Pay rise",)), UnitRecord(10, 14)]
    return Record("Ada\r\nKing Next", id, "kim", {"a": 1}, units, [Span(0, 9, "Name")])


def test_an_export_is_as_brat_expects_it():
    files = exported(ad(), ad("AD/1"), ad("AD/1"))
    assert files["kim/ad_1.ann"] == "T1\tPay_rise 0 3;5 9\tAda King\nT2\tName 0 3;5 9\tAda King\n"
    assert files["kim/annotation.conf"].startswith("[entities]\nOffer\n\tPay_rise\nName\n")
    assert "Pay_rise | Pay rise\n" in files["kim/visual.conf"]
    assert len({name.lower() for name in files if name.endswith(".txt")}) == 3
    assert read_all(files)[0][0].meta == {"a": 1}


def test_work_done_in_brat_answers_its_unit():
    files = exported(ad())
    files["kim/ad_1.ann"] += "T3\tOffer 10 12\tNe\n"
    [record], _ = read_all(files)
    assert record.units[1] == UnitRecord(10, 14, ("Offer",))


def test_without_its_index_an_export_keeps_its_labels():
    files = exported(ad())
    del files["movestep-index.jsonl"]
    [record], _ = read_all(files)
    assert [unit.labels for unit in record.units if unit.complete] == [("Offer/Pay rise",)]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(answered_record())
def test_round_trip(record):
    back, notes = read_all({"a.brat.zip": written([record], "brat")[0]})
    assert (list(map(said, back)), notes) == ([said(record)], {})
