"""Choosing labels on the annotation screen, and what surrounds the unit."""

from playwright.sync_api import expect

from tests.browser.screen import define_three_layers, whole
from tests.support.corpora import labelled, sentences

BANKING = "Bank\n  credit_score\n  Card declined\n  Transfer\nForms\n  W2 form\n  401k plan"
STORY = "Title here.\n\nOne is first. Two is next. Three follows. Four ends.\n\nLast words."


def test_digits_search_skip_and_no_label(begin):
    screen = begin(sentences(5))
    screen.type("13\nlea\n\n")
    screen.press("ArrowRight", "Enter")
    screen.sees("Tick a label first")
    screen.type("0\noffer\n\n")
    screen.sees("nothing left for you")
    assert screen.labels() == [
        ["Skills/Technical", "Offer/Pay"],
        ["Offer/Leave"],
        "skipped",
        [],
        ["Offer"],
    ]


def test_search_finds_a_step_however_it_is_remembered(begin, project):
    project.define(BANKING)
    wanted = {
        "chnic": "Skills/Technical",
        "score": "Bank/credit_score",
        "cd": "Bank/Card declined",
        "trasnfer": "Bank/Transfer",
        "bank tr": "Bank/Transfer",
        "w2": "Forms/W2 form",
        "/401": "Forms/401k plan",
    }
    screen = begin(sentences(len(wanted) + 1))
    for typed in wanted:
        screen.type(f"{typed}\n\n")
    screen.type("ban")
    second = screen.listed(2)
    assert second.startswith("Bank/")
    screen.type("2\n")
    assert screen.labels() == [[path] for path in [*wanted.values(), second]]


def test_a_schema_of_thirty_labels_fills_every_digit(begin, project):
    project.define("\n".join(f"Topic {letter}" for letter in "abcdefghijklmnopqrstuvwxy"))
    screen = begin(sentences(2))
    screen.type("topic y\n\n")
    expect(screen.page.locator(".choice-key")).to_have_text(list("1234567890"))
    ninth = screen.listed(9)
    screen.type("9\n")
    assert screen.labels() == [["Topic y"], [ninth]]


def test_shortcuts_of_one_letter_and_of_several(begin, project):
    project.patch(f"labels/{project.label('Offer/Pay')}", shortcut="s")
    project.patch(f"labels/{project.label('Other')}", shortcut="te")
    screen = begin(sentences(3))
    screen.type("s\nte\n\n/soc\n\n")
    assert screen.labels() == [["Offer/Pay"], ["Other"], ["Skills/Social"]]


def test_enter_saves_a_label_however_it_was_picked(begin):
    screen = begin(sentences(4))
    screen.press("Tab", "Space", "Enter")
    screen.press("ArrowDown", "ArrowDown", "Space", "Enter")
    screen.choices.nth(2).click()
    screen.press("Enter")
    screen.page.get_by_role("region", name="All labels").get_by_label("Offer/Leave").click()
    screen.button("Save").click()
    assert screen.labels() == [
        ["Skills/Technical"],
        ["Skills/Social"],
        ["Offer/Pay"],
        ["Offer/Leave"],
    ]


def test_a_single_choice_replaces_the_last_and_can_save_at_once(begin, project):
    project.patch(f"layers/{project.layer}", multiple=False)
    screen = begin(sentences(4))
    screen.type("12\n?")
    screen.page.get_by_label("Save as soon as I choose").check()
    screen.button("Close").click()
    screen.type("3lea\n0")
    assert screen.labels() == [["Skills/Social"], ["Offer/Pay"], ["Offer/Leave"], []]


def test_a_suggestion_outlasts_a_search_for_it_and_a_stray_space(begin):
    texts = ["👩‍🔬 <b>Ada</b> &amp; 北京", "A bonus.", "A pension."]
    screen = begin([whole(text, labels=["Offer/Pay"]) for text in texts], labels_as="suggestions")
    expect(screen.unit).to_have_text(texts[0])
    expect(screen.page.get_by_role("checkbox", name="Offer / Pay suggested")).to_be_checked()
    screen.type("\npay\n\n \n")
    assert screen.labels() == [["Offer/Pay"]] * 3


def test_reasons_flags_and_comments_are_stored_and_found_again(begin):
    lines = sentences(5)
    screen = begin(lines)
    screen.type(">2>Page 3 is missing\n1!#Is it 1 or 2?\n\n4\n")
    notes = [(own["skip_reason"], own["flagged"], own["comment"]) for own in screen.answers()]
    assert notes == [
        ("Wrong boundaries", False, ""),
        ("Page 3 is missing", False, ""),
        ("", True, "Is it 1 or 2?"),
        ("", False, ""),
    ]
    screen.type("=")
    screen.page.get_by_label("Show").select_option("Unsure")
    screen.sees("1 unit")
    screen.page.get_by_label("Search the text").focus()
    screen.press("ArrowDown", "Enter")
    expect(screen.search).to_be_focused()
    expect(screen.unit).to_have_text(lines[2]["text"])
    screen.type("12!\n")
    expect(screen.unit).to_have_text(lines[4]["text"])
    assert screen.labels()[2] == ["Skills/Social"]
    revised = screen.answers()[2]
    assert (revised["revision"], revised["flagged"]) == (2, False)


def test_undo_corrects_an_answer_or_a_skip_even_after_a_reload(begin):
    lines = sentences(3)
    screen = begin(lines)
    screen.press("1", "Enter", "ArrowRight")
    assert screen.labels() == [["Skills/Technical"], "skipped"]
    screen.page.reload()
    expect(screen.button("Undo")).to_be_enabled()
    screen.press("ArrowLeft", "ControlOrMeta+z")
    expect(screen.unit).to_have_text(lines[0]["text"])
    screen.type("15\n4\n")
    screen.press("2", "3", "1", "ControlOrMeta+z", "ArrowLeft", "ArrowRight", "Enter")
    assert screen.labels() == [["Other"], ["Offer/Leave"], ["Skills/Social", "Offer/Pay"]]


def test_new_labels_come_from_the_lead_or_from_a_permitted_annotator(begin, project):
    kim = project.invite("kim")
    project.patch("", developing=True)
    project.patch(f"members/{kim.id}", adds_labels=True)
    screen = begin(sentences(20), member=kim)
    project.define("Fresh")
    screen.type("1\n")
    expect(screen.page.get_by_role("region", name="All labels")).to_contain_text("Fresh")
    screen.type("fre\n\nCompany car")
    screen.press("Shift+Enter")
    screen.page.get_by_label("Step of").select_option(str(project.label("Offer")))
    screen.press("Control+Enter")
    expect(screen.search).to_be_focused()
    screen.press("Enter")
    assert screen.labels()[1:] == [["Fresh"], ["Offer/Company car"]]


def test_several_layers_are_answered_on_one_screen(begin, project):
    define_three_layers(project)
    screen = begin([whole("Ada earns well"), whole("Bob is away")])
    screen.type("3\n")
    screen.sees("Answer “Tone” first")
    screen.type("3@ada\n1\n")
    screen.page.get_by_role("radio", name="Neutral").click()
    screen.type("lea\n\n")
    assert screen.labels() == [["Offer/Pay", "Positive"], ["Offer/Leave", "Neutral"]]
    assert screen.spans() == [[(0, 3, "Name")], []]


def test_one_key_accepts_or_rejects_a_proposed_label(begin, project):
    project.patch("", mode="accept_or_reject")
    screen = begin([labelled(line, "Offer/Pay") for line in sentences(3)], labels_as="suggestions")
    screen.sees("Does this label apply?")
    screen.type("yn")
    screen.button("Accept").click()
    screen.sees("3 answered")
    screen.type("<n")
    assert screen.labels("accepted") == [["Offer/Pay"], [], []]
    assert screen.labels("rejected") == [[], ["Offer/Pay"], ["Offer/Pay"]]
    assert screen.labels() == [[], [], []]


def test_each_context_setting_shows_its_text(begin, project):
    screen = begin([{"text": STORY}])
    screen.type("1\n1\n")
    assert len(screen.answers()) == 2
    for context, text in {
        "none": "Two is next.",
        "neighbours": "One is first. Two is next. Three follows.",
        "paragraph": STORY.split("\n\n")[1],
        "document": STORY,
    }.items():
        project.patch("", context=context)
        screen.page.reload()
        expect(screen.page.get_by_label("The unit in its context")).to_have_text(text)
        expect(screen.unit).to_have_text("Two is next.")


def test_reading_mode_mends_boundaries_and_goes_on_to_the_next_document(begin, project):
    text = "🙂 We pay well; you rest often. Ask Dr. Who."
    units = [{"start": 0, "end": 30}, {"start": 31, "end": 38}, {"start": 39, "end": 43}]
    screen = begin([{"text": text, "units": units}, whole("Another one.")], page="read")
    screen.type("|\n")
    expect(screen.unit).to_have_text("🙂 We pay well;")
    expect(screen.search).to_be_focused()
    screen.type("3\n4\n&")
    expect(screen.unit).to_have_text("Ask Dr. Who.")
    screen.type("5\n")
    expect(screen.button("Split")).to_be_disabled()
    expect(screen.page.locator(".document-margin")).to_contain_text(["Pay", "Leave", "Other"])
    screen.type("=")
    expect(screen.unit).to_have_text("Another one.")
    screen.type("1\n")
    screen.sees("All saved")
    assert [
        (line["text"][unit["start"] : unit["end"]], unit["labels"])
        for line in project.export()
        for unit in line["units"]
    ] == [
        ("🙂 We pay well;", ["Offer/Pay"]),
        ("you rest often.", ["Offer/Leave"]),
        ("Ask Dr. Who.", ["Other"]),
        ("Another one.", ["Skills/Technical"]),
    ]


def test_guidelines_sit_at_the_side_and_their_changes_are_announced(begin, project):
    kim = project.invite("kimberly")
    project.post("guidelines", text="Pay is money.", base_version=0)
    kim.post("guidelines/1/read")
    screen = begin(sentences(2), member=kim)
    screen.type("*")
    side = screen.page.get_by_role("region", name="Guidelines")
    expect(side).to_contain_text("Pay is money.")
    project.post("guidelines", text="Pay is cash.", base_version=1)
    screen.type("1\n")
    screen.button("See what changed").click()
    expect(screen.page.get_by_role("insertion")).to_contain_text("cash")
    screen.press("Escape")
    expect(screen.search).to_be_focused()
    expect(side).to_contain_text("Pay is cash.")
    screen.type("pay\n\n")
    assert screen.labels()[1] == ["Offer/Pay"]
    assert kim.get("")["guideline_read"] == 2
