"""Many clients at once, against a real server and its workers."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import PASSWORD, Person
from tests.support.corpora import OUTLINE, sentences, truth
from tests.support.server import QUICK_AND_SEEDED, Install


@pytest.fixture(scope="module")
def crowd():
    """An admin, and eight people who can be added to a project."""
    with Install(QUICK_AND_SEEDED) as install:
        admin = install.serve().create_admin()
        lobby = admin.create_project()
        yield admin, [lobby.invite(f"coder{number}") for number in range(8)]
        assert "Traceback" not in install.log.read_text()


def project_for(crowd, units, **settings):
    admin, people = crowd
    lead = admin.create_project(**settings)
    lead.patch(f"members/{lead.id}", codes=False)
    lead.define(OUTLINE)
    lead.import_lines(sentences(units))
    for person in people:
        lead.post("members", username=person.name)
    lead.post("start")
    return lead, [person.inside(lead.project) for person in people]


def at_once(action, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(action, items))


def test_simultaneous_claims_get_different_units(crowd):
    _, coders = project_for(crowd, 8)
    assert len({hand[0]["unit"] for hand in at_once(lambda coder: coder.claim(), coders)}) == 8


def test_every_unit_gets_exactly_its_overlap_through_retraining_and_an_import(crowd):
    lead, coders = project_for(crowd, 220, overlap=2, batch_size=20)
    lead.upload({"more.jsonl": sentences(60, prefix="more")}, start=True)
    acknowledged = []
    for _ in range(2):
        for coder, units in zip(coders, at_once(lambda c: c.work(truth), coders), strict=True):
            acknowledged += [(coder.name, unit["document"]) for unit in units]
        assert {job["state"] for job in lead.settle()} == {"done"}

    stored = [(line["annotator"], line["id"]) for line in lead.export(labels="annotators")]
    assert sorted(stored) == sorted(acknowledged)
    assert Counter(Counter(name for _, name in stored).values()) == {2: 280}


def test_of_simultaneous_saves_a_retry_is_stored_once_and_one_rival_wins(crowd):
    _, (coder, *_) = project_for(crowd, 1)
    (unit,) = coder.claim()

    def send(body):
        return coder.http.post(coder.url("annotations"), json=body)

    retries = at_once(send, [coder.submission(unit, "Other")] * 8)
    assert [response.json()["revision"] for response in retries] == [1] * 8
    rivals = at_once(send, [coder.submission(unit, "Offer", base_revision=1) for _ in range(8)])
    assert sorted(response.status_code for response in rivals) == [200] + [409] * 7


def test_readers_and_the_queue_together_give_a_unit_exactly_its_overlap(crowd):
    lead, coders = project_for(crowd, 12, overlap=2)
    units = [unit["id"] for unit in lead.get("units")["units"]]

    def read_through(coder):
        bodies = [coder.submission({"id": 0}, "Other", unit=unit, hold=0) for unit in units]
        for body in bodies:
            del body["assignment"]
            coder.post("annotations", **body)

    at_once(lambda c: read_through(c) if c in coders[:5] else c.work(truth), coders)
    assert Counter(line["id"] for line in lead.export(labels="annotators")).total() == 24
    assert lead.get("progress")["double_coded"] == 12
    assert [len(unit["answers"]) for unit in lead.get("units")["units"]] == [2] * 12


def test_quotas_and_overlap_hold_with_everyone_at_work_at_once(crowd):
    lead, coders = project_for(crowd, 80, batch_size=10)
    people = [{"annotator": coder.id, "quota": 12} for coder in coders]
    lead.post("rounds", number=2, overlap=2, people=people)
    done = at_once(lambda coder: coder.work(truth), coders)
    assert [len(own) for own in done] == [12] * 8
    assert set(Counter(each["unit"] for own in done for each in own).values()) == {2}


def test_of_reviewers_who_resolve_a_unit_at_once_one_succeeds(crowd):
    lead, reviewers = project_for(crowd, 1)
    (unit,) = reviewers.pop().work(truth)
    for reviewer in reviewers:
        lead.patch(f"members/{reviewer.id}", role="reviewer")
    body = {"answer": {str(lead.layer): {"labels": []}}, "schema_version": lead.schema()["version"]}
    url = lead.url(f"units/{unit['unit']}/resolution")
    statuses = at_once(lambda reviewer: reviewer.http.put(url, json=body).status_code, reviewers)
    assert sorted(statuses) == [200] + [409] * 6


def test_an_invitation_admits_one_of_those_who_use_it_at_once(crowd):
    admin, _ = crowd
    secret = admin.create_project().post("invitations", role="lead")["url"].rpartition("/")[2]

    def join(name):
        credentials = {"username": name, "password": PASSWORD}
        return Person(admin.site).http.post(f"/api/links/{secret}", json=credentials).status_code

    assert sorted(at_once(join, ["one", "two", "three"])) == [200, 404, 404]
