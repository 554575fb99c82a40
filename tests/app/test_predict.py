"""`movestep predict` with the model that a project downloads."""

import io
import json
import subprocess
import threading
import zipfile

import pytest

from annotation_app.cli import main
from annotation_app.formats.source import START_BYTES
from annotation_app.models import AutoCoding
from tests.support.api import jsonl
from tests.support.autocoding import prepare
from tests.support.corpora import OUTLINE, sentences
from tests.support.server import MOVESTEP


@pytest.fixture
def predict(capsys, monkeypatch):
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)

    def run(*arguments):
        capsys.readouterr()
        main(["predict", *map(str, arguments)])
        out, said = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], said

    return run


def download(lead, folder):
    (folder / "model.zip").write_bytes(lead.request("GET", "auto-coding/model").content)
    return folder / "model.zip"


def codes_in(lines):
    keys = ("start", "end", "labels", "source", "model", "score")
    return {
        line["id"]: [{key: unit[key] for key in keys if key in unit} for unit in line["units"]]
        for line in lines
    }


@pytest.mark.parametrize("multiple", [True, False])
def test_the_output_equals_the_projects_auto_codes(admin, predict, tmp_path, multiple):
    lead = admin.create_project("Coded", multiple=multiple)
    lead.define(OUTLINE)
    texts = [line["text"] for line in sentences(60, seed=1)]
    long = {f"long-{n}": texts[n : n + 3] for n in range(0, 60, 3)}
    rows = "".join(f"{name},{text}\n" for name, parts in long.items() for text in parts)
    (tmp_path / "rows.csv").write_text("id,text\n" + rows)
    lead.import_files({"rows.csv": (tmp_path / "rows.csv").read_bytes()})
    pool = prepare(lead, answered=200, unanswered=400)[200:]
    (tmp_path / "pool.jsonl").write_text(jsonl(pool))
    # These stand in for what checks would certify, before the job writes the codes.
    lead.post("auto-coding", best_guess=True)
    coding = AutoCoding.objects.get()
    columns = [label for label, _ in coding.model.labels]
    coding.thresholds = [(columns.index(lead.label(path)), 0.9) for path in ("Skills", "Offer/Pay")]
    coding.target = 0.8
    coding.save()
    lead.settle()
    model, exported = download(lead, tmp_path), codes_in(lead.export(auto_codes=True))

    lines, said = predict(model, tmp_path / "pool.jsonl")
    joined, _ = predict(model, tmp_path / "rows.csv")
    assert [line["id"] for line in joined] == list(long)
    for name, units in codes_in(lines + joined).items():
        for unit, wanted in zip(units, exported[name], strict=True):
            assert unit.pop("score", 0) == pytest.approx(wanted.pop("score", 0), abs=1e-5)
            assert unit == wanted
    units = [line["units"][0] for line in lines]
    coded = [unit for unit in units if "labels" in unit]
    assert {tuple(unit["labels"]) for unit in coded} == {("Skills",), ("Offer/Pay",)}
    assert all(len(unit["scores"]) == 7 for unit in units) and len(coded) < 400
    assert said == (
        f"Using model 1 with its thresholds, for 2 labels.\n{len(coded)} of 400 units got a code.\n"
    )

    with zipfile.ZipFile(model) as archive:
        archive.extractall(tmp_path / "model")
    assert predict(tmp_path / "model", tmp_path / "pool.jsonl") == (lines, said)
    guessed, said = predict(model, tmp_path / "pool.jsonl", "--best-guess")
    assert "best guess of model 1" in said and "400 of 400 units" in said
    assert {line["units"][0]["source"] for line in guessed} == {"model"}


def test_a_damaged_or_foreign_zip_is_named(lead, predict, tmp_path):
    prepare(lead, answered=40, unanswered=5)
    content = download(lead, tmp_path).read_bytes()

    def with_file(start, name, text):
        file = io.BytesIO(start)
        with zipfile.ZipFile(file, "a") as archive:
            archive.writestr(name, text)
        return file.getvalue()

    def with_thresholds(model, thresholds):
        rules = json.dumps({"model": model, "thresholds": thresholds})
        return with_file(content, "thresholds.json", rules)

    for damaged, cause in [
        (content[:-100], "or it is damaged"),
        (content[:500] + b"oops" + content[504:], "or it is damaged"),
        (with_file(b"", "photo.jpg", ""), "holds no model"),
        (with_file(b"", "model.npz", "not arrays"), "holds no model"),
        (with_file(content, "thresholds.json", "{"), "thresholds.json is damaged"),
        (with_thresholds(1, [0.5]), "thresholds.json is damaged"),
        (with_thresholds(2, [0.5] * 7), "belongs to another model"),
    ]:
        (tmp_path / "other.zip").write_bytes(damaged)
        with pytest.raises(SystemExit, match=f"other.zip.*{cause}"):
            predict(tmp_path / "other.zip", "-")


def test_output_begins_before_the_input_ends_and_a_closed_pipe_is_no_error(lead, tmp_path):
    prepare(lead, answered=40, unanswered=5)
    line = jsonl([{"text": "A fine salary.", "padding": "x" * 100_000}]).strip().encode() + b"\n"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*MOVESTEP, "predict", download(lead, tmp_path), "-"], **pipes) as run:
        watchdog = threading.Timer(60, run.kill)
        watchdog.start()
        run.stdin.write((line * 50)[:START_BYTES])
        run.stdin.flush()
        first = run.stdout.readline()
        watchdog.cancel()
        run.stdout.close()
        _, said = run.communicate(line[START_BYTES % len(line) :], timeout=60)
    assert json.loads(first)["units"][0]["labels"] == ["Offer/Pay"]
    assert said == b"Using the best guess of model 1, since it has no thresholds.\n"
