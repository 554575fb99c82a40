"""The operator's settings, read from the environment. A bad one is refused by its name."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from platformdirs import user_data_path

from annotation_app.errors import Refusal


def home_folder() -> Path:
    given = os.environ.get("MOVESTEP_HOME")
    home = Path(given).expanduser().resolve() if given else user_data_path("movestep", False)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"MOVESTEP_HOME: cannot create {home}: {error.strerror}.") from error
    return home


def secret_key(home: Path) -> str:
    if given := os.environ.get("MOVESTEP_SECRET_KEY"):
        return given
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file means that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()


def database(home: Path) -> dict[str, Any]:
    reuse = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    if url := _url("DATABASE_URL", "postgres", "postgresql"):
        try:
            given: dict[str, Any] = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise Refusal(f"DATABASE_URL: {error}") from error
        # Compiling a query takes half a second, which none of ours wins back.
        return given | reuse | {"OPTIONS": {"options": "-c jit=off", **given.get("OPTIONS", {})}}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home / "movestep.sqlite3",
        "OPTIONS": {
            "timeout": 30,
            # A deferred transaction that turns into a writer fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            # FULL, so that an acknowledged answer survives a power cut as well as a crash.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
        **reuse,
    }


def redis_url() -> str | None:
    return _url("REDIS_URL", "redis", "rediss")


def embeddings() -> str:
    """An encoder's hub name or folder, "off", or nothing for the default one."""
    return os.environ.get("MOVESTEP_EMBEDDINGS", "").strip()


def public_url() -> SplitResult | None:
    url = _url("MOVESTEP_URL", "http", "https")
    if url is None:
        return None
    parts = urlsplit(url)
    if not parts.hostname or parts.path.strip("/"):
        raise Refusal("MOVESTEP_URL must be a host with no path, such as https://example.org.")
    return parts


def _url(name: str, *schemes: str) -> str | None:
    url = os.environ.get(name) or None
    prefixes = tuple(f"{scheme}://" for scheme in schemes)
    if url and not url.startswith(prefixes):
        raise Refusal(f"{name} must start with {' or '.join(prefixes)}.")
    return url
