"""Writing and reading guidelines."""

from playwright.sync_api import expect

from tests.support.api import wait_for


def test_a_draft_outlasts_a_reload_and_a_colleagues_save(site, admin, open_page):
    project = admin.create_project()
    page = open_page(site, f"/projects/{project.project}/guidelines", "lead")
    page.get_by_role("button", name="Write guidelines").click()
    page.get_by_label("Text, in Markdown").fill("# Mine\n\n| a |\n|--:|\n| b |")
    expect(page.get_by_role("region", name="Preview").get_by_role("cell")).to_have_text("b")
    page.reload()
    expect(page.get_by_role("heading", name="Mine")).to_be_visible()

    project.post("guidelines", text="Theirs", base_version=0)
    page.get_by_role("button", name="Save as version").click()
    expect(page.get_by_role("insertion").last).to_have_text("Theirs")
    page.get_by_role("button", name="I have taken these into account").click()
    page.get_by_role("button", name="Save as version 2").click()
    expect(page.get_by_role("region", name="Version 2")).to_contain_text("Mine")
    expect(page.get_by_role("button", name="Edit")).to_be_focused()


def test_an_annotator_is_shown_what_changed_since_they_last_read(site, admin, open_page):
    project = admin.create_project()
    kim = project.invite("kim")
    project.post("guidelines", text="Pay is money in any form.", base_version=0)
    kim.post("guidelines/1/read")
    project.post("guidelines", text="Pay is cash in any form.", base_version=1, note="Narrower")
    page = open_page(site, f"/projects/{project.project}/guidelines", "kim")
    news = page.get_by_role("region", name="Since you last read them")
    expect(news).to_contain_text("Version 2: Narrower")
    expect(news.get_by_role("deletion")).to_have_text("money")
    wait_for(lambda: kim.get("")["guideline_read"] == 2)
    page.get_by_role("button", name="Version 1").click()
    expect(page.get_by_role("region", name="Version 1")).to_contain_text("Pay is money")
    expect(page.get_by_role("button", name="Edit")).to_have_count(0)
