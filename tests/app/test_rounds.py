import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from annotation_app.models import Annotator, Round
from tests.support.corpora import sentences, truth
from tests.support.teams import answer_in_reading


def quotas(*people, each):
    return [{"annotator": person.id, "quota": each} for person in people]


def waiting(person):
    return person.post("queue")["waiting"]


def units(done):
    return [assignment["unit"] for assignment in done]


def away(person, days):
    since = timezone.now() - timedelta(days=days)
    Round.objects.update(created_at=since)
    Annotator.objects.filter(pk=person.id).update(lease_until=since)


def test_a_pilot_by_one_and_then_everything_by_two(begin, lead, ann, bob):
    lead.patch("rounds/1", name="Pilot", people=quotas(ann, each=12))
    begin(30)
    assert waiting(bob) == "not_in_round" and bob.get("documents/next")["id"] is None
    pilot = ann.work(truth)
    assert (len(pilot), waiting(ann)) == (12, "round_done")

    lead.post("rounds", number=2, overlap=2, top_up=True)
    assert (len(ann.work(truth)), len(bob.work(truth))) == (18, 30)
    assert lead.get("progress")["double_coded"] == 30
    done = [[person["answered"] for person in each["people"]] for each in lead.get("rounds")]
    assert done == [[12], [18, 30]]


def test_a_share_by_three(begin, lead, ann, bob):
    people = [ann, bob, lead.invite("cy")]
    lead.patch("rounds/1", share=0.25, share_overlap=3)
    begin(80)
    answers = Counter(unit for person in people for unit in units(person.work(truth)))
    counts = Counter(answers.values())
    assert counts.keys() == {1, 3} and 18 <= counts[3] <= 22 and len(answers) == 80


@pytest.mark.parametrize("in_turn", [False, True])
def test_quotas_give_every_unit_its_overlap_whoever_works_first(begin, lead, ann, bob, in_turn):
    people, rng = [ann, bob, lead.invite("cy")], random.Random(0)
    lead.patch("rounds/1", overlap=2, people=quotas(*people, each=20))
    begin(100, batch_size=8)
    done = {person.name: [] for person in people}
    for person in rng.choices(people, k=20) * in_turn + people:
        done[person.name] += units(
            person.work(truth, 3 if len(done[person.name]) < 9 and in_turn else 99)
        )
        lead.settle()
    for person in people:
        done[person.name] += units(person.work(truth))
    assert [len(own) for own in done.values()] == [20] * 3
    assert Counter(Counter(unit for own in done.values() for unit in own).values()) == {2: 30}
    assert all(pair["cohen"]["n"] == 10 for pair in lead.get("agreement/matrix")["pairs"])


def test_unequal_quotas_and_a_skip(begin, lead, ann, bob):
    lead.patch("rounds/1", people=quotas(ann, each=40) + quotas(bob, each=3))
    begin(60)
    bob.answer(bob.claim()[0], skipped=True)
    assert (len(bob.work(truth)), len(ann.work(truth))) == (3, 40)


def test_a_lead_hands_on_what_an_absent_person_left(begin, lead, ann, bob):
    cy = lead.invite("cy")
    lead.patch("rounds/1", overlap=2, people=quotas(ann, bob, each=10), absence_days=3)
    begin(30)
    first = units(ann.work(truth))
    begun = units(bob.work(truth, 4))
    bob.claim(3)
    away(bob, 4)
    assert [person["absent"] for person in lead.get("rounds")[0]["people"]] == [False, True]
    lead.post("rounds/1/hand-on", annotator=bob.id, to=[cy.id])
    assert sorted(begun + units(cy.work(truth))) == sorted(first)
    assert waiting(bob) == "round_done"


def test_whoever_has_finished_takes_over_from_an_absent_colleague(begin, lead, ann, bob):
    lead.patch("rounds/1", people=quotas(ann, bob, each=10))
    begin(20)
    assert len(ann.work(truth)) == 10
    away(bob, 6)
    assert waiting(ann) == "round_done"
    away(bob, 8)
    assert len(ann.work(truth)) == 10 and lead.get("progress")["answered"] == 20


def test_seats_dealt_to_someone_who_leaves_go_to_the_others(begin, lead, ann, bob):
    lead.patch("rounds/1", people=quotas(ann, bob, each=10))
    begin(10)
    bob.claim()
    assert len(ann.work(truth)) == 0
    lead.delete(f"members/{bob.id}")
    assert len(ann.work(truth)) == 10


def test_a_small_quota_does_not_wait_for_large_ones(begin, lead, ann, bob):
    lead.patch("rounds/1", people=quotas(ann, each=1000) + quotas(bob, each=10))
    begin(150)
    assert (len(bob.work(truth)), waiting(bob)) == (10, "round_done")


def test_reading_mode_takes_ones_own_seat_and_keeps_to_the_share(begin, lead, ann, bob):
    lead.patch("rounds/1", overlap=2, people=quotas(ann, bob, each=10))
    begin(10)
    ann.claim()
    for unit in ann.get("units")["units"]:
        answer_in_reading(ann, unit["id"], "Other")
    assert len(bob.work(truth)) == 10

    lead.post("rounds", number=2, overlap=1, share=0.5, share_overlap=2)
    lead.import_lines(sentences(20, prefix="later"))
    later = [unit["id"] for unit in ann.get("units", offset=10)["units"]]
    assert all(answer_in_reading(ann, unit, "Other")["counted"] for unit in later)
    assert 9 <= len(bob.work(truth)) <= 11


def test_topping_up_includes_the_units_that_are_on_someones_screen(begin, lead, ann, bob):
    begin(12)
    ann.claim(4)
    lead.post("rounds", number=2, overlap=2, top_up=True)
    assert len(ann.work(truth)) == len(bob.work(truth)) == 12


def test_a_plan_that_cannot_work_is_refused_and_a_retry_starts_no_round(lead, ann, bob):
    for plan, cause in [
        ({"overlap": 2, "people": quotas(ann, each=5)}, "2 annotators"),
        ({"people": quotas(ann, each=5) + quotas(bob, each=None)}, "or nobody"),
        ({"people": quotas(lead, each=5)}, "who code"),
    ]:
        assert cause in lead.post("rounds", 400, number=2, **plan)["detail"]
    lead.post("rounds", number=2, overlap=2)
    lead.post("rounds", 409, number=2)
    lead.patch("rounds/1", 409, name="Late")
    lead.patch("", overlap=3)
    assert [each["overlap"] for each in lead.get("rounds")] == [1, 3]


def test_many_seats_at_each_unit_do_not_pass_for_a_batch_that_has_run_low(begin, lead, ann):
    lead.patch("rounds/1", share=1, share_overlap=6)
    begin(150)
    lead.settle()
    ann.work(truth, 5)
    lead.settle()
    assert len(lead.get("iterations")) == 1
