"""Work out which round each row of a card is, or which table each row of a listing is.

A row may not say, or may say wrongly.
"""

from collections import Counter
from collections.abc import Iterator

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.fields import IDLE
from movesmith.models.errors import InputError


def row_axis(block: Block) -> str:
    """Return the role that changes from row to row."""
    return "table" if block.axis == "round" else "round"


def row_numbers(blocks: list[Block]) -> Iterator[list[int]]:
    """Yield, for each block of one section, the round or the table of each of its rows."""
    times_printed = Counter(row.fields.get(row_axis(each)) for each in blocks for row in each.rows)
    fullest = max((block.rows for block in blocks), key=len)
    ns_stay = all(row.fields.get("ns", table) == table for table, row in enumerate(fullest, 1))
    for block in blocks:
        if _is_numbered(block):
            yield _mend_one_slip(block, len(fullest), times_printed)
            continue
        # A listing with a row left out still shows the tables, if NS stay at their own.
        ns = [row.fields.get("ns", 0) for row in block.rows]
        is_short = block.axis == "round" and len(block.rows) < len(fullest)
        yield ns if is_short and ns_stay and all(ns) else list(range(1, len(block.rows) + 1))


def _is_numbered(block: Block) -> bool:
    """Say whether the rows that are played give their numbers. All of them must, or none."""
    axis = row_axis(block)
    played = [row for row in block.rows if IDLE not in row.fields]
    unnumbered = [row for row in played if axis not in row.fields]
    if 0 < len(unnumbered) < len(played):
        raise InputError(
            f"line {unnumbered[0].line.number}: this row does not say its {axis}, "
            "though the others do. Add it."
        )
    return not unnumbered


def _mend_one_slip(block: Block, most_rows: int, times_printed: Counter[int | None]) -> list[int]:
    """Return the rows' numbers as printed, unless just one of them is out of order."""
    in_order = list(range(1, len(block.rows) + 1))
    printed = [row.fields.get(row_axis(block), due) for due, row in enumerate(block.rows, 1)]
    slips = [due for due, number in enumerate(printed, 1) if number != due]
    if not block.axis or len(slips) != 1 or len(printed) < 2:
        return printed
    last = printed[-1]
    if last > len(printed):
        # The last number may be right, if the row before it is a sit-out that was left out.
        is_next_table = block.axis == "round" and last <= most_rows + 1
        if times_printed[last] > 1 or is_next_table:
            return printed
    return in_order
