"""Markdown as HTML that a page can insert as it is."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_OTHER_SCHEME = re.compile(r"(?!https?:|mailto:)[^/?#]*:", re.IGNORECASE)


class _Renderer(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return not _OTHER_SCHEME.match(url.strip())


def _fit_into_page(state: StateCore) -> None:
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            # The page has a first-level heading of its own.
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
        if style := token.attrs.pop("style", None):
            # A column's alignment. The CSP forbids inline styles.
            token.attrSet("class", str(style).replace("text-align:", "align-"))
        for child in token.children or ():
            if child.type == "link_open":
                # Following a link must not take an annotator away from their unit.
                child.attrs |= {"target": "_blank", "rel": "noreferrer"}


# No images, since no asset may come from another host.
_renderer = _Renderer("js-default", {"html": False}).disable("image")
_renderer.core.ruler.push("fit_into_page", _fit_into_page)


def rendered(text: str) -> str:
    return str(_renderer.render(text))
