"""A model on disk: a folder from `movestep train`, or a project's download, zipped or not."""

import json
import shutil
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from annotation_app.errors import Refusal
from ml_service import spans
from ml_service.model import Model
from ml_service.storage import METHOD_FILE, MODEL_FILE, THRESHOLDS_FILE, UnreadableCache

_FILES = (MODEL_FILE, METHOD_FILE, THRESHOLDS_FILE, spans.FILE)
_ADVICE = "Download one from a project, or make one with `movestep train`."


@dataclass(frozen=True)
class SavedModel:
    of_labels: Model | None
    of_spans: spans.SpanModel | None
    number: int | None = None
    """In its project. A model from `movestep train` has none."""
    thresholds: dict[int, float] | None = None
    """By column of the model's tree."""


def load_model(path: Path, *, best_guess: bool) -> SavedModel:
    if not path.is_file():
        return _of_folder(path, path, best_guess=best_guess)
    with TemporaryDirectory() as folder:
        _unpack(path, Path(folder))
        return _of_folder(Path(folder), path, best_guess=best_guess)


def _unpack(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.namelist():
                # Zipping an unpacked model again puts its files inside a folder.
                if (name := PurePosixPath(member).name) not in _FILES:
                    continue
                if (folder / name).exists():
                    raise Refusal(f"{path} holds several models. Unpack it, and name one's folder.")
                with archive.open(member) as packed, (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal(
            f"{path} is not a model's zip file or folder, or it is damaged. {_ADVICE}"
        ) from error


def _of_folder(folder: Path, shown: Path, *, best_guess: bool) -> SavedModel:
    has_spans = (folder / spans.FILE).exists()
    has_labels = (folder / MODEL_FILE).exists() or not has_spans
    try:
        of_labels = Model.load(folder) if has_labels else None
        of_spans = spans.SpanModel.load(folder) if has_spans else None
    except UnreadableCache as error:
        raise Refusal(
            f"{shown} holds no model that this version can read, or it is damaged. {_ADVICE}"
        ) from error

    number = _number(_json_object(folder / METHOD_FILE))
    if best_guess or of_labels is None or not (folder / THRESHOLDS_FILE).exists():
        return SavedModel(of_labels, of_spans, number)
    rules = _json_object(folder / THRESHOLDS_FILE)
    listed: Any = rules.get("thresholds")
    is_own = _number(rules) is not None and number in (None, _number(rules))
    if not (is_own and _are_thresholds(listed, len(of_labels.tree.names))):
        raise Refusal(
            f"{shown}: {THRESHOLDS_FILE} is damaged, or belongs to another model. "
            "Download the model again, or do without thresholds with --best-guess."
        )
    by_column = {column: value for column, value in enumerate(listed) if value is not None}
    return SavedModel(of_labels, of_spans, _number(rules), by_column)


def _json_object(path: Path) -> dict[str, Any]:
    """Empty where the file is missing or holds anything else."""
    try:
        found = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def _number(facts: dict[str, Any]) -> int | None:
    number = facts.get("model")
    return number if type(number) is int else None


def _are_thresholds(listed: Any, columns: int) -> bool:
    return (
        isinstance(listed, list)
        and len(listed) == columns
        and all(each is None or (type(each) in (int, float) and 0 <= each <= 1) for each in listed)
    )
