"""The schema editor."""

import re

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


def test_a_codebook_file_is_previewed_and_imported(project, open_labels, audit):
    page = open_labels(project)
    page.get_by_role("button", name="Import a codebook").click()
    sheet = b"Code,Subcode,Colour\noffer,Car,red\n"
    file = {"name": "book.csv", "mimeType": "text/csv", "buffer": sheet}
    page.get_by_label("File", exact=True).set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("1 new label")
    expect(page.get_by_role("dialog")).to_contain_text("Colour")
    assert "Offer/Car" not in stored(project)
    audit(page, "codebook")
    confirm(page, "Import")
    expect(page.get_by_role("treeitem", name="Car")).to_be_visible()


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
    page.get_by_role("button", name="Down", exact=True).click()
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
    page.get_by_role("navigation", name="Layers").get_by_role("button", name="Spans").click()
    spans = page.get_by_role("region", name="Spans")
    expect(spans.get_by_role("treeitem")).to_have_text(["Tool"])
    expect(page.get_by_role("main").get_by_role("button")).to_have_text(
        ["Download", re.compile("Labels"), re.compile("Spans")]
    )


def test_a_scale_is_added_from_a_preset_given_a_shortcut_and_removed(project, open_labels):
    project.patch(f"labels/{project.label('Offer')}", shortcut="O")
    page = open_labels(project)
    page.get_by_role("button", name="Add a layer").click()
    page.keyboard.type("Tone")
    page.get_by_role("radio", name="Scale").check()
    page.get_by_role("button", name="Negative to positive").click()
    confirm(page, "Add")
    page.get_by_label("Shortcut").fill("O")
    page.keyboard.press("Enter")
    expect(page.get_by_text("is already the shortcut of “Offer”").first).to_be_visible()
    page.get_by_label("Shortcut").fill("N")
    page.get_by_role("button", name="Down", exact=True).click()
    expect(page.get_by_role("treeitem")).to_have_text(["1Neutral", "2NegativeN", "3Positive"])
    page.get_by_role("button", name="Remove").click()
    confirm(page, "Remove")
    expect(page.get_by_role("treeitem").first).to_have_text("Skills")


def test_a_lead_decides_who_adds_labels_and_what_annotators_see(site, project, open_page):
    lee = project.invite("lee")
    page = open_page(site, f"/projects/{project.project}/members", "lead")
    page.get_by_label("lee may add labels").click()
    wait_for(lambda: lee.get("")["may_add_labels"])

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("radio", name="Neighbours").check()
    expect(page.get_by_label("Annotators may browse")).not_to_be_checked()
    page.get_by_label("The labels are still being developed").uncheck()
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    seen = lee.get("")
    assert seen["context"] == "neighbours" and not (seen["may_browse"] or seen["may_add_labels"])
