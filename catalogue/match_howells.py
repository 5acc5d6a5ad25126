"""Howells for a match between two sides, where each side has pairs who cannot move.

In R rounds each side has R moving pairs, and its others stay. Every round adds 1, modulo R, to the
moving pairs and to the sets, so the move is the same all evening and everybody plays every set.
"""

from movesmith.catalogue.stored import match_first_rounds
from movesmith.models.plan import Cell, Plan


def match_howell(side: int, rounds: int) -> Plan | None:
    """Return the plan for two sides of this size, if one is stored.

    The first side sits NS and counts from 0, and the second follows. In each, those who move come
    first.
    """
    tables = match_first_rounds().get((2 * side, rounds))
    if not tables:
        return None

    def in_round(index: int, pair: int) -> int:
        place = pair % side
        return pair if place >= rounds else pair - place + (place + index) % rounds

    return Plan(
        [
            [Cell(in_round(r, c.ns), in_round(r, c.ew), (c.set + r) % rounds) for c in tables]
            for r in range(rounds)
        ]
    )
