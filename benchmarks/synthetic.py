"""An invented corpus of the size that the targets are set for."""

import random
from itertools import accumulate

UNITS = 63_504
MOVES, STEPS = 9, 8
PATHS = [f"Move {m}/Step {m}.{s}" for m in range(1, MOVES + 1) for s in range(1, STEPS + 1)]
OUTLINE = "\n".join(
    f"Move {m}\n" + "\n".join(f"  Step {m}.{s}" for s in range(1, STEPS + 1))
    for m in range(1, MOVES + 1)
)


def sentences(count=UNITS, seed=0):
    """Sentences of 13 words with Zipf's frequencies, each with two steps that two words hint at."""
    rng = random.Random(seed)
    syllables = [c + v for c in "bcdfghklmnprstvw" for v in "aeiou"]
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 4))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    cues = {path: rng.sample(words[500:], 6) for path in PATHS}
    for _ in range(count):
        labels = rng.sample(PATHS, 2)
        chosen = rng.choices(words, cum_weights=weights, k=11)
        chosen += [rng.choice(cues[path]) for path in labels]
        rng.shuffle(chosen)
        yield f"{' '.join(chosen).capitalize()}.", labels
