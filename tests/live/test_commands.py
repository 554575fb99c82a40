import csv
import json
import os
from xml.etree import ElementTree

import pytest

from annotation_app.cli import main
from tests.support.api import jsonl
from tests.support.corpora import CUES, labelled, sentences, tools_in, truth, with_tools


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
    assert {line["units"][0].pop("via") for line in labelled_lines} == {"import"}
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


def test_spans_are_predicted_with_a_confidence_and_replace_an_earlier_model(install):
    lines = sentences(140)
    labels = write(install, "labels.jsonl", jsonl(labelled(line, *truth(line)) for line in lines))
    classic = install.run("train", labels, "--out", "m", "--recipe", "classic")
    assert "By test split" in classic.stderr
    install.run(
        "train", write(install, "a.jsonl", jsonl(map(with_tools, lines[:120]))), "--out", "m"
    )

    later = [{"text": f"🙂 Hello.\n\n{line['text']}"} for line in lines[120:]]
    predicted = lines_of(install.run("predict", "m", write(install, "b.jsonl", jsonl(later))))
    for line in predicted:
        spans = line.get("spans", [])
        assert [(span["start"], span["end"]) for span in spans] == tools_in(line["text"])
        assert all(0 < span["score"] <= 1 for span in spans) and "scores" not in line["units"][0]
    assert any("spans" in line for line in predicted)


def test_a_model_with_the_default_embeddings_knows_a_word_that_it_never_saw(install):
    texts = {
        "Animal": ["The dog barks.", "A cat sleeps."],
        "Vehicle": ["The car stops.", "A bus waits."],
    }
    lines = [labelled({"text": text}, label) for label in texts for text in texts[label]]
    install.environment["MOVESTEP_EMBEDDINGS"] = ""
    trained = install.run("train", write(install, "a.jsonl", jsonl(lines)), "--out", "m")
    if "without embeddings" in trained.stderr:
        pytest.skip("The embedding model cannot be downloaded here.")
    unseen = write(install, "b.jsonl", jsonl([{"text": "Puppy"}, {"text": "Truck"}]))
    predicted = lines_of(install.run("predict", "m", unseen))
    assert [line["units"][0]["labels"] for line in predicted] == [["Animal"], ["Vehicle"]]


def test_simulate_writes_a_table_and_a_chart(install):
    file = write(install, "a.jsonl", jsonl(labelled(line, *truth(line)) for line in sentences(300)))
    done = install.run("simulate", file, "--seeds", 2, "--budget", 60, "--batch-size", 30)
    assert done.returncode == 0 and "auto" in done.stdout, done.stderr
    with (install.folder / "simulation" / "curves.csv").open() as table:
        rows = list(csv.DictReader(table))
    assert [(row["strategy"], row["seed"], row["answers"]) for row in rows] == [
        (strategy, seed, answers)
        for strategy in ("auto", "random")
        for seed in "01"
        for answers in ("30", "60")
    ]
    assert float(rows[1]["f1_low"]) <= float(rows[1]["f1"]) and float(rows[1]["f1"]) > 0.7
    chart = ElementTree.parse(install.folder / "simulation" / "curves.svg")
    assert len(chart.findall("{*}polygon")) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "missing.jsonl", "--out", "m"], "missing.jsonl"),
        (["train", "raw.txt", "--out", "m"], "nothing to learn"),
        (["predict", "nowhere", "raw.txt"], "no model"),
        (["train", "raw.txt", "--out", "m", "--column", "txet=a"], "ROLE=HEADER"),
        (["simulate", "raw.txt"], "two or more labels"),
        (["reset-password", "nobody"], "no user"),
    ],
)
def test_a_mistake_gets_one_plain_line(install, arguments, cause):
    write(install, "raw.txt", "No labels here.")
    failed = install.run(*arguments)
    assert failed.returncode == 1 and cause in failed.stderr and failed.stderr.count("\n") == 1


def test_convert_names_its_losses_and_never_leaves_half_a_file(tmp_path, capsys):
    spans = [{"start": 0, "end": 7, "label": "Name"}, {"start": 4, "end": 7, "label": "Family"}]
    (source := tmp_path / "a.jsonl").write_text(jsonl([{"text": "Ada Lee left.", "spans": spans}]))
    main(["convert", str(source), "--out", str(out := tmp_path / "a.conll")])
    assert "Ada\tB-Name\nLee\tI-Name\n" in (before := out.read_text())
    assert "Left out: " in capsys.readouterr().err
    main(["convert", str(out)])
    assert json.loads(capsys.readouterr().out)["spans"] == spans[:1]

    source.write_text('{"text": "Fine."}\n' * 600 + "{oops")
    with pytest.raises(SystemExit, match=r"a\.jsonl, line 601"):
        main(["convert", str(source), "--to", "exchange", "--out", str(out)])
    assert out.read_text() == before and len(list(tmp_path.iterdir())) == 2


def test_convert_refuses_what_would_quietly_give_a_wrong_file(tmp_path):
    (tmp_path / "a.txt").write_text("One.")
    os.mkfifo(tmp_path / "pipe")
    for arguments, message in [
        ([tmp_path / "pipe", "--to", "csv"], "in place of a pipe"),
        ([tmp_path / "a.txt", "--out", tmp_path / "a.tsv"], "No format ends in .tsv"),
        ([tmp_path, "--out", tmp_path / "all.csv"], "would be read as part of"),
    ]:
        with pytest.raises(SystemExit, match=message):
            main(["convert", *map(str, arguments)])
