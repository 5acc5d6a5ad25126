"""Bare numbers under a header: an ASC file or an EBUScore library, whichever header comes first."""

import re
from itertools import pairwise

from movesmith.formats.entries import Held
from movesmith.formats.hints import Hints
from movesmith.formats.scorers import asc, ebuscore
from movesmith.formats.scorers.number_lines import NumberLine, number_lines

LONGEST_PREAMBLE = 10  # lines of words above the header
_COLUMN_NAMES = re.compile(
    r"\b(?:n ?/?s|north ?/?south) (?:\w+ )?(?:e ?/?[wo]|o ?w|east)|\be ?/?w (?:\w+ )?n ?/?s\b|<\w+>"
    r"|\b(table|tafel|round|ronde) 1\b.{0,40}\b\1 2\b|\b(?:round|table)\b\D{0,30}\bboards?\b\D*$",
    re.IGNORECASE,
)


def read(text: str, hints: Hints) -> list[Held]:
    lines = number_lines(text)
    preamble = 0
    for line, following in pairwise(line for line in lines if line.cells):
        if _are_rows_alike(line, following):
            break
        if asc.is_header(line, following):
            return asc.read(lines, hints)
        if ebuscore.is_header(line) and following.is_row:
            return ebuscore.read(lines, hints)
        preamble += not line.is_row
        if preamble > LONGEST_PREAMBLE or _COLUMN_NAMES.search(" ".join(line.cells)):
            break
    return []


def _are_rows_alike(line: NumberLine, following: NumberLine) -> bool:
    """As a card's are. Only for two tables, or two rounds, is a header as long as a row."""
    cells = line.cells
    if not line.is_whole:
        return False
    if len(cells) == 2:
        return following.is_row and len(following.cells) % 3 != 0
    is_header = len(cells) == 6 and (cells[4] == "2" or (cells[1], cells[4]) == ("2", "0"))
    of_one_table = len(cells) == 5 and cells[1::3] == ["1", "1"]  # ASC, for an individual
    is_header |= of_one_table and cells[0] not in ("1", "2", "3")
    return len(cells) == len(following.cells) and not is_header
