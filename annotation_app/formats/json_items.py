"""The values of a JSON file, one after another or in an array, each with its place."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_cursor import JsonCursor
from annotation_app.formats.reading import located
from annotation_app.formats.records import Record
from annotation_app.formats.source import Source, Unreadable

Item = tuple[str, Any]
"""Where it is, for messages, and the value."""


def items_of(name: str, source: Source) -> Iterator[Item]:
    cursor = JsonCursor(source.pieces())
    in_array = cursor.peek() == "["
    if in_array:
        cursor.skip()
    line, number = 1, 0
    while character := cursor.peek():
        if in_array and character == "]":
            in_array = False
            cursor.skip()
            continue
        line, number = cursor.line(), number + 1
        place = f"{name}, line {line}, item {number}" if in_array else f"{name}, line {line}"
        try:
            value = cursor.value()
        except Unreadable:
            raise
        except Refusal as refusal:
            raise located(refusal, place) from None
        yield place, value
    if in_array:
        raise Refusal(
            f"{name}, line {line}: the array has no closing “]”, so the file may have been cut "
            "short. Export it again."
        )


def each_read(
    items: Iterable[Item], read: Callable[[Any, str], Iterable[Record]]
) -> Iterator[Record]:
    """`read` takes a value and its place, which is put in front of any refusal."""
    for place, value in items:
        try:
            yield from read(value, place)
        except Refusal as refusal:
            raise located(refusal, place) from None
