import csv
import io
import json

import pytest

from annotation_app.errors import Refusal
from annotation_app.formats import File, ReadOptions, read_files
from annotation_app.formats.offsets import UNFIT
from annotation_app.formats.tools.doccano_members import UNNAMED
from annotation_app.intake import gather
from tests.support.api import jsonl
from tests.support.files import read_all, written, zip_of

TEXT = "🚀 Ada left Leeds."
ADA = (2, 5, "PER")


def read(contents, **options):
    """Also checks that converting first changes no answer."""
    contents = {n: jsonl(c) if isinstance(c, list) else c for n, c in contents.items()}
    records, notes = read_all(contents, **options)
    converted, _ = read_all({"x.jsonl": written(records, "exchange")[0]})
    direct, indirect = (
        [(d.name, d.meta, d.units("sentences"), d.answers, d.suggested) for d in intake.documents]
        for intake in (gather(records, "sentences"), gather(converted, "sentences"))
    )
    assert direct == indirect
    return records, notes


def labels_of(records):
    return [(record.annotator, record.units[0].labels) for record in records]


def table(rows):
    file = io.StringIO()
    writer = csv.DictWriter(file, sorted({key for row in rows for key in row}))
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {k: json.dumps(v) if type(v) in (list, dict) else v for k, v in row.items()}
        )
    return file.getvalue()


def result(control, kind, region=None, **value):
    return {"id": region, "from_name": control, "to_name": "t", "type": kind, "value": value}


def task(*results, number=1, text=TEXT, **more):
    annotations = [{"completed_by": 2, "result": list(results)}]
    return {"id": number, "data": {"body": text, "site": "web"}, "annotations": annotations} | more


def test_label_studio_controls_become_layers_even_if_the_taxonomy_comes_late():
    early = [task(result("labels", "choices", choices=["Sure"]), number=n) for n in range(60)]
    late = task(
        result("ner", "labels", "a", start=3, end=6, text="Ada", labels=["PER"]),
        result("mood", "choices", "a", choices=["Sad"]),
        result("cues", "labels", start=6, end=10, labels=["Verb"]),
        result("codes", "taxonomy", taxonomy=[["A/B", "C"], ["D"], ["E", "F", "G"]]),
        result("stars", "rating", rating=3),
        result("why", "textarea", text=["Because."]),
        {"type": "relation", "from_id": "a", "to_id": "b"},
        number=60,
        drafts=[{}],
    )
    records, notes = read({"x.json": json.dumps([*early, late])})
    assert records[0].units[0].labels == ()
    assert records[0].units[0].layers["labels 2"].labels == ("Sure",)
    last, unit = records[-1], records[-1].units[0]
    assert (last.annotator, last.meta, last.spans) == (
        "Label Studio user 2",
        {"site": "web"},
        [ADA],
    )
    assert unit.labels == (r"A\/B/C", "D", "E/F > G")
    assert (unit.layers["stars"].labels, last.scales) == (("3",), {"stars": ("1", "2", "3")})
    assert unit.layers["cues"].spans == ((6, 10, "Verb"),) and "mood" not in unit.layers
    lost = ["drafts", "relations between spans", "free-text answers"]
    assert [notes[text] for text in (*lost, "choices, ratings and notes on single spans")] == [
        1
    ] * 4


def test_label_studio_skips_predictions_and_second_thoughts():
    def chose(label, **more):
        return {"result": [result("c", "choices", choices=[label])]} | more

    annotations = [
        chose("New", completed_by={"id": 1, "email": "kim@example.org"}, updated_at="2"),
        chose("Old", completed_by={"id": 1, "email": "kim@example.org"}, updated_at="1"),
        chose("Gone", completed_by=7, was_cancelled=True),
    ]
    line = task(annotations=annotations, predictions=[4, chose("Guess", model_version="v1")])
    records, notes = read({"x.json": [line, task(number=2, annotations=[])]})
    first, unseen = gather(records, "sentences").documents
    answers = {
        name: (a.skipped, a.first and a.first.labels) for (_, name, _), a in first.answers.items()
    }
    assert answers == {"kim@example.org": (False, ("New",)), "Label Studio user 7": (True, None)}
    assert [each.first.labels for each in first.suggested.values()] == [("Guess",)]
    assert not unseen.answers
    assert notes["answers that the same annotator or model replaced later"] == 1
    assert notes["predictions that the file gives only by their id"] == 1


def test_a_span_without_a_place_leaves_its_label_open():
    line = task(
        result("ner", "labels", start=0, end=3, text="Bob", labels=["PER"]),
        result("ner", "hypertextlabels", start="/p[1]", startOffset=0, hypertextlabels=["LOC"]),
    )
    (record,), notes = read({"x.json": [line]})
    assert (record.spans, set(record.units[0].not_asked), notes[UNFIT]) == ([], {"PER", "LOC"}, 1)


@pytest.mark.parametrize("name", ["min.json", "min.csv"])
def test_label_studio_rows_tell_choices_from_data(name):
    def row(number, annotator, **answers):
        about = {"annotator": annotator, "annotation_id": 9, "lead_time": 1.5}
        times = {"created_at": "1", "updated_at": "1"}
        return {"text": TEXT, "site": "web", "id": number} | answers | about | times

    spans = [{"start": 2, "end": 5, "text": "Ada", "labels": ["PER"]}]
    rows = [row(1, 2, tone="Calm", spans=spans), row(2, 2), row(1, 3, tone={"choices": ["A", "B"]})]
    records, _ = read({name: table(rows) if name.endswith("csv") else rows})
    assert [record.units[0].labels for record in records] == [("Calm",), ("A", "B"), ()]
    assert (records[0].spans, records[0].meta) == ([ADA], {"site": "web"})
    assert records[0].id == records[1].id == read({"x.json": [task()]})[0][0].id != records[2].id


OBJECT = {"label": "PER", "start_offset": 3, "end_offset": 6}
OLD = {"text": TEXT, "meta": {}, "annotation_approver": None}


@pytest.mark.parametrize(
    ("line", "annotator", "labels", "spans"),
    [
        (
            OLD | {"annotations": [OBJECT | {"label": 4, "user": 1}]},
            "doccano user 1",
            (),
            [(2, 5, "Label 4")],
        ),
        (OLD | {"annotations": [{"label": 4, "user": 1}]}, "doccano user 1", ("Label 4",), []),
        (OLD | {"labels": [[3, 6, "PER"]]}, None, (), [ADA]),
        ({"data": TEXT, "label": ["Offer/Pay"]}, "kim", ("Offer/Pay",), []),
        (
            {"text": TEXT, "label": [[3, 6, "PER"], [11, 16, "LOC"]]},
            "kim",
            (),
            [ADA, (11, 16, "LOC")],
        ),
        ({"text": TEXT, "label": [], "Comments": []}, None, None, []),
        ({"text": TEXT, "label": ["Ada ist weggegangen."], "Comments": []}, None, None, []),
        ({"text": TEXT, "entities": [OBJECT], "relations": [{"from_id": 1}]}, "kim", (), [ADA]),
        ({"text": TEXT, "entities": [[3, 6, "PER"]], "cats": ["Go"]}, "kim", ("Go",), [ADA]),
    ],
)
def test_every_shape_of_doccano(line, annotator, labels, spans):
    records, _ = read({"kim.jsonl": [{"id": 1} | line]})
    assert (labels_of(records), records[0].spans) == ([(annotator, labels)], spans)


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
@pytest.mark.parametrize("more", [{"Comments": []}, {}])
def test_doccano_members_without_labels_are_no_annotators(suffix, more):
    def member(*labels):
        lines = [{"id": n, "text": f"Ad {n}.", "label": own} | more for n, own in enumerate(labels)]
        if suffix == "jsonl":
            return jsonl(lines)
        return table([line | {k: "#".join(line[k]) for k in ("label", *more)} for line in lines])

    members = {"kim": member(["A", "B"], []), "lee": member(["A"], []), "lead": member([], [])}
    export = {"x.zip": zip_of({f"{n}.{suffix}": own for n, own in members.items()})}
    if not more:
        records, notes = read_all(export)
        assert {(r.id, r.annotator) for r in records} == {("0", None), ("1", None)}
        assert notes[UNNAMED] == 3
    records, _ = read(export, format=None if more else "doccano")
    assert labels_of(records) == [("kim", ("A", "B")), ("lee", ("A",)), (None, None)]
    alone, _ = read({f"lee.{suffix}": members["lee"]}, format="doccano")
    assert [record.id for record in alone] == [records[0].id, records[2].id]


def test_everyone_has_the_same_units_around_spans():
    text = "Ada left. Bob came. It rained. "
    marks = {"kim.jsonl": [4, 13, "X"], "lee.jsonl": [23, 31, "X"]}
    records, _ = read({n: [{"id": 1, "text": text, "label": [span]}] for n, span in marks.items()})
    assert [[(u.start, u.end) for u in r.units] for r in records] == [[(0, 19), (20, 30)]] * 2


def decision(answer, session="ads-kim", text=TEXT, **more):
    return {"text": text, "_input_hash": 1, "_session_id": session, "answer": answer} | more


def test_prodigy_yes_and_no_are_partial_answers():
    ada = {"start": 2, "end": 5, "label": "PER"}
    records, _ = read(
        {
            "x.jsonl": [
                decision("accept", label="A"),
                decision("ignore", text="Other.", label="A"),
                decision("accept", label="B"),
                decision("reject", label="B"),
                decision("reject", "ads-lee", spans=[ada], _view_id="ner"),
            ]
        }
    )
    kim, lee, skipped = records
    assert [(u.labels, u.accepted, u.rejected) for u in kim.units] == [(None, ("A",), ("B",))]
    assert [(u.start, u.end, u.rejected) for u in lee.units if u.partial] == [(2, 5, ("PER",))]
    assert (lee.annotator, lee.spans, lee.id) == ("ads-lee", [], kim.id)
    assert skipped.units[0].skipped


def test_prodigy_choices_and_spans_answer_only_what_was_asked():
    def options(*names):
        return [{"id": number, "text": name} for number, name in enumerate(names)]

    ada = {"start": 2, "end": 5, "label": "PER"}
    lines = [
        decision("accept", "a", options=options("A", "B"), accept=[1]),
        decision("accept", "b", options=options("C"), accept=[0]),
        decision("accept", "c", spans=[ada], tokens=[]),
        decision("accept", "d", tokens=[]),
        decision("reject", "2026-01-01_10-00-00", spans=[ada], _view_id="ner_manual"),
    ]
    (a, _, c, d, rejected), _ = read({"x.jsonl": lines})
    assert (a.units[0].labels, set(a.units[0].not_asked)) == (("B",), {"C", "PER"})
    assert [(r.spans, r.units[0].labels, r.units[0].complete) for r in (c, d)] == [
        ([ADA], None, True),
        ([], None, True),
    ]
    assert (rejected.annotator, rejected.spans, rejected.units[0].skipped) == (None, [], True)


def test_dataturks_ends_are_inclusive():
    marks = [
        {"label": "PER", "points": [{"start": 3, "end": 5, "text": "Ada"}]},
        {"label": ["LOC"], "points": [{"start": 0, "end": 4, "text": "Paris"}]},
        {"label": [], "points": [{"start": 7, "end": 10, "text": "left"}]},
    ]
    lines = [
        {"content": TEXT, "annotation": marks, "metadata": {"last_updated_by": "u1"}},
        {"content": TEXT, "annotation": None},
    ]
    (first, second), notes = read({"x.json": lines})
    assert labels_of([first, second]) == [("u1", ()), (None, None)] and first.id != second.id
    assert (first.spans, first.units[0].not_asked) == ([ADA], ("LOC",))
    assert notes == {UNFIT: 1, "spans without a label": 1}
    classified = {"content": TEXT, "annotation": {"labels": ["A"], "note": "Unsure"}}
    (unit,) = read({"x.json": [classified]})[0][0].units
    assert (unit.labels, unit.provenance) == (("A",), {"comment": "Unsure"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.jsonl", {"id": 1, "text": "a", "label": []}),
        ("x.jsonl", {"text": "a", "label": "A", "answer": "yes", "Comments": "none"}),
        ("x.jsonl", {"text": "a", "units": [], "answer": "accept", "_task_hash": 1}),
        ("x.jsonl", {"text": "a", "content": "b", "annotation": None, "data": {}}),
        ("x.jsonl", {"text": "a", "entities": [[0, 1, "X"]], "predictions": []}),
        ("x.csv", "id,text,label\n1,a,C#\n"),
        ("x.csv", "id,text,label,Comments\n1,a,A,unsure\n"),
        ("x.csv", "id,text,label,Comments\n1,a,A; B,\n"),
        ("x.csv", "id,text,label,annotator,annotation_id\n1,a,A,kim,4\n"),
    ],
)
def test_ordinary_files_are_not_captured(name, content):
    content = content if isinstance(content, str) else json.dumps(content)
    files = [File.of(each + name, content.encode()) for each in "ab"]
    assert {reading.format for reading in read_files(files, ReadOptions())} <= {"exchange", "csv"}


SHEET = "id,text,label,Comments\n1,%s,C#,\n"


@pytest.mark.parametrize(
    ("content", "annotator", "label"),
    [
        (SHEET % "Hi", None, "C#"),
        ("id,text,label,coder,Comments\n1,Hi,A,kim,\n", "kim", "A"),
        ("id,text,label,step,Comments\n1,Hi,A,b,\n", None, "A/b"),
        ({"id": 1, "data": "2020", "sentence": "Hi", "label": ["A"]}, None, "A"),
        ({"id": 1, "text": "Hi", "labels": ["A"], "entities": [OBJECT]}, None, "A"),
        ({"id": 1, "text": "Hi", "label": "A", "answer": "reject"}, None, "A"),
        ({"id": 1, "content": "Hi", "annotation": "A"}, None, "A"),
        ({"id": 1, "content": "Hi", "annotation": "A", "coder": "kim", "extras": 1}, "kim", "A"),
        ({"id": 1, "data": {"text": "Hi"}, "annotations": ["A"]}, None, "A"),
    ],
)
def test_a_file_that_only_resembles_a_tool_keeps_its_meaning(content, annotator, label):
    records, _ = read({"x.csv": content} if isinstance(content, str) else {"x.jsonl": [content]})
    assert [(record.id, record.text) for record in records] == [("1", "Hi")]
    assert labels_of(records) == [(annotator, (label,))]


def test_sheets_of_different_texts_are_no_members():
    records, _ = read_all({"x.zip": zip_of({f"{n}.csv": SHEET % n for n in ("jan", "feb")})})
    assert labels_of(records) == [(None, ("C#",))] * 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"data": {"text": "https://example.org/a.txt"}, "annotations": []}, "links"),
        ({"data": {"n": 1}, "annotations": []}, "no text"),
        ({"text": "a", "label": [[0, "x", "A"]]}, "whole number"),
        (decision("accept", spans="none"), "“spans”"),
    ],
)
def test_faults_are_located(line, message):
    with pytest.raises(Refusal, match=f"x.json, line 1: .*{message}"):
        read({"x.json": [line]})
