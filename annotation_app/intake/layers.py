"""The further layers that files name, each with its kind and a scale with its order."""

from dataclasses import dataclass

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.records import Paths, Record

KIND_NAMES = {"labels": "a layer of labels", "spans": "a layer of spans", "scale": "a scale"}


@dataclass
class FileLayer:
    name: str
    place: str
    kind: str | None = None
    """None while it has only partial answers, which labels and scales have alike."""
    points: Paths = ()


class FileLayers:
    def __init__(self) -> None:
        self.by_key: dict[str, FileLayer] = {}
        self._keys: dict[tuple[str, str | None], str] = {}

    def note(self, name: str, kind: str | None, place: str) -> str:
        """Returns the key of the layer's name."""
        if (name, kind) not in self._keys:
            key = self._keys[name, kind] = name_key(name)
            known = key in self.by_key
            layer = self.by_key.setdefault(key, FileLayer(name, place, kind))
            if known and not fits(kind, layer.kind):
                raise Refusal(
                    f"“{name}” is {described(kind)} here, but {described(layer.kind)} in "
                    f"{layer.place}. Give two layers two names."
                )
            if kind and not layer.kind:
                layer.kind, layer.place = kind, place
        return self._keys[name, kind]

    def note_scales(self, record: Record) -> None:
        for name, points in record.scales.items():
            layer = self.by_key[self.note(name, "scale", record.place)]
            if points == layer.points:
                continue
            # Two exports of one project differ if it gained a point between them.
            shorter, longer = sorted((points, layer.points), key=len)
            remaining = map(name_key, longer)
            if not all(name_key(point) in remaining for point in shorter):
                raise Refusal(
                    f"the scale “{name}” has other points, or another order, than in "
                    f"{layer.place}. Give the same list everywhere."
                )
            layer.points = longer


def fits(kind: str | None, other: str | None) -> bool:
    return kind == other or (None in (kind, other) and "spans" not in (kind, other))


def described(kind: str | None) -> str:
    return KIND_NAMES[kind or "labels"]
