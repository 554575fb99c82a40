import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from ml_service import storage
from ml_service.data import Corpus
from ml_service.features import Features, extract_features, features_in
from ml_service.storage import UnreadableCache
from ml_service.tokens import split_words
from tests.ml_service.synthetic import TopicEncoder, job_ads, one_per_document


@pytest.mark.parametrize(
    "text, words",
    [
        ("We DON'T, ever.", ["we", "don", "'", "t", ",", "ever", "."]),
        ("我爱Python编程", ["我", "爱", "python", "编", "程"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("ที่นี่", ["ที่", "นี่"]),
        ("Straße ﬁn cafe\u0301", ["strasse", "fin", "café"]),
        (" \n", []),
    ],
)
def test_words_of_any_script(text, words):
    assert split_words(text) == words


def test_context_is_the_tf_idf_of_neighbours_in_the_same_document():
    texts = ["a b b", "b c", "c d a", "e"]
    features = extract_features(Corpus(texts, np.array([7, 7, 7, 3])))
    oracle = TfidfVectorizer(analyzer=split_words, sublinear_tf=True).fit_transform(texts).toarray()
    expected = np.array([0 * oracle[0], oracle[0], oracle[1] + oracle[0] / 2, 0 * oracle[0]])
    found = features.block("before", np.arange(4)).inner_products()
    np.testing.assert_allclose(found / found[1, 1], expected @ expected.T, atol=1e-6)


@settings(max_examples=25)
@given(st.lists(st.text(max_size=30), min_size=1, max_size=6))
def test_any_text_gets_the_same_features_as_new_text_and_in_training(texts):
    corpus = Corpus(texts, np.arange(len(texts)) // 2)
    features, rows = extract_features(corpus), np.arange(len(texts))
    again = features_in(features.lexicon, corpus)
    for kind in features.kinds():
        products = features.block(kind, rows).inner_products()
        assert np.isfinite(products).all()
        np.testing.assert_allclose(again.block(kind, rows).inner_products(), products, atol=1e-5)
        if kind in ("words", "pairs", "characters"):
            assert set(np.diag(products).round(3).tolist()) <= {0, 1}


def test_progress_rises_to_one():
    shares = []
    extract_features(job_ads().corpus, shares.append)
    assert shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize("texts", [[], [""], ["one 一 \ud800", "two"]])
def test_a_cache_holds_the_same_features(tmp_path, texts):
    features = extract_features(one_per_document(texts))
    features.save(tmp_path / "new")
    loaded = Features.load(tmp_path / "new")
    assert len(loaded) == len(texts)
    assert loaded.lexicon.words == features.lexicon.words
    for name, matrix in features.matrices.items():
        assert (loaded.matrices[name] != matrix).nnz == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"not a cache",
        lambda content: content[: len(content) // 2],
        lambda content: content[:5000] + bytes(100) + content[5100:],
    ],
)
def test_a_damaged_cache_is_unreadable(tmp_path, damage):
    job_ads().features.save(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(UnreadableCache):
        Features.load(tmp_path)


def test_a_missing_or_outdated_cache_is_unreadable(tmp_path, monkeypatch):
    with pytest.raises(UnreadableCache, match="missing"):
        Features.load(tmp_path)
    job_ads().features.save(tmp_path)
    monkeypatch.setattr(storage, "FORMAT", storage.FORMAT + 1)
    with pytest.raises(UnreadableCache, match="another version"):
        Features.load(tmp_path)


def test_embeddings_are_used_only_where_the_encoder_reads_the_language():
    ads = job_ads()
    vectors = TopicEncoder().encode(ads.corpus.texts)
    assert "meaning" in ads.features.with_embeddings(vectors, TopicEncoder()).kinds()
    assert ads.features.with_embeddings(vectors, TopicEncoder(reads=False)) is ads.features
    with pytest.raises(ValueError, match="600 embeddings"):
        ads.features.with_embeddings(vectors[:5], TopicEncoder())
