"""A reviewer at the queue, by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import intercept
from tests.support.corpora import OUTLINE, labelled, sentences, truth

TECHNICAL, SOCIAL, PAY, LEAVE = "Skills/Technical", "Skills/Social", "Offer/Pay", "Offer/Leave"


def answers(text, *given):
    line = {"id": text, "text": text}
    return [labelled(line, *labels, annotator=f"coder{n}") for n, labels in enumerate(given, 1)]


@pytest.fixture
def review(site, open_page, signed_in):
    def opened(project, lines, address="adjudication"):
        project.import_lines(lines)
        return open_page(site, f"/projects/{project.project}/{address}", storage_state=signed_in)

    return opened


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def shows(page, text):
    expect(page.locator(".review .unit")).to_have_text(text)


def points(page, section):
    return page.get_by_role("region", name=section).get_by_role("checkbox")


def resolutions(page, project):
    expect(page.locator(".save-mark")).to_have_text("Saved")
    project.schema()
    paths = {id: path for path, id in project.ids.items()}
    return {
        unit["excerpt"]: [paths[id] for id in unit["resolution"][str(project.layer)]["labels"]]
        for unit in project.get("units", state="resolved")["units"]
    }


def test_what_is_agreed_is_settled_and_a_tie_needs_a_decision(review, project, audit):
    page = review(
        project,
        answers("Same.", [TECHNICAL, PAY], [PAY, TECHNICAL])
        + answers("Partly.", [TECHNICAL, PAY], [TECHNICAL])
        + answers("Outvoted.", [PAY], [PAY], [LEAVE])
        + answers("Unwanted.", [SOCIAL], []),
    )
    shows(page, "Partly.")
    expect(page.get_by_role("link", name="Conflicting")).to_have_text("Conflicting 3")
    expect(points(page, "Settled")).to_contain_text([TECHNICAL])
    expect(points(page, "To decide")).to_have_text([f"1{PAY}  TieYes: coder1 No: coder2"])
    press(page, "Enter")
    expect(page.get_by_text("Not saved. There is no majority")).to_be_visible()
    audit(page, "a tie")
    press(page, "1", "Enter")
    shows(page, "Outvoted.")
    press(page, "Enter", "0", "Enter")
    expect(page.get_by_text("Nothing to decide")).to_be_visible()
    assert resolutions(page, project) == {
        "Partly.": [TECHNICAL, PAY],
        "Outvoted.": [PAY],
        "Unwanted.": [],
    }

    press(page, "<")
    shows(page, "Unwanted.")
    press(page, "/")
    page.keyboard.type("leav")
    audit(page, "adding a label")
    press(page, "Enter", "#")
    page.keyboard.type("Ask 1 more")
    press(page, "Enter", "Enter")
    expect(page.get_by_text("Nothing to decide")).to_be_visible()
    assert resolutions(page, project)["Unwanted."] == [LEAVE]
    last = project.get("units", text="Unwanted")["units"][0]["id"]
    assert project.get(f"units/{last}/resolution")["decision"]["note"] == "Ask 1 more"


def test_one_label_rules_out_the_others(review, admin):
    project = admin.create_project()
    project.define(OUTLINE)
    page = review(
        project,
        answers("Three ways.", [TECHNICAL], [PAY], ["Other"])
        + answers("Later.", [PAY], ["Other"])
        + answers("Hard.", [PAY], ["Other"])
        + answers("Same move.", [TECHNICAL], [SOCIAL]),
    )
    shows(page, "Three ways.")
    press(page, "Enter", "1", "2", "Enter", ">")
    shows(page, "Hard.")
    press(page, "!")
    page.keyboard.type("Both fit")
    press(page, "Enter")
    shows(page, "Same move.")
    expect(points(page, "Settled")).to_contain_text(["Skills"])
    press(page, "s", "Enter")
    assert resolutions(page, project) == {"Three ways.": [PAY], "Same move.": [SOCIAL]}
    page.get_by_role("button", name="Return to the 2 units passed over").click()
    expect(page.get_by_text("Escalated by lead: Both fit")).to_be_visible()


def test_each_layer_needs_its_own_decision(review, project):
    lines = answers("Two questions.", [PAY], [])
    for line, value in zip(lines, ["low", "high"], strict=True):
        line["scales"] = {"Tone": ["low", "high"]}
        line["units"][0]["layers"] = {"Tone": {"value": value}}
    page = review(project, lines)
    shows(page, "Two questions.")
    press(page, "0", "0", "Enter")
    expect(page.get_by_text("Not saved. There is no majority in “Tone”")).to_be_visible()
    press(page, "2", "3", "Enter")
    assert resolutions(page, project) == {"Two questions.": []}
    tone = project.schema()["layers"][-1]
    resolution = project.get("units")["units"][0]["resolution"]
    assert resolution[str(tone["id"])]["labels"] == [tone["labels"][1]["id"]]


def test_a_flagged_skip_asks_for_a_label(site, project, open_page, signed_in):
    project.import_lines(sentences(1))
    project.start()
    project.patch(f"members/{project.id}", codes=False)
    kim = project.invite("kim")
    kim.answer(kim.claim()[0], skipped=True, flagged=True)
    page = open_page(site, f"/projects/{project.project}/adjudication", storage_state=signed_in)
    expect(page.get_by_text("Nobody gave an answer: press / to add a label")).to_be_visible()
    press(page, "0", "Enter")
    assert list(resolutions(page, project).values()) == [[]]


def test_a_decision_that_is_not_saved_is_kept_and_explained(review, project):
    page = review(project, answers("First.", [PAY], []) + answers("Second.", [PAY], [LEAVE]))
    shows(page, "First.")
    intercept(page, "**/resolution")
    press(page, "1", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("First.")
    page.unroute("**/resolution")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    shows(page, "Second.")

    second = project.get("units", text="Second")["units"][0]["id"]
    theirs = {"schema_version": project.schema()["version"]}
    theirs["answer"] = {project.layer: {"labels": []}}
    project.invite("rae", "reviewer").put(f"units/{second}/resolution", **theirs)
    press(page, "2", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("rae has resolved this unit meanwhile")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_text("Resolution by rae")).to_be_visible()
    press(page, "Enter")
    assert resolutions(page, project) == {"First.": [PAY], "Second.": [LEAVE]}


def test_a_span_that_nobody_got_right_is_fixed(review, admin, audit):
    project = admin.create_project()
    line = {"id": "one", "text": "🙂 Use big red tools"}
    lines = [
        line | {"annotator": name, "spans": [{"start": start, "end": 13, "label": "Tool"}]}
        for name, start in [("coder1", 6), ("coder2", 10)]
    ]
    lines[0]["spans"].append({"start": 2, "end": 5, "label": "Tool"})
    page = review(project, lines)
    expect(points(page, "To decide").locator("q")).to_have_text(["Use", "big red", "red"])
    audit(page, "spans")
    press(page, "3", "2", "Enter")
    expect(page.get_by_text("Not saved. There is no majority")).to_be_visible()
    press(page, "0", "e", ".", "Shift+ArrowRight", "Enter")
    expect(page.get_by_role("checkbox", checked=True).locator("q")).to_have_text("big red tools")
    press(page, "Enter")
    expect(page.locator(".save-mark")).to_have_text("Saved")
    resolution = project.get("units")["units"][0]["resolution"]
    spans = [span for value in resolution.values() for span in value.get("spans", [])]
    assert [(span["start"], span["end"]) for span in spans] == [(6, 19)]


def test_the_model_finds_a_slip(review, project):
    # Too few for a reference sample, which the slip could fall into and the search leaves out.
    lines = [labelled(line, *truth(line), annotator="coder1") for line in sentences(150)]
    slip = "The salary and bonus and pension."
    page = review(project, lines + answers(slip, [TECHNICAL]), "adjudication?cause=doubted")
    page.get_by_role("button", name="Search for doubtful answers").click()
    shows(page, slip)
    press(page, "m", "Enter")
    assert resolutions(page, project) == {slip: [PAY]}


def test_from_the_corpus_to_a_resolution_and_a_gold_unit(review, project, audit):
    page = review(project, answers("Agreed.", [PAY], [PAY]), "corpus")
    project.start()
    page.get_by_role("link", name="Resolve", exact=True).click()
    shows(page, "Agreed.")
    press(page, "ArrowDown", "Space", "Enter")
    expect(page.get_by_text("Resolution by lead")).to_be_visible()
    page.goto(f"/projects/{project.project}/corpus?state=resolved")
    expect(page.locator(".unit-answer").last).to_have_text("ResolutionNo label applies")
    page.get_by_role("checkbox", name="Select this page").check()
    page.get_by_role("button", name="Gold or practice").click()
    audit(page, "gold or practice")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("Added 1 gold unit.")).to_be_visible()
