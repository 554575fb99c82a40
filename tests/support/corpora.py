"""Invented text whose right label can be read off its words."""

import random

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
