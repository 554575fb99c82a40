"""Steps through a file of JSON values, holding little more than the one at hand."""

import json
import re
from collections.abc import Iterator
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.json_values import TOO_DEEP
from annotation_app.formats.source import require_room

# Files that were joined end to end keep a byte order mark at each seam.
_NEXT = re.compile(r"[^\s,\ufeff]")
_parse = json.JSONDecoder().raw_decode


class JsonCursor:
    def __init__(self, pieces: Iterator[str]) -> None:
        """The pieces are whole lines, so none ends inside a string or a number."""
        self._pieces, self._text, self._position = pieces, "", 0
        self._line, self._counted = 1, 0
        self._columns_dropped = 0

    def peek(self) -> str:
        """Moves past any gap to the next character, which is empty at the end of the file."""
        while not (found := _NEXT.search(self._text, self._position)):
            self._position = len(self._text)
            if not self._read_on():
                return ""
        self._position = found.start()
        return found[0]

    def skip(self) -> None:
        self._position += 1

    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    def value(self) -> Any:
        while True:
            try:
                value, self._position = _parse(self._text, self._position)
                return value
            except json.JSONDecodeError as error:
                line = self.line() + self._text.count("\n", self._position, error.pos)
                column = error.colno + (self._columns_dropped if error.lineno == 1 else 0)
                if error.pos < len(self._text) or not self._read_on():
                    raise Refusal(
                        f"this is not valid JSON ({error.msg.removesuffix(' at')} at line {line}, "
                        f"column {column}). Correct it, or remove the record."
                    ) from None
            except RecursionError:
                raise TooLarge(TOO_DEEP) from None
            except ValueError:
                raise TooLarge("a number has thousands of digits. Put it in quotes.") from None

    def _read_on(self) -> bool:
        """Drops what has been passed, and doubles the rest, since that will be parsed again."""
        text, position = self._text, self._position
        left, added, size = len(text) - position, [], 0
        for piece in self._pieces:
            added.append(piece)
            size += len(piece)
            if size > left:
                break
        if not size:
            return False
        require_room(left)
        self.line()
        line_start = text.rfind("\n", 0, position) + 1
        self._columns_dropped = position - line_start + (0 if line_start else self._columns_dropped)
        self._text = "".join([text[position:], *added] if left else added)
        self._position = self._counted = 0
        return True
