"""Throwaway PostgreSQL and Redis servers on loopback. Each gives None if it is not installed."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.server import free_port


@contextmanager
def scratch_postgresql():
    # Debian keeps the server's programs off the path.
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
    )
    if found is None:
        yield None
        return
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="movestep-postgres-") as folder:

        def pg_ctl(*arguments):
            command = [found, "--silent", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        port = free_port()
        pg_ctl("initdb", "-o", "--username=movestep --auth=trust --encoding=UTF8 --no-sync")
        pg_ctl("start", "--log", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://movestep@127.0.0.1:{port}/postgres"
        finally:
            pg_ctl("stop", "--mode", "immediate")


@contextmanager
def scratch_redis():
    if shutil.which("redis-server") is None:
        yield None
        return
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            server.terminate()
