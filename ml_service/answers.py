"""What answers say about each label, and the one rule that turns them into final labels.

Labels are integers here: database ids in the app, positions in a `LabelTree` for files.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Parents = Mapping[int, int | None]
"""Every label of a layer, with its move; a move has None."""

Source = Literal["resolution", "majority", "sole"]
Marked = tuple[int, int, int]
"""A span's start, end and label."""
SpanVerdict = tuple[Collection[Marked], Collection[int]]
"""An answer's spans, and the labels about which it says nothing."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """Yes to some labels, nothing about others, and no to all the rest."""

    yes: frozenset[int]
    unknown: frozenset[int] = frozenset()
    partial: bool = False
    """It only accepts or rejects some labels."""


@dataclass(frozen=True, slots=True)
class FinalLabels:
    yes: frozenset[int]
    disputed: frozenset[int]
    unknown: frozenset[int]
    partial: bool = False
    """Nobody has given a complete answer."""

    def verdict(self) -> Verdict:
        """For training and statistics, which leave a disputed label out."""
        return Verdict(self.yes, self.unknown | self.disputed, self.partial)


def read_answer(chosen: Collection[int], not_asked: Collection[int], parents: Parents) -> Verdict:
    """A step implies its move, and a move given alone says nothing about its steps."""
    implied = {move for label in chosen if (move := parents[label]) is not None}
    alone = set(chosen) - implied
    yes = frozenset(chosen) | implied
    unknown = {label for label, move in parents.items() if move in alone} | set(not_asked)
    return Verdict(yes, frozenset(unknown - yes))


def read_check(accepted: Collection[int], rejected: Collection[int], parents: Parents) -> Verdict:
    """Says nothing about any other label, except that an accepted step implies its move."""
    yes = read_answer(accepted, (), parents).yes
    return Verdict(yes, frozenset(parents.keys() - yes - set(rejected)), partial=True)


def with_implications(verdict: Verdict, parents: Parents, *, multiple: bool) -> Verdict:
    """What checks imply without saying it. Where a unit has one label, accepting it rules out the
    others, and a rejected move always rules out its steps."""
    if not verdict.partial:
        return verdict
    if verdict.yes and not multiple:
        rejected = parents.keys() - verdict.yes - verdict.unknown
        implied = read_answer(finest(verdict.yes, parents), (), parents)
        return Verdict(implied.yes, implied.unknown - rejected)
    possible = verdict.yes | verdict.unknown | {None}
    unknown = frozenset(label for label in verdict.unknown if parents[label] in possible)
    return Verdict(verdict.yes, unknown, partial=True)


def with_auto_code(
    coded: Collection[int], final: FinalLabels | None, parents: Parents, *, multiple: bool
) -> frozenset[int] | None:
    """A unit's labels with its auto-code, or None if that does not stand: it gives way to any
    complete answer, and to any check that speaks against a part of it."""
    yes = read_answer(coded, (), parents).yes
    if final is None:
        return yes
    checked = with_implications(final.verdict(), parents, multiple=multiple)
    allowed = (checked.yes | checked.unknown) - final.disputed
    stands = final.partial and yes <= allowed and (yes or not final.yes)
    return yes | final.yes if stands else None


def finest(labels: Collection[int], parents: Parents) -> set[int]:
    """The labels as a person would give them: without the moves that their steps imply."""
    return set(labels) - {parents[label] for label in labels}


def final_labels(
    answers: Sequence[Verdict], resolution: Verdict | None, parents: Parents, *, multiple: bool
) -> FinalLabels:
    """Label by label: the resolution, else the majority of those who were asked.

    Needs at least one answer or a resolution.
    """
    yes, disputed, unknown = _vote(answers, parents, multiple=multiple)
    if resolution is not None:
        left_open = resolution.unknown
        yes = (yes & left_open) | resolution.yes
        disputed &= left_open
        unknown &= left_open
        if not multiple:
            # A label that is newer than the resolution cannot stand beside the one that it chose.
            taken = {parents[label] for label in resolution.yes}
            disputed |= {label for label in yes - resolution.yes if parents[label] in taken}
            yes -= disputed

    # A step that few were asked about can win its own vote while its move loses.
    allowed = yes | {None}
    disputed |= {step for step in yes if parents[step] not in allowed}
    yes -= disputed
    possible = yes | disputed | unknown | {None}
    disputed = {label for label in disputed if parents[label] in possible}
    partial = resolution is None and all(answer.partial for answer in answers)
    return FinalLabels(frozenset(yes), frozenset(disputed), frozenset(unknown), partial)


def final_source(answers: int, *, resolved: bool) -> Source:
    return "resolution" if resolved else "sole" if answers == 1 else "majority"


def _vote(
    answers: Sequence[Verdict], parents: Parents, *, multiple: bool
) -> tuple[set[int], set[int], set[int]]:
    if not answers:
        return set(), set(), set(parents)
    yes: set[int] = set()
    disputed: set[int] = set()
    votes = Counter(label for answer in answers for label in answer.yes)
    for label, count in votes.items():
        asked = sum(label not in answer.unknown for answer in answers)
        if 2 * count > asked:
            yes.add(label)
        elif 2 * count == asked:
            disputed.add(label)
    if not multiple:
        # Three people who each pick another label outvote one another on all three. That is a
        # dispute about which label applies, not a decision that none does.
        for move in (None, *yes):
            rivals = {label for label in votes if parents[label] == move}
            picked = sum(not rivals.isdisjoint(answer.yes) for answer in answers)
            asked = sum(not rivals <= answer.unknown for answer in answers)
            if rivals.isdisjoint(yes) and 2 * picked >= asked:
                disputed |= rivals
            # People who were each asked about another label can each win their own vote.
            contest = rivals & (yes | disputed)
            if len(contest) > 1 and any(answer.partial for answer in answers):
                disputed |= contest
                yes -= contest
    unknown = set(answers[0].unknown).intersection(*(answer.unknown for answer in answers[1:]))
    return yes, disputed, unknown


def final_spans(
    answers: Sequence[SpanVerdict], resolution: SpanVerdict | None, labels: Iterable[int]
) -> tuple[frozenset[Marked], frozenset[Marked], frozenset[int]]:
    """Label by label, as for final labels: the spans that stand, those that exactly half marked,
    and the labels about which nobody was asked."""
    agreed, disputed, unknown = set(), set(), set()
    for label in labels:
        voters = [resolution] if resolution and label not in resolution[1] else answers
        asked = [spans for spans, not_asked in voters if label not in not_asked]
        votes = Counter(span for spans in asked for span in set(spans) if span[2] == label)
        agreed |= {span for span, count in votes.items() if 2 * count > len(asked)}
        disputed |= {span for span, count in votes.items() if 2 * count == len(asked)}
        if not asked:
            unknown.add(label)
    return frozenset(agreed), frozenset(disputed), frozenset(unknown)
