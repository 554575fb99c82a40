"""No answer is lost, sent twice or sent in another person's name."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, define_spans, whole
from tests.support.api import PASSWORD
from tests.support.browser import intercept
from tests.support.corpora import sentences

THREE = [["Skills/Technical"], ["Skills/Social"], ["Offer/Pay"]]
SAVES = "**/annotations"


def assert_three_arrived_once(screen):
    assert screen.labels() == THREE
    assert [own["revision"] for own in screen.answers()] == [1, 1, 1]


def sign_in(screen, name):
    screen.page.get_by_label("User name").fill(name)
    screen.page.get_by_label("Password").fill(PASSWORD)
    screen.press("Enter")
    expect(screen.unit).to_be_visible()


def reconnect(screen):
    """Spares the test the wait for the next attempt."""
    screen.page.evaluate("dispatchEvent(new Event('online'))")


def second_tab(screen, member):
    page = screen.page.context.new_page()
    page.goto(screen.page.url)
    return Screen(page, member)


def test_answers_given_offline_arrive_with_the_connection(begin):
    screen = begin(sentences(12))
    screen.page.context.set_offline(True)
    screen.type("1\n2\n3\n")
    screen.sees("This browser keeps 3 answers")
    assert screen.member.get("annotations") == []
    screen.page.context.set_offline(False)
    assert_three_arrived_once(screen)


def test_unsent_answers_outlive_a_reload(begin):
    screen = begin(sentences(12))
    intercept(screen.page, SAVES)
    screen.type("1\n2\n3\n")
    screen.page.on("dialog", lambda dialog: dialog.accept())
    screen.page.reload()
    screen.sees("This browser keeps 3 answers")
    screen.page.unroute(SAVES)
    reconnect(screen)
    assert_three_arrived_once(screen)


def test_a_draft_outlives_a_reload(begin, project):
    define_spans(project, alone=False)
    screen = begin([whole("🙂 Ada left")])
    screen.type("4!#Who is she?\n@ada\n1")
    screen.page.reload()
    screen.sees("Your comment: Who is she?")
    screen.press("Enter")
    assert (screen.labels(), screen.spans()) == ([["Offer/Leave"]], [[(2, 5, "Name")]])
    assert screen.answers()[0]["flagged"]


def test_answers_wait_through_an_expired_sign_in(begin):
    screen = begin(sentences(5))
    screen.type("1\n2\n")
    screen.sees("All saved")
    screen.page.context.clear_cookies(name="movestep_session")
    screen.type("3\n")
    sign_in(screen, "lead")
    assert_three_arrived_once(screen)


def test_answers_wait_through_a_restart(begin, site):
    screen = begin(sentences(5))
    site.web.terminate()
    site.web.wait(30)
    try:
        screen.type("1\n2\n3\n")
        screen.sees("This browser keeps 3 answers")
    finally:
        site.serve()
    assert_three_arrived_once(screen)


def test_an_answer_whose_receipt_is_lost_is_stored_once(begin):
    def lose(route):
        if route.request.method != "POST" or receipts:
            return route.continue_()
        receipts.append(route.fetch().ok)
        return route.abort()

    receipts = []
    screen = begin(sentences(5))
    intercept(screen.page, SAVES, lose)
    screen.type("1\n2\n3\n")
    assert_three_arrived_once(screen)
    assert receipts == [True]
    expect(screen.button("Dismiss")).to_have_count(0)


def test_two_tabs_keep_step_and_either_sends_the_answers_of_both(begin, project):
    lines = sentences(5)
    first = begin(lines)
    second = second_tab(first, project)
    expect(second.unit).to_be_visible()
    first.page.context.set_offline(True)
    for place, tab in enumerate([first, second, first]):
        expect(tab.unit).to_have_text(lines[place]["text"])
        tab.type(f"{place + 1}\n")
    second.sees("This browser keeps 3 answers")
    first.page.close()
    second.page.context.set_offline(False)
    assert_three_arrived_once(second)


def test_a_second_browser_does_not_overwrite_the_first(begin, project, site, open_page, signed_in):
    first = begin(sentences(2))
    second = Screen(open_page(site, first.page.url, storage_state=signed_in), project)
    expect(second.unit).to_be_visible()
    first.type("1\n")
    first.sees("All saved")
    second.type("2\n")
    second.sees("That answer stands")
    second.button("Dismiss").click()
    expect(second.search).to_be_focused()
    assert second.labels() == [["Skills/Technical"]]


@pytest.mark.parametrize(
    ("page", "wakes_by"), [("annotate", "online"), ("read", "online"), ("read", "focus")]
)
def test_the_next_user_neither_sees_nor_sends_what_was_left(begin, project, page, wakes_by):
    other = project.invite(f"kim-{page}-{wakes_by}")
    project.patch("", overlap=2, browsing=True)
    first = begin([{"text": "One is here. Two is here." + " More is here." * 20}], page=page)
    intercept(first.page, SAVES)
    first.type("1\n2#Private note\n")
    first.sees("This browser keeps 1 answer")
    first.sees("Your comment: Private note")

    credentials = {"username": other.name, "password": PASSWORD}
    first.page.context.clear_cookies(name="movestep_session")
    assert first.page.request.post("/api/session", data=credentials).ok
    if wakes_by == "online":
        first.page.unroute(SAVES)
    first.page.evaluate("name => dispatchEvent(new Event(name))", wakes_by)
    first.sees(other.name)
    first.page.unroute(SAVES)
    second = Screen(first.page, other)
    expect(second.unit).to_have_text("One is here.")
    second.type("5\n")
    expect(second.unit).to_have_text("Two is here.")
    expect(second.page.get_by_role("checkbox", checked=True)).to_have_count(0)
    expect(second.page.get_by_text("Private note")).to_have_count(0)
    assert second.labels() == [["Other"]]
    assert project.get("annotations") == []

    first.page.context.clear_cookies(name="movestep_session")
    first.page.reload()
    sign_in(first, "lead")
    first.sees("Private note")
    first.press("Enter")
    assert first.labels() == THREE[:2]


def stored_seconds(site, project):
    script = (
        "from annotation_app.models import Annotation\n"
        f"own = Annotation.objects.filter(assignment__project={project.project}).order_by('id')\n"
        "print([each.seconds for each in own])"
    )
    command = [sys.executable, "-m", "django", "shell", "--verbosity", "0", "--command", script]
    environment = site.environment | {"DJANGO_SETTINGS_MODULE": "annotation_app.settings"}
    return json.loads(subprocess.check_output(command, env=environment))


def test_time_per_unit_leaves_out_idle_and_hidden_time(begin, project, site):
    def set_hidden(hidden):
        screen.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    screen = begin([whole(f"Unit {letter}") for letter in "abcd"])
    clock = screen.page.clock
    clock.install(time=0)
    screen.page.reload()
    expect(screen.unit).to_be_visible()
    clock.pause_at(3600)
    screen.type("1\n")
    clock.fast_forward(5000)
    screen.type("1\n")
    clock.fast_forward("01:00:00")
    screen.type("1\n")
    clock.fast_forward(2000)
    set_hidden(True)
    clock.fast_forward(20_000)
    set_hidden(False)
    clock.fast_forward(1000)
    screen.type("1\n")
    clock.resume()
    assert len(screen.answers()) == 4
    assert stored_seconds(site, project)[1:] == pytest.approx([5, 30, 3], abs=0.5)
