"""Searching and filtering the corpus, and who sees whose answers there."""

import random

import pytest

from annotation_app.models import Stratum, Unit
from tests.support.corpora import CUES, labelled, sentences, truth


def found(person, **query):
    page = person.get("units", limit=200, **query)
    assert page["total"] == len(page["units"])
    return [unit["document"] for unit in page["units"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CAFE", "ab"),
        ("cafe strasse", "a"),
        ('"strasse cafe"', ""),
        ('"café an"', "a"),
        ("北京", "c"),
        ("100%", "b"),
        ("_", ""),
        ("it's", "b"),
        ('"', "abc"),
    ],
)
def test_search_ignores_case_accents_and_spacing_and_takes_text_as_text(lead, text, expected):
    texts = {"a": "Café  an der Straße", "b": "It’s a 100% cafe", "c": "我住在北京"}
    lead.import_lines([{"id": name, "text": text} for name, text in texts.items()])
    assert found(lead, text=text) == list(expected)


def test_a_long_units_excerpt_holds_the_match(lead):
    text = "🙂 filler " * 200 + "Needle" + " filler" * 200
    lead.import_lines([{"text": text}], split="documents")
    (unit,) = lead.get("units", text="needle")["units"]
    assert "Needle" in unit["excerpt"] and text[unit["excerpt_start"] :].startswith(unit["excerpt"])


def test_filters_agree_with_the_answers_as_they_are_given_and_corrected(lead, ann, bob):
    rng = random.Random(0)
    lead.patch("", overlap=2)
    sectors = {f"doc-{n}": rng.choice(["IT", "care"]) for n in range(30)}
    lead.import_lines([line | {"meta": {"sector": sectors[line["id"]]}} for line in sentences(30)])
    lead.post("start")
    people, given, done = {ann: ann.id, bob: bob.id}, {}, []
    for _ in range(45):
        if done and rng.random() < 0.3:
            person, unit = rng.choice(done)
        else:
            person = rng.choice([ann, bob])
            done.append((person, unit := person.claim()[0]))
        key = (unit["document"], people[person])
        labels, flagged = rng.sample(list(CUES), rng.randint(0, 2)), rng.random() < 0.3
        revision = given.get(key, (0,))[0]
        person.answer(unit, *labels, flagged=flagged, base_revision=revision)
        given[key] = (revision + 1, sorted(labels), flagged)

        path, sector = rng.choice([*CUES, "Offer"]), rng.choice(["IT", "care"])
        filters = {"label": lead.label(path), "annotator": people[ann], "value": sector}
        assert set(found(lead, field="sector", **filters)) == {
            name
            for (name, by), (_, labels, _) in given.items()
            if by == people[ann] and sectors[name] == sector and path in str(labels)
        }
    assert set(found(lead, state="flagged")) == {k[0] for k, said in given.items() if said[2]}
    assert set(found(lead, state="unanswered")) == sectors.keys() - {name for name, _ in given}
    assert set(found(lead, state="differing")) == {
        name
        for name in sectors
        if len({str(said[1]) for key, said in given.items() if key[0] == name}) > 1
    }
    assert found(lead, order="recent")[0] == key[0]


def test_a_merged_label_finds_both_labels_answers_and_ends_their_difference(lead):
    (line,) = sentences(1)
    pay, leave = labelled(line, "Offer/Pay", annotator="a"), labelled(line, "Offer/Leave")
    lead.import_lines([pay, leave])
    assert found(lead, state="differing") == ["doc-0"]
    lead.post(f"labels/{lead.label('Offer/Pay')}/merge", into=lead.label("Offer/Leave"))
    assert found(lead, state="differing") == []
    (first,) = (member["id"] for member in lead.get("members") if member["name"] == "a")
    assert found(lead, label=lead.label("Offer/Leave"), annotator=first) == ["doc-0"]


def test_confidence_is_for_unanswered_units_outside_the_reserve(begin, lead, ann):
    begin(400)
    lead.settle()
    answered = {unit["unit"] for unit in ann.work(truth, 100)}
    lead.post("iterations")
    lead.settle()
    pay = lead.label("Offer/Pay")
    sure = lead.get("units", suggested=pay, min_confidence=0.8, order="most_confident", limit=200)
    scores = [unit["guess"]["score"] for unit in sure["units"]]
    assert len(scores) > 20 and scores == sorted(scores, reverse=True) and scores[-1] >= 0.8
    assert all(truth({"text": unit["excerpt"]}) == ["Offer/Pay"] for unit in sure["units"])
    reserve = Unit.objects.filter(key__lt=Stratum.objects.get().reserve_key)
    hidden = answered | set(reserve.values_list("id", flat=True))
    assert lead.get("units", min_confidence=0)["total"] == 400 - len(hidden)
    hidden |= {unit["unit"] for unit in ann.work(truth, 5)}
    assert lead.get("units", min_confidence=0)["total"] == 400 - len(hidden)


@pytest.fixture
def answered_once(lead, ann):
    lead.patch("", overlap=2)
    lead.import_lines([line | {"meta": {"code": "secret"}} for line in sentences(2)])
    lead.post("start")
    (unit,) = ann.claim()
    ann.answer(unit, "Other", flagged=True, comment="secret")
    return unit


@pytest.mark.parametrize("role", ["annotator", "reviewer"])
def test_no_filter_or_page_shows_an_answer_to_someone_who_may_be_asked(answered_once, lead, role):
    reader, document = lead.invite("reader", role), answered_once["document_id"]
    for query in ({"label": lead.label("Other")}, {"state": "flagged"}, {"state": "commented"}):
        assert found(reader, **query) == []
    shown = [reader.get("units"), reader.post(f"documents/{document}/reading")]
    assert "secret" not in str(shown)
    assert shown[0]["withheld"] == (role == "reviewer")
    if role == "reviewer":
        assert answered_once["document"] not in found(reader, field="code", value="secret")
        assert reader.get("metadata")[0]["values"] == [{"value": "secret", "documents": 1}]
    else:
        reader.get("units", 403, field="code", value="secret")
    assert len(reader.work(truth)) == 2


def test_whoever_looked_at_an_answer_is_not_asked_that_unit_but_is_asked_others(
    answered_once, lead, ann
):
    ann.work(truth)
    (row,) = lead.get("units", document=answered_once["document_id"])["units"]
    assert row["answers"][0]["comment"] == "secret"
    lead.patch(f"members/{lead.id}", codes=True)
    (asked,) = lead.work(truth)
    assert asked["unit"] != answered_once["unit"]
