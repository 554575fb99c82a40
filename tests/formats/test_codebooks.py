import io

import openpyxl
import pytest

from annotation_app.errors import Refusal
from annotation_app.formats import File, Notes
from annotation_app.formats.codebooks import read_codebook, write_codebook
from annotation_app.formats.schema import LabelSchema, LayerSchema

LABELS = (
    LabelSchema("1. Aim: 北京\\/👩‍🔬", "=1+1", "- one\n- two", "'=not <this>"),
    LabelSchema("1. Aim: 北京\\/👩‍🔬/e\u0301/x", "", "Only examples"),
)
SCHEMA = (
    LayerSchema("Moves", "labels", LABELS, first=True),
    LayerSchema("Topics", "labels", (LabelSchema("Pay"),), multiple=True),
    LayerSchema("Tone", "scale", (LabelSchema("-1"), LabelSchema("+1"))),
)


def read(name, content):
    notes = Notes()
    content = content.encode() if isinstance(content, str) else content
    return read_codebook(File.of(name, content), notes), [str(note) for note in notes.listed()]


def definitions(layer):
    found = {}
    for label in layer.labels:
        found[label.path] = found.get(label.path) or label.definition
    return found


@pytest.mark.parametrize("format", ["csv", "xlsx", "json", "qdc"])
def test_a_codebook_reads_back(format):
    schema, notes = read(f"a.{format}", write_codebook(SCHEMA, format, Notes()))
    assert not notes
    assert [(one.name, one.kind, one.multiple) for one in schema[1:]] == [
        ("Topics", "labels", True),
        ("Tone", "scale", False),
    ]
    for layer, original in zip(schema, SCHEMA, strict=True):
        assert list(definitions(layer)) == [label.path for label in original.labels]
        assert set(original.labels) <= set(layer.labels)


def test_no_cell_is_a_formula():
    assert b",'=1+1," in write_codebook(SCHEMA, "csv", Notes())
    cell = openpyxl.load_workbook(io.BytesIO(write_codebook(SCHEMA, "xlsx", Notes()))).active["E2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize(
    "table",
    [
        "Our codebook\n\nDescription;Sub-code;Theme\nwhy;;Aim\nmissing;Gap;\n;Goal;\n",
        "move,move_definition,step,step_definition\nAim,why,Gap,missing\nAim,why,Goal,\n",
        "Code,Parent code,Meaning\nAim,,why\nGap,Aim,missing\nGoal,Aim,\n",
        "Label,Definition\nAim,why\nAim/Gap,missing\nAim/Goal,\n",
        "Aim,,why\nAim,Gap,missing\nAim,Goal,\n",
    ],
)
def test_peoples_own_layouts(table):
    (layer,), _ = read("a.csv", table)
    assert definitions(layer) == {"Aim": "why", "Aim/Gap": "missing", "Aim/Goal": ""}


def test_unknown_columns_are_listed():
    _, notes = read("a.csv", "Code,Definition,Colour\nAim,why,red\n")
    assert notes == ["Left out: columns: 1 (Colour)"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Move,Step\n,Gap\n", "row 2: the step “Gap” has no move"),
        ("a.csv", "Code,Parent\nA,B\nB,A\n", "own parents"),
        ("a.csv", "Move,Step\n", "no labels"),
        ("a.xlsx", "Move", "XLSX"),
        ("a.json", '{"layers": [{"labels": [{"path": 3}]}]}', "layer 1, label 1: “path” is 3"),
        ("a.qdc", '<!DOCTYPE a [<!ENTITY b "c">]><CodeBook/>', "DOCTYPE"),
        ("a.qdpx", "PK", "damaged"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(name, content, cause):
    with pytest.raises(Refusal, match=f"{name}.*{cause}"):
        read(name, content)
