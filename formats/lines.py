"""Treat text as numbered lines, and take off the markup of web pages and word processors."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from movesmith.models.words import numbered

LONGEST_LINE = 2000  # characters that are looked at; a longer line is prose
MOST_PAGES_NAMED = 6  # in one message

# For example "<td align=left>" or "<br>".
_CELL_TAGS = re.compile(r"</?(?:td|th|br)\b[^<>]{0,200}>", re.IGNORECASE)
# For example "<b>", a Markdown link's "](address)", or "*".
_MARKUP = re.compile(
    r"</?[a-z][^<>]{0,200}>|\]\([^()]{0,200}\)|[*_`\[\]\"\u200b\ufeff]", re.IGNORECASE
)
# For example an en dash or a minus sign.
_DASHES = re.compile("[\u2010-\u2015\u2212]")
# For example "->" or "==>".
_ARROWS = re.compile("[\u2192\u21d2\u21e8\u2794\u279c\u27a1\u25ba\u25b6]|-+>|=+>")
# For example the comma and the dots in "1,2....3".
_CELL_DIVIDERS = re.compile(r"[,;]|\.{2,}|-{2,}")


class LineNumber(int):
    """A LineNumber counts lines in the order of reading, but prints as where to find the line.

    The two differ where a file has pages, or cards side by side. It may print as '5 of page 2'.
    """

    found_at: str

    @classmethod
    def of(cls, reading_order: int, number_on_page: int, page: str) -> "LineNumber":
        """Return the number of a line. `page` is empty if the file is not divided."""
        number = cls(reading_order)
        number.found_at = f"{number_on_page} of {page}" if page else str(number_on_page)
        return number

    def reordered(self, reading_order: int) -> "LineNumber":
        """Return a number for the same line of the file, at another place in the order."""
        number = LineNumber(reading_order)
        number.found_at = self.found_at
        return number

    def __str__(self) -> str:
        return self.found_at

    def __format__(self, _: str) -> str:
        return self.found_at


class Line(NamedTuple):
    """A Line is one line of a document, without its markup."""

    number: int
    text: str

    @property
    def without_dividers(self) -> str:
        """Return the text with every kind of cell divider as one space."""
        return " ".join(_CELL_DIVIDERS.sub(" ", self.text).split())


def lines_in_words(numbers: Iterable[int]) -> str:
    """Return a phrase such as 'lines 3-5 and 9', or 'lines 3-5 of page 2'."""
    by_page: dict[str, list[int]] = {}
    for each in numbers:
        number, _, page = str(each).partition(" ")
        by_page.setdefault(page, []).append(int(number))
    phrases = [f"{numbered('line', lines)} {page}".strip() for page, lines in by_page.items()]
    if len(phrases) > MOST_PAGES_NAMED:
        phrases[MOST_PAGES_NAMED:] = [f"and lines of {len(phrases) - MOST_PAGES_NAMED} more"]
    return "; ".join(phrases)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Return each line with its number, as an editor would count it."""
    return enumerate(re.split(r"\r\n?|\n", text), 1)


def without_decimals(text: str) -> str:
    """Return the text with '3.0' and '3.00' as '3', since a spreadsheet may show it so."""
    return re.sub(r"(?<=\d)\.00?(?![\d.])", "", text)


@lru_cache(maxsize=20_000)
def strip_markup(text: str) -> str:
    """Return a line without HTML or Markdown, and with one spelling for dashes and arrows."""
    text = _CELL_TAGS.sub(" ", text[:LONGEST_LINE])
    text = html.unescape(_MARKUP.sub("", text))
    text = text.replace("\N{VULGAR FRACTION ONE HALF}", " 1/2")
    text = _ARROWS.sub(" to ", text)
    text = _DASHES.sub("-", unicodedata.normalize("NFKC", text))
    words = without_decimals(text).replace("|", " ").split()
    return " ".join(words).lstrip("#>,; ")
