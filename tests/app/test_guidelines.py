import random
import time

import pytest

from annotation_app.actions.guidelines import MOST_CHARS
from annotation_app.differences import differences


def save(lead, text, expect=None, **fields):
    fields.setdefault("base_version", lead.get("")["guideline_version"])
    return lead.post("guidelines", expect, text=text, **fields)


def parts(stretch):
    return [(part["change"], part["text"]) for part in stretch["parts"]]


def test_versions_are_listed_and_never_change(lead, ann):
    assert ann.get("guidelines") == []
    assert ann.get("guidelines/0") == {"version": 0, "text": "", "html": ""}
    save(lead, "First", note="A start")
    assert save(lead, "*Second*")["html"] == "<p><em>Second</em></p>\n"
    assert [(row["version"], row["author"], row["note"]) for row in ann.get("guidelines")] == [
        (2, "lead", ""),
        (1, "lead", "A start"),
    ]
    assert ann.get("guidelines/1")["text"] == "First"
    ann.get("guidelines/3", expect=404)
    ann.get(f"guidelines/{10**30}", expect=404)
    ann.get("guidelines/2/diff", expect=404, since=10**30)


def test_a_late_save_is_refused_and_a_repeated_one_does_nothing(lead):
    assert save(lead, " \n")["version"] == 0
    save(lead, "One\nTwo")
    assert save(lead, "One\r\nTwo\n", base_version=0)["version"] == 1
    assert "at version 1" in save(lead, "Other", expect=409, base_version=0)["detail"]
    assert len(lead.get("guidelines")) == 1


def test_the_size_limit_is_stated(lead):
    save(lead, "a" * MOST_CHARS)
    assert "100,000" in save(lead, "a" * (MOST_CHARS + 1), expect=413)["detail"]
    lead.post("guidelines/preview", 413, text="a" * (MOST_CHARS + 1))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x>",
        "![picture](https://example.invalid/a.png)",
        "[x](javascript:alert(1))",
        "[x]( JaVa&#115;cript:alert(1))",
        "[x](java&#9;script:alert(1))",
        "<javascript:alert(1)>",
        "[x][y]\n\n[y]: vbscript:x",
        "[x](data:image/png;base64,AAAA)",
    ],
)
def test_nothing_that_runs_or_loads_survives(lead, text):
    html = lead.post("guidelines/preview", text=text)["html"]
    assert "<script" not in html and "<img" not in html
    assert html.count("href=") == html.count('href="https://')


def test_tables_headings_and_links_fit_into_a_page(lead):
    html = save(lead, "# Rules\n\n| a |\n|--:|\n| [b](https://example.invalid) |")["html"]
    assert "<h2>Rules</h2>" in html and 'class="align-right"' in html and "style" not in html
    assert 'target="_blank" rel="noreferrer"' in html


def test_reading_is_recorded_for_the_caller_and_never_goes_back(admin, lead, ann, bob):
    save(lead, "One")
    save(lead, "Two")
    ann.post("guidelines/2/read")
    ann.post("guidelines/1/read")
    bob.post("guidelines/3/read", 404)
    admin.inside(lead.project).post("guidelines/2/read")
    assert [each.get("")["guideline_read"] for each in (lead, ann, bob)] == [2, 2, 0]


def test_a_diff_marks_words_and_folds_what_is_far_from_a_change(lead, ann):
    rules = "".join(f"Rule {number}\n" for number in range(10))
    save(lead, f"{rules}Pay is money in any form.\nEnd")
    save(lead, "Something else")
    save(lead, f"{rules}Pay is shares or cash in any form.\nEnd\nMore")
    folded, context, changed, end, added = ann.get("guidelines/3/diff", since=1)
    assert (folded["folded_lines"], parts(context)) == (8, [("same", "Rule 8\nRule 9\n")])
    assert parts(changed) == [
        ("same", "Pay is "),
        ("removed", "money"),
        ("added", "shares or cash"),
        ("same", " in any form.\n"),
    ]
    assert (parts(end), parts(added)) == ([("same", "End\n")], [("added", "More\n")])
    assert parts(ann.get("guidelines/2/diff")[-1]) == [("added", "Something else\n")]


def test_text_without_spaces_is_compared_by_character():
    (stretch,) = differences("薪水是任何形式的钱", "薪水是任何形式的报酬")
    assert [part.text for part in stretch.parts] == ["薪水是任何形式的", "钱", "报酬", "\n"]


def spelt(stretches, without):
    return "".join(p.text for stretch in stretches for p in stretch.parts if p.change != without)


def test_any_diff_spells_both_texts():
    rng = random.Random(0)
    for _ in range(500):
        old, new = ("".join(rng.choices("ab c \n", k=rng.randint(1, 60))) for _ in range(2))
        stretches = differences(old, new)
        assert (spelt(stretches, "added"), spelt(stretches, "removed")) == (old + "\n", new + "\n")


@pytest.mark.parametrize("pieces", [["a\n", "b\n"], ["a ", "b "], [f"{n}\n" for n in range(150)]])
def test_a_diff_of_repetitive_text_at_the_limit_is_quick(pieces):
    rng = random.Random(0)
    old, new = ("".join(rng.choices(pieces, k=MOST_CHARS))[:MOST_CHARS] for _ in range(2))
    began = time.process_time()
    assert spelt(differences(old, new), "removed") == new + "\n"
    assert time.process_time() - began < 3
