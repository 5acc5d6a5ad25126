"""Turn the manual's Markdown, which is installed with the package, into pages for the browser."""

import re
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it.token import Token

CONTENTS = "README.md"


class Heading(NamedTuple):
    """A Heading is the title of one part of a page, with the anchor that leads to it."""

    level: int
    anchor: str
    words: str


class ManualPage(NamedTuple):
    """A ManualPage is one Markdown file as HTML, with its headings in order."""

    headings: list[Heading]
    html: Markup


def manual_files() -> dict[str, Traversable]:
    """Return the manual's pages and pictures, by their names."""
    found = files("movesmith._manual").iterdir()
    return {each.name: each for each in found if each.name.endswith((".md", ".png"))}


def help_address(link: str) -> str:
    """Return the address at which the page serves a link such as "glossary.md#stand"."""
    name, mark, anchor = link.partition("#")
    if not name:
        return link
    path = "/help" if name == CONTENTS else f"/help/{name.removesuffix('.md')}"
    return f"{path}{mark}{anchor}"


def render(markdown: str) -> ManualPage:
    from markdown_it import MarkdownIt

    # The manual is our own text. Its only HTML is pictures with a width, and comments.
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(markdown)
    headings = _anchor_headings(tokens)
    for token in tokens:
        _lead_links_to_help(token.children or [])
        # The page's security policy forbids the style by which a column is aligned.
        if style := token.attrs.pop("style", None):
            token.attrSet("class", str(style).removeprefix("text-align:"))
        # What is wider than a phone scrolls, and so must be within reach of the keyboard.
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")
    return ManualPage(headings, Markup(parser.renderer.render(tokens, parser.options, {})))


def _anchor_headings(tokens: Sequence["Token"]) -> list[Heading]:
    """Give each heading the anchor that GitHub would, so that one link works in both places."""
    headings = []
    seen: Counter[str] = Counter()
    for index, token in enumerate(tokens):
        if token.type != "heading_open":
            continue
        parts = tokens[index + 1].children or []
        words = "".join(part.content for part in parts if part.type in ("text", "code_inline"))
        # "The club's cards" becomes "the-clubs-cards".
        plain = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
        anchor = f"{plain}-{seen[plain]}" if seen[plain] else plain
        seen[plain] += 1
        token.attrSet("id", anchor)
        headings.append(Heading(int(token.tag.removeprefix("h")), anchor, words))
    return headings


def _lead_links_to_help(parts: Sequence["Token"]) -> None:
    """Point links and pictures at the help pages. A link into the source only names its file."""
    source_file = ""
    for part in parts:
        if part.type == "image":
            part.attrSet("src", help_address(str(part.attrs["src"])))
        elif part.type == "link_open":
            link = str(part.attrs["href"])
            if link.startswith("../"):
                source_file = unquote(urlsplit(link).path).removeprefix("../")
                part.hidden = True
            elif not urlsplit(link).scheme:
                part.attrSet("href", help_address(link))
        elif part.type == "link_close" and source_file:
            part.type, part.content = "text", f" ({source_file} in movesmith's source)"
            source_file = ""
