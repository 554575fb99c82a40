"""Invented text whose right label can be read off its words."""

import random
import re

OUTLINE = """\
Skills
    Technical
    Social
Offer
    Pay
    Leave
Other
"""
CUES = {
    "Skills/Technical": ["python", "database", "compiler"],
    "Skills/Social": ["teamwork", "listening", "empathy"],
    "Offer/Pay": ["salary", "bonus", "pension"],
    "Offer/Leave": ["holiday", "sabbatical", "weekends"],
}
FILLER = ["we", "you", "the", "role", "office", "team", "bring", "enjoy", "our", "new", "city"]


def sentences(count, seed=0, prefix="doc"):
    """Exchange lines of one sentence each."""
    rng = random.Random(seed)
    lines = []
    for number in range(count):
        words = [*rng.sample(FILLER, 6), rng.choice(rng.choice(list(CUES.values())))]
        rng.shuffle(words)
        lines.append({"id": f"{prefix}-{number}", "text": f"{' '.join(words).capitalize()}."})
    return lines


def truth(item):
    """The labels of an assignment or a line."""
    return [path for path, cues in CUES.items() if any(cue in item["text"].lower() for cue in cues)]


def labelled(line, *labels, **keys):
    return line | {"units": [{"start": 0, "end": len(line["text"]), "labels": list(labels)}]} | keys


def tools_in(text):
    pattern = "|".join(CUES["Skills/Technical"])
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def with_tools(line):
    """The line with its units answered, and its tools marked as spans."""
    units = line.get("units") or [{"start": 0, "end": len(line["text"])}]
    spans = [{"start": s, "end": e, "label": "Tool"} for s, e in tools_in(line["text"])]
    return line | {"units": [unit | {"labels": []} for unit in units], "spans": spans}
