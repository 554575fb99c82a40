"""Agreement and the pages around it at 63,504 units and 72 labels, over HTTP and from a file."""

import random
import statistics
import tempfile
from pathlib import Path

from benchmarks import agreement_mixed, agreement_oracles, synthetic
from benchmarks.figures import Figure
from benchmarks.loop import new_project, timed
from tests.support.api import jsonl
from tests.support.corpora import labelled
from tests.support.server import Install

SLIPS = 0.15
"""The chance that an annotator takes a label for any other."""
DESIGNS = {"2 annotators": 2, "200 annotators, 2 to a unit": 200}
PAGES = [
    "agreement/trend",
    "agreement/matrix",
    "agreement/units",
    "adjudication",
    "quality",
    "cost",
]


def measure(corpora):
    for name, people in DESIGNS.items():
        lines = list(answers(people))
        with Install() as install:
            install.environment["MOVESTEP_EMBEDDINGS"] = "off"
            lead = new_project(install.serve().create_admin())
            lead.patch("", overlap=2)
            lead.patch(f"members/{lead.id}", codes=True)
            lead.import_lines(lines)
            yield from over_http(name, lead)
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "answers.jsonl")
                path.write_text(jsonl(lines))
                seconds, _ = timed(install.run, "agreement", str(path), "--json")
                yield Figure(f"{name}: movestep agreement, with reading the file, s", seconds)
    yield from agreement_oracles.measure(corpora)
    yield from agreement_mixed.measure()


def answers(people):
    """Each sentence is a document, which is the most that the intervals have to keep apart."""
    rng = random.Random(0)
    for number, (text, labels) in enumerate(synthetic.sentences()):
        for person in rng.sample(range(people), 2):
            given = {rng.choice(synthetic.PATHS) if rng.random() < SLIPS else x for x in labels}
            yield labelled({"id": f"s{number}", "text": text}, *given, annotator=f"coder {person}")


def over_http(name, lead):
    def first_and_again(path, **query):
        times = [timed(lead.get, path, **query)[0] for _ in range(8)]
        return times[0], 1000 * statistics.median(times[1:])

    everything = {"basis": "double_coded"}
    first, again = first_and_again("agreement", **everything)
    yield Figure(f"{name}: all units, first after the import, s", first, at_most=2)
    yield Figure(f"{name}: when nothing has changed, ms", again, at_most=100)
    lead.patch(f"labels/{lead.label(synthetic.PATHS[0])}", definition="Changed.")
    yield Figure(f"{name}: after a change, s", timed(lead.get, "agreement", **everything)[0], 2)
    yield Figure(
        f"{name}: the reference sample, s",
        timed(lead.get, "agreement", basis="reference")[0],
        at_most=2,
    )
    for path in PAGES:
        first, again = first_and_again(path, **everything if "agreement" in path else {})
        yield Figure(f"{name}: {path}, s", first)
        yield Figure(f"{name}: {path} again, ms", again)
