import csv
import gc
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from nltk.metrics.agreement import AnnotationTask
from pytest import approx

from annotation_app.cli import main
from tests.support.answers import random_answers
from tests.support.api import jsonl
from tests.support.corpora import sentences

PEOPLE = ["kim", "lee", "max"]
ANSWERS = [(unit, who, min(own)) for unit, who, own in random_answers(1, "1235", missing=0.15)]
CELLS = {(unit, who): cell for unit, who, cell in ANSWERS}
WIDE = [[unit, *(CELLS.get((unit, who), "") for who in range(3))] for unit in range(60)]
LONG = [[unit, PEOPLE[who], cell] for unit, who, cell in ANSWERS]
HEADER = ["unit", *PEOPLE]


def table(*rows, separator=","):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows)
    return written.getvalue()


def workbook(**sheets):
    book, written = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(written)
    return written.getvalue()


def text(unit):
    return f"Sentence {unit}, which has something to say."


def line(name, annotator, labels=(), **keys):
    unit = {"start": 0, "end": 11, "labels": list(labels)} | keys.pop("unit", {})
    return {"id": name, "annotator": annotator, "text": "We pay well", "units": [unit], **keys}


@pytest.fixture
def printed(tmp_path, capsys):
    """Runs in this process, which is a hundred times as quick as starting another."""

    def run(name, content, *options):
        content = jsonl(content) if isinstance(content, list) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        main(["agreement", str(tmp_path / name), *options])
        return capsys.readouterr().out

    yield run
    gc.enable()


@pytest.fixture
def figures(printed):
    return lambda *arguments: json.loads(printed(*arguments, "--json"))


def test_it_needs_no_django_no_learner_and_no_home(install):
    (install.folder / "a.csv").write_text(table(HEADER, *WIDE))
    command = [sys.executable, "-X", "importtime", *install.command[1:], "agreement", "a.csv"]
    result = subprocess.run(
        command, cwd=install.folder, env=install.environment, capture_output=True, encoding="utf-8"
    )
    assert result.stdout.startswith("Agreement is not reliable: Krippendorff's alpha is 0.")
    assert "django" not in result.stderr and "sklearn" not in result.stderr
    assert not (install.folder / "home").exists()


def test_json_has_the_three_coefficients_for_each_level_and_label(figures):
    paths = {"1": "A/x", "2": "A/y", "3": "B/x", "5": "C"}
    found = figures("a.jsonl", [line(u, PEOPLE[who], [paths[c]]) for u, who, c in ANSWERS])
    assert list(found["labels"]) == ["A", "A/x", "A/y", "B", "B/x", "C"]
    for level in found["fine"], found["coarse"], *found["labels"].values():
        for name in "alpha", "fleiss", "cohen":
            assert level[name].keys() >= {"value", "low", "high", "n", "observed", "expected"}
    oracle = AnnotationTask([(who, unit, paths[cell][0]) for unit, who, cell in ANSWERS])
    assert found["coarse"]["alpha"]["value"] == approx(oracle.alpha())
    assert len(found["pairs"]) == 3 and found["labels"]["A/x"]["given_move"]["alpha"]["value"]
    assert figures("a.csv", table(HEADER, *WIDE))["coarse"]["alpha"].keys() == {"value", "reason"}


SAME = {
    "long.csv": table(["unit", "annotator", "label"], *LONG),
    "reversed.csv": table(["Rating", "Coder", "Item"], *(row[::-1] for row in LONG[::-1])),
    "case.csv": table(
        ["id", "rater", "x"], *([u, w.upper() if u % 9 == 0 else w, c] for u, w, c in LONG)
    ),
    "texts.csv": table(["text", "coder", "code"], *([text(u), w, c] for u, w, c in LONG)),
    "twins.csv": table(["id", "coder", "code", "text"], *([*row, "Yes."] for row in LONG)),
    "title.csv": table(["Round 1"], ["Saved", "today"], [], HEADER, *WIDE, [""] * 4, ["Total", 9]),
    "joined.csv": table(HEADER, *WIDE[:9], HEADER, *WIDE[9:], separator=";"),
    "utf16.tsv": table(HEADER, *WIDE, separator="\t").encode("utf-16"),
    "no_ids.csv": table(PEOPLE, *(row[1:] for row in WIDE)),
    "r.csv": table(["", *PEOPLE], *([cell if cell != "" else "NA" for cell in r] for r in WIDE)),
    "floats.csv": table(HEADER, *([u, a and f"{a}.0", *rest] for u, a, *rest in WIDE)),
    "beside.csv": table(
        ["Tweet", "Wording", *PEOPLE, "Lee's comments"],
        *([u, text(u), *cells, "2" * (u % 7 == 0)] for u, *cells in WIDE),
    ),
    "book.xlsx": workbook(Ratings=[["Round 1"], [], HEADER, *WIDE]),
    "lines.jsonl": [line(unit, who, [cell]) for unit, who, cell in LONG],
}


@pytest.mark.parametrize("name", SAME)
def test_files_as_people_save_them_give_the_figures_of_a_clean_one(figures, name):
    clean = figures("clean.csv", table(HEADER, *WIDE), "--level", "ordinal")
    assert figures(name, SAME[name], "--level", "ordinal") | {"notes": []} == clean


def test_a_document_column_groups_the_units_however_it_is_written(figures):
    ours = figures("a.csv", table(["doc", *HEADER], *([row[0] // 6, *row] for row in WIDE)))["fine"]
    merged = ([u // 6 if u % 6 == 0 else "", u % 6, *cells] for u, *cells in WIDE)
    restarting = ([u // 6, u % 6, who, cell] for u, who, cell in LONG)
    texts = ([u // 6, text(u), who, cell] for u, who, cell in LONG)
    for other in (
        table(["Document", *HEADER], *merged),
        table(["doc_id", "sentence_id", "coder", "label"], *restarting),
        table(["id", "text", "coder", "label"], *texts),
    ):
        assert figures("b.csv", other)["fine"] == ours
    apart = figures("c.csv", table(HEADER, *WIDE))["fine"]["alpha"]
    assert apart["value"] == ours["alpha"]["value"] and apart["low"] != ours["alpha"]["low"]


PAIR = [["kim", "lee"], ["low", "top"], ["top", "top"], ["mid", "low"]]
UNCLEAR = [
    (
        table([*HEADER, "year"], *([*row, 2000 + row[0] % 9] for row in WIDE)),
        "“year” are unlike",
        ["--annotators", *PEOPLE],
    ),
    (
        table(["i", "who", "what"], *LONG),
        "--annotators",
        ["--column=annotator=who", "--column=unit=i", "--column=labels=what"],
    ),
    (
        table(["id", "coder", "label", "ad"], *([u % 6, w, c, u // 6] for u, w, c in LONG)),
        "another “ad”",
        ["--column", "document=ad"],
    ),
    (
        table(["id", "coder", "a", "b"], *([*row, 1] for row in LONG)),
        "holds the answers",
        ["--column", "labels=a"],
    ),
    (
        workbook(Codebook=[["1", "low"]], Data=[HEADER, *WIDE]),
        "“Codebook”, “Data”",
        ["--sheet", "data"],
    ),
]


@pytest.mark.parametrize(("content", "cause", "options"), UNCLEAR, ids=range(len(UNCLEAR)))
def test_what_is_ambiguous_is_refused_until_an_option_settles_it(figures, content, cause, options):
    name = "a.csv" if isinstance(content, str) else "a.xlsx"
    with pytest.raises(SystemExit, match=cause):
        figures(name, content)
    clean = figures("clean.csv", table(HEADER, *WIDE))["fine"]["alpha"]["value"]
    assert figures(name, content, *options)["fine"]["alpha"]["value"] == clean


BAD = [
    ("a.csv", "", "is empty"),
    ("a.csv", "unit,kim,lee\n", "no rows under the header"),
    ("a.csv", table(*WIDE), "seems to hold answers"),
    ("a.csv", "item,person,score\n1,a,1\n1,b,1\n", "who gave which"),
    ("a.csv", "id,text,label\n1,Hello,A\n", "who gave which answer"),
    ("a.csv", "id,kim,lee\n1,A,A\n2,A,B,C\n3,A,A\n", "row 3: the row has 4 cells"),
    ("a.csv", "id,kim,lee\n1,A,#REF!\n", "row 2: .* formula's error"),
    ("a.csv", 'id,kim,lee\n1,A,B\n2,"A, B",A\n', "could be one label or 2"),
    ("a.csv", "id,coder,label\n1,,A\n1,kim,A\n", "row 2: .* “coder” is empty"),
    ("a.csv", "id,coder,text,label\n1,kim,Yes,A\n1,lee,No,A\n", "another text in row 2"),
    ("a.csv", table(["id", "coder", "label"], *([1, i, "A"] for i in range(5000))), "pairs"),
    ("a.csv", table(HEADER[:3], *([i, i / 7, i / 7] for i in range(1100))), "1,100 different"),
    ("a.xlsx", b"PK\x03\x04", "not a readable XLSX"),
    ("a.png", b"PNG", "reads only files that end in"),
    ("a.jsonl", '{"text": "a"}\n{', "line 2"),
    ("a.jsonl", [line(1, None, "A", unit={"source": "sole"})], "every annotator's labels"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD, ids=[row[2] for row in BAD])
def test_bad_input_gets_one_line_that_names_the_cause(printed, name, content, cause):
    with pytest.raises(SystemExit, match=f"^movestep: {name}.*{cause}") as stopped:
        printed(name, content)
    assert "\n" not in stopped.value.code


def test_labels_may_be_called_like_columns_and_summaries(figures):
    found = figures("a.csv", "Kim,Lee\ncount,count\ntext,count\ncase,case\ncount,text\n")
    assert (found["units"], list(found["annotators"])) == (4, ["Kim", "Lee"])
    assert figures("a.csv", "A,B,C\n1,1,1\n2,2,2\n3,3,2\n")["answers"] == 9


def test_what_was_assumed_is_noted(figures):
    for content, note in {
        "id,kim,lee\n1,A,N/A\n2,A,A\n": "“N/A” was taken for no answer",
        "id,kim,lee\n1,Pay,Pay.\n2,Pay,Pay\n": "“Pay” and “Pay.”",
        "id,coder,text,label\n1,kim,Yes,A\n2,lee,Yes,A\n": "same texts under different ids",
        "id,coder,label\n1,kim,A\n1,kim,B\n1,lee,B;A\n": "joined into one answer",
    }.items():
        assert note in figures("a.csv", content)["notes"][0]
    assert figures("a.csv", "id,kim,lee\n1,A,NA\n2,A,9\n", "--missing", "9")["answers"] == 3


def test_numbers_order_themselves_and_names_need_an_order(figures):
    ranks = {"low": 9, "mid": 10, "top": 11}
    numbered = table(*([ranks.get(cell, cell) for cell in row] for row in PAIR))
    wanted = figures("a.csv", numbered, "--level", "interval")
    assert wanted["scale"]["points"] == ["9", "10", "11"]
    assert wanted["fine"]["alpha"] == wanted["scale"]["interval"]
    assert (
        figures("a.csv", table(*PAIR), "--level=interval", "--order", *ranks)["fine"]
        == wanted["fine"]
    )
    lines = [
        line(unit, who, scales={"Tone": list(ranks)}, unit={"layers": {"Tone": {"value": cell}}})
        for unit, row in enumerate(PAIR[1:])
        for who, cell in zip(PAIR[0], row, strict=True)
    ]
    found = figures("a.jsonl", lines, "--level", "interval")
    assert found["fine"] == found["layers"]["Tone"]["fine"] == wanted["fine"]
    assert figures("a.jsonl", lines)["level"] == "ordinal"
    with pytest.raises(SystemExit, match="List the points with --order"):
        figures("a.csv", table(*PAIR), "--level", "ordinal")
    with pytest.raises(SystemExit, match="“mid” is not among"):
        figures("a.csv", table(*PAIR), "--order", "low", "top")


def test_no_overlap_and_no_variation_are_undefined(printed):
    assert "undefined (no overlap" in printed("a.jsonl", [line(1, "a", "X"), line(2, "b", "X")])
    assert "undefined (no overlap" in printed("a.csv", "unit,A,B\n1,X,\n2,,Y\n")
    assert "100% observed" in printed("a.csv", "unit,A,B\n1,X,X\n2,X,x\n3,X,X\n")


def test_only_complete_answers_by_hand_count_and_only_where_asked(figures):
    lines = [line(unit, who, "AB"[unit % 2]) for unit in range(6) for who in ("kim", "lee")]
    others = [
        {"labels": None, "accepted": ["B"]},
        {"labels": None, "skipped": True},
        {"labels": ["B"], "via": "bulk"},
        {"labels": ["B"], "source": "model"},
    ]
    lines += [line(0, f"other {i}", unit=unit) for i, unit in enumerate(others)]
    lines += [line(9, "kim", "A", unit={"not_asked": ["b"]}), line(9, "lee", "BA")]
    found = figures("a.jsonl", lines)
    assert (found["fine"]["alpha"]["value"], list(found["annotators"])) == (1, ["kim", "lee"])
    assert [label["alpha"]["n"] for label in found["labels"].values()] == [7, 6]


def test_spans_have_f1_and_counts_beside_alpha(printed, figures):
    def lines(*labels):
        return [
            line(1, who, labels, spans=[{"start": 3, "end": end, "label": "Pay"}])
            for who, end in (("kim", 6), ("lee", 11))
        ]

    found = figures("a.jsonl", lines())
    spans = found["spans"]
    assert (spans["exact_f1"]["value"], spans["overlap_f1"]["value"], spans["spans"]) == (0, 1, 2)
    assert (spans["jaccard"]["value"], found["labels"]["Pay"]["alpha"]["n"]) == (3 / 8, 3)
    assert "Exact F1" in printed("a.jsonl", lines())
    both = figures("a.jsonl", lines("Offer"))
    assert list(both["labels"]) == ["Offer"] and both["spans"]["tokens"]["fine"] == found["fine"]


def test_both_exports_give_the_figures_of_what_was_imported(install, figures):
    paths, given = {"1": ["A/x"], "2": ["A/y", "C"], "3": ["A"], "5": []}, []
    whole = " ".join(one["text"] for one in sentences(6))
    for document in range(10):
        for who, name in enumerate(PEOPLE):
            units, spans = [], []
            for place in range(6):
                units.append({"start": 10 * place, "end": 10 * place + 9})
                if cell := CELLS.get((6 * document + place, who)):
                    units[-1] |= {"labels": paths[cell], "layers": {"Tone": {"value": cell}}}
                    spans.append({"start": 10 * place, "end": 10 * place + int(cell), "label": "T"})
            record = {"id": f"d{document}", "annotator": name, "text": whole, "units": units}
            given.append(record | {"spans": spans, "scales": {"Tone": list("12345")}})
    wanted = figures("given.jsonl", given)
    (install.folder / "a.jsonl").write_text(jsonl(given))
    assert install.run("import", "a.jsonl", "--project", "P").returncode == 0
    for name in "out.jsonl", "out.csv":
        install.run("export", "--project", "P", "--labels", "annotators", "--out", name)
        assert figures(name, (install.folder / name).read_bytes()) == wanted
