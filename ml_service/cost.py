"""What coding a number of units will take."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Effort:
    hours_per_coder: float
    days: int
    hours: float
    """Of everyone together, meetings included."""


def effort(
    *, answers: float, seconds: float, coders: int, hours_per_day: float, meeting_hours: float = 0
) -> Effort:
    """The answers are shared evenly. Days are those of coding, and leave the meetings out."""
    hours = answers * seconds / 3600
    days = math.ceil(round(hours / coders / hours_per_day, 9))
    return Effort(hours / coders, days, hours + meeting_hours)
