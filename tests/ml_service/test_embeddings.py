import os
import shutil
import socket
import subprocess
import sys

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from ml_service.data import Answers, LabelTree
from ml_service.embeddings import (
    DEFAULT_ENCODER,
    MODEL_FILES,
    TOKENIZER_FILE,
    EncoderUnavailable,
    load_encoder,
)
from ml_service.features import extract_features
from ml_service.learner import Model, train
from tests.ml_service.synthetic import one_per_document

LOAD = """
from ml_service import embeddings
embeddings.HUB_PATIENCE_SECONDS = 0.3
try:
    embeddings.load_encoder()
except embeddings.EncoderUnavailable as error:
    print(error)
"""


def test_a_hub_that_never_answers_gives_a_clear_error_soon(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{silent.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path),
        }
        done = subprocess.run(
            [sys.executable, "-c", LOAD], env=os.environ | hub, capture_output=True, timeout=30
        )
    assert b"could not be loaded" in done.stdout, done.stderr


def test_a_folder_without_a_working_model_is_named(tmp_path):
    with pytest.raises(EncoderUnavailable, match=r"must hold tokenizer\.json"):
        load_encoder(str(tmp_path))
    for name in (TOKENIZER_FILE, "model.onnx"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(EncoderUnavailable, match="could not be loaded"):
        load_encoder(str(tmp_path))


def test_the_real_encoder(tmp_path):
    try:
        encoder = load_encoder()
    except EncoderUnavailable as error:
        pytest.skip(str(error))
    texts = ["We pay a good wage.", "You write Python and SQL.", "the " * 2000, "", "\ud800"]
    corpus, vectors = one_per_document(texts), encoder.encode(texts)
    np.testing.assert_array_equal(vectors[1:2], encoder.encode(texts[1:2]))
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=2e-3)

    features = extract_features(corpus).with_embeddings(vectors, encoder)
    tree = LabelTree(("Salary", "Programming"), (None, None), multiple=False)
    train(features, tree, Answers(np.arange(0), np.zeros((0, 2), np.int8))).save(tmp_path)
    assert Model.load(tmp_path).predict(corpus)[:2].argmax(axis=1).tolist() == [0, 1]

    for text in [
        "Wir suchen eine erfahrene Kollegin für die Buchhaltung.",
        "経理の経験者を募集します",
    ]:
        assert not extract_features(one_per_document([text])).suits(encoder)

    (tmp_path / "onnx").mkdir()
    for name in (TOKENIZER_FILE, MODEL_FILES[0]):
        shutil.copy(try_to_load_from_cache(DEFAULT_ENCODER, name), tmp_path / name)
    np.testing.assert_array_equal(load_encoder(str(tmp_path)).encode(texts), vectors)
