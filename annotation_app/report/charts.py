"""A chart as inline SVG: a row for each estimate, with a line for its interval."""

import math
from collections.abc import Iterator
from html import escape

from annotation_app.report.content import Chart
from ml_service.data import Estimate

WIDTH, LEFT, RIGHT, ROW, AXIS = 680, 250, 660, 16, 24
ROWS_PER_PART = 45
"""A drawing cannot break across pages, so a long chart is several, each with its axis."""
LONGEST_NAME = 40


def drawings(chart: Chart) -> list[str]:
    """None where no estimate has a value."""
    rows = [(name, estimate) for name, estimate in chart.rows if estimate.value is not None]
    if not rows:
        return []
    ticks = _ticks(chart, [end for _, estimate in rows for end in _ends(estimate)])
    size = math.ceil(len(rows) / math.ceil(len(rows) / ROWS_PER_PART))
    return [
        "".join(_drawing(chart, rows[first : first + size], ticks))
        for first in range(0, len(rows), size)
    ]


def _ends(estimate: Estimate) -> tuple[float, float, float]:
    value = estimate.value or 0
    low, high = (value if end is None else end for end in (estimate.low, estimate.high))
    return low, value, high


def _ticks(chart: Chart, values: list[float]) -> list[float]:
    low, high = min(0, *values), max(0.01, *values) if chart.style == "share" else 1
    step = next((s for s in (0.01, 0.02, 0.05, 0.1, 0.2) if high - low <= 8 * s), 0.5)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _drawing(chart: Chart, rows: list[tuple[str, Estimate]], ticks: list[float]) -> Iterator[str]:
    def x(value: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (value - ticks[0]) / (ticks[-1] - ticks[0]):.1f}"

    bottom = len(rows) * ROW
    yield (
        f'<svg viewBox="0 0 {WIDTH} {bottom + AXIS}" role="img" '
        f'aria-label="{escape(chart.caption)}">'
    )
    for tick in ticks:
        name = f"{tick:.0%}" if chart.style == "share" else f"{tick:.1f}".replace("-", "−")
        yield f'<path class="grid" d="M{x(tick)} 0V{bottom}"/>'
        yield f'<text x="{x(tick)}" y="{bottom + 15}" text-anchor="middle">{name}</text>'
    for guide in chart.guides:
        yield f'<path class="guide" d="M{x(guide)} 0V{bottom}"/>'
    for place, (name, estimate) in enumerate(rows):
        y, (low, value, high) = place * ROW + ROW // 2, _ends(estimate)
        yield f'<text x="{LEFT - 10}" y="{y + 4}" text-anchor="end">{escape(_short(name))}</text>'
        yield f'<path class="interval" d="M{x(low)} {y}H{x(high)}"/>'
        thin = ' class="thin"' if estimate.reason else ""
        yield f'<circle{thin} cx="{x(value)}" cy="{y}" r="3"/>'
    yield "</svg>"


def _short(name: str) -> str:
    """The end of a path is what tells steps apart."""
    return name if len(name) <= LONGEST_NAME else f"{name[:12]}…{name[13 - LONGEST_NAME :]}"
