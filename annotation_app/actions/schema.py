"""Edits a project's labels. No edit rewrites or destroys an answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from annotation_app.actions.seats import withdraw_checks
from annotation_app.actions.shortcuts import keep_free_shortcut, set_shortcut
from annotation_app.database import locked
from annotation_app.errors import Conflict, NotFound, Refusal
from annotation_app.formats.label_paths import clean_name, name_key
from annotation_app.formats.limits import MAX_NAME_CHARS
from annotation_app.formats.outline import read_outline
from annotation_app.layers import form_of
from annotation_app.models import Annotation, Assignment, Label, Layer, Project, Resolution, User
from annotation_app.queries.jobs import import_is_running

MOST_LABELS = 2000
MOST_POINTS = 20
LONGEST_NOTE = 20_000
UNCHANGED = -1


@contextmanager
def next_version(project: Project) -> Iterator[int]:
    with locked(project.id) as current:
        # An import has matched its file's labels against the schema as it stands.
        if import_is_running(current):
            raise Conflict("An import is running. Change the labels when it has finished.")
        current.schema_version += 1
        yield current.schema_version
        labels = Label.objects.filter(layer__project=project, merged_into=None)
        retired = [label.id for label in labels.only("offered") if not label.active]
        if withdraw_checks(Assignment.objects.filter(project=project, question__in=retired)):
            current.pool_top_key = 1
        current.save(update_fields=["schema_version", "pool_top_key"])
    project.schema_version = current.schema_version


def add_label(
    *,
    project: Project,
    layer_id: int,
    name: str,
    parent: int | None = None,
    by: User | None = None,
    **notes: str,
) -> Label:
    with next_version(project) as version:
        layer = layer_of(project, layer_id)
        move = None if parent is None else _move(project, parent, layer)
        require_room(layer, 1)
        label = Label(layer=layer, parent=move, name=checked_name(name), **notes)
        _require_free_name(label)
        place(label, None)
        offer(label, version)
        if by:
            details = {"label": label.id, "name": label.name, "schema_version": version}
            project.log.create(by=by.username, action="add_label", details=details)
        return label


def add_outline(*, project: Project, layer_id: int, text: str) -> list[Label]:
    with next_version(project) as version:
        labels = plan_outline(project=project, layer_id=layer_id, text=text)
        for label in labels:
            if label.offered:
                label.save()
            else:
                offer(label, version)
        return labels


def plan_outline(*, project: Project, layer_id: int, text: str) -> list[Label]:
    """The labels that the text adds or first defines, unsaved, with moves before their steps.

    No label is moved, restored after retiring, or revived after a merge.
    """
    layer = layer_of(project, layer_id)
    known = by_name(layer)
    position = max((label.position for label in known.values()), default=0)
    changed: list[Label] = []
    for entry in read_outline(text):
        if entry.step is not None:
            require_steps_allowed(layer)
        move = None if entry.step is None else known[None, name_key(entry.move)]
        name = checked_name(entry.move if entry.step is None else entry.step)
        # A new move has no id yet, so its position stands in.
        key = ((move.id or -move.position) if move else None, name_key(name))
        if key not in known:
            if move and move.parent_id:
                raise Conflict(f"“{entry.move}” is now the step “{move.name}”.")
            position += 1
            known[key] = Label(layer=layer, parent=move, name=name, position=position)
            changed.append(known[key])
        label = known[key]
        if entry.definition and not label.definition:
            label.definition = entry.definition
            if label.id:
                changed.append(label)
    require_room(layer, sum(not label.id for label in changed))
    return changed


def by_name(layer: Layer) -> dict[tuple[int | None, str], Label]:
    """By move and name. The name of a merged label leads to its successor."""
    labels = {label.id: label for label in labels_of(layer.id)}
    merged = list(layer.labels.exclude(merged_into=None))
    successors: dict[int | None, int | None] = {label.id: label.merged_into_id for label in merged}
    known = {}
    for label in merged:
        move = label.former_parents[-1][0] if label.former_parents else None
        known[successors.get(move, move), name_key(label.name)] = labels[label.merged_into_id or 0]
    return known | {(label.parent_id, name_key(label.name)): label for label in labels.values()}


def change_label(
    *,
    project: Project,
    label_id: int,
    parent: int | None = UNCHANGED,
    position: int | None = None,
    retired: bool | None = None,
    covers_earlier_answers: bool = False,
    shortcut: str | None = None,
    **texts: str,
) -> None:
    with next_version(project) as version:
        label = _label(project, label_id)
        for name, text in texts.items():
            setattr(label, name, checked_name(text) if name == "name" else text)
        if shortcut is not None:
            set_shortcut(label, shortcut)
        moved = parent not in (UNCHANGED, label.parent_id)
        if moved:
            if parent == label.id or _steps(label):
                raise Conflict("A move that has steps cannot become a step. Move its steps first.")
            move = None if parent is None else _move(project, parent, label.layer)
            _set_parent(label, move, version)
        _require_free_name(label)
        if moved or position is not None:
            place(label, position)
        if covers_earlier_answers:
            label.offered = _joined([*label.offered, [0, label.offered[0][0]]])
        label.save()
        if retired:
            retire([label, *_steps(label)], version)
        elif retired is not None and not label.active:
            restore([label, *_steps(label)], label.offered[-1][1], version)


def merge_label(*, project: Project, label_id: int, into: int) -> None:
    """Answers keep the old id, which from now on reads as the other label."""
    with next_version(project) as version:
        label, target = _label(project, label_id), _label(project, into)
        if label == target or label.layer_id != target.layer_id:
            raise Refusal("Choose another label of the same layer to merge into.")
        if not target.active:
            raise Conflict(f"“{target.name}” is retired. Restore it first.")
        if target.parent_id and _steps(label):
            raise Conflict("A move that has steps can only be merged into another move.")
        twins = {name_key(step.name): step for step in _steps(target)}
        for step in _steps(label):
            if twin := twins.get(name_key(step.name)):
                _absorb(twin, step, version)
            else:
                step.parent = target
                place(step, None)
                step.save()
        _absorb(target, label, version)


def delete_label(*, project: Project, label_id: int) -> None:
    """Only while no answer can hold it. That needs no look at what anyone answered."""
    with next_version(project):
        label = _label(project, label_id)
        doomed = [label, *_steps(label)]
        if answered_since_offered(project, doomed):
            raise Conflict(
                f"Answers have been given since “{label.name}” was added. Retire or merge it."
            )
        Label.objects.filter(merged_into__in=doomed).delete()
        label.delete()


def answered_since_offered(project: Project, labels: list[Label]) -> bool:
    since = min(label.offered[0][0] for label in labels)
    answers = Annotation.objects.filter(assignment__project=project, schema_version__gte=since)
    decisions = Resolution.objects.filter(reviewer__project=project, schema_version__gte=since)
    return answers.exists() or decisions.exists()


def retire(labels: list[Label], version: int) -> None:
    for label in labels:
        label.offered = [[first, end or version] for first, end in label.offered]
    Label.objects.bulk_update(labels, ["offered"])
    Project.objects.filter(find_label__in=labels).update(find_label=None)


def restore(labels: list[Label], retired_in: int, version: int) -> None:
    """Those that were retired on their own, before the rest, stay retired."""
    for label in labels:
        if label.offered[-1][1] == retired_in:
            offer(label, version)


def offer(label: Label, version: int) -> None:
    """Ask about the label from this version on, and save it."""
    if label.parent and not label.parent.active:
        offer(label.parent, version)
    label.offered = _joined([*label.offered, [version, None]])
    keep_free_shortcut(label, label.shortcut)
    label.save()


def checked_name(name: str, of: str = "label") -> str:
    cleaned = clean_name(name)
    if not 0 < len(cleaned) <= MAX_NAME_CHARS:
        raise Refusal(f"A {of}'s name has 1 to {MAX_NAME_CHARS} characters: “{cleaned[:60]}”.")
    return cleaned


def require_room(layer: Layer, more: int) -> None:
    size = layer.labels.filter(merged_into=None).count() + more
    if form_of(layer) == "scale" and size > MOST_POINTS:
        raise Refusal(f"A scale can have {MOST_POINTS} points at most.")
    if size > MOST_LABELS:
        raise Refusal(f"A layer can have {MOST_LABELS:,} labels at most.")


def _set_parent(label: Label, move: Label | None, version: int) -> None:
    if label.parent_id:
        label.former_parents.append([label.parent_id, version])
    label.parent = move


def _absorb(target: Label, label: Label, version: int) -> None:
    target.offered = _joined(target.offered + label.offered)
    for note in ("definition", "examples", "edge_cases"):
        both = dict.fromkeys((getattr(target, note), getattr(label, note)))
        setattr(target, note, "\n".join(filter(None, both)))
    Project.objects.filter(find_label=label).update(find_label=target)
    Label.objects.filter(merged_into=label).update(merged_into=target)
    # Without a parent, so that deleting its old move cannot take it along.
    _set_parent(label, None, version)
    label.merged_into, label.merged_in = target, version
    label.save()
    # Only now is the merged label's shortcut free.
    keep_free_shortcut(target, target.shortcut, label.shortcut)
    target.save()


def _joined(ranges: list[list[int | None]]) -> list[list[int | None]]:
    joined: list[list[int | None]] = []
    for first, end in sorted(ranges, key=lambda pair: pair[0] or 0):
        last_end = joined[-1][1] if joined else 0
        if not joined or (last_end is not None and last_end < (first or 0)):
            joined.append([first, end])
        elif last_end is not None:
            joined[-1][1] = None if end is None else max(end, last_end)
    return joined


def place(label: Label, position: int | None) -> None:
    """Put the label at this place among its siblings, or last. The caller saves it."""
    row = _siblings(label)
    row.insert(len(row) if position is None else position, label)
    for number, each in enumerate(row):
        each.position = number
    Label.objects.bulk_update([each for each in row if each is not label], ["position"])


def _require_free_name(label: Label) -> None:
    for other in _siblings(label):
        if name_key(other.name) == name_key(label.name):
            advice = "Merge the two, or use another name." if other.active else "It is retired."
            raise Conflict(f"There is already a label “{other.name}” here. {advice}")


def labels_of(layer_id: int, **filters: object) -> list[Label]:
    rows = Label.objects.filter(layer=layer_id, merged_into=None, **filters)
    return [label for label in rows.order_by("position", "id") if label.offered]


def _siblings(label: Label) -> list[Label]:
    return [other for other in labels_of(label.layer_id, parent=label.parent) if other != label]


def _steps(move: Label) -> list[Label]:
    return labels_of(move.layer_id, parent=move)


def layer_of(project: Project, layer_id: int) -> Layer:
    layer = project.layers.filter(pk=layer_id).first()
    if layer is None:
        raise NotFound("This project has no such layer.")
    return layer


def _label(project: Project, label_id: int) -> Label:
    label = Label.objects.filter(layer__project=project, pk=label_id, merged_into=None).first()
    if label is None or not label.offered:
        raise NotFound("This project has no such label.")
    return label


def require_steps_allowed(layer: Layer) -> None:
    if form_of(layer) == "scale":
        raise Refusal("A scale is a plain list of points. It cannot have steps.")


def _move(project: Project, label_id: int, layer: Layer) -> Label:
    require_steps_allowed(layer)
    move = _label(project, label_id)
    if move.parent_id or move.layer_id != layer.id:
        raise Refusal("A step belongs under a move of the same layer; a schema has two levels.")
    if not move.active:
        raise Conflict(f"“{move.name}” is retired. Restore it first.")
    return move
