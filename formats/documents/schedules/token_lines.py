"""Turn a page's lines into lines of tokens, which are what the rest of this package reads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from movesmith.formats.documents.schedules.fields import Fields
from movesmith.formats.documents.schedules.tokens import Token, count_values, shape, tokenize
from movesmith.formats.lines import LineNumber, strip_markup
from movesmith.formats.sources.pages import Page, Snippet

# For example the quotation mark in '2 " 3 5-8'.
_DITTO = re.compile(r"(?<!\S)(?:''|[\"\u3003\u201c\u201d])(?!\S)")
# For example '2 " 3 A', which has no words, so that its mark is no quotation.
_WITHOUT_WORDS = re.compile(r"(?:[\W\d]|\b[^\W\d]\b)*")


@dataclass(eq=False)
class TokenLine:
    """A TokenLine is a line, or its part in one of several cards that stand side by side."""

    number: LineNumber
    snippets: tuple[Snippet, ...]
    text: str
    in_cells: bool = False  # Its positions count cells, and so are exact.
    after_blank: bool = False  # A blank line is above it.
    starts_sheet: bool = False  # Nothing above it applies.
    in_grid: bool = False
    is_aside: bool = False  # It holds no seating, like a grid's row of times.
    stub_fields: Fields = field(default_factory=dict)  # what its grid's first columns say

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.snippets)

    @cached_property
    def shape(self) -> str:
        return shape(self.tokens)

    @cached_property
    def has_numbers(self) -> bool:
        return any(map(str.isdecimal, self.text)) or "n" in self.shape

    @cached_property
    def is_a_set_out(self) -> bool:
        """Say whether it is like '1-4 on table 1, 5-8 on table 2', which is prose."""
        if not re.search(r"\b(?:on|at) table \d", self.text):
            return False
        return not self.has_any("NEO")

    @cached_property
    def is_like_a_row(self) -> bool:
        """Say whether it is mostly numbers, and so a row, though perhaps a mistyped one."""
        if self.is_a_set_out:
            return False
        values = count_values(self.tokens)
        words = self.shape.count("w") + self.shape.count("G")
        if not words:
            return values >= 2
        starts_with_value = re.match("[RTNEP]?[nr?]", self.shape)  # "1 ..." or "Round 1 ..."
        return bool(starts_with_value) and values >= 3 and words < values - 1

    def has_any(self, kinds: str) -> bool:
        """Say whether it has a token of any of these kinds."""
        return not set(kinds).isdisjoint(self.shape)

    def with_snippets(self, snippets: Sequence[Snippet], **changes: Any) -> "TokenLine":
        """Return a line with the same number that holds only these snippets."""
        text = " ".join(each.text for each in snippets)
        return replace(self, snippets=tuple(snippets), text=text, **changes)


def token_lines(page: Page) -> Iterator[TokenLine]:
    """Yield the lines that hold a letter or a digit. A sheet's name is its first line."""
    if title := strip_markup(page.title):
        number = LineNumber.of(0, 1, page.name)
        yield TokenLine(number, (Snippet(title, 0, 1),), title, after_blank=True, starts_sheet=True)
    previous_number = -1
    for index, line in enumerate(page.lines):
        cells = (each._replace(text=_clean_cell(each.text)) for each in line.snippets)
        snippets = _join_ranges([each for each in cells if each.text])
        text = snippets[0].text if _is_repeated_title(snippets) else strip_markup(line.text)
        if snippets and any(map(str.isalnum, text)):
            yield TokenLine(
                LineNumber.of(0, line.number, page.name),
                snippets,
                text,
                in_cells=line.in_cells,
                after_blank=line.number > previous_number + 1,
                is_aside=index < page.prose_lines,
            )
            previous_number = line.number


def _is_repeated_title(snippets: tuple[Snippet, ...]) -> bool:
    """Say whether a line is one title, printed over each of several cards."""
    texts = {each.text for each in snippets}
    return len(snippets) > 1 and len(texts) == 1 and len(snippets[0].text) > 8


def _join_ranges(cells: list[Snippet]) -> tuple[Snippet, ...]:
    """Make one cell of '1', 'to' and '3', where they have a cell each."""
    joined: list[Snippet] = []
    for cell in cells:
        joined.append(cell)
        if len(joined) > 2 and joined[-2].text.lower() in ("to", "thru", "&", "t/m"):
            first, to, last = joined[-3:]
            if first.text[-1].isdecimal() and last.text.isdecimal():
                text = f"{first.text} {to.text} {last.text}"
                joined[-3:] = [Snippet(text, first.left, last.right)]
    return tuple(joined)


def _clean_cell(text: str) -> str:
    if _WITHOUT_WORDS.fullmatch(text):
        text = _DITTO.sub("ditto", text)
    return strip_markup(text)
