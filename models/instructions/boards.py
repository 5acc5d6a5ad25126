"""Find the simplest moves that bring every set to the tables that play it.

The boards either follow one route, by way of stands, or make a step after each round. A set that
neither takes to the right place is passed there specially, or waits with the director.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from movesmith.models.instructions.board_route import Route, board_route
from movesmith.models.instructions.layouts import Layouts, layouts_of, sets_overlap
from movesmith.models.instructions.play import table_after_steps
from movesmith.models.instructions.record import (
    DIRECTOR,
    BoardMove,
    Boards,
    Delivery,
    Pass,
    Stand,
    Step,
)
from movesmith.models.instructions.snapshots import Snapshot
from movesmith.models.instructions.steps import best_steps

STAND_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would be taken for numbers

OnTables = dict[int, Boards]


class Circulation(NamedTuple):
    """This is how the boards move, with an entry in each list for every moment to come.

    Each set is named here by its label, which stays the same when it gains or loses a board.
    """

    start: OnTables
    stands: tuple[Stand, ...]
    moves: list[BoardMove]
    layouts: Layouts

    @property
    def has_exceptions(self) -> bool:
        """This says whether any set is moved otherwise than by a step."""
        return any(move.passes or move.deliveries for move in self.moves)

    @property
    def things_said(self) -> int:
        moves = set(self.moves)
        return sum(len(move.steps) + len(move.passes) + len(move.deliveries) for move in moves)


def label_of(boards: Boards, overlapping: bool) -> Boards:
    """Return what a set is known by: its first board and copy, unless sets are made up afresh."""
    return boards if overlapping else Boards(boards.first, boards.first, boards.copy)


def are_made_up_afresh(layouts: Layouts) -> bool:
    return sets_overlap(boards for each in layouts.by_moment for boards in each.boards.values())


def circulation_of(
    past: Sequence[Snapshot],
    to_come: Sequence[Snapshot],
    layouts: Layouts,
    round_zero: OnTables | None,
    last: int,
) -> Circulation:
    """Return the description that has fewest things to say.

    `layouts` are those of the moments to come. `round_zero` has any boards that are set out for it,
    and `last` ends the people's circuit.
    """
    best = None
    for each in _descriptions(past, to_come, layouts, round_zero, last):
        if best is None or each.things_said < best.things_said:
            best = each
        if not best.has_exceptions:
            break
    assert best
    return best


def _descriptions(
    past: Sequence[Snapshot],
    to_come: Sequence[Snapshot],
    layouts: Layouts,
    round_zero: OnTables | None,
    last: int,
) -> Iterator[Circulation]:
    highest = max(table for each in layouts.by_moment for table in each.boards)
    # After a re-plan the stands should stay as they were, so a route through both parts is best.
    # With one round left, no set will leave a stand again.
    has_both = past and len(to_come) > 1
    if has_both and (kept := _by_route(layouts_of([*past, *to_come]), len(past), last)):
        yield kept
        return
    for circuit in dict.fromkeys((last, highest)):
        yield _BySteps(layouts, to_come, circuit).circulation(round_zero)
    if routed := _by_route(layouts, 0, last):
        yield _from_round_zero(routed, round_zero, last) if round_zero else routed


def _labelled(layouts: Layouts) -> list[OnTables]:
    overlapping = are_made_up_afresh(layouts)
    return [
        {table: label_of(boards, overlapping) for table, boards in each.boards.items()}
        for each in layouts.by_moment
    ]


def _by_route(layouts: Layouts, played: int, last: int) -> Circulation | None:
    """Describe the moments after those played by one route, if all of the moments keep to it."""
    if are_made_up_afresh(layouts):
        return None
    rounds = _labelled(layouts)
    to_come = layouts._replace(by_moment=layouts.by_moment[played:])
    sharers = {share.table for each in to_come.by_moment for share in each.shares}
    sharers |= {share.table for share in layouts.lasting_shares}
    holders = {table for each in rounds for table in each}
    idle_tables = sorted(set(range(1, last + 1)) - holders - sharers)
    route = board_route(rounds, played, idle_tables, last)
    if not route or sharers & route.on_tables.keys():
        return None
    stands, move = _stands_and_move(route, last)
    moves = [BoardMove()] + [move] * (len(to_come.by_moment) - 1)
    return Circulation(route.on_tables, stands, moves, to_come)


def _stands_and_move(route: Route, last: int) -> tuple[tuple[Stand, ...], BoardMove]:
    direct = {leg.start: leg.end for leg in route.legs if not leg.pile}
    choices = [best_steps(direct, each) for each in (last, max(route.on_tables))]
    steps = min(choices, key=lambda each: len(_passes_besides(each, direct)))
    passes = _passes_besides(steps, direct)
    stands = []
    for index, leg in enumerate(leg for leg in route.legs if leg.pile):
        laps, place = divmod(index, len(STAND_LETTERS))
        letter = STAND_LETTERS[place] * (laps + 1)
        stands.append(Stand(letter, *leg))
        passes += [Pass(leg.start, letter), Pass(letter, leg.end)]
    return tuple(stands), BoardMove(steps, tuple(passes))


def _passes_besides(steps: Sequence[Step], onward: Mapping[int, int]) -> list[Pass]:
    return [Pass(t, to) for t, to in sorted(onward.items()) if table_after_steps(t, steps) != to]


def _from_round_zero(routed: Circulation, round_zero: OnTables, last: int) -> Circulation:
    """Start from the boards that teams deal, if those are just the ones for the first round."""
    start = {table: label_of(boards, False) for table, boards in round_zero.items()}
    if sorted(start.values()) != sorted(routed.start.values()):
        return routed
    tables = {boards: table for table, boards in routed.start.items()}
    onward = {table: tables[boards] for table, boards in start.items()}
    steps = best_steps(onward, last)
    first = BoardMove(steps, tuple(_passes_besides(steps, onward)))
    return routed._replace(start=start, moves=[first, *routed.moves[1:]])


def _afresh(wanted: OnTables) -> BoardMove:
    """Return the move in which the director collects all the boards, and puts these out."""
    deliveries = tuple(Delivery(boards, table) for table, boards in sorted(wanted.items()))
    return BoardMove(deliveries=deliveries, collect_all=True)


class _BySteps:
    """This describes each move by itself, with one circuit for the whole room."""

    def __init__(self, layouts: Layouts, to_come: Sequence[Snapshot], last: int) -> None:
        self.layouts, self.to_come, self.last = layouts, to_come, last
        self.overlapping = are_made_up_afresh(layouts)
        self.wanted = _labelled(layouts)
        self.sharers = {share.table for share in layouts.lasting_shares}

    def circulation(self, round_zero: OnTables | None) -> Circulation:
        before = self.wanted[0]
        if round_zero:
            before = {t: label_of(boards, self.overlapping) for t, boards in round_zero.items()}
        steps = list(map(self._steps_between, [before, *self.wanted[:-1]], self.wanted))
        start = before if round_zero else self._first_places(steps)
        lying = start
        moves = []
        for index, each in enumerate(steps):
            move, lying = self._move(each, lying, index)
            moves.append(move)
        return Circulation(start, (), moves, self.layouts)

    def _steps_between(self, before: OnTables, after: OnTables) -> tuple[Step, ...]:
        tables = {boards: table for table, boards in after.items()}
        onward = {table: tables[boards] for table, boards in before.items() if boards in tables}
        if 2 * len(onward) <= len(before):
            return ()
        return best_steps(onward, self.last)

    def _move(
        self, steps: tuple[Step, ...], lying: OnTables, index: int
    ) -> tuple[BoardMove, OnTables]:
        """Return the move to that moment, and the set on each table after it."""
        wanted = self.wanted[index]
        tables = {boards: table for table, boards in wanted.items()}
        out = set(lying.values())
        deliveries = tuple(Delivery(b, t) for t, b in sorted(wanted.items()) if b not in out)
        if out.isdisjoint(tables) and (lying or deliveries):
            return _afresh(wanted), wanted
        after = dict(wanted)
        passes = []
        for table, boards in sorted(lying.items()):
            end = table_after_steps(table, steps)
            if boards in tables:
                if end != tables[boards]:
                    passes.append(Pass(table, tables[boards]))
            elif self._may_rest_on(end, index, after):
                after[end] = boards
            else:
                passes.append(Pass(table, DIRECTOR))
        # Half way through a triangle's round, the other tables are still playing their boards.
        is_between_rounds = index > 0 and self.to_come[index].part < 2
        if is_between_rounds and deliveries and len(passes) + len(deliveries) > len(wanted):
            return _afresh(wanted), wanted
        return BoardMove(steps, tuple(passes), deliveries), after

    def _may_rest_on(self, table: int, index: int, taken: Collection[int]) -> bool:
        """Say whether a set may lie there unplayed. It may not if its boards may be wanted."""
        if self.overlapping or table in taken or table in self.sharers:
            return False
        return table not in self.to_come[index].tables

    def _first_places(self, steps: Sequence[tuple[Step, ...]]) -> OnTables:
        """Return the first round's sets, with any that the steps will bring from an idle table."""
        start = dict(self.wanted[0])
        seen = set(start.values())
        for first, wanted in enumerate(self.wanted):
            for table, boards in wanted.items():
                if boards not in seen and (place := self._traced_back(table, first, steps)):
                    start.setdefault(place, boards)
                seen.add(boards)
        return dict(sorted(start.items()))

    def _traced_back(self, table: int, first: int, steps: Sequence[tuple[Step, ...]]) -> int | None:
        for index in range(first, 0, -1):
            table = next((each.before(table) for each in steps[index] if each.covers(table)), table)
            if not self._may_rest_on(table, index - 1, self.wanted[index - 1]):
                return None
        return table
