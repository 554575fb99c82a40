"""Marking spans by keyboard and by mouse, and the offsets that they are stored with."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.screen import define_spans, whole

KNOWN_TRAPS = {
    "🙂 Ada left": [(2, 5)],
    "👩‍🔬 Ada left": [(4, 7)],
    "Hi.\r\nAda left": [(5, 8)],
    "New  York": [(0, 9)],
    "Ada met Bob": [(0, 3), (8, 11)],
}
WORDS = ["Ada", "cafe\u0301", "🙂", "👩‍🔬", "🇸🇪", "北京", "𠮷", "שָׁלוֹם", "مرحبا", "𝒜𝒹𝒶"]
GAPS = [" ", " ", " ", " ", "  ", "\u00a0", "\r\n"]


def assert_stored_and_shown_again(screen, wanted):
    """`wanted` has each unit's text and its stretches, in the order of the queue."""
    assert screen.spans() == [[(*each, "Name") for each in spans] for spans in wanted.values()]
    assert [line["text"] for line in screen.member.export()] == list(wanted)
    screen.page.reload()
    expect(screen.button("Undo")).to_be_enabled()
    for text, spans in reversed(wanted.items()):
        screen.press("<")
        expect(screen.unit).to_have_text(text)
        assert screen.marked() == [text[start:end] for start, end in spans]


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_offsets_count_code_points_of_the_text_as_imported(begin, project, by):
    define_spans(project)
    screen = begin([whole(text) for text in KNOWN_TRAPS])
    for text, spans in KNOWN_TRAPS.items():
        for start, end in spans:
            if by == "mouse":
                screen.drag(start, end)
            else:
                screen.type(f"@{' '.join(text[start:end].split())}\n")
            screen.press("1")
        screen.press("Enter")
    assert_stored_and_shown_again(screen, KNOWN_TRAPS)


def test_random_text_is_marked_where_python_slices_it(begin, project):
    rng, words = random.Random(4), {}
    for _ in range(6):
        text, places = "", []
        for word in rng.sample(WORDS, len(WORDS)):
            text += rng.choice(GAPS) if text else ""
            places.append((len(text), len(text) + len(word)))
            text += word
        words[text] = places
    define_spans(project)
    tall = {"viewport": {"width": 1280, "height": 1000}}
    screen = begin([whole(text) for text in words], profile=tall)
    wanted = {}
    for number, (text, places) in enumerate(words.items()):
        cuts = sorted(rng.sample(range(len(places)), 4))
        pairs = [cuts[:2], cuts[2:]]
        wanted[text] = [(places[first][0], places[last][1]) for first, last in pairs]
        for first, last in pairs:
            if number % 3:
                screen.click(places[first][0], rng.choice([0.2, 0.8]))
                screen.click(places[last][0], rng.choice([0.2, 0.8]), holding="Shift")
            else:
                forth = "Left" if screen.page.locator(".passage [dir=rtl]").count() else "Right"
                screen.press("Escape", *[f"Arrow{forth}"] * (first + 1))
                screen.press(*[f"Shift+Arrow{forth}"] * (last - first))
            screen.press("1")
        screen.press("Enter")
    assert_stored_and_shown_again(screen, wanted)


def test_the_keyboard_nests_overlaps_and_selects_characters_with_a_tree_of_labels(begin, project):
    define_spans(project, "Name\n  Person\n  Firm\nPlace")
    screen = begin([whole("Bank of New York staff unhappy")])
    screen.press("ArrowRight", *["Shift+ArrowRight"] * 3, "2")
    screen.type("@york\n")
    screen.press("Control+ArrowLeft", "3")
    screen.type("@york st\nname\n@unh\n_")
    screen.press(*["Control+ArrowRight"] * 2, "Enter")
    screen.sees("Give the selected words a label")
    screen.type("pers\n\n")
    assert screen.spans() == [
        [(0, 16, "Name/Firm"), (8, 16, "Place"), (12, 22, "Name"), (25, 30, "Name/Person")]
    ]


def test_the_mouse_snaps_to_words_unless_alt_is_held(begin, project):
    define_spans(project)
    screen = begin([whole("Bank of New York staff unhappy")])
    screen.drag(2, 14)
    screen.choices.first.click()
    screen.drag(7, 13)
    screen.choices.last.click()
    screen.page.keyboard.down("Alt")
    screen.drag(25, 30)
    screen.page.keyboard.up("Alt")
    screen.press("1")
    screen.page.mouse.dblclick(*screen.at(18))
    screen.press("2", "ControlOrMeta+z")
    screen.page.mouse.dblclick(*screen.at(18))
    screen.press("1", "Enter")
    assert screen.spans() == [
        [(0, 16, "Name"), (8, 16, "Place"), (17, 22, "Name"), (25, 30, "Name")]
    ]


def test_suggested_spans_are_accepted_rejected_relabelled_and_resized(begin, project):
    define_spans(project)
    names = [(word, "Name") for word in ("Ada", "met", "Bob", "Paris")]
    lines = [whole(f"Ada met Bob Ray in Paris{end}", *names) for end in ".!?"]
    screen = begin(lines, labels_as="suggestions")
    screen.press(".", ".", "Delete", ".", "Shift+ArrowRight", ".", "2", "Enter")
    screen.page.get_by_role("checkbox", name="met Name").click()
    screen.click(9)
    screen.click(13, holding="Shift")
    screen.page.locator(".span-tag").last.click()
    screen.choices.last.click()
    screen.button("Save").click()
    screen.press("-", ",", "Space", "Enter")
    mended = [(0, 3, "Name"), (8, 15, "Name"), (19, 24, "Place")]
    assert screen.spans() == [mended, mended, [(19, 24, "Name")]]


def test_a_span_that_is_not_in_the_answer_ticks_no_label(begin, project):
    define_spans(project)
    screen = begin([whole("Ada left", ("Ada", "Name"))], labels_as="suggestions")
    ticked = screen.page.get_by_role("checkbox", name="Name", checked=True)
    screen.press(".")
    expect(ticked).to_have_count(3)
    screen.press("Delete")
    expect(ticked).to_have_count(0)
    screen.press("1", "Enter")
    assert screen.spans() == [[(0, 3, "Name")]]


def test_the_keys_of_a_project_of_spans_leave_out_no_label(begin, project):
    define_spans(project)
    screen = begin([whole("Ada left")])
    screen.press("?")
    screen.sees("Move from word to word.")
    expect(screen.page.get_by_text("No label applies")).to_have_count(0)


def test_one_more_span_appears_among_two_hundred(begin, project):
    define_spans(project)
    spans = [{"start": 4 * n, "end": 4 * n + 3, "label": "Name"} for n in range(1, 201)]
    line = {
        "text": "Ada " * 500,
        "units": [{"start": 0, "end": 1999, "labels": []}],
        "spans": spans,
    }
    screen = begin([line], labels_as="suggestions")
    screen.drag(0, 3)
    screen.press("2")
    expect(screen.page.locator(".span-tag")).to_have_count(201)
    screen.press("ArrowLeft", "2")
    expect(screen.page.locator(".span-tag")).to_have_count(202)
    screen.page.set_viewport_size({"width": 600, "height": 800})
    screen.press("Escape", ",")
    expect(screen.page.locator(".span-list [data-highlighted]")).to_be_in_viewport(ratio=0.9)
    screen.press("Enter")
    (stored,) = screen.spans()
    assert (len(stored), stored[0], stored[-1]) == (202, (0, 3, "Place"), (1996, 1999, "Place"))
