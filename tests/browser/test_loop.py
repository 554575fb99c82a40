"""From an empty install to an export, with nothing but the pages."""

import json
import re

from playwright.sync_api import expect

from tests.support.api import PASSWORD, jsonl
from tests.support.corpora import OUTLINE, sentences, truth

BATCH = 30


def create_account(page, name):
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")


def go(page, name):
    page.get_by_role("navigation", name="Project").get_by_role("link", name=name).click()


def annotate(page, count):
    """Answer rightly by keyboard. Returns each unit's text, and the label that came ticked."""
    seen = {}
    for _ in range(count):
        unit = page.locator(".unit")
        text = unit.inner_text()
        (right,) = truth({"text": text})
        ticked = page.get_by_role("region", name="All labels").get_by_role("checkbox", checked=True)
        seen[text] = ticked.get_attribute("aria-label") if ticked.count() else None
        if seen[text] != right:
            page.keyboard.type(right.split("/")[1][:3])
            page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(unit).not_to_have_text(text)
    expect(page.get_by_text("All saved")).to_be_visible()
    return seen


def test_two_annotators_go_from_an_empty_install_to_an_export(install, open_page):
    lead = open_page(install.serve(), install.setup_link)
    create_account(lead, "lead")
    lead.get_by_role("button", name="New project").click()
    lead.keyboard.type("Job ads\n")

    lead.get_by_role("link", name="Add documents").click()
    corpus = {
        "name": "ads.jsonl",
        "mimeType": "text/plain",
        "buffer": jsonl(sentences(400)).encode(),
    }
    lead.locator("input[type=file]").set_input_files(corpus)
    lead.get_by_role("button", name="Import", exact=True).click()
    expect(lead.get_by_role("heading", name="400 documents, 400 units")).to_be_visible()
    lead.get_by_role("link", name="Next: define labels").click()
    lead.get_by_label("Paste or type your labels").fill(OUTLINE)
    lead.get_by_role("button", name="Add labels").click()
    lead.get_by_role("link", name="Next: invite people").click()
    lead.get_by_role("button", name="Create link").click()
    colleague = open_page(install, lead.get_by_label("Invitation link").input_value())
    create_account(colleague, "colleague")
    expect(colleague.get_by_text("This project has not started")).to_be_visible()
    # A page that is open at the start gets a few stopgap units, which would shift the batches.
    queue = colleague.url
    colleague.goto("/account")

    go(lead, "Settings")
    lead.get_by_label("Batch size").fill(str(BATCH))
    lead.get_by_label("Overlap").fill("2")
    with lead.expect_response(lambda response: response.request.method == "PATCH"):
        lead.get_by_role("button", name="Save settings").click()
    go(lead, "Overview")
    lead.get_by_role("button", name="Start project").click()
    expect(lead.get_by_role("region", name="Model")).to_contain_text("Iteration 1", timeout=60_000)

    # The first batch is chosen before any answer. Running low on it retrains the model.
    colleague.goto(queue)
    first = annotate(colleague, BATCH - 5)
    assert not any(first.values())
    model = lead.get_by_role("region", name="Model")
    expect(model).to_contain_text("Iteration 2", timeout=60_000)
    second = annotate(colleague, BATCH)
    expect(model).to_contain_text("Iteration 3", timeout=60_000)
    third = annotate(colleague, BATCH)
    suggested = {text: label for text, label in third.items() if label}
    right = [truth({"text": text}) == [label] for text, label in suggested.items()]
    assert len(right) >= 10 and sum(right) >= 0.75 * len(right)

    go(lead, "Annotate")
    own = annotate(lead, 60)
    theirs = (first | second | third).keys()
    both, withheld = theirs & own, theirs - own.keys()
    assert len(both) >= 55
    go(lead, "Overview")
    expect(lead.get_by_role("region", name="Agreement")).to_contain_text(
        f"{len(both)} double-coded"
    )
    go(lead, "Agreement")
    skills = lead.get_by_role("region", name="Label by label").get_by_role("button", name="Skills:")
    expect(skills).to_have_accessible_name(re.compile(rf"1\.00, .* n = {len(both)}$"))

    go(lead, "Results")
    lead.get_by_role("navigation", name="Section").get_by_role("link", name="Export").click()
    expect(lead.get_by_text(f"{len(withheld)} units").first).to_be_visible()
    with lead.expect_download() as download:
        lead.get_by_role("link", name="Download").click()
    lines = [json.loads(line) for line in download.value.path().read_text().splitlines()]
    coded = {line["text"]: line["units"][0] for line in lines if "labels" in line["units"][0]}
    assert {text: (unit["labels"], unit["answers"]) for text, unit in coded.items()} == {
        text: (truth({"text": text}), 1 + (text in both)) for text in own
    }
    assert sum("withheld" in line["units"][0] for line in lines) == len(withheld)
