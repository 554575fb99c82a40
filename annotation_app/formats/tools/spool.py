"""Holds a file's contents on disk between two passes, so that memory does not grow with them."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")

# A join with the grouped keys takes quadratic time, since SQLite builds no index for it.
_IN_GROUPS = """
    SELECT min(rowid) OVER (PARTITION BY key) AS first, value FROM held ORDER BY first, rowid
"""


class Spool(Generic[T]):
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def groups(self) -> Iterator[list[T]]:
        """The values of each key, in the order of their first appearance."""
        for _, rows in groupby(self._database.execute(_IN_GROUPS), itemgetter(0)):
            yield [pickle.loads(value) for _, value in rows]


@contextmanager
def spooled(keyed: Iterable[tuple[str, T]]) -> Iterator[Spool[T]]:
    # SQLite takes an empty name for a private file, which it deletes by itself.
    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE held (key TEXT, value BLOB)")
        rows = ((key, pickle.dumps(value)) for key, value in keyed)
        database.executemany("INSERT INTO held VALUES (?, ?)", rows)
        yield Spool(database)
