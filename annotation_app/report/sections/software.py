"""What it takes to repeat the work: versions and seeds."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import PureWindowsPath

from annotation_app.report.content import Cell, Claim, Column, Part, Table
from annotation_app.report.source import Source

_LIBRARIES = "django numpy scipy scikit-learn nltk sentencex onnxruntime tokenizers"


def software(source: Source) -> Iterator[Part]:
    project, own = source.project, version("movestep")
    if len(source.index.units):
        yield Claim(f"All figures come from Movestep {own}.")
    rows = [["Movestep", own], ["Python", platform.python_version()]]
    rows += [[name, version(name)] for name in _LIBRARIES.split()]
    encoders = {
        *project.frozen_models.values_list("method__encoder", flat=True),
        *project.analyses.values_list("result__encoder", flat=True),
    }
    rows += [
        ["Sentence encoder", _without_folders(name)] for name in sorted(filter(None, encoders))
    ]
    note = "As installed when this report was made."
    yield Table("Software", "Software", [Column("Name"), Column("Version")], rows, note)
    yield Table(
        "Seeds",
        "Seeds",
        [Column("Used for"), Column("Seed", "plain")],
        list(_seeds(source)),
        "Training run k has the project’s seed plus k. Agreement draws nothing at random. The "
        "draws of gold, practice, recheck and discussion units, and who is dealt which unit, have "
        "no recorded seed.",
    )


def _without_folders(encoder: str) -> str:
    """A folder's path often holds its owner's name. A hub name has just one slash."""
    path = PureWindowsPath(encoder)
    return path.name if len(path.parts) > 2 else encoder


def _seeds(source: Source) -> Iterator[list[Cell]]:
    project = source.project
    yield ["The project: the reference sample, annotators’ models and findings", project.seed]
    if runs := project.iterations.count():
        yield [f"Training run {runs}, the newest", project.seed + runs]
    for sample in project.samples.order_by("id"):
        yield [f"Sample “{source.names.masked(sample.name)}”", sample.seed]
    for number, seed in project.frozen_models.order_by("number").values_list("number", "seed"):
        yield [f"Frozen model {number}, and the order of its checks", seed]
    for place, audit in enumerate((source.auto_coding or {}).get("audits", [])[::-1], 1):
        yield [f"Audit {place}", audit["seed"]]
