"""Label Studio: its JSON, and through `label_studio_rows` its JSON-MIN and CSV."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_items import Item
from annotation_app.formats.json_values import plain_value
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.tools import label_studio_rows
from annotation_app.formats.tools.assembly import assembled, entries_of
from annotation_app.formats.tools.entries import (
    Entry,
    Ids,
    Said,
    Sample,
    is_exchange,
    is_hand_made,
    objects_in,
    text_in,
    to_list,
    to_object,
)
from annotation_app.formats.tools.label_studio_results import Results, Task, annotator_of, text_key

NAME = "label-studio"

_LISTS = ("annotations", "completions", "predictions")
_TASKS_FOR_TEXT_KEY = 200


def recognises(sample: Sample) -> bool:
    return not is_exchange(sample) and (_are_tasks(sample) or label_studio_rows.recognises(sample))


def _are_tasks(sample: Sample) -> bool:
    if is_hand_made(sample) or any(task.keys() & {"label", "labels", "spans"} for task in sample):
        return False
    return any(
        isinstance(task.get("data"), dict) and "text" not in task and task.keys() & _LISTS
        for task in sample
    ) and not any(map(_lists_bare_labels, sample))


def _lists_bare_labels(task: dict[str, Any]) -> bool:
    given = task.get("annotations")
    return any(isinstance(each, str) for each in (given if isinstance(given, list) else [given]))


def records(items: Iterator[Item], sample: Sample, options: ReadOptions) -> Iterator[Record]:
    if not any(isinstance(task.get("data"), dict) and "annotator" not in task for task in sample):
        items = label_studio_rows.as_tasks(items, options.notes)
    if not (first := list(islice(items, _TASKS_FOR_TEXT_KEY))):
        return
    try:
        results = Results(text_key([_glance(task) for _, task in first], options), options)
    except Refusal as refusal:
        raise located(refusal, first[0][0]) from None
    read = partial(_entry, Ids(NAME), results, options.notes)
    yield from assembled(entries_of(chain(first, items), read), options, results.taxonomies)


def _glance(task: Any) -> Task:
    """Passes over faults, which are refused when their task's turn comes."""

    def objects(value: Any, key: str) -> list[dict[str, Any]]:
        listed = value.get(key) if isinstance(value, dict) else None
        return [e for e in listed if isinstance(e, dict)] if isinstance(listed, list) else []

    data = task.get("data") if isinstance(task, dict) else None
    results = [r for key in _LISTS for each in objects(task, key) for r in objects(each, "result")]
    return data if isinstance(data, dict) else {}, results


def _entry(ids: Ids, results: Results, notes: Notes, task: dict[str, Any], place: str) -> Entry:
    data = to_object(task.get("data"), "“data”")
    text = text_in(data, results.key) if results.key in data else ""
    meta = to_object(task.get("meta"), "“meta”") | data
    meta.pop(results.key, None)
    entry = Entry(ids.of(text, task.get("id")), text, plain_value(meta), place)
    for annotation in objects_in(task, "annotations") + objects_in(task, "completions"):
        if annotation.get("was_cancelled") or annotation.get("skipped"):
            said = Said(skipped=True)
        else:
            said = results.said(objects_in(annotation, "result"), entry)
        said.annotator = annotator_of(annotation.get("completed_by"))
        said.time = str(annotation.get("updated_at") or annotation.get("created_at") or "")
        entry.answers.append(said)
        notes.lose("ground-truth marks", place, count=bool(annotation.get("ground_truth")))
        notes.lose("reviews", place, len(to_list(annotation.get("reviews"), "reviews")))
    for prediction in to_list(task.get("predictions"), "predictions"):
        if not isinstance(prediction, dict):
            notes.lose("predictions that the file gives only by their id", place)
        elif given := objects_in(prediction, "result"):
            said = results.said(given, entry)
            said.time = str(prediction.get("created_at") or "")
            about = {"model": prediction.get("model_version"), "score": prediction.get("score")}
            known = {key: value for key, value in about.items() if value is not None}
            said.provenance = {"source": "model"} | plain_value(known)
            entry.answers.append(said)
    notes.lose("drafts", place, len(to_list(task.get("drafts"), "drafts")))
    if type(comments := task.get("comment_count")) is int:
        notes.lose("comments", place, max(comments, 0))
    return entry
