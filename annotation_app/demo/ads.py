"""Composes invented job ads, and knows the steps that each sentence was made from."""

import random
import tomllib
from importlib.resources import files
from typing import Any

from annotation_app.formats import Record, UnitRecord
from annotation_app.formats.label_paths import join_path

CODEBOOK: dict[str, Any] = tomllib.loads(
    files("annotation_app.demo").joinpath("codebook.toml").read_text("utf-8")
)


def fill(pattern: str, rng: random.Random, **fixed: str) -> str:
    words = {slot: rng.choice(options) for slot, options in CODEBOOK["words"].items()}
    return pattern.format(**words | fixed)


def invent_ads(count: int, rng: random.Random) -> tuple[list[Record], dict[str, list[str]]]:
    """The ads, and the label paths of each sentence."""
    truth: dict[str, list[str]] = {}
    return [_ad(number + 1, rng, truth) for number in range(count)], truth


def _ad(number: int, rng: random.Random, truth: dict[str, list[str]]) -> Record:
    fixed = {slot: rng.choice(CODEBOOK["words"][slot]) for slot in ("role", "field")}
    text = f"Wanted: {fixed['role']}"
    units = []
    for move in CODEBOOK["moves"]:
        steps = rng.sample(move["steps"], rng.randint(1, len(move["steps"])))
        separator = "\n\n"
        while steps:
            joined = [steps.pop() for _ in range(2 if steps[1:] and rng.random() < 0.2 else 1)]
            first, *rest = (fill(rng.choice(step["patterns"]), rng, **fixed) for step in joined)
            sentence = first
            for clause in rest:
                sentence = f"{sentence[:-1]}, and {clause[0].lower()}{clause[1:]}"
            truth[sentence] = [join_path(move["name"], step["name"]) for step in joined]
            text += separator
            units.append(UnitRecord(len(text), len(text) + len(sentence)))
            text, separator = text + sentence, " "
    meta = {"synthetic": True, "year": 2024 + number % 2, "sector": fixed["field"]}
    return Record(text, f"synthetic-ad-{number}", meta=meta, units=units)
