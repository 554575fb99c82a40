import pytest

from tests.support.corpora import labelled, sentences, truth
from tests.support.teams import final_units, import_answers, resolve

PAY, LEAVE, OTHER = "Offer/Pay", "Offer/Leave", "Other"


@pytest.fixture
def rev(lead):
    reviewer = lead.invite("rev", "reviewer")
    lead.patch(f"members/{reviewer.id}", codes=False)
    return reviewer


def queued(reviewer, **query):
    return [unit["id"] for unit in reviewer.get("adjudication", limit=50, **query)["units"]]


def points(reviewer, unit):
    reviewer.schema()
    paths = {label: path for path, label in reviewer.ids.items()}
    return {
        paths[p["label"]]: p["kept"] for p in reviewer.get(f"units/{unit}/resolution")["points"]
    }


def test_what_is_agreed_is_settled_and_only_the_rest_is_to_decide(lead):
    _, partly, _ = import_answers(
        lead,
        {"kim": [PAY, OTHER], "lee": [OTHER, PAY]},
        {"kim": [PAY, OTHER], "lee": [PAY]},
        {"kim": [PAY], "lee": ["Offer"]},
    )
    assert queued(lead) == queued(lead, label=lead.label(OTHER)) == [partly]
    assert queued(lead, label=lead.label(PAY)) == []
    assert points(lead, partly) == {"Offer": True, PAY: True, OTHER: None}


def test_a_resolution_decides_the_final_labels_and_changes_no_answer_or_figure(lead):
    (unit,) = import_answers(lead, {"kim": [PAY], "lee": [LEAVE]})
    before = lead.export(labels="annotators"), lead.get("agreement")
    resolve(lead, unit, LEAVE, OTHER, note="Both.")
    (final,) = final_units(lead)
    assert (final["labels"], final["source"]) == ([LEAVE, OTHER], "resolution")
    assert (lead.export(labels="annotators"), lead.get("agreement")) == before
    assert queued(lead) == [] and lead.get("units", state="resolved")["total"] == 1


def test_keeping_the_move_alone_overrules_a_majority_for_a_step(lead):
    (unit,) = import_answers(lead, {"kim": [PAY], "lee": [PAY], "max": [LEAVE]})
    resolve(lead, unit, "Offer")
    assert final_units(lead)[0]["labels"] == ["Offer"] and queued(lead) == []


def test_a_resolution_is_no_no_to_a_label_that_nobody_was_asked(lead):
    (unit,) = import_answers(lead, {"kim": [PAY], "lee": [LEAVE]})
    lead.define("Fresh")
    resolve(lead, unit, PAY)
    assert final_units(lead)[0]["not_asked"] == ["Fresh"]


def test_two_reviewers_never_overwrite_each_other_and_a_retry_does_nothing(lead, rev):
    (unit,) = import_answers(lead, {"kim": [PAY], "lee": [LEAVE]})
    first = resolve(rev, unit, PAY)
    assert resolve(rev, unit, PAY) == first
    assert "rev" in resolve(lead, unit, LEAVE, expect=409)["detail"]
    resolve(lead, unit, LEAVE, base=first["id"])
    resolve(rev, unit, PAY, expect=409)
    assert final_units(lead)[0]["labels"] == [LEAVE]


def test_spans_are_decided_one_by_one(lead):
    def line(annotator, *spans):
        marked = [{"start": start, "end": end, "label": "Name"} for start, end in spans]
        return labelled({"id": "a", "text": "Ada met Bob Day"}, annotator=annotator, spans=marked)

    lead.import_lines([line("kim", (0, 3), (8, 11)), line("lee", (0, 3), (8, 15))])
    (unit,) = lead.get("adjudication")["units"]
    assert [(p["start"], p["end"], p["kept"]) for p in unit["points"]] == [
        *((0, 3, True), (8, 11, None), (8, 15, None))
    ]
    kept = [{key: p[key] for key in ("start", "end", "label")} for p in unit["points"][::2]]
    layer = str(unit["points"][0]["layer"])
    resolve(lead, unit["id"], answer={layer: {"spans": [kept[0] | {"end": 99}]}}, expect=400)
    resolve(lead, unit["id"], answer={layer: {"spans": kept}})
    assert [(s["start"], s["end"]) for s in lead.export()[0]["spans"]] == [(0, 3), (8, 15)]
    assert queued(lead) == []


def test_escalated_come_first_then_flagged_and_a_conflict_waits_for_the_last_answer(
    begin, lead, rev, ann, bob
):
    begin(4, overlap=3, goal="code_all")
    cy = lead.invite("cy")
    units = ann.work(lambda _: [PAY])
    bob.work(lambda _: [LEAVE])
    ids = [unit["unit"] for unit in units]
    assert queued(lead) == []
    cy.work(lambda _: [PAY])
    ann.answer(units[2], PAY, base_revision=1, flagged=True)
    rev.post(f"units/{ids[3]}/escalate", note="Hard.")
    assert queued(lead) == [ids[3], ids[2], *sorted(ids[:2])]
    assert queued(lead, skip=ids[1:]) == ids[:1] and ids[3] not in queued(rev)
    assert lead.get("adjudication")["units"][0]["escalations"] == [{"name": "rev", "note": "Hard."}]
    for unit in ids:
        resolve(lead, unit, PAY)
    assert queued(lead) == []


def test_the_reference_sample_is_decided_first(lead):
    lead.import_lines(
        [labelled(line, x, annotator=x) for line in sentences(220) for x in (PAY, OTHER)]
    )
    assert all(unit["in_sample"] for unit in lead.get("adjudication", limit=15)["units"])


def test_a_later_answer_reopens_a_unit_only_if_it_goes_against_the_resolution(
    begin, lead, ann, bob
):
    begin(1, overlap=2)
    (own,) = ann.work(lambda _: [PAY])
    bob.work(lambda _: [LEAVE])
    resolve(lead, own["unit"], LEAVE)
    ann.answer(own, LEAVE, base_revision=1)
    assert queued(lead) == []
    ann.answer(own, OTHER, base_revision=2)
    assert queued(lead) == [own["unit"]]


def test_a_unit_that_the_reviewer_may_be_asked_is_neither_shown_nor_resolved(begin, lead, ann):
    rev = lead.invite("rev", "reviewer")
    begin(1, overlap=2)
    (own,) = ann.claim()
    resolve(lead, own["unit"], PAY, expect=409)
    ann.answer(own, PAY, flagged=True)
    assert (queued(rev), queued(lead)) == ([], [own["unit"]])
    resolve(lead, own["unit"], PAY)
    rev.get(f"units/{own['unit']}/resolution", 403)
    resolve(rev, own["unit"], PAY, expect=403)
    assert rev.get("units")["units"][0]["resolution"] is None


def test_a_resolved_unit_leaves_the_pool(lead, ann):
    lead.patch("", overlap=2)
    first, second = import_answers(lead, {"kim": [PAY]}, {"kim": [PAY]})
    resolve(lead, first, PAY)
    lead.start()
    assert [unit["unit"] for unit in ann.work(truth)] == [second]


def test_the_model_doubts_the_answers_that_were_spoiled(lead):
    lines = sentences(180)
    wrong = {line["id"] for line in lines[::30]}
    swap = {PAY: "Skills/Social", LEAVE: "Skills/Social"}
    lead.import_lines(
        [
            labelled(
                x, swap.get(truth(x)[0], PAY) if x["id"] in wrong else truth(x)[0], annotator="kim"
            )
            for x in lines
        ]
    )
    lead.post("adjudication/doubts")
    assert lead.settle()[0]["state"] == "done"
    units = lead.get("adjudication", cause="doubted", limit=6)["units"]
    assert {unit["document"] for unit in units} == wrong and queued(lead) == []
    assert all(unit["doubts"][0]["likely"] == lead.label(truth(unit)[0]) for unit in units)
    resolve(lead, units[0]["id"], *truth(units[0]))
    assert units[0]["id"] not in queued(lead, cause="doubted")


def test_the_search_for_doubts_says_when_there_is_too_little_to_learn_from(lead):
    import_answers(lead, {"kim": [PAY]})
    lead.post("adjudication/doubts")
    assert "needs 50 units" in lead.settle()[0]["error"]


def test_a_resolution_follows_a_step_to_another_move(lead):
    (unit,) = import_answers(lead, {"kim": [PAY], "lee": [LEAVE]})
    resolve(lead, unit, PAY)
    lead.patch(f"labels/{lead.label(PAY)}", parent=lead.label("Skills"))
    assert final_units(lead)[0]["labels"] == ["Skills/Pay"]


def test_resolving_one_layer_keeps_the_decision_on_another(lead):
    (unit,) = import_answers(lead, {"kim": [PAY], "lee": [LEAVE]})
    first = resolve(lead, unit, PAY)
    scale = lead.post("layers", name="Tone", kind="scale", points=["1", "2"])["layers"][-1]
    answer = {str(scale["id"]): {"labels": [scale["labels"][0]["id"]]}}
    resolve(lead, unit, answer=answer, base=first["id"])
    assert final_units(lead)[0]["labels"] == [PAY]


def test_a_tie_does_not_wait_for_an_answer_that_nobody_can_give(begin, lead, ann, bob):
    cy = lead.invite("cy")
    begin(1, overlap=3)
    ann.work(lambda _: [PAY])
    bob.work(lambda _: [LEAVE])
    cy.answer(cy.claim()[0], skipped=True)
    assert len(queued(lead)) == len(lead.post(f"discussions/{lead.label(PAY)}")["cases"]) == 1


def test_after_a_split_a_resolved_unit_reopens_only_if_an_answer_changes(begin, lead, ann, bob):
    lead.patch(f"layers/{lead.schema()['layers'][0]['id']}", multiple=False)
    begin(1, overlap=2)
    (own,) = ann.work(lambda _: [PAY])
    bob.answer(bob.claim()[0], LEAVE, flagged=True, comment="Or pay?")
    resolve(lead, own["unit"], PAY)
    lead.define("Offer\n    Bonus")
    lead.post("second-looks", label=lead.label(PAY), reason="Bonuses have a step now.")
    bob.answer(bob.claim()[0], skipped=True)
    assert queued(lead) == [] and bob.get("annotations")[0]["comment"] == "Or pay?"
    ann.work(lambda _: ["Offer/Bonus"])
    (final,) = final_units(lead)
    assert (final["labels"], final["disputed"]) == ([PAY], ["Offer/Bonus"]) and queued(lead)


def test_two_reviewers_start_at_different_places(lead, rev):
    units = import_answers(lead, *[{"kim": [PAY], "lee": [LEAVE]}] * 6)
    assert (queued(lead), queued(rev)) == (units, units[3:] + units[:3])


def test_the_move_of_a_step_that_one_accepts_and_one_rejects_is_not_settled(lead):
    (line,) = sentences(1)
    whole = {"start": 0, "end": len(line["text"])}
    checks = {"kim": {"accepted": [PAY]}, "lee": {"rejected": [PAY]}}
    lead.import_lines([line | {"annotator": n, "units": [whole | checks[n]]} for n in checks])
    (unit,) = queued(lead)
    assert points(lead, unit) == {"Offer": None, PAY: None}
    resolve(lead, unit)
    assert queued(lead) == [] and final_units(lead)[0]["labels"] == []


def test_a_unit_is_not_withheld_from_the_reviewer_who_resolved_it(begin, lead):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(1)
    (own,) = lead.claim()
    lead.answer(own, skipped=True, flagged=True)
    resolve(lead, own["unit"], PAY)
    assert lead.get("units", state="resolved")["total"] == 1
