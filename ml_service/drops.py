"""When a model's lower AUC on a colleague's answers is worth a discussion."""

from typing import Literal

from ml_service.data import Estimate

DEFAULT_LIMIT = 0.05

Standing = Literal["flagged", "unsure", "alike", "undefined"]
"""From the most pressing to the least."""


def standing(drop: Estimate, limit: float) -> Standing:
    """A rare label's AUC swings by more than any limit, so a flag takes an interval above 0."""
    if drop.value is None or drop.low is None:
        return "undefined"
    if drop.value <= limit:
        return "alike"
    return "flagged" if drop.low > 0 else "unsure"
