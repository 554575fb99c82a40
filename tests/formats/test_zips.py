"""Zip files and folders."""

import pytest

from annotation_app.errors import Refusal
from annotation_app.formats import File, ReadOptions, files, read_files
from tests.support.files import zip_of

CONTENTS = {"ads/ü.txt": "One.", "b.csv": "text\nTwo.", "c.png": "", "__MACOSX/._b.csv": "\0"}


def read(given):
    options = ReadOptions()
    records = [record for each in read_files(given, options) for record in each.records]
    return sorted((record.text, record.id) for record in records), list(
        map(str, options.notes.listed())
    )


def test_a_zip_file_and_its_folder_give_the_same(tmp_path):
    for name, text in CONTENTS.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    nested = zip_of({"inner.zip": zip_of(CONTENTS)})
    assert (
        read([File.of("a.ZIP", nested)])
        == read(files.files_at(tmp_path))
        == (
            [("One.", "ads/ü.txt"), ("Two.", None)],
            ["Left out: files of a type that Movestep does not read: 1 (c.png)"],
        )
    )


def test_a_zip_file_that_is_damaged_too_large_or_too_deep_is_refused(monkeypatch):
    def refusal(content):
        with pytest.raises(Refusal) as raised:
            read([File.of("a.zip", content)])
        return str(raised.value)

    deep = content = zip_of({"a.txt": "word " * 100})
    assert refusal(content[:-10]).startswith("a.zip: the zip file is damaged")
    assert refusal(content[:40] + b"xx" + content[42:]).startswith("a.txt: the zip file is damaged")
    for _ in range(3):
        deep = zip_of({"a.zip": deep})
    assert "nested more than 3 deep" in refusal(deep)
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 499)
    assert "unpacks to more than" in refusal(content)
