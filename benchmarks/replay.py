"""Runs the real loop on a labelled corpus: two scripts answer from its labels, over HTTP."""

import json

from benchmarks.figures import Figure
from tests.support.server import Install

ITERATIONS = 10


def without_labels(path):
    """A corpus's lines, and the labels that were taken from them, by document and start."""
    documents = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
    gold = {(d["id"], unit["start"]): unit.pop("labels") for d in documents for unit in d["units"]}
    return documents, gold


def project_for(admin, documents, gold):
    """With the documents and the labels' names, and a lead who does not code."""
    steps = {}
    for label in sorted({label for labels in gold.values() for label in labels}):
        move, _, step = label.partition("/")
        steps.setdefault(move, []).append(step)
    lead = admin.create_project(multiple=any(len(labels) > 1 for labels in gold.values()))
    lead.patch(f"members/{lead.id}", codes=False)
    lead.import_lines(documents)
    lead.define("\n".join("\n  ".join([move, *names]) for move, names in steps.items()))
    return lead


def measure(path):
    """Yields the learning curve, as the overview page reports it."""
    documents, gold = without_labels(path)
    with Install() as install:
        lead = project_for(install.serve().create_admin(), documents, gold)
        coders = [lead.invite(name) for name in ("script-a", "script-b")]
        lead.start()
        while len(lead.get("iterations")) <= ITERATIONS:
            for coder in coders:
                assert coder.work(lambda unit: gold[unit["document"], unit["start"]], 1)
            # People answer more slowly than a model trains. Scripts have to be told to.
            assert {job["state"] for job in lead.settle()} == {"done"}

        for iteration in lead.get("iterations")[1:]:
            scores = iteration["evaluation"]
            if (auc := scores["auc"])["value"] is not None:
                yield Figure(
                    f"{path.parent.name}, {iteration['answered_units']} units: AUC "
                    f"({auc['low']:.2f} to {auc['high']:.2f}; {scores['basis']}, n={auc['n']})",
                    auc["value"],
                )
