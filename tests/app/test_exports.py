import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation_app.models import Annotator, Resolution, Unit
from tests.support.corpora import OUTLINE, labelled, sentences, truth


def table(lead, **options):
    text = lead.request("GET", "export", params={"format": "csv", **options}).content
    return list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"), newline="")))


def empty_project(admin):
    """Its lead does not code, so the answers to units that are still open are not withheld."""
    project = admin.create_project()
    project.patch(f"members/{project.id}", codes=False)
    return project


def coded(lead, **answers):
    (line,) = sentences(1)
    lead.import_lines([labelled(line, *labels, annotator=name) for name, labels in answers.items()])


def test_one_answer_is_exported_at_once_and_zero_is_counted_first(begin, lead, ann):
    begin(3, overlap=2)
    assert lead.get("export/summary")["answered"] == 0
    assert lead.export(answered_only=True) == []
    ann.work(lambda _: ["Other"], 1)
    assert lead.get("export/summary")["answered"] == 1
    (line,) = lead.export(answered_only=True)
    assert (line["units"][0]["labels"], line["units"][0]["source"]) == (["Other"], "sole")
    assert len(lead.export()) == 3


def test_every_annotator_has_a_row(lead):
    coded(lead, kim=["Other"], lee=["Offer/Pay"])
    rows = table(lead, labels="annotators")
    assert [(row["annotator"], row["labels"]) for row in rows] == [
        ("kim", "Other"),
        ("lee", "Offer/Pay"),
    ]


def test_final_labels_settle_what_is_agreed_and_show_the_tie(lead):
    coded(lead, kim=["Other", "Offer/Pay"], lee=["Offer/Leave", "Other"])
    (unit,) = lead.export()[0]["units"]
    assert unit["labels"] == ["Offer", "Other"]
    assert (unit["disputed"], unit["source"]) == (["Offer/Pay", "Offer/Leave"], "majority")
    assert "Offer/Pay" in table(lead)[0]["disputed"]


def test_a_tie_does_not_read_as_no_label_and_comes_back_as_not_asked(admin, lead):
    coded(lead, kim=["Other"], lee=["Offer/Pay"])
    (row,) = table(lead)
    assert (row["labels"], row["moves"], row["state"]) == ("", "", "disputed")
    assert lead.get("export/summary")["disputed"] == 1

    other = admin.create_project(multiple=True)
    other.define(OUTLINE)
    other.import_files({"x.csv": lead.request("GET", "export", params={"format": "csv"}).content})
    (unit,) = other.export()[0]["units"]
    assert (unit["labels"], unit["not_asked"]) == ([], ["Offer", "Offer/Pay", "Other"])


def test_moves_and_steps_have_columns_of_their_own(lead):
    coded(lead, kim=["Offer/Pay", "Offer/Leave", "Other"])
    (row,) = table(lead)
    assert (row["moves"], row["steps"], row["state"]) == ("Offer; Other", "Pay; Leave", "answered")


def test_a_withheld_unit_has_one_row_and_its_tie_is_not_counted(lead):
    lead.patch("", overlap=3)
    lead.patch(f"members/{lead.id}", codes=True)

    def line(name, *answers):
        units = [{"start": 3 * n, "end": 3 * n + 2} for n in range(3)]
        for unit, label in zip(units, answers, strict=False):
            unit["labels"] = [label]
        return {"id": "d", "annotator": name, "text": "A. B. C.", "units": units}

    lead.import_lines([line("kim", "Other", "Other"), line("lee", "Other", "Offer")])
    lead.import_lines([line("max", "Other"), {"text": "Unseen."}])
    assert lead.get("export/summary")["disputed"] == 0
    assert [row["state"] for row in table(lead, answered_only=True)] == ["answered", "withheld"]
    assert [
        (row["id"], row["annotator"], row["state"]) for row in table(lead, labels="annotators")
    ] == [
        ("d#2", "", "withheld"),
        *[("d#1", name, "answered") for name in ("kim", "lee", "max")],
    ]


def test_a_resolution_decides_and_overwrites_no_answer(lead):
    coded(lead, kim=["Other"], lee=["Other"])
    Resolution.objects.create(
        unit=Unit.objects.get(),
        reviewer=Annotator.objects.get(name="lead"),
        answer={str(lead.layer): {"labels": [lead.label("Offer/Pay")]}},
        schema_version=lead.schema()["version"],
    )
    (unit,) = lead.export()[0]["units"]
    assert (unit["labels"], unit["source"]) == (["Offer/Pay"], "resolution")
    assert [line["units"][0]["labels"] for line in lead.export(labels="annotators")] == [
        ["Other"]
    ] * 2


def test_no_label_skipped_and_unseen_stay_apart(lead):
    units = [
        {"start": 0, "end": 2, "labels": [], "via": "import"},
        {"start": 3, "end": 5, "skipped": True, "via": "import"},
        {"start": 6, "end": 8},
    ]
    lead.import_lines([{"text": "A. B. C.", "units": units}])
    assert lead.export(labels="annotators")[0]["units"] == units
    assert [row["state"] for row in table(lead)] == ["answered", "skipped", "unanswered"]


def test_a_download_shows_the_moment_at_which_it_began(begin, lead, ann):
    begin(2)
    (unit,) = ann.work(lambda _: ["Other"], 1)
    with lead.http.stream("GET", lead.url("export")) as download:
        ann.answer(unit, "Offer/Pay", base_revision=1)
        ann.work(lambda _: ["Offer/Pay"])
        assert "Offer/Pay" not in download.read().decode()


def test_a_projects_name_cannot_break_the_header(lead):
    lead.patch("", name='Ünï "x"\r\nSet-Cookie: a')
    header = lead.request("GET", "export").headers["Content-Disposition"]
    assert header.startswith("attachment; filename*=utf-8''") and "\n" not in header


PIECES = ["Ada", " ", "\r\n", "👩‍🔬", "e\u0301", "北京", "שלום", "=1+1", '"', "\u2028", "\x0c"]
LABELS = ["Skills/Social", "Offer/Pay", "Offer/Leave", "Other"]


@st.composite
def lines(draw):
    parts = draw(st.lists(st.lists(st.sampled_from(PIECES), max_size=4), min_size=1, max_size=3))
    texts = ["x" + "".join(part) for part in parts]
    starts = [sum(len(text) + 1 for text in texts[:i]) for i in range(len(texts))]
    result = []
    for name in draw(st.sampled_from([["kim"], ["kim", "lee"]])):
        units, spans = [], []
        for start, text in zip(starts, texts, strict=True):
            end = start + len(text)
            labels = draw(st.sets(st.sampled_from(LABELS), min_size=not units))
            units.append({"start": start, "end": end, "labels": sorted(labels, key=LABELS.index)})
            units[-1]["via"] = "import"
            spans.append({"start": draw(st.integers(start, end - 1)), "end": end, "label": "Tool"})
        line = {"annotator": name, "text": "\n".join(texts), "meta": {"n": [1, "é"]}}
        result.append(line | {"units": units, "spans": spans})
    return result


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines())
def test_exchange_lines_come_back_as_they_went_in(admin, given_lines):
    project = admin.create_project(multiple=True)
    project.define("Skills\n Social\nOffer\n Pay\n Leave\nOther")
    sent = [{"id": "doc"} | line for line in given_lines]
    project.import_lines(sent)
    assert project.export(labels="annotators") == json.loads(json.dumps(sent))


def test_pseudonyms_replace_names_and_what_people_wrote(lead, ann, begin):
    begin(3)
    ann.answer(ann.claim()[0], "Other", comment="Ann was here")
    (line,) = lead.export(labels="annotators", answered_only=True, pseudonyms=True)
    assert line["annotator"] == "Annotator 1" and "comment" not in line["units"][0]


def test_a_suggestion_is_exported_with_its_scores_and_its_model(lead):
    lines = sentences(90)
    lead.import_lines([labelled(line, *truth(line)) for line in lines[:80]] + lines[80:])
    lead.patch(f"members/{lead.id}", codes=True)
    lead.start()
    assert not any("suggested" in line["units"][0] for line in lead.export())
    for line in lead.export(suggestions=True)[80:]:
        unit = line["units"][0]
        assert (unit["suggested"], unit["suggested_by"]) == (truth(line), "iteration 1")
        assert unit["scores"][truth(line)[0]] > 0.5 and "labels" not in unit
    lead.get("export", 400, suggestions=True, format="csv")


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "long.csv", "wide.csv"])
def test_pseudonyms_that_come_back_are_no_further_annotators(lead, name):
    lead.import_lines([labelled(line, "Other", annotator="kim") for line in sentences(3)])
    format = {"a.jsonl": "exchange", "a.csv": "csv"}.get(name, f"csv-{name[:4]}")
    asked = {"format": format, "labels": "annotators", "pseudonyms": True}
    summary = lead.import_files({name: lead.request("GET", "export", params=asked).content})[
        "summary"
    ]
    assert (summary["answers"], summary["known_answers"]) == (0, 3)
