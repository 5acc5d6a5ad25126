"""Recognise column headings, and give each column its role. `headed_rows` reads the rows below."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from movesmith.formats.documents.schedules.fields import PAIRS, has_all, has_any
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import shape, shape_of_text
from movesmith.formats.sources.pages import Snippet

MOST_HEADING_LINES = 3  # one above another

NO_ROLE = ""
# These are the roles of the columns that say where to go next, by the kind of marker that moves.
GO_TO = {"N": "ns to", "E": "ew to", "B": "boards to", "": "pair to"}
_SEAT_ROLES = {*PAIRS, "pairs", "pair", "opp", "seat"}
SEATING_ROLES = _SEAT_ROLES | {
    "round",
    "table",
    "boards",
    "set",
    "first",
    "last",
    "section",
    "copy",
}

# These are the shapes of headings, once other words are taken out.
_HEADING_SHAPES = {
    "round": "R",
    "table": "T(?:D|NE)?|DT",  # "Table", "Table/Seat" or "Table NS/EW"
    "ns": "N",
    "ew": "E",
    "pairs": "NO?E",  # "NS v EW"
    "boards": "O?B",  # "Boards" or "Play boards"
    "set": "S|BS",  # "Set" or "Boards (set)"
    "opp": "O(?:[NE])?",  # "Opponents" or "v EW"
    "seat": "D",
    "section": "X",
    "copy": "C",
}
_ABBREVIATIONS = {"r": "round", "t": "table", "sit": "seat", "sitting": "seat", "as": "seat"}
# For example "First board" or "From".
_FIRST_BOARD = re.compile(r"\b(?:first|from|low\w*|start)\b", re.IGNORECASE)
# For example "High board" or "Boards to".
_LAST_BOARD = re.compile(r"\b(?:last|high\w*|end)\b|^(?:boards? )?(?:to|thru)(?: board)?$", re.I)
# For example "NS score" or "Shares with table".
_NOT_ABOUT_SEATING = re.compile(
    r"\b(?:shar|scor|name|point|imps?\b|vul|relay|after|before|result)", re.IGNORECASE
)
# For example "EW go to table" or "NS pair", where headings have only spaces between them.
_ONE_HEADING = re.compile("[NEB]G+T?|TG+|G+[NEB]?T?|P?[NEO]P?|w+|.")


class Column(NamedTuple):
    """A Column is one heading, and what the cells under it hold."""

    role: str
    heading: Snippet


class Heading(NamedTuple):
    """A Heading is the headings of all the columns of a card or a listing."""

    columns: tuple[Column, ...]
    height: int  # in lines
    has_positions: bool  # Each heading is a snippet, so that where it stands is known.
    in_grid: bool

    @property
    def roles(self) -> list[str]:
        return [each.role for each in self.columns if each.role]

    @property
    def is_unmistakable(self) -> bool:
        """Say whether it has both pairs and the boards, and so can only be a schedule's."""
        roles = self.roles
        return has_all(roles, PAIRS) and has_any(roles, ("boards", "set", "first"))


class _Claim(NamedTuple):
    """A _Claim is the role that one heading names, which another may name better."""

    role: str
    is_exact: bool  # The heading holds no other word.


def heading_at(lines: Sequence[TokenLine]) -> Heading | None:
    """Return the headings that start on the first of these lines, and may go on below it."""
    best = None
    for height, line in enumerate(lines[:MOST_HEADING_LINES], 1):
        if line.has_numbers or len(line.tokens) > 60:
            break
        heading = _read_heading(lines[:height])
        if not best or len(heading.roles) > len(best.roles):
            best = heading
    if not best or not _heads_a_schedule(best):
        return None
    is_a_sentence = lines[0].text.endswith(".") and "w" in lines[0].shape
    if is_a_sentence and not best.is_unmistakable:
        return None
    if best.height > 1:
        without_first = heading_at(lines[1 : best.height])
        if without_first and without_first.roles == best.roles:
            return None  # The first line is a title above the headings.
    return best


def _heads_a_schedule(heading: Heading) -> bool:
    known = [each for each in heading.columns if each.role in SEATING_ROLES]
    has_seats = any(each.role in _SEAT_ROLES for each in known)
    if len(known) > 2:
        return has_seats or any(each.role == "table" for each in known)
    if len(known) == 2:
        return has_seats and all(_claim_of(each.heading.text).is_exact for each in known)
    return False


def _read_heading(lines: Sequence[TokenLine]) -> Heading:
    top = lines[0]
    cells = list(top.snippets)
    for line in lines[1:]:
        cells = _stack(cells, line.snippets)
    by_cells = Heading(_assign_roles(cells), len(lines), has_positions=True, in_grid=top.in_grid)
    if len(lines) > 1:
        return by_cells

    words = list(_split_at_spaces(top))
    by_words = Heading(_assign_roles(words), 1, has_positions=False, in_grid=top.in_grid)
    known_by_cells = len(SEATING_ROLES.intersection(by_cells.roles))
    known_by_words = len(SEATING_ROLES.intersection(by_words.roles))
    other_words = top.shape.rstrip("wGTa").count("w")
    is_prose = other_words > known_by_words - 2 or top.shape.count("w") > 5
    # A line that already has several cells is split further only for a clear gain.
    gain_needed = 2 if len(cells) > 2 else 1
    if known_by_words - known_by_cells >= gain_needed and not is_prose:
        return by_words
    return by_cells


def _stack(above: list[Snippet], below: Sequence[Snippet]) -> list[Snippet]:
    """Join two lines of headings, so that 'Boards' over 'From' is 'Boards From'."""
    cells = [cell for cell in above if all(cell.overlap(each) <= 0 for each in below)]
    for cell in below:
        over = [each for each in above if each.overlap(cell) > 0 and each.text != cell.text]
        cells.append(cell._replace(text=f"{over[0].text} {cell.text}") if over else cell)
    return sorted(cells, key=lambda each: each.left)


def _split_at_spaces(line: TokenLine) -> Iterator[Snippet]:
    for cell, group in groupby(line.tokens, lambda token: token.cell):
        tokens = list(group)
        for match in _ONE_HEADING.finditer(shape(tokens)):
            text = " ".join(each.text for each in tokens[match.start() : match.end()])
            yield line.snippets[cell]._replace(text=text)


def _claim_of(text: str) -> _Claim:
    whole_shape = shape_of_text(text)
    is_exact = "w" not in whole_shape and "a" not in whole_shape
    markers = "".join(
        kind for kind, _ in groupby(each for each in whole_shape if each not in "waP")
    )
    if _NOT_ABOUT_SEATING.search(text) or len(whole_shape) > 6:
        return _Claim(NO_ROLE, is_exact)
    is_about_boards = set(markers) <= set("BG")
    if _LAST_BOARD.search(text):
        return _Claim("last" if is_about_boards else NO_ROLE, True)
    if _FIRST_BOARD.search(text):
        return _Claim("first" if is_about_boards else NO_ROLE, True)
    if "G" in markers:
        who = "".join(kind for kind in markers if kind not in "GTRD")
        return _Claim(NO_ROLE if markers[0] == "R" else GO_TO.get(who, NO_ROLE), True)
    if not markers:
        word = text.lower().strip(".").removeprefix("you ")
        otherwise = "pair" if "P" in whole_shape else NO_ROLE
        return _Claim(_ABBREVIATIONS.get(word, otherwise), is_exact)
    for role, pattern in _HEADING_SHAPES.items():
        if re.fullmatch(pattern, markers):
            return _Claim(role, is_exact)
    return _Claim(NO_ROLE, is_exact)


def _assign_roles(cells: list[Snippet]) -> tuple[Column, ...]:
    """Give each role to the first column that names it exactly, or else the first that names it."""
    claims = [_claim_of(each.text) for each in cells]
    column_of: dict[str, int] = {}
    for index, claim in sorted(enumerate(claims), key=lambda each: not each[1].is_exact):
        column_of.setdefault(claim.role, index)

    headed_pair = [index for index, claim in enumerate(claims) if claim.role == "pair"]
    if len(headed_pair) == 2 and not has_any(column_of, PAIRS):  # "Team" and "Team"
        column_of["ns"], column_of["ew"] = headed_pair
        del column_of["pair"]
    lacks_first = "last" in column_of and "first" not in column_of
    if lacks_first and column_of.get("boards") == column_of["last"] - 1:  # "Boards" and "To"
        column_of["first"] = column_of.pop("boards")
    if has_all(column_of, ("pair to", "opp")) and not has_any(column_of, ("table", "seat")):
        column_of["table"] = column_of.pop("pair to")  # On a guide card it is this round's table.

    is_needless = {
        "last": "first" not in column_of,
        "first": "boards" in column_of and "last" not in column_of,
        "boards": "first" in column_of and "last" in column_of,
        "set": "boards" in column_of or "first" in column_of,
        "opp": has_all(column_of, PAIRS),
        "pairs": has_all(column_of, PAIRS),
    }
    roles = {index: role for role, index in column_of.items() if not is_needless.get(role)}
    return tuple(Column(roles.get(index, NO_ROLE), cell) for index, cell in enumerate(cells))
