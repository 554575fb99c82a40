import textwrap
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation_app.formats import split_text
from annotation_app.formats.layout import BULLETS

PROSE = [
    "The committee met on Tuesday with Dr. Ada Lovelace and Charles Babbage of the Royal Society.",
    "They agreed that the work would move to New York in 2031, where it is cheaper.",
    "Nobody objected.",
]
PIECES = [
    *(
        "Ada",
        "left",
        "Dr.",
        "U.S.",
        "🙂",
        "👩‍🔬",
        "e\u0301",
        "北京",
        "。",
        "نعم",
        "؟",
        "http://a.b/c?D",
    ),
    *(" ", " ", ". ", ".", "!", ":", "\n", "\r\n", "\n\n", "\f", "\u2029", "\xa0", "\x1c", "\0"),
    *("- ", "*", "•", "# ", "1. ", "(a) ", "(", ")", '"', "”", "---", "\ud83d"),
]


def units(text, split="sentences"):
    return [text[start:end] for start, end in split_text(text, split)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("About us\nWe build boats. Join us!", ["About us", "We build boats.", "Join us!"]),
        ("# Duties\nsail the boat", ["Duties", "sail the boat"]),
        ("You need:\n- SQL\n- patience\n• tact", ["You need:", "SQL", "patience", "tact"]),
        (
            "Knows Python and some SQL databases\nWrites clear and kind letters\nApply now.",
            ["Knows Python and some SQL databases", "Writes clear and kind letters", "Apply now."],
        ),
        ("Skills\nsql\npython", ["Skills", "sql", "python"]),
        ("1. Plan it. Do it.\n2. Check it.", ["1. Plan it.", "Do it.", "2. Check it."]),
        ("Duties: 1. Plan work. 2. Check it.", ["Duties:", "1. Plan work.", "2. Check it."]),
        ("Either: 1. a degree; or 2. a job.", ["Either:", "1. a degree; or", "2. a job."]),
        ("1.) Plan it.\n2.) Do it.", ["1.) Plan it.", "2.) Do it."]),
        ("Plan it. *2. Do it.", ["Plan it.", "2. Do it."]),
        ("A degree.\n\n-OR-\n\nA job.", ["A degree.", "OR-\n\nA job."]),
        ("A degree.\nAND\n2. A job.", ["A degree.", "AND\n2. A job."]),
        (
            "We hire. Nestled\namong lakes, it is calm.",
            ["We hire.", "Nestled\namong lakes, it is calm."],
        ),
        (
            "Our Offer\nYou will work\n"
            "in a team that cares for those who have served, wherever they may "
            "live, and\nlearn. Ask\nus, or the Human\nResources Office.",
            [
                "Our Offer",
                "You will work\nin a team that cares for those who have served, wherever they may "
                "live, and\nlearn.",
                "Ask\nus, or the Human\nResources Office.",
            ],
        ),
        ("(b) Tasks. They vary. Ask us.", ["(b) Tasks.", "They vary.", "Ask us."]),
        ("Plans work. - Leads teams. • Hires", ["Plans work.", "Leads teams.", "Hires"]),
        ("You (a) plan and (b) act. Then rest.", ["You (a) plan and (b) act.", "Then rest."]),
        ("See https://a.org/X.Y?Page=1 now. Go.", ["See https://a.org/X.Y?Page=1 now.", "Go."]),
        ("NEEDED:U.S. citizenship.", ["NEEDED:U.S. citizenship."]),
        ("-5 degrees is cold.", ["-5 degrees is cold."]),
        ("I love it. :)", ["I love it. :)"]),
        ("我住在北京。你好！", ["我住在北京。", "你好！"]),
        ("هل أنت هنا؟ نعم.", ["هل أنت هنا؟", "نعم."]),
        (" \r\n ", []),
    ],
)
def test_sentences_are_those_a_reader_sees(text, expected):
    assert units(text) == expected


@pytest.mark.parametrize("width", range(36, 100, 7))
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_hard_wrapping_cuts_no_sentence(width, newline):
    text = newline.join(textwrap.wrap(" ".join(PROSE), width))
    assert [unit.replace(newline, " ") for unit in units(text)] == PROSE


@pytest.mark.parametrize("width", range(40, 81, 4))
def test_a_full_line_goes_on_after_a_colon_or_before_a_number(width):
    prose = [
        "We ask this of all who apply to work with us on any of the boats that we own or that we "
        "hire for the summer, and we make no exception for those who have worked here before, "
        "however long ago it was and however well they did, since the boats and the rules and "
        "the waters have all changed since then, and so have the people who sail with us.",
        *["Note: You need at least one (1) year at sea, as Lee [15] and others advise."] * 9,
    ]
    text = textwrap.fill(" ".join(prose), width)
    assert [unit.replace("\n", " ") for unit in units(text)] == prose


def test_offsets_count_code_points_and_both_halves_of_crlf():
    assert split_text("Hi.\r\nAda left", "sentences") == [(0, 3), (5, 13)]
    assert split_text("🙂 Hi. Ada left.", "sentences") == [(0, 5), (6, 15)]


def test_paragraphs_and_documents():
    assert units("One.\r\nTwo.\r\n \r\nThree. ", "paragraphs") == ["One.\r\nTwo.", "Three."]
    assert units("One. Two.\nThree.", "paragraphs") == ["One. Two.", "Three."]
    assert units(" One.\n\nTwo.\n", "documents") == ["One.\n\nTwo."]


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from(["sentences", "paragraphs", "documents"]),
)
def test_units_are_ordered_and_trimmed_and_drop_only_bullets(text, split):
    position, outside = 0, ""
    for start, end in split_text(text, split):
        assert position <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        outside += text[position:start]
        position = end
    dropped = set("".join((outside + text[position:]).split()))
    assert dropped <= (set(BULLETS + "-*#") if split == "sentences" else set())


def test_a_long_paragraph_splits_like_a_short_one():
    assert units(" ".join(PROSE * 300)) == PROSE * 300


@pytest.mark.parametrize("piece", [".", ". ", "(a. B ", '"A. ', " ", "\n", "a\n", "•", "1.", ": "])
def test_time_is_bounded_on_degenerate_text(piece):
    started = time.process_time()
    assert split_text("Go" + piece * (100_000 // len(piece)) + "x", "sentences")
    assert time.process_time() - started < 5
