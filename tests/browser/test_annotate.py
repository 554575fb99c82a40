"""The annotation screen, by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.api import wait_for
from tests.support.corpora import OUTLINE, labelled, sentences


@pytest.fixture
def project(admin):
    project = admin.create_project(multiple=True, goal="code_all")
    project.define(OUTLINE)
    return project


@pytest.fixture
def begin(site, project, open_page):
    def opened(lines, **options):
        project.import_lines(lines, **options)
        project.start()
        page = open_page(site, f"/projects/{project.project}/annotate", "lead")
        expect(page.locator(".unit")).to_have_text(lines[0]["text"])
        return page

    return opened


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def stored(page, project):
    """Each unit's labels, "skipped" or None, once everything has been saved."""
    expect(page.get_by_text("All saved")).to_be_visible()
    units = [line["units"][0] for line in project.export()]
    return ["skipped" if unit.get("skipped") else unit.get("labels") for unit in units]


def test_digits_search_skip_and_no_label(begin, project):
    page = begin(sentences(5))
    press(page, "1", "3", "Enter")
    page.keyboard.type("lea")
    press(page, "Enter", "Enter")
    press(page, "ArrowRight")
    press(page, "Enter")
    expect(page.get_by_text("Tick a label first")).to_be_visible()
    press(page, "0", "Enter")
    page.keyboard.type("offer")
    press(page, "Enter", "Enter")
    expect(page.get_by_text("nothing left for you")).to_be_visible()
    assert stored(page, project) == [
        ["Skills/Technical", "Offer/Pay"],
        ["Offer/Leave"],
        "skipped",
        [],
        ["Offer"],
    ]


def test_a_second_choice_replaces_the_first_where_one_is_allowed(begin, project):
    project.patch(f"layers/{project.layer}", multiple=False)
    page = begin(sentences(1))
    press(page, "1", "2", "Enter")
    assert stored(page, project) == [["Skills/Social"]]


def test_enter_on_a_focused_label_saves_it_and_does_not_untick_it(begin, project):
    page = begin(sentences(1))
    press(page, "Tab", "Space", "Enter")
    assert stored(page, project) == [["Skills/Technical"]]


def test_undo_corrects_an_answer_or_a_skip_even_after_a_reload(begin, project):
    lines = sentences(3)
    page = begin(lines)
    press(page, "1", "Enter", "ArrowRight")
    assert stored(page, project) == [["Skills/Technical"], "skipped", None]
    page.reload()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    press(page, "ArrowLeft", "ControlOrMeta+z")
    expect(page.locator(".unit")).to_have_text(lines[0]["text"])
    press(page, "1", "5", "Enter", "4", "Enter")
    expect(page.locator(".unit")).to_have_text(lines[2]["text"])
    assert stored(page, project) == [["Other"], ["Offer/Leave"], None]


def test_enter_accepts_a_suggestion_and_text_stays_text(begin, project):
    text = "👩‍🔬 <b>Ada</b> &amp; 北京"
    line = {"text": text, "units": [{"start": 0, "end": len(text), "labels": ["Offer/Pay"]}]}
    page = begin([line], labels_as="suggestions")
    expect(page.get_by_role("checkbox", name="Offer / Pay suggested")).to_be_checked()
    press(page, "Enter")
    assert stored(page, project) == [["Offer/Pay"]]


def test_answers_given_offline_outlive_a_reload_and_arrive_once(begin, project):
    page = begin(sentences(12))
    page.route("**/annotations", lambda route: route.abort())
    wait_for(lambda: page.evaluate("fetch('annotations').then(() => false, () => true)"))
    press(page, "1", "Enter", "2", "Enter", "3", "Enter")
    expect(page.get_by_text("This browser keeps 3 answers")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    page.unroute("**/annotations")
    assert stored(page, project)[:4] == [
        ["Skills/Technical"],
        ["Skills/Social"],
        ["Offer/Pay"],
        None,
    ]
    assert [own["revision"] for own in project.get("annotations")] == [1, 1, 1]


def test_a_second_tab_does_not_overwrite_the_first(begin, project, site, open_page):
    first = begin(sentences(2))
    second = open_page(site, first.url, "lead")
    expect(second.locator(".unit")).to_be_visible()
    press(first, "1", "Enter")
    wait_for(lambda: project.get("annotations"))
    press(second, "2", "Enter")
    expect(second.get_by_text("another tab")).to_be_visible()
    assert stored(second, project) == [["Skills/Technical"], None]


def test_a_new_label_reaches_an_open_page(begin, project):
    page = begin(sentences(3))
    project.define("Fresh")
    press(page, "1", "Enter")
    expect(page.get_by_role("region", name="All labels")).to_contain_text("Fresh")
    page.keyboard.type("fre")
    press(page, "Enter", "Enter")
    assert stored(page, project)[1] == ["Fresh"]


def test_searching_for_a_suggested_label_keeps_it_ticked(begin, project):
    page = begin([labelled(sentences(1)[0], "Offer/Pay")], labels_as="suggestions")
    page.keyboard.type("pay")
    press(page, "Enter", "Enter")
    assert stored(page, project) == [["Offer/Pay"]]


def drag_over(page, word):
    """From inside the word's first letter to inside its last."""
    first, last = page.locator(".unit").evaluate(
        """(unit, word) => {
            const walker = document.createTreeWalker(unit, NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(word));
            const [node, range] = [walker.currentNode, new Range()];
            range.setStart(node, node.data.indexOf(word) + 1);
            range.setEnd(node, node.data.indexOf(word) + word.length - 1);
            const box = range.getBoundingClientRect();
            return [box.left, box.right].map((x) => [x, box.top + box.height / 2]);
        }""",
        word,
    )
    page.mouse.move(*first)
    page.mouse.down()
    page.mouse.move(*last)
    page.mouse.up()


def test_suggested_spans_are_kept_or_dropped_and_new_ones_are_marked(begin, project):
    text = "👩‍🔬 Ada met Bob in Paris"
    spans = [{"start": 4, "end": 7, "label": "Name"}, {"start": 8, "end": 11, "label": "Name"}]
    page = begin([{"text": text, "spans": spans}], labels_as="suggestions")
    expect(page.locator(".marked")).to_have_text(["Ada", "met"])
    page.get_by_role("checkbox", name="met Name").click()
    drag_over(page, "Bob")
    press(page, "1", "ControlOrMeta+z")
    drag_over(page, "Paris")
    press(page, "1", "5", "Enter")
    assert stored(page, project) == [["Other"]]
    assert [text[s["start"] : s["end"]] for s in project.export()[0]["spans"]] == ["Ada", "Paris"]
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".marked")).to_have_text(["Ada", "Paris"])


def test_unsaved_ticks_are_still_there_after_a_look_back(begin, project):
    page = begin(sentences(2))
    press(page, "1", "Enter", "2", "3", "ArrowLeft", "ArrowRight", "Enter")
    assert stored(page, project)[1] == ["Skills/Social", "Offer/Pay"]
