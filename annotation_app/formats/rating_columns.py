"""What the columns of a table of ratings are for: by their names, and else by their cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.rating_table import Table, cell_key, column_key
from ml_service.agreement.whole import as_number

# Best first.
NAMES = {
    "annotator": "annotator coder rater annotatorid coderid raterid annotatorname workerid worker "
    "judge observer",
    "unit": "unit unitid sentenceid sentid segmentid itemid item id uid textid subject subjectid "
    "case caseid taskid # no nr number index row line",
    "document": "document documentid docid doc file filename paper article transcript",
    "text": "text sentence fulltext sentencetext segment utterance paragraph passage excerpt",
    "labels": "labels label move moves annotation rating code codes value score category answer "
    "class tag judgment judgement",
    "steps": "step steps finelabel sublabel",
}
FAMILIAR = frozenset(
    name for role in ("annotator", "unit", "document", "text") for name in NAMES[role].split()
)
_BESIDE = re.compile(
    r".*(comment|remark)s?\d*|(notes?|memo|date|time|timestamp|seconds|round|batch|gold|final"
    r"|consensus|majority|resolved|adjudicated|agree|agreed|agreement|match|total|mean|average)\??"
)
_NUMBERED = re.compile(r"(annotator|coder|rater|judge|observer)(\d+|[a-z])")
_ALIKE = 0.25
"""The share of a column's cells that must occur among the others', for it to be an annotator's."""
_FEW_ROWS = 5
_PROSE_CHARS = 20


@dataclass(frozen=True)
class Choices:
    """What the user says about a table."""

    roles: Mapping[str, str] = field(default_factory=dict)
    """An empty name says that no column has the role."""
    ignored: Sequence[str] = ()
    annotators: Sequence[str] | None = None
    missing: Sequence[str] | None = None


@dataclass(frozen=True)
class RatingColumns:
    roles: dict[str, str]
    annotators: list[str]
    """Empty for a long table, which has a row for each answer."""
    unknown: list[str]
    """The columns that nothing explains."""


def rating_columns(table: Table, choices: Choices, missing: frozenset[str]) -> RatingColumns:
    roles = {role: _find(table, name) for role, name in choices.roles.items() if name}
    chosen = list(dict.fromkeys(_find(table, name) for name in choices.annotators or ()))
    taken = {*roles.values(), *chosen, *(_find(table, name) for name in choices.ignored)}
    free = [name for name, cells in table.columns.items() if name not in taken and any(cells)]
    for role, keys in NAMES.items():
        if role == "annotator" and choices.annotators is not None:
            continue
        if role in choices.roles or (role in ("labels", "steps") and "annotator" not in roles):
            continue
        by_key = {column_key(name): name for name in reversed(free)}
        if found := next((by_key[key] for key in keys.split() if key in by_key), None):
            roles[role] = free.pop(free.index(found))
    free = [name for name in free if not _BESIDE.fullmatch(column_key(name))]
    if "annotator" in roles:
        return _long(table, roles, free, choices)
    if chosen:
        return RatingColumns(roles, chosen, [])
    return _wide(table, roles, free, missing, all_left=choices.annotators is not None)


def _long(table: Table, roles: dict[str, str], free: list[str], choices: Choices) -> RatingColumns:
    if "labels" not in roles and "steps" in roles:
        roles["labels"] = roles.pop("steps")
    prose = [name for name in free if _is_prose(table.columns[name]) and all(table.columns[name])]
    if "text" not in roles | dict(choices.roles) and "unit" not in roles and len(prose) == 1:
        roles["text"] = free.pop(free.index(prose[0]))
    if not roles.keys() & {"unit", "text"} and "document" in roles and len(free) < 2:
        roles["unit"] = roles.pop("document")
    if not roles.keys() & {"unit", "text"}:
        raise _unclear(table, "which column names the unit", "--column unit=HEADER")
    if "labels" not in roles and len(free) == 1:
        roles["labels"] = free.pop()
    namesake = name_key(f"{roles.get('labels')} (")
    rivals = [name for name in free if name_key(name).startswith(namesake)]
    if "labels" not in roles or (rivals and "labels" not in choices.roles):
        raise _unclear(table, "which column holds the answers", "--column labels=HEADER")
    return RatingColumns(roles, [], free)


def _wide(
    table: Table, roles: dict[str, str], free: list[str], missing: frozenset[str], *, all_left: bool
) -> RatingColumns:
    values = {name: _values(table.columns[name], missing) for name in free}
    free = [name for name in free if values[name]]
    if not all_left:
        _require_header(table, values)
        first = next(iter(table.columns))
        if first in free and len(free) > 2 and _are_ids(first, table.columns[first]):
            free.remove(first)
        # Labels can be long too, but then a colleague gives them as well.
        users = Counter(value for name in free for value in values[name])
        free = [
            name
            for name in free
            if not _is_prose(table.columns[name]) or any(users[one] > 1 for one in values[name])
        ]
    # A column that is called “label” is a long table's, or someone's final word.
    has_labels = not all_left and any(column_key(name) in NAMES["labels"].split() for name in free)
    if len(free) < 2 or has_labels:
        raise _unclear(
            table,
            "who gave which answer",
            "--column annotator=HEADER, or a column for each of two or more with --annotators",
        )
    if not all_left and (len(free) > 2 or len(table.numbers) >= _FEW_ROWS):
        _require_alike(table, {name: values[name] for name in free})
    return RatingColumns(roles, free, [])


def _values(cells: list[str], missing: frozenset[str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for cell, count in Counter(filter(None, cells)).items():
        if cell_key(cell) not in missing:
            for part in re.split(r"[;|\n]", cell):
                found[cell_key(part.strip())] += count
    return found


def _are_ids(name: str, cells: list[str]) -> bool:
    """No two are the same, and they are not measurements."""
    if name == "A" or _NUMBERED.fullmatch(column_key(name)) or len(set(cells)) < len(cells):
        return False
    numbers = [number for cell in cells if (number := as_number(cell)) is not None]
    if len(numbers) < len(cells):
        return len(cells) >= _FEW_ROWS or name == "column 1"
    return numbers == [numbers[0] + row for row in range(len(cells))] or name == "column 1"


def _is_prose(cells: list[str]) -> bool:
    return fmean(len(cell) for cell in cells if cell) >= _PROSE_CHARS


def _require_header(table: Table, values: Mapping[str, Counter[str]]) -> None:
    answers = {value for own in values.values() for value in own}
    titles = [cell_key(re.sub(r" \(\d+\)$", "", name)) for name in values]
    # Annotators may be called A, B and C, or 1, 2 and 3, and so may the labels.
    is_named = any(column_key(name) in FAMILIAR for name in table.columns)
    if titles and not is_named and answers.issuperset(titles[1:] or titles):
        raise Refusal(
            f"{table.name}: the first row seems to hold answers. Add a header row that names the "
            "annotators, or say with --annotators that it is one."
        )


def _require_alike(table: Table, values: Mapping[str, Counter[str]]) -> None:
    """A column of metadata must never pass for one more annotator."""
    groups: list[tuple[list[str], Counter[str]]] = []
    for name in sorted(values, key=lambda name: -values[name].total()):
        group = next((group for group in groups if _alike(values[name], group[1])), None)
        if group is None:
            groups.append(group := ([], Counter()))
        group[0].append(name)
        group[1].update(values[name])
    if len(groups) > 1 and not all(_NUMBERED.fullmatch(column_key(name)) for name in values):
        groups.sort(key=lambda group: -len(group[0]))
        raise Refusal(
            f"{table.name}: the cells of “{groups[1][0][0]}” are unlike those of "
            f"“{groups[0][0][0]}”, so it is not clear which columns are annotators. Name them with "
            "--annotators, or give the other a role with --column, such as document or ignore."
        )


def _alike(own: Counter[str], others: Counter[str]) -> bool:
    ours, theirs = _numbers(own), _numbers(others)
    if ours and theirs:
        # Measurements seldom recur, but they lie in the same range.
        return _within(ours, theirs) and (own.total() < 20 or _within(theirs, ours))
    return sum(count for value, count in own.items() if value in others) >= _ALIKE * own.total()


def _numbers(values: Counter[str]) -> dict[float, int] | None:
    found = {n: count for value, count in values.items() if (n := as_number(value)) is not None}
    return found if 2 * len(found) > len(values) else None


def _within(numbers: Mapping[float, int], others: Mapping[float, int]) -> bool:
    low, high = min(others), max(others)
    inside = sum(count for number, count in numbers.items() if low <= number <= high)
    return 2 * inside >= sum(numbers.values())


def _find(table: Table, name: str) -> str:
    for title in table.columns:
        if name_key(title) == name_key(name):
            return title
    raise Refusal(f"{table.name}: there is no column “{name}”. {_listed(table)}")


def _unclear(table: Table, what: str, option: str) -> Refusal:
    return Refusal(f"{table.name}: it is not clear {what}. Name it with {option}. {_listed(table)}")


def _listed(table: Table) -> str:
    shown = ", ".join(f"“{name[:40]}”" for name in list(table.columns)[:20])
    return f"The header has {shown}{', …' if len(table.columns) > 20 else ''}."
