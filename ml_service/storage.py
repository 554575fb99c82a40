"""Caches on disk: one file of arrays and JSON, written atomically and never unpickled."""

import json
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

FORMAT = 3
"""Raise this whenever a stored array or the way it is computed changes."""

MODEL_FILE, METHOD_FILE, THRESHOLDS_FILE = "model.npz", "method.json", "thresholds.json"
"""In a model's folder."""

Arrays = dict[str, NDArray[Any]]


class UnreadableCache(Exception):
    """The file is missing, damaged or from another version, and has to be rebuilt."""


def write_cache(path: Path, facts: Mapping[str, Any], arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    header = np.frombuffer(json.dumps({**facts, "format": FORMAT}).encode(), dtype=np.uint8)
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            np.savez(file, allow_pickle=False, header=header, **arrays)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def read_cache(path: Path) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """A key that the caller misses inside the block also counts as an unreadable cache."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        facts = json.loads(arrays.pop("header").tobytes())
        if facts["format"] != FORMAT:
            raise UnreadableCache(f"{path} was written by another version of Movestep.")
        yield facts, arrays
    except (
        OSError,
        EOFError,
        KeyError,
        TypeError,
        ValueError,
        RuntimeError,
        zipfile.BadZipFile,
    ) as error:
        raise UnreadableCache(f"{path} is missing or damaged ({error}).") from error
