"""The project lock, and long reads that need none."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import connection, transaction
from django.db.models import QuerySet

from annotation_app.database.prepared import Slot, prepared
from annotation_app.errors import NotFound
from annotation_app.models import Project

_sqlite_turn = threading.Lock()


@prepared
def _project_for_update() -> QuerySet[Project]:
    return Project.objects.select_for_update(no_key=True).filter(pk=Slot("id"))


@contextmanager
def locked(project_id: int) -> Iterator[Project]:
    """A transaction in which nobody else changes the project, with its row as it is now.

    SQLite has one writer at a time anyway. Taking the same turns on PostgreSQL means that the
    queue's rules are reasoned about once, for both.
    """
    # SQLite makes a waiting writer sleep and try again, so this process's threads queue here
    # instead. One that is in a transaction already has the database, and must not wait for them.
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_turn if queues else nullcontext(), transaction.atomic():
        project = _project_for_update().first(id=project_id)
        if project is None:
            raise NotFound("There is no such project.")
        yield project


@contextmanager
def consistent_reads() -> Iterator[None]:
    """Every query sees the database as the first one did, and nobody has to wait for it."""
    if connection.in_atomic_block:
        yield
        return
    # Django's own transactions would take SQLite's write lock.
    level = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {level}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
