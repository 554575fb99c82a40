from playwright.sync_api import expect

from tests.support.corpora import OUTLINE, labelled, sentences, truth


def test_the_page_is_empty_then_shows_each_label_and_steers_the_batches(site, admin, open_page):
    project = admin.create_project()
    project.define(OUTLINE)
    lines = sentences(190)
    project.import_lines([labelled(line, *truth(line)) for line in lines[:150]] + lines[150:])
    page = open_page(site, f"/projects/{project.project}/model", "lead")
    expect(page.get_by_text("No model yet")).to_be_visible()
    expect(page.get_by_text("Embeddings are switched off")).to_be_visible()

    project.start()
    expect(page.get_by_role("row", name="Leave")).to_contain_text("sabbatical")
    expect(page.get_by_text("No advice on when to stop")).to_be_visible()
    page.get_by_role("button", name="Find more of Leave").click()
    expect(page.get_by_text("likeliest to be Offer/Leave")).to_be_visible()
    assert project.get("")["find_label"] == project.label("Offer/Leave")
    page.get_by_role("button", name="Stop looking").click()
    expect(page.get_by_text("likeliest to be")).to_have_count(0)
