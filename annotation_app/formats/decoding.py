"""Bytes to text."""

import codecs
import re

from annotation_app.errors import Refusal
from annotation_app.formats.limits import storable

# Windows code pages agree on dashes and curly quotes, so those show nothing.
_BEYOND_ASCII = re.compile(r"[^\0-\x7f\s–—‘’“”•…]")
_SAMPLES = 3
_CONTEXT = 30


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, without its byte order mark, and the encoding that it was read in."""
    encoding = encoding or detect(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Refusal(
            f"line {line} is not valid {encoding}. "
            "Choose another encoding, or save the file as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise not_an_encoding(encoding) from None
    return storable(text.removeprefix("\ufeff")), codecs.lookup(encoding).name


def not_an_encoding(name: str) -> Refusal:
    return Refusal(f"“{name}” is not a text encoding. Use a name such as utf-8 or cp1252.")


def detect(content: bytes) -> str:
    import chardet  # Slow to import, and most processes never read a file.

    found = chardet.detect(
        content,
        # The default window would miss a first accent late in a large file.
        max_bytes=max(len(content), 1),
        # Among all eras, rare code pages win on short files.
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=False,
        compat_names=False,
        no_match_encoding=None,
    )
    if found["encoding"] is None:
        raise Refusal(
            f"the content is not text (it looks like {found['mime_type']}). "
            "Save it as UTF-8 text, or choose its encoding."
        )
    return found["encoding"]


def is_guess(encoding: str) -> bool:
    """Unicode proves itself by decoding, but most bytes are valid in any legacy code page."""
    return not encoding.startswith(("utf", "ascii"))


class Samples:
    """A few excerpts, each with another character that a wrong code page would get wrong."""

    def __init__(self) -> None:
        self.excerpts: list[str] = []
        self._shown: set[str] = set()

    def look_at(self, text: str) -> None:
        if text.isascii():
            return
        for found in _BEYOND_ASCII.finditer(text):
            if len(self.excerpts) == _SAMPLES:
                return
            if found[0] not in self._shown:
                start, end = max(found.start() - _CONTEXT, 0), found.end() + _CONTEXT
                excerpt = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
                self._shown.update(excerpt)
                self.excerpts.append(" ".join(excerpt.split()))
