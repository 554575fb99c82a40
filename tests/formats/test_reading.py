import json

import pytest

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats import Columns, ColumnsNeeded, ReadOptions, UnitRecord, read_file
from annotation_app.intake import gather

TABLE = "id,text,label\n1,We run a café in Zürich.,About\n2,It’s “fun” to work here.,A/b\n"


def read(name, content, **options):
    content = content if isinstance(content, bytes) else content.encode()
    return list(read_file(name, content, ReadOptions(**options)).records)


def answers(content, **options):
    return [(r.id, r.text, r.units[0].labels) for r in read("a.csv", content, **options)]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"\xef\xbb\xbfAda", "Ada"),
        (b"\xff\xfeH\x00i\x00", "Hi"),
        (b"Hi.\r\nAda left", "Hi.\r\nAda left"),
        ("é".encode(), "é"),
        (b"plain " * 100_000 + "é".encode(), "plain " * 100_000 + "é"),
        (b"Ada left the room\0 and did not return.", "Ada left the room\ufffd and did not return."),
    ],
    ids=["bom", "utf-16", "crlf", "short", "late accent", "nul"],
)
def test_a_text_file_is_one_exact_document(content, text):
    assert [(r.id, r.text) for r in read("Ad.TXT", content)] == [("Ad.TXT", text)]


def test_a_given_encoding_is_used_and_never_lossily():
    assert read("a.txt", b"\xef\xbb\xbfa\0b", encoding="utf-8")[0].text == "a\ufffdb"
    with pytest.raises(Refusal, match=r"a\.txt: line 2 is not valid utf-8"):
        read("a.txt", b"ok\nCaf\xe9", encoding="utf-8")
    with pytest.raises(Refusal, match="not a text encoding"):
        read("a.txt", b"ok", encoding="zip")


@pytest.mark.parametrize(
    "content",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", "|").replace("\n", "\r"),
        TABLE.replace("\n", "\r\n").encode("cp1252"),
        "\ufeffsep=;\n" + TABLE.replace(",", ";"),
        "Our ads,,\nExported,2030\n\n" + TABLE.replace("\n", "\n,,\n"),
        TABLE.replace("id,text,label", " ID , Text , LABEL "),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert answers(content) == [
        ("1", "We run a café in Zürich.", ("About",)),
        ("2", "It’s “fun” to work here.", ("A/b",)),
    ]


@pytest.mark.parametrize(
    ("cell", "labels"),
    [
        ("", None),
        ("(None)", ()),
        ("A; B|A", ("A", "B")),
        ("Pay, hours", ("Pay, hours",)),
        ("['A', 'B;C']", ("A", "B;C")),
    ],
)
def test_label_cells(cell, labels):
    assert answers(f'text,labels\nHi,"{cell}"') == [(None, "Hi", labels)]


def test_move_and_step_columns():
    rows = answers("text,move,step\na,M,x;y\nb,M;N,x;y\nc,In/out,\nd,M,M/x\n")
    assert [row[2] for row in rows] == [("M/x", "M/y"), ("M/x", "N/y"), ("In\\/out",), ("M/x",)]


def test_other_columns_become_metadata_and_blank_texts_have_no_units():
    first, blank = read("a.csv", "doc_id,sentence,coder\n7,Hi.,kim\n7, ,kim\n")
    assert (first.id, first.annotator, first.meta) == (None, "kim", {"doc_id": "7"})
    assert (first.units, blank.units, blank.place) == (None, [], "a.csv, row 3")


@pytest.mark.parametrize(
    ("name", "text", "values", "proposed"),
    [
        ("Code", "Hi.", ["Pay", "", "Education, Experience"], True),
        ("tag", "Hi.", ["M1", "M2"] * 5, True),
        ("code", "Hi.", ["AB1", "AB2", "AB3"], False),
        ("category", "Hi.", ["1", "2"] * 5, False),
        ("category", "A whole advertisement. " * 40, ["IT", "Care"] * 5, False),
    ],
)
def test_a_column_of_codes_is_proposed_by_its_values(name, text, values, proposed):
    content = f"text;{name}\n" + "".join(f"{text};{value}\n" for value in values)
    assert read_file("a.csv", content.encode()).columns.labels == (name if proposed else None)


def test_known_labels_settle_what_a_comma_means():
    content = 'text,label\na,A\nb,"a, B"\nc,B\nd,"A, C"\ne,"B, A"\n'
    rows = answers(content, known_labels=frozenset({"a", "b", "b, a"}))
    assert [row[2] for row in rows] == [("A",), ("a", "B"), ("B",), ("A, C",), ("B, A",)]


def test_consecutive_rows_of_one_id_are_a_document_with_a_unit_for_each():
    content = (
        "id,text,label,coder,n,town\n"
        "1,Hi. Ho.,A,kim,1,Ayr\n1,Hi. Ho.,B,lee,1,Ayr\n"
        "1,Go.,,,2,\n1,Hi. Ho.,C,kim,3,\n2,Bye.,A,kim,1,\n"
    )
    first, second = gather(read("a.csv", content), "sentences").documents
    assert (first.text, second.text) == ("Hi. Ho.\nGo.\nHi. Ho.", "Bye.")
    assert first.units("sentences") == [(0, 7), (8, 11), (12, 19)]
    assert {key[:2]: answer.first.labels for key, answer in first.answers.items()} == {
        ((0, 7), "kim"): ("A",),
        ((0, 7), "lee"): ("B",),
        ((12, 19), "kim"): ("C",),
    }
    assert first.meta == {"n": ["1", "1", "2", "3"], "town": "Ayr"}
    with pytest.raises(Refusal, match="sort it so that they follow each other"):
        gather(read("a.csv", content + "1,Late.,A,kim,4,\n"), "sentences")


def test_unquoted_commas_and_quotes_stay_in_the_text():
    assert read("a.csv", "text\nWell, yes\n")[0].text == "Well, yes"
    assert read("a.tsv", 'id\ttext\n1\t"No," she said\n')[0].text == '"No," she said'


def test_unclear_columns_are_asked_for():
    for options in {}, {"columns": Columns("c")}:
        with pytest.raises(ColumnsNeeded) as raised:
            read("a.csv", "a,b\nx,y\n", **options)
        assert raised.value.header == ("a", "b")
    assert read("a.csv", "a,b\nx,y\n", columns=Columns("B"))[0].text == "y"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xls", b"PK\x03\x04", "Save the sheet as XLSX or CSV"),
        ("a.txt", b"%PDF-1.7\n\xe2\xe3\0\0", "not text"),
        ("a.csv", "", "empty"),
        ("a.csv", 'id,text\n1,ok\n2,"open\n3,x\n', "row 3: a cell opens"),
        ("a.csv", "id,text\n1,Well, yes\n", "row 2: the row has 3 cells"),
        ("a.csv", 'text,label\na,A\nb,"A, B"\nc,B\n', "row 3: .* one label or 2"),
        ("a.csv", "text,move,step\na,,x\n", "row 2: .* no moves"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": \n', "line 3: this is not valid JSON"),
        ("a.json", '[{"text": "a"},', "no closing"),
    ],
)
def test_refusals_name_the_file_the_place_and_the_cause(name, content, message):
    with pytest.raises(Refusal, match=f"^{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"text": 3}, "Make it a string"),
        ({"units": [{"start": 0, "end": 9}]}, "outside the text"),
        ({"units": [{"start": 2, "end": 2}]}, "is empty"),
        ({"units": [{"start": False, "end": 2}]}, "whole number"),
        ({"units": [{"start": 0, "end": 2}] * 2}, "listed twice"),
        ({"units": [{"start": 0, "end": 2, "scores": {"A": float("nan")}}]}, "from 0 to 1"),
        ({"labels": [" "]}, "blank"),
        ({"spans": [{"start": 0, "end": 2, "label": "P", "text": "Ada"}]}, "quotes"),
        (
            {"units": [{"start": 0, "end": 8}], "spans": [{"start": 0, "end": 3, "label": "P"}]},
            "not inside an answered unit",
        ),
    ],
)
def test_invalid_exchange_records(keys, message):
    with pytest.raises(Refusal, match=f"^a.jsonl, line 1: .*{message}"):
        read("a.jsonl", json.dumps({"text": "Ada left", **keys}))


@pytest.mark.parametrize(
    "keys",
    [
        f'"id": "{"x" * 201}"',
        f'"label": "M/{"x" * 201}"',
        f'"text": "{"x" * 2_000_001}"',
        f'"deep": {"[" * 40}{"]" * 40}',
        f'"deep": {"[" * 9000}{"]" * 9000}',
    ],
    ids=["id", "label", "text", "nested", "beyond the parser"],
)
def test_limits(keys):
    with pytest.raises(TooLarge):
        read("a.jsonl", f'{{"text": "a", {keys}}}')


@pytest.mark.parametrize("shape", ["{}\n", "[\n{}\n]"])
def test_exchange_records_are_made_storable_and_lose_no_key(shape):
    line = r'{"id": 7, "text": "a\u0000\ud83d", "label": "A", "x": [NaN, 1e999], "\u0000": 1}'
    (record,) = read("a.json", shape.format(line))
    assert (record.id, record.text) == ("7", "a\ufffd\ufffd")
    assert record.units == [UnitRecord(0, 3, ("A",))]
    assert record.meta == {"x": [None, None], "\ufffd": 1}


def test_a_single_record_s_list_of_labels_is_not_taken_for_its_texts():
    (record,) = read_file("a.json", b'{"content": "Hi", "annotation": ["Greeting"]}').records
    assert (record.text, record.units[0].labels) == ("Hi", ("Greeting",))
