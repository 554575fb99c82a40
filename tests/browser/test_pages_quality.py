"""Each annotator's quality, gold units, the practice set and rechecks, from the lead's side."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.support.corpora import labelled, sentences, truth


@pytest.fixture
def open_quality(site, project, open_page, signed_in):
    def opened(lines):
        project.patch(f"members/{project.id}", codes=False)
        project.import_lines(lines)
        project.start()
        return open_page(site, f"/projects/{project.project}/quality", storage_state=signed_in)

    return opened


def by(annotator, lines):
    return [labelled(line, *truth(line), annotator=annotator) for line in lines]


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def test_gold_and_practice_are_drawn_and_a_newcomer_let_in(open_quality, project, audit):
    kim = project.invite("kim")
    page = open_quality(by("expert", sentences(5)) + sentences(3, 1, "new"))
    gold, practice = (page.get_by_role("region", name=n) for n in ("Gold units", "Practice set"))
    press(practice, "Draw practice units")
    page.get_by_label("How many").fill("2")
    press(page, "Draw")
    expect(page.get_by_role("alert")).to_contain_text("None of these units can be used")
    page.get_by_label("One annotator’s work").check()
    audit(page, "draw")
    press(page, "Draw")
    press(practice, "Show the 2 units")
    page.get_by_role("button", name="Remove").last.click()
    expect(page.get_by_label("Explanation")).to_have_count(1)
    page.get_by_label("Explanation").fill("Look at the noun.")
    audit(page, "practice set")
    page.keyboard.press("Escape")
    practice.get_by_label("Pass mark").fill("90")
    press(practice, "Save")
    expect(practice.get_by_role("button", name="Saved")).to_be_visible()

    kim.answer(kim.post("practice")["next"], "Other")
    result = kim.post("practice")
    assert (result["pass_mark"], result["last"]["explanation"]) == (0.9, "Look at the noun.")
    page.reload()
    press(page, "0%: practice of kim")
    expect(page.get_by_role("dialog")).to_contain_text("Score 0%")
    press(page, "Close")
    press(practice, "Let in kim")
    expect(page.get_by_role("row", name="kim")).to_contain_text("Let in")

    kim.work(truth)
    page.reload()
    press(gold, "Draw gold units")
    page.get_by_label("One annotator’s work").check()
    page.get_by_label("Annotator", exact=True).select_option(label="kim")
    press(page, "Draw")
    expect(gold).to_contain_text("Added 3 units: no more could be used.")
    expect(gold).to_contain_text("kim has no gold left to meet")
    audit(page, "quality")


def test_a_lead_who_does_not_code_rechecks_a_sample(open_quality, project, audit):
    page = open_quality([labelled(line, "Other", annotator="expert") for line in sentences(6)])
    screen = Screen(page, project)

    def recheck(size):
        press(page, "Recheck a sample")
        page.get_by_label("How many").fill(size)
        page.get_by_label("Whose work").select_option(label="expert")
        press(page, "Draw and begin")
        expect(screen.unit).to_be_visible()

    recheck("2")
    screen.type("5\n1\n")
    screen.sees("You have finished the recheck")
    page.get_by_role("link", name="Open Quality").click()
    press(page, "50%: recheck of expert")
    expect(page.get_by_role("list", name="Units").locator("> li").first).to_contain_text("Score 0%")
    audit(page, "scored units")
    press(page, "Close")

    recheck("3")
    page.go_back()
    screen.sees("You have 3 units left to recheck")
    press(page, "Give up the rest")
    press(page, "Give up")
    expect(page.get_by_text("left to recheck")).to_be_hidden()
    assert project.get("quality")["recheck_due"] == 0


def test_a_label_that_someone_over_uses_is_named(open_quality):
    lines = sentences(30)
    lazy = [labelled(line, "Other", annotator="hasty") for line in lines]
    page = open_quality(by("expert", lines) + lazy)
    expect(page.get_by_role("row", name="hasty")).to_contain_text("over Other 30 times, others 0")


def test_a_large_team_is_searched_sorted_and_downloaded(open_quality):
    lines = sentences(24)
    page = open_quality([each for n in range(1, 25) for each in by(f"coder {n}", lines[:n])])
    names = page.locator("tbody th")
    expect(names).to_have_count(20)
    page.get_by_role("button", name="Sort by Answers").click()
    page.get_by_role("button", name="Sort by Answers").click()
    expect(names.first).to_have_text("coder 24")
    page.get_by_label("Find an annotator").fill("R 23")
    expect(names).to_have_text(["coder 23"])
    assert "agreement?annotators=" in page.get_by_label("agreement of").get_attribute("href")
    expect(page.get_by_text("nobody has met a gold unit")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert "coder 24" in download.value.path().read_text("utf-8")
