"""What a file may hold. Every limit lies well above real use."""

import re
from functools import lru_cache

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.label_paths import clean_name, split_path

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_UNPACKED_BYTES = 2**30
MAX_PACKED_FILES = 200_000
MAX_ZIP_DEPTH = 3
MAX_DOCUMENT_CHARS = 2_000_000
MAX_MARKUP_BYTES = 64 * 2**20
"""For an HTML page, and for a Word file without its images."""
MAX_ELEMENT_DEPTH = 400
MAX_PAGES = 2_000
MAX_NAME_CHARS = 200
"""For an id, an annotator, and the name of a layer, a move or a step."""
MAX_LAYERS = 12
MAX_NESTING = 32
MAX_COLUMNS = 2_000

_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """Replace what PostgreSQL cannot store, one character for one, so that offsets hold."""
    text = text.replace("\0", "\ufffd")
    try:
        text.encode()  # Far quicker than searching for surrogates.
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def checked_text(text: str) -> str:
    if len(text) > MAX_DOCUMENT_CHARS:
        raise TooLarge(
            f"the text has {len(text):,} characters, and the limit is {MAX_DOCUMENT_CHARS:,}. "
            "Divide it into several documents."
        )
    return text


def checked_name(name: str, what: str) -> str:
    if len(name) > MAX_NAME_CHARS:
        raise TooLarge(
            f"the {what} “{name[:40]}…” has {len(name):,} characters, and the limit is "
            f"{MAX_NAME_CHARS}. Shorten it."
        )
    return name


@lru_cache(maxsize=4096)
def checked_label(path: str) -> str:
    move, step = split_path(path)
    if not move:
        raise Refusal("a label is blank. Give it a name, or remove it.")
    checked_name(move, "label")
    checked_name(step or "", "label")
    return path.strip()


@lru_cache(maxsize=256)
def checked_layer(name: str) -> str:
    if not name.strip():
        raise Refusal("a layer's name is blank. Give it one, or remove the layer.")
    return checked_name(clean_name(storable(name)), "layer")
