"""The annotation screen in Chromium, and the corpus browser's requests, at 63,504 units."""

import random
import statistics

from benchmarks import keys, synthetic
from benchmarks.chromium import annotating, slowest_paint, time_keys
from benchmarks.figures import Figure
from benchmarks.loop import new_project, timed
from tests.support.corpora import labelled
from tests.support.server import Install

ANNOTATED = 20_000
PRESSES = 200
PACE_MS = 300
"""For each unit: faster than anyone reads."""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
  .filter(({ name }) => name.endsWith(".js"))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)"""


def measure(corpora):
    truth = dict(synthetic.sentences())
    with Install() as install:
        install.environment["MOVESTEP_EMBEDDINGS"] = "off"
        admin = install.serve().create_admin()
        lead = half_done_project(admin, truth)
        yield from lists(lead, truth)
        yield from next_unit(install, lead.invite("coder"))
        lead.settle()
        yield from long_document(install, admin, truth)
    for name, target in (("clinc150", 2.5), ("mulms_az", 3)) if corpora else ():
        yield from keys.measure(corpora / name / "train.jsonl", target)


def half_done_project(admin, truth):
    """20,000 units have an answer, and half of those a second. The lead codes too, so each of
    their requests also has to work out which answers to withhold."""
    lines = [
        {"id": f"s{number}", "text": text, "meta": {"sector": f"sector {number % 12}"}}
        for number, text in enumerate(truth)
    ]
    first = [labelled(line, *truth[line["text"]], annotator="a") for line in lines[:ANNOTATED]]
    second = [
        labelled(line, *truth[line["text"]][: 1 + number % 2], annotator="b")
        for number, line in enumerate(lines[: ANNOTATED // 2])
    ]
    lead = new_project(admin)
    lead.patch("", overlap=2)
    lead.patch(f"members/{lead.id}", codes=True)
    lead.import_lines(first + second + lines[ANNOTATED:])
    lead.start()
    return lead


def lists(lead, truth):
    rng = random.Random(0)
    lead.schema()
    words = " ".join(list(truth)[:200]).rstrip(".").split()
    seconds, _ = timed(lead.get, "units", text=words[0])
    yield Figure("First search after a start or an import, ms", 1000 * seconds)

    def label():
        return lead.ids[rng.choice(synthetic.PATHS)]

    queries = {
        "List, any page": lambda: {"offset": rng.randrange(len(truth))},
        "Search": lambda: {"text": rng.choice(words)},
        "Filter by label": lambda: {"label": label()},
        "Filter by metadata": lambda: {"field": "sector", "value": f"sector {rng.randrange(12)}"},
        "Filter by state": lambda: {"state": "differing", "offset": rng.randrange(4000)},
        "Filter and sort by confidence": lambda: {
            "min_confidence": rng.random() / 2,
            "order": "least_confident",
        },
        "Search within a label, newest first": lambda: {
            "text": rng.choice("aeiou"),
            "label": label(),
            "order": "recent",
        },
    }
    for name, query in queries.items():
        runs = [timed(lead.get, "units", limit=50, **query()) for _ in range(40)]
        assert all(page["units"] for _, page in runs)
        yield Figure(f"{name}, 50 rows, p50 ms", 1000 * statistics.median(s for s, _ in runs), 40)


def next_unit(install, coder):
    with annotating(install, coder) as page:
        yield Figure("Compressed script on the page, KB", page.evaluate(SCRIPT_BYTES) / 1000, 200)
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        for delay in (0, 200):
            unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
            network.send("Network.emulateNetworkConditions", {"latency": delay, **unlimited})
            time_keys(page, "Enter", watch=".unit")
            for _ in range(PRESSES):
                page.keyboard.press("0")
                page.wait_for_timeout(PACE_MS / 2)
                page.keyboard.press("Enter")
                page.wait_for_timeout(PACE_MS / 2)
            name = f"Key press to next unit painted, {delay} ms of network delay, p95 ms"
            yield Figure(name, slowest_paint(page, PRESSES), at_most=35)


def long_document(install, admin, truth):
    """“Instant” is taken as the 100 ms within which a response feels immediate."""
    words = " ".join(truth).split()[:5000]
    paragraphs = (" ".join(words[first : first + 100]) for first in range(0, len(words), 100))
    text = "\n\n".join(paragraphs)
    starts = [0, *(at + 1 for at in range(len(text)) if text[at].isspace() and text[at + 1] > " ")]
    spans = [
        {"start": start, "end": start + len(words[place]), "label": f"Kind {place % 7}"}
        for place, start in list(enumerate(starts))[::10]
    ]
    lead = admin.create_project()
    line = {"text": text, "spans": spans, "units": [{"start": 0, "end": len(text), "labels": []}]}
    lead.import_lines([line], labels_as="suggestions")
    lead.start()
    with annotating(install, lead) as page:
        assert page.locator(".span-tag").count() == 500
        for name, key in (("move the cursor", "ArrowRight"), ("mark a span", "1")):
            time_keys(page, key)
            for _ in range(60):
                page.keyboard.press(key)
                page.wait_for_timeout(100)
            name = f"5,000 words with 500 spans: {name}, p95 ms"
            yield Figure(name, slowest_paint(page, 60), at_most=100)
        assert page.locator(".span-tag").count() > 550
