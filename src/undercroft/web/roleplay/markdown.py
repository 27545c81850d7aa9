"""A post's Markdown as HTML: no HTML of its own, no images, and only links to the web or to mail."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from undercroft.engine.text import printable

_SCHEMES = ("http://", "https://", "mailto:")


class _Reader(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(_SCHEMES)


# One reference, used again and again, would make a short post into megabytes.
_READER = _Reader("commonmark", {"html": False, "breaks": True}).disable(["image", "reference"])


@lru_cache(maxsize=256)
def as_html(text: str) -> Markup:
    tokens = _READER.parse(printable(text))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"  # A post cannot take over the page's outline.
        for link in (each for each in token.children or () if each.type == "link_open"):
            link.attrs |= {"rel": "nofollow noopener noreferrer", "target": "_blank"}
    return Markup(_READER.renderer.render(tokens, _READER.options, {}))
