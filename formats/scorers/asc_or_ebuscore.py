"""Tell an ASC file from an EBUScore library, by whichever one's header comes first.

Both are bare numbers under a header of numbers, and so must also be told from a table card.
"""

import re
from itertools import pairwise

from movesmith.formats.entries import ReadResult
from movesmith.formats.hints import Hints
from movesmith.formats.scorers import asc, ebuscore
from movesmith.formats.scorers.number_lines import NumberLine, number_lines

LONGEST_PREAMBLE = 10  # lines of words above the header
# A document has these: for example "NS EW", "<table>", "Table 1 Table 2" or "Round Boards".
_COLUMN_HEADINGS = re.compile(
    r"\b(?:n ?/?s|north ?/?south) (?:\w+ )?(?:e ?/?[wo]|o ?w|east)|\be ?/?w (?:\w+ )?n ?/?s\b|<\w+>"
    r"|\b(table|tafel|round|ronde) 1\b.{0,40}\b\1 2\b|\b(?:round|table)\b\D{0,30}\bboards?\b\D*$",
    re.IGNORECASE,
)


def read(text: str, hints: Hints) -> list[ReadResult]:
    """Return the movements in the text, or nothing if it is in neither format."""
    lines = number_lines(text)
    lines_of_words = 0
    for line, following in pairwise(line for line in lines if line.cells):
        if _are_rows_of_a_card(line, following):
            break
        if asc.is_header(line, following):
            return asc.read(lines, hints)
        if ebuscore.is_header(line) and following.is_row:
            return ebuscore.read(lines, hints)
        if not line.is_row:
            lines_of_words += 1
        if lines_of_words > LONGEST_PREAMBLE or _COLUMN_HEADINGS.search(" ".join(line.cells)):
            break
    return []


def _are_rows_of_a_card(line: NumberLine, following: NumberLine) -> bool:
    """Say whether two lines are alike, as a card's rows are, and a header and its row are not."""
    if not line.is_all_numbers:
        return False
    if len(line.cells) == 2:
        return following.is_row and len(following.cells) % 3 != 0
    return len(line.cells) == len(following.cells) and not _is_header_as_long_as_a_row(line.cells)


def _is_header_as_long_as_a_row(cells: list[str]) -> bool:
    if len(cells) == 6:
        is_ebuscore_for_two_rounds = cells[4] == "2"
        is_asc_for_two_tables = cells[1] == "2" and cells[4] == "0"
        return is_ebuscore_for_two_rounds or is_asc_for_two_tables
    if len(cells) == 5:
        players, tables, _, _, is_individual = cells  # as in ASC
        return tables == "1" and is_individual == "1" and players not in ("1", "2", "3")
    return False
