import json

import pytest

from annotation_app.cli.predict import _replace_answers
from annotation_app.cli.saved_model import SavedModel
from annotation_app.errors import Refusal
from annotation_app.formats import Record, UnitRecord, WriteOptions, read_file, write_records
from annotation_app.formats.records import LayerRecord
from annotation_app.intake import gather
from annotation_app.labelled_file import labelled_corpus
from ml_service.data import NO, NOT_ASKED, YES

HEADER = "id,document,start,end,annotator,text,labels,state,disputed,not_asked,spans"


def line(name="d", annotator=None, scales=None, **unit):
    units = [{"start": 0, "end": 3} | unit]
    record = {"id": name, "annotator": annotator, "text": "Hi. Go.", "scales": scales}
    return json.dumps(record | {"units": units}) + "\n"


def read(content, name="a.jsonl"):
    return read_file(name, content.encode()).records


def entry(**keys):
    return line(labels=[], layers={"T": keys})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (line(labels=["A"], rejected=["B"]), "a complete answer stands beside"),
        (line(accepted=["A"], rejected=["A"]), "both accepted and rejected"),
        (line(layers=["T"]), "“layers” is"),
        (line(layers={"T": "high"}), "layer “T”: the entry is"),
        (line(layers={" ": {"labels": []}}), "name is blank"),
        (line(layers={"T": {"labels": []}, "t": {"labels": []}}), "differ only in letter case"),
        (line(layers={"T": {"spans": []}}), "not in an answered unit"),
        (entry(label="A"), "“label” does not belong"),
        (entry(labels=["A"], value="B"), "“value” does not belong"),
        (entry(value=["A", "B"]), "one point of the scale"),
        (entry(spans=[{"start": 4, "end": 6, "label": "A"}]), "not inside its unit"),
        (entry(value="A") + entry(value="B"), "line 2: one annotator gives this unit both"),
        (entry(value="A") + entry(labels=[]), "but a scale in a.jsonl, line 1"),
        (line(scales={"T": "A"}), "“scales” is"),
        (line(scales={"T": ["A", "B"]}) + line(scales={"T": ["B", "A"]}), "another order"),
    ],
)
def test_an_unclear_answer_is_refused_with_its_line(content, message):
    with pytest.raises(Refusal, match=r"^a\.jsonl, line") as refusal:
        gather(read(content), "sentences")
    assert message in str(refusal.value)


def test_the_nulls_and_numbers_of_a_data_frame_are_read():
    layers = {"A": None, "B": {"labels": None, "value": 3.0, "spans": None}, "C": {"value": None}}
    (record,) = read(line(labels=[], accepted=None, layers=layers, scales={"B": [1, 2, 3]}))
    assert record.units[0].layers == {"B": LayerRecord("scale", ("3",))}
    assert record.scales == {"B": ("1", "2", "3")}


def test_an_export_without_the_columns_for_checks_keeps_metadata_of_that_name():
    (record,) = read(f"{HEADER},accepted\nd,d,0,3,,Hi.,,unanswered,,,,yes\n", "a.csv")
    assert (record.meta["accepted"], record.units[0].partial) == ("yes", False)


def test_an_export_is_recognised_with_its_header_in_words():
    header = HEADER.replace("not_asked", "Not Asked") + ",Layers.T.Labels,Layers.T.Not Asked"
    (record,) = read(f"{header}\nd,d,0,3,,Hi.,A,answered,,B,,C,D\n", "a.csv")
    (unit,) = record.units
    assert (unit.not_asked, unit.layers) == (("B",), {"T": LayerRecord("labels", ("C",), ("D",))})


def test_a_layer_without_its_answer_column_is_refused():
    with pytest.raises(Refusal, match=r"“layers\.T\.value”"):
        read(f"{HEADER},layers.T.disputed\nd,d,0,3,,Hi.,,unanswered,,,,\n", "a.csv")


def test_metadata_is_never_read_as_a_layer():
    record = Record("Hi.", "d", meta={"layers.T.labels": "x"}, units=[UnitRecord(0, 3, ())])
    (back,) = read(
        b"".join(write_records([record], "csv", WriteOptions(record.meta))).decode(), "a.csv"
    )
    assert (back.units[0].layers, back.meta["meta.layers.T.labels"]) == (None, "x")


def test_training_takes_checks_for_their_labels_only_and_ignores_further_layers():
    marked = json.loads(line("1", labels=["A", "B", "C"], layers={"T": {"labels": ["Z"]}}))
    content = [
        json.dumps(marked | {"spans": [{"start": 0, "end": 2, "label": "S"}]}),
        line("2", accepted=["A"], rejected=["B"]),
        line("3", layers={"T": {"labels": ["Z"]}}),
        line("4", "kim", accepted=["A"]) + line("4", "kim", labels=["C"]),
    ]
    data = labelled_corpus(gather(read("\n".join(content)), "sentences"), "sentences")
    assert (data.tree.names, data.answers.units.tolist()) == (("A", "B", "C"), [0, 1, 3])
    assert data.answers.targets.tolist() == [[YES] * 3, [YES, NO, NOT_ASKED], [NO, NO, YES]]
    assert data.spans.units.tolist() == [0, 3]


def test_predictions_keep_nothing_of_the_answers_that_they_replace():
    records = list(read(line(scales={"T": [1, 2]}, accepted=["A"], layers={"T": {"value": 1}})))
    _replace_answers(records, SavedModel(None, None))
    assert json.loads(b"".join(write_records(records, "exchange"))) == {
        "id": "d",
        "text": "Hi. Go.",
        "units": [{"start": 0, "end": 3, "labels": [], "source": "model"}],
    }
