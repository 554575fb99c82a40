import pytest

from annotation_app.actions.layers import add_layer
from annotation_app.layers import KINDS, Labels
from annotation_app.models import LogEntry, Project
from tests.support.corpora import labelled, sentences

POINTS = ["Negative", "Neutral", "Positive"]


def add(lead, name, kind="labels", **fields):
    schema = lead.post("layers", name=name, kind=kind, **fields)
    return next(layer for layer in schema["layers"] if layer["id"] == schema["added"])


def layers(lead):
    return {layer["name"]: layer for layer in lead.schema()["layers"]}


def shortcuts(lead):
    labels = [label for layer in lead.schema()["layers"] for label in layer["labels"]]
    return {label["path"]: label["shortcut"] for label in labels if label["shortcut"]}


def change(lead, path, expect=None, **fields):
    return lead.patch(f"labels/{lead.label(path)}", expect, **fields)


@pytest.fixture
def tone(lead):
    return add(lead, "Tone", "scale", points=POINTS)


def test_layers_are_added_renamed_and_deleted_each_in_a_new_version(lead):
    version = lead.schema()["version"]
    layer = add(lead, " Topic ", multiple=True)
    assert (layer["name"], layer["multiple"]) == ("Topic", True)
    lead.post(f"layers/{layer['id']}/outline", text="Work\n  Hours\nHome")
    lead.patch(f"layers/{layer['id']}", name="TOPIC")
    work, _, home = (label["id"] for label in layers(lead)["TOPIC"]["labels"])
    lead.post(f"labels/{home}/merge", into=work)
    assert lead.delete(f"layers/{layer['id']}")["version"] == version + 5
    assert list(layers(lead)) == ["Labels", "Spans"]


def test_names_are_unique_and_layers_limited(lead, tone):
    lead.post("layers", 409, name="tone", kind="spans")
    lead.patch(f"layers/{tone['id']}", 409, name="LABELS")
    for number in range(9):
        add(lead, f"Layer {number}")
    assert "12 layers" in lead.post("layers", 400, name="More", kind="labels")["detail"]


def test_the_first_labels_and_spans_layers_stay(admin, lead):
    second = add(lead, "Names", "spans")
    for name in ("Labels", "Spans"):
        lead.delete(f"layers/{layers(lead)[name]['id']}", 409)
    admin.create_project("Other").delete(f"layers/{second['id']}", 404)
    lead.delete(f"layers/{second['id']}")


@pytest.mark.parametrize(
    "fields",
    [
        {"points": ["One"]},
        {"points": ["a", "A"]},
        {"points": [str(number) for number in range(21)]},
        {"points": POINTS, "multiple": True},
        {"points": POINTS, "kind": "labels"},
    ],
)
def test_a_bad_scale_is_refused_whole(lead, fields):
    lead.post("layers", 400, **{"name": "Tone", "kind": "scale"} | fields)
    assert "Tone" not in layers(lead)


def test_a_scale_keeps_its_order_and_stays_flat(lead, tone):
    low, middle, _ = (point["id"] for point in tone["labels"])
    lead.patch(f"layers/{tone['id']}", 400, multiple=True)
    lead.post(f"layers/{tone['id']}/labels", 400, name="Very", parent=low)
    lead.post(f"layers/{tone['id']}/outline", 400, text="Negative\n  Very")
    lead.patch(f"labels/{middle}", 400, parent=low)
    lowest = lead.post(f"layers/{tone['id']}/labels", name="Hostile")["added"]
    lead.patch(f"labels/{lowest}", position=0)
    assert [point["name"] for point in layers(lead)["Tone"]["labels"]] == ["Hostile", *POINTS]


def test_a_layer_that_an_answer_may_hold_is_retired_and_can_come_back(lead, tone):
    lead.import_lines([labelled(sentences(1)[0], "Other")])
    lead.patch(f"labels/{tone['labels'][1]['id']}", retired=True)
    lead.delete(f"layers/{tone['id']}")
    assert all(point["retired"] for point in layers(lead)["Tone"]["labels"])
    lead.patch(f"layers/{tone['id']}", retired=False)
    assert [point["retired"] for point in layers(lead)["Tone"]["labels"]] == [False, True, False]


def test_the_queue_outlasts_the_deletion_of_a_layer(lead, ann, begin, tone):
    begin(10)
    lead.settle()
    (unit,) = ann.claim()
    lead.delete(f"layers/{tone['id']}")
    assert ann.answer(unit, "Other", hold=1)["queue"]["assignments"]


def test_each_layer_has_its_own_scores_and_agreement(lead, ann, bob, begin, tone):
    begin(12, overlap=2)
    lead.settle()
    for person in (ann, bob):
        while hand := person.claim():
            body = person.submission(hand[0], "Other" if person is ann else "Offer")
            point = tone["labels"][hand[0]["unit"] % 3]["id"]
            body["answer"][str(tone["id"])] = {"labels": [point]}
            person.post("annotations", **body)
    lead.post("iterations")
    lead.settle()
    scored = lead.get("model")["layers"]
    assert [(layer["name"], layer["kind"]) for layer in scored] == [
        ("Labels", "labels"),
        ("Tone", "scale"),
    ]
    assert [point["name"] for point in scored[1]["labels"]] == POINTS
    assert lead.get("agreement")["coarse"]["percent"]["value"] == 0
    assert lead.get("agreement", layer=tone["id"])["fine"]["percent"]["value"] == 1
    lead.get("agreement", 404, layer=layers(lead)["Spans"]["id"])


@pytest.mark.parametrize("shortcut", ["1", "2a", "a b", "a-", "abcde", "?", "a²"])
def test_a_shortcut_is_a_letter_and_up_to_three_more_letters_or_digits(lead, shortcut):
    assert "starts with a letter" in change(lead, "Other", 400, shortcut=shortcut)["detail"]


def test_shortcuts_are_unique_across_layers_and_case_counts_for_one_letter_only(lead, tone):
    change(lead, "Offer", shortcut="O")
    change(lead, "Other", shortcut="o")
    change(lead, "Offer/Pay", shortcut="Ö1")
    change(lead, "Offer/Leave", 409, shortcut="ö1")
    refusal = lead.patch(f"labels/{tone['labels'][0]['id']}", 409, shortcut="O")
    assert "“Offer”, in the layer “Labels”" in refusal["detail"]
    change(lead, "Other", shortcut="")
    assert shortcuts(lead) == {"Offer": "O", "Offer/Pay": "Ö1"}


def test_a_restored_label_keeps_its_shortcut_unless_another_has_taken_it(lead):
    change(lead, "Offer", shortcut="O")
    change(lead, "Offer/Pay", shortcut="P")
    change(lead, "Offer", retired=True)
    change(lead, "Other", shortcut="O")
    change(lead, "Offer/Pay", retired=False)
    assert shortcuts(lead) == {"Offer/Pay": "P", "Other": "O"}


def test_a_merge_hands_the_shortcut_on_or_frees_it(lead):
    change(lead, "Offer/Leave", shortcut="L")
    change(lead, "Other", shortcut="O")
    for path in ("Offer/Leave", "Other"):
        lead.post(f"labels/{lead.label(path)}/merge", into=lead.label("Offer/Pay"))
    change(lead, "Offer", shortcut="O")
    assert shortcuts(lead) == {"Offer": "O", "Offer/Pay": "L"}


def test_a_permitted_annotator_adds_labels_while_the_schema_is_being_developed(lead, ann):
    labels = f"layers/{lead.layer}/labels"
    assert "Only a lead" in ann.post(labels, 403, name="Perks")["detail"]
    assert lead.patch(f"members/{ann.id}", adds_labels=True)["adds_labels"]
    added = ann.post(labels, name="Perks", parent=lead.label("Offer"))["added"]
    assert added == lead.label("Offer/Perks")
    entry = LogEntry.objects.get(action="add_label")
    assert (entry.by, entry.details["label"]) == ("ann", added)
    ann.patch(f"labels/{added}", 403, name="Extras")
    lead.patch("", developing=False)
    ann.post(labels, 403, name="Car")
    lead.post(labels, name="Car")


def test_the_permission_ends_with_the_membership(lead, ann):
    lead.patch(f"members/{ann.id}", adds_labels=True)
    lead.delete(f"members/{ann.id}")
    assert not lead.post("members", username="ann")["adds_labels"]


def test_a_new_kind_needs_only_its_registration(begin, lead, ann, monkeypatch):
    monkeypatch.setitem(KINDS, "forced", Labels())
    project = Project.objects.get()
    layer = add_layer(project=project, name="Forced", kind="forced").id
    label = lead.post(f"layers/{layer}/labels", name="Yes")["added"]
    begin(1)
    body = ann.submission(ann.claim()[0], "Other")
    body["answer"][str(layer)] = {"labels": [label]}
    ann.post("annotations", **body)
    table = lead.request("GET", "export", params={"format": "csv", "labels": "annotators"}).text
    assert "layers.Forced.labels" in table
    assert lead.import_files({"again.csv": table})["summary"]["known_answers"] == 1
    assert lead.get("agreement", layer=layer)["labels"][0]["name"] == "Yes"
    lead.delete(f"layers/{layer}")
