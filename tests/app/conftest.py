"""The app in this process, reached through its HTTP API, with a fixed cast."""

import random
from contextlib import nullcontext
from unittest.mock import Mock

import httpx
import pytest
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

from annotation_app.actions.links import create_setup_link
from annotation_app.jobs import runner
from annotation_app.jobs.runner import run_job
from annotation_app.models import Lane, projects
from annotation_app.queries.jobs import due_jobs
from tests.support.api import Person
from tests.support.corpora import OUTLINE, sentences


class InProcess:
    def __init__(self):
        self.transport = httpx.WSGITransport(app=get_wsgi_application())

    def client(self):
        return httpx.Client(transport=self.transport, base_url="http://localhost")

    def run_jobs(self):
        while any(run_job(job.id) for lane in Lane for job in due_jobs(lane)):
            pass


@pytest.fixture(autouse=True)
def seeded(request, monkeypatch):
    """A test draws the same samples on every run, and no two projects share a seed."""
    monkeypatch.setattr(
        projects, "secrets", Mock(randbits=random.Random(request.node.nodeid).getrandbits)
    )
    random.seed(0)


@pytest.fixture
def site(db, monkeypatch):
    # A job's lease is renewed from a thread, which would wait for the test's transaction.
    monkeypatch.setattr(runner, "repeating", lambda *_: nullcontext())
    # A request would otherwise close the connection that holds the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield InProcess()
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def admin(site):
    return Person.through_link(site, create_setup_link(), "admin")


@pytest.fixture
def lead(admin):
    """Leads a project that has labels and no documents. Not an admin, and does not code."""
    owner = admin.create_project(multiple=True)
    lead = owner.invite("lead", "lead")
    lead.delete(f"members/{owner.id}")
    lead.patch(f"members/{lead.id}", codes=False)
    lead.define(OUTLINE)
    return lead


@pytest.fixture
def ann(lead):
    return lead.invite("ann")


@pytest.fixture
def bob(lead):
    return lead.invite("bob")


@pytest.fixture
def begin(lead):
    """Start the project on so many invented sentences, without running its first iteration."""

    def started(units, **settings):
        lead.patch("", **settings)
        lead.import_lines(sentences(units))
        lead.post("start")

    return started
