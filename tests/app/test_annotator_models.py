"""A model for each annotator, and the choice of whose answers are learned."""

import pytest

from tests.support.autocoding import apply, freeze
from tests.support.corpora import labelled, sentences, truth


def as_kim_reads(line):
    """Kim also takes every mention of the office for a kind of leave."""
    return sorted({*truth(line), *["Offer/Leave"] * ("office" in line["text"].lower())})


@pytest.fixture
def compared(lead):
    lines = sentences(330)
    lead.patch("", reference_size=0)
    lead.import_lines(
        [labelled(line, *truth(line), annotator="lee") for line in lines[:300]]
        + [labelled(line, *as_kim_reads(line), annotator="kim") for line in lines[:300]]
        + lines[300:]
    )
    lead.post("annotator-models")
    lead.settle()
    return lead.get("annotator-models")


def test_it_takes_two_annotators(lead):
    assert lead.get("annotator-models")["result"] is None
    lead.import_lines([labelled(line, *truth(line), annotator="lee") for line in sentences(80)])
    lead.post("annotator-models")
    assert "two annotators" in lead.settle()[0]["error"]
    assert "Compare" in lead.put("teaching", 409, teaching="hybrid")["detail"]
    lead.put("teaching", 400, teaching="annotator")
    lead.put("teaching", 400, teaching="annotator", annotator=lead.id)


def test_a_label_read_differently_is_flagged_with_the_words_behind_it(lead, compared):
    result = compared["result"]
    labels = {label["path"]: label for label in result["labels"]}
    people = {person["name"]: person["id"] for person in result["annotators"]}
    assert (result["shared"], result["tested"], compared["outdated"]) == (True, 300, False)
    assert {path: label["standing"] for path, label in labels.items()} == {
        **dict.fromkeys(labels, "alike"),
        **dict.fromkeys(("Offer", "Offer/Leave"), "flagged"),
        "Other": "undefined",
    }
    cells = {(c["model"], c["answers"]): c for c in labels["Offer/Leave"]["cells"]}
    own, other = cells[people["lee"], people["lee"]], cells[people["lee"], people["kim"]]
    assert other["drop"]["value"] == pytest.approx(own["auc"]["value"] - other["auc"]["value"])
    words = {each["annotator"]: each["words"] for each in labels["Offer/Leave"]["words"]}
    assert "office" in words[people["kim"]][:3] and "office" not in words[people["lee"]][:3]
    assert result["chosen_on"] + result["trials"][0]["auc"]["n"] == 300

    lead.patch("", drop_limit=0.5)
    assert "flagged" not in {
        x["standing"] for x in lead.get("annotator-models")["result"]["labels"]
    }
    lead.import_lines(sentences(1, prefix="late"))
    assert lead.get("annotator-models")["outdated"]


def test_the_model_learns_each_label_from_whom_the_lead_chose(lead, compared):
    def gives_the_office_leave():
        freeze(lead)
        apply(lead, best_guess=True)
        coded = [line for line in lead.export(auto_codes=True) if "model" in line["units"][0]]
        doubtful = [x for x in coded if as_kim_reads(x) != truth(x)]
        assert len(doubtful) > 5
        return sum("Offer/Leave" in x["units"][0]["labels"] for x in doubtful) / len(doubtful)

    people = {person["name"]: person["id"] for person in compared["result"]["annotators"]}
    choices = {each["path"]: each for each in lead.get("teaching")["choices"]}
    assert {path: each["why"] for path, each in choices.items()} == {
        **dict.fromkeys(choices, "best"),
        "Offer/Leave": "read_differently",
        "Other": "too_few",
    }
    lead.put("teaching", teaching="annotator", annotator=people["kim"])
    assert gives_the_office_leave() > 0.8

    leave = f"teaching/{lead.label('Offer/Leave')}"
    lead.put("teaching", teaching="hybrid")
    choice = lead.put(leave, annotator=people["lee"])["choices"][3]
    assert (choice["teacher"], choice["proposed"], choice["overridden"]) == (
        people["lee"],
        None,
        True,
    )
    assert gives_the_office_leave() == 0
    lead.put(leave, annotator=people["kim"])
    assert gives_the_office_leave() > 0.8
    assert lead.get("auto-coding")["model"]["teaching"] == "hybrid"
    assert lead.delete(leave)["choices"][3] == choices["Offer/Leave"]
    lead.put(f"teaching/{lead.label('Offer')}", 404, annotator=None)


def test_words_are_withheld_from_someone_who_may_still_be_asked(lead, compared):
    lead.patch("", overlap=3)
    result = lead.invite("rae", "reviewer").get("annotator-models")["result"]
    assert result["words_withheld"]
    assert not any(label["words"] for label in result["labels"])


def test_the_hybrid_follows_an_imported_annotator_who_becomes_a_member(lead, compared):
    lee = next(each["id"] for each in compared["result"]["annotators"] if each["name"] == "lee")
    before = [each["teacher"] for each in lead.put("teaching", teaching="hybrid")["choices"]]
    member = lead.invite("lee").id
    lead.post(f"members/{member}/link", imported=lee)
    after = [each["teacher"] for each in lead.get("teaching")["choices"]]
    assert lee in before and after == [member if each == lee else each for each in before]
