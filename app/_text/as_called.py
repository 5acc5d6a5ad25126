"""Restate instructions so that the calls are true for a room that obeys its cards as well.

The cards show real seats. A switch can be called on top of them only as "stationary pairs sit EW",
which is true however often it is obeyed. Any other switch becomes part of the moves. So does a
rover in head-to-head play, which is called by its matches, and a step that would only puzzle
the room is spelled out.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from movesmith.formats.calls.room_facts import stationary_tables, tables_in_use
from movesmith.models.instructions.play import (
    RoomState,
    as_really_seated,
    at_home,
    follow,
    seat_after_steps,
    seats_as_counted,
)
from movesmith.models.instructions.record import (
    OUT,
    Instructions,
    Moment,
    Pass,
    PeopleMove,
    Seat,
    Send,
    Turn,
)
from movesmith.models.shape import Unit


def as_called(instructions: Instructions) -> Instructions:
    """Return instructions that give the same seatings, and that the calls can say."""
    return _without_weak_steps(_without_odd_circles(_true_beside_cards(instructions)))


def _without_odd_circles(instructions: Instructions) -> Instructions:
    """Spell out a triangle's step, and any whose circle ends at a table that is not there."""
    states = follow(instructions)
    last = tables_in_use(states)[-1]
    counted = seats_as_counted(instructions)
    before = _seats_before_each_move(instructions, counted)
    first_with_a_move = len(instructions.moments) - len(states) + 1
    moments = list(instructions.moments)
    for index, state in enumerate(states[:-1], first_with_a_move):
        people, boards = moments[index].people, moments[index].boards
        if any(each.step.last > last for each in people.steps):
            people = _with_exceptions(PeopleMove(), before[index], counted[index])
        if moments[index].part == 2 or any(step.last > last for step in boards.steps):
            passes = [
                Pass(start, end) for start, end in sorted(state.onward.items()) if start != end
            ]
            from_stands = [each for each in boards.passes if isinstance(each.start, str)]
            boards = boards._replace(steps=(), passes=(*passes, *from_stands))
        moments[index] = replace(moments[index], people=people, boards=boards)
    if tuple(moments) == instructions.moments:
        return instructions
    return replace(instructions, moments=tuple(moments))


def _seats_before_each_move(
    instructions: Instructions, counted: list[dict[Unit, Seat]]
) -> list[dict[Unit, Seat]]:
    return [{unit: instructions.set_out.seats[unit] for unit in counted[0]}, *counted[:-1]]


def _without_weak_steps(instructions: Instructions) -> Instructions:
    """Name each pair instead, in a move made only once whose step serves no more than are named."""
    moments = list(instructions.moments)
    moves = [moment.people for moment in moments]
    if instructions.shape.sits_either_way or not any(e.steps and e.sends for e in moves):
        return instructions
    counted = seats_as_counted(instructions)
    before = _seats_before_each_move(instructions, counted)
    for index, move in enumerate(moves):
        if move.steps and move.sends and not move.from_home and moves.count(move) == 1:
            by_name = _with_exceptions(PeopleMove(), before[index], counted[index])
            if len(by_name.sends) <= 2 * len(move.sends):
                moments[index] = replace(moments[index], people=by_name)
    return replace(instructions, moments=tuple(moments))


def _true_beside_cards(instructions: Instructions) -> Instructions:
    rovers = instructions.set_out.rovers
    if rovers and instructions.shape.has_matches and is_head_to_head(follow(instructions)):
        return in_real_seats(instructions, ())
    switched = {table for moment in instructions.moments for table in moment.switched}
    if not switched:
        return instructions
    stationary = stationary_tables(instructions)
    if not rovers:
        called = in_real_seats(instructions, stationary)
    elif switched.issubset(stationary) and _rovers_keep_to_one_line(instructions):
        called = instructions
    else:
        return in_real_seats(instructions, ())
    return called if _moving_pairs_move_alike(called) else in_real_seats(instructions, ())


def is_head_to_head(states: Iterable[RoomState]) -> bool:
    """Say whether both halves of every match, but for a triangle's, are played at once."""
    halves = {
        (each.round, each.boards, each.ns, each.ew)
        for state in states
        for each in state.seatings
        if not each.part
    }
    return bool(halves) and halves == {(n, boards, ew, ns) for n, boards, ns, ew in halves}


def _rovers_keep_to_one_line(instructions: Instructions) -> bool:
    visits = [visit for moment in instructions.moments for visit in moment.visits]
    lines = {(each.rover, each.seat.direction) for each in visits}
    return len(lines) == len(instructions.set_out.rovers) and all(
        each.displaced_to == OUT for each in visits
    )


def _moving_pairs_move_alike(instructions: Instructions) -> bool:
    """Say whether "moving pairs up 1", beside a switched round, is true of all but those named."""
    stationary = stationary_tables(instructions)
    moments = instructions.moments
    for before, moment, seats in zip(
        moments, moments[1:], seats_as_counted(instructions), strict=False
    ):
        move = moment.people
        if not (move.steps and (before.switched or moment.switched)):
            continue
        if any(each.direction == "NS" for each in move.steps):
            return False
        for unit, seat in seats.items():
            is_named = unit in dict(move.sends) or seat in dict(move.turns)
            if seat.direction == "NS" and seat.table not in stationary and not is_named:
                return False
    return True


def in_real_seats(instructions: Instructions, but_for: Collection[int]) -> Instructions:
    """Make every rover, and every switch but those at some tables, a part of the moves."""
    set_out = instructions.set_out
    start = seats = set_out.seats
    moments: list[Moment] = []
    for moment, counted in zip(instructions.moments, seats_as_counted(instructions), strict=True):
        kept = tuple(table for table in moment.switched if table in but_for)
        others = tuple(table for table in moment.switched if table not in but_for)
        wanted = as_really_seated(counted, replace(moment, switched=others), set_out.rovers)
        if not moments and not set_out.round_zero:
            start = seats = wanted
        if moment.people.from_home:
            seats = at_home(seats, dict(set_out.homes))
        people = _with_exceptions(moment.people, seats, wanted)
        moments.append(replace(moment, people=people, visits=(), switched=kept))
        seats = wanted
    set_out = replace(set_out, seats=start, rovers=())
    return replace(instructions, set_out=set_out, moments=tuple(moments))


def _with_exceptions(
    move: PeopleMove, seats: Mapping[Unit, Seat], wanted: Mapping[Unit, Seat]
) -> PeopleMove:
    """Return the move's steps, with the exceptions that take everybody to the seats wanted."""
    turns, sends = [], []
    several_are_out = list(seats.values()).count(OUT) > 1
    for unit, seat in seats.items():
        if seat_after_steps(seat, move) == wanted[unit]:
            continue
        if move.sends or unit.line or (seat == OUT and several_are_out):
            sends.append(Send(unit, wanted[unit]))
        else:
            turns.append(Turn(seat, wanted[unit]))
    return move._replace(turns=tuple(sorted(turns)), sends=tuple(sorted(sends)))
