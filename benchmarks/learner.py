"""The learner's figures beside their targets: labels saved, calibration, selection and speed.

    python -m benchmarks.learner CORPORA [--only saving] [--split dev] [--without-embeddings]

CORPORA holds one folder per corpus, each with train.jsonl, dev.jsonl and test.jsonl in the
exchange format. `python -m benchmarks learner` runs it with the default options.
"""

import argparse
import hashlib
import resource
import time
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
from benchmarks import span_learner, synthetic
from benchmarks.figures import Figure
from benchmarks.synthetic import MOVES, PATHS, UNITS
from ml_service.data import YES, Answers, Corpus, LabelTree
from ml_service.embeddings import load_encoder
from ml_service.features import extract_features
from ml_service.hierarchy import Hierarchy
from ml_service.learner import train
from ml_service.loop import plan_iteration
from ml_service.simulation import simulate

NAMES = ("mulms_az", "csabstruct", "clinc150", "goemotions")
MULTIPLES = (1, 2, 4, 8, 16)
CACHE = user_cache_path("movestep") / "benchmarks"


@dataclass(frozen=True)
class Task:
    """A corpus's training documents followed by its test documents."""

    name: str
    corpus: Corpus
    embeddings: np.ndarray | None
    tree: LabelTree
    gold: Answers
    test: Answers

    def part(self, units):
        texts = [self.corpus.texts[unit] for unit in units]
        embeddings = None if self.embeddings is None else self.embeddings[units]
        return Corpus(texts, self.corpus.documents[units]), embeddings


def features_of(corpus, embeddings):
    features = extract_features(corpus)
    return features if embeddings is None else features.with_embeddings(embeddings, load_encoder())


def read_task(folder, split, embedded):
    paths = [folder / "train.jsonl", folder / f"{split}.jsonl"]
    first, second = (list(read_file(path.name, path.read_bytes()).records) for path in paths)
    records = [replace(record, id=str(number)) for number, record in enumerate(first + second)]
    data = labelled_corpus(gather(records, "sentences"), "sentences")
    is_test = data.corpus.documents >= len(first)
    halves = np.flatnonzero(~is_test), np.flatnonzero(is_test)
    texts = [[data.corpus.texts[unit] for unit in units] for units in halves]
    embeddings = np.concatenate([embed(half) for half in texts]) if embedded else None
    gold, test = (Answers(units, data.answers.targets[units]) for units in halves)
    return Task(folder.name, data.corpus, embeddings, data.tree, gold, test)


def embed(texts):
    encoder = load_encoder()
    digest = hashlib.sha256("\0".join([encoder.name, *texts]).encode()).hexdigest()
    path = CACHE / f"{digest}.npy"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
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
    scores[:, used] = model.predict(*task.part(task.test.units))
    return quality(task, scores[:, Hierarchy(task.tree).finest])


def baseline_quality(task, units):
    """TF-IDF and a LinearSVC per label, with the best test score of four settings."""
    truth = task.gold.targets[units][:, Hierarchy(task.tree).finest] == YES
    results = []
    for stop_words in (None, "english"):
        tfidf = TfidfVectorizer(stop_words=stop_words)
        seen = tfidf.fit_transform(task.part(units)[0].texts)
        unseen = tfidf.transform(task.part(task.test.units)[0].texts)
        for cost in (0.3, 1.0):
            scores = np.full((unseen.shape[0], truth.shape[1]), -9.0)
            for label in np.flatnonzero(truth.any(axis=0)):
                svm = LinearSVC(C=cost, random_state=0).fit(seen, truth[:, label])
                scores[:, label] = svm.decision_function(unseen)
            results.append(quality(task, scores)[:2])
    return np.max(results, axis=0)


def measure_saving(tasks):
    savings = []
    for task in tasks:
        units = task.gold.units
        features = features_of(*task.part(units))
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
        for size in ours:
            for i, name in enumerate(("AUC", "top label right")):
                target = round(theirs[size][i], 4)
                yield Figure(f"{task.name}: {name} at {size:,}", ours[size][i], at_least=target)
        curves = np.maximum.accumulate([theirs[size] for size in sizes]).T
        matched = [np.interp(ours[500][i], curves[i], np.log(sizes)) for i in range(2)]
        savings.append(np.exp(np.mean(matched)) / 500)
        yield Figure(f"{task.name}: saving at 500, times", savings[-1], at_least=2)
        yield Figure(f"{task.name}: calibration error at 500", ours[500][2], at_most=0.05)
    yield Figure("Saving at 500, geometric mean", np.exp(np.mean(np.log(savings))), at_least=6)


def measure_selection(tasks):
    results = []
    for task in tasks:
        features = features_of(task.corpus, task.embeddings)
        # Random picks do not depend on the model, so they need no iterations in between.
        runs = [("auto", 1000, 50), ("random", 1000, 1000), ("random", 1500, 1500)]
        auto, same, more = (mean_f1(task, features, *run) for run in runs)
        results.append((auto, more))
        yield Figure(f"{task.name}: macro F1 at 1,000, against random", auto, at_least=same)
        yield Figure(f"{task.name}: random's macro F1 at 1,500", more)
    auto, more = np.mean(results, axis=0).round(4)
    yield Figure("Mean macro F1 at 1,000, against random's at 1,500", auto, at_least=more)


def mean_f1(task, features, strategy, budget, batch_size):
    given = {"features": features, "tree": task.tree, "gold": task.gold, "test": task.test}
    runs = (
        list(simulate(**given, strategy=strategy, budget=budget, batch_size=batch_size, seed=seed))
        for seed in range(5)
    )
    return round(np.mean([run[-1].tested.f1.value for run in runs]), 4)


def speed_corpus(tasks):
    """Features of documents of 35 sentences, and which steps each sentence has.

    Real sentences get made-up steps, 1.8 each and of skewed frequency, that their embeddings hint
    at. Without real embeddings the text is invented too.
    """
    documents = np.arange(UNITS) // 35
    if not tasks or tasks[0].embeddings is None:
        texts, labels = zip(*synthetic.sentences(), strict=True)
        steps = np.array([[path in given for path in PATHS] for given in labels])
        return extract_features(Corpus(texts, documents)), steps
    texts = [text for task in tasks for text in task.corpus.texts][:UNITS]
    embeddings = np.concatenate([task.embeddings for task in tasks])[:UNITS]
    random = np.random.default_rng(0)
    appeal = embeddings @ random.normal(0, 2, (embeddings.shape[1], len(PATHS))).astype(np.float32)
    appeal += random.gumbel(size=appeal.shape) - np.log(np.arange(1, len(PATHS) + 1))
    counts = random.choice([1, 2, 3], UNITS, p=[0.4, 0.4, 0.2])
    steps = appeal >= np.sort(appeal, axis=1)[np.arange(UNITS), -counts, None]
    return features_of(Corpus(texts, documents), embeddings), steps


def measure_speed(tasks):
    features, steps = speed_corpus(tasks)
    targets = np.hstack([steps.reshape(UNITS, MOVES, -1).any(axis=2), steps]).astype(np.int8)
    names = (*dict.fromkeys(path.split("/")[0] for path in PATHS), *PATHS)
    parents = (None,) * MOVES + tuple(names.index(path.split("/")[0]) for path in PATHS)
    order = np.random.default_rng(0).permutation(UNITS)
    for answered, limit in ((2000, 5), (UNITS, 30)):
        began, cpu = time.perf_counter(), time.process_time()
        plan_iteration(
            features=features,
            tree=LabelTree(names, parents, multiple=True),
            answers=Answers(order[:answered], targets[order[:answered]]),
            reference=None,
            pool=order[answered:],
            size=200,
            seed=0,
        )
        wall, cpu = time.perf_counter() - began, time.process_time() - cpu
        yield Figure(f"Retrain on {answered:,} answers and plan a batch, s", wall, at_most=limit)
        yield Figure("  of which CPU time, s", cpu)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    yield Figure("Peak memory, the corpora included, GB", peak, at_most=2)


PARTS = {"speed": measure_speed, "saving": measure_saving, "selection": measure_selection}


def measure(corpora, parts=(*PARTS, "spans"), split="test", embedded=True):
    """Without corpora, only the speed can be measured."""
    of_labels = [part for part in parts if part in PARTS] if corpora else ["speed"]
    names = NAMES if corpora and of_labels else ()
    tasks = [read_task(corpora / name, split, embedded) for name in names]
    with threadpool_limits(1):
        for part in of_labels:
            yield from PARTS[part](tasks)
        if corpora and "spans" in parts:
            yield from span_learner.measure(corpora, split, embedded)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.learner")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "spans"], default=[*PARTS, "spans"])
    parser.add_argument("--split", choices=("dev", "test"), default="test", help="tune on dev")
    parser.add_argument("--without-embeddings", dest="embedded", action="store_false")
    options = parser.parse_args()
    for figure in measure(options.corpora, options.only, options.split, options.embedded):
        print(figure, flush=True)
