"""Choose between two readings of a layout: pairs or boards, and rounds or tables.

The usual reading is kept unless it is no schedule at all. A few faults never tip the balance, so
no reading is chosen because it hides one.
"""

from collections import Counter

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.fields import (
    AXES,
    DASHED,
    GUESSED,
    IDLE,
    PAIRS,
    UNSURE,
    Fields,
)
from movesmith.formats.remarks import assumption
from movesmith.models.movement import Finding

_PAIRS_FOR_BOARDS = {"ns": "first", "ew": "last", "first": "ns", "last": "ew"}
_ROUNDS_FOR_TABLES = {"round": "table", "table": "round"}


def resolve_ambiguity(run: list[Block]) -> list[Finding]:
    """Change the blocks to the reading that makes sense, and return what was assumed."""
    remarks = []
    if len(run) > 1 and all(map(_starts_with_round_0, run)):
        for block in run:
            del block.rows[0]
        remarks.append(assumption("Round 0 is for dealing, so its rows are not checked."))

    rows = [row.fields for block in run for row in block.rows if IDLE not in row.fields]
    order = ["NS", "EW", "boards"]
    if _has_pairs_for_boards(rows):
        _swap_roles(run, _PAIRS_FOR_BOARDS)
        order = ["boards", "NS", "EW"]
    axes = list(AXES)
    is_unsure = any(UNSURE in row for row in rows)
    if is_unsure and _has_rounds_for_tables(rows):
        _swap_roles(run, _ROUNDS_FOR_TABLES)
        axes.reverse()

    if any(GUESSED in row for row in rows):
        leading = [axis for axis in axes if axis != run[0].axis and axis in rows[0]]
        columns = ", ".join(leading + order)
        remarks.append(assumption(f"The rows have no headings, and are read as {columns}."))
    elif is_unsure:
        remarks.append(assumption(f"The grid is read with a column for each {run[0].axis}."))
    return remarks


def _starts_with_round_0(block: Block) -> bool:
    return len(block.rows) > 1 and block.rows[0].fields.get("round") == 0


def _swap_roles(run: list[Block], new_roles: dict[str, str]) -> None:
    for block in run:
        block.axis = new_roles.get(block.axis, block.axis)
        for fields in [block.label, *(row.fields for row in block.rows)]:
            swapped = {new_roles.get(role, role): value for role, value in fields.items()}
            fields.clear()
            fields.update(swapped)


def _has_pairs_for_boards(rows: list[Fields]) -> bool:
    """Say whether, in rows such as '1-3 4-2', the boards must come first."""
    are_two_ranges = all(DASHED in row and "set" not in row and "lone" not in row for row in rows)
    if not are_two_ranges:
        return False
    return _are_like_sets(rows, "ns", "ew") and not _are_like_sets(rows, "first", "last")


def _are_like_sets(rows: list[Fields], low: str, high: str) -> bool:
    """Say whether these run upwards, keep apart and come again, as boards do and pairs cannot."""
    ranges = Counter((row.get(low, 0), row.get(high, 0)) for row in rows)
    rows_on_sets = 0
    highest = 0
    for (first, last), times in sorted(ranges.items()):
        if highest < first < last and times > 1:
            rows_on_sets += times
            highest = last
    return rows_on_sets > 0.7 * len(rows)


def _has_rounds_for_tables(rows: list[Fields]) -> bool:
    """Say whether most pairs are in two places at once, and few would be the other way about."""
    for numbered_separately in (True, False):
        as_read = _double_seatings(rows, "round", numbered_separately)
        swapped = _double_seatings(rows, "table", numbered_separately)
        if as_read > len(rows) / 2 and swapped < len(rows) / 6:
            return True
    return False


def _double_seatings(rows: list[Fields], round_role: str, numbered_separately: bool) -> int:
    """Count how often a pair would be in two places at once, if that role were the round."""
    seats = [
        (row.get(round_role), row[seat], seat if numbered_separately else "")
        for row in rows
        for seat in PAIRS
        if seat in row
    ]
    return len(seats) - len(set(seats))
