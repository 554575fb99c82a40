"""The formats that a user can name in place of the one that is recognised."""

from annotation_app.errors import Refusal
from annotation_app.formats import conll_reader
from annotation_app.formats.dialects import OF_JSON, OF_TABLES

EXCHANGE = "exchange"
TABLE = "table"
CONLL = conll_reader.NAME


def names_for_json() -> list[str]:
    return [EXCHANGE, TABLE, *(dialect.NAME for dialect in OF_JSON)]


def names_for_tables() -> list[str]:
    return [TABLE, *(dialect.NAME for dialect in OF_TABLES)]


def require_known_format(name: str | None) -> None:
    names = dict.fromkeys([*names_for_json(), *names_for_tables(), CONLL])
    if name is not None and name not in names:
        raise Refusal(f"“{name}” is not a format to read as. Choose one of {', '.join(names)}.")
