"""Reading mode: answers without a claim, context, and boundaries."""

import random

import pytest

from annotation_app.models import SEATED, Assignment, Stratum, Unit
from tests.support.corpora import labelled, sentences, truth

TEXT = "🙂 We bake. You deliver. They pay.\n\nA new paragraph. The end."


@pytest.fixture
def document(lead):
    lead.import_lines([{"text": TEXT}])
    lead.post("start")
    return lead.get("documents")["documents"][0]["id"]


def read(person, document):
    return person.post(f"documents/{document}/reading")["units"]


def answer_in_place(person, unit, *paths, expect=None, **fields):
    body = person.submission({"id": 0}, *paths, unit=unit["id"], hold=0, **fields)
    del body["assignment"]
    return person.post("annotations", expect, **body)


def texts(person, document):
    return [TEXT[unit["start"] : unit["end"]] for unit in read(person, document)]


def test_an_answer_takes_the_units_seat_whether_or_not_it_was_queued(document, lead, ann, bob):
    first, second, *_ = read(ann, document)
    assert answer_in_place(ann, first, "Other")["counted"]
    lead.settle()
    assert answer_in_place(ann, second, "Other")["counted"]
    assert [unit["open"] for unit in read(bob, document)] == [False, False, True, True, True]
    assert not answer_in_place(bob, first, "Offer")["counted"]
    assert len(bob.work(lambda _: [])) == 3
    assert [unit["labels"] for unit in lead.export()[0]["units"]] == [["Other"]] * 2 + [[]] * 3


def test_a_retry_is_stored_once_and_a_correction_needs_its_base(document, ann):
    unit = read(ann, document)[0]
    for _ in range(2):
        assert answer_in_place(ann, unit, "Other", id="0" * 32)["revision"] == 1
    answer_in_place(ann, unit, "Offer", expect=409)
    answer_in_place(ann, unit, "Offer", base_revision=1, flagged=True, comment="Is it?")
    (own,) = read(ann, document)[0]["answers"]
    assert (own["revision"], own["via"], own["comment"]) == (2, "reading", "Is it?")


def test_the_second_reader_is_blind_and_counts(document, lead, ann, bob):
    lead.patch("", overlap=2)
    answer_in_place(ann, read(ann, document)[0], "Other", comment="A secret")
    unit = read(bob, document)[0]
    assert (unit["open"], unit["answers"], unit["state"]) == (True, [], "unanswered")
    assert answer_in_place(bob, unit, "Other")["counted"]
    assert lead.get("agreement")["units"] == 1


def test_another_users_page_cannot_save_under_this_sign_in(document, ann, bob):
    unit = read(ann, document)[0]
    assert answer_in_place(bob, unit, "Other", member=ann.id, expect=403)["code"] == "other_user"
    assert bob.post("queue", 403, member=ann.id)["code"] == "other_user"


def test_a_unit_of_another_project_is_not_found(document, admin, ann):
    other = admin.create_project("Other")
    other.import_lines(sentences(1))
    foreign = other.get("units")["units"][0]
    answer_in_place(ann, foreign, "Other", expect=404)
    ann.post(f"units/{foreign['id']}/split", 404, at=3)
    ann.get(f"documents/{foreign['document_id']}", 404)


def test_suggestions_are_fixed_before_the_first_answer_and_absent_from_the_reserve(lead, ann, bob):
    lead.patch("", overlap=2, batch_size=20)
    lines = sentences(300)
    lead.import_lines([{"text": " ".join(line["text"] for line in lines)}])
    lead.start()
    ann.work(truth, 40)
    lead.post("iterations")
    lead.settle()
    document = ann.get("documents/next")["id"]
    before = {unit["id"]: unit for unit in read(ann, document) if unit["open"]}
    reserve = Unit.objects.filter(key__lt=Stratum.objects.get().reserve_key, id__in=before)
    assert reserve and not any(before[unit.id]["suggestion"] for unit in reserve)

    unit = next(unit for unit in before.values() if unit["suggestion"])
    answer_in_place(ann, unit, "Other", suggestion=unit["suggestion_id"])
    lead.post("iterations")
    lead.settle()
    (shown,) = (each for each in read(bob, document) if each["id"] == unit["id"])
    assert shown["suggestion"] == unit["suggestion"]


def test_a_batch_of_answers_in_reading_mode_retrains(document, lead, ann):
    lead.patch("", batch_size=2)
    lead.settle()
    for unit in read(ann, document)[:2]:
        answer_in_place(ann, unit, "Other")
    lead.settle()
    assert lead.get("iterations")[-1]["answered_units"] == 2


def test_readers_are_steered_to_different_documents(lead, ann, bob):
    lead.import_lines(sentences(2))
    lead.post("start")
    first = ann.get("documents/next")["id"]
    read(ann, first)
    second = bob.get("documents/next")["id"]
    answer_in_place(bob, read(bob, second)[0], "Other")
    assert second != first and bob.get("documents/next", after=second)["id"] is None


@pytest.mark.parametrize(
    ("context", "before", "after"),
    [
        ("none", "", ""),
        ("neighbours", "You deliver. ", "\n\nA new paragraph."),
        ("paragraph", "🙂 We bake. You deliver. ", ""),
        ("document", "🙂 We bake. You deliver. ", "\n\nA new paragraph. The end."),
    ],
)
def test_the_context_follows_the_setting(document, lead, ann, context, before, after):
    lead.patch("", context=context)
    (unit,) = (each for each in ann.work(lambda _: []) if each["text"] == "They pay.")
    assert (unit["before"], unit["after"]) == (before, after)


def test_a_narrow_context_cannot_be_looked_up_elsewhere(document, lead, ann):
    lead.patch("", context="none")
    (answered,) = ann.work(lambda _: [], 1)
    ann.get(f"documents/{document}", 403)
    ann.post(f"units/{answered['unit']}/merge", 403)
    answer_in_place(ann, {"id": answered["unit"] + 1}, skipped=True, expect=403)
    assert [unit["id"] for unit in ann.get("units")["units"]] == [answered["unit"]]
    lead.patch("", browsing=True)
    assert ann.get("units")["total"] == 5


def test_split_and_merge_change_what_is_asked_and_exported(document, lead, ann):
    units = read(ann, document)
    ann.post(f"units/{units[0]['id']}/split", at=TEXT.index(" bake"))
    ann.post(f"units/{units[1]['id']}/merge")
    expected = ["🙂 We", "bake.", "You deliver. They pay.", "A new paragraph.", "The end."]
    assert texts(ann, document) == expected
    lead.settle()
    assert sorted(unit["text"] for unit in ann.work(lambda _: [])) == sorted(expected)
    assert [TEXT[u["start"] : u["end"]] for u in lead.export()[0]["units"]] == expected


def test_a_split_needs_text_on_both_sides_and_a_merge_a_next_unit(document, ann):
    units = read(ann, document)
    for at in (-5, units[1]["start"], units[1]["end"], 10**9):
        ann.post(f"units/{units[1]['id']}/split", 400, at=at)
    ann.post(f"units/{units[-1]['id']}/merge", 400)


def test_answered_and_claimed_units_keep_their_boundaries_but_skipped_ones_do_not(lead, ann, bob):
    lead.patch("", goal="code_all")
    lead.import_lines([{"text": TEXT}])
    lead.start()
    answered, skipped = ann.claim(2)
    ann.answer(answered, "Other")
    ann.answer(skipped, skipped=True, skip_reason="Wrong boundaries")
    (held,) = bob.claim()
    ann.post(f"units/{answered['unit']}/merge", 409)
    ann.post(f"units/{held['unit']}/split", 409, at=held["start"] + 4)
    bob.post(f"units/{skipped['unit']}/merge")
    assert bob.answer(held, "Other", expect=404)["code"] == "no_assignment"
    assert "You deliver. They pay." in [unit["text"] for unit in ann.work(lambda _: [])]


@pytest.mark.parametrize("seed", range(2))
def test_any_mix_of_ways_to_answer_gives_every_unit_its_overlap(lead, ann, bob, seed):
    rng = random.Random(seed)
    lead.patch("", overlap=2, batch_size=10, reference_size=12)
    lines = [line["text"] for line in sentences(204, seed)]
    lead.import_lines([{"text": " ".join(lines[n : n + 6])} for n in range(0, 204, 6)])
    lead.post("start")
    documents = [row["id"] for row in lead.get("documents", limit=100)["documents"]]
    for _ in range(60):
        person, other = rng.sample([ann, bob], 2)
        other.claim()
        unit = rng.choice(read(person, rng.choice(documents)))
        act = rng.choice(["queue", "read", "split", "merge", "bulk"])
        if act == "queue":
            person.work(truth, 3)
        elif act == "read" and unit["open"]:
            assert answer_in_place(person, unit, "Other")["counted"]
        elif act == "bulk":
            edit = lead.post("bulk-edits", selection={"text": "team"}, labels=[], complete=True)
            person.work(truth, 2)
            lead.delete(f"bulk-edits/{edit['id']}")
        elif act != "read":
            url = person.url(f"units/{unit['id']}/{act}")
            assert person.http.post(url, json={"at": unit["start"] + 9}).status_code < 500
    while ann.work(truth) + bob.work(truth):
        pass

    seats = Assignment.objects.filter(state__in=SEATED).values_list("unit", "annotator")
    coders = (ann.id, bob.id)
    everyone = [(unit.id, coder) for unit in Unit.objects.all() for coder in coders]
    assert sorted(seats) == sorted(everyone)
    progress = lead.get("progress")
    assert progress["units"] == progress["double_coded"] == Unit.objects.count()
    assert progress["reference"]["answered"] == progress["reference"]["target"]


def test_a_document_that_a_colleague_is_reading_keeps_its_boundaries(document, ann, bob):
    unit = read(ann, document)[-1]
    bob.post(f"units/{unit['id']}/split", 409, at=unit["start"] + 3)
    assert bob.get("documents/next")["id"] is None
    ann.work(lambda _: [], 1)
    assert bob.get("documents/next")["id"] == document


def test_only_the_part_of_the_reserve_that_the_sample_reaches_gets_two_readers(lead, ann, bob):
    lead.patch("", reference_size=5)
    lead.import_lines([{"text": " ".join(line["text"] for line in sentences(210))}])
    lead.post("start")
    document = ann.get("documents/next")["id"]
    lowest = list(Unit.objects.order_by("key").values_list("id", flat=True)[:10])
    for unit in lowest:
        answer_in_place(ann, {"id": unit}, "Other")
    still_open = {unit["id"] for unit in read(bob, document) if unit["open"]}
    assert still_open & set(lowest) == set(lowest[:5])


def test_an_imported_answer_counts_again_after_a_skip(lead, ann):
    lead.import_lines([labelled(sentences(1)[0], "Other", annotator="ann")])
    lead.post("start")
    (unit,) = ann.get("units")["units"]
    answer_in_place(ann, unit, skipped=True, base_revision=1)
    assert answer_in_place(ann, unit, "Other", base_revision=2)["counted"]


def test_units_skipped_while_reading_do_not_end_the_queue(lead, ann):
    lead.patch("", goal="code_all", batch_size=5)
    lead.import_lines(sentences(40))
    lead.start()
    for unit in ann.get("units", limit=38)["units"]:
        answer_in_place(ann, unit, skipped=True)
    assert len(ann.work(truth)) == 2


def test_a_late_answer_takes_the_seat_that_falls_free(document, lead, ann, bob):
    unit = read(ann, document)[0]
    answer_in_place(ann, unit, "Other")
    assert not answer_in_place(bob, unit, "Offer")["counted"]
    answer_in_place(ann, unit, skipped=True, base_revision=1)
    assert lead.export()[0]["units"][0]["labels"] == ["Offer"]
    assert lead.get("units", label=lead.label("Offer"))["total"] == 1
