"""The learner's figures beside their targets: labels saved, calibration, selection and speed.

    python -m benchmarks.learner CORPORA [--only saving selection speed] [--split dev]

CORPORA holds one folder per corpus, each with train.jsonl, dev.jsonl and test.jsonl in the
exchange format. Exits with 1 where a target is missed.
"""

import argparse
import hashlib
import os
import resource
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from annotation_app.formats import read_file
from annotation_app.intake import gather
from annotation_app.labelled_file import labelled_corpus
from ml_service.data import YES, Answers, Corpus, LabelTree
from ml_service.embeddings import load_encoder
from ml_service.features import extract_features
from ml_service.hierarchy import Hierarchy
from ml_service.learner import train
from ml_service.loop import plan_iteration
from ml_service.simulation import simulate

NAMES = ("mulms_az", "csabstruct", "clinc150", "goemotions")
MULTIPLES = (1, 2, 4, 8, 16)
UNITS, MOVES, STEPS = 63_504, 9, 72
Figure = tuple[str, str, str, bool]
"""What was measured, the result, the target, and whether it is met."""


@dataclass(frozen=True)
class Task:
    """A corpus's training documents followed by its test documents."""

    name: str
    corpus: Corpus
    embeddings: np.ndarray
    tree: LabelTree
    gold: Answers
    test: Answers

    def part(self, units):
        texts = [self.corpus.texts[unit] for unit in units]
        return Corpus(texts, self.corpus.documents[units])


def read_task(folder, split, cache):
    paths = [folder / "train.jsonl", folder / f"{split}.jsonl"]
    first, second = (list(read_file(path.name, path.read_bytes()).records) for path in paths)
    records = [replace(record, id=str(number)) for number, record in enumerate(first + second)]
    data = labelled_corpus(gather(records, "sentences"), "sentences")
    is_test = data.corpus.documents >= len(first)
    halves = np.flatnonzero(~is_test), np.flatnonzero(is_test)
    embeddings = [embed([data.corpus.texts[unit] for unit in units], cache) for units in halves]
    gold, test = (Answers(units, data.answers.targets[units]) for units in halves)
    return Task(folder.name, data.corpus, np.concatenate(embeddings), data.tree, gold, test)


def embed(texts, cache):
    encoder = load_encoder()
    digest = hashlib.sha256("\0".join([encoder.name, *texts]).encode()).hexdigest()
    path = cache / f"{digest}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path, encoder.encode(texts))
    return np.load(path)


def quality(task, scores):
    """Macro AUC, how often the top label is right, and that label's calibration error."""
    truth = task.test.targets[:, Hierarchy(task.tree).finest] == YES
    auc = roc_auc_score(truth[:, truth.sum(axis=0) >= 3], scores[:, truth.sum(axis=0) >= 3])
    right, confidence = truth[np.arange(len(truth)), scores.argmax(axis=1)], scores.max(axis=1)
    gaps = np.bincount(np.clip(10 * confidence, 0, 9).astype(int), right - confidence)
    return np.array([auc, right.mean(), np.abs(gaps).sum() / len(truth)])


def our_quality(task, features, units):
    """As in `movestep train`, the schema has only the labels that the answers use."""
    targets = task.gold.targets[units]
    used = np.flatnonzero((targets == YES).any(axis=0)).tolist()
    moves = [task.tree.parents[label] for label in used]
    tree = LabelTree(
        tuple(task.tree.names[label] for label in used),
        tuple(None if move is None else used.index(move) for move in moves),
        task.tree.multiple,
    )
    model = train(features, tree, Answers(units, targets[:, used]))
    scores = np.zeros(task.test.targets.shape)
    scores[:, used] = model.predict(task.part(task.test.units), task.embeddings[task.test.units])
    return quality(task, scores[:, Hierarchy(task.tree).finest])


def baseline_quality(task, units):
    """TF-IDF and a LinearSVC per label, with the best test score of four settings."""
    truth = task.gold.targets[units][:, Hierarchy(task.tree).finest] == YES
    results = []
    for stop_words in (None, "english"):
        tfidf = TfidfVectorizer(stop_words=stop_words)
        seen = tfidf.fit_transform(task.part(units).texts)
        unseen = tfidf.transform(task.part(task.test.units).texts)
        for cost in (0.3, 1.0):
            scores = np.full((unseen.shape[0], truth.shape[1]), -9.0)
            for label in np.flatnonzero(truth.any(axis=0)):
                svm = LinearSVC(C=cost, random_state=0).fit(seen, truth[:, label])
                scores[:, label] = svm.decision_function(unseen)
            results.append(quality(task, scores)[:2])
    return np.max(results, axis=0)


def measure_saving(tasks, options) -> Iterator[Figure]:
    savings = []
    for task in tasks:
        units = task.gold.units
        features = extract_features(task.part(units))
        if not options.without_embeddings:
            features = features.with_embeddings(task.embeddings[units], load_encoder())
        orders = [np.random.RandomState(seed).permutation(units) for seed in range(2)]
        sizes = sorted({min(500 * multiple, len(units)) for multiple in MULTIPLES})
        theirs = {
            size: np.mean([baseline_quality(task, order[:size]) for order in orders], axis=0)
            for size in {100, *sizes}
        }
        ours = {
            size: np.mean([our_quality(task, features, order[:size]) for order in orders], axis=0)
            for size in (100, 500, 2000)
        }
        for size, (auc, top, _) in ours.items():
            base_auc, base_top = theirs[size]
            yield (
                f"{task.name}: AUC, top label at {size}",
                f"{auc:.3f}, {top:.3f}",
                f"over {base_auc:.3f}, {base_top:.3f}",
                auc > base_auc and top > base_top,
            )
        curves = np.maximum.accumulate([theirs[size] for size in sizes]).T
        matched = [np.interp(ours[500][i], curves[i], np.log(sizes)) for i in range(2)]
        savings.append(np.exp(np.mean(matched)) / 500)
        yield f"{task.name}: saving at 500", f"{savings[-1]:.1f}x", "2x", savings[-1] >= 2
        error = ours[500][2]
        yield f"{task.name}: calibration error at 500", f"{error:.3f}", "0.05", error <= 0.05
    overall = np.exp(np.mean(np.log(savings)))
    yield "saving at 500, geometric mean", f"{overall:.1f}x", "6x", overall >= 6


def measure_selection(tasks, options) -> Iterator[Figure]:
    results = []
    for task in tasks:
        features = extract_features(task.corpus)
        if not options.without_embeddings:
            features = features.with_embeddings(task.embeddings, load_encoder())
        # Random picks do not depend on the model, so they need no iterations in between.
        runs = [("auto", 1000, 50), ("random", 1000, 1000), ("random", 1500, 1500)]
        auto, same, more = (mean_f1(task, features, *run, options.seeds) for run in runs)
        results.append((auto, more))
        target = f"random's {same:.3f} (at 1,500: {more:.3f})"
        yield f"{task.name}: macro F1 at 1,000", f"{auto:.3f}", target, auto >= same
    auto, more = np.mean(results, axis=0)
    yield "mean macro F1 at 1,000", f"{auto:.3f}", f"random's {more:.3f} at 1,500", auto >= more


def mean_f1(task, features, strategy, budget, batch_size, seeds):
    given = {"features": features, "tree": task.tree, "gold": task.gold, "test": task.test}
    runs = (
        list(simulate(**given, strategy=strategy, budget=budget, batch_size=batch_size, seed=seed))
        for seed in range(seeds)
    )
    return np.mean([run[-1].tested.f1.value for run in runs])


def measure_speed(tasks, options) -> Iterator[Figure]:
    """Real sentences in documents of 35, with made-up labels: 1.8 per unit, of skewed frequency."""
    texts = [text for task in tasks for text in task.corpus.texts][:UNITS]
    embeddings = np.concatenate([task.embeddings for task in tasks])[:UNITS]
    features = extract_features(Corpus(texts, np.arange(UNITS) // 35))
    if not options.without_embeddings:
        features = features.with_embeddings(embeddings, load_encoder())
    random = np.random.default_rng(0)
    appeal = embeddings @ random.normal(0, 2, (embeddings.shape[1], STEPS)).astype(np.float32)
    appeal += random.gumbel(size=appeal.shape) - np.log(np.arange(1, STEPS + 1))
    counts = random.choice([1, 2, 3], UNITS, p=[0.4, 0.4, 0.2])
    steps = appeal >= np.sort(appeal, axis=1)[np.arange(UNITS), -counts, None]
    targets = np.hstack([steps.reshape(UNITS, MOVES, -1).any(axis=2), steps]).astype(np.int8)
    parents = (None,) * MOVES + tuple(step * MOVES // STEPS for step in range(STEPS))
    tree = LabelTree(tuple(f"label {n}" for n in range(len(parents))), parents, multiple=True)
    order = random.permutation(UNITS)
    for answered, limit in ((2000, 5), (UNITS, 30)):
        began, cpu = time.perf_counter(), time.process_time()
        plan_iteration(
            features=features,
            tree=tree,
            answers=Answers(order[:answered], targets[order[:answered]]),
            reference=None,
            pool=order[answered:],
            size=200,
            seed=0,
        )
        wall, cpu = time.perf_counter() - began, time.process_time() - cpu
        result = f"{wall:.1f} s ({cpu:.1f} s CPU)"
        yield f"iteration from {answered:,} answers", result, f"{limit} s", wall <= limit
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    yield "peak memory, the corpora included", f"{peak:.2f} GB", "2 GB", peak <= 2


PARTS = {"speed": measure_speed, "saving": measure_saving, "selection": measure_selection}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, nargs="?", default=os.environ.get("CORPORA"))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="tune on dev")
    parser.add_argument("--seeds", type=int, default=5, help="for the selection")
    parser.add_argument("--without-embeddings", action="store_true")
    parser.add_argument("--cache", type=Path, default=user_cache_path("movestep") / "benchmarks")
    options = parser.parse_args()
    if options.corpora is None:
        parser.error("say where the corpora are, as an argument or in CORPORA")
    tasks = [read_task(options.corpora / name, options.split, options.cache) for name in NAMES]
    missed = False
    with threadpool_limits(1):
        for part in options.only:
            for measure, result, target, met in PARTS[part](tasks, options):
                print(f"{measure:42} {result:24} {target:36} {'' if met else 'MISSED'}", flush=True)
                missed |= not met
    raise SystemExit(int(missed))


if __name__ == "__main__":
    main()
