"""Counts the keys that an annotator who never errs presses on the real page, on a real corpus."""

import re
import statistics

from benchmarks import replay
from benchmarks.chromium import annotating
from benchmarks.figures import Figure
from tests.support.server import Install

ANSWERS = 1000
COUNTED = 300
LISTED = """() => [...document.querySelectorAll(".choices [role=checkbox]")].map((row) => ({
  path: row.querySelector(".choice-name").textContent.replace(" / ", "/"),
  digit: row.querySelector(".choice-key").textContent,
  ticked: row.ariaChecked === "true",
}))"""


def measure(path, target):
    documents, gold = replay.without_labels(path)
    with Install() as install:
        lead = replay.project_for(install.serve().create_admin(), documents, gold)
        coder = lead.invite("script")
        lead.settle(1800)
        lead.start()
        for _ in range(ANSWERS // 10):
            coder.work(lambda unit: gold[unit["document"], unit["start"]], 10)
            lead.settle()

        counts, several = [], lead.schema()["layers"][0]["multiple"]
        with annotating(install, coder) as page:
            for _ in range(COUNTED):
                place = (page.text_content(".desk-place a"), page.text_content(".unit"))
                unit = next(u for u in coder.claim(0) if (u["document"], u["text"]) == place)
                wanted = gold[unit["document"], unit["start"]]
                counts.append((bool(unit["suggestion"]), answer(page, wanted, several)))
                page.get_by_text("All saved").wait_for()
                # People answer more slowly than a model trains. Scripts have to be told to.
                lead.settle()
        for line in lead.export(answered_only=True):
            for unit in (unit for unit in line["units"] if "labels" in unit):
                assert sorted(unit["labels"]) == sorted(gold[line["id"], unit["start"]])

    name = f"{path.parent.name}: keys a unit after {ANSWERS:,} answers"
    yield Figure(name, statistics.mean(keys for _, keys in counts), at_most=target)
    for suggested, words in ((True, "with suggestions"), (False, "without")):
        some = [keys for had, keys in counts if had == suggested]
        yield Figure(f"  the {len(some)} units {words}", statistics.mean(some))


def answer(page, wanted, several):
    """Press a label's digit if it has one. Otherwise type its name until it has. Then save."""
    pressed = []

    def press(key):
        pressed.append(key)
        page.keyboard.press(key)

    if several:
        for row in page.evaluate(LISTED):
            if row["ticked"] and row["path"] not in wanted:
                press(row["digit"])
    for path in wanted:
        letters = iter(re.sub("[_/]", " ", path.rpartition("/")[2]).lower())
        while not (rows := [r for r in page.evaluate(LISTED) if r["path"] == path and r["digit"]]):
            press(next(letters))
        if not rows[0]["ticked"]:
            press(rows[0]["digit"])
    press("Enter")
    return len(pressed)
