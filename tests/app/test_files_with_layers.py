"""Further layers in exports and imports."""

import json
from unittest.mock import Mock

import pytest

from annotation_app.actions import importing
from annotation_app.models import Document, Label, Layer
from annotation_app.queries.codebook import _load
from tests.app.test_exports import empty_project, table

TONES = {"Tone": ["low", "N\\/A", "high"]}
CUE = {"start": 4, "end": 6, "label": "Verb"}
ALL = {"Topic": {"labels": ["Work/Pay"]}, "Tone": {"value": "high"}, "Cues": {"spans": [CUE]}}


def line(layers, labels=(), **keys):
    units = [{"start": 0, "end": 3}, {"start": 4, "end": 7, "labels": labels, "layers": layers}]
    return {"id": "d", "text": "Hi. Go.", "scales": TONES, "units": units} | keys


def layers_of(project):
    return {
        layer["name"]: (layer["kind"], [label["name"] for label in layer["labels"]])
        for layer in project.schema()["layers"]
    }


def answered(project, **options):
    return project.export(**options)[0]["units"][1]


def test_further_layers_stand_beside_the_first(lead):
    summary = lead.import_lines([line(ALL, ["Other"])])
    assert [layer["name"] for layer in summary["new_layers"]] == ["Tone", "Topic", "Cues"]
    assert layers_of(lead)["Tone"] == ("scale", ["low", "N/A", "high"])
    (exported,) = lead.export()
    assert (exported["scales"], "spans" in exported) == (TONES, False)
    assert (answered(lead)["labels"], answered(lead)["layers"]) == (["Other"], ALL)
    unseen, row = table(lead)
    assert (row["labels"], row["layers.Topic.labels"]) == ("Other", "Work/Pay")
    assert (row["layers.Tone.value"], row["layers.Tone.points"]) == ("high", "low; N\\/A; high")
    assert json.loads(row["layers.Cues.spans"]) == [CUE | {"text": "Go"}]
    assert unseen["layers.Topic.labels"] == unseen["layers.Cues.spans"] == ""


def test_a_layer_that_was_not_asked_has_no_entry_and_an_empty_answer_has_one(lead):
    empty = {"Topic": {"labels": []}, "Cues": {"spans": []}}
    lead.import_lines([line(empty), line(ALL, id="e")])
    assert answered(lead)["layers"] == empty
    row = table(lead)[1]
    cells = [row[f"layers.{name}"] for name in ("Topic.labels", "Tone.value", "Cues.spans")]
    assert cells == ["(none)", "", "[]"]


def test_a_file_about_a_scale_says_nothing_about_the_first_layer(lead):
    lead.import_lines([line({"Tone": {"value": "low"}})])
    assert answered(lead)["labels"] == [] and "Other" in answered(lead)["not_asked"]
    assert lead.get("export/summary")["answered"] == 1


def test_ties_in_further_layers_are_shown_and_counted(admin, lead):
    other = {"Topic": ALL["Topic"], "Tone": {"value": "low"}, "Cues": {"spans": []}}
    lead.import_lines([line(ALL, annotator="kim"), line(other, annotator="lee")])
    assert answered(lead)["layers"] == {
        "Topic": ALL["Topic"],
        "Tone": {"value": None, "disputed": ["low", "high"]},
        "Cues": {"spans": [], "disputed": [CUE]},
    }
    assert (table(lead)[1]["state"], lead.get("export/summary")["disputed"]) == ("disputed", 1)
    copy = empty_project(admin)
    copy.import_lines(lead.export())
    assert answered(copy)["layers"] == {"Topic": ALL["Topic"]}


def test_layers_match_in_any_case_and_a_new_point_takes_its_place(lead):
    lead.import_lines([line(ALL)])
    layers = {" TOPIC": {"labels": ["pay", "Sport"]}, "tone": {"value": "n/a"}}
    later = line(layers, id="e", scales={"tone": ["nil", "LOW", "N/A", "fair", "high"]})
    draft = lead.upload({"x.jsonl": [later]})
    contents = lead.get(f"imports/{draft['id']}/preview")["contents"]
    assert contents["new_labels"] == ["Tone: nil", "Tone: fair", "Topic: Sport"]
    assert (contents["new_layers"], contents["becomes_multiple"]) == ([], True)
    assert lead.import_lines([later])["new_labels"] == contents["new_labels"]
    assert layers_of(lead)["Tone"][1] == ["nil", "low", "N/A", "fair", "high"]
    assert lead.export()[1]["units"][1]["layers"] == {
        "Topic": {"labels": ["Work/Pay", "Sport"]},
        "Tone": {"value": "N\\/A"},
    }


def test_the_preview_shows_new_layers_and_creates_none(lead):
    draft = lead.upload({"x.jsonl": [line(ALL)]})
    contents = lead.get(f"imports/{draft['id']}/preview")["contents"]
    assert {"name": "Tone", "kind": "scale"} in contents["new_layers"]
    shown = contents["sample"][0]["units"][1]
    assert shown["labels"] == ["Topic: Work/Pay", "Tone: high"]
    assert [span["label"] for span in shown["spans"]] == ["Verb"]
    assert Layer.objects.count() == 2


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (line({"topic": {"value": "Work"}}), "is a scale here, but a layer of labels in the proj"),
        (line({"Cues": {"accepted": ["Verb"]}}), "but a layer of spans in the project"),
        (line({"Tone": {"labels": ["low"]}}), "line 1: “Tone” is a layer of labels here"),
        (line({"labels": {"labels": ["A"]}}, ["Other"]), "the project's first layer of labels"),
        (line({"Tone": {"value": "odd"}}), "“odd” has no place on the scale “Tone”"),
        (line({"Size": {"value": 3}}), "“3” has no place on the scale “Size”"),
        (line({}, scales={"Tone": ["high", "fair", "low"]}), "another order"),
        (line({f"L{n}": {"labels": ["A"]} for n in range(8)}), "13 layers, and can have 12"),
    ],
)
def test_what_does_not_fit_is_refused_in_the_preview_and_in_the_import(lead, bad, message):
    lead.import_lines([line(ALL)])
    before = lead.schema()
    failed = lead.import_files({"x.jsonl": [bad | {"id": "e"}]})
    assert message in failed["job"]["error"]
    assert message in lead.get(f"imports/{failed['id']}/preview")["error"]
    assert (lead.schema(), Document.objects.count()) == (before, 1)


def test_new_layers_are_hidden_until_the_end_and_a_failure_leaves_none(lead, monkeypatch):
    monkeypatch.setattr("annotation_app.actions.jobs.ATTEMPTS", 1)
    before, labels, seen = lead.schema(), Label.objects.count(), []

    def look(*_):
        _load.cache_clear()
        seen.append(lead.schema())

    with monkeypatch.context() as patch:
        patch.setattr(importing.RowWriter, "write", look)
        patch.setattr(importing, "stratum_for", Mock(side_effect=OSError("No space left")))
        failed = lead.import_files({"x.jsonl": [line(ALL)]})
    assert seen == [before] and (Layer.objects.count(), Label.objects.count()) == (2, labels)
    lead.post(f"jobs/{failed['job']['id']}/retry")
    lead.settle()
    assert answered(lead)["layers"] == ALL


def test_rows_filled_in_a_spreadsheet_go_to_their_units(lead):
    lead.import_lines([line(ALL)])
    header, unseen, row = lead.request("GET", "export", params={"format": "csv"}).text.splitlines()
    filled = unseen.split(",")
    filled[header.split(",").index("layers.Tone.value")] = "Low"
    by_lee = row.replace(",4,7,,", ",4,7,lee,").replace(",sole,", ",,")
    summary = lead.import_files({"x.csv": "\n".join([header, ",".join(filled), by_lee])})["summary"]
    assert [summary[key] for key in ("documents", "answers", "partial_answers")] == [0, 2, 0]
    imported, lee = lead.export(labels="annotators")
    assert imported["units"][0]["layers"] == {"Tone": {"value": "low"}}
    assert lee["units"][1]["layers"] == ALL


def test_further_layers_can_come_in_as_suggestions(lead, ann):
    lead.import_lines([line(ALL)], labels_as="suggestions")
    lead.start()
    tone = next(layer for layer in lead.schema()["layers"] if layer["name"] == "Tone")
    (unit,) = [unit for unit in ann.claim(hold=2) if unit["text"] == "Go."]
    assert unit["suggestion"][str(tone["id"])]["labels"] == [tone["labels"][2]["id"]]
