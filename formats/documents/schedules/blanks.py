"""What an empty cell means: the same as the one above, or that nobody sits there."""

from collections.abc import Iterator

from movesmith.formats.documents.schedules.blocks import Block
from movesmith.formats.documents.schedules.clues import (
    AXES,
    BLANK,
    BOARDS,
    IDLE,
    PAIRS,
    PLACES,
    Clues,
)
from movesmith.formats.documents.schedules.columns import Filled
from movesmith.formats.remarks import warning
from movesmith.models.movement import Finding

_KEYS = {"boards": (*BOARDS, "last"), "set": (*BOARDS, "last"), "pairs": PAIRS}


def with_blanks_filled(clues: Clues, row: Filled, above: Clues, known: Clues) -> Clues | None:
    """None if the boards are missing, where they cannot be those above."""
    repeated = row.dittos | (row.blank & {*PLACES, "seat"})
    seatless = row.blank & {*PAIRS, "pairs", "opp"}
    boardless = row.blank & {"boards", "set", "first"}
    place = {axis: (above | known | clues).get(axis) for axis in AXES}
    is_same_place = all(place[axis] == above.get(axis) for axis in AXES)
    if IDLE in clues:
        pass
    elif seatless and is_same_place and not boardless and clues.keys().isdisjoint((*PAIRS, "opp")):
        repeated |= seatless  # a row for each board
    elif seatless or (boardless and "table" in row.blank and "round" in clues):
        clues = clues | {BLANK: 1}
    elif boardless and place["round"] != above.get("round", 0):
        return None
    else:
        repeated |= boardless  # all tables play them at once
    wanted = {key for role in repeated for key in _KEYS.get(role, (role,))}
    return {key: above[key] for key in wanted & above.keys()} | clues


def settle_empty_seats(block: Block) -> Iterator[Finding]:
    """A pair that is written once, above empty cells, stays. Any other empty seat is a sit-out."""
    first, *rest = block.rows
    for seat in PAIRS:
        if (
            seat in first.clues
            and rest[1:]
            and all(BLANK in e.clues and seat not in e.clues for e in rest)
        ):
            for row in rest:
                del row.clues[BLANK]
                row.clues[seat] = first.clues[seat]
    for row in (each for each in block.rows if BLANK in each.clues):
        row.clues[IDLE] = 1
        yield warning(row.passage.place, "a pair's cell is empty, so this is read as a sit-out")
