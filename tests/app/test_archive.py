"""A project moves to another install, and nothing about it changes."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import models
from django.utils import timezone

from annotation_app.archive.tables import TABLES
from annotation_app.models import Round
from tests.support.autocoding import answer_checks, apply
from tests.support.corpora import labelled, sentences, truth, with_tools
from tests.support.teams import import_two_coders, resolve

OF_THE_INSTALL = {"User", "ApiToken", "Link", "Job", "Worker", "UploadedFile", "UploadedPiece"}
WITHOUT_IDS = """Label.offered Import.file_names Import.options Import.summary Document.meta
    DocumentSample.strata Iteration.evaluation FrozenModel.method FrozenModel.seed
    FrozenFiles.weights AutoCoding.thresholds"""


def download(lead):
    return lead.request("GET", "archive").content


def restored(admin, content):
    started = admin.request("POST", "/restores", files={"file": ("a.movestep", content)}).json()
    admin.get(f"/projects/{started['id']}", 404)
    admin.site.run_jobs()
    return admin.inside(started["id"])


def tables_of(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {
        name: [json.loads(line) for line in archive.read(name).splitlines()]
        for name in archive.namelist()
        if name.endswith(".jsonl")
    }


def without_ids(value):
    """Figures, names and texts."""
    if isinstance(value, list):
        return [without_ids(each) for each in value if not isinstance(each, int)]
    if not isinstance(value, dict):
        return value
    counts = ("n", "units", "size", "answers", "right", "missing", "total", "documents")
    return {
        key: without_ids(each)
        for key, each in value.items()
        if key != "job" and (type(each) is not int or (key in counts and "model" not in value))
    }


def test_every_table_is_archived_and_every_column_that_could_hold_ids_is_accounted_for():
    every = apps.get_app_config("annotation_app").get_models(include_auto_created=True)
    archived = {table.model for table in TABLES}
    assert {model.__name__ for model in every if model not in archived} == OF_THE_INSTALL
    kinds = (models.JSONField, models.BinaryField, models.BigIntegerField)
    assert {
        f"{table.model.__name__}.{column.name}"
        for table in TABLES
        for column in table.fields
        if isinstance(column, kinds) and table.shape(column) is None
    } == set(WITHOUT_IDS.split())


def test_a_restored_project_has_the_same_rows_and_the_same_figures(admin, lead):
    import_two_coders(lead, 20)  # So that no id of the sample project is its place in a table.
    demo = admin.inside(admin.post("/demo")["id"])
    demo.settle()
    demo.patch(f"members/{demo.id}", codes=False)
    ann = demo.invite("ann")
    demo.post("guidelines", text="Mind the *pay*.", base_version=0)
    demo.post("samples", name="Pilot", size=5)
    resolve(demo, demo.get("adjudication")["units"][0]["id"], "Offer")
    demo.post("known-answers", use="gold", selection={}, count=2)
    demo.post("bulk-edits", selection={"text": "pension"}, labels=[demo.label("Offer")])
    demo.import_lines([with_tools({"id": "spans", "text": "Python 🚀 is used."})])
    demo.put(f"teaching/{demo.label('Requirements/Experience')}", annotator=None)
    apply(demo, best_guess=True)
    demo.post("auto-coding/audits", size=3)
    demo.patch("", gold_share=0)
    answer_checks(ann, demo, labels_of=lambda _: ["Offer"])
    ann.claim(hold=0)
    demo.post("adjudication/doubts")
    demo.settle()

    content = download(demo)
    copy = restored(admin, content)
    before, after = tables_of(content), tables_of(download(copy))
    empty = {name for name, rows in before.items() if not rows}
    assert empty == {f"tables/{name}.jsonl" for name in ("secondlook", "escalation", "reason")}
    # Whoever restores it is a new member, who has then been shown its answers.
    for name in ("annotator", "seenunit"):
        del after[f"tables/{name}.jsonl"][len(before[f"tables/{name}.jsonl"]) :]
    assert (
        after["tables/project.jsonl"][0].pop(0)
        == before["tables/project.jsonl"][0].pop(0) + " (restored)"
    )
    assert after == before

    paths = "agreement agreement/trend agreement/matrix model iterations annotator-models teaching"
    paths += " findings?field=sector auto-coding auto-coding/plan auto-coding/curve meetings"
    for path in paths.split():
        original, again = (each.request("GET", path).json() for each in (demo, copy))
        assert without_ids(again) == without_ids(original), path
    for options in ({"auto_codes": True}, {"labels": "annotators"}):
        assert copy.export(**options) == demo.export(**options)
    assert copy.get("cost")["hours"] == demo.get("cost")["hours"]


def test_people_rejoin_and_go_on_where_they_were(admin, lead, ann, begin):
    begin(30, overlap=1, goal="code_all")
    done = [each["document"] for each in ann.work(truth, 10)]
    held = ann.claim()[0]["document"]
    lead.patch(f"members/{ann.id}", role="reviewer")
    resolve(ann, ann.get("units", state="answered")["units"][0]["id"], "Other")

    copy = restored(admin, download(lead))
    (former,) = (each["id"] for each in copy.get("members") if each["name"] == "ann")
    member = copy.post("members", username="ann", role="annotator")
    copy.post(f"members/{member['id']}/link", imported=former)
    rest = [each["document"] for each in ann.inside(copy.project).work(truth)]
    assert held in rest and sorted(done + rest) == sorted(line["id"] for line in sentences(30))
    assert {line["annotator"] for line in copy.export(labels="annotators")} == {"ann"}
    assert copy.get("units", state="resolved")["total"] == 1


def test_someone_who_may_still_be_asked_gets_no_archive(lead):
    lead.patch("", overlap=2)
    lead.patch(f"members/{lead.id}", codes=True)
    lead.import_lines([labelled(line, "Other", annotator="kim") for line in sentences(3)])
    assert "3 units are withheld" in lead.get("archive", 409)["detail"]


def changed(content, entry, change):
    source, file = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, change(source.read(name)) if name == entry else source.read(name)
            )
    return file.getvalue()


@pytest.mark.parametrize(
    ("entry", "change", "message"),
    [
        ("annotation", lambda text: text[:-9], "annotation.jsonl is damaged (row 10"),
        ("annotation", lambda text: text.partition(b"\n")[2], "9 rows and not 10"),
        ("annotation", lambda text: text.replace(b"[10,", b"[99,"), "assignment is missing"),
        ("document", lambda text: text.replace(b"doc-1", b"doc-0"), "document.jsonl is damaged"),
    ],
)
def test_a_damaged_archive_leaves_nothing(admin, lead, entry, change, message):
    def rows():
        return [table.model.objects.count() for table in TABLES]

    import_two_coders(lead, 5)
    content, before = download(lead), rows()
    restored(admin, changed(content, f"tables/{entry}.jsonl", change))
    (failed,) = admin.get("/restores")
    assert message in failed["job"]["error"]
    assert len(admin.get("/projects")) == 1
    admin.delete(f"/restores/{failed['id']}")
    assert rows() == before


def test_other_files_and_newer_archives_are_refused_at_once(admin, lead):
    def refusal(content):
        return admin.request("POST", "/restores", 400, files={"file": ("a.zip", content)}).text

    content = download(lead)
    assert "not a Movestep project archive" in refusal(content[:-30])
    newer = changed(
        content, "manifest.json", lambda text: text.replace(b'"format": 1', b'"format": 2')
    )
    assert "newer Movestep" in refusal(newer)
    assert admin.get("/restores") == []


def test_someone_who_had_not_begun_comes_back_to_their_quota(admin, lead, ann, bob, begin):
    begin(40)
    lead.patch("rounds/1", people=[{"annotator": x.id, "quota": 8} for x in (ann, bob)])
    Round.objects.update(created_at=timezone.now() - timedelta(days=30))
    copy = restored(admin, download(lead))
    former = {each["name"]: each["id"] for each in copy.get("members")}
    for person in (ann, bob):
        member = copy.post("members", username=person.name, role="annotator")
        copy.post(f"members/{member['id']}/link", imported=former[person.name])
        assert len(person.inside(copy.project).work(truth)) == 8
