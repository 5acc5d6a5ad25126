"""Pasted text as plain lines, with the markup of web pages and word processors taken off."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_LINE = 2000  # characters that are looked at; a longer line is prose

_CELL_TAGS = re.compile(r"</?(?:td|th|br)\b[^<>]{0,200}>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?[a-z][^<>]{0,200}>|\]\([^()]{0,200}\)|[*_`\[\]\"\u200b\ufeff]", re.IGNORECASE
)
_DASHES = re.compile("[\u2010-\u2015\u2212]")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def cells(self) -> str:
        """The text with every kind of cell divider as one space."""
        return " ".join(re.sub(r"[,;]|\.{2,}|-{2,}", " ", self.text).split())


def raw_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered as an editor would."""
    return enumerate(re.split(r"\r\n?|\n", text), 1)


def without_decimals(text: str) -> str:
    """A spreadsheet may show 3 as 3.0."""
    return re.sub(r"(?<=\d)\.00?(?![\d.])", "", text)


def plain_lines(text: str) -> list[Line]:
    """The lines that hold a letter or a digit."""
    lines = []
    for number, raw in raw_lines(text):
        plain = _MARKUP.sub("", _CELL_TAGS.sub(" ", raw[:LONGEST_LINE]))
        plain = _DASHES.sub("-", unicodedata.normalize("NFKC", html.unescape(plain)))
        plain = " ".join(without_decimals(plain).replace("|", " ").split()).lstrip("#>,; ")
        if any(character.isalnum() for character in plain):
            lines.append(Line(number, plain))
    return lines
