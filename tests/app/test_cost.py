import pytest

from tests.support.teams import row_of


def test_the_studys_inputs_give_its_hours_and_days(lead):
    inputs = {"units": 63_504, "seconds": 10, "overlap": 2, "coders": 2, "meeting_hours": 22}
    effort = lead.get("cost", **inputs)["forecast"]["effort"]
    assert effort == pytest.approx({"hours_per_coder": 176.4, "days": 36, "hours": 374.8})


def test_without_timed_answers_nothing_is_forecast(begin, lead):
    begin(3)
    cost = lead.get("cost")
    assert cost["seconds_per_unit"]["reason"] and cost["forecast"]["effort"] is None


def test_pace_hours_meetings_and_the_rest_of_the_corpus(begin, lead, ann, bob):
    begin(10, overlap=2)
    first, second, third = ann.claim(3)
    ann.answer(first, "Other", seconds=5)
    ann.answer(first, "Offer", seconds=2, base_revision=1)
    ann.answer(second, "Other", seconds=21)
    ann.answer(third, skipped=True, seconds=8)
    meeting = lead.post("meetings", held_on="2021-05-01", minutes=90, people=[ann.id, lead.id])
    lead.post("meetings", 400, held_on="2021-05-01", minutes=90, people=[987654])

    cost = lead.get("cost")
    assert (cost["seconds_per_unit"]["value"], cost["seconds_per_word"]["value"]) == (14, 2)
    assert (row_of(cost["people"], "ann")["hours"], cost["meeting_hours"]) == (0.01, 3)
    forecast = cost["forecast"]
    assert (forecast["units"], forecast["coders"]) == (9, 2)
    assert forecast["effort"]["hours"] == pytest.approx(18 * 14 / 3600)
    assert forecast["low"]["hours"] < forecast["effort"]["hours"] < forecast["high"]["hours"]
    lead.delete(f"meetings/{meeting['id']}")
    assert lead.get("meetings") == []
