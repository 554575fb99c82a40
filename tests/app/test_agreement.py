import csv
import io

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation_app.models import Unit
from tests.support.corpora import CUES, labelled, sentences, truth
from tests.support.teams import import_answers, import_two_coders, row_of


@pytest.mark.parametrize(
    ("count", "uncoded", "basis"),
    [(150, 30, "double_coded"), (700, 30, "reference"), (700, 0, "double_coded")],
)
def test_kappa_matches_scikit_learn_on_the_units_that_it_names(lead, count, uncoded, basis):
    steps = import_two_coders(lead, count)
    units = Unit.objects.filter(id__lte=Unit.objects.latest("id").id)
    units = units.filter(key__lt=0.15 if basis == "reference" else 1)
    if uncoded:
        lead.invite("ann")
        lead.start()
        lead.import_lines(sentences(uncoded, prefix="later"))
    names = list(units.values_list("document__name", flat=True))
    agreement = lead.get("agreement")
    assert (agreement["basis"], agreement["units"]) == (basis, len(names))

    rows = {row["id"]: row["cohen"] for row in agreement["labels"]}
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
    kappa = lead.get("agreement")["labels"][-1]["cohen"]
    assert kappa["value"] == pytest.approx(cohen_kappa_score(*decisions))


def test_no_overlap_is_undefined_and_not_perfect(lead):
    first, second = sentences(2)
    lead.import_lines(
        [labelled(first, "Other", annotator="kim"), labelled(second, "Other", annotator="lee")]
    )
    agreement = lead.get("agreement")
    figures = [agreement["fine"]["alpha"], *(row["cohen"] for row in agreement["labels"])]
    assert all(figure["value"] is None and figure["reason"] for figure in figures)


def test_earlier_answers_do_not_count_as_agreeing_on_a_new_label(lead):
    import_two_coders(lead, 50)
    lead.define("Fresh")
    assert lead.get("agreement")["labels"][-1]["cohen"]["n"] == 0


def test_the_order_of_labels_means_nothing_and_a_subset_partly_agrees(lead):
    same = {"kim": ["Offer/Pay", "Other"], "lee": ["Other", "Offer/Pay"]}
    import_answers(lead, *[same, {"kim": [], "lee": []}] * 6)
    agreement = lead.get("agreement")
    assert {agreement["fine"][name]["value"] for name in ("cohen", "fleiss", "alpha")} == {1}
    import_answers(lead, {"kim": ["Offer/Pay", "Other"], "lee": ["Offer/Pay"]})
    labels = lead.get("agreement")["labels"]
    assert row_of(labels, "Pay")["cohen"]["value"] == 1 > row_of(labels, "Other")["cohen"]["value"]


def test_one_answer_throughout_is_undefined_with_full_observed_agreement(lead):
    import_answers(lead, *[{"kim": ["Other"], "lee": ["Other"]}] * 3)
    kappa = lead.get("agreement")["fine"]["cohen"]
    assert (kappa["value"], kappa["observed"]) == (None, 1) and "100%" in kappa["reason"]


def test_it_says_which_labels_are_weak_and_opens_the_units_behind_each_figure(lead):
    firm = [{"kim": ["Other"], "lee": ["Other"]}] * 40
    pay, leave = ["Offer/Pay"], ["Offer/Leave"]
    weak = [{"kim": pay, "lee": pay}] * 6 + [{"kim": pay, "lee": leave}] * 9
    units = import_answers(lead, *firm, *weak)
    agreement = lead.get("agreement")
    verdicts = {row["name"]: row["verdict"] for row in agreement["labels"]}
    assert [verdicts[name] for name in ("Other", "Offer", "Pay", "Social")] == [
        *("reliable", "reliable", "unreliable", "unknown")
    ]
    pay, leave = lead.label("Offer/Pay"), lead.label("Offer/Leave")
    assert agreement["discuss"] == [leave, pay]
    assert agreement["confusions"] == [{"first": pay, "second": leave, "pairs": 9}]

    def behind(**query):
        return [unit["id"] for unit in lead.get("agreement/units", limit=200, **query)["units"]]

    assert behind(label=pay) == behind(label=leave, other=pay) == behind() == units[-9:]
    assert behind(label=pay, which="given") == units[-15:] and behind(which="all") == units
    assert behind(label=lead.label("Offer")) == []
    lead.get("agreement/units", 400, label=987654)


def test_filters_by_annotator_and_metadata_and_the_matrix(lead):
    three = {"kim": ["Other"], "lee": ["Other"], "max": ["Offer/Pay"]}
    import_answers(lead, *[three] * 3, meta={"sector": "IT"})
    import_answers(lead, *[{"kim": [], "lee": []}] * 2, meta={"sector": "Law"})
    matrix = lead.get("agreement/matrix")
    kim, lee, max_ = (person["id"] for person in matrix["annotators"])
    assert [
        (p["first"], p["second"], p["percent"]["value"], p["cohen"]["n"]) for p in matrix["pairs"]
    ] == [*((kim, lee, 1, 5), (kim, max_, 0, 3), (lee, max_, 0, 3))]

    def seen(**query):
        agreement = lead.get("agreement", **query)
        return agreement["units"], agreement["annotators"], agreement["fine"]["percent"]["value"]

    assert seen(annotators=[kim, lee]) == (5, 2, 1)
    assert (
        seen(annotators=[max_]) == seen(field="sector", value="IT") == (3, 3, pytest.approx(1 / 3))
    )
    assert seen(field="sector", value="Farming") == (0, 0, None)


def test_filters_by_round_guideline_and_suggestions_and_an_ended_round_stays(begin, lead, ann, bob):
    begin(30, overlap=2, batch_size=10)
    first = ann.work(truth, 10)
    bob.work(lambda _: ["Other"], 10)
    lead.post("guidelines", text="Be careful.", base_version=0)
    lead.post("rounds", number=2)
    lead.post("iterations")
    lead.settle()
    later = ann.work(truth)
    bob.work(truth)
    shown = sum(bool(unit["suggestion"]) for unit in later)

    def seen(**query):
        agreement = lead.get("agreement", **query)
        return agreement["units"], agreement["fine"]["percent"]["value"]

    assert seen(round=1) == seen(guideline=0) == (10, 0)
    assert seen(round=2) == seen(guideline=1) == (20, 1)
    assert seen(suggestions=True) == (shown, 1) and seen(suggestions=False)[0] == 30 - shown
    ann.answer(first[0], "Other", base_revision=1)
    assert seen(round=1) == (10, 0) and seen(round=2) == (20, 1)
    trend = lead.get("agreement/trend", label=lead.label("Skills"))
    assert [(each["units"], each["cohen"]["value"]) for each in trend] == [(10, 0), (20, 1)]


def test_skipping_after_seeing_a_colleagues_answer_hides_no_disagreement(begin, lead, ann):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(1, overlap=2)
    ann.work(lambda _: ["Other"])
    (unit,) = lead.work(lambda _: ["Offer/Pay"])
    lead.export()
    lead.answer(unit, skipped=True, base_revision=1)
    assert lead.get("agreement")["fine"]["percent"]["value"] == 0


def test_spans_show_f1_and_counts_beside_the_token_level_figures(lead):
    text = "Ada met Bob and Cy near Di or Ed"
    names = [(0, 3), (8, 11), (16, 18), (24, 26), (30, 32)]

    def line(number, annotator, spans):
        marked = [{"start": start, "end": end, "label": "Name"} for start, end in spans]
        return labelled({"id": f"d{number}", "text": text}, annotator=annotator, spans=marked)

    lead.import_lines([line(0, "kim", names), line(0, "lee", names[:1])])
    lead.import_lines([line(1, "kim", names), line(1, "lee", [(0, 7)])])
    layer = lead.schema()["layers"][1]
    agreement = lead.get("agreement", layer=layer["id"])
    (label,), spans = agreement["labels"], agreement["spans"]
    assert (spans["spans"], spans["exact"], spans["overlapping"]) == (12, 2, 4)
    assert spans["exact_f1"]["value"] == pytest.approx(1 / 6) and label["spans"] == spans
    tokens = [[1, 0] * 4 + [1]] * 2, [[1] + [0] * 8, [1, 1] + [0] * 7]
    flat = [[token for unit in side for token in unit] for side in tokens]
    assert label["cohen"]["value"] == pytest.approx(cohen_kappa_score(*flat))
    assert label["disagreements"] == lead.get("agreement/units", layer=layer["id"])["total"] == 2


def test_tables_download_with_no_cell_that_a_spreadsheet_would_run(lead):
    lead.define("=SUM(A1)")
    import_answers(lead, *[{"@kim": ["=SUM(A1)"], "lee": ["Other"]}, {"@kim": [], "lee": []}] * 6)

    def table(path, **query):
        text = lead.request("GET", path, params=query).content.decode("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(text)))
        assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())
        return rows

    names = ("labels", "overall", "confusions", "pairs", "rounds")
    tables = {name: table("agreement/table", table=name) for name in names}
    assert all(tables.values()) and table("quality/table") and table("cost/table")
    shown = lead.get("agreement")["labels"][-1]["alpha"]
    assert float(tables["labels"][-1]["alpha_low"]) == shown["low"]
    assert tables["pairs"][0]["percent"] == "0.5"


def test_a_correction_after_reading_the_figures_stays_out_of_them(begin, lead, ann):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(1, overlap=2)
    ann.work(lambda _: ["Offer/Pay"])
    (unit,) = lead.work(lambda _: ["Offer/Leave"])
    assert lead.get("agreement")["confusions"]
    lead.answer(unit, "Offer/Pay", base_revision=1)
    assert lead.get("agreement")["fine"]["percent"]["value"] == 0
