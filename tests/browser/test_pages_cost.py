"""Time spent, meetings and the forecast."""

from playwright.sync_api import expect

from tests.support.corpora import sentences

STUDY = {"Units": 63504, "Seconds per unit": 10, "Overlap": 2, "Coders": 2, "Hours a day": 5}


def figure(page, name):
    return page.locator(f"dt:text-is('{name}') + dd")


def test_the_forecast_follows_its_inputs(site, project, open_page, signed_in):
    project.import_lines(sentences(4))
    page = open_page(site, f"/projects/{project.project}/cost", storage_state=signed_in)
    expect(page.get_by_text("Enter the seconds per unit")).to_be_visible()
    for name, value in STUDY.items():
        page.get_by_label(name, exact=True).fill(str(value))
    expect(figure(page, "Hours per coder")).to_have_text("176.4")
    expect(figure(page, "Working days")).to_have_text("36")
    page.get_by_label("Coders").fill("0")
    expect(page.get_by_text("A whole number from 1")).to_be_visible()
    expect(figure(page, "Working days")).to_be_hidden()
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_label("Units", exact=True)).to_have_value("4")
    expect(page.get_by_label("Seconds per unit")).to_have_value("")


def test_hours_include_answers_and_meetings(site, project, open_page, signed_in, audit):
    project.import_lines(sentences(4))
    project.start()
    for _ in range(3):
        project.answer(project.claim()[0], "Other", seconds=12)
    page = open_page(site, f"/projects/{project.project}/cost", storage_state=signed_in)
    expect(figure(page, "Mean seconds per unit")).to_have_text("12.0")
    page.get_by_role("button", name="Log a meeting").click()
    page.get_by_label("Minutes").fill("90")
    page.get_by_label("Note").fill("Orientation")
    expect(page.get_by_role("checkbox", name="lead")).to_be_checked()
    audit(page, "meeting")
    page.get_by_role("button", name="Log it").click()
    expect(figure(page, "Hours in meetings")).to_have_text("1.5")
    audit(page, "cost")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert "1.5" in download.value.path().read_text("utf-8")
    page.get_by_role("row", name="Orientation").get_by_role("button").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(figure(page, "Hours in meetings")).to_have_text("0.0")
