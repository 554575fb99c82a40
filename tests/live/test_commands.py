import json

import pytest

from tests.support.api import jsonl
from tests.support.corpora import CUES, labelled, sentences, truth


def write(install, name, text):
    (install.folder / name).parent.mkdir(exist_ok=True)
    (install.folder / name).write_text(text, "utf-8")
    return name


def lines_of(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.split("\n") if line]


def test_import_and_export_need_no_server(install):
    given = [labelled(line, *truth(line), annotator="kim") for line in sentences(5)]
    write(install, "in/a.jsonl", jsonl(given))
    write(install, "in/b.txt", "Größe zählt. 北京很大。")
    imported = install.run("import", "in", "--project", "Ads")
    assert "6 documents added" in imported.stdout and "5 answers added" in imported.stdout

    *labelled_lines, raw = lines_of(
        install.run("export", "--project", "ads", "--labels", "annotators")
    )
    assert labelled_lines == given
    assert (raw["id"], len(raw["units"])) == ("b.txt", 2)
    assert "5 of 7 units" in install.run("export", "--project", "1", "--out", "out.csv").stderr
    assert (install.folder / "out.csv").read_text("utf-8-sig").startswith("id,")


def test_a_failed_import_leaves_no_project(install):
    failed = install.run("import", write(install, "x.jsonl", '{"text": "a"}\n{'), "--project", "P")
    assert failed.returncode == 1 and "x.jsonl, line 2" in failed.stderr
    assert "There are: none" in install.run("export", "--project", "P").stderr


def test_train_and_predict_need_no_database(install):
    lines = sentences(160)
    pool = [labelled(line, *truth(line)) for line in lines[:100]] + lines[100:120]
    assert (
        install.run("train", write(install, "a.jsonl", jsonl(pool)), "--out", "m").returncode == 0
    )
    predicted = lines_of(install.run("predict", "m", write(install, "b.jsonl", jsonl(lines[120:]))))

    assert [line["id"] for line in predicted] == [line["id"] for line in lines[120:]]
    assert sum(line["units"][0]["labels"] == truth(line) for line in predicted) >= 36
    for line in predicted:
        scores = line["units"][0]["scores"]
        assert scores.keys() == {"Skills", "Offer", *CUES}
        assert all(0 <= scores[step] <= scores[step.split("/")[0]] + 1e-6 for step in CUES)
    assert not (install.folder / "home" / "movestep.sqlite3").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "missing.jsonl", "--out", "m"], "missing.jsonl"),
        (["train", "raw.txt", "--out", "m"], "nothing to learn"),
        (["predict", "nowhere", "raw.txt"], "no model"),
        (["train", "raw.txt", "--out", "m", "--column", "txet=a"], "ROLE=HEADER"),
        (["reset-password", "nobody"], "no user"),
    ],
)
def test_a_mistake_gets_one_plain_line(install, arguments, cause):
    write(install, "raw.txt", "No labels here.")
    failed = install.run(*arguments)
    assert failed.returncode == 1 and cause in failed.stderr and failed.stderr.count("\n") == 1
