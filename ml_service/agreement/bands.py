"""What a coefficient's size is conventionally taken to mean."""

from typing import Literal

from ml_service.data import Estimate

BANDS = {
    "krippendorff": [("no conclusion", -1.0), ("tentative", 0.667), ("firm", 0.8)],
    "landis_koch": [
        ("poor", -1.0),
        ("slight", 0.0),
        ("fair", 0.2),
        ("moderate", 0.4),
        ("substantial", 0.6),
        ("almost perfect", 0.8),
    ],
}
"""Each band's name and lower end."""

Verdict = Literal["reliable", "tentative", "unreliable", "unknown"]


def verdict(estimate: Estimate, bands: str) -> Verdict:
    """Reliable takes a value in the top band and an interval that stays in the top two."""
    if estimate.value is None or estimate.low is None or estimate.reason:
        return "unknown"
    (_, usable), (_, firm) = BANDS[bands][-2:]
    if estimate.value < usable:
        return "unreliable"
    return "reliable" if estimate.value >= firm and estimate.low >= usable else "tentative"
