"""Keeps shortcuts unique among a project's labels in use. Callers hold the lock, and save."""

import unicodedata

from annotation_app.errors import Conflict, Refusal
from annotation_app.models import Label

LONGEST = 4


def set_shortcut(label: Label, shortcut: str) -> None:
    shortcut = unicodedata.normalize("NFC", shortcut)
    well_formed = shortcut[:1].isalpha() and all(c.isalpha() or c.isdecimal() for c in shortcut)
    if shortcut and not (well_formed and len(shortcut) <= LONGEST):
        raise Refusal(f"A shortcut has 1 to {LONGEST} letters or digits, and starts with a letter.")
    if holder := _holder(label, shortcut):
        raise Conflict(
            f"“{holder.shortcut}” is already the shortcut of “{holder.name}”, in the layer "
            f"“{holder.layer.name}”."
        )
    label.shortcut = shortcut


def keep_free_shortcut(label: Label, *candidates: str) -> None:
    """While a label was retired, another may have taken its shortcut."""
    label.shortcut = next((one for one in candidates if one and not _holder(label, one)), "")


def _holder(label: Label, shortcut: str) -> Label | None:
    if not shortcut:
        return None
    others = Label.objects.filter(layer__project=label.layer.project_id, merged_into=None)
    for other in others.exclude(shortcut="").exclude(pk=label.pk):
        if other.active and _key(other.shortcut) == _key(shortcut):
            return other
    return None


def _key(shortcut: str) -> str:
    """One letter is a key press, where Shift counts. A longer shortcut is typed into the search."""
    return shortcut if len(shortcut) == 1 else shortcut.casefold()
