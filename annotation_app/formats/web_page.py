"""HTML: the text that a browser shows, with a paragraph for each block. Nothing is fetched."""

import codecs
import re
from typing import Any

from annotation_app.errors import TooLarge
from annotation_app.formats.decoding import decode
from annotation_app.formats.limits import MAX_ELEMENT_DEPTH, MAX_MARKUP_BYTES
from annotation_app.formats.notes import Notes
from annotation_app.formats.plain_text import IMAGES, LINK_ADDRESSES, one_document, text_of, titled
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions
from annotation_app.formats.word_numbering import spelled

_CHARSET = re.compile(rb"<(?:meta|\?xml)\s[^<>]*?(?:charset|encoding)\s*=\s*[\"']?([\w-]+)", re.I)
_HEAD_BYTES = 2**14
_AS_BROWSERS_READ = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_HIDING = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_NOT_CONTENT = ("script", "style", "template", "title", "noscript", "datalist", "rp", "annotation")
_LEFT_OUT = {
    **dict.fromkeys(("img", "svg", "canvas"), IMAGES),
    **dict.fromkeys(("iframe", "frame", "object", "video", "audio"), "embedded objects"),
    **dict.fromkeys(("select", "textarea"), "form fields"),
    "nav": "navigation menus",
    "rt": "pronunciation guides",
}
_INLINE = ("a", "b", "em", "font", "i", "span", "strong", "u")
_TABLE_PARTS = ("table", "caption", "tr", "td", "th")
_BULLET = "• "
_NUMBER_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def read(name: str, content: bytes, options: ReadOptions) -> Reading:
    if len(content) > MAX_MARKUP_BYTES:
        raise TooLarge(f"the page is larger than {MAX_MARKUP_BYTES // 2**20} MB. Divide it.")
    html, encoding = decode(content, options.encoding or _declared(name, content, options.notes))
    text, title = shown(name, html, options.notes)
    return one_document("html", name, text, titled(title), encoding)


def _declared(name: str, content: bytes, notes: Notes) -> str | None:
    found = _CHARSET.search(content, 0, _HEAD_BYTES)
    if not found:
        return None
    try:
        declared = codecs.lookup(found[1].decode()).name
        declared = _AS_BROWSERS_READ.get(declared, declared)
        # An editor that saves a page as UTF-8 leaves its declaration as it was.
        is_utf_8 = not content.isascii() and content.decode(errors="ignore").encode() == content
        if found[0].decode(declared) == found[0].decode() and (declared == "utf-8" or not is_utf_8):
            content.decode(declared)
            return declared
    except (LookupError, ValueError):
        pass
    notes.remark("pages that are not in the encoding they declare, so that it was detected", name)
    return None


def shown(name: str, html: str, notes: Notes) -> tuple[str, str | None]:
    """The text and the title."""
    from lxml import etree
    from lxml.html import HTMLParser

    parser = HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # A browser shows what follows these end tags, and lxml would drop it.
    html = re.sub(r"(?i)</(?:body|html)\s*>", "", html)
    root = etree.fromstring(html.encode(), parser) if html.strip() else None
    if root is None:
        return "", None
    title = root.findtext("head/title")
    etree.strip_elements(root, *_NOT_CONTENT, with_tail=False)
    _mark_left_out(root, name, notes)
    etree.strip_elements(root, "left-out", with_tail=False)
    # Old pages leave these open, hundreds deep.
    etree.strip_tags(root, *_INLINE)
    gave_up = any(error.level_name == "FATAL" for error in parser.error_log)
    if gave_up or root.xpath("boolean(" + "/*" * (MAX_ELEMENT_DEPTH + 1) + ")"):
        raise too_deep()
    return _text(root), title


def too_deep() -> TooLarge:
    return TooLarge("its parts are nested too deeply to be read. Save it as plain text.")


def _mark_left_out(root: Any, name: str, notes: Notes) -> None:
    waiting = list(root)
    while waiting:
        element = waiting.pop()
        if what := "hidden elements" if _is_hidden(element) else _LEFT_OUT.get(element.tag):
            notes.lose(what, name)
            element.tag = "left-out"
            continue
        if element.tag == "a" and not element.get("href", "#").startswith("#"):
            notes.lose(LINK_ADDRESSES, name)
        element.attrib.pop("style", None)
        waiting.extend(element)


def _is_hidden(element: Any) -> bool:
    if element.tag == "dialog" and "open" not in element.attrib:
        return True
    hidden = "hidden" in element.attrib or _HIDING.search(element.get("style", ""))
    # A page that hides all of itself does so only until its script has run.
    return bool(hidden) and element.tag != "body"


def _text(root: Any) -> str:
    from inscriptis import Inscriptis
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_properties import Display
    from inscriptis.model.config import ParserConfig
    from inscriptis.model.html_element import HtmlElement
    from inscriptis.model.tag import CustomHtmlTagHandlerMapping

    for item in root.iterfind(".//ol[@type]/li"):
        item.set("type", item.getparent().get("type"))
    # Cells side by side would interleave their sentences.
    for part in list(root.iter(*_TABLE_PARTS)):
        part.tag = "div"
    css = {
        tag: HtmlElement(
            display=Display.block, margin_before=1, margin_after=1, whitespace=style.whitespace
        )
        if style.display == Display.block
        else style
        for tag, style in CSS_PROFILES["strict"].items()
    }
    bullets = CustomHtmlTagHandlerMapping(
        {"ul": lambda state, _: state.li_counter.append(_BULLET), "li": _start_item}, {}
    )
    config = ParserConfig(css=css, custom_html_tag_handler_mapping=bullets)
    lines = (line.strip() for line in Inscriptis(root, config).get_text().split("\n"))
    text = "\n".join(line for line in lines if line != _BULLET.strip())
    return text_of(text.split("\n\n"))


def _start_item(state: Any, attributes: Any) -> None:
    """inscriptis numbers every list in digits, and the text may refer to “item b”."""
    marker = state.li_counter[-1] if state.li_counter else _BULLET
    if isinstance(marker, int):
        given = attributes.get("value", "")[:9]
        count = int(given) if given.isdecimal() else marker
        state.li_counter[-1] = count + 1
        marker = f"{spelled(count, _NUMBER_STYLES.get(attributes.get('type'), ''))}. "
    state.tags[-1].list_bullet = marker
