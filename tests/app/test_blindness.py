import pytest

from annotation_app.models import Assignment
from tests.support.corpora import labelled, sentences, truth


@pytest.fixture
def coding_lead(lead):
    lead.patch(f"members/{lead.id}", codes=True)
    return lead


def everything_readable(member):
    paths = ["", "schema", "annotations", "progress", "iterations", "agreement", "jobs", "members"]
    paths += ["documents", "model", "imports", "export/summary", "metadata", "bulk-edits"]
    paths += ["agreement/trend", "agreement/matrix", "agreement/units?which=all", "adjudication"]
    paths += [f"agreement/table?table={name}" for name in ("labels", "pairs", "confusions")]
    paths += [f"discussions/{member.label('Other')}", "discussions", "second-looks", "quality"]
    paths += [f"second-looks/preview?label={member.label('Other')}", "cost"]
    paths += ["report?real_names=true", "report/summary"]
    paths += [f"units/{member.get('units')['units'][0]['id']}/resolution", "units?state=resolved"]
    paths += [
        "known-answers?use=gold",
        "units",
        "units?state=differing",
        f"units?label={member.label('Other')}",
    ]
    paths += [f"documents/{member.get('units')['units'][0]['document_id']}"]
    paths += [
        f"export?labels={labels}&format={format}"
        for labels in ("final", "annotators")
        for format in ("exchange", "csv")
    ]
    return {path: member.http.get(member.url(path)).text for path in paths} | {
        "queue": member.claim()
    }


@pytest.mark.parametrize("role", ["annotator", "reviewer", "lead"])
def test_no_response_depends_on_what_a_colleague_answered(begin, lead, ann, bob, role):
    reader = lead.invite("reader", role)
    begin(1, overlap=3)
    lead.settle()
    units = {coder: coder.work(lambda _: ["Offer/Pay"])[0] for coder in (ann, bob)}
    reader.claim()
    before = everything_readable(reader)
    ann.answer(units[ann], "Skills/Social", base_revision=1)
    assert everything_readable(reader) == before

    reader.work(truth)
    assert (
        everything_readable(reader)["export?labels=annotators&format=csv"].count("Social") > 0
    ) == (role != "annotator")


def test_a_coding_lead_is_told_how_many_are_withheld(begin, coding_lead, ann):
    begin(3, overlap=2)
    ann.work(lambda _: ["Other"])
    coding_lead.work(lambda _: ["Other"], 1)
    assert coding_lead.get("export/summary")["withheld"] == 2
    assert coding_lead.request("GET", "export").headers["Movestep-Withheld"] == "2"
    units = [line["units"][0] for line in coding_lead.export()]
    assert sorted(unit.get("withheld", False) for unit in units) == [False, True, True]
    assert sum("labels" in unit for unit in units) == 1
    assert len(coding_lead.work(truth)) == 2


def test_revealing_is_confirmed_recorded_and_empties_the_queue(begin, coding_lead, ann, bob):
    begin(2, overlap=2)
    ann.work(lambda _: ["Other"])
    (held,) = coding_lead.claim()
    coding_lead.post("reveal", confirm=False, expect=400)
    summary = coding_lead.post("reveal", confirm=True)
    assert summary["withheld"] == 0
    assert [(entry["user"], entry["units"]) for entry in summary["reveals"]] == [("lead", 2)]
    assert [line["units"][0]["labels"] for line in coding_lead.export()] == [["Other"]] * 2
    assert coding_lead.claim() == []
    assert coding_lead.answer(held, "Other")["counted"] is False
    assert len(bob.work(truth)) == 2


def test_whoever_has_seen_an_answer_is_never_asked_that_unit(begin, admin, lead, ann):
    begin(3, overlap=2)
    seen = ann.work(truth, 2)
    visitor = admin.inside(lead.project)
    for reader in (lead, visitor):
        assert len(reader.export(answered_only=True)) == 2
    ann.work(truth)
    lead.patch(f"members/{lead.id}", codes=True)
    visitor.post("members", username="admin")
    served = lead.work(truth) + visitor.work(truth)
    assert len(served) == 1 and served[0]["unit"] not in {unit["unit"] for unit in seen}


def test_imported_answers_are_withheld_before_their_unit_is_queued(coding_lead):
    coding_lead.import_lines([labelled(sentences(1)[0], "Other")])
    assert coding_lead.get("export/summary")["withheld"] == 0
    coding_lead.patch("", overlap=2)
    assert "labels" not in coding_lead.export()[0]["units"][0]


def test_agreement_uses_answers_from_before_a_colleagues_were_seen(begin, coding_lead, ann):
    begin(1, overlap=2)
    ann.work(lambda _: ["Other"])
    (unit,) = coding_lead.work(lambda _: ["Offer/Leave"])

    def observed(name):
        labels = coding_lead.get("agreement")["labels"]
        return next(
            (row["percent"]["value"], row["positives"]) for row in labels if row["name"] == name
        )

    coding_lead.answer(unit, "Offer/Pay", base_revision=1)
    assert observed("Pay") == (0, 1)
    coding_lead.export()
    coding_lead.answer(unit, "Other", base_revision=2)
    assert observed("Other") == (0, 1)
    assert coding_lead.export()[0]["units"][0]["labels"] == ["Other"]


def test_a_suggestion_is_fixed_when_its_unit_is_queued(begin, lead, ann, bob):
    begin(150, overlap=2, batch_size=30)
    ann.work(truth, 30)
    lead.settle()
    shown = {unit["unit"]: unit["suggestion"] for unit in ann.work(lambda _: ["Other"], 30)}
    lead.post("iterations")
    lead.settle()
    again = {unit["unit"]: unit["suggestion"] for unit in bob.work(truth, 60)}
    assert any(shown.values())
    assert {unit: again[unit] for unit in shown} == shown


def test_the_model_suggests_nothing_where_it_has_learned_a_colleagues_answer(lead, ann):
    lines = sentences(60)
    lead.patch("", overlap=2, batch_size=60)
    lead.import_lines([labelled(line, *truth(line)) for line in lines[:50]] + lines[50:])
    lead.start()
    suggested = {unit["document"] for unit in ann.work(truth) if unit["suggestion"]}
    assert suggested == {line["id"] for line in lines[50:]}


def test_imported_suggestions_reach_everyone_and_are_nobodys_work(lead, ann, bob):
    lead.patch("", overlap=2)
    summary = lead.import_lines([labelled(sentences(1)[0], "Offer/Pay")], labels_as="suggestions")
    assert (summary["suggestions"], summary["answers"]) == (1, 0)
    lead.start()
    assert "labels" not in lead.export()[0]["units"][0]
    for coder, label in ((ann, "Offer/Pay"), (bob, "Other")):
        (unit,) = coder.claim()
        assert unit["suggestion"][str(lead.layer)]["labels"] == [lead.label("Offer/Pay")]
        coder.answer(unit, label)
    assert [line["annotator"] for line in lead.export(labels="annotators")] == ["ann", "bob"]
    assert Assignment.objects.filter(suggestion__isnull=False, state="answered").count() == 2


def test_metadata_is_withheld_with_the_answers(coding_lead):
    coding_lead.patch("", overlap=2)
    coding_lead.import_files({"x.csv": "text,label,second\nWe pay well.,Other,Leave\n"})
    (row,) = coding_lead.get("documents")["documents"]
    assert "Leave" not in str([coding_lead.export(), coding_lead.get(f"documents/{row['id']}")])


def test_pausing_ones_coding_to_export_is_recorded_as_revealing(begin, coding_lead, ann):
    begin(2, overlap=2)
    ann.work(truth)
    coding_lead.work(truth, 1)
    coding_lead.patch(f"members/{coding_lead.id}", codes=False)
    coding_lead.export()
    assert [entry["units"] for entry in coding_lead.get("export/summary")["reveals"]] == [1]
