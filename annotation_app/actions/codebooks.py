"""Adds a codebook to a project's labels. What the project has already is never changed."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

from annotation_app.actions.layers import add_layer
from annotation_app.actions.schema import (
    LONGEST_NOTE,
    MOST_LABELS,
    by_name,
    checked_name,
    labels_of,
    layer_of,
    next_version,
    place,
    require_room,
    require_steps_allowed,
)
from annotation_app.actions.shortcuts import set_shortcut
from annotation_app.errors import Conflict, Refusal
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.formats.notes import Notes
from annotation_app.formats.schema import LabelSchema, LayerSchema, Schema
from annotation_app.intake.layers import described
from annotation_app.layers import KINDS, form_of
from annotation_app.models import Label, Layer, Project
from annotation_app.queries.codebook import codebook_of

NOTES = ("definition", "examples", "edge_cases", "shortcut")


@dataclass
class LabelOutcome:
    label: Label
    new: bool
    written: str
    """Its name in the codebook."""
    filled: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """The notes for which the codebook has another text."""


@dataclass
class LayerOutcome:
    layer: Layer
    new: bool = False
    unnamed: bool = False
    former_name: str | None = None
    becomes_multiple: bool = False
    labels: dict[int, LabelOutcome] = field(default_factory=dict)

    @property
    def changed(self) -> bool:
        own = self.new or self.former_name or self.becomes_multiple
        return bool(own) or any(each.new or each.filled for each in self.labels.values())


class _Undo(Exception):
    pass


def import_codebook(
    *,
    project: Project,
    schema: Schema,
    notes: Notes,
    layer_id: int | None = None,
    dry_run: bool = False,
) -> list[LayerOutcome]:
    """A dry run does the same and rolls it back, so that it cannot promise anything else.

    `layer_id` is for labels that the codebook puts in no layer.
    """
    outcomes = []
    with suppress(_Undo), next_version(project) as version:
        earlier = set(Label.objects.filter(layer__project=project).values_list("id", flat=True))
        schema = _with_known_spans_apart(project, schema, layer_id)
        for incoming in schema:
            if incoming.labels:
                _require_size(incoming)
                # A copy, since an edit notes its version on the project even if it is undone.
                outcome = _layer_for(copy(project), incoming, schema, layer_id)
                _take_multiple(outcome, incoming, notes)
                _Labels(outcome, earlier, version, notes).add(incoming.labels)
                outcomes.append(outcome)
        if dry_run or not any(outcome.changed for outcome in outcomes):
            raise _Undo
    return outcomes


def _with_known_spans_apart(project: Project, schema: Schema, chosen: int | None) -> Schema:
    """A project from another program has one tree of codes, and some of them came in as spans."""
    if len(schema) != 1 or schema[0].name or schema[0].kind:
        return schema
    codebook = codebook_of(project)
    spans = codebook.of_kind("spans")
    if chosen not in (None, codebook.main.id):
        return schema
    only = {*map(name_key, spans.paths.values())} - {*map(name_key, codebook.main.paths.values())}
    labels = schema[0].labels
    # A step that is new goes where its move is.
    in_spans = [
        not only.isdisjoint(map(name_key, (each.path, join_path(split_path(each.path)[0]))))
        for each in labels
    ]
    of_spans = tuple(label for label, there in zip(labels, in_spans, strict=True) if there)
    others = tuple(label for label, there in zip(labels, in_spans, strict=True) if not there)
    return replace(schema[0], labels=others), LayerSchema(spans.name, spans.kind, of_spans)


def _require_size(incoming: LayerSchema) -> None:
    if len({name_key(label.path) for label in incoming.labels}) > MOST_LABELS:
        raise Refusal(f"A layer can have {MOST_LABELS:,} labels at most.")
    if incoming.kind and incoming.kind not in KINDS:
        raise Refusal(
            f"“{incoming.kind[:40]}” is not a kind of layer. Use one of {', '.join(KINDS)}."
        )


def _layer_for(
    project: Project, incoming: LayerSchema, schema: Schema, chosen: int | None
) -> LayerOutcome:
    layers, kind = list(project.layers.order_by("id")), incoming.kind or "labels"
    first = next((layer for layer in layers if layer.kind == kind != "scale"), None)
    named = next((one for one in layers if name_key(one.name) == name_key(incoming.name)), None)
    if not incoming.name:
        named = layer_of(project, chosen) if chosen else first
    if named:
        if incoming.kind not in ("", named.kind):
            raise Conflict(
                f"“{named.name}” is {described(named.kind)} in this project, but "
                f"{described(incoming.kind)} in the codebook. Rename one of them."
            )
        return LayerOutcome(named, unnamed=not incoming.name)
    others = [other for other in schema if other is not incoming]
    if first and name_key(first.name) not in (name_key(o.name) for o in others if o.labels):
        untouched = name_key(first.name) == kind and not labels_of(first.id)
        reserved = any(other.first and (other.kind or "labels") == kind for other in others)
        if untouched and (incoming.first or not reserved):
            former, first.name = first.name, checked_name(incoming.name, "layer")
            first.save()
            return LayerOutcome(first, former_name=former)
        if incoming.first:
            return LayerOutcome(first)
    moves = [split_path(label.path)[0] for label in incoming.labels] if kind == "scale" else []
    points = list({name_key(move): move for move in moves}.values())
    name = incoming.name or kind.title()
    return LayerOutcome(add_layer(project=project, name=name, kind=kind, points=points), new=True)


def _take_multiple(outcome: LayerOutcome, incoming: LayerSchema, notes: Notes) -> None:
    layer = outcome.layer
    if incoming.multiple and not layer.multiple:
        if form_of(layer) != "labels" or labels_of(layer.id):
            notes.lose("settings that allow several labels per unit", layer.name)
        else:
            layer.multiple = outcome.becomes_multiple = True
            layer.save()


class _Labels:
    def __init__(
        self, outcome: LayerOutcome, earlier: set[int], version: int, notes: Notes
    ) -> None:
        self.layer, self.outcomes = outcome.layer, outcome.labels
        self.earlier, self.version, self.notes = earlier, version, notes
        self.known = by_name(self.layer)
        self.position = max((label.position for label in self.known.values()), default=-1)
        self.previous: Label | None = None

    def add(self, incoming: tuple[LabelSchema, ...]) -> None:
        for entry in incoming:
            move, step = split_path(entry.path)
            outcome = self._label(None, move, retired=entry.retired and not step)
            if step:
                require_steps_allowed(self.layer)
                if outcome.label.parent_id:
                    raise Conflict(f"“{move}” is now the step “{outcome.label.name}”.")
                outcome = self._label(outcome.label, step, retired=entry.retired)
            self._fill(outcome, entry)
        require_room(self.layer, 0)

    def _label(self, move: Label | None, name: str, *, retired: bool) -> LabelOutcome:
        key = (move.id if move else None, name_key(name))
        if key not in self.known:
            self.position += 1
            label = Label(
                layer=self.layer, parent=move, name=checked_name(name), position=self.position
            )
            if move and not move.active and not retired:
                self.notes.remark("new steps that are retired, because their move is", name)
                retired = True
            label.offered = [[self.version, self.version if retired else None]]
            if form_of(self.layer) == "scale":
                points = labels_of(self.layer.id)
                place(label, points.index(self.previous) + 1 if self.previous else 0)
            label.save()
            self.known[key] = label
        label = self.previous = self.known[key]
        return self.outcomes.setdefault(
            label.id, LabelOutcome(label, label.id not in self.earlier, name)
        )

    def _fill(self, outcome: LabelOutcome, entry: LabelSchema) -> None:
        label, filled = outcome.label, []
        for note in NOTES:
            text, own = getattr(entry, note), getattr(label, note)
            if len(text) > LONGEST_NOTE:
                raise Refusal(
                    f"A note on “{label.name}” has more than {LONGEST_NOTE:,} characters."
                )
            if not text or text.split() == own.split():
                continue
            if note in outcome.filled or (own and outcome.new):
                self.notes.lose(
                    "second notes for one label, which differ from the first", label.name
                )
            elif own:
                outcome.kept += [note] * (note not in outcome.kept)
            elif note != "shortcut":
                setattr(label, note, text)
                filled.append(note)
            elif self._takes_shortcut(label, text):
                filled.append(note)
        if filled:
            outcome.filled += filled
            label.save(update_fields=filled)

    def _takes_shortcut(self, label: Label, shortcut: str) -> bool:
        try:
            set_shortcut(label, shortcut)
        except Refusal as refusal:
            why = "another label has" if isinstance(refusal, Conflict) else "are not valid"
            self.notes.lose(f"shortcuts that {why}", f"{shortcut[:20]} for {label.name}")
        return bool(label.shortcut)
