"""A codebook as formats read and write it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LabelSchema:
    path: str
    definition: str = ""
    examples: str = ""
    edge_cases: str = ""
    shortcut: str = ""
    retired: bool = False


@dataclass(frozen=True)
class LayerSchema:
    name: str
    kind: str
    labels: tuple[LabelSchema, ...]
    """Each move, then its steps. A scale's points, lowest first."""
    multiple: bool = False
    first: bool = False
    """Its answers are a unit's `labels` or a record's `spans`, and not under `layers`."""


Schema = tuple[LayerSchema, ...]
