"""Bytes to text."""

import codecs

from annotation_app.errors import Refusal
from annotation_app.formats.limits import storable


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, without its byte order mark, and the encoding that it was read in."""
    encoding = encoding or _detect(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Refusal(
            f"line {line} is not valid {encoding}. "
            "Choose another encoding, or save the file as UTF-8."
        ) from None
    except (LookupError, ValueError):
        raise Refusal(
            f"“{encoding}” is not a text encoding. Use a name such as utf-8 or cp1252."
        ) from None
    return storable(text.removeprefix("\ufeff")), codecs.lookup(encoding).name


def _detect(content: bytes) -> str:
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
