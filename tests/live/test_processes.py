"""Starting, stopping and killing the processes of an install that the test itself started."""

import json
import os
import signal
import stat
import subprocess
import sys

import psutil
import pytest

from tests.support.api import Person, jsonl, wait_for
from tests.support.corpora import OUTLINE, labelled, sentences, truth
from tests.support.server import Install


def workers(install):
    return psutil.Process((install.worker or install.web).pid).children()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_acknowledged_answers_and_sessions_outlive_a_killed_server(install):
    lead = install.serve().create_admin().create_project()
    lead.define(OUTLINE)
    lead.import_lines(sentences(20))
    lead.post("start")
    answered = {unit["document"] for unit in lead.work(truth, 7)}
    key = install.folder / "home" / "secret-key"
    before, children = key.read_text(), psutil.Process(install.web.pid).children()
    install.web.kill()
    install.web.wait()
    wait_for(lambda: all(map(is_gone, children)), 10)

    install.serve(worker=False)
    assert {line["id"] for line in lead.export(answered_only=True)} == answered
    assert key.read_text() == before and stat.S_IMODE(key.stat().st_mode) == 0o600
    assert install.log.read_text().count("/link/") == 1
    assert Person(install).get("/session")["needs_setup"] is False


def test_an_import_with_no_worker_says_so_and_runs_when_one_starts(install):
    lead = install.serve(worker=False).create_admin().create_project()
    waiting = lead.upload({"one.txt": "One line."}, start=True)
    assert waiting["job"]["state"] == "waiting"
    assert lead.get("jobs")["missing_workers"] == ["files", "models"]

    worker = install.spawn("worker")
    assert lead.settle()[0]["state"] == "done"
    wait_for(lambda: not lead.get("jobs")["missing_workers"])
    worker.terminate()
    wait_for(lambda: len(lead.get("jobs")["missing_workers"]) == 2, 15)


def test_a_worker_killed_in_mid_import_is_replaced_and_nothing_is_doubled(install):
    lead = install.serve().create_admin().create_project()
    path = f"imports/{lead.upload({'big.jsonl': sentences(40_000)}, start=True)['id']}"
    wait_for(lambda: lead.get(path)["job"]["progress"] > 0.25, pause=0.005)
    for worker in workers(install):
        os.kill(worker.pid, signal.SIGKILL)
    assert lead.get("")["counts"]["documents"] == 0

    wait_for(lambda: "worker stopped" in lead.get(path)["job"]["error"], pause=0.1)
    (job,) = lead.settle()
    assert (job["state"], job["attempts"]) == ("done", 2)
    assert lead.get("")["counts"] == {
        "documents": 40_000,
        "units": 40_000,
        "labels": 0,
        "members": 1,
    }


def test_the_demo_option_gives_the_first_admin_one_sample_project(install):
    admin = install.serve("--demo").create_admin()
    (project,) = admin.get("/projects")
    demo = admin.inside(project["id"])
    assert project["synthetic"] and demo.settle()[-1]["state"] == "done"
    assert demo.get("progress")["double_coded"] > 50 and demo.claim()


def test_a_port_in_use_is_named(install):
    install.serve(worker=False)
    second = install.run("serve", "--no-browser", "--port", install.port)
    assert second.returncode == 1 and f"127.0.0.1:{install.port}" in second.stderr


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL", "MOVESTEP_URL"])
def test_a_bad_setting_stops_the_start_and_is_named(install, name):
    install.environment[name] = "nonsense"
    stopped = install.run("serve", "--no-browser")
    assert stopped.returncode == 1 and stopped.stderr.startswith(f"movestep: {name}")


def test_a_first_start_makes_the_tables_that_the_migrations_would(tmp_path):
    script = """if True:
        import sys
        from django.core.management import call_command
        from django.db import connection
        from annotation_app.cli.startup import APPS_WITH_TABLES, open_database

        open_database(migrate=sys.argv[1] == "start")
        for app in APPS_WITH_TABLES:
            call_command("migrate", app, verbosity=0)
        look, cursor = connection.introspection, connection.cursor()
        for table in look.table_names():
            columns = look.get_table_description(cursor, table)
            rules = look.get_constraints(cursor, table).values()
            print(table, sorted(str((c.name, c.type_code, c.null_ok)) for c in columns))
            print(sorted(str((r["columns"], r["unique"], r["index"], r["check"])) for r in rules))
    """

    def tables(way):
        environment = os.environ | {"MOVESTEP_HOME": str(tmp_path / way), "DATABASE_URL": ""}
        return subprocess.check_output([sys.executable, "-c", script, way], env=environment)

    assert b"annotation_app_resolution" in (made := tables("start")) and made == tables("migrate")


def test_an_archive_moves_between_databases_through_the_command_line(install):
    """From SQLite to whichever database the tests run on."""
    lines = [
        labelled(line, *truth(line), "Other", annotator=name, meta={"b": 1, "a": "é"})
        for number, line in enumerate(sentences(30))
        for name in ("kim", "lee")[: 1 + number % 2]
    ]
    (source := install.folder / "a.jsonl").write_text(jsonl(lines))
    archive = install.folder / "a.movestep"
    with Install() as laptop:
        laptop.environment |= {"DATABASE_URL": "", "REDIS_URL": ""}
        laptop.run("import", source, "--project", "A")
        laptop.run("export", "--project", "A", "--out", archive)
    assert "Restored as “B”" in install.run("import", archive, "--project", "B").stdout
    exported = install.run("export", "--project", "B", "--labels", "annotators").stdout
    given = [(x["id"], x["annotator"], x["meta"], set(x["units"][0]["labels"])) for x in lines]
    found = map(json.loads, exported.splitlines())
    assert [
        (x["id"], x["annotator"], x["meta"], set(x["units"][0]["labels"])) for x in found
    ] == given
