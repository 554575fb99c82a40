"""The overview, settings and export."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.corpora import OUTLINE, labelled, sentences, truth
from tests.support.server import QUICK_AND_SEEDED, Install


@pytest.fixture
def project(admin):
    created = admin.create_project()
    created.define(OUTLINE)
    return created


def downloaded_rows(page):
    page.get_by_label("Table with a row for each unit").check()
    page.get_by_label("Plain text (.csv)").check()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    with download.value.path().open(encoding="utf-8-sig") as table:
        return list(csv.DictReader(table))


def test_the_sample_waits_for_a_worker_and_then_fills_the_overview(open_page):
    with Install(QUICK_AND_SEEDED) as site:
        admin = site.serve(worker=False).create_admin()
        page = open_page(site, "/", "lead")
        page.get_by_role("button", name="Try a sample project").click()
        expect(page.get_by_text("No worker is running")).to_be_visible()
        expect(page.get_by_role("banner")).to_contain_text("model-labelled")

        site.spawn("worker")
        sample = admin.inside(admin.get("/projects")[0]["id"])
        sample.settle()
        latest = sample.get("iterations")[-1]["evaluation"]
        model = page.get_by_role("region", name="Model")
        expect(model).to_contain_text("Scored on the reference sample")
        expect(model.get_by_role("definition").first).to_have_text(f"{latest['f1']['value']:.2f}")
        model.get_by_role("button", name="AUC").click()
        expect(model.get_by_role("img", name="AUC by answered units")).to_be_visible()
        expect(page.get_by_text("No worker is running")).to_have_count(0)


def test_the_overview_sums_up_agreement_and_leads_to_its_page(site, project, open_page):
    lines = [line for line in sentences(60) if truth(line)[0].startswith("Skills")]
    project.import_lines(
        [labelled(line, *truth(line), annotator=name) for line in lines for name in ("ann", "bo")]
    )
    project.patch(f"members/{project.id}", codes=False)
    project.post("start")
    page = open_page(site, f"/projects/{project.project}", "lead")
    agreement = page.get_by_role("region", name="Agreement")
    expect(agreement).to_contain_text(f"From {len(lines)} double-coded units by 2 annotators")
    expect(agreement).to_contain_text("5 have too little data")
    expect(agreement).to_contain_text("mean over 2 of 5 steps1.00")
    expect(agreement).to_contain_text("mean over movesundefinedNo variation")
    agreement.get_by_role("link", name="See every label").click()
    expect(page.get_by_role("button", name="Other: too little data, undefined")).to_be_visible()


def test_a_failed_retraining_shows_its_error_and_is_tried_again(site, admin, open_page):
    project = admin.create_project()
    project.define("Only")
    project.import_lines(sentences(3))
    project.start()
    only = f"labels/{project.label('Only')}"
    project.patch(only, retired=True)
    page = open_page(site, f"/projects/{project.project}", "lead")
    page.get_by_role("button", name="Retrain now").click()
    expect(page.get_by_role("region", name="Jobs")).to_contain_text("There are no labels to learn")

    project.patch(only, retired=False)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("region", name="Model")).to_contain_text("Iteration 2")


def test_settings_are_saved(site, project, open_page):
    page = open_page(site, f"/projects/{project.project}/settings", "lead")
    page.get_by_label("Name").fill("Renamed")
    page.get_by_label("Random", exact=True).check()
    page.get_by_label("Overlap").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("banner")).to_contain_text("Renamed")
    saved = project.get("")
    assert (saved["strategy"], saved["overlap"], saved["batch_size"]) == ("random", 2, 50)


def test_an_export_explains_what_is_missing_until_it_is_revealed(site, project, open_page):
    project.patch("", overlap=2)
    project.import_lines(sentences(3))
    page = open_page(site, f"/projects/{project.project}/export", "lead")
    expect(page.get_by_text("No unit has been answered yet")).to_be_visible()
    page.get_by_label("Answered documents only").check()
    expect(page.get_by_role("button", name="Download")).to_be_disabled()

    kim = project.invite("kim")
    project.start()
    kim.work(lambda _: ["Other"], count=1)
    page.reload()
    expect(page.get_by_text("The answers to 1 unit are withheld from you")).to_be_visible()
    assert [row["labels"] for row in downloaded_rows(page)] == ["", "", ""]
    expect(page.get_by_role("button", name="Save the archive")).to_be_disabled()

    page.get_by_role("button", name="Reveal").click()
    page.get_by_role("dialog").get_by_role("button", name="Reveal").click()
    expect(page.get_by_role("table", name="Past reveals")).to_contain_text("lead")
    page.get_by_label("Every annotator").check()
    rows = downloaded_rows(page)
    assert [(row["annotator"], row["labels"]) for row in rows] == [("kim", "Other")]
    page.get_by_label("Pseudonyms").check()
    assert [row["annotator"] for row in downloaded_rows(page)] == ["Annotator 1"]


def test_losses_are_listed_and_an_archive_is_restored(site, project, open_page, signed_in):
    project.import_lines([{"text": "- Join us.\n- We pay well."}])
    page = open_page(site, f"/projects/{project.project}/export", storage_state=signed_in)
    page.get_by_label("Wide table").check()
    expect(page.get_by_text("pieces of text between units, such as bullets: 2")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the archive").click()
    archive = download.value.path()

    page.goto("/")
    page.get_by_role("button", name="Restore a project").click()
    page.get_by_role("dialog").get_by_label("Archive").set_input_files(archive)
    page.get_by_role("button", name="Restore", exact=True).click()
    page.get_by_role("link", name="Open Members").click()
    expect(page.get_by_role("heading", name="Members", level=1)).to_be_visible()
    assert f"/projects/{project.project}/" not in page.url
