"""Samples of documents: how they are drawn, and what the queue does with one."""

import random
from collections import Counter

import pytest

from annotation_app.actions.samples import allocate_equally, allocate_in_proportion
from tests.support.corpora import labelled, sentences, truth

SECTORS = ["IT"] * 30 + ["Care"] * 14 + [["Law", "Care"]] + ["Law"] * 2 + [None] * 3


def by_sector():
    lines = sentences(len(SECTORS))
    return [line | {"meta": {"sector": s}} for line, s in zip(lines, SECTORS, strict=True)]


def draw(lead, expect=None, **design):
    return lead.post("samples", expect, name="Pilot", **design)


def units_of(reader, sample):
    return reader.get("units", sample=sample["id"], limit=200)["units"]


def names_in(reader, sample):
    return {unit["document"] for unit in units_of(reader, sample)}


def table(strata):
    return [(stratum["value"], stratum["documents"], stratum["drawn"]) for stratum in strata]


def test_allocations_add_up_and_are_as_fair_as_whole_numbers_allow():
    rng = random.Random(1)
    for _ in range(2000):
        counts = [rng.randint(1, rng.choice([3, 30, 3000])) for _ in range(rng.randint(1, 12))]
        total = sum(counts)
        size = rng.randint(len(counts), total)
        shares, equal = allocate_in_proportion(counts, size), allocate_equally(counts, size)
        assert sum(shares) == sum(equal) == size

        excess = [drawn * total - count * size for drawn, count in zip(shares, counts, strict=True)]
        assert all(abs(each) < total for each in excess)
        # Otherwise moving one document to another stratum would bring both closer to their quotas.
        assert max(excess) - min(excess) <= total
        for drawn, count in zip(equal, counts, strict=True):
            assert 1 <= drawn <= count
            assert drawn == count or drawn >= max(equal) - 1


@pytest.mark.parametrize(("equal", "drawn"), [(False, [6, 12, 1, 1]), (True, [7, 8, 2, 3])])
def test_a_stratified_sample_is_drawn_as_its_preview_says(lead, equal, drawn):
    lead.import_lines(by_sector())
    design = {"size": 20, "field": "sector", "equal": equal}
    values = ["Care", "IT", "Law", None]
    expected = list(zip(values, [15, 30, 2, 3], drawn, strict=True))
    assert table(lead.get("samples/preview", **design)) == expected
    assert lead.get("samples") == []

    sample = draw(lead, **design)
    assert table(sample["strata"]) == expected
    assert (sample["size"], sample["population"], sample["units"]) == (20, 50, 20)
    sectors = [SECTORS[int(name.removeprefix("doc-"))] for name in names_in(lead, sample)]
    found = Counter(min(sector) if isinstance(sector, list) else sector for sector in sectors)
    assert [found[value] for value in values] == drawn
    assert lead.invite("rev", "reviewer").get("samples") == [sample]


def test_the_recorded_seed_repeats_a_sample_in_another_project(admin, lead):
    other = admin.create_project()
    for project in (lead, other):
        project.import_lines(sentences(50))
    first = draw(lead, size=10)
    assert names_in(other, draw(other, size=10, seed=first["seed"])) == names_in(lead, first)
    # A published seed must draw the same documents in every later version.
    assert names_in(lead, draw(lead, size=3, seed=0)) == {"doc-35", "doc-40", "doc-25"}


def test_strata_that_tie_for_a_document_each_have_a_chance(lead):
    lines = sentences(4)
    lead.import_lines([line | {"meta": {"half": n // 2}} for n, line in enumerate(lines)])
    previews = [lead.get("samples/preview", size=3, field="half", seed=seed) for seed in range(10)]
    assert {strata[0]["drawn"] for strata in previews} == {1, 2}


def test_a_design_that_cannot_be_drawn_is_refused(lead):
    assert "larger than the corpus" in draw(lead, 400, size=1)["detail"]
    lead.import_lines(by_sector())
    assert "larger than the corpus" in draw(lead, 400, size=51)["detail"]
    assert "4 strata" in draw(lead, 400, size=3, field="sector")["detail"]
    assert "No document has" in draw(lead, 400, size=5, field="town")["detail"]
    assert lead.get("samples") == []
    assert draw(lead, size=50, field="sector")["units"] == 50


def test_strata_are_not_shown_to_someone_from_whom_answers_are_withheld(lead):
    first, *rest = by_sector()
    lead.patch("", overlap=2)
    lead.import_lines([labelled(first, "Other", annotator="kim"), *rest])
    draw(lead, size=10, field="sector")
    coder = lead.invite("coder", "lead")

    assert "withheld" in draw(coder, 409, size=10, field="sector")["detail"]
    coder.get("samples/preview", 409, size=10, field="sector")
    assert coder.get("samples")[0]["strata"] is None
    assert table(draw(coder, size=10)["strata"]) == [(None, 50, 10)]

    coder.post("reveal", confirm=True)
    assert len(draw(coder, size=10, field="sector")["strata"]) == 4


def test_a_sample_is_deleted_only_in_its_project_and_while_nobody_works_on_it(admin, lead):
    lead.import_lines(sentences(10))
    sample = draw(lead, size=5)["id"]
    admin.create_project().delete(f"samples/{sample}", 404)
    lead.delete(f"samples/{10**30}", 404)
    lead.patch("", sample=sample)
    lead.delete(f"samples/{sample}", 409)
    lead.patch("", sample=None)
    lead.delete(f"samples/{sample}")
    assert lead.get("samples") == []
    assert lead.get("units")["total"] == 10


@pytest.mark.parametrize("overlap", [1, 2])
@pytest.mark.parametrize("goal", ["code_all", "train_model"])
def test_the_queue_serves_the_sample_with_reference_units_and_then_ends(
    lead, ann, bob, begin, goal, overlap
):
    begin(600, goal=goal, overlap=overlap, batch_size=20)
    lead.settle()
    sample = draw(lead, size=80, seed=1)
    lead.patch("", sample=sample["id"])
    wanted = {unit["id"] for unit in units_of(lead, sample)}

    served = []
    while lead.settle() and (done := ann.work(truth, 10) + bob.work(truth, 10)):
        served += done
    answers = Counter(assignment["unit"] for assignment in served)
    suggested = {assignment["unit"] for assignment in served if assignment["suggestion"]}
    assert all(answers[unit] >= overlap for unit in wanted)
    assert suggested
    assert suggested <= wanted
    outside = answers.keys() - wanted
    assert {answers[unit] for unit in outside} == {2}
    assert 0.1 < len(outside) / len(answers) < 0.25
    assert len(outside) <= lead.get("progress")["reference"]["answered"]

    lead.patch("", sample=None)
    lead.settle()
    assert ann.claim()


def test_undoing_an_import_forgets_the_samples_that_were_drawn_from_it(lead, ann):
    source = lead.import_files({"a.jsonl": sentences(4)})
    lead.patch("", sample=lead.post("samples", name="Pilot", size=2)["id"])
    lead.delete(f"imports/{source['id']}")
    lead.import_lines(sentences(3, prefix="new"))
    lead.start()
    assert lead.get("samples") == [] and len(ann.work(lambda _: [])) == 3
