"""Setting a project up, importing files, and reading how they were split."""

import pytest
from playwright.sync_api import expect

from tests.support.api import jsonl
from tests.support.corpora import sentences


@pytest.fixture
def project(admin):
    return admin.create_project()


@pytest.fixture
def page(site, project, open_page):
    return open_page(site, f"/projects/{project.project}/documents", "lead")


def choose_file(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def press_import(page):
    page.get_by_role("button", name="Import", exact=True).click()


@pytest.mark.usefixtures("admin")
def test_a_new_project_leads_its_owner_to_the_start(site, open_page):
    page = open_page(site, "/", "lead")
    page.get_by_role("button", name="New project").click()
    page.keyboard.type("Letters\n")
    expect(page.get_by_role("button", name="Start project")).to_be_disabled()

    page.get_by_role("link", name="Add documents").click()
    choose_file(page, "letter.txt", b"Dear Kim, we met in May. It rained.\n\nWrite soon.")
    sample = page.get_by_role("group", name="How the first documents are split")
    expect(sample.get_by_role("listitem")).to_have_count(3)
    expect(page.get_by_role("link", name="Next: define labels")).to_have_count(0)
    page.get_by_label("Paragraphs").check()
    expect(sample.get_by_role("listitem")).to_have_count(2)
    press_import(page)
    expect(page.get_by_role("heading", name="1 document, 2 units")).to_be_visible()

    page.get_by_role("link", name="Next: define labels").click()
    page.get_by_label("Paste or type your labels").fill("Greeting\nRequest")
    page.get_by_role("button", name="Add labels").click()
    expect(page.get_by_role("treeitem")).to_have_count(2)
    page.get_by_role("link", name="Next: invite people").click()
    page.get_by_role("link", name="Next: start").click()
    page.get_by_role("button", name="Start project").click()
    expect(page.get_by_role("region", name="Progress")).to_contain_text("0 of 2")


def test_a_table_is_corrected_and_resumed_after_a_reload(page, project):
    choose_file(page, "coded.csv", "a,b\nCafé open,Offer\nNo dogs,Rule\n".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("which column holds the text")
    page.get_by_label("Text", exact=True).select_option("a")
    page.get_by_label("Labels or moves").select_option("b")
    page.get_by_label("Encoding").select_option("cp1251")
    expect(page.get_by_role("status").get_by_text("Cafй open")).to_be_visible()

    page.reload()
    expect(page.get_by_text("2 new labels will be added")).to_be_visible()
    page.get_by_label("Encoding").select_option("cp1252")
    page.get_by_role("textbox", name="name").fill("kim")
    press_import(page)
    expect(page.get_by_role("cell", name="Café open")).to_be_visible()
    lines = project.export(labels="annotators")
    answers = [(line["annotator"], line["units"][0]["labels"]) for line in lines]
    assert answers == [("kim", ["Offer"]), ("kim", ["Rule"])]


def test_a_failed_import_shows_its_error_and_is_discarded(page, project):
    project.import_files({"broken.jsonl": jsonl(sentences(1)) + "{oops\n"})
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert project.get("imports") == []


def test_an_oversized_file_is_refused_before_it_is_sent(page, tmp_path):
    huge = tmp_path / "huge.txt"
    with huge.open("wb") as sparse:
        sparse.truncate(257 * 2**20)
    page.locator("input[type=file]").set_input_files(huge)
    expect(page.get_by_role("alert")).to_contain_text("That is 257 MB")


def test_the_list_is_paged_and_the_reader_counts_code_points(page, project):
    units = [{"start": 0, "end": 6}, {"start": 3, "end": 11}, {"start": 7, "end": 14}]
    project.import_lines(
        [*sentences(25), {"id": "last", "text": "🎉🎉 Hi. 𠮷 <b>x.", "units": units}]
    )
    page.reload()
    page.get_by_role("button", name="Next").click()
    page.get_by_role("link", name="last").click()
    expect(page.locator("mark")).to_have_text(["🎉🎉 Hi.", "𠮷 <b>x.", "Hi. 𠮷 <b"])
    page.get_by_role("link", name="All documents").click()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()


def test_a_wrong_import_is_undone(page, project):
    project.import_lines(sentences(3))
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("This removes 3 documents and 3 units.")
    page.get_by_role("button", name="Undo import").click()
    expect(page.get_by_role("heading", name="3 documents")).to_have_count(0)
    assert project.export() == []


def test_a_folder_is_previewed_with_its_columns_and_losses(page, project, tmp_path, audit):
    folder = tmp_path / "ads"
    (folder / "old").mkdir(parents=True)
    (folder / "old" / "a.txt").write_text("Join us.")
    (folder / "film.mp4").write_bytes(b"\0")
    (folder / "coded.csv").write_text("text,Pay,Leave,who\nWe pay.,1,0,kim\nRest.,0,1,kim\n")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)
    losses = page.get_by_role("status").filter(has_text="This will be left out")
    expect(losses).to_contain_text("ads/film.mp4")
    page.get_by_label("who", exact=True).select_option("ignore")
    page.get_by_label("Leave", exact=True).select_option("Metadata")
    expect(page.get_by_text("1 new label will be added")).to_be_visible()
    audit(page, "preview")
    press_import(page)
    expect(page.get_by_role("status").filter(has_text="This was left out")).to_be_visible()
    lines = project.export()
    assert [line.get("meta") for line in lines[:2]] == [{"Leave": "0"}, {"Leave": "1"}]
    assert lines[2]["id"] == "ads/old/a.txt"
