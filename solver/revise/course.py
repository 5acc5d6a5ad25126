"""The course that the evening is on: every table in every round to come, idle ones included.

It is read off the schedule, so it serves for a movement from any source. Remedies change the
course, and what cannot then be played is left out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from movesmith.models.calls import circuit_of
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.movement import Seating, itineraries, pairs_at, round_lengths
from movesmith.models.routes import Seat, switches, unswitched
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.solver.revise.mishap import Situation


class Booking(NamedTuple):
    """As if no round were arrow-switched. An empty seat is a phantom's."""

    table: int
    ns: Unit | None
    ew: Unit | None
    boards: range
    copy: int
    switched: bool = False

    def seating(self, number: int) -> Seating | None:
        if not (self.ns and self.ew):
            return None
        ns, ew = (self.ew, self.ns) if self.switched else (self.ns, self.ew)
        boards = {"first_board": self.boards[0], "last_board": self.boards[-1], "copy": self.copy}
        return Seating(round=number, table=self.table, ns=ns.number, ew=ew.number, **boards)  # type: ignore[arg-type]

    def seated(self, way: str, pair: Unit | None) -> "Booking":
        return self._replace(ns=pair) if way == "NS" else self._replace(ew=pair)

    def sitting(self, way: str) -> Unit | None:
        return self.ns if way == "NS" else self.ew


Course = dict[int, list[Booking]]  # by round, and then in order of table


class Pattern:
    """How pairs and boards usually move, by the printed cards."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.movement = situation, unswitched(situation.printed)
        self.switches = switches(situation.printed)
        self.lengths = round_lengths(self.movement)
        longest: dict[int, range] = {}
        for each in sorted(self.movement.seatings, key=lambda each: len(each.boards)):
            longest[each.first_board] = each.boards
        self.sets = [boards for _, boards in sorted(longest.items())]
        self.places = {boards.start: index for index, boards in enumerate(self.sets)}
        self._runs: dict[int, tuple[int, int]] = {}  # by table
        self.seats: dict[Unit, dict[int, Seat]] = defaultdict(dict)
        for each in self.movement.seatings:
            for pair, way in zip(pairs_at(self.movement, each), DIRECTIONS, strict=True):
                self.seats[pair][each.round] = Seat(each.table, way)

    def course(self) -> Course:
        """With the places of those who are leaving still held for them."""
        return {r: self.round(r) for r in range(self.situation.played + 1, len(self.lengths) + 1)}

    def round(self, number: int) -> list[Booking]:
        bookings = {
            each.table: Booking(each.table, *pairs_at(self.movement, each), each.boards, each.copy)
            for each in self.movement.in_round(number)
        }
        for table in self._idle_tables(number):
            bookings[table] = self._idle(number, table)
        spared = self.switches.get(number, bookings)
        return [each._replace(switched=t not in spared) for t, each in sorted(bookings.items())]

    def following(self, number: int, bookings: list[Booking]) -> list[Booking]:
        """Round `number`, after the usual move from the round before it."""
        arrivals = {
            self.onward.get(seat := Seat(each.table, way), seat): pair
            for each, way in product(bookings, DIRECTIONS)
            if (pair := each.sitting(way))
        }
        return [
            Booking(
                each.table,
                arrivals.get(Seat(each.table, "NS")),
                arrivals.get(Seat(each.table, "EW")),
                self._due(number, each.table)[: len(each.boards)],
                each.copy,
            )
            for each in bookings
        ]

    @cached_property
    def onward(self) -> dict[Seat, Seat]:
        """Where each seat usually sends its pair; by way of the half table, if that is idle."""
        votes: dict[Seat, Counter[Seat]] = defaultdict(Counter)
        for seats in self.seats.values():
            for (before, start), (after, end) in pairwise(sorted(seats.items())):
                between = self._idle_tables(before + 1) if after == before + 2 else []
                stops = [start, *(Seat(t, start.direction) for t in between), end]
                if len(stops) == after - before + 1 and (start != end or after == before + 1):
                    for one, other in pairwise(stops):
                        votes[one][other] += 1
        return {seat: ends.most_common(1)[0][0] for seat, ends in votes.items()}

    @cached_property
    def _tables(self) -> range:
        return range(1, circuit_of(self.movement) + 1)

    def _idle_tables(self, number: int) -> list[int]:
        return sorted(set(self._tables) - {each.table for each in self.movement.in_round(number)})

    def _idle(self, number: int, table: int) -> Booking:
        beside = min(self.movement.seatings, key=lambda each: abs(each.table - table))
        boards = self._due(number, table)[: self.lengths[number - 1] or None]
        booking = Booking(table, None, None, boards, beside.copy)
        for pair, seat in self._waiting(number):
            booking = booking.seated(seat.direction, pair) if seat.table == table else booking
        is_a_bye = (
            booking.ns and booking.ew and not self.situation.shape.may_meet(booking.ns, booking.ew)
        )
        return booking._replace(ew=None) if is_a_bye else booking

    def _waiting(self, number: int) -> Iterator[tuple[Unit, Seat]]:
        """Those who sit out at an idle table: the only one, or the one to which they would go."""
        idle = self._idle_tables(number)
        here = {*self.situation.staying, *self.situation.leaving}
        numbers = {(each.direction or "", each.number) for each in here}
        for pair, seats in self.seats.items():
            is_here = (pair.line, pair.number) in numbers or ("", pair.number) in numbers
            if number not in seats and is_here:
                last = seats.get(number - 1) or next(iter(seats.values()))
                due = self.onward.get(last, last)
                if due.table in idle or len(idle) == 1:
                    yield pair, due if due.table in idle else Seat(idle[0], last.direction)

    def _due(self, number: int, table: int) -> range:
        if table not in self._runs:
            self._runs[table] = self._run(table)
        first, step = self._runs[table]
        return self.sets[(first + step * number) % len(self.sets)]

    def _run(self, table: int) -> tuple[int, int]:
        """A table takes the sets in order: those that it has, or those that its visitors miss."""
        sets, routes = len(self.sets), itineraries(self.movement)
        seen = [(s.round, s.first_board) for s in self.movement.seatings if s.table == table]
        missed = [
            (number, first)
            for number in range(1, len(self.lengths) + 1)
            for pair, seat in self._waiting(number)
            if seat.table == table
            for first in self.places.keys() - {each.first_board for each in routes[pair]}
        ]
        resting = [
            (number, first)
            for number in range(1, len(self.lengths) + 1)
            for first in self.places.keys()
            - {s.first_board for s in self.movement.in_round(number)}
        ]
        fits = [
            Counter(
                ((self.places[on] - step * r) % sets, step) for r, on in each for step in (1, -1)
            )
            for each in (seen, missed, resting)
        ]
        return max(product(range(sets), (1, -1)), key=lambda run: [each[run] for each in fits])


class Settled(NamedTuple):
    seatings: list[Seating]  # to come
    lost: list[Seating]  # since somebody has met these boards or opponents, or it is half a match
    void: list[Seating]  # halves already played, which now have no other


def settled(seatings: Iterable[Seating], situation: Situation) -> Settled:
    """What can be played of these, in order, by those who are here."""
    movement, present = situation.actual, set(situation.present)
    boards: dict[Unit, set[int]] = defaultdict(set)
    met: Counter[frozenset[Unit]] = Counter()
    most = situation.shape.meetings if "rematch" in situation.shape.rules else HIGHEST_ROUND
    kept: list[Seating] = []
    lost: list[Seating] = []
    for each in (*situation.past, *seatings):
        pairs = pairs_at(movement, each)
        if each.round > situation.played:
            if not present.issuperset(pairs):
                continue
            new = all(boards[pair].isdisjoint(each.boards) for pair in pairs)
            if not (new and situation.shape.may_meet(*pairs)) or met[frozenset(pairs)] >= most:
                lost.append(each)
                continue
            kept.append(each)
        met[frozenset(pairs)] += 1
        for pair in pairs:
            boards[pair].update(each.boards)
    if not situation.shape.has_matches:
        return Settled(kept, lost, [])
    halves = [each for each in (*situation.past, *kept) if not each.void]
    whole = {(each.ew, each.ns, each.boards) for each in halves}
    lone = {each for each in halves if (each.ns, each.ew, each.boards) not in whole}
    return Settled(
        [each for each in kept if each not in lone],
        sorted([*lost, *lone.intersection(kept)]),
        sorted(lone.difference(kept)),
    )


def seatings_of(course: Course) -> list[Seating]:
    return [s for number, row in course.items() for each in row if (s := each.seating(number))]


def with_voids(past: Iterable[Seating], void: Iterable[Seating]) -> list[Seating]:
    spoilt = set(void)
    return [replace(each, void=True) if each in spoilt else each for each in past]
