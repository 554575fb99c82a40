"""The works that a report can cite. It lists those that its text does."""

from collections.abc import Iterable

from annotation_app.report.content import Block

_WORKS = [
    ("Angelopoulos and others", 2021, "Learn then Test: testing thresholds in a fixed order"),
    ("Angelopoulos, Duchi and Zrnic", 2023, "Prediction-powered inference with power tuning"),
    (
        "Chen and Suominen",
        2021,
        "An Approach to the Frugal Use of Human Annotators to Scale up Auto-coding for Text "
        "Classification Tasks",
    ),
    ("Clopper and Pearson", 1934, "Exact tests and intervals for a share"),
    ("Cohen", 1960, "Kappa for two annotators"),
    ("Cohen", 1968, "Weighted kappa"),
    ("De Vries and others", 2008, "Kappa pooled over labels"),
    ("Fleiss", 1971, "Kappa for any number of annotators"),
    ("Fleiss, Cohen and Everitt", 1969, "The large-sample variance of kappa"),
    ("Krippendorff", 2011, "Alpha"),
    ("Light", 1971, "The mean of the pairs’ kappas"),
    ("Passonneau", 2006, "The MASI distance between sets of labels"),
    ("Wilson", 1927, "The score interval for a share"),
    ("Zou and Donner", 2008, "An interval for a difference, from the intervals of its parts"),
]


def references(texts: Iterable[str]) -> list[Block]:
    text = "\n".join(texts)
    cited: list[Block] = [
        f"{authors} ({year}). {subject}."
        for authors, year, subject in _WORKS
        if f"{authors} ({year})" in text or f"{authors}, {year}" in text
    ]
    return cited or ["No method that needs a reference has been used."]
