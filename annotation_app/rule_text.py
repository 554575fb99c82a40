"""A rule from a discussion, as it is written into the guidelines."""

import re
from collections.abc import Sequence

HEADING = "## Rules from discussions"
EXAMPLE_CHARS = 600

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#]")


def with_rule(
    guidelines: str, *, label: str, rule: str, example: str, marked: Sequence[str] | bool
) -> str:
    """`marked` is whether the label applies to the example, or the words to mark with it."""
    if isinstance(marked, bool):
        verdict = "Applies to" if marked else "Does not apply to"
    elif marked:
        verdict = "Mark " + ", ".join(f"“{_plain(words)}”" for words in marked) + " in"
    else:
        verdict = "Mark nothing in"
    excerpt = example if len(example) <= EXAMPLE_CHARS else example[:EXAMPLE_CHARS] + "…"
    parts = [
        guidelines,
        "" if HEADING in guidelines.splitlines() else HEADING,
        f"### {_plain(label)}",
        rule.strip(),
        f"> {verdict}: “{_plain(excerpt)}”",
    ]
    return "\n\n".join(part for part in parts if part)


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
