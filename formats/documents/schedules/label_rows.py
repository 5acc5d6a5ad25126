"""Read a line of several labels, such as 'Table 1  Table 2' or 'Round 1 2 3'.

Such a line starts a grid, or cards that stand side by side.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from movesmith.formats.documents.schedules.labels import ABOUT_ANOTHER
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import (
    Token,
    are_consecutive,
    as_snippet,
    first_number,
    shape,
    shape_of_text,
)
from movesmith.formats.sources.pages import Snippet

ROLE_OF_MARKER = {"R": "round", "T": "table", "P": "pair"}
TABLE_OR_ROUND = ("Tn", "Rn")  # the shapes of "Table 1" and "Round 1"
_NAMED_PAIR = "[NE]?Pn[NE]?"  # "Pair 1" or "NS pair 1"
_SEAT_AND_NUMBER = ("[NE]n", "n[NE]")  # "NS 1" and "1 NS"
_FAR_RIGHT = 10**9
# For example "Table 1 2 3 Boards": a corner, the numbers, and perhaps a last column.
_BARE_NUMBERS = re.compile("(?P<corner>[RTPBSwD]{0,4})(?P<numbers>n{2,})[BSw]{0,2}")


class LabelRow(NamedTuple):
    """A LabelRow is a line that has a label for each of several cards or columns."""

    label_shape: str
    labels: list[list[Snippet]]
    others: list[Snippet]  # what else is on the line
    is_unsure: bool = False  # whether these are rounds or tables


def read_label_row(line: TokenLine) -> LabelRow | None:
    """Read a line on which each label has its own marker, as in 'Table 1  Table 2'."""
    if not line.has_numbers or line.text.endswith("."):
        return None
    if re.search("G.?[Tn]|O.?n", line.shape):  # "go to table 2" or "v 2"
        return None
    has_boards_or_axes = re.search("[rdB]|[RT]n", line.shape)  # Then any pairs are a seating's.
    for label_shape in TABLE_OR_ROUND if has_boards_or_axes else (_NAMED_PAIR, *_SEAT_AND_NUMBER):
        matches = list(re.finditer(label_shape, line.shape))
        labels = [line.tokens[match.start() : match.end()] for match in matches]
        distinct = {(shape(label), first_number(label)) for label in labels}
        if len(labels) < 2 or len(distinct) < len(labels) or _is_prose(line, labels):
            continue
        cells = {label[0].cell for label in labels}
        if len(cells) == len(labels):
            return _split_by_cell(line, label_shape, cells)
        if label_shape not in _SEAT_AND_NUMBER and are_consecutive(list(map(first_number, labels))):
            return _split_by_token(line, label_shape, [match.start() for match in matches])
    return None


def _is_prose(line: TokenLine, labels: list[list[Token]]) -> bool:
    """Say whether the labels are in a sentence, such as '1-4 on table 1, 5-8 on table 2'."""
    before_first = line.shape[: line.tokens.index(labels[0][0])]
    if "n" in before_first or "r" in before_first or line.shape.count("w") > 6 * len(labels):
        return True
    return bool(re.search(rf"(?i:{ABOUT_ANOTHER})(?<= )(?:table|round) \d", line.text))


def _split_by_cell(line: TokenLine, label_shape: str, cells: set[int]) -> LabelRow:
    """Start a label in each of these cells. Its number, or its boards, may be in the next."""
    row = LabelRow(label_shape, [], [])
    for cell, snippet in enumerate(line.snippets):
        if cell in cells:
            row.labels.append([snippet])
        elif row.labels and any(map(str.isdecimal, snippet.text)):
            row.labels[-1].append(snippet)
        else:
            row.others.append(snippet)
    return row


def _split_by_token(line: TokenLine, label_shape: str, starts: list[int]) -> LabelRow:
    """Start a label at each of these tokens, where the line has no cells to go by."""
    end = len(line.tokens)
    if line.shape.endswith("nB"):
        end -= 1  # The last word heads a column of boards.
    labels = [[as_snippet(line.tokens[start:stop], 0)] for start, stop in pairwise([*starts, end])]
    corners = [as_snippet(line.tokens[: starts[0]], -1), as_snippet(line.tokens[end:], _FAR_RIGHT)]
    return LabelRow(label_shape, labels, corners)


def read_number_row(
    line: TokenLine, above: Sequence[TokenLine], first_row_shape: str
) -> LabelRow | None:
    """Read a line whose labels are bare numbers, as in 'Round 1 2 3'."""
    match = _BARE_NUMBERS.fullmatch(line.shape)
    if not match:
        return None
    numbers = line.tokens[match.start("numbers") : match.end("numbers")]
    if not are_consecutive([each.numbers[0] for each in numbers]):
        return None
    marker, is_unsure = _marker_of_numbers(match["corner"], len(numbers), above, first_row_shape)
    if not marker:
        return None
    has_a_cell_each = len({each.cell for each in numbers}) == len(numbers)

    def snippet(token: Token, text: str, left: float) -> Snippet:
        if has_a_cell_each:
            return line.snippets[token.cell]._replace(text=text)
        return Snippet(text, left, left)

    labels = [[snippet(each, f"{ROLE_OF_MARKER[marker]} {each.text}", 0)] for each in numbers]
    others = [
        snippet(each, each.text, -1) for each in line.tokens if each.kind not in ("n", marker)
    ]
    return LabelRow(f"{marker}n", labels, others, is_unsure)


def _marker_of_numbers(
    corner_shape: str, columns: int, above: Sequence[TokenLine], first_row_shape: str
) -> tuple[str, bool]:
    """Return the marker that bare numbers lack, if it can be told, and whether that is a guess.

    They are named by their corner, by a word above them, or by what the rows are not.
    """
    corner = "".join(kind for kind in corner_shape if kind in ROLE_OF_MARKER)
    of_rows = first_row_shape[0] if re.match("[RTP]n", first_row_shape) else ""  # "Round 1 ..."
    if len(corner) > 1:  # "Table \ Round"
        return corner[-1], True
    overhead = [
        kind for line in above for kind in _axes_named(line) if kind not in corner + of_rows
    ]
    if overhead:
        return overhead[-1], False
    if corner and not first_row_shape.startswith("n"):
        return corner, False
    if corner or (of_rows and columns > 2):
        return "T" if (corner or of_rows) == "R" else "R", True
    return "", False


def _axes_named(line: TokenLine) -> list[str]:
    """Return the markers of a short line such as 'Tables', which may stand over their numbers."""
    kinds = shape_of_text(re.sub(r"(?i)\b(table|round)s\b", r"\1", line.text))
    if line.has_numbers or len(kinds) > 4:
        return []
    return [kind for kind in kinds if kind in "RT"]
