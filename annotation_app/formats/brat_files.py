"""Which files make up a brat collection, and whose work on which document each one is."""

import json
import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.brat_types import TREE_FILE, VISUAL_FILE
from annotation_app.formats.files import File
from annotation_app.formats.json_values import to_name
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located

INDEX_FILE = "movestep-index.jsonl"
"""In an export: the real names and the units of each pair of files."""
FOLDERS_AS_ANNOTATORS = "folders that share documents, and were read as annotators"
_SETTINGS = (TREE_FILE, VISUAL_FILE, "tools.conf", "kb_shortcuts.conf", "acl.conf", INDEX_FILE)


@dataclass(slots=True)
class Pair:
    stem: str
    """The files' name with its folders, and without a suffix."""
    text: File
    marks: File | None
    document: str | None = None
    annotator: str | None = None
    indexed: dict[str, Any] | None = None


def sorted_out(files: list[File]) -> tuple[list[Pair], dict[str, File], list[File]]:
    """The pairs, the files that describe them by name, and all the others."""
    marks: dict[str, File] = {}
    suffixes = [file.suffix for file in files]
    for file, suffix in zip(files, suffixes, strict=True):
        if suffix == ".ann" and marks.setdefault(file.name[:-4], file) is not file:
            raise Refusal(
                f"{file.name}: two files have this name. Put each annotator's files in a folder "
                "of their own, and import the folders together or as one zip file."
            )
    folders = set(map(posixpath.dirname, marks))
    pairs, settings, others = [], {}, []
    for file, suffix in zip(files, suffixes, strict=True):
        stem = file.name[:-4]
        is_among_pairs = stem in marks or (file.packed and posixpath.dirname(stem) in folders)
        if suffix == ".txt" and is_among_pairs:
            pairs.append(Pair(stem, file, marks.get(stem), stem))
        elif posixpath.basename(file.name) in _SETTINGS:
            settings[file.name] = file
        elif suffix != ".ann":
            others.append(file)
    if lone := min(marks.keys() - {pair.stem for pair in pairs}, default=None):
        raise Refusal(
            f"{marks[lone].name}: its text, {posixpath.basename(lone)}.txt, did not come with it. "
            "Upload the two together. In a command, name the folder that holds both."
        )
    return pairs, settings, others


def by_document(pairs: list[Pair], settings: dict[str, File], notes: Notes) -> Iterator[list[Pair]]:
    _name_from_indexes(pairs, settings)
    _name_from_folders([pair for pair in pairs if pair.indexed is None], notes)
    documents = defaultdict[str, list[Pair]](list)
    for pair in pairs:
        documents[pair.document or pair.stem].append(pair)
    return iter(documents.values())


def _name_from_indexes(pairs: list[Pair], settings: dict[str, File]) -> None:
    by_stem = {pair.stem: pair for pair in pairs}
    for name, file in settings.items():
        lines = file.content().splitlines() if name.endswith(INDEX_FILE) else []
        for number, line in enumerate(lines, 1):
            try:
                entry = json.loads(line) if line.strip() else {"file": ""}
                if pair := by_stem.get(posixpath.join(posixpath.dirname(name), entry.pop("file"))):
                    pair.indexed, pair.document = entry, to_name(entry.get("id"), "id")
                    pair.annotator = to_name(entry.get("annotator"), "annotator")
            except Refusal as refusal:
                raise located(refusal, f"{name}, line {number}") from None
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise Refusal(
                    f"{name}, line {number}: it is not as Movestep wrote it. "
                    "Restore the file, or remove it."
                ) from None


def _name_from_folders(pairs: list[Pair], notes: Notes) -> None:
    """Sibling folders are annotators if they hold a text of the same name and content."""
    namesakes = defaultdict[tuple[str, str], dict[str, Pair]](dict)
    for pair in pairs:
        for above, folder, below in _cuts(pair.stem):
            namesakes[above, below][folder] = pair
    annotators = set[tuple[str, str]]()
    for (above, _), found in namesakes.items():
        if len(found) > 1 and any((above, folder) not in annotators for folder in found):
            by_text = defaultdict[bytes, list[str]](list)
            for folder, pair in found.items():
                by_text[pair.text.content()].append(folder)
            sharing = (folders for text, folders in by_text.items() if text and len(folders) > 1)
            annotators.update((above, folder) for folders in sharing for folder in folders)
    for above, folder in sorted(annotators):
        notes.remark(FOLDERS_AS_ANNOTATORS, posixpath.join(above, folder))
    for pair in pairs if annotators else ():
        for above, folder, below in _cuts(pair.stem):
            if (above, folder) in annotators:
                pair.annotator, pair.document = folder, posixpath.join(above, below)
                break


def _cuts(stem: str) -> Iterator[tuple[str, str, str]]:
    """Each folder of a path, with what comes before and after it."""
    parts = stem.split("/")
    for index, folder in enumerate(parts[:-1]):
        yield "/".join(parts[:index]), folder, "/".join(parts[index + 1 :])
