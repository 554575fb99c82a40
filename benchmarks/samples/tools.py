"""Invented exports of other annotation tools, with one answer for each sentence."""

import csv
import json
import zipfile

TIME = "2026-01-01T00:00:00Z"


def _write_lines(path, lines):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)


def _write_array(path, values):
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        file.writelines(",\n" * bool(n) + json.dumps(value) for n, value in enumerate(values))
        file.write("]")


def _taxonomy(labels):
    return {"taxonomy": [label.split("/") for label in labels]}


def label_studio(path, sentences):
    def task(number, text, labels):
        result = {"from_name": "codes", "type": "taxonomy", "value": _taxonomy(labels)}
        annotation = {"completed_by": 1, "result": [result]}
        return {"id": number, "data": {"text": text}, "annotations": [annotation]}

    _write_array(path, (task(number, *pair) for number, pair in enumerate(sentences)))


def label_studio_table(path, sentences):
    header = "annotation_id annotator codes created_at id lead_time text updated_at"
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(header.split())
        for number, (text, labels) in enumerate(sentences):
            codes = json.dumps([_taxonomy(labels)])
            table.writerow([number, 1, codes, TIME, number, 3.5, text, TIME])


def doccano(path, sentences):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("script.jsonl", "w") as file,
    ):
        for number, (text, labels) in enumerate(sentences):
            line = {"id": number, "text": text, "label": labels, "Comments": []}
            file.write(f"{json.dumps(line)}\n".encode())


def prodigy(path, sentences):
    lines = (
        {"text": text, "_input_hash": number, "accept": labels, "answer": "accept"}
        for number, (text, labels) in enumerate(sentences)
    )
    _write_lines(path, lines)


def dataturks(path, sentences):
    _write_lines(path, ({"content": t, "annotation": {"labels": own}} for t, own in sentences))


MAKERS = {
    "label-studio": (".json", label_studio),
    "label-studio CSV": (".csv", label_studio_table),
    "doccano": (".zip", doccano),
    "prodigy": (".jsonl", prodigy),
    "dataturks": (".json", dataturks),
}
