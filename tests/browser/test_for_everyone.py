"""Accessibility in light and dark, other scripts, input methods and tablets."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import define_spans, define_three_layers, whole
from tests.support.corpora import labelled, sentences

NESTED = whole(
    "The Bank of New York hires staff who know Python well.",
    ("Bank of New York", "Name"),
    ("New York", "Place"),
    ("York hires staff", "Name"),
    labels=["Offer/Pay"],
)


def test_every_page_of_the_demo_passes_axe(site, admin, open_page, signed_in, audit):
    def audit_when_loaded(name):
        expect(page.locator("main :is(h1, .unit)").first).to_be_visible()
        expect(page.locator(".loading")).to_have_count(0)
        audit(page, name)

    demo = admin.inside(admin.post("/demo")["id"])
    demo.settle()
    page = open_page(site, f"/projects/{demo.project}", storage_state=signed_in)
    links = page.get_by_role("navigation", name="Project").get_by_role("link")
    expect(links.first).to_be_visible()
    for link in links.all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        audit_when_loaded(link.inner_text())
        for inner in page.get_by_role("navigation", name="Section").get_by_role("link").all()[1:]:
            inner.click()
            expect(inner).to_have_attribute("aria-current", "page")
            audit_when_loaded(inner.inner_text())
    for path in ("", "account", "users"):
        page.goto(f"/{path}")
        audit_when_loaded(path or "projects")
    page.context.clear_cookies()
    page.reload()
    audit_when_loaded("sign-in")


def test_the_states_and_dialogs_of_the_screen_pass_axe(begin, project, audit):
    define_three_layers(project)
    project.post("guidelines", text="# Pay\n\nMoney in *any* form.", base_version=0)
    screen = begin([whole("We pay well."), NESTED], labels_as="suggestions")
    screen.type("3;1!\n")
    screen.sees("All saved")
    audit(screen.page, "layers")
    screen.type("..*")
    screen.sees("Money in")
    audit(screen.page, "focused span")
    screen.press("*", "Escape")
    screen.type("pa")
    audit(screen.page, "search")
    for key, text in {
        "Shift+Enter": "Add a point",
        "?": "Next or previous layer",
        ">": "Wrong boundaries",
        "#": "Saved with your answer",
        "=": "1 unit",
    }.items():
        screen.press(key)
        screen.sees(text)
        audit(screen.page, text)
        screen.press("Escape")
        expect(screen.search).to_be_focused()
        screen.press("Escape")
    screen.page.get_by_title("Open in reading mode").click()
    expect(screen.button("Split")).to_be_enabled()
    screen.press("|")
    audit(screen.page, "split")


def test_a_question_and_an_outage_pass_axe(begin, project, audit):
    project.patch("", mode="accept_or_reject")
    screen = begin([labelled(line, "Offer/Pay") for line in sentences(2)], labels_as="suggestions")
    screen.page.context.set_offline(True)
    screen.press("y")
    screen.sees("Not saved yet")
    audit(screen.page, "question")
    screen.press("n")
    screen.page.context.set_offline(False)
    screen.sees("nothing left for you")
    audit(screen.page, "finished")


def test_the_arrows_follow_right_to_left_text(begin, project):
    define_spans(project, "שם\nמקום")
    screen = begin([whole("IBM פתחה משרד חדש בתל אביב.")])
    expect(screen.page.locator(".span-tools")).to_contain_text("←")
    assert screen.at(0)[0] > screen.at(4)[0] > screen.at(18)[0]
    screen.press("ArrowLeft", "1", *["ArrowLeft"] * 3, "Shift+ArrowLeft", "2")
    screen.press("Enter")
    assert screen.spans() == [[(0, 3, "שם"), (18, 26, "מקום")]]


def test_keys_belong_to_the_input_method_while_it_composes(begin, project):
    def compose(spelling, chosen):
        end = len(spelling)
        chromium.send(
            "Input.imeSetComposition",
            {"text": spelling, "selectionStart": end, "selectionEnd": end},
        )
        for key in ("1", "Enter", "ArrowRight"):
            chromium.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key})
        chromium.send("Input.insertText", {"text": chosen})

    project.define("工资\n假期")
    define_spans(project, "地点", alone=False)
    screen = begin([whole("我住在北京"), whole("你好")])
    chromium = screen.page.context.new_cdp_session(screen.page)
    compose("pay", "假期")
    expect(screen.search).to_have_value("假期")
    screen.type("\n#")
    compose("beizhu", "备注")
    screen.type("\n@")
    compose("beijing", "北京")
    screen.type("\n1")
    screen.type("\n>")
    compose("buqing", "不清")
    screen.press("Enter")
    assert screen.labels() == [["假期"], "skipped"]
    assert screen.spans()[0] == [(3, 5, "地点")]
    notes = [own["comment"] or own["skip_reason"] for own in screen.answers()]
    assert notes == ["备注", "不清"]


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (1024, 768)])
def test_a_tablet_needs_no_keyboard(begin, project, width, height):
    define_three_layers(project)
    tablet = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    screen = begin([NESTED], profile=tablet, labels_as="suggestions")
    expect(screen.search).not_to_be_focused()
    expect(screen.button("Save")).to_be_in_viewport(ratio=1)
    assert screen.page.evaluate("document.documentElement.scrollWidth") == width
    screen.tap(38)
    screen.tap(44)
    screen.button("Extend at the end").tap()
    screen.choices.first.tap()
    expect(screen.unit).to_be_in_viewport(ratio=1)
    screen.tap(28)
    screen.button("Remove").tap()
    screen.page.get_by_role("radio", name="Positive").tap()
    screen.button("Save").tap()
    assert screen.labels() == [["Offer/Pay", "Positive"]]
    assert screen.spans() == [[(4, 20, "Name"), (12, 20, "Place"), (37, 53, "Name")]]
