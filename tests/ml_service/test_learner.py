from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml_service import margins
from ml_service.data import NO, NOT_ASKED, YES, Answers, Corpus, LabelTree
from ml_service.features import extract_features
from ml_service.learner import RECIPES, Model, train, train_and_test
from tests.ml_service.synthetic import (
    FILLER,
    LEAVE,
    OFFER,
    PARENTS,
    PAY,
    TopicEncoder,
    job_ads,
    one_per_document,
)

SEEN, UNSEEN = np.arange(180), np.arange(300, 600)
STEPS = [label for label, move in enumerate(PARENTS) if move is not None]
MOVES = [PARENTS[step] for step in STEPS]
either_kind = pytest.mark.parametrize("multiple", [False, True])


@either_kind
def test_it_learns_the_labels(multiple):
    ads = job_ads(multiple=multiple)
    model = train(ads.features, ads.tree, ads.answers(SEEN))
    chosen = model.chosen(model.predict(ads.corpus))
    assert (chosen == (ads.targets == YES))[UNSEEN].all(axis=1).mean() > 0.9


@either_kind
def test_the_top_label_is_right_as_often_as_it_claims(multiple):
    ads = job_ads(1500, multiple=multiple, cued=0.5)
    model, units = train(ads.features, ads.tree, ads.answers(range(500))), np.arange(500, 1500)
    found = model.probabilities(ads.features, units)
    confidence = found[:, model.hierarchy.finest].max(axis=1)
    assert confidence.mean() == pytest.approx(ads.accuracy(found, units), abs=0.05)
    sure = confidence > 0.8
    assert sure.mean() > 0.3 and ads.accuracy(found[sure], units[sure]) > 0.8


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_saved_model_predicts_the_same_in_any_chunks(tmp_path, recipe):
    ads = job_ads(multiple=True)
    model = train(ads.features, ads.tree, ads.answers(range(60)), recipe=recipe)
    model.save(tmp_path)
    loaded = Model.load(tmp_path)
    texts, documents = ads.corpus.texts, ads.corpus.documents
    chunks = [Corpus(texts[a:b], documents[a:b]) for a, b in [(0, 6), (6, 6), (6, 600)]]
    found = np.concatenate([loaded.predict(chunk) for chunk in chunks])
    assert (loaded.tree, loaded.settings, found.dtype) == (ads.tree, model.settings, np.float32)
    np.testing.assert_allclose(found, model.probabilities(ads.features, np.arange(600)), atol=1e-4)


@settings(max_examples=30)
@given(st.booleans(), st.integers(0, 30), st.integers(0, 99), st.sampled_from([0, 0.3, 1]))
def test_any_answers_give_consistent_probabilities(multiple, count, seed, not_asked):
    ads = job_ads(60, multiple=multiple)
    targets = ads.targets[:count].copy()
    hidden = np.random.default_rng(seed).random(targets.shape) < not_asked
    targets[hidden & (targets == NO)] = NOT_ASKED
    targets[:, STEPS] = np.where(hidden[:, STEPS], NOT_ASKED, targets[:, STEPS])
    model = train(ads.features, ads.tree, Answers(np.arange(count), targets), seed=seed)
    found = model.predict(ads.corpus)
    chosen = model.chosen(found)
    assert ((found >= 0) & (found <= 1)).all()
    assert (found[:, STEPS] <= found[:, MOVES]).all()
    assert (chosen[:, STEPS] <= chosen[:, MOVES]).all()
    if not multiple:
        assert (found[:, model.hierarchy.finest].sum(axis=1) <= 1 + 1e-5).all()
        assert (chosen[:, [move is None for move in PARENTS]].sum(axis=1) <= 1).all()
        assert (chosen.sum(axis=1) <= 2).all()


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("texts", [["only"], ["", " "], ["同じ文です"] * 25])
@either_kind
def test_a_single_class_is_predicted_even_without_a_vocabulary(recipe, texts, multiple):
    corpus, tree = one_per_document(texts), LabelTree(("a", "b"), (None, None), multiple)
    answers = Answers(np.arange(len(texts)), np.tile(np.int8([NO, YES]), (len(texts), 1)))
    model = train(extract_features(corpus), tree, answers, recipe=recipe)
    assert model.chosen(model.predict(corpus)).tolist() == [[False, True]] * len(texts)


@either_kind
def test_answers_from_before_a_label_existed_are_not_held_against_it(multiple):
    ads = job_ads(multiple=multiple)
    is_pay = ads.targets[:, PAY] == YES

    def pay_probability(earlier):
        targets = ads.targets[:300].copy()
        targets[:240, PAY] = earlier
        targets[:240, OFFER][is_pay[:240] & (targets[:240, LEAVE] == NO)] = earlier
        model = train(ads.features, ads.tree, Answers(np.arange(300), targets))
        return model.probabilities(ads.features, UNSEEN[is_pay[UNSEEN]])[:, PAY].mean()

    assert pay_probability(NOT_ASKED) > 0.6 > 0.4 > pay_probability(NO)


def test_answers_that_say_nothing_change_nothing():
    ads = job_ads()
    targets = ads.targets[:90].copy()
    targets[60:] = NOT_ASKED
    padded = train(ads.features, ads.tree, Answers(np.arange(90), targets))
    plain = train(ads.features, ads.tree, ads.answers(range(60)))
    np.testing.assert_array_equal(padded.predict(ads.corpus), plain.predict(ads.corpus))


@either_kind
def test_a_move_that_is_only_given_alone_is_suggested_alone(multiple):
    ads = job_ads(multiple=multiple)
    targets = ads.targets[SEEN].copy()
    targets[np.ix_(targets[:, OFFER] == YES, [PAY, LEAVE])] = NOT_ASKED
    model = train(ads.features, ads.tree, Answers(SEEN, targets))
    chosen = model.chosen(model.probabilities(ads.features, UNSEEN))
    assert (chosen[:, OFFER] == ads.targets[UNSEEN, OFFER]).mean() > 0.9
    assert not chosen[:, [PAY, LEAVE]].any()


@either_kind
def test_no_label_is_a_possible_guess(multiple):
    ads = job_ads()
    tree, targets = LabelTree(("x",), (None,), multiple), ads.targets[:, [PAY]]
    model = train(ads.features, tree, Answers(SEEN, targets[SEEN]))
    chosen = model.chosen(model.probabilities(ads.features, UNSEEN))
    assert (chosen == targets[UNSEEN]).mean() > 0.95


def test_descriptions_rank_labels_before_any_answer():
    ads = job_ads()
    descriptions = ("", "python sql linux", "teamwork, empathy", "", "Salaries and bonuses")
    descriptions += ("holidays, vacations", "The history and the customers")
    model = train(ads.features, replace(ads.tree, descriptions=descriptions), ads.answers([]))
    assert ads.accuracy(model.probabilities(ads.features, UNSEEN), UNSEEN) > 0.7


def test_embeddings_rank_labels_by_name_and_the_model_keeps_its_encoder(tmp_path, monkeypatch):
    ads, encoder = job_ads(), TopicEncoder()
    monkeypatch.setattr("ml_service.model.load_encoder", {encoder.name: encoder}.get)
    features = ads.features.with_embeddings(encoder.encode(ads.corpus.texts), encoder)
    train(features, ads.tree, ads.answers([])).save(tmp_path)
    assert ads.accuracy(Model.load(tmp_path).predict(ads.corpus)[UNSEEN], UNSEEN) > 0.95


def test_useless_embeddings_get_little_weight():
    ads = job_ads(cued=0.7)
    noise = np.random.default_rng(0).normal(size=(600, TopicEncoder.dimensions))
    accuracies = [
        ads.accuracy(train(f, ads.tree, ads.answers(SEEN)).probabilities(f, UNSEEN), UNSEEN)
        for f in (ads.features, ads.features.with_embeddings(noise, TopicEncoder()))
    ]
    assert accuracies[1] > accuracies[0] - 0.03


@pytest.mark.parametrize("kind", ["position", "before"])
def test_it_finds_out_when_the_label_lies_in_the_context(kind):
    random = np.random.default_rng(0)
    flagged = random.random(600) < 0.3
    texts = [" ".join([*random.choice(FILLER, 3), "next" if f else "stay"]) for f in flagged]
    place = np.arange(600) % 6
    truth = place < 2 if kind == "position" else np.roll(flagged, 1) & (place > 0)
    features = extract_features(Corpus(texts, np.arange(600) // 6))
    answers = Answers(np.arange(300), np.column_stack([truth, ~truth])[:300].astype(np.int8))
    model = train(features, LabelTree(("a", "b"), (None, None), False), answers)
    weights = model.settings["feature_weights"]
    assert max(weights, key=weights.get) == kind
    assert (model.chosen(model.probabilities(features, UNSEEN))[:, 0] == truth[UNSEEN]).mean() > 0.8


def test_an_unspaced_script_is_learned():
    ads = job_ads()
    han = {ord("a") + i: 0x4E00 + 7 * i for i in range(26)} | {ord(" "): None}
    corpus = one_per_document([text.translate(han) for text in ads.corpus.texts])
    model = train(extract_features(corpus), ads.tree, ads.answers(SEEN))
    assert ads.accuracy(model.predict(corpus)[UNSEEN], UNSEEN) > 0.9


def test_the_path_for_many_answers_gives_the_same_model(monkeypatch):
    ads = job_ads(cued=0.7)
    explicit = train(ads.features, ads.tree, ads.answers(SEEN)).predict(ads.corpus)
    monkeypatch.setattr(margins, "_EXPLICIT_UP_TO", 0)
    implicit = train(ads.features, ads.tree, ads.answers(SEEN)).predict(ads.corpus)
    assert np.abs(implicit - explicit).mean() < 0.01


def test_cross_validation_does_not_profit_from_a_documents_other_units():
    random = np.random.default_rng(0)
    documents = np.arange(600) // 6
    truth = (random.random(100) < 0.5)[documents]
    features = extract_features(Corpus([f"about {FILLER[d]}" for d in documents], documents))
    answers = Answers(np.arange(600), np.column_stack([truth, ~truth]).astype(np.int8))
    training = train_and_test(features, LabelTree(("a", "b"), (None, None), False), answers)
    guesses = training.probabilities.argmax(axis=1)
    assert training.held_out.targets[np.arange(600), guesses].mean() < 0.7


def test_bad_arguments_are_named():
    ads = job_ads()
    with pytest.raises(ValueError, match="default, classic"):
        train(ads.features, ads.tree, ads.answers(SEEN), recipe="modern")
    with pytest.raises(ValueError, match="one column per label"):
        train(ads.features, ads.tree, Answers(SEEN, ads.targets[SEEN, :3]))
