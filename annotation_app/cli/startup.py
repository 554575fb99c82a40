"""Brings Django and the database up for the commands that need them."""

import os

import django
from django.apps import apps
from django.db import OperationalError, connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

from annotation_app.errors import Refusal

MIGRATION_LOCK = 0x6D767370
APPS_WITH_TABLES = ("annotation_app", "axes", "sessions")
"""Django's permissions and content types are not used, so their tables are not made."""


def open_database(*, migrate: bool) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotation_app.settings"
    django.setup()
    if not migrate:
        return
    try:
        connection.ensure_connection()
    except OperationalError as error:
        setting = "DATABASE_URL" if connection.vendor == "postgresql" else "MOVESTEP_HOME"
        raise Refusal(f"{setting}: cannot open the database: {str(error).strip()}") from error
    if connection.vendor == "postgresql":
        # The web process and the workers start together, and only one may migrate.
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    executor = MigrationExecutor(connection)
    latest = [node for node in executor.loader.graph.leaf_nodes() if node[0] in APPS_WITH_TABLES]
    plan = executor.migration_plan(latest)
    if not executor.loader.applied_migrations:
        _create_tables(executor, [migration for migration, _ in plan])
    elif plan:
        executor.migrate(latest)
    connection.close()


def _create_tables(executor: MigrationExecutor, migrations: list[Migration]) -> None:
    """Straight from the models, since replaying the migrations would double the first start."""
    executor.recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for name in APPS_WITH_TABLES:
            for model in apps.get_app_config(name).get_models():
                editor.create_model(model)
        for migration in migrations:
            executor.recorder.record_applied(migration.app_label, migration.name)
