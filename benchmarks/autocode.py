"""Auto-coding, findings and the report at 63,504 units and 72 labels, over HTTP. With real corpora,
also whether their statistics hold."""

import time

from benchmarks import autocode_simulation, synthetic
from benchmarks.figures import Figure
from benchmarks.loop import new_project, timed
from tests.support.corpora import labelled
from tests.support.server import Install

ANSWERED = 6000


def measure(corpora):
    yield from speed()
    if corpora:
        yield from autocode_simulation.measure(corpora)


def speed():
    with Install() as install:
        install.environment["MOVESTEP_EMBEDDINGS"] = "off"
        lead = new_project(install.serve().create_admin())
        lead.patch(f"members/{lead.id}", codes=True)
        truth = _import_corpus(lead)
        lead.start()
        lead.work(lambda unit: truth[unit["text"]], 500)
        lead.settle()

        def job(path, **body):
            """Until the job has ended, which is before the retraining that it may ask for."""
            started = lead.post(path, **body)["id"]
            while (state := _state(lead, started)) in ("waiting", "running"):
                time.sleep(0.05)
            assert state == "done"

        yield Figure("Freeze a model, s", timed(job, "auto-coding/model")[0])
        for path in ("auto-coding/plan", "auto-coding/curve"):
            yield Figure(f"{path}, s", timed(lead.get, path)[0])
        yield Figure("Queue the checks, s", timed(lead.post, "auto-coding/checks")[0])
        seconds, _ = timed(job, "auto-coding", best_guess=True)
        yield Figure("Apply auto-codes to every unanswered unit, s", seconds, at_most=10)
        lead.settle()
        for path in ("auto-coding", "progress"):
            yield Figure(f"{path}, s", timed(lead.get, path)[0])
        seconds, _ = timed(lead.get, "units", state="auto_coded")
        yield Figure("List auto-coded units, ms", 1000 * seconds)
        yield Figure("Draw an audit, s", timed(lead.post, "auto-coding/audits")[0])
        seconds, _ = timed(lead.request, "GET", "export", params={"auto_codes": True})
        yield Figure("Export with auto-codes, s", seconds)
        yield Figure("Findings, across 12 sectors, s", timed(job, "findings")[0])
        yield Figure("Compare two annotators' models, s", timed(job, "annotator-models")[0])
        for format in ("html", "xlsx"):
            seconds, _ = timed(lead.request, "GET", "report", params={"format": format})
            yield Figure(f"The report as {format}, s", seconds)
        yield Figure("Undo the auto-codes, s", timed(lead.delete, "auto-coding")[0])


def _state(lead, job):
    return next(each["state"] for each in lead.get("jobs")["jobs"] if each["id"] == job)


def _import_corpus(lead):
    lines, truth = [], {}
    for number, (text, labels) in enumerate(synthetic.sentences(synthetic.UNITS + ANSWERED)):
        line = {"id": f"s{number}", "text": text, "meta": {"sector": f"sector {number % 12}"}}
        people = ("script-a", "script-b") if number < ANSWERED else ()
        lines += [labelled(line, *labels, annotator=name) for name in people] or [line]
        truth[text] = labels
    lead.import_lines(lines)
    return truth
