"""A streamed file gives the records and the messages of one that is read whole."""

import io
import json

import pytest

from annotation_app.errors import Refusal
from annotation_app.formats import ReadOptions, files, opening, read_file, source, stream_file

DOCUMENTS = [{"id": n, "text": f"Größe {n} zählt.\n“北京” 😀", "n": [1.5, None]} for n in range(40)]
LINES = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in DOCUMENTS)
ARRAY = json.dumps(DOCUMENTS, indent=1)
ROWS = "".join(f'{n};"Größe {n};\r\n""zählt""";A\r\n' for n in range(80))
PLAIN = "".join(f"{n}\tPlain words {n}\n" for n in range(80))
FILES = {
    "lines.jsonl": LINES,
    "joined.jsonl": f"\ufeff{LINES}\n\n\ufeff{LINES.rstrip()}",
    "broken.jsonl": LINES + '{"text": "a"} {"text": \n oops}\n' + LINES,
    "old-mac.jsonl": LINES.replace("\n", "\r") + '{"text": oops}',
    "cut.jsonl": LINES[:-9],
    "array.json": ARRAY,
    "one-line.json": json.dumps(DOCUMENTS),
    "unclosed.json": ARRAY[:-1],
    "titled.csv": "Our ads;;\r\n\r\nid;text;label\r\n" + ROWS,
    "hinted.csv": "sep=;\r\nid;text;label\r\n" + ROWS,
    "old-mac.csv": ("id;text;label\r\n" + ROWS).replace("\r\n", "\r"),
    "unclosed.csv": "id;text;label\r\n" + ROWS + '80;"open;A\r\n',
    "late-quote.tsv": "id\ttext\n" + PLAIN + '80\t"Hello" she said\n',
    "text.txt": PLAIN,
}


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(opening, "START_BYTES", 601)
    monkeypatch.setattr(source, "_BLOCK_BYTES", 7)


def outcome(read, *arguments):
    found = []
    try:
        for record in read(*arguments).records:
            found.append(record)
    except Refusal as refusal:
        found.append(str(refusal))
    return found


def streamed(name, content, encoding=None):
    return outcome(stream_file, name, io.BytesIO(content), ReadOptions(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_it_makes_no_difference_where_the_pieces_end(name, encoding):
    content = FILES[name].encode(encoding)
    whole = outcome(read_file, name, content)
    assert streamed(name, content) == whole
    assert len(whole) >= 40 or name == "text.txt"


def test_a_late_accent_is_utf_8_or_else_refused():
    text = '{"text": "plain"}\n' * 100 + '{"text": "Café"}\n'
    assert streamed("a.jsonl", text.encode())[-1].text == "Café"
    assert streamed("a.jsonl", text.encode("cp1252"), "cp1252")[-1].text == "Café"
    refusal = streamed("a.jsonl", text.encode("cp1252"))[-1]
    assert refusal.startswith("a.jsonl: line 101 is not valid utf-8") and "--encoding" in refusal
    assert "line 101 is not valid" in streamed("a.jsonl", text.encode()[:-4])[-1]
    assert "not a text encoding" in streamed("a.jsonl", text.encode(), "zip")[-1]


def test_only_what_cannot_be_streamed_has_a_limit(monkeypatch):
    for module in files, opening, source:
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 1000)
    for name, records in {"lines.jsonl": 40, "array.json": 40, "titled.csv": 80}.items():
        assert len(streamed(name, FILES[name].encode())) == records
    assert "larger than" in streamed("a.txt", PLAIN.encode())[0]
    assert "as JSON Lines" in streamed("a.json", FILES["one-line.json"].encode())[0]
    assert "a record is larger" in streamed("a.json", f'{{"all": {ARRAY}}}'.encode())[0]


def test_a_table_with_one_id_throughout_is_refused_before_its_end(monkeypatch):
    monkeypatch.setattr(source, "_BLOCK_BYTES", 2**16)
    rows = "".join(f"a,{n} {'word ' * 50}\n" for n in range(12_000))
    file = io.BytesIO(f"id,text\n{rows}".encode())
    assert "row 2: the rows with the id “a”" in outcome(stream_file, "a.csv", file)[0]
    assert file.read()
