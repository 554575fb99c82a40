from datetime import timedelta

import pytest
from django.db.models import Count
from django.utils import timezone

from annotation_app.models import Annotator, Assignment, Job
from tests.support.corpora import labelled, sentences, truth


def let_lease_expire(member):
    Annotator.objects.filter(pk=member.id).update(lease_until=timezone.now() - timedelta(seconds=1))


def answers_per_unit():
    answered = Assignment.objects.filter(state="answered").values("unit")
    return [row["n"] for row in answered.annotate(n=Count("id"))]


def test_nothing_is_served_before_the_start(lead, ann):
    assert "Add documents" in lead.post("start", expect=409)["detail"]
    lead.import_lines(sentences(3))
    assert ann.post("queue")["waiting"] == "not_started"
    lead.post("start")
    assert len(ann.claim()) == 1
    assert lead.post("queue")["waiting"] == "not_coding"


def test_two_people_get_different_units_and_keep_them(begin, ann, bob):
    begin(2)
    (first,), (second,) = ann.claim(), bob.claim()
    assert first["unit"] != second["unit"]
    assert ann.claim() == [first]


def test_loading_ahead_leaves_a_colleague_something(begin, ann, bob):
    begin(2)
    assert len(ann.claim(hold=5)) == 1
    assert len(bob.claim(hold=5)) == 1


def test_a_unit_stays_in_the_queue_until_its_overlap_is_met(begin, lead, ann, bob):
    cat = lead.invite("cat")
    begin(1, overlap=2)
    (first,) = ann.work(truth)
    assert ann.post("queue")["waiting"] == "finished"
    (second,) = bob.claim()
    assert second["unit"] == first["unit"]
    assert cat.post("queue")["waiting"] == "held_by_others"
    bob.answer(second, "Other")
    assert cat.post("queue")["waiting"] == "finished"


@pytest.mark.parametrize("overlap", [1, 2])
def test_the_whole_corpus_is_served_with_no_worker(begin, ann, bob, overlap):
    begin(45, overlap=overlap)
    ann.work(truth, 30)
    bob.work(truth)
    ann.work(truth)
    assert answers_per_unit() == [overlap] * 45


def test_an_absent_annotators_unit_is_handed_on(begin, lead, ann, bob):
    begin(1)
    (held,) = ann.claim()
    assert bob.claim() == []
    let_lease_expire(ann)
    (taken,) = bob.claim()
    bob.answer(taken, "Other")

    late = ann.answer(held, "Offer/Pay")
    assert late["counted"] is False
    assert answers_per_unit() == [1]
    assert lead.export()[0]["units"][0]["labels"] == ["Other"]
    assert ann.get("annotations")[0]["answer"] == {
        str(ann.layer): {"labels": [ann.ids["Offer/Pay"]]}
    }


def test_a_late_answer_counts_if_it_is_still_the_first(begin, lead, ann, bob):
    begin(1)
    (held,) = ann.claim()
    let_lease_expire(ann)
    (taken,) = bob.claim()
    assert ann.answer(held, "Offer/Pay")["counted"] is True
    assert bob.claim() == []
    assert bob.answer(taken, "Other")["counted"] is False
    assert answers_per_unit() == [1]


def test_a_skipped_unit_goes_to_someone_else(begin, lead, ann, bob):
    begin(1)
    ann.answer(ann.claim()[0], skipped=True, skip_reason="garbled")
    assert ann.claim() == []
    assert lead.export()[0]["units"][0]["skipped"] is True
    assert len(bob.work(truth)) == 1
    rows = {line["annotator"]: line["units"][0] for line in lead.export(labels="annotators")}
    assert rows["ann"]["skip_reason"] == "garbled" and "labels" not in rows["ann"]
    assert rows["bob"]["labels"]


def test_a_skip_can_be_undone(begin, ann, bob):
    begin(1)
    (unit,) = ann.claim()
    ann.answer(unit, skipped=True)
    assert ann.answer(unit, "Other", base_revision=1)["counted"] is True
    assert bob.claim() == []


def test_a_removed_member_loses_access_and_no_work(begin, lead, ann, bob):
    begin(2)
    ann.work(lambda _: ["Other"], 1)
    (held,) = ann.claim()
    lead.delete(f"members/{ann.id}")
    ann.post("queue", expect=404)
    assert [unit["unit"] for unit in bob.claim()] == [held["unit"]]
    assert [line["annotator"] for line in lead.export(labels="annotators", answered_only=True)] == [
        "ann"
    ]


def test_imported_answers_count_towards_the_overlap(lead, ann, bob):
    done, half, fresh = sentences(3)
    lead.patch("", overlap=2)
    lead.import_lines(
        [labelled(done, "Other", annotator=name) for name in ("kim", "lee")]
        + [labelled(half, "Other", annotator="kim"), fresh]
    )
    lead.start()
    assert {unit["document"] for unit in ann.work(truth)} == {half["id"], fresh["id"]}
    assert [unit["document"] for unit in bob.work(truth)] == [fresh["id"]]


def test_documents_added_after_the_end_are_served(begin, lead, ann):
    begin(2)
    ann.work(truth)
    lead.import_lines(sentences(3, prefix="later"))
    assert len(ann.work(truth)) == 3


def test_running_low_requests_one_retraining(begin, lead, ann):
    begin(120, batch_size=20)
    lead.settle()
    ann.work(truth, 14)
    assert not Job.objects.filter(state="waiting").exists()
    ann.work(truth, 30)
    assert Job.objects.filter(state="waiting", kind="iteration").count() == 1


def test_the_unit_comes_in_its_paragraph(lead, ann):
    text = "Title\n\n🙂 One here. Two there. Three.\n\nEnd"
    start = text.index("Two")
    lead.import_lines([{"text": text, "units": [{"start": start, "end": start + 10}]}])
    lead.post("start")
    (unit,) = ann.claim()
    assert (unit["before"], unit["text"], unit["after"]) == (
        "🙂 One here. ",
        "Two there.",
        " Three.",
    )


def test_a_long_context_is_cut_between_words(lead, ann):
    text = "alpha " * 500 + "TARGET" + " omega" * 500
    lead.import_lines([{"text": text, "units": [{"start": 3000, "end": 3006}]}])
    lead.post("start")
    (unit,) = ann.claim()
    assert unit["text"] == "TARGET"
    assert unit["before"].startswith("…alpha ") and unit["after"].endswith(" omega…")
    assert len(unit["before"]) < 2100


def test_a_unit_given_again_after_a_lapse_has_one_chain_of_revisions(begin, lead, ann, bob):
    begin(2)
    (lapsed,), (other,) = ann.claim(), bob.claim()
    let_lease_expire(ann)
    bob.post("queue", hold=2)
    lead.delete(f"members/{bob.id}")
    again = next(unit for unit in ann.claim(hold=2) if unit["unit"] != other["unit"])
    assert again["id"] != lapsed["id"]
    ann.answer(again, "Other")
    ann.answer(lapsed, skipped=True, expect=409)
    assert [line["units"][0]["labels"] for line in lead.export(answered_only=True)] == [["Other"]]


def test_answers_imported_for_queued_units_fill_their_seats(begin, lead, ann, bob):
    begin(4)
    lead.settle()
    (held,) = ann.claim()
    lines = sentences(4)
    own = next(line for line in lines if line["id"] == held["document"])
    left, *others = (line for line in lines if line is not own)
    answers = [labelled(own, "Other", annotator="ann"), *(labelled(o, "Other") for o in others)]
    assert lead.import_lines(answers)["answers"] == 3
    assert [unit["document"] for unit in ann.work(truth) + bob.work(truth)] == [left["id"]]
    assert answers_per_unit() == [1] * 4


def test_the_one_unit_that_someone_has_not_answered_in_an_import_is_found(lead, ann):
    *done, last = sentences(191)
    lead.patch("", overlap=2)
    lead.import_lines([*(labelled(line, "Other") for line in done), last], annotator="ann")
    lead.post("start")
    assert [unit["document"] for unit in ann.work(truth)] == [last["id"]]
