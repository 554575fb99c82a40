"""Tables that Movestep reads and does not write."""

import csv
import json


def json_table(path, sentences):
    with path.open("w", encoding="utf-8") as file:
        for number, (text, labels) in enumerate(sentences):
            row = {"uid": number, "post": {"sentence": text}, "Labels": list(labels)}
            file.write(json.dumps(row) + "\n")


def marks(path, sentences):
    rows = list(sentences)
    names = sorted({label for _, labels in rows for label in labels})
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["text", *names])
        table.writerows([text, *(int(name in labels) for name in names)] for text, labels in rows)


def shared_strings(path, sentences):
    """As Excel saves a workbook. An export has its texts in the cells."""
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "text", "labels"])
        for number, (text, labels) in enumerate(sentences, 1):
            sheet.write_row(number, 0, [number, text, "; ".join(labels)])


MAKERS = {
    "json-table": (".jsonl", json_table),
    "csv with marks": (".csv", marks),
    "xlsx from Excel": (".xlsx", shared_strings),
}
