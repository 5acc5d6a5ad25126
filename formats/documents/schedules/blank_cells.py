"""Decide what an empty cell means: the same as the one above, or that nobody sits there."""

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.fields import (
    AXES,
    BLANK,
    BOARDS,
    IDLE,
    PAIRS,
    PLACES,
    Fields,
    has_any,
)
from movesmith.formats.documents.schedules.headed_rows import HeadedRow
from movesmith.formats.remarks import warning
from movesmith.models.movement import Finding

# A column's role is its field's key, except for these.
_KEYS_OF_COLUMN = {"boards": (*BOARDS, "last"), "set": (*BOARDS, "last"), "pairs": PAIRS}


def fill_blanks(fields: Fields, row: HeadedRow, above: Fields, labels: Fields) -> Fields | None:
    """Return the row's fields, with what its blanks and its dittos repeat from the row above.

    Return None if its boards are blank, where they cannot be those above.
    """
    repeated = row.dittos | (row.blanks & {*PLACES, "seat"})
    blank_seats = row.blanks & {*PAIRS, "pairs", "opp"}
    blank_boards = row.blanks & {"boards", "set", "first"}
    here = above | labels | fields
    if IDLE not in fields:
        is_same_place = all(here.get(axis) == above.get(axis) for axis in AXES)
        names_a_pair = has_any(fields, (*PAIRS, "opp"))
        if blank_seats and is_same_place and not blank_boards and not names_a_pair:
            repeated |= blank_seats  # There is a row for each board.
        elif blank_seats or (blank_boards and "table" in row.blanks and "round" in fields):
            fields = fields | {BLANK: 1}
        elif blank_boards and here.get("round") != above.get("round", 0):
            return None
        else:
            repeated |= blank_boards  # All tables play them at once.
    keys = {key for role in repeated for key in _KEYS_OF_COLUMN.get(role, (role,))}
    return {key: above[key] for key in keys & above.keys()} | fields


def resolve_empty_seats(block: Block) -> list[Finding]:
    """Fill in or mark each empty seat of a block, and return a warning for each sit-out.

    A pair that is written once, above empty cells, stays. Any other empty seat is a sit-out.
    """
    first, *rest = block.rows
    for seat in PAIRS:
        if seat not in first.fields or len(rest) < 2:
            continue
        if all(BLANK in row.fields and seat not in row.fields for row in rest):
            for row in rest:
                del row.fields[BLANK]
                row.fields[seat] = first.fields[seat]
    warnings = []
    for row in block.rows:
        if BLANK in row.fields:
            row.fields[IDLE] = 1
            what = "a pair's cell is empty, so this is read as a sit-out"
            warnings.append(warning(row.line.number, what))
    return warnings
