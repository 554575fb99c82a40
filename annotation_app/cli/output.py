"""Writes a command's file, or its standard output."""

import sys
from collections.abc import Iterable
from pathlib import Path

from annotation_app.errors import Refusal
from annotation_app.formats.registry import JSON_SUFFIXES, WRITERS, format_for


def chosen_format(named: str | None, out: Path | None) -> str:
    """The one that was named, or else the one that the file's name stands for."""
    format = named or (out and format_for(out.name)) or "exchange"
    if out and not (named or format_for(out.name) or out.suffix.lower() in ("", *JSON_SUFFIXES)):
        raise Refusal(f"No format ends in {out.suffix}. Name one of {', '.join(WRITERS)}.")
    if format not in WRITERS:
        raise Refusal(f"There is no format “{format}”. Choose one of {', '.join(WRITERS)}.")
    if out is None and sys.stdout.isatty() and "charset" not in WRITERS[format].content_type:
        raise Refusal(f"{format} is no text format. Name a file for it with --out.")
    return format


def write_out(chunks: Iterable[bytes], out: Path | None) -> None:
    """A file is replaced only once it is whole, so a fault never costs the one that was there."""
    if out is None:
        sys.stdout.buffer.writelines(chunks)
        return
    if not out.parent.is_dir():
        raise Refusal(f"There is no folder {out.parent}.")
    draft = out if out.exists() and not out.is_file() else out.with_name(f".{out.name}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        draft.replace(out)
    finally:
        if draft != out:
            draft.unlink(missing_ok=True)
