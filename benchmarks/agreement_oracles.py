"""`movestep agreement` against reference values, and how often its intervals hold the truth."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure
from tests.support.ratings import Design, coverage

TOLERANCE = 1e-6
LABEL_DESIGNS = [
    Design(0.6, 0.3, documents=200, size=1),
    Design(0.8, 0.02, documents=200, size=8),
    Design(0.7, 0.03, documents=40, size=10),
    Design(0.6, 0.01, documents=60, size=10),
    Design(0.95, 0.2, documents=30, size=20),
    Design(0.4, 0.05, documents=20, size=20),
    Design(0.6, 0.05, documents=60, size=10, answers=3),
    Design(0.7, 0.2, documents=100, size=10, crowd=4),
    Design(0.7, 0.1, documents=100, size=10, answers=3, crowd=40),
]
SCALE_DESIGNS = [
    Design(0.6, (0.2,) * 5, documents=100, size=1),
    Design(0.7, (0.6, 0.2, 0.1, 0.07, 0.03), documents=30, size=15),
    Design(0.9, (0.6, 0.2, 0.1, 0.07, 0.03), documents=20, size=10, answers=3),
    Design(0.7, (0.2,) * 5, documents=60, size=30, crowd=12),
]
RUNS = 1000


def measure(corpora):
    """The reference values are in the folder `agreement`, beside that of the corpora."""
    if corpora:
        yield from references(corpora, corpora.resolve().parent / "agreement")
    yield from coverages()


def references(corpora, folder):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    for level, wanted in expected["krippendorff_2011.csv"].items():
        found = agreement(folder / "krippendorff_2011.csv", "--level", level)
        yield error(f"Krippendorff (2011), {level}", found["fine"], wanted)

    wanted = dict(expected["disapere_review_ratings"])
    wanted["units"] = wanted.pop("units_with_two_or_more_answers")
    yield error("disapere", agreement(corpora / "disapere_review_ratings/ratings.jsonl"), wanted)

    path, wanted = corpora / "so_emotions_ratings/ratings.jsonl", expected["so_emotions_ratings"]
    yield error("so_emotions", agreement(path)["labels"], wanted["labels"])
    with tempfile.TemporaryDirectory() as scratch, path.open(encoding="utf-8") as lines:
        pair = Path(scratch) / "pair.jsonl"
        own = (line for line in lines if json.loads(line)["annotator"] in ("A1", "A2"))
        pair.write_text("".join(own), "utf-8")
        kappas = {name: {"cohen": one["cohen"]} for name, one in wanted["pair_A1_A2"].items()}
        yield error("so_emotions, A1 and A2", agreement(pair)["labels"], kappas)

    cast = corpora / "cast_snippets_ratings"
    wanted = json.loads((cast / "about.json").read_text("utf-8"))["recomputed"]
    found = agreement(cast / "ratings.jsonl")["spans"]
    yield error("cast_snippets", found, {"jaccard": wanted["mean_character_jaccard"]})


def agreement(path, *options):
    command = [sys.executable, "-m", "annotation_app.cli", "agreement", path, "--json", *options]
    return json.loads(subprocess.check_output(command))


def error(name, found, wanted):
    return Figure(f"{name}: largest error", max(differences(found, wanted)), at_most=TOLERANCE)


def differences(found, wanted):
    if isinstance(wanted, dict):
        for key, part in wanted.items():
            yield from differences(found[key], part)
    else:
        yield abs((found["value"] if isinstance(found, dict) else found) - wanted)


def coverages():
    for seed, design in enumerate(LABEL_DESIGNS):
        rng = np.random.default_rng(seed)
        labels, levels = [], []
        for run in range(RUNS):
            report = design.labels(rng)
            # A run has a dozen labels, but only one mean.
            labels += report.labels if run < RUNS / 4 else []
            levels.append(report.fine)
        for name, figures in {
            "kappa": [label.cohen for label in labels],
            "alpha": [label.alpha for label in labels],
            "mean": [fine.mean.cohen for fine in levels],
            "pooled": [fine.cohen for fine in levels],
        }.items():
            yield covered(design, name, figures, design.kappa)
        positive = design.rate + design.kappa * (1 - design.rate)
        yield covered(design, "positive", [label.positive for label in labels], positive)
    for seed, design in enumerate(SCALE_DESIGNS):
        rng = np.random.default_rng(seed)
        scales = [design.scale(rng).scale for _ in range(RUNS)]
        for name in vars(scales[0]):
            yield covered(design, name, [getattr(one, name) for one in scales], design.kappa)


def covered(design, name, figures, truth):
    what = "scale" if isinstance(design.rate, tuple) else f"rate {design.rate}"
    people = f"{design.answers} of {design.crowd or design.answers}"
    title = f"{design.documents} x {design.size}, {people}, {what}, {design.kappa}: {name}"
    return Figure(f"Coverage, {title}", coverage(figures, truth), at_least=0.92, at_most=0.98)
