"""Cells as a worksheet's XML. Text is always an inline string, which is never a formula."""

import re
from html import escape

from annotation_app.formats.notes import Notes
from annotation_app.formats.tables import Cell

LONGEST_TEXT = 32_767
"""In UTF-16 code units, of which one character may take two."""
ROW = "\0"
"""Stands for the row's number, so that a cell's XML serves in every row."""
TEXT, QUOTED, BOLD = 1, 2, 3
"""Styles. The first two keep a cell text after someone has edited it."""

_EXACT_BELOW = 10**15
_KEPT_CELLS, _KEPT_LENGTH = 128, 200
# What XML cannot hold, and the underscore of text that looks like the escape for it.
_TO_ESCAPE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def cut_to_fit(text: str) -> str:
    units = text.encode("utf-16-le", "surrogatepass")
    if len(units) <= 2 * LONGEST_TEXT:
        return text
    return units[: 2 * (LONGEST_TEXT - 1)].decode("utf-16-le", "ignore") + "…"


class Column(dict[Cell, str]):
    """Each value's XML. Most columns repeat a few values, so it keeps the first that it meets."""

    def __init__(self, place: int, title: str, notes: Notes) -> None:
        super().__init__({None: "", "": ""})
        self.title, self._notes, self._start = title, notes, f'<c r="{_letters(place)}{ROW}"'

    def __missing__(self, value: str | float) -> str:
        # Excel would round a longer whole number, and has no NaN or infinity.
        if isinstance(value, str) or not abs(value) < _EXACT_BELOW:
            text = str(value)
            xml = self.text(text, QUOTED if text[0] in "=+-@'" else TEXT)
        else:
            xml = f"{self._start}><v>{value}</v></c>"
        if len(self) < _KEPT_CELLS and len(xml) < _KEPT_LENGTH:
            self[value] = xml
        return xml

    def text(self, text: str, style: int) -> str:
        if 2 * len(text) > LONGEST_TEXT and text != (text := cut_to_fit(text)):
            loss = f"ends of cells that are longer than Excel's {LONGEST_TEXT:,} characters"
            self._notes.lose(loss, f"column {self.title}")
        if not text.isprintable() or "_x" in text:
            text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
        # A parser would turn a bare carriage return into a line feed.
        text = escape(text, quote=False).replace("\r", "&#13;")
        return (
            f'{self._start} s="{style}" t="inlineStr">'
            f'<is><t xml:space="preserve">{text}</t></is></c>'
        )


def _letters(place: int) -> str:
    rest, last = divmod(place, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)
