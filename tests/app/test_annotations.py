import pytest

from annotation_app.models import Annotation


@pytest.fixture
def unit(begin, ann):
    begin(1, overlap=2)
    return ann.claim()[0]


def exported(lead):
    lines = lead.export(labels="annotators")
    return {line["annotator"]: line["units"][0].get("labels") for line in lines}


def test_a_retry_does_nothing_twice(unit, ann):
    body = ann.submission(unit, "Other")
    assert [ann.post("annotations", **body)["revision"] for _ in range(3)] == [1, 1, 1]
    assert Annotation.objects.count() == 1


def test_a_late_save_never_overwrites_a_newer_one(unit, lead, ann):
    first = ann.submission(unit, "Offer/Pay")
    delayed = ann.submission(unit, "Offer/Leave")
    ann.post("annotations", **first)
    ann.answer(unit, "Other", base_revision=1)
    assert "revision 2" in ann.post("annotations", expect=409, **delayed)["detail"]
    ann.post("annotations", **first)
    assert exported(lead) == {"ann": ["Other"]}


def test_a_correction_replaces_the_answer_and_keeps_the_history(unit, lead, ann):
    ann.answer(unit, "Offer/Pay", seconds=2.5)
    ann.answer(unit, "Offer/Leave", base_revision=1)
    assert exported(lead) == {"ann": ["Offer/Leave"]}
    assert list(Annotation.objects.order_by("id").values_list("revision", "seconds")) == [
        (1, 2.5),
        (2, None),
    ]
    assert [own["revision"] for own in ann.get("annotations")] == [2]


def test_a_single_label_layer_takes_one(unit, lead, ann):
    lead.patch(f"layers/{lead.layer}", multiple=False)
    assert "one label" in ann.answer(unit, "Offer/Pay", "Other", expect=400)["detail"]
    ann.answer(unit, "Offer", "Offer/Pay")
    assert exported(lead) == {"ann": ["Offer/Pay"]}


def test_clearing_an_answer_leaves_a_colleagues(unit, lead, ann, bob):
    ann.answer(unit, "Other")
    bob.work(lambda _: ["Offer/Pay"])
    ann.answer(unit, base_revision=1)
    assert exported(lead) == {"ann": [], "bob": ["Offer/Pay"]}


def test_nobody_can_write_to_anothers_assignment(unit, admin, lead, ann, bob):
    ann.answer(unit, "Other")
    for other in (bob, lead):
        other.answer(unit, "Offer/Pay", base_revision=1, expect=404)
    admin.inside(lead.project).answer(unit, "Offer/Pay", base_revision=1, expect=403)
    assert exported(lead) == {"ann": ["Other"]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda layer: {"answer": {}}, "either an answer or a skip"),
        (lambda layer: {"skipped": True}, "either an answer or a skip"),
        (lambda layer: {"answer": {"0": {"labels": []}}}, "no layer 0"),
        (lambda layer: {"answer": {layer: {"labels": [10**30]}}}, "no label"),
        (lambda layer: {"answer": {layer: {}}}, "takes `labels`"),
        (lambda layer: {"answer": {layer: {"labels": "Other"}}}, "list"),
        (lambda layer: {"schema_version": 999}, "no version 999"),
        (lambda layer: {"lables": []}, "Unknown field"),
        (lambda layer: {"seconds": "nan"}, "seconds"),
        (lambda layer: {"skip_reason": "a\0b"}, "skip_reason"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(unit, ann, change, cause):
    body = ann.submission(unit, "Other") | change(str(ann.layer))
    assert cause in ann.post("annotations", expect=400, **body)["detail"]
    assert not Annotation.objects.exists()
    assert ann.claim() == [unit]


def test_another_projects_label_is_refused(unit, admin, ann):
    other = admin.create_project()
    other.define("Foreign")
    body = ann.submission(unit)
    body["answer"][str(ann.layer)]["labels"] = [other.label("Foreign")]
    ann.post("annotations", expect=400, **body)


def test_spans_are_code_points_inside_the_unit(lead, ann):
    marked = {"text": "Bob", "spans": [{"start": 0, "end": 3, "label": "Person"}]}
    lead.import_lines([marked, {"id": "new", "text": "👩‍🔬 Ada left"}])
    lead.post("start")
    (unit,) = ann.claim()
    spans = ann.schema()["layers"][1]

    def save(start, end, expect):
        body = ann.submission(unit)
        span = {"start": start, "end": end, "label": spans["labels"][0]["id"]}
        body["answer"][str(spans["id"])] = {"spans": [span]}
        ann.post("annotations", expect=expect, **body)

    save(4, 14, expect=400)
    save(4, 7, expect=200)
    line = lead.export()[1]
    assert [line["text"][span["start"] : span["end"]] for span in line["spans"]] == ["Ada"]
