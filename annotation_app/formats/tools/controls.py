"""Which questions a tool's project asked, and which layer each becomes."""

from collections.abc import Collection

from annotation_app.formats.label_paths import name_key
from annotation_app.formats.limits import MAX_LAYERS, checked_layer
from annotation_app.formats.notes import Notes
from annotation_app.formats.records import Paths
from annotation_app.formats.tools.entries import Said


class Controls:
    """No tool exports its configuration, so this is gathered from all the answers."""

    def __init__(self) -> None:
        self.labels: dict[str, dict[str, None]] = {}
        self.spans: dict[str, dict[str, None]] = {}
        self.highest: dict[str, int] = {}
        """Of each rating."""
        self.checks_texts = False
        self.first_labels: str | None = None
        self.first_spans: str | None = None
        self.further: dict[tuple[str, str], str] = {}
        """Each layer's name, by its kind and control."""
        self.scales: dict[str, Paths] = {}

    @property
    def about_whole_texts(self) -> bool:
        return bool(self.labels or self.highest or self.checks_texts)

    def note(self, said: Said) -> None:
        for control, paths in said.labels.items() if said.labels else ():
            self.labels.setdefault(control, {}).update(dict.fromkeys(paths))
        for control, spans in said.spans.items() if said.spans else ():
            self.spans.setdefault(control, {}).update((span.label, None) for span in spans)
        for control, rating in said.ratings.items():
            self.highest[control] = max(rating, self.highest.get(control, 0))
        if said.verdicts and any(stretch is None for stretch, _ in said.verdicts):
            self.checks_texts = True

    def settle(self, preferred: Collection[str], notes: Notes) -> None:
        self.first_labels = min(self.labels, key=lambda each: each not in preferred, default=None)
        self.first_spans = next(iter(self.spans), None)
        others = [("labels", each) for each in self.labels if each != self.first_labels]
        others += [("spans", each) for each in self.spans if each != self.first_spans]
        others += [("scale", each) for each in self.highest]
        # A new project's first two layers have these names.
        taken = {"labels", "spans"}
        for kind, control in others:
            if len(self.further) == MAX_LAYERS - 2:
                notes.lose(f"controls beyond a project's {MAX_LAYERS} layers", control)
                continue
            name, number = checked_layer(control.strip() or kind), 1
            while name_key(name) in taken:
                name = checked_layer(f"{control} {(number := number + 1)}")
            taken.add(name_key(name))
            self.further[kind, control] = name
            notes.remark("controls that became further layers", name)
            if kind == "scale":
                self.scales[name] = tuple(map(str, range(1, self.highest[control] + 1)))
