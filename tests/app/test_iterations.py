from datetime import timedelta

import numpy as np
import pytest
from django.conf import settings
from django.utils import timezone

from annotation_app.actions import jobs
from annotation_app.jobs.runner import run_job
from annotation_app.learning import feature_cache, labels
from annotation_app.models import Assignment, Job, Unit, Worker
from tests.support.corpora import labelled, sentences, truth


@pytest.fixture
def planned(monkeypatch):
    """What each iteration passes to the learner."""
    calls, plan = [], labels.plan_iteration
    monkeypatch.setattr(
        labels, "plan_iteration", lambda **given: calls.append(given) or plan(**given)
    )
    return calls


def test_retraining_pre_annotates_the_next_batch_and_is_scored(begin, lead, ann):
    begin(900)
    lead.settle()
    for _ in range(3):
        ann.work(truth, 50)
        lead.settle()
    batch = [unit for unit in ann.work(truth, 50) if unit["suggestion"]]
    tops = [unit["suggestion"][str(ann.layer)]["scores"][0]["label"] for unit in batch]
    right = [top == ann.ids[truth(unit)[0]] for top, unit in zip(tops, batch, strict=True)]
    assert len(batch) == 40 and np.mean(right) > 0.8

    first, *_, last = lead.get("iterations")
    assert first["evaluation"]["auc"]["value"] is None and first["evaluation"]["auc"]["reason"]
    assert (last["number"], last["answered_units"], last["queued"]) == (4, 150, 50)
    auc = last["evaluation"]["auc"]
    assert (last["evaluation"]["basis"], auc["n"]) == ("reference", 30)
    assert 0.5 < auc["low"] <= auc["value"] <= auc["high"]


def test_a_dispute_is_left_out_of_training_and_scored_against_each_side(lead, planned):
    lead.import_lines(
        [
            labelled(line, "Other", step, annotator=name)
            for line in sentences(200)
            for name, step in (("kim", "Offer/Pay"), ("lee", "Offer/Leave"))
        ]
    )
    lead.start()
    (call,) = planned
    first = dict(zip(call["tree"].names, call["answers"].targets[0], strict=True))
    assert [first[name] for name in ("Other", "Offer", "Offer/Pay", "Skills")] == [1, 1, -1, 0]
    reference = call["reference"]
    assert len(reference.answers.units) == 2 * Unit.objects.filter(key__lt=0.15).count()
    assert reference.weights.sum() == pytest.approx(200)


def test_active_learning_is_never_offered_the_reserve(begin, lead, planned):
    begin(400)
    lead.settle()
    assert len(planned[0]["pool"]) == Unit.objects.filter(key__gte=0.15).count()


def test_coding_everything_goes_in_document_order(begin, lead, ann):
    begin(30, goal="code_all", batch_size=10)
    lead.settle()
    assert [unit["document"] for unit in ann.work(truth)] == [f"doc-{n}" for n in range(30)]


def test_retraining_on_request_does_not_pile_up_batches(begin, lead, ann):
    begin(150, batch_size=20)
    for _ in range(3):
        assert lead.post("iterations")["id"] == lead.post("iterations")["id"]
        lead.settle()
    assert [iteration["queued"] for iteration in lead.get("iterations")] == [20, 0, 0]


def test_a_failing_model_shows_its_error_and_the_queue_still_serves(begin, lead, ann, monkeypatch):
    monkeypatch.setattr(jobs, "RETRY_DELAY", timedelta())
    with monkeypatch.context() as patch:
        patch.setattr(labels, "plan_iteration", lambda **_: 1 / 0)
        begin(80)
        failed = lead.settle()[0]
        assert (failed["state"], failed["attempts"]) == ("failed", 3)
        assert "ZeroDivisionError" in failed["error"]
        assert len(ann.work(truth, 30)) == 30
        assert Job.objects.filter(kind="iteration").count() == 1
    lead.post(f"jobs/{failed['id']}/retry")
    assert lead.settle()[0]["state"] == "done"


def test_a_corrupt_cache_is_rebuilt(begin, lead, ann):
    begin(40)
    lead.settle()
    cached = [path for path in (settings.MOVESTEP_HOME / "cache").rglob("*") if path.is_file()]
    for path in cached:
        path.write_bytes(path.read_bytes()[:20])
    feature_cache._latest.clear()
    lead.post("iterations")
    assert cached and lead.settle()[0]["state"] == "done"


def test_a_job_that_is_delivered_twice_runs_once(begin, ann):
    begin(20)
    job = Job.objects.get(kind="iteration")
    assert [run_job(job.id), run_job(job.id)] == [True, False]
    assert Assignment.objects.count() == 20


def test_a_dead_workers_job_shows_as_failed_and_its_worker_is_fenced_off(begin, lead):
    begin(20)
    stale = jobs.claim_job(job_id=Job.objects.get(kind="iteration").id)
    Job.objects.filter(pk=stale.pk).update(lease_until=timezone.now() - timedelta(seconds=6))
    shown = lead.get("jobs")["jobs"][0]
    assert shown["state"] == "failed" and "worker stopped" in shown["error"]

    jobs.recover_abandoned_jobs()
    Job.objects.update(run_after=timezone.now())
    assert jobs.claim_job(job_id=stale.pk).attempts == 2
    with pytest.raises(jobs.LostLease):
        jobs.renew_lease(stale)
    jobs.finish_job(job=stale)
    assert lead.get("jobs")["jobs"][0]["state"] == "running"


def test_a_lane_without_a_recent_heartbeat_is_reported(lead):
    Worker.objects.create(name="a", lane="files", seen_at=timezone.now())
    Worker.objects.create(name="b", lane="models", seen_at=timezone.now() - timedelta(seconds=6))
    assert lead.get("jobs")["missing_workers"] == ["models"]


def test_the_demo_fills_every_page_and_says_what_it_is(admin):
    demo = admin.inside(admin.post("/demo")["id"])
    assert {job["state"] for job in demo.settle()} == {"done"}
    assert demo.get("")["synthetic"] is True
    assert demo.get("iterations")[-1]["evaluation"]["auc"]["value"] > 0.8
    assert 0.5 < demo.get("agreement")["fine"]["mean"]["cohen"]["value"] < 1
    assert [bool(each["units"]) for each in demo.get("agreement/trend")] == [True] * 3
    assert demo.get("discussions") and demo.get("adjudication")["units"]
    assert demo.get("annotator-models")["result"]["tested"] > 300
    assert set(demo.get("findings")["result"]["compared_across"]) == {"year", "sector"}
    assert demo.get("auto-coding/plan")["hoped"]["units"] > 300
    assert demo.get("cost")["forecast"]["effort"]
    assert any(unit["suggestion"] for unit in demo.claim(hold=3))
    lines = demo.export(labels="annotators", answered_only=True)
    assert all(
        line["meta"]["synthetic"] and "model-labelled" in line["annotator"] for line in lines
    )
