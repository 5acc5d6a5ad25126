"""Turn one session's instructions into its course, and into the rounds that would follow its last.

The instructions say how everybody and the boards move, and who waits at each idle table. They are
derived from the schedule alone, so this serves for a movement from any source.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count, product
from typing import NamedTuple

from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.play import CannotBeObeyedError, follow, moved, seats_as_counted
from movesmith.models.instructions.record import (
    OUT,
    Boards,
    Instructions,
    Moment,
    PeopleMove,
    Seat,
    Visit,
)
from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    round_lengths,
    session_rounds,
    units_at,
    units_of,
    with_units,
)
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.course import PHANTOM, Course, Round, arrow_switched
from movesmith.solver.revise.replan.situation import Situation


@lru_cache(maxsize=2)
def usual_moves(situation: Situation) -> dict[int, "UsualMoves"]:
    """Return the moves of each session that has a round to come, or else of the last."""
    printed = replace(situation.printed, history=situation.last_planned_after)
    both = zip(session_rounds(printed).items(), split_into_sessions(printed), strict=True)
    return {
        session: UsualMoves(situation, session, alone)
        for (session, rounds), alone in both
        if rounds[-1] > situation.played or rounds[-1] == printed.rounds
    }


def without_double_bookings(movement: Movement) -> Movement:
    """Return the movement without any seating that books somebody, or a table, a second time.

    A faulty movement can be re-planned, but no instructions could lead to such a seating.
    """
    booked: set[tuple[int, int, object]] = set()
    kept = []
    for seating in movement.seatings:
        units = units_at(movement, seating)
        parts = [seating.part] if seating.part else [1, 2]
        bookings = set(product([seating.round], parts, (seating.table, *units)))
        if len(set(units)) == len(units) and booked.isdisjoint(bookings):
            booked |= bookings
            kept.append(seating)
    if len(kept) in (0, len(movement.seatings)):
        return movement
    last = kept[-1].round
    breaks = tuple(after for after in movement.breaks if after <= last)
    history = min(movement.history, last)
    return replace(movement, seatings=tuple(kept), breaks=breaks, history=history)


class _Room(NamedTuple):
    """A _Room is where the instructions have everybody and the boards as a round starts."""

    seats: Mapping[Unit, Seat]
    boards: Mapping[int, Boards]  # that each table holds or shares
    switched: frozenset[int] = frozenset()
    visits: tuple[Visit, ...] = ()


def _rooms_of(instructions: Instructions) -> dict[int, _Room]:
    """Return the room in each round of these instructions."""
    states = [each for each in follow(instructions) if each.moment]
    rooms: dict[int, _Room] = {}
    every_moment = instructions.moments, seats_as_counted(instructions), states
    for moment, seats, state in zip(*every_moment, strict=True):
        shared = {t: state.boards[of] for t, of in state.holders.items() if of in state.boards}
        room = _Room(seats, state.boards | shared, frozenset(moment.switched), moment.visits)
        rooms.setdefault(moment.round, room)
    return rooms


class UsualMoves:
    """These are one session's moves.

    The public methods count rounds through the whole event. The private ones count them from the
    start of the session, as its cards do.
    """

    def __init__(self, situation: Situation, session: int, alone: Movement) -> None:
        self.situation = situation
        self.session = session
        self.rounds = session_rounds(situation.printed)[session]
        self._movement = alone
        self._lengths = round_lengths(alone)
        self._runs: dict[int, tuple[int, int]] = {}  # by table

    def course(self) -> Course:
        """Return the rounds to come, with the places of any leavers still held for them."""
        rounds = {n: self.round(n) for n in self.rounds if n > self.situation.played}
        return {number: row for number, row in rounds.items() if row.seatings}

    def round(self, number: int) -> Round:
        """Return a round as it is printed, with its idle tables."""
        own_number = number - self.rounds.start + 1
        in_play = self._movement.in_round(own_number)
        idle_tables = self._idle_tables(own_number)
        switched: frozenset[int] = frozenset()
        if self.situation.shape.units == 1:  # the pairs of a team of eight are never switched
            switched = self._room_in(own_number).switched
        seatings = [arrow_switched(each) if each.table in switched else each for each in in_play]
        seatings += [self._idle_seating(own_number, table) for table in idle_tables]
        if 2 * len(switched) > len(in_play):
            switched = switched.union(idle_tables)
        if self.session > 1:
            seatings = [replace(each, round=number, session=self.session) for each in seatings]
        return Round(sorted(seatings), switched)

    def displaced_by_rovers(self, number: int) -> dict[Unit, Unit]:
        """Return the pair whom each rover makes sit out in a round."""
        room = self._room_in(number - self.rounds.start + 1)
        owners = {seat: unit for unit, seat in room.seats.items()}
        visits = (each for each in room.visits if each.displaced_to == OUT and each.seat in owners)
        return {each.rover: owners[each.seat] for each in visits}

    def following_rounds(self) -> Iterator[Round]:
        """Yield without end the rounds after the last, each reached by the usual move."""
        last = self.round(self.rounds[-1])
        instructions = self._with_a_usual_move
        move = instructions.usual_people or PeopleMove(instructions.moments[-1].people.steps)
        seats = seats_as_counted(instructions)[-1]
        for added in count(1):
            seats = moved(seats, move, dict(instructions.set_out.homes))
            occupants = self._occupants(seats, [each.table for each in last.seatings])
            boards = self._boards_after_usual_moves(added)
            seatings = []
            for old in (each for each in last.seatings if each.part < 2):
                due = self._set_due(len(self.rounds) + added, old.table, boards)
                length = last.length if old.part else len(old.boards)
                seating = with_units(old, self._units_for(old, occupants), due[:length])
                seatings.append(replace(seating, round=self.rounds[-1] + added, part=0, void=False))
            yield Round(seatings)

    @cached_property
    def _instructions(self) -> Instructions:
        """These are the instructions that the room has now, which start from any re-plan."""
        return derive(without_double_bookings(self._movement))

    @cached_property
    def _whole_instructions(self) -> Instructions:
        """These describe the session from its first round."""
        if not self._movement.history:
            return self._instructions
        return derive(without_double_bookings(replace(self._movement, history=0)))

    @property
    def _with_a_usual_move(self) -> Instructions:
        """An earlier re-plan may have left too few rounds to show which move is the usual one."""
        if len(self._instructions.between_rounds) > 1 and self._instructions.usual_people:
            return self._instructions
        return self._whole_instructions

    @cached_property
    def _rooms(self) -> dict[int, _Room]:
        return _rooms_of(self._instructions)

    @cached_property
    def _earlier_rooms(self) -> dict[int, _Room]:
        return _rooms_of(self._whole_instructions)

    def _room_in(self, number: int) -> _Room:
        return self._rooms.get(number) or self._earlier_rooms.get(number) or _Room({}, {})

    def _boards_after_usual_moves(self, moves: int) -> Mapping[int, Boards]:
        """Return each table's set, so many moves after the last round, if the calls can say."""
        instructions = self._with_a_usual_move
        usual = instructions.usual_boards
        if not usual or usual.deliveries:
            return {}
        last = instructions.rounds[-1]
        idle = tuple(range(1, self._movement.tables + 2))  # since only the boards matter here
        added = [Moment(round=last + n + 1, boards=usual, idle=idle) for n in range(moves)]
        try:
            rooms = _rooms_of(replace(instructions, moments=(*instructions.moments, *added)))
        except CannotBeObeyedError:  # a stand has run out
            return {}
        # A set that was never to be played is on no stand, and an old one comes round in its place.
        had = {(each.table, each.first_board) for each in self._movement.seatings}
        lying = rooms[last + moves].boards.items()
        return {table: boards for table, boards in lying if (table, boards.first) not in had}

    def _occupants(self, seats: Mapping[Unit, Seat], tables: list[int]) -> dict[Seat, Unit]:
        """Return who is in each seat. A pair who are out take a free seat at these tables."""
        occupants = {seat: unit for unit, seat in seats.items() if seat != OUT}
        if self.situation.shape.changes_partners or not tables:
            return occupants
        for pair in (unit for unit, seat in seats.items() if seat == OUT):
            directions = [pair.line] if pair.line else ["EW", "NS"]
            places = (Seat(table, each) for table in reversed(tables) for each in directions)
            if free := next((seat for seat in places if seat not in occupants), None):
                occupants[free] = pair
        return occupants

    def _units_for(self, seating: Seating, occupants: Mapping[Seat, Unit]) -> list[Unit]:
        """Return who are at the seating's table, with the phantom in each empty seat."""
        seats = (Seat(seating.table, direction) for direction in self.situation.shape.seats)
        phantoms = (unit._replace(number=PHANTOM) for unit in units_at(self._movement, seating))
        return [occupants.get(seat, unit) for seat, unit in zip(seats, phantoms, strict=True)]

    def _idle_tables(self, number: int) -> list[int]:
        """Return the tables at which pairs wait, or through which they pass. Players use none."""
        shape = self.situation.shape
        if shape.changes_partners:
            return []
        seats = self._room_in(number).seats.values()
        in_play = {each.table for each in self._movement.in_round(number)}
        last = max([self._movement.tables, *(seat.table for seat in seats)])
        idle = sorted(set(range(1, last + 1)) - in_play)
        if not idle and OUT in seats and not shape.has_matches:
            return [last + 1]  # the half table
        return idle

    def _waiting(self, number: int) -> dict[Seat, Unit]:
        """Return those who sit out at an idle table, but for any who wished to be away."""
        situation = self.situation
        here = set(situation.present_in(number + self.rounds.start - 1))
        here.update(unit for each in situation.leaving for unit in units_of(self._movement, each))
        seats = {u: seat for u, seat in self._room_in(number).seats.items() if u in here}
        idle_tables = self._idle_tables(number)
        occupants = self._occupants(seats, idle_tables if len(idle_tables) == 1 else [])
        return {seat: unit for seat, unit in occupants.items() if seat.table in idle_tables}

    def _idle_seating(self, number: int, table: int) -> Seating:
        """Return an idle table with the boards that it would have, and anybody who waits there."""
        nearest = min(self._movement.seatings, key=lambda each: abs(each.table - table))
        seating = replace(nearest, round=number, table=table, part=0, void=False)
        ns, ew = self._units_for(seating, self._waiting(number))
        if PHANTOM not in (ns.number, ew.number):
            is_a_bye = self.situation.has_planned_gaps or not self.situation.may_meet(ns, ew)
            if is_a_bye:
                ew = ew._replace(number=PHANTOM)
        boards = self._set_due(number, table, self._room_in(number).boards)
        return with_units(seating, (ns, ew), boards[: self._lengths[number - 1] or None])

    @cached_property
    def _whole_round_seatings(self) -> list[Seating]:
        """A triangle's seatings say nothing of the sets, unless there are no others."""
        seatings = self._movement.seatings
        return [each for each in seatings if not each.part] or list(seatings)

    @cached_property
    def _sets(self) -> dict[int, range]:
        """These are the sets in order, each at its longest, by their first boards."""
        by_length = sorted(self._whole_round_seatings, key=lambda each: len(each.boards))
        return dict(sorted({each.first_board: each.boards for each in by_length}.items()))

    def _set_due(self, number: int, table: int, lying: Mapping[int, Boards]) -> range:
        """Return the set that the calls bring to a table, or else the next in the table's run."""
        if table in lying and lying[table].first in self._sets:
            return self._sets[lying[table].first]
        if table not in self._runs:
            self._runs[table] = self._best_run(table)
        start, step = self._runs[table]
        return list(self._sets.values())[(start + step * number) % len(self._sets)]

    def _best_run(self, table: int) -> tuple[int, int]:
        """Return how a table runs through the sets: its set in round 0, and a step of 1 or -1.

        The instructions bring no boards to a half table that would have shared. The run is fitted
        to the sets that the table has; failing that, to those that its visitors miss; and failing
        that, to those that rest.
        """
        movement = self._movement
        index_of = {first: index for index, first in enumerate(self._sets)}
        # Each of these holds rounds, with the first board of a set that would suit the table then.
        had = [(s.round, s.first_board) for s in self._whole_round_seatings if s.table == table]
        missed = []
        resting = []
        for number in range(1, movement.rounds + 1):
            for seat, pair in self._waiting(number).items():
                if seat.table == table:
                    seen = {each.first_board for each in itineraries(movement)[pair]}
                    missed += [(number, first) for first in index_of.keys() - seen]
            in_use = {each.first_board for each in movement.in_round(number)}
            resting += [(number, first) for first in index_of.keys() - in_use]

        def votes_of(evidence: list[tuple[int, int]]) -> Counter[tuple[int, int]]:
            return Counter(
                ((index_of[first] - step * number) % len(index_of), step)
                for number, first in evidence
                for step in (1, -1)
            )

        ballots = [votes_of(had), votes_of(missed), votes_of(resting)]
        runs = product(range(len(index_of)), (1, -1))
        return max(runs, key=lambda run: [votes[run] for votes in ballots])
