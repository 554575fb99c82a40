"""The reference sample's proportions, which the app and the simulator share."""

RESERVE_SHARE = 0.15
"""Of a corpus, the share with the lowest keys, which active learning never picks."""

BATCH_SHARE = 0.2
"""Of each batch, the share that comes from the reserve."""

DEFAULT_SIZE = 1000

SMALLEST_CORPUS = 200
"""Below this, a reserve would be too small to give any figure, so there is none."""
