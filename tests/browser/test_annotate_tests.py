"""The annotator's side of practice, gold units, second looks, rechecks and rounds."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, define_three_layers
from tests.support.corpora import CUES, labelled, sentences, truth

DIGITS = {path: str(place) for place, path in enumerate(CUES, 1)}


@pytest.fixture(scope="module")
def kim_at_site(admin):
    return admin.create_project("Lobby").invite("kim")


@pytest.fixture
def kim(project, kim_at_site):
    project.post("members", username="kim", role="annotator")
    project.patch(f"members/{project.id}", codes=False)
    return kim_at_site.inside(project.project)


@pytest.fixture
def visit(site, project, open_page):
    return lambda member: Screen(
        open_page(site, f"/projects/{project.project}/annotate", member.name), member
    )


def start_with_known(project, use, known, fresh):
    lines = sentences(known + fresh)
    answered = [labelled(line, *truth(line), annotator="expert") for line in lines[:known]]
    project.import_lines(answered + lines[known:])
    assert project.post("known-answers", use=use, selection={})["added"] == known
    project.start()
    return [line["text"] for line in lines[:known]]


def answer_rightly(screen):
    text = screen.unit.text_content()
    screen.type(f"{DIGITS[truth({'text': text})[0]]}\n")
    return text


def heading(screen, name):
    expect(screen.page.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_a_newcomer_fails_tries_again_and_passes(project, kim, visit, audit):
    start_with_known(project, "practice", 2, 2)
    for unit in project.get("known-answers", use="practice")["units"]:
        project.patch(f"known-answers/{unit['id']}", explanation="Look at the noun.")
    screen = visit(kim)
    screen.sees("You answer 2 units")
    screen.press("Enter")
    screen.sees("unit 1 of 2")
    screen.type("5\n")
    heading(screen, "Not right")
    screen.sees("Look at the noun.")
    audit(screen.page, "feedback")
    screen.page.reload()
    screen.button("Go on").click()
    screen.sees("unit 2 of 2")
    answer_rightly(screen)
    heading(screen, "Right")
    screen.press("Enter")
    screen.sees("You scored 50%, and the pass mark is")
    screen.sees("short of the pass mark")

    project.put(f"members/{kim.id}/practice", cleared=False)
    screen.page.reload()
    screen.button("Begin").click()
    for number in (1, 2):
        screen.sees(f"unit {number} of 2")
        answer_rightly(screen)
        heading(screen, "Right")
        screen.press("Enter")
    screen.sees("You have passed")
    screen.press("Enter")
    screen.sees("All saved")
    expect(screen.unit).to_be_visible()
    expect(screen.button("Undo")).to_be_disabled()
    answer_rightly(screen)
    screen.sees("1 answered just now")


def test_someone_who_failed_is_let_in_without_reloading(project, kim, visit):
    start_with_known(project, "practice", 1, 1)
    screen = visit(kim)
    screen.page.clock.install()
    screen.button("Begin").click()
    screen.sees("unit 1 of 1")
    screen.press("ArrowRight")
    screen.sees("Skipped.")
    screen.press("Enter")
    screen.sees("short of the pass mark")
    project.put(f"members/{kim.id}/practice", cleared=True)
    screen.page.clock.fast_forward(5000)
    screen.button("Start annotating").click()
    expect(screen.unit).to_be_visible()


def test_someone_at_work_is_sent_to_practise(project, kim, visit):
    start_with_known(project, "practice", 1, 5)
    project.put(f"members/{kim.id}/practice", cleared=True)
    screen = visit(kim)
    expect(screen.unit).to_be_visible()
    project.put(f"members/{kim.id}/practice", cleared=False)
    screen.type("1\n")
    screen.sees("1 answered")
    screen.sees("All saved")
    # The unit that came on screen meanwhile is not taken away.
    screen.type("1\n")
    screen.sees("First, some practice")
    assert len(kim.get("annotations")) == 2


def test_a_gold_unit_looks_and_is_corrected_like_any_other(project, kim, visit):
    [gold] = start_with_known(project, "gold", 1, 6)
    project.patch("", gold_share=0.5)
    screen = visit(kim)
    screen.sees("Work is spot-checked")
    looks = {}
    for _ in range(7):
        expect(screen.unit).to_be_visible()
        controls = screen.page.locator(".unit-actions button").all_text_contents()
        looks[answer_rightly(screen)] = controls
        if gold in looks and len(looks) > 1:
            break
    assert all(controls == looks[gold] for controls in looks.values())
    screen.sees("All saved")
    screen.page.reload()
    expect(screen.button("Undo")).to_be_enabled()
    for _ in range(len(looks) - list(looks).index(gold)):
        screen.press("ArrowLeft")
    expect(screen.unit).to_have_text(gold)
    screen.type("5\n")
    screen.sees("All saved")
    expect(screen.page.locator(".notice.tone-warning")).to_have_count(0)
    [row] = [each for each in project.get("quality")["annotators"] if each["name"] == "kim"]
    assert row["gold"]["n"] == 1


def sent_back(project, kim, begin, count, fresh=0):
    screen = begin(sentences(count + fresh), member=kim)
    screen.type("1\n" * count)
    screen.sees(f"{count} answered")
    screen.sees("All saved")
    label = project.label("Skills/Technical")
    project.post("second-looks", label=label, which="given", reason="Tools only.")
    return screen


def revisions(member):
    own = sorted(member.get("annotations"), key=lambda each: each["assignment"]["unit"])
    return [each["revision"] for each in own]


def test_a_second_look_is_kept_changed_and_undone(project, kim, begin, audit):
    screen = sent_back(project, kim, begin, 3)
    texts = [line["text"] for line in sentences(3)]
    screen.sees("Tools only.")
    expect(screen.page.locator(".choices [aria-checked=true]")).to_contain_text("Technical")
    audit(screen.page, "second look")
    screen.press("Enter")
    expect(screen.unit).to_have_text(texts[1])
    screen.press("ArrowLeft")
    expect(screen.unit).to_have_text(texts[0])
    screen.type("3\n")
    expect(screen.unit).to_have_text(texts[1])
    screen.type("2")
    screen.sees("All saved")
    screen.page.reload()
    expect(screen.page.locator(".choices [aria-checked=true]")).to_have_count(2)
    screen.button("Keep").click()
    expect(screen.unit).to_have_text(texts[2])
    screen.type("14\n")
    screen.sees("nothing left for you")
    technical = "Skills/Technical"
    assert screen.labels() == [[technical, "Offer/Pay"], [technical], ["Offer/Leave"]]
    assert revisions(kim) == [3, 2, 2]
    assert project.get("second-looks")[0]["done"]


def test_a_second_look_comes_next_and_can_be_done_by_going_back(project, kim, begin):
    screen = sent_back(project, kim, begin, 2, fresh=4)
    texts = [line["text"] for line in sentences(6)]
    screen.press("ArrowLeft")
    screen.type("2\n")
    expect(screen.unit).to_have_text(texts[2])
    screen.sees("All saved")
    screen.type("3\n")
    expect(screen.unit).to_have_text(texts[0])
    screen.sees("Tools only.")
    screen.press("ArrowLeft", "ArrowLeft", "ArrowLeft")
    screen.sees("3 back")
    screen.type("4\n")
    screen.sees("2 back")
    screen.press("Enter", "Enter")
    expect(screen.unit).to_have_text(texts[3])
    screen.sees("All saved")
    assert revisions(kim) == [2, 2, 1]
    assert project.get("second-looks")[0]["done"]


def test_waiting_for_a_round(project, kim, begin):
    project.patch(f"members/{project.id}", codes=True)
    project.patch("rounds/1", people=[{"annotator": kim.id, "quota": 2}], overlap=1)
    screen = begin(sentences(6), member=kim)
    for _ in range(2):
        expect(screen.unit).to_be_visible()
        screen.type("1\n")
    screen.sees("You have done your part of this round")
    project.post("rounds", number=2, people=[{"annotator": project.id}])
    screen.page.reload()
    screen.sees("You have no work in this round")
    project.patch("rounds/2", people=None)
    expect(screen.unit).to_be_visible()


def test_the_side_panel_reads_the_guidelines_and_gives_a_scale_no_hue(project, kim, begin):
    define_three_layers(project)
    project.post("guidelines", text="Read closely.", base_version=0)
    screen = begin(sentences(1), member=kim)
    screen.sees("This project has guidelines")
    screen.type("*")
    expect(screen.page.get_by_text("This project has guidelines")).to_be_hidden()
    screen.type("*:")
    points = screen.page.locator(".panel-tree button")
    expect(points).to_have_count(3)
    assert len(set(points.evaluate_all("all => all.map((p) => getComputedStyle(p).color)"))) == 1


def test_a_proposed_label_is_ticked_only_once_accepted(project, begin):
    project.patch("", mode="accept_or_reject")
    screen = begin([labelled(line, "Offer/Pay") for line in sentences(2)], labels_as="suggestions")
    ticked = screen.page.locator(".panel-tree [aria-checked=true]")
    screen.sees("Does this label apply?")
    expect(ticked).to_have_count(0)
    screen.press("y", "ArrowLeft")
    expect(ticked).to_have_text("Pay")
