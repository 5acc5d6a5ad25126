"""Split plain text into cells, which may be divided by tabs, bars, semicolons, commas or spaces."""

import csv
import re
from collections.abc import Iterator
from typing import Any

from movesmith.formats.lines import LONGEST_LINE, numbered_lines
from movesmith.formats.sources.pages import PageLine, Snippet, cells_as_snippets
from movesmith.models.errors import InputError

# For example "Table 1" in "Table 1    Table 2".
_WORDS_TOGETHER = re.compile(r"\S+(?:\s\S+)*")
# For example the upright strokes of a table drawn in a terminal.
_DRAWN_BARS = re.compile("[\u2502\u2503\u2551]")
# For example the ",  " in "1,  2".
_PADDED_DIVIDER = re.compile(r"[,;]\s\s")
# For example '"Smith, Ann"', but not a lone quotation mark, which is a ditto.
_QUOTED_CELL = re.compile(r'"[^"\t|;,\s][^"]*"')


def lines_of_text(text: str) -> Iterator[PageLine]:
    """Yield each line that is not blank. One that is too long is cut short, if it is prose."""
    for number, line in numbered_lines(text):
        line = line.rstrip()
        if len(line) > LONGEST_LINE:
            excess = line[LONGEST_LINE:]
            if 5 * sum(map(str.isdecimal, excess)) > len(excess):
                raise InputError(
                    f"line {number} is over {LONGEST_LINE:,} characters long, and full of "
                    "numbers. Put each row on a line of its own."
                )
            line = line[:LONGEST_LINE]
        if line:
            yield _split_line(number, line)


def _split_line(number: int, line: str) -> PageLine:
    line = _DRAWN_BARS.sub("|", line)
    spaced = tuple(Snippet(words[0], *words.span()) for words in _WORDS_TOGETHER.finditer(line))
    commas_are_punctuation = len(spaced) > 1 and not _PADDED_DIVIDER.search(line)
    dividers = "\t|" if commas_are_punctuation else "\t|;,"
    divider = next((each for each in dividers if each in line), None)
    if not divider:
        return PageLine(number, spaced, as_typed=line)
    quoting: Any = csv.QUOTE_MINIMAL if _QUOTED_CELL.search(line) else csv.QUOTE_NONE
    cells = next(csv.reader([line], delimiter=divider, quoting=quoting, skipinitialspace=True))
    return PageLine(number, cells_as_snippets(cells), in_cells=True, as_typed=line)
