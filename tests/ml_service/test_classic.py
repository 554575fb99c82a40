from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from ml_service import classic
from ml_service.data import Answers, Corpus, LabelTree
from ml_service.examples import Examples
from ml_service.features import extract_features
from ml_service.learner import train_and_test
from ml_service.loop import evaluate_training
from tests.ml_service.synthetic import PAY, job_ads


def test_it_is_tf_idf_without_stop_words_and_a_searched_linear_svc():
    ads = job_ads(cued=0.7)
    texts = [f"{text}{' the' * (row % 3)}." for row, text in enumerate(ads.corpus.texts)]
    corpus, tree = Corpus(texts, ads.corpus.documents), LabelTree(("pay",), (None,), True)
    features, answers = extract_features(corpus), Answers(np.arange(600), ads.targets[:, [PAY]])
    training = train_and_test(features, tree, answers, recipe="classic")

    parts = classic.split(Examples(features, tree, answers, seed=0))
    assert [part.sum() for part in parts] == [420, 90, 90]
    assert sum(len(set(corpus.documents[part])) for part in parts) == 100
    assert training.held_out.units.tolist() == np.flatnonzero(parts[2]).tolist()
    evaluation = evaluate_training(training, features)
    assert (evaluation.basis, evaluation.auc.n) == ("test split", 90)

    (choice,) = training.model.settings["grid_choices"].values()
    assert choice in list(classic.GRID)
    tfidf = TfidfVectorizer(stop_words=sorted(classic.load_stop_words()[1] - {"'"}))
    seen = tfidf.fit_transform(np.array(texts)[parts[0]])
    oracle = LinearSVC(dual=True, random_state=0, **choice).fit(seen, ads.targets[parts[0], PAY])
    expected = oracle.decision_function(tfidf.transform(texts))
    assert spearmanr(training.model.predict(corpus)[:, 0], expected).statistic > 0.999


@pytest.mark.parametrize("installed, name", [(True, "nltk"), (False, "snowball")])
def test_the_stop_list_is_nltks_where_installed(monkeypatch, installed, name):
    def words(language):
        if not installed:
            raise LookupError(language)
        return ["the", "don't"]

    monkeypatch.setattr(classic, "stopwords", SimpleNamespace(words=words))
    found, stop_words = classic.load_stop_words()
    assert found == name
    assert {"the", "don", "t"} <= stop_words
