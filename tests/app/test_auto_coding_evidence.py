"""What may count towards a guarantee, and what becomes of units that it does not cover."""

from tests.support.autocoding import answer_checks, apply, freeze, prepare
from tests.support.corpora import labelled, sentences, truth


def guarantee(lead, path):
    plan = lead.get("auto-coding/plan", target=0.8)
    return next(each for each in plan["guarantees"] if each["path"] == path)


def test_skips_and_moves_given_alone_do_not_leave_the_reference_sample_unnoticed(lead, ann):
    lead.patch("", reference_size=120, batch_size=300)
    lead.import_lines(sentences(2000))
    lead.start()
    hand, skipped = ann.claim(), set()
    for _ in range(500):
        unit = hand[0]
        labels = truth(unit)
        if labels[0].startswith("Skills") and unit["document"][-1] in "123":
            labels = ["Skills"]
        if skips := labels[0].startswith("Offer") and "city" in unit["text"].lower():
            skipped.add(unit["document"])
        hand = ann.answer(unit, *labels, skipped=skips, hold=1, fresh=False)["queue"]["assignments"]
    freeze(lead)
    offer = guarantee(lead, "Offer")
    assert offer["passed"] is None and offer["next"]["wrong"] > 0
    technical = guarantee(lead, "Skills/Technical")
    assert (technical["state"], technical["next"]["right"]) == ("unproven", 0)

    apply(lead, best_guess=True)
    coded = {x["id"] for x in lead.export(auto_codes=True) if "model" in x["units"][0]}
    assert skipped and not skipped & coded
    lead.post("findings")
    lead.settle()
    shares = {
        x["path"]: x["sample_alone"]["value"] for x in lead.get("findings")["result"]["labels"]
    }
    assert abs(shares["Skills/Technical"] + shares["Skills/Social"] - shares["Skills"]) < 1e-6


def test_bulk_work_after_freezing_is_no_check(lead):
    prepare(lead)
    skills = lead.label("Skills")
    lead.post("bulk-edits", selection={"suggested": skills, "min_confidence": 0.5}, labels=[skills])
    found = guarantee(lead, "Skills")
    assert found["state"] != "certified" and not (found["next"] or {}).get("right")


def test_a_check_leaves_the_queue_once_its_unit_is_answered_or_it_is_skipped(lead, ann):
    prepare(lead, answered=100, unanswered=12)
    held = ann.claim()[0]
    apply(lead, best_guess=True)
    lead.post("auto-coding/audits")
    ann.answer(held, *truth(held))
    ann.answer(ann.claim()[0], skipped=True)
    answer_checks(ann, lead)
    (audit,) = lead.get("auto-coding")["applied"]["audits"]
    assert (audit["queued"], audit["precision"]["n"]) == (0, audit["size"])
    assert audit["precision"]["value"] == (audit["size"] - 1) / audit["size"]


def test_a_new_unit_whose_code_was_rejected_beforehand_stays_with_people(lead, ann):
    prepare(lead, answered=100, unanswered=10)
    apply(lead, best_guess=True)
    line = sentences(1, seed=3, prefix="new")[0]
    unit = {"start": 0, "end": len(line["text"]), "rejected": truth(line)}
    lead.import_lines([line | {"units": [unit], "annotator": "kim"}])
    lead.post("auto-coding/new-units")
    lead.settle()
    assert [each["document"] for each in ann.work(truth)] == ["new-0"]


def test_an_export_leaves_open_what_the_model_was_unsure_of_or_never_knew(lead, ann):
    both = [
        {"id": f"both-{n}", "text": f"Salary bonus and python compiler {n}."} for n in range(40)
    ]
    lead.import_lines([labelled(x, *truth(x), annotator="script") for x in both[:30]] + both[30:])
    prepare(lead)
    lead.post("auto-coding/checks", target=0.8, labels=[lead.label("Offer")])
    answer_checks(ann, lead)
    apply(lead)
    lead.post(f"layers/{lead.layer}/labels", name="Newer")
    units = {x["id"]: x["units"][0] for x in lead.export(auto_codes=True)}
    found = {
        (name[:3], *unit["not_asked"], unit["target"], unit.get("unfinished"))
        for name, unit in units.items()
        if "model" in unit
    }
    assert found == {
        ("doc", "Newer", 0.8, None),
        ("bot", "Skills", "Skills/Technical", "Newer", 0.8, True),
    }


def test_someone_who_codes_sees_no_auto_code_of_a_reference_unit(lead):
    prepare(lead, answered=100, unanswered=300, reference_size=30)
    everything = apply(lead, best_guess=True)["units"]
    lead.patch(f"members/{lead.id}", codes=True)
    summary = lead.get("export/summary")
    exported = sum("model" in line["units"][0] for line in lead.export(auto_codes=True))
    assert exported == summary["auto_coded"] == lead.get("units", state="auto_coded")["total"]
    assert 15 < everything - exported == summary["auto_codes_withheld"] <= 30
    marked = sum("withheld" in line["units"][0] for line in lead.export(auto_codes=True))
    assert marked >= summary["auto_codes_withheld"]
    lead.patch("", reference_size=0)
    assert lead.get("export/summary")["auto_codes_withheld"] < 3
