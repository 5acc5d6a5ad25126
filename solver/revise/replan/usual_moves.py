"""Read off the cards how everybody and the boards usually move in one session.

That gives the session's course, with its idle tables, and the rounds that would follow its last.
Only the schedule is looked at, so it serves for a movement from any source.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, pairwise, product

from movesmith.models.calls import circuit_of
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
from movesmith.models.routes import Seat, switches, unswitched
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.course import PHANTOM, Course, Round
from movesmith.solver.revise.replan.situation import Situation


def usual_moves(situation: Situation) -> dict[int, "UsualMoves"]:
    """Return the moves of each session that has a round to come, or else of the last."""
    printed = situation.printed
    both = zip(session_rounds(printed).items(), split_into_sessions(printed), strict=True)
    return {
        session: UsualMoves(situation, session, alone)
        for (session, rounds), alone in both
        if rounds[-1] > situation.played or rounds[-1] == printed.rounds
    }


class UsualMoves:
    """These are one session's moves.

    The public methods count rounds through the whole event. The private ones count them from the
    start of the session, as its cards do.
    """

    def __init__(self, situation: Situation, session: int, alone: Movement) -> None:
        self.situation = situation
        self.session = session
        self.rounds = session_rounds(situation.printed)[session]
        shape = situation.shape
        has_arrow_switches = shape.units == 1 and not shape.changes_partners
        self._switches = switches(alone) if has_arrow_switches else {}
        self._movement = unswitched(alone) if has_arrow_switches else alone
        self._lengths = round_lengths(alone)
        self._runs: dict[int, tuple[int, int]] = {}  # by table

    def course(self) -> Course:
        """Return the rounds to come, with the places of any leavers still held for them."""
        rounds = {n: self.round(n) for n in self.rounds if n > self.situation.played}
        return {number: row for number, row in rounds.items() if row.seatings}

    def round(self, number: int) -> Round:
        """Return a round as it is printed, with its idle tables."""
        own_number = number - self.rounds.start + 1
        seatings = list(self._movement.in_round(own_number))
        seatings += [self._idle_seating(own_number, t) for t in self._idle_tables(own_number)]
        switched: frozenset[int] = frozenset()
        if own_number in self._switches:
            switched = frozenset(each.table for each in seatings) - self._switches[own_number]
        if self.session > 1:
            seatings = [replace(each, round=number, session=self.session) for each in seatings]
        return Round(sorted(seatings), switched)

    def following_rounds(self) -> Iterator[Round]:
        """Yield without end the rounds after the last, each reached by the usual move."""
        row = self.round(self.rounds[-1])
        for number in count(self.rounds.stop):
            row = self._after_the_usual_move(row, number)
            yield row

    def _after_the_usual_move(self, before: Round, number: int) -> Round:
        whole_tables = [each for each in before.seatings if each.part < 2]
        arrivals = self._arrivals(whole_tables)
        seatings = []
        for old in whole_tables:
            units = [arrivals.get(seat, _phantom(unit)) for seat, unit in self._seats_at(old)]
            due = self._set_due(number - self.rounds.start + 1, old.table)
            boards = due[: before.length if old.part else len(old.boards)]
            seatings.append(replace(with_units(old, units, boards), round=number, part=0))
        return Round(seatings)

    def _arrivals(self, seatings: list[Seating]) -> dict[Seat, Unit]:
        """Return who comes to each seat, by the usual move from these seatings."""
        seated = {seat: unit for each in seatings for seat, unit in self._seats_at(each)}
        real = {seat: unit for seat, unit in seated.items() if unit.number != PHANTOM}
        if not self.situation.shape.changes_partners:
            return {self._onward.get(seat, seat): unit for seat, unit in real.items()}
        # A seat that leads nowhere leads to a turn out, and those who had one take the free seats.
        arrivals = {self._onward[seat]: unit for seat, unit in real.items() if seat in self._onward}
        returning = [player for player in sorted(self._seats) if player not in real.values()]
        free_seats = [seat for seat in seated if seat not in arrivals]
        return arrivals | dict(zip(free_seats, returning, strict=False))

    def _seats_at(self, seating: Seating) -> Iterator[tuple[Seat, Unit]]:
        directions = self.situation.shape.seats
        for direction, unit in zip(directions, units_at(self._movement, seating), strict=True):
            yield Seat(seating.table, direction), unit

    @cached_property
    def _seats(self) -> dict[Unit, dict[int, Seat]]:
        """This has each unit's seat in each round in which it plays."""
        seats: dict[Unit, dict[int, Seat]] = defaultdict(dict)
        for seating in self._movement.seatings:
            for seat, unit in self._seats_at(seating):
                seats[unit][seating.round] = seat
        return seats

    @cached_property
    def _onward(self) -> dict[Seat, Seat]:
        """This says where each seat usually sends its unit, which may be to the half table."""
        votes: dict[Seat, Counter[Seat]] = defaultdict(Counter)
        for seats in self._seats.values():
            for (before, start), (after, end) in pairwise(sorted(seats.items())):
                if after == before + 1:
                    votes[start][end] += 1
                elif after == before + 2 and start != end:
                    idle_tables = self._idle_tables(before + 1)
                    if len(idle_tables) == 1:
                        half_table = Seat(idle_tables[0], start.direction)
                        votes[start][half_table] += 1
                        votes[half_table][end] += 1
        return {seat: ends.most_common(1)[0][0] for seat, ends in votes.items()}

    @cached_property
    def _tables(self) -> set[int]:
        """These are the tables through which pairs pass, playing or not. Players wait at none."""
        if self.situation.shape.changes_partners:
            return set()
        return set(range(1, circuit_of(self._movement) + 1))

    def _idle_tables(self, number: int) -> list[int]:
        return sorted(self._tables - {each.table for each in self._movement.in_round(number)})

    def _idle_seating(self, number: int, table: int) -> Seating:
        """Return an idle table with the boards that it would have, and anybody who waits there."""
        nearest = min(self._movement.seatings, key=lambda each: abs(each.table - table))
        seated = {seat.direction: _phantom(unit) for seat, unit in self._seats_at(nearest)}
        for pair, seat in self._waiting(number):
            if seat.table == table:
                seated[seat.direction] = pair
        ns, ew = seated["NS"], seated["EW"]
        if PHANTOM not in (ns.number, ew.number):
            is_a_bye = self.situation.has_planned_gaps or not self.situation.may_meet(ns, ew)
            if is_a_bye:
                ew = _phantom(ew)
        boards = self._set_due(number, table)[: self._lengths[number - 1] or None]
        seating = with_units(nearest, (ns, ew), boards)
        return replace(seating, round=number, table=table, part=0, void=False)

    def _waiting(self, number: int) -> Iterator[tuple[Unit, Seat]]:
        """Yield those who sit out at an idle table: where they are due, or at the only one."""
        situation = self.situation
        idle_tables = self._idle_tables(number)
        here = set(situation.present_in(number + self.rounds.start - 1))
        here.update(unit for each in situation.leaving for unit in units_of(self._movement, each))
        for pair, seats in self._seats.items():
            if number in seats or pair not in here:
                continue
            last = seats.get(number - 1) or next(iter(seats.values()))
            due = self._onward.get(last, last)
            if due.table in idle_tables:
                yield pair, due
            elif len(idle_tables) == 1:
                yield pair, Seat(idle_tables[0], last.direction)

    @cached_property
    def _whole_round_seatings(self) -> list[Seating]:
        """A triangle's seatings say nothing of the sets, unless there are no others."""
        seatings = self._movement.seatings
        return [each for each in seatings if not each.part] or list(seatings)

    @cached_property
    def _sets(self) -> list[range]:
        """These are the sets in order, each at its longest."""
        by_length = sorted(self._whole_round_seatings, key=lambda each: len(each.boards))
        longest = {each.first_board: each.boards for each in by_length}
        return [longest[first] for first in sorted(longest)]

    def _set_due(self, number: int, table: int) -> range:
        if table not in self._runs:
            self._runs[table] = self._best_run(table)
        start, step = self._runs[table]
        return self._sets[(start + step * number) % len(self._sets)]

    def _best_run(self, table: int) -> tuple[int, int]:
        """Return how a table runs through the sets: its set in round 0, and a step of 1 or -1.

        The run is fitted to the sets that the table has; failing that, to those that its visitors
        miss; and failing that, to those that rest.
        """
        movement = self._movement
        index_of = {boards.start: index for index, boards in enumerate(self._sets)}
        # Each of these holds rounds, with the first board of a set that would suit the table then.
        had = [(s.round, s.first_board) for s in self._whole_round_seatings if s.table == table]
        missed = []
        resting = []
        for number in range(1, movement.rounds + 1):
            for pair, seat in self._waiting(number):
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


def _phantom(unit: Unit) -> Unit:
    """Return the phantom who would take this unit's seat."""
    return unit._replace(number=PHANTOM)
