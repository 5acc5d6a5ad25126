"""Split text into lines of bare numbers, which is what EBUScore's and ASC files are made of."""

import re
from functools import lru_cache
from typing import NamedTuple

from movesmith.formats.lines import numbered_lines, without_decimals
from movesmith.models.errors import InputError

# For example the dash, the space and the comma in "1-2 A,3".
_DIVIDERS = re.compile(r"[\s,;:|\"'\x1a\u2010-\u2015\u2212-]+")


class NumberLine(NamedTuple):
    """A NumberLine is a line of a file, split into cells that ought to be numbers."""

    number: int
    text: str
    cells: list[str]

    @property
    def is_all_numbers(self) -> bool:
        return bool(self.cells) and all(map(str.isdecimal, self.cells))

    @property
    def is_row(self) -> bool:
        """Say whether it is mostly numbers, and so a row, though perhaps a mistyped one."""
        numbers = sum(map(str.isdecimal, self.cells))
        words = sum(len(cell) > 2 and not cell.isdecimal() for cell in self.cells)
        return numbers >= max(2, 6 * words) and 2 * numbers > len(self.cells)

    @property
    def title(self) -> str:
        """Return the text, without the empty cells and the quotes that a spreadsheet adds."""
        text = self.text.strip().rstrip(",;\t ")
        if len(text) > 1 and text[0] == text[-1] == '"':
            text = text[1:-1].replace('""', '"')
        return text.strip()


@lru_cache(maxsize=1000)
def cell_number(cell: str) -> int:
    """Return the whole number that a cell must hold."""
    if not cell.isdecimal():
        raise InputError(f"{cell!r:.40} should be a whole number. Type that line again.")
    if len(cell) > 18:
        raise InputError(f"{cell:.18}... is too large a number. Type that line again.")
    return int(cell)


def number_lines(text: str) -> list[NumberLine]:
    """Return every line with anything in it. A `#` starts a comment, which has no cells."""
    lines = []
    for number, line in numbered_lines(text):
        before_comment = line.partition("#")[0]
        cells = _DIVIDERS.sub(" ", without_decimals(before_comment)).split()
        if cells or "#" in line:
            lines.append(NumberLine(number, line, cells))
    return lines
