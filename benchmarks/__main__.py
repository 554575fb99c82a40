"""Runs the named areas, prints their figures, and fails if a target is missed.

An area is a module with `measure(corpora)`, which yields figures. `corpora` is the folder of real
corpora, or None.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

AREAS = ["loop", "learner", "screen", "agreement", "autocode", "formats"]

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("areas", nargs="*", metavar="NAME", help=f"of {', '.join(AREAS)}")
parser.add_argument("--corpora", type=Path, help="the folder of real corpora")
options = parser.parse_args()
if unknown := set(options.areas) - set(AREAS):
    parser.error(f"there is no area {', '.join(unknown)}; choose from {', '.join(AREAS)}")

missed = 0
for area in options.areas or AREAS:
    print(area, flush=True)
    for figure in import_module(f"benchmarks.{area}").measure(options.corpora):
        print(figure, flush=True)
        missed += figure.missed
sys.exit(f"{missed} targets missed" if missed else 0)
