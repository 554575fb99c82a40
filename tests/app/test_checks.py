"""Accept or reject mode: partial answers, and what they must never count as."""

import pytest

from annotation_app.learning.lesson import answers_by_layer
from annotation_app.models import Project, Unit
from annotation_app.queries.answers import snapshot
from tests.support.corpora import labelled, sentences, truth


@pytest.fixture
def proposing(lead):
    """Starts the project with “Offer/Pay” proposed for each unit."""

    def started(units, **settings):
        lead.patch("", mode="accept_or_reject", **settings)
        lines = [labelled(line, "Offer/Pay") for line in sentences(units)]
        lead.import_lines(lines, labels_as="suggestions")
        lead.start()

    return started


def decide(person, assignment, decision, expect=None, **fields):
    person.schema()
    answer = {str(person.layer): {decision: [assignment["question"]]}}
    return person.answer(assignment, answer=answer, expect=expect, **fields)


def verdicts(lead):
    rows = {unit: row for row, unit in enumerate(Unit.objects.values_list("id", flat=True))}
    project = Project.objects.get()
    return [v for _, v in answers_by_layer(project, snapshot(project), rows)[lead.layer].final]


def test_a_rejection_says_no_to_that_label_and_nothing_about_the_others(proposing, lead, ann):
    proposing(1)
    (unit,) = ann.claim()
    assert unit["question"] == lead.label("Offer/Pay")
    decide(ann, unit, "rejected")
    (verdict,) = verdicts(lead)
    assert not verdict.yes and verdict.unknown == set(lead.ids.values()) - {unit["question"]}
    (exported,) = lead.export()[0]["units"]
    assert exported["rejected"] == ["Offer/Pay"] and "labels" not in exported
    progress = lead.get("progress")
    assert progress["answered"] == 0 and progress["annotators"][-1]["checked"] == 1


def test_an_accepted_step_implies_its_move_and_no_more(proposing, lead, ann):
    proposing(1)
    decide(ann, ann.claim()[0], "accepted")
    (verdict,) = verdicts(lead)
    assert verdict.yes == {lead.label("Offer"), lead.label("Offer/Pay")}
    assert verdict.yes | verdict.unknown == set(lead.ids.values())


def test_each_kind_of_assignment_takes_only_its_kind_of_answer(proposing, lead, ann):
    proposing(1)
    (unit,) = ann.claim()
    ann.answer(unit, "Offer/Pay", expect=400)
    decide(ann, unit | {"question": lead.label("Other")}, "accepted", expect=400)
    decide(ann, unit, "accepted")
    lead.patch("", mode="full")
    (again,) = ann.claim()
    decide(ann, again | {"question": unit["question"]}, "accepted", expect=400)


def test_checks_stay_out_of_agreement(proposing, lead, ann, bob):
    proposing(3, overlap=2)
    for person in (ann, bob):
        while hand := person.claim():
            decide(person, hand[0], "accepted")
    assert len(lead.export(labels="annotators")) == 6
    assert lead.get("agreement")["units"] == 0


def test_a_checked_unit_comes_back_for_a_complete_answer_that_then_stands(proposing, lead, ann):
    proposing(2)
    first, second = ann.claim(2)
    decide(ann, first, "accepted")
    decide(ann, second, "rejected")
    assert ann.post("queue")["waiting"] == "finished"
    lead.patch("", mode="full")
    assert len(ann.work(lambda _: ["Other"])) == 2
    decide(ann, first, "rejected", base_revision=1)
    assert [line["units"][0]["labels"] for line in lead.export()] == [["Other"]] * 2


def test_a_rejection_does_not_extend_to_what_is_merged_into_the_label(proposing, lead, ann):
    proposing(1)
    decide(ann, ann.claim()[0], "rejected")
    lead.post(f"labels/{lead.label('Offer/Leave')}/merge", into=lead.label("Offer/Pay"))
    assert lead.label("Offer/Pay") in verdicts(lead)[0].unknown


def test_a_skipped_question_goes_to_a_colleague(proposing, ann, bob):
    proposing(1)
    (unit,) = ann.claim()
    ann.answer(unit, skipped=True)
    assert ann.claim() == []
    assert bob.claim()[0]["question"] == unit["question"]


def test_the_model_asks_and_learns_while_the_reference_sample_stays_complete(begin, lead, ann):
    lead.patch(f"layers/{lead.layer}", multiple=False)
    begin(600, mode="accept_or_reject", batch_size=40)
    lead.schema()
    paths, right = {label: path for path, label in lead.ids.items()}, []
    for _ in range(6):
        lead.settle()
        for _ in range(40):
            (unit,) = ann.claim()
            if unit["question"]:
                right.append(paths[unit["question"]] in truth(unit))
                decide(ann, unit, "accepted" if right[-1] else "rejected")
            else:
                ann.answer(unit, *truth(unit))
    assert sum(right[-40:]) >= 30
    assert lead.get("progress")["reference"]["answered"] >= 40


def test_a_retired_label_is_no_longer_asked(proposing, lead, ann):
    proposing(3)
    lead.patch(f"labels/{lead.label('Offer/Pay')}", retired=True)
    assert [unit["question"] for unit in ann.claim(3)] == [None] * 3


def test_questions_that_a_lead_sent_become_full_ones_with_the_mode(lead, ann):
    lead.patch("", mode="accept_or_reject")
    lines = [labelled(line, "Offer/Pay") for line in sentences(3)]
    lead.import_lines(lines, labels_as="suggestions")
    lead.post("start")
    lead.post("queue/send", selection={})
    lead.patch("", mode="full")
    assert [(u["question"], bool(u["suggestion"])) for u in ann.work(truth)] == [(None, True)] * 3


def test_a_complete_answer_in_reading_mode_settles_the_units_question(proposing, lead, ann):
    proposing(1)
    body = ann.submission({"id": 0}, "Other", unit=ann.get("units")["units"][0]["id"], hold=0)
    del body["assignment"]
    ann.post("annotations", **body)
    assert lead.get("progress")["queued"] == 0


def test_a_later_skips_reason_is_exported_with_the_check(proposing, lead, ann):
    proposing(1)
    decide(ann, ann.claim()[0], "rejected")
    lead.patch("", mode="full")
    ann.answer(ann.claim()[0], skipped=True, skip_reason="Broken")
    (unit,) = lead.export(labels="annotators")[0]["units"]
    assert (unit["rejected"], unit["skip_reason"]) == (["Offer/Pay"], "Broken")


def test_revealed_checks_do_not_cut_the_reference_sample_short(lead):
    lead.patch(f"members/{lead.id}", codes=True)
    lines = sentences(210)
    for line in lines[::5]:
        line["units"] = [{"start": 0, "end": len(line["text"]), "rejected": ["Other"]}]
    lead.import_lines(lines)
    lead.post("start")
    lead.post("reveal", confirm=True)
    lead.work(truth)
    reference = lead.get("progress")["reference"]
    assert reference["answered"] + reference["skipped"] == reference["target"] > 20
