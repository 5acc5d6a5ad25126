"""Where a layout has two readings, the usual one is kept unless it is no schedule at all.

A few faults never tip the balance, so no reading is chosen because it hides one.
"""

from collections import Counter
from collections.abc import Iterator

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.clues import (
    AXES,
    DASHED,
    GUESSED,
    IDLE,
    PAIRS,
    UNSURE,
    Clues,
)
from movesmith.formats.remarks import assumption
from movesmith.models.movement import Finding

_PAIRS_FOR_BOARDS = {"ns": "first", "ew": "last", "first": "ns", "last": "ew"}
_ROUNDS_FOR_TABLES = {"round": "table", "table": "round"}


def settle_reading(run: list[Block]) -> Iterator[Finding]:
    if run[1:] and all(block.rows[1:] and block.rows[0].clues.get("round") == 0 for block in run):
        for block in run:
            del block.rows[0]
        yield assumption("Round 0 is for dealing, so its rows are not checked.")
    rows = [each.clues for block in run for each in block.rows if IDLE not in each.clues]
    axes, order = list(AXES), ["NS", "EW", "boards"]
    is_dashed = all(DASHED in each and "set" not in each and "lone" not in each for each in rows)
    if is_dashed and _are_sets(rows, *PAIRS) and not _are_sets(rows, "first", "last"):
        _rename(run, _PAIRS_FOR_BOARDS)
        order = ["boards", "NS", "EW"]
    unsure = any(UNSURE in each for each in rows)
    both_ways = zip(_muddle(rows, "table"), _muddle(rows, "round"), strict=True) if unsure else ()
    if any(other < len(rows) / 6 and usual > len(rows) / 2 for other, usual in both_ways):
        _rename(run, _ROUNDS_FOR_TABLES)
        axes.reverse()
    if any(GUESSED in each for each in rows):
        leading = [axis for axis in axes if axis != run[0].axis and axis in rows[0]]
        yield assumption(
            f"The rows have no headings, and are read as {', '.join(leading + order)}."
        )
    elif unsure:
        yield assumption(f"The grid is read with a column for each {run[0].axis}.")


def _rename(run: list[Block], names: dict[str, str]) -> None:
    for block in run:
        block.axis = names.get(block.axis, block.axis)
        for clues in block.label, *(each.clues for each in block.rows):
            renamed = {names.get(role, role): value for role, value in clues.items()}
            clues.clear()
            clues |= renamed


def _are_sets(rows: list[Clues], low: str, high: str) -> bool:
    """Whether these run upwards, keep apart and come again, as boards do and pairings cannot."""
    spans = Counter((each.get(low, 0), each.get(high, 0)) for each in rows)
    sound = reach = 0
    for (first, last), times in sorted(spans.items()):
        if reach < first < last and times > 1:
            sound, reach = sound + times, last
    return sound > 0.7 * len(rows)


def _muddle(rows: list[Clues], time: str) -> tuple[int, int]:
    """How often a pair would be in two places at once, if that role were the round.

    With NS and EW numbered separately, and with one number for each pair.
    """
    seats = [(each.get(time), each[seat], seat) for each in rows for seat in PAIRS if seat in each]
    return len(seats) - len(set(seats)), len(seats) - len({each[:2] for each in seats})
