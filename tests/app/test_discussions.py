import pytest

from tests.support.corpora import labelled, truth
from tests.support.teams import final_units, ids_by_name, import_answers

PAY, LEAVE, OTHER = "Offer/Pay", "Offer/Leave", "Other"


@pytest.fixture
def differing(begin, ann, bob):
    """Ann's assignments. On all eight units she gave Pay and Other, and Bob gave Leave."""
    begin(8, overlap=2)
    own = ann.work(lambda _: [PAY, OTHER])
    bob.work(lambda _: [LEAVE])
    return own


def draw(lead, path=PAY, **body):
    return lead.post(f"discussions/{lead.label(path)}", **body)["cases"]


def test_a_handful_is_drawn_without_repeats_and_each_person_gives_a_reason(differing, lead, ann):
    assert len(draw(lead)) == 5
    cases = draw(lead)
    assert len({case["unit"]["id"] for case in cases}) == 8
    lead.post(f"discussions/{lead.label(PAY)}", 409)
    for text in ("First thought.", "It names money."):
        ann.put(f"cases/{cases[0]['id']}/reason", text=text)
    shown = ann.get(f"discussions/{ann.label(PAY)}")["cases"][0]
    assert [(each["name"], each["text"]) for each in shown["reasons"]] == [
        ("ann", "It names money.")
    ]
    assert [answer["name"] for answer in shown["unit"]["answers"]] == ["ann", "bob"]
    assert [(t["open"], t["without_my_reason"]) for t in ann.get("discussions")] == [(8, 7)]


def test_what_is_corrected_after_the_discussion_stays_out_of_agreement(differing, lead, ann):
    draw(lead, count=8)
    ann.get(f"discussions/{ann.label(PAY)}")
    ann.answer(differing[0], LEAVE, base_revision=1)
    assert lead.get("agreement")["fine"]["percent"]["value"] == 0


def test_a_case_is_hidden_from_whoever_may_still_be_asked_its_unit(differing, lead):
    (case,) = draw(lead, count=1)
    cy = lead.invite("cy")
    lead.post("rounds", number=2, overlap=3, top_up=True)
    assert cy.get("discussions") == cy.get(f"discussions/{cy.label(PAY)}")["cases"] == []
    cy.put(f"cases/{case['id']}/reason", 404, text="Hm.")
    lead.post(f"discussions/{lead.label(PAY)}", 409)
    cy.work(truth)
    assert len(cy.get("discussions")) == 1


def test_a_rule_enters_the_guidelines_and_settles_only_its_label(differing, lead, ann):
    lead.post("guidelines", text="# Codebook", base_version=0)
    (case,) = draw(lead, count=1)
    outcome, unit = f"cases/{case['id']}/outcome", case["unit"]
    rule = {"outcome": "rule", "rule": "Money is *always* Pay."}
    lead.put(outcome, 400, **rule)
    lead.invite("rev", "reviewer").put(outcome, 403, follow=ann.id, **rule)
    lead.put(outcome, follow=ann.id, **rule)
    lead.put(outcome, 409, follow=ann.id, **rule)
    text = ann.get("guidelines/2")["text"]
    assert text.startswith("# Codebook") and text.count(rule["rule"]) == 1
    assert f"Applies to: “{unit['text']}”" in text
    (final,) = [each for each in final_units(lead) if each["source"] == "resolution"]
    assert (final["labels"], final["disputed"]) == ([PAY], [LEAVE, OTHER])
    assert lead.get("adjudication")["total"] == 8
    # The example tells her the answer, although she never opened the discussion.
    ann.answer(next(a for a in differing if a["unit"] == unit["id"]), LEAVE, base_revision=1)
    assert lead.get("agreement")["fine"]["percent"]["value"] == 0


def test_with_one_label_to_a_unit_following_its_giver_settles_the_unit(lead):
    lead.patch(f"layers/{lead.schema()['layers'][0]['id']}", multiple=False)
    import_answers(lead, {"kim": [PAY], "lee": [OTHER]})
    (case,) = draw(lead)
    lead.put(f"cases/{case['id']}/outcome", outcome="settled", follow=ids_by_name(lead)["kim"])
    assert final_units(lead)[0]["labels"] == [PAY] and lead.get("adjudication")["total"] == 0


def test_a_rule_on_spans_quotes_them_and_markup_stays_text(lead):
    text = "Use <b>C*</b> or [Go](x) *now*"
    spans = {"kim": [{"start": 7, "end": 9, "label": "Tool"}], "lee": []}
    lead.import_lines(
        [labelled({"id": "a", "text": text}, annotator=n, spans=spans[n]) for n in spans]
    )
    (case,) = lead.post(f"discussions/{lead.schema()['layers'][1]['labels'][0]['id']}")["cases"]
    follow = ids_by_name(lead)["kim"]
    lead.put(f"cases/{case['id']}/outcome", outcome="rule", rule="Mark it.", follow=follow)
    escaped = text.replace("<", "&lt;").replace(">", "&gt;")
    assert f"Mark “C*” in: “{escaped}”" in lead.get("guidelines/1")["html"]
    assert lead.export()[0]["spans"][0]["end"] == 9


def test_a_parked_case_returns_in_the_next_round_and_an_escalated_one_goes_first(differing, lead):
    parked, escalated = draw(lead, count=2)
    lead.put(f"cases/{parked['id']}/outcome", outcome="parked")
    lead.put(f"cases/{escalated['id']}/outcome", outcome="escalated")
    assert [(t["open"], t["parked"]) for t in lead.get("discussions")] == [(0, 1)]
    assert lead.get("adjudication")["units"][0]["id"] == escalated["unit"]["id"]
    lead.post("rounds", number=2)
    assert [(t["open"], t["returned"]) for t in lead.get("discussions")] == [(1, 1)]


def test_cases_follow_their_label_through_a_merge(differing, lead):
    draw(lead, OTHER, count=2)
    lead.post(f"labels/{lead.label(OTHER)}/merge", into=lead.label("Skills"))
    assert len(lead.get(f"discussions/{lead.label('Skills')}")["cases"]) == 2


def test_after_a_split_answers_go_back_and_change_final_labels_but_not_agreement(
    begin, lead, ann, bob
):
    begin(12, overlap=2)
    for person in (ann, bob):
        done = person.work(truth)
    affected = {unit["unit"] for unit in done if truth(unit) == [PAY]}
    lead.define("Offer\n    Pension")
    request = {"label": lead.label(PAY)}
    assert lead.get("second-looks/preview", **request)["answers"] == 2 * len(affected) > 0
    lead.post("second-looks", reason="Pensions have a step now.", **request)
    before = lead.get("agreement")

    again = ann.work(lambda _: ["Offer/Pension"])
    assert {unit["unit"] for unit in again} == affected
    assert again[0]["second_look"]["reason"] == "Pensions have a step now."
    assert again[0]["second_look"]["answer"] == {str(lead.layer): {"labels": [lead.label(PAY)]}}
    assert lead.get("agreement") == before and lead.get("adjudication")["total"] == len(affected)

    (first,) = bob.claim()
    bob.answer(first, skipped=True)
    assert lead.get("progress")["double_coded"] == 12
    (sent,) = lead.get("second-looks")
    assert sent["left"] == len(affected) - 1
    lead.delete(f"second-looks/{sent['id']}")
    assert bob.claim() == [] and lead.get("second-looks")[0]["done"]


def test_only_disagreements_can_be_sent_back(begin, lead, ann, bob):
    begin(4, overlap=2)
    differs = ann.work(lambda _: [PAY])[0]["unit"]
    bob.work(lambda unit: [LEAVE if unit["unit"] == differs else PAY])
    lead.post("second-looks", 409, label=lead.label("Offer"), which="disagreed", reason="Why?")
    lead.post("second-looks", label=lead.label(PAY), which="disagreed", reason="See the rule.")
    assert [[unit["unit"] for unit in each.claim(5)] for each in (ann, bob)] == [[differs]] * 2


def test_a_cancelled_second_look_has_given_its_hint_all_the_same(differing, lead, bob):
    lead.post("second-looks", label=lead.label(PAY), reason="These are Pay.")
    shown = bob.claim()[0]
    lead.delete(f"second-looks/{lead.get('second-looks')[0]['id']}")
    bob.answer(shown, PAY, OTHER)
    assert lead.get("agreement")["fine"]["percent"]["value"] == 0


def test_undoing_bulk_work_ends_its_second_look(begin, lead):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(1)
    edit = lead.post("bulk-edits", selection={}, labels=[lead.label(PAY)], complete=True)
    lead.post("second-looks", label=lead.label(PAY), reason="Again.")
    lead.delete(f"bulk-edits/{edit['id']}")
    assert lead.claim() == []


def test_a_rules_example_is_not_asked_of_someone_who_joins_later(differing, lead, ann):
    (case,) = draw(lead, count=1)
    lead.post("rounds", number=2, overlap=3, top_up=True)
    lead.put(f"cases/{case['id']}/outcome", outcome="rule", rule="So.", follow=ann.id)
    asked = {unit["unit"] for unit in lead.invite("cy").work(truth)}
    assert len(asked) == 7 and case["unit"]["id"] not in asked
