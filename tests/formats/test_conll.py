import io

import pytest
from hypothesis import given, settings

from annotation_app.errors import Refusal
from annotation_app.formats import (
    Record,
    Span,
    UnitRecord,
    conll_reader,
    read_file,
    source,
    stream_file,
)
from annotation_app.formats.conll_writer import OVERLAPS, TRIMMED, UNANSWERED
from tests.support.files import read_all, written
from tests.support.marked import answered_record, quotes, said

ADA = [("Ada King", "PER"), ("Bo", "PER")]


def read(content, name="a.conll"):
    return read_all({name: content})[0]


@pytest.mark.parametrize(
    "tags",
    [
        "B-PER I-PER B-PER O",
        "I-PER I-PER B-PER O",
        "I-PER E-PER I-PER O",
        "B-PER E-PER S-PER O",
        "B-PER L-PER U-PER O",
        "B-PER M-PER S-PER O",
    ],
)
def test_every_scheme_gives_the_same_spans(tags):
    rows = map(" ".join, zip(["Ada", "King", "Bo", "met"], tags.split(), strict=True))
    assert quotes(*read("\n".join(rows))) == ADA


@pytest.mark.parametrize("name", ["a.iob", "a.txt", "a.tsv"])
@pytest.mark.parametrize(
    "content",
    [
        "Ada\tB-PER\r\nKing\tI-PER\r\nBo\tB-PER\r\nmet\tO\r\n\t\r\n",
        "-DOCSTART- -X- -X- O\n\nAda N B-NP I-PER\nKing N I-NP I-PER\nBo N B-NP B-PER\nmet V O O",
        "1\tAda\tB-PER\t-\tkim\n2\tKing\tI-PER\t-\tkim\n3\tBo\tB-PER\t-\t-\n4\tmet\tO\t-\t-",
        "# id = 1\n1\tAda\tB-PER\t-\tkim\n2\tKing\tI-PER\n3\tBo\tB-PER\n4\tmet\tO",
        "Ada|N|B-PER King|N|I-PER Bo|N|B-PER met|V|O\n",
    ],
)
def test_every_layout_is_recognised(content, name):
    [record] = read(content, name)
    assert (record.text, quotes(record)) == ("Ada King Bo met", ADA)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Take vitamin B-12\nif your type is O\n"),
        ("a.txt", "Group O\nis common.\n"),
        ("a.tsv", "text\tlabel\nAda\tB-PER\nmet\tO\n"),
    ],
)
def test_prose_and_tables_are_left_alone(name, content):
    assert read_file(name, content.encode()).format in ("text", "csv")


def test_any_name_will_do_once_the_format_is_named():
    [record], _ = read_all({"eng.train": "Ada B-PER"}, format="conll")
    assert quotes(record) == [("Ada", "PER")]


def test_odd_tokens_and_tags():
    [record] = read("#\tO\n#ad\tB-Job title\nx\tI-A-B\ny\tB\nz\tO")
    assert record.text == "# #ad x y z"
    assert quotes(record) == [("#ad", "Job title"), ("x", "A-B"), ("y", "Span")]
    [record] = read("to O\nNew York B-LOC\nas O\na B-Job title")
    assert quotes(record) == [("New York", "LOC"), ("a", "Job title")]
    assert quotes(*read("Ada PER\nKing PER\nmet O")) == ADA[:1]
    assert read("我 O\n住 O\n北 B-LOC\n京 E-LOC\n2 O\n0 O")[0].text == "我住北京20"


def test_label_studio_gives_a_document_for_each_task():
    task = "a -X- _ O\nnurse -X- _ B-Job title\n\n"
    records = read(f"-DOCSTART- -X- O\n{task}{task}")
    assert [quotes(record) for record in records] == [[("nurse", "Job title")]] * 2


def conll_u(*rows):
    return "".join("\t".join([number, form, *"_" * 7, misc]) + "\n" for number, form, misc in rows)


def test_conll_u_keeps_contractions_and_spacing():
    words = [("1-2", "du", "_"), ("1", "de", "_"), ("2", "le", "_"), ("2.1", "x", "_")]
    untagged = conll_u(*words, ("3", "Mans", "SpaceAfter=No"), ("4", ".", "_"))
    [record] = read(f"# newdoc id = d\n{untagged}\n# text = du  Mans .\n{untagged}")
    assert (record.id, record.text) == ("d", "du Mans.\ndu  Mans .")
    assert [unit.labels for unit in record.units] == [None, None]
    assert quotes(*read(untagged.replace("=No", "=No|NER=B-LOC"))) == [("Mans", "LOC")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tO\nb\tO\nc\n", "a.conll, line 3: the number of columns is 1"),
        ("word tag\na B-X\nb I-X\nc O", "a.conll, line 1: “tag” is not a tag"),
        ('# labels = ["x\na\tO\n', "a.conll, line 2: “# labels” is not valid JSON"),
        ('# document = "ab"\n# units = 0-2\n# offsets = 0-2\nc\tO', "line 4: the tokens do not"),
    ],
)
def test_faults_name_their_line(content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_a_long_file_is_read_in_pieces_and_a_long_document_divided(monkeypatch):
    monkeypatch.setattr(conll_reader, "MAX_DOCUMENT_CHARS", 20)
    sentence = b"a" * 15 + b"\tO\n\n"
    file = io.BytesIO(b"# newdoc id = d\n" + sentence * (2 * source.START_BYTES // len(sentence)))
    records = stream_file("a.conll", file).records
    assert [next(records).id, next(records).id] == ["d", "d (2)"]
    assert file.tell() < 1.5 * source.START_BYTES


@pytest.mark.parametrize(
    ("text", "span", "rows"),
    [
        ("a  b Ada", (5, 8), ["a\tO", "b\tO", "Ada\tB-X"]),
        ("我住在北京", (3, 5), ["我\tO", "住\tO", "在\tO", "北\tB-X", "京\tI-X"]),
        ("👩‍🔬\x0cunkind", (4, 6), ["👩‍🔬\tO", "un\tB-X", "kind\tO"]),
    ],
)
def test_tokens_are_split_at_span_edges(text, span, rows):
    record = Record(text, units=[UnitRecord(0, len(text), ())], spans=[Span(*span, "X")])
    lines = written([record], "conll")[0].decode().splitlines()
    assert [line for line in lines if line and line[0] != "#"] == rows


def test_what_tags_cannot_hold_is_counted_and_not_read_as_absent():
    units = [UnitRecord(0, 9, ("Offer/Pay",)), UnitRecord(10, 14)]
    spans = [Span(0, 3, "Name"), Span(0, 9, "Job title")]
    content, notes = written([Record("Ada King  Next", "d", "kim", {}, units, spans)], "conll")
    assert notes == {OVERLAPS: 1, UNANSWERED: 1, TRIMMED: 1}
    assert b"Ada\tB-Job_title\n" in content
    [back] = read(content)
    assert (back.id, back.annotator, quotes(back)) == ("d", "kim", [("Ada King", "Job title")])
    assert back.units == [UnitRecord(0, 9, ("Offer/Pay",), ("Name",)), UnitRecord(10, 14)]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(answered_record())
def test_round_trip(record):
    back, _ = read_all({"a.conll": written([record], "conll")[0]}, encoding="utf-8")
    assert list(map(said, back)) == [said(record)]
