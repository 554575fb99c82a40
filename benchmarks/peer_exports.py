"""Real exports of Label Studio and doccano, in which scripts made the same known annotations.

Each is converted, imported, and imported once more, and every answer is compared with the truth.
"""

import json

from sklearn.metrics import cohen_kappa_score

from benchmarks.figures import Figure
from tests.support.server import Install

TEXTS = (
    "🚀 Join us as a welder in Leeds.",
    "Night shifts.\r\nWe need a nurse today.",
    "👩\u200d🔬 Cafe\u0301 chemist wanted,  pay is negotiable.",
    "Nobody labels this one.",
)
SPANS = (((15, 21), (25, 30), (10, 17)), ((15, 21), (23, 30), (10, 17)))
CODES = (
    (["Location required"], ["Schedule required", "Skills required"], ["Pay flexible"]),
    (["Location required"], ["Schedule required"], ["Pay offered"]),
)
CHOICES = (["Sure"], ["Sure", "Discuss"], ["Sure", "Discuss"])


def _label_studio():
    return {
        (f"Label Studio user {coder + 2}", TEXTS[item]): {
            *(f"{code.split()[0]}/{code}" for code in CODES[coder][item]),
            *(("clear", choice) for choice in CHOICES[item]),
            (*SPANS[coder][item], "JOB"),
        }
        for coder in range(2)
        for item in range(3)
    }


def _doccano(marks):
    return {(f"coder{c + 1}", TEXTS[item]): marks(c, item) for c in range(2) for item in range(3)}


_CLASSES = _doccano(lambda coder, item: set(CODES[coder][item]))
TRUTH = {
    **{f"label-studio/export.{end}": (3, _label_studio()) for end in ("json", "min.json", "csv")},
    **{f"doccano/text-classification.{e}.zip": (4, _CLASSES) for e in ("jsonl", "json", "csv")},
    "doccano/sequence-labeling.jsonl.zip": (4, _doccano(lambda c, i: {(*SPANS[c][i], "JOB")})),
}
"""For each file, how many of the texts it has, and what each annotator marked in each."""


def _answers(lines):
    found = {}
    for line in lines:
        for unit in line.get("units", ()):
            if "labels" in unit:
                marks = found.setdefault((line.get("annotator"), line["text"]), set())
                marks.update(unit["labels"])
                marks.update((s["start"], s["end"], s["label"]) for s in line.get("spans", ()))
                for name, layer in unit.get("layers", {}).items():
                    marks.update((name, label) for label in layer["labels"])
    return found


def _wrong(lines, truth):
    found = _answers(lines)
    return sum(found.get(key) != truth.get(key) for key in found | truth)


def _wrong_figures(lead, truth):
    """Each code's kappa is compared with scikit-learn's, and the spans' F1 with 2 of 3."""
    people = sorted({name for name, _ in truth})
    given = {mark for marks in truth.values() for mark in marks}
    expected, reported = {}, {}
    labels, spans = lead.schema()["layers"][:2]
    if codes := [mark for mark in given if isinstance(mark, str)]:
        rows = {row["id"]: row for row in lead.get("agreement", layer=labels["id"])["labels"]}
        for code in codes:
            decisions = ([code in truth[name, text] for text in TEXTS[:3]] for name in people)
            expected[code] = cohen_kappa_score(*decisions)
            reported[code] = rows[lead.ids[code]]["cohen"]["value"]
    if any("JOB" in mark for mark in given):
        expected["spans"] = 2 / 3
        reported["spans"] = lead.get("agreement", layer=spans["id"])["spans"]["exact_f1"]["value"]
    return sum(reported[k] is None or abs(reported[k] - expected[k]) > 1e-6 for k in expected)


def measure(folder):
    """`folder` has the subfolders `label-studio` and `doccano`."""
    with Install() as install:
        admin = install.serve().create_admin()
        for name, (count, truth) in TRUTH.items():
            path = (folder / name).resolve()
            converted = install.run("convert", path)
            assert converted.returncode == 0, converted.stderr
            lines = [json.loads(line) for line in converted.stdout.split("\n") if line]
            lead, files = admin.create_project(name), {path.name: path.read_bytes()}
            first, second = (lead.import_files(files)["summary"] for _ in range(2))
            again = second, lead.import_lines(lines)
            faults = {
                "wrong texts": len({line["text"] for line in lines} ^ set(TEXTS[:count]))
                + abs(first["documents"] - count),
                "wrong conversions": _wrong(lines, truth),
                "wrong imports": _wrong(lead.export(labels="annotators"), truth),
                "wrong agreement figures": _wrong_figures(lead, truth),
                "rows added again": sum(s[k] for s in again for k in ("units", "answers")),
            }
            for fault, value in faults.items():
                yield Figure(f"{name}: {fault}", value, at_most=0)
