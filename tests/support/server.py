"""A real install in a scratch folder: `movestep serve`, and Celery workers on a server install."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg2

from tests.support.api import Person, wait_for

MOVESTEP = [sys.executable, "-m", "annotation_app.cli"]
QUICK_AND_SEEDED = [sys.executable, str(Path(__file__).with_name("quick_and_seeded.py"))]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Install(ExitStack):
    """An empty home and database: PostgreSQL with Redis where TEST_DATABASE_URL and
    TEST_REDIS_URL are set, else SQLite. Leaving it stops its processes and removes its data."""

    def __init__(self, command=MOVESTEP):
        super().__init__()
        self.command = command
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="movestep-")))
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "output.log"
        self.web = self.worker = None
        self.environment = os.environ | {
            "MOVESTEP_HOME": str(self.folder / "home"),
            "MOVESTEP_URL": "",
            "DATABASE_URL": self._new_database(os.environ.get("TEST_DATABASE_URL")),
            "REDIS_URL": os.environ.get("TEST_REDIS_URL", ""),
        }

    def _new_database(self, server):
        if not server:
            return ""
        name = f"movestep_test_{uuid.uuid4().hex[:12]}"

        def execute(statement):
            with closing(psycopg2.connect(server)) as connection:
                connection.autocommit = True
                connection.cursor().execute(statement)

        execute(f"CREATE DATABASE {name}")
        self.callback(execute, f"DROP DATABASE {name} WITH (FORCE)")
        return urlsplit(server)._replace(path=f"/{name}").geturl()

    def run(self, *arguments):
        """Run a command to its end."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def spawn(self, *arguments):
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.callback(process.wait, 30)
        self.callback(process.terminate)
        return process

    def serve(self, *arguments, worker=True):
        """Start the web process, with whatever runs the jobs on this kind of install."""
        if not worker:
            arguments += ("--no-worker",)
        self.web = self.spawn("serve", "--no-browser", "--port", str(self.port), *arguments)
        if worker and self.environment["REDIS_URL"]:
            self.worker = self.spawn("worker")
        with self.client() as http:
            wait_for(lambda: self._answers(http))
        return self

    def _answers(self, http):
        assert self.web.poll() is None, self.log.read_text()
        try:
            return http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    @property
    def setup_link(self):
        return re.findall(r"http\S+/link/\S+", self.log.read_text())[-1]

    def create_admin(self, name="lead"):
        return Person.through_link(self, self.setup_link, name)

    def client(self):
        client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self.callback(client.close)
        return client

    def run_jobs(self):
        """The install's own workers do that."""
