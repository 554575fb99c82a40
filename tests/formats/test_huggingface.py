import io
import json
import zipfile

import yaml

from annotation_app.formats import Record, Span, UnitRecord
from annotation_app.formats.huggingface import split_of
from annotation_app.formats.records import LayerRecord
from tests.support.files import written


def dataset(records):
    content, notes = written(records, "huggingface")
    folder = zipfile.ZipFile(io.BytesIO(content))
    card = yaml.safe_load(folder.read("README.md").decode().split("---\n")[1])
    splits = {
        each["split"]: [json.loads(line) for line in folder.read(each["path"]).splitlines()]
        for each in card["configs"][0]["data_files"]
    }
    assert len(folder.namelist()) == len(splits) + 1
    return splits, {each.pop("name"): each for each in card["dataset_info"]["features"]}, notes


def test_documents_are_split_and_auto_codes_stay_in_train():
    units = [UnitRecord(0, 1, ("A",)), UnitRecord(1, 2, (), provenance={"source": "auto"})]
    units.append(UnitRecord(2, 3))
    splits, features, notes = dataset([Record("abc", str(n), units=units) for n in range(200)])
    documents = {name: {row["document"] for row in rows} for name, rows in splits.items()}
    assert [len(each) for each in documents.values()] == [162, 18, 20]
    assert {(name, r["source"], r["label"]) for name, rows in splits.items() for r in rows} == {
        *((name, "", "A") for name in documents),
        ("train", "auto", "(none)"),
    }
    assert features["label"] == {"dtype": {"class_label": {"names": {"0": "A", "1": "(none)"}}}}
    assert notes == {
        "units without a complete answer": 200,
        "auto-coded units in the documents of validation and test": 200 - len(documents["train"]),
    }


def test_a_row_that_shows_every_type_comes_first():
    assert split_of("0") == "train"
    tone = {"Tone": LayerRecord("scale", ("warm",))}
    units = [UnitRecord(0, 2, ()), UnitRecord(2, 6, ("A", "B"), disputed=("C",), layers=tone)]
    record = Record("😀.Ada.", "0", meta={"n": [1, "a"]}, units=units, spans=[Span(2, 5, "Name")])
    splits, features, _ = dataset([record])
    assert list(splits) == ["train"]
    first, second = splits["train"]
    assert list(first) == list(features)
    assert (first["labels"], first["Tone"], first["meta"]) == (["A", "B"], "warm", '{"n":[1,"a"]}')
    assert first["spans"] == [{"start": 0, "end": 3, "label": "Name", "text": "Ada"}]
    assert json.loads(first["unsettled"]) == {"labels": ["C"]}
    assert (second["labels"], second["spans"], second["Tone"]) == ([], [], None)
