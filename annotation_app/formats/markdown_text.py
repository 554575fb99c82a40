"""Markdown: the text as it is shown, without its markup. Front matter becomes metadata."""

import re
from typing import Any

from annotation_app.errors import TooLarge
from annotation_app.formats import web_page
from annotation_app.formats.limits import MAX_DOCUMENT_CHARS, storable
from annotation_app.formats.notes import Notes
from annotation_app.formats.plain_text import one_document
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions
from annotation_app.formats.source import Source

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\S.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
# Any other tag within a sentence is more likely a placeholder, such as <name>.
_INLINE_HTML = re.compile(
    r"<!--|</?(?:[abipsu]|abbr|br|code|del|em|font|img|ins|kbd|li|mark|small|span|strong"
    r"|su[bp]|[ou]l)[\s/>]",
    re.I,
)
_MAX_CHARS = 2 * MAX_DOCUMENT_CHARS
_MAX_LEVELS = 60


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    from markdown_it import MarkdownIt

    markup = re.sub(r"\r\n?", "\n", "".join(source.pieces()))
    if len(markup) > _MAX_CHARS:
        raise TooLarge(f"it has more than {_MAX_CHARS:,} characters. Divide it into several files.")
    meta, markup = _front_matter(name, markup, options.notes)
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_LEVELS}).enable("table")
    tokens = parser.parse(markup)
    # The parser drops what lies deeper.
    if any(token.level >= _MAX_LEVELS - 1 for token in tokens):
        raise web_page.too_deep()
    for piece in (child for token in tokens for child in token.children or ()):
        if piece.type == "html_inline" and not _INLINE_HTML.match(piece.content):
            piece.type = "text"
    html = parser.renderer.render(tokens, parser.options, {})
    text, _ = web_page.shown(name, html, options.notes)
    return one_document("markdown", name, text, meta, source.encoding)


def _front_matter(name: str, markup: str, notes: Notes) -> tuple[dict[str, Any], str]:
    """What is not a YAML mapping stays in the text, since a file may open with a rule."""
    import yaml

    found = _FRONT_MATTER.match(markup)
    try:
        fields = found and yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        fields = None
    if not found or not isinstance(fields, dict):
        return {}, markup
    meta: dict[str, Any] = {}
    for key, field in fields.items():
        if isinstance(field, str):
            meta[storable(key)] = storable(field)
        elif isinstance(field, list) and all(isinstance(item, str) for item in field):
            meta[storable(key)] = [storable(item) for item in field]
        else:
            notes.lose("nested fields of front matter", name)
    return meta, markup[found.end() :]
