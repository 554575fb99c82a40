from argparse import Namespace
from unittest.mock import Mock

import pytest

from annotation_app.actions import importing, uploads
from annotation_app.actions.changes import note_change
from annotation_app.actions.import_rows import RowWriter
from annotation_app.cli.projects import import_files
from annotation_app.formats import opening
from annotation_app.intake import long_files
from annotation_app.models import (
    Annotator,
    Assignment,
    Document,
    Import,
    Job,
    Label,
    Project,
    SeenUnit,
    Stratum,
    Unit,
    UploadedFile,
)
from tests.support.api import jsonl
from tests.support.corpora import labelled, sentences, truth

AD = "About us\n\nWe bake. We deliver.\n\nYou need:\n- a licence\n- early mornings\n"


def unit_texts(lead):
    return [
        line["text"][unit["start"] : unit["end"]]
        for line in lead.export()
        for unit in line["units"]
    ]


@pytest.mark.parametrize(("split", "count"), [("sentences", 6), ("documents", 1)])
def test_a_text_file_is_split_as_asked(lead, split, count):
    summary = lead.import_files({"ad.txt": AD}, split=split)["summary"]
    assert (summary["documents"], summary["units"]) == (1, count)
    (row,) = lead.get("documents")["documents"]
    document = lead.get(f"documents/{row['id']}")
    assert (document["name"], document["text"], len(document["units"])) == ("ad.txt", AD, count)
    assert not UploadedFile.objects.exists()


def test_the_preview_writes_nothing_and_follows_corrections(lead):
    table = "body;kind;coder\nWe pay well.;offer/PAY;kim\nWe sing.;Fun;kim\n"
    draft = f"imports/{lead.upload({'ads.csv': table})['id']}"
    assert lead.get(f"{draft}/preview")["header"] == ["body", "kind", "coder"]
    lead.patch(draft, columns={"text": "body", "labels": "kind", "annotator": "coder"})
    contents = lead.get(f"{draft}/preview")["contents"]
    assert (contents["answers"], contents["annotators"]) == (2, ["kim"])
    assert contents["new_labels"] == ["Fun"]
    assert not Document.objects.exists() and "Fun" not in str(lead.schema())

    lead.post(f"{draft}/start")
    lead.settle()
    assert [line["units"][0]["labels"] for line in lead.export()] == [["Offer/Pay"], ["Fun"]]
    lead.patch(draft, split="documents", expect=409)


def test_a_broken_record_is_named_and_nothing_is_added(lead):
    first, _, third = (labelled(line, "New") for line in sentences(3))
    failed = lead.import_files({"x.jsonl": jsonl([first]) + "{broken\n" + jsonl([third])})
    assert failed["job"]["state"] == "failed"
    assert "x.jsonl, line 2" in failed["job"]["error"]
    assert lead.export() == [] and "New" not in str(lead.schema())
    assert "line 2" in lead.get(f"imports/{failed['id']}/preview")["error"]
    lead.delete(f"imports/{failed['id']}")
    assert lead.get("imports") == []


def test_a_late_clash_undoes_the_chunks_before_it(lead, monkeypatch):
    monkeypatch.setattr(importing, "ROWS_PER_CHUNK", 4)
    lead.import_lines([{"id": "taken", "text": "First."}])
    lines = [labelled(line, "New") for line in sentences(9)] + [{"id": "taken", "text": "Second."}]
    assert "“taken”" in lead.import_files({"x.jsonl": lines})["job"]["error"]
    assert (Document.objects.count(), Unit.objects.count(), Assignment.objects.count()) == (1, 1, 0)
    assert not Annotator.objects.filter(name="imported").exists()


def test_an_import_is_invisible_until_it_ends_and_a_retry_adds_no_duplicates(lead, monkeypatch):
    monkeypatch.setattr(importing, "ROWS_PER_CHUNK", 4)
    monkeypatch.setattr("annotation_app.actions.jobs.ATTEMPTS", 1)
    lines = sentences(8)
    lead.import_lines(lines[:2])

    def visible():
        paths = ("", "schema", "documents", "progress", "members", "agreement", "export/summary")
        return [lead.get(path) for path in paths], lead.export()

    before, write = visible(), RowWriter.write

    def crash_later(writer, chunk):
        assert visible() == before
        if writer.counts["documents"] >= 3:
            raise OSError("No space left on device")
        write(writer, chunk)

    with monkeypatch.context() as patch:
        patch.setattr(RowWriter, "write", crash_later)
        failed = lead.import_files({"x.jsonl": [labelled(line, "New") for line in lines]})
    assert "No space left" in failed["job"]["error"]
    assert visible() == before

    lead.post(f"jobs/{failed['job']['id']}/retry")
    lead.settle()
    assert [line["units"][0]["labels"] for line in lead.export()] == [["New"]] * 8
    assert (Assignment.objects.count(), Label.objects.filter(name="New").count()) == (8, 1)


@pytest.mark.parametrize("labels_as", ["annotations", "suggestions"])
def test_the_same_file_adds_nothing_twice(lead, labels_as):
    files = {"t.csv": "text,label\nYes.,Other\nYes.,Other\nNo.,Offer/Pay\n"}
    first, second = (lead.import_files(files, labels_as=labels_as)["summary"] for _ in range(2))
    added = ("documents", "units", "answers", "suggestions")
    assert sum(first[key] for key in added) == 9
    assert sum(second[key] for key in added) == 0 and second["known_documents"] == 3


def test_a_second_file_adds_another_annotator_and_overwrites_nobody(lead):
    (line,) = sentences(1)
    lead.import_lines([labelled(line, "Other")], annotator="Kim")
    lead.import_lines([labelled(line, "Offer/Pay")], annotator="Lee")
    assert lead.import_lines([labelled(line, "Offer")], annotator="kim")["known_answers"] == 1
    lines = lead.export(labels="annotators")
    assert [(line["annotator"], line["units"][0]["labels"]) for line in lines] == [
        ("Kim", ["Other"]),
        ("Lee", ["Offer/Pay"]),
    ]


def test_a_login_does_not_take_over_an_imported_name(lead):
    lead.import_lines([labelled(sentences(1)[0], "Other")], annotator="kim")
    lead.invite("kim")
    assert [member["name"] for member in lead.get("members")] == ["lead", "kim", "kim (2)"]


def test_a_step_may_come_without_its_move_unless_that_is_ambiguous(lead):
    first, second = sentences(2)
    assert lead.import_lines([labelled(first, "pay")])["new_labels"] == []
    lead.define("Skills\n  Pay")
    failed = lead.import_files({"x.jsonl": [labelled(second, "Pay")]})
    assert "Skills/Pay or Offer/Pay" in failed["job"]["error"]


def test_several_labels_on_a_unit_widen_a_single_label_schema(admin):
    project = admin.create_project()
    first, second = sentences(2)
    project.import_lines([labelled(first, "A", "A/b")])
    assert project.schema()["layers"][0]["multiple"] is False
    project.import_lines([labelled(second, "A/b", "C")])
    assert project.schema()["layers"][0]["multiple"] is True


def test_blank_records_are_counted_and_an_empty_file_is_refused(lead):
    assert lead.import_lines([{"text": " "}, {"text": "Hi."}])["blank"] == 1
    assert lead.import_files({"empty.txt": ""})["job"]["state"] == "failed"


def test_characters_that_postgresql_cannot_store_keep_their_place(lead):
    lead.import_lines([{"text": "a\0b Ada", "meta": {"k\0": "\0"}}])
    assert unit_texts(lead) == ["a\ufffdb Ada"]


def test_too_large_an_upload_is_refused_before_it_is_stored(lead, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 10)
    lead.upload({"a.txt": "123456", "b.txt": "123456"}, expect=413)
    assert not UploadedFile.objects.exists() and not Job.objects.exists()


def test_a_small_import_costs_the_same_queries_in_a_large_project(
    lead, django_assert_max_num_queries
):
    lead.import_lines(sentences(3000))
    lead.upload({"x.jsonl": sentences(10, prefix="more")}, start=True)
    with django_assert_max_num_queries(60):
        lead.site.run_jobs()
    assert lead.get("")["counts"]["units"] == 3010


class Killed(BaseException):
    """Ends a job with no chance to clean up."""


def import_and_die(lead, lines, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(importing, "stratum_for", Mock(side_effect=Killed))
        lead.import_lines(lines)


def test_the_rows_of_a_killed_import_take_nothing_from_the_queue(begin, lead, ann, monkeypatch):
    begin(220)
    lead.settle()
    import_and_die(lead, [labelled(line, "Other") for line in sentences(220)], monkeypatch)
    assert len(ann.work(truth)) == 220
    reference = lead.get("progress")["reference"]
    assert reference["answered"] == reference["target"] > 0


def test_an_export_during_an_import_reveals_none_of_its_answers(begin, lead, monkeypatch):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(3, overlap=2)
    lead.settle()
    import_and_die(lead, [labelled(line, "Other") for line in sentences(3)], monkeypatch)
    assert lead.export(answered_only=True) == []
    Import.objects.update(stratum=Stratum.objects.get())
    note_change(Project.objects.get(), answers=True)
    note_change(Project.objects.get(), answers=True)
    assert lead.get("export/summary")["withheld"] == 3
    assert len(lead.work(truth)) == 3


def test_a_models_output_is_never_a_persons_work(lead):
    unit = {"start": 0, "end": 3, "labels": ["Other"], "source": "model"}
    summary = lead.import_lines([{"text": "Hi.", "units": [unit]}])
    assert (summary["answers"], summary["suggestions"]) == (0, 1)


@pytest.mark.parametrize(("format", "name"), [("exchange", "x.jsonl"), ("csv", "x.csv")])
def test_final_labels_that_come_back_make_no_second_annotator(lead, format, name):
    lead.import_lines([labelled(line, "Other") for line in sentences(3)], annotator="kim")
    exported = lead.request("GET", "export", params={"format": format}).content
    summary = lead.import_files({name: exported})["summary"]
    assert (summary["answers"], summary["known_answers"]) == (0, 3)


def test_a_lead_can_say_that_an_imported_annotator_is_a_member(lead):
    first, second = sentences(2)
    lead.patch("", overlap=2)
    lead.import_lines([labelled(first, "Other"), second], annotator="Kim")
    kim = lead.invite("kim")
    lead.start()
    kim.claim(hold=2)
    imported = next(row["id"] for row in lead.get("members") if row["username"] is None)
    assert lead.post(f"members/{kim.id}/link", imported=imported)["name"] == "Kim"
    assert [unit["document"] for unit in kim.work(truth)] == [second["id"]]
    assert [line["annotator"] for line in lead.export(labels="annotators")] == ["Kim", "Kim"]


@pytest.mark.parametrize("labels", ["final", "annotators"])
def test_an_exported_table_goes_back_to_its_units(lead, labels):
    units = [
        {"start": 0, "end": 8, "labels": ["Other"]},
        {"start": 9, "end": 21, "skipped": True},
        {"start": 22, "end": 26},
    ]
    line = {"id": "ad", "annotator": "kim", "text": "We bake. We\r\ndeliver. Come", "units": units}
    lead.import_lines([line | {"spans": [{"start": 3, "end": 7, "label": "Verb"}]}])
    before = lead.export(labels="annotators")
    table = lead.request("GET", "export", params={"format": "csv", "labels": labels}).text
    edited = table.replace("Other", "Offer/Pay").replace("\r\n", "\n")
    by_level = {"final": ",Fun,Games,unanswered", "annotators": "Fun/Games"}
    edited += f"ad#3,ad,22,26,lee,Come,{by_level[labels]}\n"

    draft = f"imports/{lead.upload({'x.csv': edited})['id']}"
    contents = lead.get(f"{draft}/preview")["contents"]
    assert (contents["documents"], contents["known_documents"]) == (1, 1)
    assert (contents["answers"], contents["known_answers"]) == (3, 2)
    assert contents["new_labels"] == ["Fun", "Fun/Games"]
    lead.post(f"{draft}/start")
    lead.settle()
    summary = lead.get(draft)["summary"]
    assert [summary[key] for key in ("documents", "units", "answers", "known_answers")] == [
        0,
        0,
        1,
        2,
    ]
    kim, lee = lead.export(labels="annotators")
    assert (kim["units"][0]["labels"], kim["spans"]) == (["Other"], before[0]["spans"])
    assert lee["units"][2]["labels"] == ["Fun/Games"]


def test_imports_are_undone_latest_first_until_the_start(lead):
    lines = sentences(250)
    first = lead.import_files({"a.jsonl": lines[:50]})["id"]
    before = lead.export(), lead.get("members"), lead.get("progress")
    second = lead.import_files({"b.jsonl": [labelled(line, "New") for line in lines]})["id"]
    assert [source["undoable"] for source in lead.get("imports")] == [True, False]
    lead.delete(f"imports/{first}", expect=409)

    lead.delete(f"imports/{second}")
    assert (lead.export(), lead.get("members"), lead.get("progress")) == before
    assert list(Stratum.objects.values_list("size", "reserve_key")) == [(50, 0)]
    assert (Unit.objects.count(), Assignment.objects.count()) == (50, 0)
    assert lead.label("New")

    lead.delete(f"imports/{first}")
    assert (lead.get("imports"), lead.get("")["counts"]["units"]) == ([], 0)
    again = lead.import_files({"a.jsonl": lines[:50]})
    assert again["summary"]["documents"] == 50
    lead.start()
    lead.delete(f"imports/{again['id']}", expect=409)


def test_a_guessed_encoding_is_shown_with_the_characters_that_depend_on_it(lead):
    table = "text\nYou’ll like it – a lot.\nPay is £30k.\nOr £35k.\nAsk José.\n"

    def samples(content, **options):
        draft = lead.upload({"x.csv": content}, **options)
        return lead.get(f"imports/{draft['id']}/preview")["encoding_samples"]

    assert samples(table.encode("cp1252"), encoding="cp1250") == ["Pay is Ł30k.", "Ask José."]
    assert samples(table.encode("cp1252")) and not samples(table.encode())


def test_a_cell_that_lists_the_projects_labels_creates_none(lead):
    summary = lead.import_files({"x.csv": 'Sentence,Code\nHi.,"pay, Other"\n'})["summary"]
    assert summary["new_labels"] == []
    assert lead.export()[0]["units"][0]["labels"] == ["Offer/Pay", "Other"]


def test_the_command_line_counts_one_in_the_singular(lead, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("annotation_app.cli.projects.columns_given", lambda _: None)
    (tmp_path / "x.csv").write_text("text,label\nHi.,Other\nHo.,\n")
    options = {
        "split": "sentences",
        "labels_as": "annotations",
        "annotator": "kim",
        "encoding": None,
        "read_as": None,
        "sheet": None,
    }
    import_files(Namespace(files=[tmp_path / "x.csv"], project="Ads", **options))
    assert "2 units added\n  1 answer added\n" in capsys.readouterr().out


def test_an_import_is_undone_after_its_answers_were_seen(lead):
    source = lead.import_files({"a.jsonl": [labelled(line, "Other") for line in sentences(2)]})
    lead.export()
    assert SeenUnit.objects.count() == 2
    lead.delete(f"imports/{source['id']}")
    assert not SeenUnit.objects.exists() and not Unit.objects.exists()


@pytest.mark.parametrize("order", ["by document", "by annotator"])
def test_a_file_too_long_to_hold_gives_the_same_project(admin, monkeypatch, order):
    def exported():
        project = admin.create_project()
        summary = project.import_lines([*lines, {"text": " "}, *[{"text": "Twice."}] * 2])
        return (
            summary,
            project.export(labels="annotators"),
            project.schema()["layers"][0]["multiple"],
        )

    lines = [
        labelled(line, *truth(line), *["Late"] * (line["id"] == "doc-38"), annotator=name)
        for line in sentences(40)
        for name in ("kim", "lee")
    ]
    lines.sort(key=lambda line: line["annotator"] * (order == "by annotator"))
    at_once = exported()
    monkeypatch.setattr(long_files, "RECORDS_HELD", 21)
    monkeypatch.setattr(uploads, "PIECE_BYTES", 1000)
    monkeypatch.setattr(opening, "_DECODED_AT_ONCE", 1000)
    assert exported() == at_once


def test_the_preview_offers_formats_and_refuses_an_unknown_one(lead):
    line = '{"text": "Ask Ada.", "spans": [{"start": 4, "end": 7, "label": "Name"}]}'
    path = f"imports/{lead.upload({'a.jsonl': line})['id']}"
    preview = lead.get(f"{path}/preview")
    assert preview["format_choices"][:2] == ["exchange", "table"]
    (unit,) = preview["contents"]["sample"][0]["units"]
    assert unit["spans"] == [{"text": "Ada", "label": "Name"}]
    assert "not a format" in str(lead.patch(path, expect=400, format="excel"))
    lead.patch(path, format="table")
    assert lead.get(f"{path}/preview")["header"] == ["text", "spans"]
