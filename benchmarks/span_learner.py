"""How many answers the span learner saves, against a CRF that is given up to 16 times as many."""

import re
import tempfile
from itertools import groupby

import numpy as np
import pycrfsuite

from annotation_app.formats import read_file
from annotation_app.intake import gather
from annotation_app.labelled_file import labelled_corpus
from benchmarks.figures import Figure
from ml_service.embeddings import load_encoder
from ml_service.spans import train_spans

RECALL_TARGETS = {"skillspan": None, "uner_ewt": 0.5}
BUDGET = 250
WORD = re.compile(r"\w+|[^\w\s]")


def measure(corpora, split, embedded):
    encoder, savings = load_encoder() if embedded else None, []
    for name, recall_target in RECALL_TARGETS.items():
        pool, test = (read(corpora / name / f"{part}.jsonl") for part in ("train", split))
        assert pool.span_labels == test.span_labels
        count = len(pool.spans.units)
        sizes = sorted({min(BUDGET * 2**doublings, count) for doublings in range(5)})
        ours, theirs = [], []
        for seed in range(2):
            order = np.random.RandomState(seed).permutation(count)
            answers = pool.spans.rows(np.sort(order[:BUDGET]))
            model = train_spans(pool.corpus, pool.span_labels, answers, encoder=encoder)
            found = model.predict(test.corpus.texts)
            ours.append(scores(test, [{(s.start, s.end, s.label) for s in each} for each in found]))
            theirs.append([scores(test, crf(pool, order[:size], test))[0] for size in sizes])

        f1, recall = np.mean(ours, axis=0)
        curve = np.maximum.accumulate(np.mean(theirs, axis=0))
        savings.append(np.exp(np.interp(f1, curve, np.log(sizes))) / BUDGET)
        yield Figure(
            f"{name}: span F1 at {BUDGET}, against the CRF", f1, at_least=round(curve[0], 3)
        )
        yield Figure(f"{name}: span recall at {BUDGET}", recall, at_least=recall_target)
        yield Figure(f"{name}: saving at {BUDGET}, times", savings[-1])
    yield Figure("Saving on spans, geometric mean", np.exp(np.mean(np.log(savings))), at_least=4)


def read(path):
    records = read_file(path.name, path.read_bytes()).records
    return labelled_corpus(gather(records, "sentences"), "sentences")


def scores(test, found):
    """Exact-match F1 and recall."""
    right = sum(len(mine & true) for mine, true in zip(found, test.spans.spans, strict=True))
    wanted, proposed = sum(map(len, test.spans.spans)), sum(map(len, found))
    return 2 * right / (wanted + proposed), right / wanted


def describe(text):
    """For each word: itself, its affixes and its shape, and the two words on each side."""
    words = WORD.findall(text)
    kinds = [
        ["X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c for c in word]
        for word in words
    ]
    shapes = [
        "".join(kind * min(len(list(run)), 2) for kind, run in groupby(each)) for each in kinds
    ]
    padded = [("", "")] * 2 + list(zip(map(str.lower, words), shapes, strict=True)) + [("", "")] * 2
    return [
        {"any": 1.0}
        | {f"{end}{n}": cut for n in (2, 3, 4) for end, cut in (("<", word[:n]), (">", word[-n:]))}
        | {
            f"{k}{side}": part
            for side, near in enumerate(padded[place : place + 5])
            for k, part in zip("ws", near, strict=True)
        }
        for place, (word, _) in enumerate(padded[2:-2])
    ]


def crf(pool, rows, test):
    """Its tags cannot overlap, so of two spans that do, it learns the earlier."""
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c1": 0.02, "c2": 0.05, "max_iterations": 60})
    for row in rows:
        text = pool.corpus.texts[pool.spans.units[row]]
        words, tags, free_from = list(WORD.finditer(text)), {}, 0
        for start, end, label in sorted(pool.spans.spans[row]):
            if start >= free_from:
                inside = [word for word in words if start <= word.start() < end]
                tags |= {word: f"{'I' if n else 'B'}{label}" for n, word in enumerate(inside)}
                free_from = end
        trainer.append(describe(text), [tags.get(word, "O") for word in words])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/model")
        return [spans_from(text, tagger.tag(describe(text))) for text in test.corpus.texts]


def spans_from(text, tags):
    spans, current = set(), None
    for word, tag in zip(WORD.finditer(text), tags, strict=True):
        if current and tag == f"I{current[2]}":
            spans.remove(current)
            current = (current[0], word.end(), current[2])
        else:
            current = None if tag == "O" else (word.start(), word.end(), int(tag[1:]))
        spans |= {current} - {None}
    return spans
