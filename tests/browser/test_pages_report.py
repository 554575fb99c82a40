"""The report's page."""

from playwright.sync_api import expect

from tests.support.teams import import_two_coders


def test_a_gap_is_mended_and_the_report_taken_away(site, project, open_page, signed_in, audit):
    import_two_coders(project, 30)
    path, allowed = f"/projects/{project.project}/report", ["clipboard-read", "clipboard-write"]
    page = open_page(site, path, storage_state=signed_in, permissions=allowed)
    expect(page.get_by_text("The findings have not been computed.")).to_be_visible()
    audit(page, "report")
    page.get_by_role("button", name="Compute findings").click()
    expect(page.get_by_role("button", name="Compute findings")).to_be_hidden()

    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert (
        page.evaluate("navigator.clipboard.readText()") == project.get("report/summary")["methods"]
    )
    page.get_by_label("Use annotators’ real names").check()
    with page.expect_download() as download:
        page.get_by_role("link", name="Report (.html)").click()
    assert ">kim<" in download.value.path().read_text("utf-8")
