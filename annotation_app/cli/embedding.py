"""Embeddings for the commands that work on files."""

import sys
from argparse import Namespace

import numpy as np

from annotation_app import environment
from annotation_app.cli.terminal import show_progress
from annotation_app.errors import Refusal
from ml_service.data import Corpus
from ml_service.embeddings import DEFAULT_ENCODER, Encoder, EncoderUnavailable, load_encoder
from ml_service.features import Features, extract_features

UNITS_PER_REPORT = 200


def chosen_encoder(options: Namespace) -> Encoder | None:
    """Offline, the default is done without. One that the user named is not."""
    name = options.embeddings or environment.embeddings()
    if name == "off" or options.recipe == "classic":
        return None
    try:
        return load_encoder(name or DEFAULT_ENCODER)
    except EncoderUnavailable as error:
        if name:
            raise Refusal(str(error)) from error
        print(f"Going on without embeddings. {error}", file=sys.stderr)
        return None


def features_of(corpus: Corpus, encoder: Encoder | None) -> Features:
    features = extract_features(corpus)
    if encoder is None:
        return features
    if not features.suits(encoder):
        print("The text is not English, so the English embeddings are not used.", file=sys.stderr)
        return features
    pieces = []
    for first in range(0, len(features), UNITS_PER_REPORT):
        show_progress(f"Computing embeddings: {first:,} of {len(features):,}")
        pieces.append(encoder.encode(corpus.texts[first : first + UNITS_PER_REPORT]))
    show_progress("")
    return features.with_embeddings(np.concatenate(pieces), encoder)
