"""The pages of the annotators' models and of the findings."""

import csv
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.support.corpora import labelled, sentences, truth


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text("utf-8-sig")


def test_a_label_read_differently_is_flagged_and_the_lead_chooses_a_teacher(
    site, project, open_page, signed_in
):
    def as_kim_reads(line):
        return {*truth(line), *["Offer/Leave"] * ("office" in line["text"].lower())}

    lines = sentences(200)
    project.patch("", reference_size=0)
    project.import_lines(
        [labelled(line, *truth(line), annotator="lee") for line in lines]
        + [labelled(line, *as_kim_reads(line), annotator="<b>kim") for line in lines]
    )
    path = f"/projects/{project.project}/annotator-models"
    page = open_page(site, path, storage_state=signed_in)
    page.get_by_role("button", name="Compare the annotators").click()
    expect(page.get_by_role("heading", name="2 of 6 labels are read differently")).to_be_visible()
    expect(page.get_by_text("Tested on 200 units that two or more")).to_be_visible()
    row = page.get_by_role("row", name="Offer/Leave, model of lee")
    expect(row.get_by_role("cell", name="own · n = 200")).to_contain_text("1.00")
    expect(row).to_contain_text("drop 0.")

    page.get_by_role("button", name="Offer/Leave").click()
    words = page.get_by_role("list", name="Words of <b>kim’s model")
    expect(words.get_by_text("office", exact=True)).to_have_js_property("tagName", "MARK")
    leave = project.label("Offer/Leave")
    expect(page.get_by_role("link", name="Discuss this label")).to_have_attribute(
        "href", f"/projects/{project.project}/discussion?label={leave}"
    )

    page.get_by_label("Flag drops over").fill("0.5")
    page.get_by_role("button", name="Set the limit").click()
    expect(page.get_by_role("heading", name="No label is flagged")).to_be_visible()

    teacher = page.get_by_label("Learn Offer/Leave from")
    choice = page.get_by_role("row").filter(has=teacher)
    expect(choice).to_contain_text("People read it differently")
    teacher.select_option(label="lee")
    expect(choice).to_contain_text("Overridden Proposed: Final labels")
    teaching = project.get("teaching")
    lee = next(each["id"] for each in teaching["annotators"] if each["name"] == "lee")
    assert {x["label"]: x["teacher"] for x in teaching["choices"] if x["overridden"]} == {
        leave: lee
    }
    teacher.select_option(label="Final labels (proposed)")
    expect(choice).not_to_contain_text("Overridden")

    page.get_by_role("radio", name="Hybrid").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("row", name="Hybrid, as proposed")).to_contain_text("In use")
    page.goto(f"/projects/{project.project}/model")
    expect(page.get_by_text("The model learns from the hybrid")).to_be_visible()

    project.patch("", overlap=3, drop_limit=0.05)
    page = open_page(site, path, project.invite("rae", "reviewer").name)
    expect(page.get_by_text("Only a lead can compare again")).to_be_visible()
    expect(page.get_by_text("The words are withheld")).to_be_visible()
    expect(page.get_by_role("table", name="The hybrid’s choices")).to_contain_text("Final labels")
    controls = "button:has-text('Save'), input, table select"
    expect(page.get_by_role("main").locator(controls)).to_have_count(0)


def test_findings_are_counted_compared_and_downloaded(site, project, open_page, signed_in):
    def ad(number, sector, *labels):
        units = [{"start": 4 * i, "end": 4 * i + 3, "labels": [x]} for i, x in enumerate(labels)]
        text = "Ab. " * len(labels)
        return {
            "id": f"ad-{number}",
            "text": text,
            "units": units,
            "meta": {"sector": sector},
        }

    project.import_lines(
        [ad(number, "Care", "Skills/Social", "Offer/Pay") for number in range(10)]
        + [ad(number, "IT", *["Skills/Technical"] * 4, "Other") for number in range(10, 14)]
    )
    page = open_page(site, f"/projects/{project.project}/findings", storage_state=signed_in)
    page.get_by_role("button", name="Compute the findings").click()

    def cells(table, row):
        rows = page.get_by_role("table", name=table).get_by_role("row")
        header = page.get_by_role("rowheader", name=row, exact=True)
        return rows.filter(has=header).get_by_role("cell")

    page.get_by_text("All figures, as a table").click()
    expect(cells("by label", "Skills").first).to_have_text("65.0%exact, n = 40")
    expect(cells("by sector", "Skills")).to_have_text(
        ["50.0%exact, n = 20−30.0 points", "80.0%exact, n = 20+30.0 points"]
    )
    expect(page.get_by_role("img", name="Skills: 100.0%, Offer: 71.4%")).to_be_visible()
    expect(cells("Where moves sit", "Offer")).to_have_text(["–", "–", "20%", "40%", "40%", "10"])
    expect(cells("Which move follows", "Skills")).to_have_text(["46%", "38%", "15%", "26"])

    card = page.get_by_role("region", name="Compared across metadata")
    card.get_by_label("Label in the plot").select_option(label="Offer/Pay")
    chart = ElementTree.fromstring(downloaded(page, card.get_by_text("Download SVG")))
    assert {"Offer/Pay, by sector", "50.0%", "−50.0"} <= set(chart.itertext())
    rows = csv.DictReader(downloaded(page, card.get_by_text("Download CSV")).splitlines())
    shares = {row["group"]: float(row["prevalence"]) for row in rows if row["label"] == "Offer"}
    assert shares == {"": 0.25, "Care": 0.5, "IT": 0}

    project.import_lines(sentences(5))
    page.reload()
    expect(page.get_by_text("These figures are out of date")).to_be_visible()
    page.get_by_role("button", name="Update").click()
    expect(page.get_by_text("Corrected shares are undefined")).to_be_visible()
    expect(page.get_by_text("Start the project, have people answer")).to_be_visible()
    expect(page.get_by_text("These figures are out of date")).to_have_count(0)
