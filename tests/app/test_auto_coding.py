"""Freezing a model, showing its precision, and applying, auditing and undoing its codes."""

import csv
import io
import json
import zipfile

import pytest

from tests.support.autocoding import answer_checks, apply, certify, freeze, prepare
from tests.support.corpora import labelled, sentences, truth


def by_path(plan):
    return {each["path"]: each for each in plan["guarantees"]}


def units_of(lead, **options):
    lines = lead.export(auto_codes=True, **options)
    return {line["id"]: line["units"][0] | {"text": line["text"]} for line in lines}


def auto_coded(lead):
    return {name: unit for name, unit in units_of(lead).items() if unit.get("source") == "auto"}


def test_nothing_is_coded_before_checks_show_the_target(lead, ann):
    assert lead.get("auto-coding") == {"job": None, "model": None, "applied": None}
    assert "Freeze a model" in lead.get("auto-coding/plan", 409)["detail"]
    lead.post("auto-coding/model")
    assert "20 units with a label" in lead.settle()[0]["error"]

    prepare(lead, unanswered=2000)
    plan = lead.get("auto-coding/plan")
    assert (plan["target"], plan["fewest_checks"], plan["pool"]) == (0.95, 59, 2000)
    assert (plan["now"]["units"], plan["now"]["left"], plan["best_guess"]["units"]) == (
        0,
        2000,
        2000,
    )
    assert plan["now"]["hours"]["reason"] == "no answer has been timed yet"
    assert lead.get("auto-coding/plan", seconds=9)["now"]["hours"]["value"] == 5
    skills = by_path(plan)["Skills"]
    assert (skills["state"], skills["next"]["missing"]) == ("unproven", skills["next"]["size"])
    assert skills["next"]["size"] in (59, 93)
    assert by_path(plan)["Other"]["state"] == "too_few"
    strict = lead.get("auto-coding/plan", target=0.99)
    assert strict["fewest_checks"] == by_path(strict)["Skills"]["next"]["missing"] == 299
    assert by_path(strict)["Skills/Social"]["state"] == "too_few"
    assert "nothing would be coded" in lead.post("auto-coding", 409)["detail"]

    asked = {"labels": [lead.label("Skills")]}
    assert lead.post("auto-coding/checks", **asked) == {"queued": skills["next"]["missing"]}
    assert lead.post("auto-coding/checks", **asked) == {"queued": 0}
    lead.patch("", mode="accept_or_reject")
    lead.patch("", mode="full")
    assert lead.get("auto-coding/plan")["checks_queued"] == skills["next"]["missing"]
    lead.delete("auto-coding/checks")
    assert lead.get("auto-coding/plan")["checks_queued"] == 0


def test_a_move_is_coded_where_its_steps_are_not_shown_safe(lead, ann):
    prepare(lead)
    lead.post(
        "auto-coding/checks", target=0.8, labels=[lead.label(x) for x in ("Skills", "Offer/Pay")]
    )
    answer_checks(ann, lead)
    plan = lead.get("auto-coding/plan")
    certified = {path for path, each in by_path(plan).items() if each["state"] == "certified"}
    assert certified == {"Skills", "Offer/Pay"}

    applied, coded = apply(lead), auto_coded(lead)
    assert len(coded) == applied["units"] == plan["now"]["units"] > 800
    assert {tuple(unit["labels"]) for unit in coded.values()} == {("Skills",), ("Offer/Pay",)}
    assert all(truth(unit)[0].startswith(unit["labels"][0]) for unit in coded.values())
    assert sum(u["labels"] == ["Skills"] for u in coded.values()) == plan["now"]["move_only"]
    lowest = {each["path"]: each["threshold"] for each in applied["evidence"]}
    for unit in coded.values():
        assert unit["model"] == 1
        assert (
            unit["score"] == unit["scores"][unit["labels"][0]] >= lowest[unit["labels"][0]] - 1e-6
        )
    assert lead.get("progress")["auto_coded"] == len(coded)
    assert lead.get("cost")["forecast"]["units"] == plan["now"]["left"]
    assert lead.get("units", state="auto_coded")["total"] == len(coded)
    (shown,) = lead.get("units", auto_code=lead.label("Offer"), limit=1)["units"]
    assert shown["auto_code"]["labels"] == [lead.label("Offer/Pay")]
    assert ann.get("units", state="auto_coded")["total"] == 0

    # Only what is uncertain is asked, until the lead wants the steps too.
    assert not {each["document"] for each in ann.work(truth, 15)} & coded.keys()
    assert apply(lead, ask_steps=True)["settled"] == sum(
        unit["labels"] == ["Offer/Pay"] for unit in coded.values()
    )


def test_one_error_too_many_fails_a_label_for_good(lead, ann):
    prepare(lead)
    asked = {"target": 0.8, "labels": [lead.label("Offer")]}
    lead.post("auto-coding/checks", **asked)
    allowed = by_path(lead.get("auto-coding/plan"))["Offer"]["next"]["allowed"]
    rejections = iter([True] * (allowed + 1))
    answer_checks(ann, lead, wrong=lambda _: next(rejections, False))
    offer = by_path(lead.get("auto-coding/plan"))["Offer"]
    assert (offer["state"], offer["coded"], offer["next"]["wrong"]) == ("failed", 0, allowed + 1)
    assert lead.post("auto-coding/checks", **asked) == {"queued": 0}


def test_a_skipped_check_does_not_confirm_anything(lead, ann):
    prepare(lead)
    lead.post("auto-coding/checks", target=0.8, labels=[lead.label("Offer")])
    while not (assignment := ann.claim()[0])["question"]:
        ann.answer(assignment, *truth(assignment))
    ann.answer(assignment, skipped=True)
    assert by_path(lead.get("auto-coding/plan"))["Offer"]["next"]["wrong"] == 1


def test_the_reference_sample_is_evidence_and_the_model_never_learns_it(lead, ann):
    lead.patch("", reference_size=120, batch_size=300)
    lead.import_lines(sentences(2500))
    lead.start()
    ann.work(truth, 600)
    reference = lead.get("progress")["reference"]["answered"]
    model = freeze(lead)
    assert (model["reference"], model["answers"]) == (reference, 600 - reference)

    plan = lead.get("auto-coding/plan", target=0.8)
    assert (
        plan["best_guess"]["precision"]["value"] == plan["best_guess"]["step_recall"]["value"] == 1
    )
    assert plan["best_guess"]["precision"]["n"] == reference
    for curve in lead.get("auto-coding/curve"):
        assert [each["coverage"] for each in curve["points"]][-1] == 1
    assert by_path(plan)["Skills"]["state"] == "certified"

    # Once people have picked out most of a label, the sample no longer stands for the rest.
    lead.post("bulk-edits", selection={"text": "python"}, labels=[lead.label("Skills")])
    lead.post("bulk-edits", selection={"text": "empathy"}, labels=[lead.label("Skills")])
    freeze(lead)
    states = {
        path: each["state"]
        for path, each in by_path(lead.get("auto-coding/plan", target=0.8)).items()
    }
    assert (states["Skills"], states["Offer"]) == ("unproven", "certified")


def test_auto_codes_are_nobody_s_answer_and_are_undone_in_one_step(lead, ann, bob):
    lines = prepare(lead)
    certify(lead, ann, target=0.8, together=True)
    before = lead.export(), lead.get("agreement"), lead.get("progress")["answered"]
    applied = apply(lead)
    assert applied["evidence"][0]["path"] == "All steps taken together"
    assert (lead.export(), lead.get("agreement"), lead.get("progress")["answered"]) == before
    touched = sum("source" in line["units"][0] for line in before[0])
    assert lead.get("iterations")[-1]["answered_units"] == touched
    lead.get("export", 400, auto_codes=True, labels="annotators")

    # A person's answer replaces the auto-code, and a later application never replaces theirs.
    name, unit = next((n, u) for n, u in auto_coded(lead).items() if "checks" not in u)
    lead.import_lines([labelled({"id": name, "text": unit["text"]}, "Other", annotator="kim")])
    assert lead.get("auto-coding")["applied"]["answered_since"] == 1
    assert apply(lead, best_guess=True)["target"] is None
    exported = units_of(lead)
    assert (exported[name]["labels"], exported[name]["source"]) == (["Other"], "sole")
    assert all("labels" in unit for unit in exported.values()) and len(exported) == len(lines)

    lead.delete("auto-coding")
    assert not auto_coded(lead) and lead.get("auto-coding")["applied"] is None
    lead.settle()
    assert len(bob.work(truth, 12)) == 12


@pytest.mark.parametrize("format", ["exchange", "csv"])
def test_exported_auto_codes_come_back_as_suggestions(admin, lead, format):
    prepare(lead, answered=60, unanswered=40)
    apply(lead, best_guess=True)
    text = lead.request("GET", "export", params={"auto_codes": True, "format": format}).text
    if format == "csv":
        rows = list(csv.DictReader(io.StringIO(text)))
        coded = [row for row in rows if row["state"] == "auto_coded"]
        assert len(coded) == 40
        assert all(row["model"] == "1" and 0 < float(row["score"]) <= 1 for row in coded)
    other = admin.create_project("Copy", multiple=True)
    other.import_files({f"all.{'csv' if format == 'csv' else 'jsonl'}": text})
    assert other.get("progress")["answered"] == 60


def test_an_audit_gives_the_realised_precision_and_returns_what_it_rejects(lead, ann):
    prepare(lead, unanswered=300)
    lead.post("auto-coding/audits", 409)
    apply(lead, best_guess=True)
    (audit,) = lead.post("auto-coding/audits", size=40)["applied"]["audits"]
    assert (audit["size"], audit["queued"], audit["precision"]["value"]) == (40, 40, None)
    lead.delete("auto-coding/checks")
    rejections = iter([True] * 3)
    checks = answer_checks(ann, lead, wrong=lambda _: next(rejections, False))

    applied = lead.get("auto-coding")["applied"]
    precision = applied["audits"][0]["precision"]
    assert (precision["value"], precision["n"]) == (37 / 40, 40)
    assert (precision["low"], precision["high"]) == pytest.approx((0.7961, 0.9843), abs=1e-4)
    assert sum(each["precision"]["n"] for each in applied["audits"][0]["labels"]) == 40
    assert applied["overruled"] == lead.get("units", state="overruled")["total"] == 3
    rejected = {each["document"] for each in checks[:3]}
    assert not rejected & auto_coded(lead).keys()
    assert {each["document"] for each in ann.work(truth)} == rejected


def test_new_documents_get_the_same_model_and_thresholds(lead, ann):
    prepare(lead)
    certify(lead, ann, target=0.8, together=True)
    before = apply(lead)
    lead.import_lines(sentences(150, seed=1, prefix="new"))
    assert lead.get("auto-coding")["applied"]["new_units"] == 150
    freeze(lead)
    lead.post("auto-coding", 409, model=1)
    lead.post("auto-coding/new-units")
    lead.settle()
    applied = lead.get("auto-coding")["applied"]
    new = [unit for name, unit in auto_coded(lead).items() if name.startswith("new")]
    assert applied["new_units"] == 0 and applied["new_coded"] == len(new) > 120
    assert applied["evidence"] == before["evidence"]
    assert all(unit["model"] == 1 and unit["labels"] == truth(unit) for unit in new)
    lead.post("auto-coding/audits", size=10, only_new=True)
    assert all(each["document"].startswith("new") for each in answer_checks(ann, lead))

    archive = zipfile.ZipFile(io.BytesIO(lead.request("GET", "auto-coding/model").content))
    rules = json.loads(archive.read("thresholds.json"))
    assert (rules["model"], rules["target"], len(rules["thresholds"])) == (1, 0.8, 7)


def test_a_changed_schema_needs_a_new_model_and_leaves_the_codes(lead):
    prepare(lead, answered=100, unanswered=50)
    apply(lead, best_guess=True)
    lead.patch(f"labels/{lead.label('Offer/Pay')}", name="Money")
    assert not lead.get("auto-coding")["model"]["outdated"]
    lead.post(f"labels/{lead.label('Offer/Leave')}/merge", into=lead.label("Offer/Money"))
    assert lead.get("auto-coding")["model"]["outdated"]
    assert "labels have changed" in lead.post("auto-coding", 409, best_guess=True)["detail"]
    offers = {u["labels"][0] for u in auto_coded(lead).values() if truth(u)[0].startswith("Offer")}
    assert offers == {"Offer/Money"}


def test_a_unit_stays_with_people_while_another_layer_is_asked(lead, ann):
    prepare(lead, answered=100, unanswered=50)
    spans = lead.schema()["layers"][1]["id"]
    lead.post(f"layers/{spans}/labels", name="Tool")
    applied = apply(lead, best_guess=True)
    assert (applied["units"], applied["settled"]) == (50, 0)
    assert all(u["unfinished"] and u["not_asked"] == ["Tool"] for u in auto_coded(lead).values())
    assert ann.claim()
