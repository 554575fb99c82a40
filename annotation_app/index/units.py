"""A project's units in reading order. Their text and metadata are loaded on first use."""

import json
import re
import unicodedata
from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np
from django.db.models import TextField
from django.db.models.functions import Cast
from numpy.typing import NDArray

from annotation_app.models import Document, Project, Unit
from ml_service.data import Indices
from ml_service.tokens import TOKEN

Mask = NDArray[np.bool_]

# Latin, Greek and Cyrillic accents, and the vowel points of Hebrew and Arabic. Other scripts'
# marks are parts of their letters.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u0652]")


def folded(text: str) -> str:
    """For searching: without letter case, accents or differences in spacing."""
    if not text.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", bare).replace("’", "'")
    return " ".join(text.casefold().split())


class UnitIndex:
    def __init__(self, project: Project, version: int) -> None:
        self.version = version
        strata = dict(project.imports.exclude(stratum=None).values_list("id", "stratum"))
        self._documents = Document.objects.filter(project=project, source__in=strata)
        units = Unit.objects.filter(project=project, source__in=strata)
        names = ("document", "start", "end", "id", "source", "key")
        kinds = [(name, np.float64 if name == "key" else np.int64) for name in names]
        table = np.array(list(units.values_list(*names)), dtype=kinds)
        table = table[np.lexsort((table["end"], table["start"], table["document"]))]

        self.ids: Indices = table["id"].copy()
        self.documents: Indices = table["document"].copy()
        self.starts, self.ends, self.keys = table["start"], table["end"], table["key"].copy()
        self.strata = np.zeros(len(table), dtype=np.int64)
        for source, stratum in strata.items():
            self.strata[table["source"] == source] = stratum
        self.document_ids, self.document_rows = np.unique(self.documents, return_inverse=True)

        # A place at either end stands for every id outside the range.
        self._before = int(self.ids.min()) - 1 if len(table) else 0
        self._rows = np.full(self.ids.max(initial=0) - self._before + 2, -1, dtype=np.int32)
        self._rows[self.ids - self._before] = np.arange(len(table))

    def __len__(self) -> int:
        return len(self.ids)

    def rows_of(self, ids: Collection[int] | Indices) -> Indices:
        """-1 for a unit that the project does not have."""
        wanted = ids if isinstance(ids, np.ndarray) else np.fromiter(ids, np.int64)
        return self._rows.take(wanted - self._before, mode="clip").astype(np.int64)

    def among(self, ids: Collection[int] | Indices) -> Mask:
        rows, found = self.rows_of(ids), np.zeros(len(self), dtype=np.bool_)
        found[rows[rows >= 0]] = True
        return found

    def whole_documents(self, units: Mask) -> Mask:
        """Every unit of the documents that have one of these."""
        touched = np.zeros(len(self.document_ids), dtype=np.bool_)
        touched[self.document_rows[units]] = True
        return touched[self.document_rows]

    @cached_property
    def by_key(self) -> Indices:
        return np.argsort(self.keys)

    @cached_property
    def texts(self) -> list[str]:
        """Each unit's, folded."""
        whole = dict(self._documents.values_list("id", "text"))
        places = zip(self.documents.tolist(), self.starts.tolist(), self.ends.tolist(), strict=True)
        return [folded(whole[document][start:end]) for document, start, end in places]

    @cached_property
    def words(self) -> Indices:
        """In a script without spaces, each character counts as one."""
        return np.array(
            [
                len(text.split())
                if text.isascii()
                else sum(w[0].isalnum() for w in TOKEN.findall(text))
                for text in self.texts
            ],
            dtype=np.int64,
        )

    @cached_property
    def metadata(self) -> dict[str, dict[str, list[int]]]:
        """For each field and value, the places in `document_ids` of the documents that have it."""
        stored = dict(self._documents.values_list("id", Cast("meta", TextField())))
        alike: dict[str, list[int]] = {}
        for place, document in enumerate(self.document_ids.tolist()):
            alike.setdefault(stored[document], []).append(place)
        fields: dict[str, dict[str, list[int]]] = {}
        for meta, places in alike.items():
            for field, value in json.loads(meta).items():
                for each in dict.fromkeys(_as_texts(value)):
                    fields.setdefault(field, {}).setdefault(each, []).extend(places)
        return fields

    def with_metadata(self, field: str, value: str) -> Mask:
        having = np.zeros(len(self.document_ids), dtype=np.bool_)
        having[self.metadata.get(field, {}).get(value, [])] = True
        return having[self.document_rows]


def _as_texts(value: Any) -> list[str]:
    """A list counts as each of its items."""
    items = value if isinstance(value, list) else [value]
    return [
        item if isinstance(item, str) else json.dumps(item, ensure_ascii=False)
        for item in items
        if item not in (None, "")
    ]
