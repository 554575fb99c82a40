"""Puts the sections together."""

import re
from collections.abc import Iterator, Sequence

from django.utils import timezone

from annotation_app.queries.browsing import CorpusView
from annotation_app.report.content import Claim, Report, Section, Table
from annotation_app.report.sections.agreement import agreement
from annotation_app.report.sections.annotator_models import annotator_models
from annotation_app.report.sections.auto_coding import audits, thresholds
from annotation_app.report.sections.hours import hours
from annotation_app.report.sections.material import codebook, corpus
from annotation_app.report.sections.model import model
from annotation_app.report.sections.prevalence import prevalence
from annotation_app.report.sections.procedure import procedure
from annotation_app.report.sections.references import references
from annotation_app.report.sections.software import software
from annotation_app.report.sections.team import annotators, rounds
from annotation_app.report.source import Source
from annotation_app.report.wording import counted

SECTIONS = {
    "Corpus": corpus,
    "Codebook": codebook,
    "Procedure": procedure,
    "Annotators": annotators,
    "Rounds": rounds,
    "Agreement": agreement,
    "Model": model,
    "Annotators’ models": annotator_models,
    "Auto-coding": thresholds,
    "Audits": audits,
    "Prevalence": prevalence,
    "Hours": hours,
    "Software and seeds": software,
}
SYNTHETIC = (
    "This project is synthetic: its text is invented, and its answers are model-labelled, by "
    "simulated annotators. No figure describes the work of people."
)


def report_of(view: CorpusView, *, real_names: bool = False) -> Report:
    source, withheld = Source(view, real_names=real_names), int(view.withheld.sum())
    notices = [SYNTHETIC] if view.project.synthetic else []
    claims, sections = list(notices), []
    for title, section in SECTIONS.items():
        parts = list(section(source))
        claims += [part.text for part in parts if isinstance(part, Claim)]
        sections.append(Section(title, [part for part in parts if not isinstance(part, Claim)]))
    if withheld:
        notices.append(
            f"Any answers to {counted(withheld, 'unit')} are left out of the figures on "
            "agreement, adjudication and annotators, because the person who made this report may "
            "still be asked to answer them."
        )
        claims.append(notices[-1])
    methods = " ".join(claims)
    sections.append(Section("References", references([methods, *_own_words(sections)])))
    return Report(
        title=view.project.name,
        made_on=timezone.localdate(),
        notices=notices,
        methods=methods,
        sections=sections,
        withheld=withheld,
        names_in_text=source.names.found_in([view.project.name, *_team_words(sections)]),
    )


def _own_words(sections: Sequence[Section]) -> Iterator[str]:
    for block in (block for section in sections for block in section.blocks):
        if isinstance(block, str | Table):
            yield block if isinstance(block, str) else block.note


def _team_words(sections: Sequence[Section]) -> set[str]:
    """Labels, their definitions and metadata, which cannot be reworded without falsifying them."""
    quoted = ("Codebook", "Strata", "Comparison")
    blocks = [block for section in sections for block in section.blocks]
    tables = [block for block in blocks if isinstance(block, Table) and block.name in quoted]
    cells = {cell for table in tables for row in table.rows for cell in row}
    texts = [*_own_words(sections), *(table.caption for table in tables)]
    in_quotes = {words for text in texts for words in re.findall("“(.*?)”", text)}
    return in_quotes | {cell for cell in cells if isinstance(cell, str)}
