"""The schema editor."""

import pytest
from playwright.sync_api import expect

from tests.support.api import wait_for
from tests.support.corpora import OUTLINE, labelled, sentences


@pytest.fixture
def project(admin):
    created = admin.create_project()
    created.define(OUTLINE)
    return created


@pytest.fixture
def open_labels(site, open_page):
    return lambda project, name="lead": open_page(site, f"/projects/{project.project}/labels", name)


def stored(project):
    return {label["path"]: label for label in project.schema()["layers"][0]["labels"]}


def pick(page, name):
    page.get_by_role("treeitem", name=name).click()


def confirm(page, verb):
    page.get_by_role("dialog").get_by_role("button", name=verb).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_list_is_typed_with_tab_and_walked_with_the_arrow_keys(admin, open_labels):
    project = admin.create_project()
    page = open_labels(project)
    page.get_by_label("Paste or type your labels").focus()
    for key in [*"Offer", "Enter", "Tab", *"Pay: Money", "Tab", "Enter"]:
        page.keyboard.press(key)
    page.get_by_role("tree").press("ArrowDown")
    expect(page.get_by_label("Definition")).to_have_value("Money")
    assert list(stored(project)) == ["Offer", "Offer/Pay"]


def test_pasted_rows_are_shown_as_a_tree_before_they_are_added(admin, open_labels):
    project = admin.create_project()
    page = open_labels(project)
    rows = "Move\tStep\tDefinition\nOffer\tPay\tMoney in any form\n\tLeave\t\nOther\t\tThe rest"
    page.get_by_label("Paste or type your labels").fill(rows)
    preview = page.get_by_role("region", name="What will be added")
    expect(preview).to_contain_text("2 moves and 2 steps")
    expect(preview.locator("li li")).to_have_text(["Pay Money in any form", "Leave"])
    assert stored(project) == {}


def test_typed_text_is_saved_on_leaving_and_outlasts_a_refusal_and_a_reload(project, open_labels):
    page = open_labels(project)
    pick(page, "Pay")
    page.get_by_label("Definition").fill("Money in any form")
    pick(page, "Leave")
    assert wait_for(lambda: stored(project)["Offer/Pay"]["definition"]) == "Money in any form"

    page.get_by_label("Name").fill("Pay")
    page.get_by_label("Examples").fill("Thirty days off")
    expect(page.get_by_role("alert")).to_contain_text("There is already a label")
    assert (
        page.get_by_role("alert").bounding_box()["y"]
        < page.get_by_label("Definition").bounding_box()["y"]
    )
    page.reload()
    pick(page, "Leave")
    expect(page.get_by_label("Examples")).to_have_value("Thirty days off")
    page.get_by_label("Name").fill("Holiday")
    page.keyboard.press("Enter")
    expect(page.get_by_role("treeitem", name="Holiday")).to_be_visible()
    assert stored(project)["Offer/Holiday"]["examples"] == "Thirty days off"


def test_labels_are_reordered_relocated_and_deleted(project, open_labels):
    page = open_labels(project)
    page.get_by_role("button", name="Down").click()
    expect(page.get_by_role("treeitem").first).to_have_text("Offer")
    pick(page, "Social")
    page.get_by_role("button", name="Relocate").click()
    page.get_by_label("Under").select_option(label="Offer")
    page.get_by_role("combobox", name="Place").select_option(label="After Pay")
    confirm(page, "Relocate")
    pick(page, "Skills")
    page.get_by_role("button", name="Delete").click()
    confirm(page, "Delete")
    assert list(stored(project)) == ["Offer", "Offer/Pay", "Offer/Social", "Offer/Leave", "Other"]

    page.get_by_label("Find a label").fill("soc")
    expect(page.get_by_role("treeitem")).to_have_text(["Offer", "Social"])


def test_labels_in_use_are_merged_retired_and_extended(project, open_labels):
    project.import_lines([labelled(sentences(1)[0], "Offer/Leave")])
    page = open_labels(project)
    pick(page, "Leave")
    expect(page.get_by_role("button", name="Delete")).to_be_disabled()
    expect(page.get_by_text("It cannot be deleted, since answers")).to_be_visible()
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("combobox", name="Merge into").select_option(label="Offer/Pay")
    confirm(page, "Merge")
    assert project.export()[0]["units"][0]["labels"] == ["Offer/Pay"]

    page.get_by_role("button", name="Retire").click()
    confirm(page, "Retire")
    assert stored(project)["Offer/Pay"]["retired"]
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("treeitem", name="retired")).to_have_count(0)

    page.get_by_role("button", name="Add step").click()
    page.keyboard.type("Pension\n")
    page.get_by_role("button", name="Count them as no").click()
    confirm(page, "Count them as no")
    assert stored(project)["Offer/Pension"]["since"] == 0


def test_an_annotator_reads_both_layers_and_can_change_nothing(project, open_labels):
    project.patch(f"labels/{project.label('Skills')}", definition="What it takes")
    line = labelled(sentences(1)[0], spans=[{"start": 0, "end": 2, "label": "Tool"}])
    project.import_lines([line])
    project.invite("kim")
    page = open_labels(project, "kim")
    expect(page.get_by_text("What it takes")).to_be_visible()
    spans = page.get_by_role("region", name="Labels for spans")
    expect(spans.get_by_role("treeitem")).to_have_text(["Tool"])
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
