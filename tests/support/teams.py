"""Projects in which several people have answered."""

import random

from tests.support.corpora import CUES, labelled, sentences, truth


def import_two_coders(lead, count):
    """Returns each coder's step by document."""
    rng = random.Random(1)
    lines = sentences(count)
    steps = {
        name: {
            line["id"]: truth(line)[0] if rng.random() < 0.8 else rng.choice(list(CUES))
            for line in lines
        }
        for name in ("kim", "lee")
    }
    lead.import_lines(
        [
            labelled(line, steps[name][line["id"]], annotator=name)
            for name in steps
            for line in lines
        ]
    )
    return steps


def import_answers(lead, *units, **keys):
    """Each unit maps annotators to their labels. Returns the units' ids."""
    lines = sentences(len(units), prefix=f"given{lead.get('units')['total']}")
    lead.import_lines(
        [
            labelled(line, *labels, annotator=name, **keys)
            for line, answers in zip(lines, units, strict=True)
            for name, labels in answers.items()
        ]
    )
    return [unit["id"] for unit in lead.get("units", limit=200, only_own=True)["units"]][
        -len(units) :
    ]


def resolve(reviewer, unit, *paths, expect=None, **fields):
    version = reviewer.schema()["version"]
    answer = {str(reviewer.layer): {"labels": [reviewer.ids[path] for path in paths]}}
    body = {"answer": answer, "schema_version": version} | fields
    return reviewer.put(f"units/{unit}/resolution", expect, **body)


def final_units(lead):
    return [unit for line in lead.export() for unit in line["units"]]


def row_of(rows, name):
    return next(row for row in rows if row["name"] == name)


def ids_by_name(lead):
    return {row["name"]: row["id"] for row in lead.get("progress")["annotators"]}


def answer_in_reading(person, unit, *paths, **fields):
    body = person.submission({"id": None}, *paths, hold=0, unit=unit, **fields)
    del body["assignment"]
    return person.post("annotations", **body)
