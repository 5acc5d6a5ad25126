"""Bare numbers under a header: an ASC file or an EBUScore library, whichever header comes first."""

from itertools import pairwise

from movesmith.formats.documents import card_rows
from movesmith.formats.entries import Held
from movesmith.formats.hints import Hints
from movesmith.formats.scorers import asc, ebuscore
from movesmith.formats.scorers.number_lines import number_lines

LONGEST_PREAMBLE = 10  # lines of words above the header


def read(text: str, hints: Hints) -> list[Held]:
    lines = number_lines(text)
    preamble = 0
    for line, following in pairwise(line for line in lines if line.cells):
        if asc.is_header(line, following):
            return asc.read(lines, hints)
        if ebuscore.is_header(line) and following.is_row:
            return ebuscore.read(lines, hints)
        preamble += not line.is_row
        if preamble > LONGEST_PREAMBLE or card_rows.names_columns(" ".join(line.cells)):
            break
    return []
