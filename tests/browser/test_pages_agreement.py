"""The agreement dashboard."""

import csv
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.corpora import CUES, OUTLINE, labelled, sentences, truth, with_tools

RARE = "Rare <b>&"
PAY, LEAVE = "Offer/Pay", "Offer/Leave"


def unstarted(admin, lines, outline=None):
    project = admin.create_project()
    if outline:
        project.define(outline)
    project.patch(f"members/{project.id}", codes=False)
    project.import_lines(lines)
    return project


def answers(per_label, prefix, slips):
    """Ann and Cy are right. Bo takes the first `slips` units about pay for leave."""
    lines, meta = [], {"batch": prefix}
    for path, cues in CUES.items():
        for number in range(per_label):
            line = {"id": f"{prefix}-{cues[0]}-{number}", "text": f"{prefix} {cues[0]} {number}"}
            by_bo = LEAVE if path == PAY and number < slips else path
            given = {"ann": path, "bo": by_bo, "cy": path}
            lines += [labelled(line, given[name], annotator=name, meta=meta) for name in given]
    return lines


@pytest.fixture(scope="module")
def coded(admin):
    """Two rounds: 100 units with 24 slips, then 20 with none and one with a rare label."""
    project = unstarted(admin, answers(25, "early", slips=24), f"{OUTLINE}{RARE}\n")
    project.post("rounds", number=2, name="After the meeting")
    rare = [labelled({"id": "odd", "text": "Odd."}, RARE, annotator=name) for name in ("ann", "bo")]
    project.import_lines(answers(5, "late", slips=0) + rare)
    return project


@pytest.fixture
def visit(site, open_page, signed_in):
    def opened(project, search=""):
        path = f"/projects/{project.project}/agreement{search}"
        return open_page(site, path, storage_state=signed_in)

    return opened


def card(page, name):
    return page.get_by_role("region", name=name)


def pick(page, name, entry):
    page.get_by_role("button", name=name, exact=True).click()
    page.keyboard.type(f"{entry}\n")


def download(page, name, kind):
    with page.expect_download() as started:
        card(page, name).get_by_text(f"Download {kind}").click()
    return started.value.path().read_text("utf-8-sig")


def test_it_opens_with_the_answer_and_lists_units_only_when_asked(coded, visit, audit):
    page, requested = visit(coded), []
    page.on("request", lambda request: requested.append(request.url))
    summary = card(page, "Summary")
    expect(summary.get_by_role("heading").first).to_have_text(
        "Of 8 moves and steps, 4 are reliable, 1 is tentative, 1 is not reliable "
        "and 2 have too little data."
    )
    expect(summary).to_contain_text("mean over 4 of 6 steps")
    expect(summary).to_contain_text("121 double-coded units by 3 annotators")
    expect(summary.get_by_role("link").first).to_have_attribute(
        "href", f"/projects/{coded.project}/discussion?label={coded.label(PAY)}"
    )
    expect(page.get_by_role("button", name="ann and cy: 1.00")).to_be_visible()
    audit(page, "dashboard")

    summary.get_by_role("button", name=RARE).click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("row", name="Fleiss’ kappa (1.00)")).to_be_visible()
    expect(dialog.get_by_role("listitem").first).to_contain_text("Too little data")
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Offer: reliable").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("Given in 30 units, with disagreement in 24.")
    pay = next(row for row in coded.get("agreement")["labels"] if row["path"] == PAY)["cohen"]
    cells = dialog.get_by_role("row", name="Cohen’s kappa").first.get_by_role("cell")
    terms = [f"{pay['value']:.2f}", f"{pay['observed']:.3f}", f"{pay['expected']:.3f}", "121"]
    expect(cells).to_contain_text(terms)
    audit(page, "a label")
    page.keyboard.press("Escape")
    assert not any("/units" in url for url in requested)

    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("1–10 of 24 units")
    audit(page, "units")
    dialog.get_by_role("button", name="Next").click()
    expect(dialog.locator("mark").first).to_have_text("early salary 10")
    dialog.get_by_label("Show").select_option(label="Where anyone gave the label")
    expect(dialog).to_contain_text("1–10 of 30 units")


def test_a_round_a_pair_and_a_confusion_open_their_own_units(coded, visit):
    page = visit(coded)
    dialog = page.get_by_role("dialog")
    for name, found in [
        ("Round 1: ", "of 24 units"),
        ("Round 2: ", "No disagreements"),
        ("bo and cy: ", "of 24 units"),
        ("ann and cy: ", "No disagreements"),
        (f"{PAY} or {LEAVE}", "of 24 units"),
    ]:
        page.get_by_role("button", name=name).click()
        expect(dialog).to_contain_text(found)
        page.keyboard.press("Escape")
    pick(page, "Label", "Leave")
    page.get_by_role("button", name=f"Round 2, {LEAVE}: 1.00").click()
    dialog.get_by_label("Show").select_option(label="Where anyone gave the label")
    expect(dialog.locator("mark")).to_have_count(5)


def test_filters_stay_in_the_address_and_reach_the_downloads(coded, visit):
    page = visit(coded, "?round=x&coefficient=nonsense")
    pick(page, "Annotators", "bo")
    pick(page, "Add an annotator", "cy")
    pick(page, "Metadata", "batch")
    pick(page, "Value", "early")
    page.get_by_label("Coefficient").select_option(label="Krippendorff’s alpha")
    page.get_by_label("Bands").select_option(label="Landis and Koch’s")
    page.reload()
    expect(card(page, "Summary")).to_contain_text("100 double-coded units by 2 annotators")

    rows = csv.DictReader(download(page, "Label by label", "CSV").splitlines())
    assert {row["label"]: row["alpha_n"] for row in rows}[PAY] == "100"
    for name, shown in [
        ("Label by label", ["Krippendorff’s alpha by label", RARE, "100 double-coded"]),
        ("Round by round", ["After the meeting", "100 units in 1 round."]),
        ("Annotator by annotator", ["Cohen’s kappa for each two", "n = 100"]),
    ]:
        svg = download(page, name, "SVG")
        texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
        words = " ".join(text.text or "" for text in texts)
        for part in [*shown, "almost perfect", "answers by bo and cy", "batch is early"]:
            assert part in words
        assert not any(part in svg for part in ("var(", "class=", "style=", "button"))

    pick(page, "Suggestions", "Shown")
    page.get_by_role("button", name="Show all units").click()
    expect(card(page, "Summary")).to_contain_text("121 double-coded units")


def test_spans_and_a_scale_have_their_own_measures(admin, visit, audit):
    points, lines = ["low", "medium", "high"], []
    tools = [line for line in sentences(60) if truth(line) == ["Skills/Technical"]]
    for number, line in enumerate(tools):
        for name, short in [("ann", 0), ("bo", number < 4)]:
            marked = with_tools(line) | {"annotator": name, "scales": {"Tone": points}}
            marked["spans"][0]["end"] -= short
            marked["units"][0]["layers"] = {"Tone": {"value": points[number % 2 + short]}}
            lines.append(marked)
    project = unstarted(admin, lines)
    layers = {layer["kind"]: layer for layer in project.schema()["layers"]}

    page = visit(project, f"?layer={layers['spans']['id']}")
    total = 2 * len(tools)
    expect(card(page, "Spans").get_by_role("cell")).to_contain_text(
        ["tokens", f"{total - 8} of {total} spans", f"{total} of {total} spans", "units"]
    )
    expect(card(page, "Spans")).to_contain_text("Other bounds4")
    audit(page, "spans")

    page.get_by_label("Layer").select_option(label="Tone")
    scale = project.get("agreement", layer=layers["scale"]["id"])["scale"]
    for name, key in [("Alpha, ordinal", "ordinal"), ("linear", "linear"), ("Pearson", "pearson")]:
        row = card(page, "The whole scale").get_by_role("row", name=name)
        expect(row.get_by_role("cell").first).to_have_text(f"{scale[key]['value']:.2f}")


def test_a_long_codebook_shows_its_weakest_labels_first(admin, visit):
    outline = "".join(f"Unused {number}\n" for number in range(143)) + OUTLINE
    page = visit(unstarted(admin, answers(8, "few", slips=6), outline))
    rows = card(page, "Label by label").get_by_role("button", name="disagreements on")
    expect(rows).to_have_count(20)
    expect(rows.first).to_have_accessible_name(f"6 disagreements on {PAY}")
    page.get_by_role("button", name="Show all 150 labels").click()
    expect(rows).to_have_count(150)


def test_answers_that_the_reader_may_be_asked_for_are_left_out(admin, visit):
    project = admin.create_project(overlap=3)
    project.define(OUTLINE)
    both = [labelled(line, "Other", annotator=name) for line in sentences(3) for name in "ab"]
    project.import_lines(both)
    page = visit(project)
    expect(page.get_by_text("This leaves out 3 units")).to_be_visible()
    expect(page.get_by_text("Nothing to compare yet")).to_be_visible()
