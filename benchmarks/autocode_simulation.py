"""Replays active selection on real corpora, then holds auto-codes, prevalences and flags against
the published labels.

    python -m benchmarks.autocode_simulation CORPORA [--runs N] [--only NAME]
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.figures import Figure
from benchmarks.learner import NAMES, features_of, read_task
from ml_service.annotator_models import compare_annotators
from ml_service.autocode.coding import codes, guarantees, thresholds
from ml_service.autocode.freezing import propose
from ml_service.autocode.ladder import Result
from ml_service.autocode.proposals import passing
from ml_service.data import NO, YES, Answers
from ml_service.drops import DEFAULT_LIMIT, standing
from ml_service.evaluation import ReferenceSample
from ml_service.hierarchy import Hierarchy
from ml_service.learner import train
from ml_service.prevalence import prevalences
from ml_service.simulation import simulate
from ml_service.survey import survey_corpus

ANSWERS, CHECKS, BATCH = 1400, 600, 100
RUNS, DRAWS = 8, 10
"""Active selection never touches the reserve, so each run is tried with several samples of it."""
TARGETS = (0.99, 0.95, 0.9, 0.8)
WAYS = [*((target, "each label") for target in TARGETS), (0.95, "together")]
SLIPS = 0.03


@dataclass(frozen=True)
class Run:
    features: object
    tree: object
    gold: Answers
    taught: np.ndarray
    reserve: np.ndarray
    samples: list
    seed: int

    def reference(self, units):
        return ReferenceSample.evenly_weighted(self.gold.only(units))

    def marking(self, units):
        return np.isin(self.gold.units, units)


def measure(corpora, runs=RUNS, names=NAMES):
    everywhere = defaultdict(list)
    for name in names:
        task = read_task(corpora / name, "dev", embedded=True)
        features, found = features_of(*task.part(task.gold.units)), defaultdict(list)
        for seed in range(runs):
            run = _selected(features, task, seed)
            for record in (_auto_code, _auto_code_with_slips, _estimate, _read_differently):
                record(run, found)
        yield from _figures(name, found)
        for target in TARGETS:
            everywhere[target] += found["held", target, "each label"]
    for target, held in everywhere.items():
        if held:
            name = f"All corpora at {target}: of {len(held):,} labels coded, met the target, %"
            yield Figure(name, 100 * np.mean(held), at_least=95)


def _selected(features, task, seed):
    *_, last = simulate(
        features=features,
        tree=task.tree,
        gold=task.gold,
        test=task.gold.only(np.arange(1)),
        budget=ANSWERS,
        batch_size=BATCH,
        seed=seed,
    )
    random, taught = np.random.default_rng(seed), np.setdiff1d(last.answered, last.reference)
    samples = [random.choice(last.reserve, len(last.reference), False) for _ in range(DRAWS)]
    return Run(features, task.tree, task.gold, taught, last.reserve, samples, seed)


def _auto_code_with_slips(run, found):
    """The reference sample and the checks deny 1% of the labels that are right."""
    slipped = np.random.default_rng(run.seed).random(len(run.gold.units)) < 0.01
    targets = np.where((slipped & ~run.marking(run.taught))[:, None], NO, run.gold.targets)
    _auto_code(replace(run, gold=Answers(run.gold.units, targets)), found, [(0.95, "with slips")])


def _auto_code(run, found, ways=WAYS):
    taught, size = run.gold.only(run.taught), len(run.gold.units)
    model = train(run.features, run.tree, taught, seed=run.seed)
    for draw, sample in enumerate(run.samples):
        proposals = propose(
            model=model,
            features=run.features,
            pool=np.setdiff1d(run.gold.units, np.append(run.taught, sample)),
            checkable=~run.marking(run.reserve),
            reference=run.reference(sample),
            keys=np.random.default_rng(draw).random(size),
            answered=taught,
            strata=np.zeros(size, dtype=np.int64),
            seed=run.seed * DRAWS + draw,
        )
        right = run.gold.targets[proposals.units, proposals.labels] == YES
        for target, way in ways:
            shown, checked = _check(proposals, model.hierarchy, right, target, way == "together")
            passed = passing(proposals.labels, proposals.scores, thresholds(shown))
            coded = codes(proposals.units, proposals.labels, passed, model.hierarchy).coded
            coded &= ~proposals.known & ~np.isin(proposals.units, proposals.units[checked])
            left = len(proposals.pool) - len(np.unique(proposals.units[checked]))
            found["coverage", target, way].append(len(set(proposals.units[coded])) / left)
            found["checks", target, way].append(checked.sum())
            for each in shown:
                if (theirs := coded & np.isin(proposals.labels, each.labels)).any():
                    found["held", target, way].append(right[theirs].mean() >= target)


def _check(proposals, tree, right, target, together):
    """A lead who asks for the checks that are worth making, cheapest first, within the budget."""
    answers = np.where(right, Result.RIGHT, Result.WRONG).astype(np.int8)
    checked, before = np.zeros(len(right), dtype=np.bool_), -1
    while checked.sum() > before:
        before = checked.sum()
        results = np.where(checked | proposals.known, answers, Result.UNCHECKED).astype(np.int8)
        shown = guarantees(proposals, tree, results, target, together=together)
        wanted = [each.climb.next for each in shown if each.climb.worth_checking]
        for trial in sorted(wanted, key=lambda each: len(each.missing) / each.rung.proposals):
            if checked.sum() + len(trial.missing) <= CHECKS:
                checked[trial.missing] = True
    return shown, checked


def _estimate(run, found):
    truth, taught = run.gold.targets == YES, run.gold.only(run.taught)
    survey, labels = survey_corpus(
        features=run.features,
        tree=run.tree,
        taught=taught,
        final=taught,
        reference=run.reference(run.samples[0]),
        strata=np.zeros(len(truth), dtype=np.int64),
        seed=run.seed,
    )
    true = truth.mean(axis=0)
    for sample in run.samples:
        sampled = run.marking(sample)
        answers = np.where((sampled | run.marking(run.taught))[:, None], truth, np.nan)
        drawn = replace(survey, answers=answers, weights=1.0 * sampled)
        counted = np.where(sampled[:, None], truth, labels).mean(axis=0)
        estimates = prevalences(drawn, np.ones(len(truth), dtype=np.bool_))
        for each, share, count in zip(estimates, true, counted, strict=True):
            ours, alone = each.corrected, each.sample_alone
            found["covered"].append(ours.low <= share <= ours.high)
            found["widths"].append((ours.high - ours.low, alone.high - alone.low))
            found["errors"].append(np.abs(np.array([ours.value, count]) / share - 1))


def _read_differently(run, found):
    """Both annotators slip now and then. The second also gives one label wherever a word occurs
    that has nothing to do with it."""
    tree, random = Hierarchy(run.tree), np.random.default_rng(run.seed)
    gold = run.gold.only(np.sort(np.append(run.taught, run.samples[0])))
    counts = (gold.targets == YES).sum(axis=0)[tree.finest]
    place = random.choice(np.argsort(-counts)[: max(3, len(counts) // 3)])
    label, own = tree.finest[place], {}
    for person in (0, 1):
        targets, slips = gold.targets.copy(), random.random(len(gold.units)) < SLIPS
        targets[slips] = random.permutation(gold.targets)[slips]
        own[person] = Answers(gold.units, targets)
    cued = _unrelated_word(run.features, gold, label)
    kept = own[1].targets[cued] == YES if run.tree.multiple else False
    own[1].targets[cued] = np.where(kept | tree.paths[place], YES, NO)

    compared = compare_annotators(
        features=run.features,
        tree=run.tree,
        own=own,
        final=gold,
        reserved=run.marking(run.reserve),
        limit=DEFAULT_LIMIT,
        seed=run.seed,
    )
    for column, cells in enumerate(compared.cells):
        flagged = any(c.drop and standing(c.drop, DEFAULT_LIMIT) == "flagged" for c in cells)
        if column == label or not tree.paths[place, column]:
            found["flagged", column == label].append(flagged)


def _unrelated_word(features, gold, label):
    """The units with a word that is about half as common as the label, and says least about any."""
    present = features.matrices["counts"][gold.units].sign()
    yes, uses = (gold.targets == YES).astype(np.float32), present.sum(axis=0)
    wanted = max(yes[:, label].sum() / 2, 30)
    words = np.argsort(np.abs(np.log((uses + 1) / wanted)))[:15]
    shares = (present[:, words].T @ yes) / yes.sum(axis=0).clip(20)
    return present[:, [words[shares.max(axis=1).argmin()]]].toarray()[:, 0] > 0


def _figures(name, found):
    for target, way in [key[1:] for key in found if key[0] == "coverage"]:
        coverage, held = found["coverage", target, way], found["held", target, way]
        about = f"{name} at {target}, {way}"
        promised = 50 if (name, target, way) == ("clinc150", 0.95, "each label") else None
        checks, least = np.mean(found["checks", target, way]), 100 * min(coverage)
        coded = f"{about}: coded, % ({checks:.0f} checks; least {least:.0f})"
        yield Figure(coded, 100 * np.mean(coverage), at_least=promised)
        if held:
            yield Figure(f"{about}: of {len(held):,} guarantees, held, %", 100 * np.mean(held))
    covered, (ours, alone) = found["covered"], np.mean(found["widths"], axis=0)
    yield Figure(
        f"{name}: of {len(covered):,} intervals, covered, %", 100 * np.mean(covered), 98, 92
    )
    yield Figure(f"{name}: their width over the sample's alone", ours / alone, at_most=1)
    for way, errors in zip(
        ("corrected", "plain counting"), np.array(found["errors"]).T, strict=True
    ):
        yield Figure(f"{name}: {way} is off by, % of the true share", 100 * errors.mean())
    for changed, wanted in ((True, {"at_least": 100}), (False, {})):
        flags = found["flagged", changed]
        which = "read differently" if changed else "read alike"
        yield Figure(
            f"{name}: of {len(flags):,} labels {which}, flagged, %", 100 * np.mean(flags), **wanted
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--runs", type=int, default=RUNS)
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
    options = parser.parse_args()
    for figure in measure(options.corpora, options.runs, options.only):
        print(figure, flush=True)
