"""From a frozen model to an audited, exported corpus."""

import json
import zipfile

from playwright.sync_api import expect

from tests.support.api import wait_for
from tests.support.autocoding import prepare
from tests.support.corpora import truth


def figure(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path()


def next_check(lead):
    """Answers the batch that was waiting before it."""
    while not (assignment := lead.claim()[0])["question"]:
        lead.answer(assignment, *truth(assignment))
    return assignment


def decide(lead, decision):
    check = next_check(lead)
    lead.answer(check, answer={str(lead.layer): {decision: [check["question"]]}})


def checks_missing(lead):
    return sum(x["next"]["queued"] for x in lead.get("auto-coding/plan")["guarantees"] if x["next"])


def test_from_checks_to_an_audited_export(site, project, open_page, signed_in, audit):
    prepare(project, answered=80, unanswered=160)
    page = open_page(site, f"/projects/{project.project}/auto-coding", storage_state=signed_in)
    target = page.get_by_label("Target precision")
    expect(page.get_by_text("Little or nothing is within reach at 0.95")).to_be_visible()
    expect(page.get_by_role("button", name="Apply the auto-codes")).to_be_disabled()
    target.fill("95")
    expect(page.get_by_text("A number from 0.5 to 0.999.")).to_be_visible()
    target.fill("0.7")
    page.get_by_label("Seconds per answer").fill("90")
    expect(page.get_by_text("takes at least 9 cases without an error")).to_be_visible()
    expect(page.get_by_role("row", name="Hours left").locator("td").first).to_have_text("4.0")

    press(page, "Ask for checks of Skills")
    expect(page.get_by_role("button", name="Cancel the checks")).to_be_visible()
    while checks_missing(project):
        decide(project, "accepted")
    page.reload()
    coded = project.get("auto-coding/plan")["now"]["units"]
    expect(page.get_by_text(f"{coded} units can be coded now")).to_contain_text("0.70")
    expect(page.get_by_role("row", name="Technical")).to_contain_text("Its move is coded instead")
    press(page, "Apply the auto-codes…")
    expect(page.get_by_role("dialog")).to_contain_text(f"{coded} get only their move")
    press(page, "Apply")
    expect(figure(page, "Units auto-coded")).to_have_text(str(coded))
    with zipfile.ZipFile(downloaded(page, "Download model 1")) as model:
        assert json.loads(model.read("thresholds.json"))["target"] == 0.7

    press(page, "Draw an audit…")
    page.get_by_label("Auto-codes to check").fill("5")
    press(page, "Send to the queue")
    expect(page.get_by_text("0 of 5 checked")).to_be_visible()
    for _ in range(4):
        decide(project, "rejected")
    next_check(project)
    page.get_by_role("link", name="Answer them in Annotate").click()
    expect(page.get_by_text("Does this move, or any of its steps, apply?")).to_be_visible()
    # Among full answers, neither a digit nor Enter may accept a check.
    for key in ("1", "Enter", "n"):
        page.keyboard.press(key)
    wait_for(lambda: project.get("auto-coding")["applied"]["audits"][0]["queued"] == 0)
    page.go_back()
    expect(page.get_by_text("Realised precision")).to_contain_text("0.000 (0.000 to 0.522")
    expect(page.get_by_text("Falls short of the target of 0.70")).to_be_visible()
    expect(figure(page, "Overruled by a check")).to_have_text("5")
    audit(page, "applied")

    standing = project.get("auto-coding")["applied"]["units"]
    page.get_by_role("link", name="See them in the corpus").click()
    expect(page.get_by_text(f"{standing} units", exact=True)).to_be_visible()
    expect(page.locator(".unit-guess").first).to_contain_text("Auto-code Skills")
    page.go_back()
    page.get_by_role("link", name="Export the coded corpus").click()
    lines = downloaded(page, "Download").read_text("utf-8").splitlines()
    assert sum(json.loads(line)["units"][0].get("source") == "auto" for line in lines) == standing
    page.get_by_label(f"Include the auto-codes of {standing} units").uncheck()
    expect(page.get_by_text("This file will not hold the auto-codes")).to_be_visible()

    page.go_back()
    page.get_by_text("Code again").click()
    press(page, "Code everything…")
    expect(page.get_by_role("dialog")).to_contain_text("There is no guarantee")
    expect(page.get_by_role("dialog")).to_contain_text(f"replaces the auto-codes of {standing} ")
    press(page, "Cancel")
    press(page, "Undo…")
    press(page, "Undo the auto-codes")
    expect(page.get_by_role("heading", name="Auto-codes are applied")).to_be_hidden()
    assert project.get("progress")["auto_coded"] == 0
