"""A plan is a movement before its boards are numbered. Constructions and searches make plans."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from movesmith.models.copies import Crowd, deal_copies
from movesmith.models.entrants import Entrant
from movesmith.models.movement import (
    SESSION_OFFSET,
    Movement,
    Placement,
    Seating,
    seat_fields,
    with_changes,
)
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import DIRECTIONS, TEAMS, Shape


class Cell(NamedTuple):
    """A cell is one table in one round of a plan. All counts from 0, and a pair has one number."""

    ns: int
    ew: int
    set: int
    copy: int = 0
    # In the first part of a triangle, which half of the set: 1 or 2. The second part follows.
    half: int = 0

    def span(self, length: int) -> range:
        """Return which of the set's boards are played in a round of that length, from 0."""
        short = length // 2
        return range((self.half - 1) * short, self.half * short) if self.half else range(length)

    def switched(self) -> "Cell":
        """Return the cell with NS and EW the other way round."""
        return Cell(self.ew, self.ns, self.set, self.copy)


class Plan(NamedTuple):
    """A plan has a cell for every table in every round, and says who is missing or roving."""

    rounds: Sequence[Sequence[Cell]]  # by round, then by table
    breaks: tuple[int, ...] = ()  # score breaks that are part of the design
    set_out: Sequence[int] = ()  # the set on each table in round 0, unless as in round 1
    phantom: int | None = None  # a pair who are not there: their opponents sit out
    rover: int | None = None  # an extra pair, who take a different pair's seat each round
    numbers: Mapping[int, int] | None = None  # each pair's, where it is played as it was published
    # In an individual: the two players of each pair. It is then they who have the `numbers`.
    partnerships: Sequence[tuple[int, ...]] = ()
    sides: Sequence[str] = ()  # in a match between clubs: each pair's, or each team's

    def members(self, pair: int) -> tuple[int, ...]:
        """Return the units that a pair stands for: its two players, or else the pair itself."""
        return self.partnerships[pair] if self.partnerships else (pair,)

    def played(self) -> list[dict[int, Cell]]:
        """Return, for each round, the cells at which there is play, by table."""
        if self.phantom is None:
            return [dict(enumerate(cells)) for cells in self.rounds]
        return [
            {table: cell for table, cell in enumerate(cells) if self.phantom not in cell[:2]}
            for cells in self.rounds
        ]

    def staying(self) -> dict[int, int]:
        """Return the table of each pair who never leave it."""
        return {
            pair: table
            for table, cell in enumerate(self.rounds[0])
            for pair in cell[:2]
            if all(pair in cells[table][:2] for cells in self.rounds)
        }

    def changed(self, change: Callable[[int, int, Cell], Cell]) -> "Plan":
        """Return the plan with `change(round, table, cell)` in place of each cell."""
        rounds = [
            [change(index, table, cell) for table, cell in enumerate(cells)]
            for index, cells in enumerate(self.rounds)
        ]
        return self._replace(rounds=rounds)


def set_sizes(plan: Plan, evening: RoundLengths) -> dict[int, int]:
    """Return the number of boards in each set that is played: enough for its longest round."""
    uses = {
        (cell.set, cell.span(length).stop if cell.half else length)
        for length, cells in zip(evening.lengths, plan.rounds, strict=True)
        for cell in cells
        if plan.phantom is None or plan.phantom not in cell[:2]
    }
    return dict(sorted(uses))


def session_sizes(plan: Plan, evening: RoundLengths) -> list[dict[int, int]]:
    """Return the `set_sizes` of each session. No set is in two sessions."""
    if not evening.ends:
        return [set_sizes(plan, evening)]
    return list(map(set_sizes, session_plans(plan, evening), evening.sessions))


def boards_needed(plan: Plan, evening: RoundLengths) -> int:
    """Return the size of the box that the plan needs."""
    return max(sum(sizes.values()) for sizes in session_sizes(plan, evening))


def most_shares(plan: Plan, copies: int) -> int:
    """Return the most shares that any round has, on so many copies."""
    crowds = (Counter([cell.set for cell in cells.values()]).values() for cells in plan.played())
    return max(sum(tables - copies for tables in crowd if tables > copies) for crowd in crowds)


def sharing_couples(plan: Plan) -> set[tuple[int, ...]] | None:
    """Return the couples of tables that ever share, or None if some table has several partners."""
    couples = set()
    for cells in plan.played():
        holders: dict[tuple[int, int], list[int]] = {}
        for table, cell in cells.items():
            holders.setdefault((cell.set, cell.copy), []).append(table)
        couples |= {tuple(tables) for tables in holders.values() if len(tables) > 1}
    sharers = {table for couple in couples for table in couple}
    are_apart = len(sharers) == 2 * len(couples) and all(len(each) == 2 for each in couples)
    return couples if are_apart else None


def with_sets_in_order(plan: Plan) -> Plan:
    """Number the sets as they come into play, and set them out where they are first played."""
    numbers: dict[int, int] = {}
    ordered = plan.changed(lambda r, t, c: c._replace(set=numbers.setdefault(c.set, len(numbers))))
    return ordered._replace(set_out=())


def with_fresh_boards(plan: Plan, evening: RoundLengths) -> Plan:
    """Return the plan with new sets after every break."""
    sets = 1 + max(cell.set for cells in plan.rounds for cell in cells)
    stanza = [index for index, rounds in enumerate(evening.stanzas) for _ in rounds]
    return plan.changed(lambda r, _, cell: cell._replace(set=stanza[r] * sets + cell.set))


def joined_as_sessions(plans: Sequence[Plan]) -> Plan:
    """Return the plans one after another, each on sets of its own."""
    rounds = [
        [cell._replace(set=index * SESSION_OFFSET + cell.set) for cell in cells]
        for index, plan in enumerate(plans)
        for cells in plan.rounds
    ]
    return Plan(rounds, phantom=plans[0].phantom)


def session_plans(plan: Plan, evening: RoundLengths) -> list[Plan]:
    """Return each session's rounds as a plan by itself."""
    return [plan._replace(rounds=plan.rounds[start:stop]) for start, stop in evening.session_spans]


def with_sets_by_session(plan: Plan, evening: RoundLengths) -> Plan:
    """Give each session sets of its own, numbered from a multiple of `SESSION_OFFSET`."""
    used: list[set[int]] = [set() for _ in evening.sessions]
    for index, cells in enumerate(plan.played()):
        used[evening.session_of(index)].update(cell.set for cell in cells.values())
    numbers = [{old: new for new, old in enumerate(sorted(each))} for each in used]

    def moved(index: int, _: int, cell: Cell) -> Cell:
        session = evening.session_of(index)
        return cell._replace(set=session * SESSION_OFFSET + numbers[session].get(cell.set, 0))

    set_out = []
    if all(each in numbers[0] for each in plan.set_out):
        set_out = [numbers[0][each] for each in plan.set_out]
    return plan.changed(moved)._replace(set_out=set_out)


def with_copies(plan: Plan, copies: int) -> Plan:
    """Say which copy is at each table, unless the plan already does so with the fewest shares."""
    if copies == 1 and not any(cell.copy for cells in plan.rounds for cell in cells):
        return plan  # as most are, and quicker to see
    played = plan.played()
    highest = max(cell.copy for cells in played for cell in cells.values())
    if copies == 1:
        return plan.changed(lambda r, t, cell: cell._replace(copy=0)) if highest else plan
    none_share = all(len({(c.set, c.copy) for c in each.values()}) == len(each) for each in played)
    if none_share and highest < copies:
        return plan

    crowds, claims = [], []
    for index, cells in enumerate(played):
        for board_set, crowd in _by_set(cells).items():
            triangles = _triangles_in(crowd)
            groups = [[table] for table, cell in crowd.items() if not cell.half] + triangles
            crowds.append(Crowd(index, board_set, tuple(g[0] for g in groups), len(triangles)))
            claims.append(groups)
    named = None
    if 0 < highest < copies:
        named = [[played[each.round][table].copy for table in each.tables] for each in crowds]
    dealing = deal_copies(crowds, copies, named)
    if dealing is named:
        return plan
    held = {
        (each.round, table): copy
        for each, groups, given in zip(crowds, claims, dealing, strict=True)
        for tables, copy in zip(groups, given, strict=True)
        for table in tables
    }
    return plan.changed(lambda r, t, c: Cell(c.ns, c.ew, c.set, held.get((r, t), 0), c.half))


def _by_set(cells: Mapping[int, Cell]) -> dict[int, dict[int, Cell]]:
    """Return a round's cells by their set, and then by table."""
    by_set: dict[int, dict[int, Cell]] = {}
    for table, cell in cells.items():
        by_set.setdefault(cell.set, {})[table] = cell
    return by_set


def _triangles_in(crowd: Mapping[int, Cell]) -> list[list[int]]:
    """Group a triangle's tables by copy. It keeps one, unless two tables want one half at once."""
    groups: dict[int, list[int]] = {}
    halves: dict[int, int] = {}
    for table, cell in crowd.items():
        if cell.half:
            halves[cell.half] = halves.get(cell.half, 0) + 1
            groups.setdefault(halves[cell.half], []).append(table)
    return list(groups.values())


def with_copies_together(plan: Plan, copies: int, rounds: Container[int] | None = None) -> Plan:
    """Deal out the copies so that tables that must share are one match, or else are neighbours.

    If `rounds` are given, the others keep their copies unless that makes tables share needlessly.
    """
    held: dict[tuple[int, int], int] = {}
    for index, cells in enumerate(plan.played()):
        if rounds is not None and index not in rounds:
            continue
        for crowd in _by_set(cells).values():
            held |= {(index, table): copy for table, copy in _copies_for(crowd, copies).items()}
    proposed = plan.changed(lambda r, t, cell: cell._replace(copy=held.get((r, t), cell.copy)))
    return with_copies(proposed, copies)


def _copies_for(crowd: Mapping[int, Cell], copies: int) -> dict[int, int]:
    """Deal the copies evenly among the tables that are on one set, and return each table's."""
    matches: dict[frozenset[int], list[int]] = {}
    for table, cell in crowd.items():
        if not cell.half:
            matches.setdefault(frozenset((cell.ns, cell.ew)), []).append(table)

    # Each group has some tables, and the number of times that they play each board.
    groups = [(tables, 2) for tables in _triangles_in(crowd)]
    if (len(groups) + len(matches)) % copies == 0:
        groups += [(tables, len(tables)) for tables in matches.values()]
    else:
        groups += [([table], 1) for tables in matches.values() for table in tables]

    held: dict[int, int] = {}
    before, total = 0, sum(plays for _, plays in groups)
    for place, (tables, plays) in enumerate(groups):
        held |= dict.fromkeys(tables, place if len(groups) <= copies else before * copies // total)
        before += plays
    return held


def with_tables_renumbered(plan: Plan, tables: Sequence[int], shape: Shape) -> Plan:
    """Move each table t to `tables[t]`. Teams keep to the table that has their number."""
    back = sorted(range(len(tables)), key=tables.__getitem__)
    if shape.home_tables:
        team = dict(enumerate(tables))  # a phantom may have no table
        plan = plan.changed(
            lambda r, t, c: c._replace(ns=team.get(c.ns, c.ns), ew=team.get(c.ew, c.ew))
        )
        if plan.phantom is not None:
            plan = plan._replace(phantom=team.get(plan.phantom, plan.phantom))
        if plan.sides:
            in_order = sorted(range(len(plan.sides)), key=lambda each: team.get(each, each))
            plan = plan._replace(sides=[plan.sides[each] for each in in_order])
    return plan._replace(rounds=[[cells[old] for old in back] for cells in plan.rounds], set_out=())


def with_tables_exchanged(plan: Plan, moves: Sequence[Mapping[int, int]]) -> Plan:
    """In each round, move the cells of some tables to others, each in exchange for what is there.

    A move to a table that the plan does not have is left out.
    """
    rounds = []
    for cells, moved in zip(plan.rounds, moves, strict=True):
        order = list(range(len(cells)))
        for old, new in moved.items():
            if new < len(cells):
                now = order.index(old)
                order[now], order[new] = order[new], order[now]
        rounds.append([cells[old] for old in order])
    return plan if rounds == plan.rounds else plan._replace(rounds=rounds, set_out=())


def movement_from_plan(
    plan: Plan,
    evening: RoundLengths,
    *,
    name: str,
    family: str | None = None,
    shape: Shape = TEAMS,
) -> Movement:
    """Make a movement, by numbering the plan's boards and entrants.

    A short round leaves out the last boards of each set.
    """
    first: dict[int, int] = {}
    for sizes in session_sizes(plan, evening):
        first |= zip(sizes, accumulate(sizes.values(), initial=1), strict=False)
    winners = shape.winners
    if plan.numbers:
        number = {pair: each for pair, each in plan.numbers.items() if pair != plan.phantom}
    else:
        number = _numbers(plan, winners)
    seatings = [
        Seating(
            round=index + 1,
            table=table + 1,
            **seat_fields(number[unit] for pair in cell[:2] for unit in plan.members(pair)),
            first_board=first[cell.set] + cell.span(evening.lengths[index])[0],
            last_board=first[cell.set] + cell.span(evening.lengths[index])[-1],
            copy=cell.copy + 1,
            part=min(cell.half, 1),
            session=evening.session_of(index) + 1,
        )
        for index, cells in enumerate(plan.played())
        for table, cell in cells.items()
    ]
    if shape.units > len(shape.lines):
        teams = _in_teams(seatings, evening.breaks or plan.breaks, name, shape)
        on_sides = (Entrant(number=n, side=side) for n, side in enumerate(plan.sides, 1))
        return with_changes(teams, entrants=tuple(on_sides)) if plan.sides else teams
    seatings += second_parts(seatings)
    if winners == 2:
        north = {cell.ns for cells in plan.rounds for cell in cells}
        everybody = [
            Entrant(number=each, direction="NS" if pair in north else "EW")
            for pair, each in number.items()
        ]
    else:
        sides = dict(enumerate(plan.sides))
        everybody = [Entrant(number=n, side=sides.get(pair, "")) for pair, n in number.items()]
    return Movement(
        name=name,
        family=family,
        kind=shape.kind,
        winners=winners,
        entrants=tuple(everybody),
        seatings=tuple(seatings),
        breaks=evening.breaks or plan.breaks,
        set_out=_set_out(plan, first, evening.lengths[0]),
    )


def _set_out(plan: Plan, first_boards: Mapping[int, int], length: int) -> tuple[Placement, ...]:
    """Return where each copy of each set starts. A triangle's are simply as in round 1."""
    if any(cell.half for cell in plan.rounds[0]):
        return ()
    tables: dict[tuple[int, int], int] = {}
    for table, cell in plan.played()[0].items():
        tables.setdefault((plan.set_out[table] if plan.set_out else cell.set, cell.copy), table)
    return tuple(
        Placement(
            table=table + 1,
            copy=copy + 1,
            first_board=first_boards[board_set],
            last_board=first_boards[board_set] + length - 1,
        )
        for (board_set, copy), table in tables.items()
    )


def second_parts(seatings: Sequence[Seating]) -> list[Seating]:
    """Return the other half of each short match in a triangle, where its NS pair already sit."""
    firsts = [each for each in seatings if each.part]
    tables = {(each.round, each.ns, each.ns_pair): each.table for each in firsts}
    return [
        replace(
            each, part=2, table=tables[each.round, each.ew, each.ns_pair], ns=each.ew, ew=each.ns
        )
        for each in firsts
    ]


def _in_teams(
    seatings: list[Seating], breaks: tuple[int, ...], name: str, shape: Shape
) -> Movement:
    """Return a movement for teams of eight, each of which is four pairs running."""

    def seated(each: Seating) -> Seating:
        (ns, ns_pair), (ew, ew_pair) = (divmod(n - 1, shape.units) for n in (each.ns, each.ew))
        return replace(each, ns=ns + 1, ew=ew + 1, ns_pair=ns_pair + 1, ew_pair=ew_pair + 1)

    teams = tuple(map(seated, seatings))
    teams += tuple(second_parts(teams))
    return Movement(name=name, kind=shape.kind, seatings=teams, breaks=breaks)


def _numbers(plan: Plan, winners: int) -> dict[int, int]:
    """Number the pairs in order. With two winners they take their first table's number."""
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
    """Return the plan of a movement that has one section, and whose sets never overlap."""
    shape, firsts = movement.shape, sorted({each.first_board for each in movement.seatings})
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
