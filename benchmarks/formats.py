"""Every format at 63,504 units and at ten times that, through the command line.

    python -m benchmarks.formats [--only NAME ...] [--sizes N ...]

Times are processor seconds, with the start of the program, and memory is its peak.
"""

import argparse
import json
import pkgutil
import subprocess
import sys
from importlib import import_module
from itertools import islice
from pathlib import Path

from annotation_app.formats import WRITERS
from benchmarks import peer_exports, synthetic
from benchmarks.figures import Figure
from tests.support.server import Install

SIZES = (synthetic.UNITS, 10 * synthetic.UNITS)
LINE_FORMATS = ("exchange", "csv", "csv-long", "csv-wide", "conll", "dataturks", "json-table")
WRITTEN_ONLY = ("huggingface",)
TOO_LARGE = ("xlsx-long", "xlsx-wide")
"""At ten times the size they unpack to more than is read."""
UNITS_A_DOCUMENT = 36
MEASURING = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)"""


def measure(corpora, only=None, sizes=SIZES):
    if corpora and (corpora.parent / "exports").is_dir():
        yield from peer_exports.measure(corpora.parent / "exports")
    smallest = {}
    for size in sizes:
        for name, format, seconds, megabytes in _runs(size, only):
            first_seconds, first_megabytes = smallest.setdefault(name, (seconds, megabytes))
            larger = size != sizes[0]
            flat = 1.5 * first_megabytes if format in LINE_FORMATS else 3000
            yield Figure(f"{size:,}: {name}, s", seconds, 12 * first_seconds if larger else None)
            yield Figure(f"{size:,}: {name}, MB", megabytes, flat if larger else None)


def _runs(size, only):
    def wanted(names):
        return [name for name in names if not only or name in only]

    with Install() as install:
        install.environment["MOVESTEP_EMBEDDINGS"] = "off"
        source, out = install.folder / "corpus.jsonl", install.folder / "out.jsonl"
        _write_corpus(source, size)
        for format in wanted(WRITERS):
            path = install.folder / f"{format}{WRITERS[format].suffix}"
            yield (
                f"write {format}",
                format,
                *_cost(install, "convert", source, "--to", format, "--out", path),
            )
            if format not in WRITTEN_ONLY and (size == synthetic.UNITS or format not in TOO_LARGE):
                yield f"read {format}", format, *_cost(install, "convert", path, "--out", out)
            path.unlink()
        makers = _makers()
        for format in wanted(makers):
            suffix, make = makers[format]
            make(path := install.folder / f"{format}{suffix}", synthetic.sentences(size))
            yield f"read {format}", format, *_cost(install, "convert", path, "--out", out)
        if wanted(["project"]):
            archive = install.folder / "project.movestep"
            yield "import", "exchange", *_cost(install, "import", source, "--project", "A")
            yield "export", "exchange", *_cost(install, "export", "--project", "A", "--out", out)
            yield "archive", None, *_cost(install, "export", "--project", "A", "--out", archive)
            yield "restore", None, *_cost(install, "import", archive, "--project", "B")


def _makers():
    """Of the formats that are only read."""
    folder = Path(__file__).with_name("samples")
    modules = (
        import_module(f"benchmarks.samples.{m.name}") for m in pkgutil.iter_modules([folder])
    )
    return {name: maker for module in modules for name, maker in module.MAKERS.items()}


def _write_corpus(path, size):
    """Every unit has two labels, and its first word is a span."""
    sentences = synthetic.sentences(size)
    with path.open("w", encoding="utf-8") as file:
        for number in range(size // UNITS_A_DOCUMENT):
            line = {"id": f"d{number}", "text": "", "meta": {"n": number}, "units": [], "spans": []}
            for text, labels in islice(sentences, UNITS_A_DOCUMENT):
                start = len(line["text"])
                line["units"].append({"start": start, "end": start + len(text), "labels": labels})
                line["spans"].append({"start": start, "end": start + text.index(" "), "label": "X"})
                line["text"] += f"{text}\n"
            file.write(json.dumps(line) + "\n")


def _cost(install, *arguments):
    """Through a small process, since a child's peak memory starts at its parent's."""
    command = [sys.executable, "-c", MEASURING, *install.command, *map(str, arguments)]
    done = subprocess.run(command, env=install.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seconds, kilobytes = done.stdout.split()[-2:]
    return float(seconds), int(kilobytes) / 1024


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", nargs="+", help="formats, or `project`")
    parser.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    options = parser.parse_args()
    for figure in measure(None, options.only, options.sizes):
        print(figure, flush=True)
