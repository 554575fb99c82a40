from tests.support.corpora import labelled

SHEET = """Layer,Kind,Move,Step,Definition,Shortcut
Labels,labels,offer,,What they give,o
,,,PAY ,Money,o
,,,Car,On wheels,
Tone,scale,Low,,,
,,High,,,
"""


def send(member, content, name="book.csv", expect=None, **data):
    files = {"file": (name, content)}
    return member.request("POST", "codebook/import", expect, files=files, data=data).json()


def download(member, format):
    return member.request("GET", "codebook", params={"format": format}).content


def test_a_dry_run_tells_what_the_import_then_does_once(lead):
    lead.patch(f"labels/{lead.label('Offer/Pay')}", definition="Ours")
    before = lead.schema()
    planned = send(lead, SHEET, dry_run=True)
    assert lead.schema() == before
    assert [
        (label["name"], label["new"], label["filled"], label["kept"])
        for label in planned["layers"][0]["labels"]
    ] == [
        ("Offer", False, ["definition", "shortcut"], []),
        ("Pay", False, [], ["definition"]),
        ("Car", True, ["definition"], []),
    ]
    assert [note["places"] for note in planned["notes"]] == [["o for Pay"]]
    assert send(lead, SHEET) == planned
    after = lead.schema()
    notes = {label["path"]: label["definition"] for label in after["layers"][0]["labels"]}
    assert (notes["Offer/Pay"], notes["Offer/Car"]) == ("Ours", "On wheels")
    assert not send(lead, SHEET)["changes"]
    assert (
        "cannot have steps"
        in send(lead, "Layer,Move,Step\nNew,A,\nTone,Low,B", expect=400)["detail"]
    )
    assert lead.schema() == after
    send(lead, "Layer,Label\nTone,low\nTone,Middle")
    assert [label["name"] for label in lead.schema()["layers"][2]["labels"]] == [
        "Low",
        "Middle",
        "High",
    ]


def test_json_and_a_copy_lose_nothing(lead, admin):
    send(lead, SHEET)
    lead.patch(f"labels/{lead.label('Skills')}", retired=True)
    lead.patch(f"layers/{lead.layer}", name="Moves")
    original = download(lead, "json")
    from_file, copied = lead.create_project("File"), lead.create_project("Copy")
    send(from_file, original, "book.json")
    copied.post("codebook/copy", project=lead.project)
    assert download(from_file, "json") == download(copied, "json") == original
    assert lead.get("codebook/losses", format="csv")[0]["count"] == 3
    lead.post("codebook/copy", expect=404, project=admin.create_project("Closed").project)


def test_a_refi_project_restores_the_answers_and_the_codebook(lead):
    span = {"start": 4, "end": 7, "label": "Person"}
    line = labelled({"id": "a", "text": "a\x0cb Ada"}, "Offer/Pay")
    lead.import_lines([line | {"annotator": "kim", "spans": [span]}, line | {"annotator": "lee"}])
    options = {"format": "refi-qda", "labels": "annotators"}
    content = lead.request("GET", "export", params=options).content
    other = lead.create_project("Other", multiple=True)
    other.patch(f"members/{other.id}", codes=False)
    send(other, content, "a.qdpx")
    assert other.import_files({"a.qdpx": content})["summary"]["new_labels"] == []
    assert other.export(labels="annotators") == lead.export(labels="annotators")
    assert download(other, "csv") == download(lead, "csv")


def test_labels_in_no_layer_match_the_span_labels_too(lead):
    spans = lead.schema()["layers"][1]["id"]
    send(lead, "Code\nPerson", layer=spans)
    sheet = "Code,Subcode,Definition\nperson,,Who\nperson,Boss,\nFun,,"
    outcome = send(lead, sheet)["layers"]
    assert [(one["name"], [label["name"] for label in one["labels"]]) for one in outcome] == [
        ("Labels", ["Fun"]),
        ("Spans", ["Person", "Boss"]),
    ]
    assert not send(lead, sheet)["changes"]
