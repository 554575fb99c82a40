"""Searching the corpus, acting on a selection, and drawing a sample."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.corpora import OUTLINE, labelled, sentences

SPECIAL = [
    labelled(
        {"id": "cafe", "text": "😀 Straße zum Café: SQL"},
        "Other",
        annotator="kim",
        spans=[{"start": 19, "end": 22, "label": "Tool"}],
    ),
    {"id": "tokyo", "text": "東京で働く"},
]


@pytest.fixture
def project(admin):
    project = admin.create_project()
    project.define(OUTLINE)
    lines = [line | {"meta": {"sector": "AAB"[n % 3]}} for n, line in enumerate(sentences(60))]
    project.import_lines(lines + SPECIAL)
    project.start()
    return project


@pytest.fixture
def page(site, project, open_page):
    return open_page(site, f"/projects/{project.project}/corpus", "lead")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def rows(page):
    return page.get_by_role("table", name="Units").locator("tbody tr")


def test_the_down_arrow_leads_from_the_search_to_its_rows(page):
    expect(rows(page)).to_have_count(50)
    page.keyboard.type("/strasse")
    expect(rows(page)).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    expect(rows(page).get_by_role("checkbox")).to_be_checked()


def test_a_search_and_its_filters_live_in_the_address(page, project):
    expect(rows(page)).to_have_count(50)
    press(page, "Next page")
    expect(rows(page)).to_have_count(12)

    rows(page).get_by_role("checkbox").last.press("Enter")
    page.wait_for_url(re.compile(r"read\?document=\d+&unit=\d+"))
    page.go_back()
    expect(rows(page).get_by_role("link").last).to_be_focused()

    page.keyboard.press("/")
    page.keyboard.type("strasse cafe")
    expect(rows(page).locator("mark")).to_have_text(["Straße", "Café"])
    expect(rows(page).locator("q")).to_have_text("SQL")

    press(page, "Label")
    page.keyboard.type("pay\n")
    expect(page.get_by_text("No unit matches")).to_be_visible()
    assert page.url.endswith(f"?text=strasse+cafe&label={project.label('Offer/Pay')}")
    page.go_back()
    expect(rows(page)).to_have_count(1)
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("")

    page.keyboard.press("/")
    input_method = page.context.new_cdp_session(page)
    unfinished = {"text": "とうきょう", "selectionStart": 5, "selectionEnd": 5}
    input_method.send("Input.imeSetComposition", unfinished)
    expect(page.get_by_text("No unit matches")).to_be_visible()
    input_method.send("Input.insertText", {"text": "東京"})
    expect(rows(page).locator("mark")).to_have_text("東京")


def test_a_selection_is_labelled_in_bulk_and_that_is_undone(page):
    boxes = rows(page).get_by_role("checkbox")
    boxes.nth(1).click()
    boxes.nth(3).click(modifiers=["Shift"])
    page.keyboard.press("Shift+ArrowDown")
    press(page, "Label…")
    expect(page.get_by_role("heading", name="Label 4 units")).to_be_visible()
    expect(page.get_by_label("No other label applies")).to_be_checked()
    page.keyboard.type("social\n")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Labelled 4 units.")).to_be_visible()
    expect(rows(page).filter(has_text="In bulk").get_by_text("Skills/Social")).to_have_count(4)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The bulk edit is undone.")).to_be_visible()
    expect(page.get_by_text("In bulk", exact=True)).to_have_count(0)

    boxes.first.click()
    press(page, "Select all 62")
    press(page, "Send to the queue…")
    press(page, "Send")
    expect(page.get_by_text("queued before or are answered")).to_be_visible()


def test_a_lead_draws_a_stratified_sample_and_works_on_it(page, project):
    press(page, "Samples")
    press(page, "Draw a sample…")
    page.get_by_label("Size").fill("12")
    page.get_by_label("Stratify by").select_option("sector")
    page.get_by_role("combobox", name="Allocation").select_option("equal")
    drawn = page.get_by_role("table", name="Strata").locator("td:nth-child(3)")
    expect(drawn).to_have_text(["5", "5", "2"])
    press(page, "Draw")
    press(page, "Work on this sample…")
    press(page, "Work on this sample")
    expect(page.get_by_role("dialog")).to_have_count(1)
    press(page, "Close")
    page.get_by_role("link", name="Working on Sample 1").click()
    expect(rows(page)).to_have_count(12)
    assert project.get("")["sample"]


def test_an_annotator_who_may_not_browse_finds_only_their_own_answers(site, project, open_page):
    project.patch("", browsing=False)
    ann = project.invite("ann")
    ann.answer(ann.claim()[0], "Offer/Pay", flagged=True, comment="Or leave?")
    page = open_page(site, f"/projects/{project.project}/corpus", "ann")
    expect(rows(page)).to_have_count(1)
    expect(rows(page)).to_contain_text(re.compile(r"You.*Offer/Pay.*Unsure.*Or leave\?"))
    expect(rows(page).locator("a, input")).to_have_count(0)
    expect(page.get_by_role("button", name=re.compile("Samples|Metadata"))).to_have_count(0)
