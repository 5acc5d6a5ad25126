"""A movement before the boards are numbered: what a construction or a search produces."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from movesmith.models.evening import Evening
from movesmith.models.movement import Entrant, Movement, Placement, Seating
from movesmith.models.shape import DIRECTIONS, TEAMS, Shape, shape_of


class Cell(NamedTuple):
    """A table in a round. Everything counts from 0, and pairs have one number each."""

    ns: int
    ew: int
    set: int
    copy: int = 0

    def switched(self) -> "Cell":
        return Cell(self.ew, self.ns, self.set, self.copy)


class Plan(NamedTuple):
    rounds: Sequence[Sequence[Cell]]  # by round, then by table
    breaks: tuple[int, ...] = ()  # score breaks that are part of the design
    set_out: Sequence[int] = ()  # the set on each table in round 0, unless as in round 1
    phantom: int | None = None  # a pair who are not there: their opponents sit out
    rover: int | None = None  # an extra pair, who take a different pair's seat each round
    numbers: Mapping[int, int] | None = None  # each pair's, where it is played as it was published

    def played(self) -> list[dict[int, Cell]]:
        """For each round, the tables at which there is play."""
        if self.phantom is None:
            return [dict(enumerate(cells)) for cells in self.rounds]
        return [
            {table: cell for table, cell in enumerate(cells) if self.phantom not in cell[:2]}
            for cells in self.rounds
        ]

    def staying(self) -> dict[int, int]:
        """The table of each pair who never leave it."""
        return {
            pair: table
            for table, cell in enumerate(self.rounds[0])
            for pair in cell[:2]
            if all(pair in cells[table][:2] for cells in self.rounds)
        }

    def changed(self, change: Callable[[int, int, Cell], Cell]) -> "Plan":
        """With change(round, table, cell) in place of each cell."""
        rounds = [
            [change(index, table, cell) for table, cell in enumerate(cells)]
            for index, cells in enumerate(self.rounds)
        ]
        return self._replace(rounds=rounds)


def set_sizes(plan: Plan, evening: Evening) -> dict[int, int]:
    """The boards in each set that is played: enough for its longest round."""
    rounds = sorted(zip(evening.lengths, plan.played(), strict=True), key=itemgetter(0))
    sizes = {cell.set: length for length, cells in rounds for cell in cells.values()}
    return dict(sorted(sizes.items()))


def most_shares(plan: Plan, copies: int) -> int:
    crowds = (Counter([cell.set for cell in cells.values()]).values() for cells in plan.played())
    return max(sum(tables - copies for tables in crowd if tables > copies) for crowd in crowds)


def with_sets_in_order(plan: Plan) -> Plan:
    """Number the sets as they come into play, and set them out where they are first played."""
    numbers: dict[int, int] = {}
    ordered = plan.changed(lambda r, t, c: c._replace(set=numbers.setdefault(c.set, len(numbers))))
    return ordered._replace(set_out=())


def with_fresh_boards(plan: Plan, evening: Evening) -> Plan:
    """New sets after every break."""
    sets = 1 + max(cell.set for cells in plan.rounds for cell in cells)
    stanza = [index for index, rounds in enumerate(evening.stanzas) for _ in rounds]
    return plan.changed(lambda r, _, cell: cell._replace(set=stanza[r] * sets + cell.set))


def with_copies(plan: Plan, copies: int) -> Plan:
    """Say which copy is at each table, unless the plan has already said so in a way that works.

    Where all the boards move the same way, each copy goes along with them. Otherwise the tables
    on a set take the copies in turn.
    """
    named = {cell.copy for cells in plan.played() for cell in cells.values()}
    if 0 < max(named) < copies or (copies == 1 and named == {0}):
        return plan
    held: list[list[int]] = []
    previous: list[int] = []
    for cells, played in zip(plan.rounds, plan.played(), strict=True):
        sets = [cell.set if table in played else -1 for table, cell in enumerate(cells)]
        shifts = sorted(range(-len(previous) // 2, len(previous) // 2), key=abs)
        shift = next((by for by in shifts if previous[by:] + previous[:by] == sets), None)
        if shift is None:
            held.append([sets[:table].count(on) % copies for table, on in enumerate(sets)])
        else:
            held.append(held[-1][shift:] + held[-1][:shift])
        previous = sets
    return plan.changed(lambda r, table, cell: cell._replace(copy=held[r][table]))


def renumbered(plan: Plan, tables: Sequence[int], shape: Shape) -> Plan:
    """Move table t to tables[t]. Teams keep to the table with their number."""
    back = sorted(range(len(tables)), key=tables.__getitem__)
    if shape.home_tables:
        team = dict(enumerate(tables))  # a phantom may have no table
        plan = plan.changed(
            lambda r, t, c: c._replace(ns=team.get(c.ns, c.ns), ew=team.get(c.ew, c.ew))
        )._replace(phantom=plan.phantom and team.get(plan.phantom, plan.phantom))
    return plan._replace(rounds=[[cells[old] for old in back] for cells in plan.rounds], set_out=())


def deal(
    plan: Plan,
    evening: Evening,
    *,
    name: str,
    family: str | None = None,
    shape: Shape = TEAMS,
) -> Movement:
    """Number the boards and the entrants. A short round leaves out the last boards of each set."""
    first, unused = {}, 1
    for board_set, size in set_sizes(plan, evening).items():
        first[board_set], unused = unused, unused + size
    winners = shape.winners
    published = plan.numbers and {p: n for p, n in plan.numbers.items() if p != plan.phantom}
    number = published or _numbers(plan, winners)
    seatings = [
        Seating(
            round=index + 1,
            table=table + 1,
            ns=number[cell.ns],
            ew=number[cell.ew],
            first_board=first[cell.set],
            last_board=first[cell.set] + evening.lengths[index] - 1,
            copy=cell.copy + 1,
        )
        for index, cells in enumerate(plan.played())
        for table, cell in cells.items()
    ]
    homes: dict[tuple[int, int], int] = {}
    for table, cell in plan.played()[0].items():
        homes.setdefault((plan.set_out[table] if plan.set_out else cell.set, cell.copy), table)
    set_out = (
        Placement(
            table=table + 1,
            copy=copy + 1,
            first_board=first[board_set],
            last_board=first[board_set] + evening.lengths[0] - 1,
        )
        for (board_set, copy), table in homes.items()
    )
    north = {cell.ns for cells in plan.rounds for cell in cells}
    everybody = (
        Entrant(number=each, direction=None if winners == 1 else "NS" if pair in north else "EW")
        for pair, each in number.items()
    )
    return Movement(
        name=name,
        family=family,
        kind=shape.kind,
        winners=winners,
        entrants=tuple(everybody),
        seatings=tuple(seatings),
        breaks=evening.breaks or plan.breaks,
        set_out=tuple(set_out),
    )


def _numbers(plan: Plan, winners: int) -> dict[int, int]:
    """In order; but two winners' pairs take their first table's number, and a rover the next."""
    opening = plan.rounds[0]
    lines = [sorted({pair for cells in plan.rounds for cell in cells for pair in cell[:2]})]
    if winners == 2:
        waiting = set(lines[0]).difference(pair for cell in opening for pair in cell[:2])
        ns = [min(waiting) if cell.ns == plan.rover else cell.ns for cell in opening]
        lines = [[*ns, plan.rover] if plan.rover else ns, [cell.ew for cell in opening]]
    return {
        pair: number
        for line in lines
        for number, pair in enumerate((each for each in line if each != plan.phantom), 1)
    }


def plan_of(movement: Movement) -> Plan:
    """The way back from `deal`, for one section whose sets never overlap."""
    shape, firsts = shape_of(movement), sorted({each.first_board for each in movement.seatings})
    index = {(e.direction, e.number): place for place, e in enumerate(movement.entrants)}
    ns, ew = DIRECTIONS if shape.winners == 2 else (None, None)
    nobody = len(index)
    rounds = [[Cell(nobody, nobody, 0)] * movement.tables for _ in range(movement.rounds)]
    for s in movement.seatings:
        cell = Cell(index[ns, s.ns], index[ew, s.ew], firsts.index(s.first_board), s.copy - 1)
        rounds[s.round - 1][s.table - 1] = cell
    laid = {each.table: each.first_board for each in movement.set_out if each.copy == 1}
    whole = len(laid) == movement.tables and set(laid.values()) <= set(firsts)
    return Plan(
        rounds,
        movement.breaks,
        set_out=[firsts.index(first) for _, first in sorted(laid.items())] if whole else (),
        phantom=nobody if len(movement.seatings) < movement.tables * movement.rounds else None,
        numbers={place: number for (_, number), place in index.items()},
    )
