"""Read a row under column headings, by finding which of its tokens go in each column."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from movesmith.formats.documents.schedules.fields import (
    AXES,
    BOARDS,
    IDLE,
    ROLES,
    Fields,
    has_all,
    has_any,
    read_as,
    seat_in,
)
from movesmith.formats.documents.schedules.headings import GO_TO, Column, Heading
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import Token, first_number, shape, shape_of_text
from movesmith.formats.sources.pages import Snippet
from movesmith.models.errors import place

Destinations = dict[str, tuple[int, int | None]]  # a table and any seat, by the role of its column

_NO_PLAY = "z|-"
# These are the shapes that a cell may have, for each of `SEATING_ROLES`.
_CELL_SHAPES = {
    "round": "R?nR?",  # "2" or "Rd 2"
    "table": "T?n(?:N|E|a)?|[NE]T?n",  # "3", "3 NS" or "EW table 3"
    "ns": f"N?P?nN?|{_NO_PLAY}",  # "1" or "1-NS"
    "ew": f"O?(?:E?P?nE?|{_NO_PLAY})",  # "v 5" or "5E"
    "pairs": f"P?nN?[O-]?P?nE?|NnO?En|r|tO?t|aOa|{_NO_PLAY}",  # "1 v 5" or "1-5"
    "boards": f"[BS]?(?:ar|ra|[rdap]|n-n|n+)|{_NO_PLAY}",  # "3-4" or "B 3-4"
    "set": f"[BS]?(?:ar|ra|[nap]|r)|{_NO_PLAY}",  # "Set B"
    "first": "n|-",
    "last": "n|-",
    "opp": f"O?[NE]?P?n[NE]?|{_NO_PLAY}",  # "v pair 5"
    "pair": "[NE]?P?n[NE]?|r|nOn",  # "NS 1" or "1 v 5"
    "seat": f"T?n[NEa]|[NE]T?n|[NEa]|aa|{_NO_PLAY}",  # "NS", "W" or "3 NS"
    "section": "X?[na]",  # "B"
    "copy": "C?n",  # "2"
}
# For example "(shared with table 5)", but not the rest of a range, as in "9 hasta 16".
_REMARK = "(?:(?![wG]n$)[wzA-Z].*)?"
# For example "go to table 3 NS".
_DESTINATION = "G*(?:T?n[NEa]?|[NE]T?n)"
# For example "1-3  Down 2" or "4  stay  +1".
_CALL = re.compile(r"[\d ,;-]+(?:stay\w*\W+)?(?:(?:up|down) |(?<=[ ,;])[+-])\d", re.IGNORECASE)


class HeadedRow(NamedTuple):
    """A HeadedRow is a row that fits its headings."""

    fields: Fields
    blanks: set[str]  # the roles of its empty cells
    dittos: set[str]  # the roles of its ditto marks
    destinations: Destinations


def is_a_call(line: TokenLine) -> bool:
    """Say whether a line is a row of a table of moves, whose headings may be those of a card."""
    return bool(_CALL.match(line.text))


def read_headed_row(heading: Heading, line: TokenLine) -> HeadedRow | None:
    """Return what a line says under these headings, or None if it does not fit them."""
    if heading.in_grid and not line.in_grid:
        return None
    if is_a_call(line) and not heading.is_unmistakable:
        return None
    if not (line.has_numbers or line.stub_fields):
        return None
    with place(f"line {line.number}"):
        for cells in _alignments(heading, line):
            if row := _read_cells(heading, cells):
                return row if _says_enough(row.fields, heading, line) else None
    return None


def _says_enough(fields: Fields, heading: Heading, line: TokenLine) -> bool:
    """Accept one value alone only as another board, or as a merged cell over the rows below."""
    if len(fields.keys() & ROLES) >= 2 or IDLE in fields or line.stub_fields:
        return True
    if has_any(fields, BOARDS) and not line.after_blank:
        return True
    if not (line.in_cells and has_all(heading.roles, AXES)):
        return False
    first_role = heading.roles[0]
    return first_role in AXES and first_role in fields


def _alignments(heading: Heading, line: TokenLine) -> Iterator[list[list[Token]]]:
    """Yield each way to share a line's tokens among the columns.

    They go by position where that is sure, then in order, and then by which column is nearest.
    """
    columns, snippets = heading.columns, line.snippets

    def tokens_by_column(column_of_snippet: Sequence[int | None]) -> list[list[Token]]:
        return [
            [token for token in line.tokens if column_of_snippet[token.cell] == column]
            for column in range(len(columns))
        ]

    nearest = []
    if heading.has_positions:
        nearest = [_nearest_column(columns, each, line.in_cells) for each in snippets]
    placed = [column for column in nearest if column is not None]
    # Words may stand outside the columns, but no number may be lost there.
    outside = (each for each, column in zip(snippets, nearest, strict=False) if column is None)
    is_all_placed = placed and not any(re.fullmatch(r"[\d\W]+", each.text) for each in outside)
    has_a_snippet_each = len(snippets) == len(columns)
    is_cell_for_cell = heading.has_positions and has_a_snippet_each

    if is_all_placed and (line.in_cells or len(set(placed)) == len(placed) > 1):
        yield tokens_by_column(nearest)
    if has_a_snippet_each:
        yield tokens_by_column(range(len(columns)))
    if not is_cell_for_cell:
        match = _shape_of_row(tuple(each.role for each in columns)).fullmatch(line.shape[:80])
        if match:
            yield [line.tokens[slice(*match.span(column + 1))] for column in range(len(columns))]
    if is_all_placed and not line.in_cells and snippets[-1].left > columns[0].heading.right:
        yield tokens_by_column(nearest)
    if not is_cell_for_cell and (nameless := _without_names(line)):
        yield from _alignments(heading, nameless)


def _without_names(line: TokenLine) -> TokenLine | None:
    """Return the line without the players' names that stand beside their numbers, if it has any."""
    if len(line.snippets) > 1:
        # A name is like "Smith" or "A. Smith".
        kept = [each for each in line.snippets if not re.match("w|a[aw]", shape_of_text(each.text))]
        return line.with_snippets(kept) if 0 < len(kept) < len(line.snippets) else None
    is_prose_or_range = re.search("[nr][wG]n$|^w", line.shape)  # "9 hasta 16"
    if "w" not in line.shape or is_prose_or_range:
        return None
    text = " ".join(each.text for each in line.tokens if each.kind != "w")
    return line.with_snippets([Snippet(text, 0, 0)]) if text != line.text else None


def _nearest_column(columns: Sequence[Column], snippet: Snippet, in_cells: bool) -> int | None:
    overlaps = [snippet.overlap(each.heading) for each in columns]
    most = max(overlaps)
    is_a_remark = snippet.left >= columns[-1].heading.right and not snippet.text[0].isdecimal()
    if most <= 0 and (in_cells or is_a_remark):
        return None
    return overlaps.index(most)


@lru_cache(maxsize=64)
def _shape_of_row(roles: tuple[str, ...]) -> re.Pattern[str]:
    """Return a pattern with a group for each column, for a row whose cells come in order."""
    last_known = max(index for index, role in enumerate(roles) if role in _CELL_SHAPES)
    cells = []
    for index, role in enumerate(roles):
        if role in _CELL_SHAPES:
            cells.append(f"{_CELL_SHAPES[role]}|=")
        elif role:
            cells.append(f"{_DESTINATION}|[^n]{{0,2}}")  # or a word, such as "stay"
        elif index < last_known:
            cells.append("w{0,3}[^w]?")  # An unknown column may hold one value among words.
        elif index < last_known + 3:
            cells.append(".*")  # After the known columns, it may hold anything.
        else:
            cells.append("")
    return re.compile("".join(f"({cell})" for cell in cells) + _REMARK)


def _read_cells(heading: Heading, cells: list[list[Token]]) -> HeadedRow | None:
    row = HeadedRow({}, set(), set(), {})
    for (role, _), tokens in zip(heading.columns, cells, strict=True):
        kinds = shape(tokens)
        if role in GO_TO.values() and re.fullmatch(_DESTINATION, kinds):
            row.destinations[role] = first_number(tokens), seat_in(tokens)
        elif role not in _CELL_SHAPES:
            continue
        elif kinds == "":
            row.blanks.add(role)
        elif kinds == "=":
            row.dittos.add(role)
        else:
            fields = _read_cell(role, tokens)
            if fields is None:
                return None
            row.fields.update(fields)
    return row if row.fields.keys() - {IDLE} else None


def _read_cell(role: str, tokens: list[Token]) -> Fields | None:
    """Read a cell, in which a remark may follow the value: '3-4 (shared with table 5)'."""
    kinds = shape(tokens)
    if "z" in kinds and role not in ("round", "section"):
        is_in_a_remark = re.match(r"[A-Z]*[nr].*w", kinds)  # "3-4 (others sit out)"
        if not is_in_a_remark:
            if role == "table" and kinds[0] == "n":
                return {IDLE: 1, "table": tokens[0].numbers[0]}
            return {IDLE: 1}
    match = re.fullmatch(f"({_CELL_SHAPES[role]})(?=w|$){_REMARK}", kinds)
    if not match:
        return None
    value, tokens = match[1], tokens[: match.end(1)]
    if value == "-":
        return {IDLE: 1}
    if role == "boards" and value.endswith("n-n"):
        return {"first": tokens[-3].numbers[0], "last": tokens[-1].numbers[0]}
    if role == "pair" and value in ("r", "nOn"):
        role = "pairs"
    if role == "seat" and "n" in value:
        role = "table"
    if role in ("table", "opp", "pair") and re.search("[NEa]", value):  # "3 NS" or "3 W"
        seat = seat_in(tokens)
        if seat is None:
            return None
        return {role: first_number(tokens), "seat": 1 - seat if role == "opp" else seat}
    return read_as(role, tokens)
