"""A project that is ready to be auto-coded, and people who check it."""

from tests.support.corpora import labelled, sentences, truth


def prepare(lead, *, answered=200, unanswered=1200, reference_size=0):
    """Started, with a frozen model that has learned from imported answers. Returns the lines."""
    lines = sentences(answered + unanswered)
    lead.patch("", reference_size=reference_size, batch_size=5)
    given = [labelled(line, *truth(line), annotator="script") for line in lines[:answered]]
    lead.import_lines(given + lines[answered:])
    lead.post("start")
    freeze(lead)
    return lines


def freeze(lead):
    lead.post("auto-coding/model")
    lead.settle()
    status = lead.get("auto-coding")
    assert status["job"]["state"] == "done", status["job"]["error"]
    return status["model"]


def answer_checks(member, lead, *, wrong=lambda assignment: False, labels_of=truth):
    """Works until no check is queued, and returns those that they answered."""
    member.schema()
    paths, checks = {label: path for path, label in member.ids.items()}, []
    left = lead.get("auto-coding/plan")["checks_queued"]
    hand = member.claim() if left else []
    while len(checks) < left:
        assignment = hand[0]
        body = member.submission(assignment, *labels_of(assignment), fresh=False)
        if question := assignment["question"]:
            checks.append(assignment)
            right = any(
                f"{path}/".startswith(f"{paths[question]}/") for path in labels_of(assignment)
            )
            decision = "accepted" if right and not wrong(assignment) else "rejected"
            body["answer"] = {str(member.layer): {decision: [question]}}
        saved = member.post("annotations", **body, hold=int(len(checks) < left))
        hand = saved["queue"]["assignments"]
    return checks


def certify(lead, member, **options):
    """Asks for the checks that are worth making until there are none, and returns the plan."""
    while lead.post("auto-coding/checks", **options)["queued"]:
        answer_checks(member, lead)
    return lead.get("auto-coding/plan")


def apply(lead, **options):
    lead.post("auto-coding", **options)
    lead.settle()
    status = lead.get("auto-coding")
    assert status["job"]["state"] == "done", status["job"]["error"]
    return status["applied"]
