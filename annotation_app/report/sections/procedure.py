"""How the answers came about. These are counts of work, which tell nothing of what was said."""

from collections.abc import Iterator

import numpy as np

from annotation_app.index import Mask
from annotation_app.models import Assignment, Context, Mode, Origin, Outcome, Strategy
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.rounds import current_round
from annotation_app.report.content import Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source
from annotation_app.report.wording import counted, number, part_of, sentence, was

_MODES: dict[str, str] = {
    Mode.FULL: "Complete answers",
    Mode.ACCEPT_OR_REJECT: "Accept or reject one proposed label",
}
_CONTEXTS: dict[str, str] = {
    Context.NONE: "The unit alone",
    Context.NEIGHBOURS: "The neighbouring units",
    Context.PARAGRAPH: "The unit’s paragraph",
    Context.DOCUMENT: "The whole document",
}
_STRATEGIES: dict[str, str] = {
    Strategy.AUTO: "by active learning",
    Strategy.UNCERTAINTY: "by uncertainty sampling",
    Strategy.RANDOM: "at random",
    Strategy.ORDER: "in document order",
}


def procedure(source: Source) -> Iterator[Part]:
    index, answers = source.index, source.index.answers
    given = index.counted & answers["answered"]
    if not given.any():
        yield Gap("missing", "No unit has been answered.", "annotate")
        return
    complete, bulk = index.complete, given & (answers["bulk_edit"] > 0)
    checks = given & answers["check"] & ~bulk
    seats = Assignment.objects.filter(project=source.project, origin=Origin.MODEL_CHECK)
    of_model = checks & np.isin(answers["assignment"], list(seats.values_list("id", flat=True)))
    by_unit, disputes = index.count_by_unit(complete), Disputes(source.view)
    decided = [unit for unit, each in index.resolutions.by_unit.items() if not each.copied]
    resolved = int((index.units.among(decided) & ~source.view.withheld).sum())
    concluded = source.project.cases.filter(outcome__in=[Outcome.RULE, Outcome.SETTLED]).count()
    counts = {
        "Units with a complete answer": (by_unit > 0).sum(),
        "Units with two or more": (by_unit > 1).sum(),
        "Complete answers": complete.sum(),
        "Complete answers that were imported": (complete & source.imported).sum(),
        "Complete answers given with a suggestion in view": (complete & answers["suggested"]).sum(),
        "Answers given in bulk": bulk.sum(),
        "Checks of a frozen model or of auto-codes": of_model.sum(),
        "Other answers that only accept or reject labels": (checks & ~of_model).sum(),
        "Skips": (index.counted & answers["skipped"]).sum(),
        "Reference sample: planned units": source.sample.target,
        "Reference sample: answered units": len(source.sample.weights),
        "Reference sample: skipped units": len(source.sample.skipped),
        "Disagreements concluded in discussion": concluded,
        "Units resolved by a reviewer or in discussion": resolved,
        "Units still disputed": len(disputes.undecided),
    }
    yield _settings(source)
    yield Table(
        "Work",
        "The work done",
        [Column("What"), Column("Count", "count")],
        [[name, int(count)] for name, count in counts.items()],
        "A final label is a reviewer’s resolution, or else the annotators’ majority or sole "
        "answer. A tie is disputed, and training leaves that label out.",
    )
    yield from _reference_sample(source)
    yield from _selection(source, given & answers["queued"] & ~of_model)
    yield from _answers(source, bulk=bulk, checks=checks & ~of_model)
    yield from _adjudication(resolved, len(disputes.undecided))


def _settings(source: Source) -> Table:
    project, plan = source.project, current_round(source.project)
    overlap = counted(plan.overlap, "annotator")
    if plan.share and plan.share_overlap > plan.overlap:
        overlap += f", and {plan.share_overlap} for {number(plan.share, 'share')} of the units"
    rows = [
        ["Mode", _MODES[project.mode]],
        ["Context shown", _CONTEXTS[project.context]],
        ["Overlap outside the reference sample", overlap],
        ["Batches", f"{counted(project.batch_size, 'unit')} each"],
    ]
    if strategies := _strategies(source):
        rows.append(["Selection so far", sentence(strategies)[:-1]])
    note = "They may have been different earlier, and say nothing about imported answers."
    return Table("Settings", "The settings today", [Column("Setting"), Column("Value")], rows, note)


def _strategies(source: Source) -> str:
    batches = source.project.iterations.filter(queued__gt=0).order_by("number")
    used = dict.fromkeys(
        "as likely cases of one label" if label else _STRATEGIES[strategy]
        for strategy, label in batches.values_list("strategy", "found_label")
    )
    return " or ".join(used)


def _answers(source: Source, *, bulk: Mask, checks: Mask) -> Iterator[Part]:
    index, complete = source.index, source.index.complete
    if total := int(complete.sum()):
        people = len(np.unique(index.answers["annotator"][complete]))
        by_unit = index.count_by_unit(complete)
        units, double = int((by_unit > 0).sum()), int((by_unit > 1).sum())
        who = counted(people, "simulated annotator" if source.project.synthetic else "annotator")
        twice = ""
        if double:
            twice = f", {part_of(double, units)} of which {was(double)} coded at least twice"
        yield Claim(
            f"In all, {who} gave {counted(total, 'answer')} to {counted(units, 'unit')}{twice}."
        )
        if count := int((complete & source.imported).sum()):
            which = (
                "All answers were" if count == total else f"Of the answers, {count:,} {was(count)}"
            )
            yield Claim(f"{which} imported, so the software has no record of how they were made.")
        if count := int((complete & index.answers["suggested"]).sum()):
            yield Claim(f"Suggested labels were in view for {count:,} of the answers.")
    if count := int(index.units_with(bulk).sum()):
        yield Claim(f"Labels were applied in bulk, not one by one, to {counted(count, 'unit')}.")
    if count := int(checks.sum()):
        yield Claim(
            f"Single labels were accepted or rejected in {counted(count, 'partial answer')}."
        )


def _reference_sample(source: Source) -> Iterator[Part]:
    sample, index = source.sample, source.index
    if not sample.target:
        yield "The project has no reference sample, so no figure rests on a random sample."
        return
    answered, skipped = len(sample.weights), len(sample.skipped)
    if unfinished := answered + skipped < sample.target:
        message = f"The reference sample has {answered:,} of its {counted(sample.target, 'unit')}."
        yield Gap("unfinished", message, "annotate")
    if not answered:
        return
    in_sample = index.complete & index.of_units(index.units.among(sample.weights))
    aided = in_sample & (source.imported | index.answers["suggested"])
    strata = len(np.unique(index.units.strata))
    text = f"A reference sample of {counted(answered, 'unit')}"
    if unfinished:
        text += f" (of {sample.target:,} planned)"
    text += " was drawn at random from the corpus"
    if strata > 1:
        text += f" (in {strata} strata by time of import, weighted by their size)"
    if not aided.any():
        text += " and coded without suggestions"
    if skipped:
        text += f"; another {skipped:,} drawn {was(skipped)} skipped"
    if sample.coverage < 1:
        text += f"; it stands for {number(sample.coverage, 'share')} of the corpus"
    yield Claim(f"{text}.")


def _selection(source: Source, queued: Mask) -> Iterator[Part]:
    index = source.index
    others = queued & ~index.of_units(index.units.among(source.sample.weights))
    if others.any() and (strategies := _strategies(source)):
        which = "Further units" if source.sample.weights else "Units"
        yield Claim(f"{which} were served in batches chosen {strategies}.")


def _adjudication(resolved: int, disputed: int) -> Iterator[Part]:
    done = []
    if resolved:
        done.append(f"review or discussion settled {counted(resolved, 'unit')}")
    if disputed:
        done.append(f"disagreements remained unresolved on {counted(disputed, 'unit')}")
        message = f"A disagreement is unresolved on {counted(disputed, 'unit')}."
        yield Gap("unfinished", message, "adjudication")
    if done:
        yield Claim(sentence(", and ".join(done)))
