"""Prevalence, and the layout of moves."""

import csv
import io
from collections import Counter

import pytest

from tests.support.corpora import labelled, sentences, truth


def computed(lead, **query):
    lead.post("findings")
    lead.settle()
    return lead.get("findings", **query)["result"]


def test_prevalence_is_estimated_for_the_corpus_and_across_metadata(lead, ann):
    lines = sentences(1500)
    for number, line in enumerate(lines):
        technical = truth(line) == ["Skills/Technical"]
        line["meta"] = {"sector": "IT" if technical or number % 3 == 0 else "Care", "n": number}
    lead.patch("", batch_size=300)
    lead.import_lines(lines)
    assert lead.get("findings")["result"] is None
    lead.get("findings/table", 409)
    lead.start()
    ann.work(truth, 300)

    result = computed(lead, field="sector")
    assert (result["units"], result["answered"], result["compared_across"]) == (
        1500,
        300,
        ["sector"],
    )
    assert result["sample"] == lead.get("progress")["reference"]["answered"]
    true = Counter(truth(line)[0] for line in lines)
    for label in (each for each in result["labels"] if each["parent"]):
        found, alone = label["prevalence"], label["sample_alone"]
        assert found["low"] <= true[label["path"]] / 1500 <= found["high"]
        assert found["high"] - found["low"] < (alone["high"] - alone["low"]) / 2
    care, technical = result["groups"][0], 1
    assert (care["value"], care["labels"][technical]["counted"]) == ("Care", 0)
    assert care["labels"][technical]["difference"]["high"] < 0

    text = lead.request("GET", "findings/table", params={"field": "sector"}).text
    rows = list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))
    assert Counter(row["group"] for row in rows) == {"": 7, "Care": 7, "IT": 7}
    lead.get("findings", 404, field="n")
    assert not lead.get("findings")["outdated"]
    ann.work(truth, 1)
    assert lead.get("findings")["outdated"]


def test_a_corpus_that_people_have_coded_is_simply_counted(lead):
    def ad(number, *labels):
        units = [{"start": 4 * i, "end": 4 * i + 3, "labels": [x]} for i, x in enumerate(labels)]
        return {"id": f"ad-{number}", "text": "Ab. " * len(labels), "units": units}

    lead.import_lines(
        [ad(number, "Skills/Social", "Offer/Pay") for number in range(10)]
        + [ad(10, *["Skills/Social"] * 4, "Other")]
    )
    result = computed(lead)
    social = next(each for each in result["labels"] if each["path"] == "Skills/Social")
    assert social["prevalence"] == {
        "value": 0.56,
        "low": 0.56,
        "high": 0.56,
        "n": 25,
        "reason": None,
    }
    skills, offer, other = result["moves"]
    assert [move["documents"] for move in result["moves"]] == [11, 10, 1]
    assert (skills["followed_by"], offer["followed_by"]) == ([3, 10, 1], [0, 0, 0])
    assert skills["positions"] == pytest.approx([5, 5, 3, 1, 0])
    assert other["positions"] == pytest.approx([0, 0, 0, 0, 1])


def test_without_a_reference_sample_prevalence_is_undefined(lead):
    lines = sentences(100)
    lead.import_lines([labelled(line, *truth(line)) for line in lines[:50]] + lines[50:])
    for label in computed(lead)["labels"]:
        assert label["prevalence"]["value"] is None
        assert "reference sample" in label["prevalence"]["reason"]
