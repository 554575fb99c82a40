"""Labelling a selection, undoing that, and sending a selection to the queue."""

import pytest

from annotation_app.actions import bulk
from tests.support.corpora import labelled, sentences, truth


def label_all(person, *paths, expect=None, complete=True, **selection):
    labels = [person.label(path) for path in paths]
    return person.post("bulk-edits", expect, selection=selection, labels=labels, complete=complete)


def final(lead):
    return [line["units"][0].get("labels") for line in lead.export()]


def test_bulk_work_is_recorded_as_such_and_undone_in_one_step(begin, lead, ann):
    begin(20)
    lead.settle()
    edit = label_all(lead, "Other", text="team")
    assert (
        0
        < edit["labelled"]
        == final(lead).count(["Other"])
        == lead.get("units", text="team")["total"]
    )
    (own,) = lead.get("units", bulk_edit=edit["id"], limit=1)["units"][0]["answers"]
    assert (own["name"], own["via"]) == ("lead", "bulk")
    assert len(ann.work(lambda _: [])) == 20 - edit["labelled"]

    for _ in range(2):
        lead.delete(f"bulk-edits/{edit['id']}")
    assert ["Other"] not in final(lead) and lead.get("bulk-edits")[0]["undone_at"]
    assert len(ann.work(lambda _: [])) == edit["labelled"]


def test_it_replaces_no_answer_and_takes_no_unit_off_a_screen(begin, lead, ann):
    begin(3)
    answered, held = ann.work(lambda _: ["Offer"], 1)[0], ann.claim()[0]
    assert label_all(lead, "Other") | {"id": 0} == {
        "id": 0,
        "labelled": 1,
        "reserved": 0,
        "taken": 2,
    }
    assert ann.answer(held, "Offer")["counted"] and answered
    assert sorted(final(lead)) == [["Offer"], ["Offer"], ["Other"]]


def test_it_leaves_the_reserve_alone_and_stays_out_of_agreement(begin, lead, ann):
    begin(220, overlap=2)
    edit = label_all(lead, "Other")
    assert edit["reserved"] > 0 and edit["labelled"] + edit["reserved"] == 220
    ann.work(lambda _: ["Other"], 30)
    assert lead.get("progress")["double_coded"] > 0 and lead.get("agreement")["units"] == 0


def test_labels_that_are_only_accepted_add_up_and_leave_the_unit_open(begin, lead, ann):
    begin(1)
    first = label_all(lead, "Offer/Pay", complete=False)
    label_all(lead, "Other", complete=False)
    assert label_all(lead, "Other", complete=False)["labelled"] == 0
    (unit,) = lead.export()[0]["units"]
    assert unit["accepted"] == ["Offer/Pay", "Other"] and "labels" not in unit
    lead.delete(f"bulk-edits/{first['id']}")
    assert lead.export()[0]["units"][0]["accepted"] == ["Other"]
    assert ann.claim()[0]["suggestion"] is None


def test_with_another_layer_to_answer_the_unit_stays_in_the_queue(begin, lead, ann):
    lead.post(f"layers/{lead.schema()['layers'][1]['id']}/labels", name="Tool")
    begin(1)
    assert label_all(lead, "Other")["labelled"] == 1
    assert label_all(lead, "Offer", complete=False)["labelled"] == 0
    (unit,) = ann.claim()
    only_labels = {str(lead.layer): {"labels": []}}
    assert "Spans" in ann.answer(unit, answer=only_labels, expect=400)["detail"]


def test_an_answer_that_was_corrected_since_outlasts_the_undo(begin, lead):
    begin(2)
    edit = label_all(lead, "Other")
    (own,) = lead.get("units")["units"][0]["answers"]
    lead.answer({"id": own["assignment"]}, "Offer", base_revision=1)
    lead.delete(f"bulk-edits/{edit['id']}")
    assert final(lead) == [["Offer"], None]


def test_a_colleagues_edit_is_neither_shown_nor_undone(begin, lead):
    begin(2, overlap=2)
    edit, reviewer = label_all(lead, "Other"), lead.invite("rev", "reviewer")
    assert reviewer.get("bulk-edits")[0]["answer"] is None
    assert reviewer.get("units", bulk_edit=edit["id"])["total"] == 0
    reviewer.delete(f"bulk-edits/{edit['id']}", 404)


def test_what_does_not_fit_is_refused_and_writes_nothing(begin, lead, monkeypatch):
    begin(3)
    lead.patch(f"layers/{lead.layer}", multiple=False)
    label_all(lead, "Other", "Offer", expect=400)
    label_all(lead, complete=False, expect=400)
    lead.post("bulk-edits", 400, selection={}, labels=[987654])
    assert label_all(lead, "Other", units=[])["labelled"] == 0
    monkeypatch.setattr(bulk, "MOST_LABELLED", 2)
    label_all(lead, "Other", expect=413)
    assert lead.get("bulk-edits") == []


def test_a_selection_that_is_sent_comes_next_and_outlasts_a_change_of_method(begin, lead, ann):
    begin(300, batch_size=5)
    lead.settle()
    waiting = lead.get("progress")["queued"]
    wanted = {unit["id"] for unit in lead.get("units", text="salary", limit=200)["units"]}
    sent = lead.post("queue/send", selection={"text": "salary"})
    assert sent["queued"] + sent["taken"] == len(wanted) and sent["queued"] > 10
    assert lead.post("queue/send", selection={"text": "salary"})["queued"] == 0
    lead.patch("", strategy="random")
    lead.settle()
    served = {unit["unit"] for unit in ann.work(truth, waiting + sent["queued"])}
    assert len(wanted - served) <= sent["taken"]


def test_it_leaves_a_document_that_a_colleague_is_reading(begin, lead, ann):
    begin(2)
    ann.post(f"documents/{ann.get('documents/next')['id']}/reading")
    label_all(lead, "Other")
    assert final(lead) == [None, ["Other"]]


def test_it_lifts_no_withholding_from_its_author(begin, lead, ann):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(4, overlap=2)
    ann.work(truth)
    assert label_all(lead, "Other")["labelled"] == 4
    assert lead.get("units")["withheld"] == 4


def test_selecting_by_a_colleagues_answers_counts_as_seeing_them(begin, lead, ann):
    begin(4, overlap=2)
    ann.work(lambda _: ["Offer"])
    label_all(lead, "Other", complete=False, label=lead.label("Offer"))
    lead.patch(f"members/{lead.id}", codes=True)
    assert lead.claim() == []


@pytest.mark.parametrize("format", ["exchange", "csv"])
def test_it_stays_out_of_agreement_after_an_export_and_import(begin, lead, ann, format):
    begin(4, overlap=2)
    label_all(lead, "Other")
    ann.work(truth)
    text = lead.request("GET", "export", params={"labels": "annotators", "format": format}).text
    other = lead.create_project(multiple=True)
    other.patch(f"members/{other.id}", codes=False)
    assert other.import_files({f"a.{format.replace('exchange', 'jsonl')}": text})["summary"]
    assert other.get("progress")["double_coded"] == 4 and other.get("agreement")["units"] == 0


def test_an_undo_gives_back_the_units_suggestion(lead, ann):
    lead.import_lines([labelled(sentences(1)[0], "Offer/Pay")], labels_as="suggestions")
    lead.start()
    lead.delete(f"bulk-edits/{label_all(lead, 'Other')['id']}")
    assert ann.claim()[0]["suggestion"]
