"""The project report, as HTML and as a workbook."""

import io
import re
from html.parser import HTMLParser

import openpyxl
import pytest

from annotation_app.cli.arguments import parser
from annotation_app.cli.report import report
from annotation_app.errors import Refusal
from annotation_app.models import Project
from tests.support.autocoding import answer_checks, apply, certify, prepare
from tests.support.corpora import labelled, sentences, truth, with_tools
from tests.support.teams import import_two_coders

ENDS = ("value", "low", "high", "n")


class Page(HTMLParser):
    def __init__(self, member, **query):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(member.request("GET", "report", params=query).text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def workbook(member, **query):
    content = member.request("GET", "report", params={"format": "xlsx", **query}).content
    return openpyxl.load_workbook(io.BytesIO(content))


def tables(book, name):
    sheets = [list(sheet.values) for sheet in book if sheet.title.partition(" ")[2] == name]
    return [[dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for rows in sheets]


def cells(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value]


def assert_same(row, title, figure):
    found = [row[title], *(row[f"{title}: {end}"] for end in ENDS[1:])]
    assert found == pytest.approx([figure[end] for end in ENDS])


def methods(member, **query):
    return member.get("report/summary", **query)["methods"]


def gaps(member):
    return {(gap["section"], gap["state"]) for gap in member.get("report/summary")["gaps"]}


def analyse(lead, *paths):
    for path in paths:
        lead.post(path)
    assert {job["state"] for job in lead.settle()} == {"done"}


def test_an_empty_project_says_what_is_missing(admin):
    lead = admin.create_project()
    assert methods(lead) == ""
    assert {("Corpus", "missing"), ("Codebook", "missing"), ("Model", "missing")} <= gaps(lead)
    assert "No documents have been imported." in Page(lead).text
    assert workbook(lead).sheetnames == ["Report", "1 Software", "2 Seeds"]
    Project.objects.update(synthetic=True)
    assert methods(lead).startswith("This project is synthetic")
    assert "model-labelled" in Page(lead).text.partition("Methods")[0]


def test_the_figures_are_the_apis_and_nobody_is_named(lead):
    import_two_coders(lead, 120)
    lead.patch("rounds/1", name="Kim's pilot")
    analyse(lead, "start", "annotator-models", "findings")
    kim = next(each for each in lead.get("teaching")["annotators"] if each["name"] == "kim")
    lead.put("teaching", teaching="annotator", annotator=kim["id"])
    lead.settle()

    book, agreement = workbook(lead), lead.get("agreement")
    for row, label in zip(*tables(book, "Agreement by label"), agreement["labels"], strict=True):
        assert row["Label"] == label["path"]
        assert_same(row, "Cohen’s κ", label["cohen"])
        assert_same(row, "Krippendorff’s α", label["alpha"])
    assert_same(tables(book, "Agreement")[0][2], "Fleiss’ κ", agreement["coarse"]["fleiss"])
    scores = lead.get("model")["layers"][0]["labels"]
    for row, label in zip(*tables(book, "Model by label"), scores, strict=True):
        assert_same(row, "AUC", label["auc"])
    found = lead.get("findings")["result"]["labels"]
    for row, label in zip(*tables(book, "Prevalence"), found, strict=True):
        assert_same(row, "Prevalence", label["prevalence"])
    own, other = lead.get("annotator-models")["result"]["labels"][0]["cells"][:2]
    assert_same(tables(book, "Annotators’ models")[0][0], "AUC on their own answers", own["auc"])
    assert_same(tables(book, "Annotators’ models")[0][0], "Drop", other["drop"])
    assert {sheet.freeze_panes for sheet in book} == {"A2"}

    text, page, alpha = methods(lead), Page(lead), agreement["fine"]["alpha"]
    assert "{value:.2f} (95% CI {low:.2f} to {high:.2f}) for steps".format(**alpha) in text
    assert "All answers were imported" in text and "the answers of Annotator 1." in text
    assert "in cross-validation on" in text and "auto-cod" not in text
    assert text in page.text and "svg" in page.tags
    assert "Krippendorff (2011). Alpha." in page.text and "Clopper" not in page.text
    everything = " ".join([page.text, *(str(cell.value) for cell in cells(book))])
    assert not re.search(r"\b(kim|lee)\b", everything, re.IGNORECASE)
    assert "the answers of kim." in methods(lead, real_names=True)

    lead.patch(f"labels/{lead.label('Other')}", definition="Ask Lee.")
    assert lead.get("report/summary")["names_in_text"] == ["Lee"]
    lead.import_lines(sentences(1, prefix="late"))
    assert {("Prevalence", "outdated"), ("Annotators’ models", "outdated")} <= gaps(lead)


def test_what_people_wrote_stays_text(admin):
    markup, formula = '<img src=x onerror="alert(1)">', "=SUM(1,2)"
    lead = admin.create_project(f"{formula}{markup}")
    lines = sentences(60)
    lead.import_lines(
        [
            labelled(line, (markup, formula)[place % 2], annotator=name)
            | {"meta": {markup: (formula, "#N/A", "a\x0bb\uffff")[place % 3]}}
            for place, line in enumerate(lines)
            for name in (f"@{markup}", "=kim")
        ]
    )
    analyse(lead, "findings")
    page = Page(lead, real_names=True)
    assert not page.tags & {"img", "script", "link"} and not page.attributes & {"src", "onerror"}
    assert f"{formula}{markup}" in page.text and f"by “{markup}”" in page.text

    found = cells(workbook(lead, real_names=True))
    assert {cell.data_type for cell in found} == {"s", "n"}
    assert {formula, markup, "=kim", "#N/A", "a\ufffdb\ufffd"} <= {cell.value for cell in found}


def test_a_project_of_spans_and_one_of_several_layers(admin):
    lead = admin.create_project()
    lines = [with_tools(line) for line in sentences(40)]
    lead.import_lines([line | {"annotator": name} for line in lines for name in ("kim", "lee")])
    analyse(lead, "start")
    assert "1 label for marking spans" in methods(lead)
    assert "Pairwise F1 was 1.00" in methods(lead)
    assert ("Prevalence", "missing") not in gaps(lead)
    exact = tables(workbook(lead), "Agreement")[0][0]
    assert_same(exact, "Estimate", lead.get("agreement")["spans"]["exact_f1"])

    lead = admin.create_project("Layers")
    tones = ["low", "high"]
    lead.post("layers", name="Tone", kind="scale", points=tones)
    for place, line in enumerate(lines):
        line["units"][0] |= {"labels": truth(line), "layers": {"Tone": {"value": tones[place % 2]}}}
    lead.import_lines([line | {"annotator": name} for line in lines for name in ("kim", "lee")])
    analyse(lead, "start", "findings")
    book, text = workbook(lead), methods(lead)
    names = ("Codebook", "Agreement by label", "Model", "Prevalence")
    assert [len(tables(book, name)) for name in names] == [3, 3, 3, 2]
    assert "“Tone” with a scale of 2 points" in text and "Ordinal alpha" in text
    assert "was counted from the final labels of all units" in text


def test_auto_coding_is_claimed_no_further_than_it_was_shown(lead, ann):
    prepare(lead, answered=100, unanswered=300)
    apply(lead, best_guess=True)
    text = methods(lead)
    assert "no guarantee of precision" in text and "95% confidence" not in text
    assert "were not audited" in text

    certify(lead, ann, target=0.8, together=True)
    applied = apply(lead)
    lead.post("auto-coding/audits", size=5)
    text = methods(lead)
    assert "at least 0.8" in text and "steps taken together (a single step may fall short)" in text
    assert "none had been checked" in text and ("Audits", "unfinished") in gaps(lead)

    answer_checks(ann, lead)
    lead.import_lines(sentences(10, seed=1, prefix="new"))
    analyse(lead, "auto-coding/new-units")
    book, text, now = workbook(lead), methods(lead), lead.get("auto-coding")["applied"]
    assert f"{now['new_coded']} were added after the model was frozen, and no guarantee" in text
    assert "found a precision of 1.00 (95% CI 0.48 to 1.00)" in text
    assert [(row["Threshold"], row["Right"]) for row in tables(book, "Thresholds")[0]] == [
        (pytest.approx(proof["threshold"]), proof["right"]) for proof in applied["evidence"]
    ]
    assert {"Used for": "Audit 1", "Seed": now["audits"][0]["seed"]} in tables(book, "Seeds")[0]


def test_a_reader_who_codes_is_told_what_is_left_out_and_the_command_sees_all(
    begin, lead, ann, bob, tmp_path
):
    lead.patch(f"members/{lead.id}", codes=True)
    begin(3, overlap=3)
    for coder in (ann, bob):
        coder.work(truth)
    assert lead.get("report/summary")["withheld"] == 3
    assert "Any answers to 3 units are left out" in Page(lead).text
    assert not tables(workbook(lead), "Agreement")

    def run(name):
        arguments = ["report", "--project", str(lead.project), "--out", str(tmp_path / name)]
        report(parser().parse_args(arguments))
        return tmp_path / name

    assert "the whole corpus of 3 double-coded units" in run("r.html").read_text("utf-8")
    assert tables(openpyxl.load_workbook(run("r.XLSX")), "Agreement")
    with pytest.raises(Refusal, match=r"\.html or \.xlsx"):
        run("r.pdf")
    assert len(lead.work(truth)) == 3
