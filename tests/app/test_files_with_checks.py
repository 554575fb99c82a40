"""Partial answers, bulk work and annotators' notes in exports and imports."""

import pytest

from annotation_app.models import Annotation, Annotator, Assignment, Round, Unit
from tests.app.test_exports import empty_project, table
from tests.support.corpora import labelled, sentences, truth, with_tools

(LINE,) = sentences(1)
FORMATS = pytest.mark.parametrize(("format", "name"), [("exchange", "x.jsonl"), ("csv", "x.csv")])


def checked(annotator="kim", **keys):
    return LINE | {"annotator": annotator, "units": [{"start": 0, "end": len(LINE["text"])} | keys]}


def said(project, **options):
    (unit,) = project.export(**options)[0]["units"]
    return {key: value for key, value in unit.items() if key not in ("start", "end")}


def counts(project):
    summary = project.get("export/summary")
    return summary["answered"], summary["partial"], summary["answers"]


def store_check(lead, value, **fields):
    seat = Assignment.objects.create(
        project_id=lead.project,
        unit=Unit.objects.get(),
        annotator=Annotator.objects.get(name="lead"),
        round=Round.objects.get(),
        purpose="check",
        state="answered" if value else "skipped",
    )
    Annotation.objects.create(
        assignment=seat,
        revision=1,
        schema_version=lead.schema()["version"],
        answer={str(lead.layer): value} if value else {},
        skipped=not value,
        guideline_version=0,
        **fields,
    )


def test_a_check_never_looks_like_a_complete_answer(lead):
    verdicts = {"accepted": ["Offer/Pay"], "rejected": ["Other"]}
    assert lead.import_lines([checked(**verdicts)])["partial_answers"] == 1
    assert Assignment.objects.get().purpose == "check"
    assert said(lead) == verdicts | {"source": "checks", "answers": 0, "checks": 1}
    assert said(lead, labels="annotators") == verdicts | {"via": "import"}
    (row,) = table(lead, answered_only=True)
    columns = ("state", "labels", "moves", "accepted", "rejected")
    assert [row[name] for name in columns] == ["partial", "", "", "Offer/Pay", "Other"]
    assert counts(lead) == (0, 1, 0)


def test_a_check_votes_and_is_not_counted_as_an_answer(lead):
    lead.import_lines([checked(rejected=["Other"]), labelled(LINE, "Other", "Offer/Pay")])
    assert said(lead) == {
        "labels": ["Offer/Pay"],
        "disputed": ["Other"],
        "source": "sole",
        "answers": 1,
        "checks": 1,
    }
    assert counts(lead) == (1, 0, 1)


@FORMATS
def test_a_tie_between_checks_comes_back_as_nothing(admin, lead, format, name):
    lead.import_lines([checked(accepted=["Other"]), checked("lee", rejected=["Other"])])
    assert "labels" not in said(lead) and table(lead)[0]["state"] == "partial"
    exported = lead.request("GET", "export", params={"format": format}).content
    assert empty_project(admin).import_files({name: exported})["summary"]["answers"] == 0


@pytest.mark.parametrize(
    ("given", "rejected"),
    [
        ("Offer/Pay", ["Skills", "Skills/Technical", "Skills/Social", "Offer/Leave", "Other"]),
        ("Offer", ["Skills", "Skills/Technical", "Skills/Social", "Other"]),
    ],
)
def test_bulk_work_says_so_and_leaves_the_unit_partial(lead, given, rejected):
    lead.import_lines([LINE])
    store_check(lead, {"labels": [lead.label(given)]}, via="bulk")
    provenance = {"source": "checks", "answers": 0, "checks": 1, "via": "bulk"}
    assert said(lead) == {"accepted": [given], "rejected": rejected} | provenance
    lead.import_lines([labelled(LINE, given)])
    assert said(lead) == {"labels": [given], "source": "sole", "answers": 1, "checks": 1}


def test_a_skipped_check_is_not_a_skipped_unit(lead):
    lead.import_lines([LINE])
    store_check(lead, None)
    assert said(lead) == said(lead, labels="annotators") == {}
    assert lead.export(answered_only=True) == []


@FORMATS
def test_checked_labels_beside_complete_spans_come_back_as_both(admin, lead, format, name):
    marked = {"start": 0, "end": 2, "label": "Tool"}
    lead.import_lines([with_tools(LINE) | {"spans": [marked]}])
    lead.import_lines([checked(accepted=["Other"])])
    copy = empty_project(admin)
    copy.import_files({name: lead.request("GET", "export", params={"format": format}).content})
    for project in lead, copy:
        assert "labels" not in said(project) and said(project)["accepted"] == ["Other"]
        assert (project.export()[0]["spans"], counts(project)) == ([marked], (1, 0, 1))


def test_an_imported_check_takes_no_seat(begin, lead, ann):
    begin(1)
    lead.settle()
    ann.claim()
    lead.import_lines([checked("ann", accepted=["Other"])])
    assert Assignment.objects.get(source=None).state == "claimed"
    assert len(ann.work(truth)) == 1


@pytest.mark.parametrize("order", [1, -1])
def test_one_person_may_have_a_check_and_an_answer_and_neither_twice(lead, order):
    lines = [checked(accepted=["Other"]), labelled(LINE, "Offer", annotator="kim")][::order]
    assert [lead.import_lines([line])["answers"] for line in lines] == [1, 1]
    assert lead.import_lines(lines)["known_answers"] == 2


@FORMATS
def test_final_checks_that_come_back_make_no_second_annotator(lead, format, name):
    lead.import_lines([checked(accepted=["Other"])])
    exported = lead.request("GET", "export", params={"format": format}).content
    assert lead.import_files({name: exported})["summary"]["known_answers"] == 1


def test_the_preview_tells_checks_from_answers(lead):
    draft = lead.upload({"x.jsonl": [checked(accepted=["Other"], rejected=["Fun"])]})
    contents = lead.get(f"imports/{draft['id']}/preview")["contents"]
    assert (contents["partial_answers"], contents["new_labels"]) == (1, ["Fun"])
    (unit,) = contents["sample"][0]["units"]
    assert (unit["labels"], unit["accepted"], unit["rejected"]) == ([], ["Other"], ["Fun"])


def test_a_flag_and_a_comment_are_exported_safely_and_stay_out_of_the_metadata(admin, lead):
    lead.import_lines([LINE])
    comment = '=SUM(A1)\r\n"really", 北京'
    store_check(lead, {"accepted": [lead.label("Other")]}, flagged=True, comment=comment)
    notes = {"accepted": ["Other"], "flagged": True, "comment": comment}
    assert said(lead, labels="annotators") == notes | {"via": "queue"}
    assert "comment" not in said(lead)
    (row,) = table(lead, labels="annotators")
    assert (row["flagged"], row["comment"], row["via"]) == ("true", f"'{comment}", "queue")

    copy, options = empty_project(admin), {"format": "csv", "labels": "annotators"}
    copy.import_files({"x.csv": lead.request("GET", "export", params=options).content})
    assert said(copy, labels="annotators") == notes | {"via": "import"}
    assert "comment" not in copy.export()[0]["meta"]
