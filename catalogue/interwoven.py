"""Two interwoven Howells: each of two equal lines plays a Howell, and both play the same boards.

In a session of R rounds, each line has R moving pairs, and its others stay. Every round adds 1,
modulo R, to the moving pairs and to the sets. So a moving pair plays every set if, in the first
round, set minus pair is different for all of a line. They meet nobody twice if no two tables of a
line have their pairs the same distance apart. In odd lines, the two who are left over meet.
"""

from collections.abc import Sequence
from itertools import pairwise

from movesmith.catalogue.stored import interwoven_first_rounds
from movesmith.models.plan import Cell, Plan


def interwoven_howells(
    across: Sequence[int], rounds: int, phantom: int | None, *, on_two_copies: bool
) -> Plan | None:
    """Return the session, if one is stored for this size.

    The first line's pairs count from 0, and any who stay are at the table of their number. `across`
    has a pair of the second line for each of them, whom they may meet if the lines are odd.
    """
    line = len(across)
    tables = list(interwoven_first_rounds().get((2 * line, rounds), ()))
    if not tables:
        return None
    if on_two_copies:  # then the second copy has a run of tables to itself
        seconds = [later for cell, later in pairwise(tables) if cell.set == later.set]
        tables = [each for each in tables if each not in seconds] + seconds

    with_stayers = [each for each in tables if rounds <= each.ns < line]
    if with_stayers and phantom is not None and phantom < line:
        tables = _with_a_half_table(tables, with_stayers, phantom)

    numbers = {cell.ns: table for table, cell in enumerate(tables) if cell in with_stayers}
    moving = [pair for pair in range(line) if pair not in numbers.values()]
    numbers |= dict(enumerate(moving))
    numbers |= {line + place: across[numbers[place]] for place in range(line)}

    def in_round(index: int, pair: int) -> int:
        place = pair % line
        if place >= rounds:
            return numbers[pair]
        return numbers[pair - place + (place + index) % rounds]

    cells = [
        [Cell(in_round(r, c.ns), in_round(r, c.ew), (c.set + r) % rounds) for c in tables]
        for r in range(rounds)
    ]
    return Plan(cells, phantom=phantom)


def _with_a_half_table(tables: list[Cell], with_stayers: list[Cell], place: int) -> list[Cell]:
    """Put a table that has a pair who stay at this place, and if possible one that would share."""
    sets = [each.set for each in tables]
    for cell in with_stayers:
        if sets.count(cell.set) > 1:
            others = [each for each in tables if each != cell]
            return [*others[:place], cell, *others[place:]]
    turn = tables.index(with_stayers[0]) - place
    return tables[turn:] + tables[:turn]
