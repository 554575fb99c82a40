"""Draws curves with bands as one self-contained SVG."""

import math
from collections.abc import Sequence
from html import escape
from itertools import cycle
from typing import NamedTuple

WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM = 760, 440, 56, 48, 150, 52
STYLES = (("#2f5fc4", "none"), ("#c4622f", "7 4"), ("#1d8a5a", "2 3"), ("#8a4fb0", "9 3 2 3"))
"""A colour and a dash, so that the curves also differ in print."""


class Band(NamedTuple):
    x: int
    value: float
    low: float
    high: float


def line_chart(title: str, x_title: str, curves: dict[str, list[Band]]) -> str:
    """Values run from 0 to 1."""
    largest = max((band.x for bands in curves.values() for band in bands), default=1)
    power = 10 ** math.floor(math.log10(max(largest / 6, 1)))
    step = next(power * factor for factor in (1, 2, 5, 10) if 6 * power * factor >= largest)
    right = step * math.ceil(largest / step)

    def at(x: float, y: float) -> tuple[float, float]:
        across, down = WIDTH - LEFT - RIGHT, HEIGHT - TOP - BOTTOM
        return round(LEFT + across * x / right, 1), round(TOP + down * (1 - y), 1)

    def text(words: str, x: float, y: float, anchor: str = "middle") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    def points(pairs: Sequence[tuple[float, float]]) -> str:
        return " ".join("{},{}".format(*at(x, y)) for x, y in pairs)

    parts = [text(title, LEFT, 26, "start"), text(x_title, at(right / 2, 0)[0], HEIGHT - 12)]
    for tenth in range(0, 11, 2):
        y = tenth / 10
        parts.append(f'<polyline points="{points([(0, y), (right, y)])}" stroke="#ddd"/>')
        parts.append(text(f"{y:.1f}", LEFT - 8, at(0, y)[1] + 4, "end"))
    parts += [text(f"{x:,}", at(x, 0)[0], HEIGHT - BOTTOM + 18) for x in range(0, right + 1, step)]
    for place, ((name, bands), (colour, dashes)) in enumerate(zip(curves.items(), cycle(STYLES))):
        outline = points([(b.x, b.high) for b in bands] + [(b.x, b.low) for b in reversed(bands)])
        pen = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        key_x, key_y = WIDTH - RIGHT + 16, TOP + 8 + 22 * place
        parts += [
            f'<polygon points="{outline}" fill="{colour}" opacity="0.15"/>',
            f'<polyline points="{points([(b.x, b.value) for b in bands])}" {pen}/>',
            f'<path d="M{key_x} {key_y}h30" {pen}/>',
            text(name, key_x + 38, key_y + 4, "start"),
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" '
        f'font-family="sans-serif" font-size="13"><title>{escape(title)}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )
