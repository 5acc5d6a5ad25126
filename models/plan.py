"""A movement before the boards are numbered: what a construction or a search produces."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from movesmith.models.evening import Evening
from movesmith.models.movement import Movement, Placement, Seating


class Cell(NamedTuple):
    """A table in a round. Teams and sets count from 0."""

    ns: int
    ew: int
    set: int


class Plan(NamedTuple):
    rounds: Sequence[Sequence[Cell]]  # by round, then by table
    breaks: tuple[int, ...] = ()  # score breaks that are part of the design
    set_out: Sequence[int] = ()  # the set on each table in round 0, unless as in round 1


def set_sizes(plan: Plan, evening: Evening) -> dict[int, int]:
    """The boards in each set that is played: enough for its longest round."""
    sizes: dict[int, int] = {}
    for cells, length in zip(plan.rounds, evening.lengths, strict=True):
        for cell in cells:
            sizes[cell.set] = max(sizes.get(cell.set, 0), length)
    return dict(sorted(sizes.items()))


def most_shares(plan: Plan, copies: int) -> int:
    crowds = (Counter(cell.set for cell in cells).values() for cells in plan.rounds)
    return max(sum(max(tables - copies, 0) for tables in crowd) for crowd in crowds)


def deal(
    plan: Plan, evening: Evening, *, copies: int, name: str, family: str | None = None
) -> Movement:
    """Number the boards. A short round leaves out the last boards of each set."""
    sizes = set_sizes(plan, evening)
    first, unused = {}, 1
    for board_set, size in sizes.items():
        first[board_set], unused = unused, unused + size

    held = _copies(plan, copies)
    seatings = [
        Seating(
            round=index + 1,
            table=table + 1,
            ns=cell.ns + 1,
            ew=cell.ew + 1,
            first_board=first[cell.set],
            last_board=first[cell.set] + evening.lengths[index] - 1,
            copy=held[index][table],
        )
        for index, cells in enumerate(plan.rounds)
        for table, cell in enumerate(cells)
    ]
    on_tables = plan.set_out or [cell.set for cell in plan.rounds[0]]
    homes: dict[tuple[int, int], int] = {}
    for table, set_and_copy in enumerate(zip(on_tables, held[0], strict=True), 1):
        homes.setdefault(set_and_copy, table)
    return Movement(
        name=name,
        family=family,
        kind="teams",
        seatings=tuple(seatings),
        breaks=evening.breaks or plan.breaks,
        set_out=tuple(
            Placement(
                table=table,
                copy=copy,
                first_board=first[board_set],
                last_board=first[board_set] + evening.lengths[0] - 1,
            )
            for (board_set, copy), table in homes.items()
        ),
    )


def _copies(plan: Plan, copies: int) -> list[list[int]]:
    """The copy at each table in each round.

    Where all the boards move the same way, each copy goes along with them. Otherwise the tables
    on a set take the copies in turn.
    """
    held: list[list[int]] = []
    previous: list[int] = []
    for cells in plan.rounds:
        sets = [cell.set for cell in cells]
        shifts = sorted(range(-len(previous) // 2, len(previous) // 2), key=abs)
        shift = next((by for by in shifts if previous[by:] + previous[:by] == sets), None)
        if shift is None:
            held.append([sets[:table].count(on) % copies + 1 for table, on in enumerate(sets)])
        else:
            held.append(held[-1][shift:] + held[-1][:shift])
        previous = sets
    return held
