"""Sentence embeddings from an ONNX model, named on the Hugging Face hub or kept in a folder."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from threading import Thread

import numpy as np
from numpy.typing import NDArray

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"
MAX_TOKENS = 256
HUB_PATIENCE_SECONDS = 8.0
_ENGLISH_SHARE = 0.7
"""The share of running words that the default model must have whole in its vocabulary."""

# Both libraries read these when they are imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class EncoderUnavailable(Exception):
    """The encoder cannot be fetched or run. The message is meant for the project lead."""


class Encoder:
    """Turns texts into vectors of length 1: the mean of the model's token vectors."""

    def __init__(self, name: str, tokenizer_file: Path, model_file: Path) -> None:
        import onnxruntime
        import tokenizers

        self.name = name
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # The other cores belong to the annotators.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(model_file), options, providers=["CPUExecutionProvider"]
        )
        tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._inputs = [given.name for given in self._session.get_inputs()]
        self.dimensions = len(self._encode_one("probe"))

    def encode(self, texts: Sequence[str]) -> NDArray[np.float16]:
        """One row per text. A row depends on its own text only, so chunks can be concatenated."""
        vectors = np.empty((len(texts), self.dimensions), dtype=np.float16)
        for row, text in enumerate(texts):
            vectors[row] = self._encode_one(text)
        return vectors

    def encode_pieces(self, words: Sequence[str]) -> tuple[list[list[int]], NDArray[np.float32]]:
        """The ids of each word's pieces, and a vector in context for each piece, in order."""
        spaced = (" " + word.encode(errors="replace").decode() for word in words)
        pieces = [self._tokenizer.encode(word, add_special_tokens=False).ids for word in spaced]
        running = [piece for word in pieces for piece in word]
        special = self._tokenizer.encode("").ids
        opening, closing = special[:-1], special[-1:]
        vectors = np.empty((len(running), self.dimensions), dtype=np.float32)
        windows = len(running) // (MAX_TOKENS - len(special)) + 1
        for rows in np.array_split(np.arange(len(running)), windows) if running else []:
            ids = np.array([opening + running[rows[0] : rows[-1] + 1] + closing], dtype=np.int64)
            inputs = {name: np.full_like(ids, name == "attention_mask") for name in self._inputs}
            output = self._session.run(None, inputs | {"input_ids": ids})[0][0]
            # A model that pools its tokens itself has only one vector to give them all.
            vectors[rows] = output[len(opening) :][: len(rows)] if output.ndim > 1 else output
        return pieces, vectors

    def can_read(self, word_uses: Mapping[str, float]) -> bool:
        """False if this is the English default and the words are mostly of another language.

        A model that an admin chose is trusted; the answers still decide how much it counts.
        """
        if self.name != DEFAULT_ENCODER:
            return True
        words = {word: uses for word, uses in word_uses.items() if word.isalpha()}
        known = sum(
            uses
            for word, uses in words.items()
            if word.isascii() and self._tokenizer.token_to_id(word) is not None
        )
        return known > _ENGLISH_SHARE * sum(words.values())

    def _encode_one(self, text: str) -> NDArray[np.float32]:
        # A quantised model scales its activations per batch, so in a batch of several texts each
        # vector would depend on the others.
        encodable = text.encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(encodable).ids], dtype=np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        output = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        vector: NDArray[np.float32] = np.atleast_2d(output).mean(axis=0)
        return vector / max(float(np.linalg.norm(vector)), 1e-9)


@lru_cache(maxsize=2)
def load_encoder(name: str = DEFAULT_ENCODER) -> Encoder:
    """The encoder in the folder `name`, or else the one of that name on the hub.

    A hub model is downloaded once; after that no request is made.
    """
    folder = Path(name).expanduser()
    try:
        if folder.is_dir():
            return Encoder(str(folder.resolve()), *_folder_files(folder))
        if name.startswith((".", "~")) or folder.is_absolute() or len(folder.parts) > 2:
            raise EncoderUnavailable(f"There is no folder {folder}.")
        return Encoder(name, *(_cached_files(name) or _download_files(name)))
    except EncoderUnavailable:
        raise
    except Exception as error:
        # The hub client, the tokenizer and the runtime share no narrower base class.
        raise EncoderUnavailable(
            f"The embedding model {name} could not be loaded. Check its name and the internet "
            f"connection, or name a folder that holds it. ({type(error).__name__}: {error})"
        ) from error


def _folder_files(folder: Path) -> tuple[Path, Path]:
    models = [folder / file for file in MODEL_FILES if (folder / file).is_file()]
    if not models or not (folder / TOKENIZER_FILE).is_file():
        raise EncoderUnavailable(
            f"The folder {folder} must hold {TOKENIZER_FILE} and one of {', '.join(MODEL_FILES)}."
        )
    return folder / TOKENIZER_FILE, models[0]


def _cached_files(name: str) -> tuple[Path, Path] | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer, *models = (try_to_load_from_cache(name, f) for f in (TOKENIZER_FILE, *MODEL_FILES))
    model = next((path for path in models if isinstance(path, str)), None)
    return (Path(tokenizer), Path(model)) if isinstance(tokenizer, str) and model else None


def _download_files(name: str) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    _check_hub_answers(name)
    tokenizer = Path(hf_hub_download(name, TOKENIZER_FILE))
    for file in MODEL_FILES:
        try:
            return tokenizer, Path(hf_hub_download(name, file))
        except EntryNotFoundError:
            continue
    raise EncoderUnavailable(f"The model {name} has none of {', '.join(MODEL_FILES)}.")


def _check_hub_answers(name: str) -> None:
    """Fail fast offline: a download would retry for minutes, and name look-ups have no timeout."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    reply: Future[object] = Future()

    def ask() -> None:
        try:
            reply.set_result(get_hf_file_metadata(hf_hub_url(name, TOKENIZER_FILE)))
        except Exception as error:
            reply.set_exception(error)

    Thread(target=ask, daemon=True).start()
    reply.result(timeout=HUB_PATIENCE_SECONDS)
