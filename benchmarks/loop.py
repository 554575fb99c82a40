"""The loop's speed at 63,504 units and 72 labels, over HTTP, against `movestep serve`."""

import compileall
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

import annotation_app
import ml_service
from benchmarks import replay, synthetic
from benchmarks.figures import Figure
from tests.support.api import jsonl, wait_for
from tests.support.corpora import labelled
from tests.support.server import Install

ANNOTATED = 20_000
CYCLES = 500
CROWD_CYCLES = 250


def measure(corpora):
    # As pip does when it installs, and Python on a first start where it may write.
    for package in (annotation_app, ml_service):
        compileall.compile_dir(package.__path__[0], quiet=1)
    truth = dict(synthetic.sentences())
    lines = [{"id": f"s{number}", "text": text} for number, text in enumerate(truth)]
    with Install() as install:
        seconds, _ = timed(lambda: install.serve().client().get("/"))
        yield Figure("Empty database to first page, s", seconds, at_most=2.4)
        admin = install.create_admin()
        lead = new_project(admin)
        wait_for(lambda: not lead.get("jobs")["missing_workers"])
        yield Figure("Idle memory before any training, all processes, MB", memory(install), 200)

        yield Figure("Import 63,504, s", timed_import(lead, lines), at_most=3)
        yield from files(admin, lines, truth)
        yield from annotation(lead, truth)
    if corpora:
        yield from replay.measure(corpora / "mulms_az" / "train.jsonl")


def files(admin, lines, truth):
    texts = list(truth)
    ads = [{"text": " ".join(texts[first : first + 36])} for first in range(0, len(texts), 36)]
    seconds = timed_import(new_project(admin), ads)
    yield Figure("Import 63,504 as 1,764 documents to be split, s", seconds, at_most=3)

    project = new_project(admin)
    annotated = [labelled(line, *truth[line["text"]]) for line in lines[:ANNOTATED]]
    yield Figure("Import 20,000 annotated, s", timed_import(project, annotated), at_most=3)
    project.import_lines(lines[ANNOTATED:])
    for name, options in {
        "final labels": {"answered_only": True},
        "each annotator's": {"answered_only": True, "labels": "annotators"},
        "CSV": {"answered_only": True, "format": "csv"},
        "with the 43,504 unanswered": {},
    }.items():
        seconds, response = timed(project.request, "GET", "export", params=options)
        assert response.content.count(b"\n") >= ANNOTATED
        yield Figure(f"Export 20,000 annotated, {name}, s", seconds, at_most=1.5)


def annotation(lead, truth):
    coders = [lead.invite(f"coder{number}") for number in range(8)]
    lead.start()
    times = cycles(coders[0], truth, CYCLES)
    yield Figure("Save two labels and get the next unit, p50 ms", statistics.median(times), 15)
    slowest = statistics.quantiles(times, n=20)[-1]
    yield Figure("The same, with the retraining that it sets off, p95 ms", slowest, at_most=50)

    with ThreadPoolExecutor(len(coders)) as pool:
        seconds, _ = timed(list, pool.map(lambda c: cycles(c, truth, CROWD_CYCLES), coders))
    rate = len(coders) * CROWD_CYCLES / seconds
    yield Figure("8 annotators without pause, cycles a second, no errors", rate, at_least=100)

    lead.settle()
    lead.post("iterations")
    assert {job["state"] for job in lead.settle()} == {"done"}
    last = lead.get("iterations")[-1]
    yield Figure(f"Retrain on {last['answered_units']:,} answers and queue, s", last["seconds"], 5)


def cycles(coder, truth, count):
    """Milliseconds for each request that saves an answer and returns the next unit."""
    coder.schema()
    (unit,), times = coder.claim(), []
    for _ in range(count):
        seconds, saved = timed(coder.answer, unit, *truth[unit["text"]], hold=1, fresh=False)
        (unit,) = saved["queue"]["assignments"]
        times.append(1000 * seconds)
    return times


def new_project(admin):
    project = admin.create_project(multiple=True)
    project.patch(f"members/{project.id}", codes=False)
    project.define(synthetic.OUTLINE)
    return project


def timed_import(project, lines):
    """From the start of the upload until the documents are there."""
    content = jsonl(lines).encode()
    began = time.perf_counter()
    path = f"imports/{project.upload({'corpus.jsonl': content}, start=True)['id']}"
    wait_for(lambda: project.get(path)["job"]["state"] in ("done", "failed"), pause=0.05)
    seconds = time.perf_counter() - began
    assert project.get(path)["summary"]["documents"] == len(lines)
    return seconds


def timed(function, *arguments, **options):
    began = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - began, result


def memory(install):
    parents = [psutil.Process(process.pid) for process in (install.web, install.worker) if process]
    family = [*parents, *(child for parent in parents for child in parent.children())]
    return sum(process.memory_info().rss for process in family) / 2**20
