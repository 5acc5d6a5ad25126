"""Measure how hard a movement is to run: how many things must be said, and to how many tables.

The measure is taken from the instructions alone, so the ranking and the re-planner count just what
the room will be told. Every part of it is a count, which a search can minimise in the same order.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.instructions.play import follow
from movesmith.models.instructions.record import (
    DIRECTOR,
    OUT,
    BoardMove,
    Instructions,
    Moment,
    Pass,
    PeopleMove,
)

MOST_EXCEPTIONS = 5  # to the usual call, as in a double hesitation with a sit-out
MOST_FOR_ONE_ROUND = 2  # exceptions that are called out besides those
MOVES_TO_A_LONG_CALL = 6  # a room will listen to a longer call after one round in so many


class RunningEffort(NamedTuple):
    """A RunningEffort is what it takes to run a movement, with the most serious measure first.

    Efforts are compared as tuples, and the lower is the easier. Each default is the least that
    there could be, so an effort that is only partly measured is a bound.
    """

    needs_cards: bool = False  # the moves are too long to be called aloud
    on_a_copy: int = 1  # the most tables that play one copy of a set at once
    sharers_change: bool = False  # some table shares now with one table, and now with another
    shares: int = 0  # in the round that has most
    odd_calls: int = 0  # the moves between rounds that are not the usual one
    exceptions: int = 0  # different things that are said to one table, pair or player
    tables_told: int = 0  # the tables that those exceptions concern
    sets_carried: int = 0  # that the director brings or takes away while the others stay out

    @property
    def things_said(self) -> int:
        """This counts all that must be said besides the set-out and the usual call."""
        return self.odd_calls + self.exceptions + self.sets_carried


def running_effort(instructions: Instructions) -> RunningEffort:
    """Return the effort of one section in one session, in the rounds that are still to come."""
    # A move out of round 0 or into a triangle's second part is not a call between two rounds.
    moves = [(before, now) for before, now in pairwise(instructions.moments) if now.part < 2]
    sharing = list(_sharing_tables(instructions))
    groups = {group for each in sharing for group in each}
    sharers = [table for group in groups for table in group]
    exceptions = _tables_of_exceptions(instructions)
    return RunningEffort(
        needs_cards=_needs_cards(instructions, moves),
        on_a_copy=max(map(len, groups), default=1),
        sharers_change=len(set(sharers)) < len(sharers),
        shares=max(sum(len(group) - 1 for group in each) for each in sharing),
        odd_calls=_odd_calls([now for _, now in moves]),
        exceptions=len(exceptions),
        tables_told=len(set(exceptions) - {OUT.table}),
        sets_carried=sum(_sets_carried(now.boards) for _, now in moves),
    )


def hardest_of(efforts: Iterable[RunningEffort]) -> RunningEffort:
    """Return the effort of several sessions or sections, with each measure as in the worst."""
    return RunningEffort._make(map(max, zip(*efforts, strict=True)))


def can_be_called(move: PeopleMove) -> bool:
    """Say whether a move is a call to the whole room, with at most a few exceptions."""
    exceptions = len(move.turns) + len(move.sends)
    seats_called = sum(step.last - step.first + 1 for _, step, _ in move.steps)
    return not exceptions or exceptions <= min(MOST_EXCEPTIONS, seats_called - 1)


def _needs_cards(instructions: Instructions, moves: Sequence[tuple[Moment, Moment]]) -> bool:
    """Say whether too many calls are long. A triangle's teams are named in any case."""
    # What is said after every round is soon learnt, however winding the boards' route may be.
    usual = _exceptions_in(instructions.usual_people, instructions.usual_boards)
    times = Counter(each for _, now in moves for each in _exceptions_in(None, now.boards))
    usual |= {each for each, said in times.items() if said > 1 and 2 * said > len(moves)}
    long_calls = 0
    for before, now in moves:
        if before.triangle or now.triangle:
            continue
        unusual = _exceptions_in(now.people, now.boards) - usual
        if len(unusual) > MOST_FOR_ONE_ROUND or not can_be_called(now.people):
            long_calls += 1
    return long_calls > len(moves) // MOVES_TO_A_LONG_CALL


def _exceptions_in(people: PeopleMove | None, boards: BoardMove | None) -> set[object]:
    """Return what a move says besides its steps. Putting out new boards everywhere is a call."""
    found: set[object] = set()
    if people:
        found.update(people.turns, people.sends)
    if boards and not boards.collect_all:
        # A table that the director supplies need not know which set is coming.
        found.update(boards.passes, (Pass(DIRECTOR, each.table) for each in boards.deliveries))
    return found


def _odd_calls(moments: Sequence[Moment]) -> int:
    """Count the moves that differ from the commonest. Putting out new boards is always odd."""
    times = Counter((each.people, each.boards) for each in moments if not each.boards.collect_all)
    return len(moments) - max(times.values(), default=0)


def _sharing_tables(instructions: Instructions) -> Iterator[list[frozenset[int]]]:
    """Yield, for each moment, every group of tables that play one set between them."""
    in_play: set[int] = set()
    for state in follow(instructions):
        tables = {seating.table for seating in state.seatings}
        is_second_part = state.moment and state.moment.part == 2  # when the other tables play on
        in_play = in_play | tables if is_second_part else tables
        groups: dict[int, set[int]] = {}
        for table, holder in state.holders.items():
            groups.setdefault(holder, {holder}).add(table)
        playing = [frozenset(each & in_play) for each in groups.values()]
        yield [each for each in playing if len(each) > 1]


def _tables_of_exceptions(instructions: Instructions) -> list[int]:
    """Return a table for each exception. One that comes with a repeated move is said only once."""
    tables = []
    for people in {each.people for each in instructions.moments}:
        tables += [turn.start.table for turn in people.turns]
        tables += [send.seat.table for send in people.sends]
    for boards in {each.boards for each in instructions.moments}:
        tables += _tables_that_pass(boards)
    for moment in instructions.moments:
        tables += [visit.seat.table for visit in moment.visits]
        tables += [portion.table for portion in moment.portions]
    tables += [table for table, _ in {s for each in instructions.moments for s in each.shares}]
    return tables


def _tables_that_pass(move: BoardMove) -> list[int]:
    """Return the tables that must pass their boards out of step, or to a stand."""
    return [start for start, end in move.passes if isinstance(start, int) and end != DIRECTOR]


def _sets_carried(move: BoardMove) -> int:
    if move.collect_all:  # which is one odd call
        return 0
    return len(move.deliveries) + len([each for each in move.passes if each.end == DIRECTOR])
