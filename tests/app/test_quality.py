import pytest

from tests.support.corpora import labelled, sentences, truth
from tests.support.teams import answer_in_reading, import_answers, resolve, row_of

PAY, LEAVE, OTHER = "Offer/Pay", "Offer/Leave", "Other"


@pytest.fixture
def known(lead):
    """`known(use, count)` makes so many of an imported expert's units gold or practice units."""

    def chosen(use, count):
        lines = sentences(count, seed=5, prefix=use)
        lead.import_lines([labelled(line, *truth(line), annotator="expert") for line in lines])
        assert (
            lead.post("known-answers", use=use, selection={"state": "answered"})["added"] == count
        )

    return chosen


def quality(lead, name):
    return row_of(lead.get("quality")["annotators"], name)


def practise(person, labels_of):
    while (state := person.post("practice"))["next"]:
        person.answer(state["next"], *labels_of(state["next"]))
    return state


def test_gold_units_look_like_any_other_and_count_for_nothing_but_the_score(
    known, begin, lead, ann
):
    assert ann.get("")["checked"] is False
    known("gold", 6)
    begin(40, gold_share=0.4)
    assert ann.get("")["checked"] is True
    done = ann.work(
        lambda unit: [OTHER] if unit["document"] in ("gold-0", "gold-1") else truth(unit)
    )
    assert len({unit["unit"] for unit in done}) == len(done) == 46
    assert len({tuple(unit) for unit in done}) == 1
    assert ann.get("progress")["annotators"][0]["answered"] == 46
    assert ann.get("units", annotator=ann.id, state="answered")["total"] == 46

    row = quality(lead, "ann")
    assert (row["gold"]["value"], row["gold"]["n"]) == (pytest.approx(4 / 6), 6)
    assert (row["answered"], row["gold_left"], lead.get("agreement")["units"]) == (40, 0, 0)
    assert sum(line.get("annotator") == "ann" for line in lead.export(labels="annotators")) == 40
    scored = lead.get("quality/units", annotator=ann.id, against="gold")["units"]
    assert [unit["score"] for unit in scored] == [0, 0, 1, 1, 1, 1]
    assert quality(lead, "expert")["resolutions"]["value"] is None

    resolve(lead, scored[0]["id"], OTHER, base=scored[0]["decision"]["id"])
    lead.delete(f"known-answers/{scored[1]['id']}")
    assert quality(lead, "ann")["gold"]["value"] == 1


def test_gold_is_never_given_to_someone_who_has_seen_its_answer(known, begin, lead):
    known("gold", 4)
    lead.patch(f"members/{lead.id}", codes=True)
    begin(20, gold_share=0.5)
    assert len(lead.work(truth)) == 20


def test_only_finished_and_undisputed_units_can_be_gold(begin, lead, ann):
    _, agreed = import_answers(lead, {"kim": [PAY], "lee": [LEAVE]}, {"kim": [PAY], "lee": [PAY]})
    begin(2, overlap=2)
    ann.work(truth)
    assert lead.post("known-answers", use="gold", selection={}) == {"added": 1, "suitable": 1}
    assert [unit["id"] for unit in lead.get("known-answers", use="gold")["units"]] == [agreed]
    lead.post("known-answers", 409, use="practice", selection={})


def test_a_newcomer_practises_with_feedback_before_any_real_work(known, begin, lead, ann):
    known("practice", 5)
    for unit in lead.get("known-answers", use="practice")["units"]:
        lead.patch(f"known-answers/{unit['id']}", explanation=f"Because of {unit['document']}.")
    begin(3)
    assert ann.post("queue")["waiting"] == "practice" and ann.get("documents/next")["id"] is None
    state = ann.post("practice")
    assert (state["status"], state["total"], state["last"]) == ("due", 5, None)

    first = state["next"]
    ann.answer(first, OTHER)
    ann.answer(first, *truth(first), base_revision=1)
    last = ann.post("practice")["last"]
    assert (last["score"], last["explanation"]) == (0, f"Because of {first['document']}.")
    assert last["right"] == {str(ann.layer): {"labels": [ann.label(truth(first)[0])]}}

    state = practise(ann, truth)
    assert (state["status"], state["score"]) == ("passed", 0.8)
    assert len(ann.work(truth)) == quality(lead, "ann")["answered"] == 3


def test_after_a_fail_the_lead_gives_a_new_try_or_lets_them_in(known, begin, lead, ann, bob):
    known("practice", 3)
    begin(2)
    for person in (ann, bob):
        assert practise(person, lambda unit: [truth(unit)[0].split("/")[0]])["status"] == "failed"
        assert person.claim() == []
    assert all(person["practising"] for person in lead.get("rounds")[0]["people"])
    lead.put(f"members/{ann.id}/practice", cleared=False)
    lead.put(f"members/{bob.id}/practice", cleared=True)
    assert practise(ann, truth)["status"] == "passed" and ann.claim() and bob.claim()
    assert quality(lead, "bob")["practice"]["status"] == "let_in"


def test_someone_who_is_already_at_work_is_no_newcomer(known, begin, lead, ann):
    begin(4)
    ann.work(truth, 1)
    lead.post("known-answers", use="practice", selection={})
    assert ann.post("practice")["status"] == "not_needed" and len(ann.work(truth)) == 3


def test_a_lead_rechecks_a_sample_blind_and_changes_no_label(begin, lead, ann):
    begin(12)
    ann.work(truth)
    assert lead.post("recheck", size=4, annotator=ann.id) == {"drawn": 4}
    due = lead.claim(10)
    before = lead.export()
    assert sum(bool(line["units"][0].get("withheld")) for line in before) == len(due) == 4
    assert not any(unit["suggestion"] for unit in due)
    lead.post("recheck", 409)

    for unit, labels in zip(due, [truth(due[0]), truth(due[1]), [OTHER]], strict=False):
        lead.answer(unit, *labels)
    assert lead.get("quality")["recheck_due"] == 1
    lead.delete("recheck")
    assert lead.claim() == [] and quality(lead, "ann")["recheck"]["value"] == pytest.approx(2 / 3)
    worst = lead.get("quality/units", annotator=ann.id, against="recheck")["units"][0]
    assert [answer["name"] for answer in worst["answers"]] == ["ann", "lead"]
    assert all(line["units"][0]["labels"] == truth(line) for line in lead.export())


def test_agreement_with_others_and_resolutions_and_leanings(lead):
    agreed = [{name: [label] for name in ("kim", "lee", "max")} for label in (PAY, LEAVE)]
    units = import_answers(lead, *agreed * 10, *[{"kim": [PAY], "lee": [PAY], "max": [OTHER]}] * 12)
    resolve(lead, units[-1], PAY, LEAVE)
    kim, max_ = quality(lead, "kim"), quality(lead, "max")
    assert max_["others"]["value"] < kim["others"]["value"] < 1
    assert (kim["resolutions"]["value"], max_["resolutions"]["value"]) == (0.5, 0)
    assert {each["label"]: (each["own"], each["others"]) for each in max_["leanings"]} == {
        lead.label(OTHER): (12, 0),
        lead.label(PAY): (10, 22),
    }


def test_how_often_suggestions_are_taken_unchanged(lead, ann):
    lines = sentences(5)
    lead.import_lines(
        [labelled(line, PAY) for line in lines[:4]] + lines[4:], labels_as="suggestions"
    )
    lead.start()
    ann.work(lambda unit: [PAY, OTHER] if unit["document"] == "doc-0" else [PAY])
    unchanged = quality(lead, "ann")["unchanged"]
    assert (unchanged["value"], unchanged["n"]) == (0.75, 4)


@pytest.mark.parametrize("edit", ["split", "retire"])
def test_a_right_answer_that_the_schema_has_outgrown_counts_against_nobody(begin, lead, ann, edit):
    import_answers(lead, {"kim": [PAY]})
    lead.post("known-answers", use="practice", selection={})
    if edit == "split":
        lead.define("Offer\n    Bonus")
    else:
        lead.patch(f"labels/{lead.label(PAY)}", retired=True)
    begin(1)
    state = practise(ann, lambda _: ["Offer/Bonus" if edit == "split" else LEAVE])
    assert (state["status"], state["score"]) == ("passed", None)


def test_gold_can_be_corrected_in_reading_mode(known, begin, lead, ann):
    known("gold", 1)
    begin(20, gold_share=0.5)
    (gold,) = (unit for unit in ann.work(truth) if unit["document"] == "gold-0")
    answer_in_reading(ann, gold["unit"], OTHER, base_revision=1)
    assert quality(lead, "ann")["gold"]["value"] == 0


def test_among_questions_gold_is_a_question_that_always_accepting_fails(known, begin, lead, ann):
    known("gold", 60)
    begin(40, gold_share=0.5, mode="accept_or_reject")
    lead.settle()
    for _ in range(40):
        (unit,) = ann.claim()
        ann.answer(unit, answer={str(lead.layer): {"accepted": [unit["question"]]}})
    assert 0.3 < quality(lead, "ann")["gold"]["value"] < 0.9


def test_a_reference_unit_that_is_due_a_second_answer_is_no_practice_unit(begin, lead, ann):
    begin(250, reference_size=20)
    ann.work(truth, 50)
    added = lead.post("known-answers", use="practice", selection={})["added"]
    assert added == 50 - lead.get("progress")["reference"]["answered"] < 50


def test_a_leaning_shows_in_a_few_long_documents(lead):
    def line(document, name, slips):
        labels = [[OTHER if place < slips else PAY] for place in range(20)]
        units = [{"start": 2 * i, "end": 2 * i + 1, "labels": x} for i, x in enumerate(labels)]
        return {"id": f"d{document}", "text": "x " * 20, "annotator": name, "units": units}

    lead.import_lines([line(d, *who) for d in range(6) for who in (("kim", 0), ("lee", 4 + d % 3))])
    assert len(quality(lead, "lee")["leanings"]) == 2
