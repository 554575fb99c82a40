"""A file's text as readers take it: in pieces, so that a long file need not be held in memory."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import IO

from annotation_app.errors import Refusal
from annotation_app.formats.decoding import decode, detect, not_an_encoding
from annotation_app.formats.limits import MAX_FILE_BYTES, storable

START_BYTES = 4 * 2**20
"""What the encoding and a table's header are detected from, in a file that is streamed."""
_BLOCK_BYTES = 2**18


class Unreadable(Refusal):
    """A fault that is met between records, and so does not name its file yet."""


@dataclass(frozen=True)
class Source:
    encoding: str
    start: str
    """All of the text, unless it is streamed."""
    pieces: Callable[[], Iterator[str]]
    """From the beginning, in whole lines. Each call ends the last, and a pipe allows only one."""
    streamed: bool = False


def whole(content: bytes, encoding: str | None) -> Source:
    text, encoding = decode(content, encoding)
    return Source(encoding, text, lambda: iter([text]))


def streamed(start: bytes, file: IO[bytes], given: str | None) -> Source:
    """`start` has been read from the file already."""
    encoding = given or detect(start)
    if encoding == "ascii" and not given:
        encoding = "utf-8"  # The start says nothing about the rest, and UTF-8 proves itself.
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise not_an_encoding(encoding) from None
    resume = file.tell() if file.seekable() else None

    def texts() -> Iterator[str]:
        if resume is not None:
            file.seek(resume)
        blocks = chain([start], iter(partial(file.read, _BLOCK_BYTES), b""))
        return _decoded(blocks, encoding, detected=not given)

    name = codecs.lookup(encoding).name
    return Source(name, next(texts()), lambda: _in_whole_lines(texts()), streamed=True)


def _decoded(blocks: Iterable[bytes], encoding: str, *, detected: bool) -> Iterator[str]:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    for number, block in enumerate(chain(blocks, [b""])):
        before = decoder.getstate()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                decoder.setstate(before)
                line += decoder.decode(block[: error.start - len(error.object)]).count("\n")
            why = f", which was detected from the first {START_BYTES // 2**20} MB" * detected
            raise Unreadable(
                f"line {line} is not valid {encoding}{why}. "
                "Name the file's encoding with --encoding, or save it as UTF-8."
            ) from None
        line += text.count("\n")
        yield storable(text if number else text.removeprefix("\ufeff"))


def _in_whole_lines(texts: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for text in texts:
        # A carriage return at the very end may be half of a CRLF.
        if end := text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1:
            yield "".join([*held, text[:end]])
            held, size = [], 0
        held.append(text[end:])
        size += len(text) - end
        require_room(size)
    yield "".join(held)


def require_room(characters: int) -> None:
    if characters > MAX_FILE_BYTES:
        raise Unreadable(
            f"a line or a record is larger than {MAX_FILE_BYTES // 2**20} MB. "
            "Put each document on a line of its own."
        )
