import random

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation_app.models import Unit
from tests.support.corpora import CUES, labelled, sentences, truth


def import_two_coders(lead, count):
    """Returns each coder's step by document."""
    rng = random.Random(1)
    lines = sentences(count)
    steps = {
        name: {
            line["id"]: truth(line)[0] if rng.random() < 0.8 else rng.choice(list(CUES))
            for line in lines
        }
        for name in ("kim", "lee")
    }
    lead.import_lines(
        [
            labelled(line, steps[name][line["id"]], annotator=name)
            for name in steps
            for line in lines
        ]
    )
    return steps


@pytest.mark.parametrize(("count", "basis"), [(150, "double_coded"), (700, "reference")])
def test_kappa_matches_scikit_learn_on_the_units_that_it_names(lead, count, basis):
    steps = import_two_coders(lead, count)
    units = Unit.objects.filter(key__lt=0.15 if basis == "reference" else 1)
    names = list(units.values_list("document__name", flat=True))
    agreement = lead.get("agreement")
    assert (agreement["basis"], agreement["units"]) == (basis, len(names))

    rows = {row["id"]: row["kappa"] for row in agreement["labels"]}
    for path in ["Skills", "Offer", *CUES]:
        decisions = [[given[name].startswith(path) for name in names] for given in steps.values()]
        kappa = rows[lead.label(path)]
        assert kappa["value"] == pytest.approx(cohen_kappa_score(*decisions))
        assert kappa["low"] < kappa["value"] < kappa["high"] and kappa["n"] == len(names)
    assert rows[lead.label("Other")]["value"] is None and rows[lead.label("Other")]["reason"]


def test_one_long_document_has_a_kappa_too(lead):
    units = {
        name: [
            {"start": 2 * i, "end": 2 * i + 1, "labels": ["Other"] * (i % period < 2)}
            for i in range(60)
        ]
        for name, period in (("kim", 4), ("lee", 8))
    }
    lead.import_lines([{"text": "x " * 60, "annotator": n, "units": units[n]} for n in units])
    decisions = [[bool(unit["labels"]) for unit in own] for own in units.values()]
    kappa = lead.get("agreement")["labels"][-1]["kappa"]
    assert kappa["value"] == pytest.approx(cohen_kappa_score(*decisions))


def test_no_overlap_is_undefined_and_not_perfect(lead):
    first, second = sentences(2)
    lead.import_lines(
        [labelled(first, "Other", annotator="kim"), labelled(second, "Other", annotator="lee")]
    )
    agreement = lead.get("agreement")
    figures = [agreement["moves"], *(row["kappa"] for row in agreement["labels"])]
    assert all(figure["value"] is None and figure["reason"] for figure in figures)


def test_earlier_answers_do_not_count_as_agreeing_on_a_new_label(lead):
    import_two_coders(lead, 50)
    lead.define("Fresh")
    assert lead.get("agreement")["labels"][-1]["kappa"]["n"] == 0
