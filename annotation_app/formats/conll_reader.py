"""CoNLL and IOB files: a token on each line, and tags in any of the usual schemes."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.conll_layout import (
    FILLER,
    NO_TAG,
    TAG,
    Layout,
    is_plainly_conll,
    layout_of,
    lines_of,
)
from annotation_app.formats.conll_sentences import NEW_DOCUMENT, Sentence, sentences_in
from annotation_app.formats.json_values import plain_value, to_labels, to_name
from annotation_app.formats.layout import Range
from annotation_app.formats.limits import MAX_DOCUMENT_CHARS, checked_label, checked_text
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import Reading, located
from annotation_app.formats.records import ReadOptions, Record, Span, UnitRecord, moved
from annotation_app.formats.source import Source

NAME = "conll"
SUFFIXES = (
    *(".conll", ".conllu", ".conll03", ".conll2003", ".iob", ".iob1", ".iob2", ".bio"),
    *(".iobes", ".bioes", ".bilou", ".biluo", ".bmes"),
)
UNNAMED = "Span"
"""The label of tags that are only B and I."""
OTHER_COLUMNS = "sentences' further columns, such as parts of speech or a second set of tags"
RESPACED = "sentences whose “# text” does not match their tokens, and was not used"
DIVIDED = "documents that were too long, and go on in another"

# Thai, Lao, Myanmar, Khmer, and the characters and punctuation of Chinese and Japanese.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u312f\u31f0-\u9fff\uf900-\ufaff"
    "\uff00-\uff9f\U00020000-\U0003ffff]"
)
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")


def claims(name: str, source: Source, options: ReadOptions) -> bool:
    """Whether a text file or a table is CoNLL under another name."""
    if options.format or options.columns:
        return False
    return name.lower().endswith((".txt", ".tsv")) and is_plainly_conll(source.start)


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    layout = layout_of(source.start)
    sentences = sentences_in(name, lines_of(source.pieces()), layout, options.notes)
    return Reading(NAME, source.encoding, _records(sentences, layout, options.notes))


def _records(sentences: Iterable[Sentence], layout: Layout, notes: Notes) -> Iterator[Record]:
    """Until a document is announced, each sentence is one."""
    document, in_document = None, False
    labels: dict[str, Any] = {}
    has_further_columns = layout.width > layout.token + 1 + (layout.tag is not None)
    for sentence in sentences:
        opens = NEW_DOCUMENT in sentence.comments
        # Label Studio announces one document, and then gives a task in place of each sentence.
        in_document = in_document or (opens and layout.separator != FILLER)
        if document and (opens or not in_document):
            yield document.finished()
            document = None
        if has_further_columns:
            notes.lose(OTHER_COLUMNS, sentence.place)
        try:
            labels.update(_comment(sentence, "tags", "{") or {})
            document = document or _Document(sentence)
            text, ranges = document.text_of(sentence, notes)
            if document.is_full(text):
                notes.remark(DIVIDED, sentence.place)
                yield document.finished()
                document = document.continued(sentence)
            is_tagged = layout.tag is not None or any(tag != "_" for tag in sentence.tags)
            spans = _spans(sentence.tags, ranges, labels) if is_tagged else None
            document.add(sentence, text, spans)
        except Refusal as refusal:
            raise located(refusal, sentence.place) from None
    if document:
        yield document.finished()


class _Document:
    """Its text is its sentences, a line each, unless a comment states all of it."""

    def __init__(self, first: Sentence) -> None:
        self.name, self.part = to_name(first.comments.get(NEW_DOCUMENT), "id"), 1
        annotator = to_name(first.comments.get("annotator"), "annotator")
        self.stated = checked_text(_comment(first, "document", '"') or "")
        self.record = Record(self.stated, self.name, annotator, place=first.place)
        listed = self._ranges(first, "units") if self.stated else []
        self.units = {offsets: UnitRecord(*offsets) for offsets in listed}
        self.lines: list[str] = []
        self.length = 0

    def _ranges(self, sentence: Sentence, key: str) -> list[Range]:
        found = [(int(a), int(b)) for a, b in _RANGE.findall(sentence.comments.get(key, ""))]
        if not found or not all(start < end <= len(self.stated) for start, end in found):
            raise Refusal(
                f"“# {key}” is missing or lies outside the text in “# document”. "
                "Correct it, or remove “# document”."
            )
        return found

    def text_of(self, sentence: Sentence, notes: Notes) -> tuple[str, list[Range]]:
        """With the place of each token in it."""
        text = sentence.comments.get("text")
        if self.stated:
            text = self.stated[slice(*self._ranges(sentence, "offsets")[0])]
        if text and (ranges := _aligned(text, sentence.tokens)):
            return text, ranges
        if self.stated:
            raise Refusal(
                "the tokens do not spell their part of the text in “# document”. "
                "Restore them, or remove “# document”."
            )
        if text:
            notes.remark(RESPACED, sentence.place)
        text = _joined(sentence)
        return text, _aligned(text, sentence.tokens)

    def is_full(self, text: str) -> bool:
        return self.length + len(checked_text(text)) > MAX_DOCUMENT_CHARS

    def continued(self, sentence: Sentence) -> "_Document":
        following = _Document(Sentence(sentence.place))
        following.name, following.part = self.name, self.part + 1
        following.record.id = self.name and to_name(f"{self.name} ({following.part})", "id")
        following.record.annotator = self.record.annotator
        return following

    def add(self, sentence: Sentence, text: str, spans: list[Span] | None) -> None:
        if not text:
            return
        start = self._ranges(sentence, "offsets")[0][0] if self.stated else self.length
        if not self.stated:
            self.lines.append(text)
            self.length += len(text) + 1
        unit = self.units[start, start + len(text)] = UnitRecord(start, start + len(text))
        labels = _comment(sentence, "labels", "[")
        if spans is not None or labels is not None:
            unit.labels = to_labels(labels, "labels")
            unit.not_asked = to_labels(_comment(sentence, "not_asked", "["), "not_asked")
            self.record.spans += moved(spans or (), start)
        if source := sentence.comments.get("source"):
            unit.provenance["source"] = source

    def finished(self) -> Record:
        self.record.text = self.stated or "\n".join(self.lines)
        self.record.units = list(self.units.values())
        self.record.spans = list(dict.fromkeys(self.record.spans))
        return self.record


def _comment(sentence: Sentence, key: str, opening: str) -> Any:
    """Other tools use some of these keys too, for values that are not JSON."""
    written = sentence.comments.get(key, "")
    if not written.startswith(opening):
        return None
    try:
        return plain_value(json.loads(written))
    except (ValueError, RecursionError):
        raise Refusal(f"“# {key}” is not valid JSON. Correct or remove the comment.") from None


def _joined(sentence: Sentence) -> str:
    tokens = sentence.tokens
    if not sentence.unspaced and not _UNSPACED.search("".join(tokens)):
        return " ".join(filter(None, tokens))
    # Chinese corpora also spell out numbers and Latin words, a character on each line.
    is_spelled = all(len(token) < 2 for token in tokens) and not sentence.unspaced
    parts = tokens[:1]
    for index, (before, token) in enumerate(pairwise(tokens)):
        touches = is_spelled or _UNSPACED.search(before[-1:] + token[:1])
        is_spaced = not token or (before and not touches and index not in sentence.unspaced)
        parts.append(f" {token}" if is_spaced else token)
    return "".join(parts).strip()


def _aligned(text: str, tokens: Sequence[str]) -> list[Range]:
    """Empty if the text has more or less than the tokens and white space."""
    ranges, end = [], 0
    for token in tokens:
        start = text.find(token, end)
        if start < 0 or (start > end and not text[end:start].isspace()):
            return []
        end = start + len(token)
        ranges.append((start, end))
    return [] if text[end:].strip() else ranges


def _spans(tags: Sequence[str], ranges: Sequence[Range], labels: Mapping[str, Any]) -> list[Span]:
    """One rule reads every scheme: a token goes on with the span before it if that has the same
    label and has not ended (E, L, S, U), unless it opens one itself (B, S, U)."""
    spans: list[Span] = []
    unfinished = None
    for tag, (start, end) in zip(tags, ranges, strict=True):
        if tag in NO_TAG:
            unfinished = None
        elif start < end:
            found = TAG.fullmatch(tag)
            prefix, name = (found[1], found[2] or UNNAMED) if found else ("I", tag)
            label = checked_label(str(labels.get(name, name)))
            if label == unfinished and prefix not in "BSU":
                start = spans.pop().start
            spans.append(Span(start, end, label))
            unfinished = None if prefix in "ELSU" else label
    return spans
