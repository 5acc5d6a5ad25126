"""Find the simplest moves that take people to their seats.

A schedule does not say where those who sit out are. They are taken to move with everybody else
for as long as that leaves them at tables which are not in play, so that the calls stay plain.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.instructions.play import at_home, next_seats
from movesmith.models.instructions.readings import Reading, plain_reading, readings
from movesmith.models.instructions.record import (
    OUT,
    PeopleMove,
    Seat,
    SeatStep,
    Send,
    Step,
    Turn,
    usual_among,
)
from movesmith.models.instructions.snapshots import Snapshot
from movesmith.models.instructions.steps import are_followed, best_steps
from movesmith.models.shape import Shape, Unit

TO_EXPLAIN_A_ROVER = 2  # things to say: who it is, and what those who lose their seats must do


class People(NamedTuple):
    """This is how people move, with an entry in each list for every moment to come."""

    start: dict[Unit, Seat]
    moves: list[PeopleMove]
    seats: list[dict[Unit, Seat]]  # after each move, for all but the rovers
    reading: Reading

    @property
    def rovers(self) -> tuple[Unit, ...]:
        return tuple(sorted({visit.rover for each in self.reading for visit in each.visits}))

    @property
    def exceptions(self) -> int:
        """This counts the turns and sends, in each different move."""
        return sum(len(move.turns) + len(move.sends) for move in set(self.moves))

    @property
    def is_plain(self) -> bool:
        """This says whether there is only a usual step and one odd one, which none can better."""
        return not self.exceptions and len(set(self.moves[1:])) <= 2

    @property
    def might_suit_another_circuit(self) -> bool:
        """This says whether there are steps, and exceptions that another circuit might end."""
        return bool(self.exceptions) and any(move.steps for move in self.moves)

    @property
    def things_said(self) -> int:
        steps = sum(len(move.steps) for move in set(self.moves))
        switches = len([each for each in self.reading if each.switched])
        visits = sum(len(each.visits) for each in self.reading)
        return steps + self.exceptions + switches + visits + TO_EXPLAIN_A_ROVER * len(self.rovers)


class Field(NamedTuple):
    """A Field is what is known of the people before their moves are described."""

    shape: Shape
    past: Sequence[Snapshot]
    to_come: Sequence[Snapshot]
    homes: Mapping[int, int]  # by team, or empty
    round_zero: bool
    breaks: Sequence[int]
    is_drawn: bool  # the teams play head to head, so the EW pairs go to their opponents' tables


def people_of(field: Field) -> People:
    """Return the description that has fewest things to say."""
    if field.is_drawn:
        best = _under_the_best_circuit(field, plain_reading(field.to_come))
    else:
        best = _under_the_best_reading(field)
    return _from_home_after_breaks(best, field)


def _under_the_best_reading(field: Field) -> People:
    found = []
    for reading in readings(field.shape, field.past, field.to_come):
        found.append(_under_the_best_circuit(field, reading))
        if found[-1].is_plain:
            break
    return min(found, key=lambda each: each.things_said)


def _under_the_best_circuit(field: Field, reading: Reading) -> People:
    in_play = max(table for each in field.to_come for table in each.tables)
    ever = max(table for each in (*field.past, *field.to_come) for table in each.tables)
    ends = [ever, in_play]
    # Where people rest, the circuit may take in a half table, or leave out an extra one.
    everybody = {unit for each in reading for unit in each.of_units}
    if any(len(each.of_units) < len(everybody) for each in reading):
        ends = [ever, ever + 1, in_play, ever - 1]
    found = []
    for last in dict.fromkeys(ends):
        people = _Describer(field, reading, max(last, 1)).people()
        if last > ever and not _is_a_half_table(last, people, field.shape):
            continue
        found.append(people)
        if field.is_drawn or not found[-1].might_suit_another_circuit:
            break
    return min(found, key=lambda each: each.things_said)


def _is_a_half_table(table: int, people: People, shape: Shape) -> bool:
    """Say whether somebody rests there in most rounds. Otherwise the room has no such table.

    With four seats to a table that may happen by chance, so players must also move regularly.
    """
    if shape.changes_partners and len(set(people.moves[1:])) > 2:
        return False
    used = [any(seat.table == table for seat in each.values()) for each in people.seats]
    return 2 * sum(used) > len(used)


class _Describer:
    """This describes the moves under one reading, with one circuit for the whole room."""

    def __init__(self, field: Field, reading: Reading, last: int) -> None:
        self.field, self.reading, self.last = field, reading, last
        self.units = sorted({unit for each in reading for unit in each.of_units})
        used = {table for each in (*field.past, *field.to_come) for table in each.tables}
        unused = set(range(1, max(used))) - used
        self.half_table = unused.pop() if len(unused) == 1 else 0

    def people(self) -> People:
        field = self.field
        seated = [each.of_units for each in self.reading]
        before = at_home(self.units, field.homes) if field.round_zero else seated[0]
        steps = list(map(self.steps_between, [before, *seated[:-1]], seated, field.to_come))
        start = before if field.round_zero else self._first_seats(steps)

        seats = [start]
        by_name = []
        for index, move in enumerate(steps):
            with_sends, after = self.with_sends(move, seats[-1], index)
            by_name.append(with_sends)
            seats.append(after)

        if field.is_drawn:
            return People(start, by_name, seats[1:], self.reading)
        # Exceptions that come after every round belong to seats, and any others to people.
        by_seat = list(map(_by_seat, by_name, seats))
        called = by_seat if field.round_zero else by_seat[1:]
        if cycle := _one_cycle_for(called, seats[len(by_seat) - len(called) :]):
            uncalled = [] if field.round_zero else by_name[:1]
            return People(start, [*uncalled, *[cycle] * len(called)], seats[1:], self.reading)
        usual = usual_among(called) if len(called) > 1 else None
        moves = [
            each if each == usual else named for each, named in zip(by_seat, by_name, strict=True)
        ]
        return People(start, moves, seats[1:], self.reading)

    def steps_between(
        self, before: Mapping[Unit, Seat], after: Mapping[Unit, Seat], snapshot: Snapshot
    ) -> PeopleMove:
        """Return a move with the steps that most of those who play in both moments make."""
        if snapshot.part == 2:
            return PeopleMove()
        shape = self.field.shape
        found = []
        for direction in shape.seats:
            ends = {
                seat.table: after[unit]
                for unit, seat in before.items()
                if seat.direction == direction and unit in after
            }
            then_sit = direction
            if shape.changes_partners and ends:
                then_sit = Counter(end.direction for end in ends.values()).most_common(1)[0][0]
            onward = {table: end.table for table, end in ends.items() if end.direction == then_sit}
            if 2 * len(onward) <= len(ends):
                continue
            steps = best_steps(onward, self.last)
            if self.field.is_drawn and not are_followed(steps, onward):
                continue  # a step that suits most of a draw does so by chance
            if not steps and then_sit != direction and all(a == b for a, b in onward.items()):
                steps = (Step(0, 1, self.last),)
            found += [SeatStep(direction, self._as_said(step), then_sit) for step in steps]
        return PeopleMove(tuple(found))

    def _as_said(self, step: Step) -> Step:
        """Teams are told to go down 2, even where that is the same as going up 1 or 2."""
        size = step.last - step.first + 1
        if self.field.shape.home_tables and size > 2 and step.up == size - 2:
            return step._replace(up=-2)
        return step

    def with_sends(
        self, steps: PeopleMove, seats: Mapping[Unit, Seat], index: int
    ) -> tuple[PeopleMove, dict[Unit, Seat]]:
        """Return the steps with a send for all whom they misplace, and the seats after that."""
        wanted = self.reading[index].of_units
        onward = next_seats(steps.steps)
        after = {unit: onward.get(seat, seat) for unit, seat in seats.items()}
        sends = {unit: seat for unit, seat in wanted.items() if after[unit] != seat}
        taken = set(wanted.values())
        in_the_way = []
        for unit, end in after.items():
            if unit in wanted:
                continue
            if self._may_rest_at(end, index) and end not in taken:
                taken.add(end)
            elif end != OUT:
                in_the_way.append(unit)
        for unit in in_the_way:
            sends[unit] = self._seat_to_rest(unit, taken)
            taken.add(sends[unit])
        in_order = tuple(map(Send._make, sorted(sends.items())))
        return PeopleMove(steps.steps, sends=in_order), after | sends

    def _may_rest_at(self, seat: Seat, index: int) -> bool:
        """Say whether that seat's table is not in play, or a rover will take the seat."""
        if seat.table not in self.field.to_come[index].tables:
            return True
        visits = self.reading[index].visits
        return any(visit.seat == seat and visit.displaced_to == OUT for visit in visits)

    def _seat_to_rest(self, unit: Unit, taken: set[Seat]) -> Seat:
        """Return a seat at the half table, if that stands among the others and has room."""
        seat = Seat(self.half_table, unit.line or self.field.shape.seats[-1])
        return seat if self.half_table and seat not in taken else OUT

    def _first_seats(self, steps: Sequence[PeopleMove]) -> dict[Unit, Seat]:
        """Return everybody's first seat. Those who rest start where the steps will find them."""
        seats = dict(self.reading[0].of_units)
        for unit in self.units:
            if unit not in seats:
                seat, taken = self._traced_back(unit, steps), set(seats.values())
                seats[unit] = (
                    seat if seat and seat not in taken else self._seat_to_rest(unit, taken)
                )
        return dict(sorted(seats.items()))

    def _traced_back(self, unit: Unit, steps: Sequence[PeopleMove]) -> Seat | None:
        first = next(i for i, each in enumerate(self.reading) if unit in each.of_units)
        seat = self.reading[first].of_units[unit]
        for index in range(first, 0, -1):
            seat = _seat_before_steps(seat, steps[index])
            if not self._may_rest_at(seat, index - 1):
                return None
        return seat


def _seat_before_steps(seat: Seat, move: PeopleMove) -> Seat:
    for direction, step, then_sit in move.steps:
        if then_sit == seat.direction and step.covers(seat.table):
            return Seat(step.before(seat.table), direction)
    return seat


def _by_seat(move: PeopleMove, seats: Mapping[Unit, Seat]) -> PeopleMove:
    """Return the same move with turns for its sends, but for several who sit out together."""
    if not move.sends:
        return move
    several_are_out = list(seats.values()).count(OUT) > 1
    turns, sends = [], []
    for send in move.sends:
        if seats[send.unit] == OUT and several_are_out:
            sends.append(send)
        else:
            turns.append(Turn(seats[send.unit], send.seat))
    return PeopleMove(move.steps, tuple(sorted(turns)), tuple(sends))


def _one_cycle_for(
    moves: Sequence[PeopleMove], seats: Sequence[Mapping[Unit, Seat]]
) -> PeopleMove | None:
    """Return one move for all of these, if they differ only because an empty seat goes round.

    That is so where a Howell's phantom move. `seats` are those before and after each move.
    """
    if len(set(moves)) <= 2 or any(OUT in each.values() for each in seats):
        return None
    ways = {
        (seat, after[unit]) for before, after in pairwise(seats) for unit, seat in before.items()
    }
    onward = dict(ways)
    if not len(ways) == len(onward) == len(set(onward.values())):
        return None
    steps = Counter(each.steps for each in moves).most_common(1)[0][0]
    stepped = next_seats(steps)
    turns = [Turn(start, end) for start, end in sorted(ways) if stepped.get(start, start) != end]
    return PeopleMove(steps, tuple(turns))


def _from_home_after_breaks(people: People, field: Field) -> People:
    """Count an odd move after a score break from the home tables, if that is no harder to say."""
    if not (field.homes and field.breaks):
        return people
    moves = list(people.moves)
    usual = usual_among(moves if field.round_zero else moves[1:])
    last = max((each.step.last for move in moves for each in move.steps), default=len(field.homes))
    describer = _Describer(field, people.reading, last)
    homes = at_home(describer.units, field.homes)
    for index, snapshot in enumerate(field.to_come):
        follows_a_break = index and snapshot.round - 1 in field.breaks and snapshot.part < 2
        if not follows_a_break or (moves[index] == usual and len(moves) > 2):
            continue
        steps = describer.steps_between(homes, people.reading[index].of_units, snapshot)
        move, after = describer.with_sends(steps, homes, index)
        is_no_harder = len(move.sends) <= len(moves[index].sends) + len(moves[index].turns)
        if is_no_harder and after == people.seats[index]:
            moves[index] = move._replace(from_home=True)
    return people._replace(moves=moves)
