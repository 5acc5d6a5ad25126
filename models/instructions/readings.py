"""Suggest arrow-switches, rovers and seats to rest in, under which the room moves more simply.

These are only suggestions. `people.py` describes the moves under each, and keeps the simplest.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.instructions.record import OUT, Seat, Visit
from movesmith.models.instructions.snapshots import Snapshot
from movesmith.models.shape import OTHER_WAY, Shape, Unit


class Seats(NamedTuple):
    """These are one moment's seats as the moves count them, with what is done on top of that."""

    of_units: dict[Unit, Seat]  # for all who play, but the rovers; and for some who rest
    switched: tuple[int, ...] = ()
    visits: tuple[Visit, ...] = ()


Reading = list[Seats]  # for each moment to come


def plain_reading(to_come: Sequence[Snapshot]) -> Reading:
    """Return the reading that has no arrow-switch and no rover."""
    return [Seats(each.seats) for each in to_come]


def readings(
    shape: Shape, past: Sequence[Snapshot], to_come: Sequence[Snapshot]
) -> Iterator[Reading]:
    """Yield the ways to read the moments to come, with the likeliest first."""
    plain = plain_reading(to_come)
    if any(each.part for each in to_come):
        yield plain
        return
    for reading in (*_unswitched(shape, past, to_come), plain):
        yield reading
        yield from _with_the_resting_in_step(reading, to_come)
        yield from _without_rovers_who_displace(reading)
        yield from _without_a_rover_at_an_extra_table(reading, to_come)
        if shape.sits_either_way and not shape.changes_partners:
            yield from _with_the_last_pair_roving(reading)


def _unswitched(
    shape: Shape, past: Sequence[Snapshot], to_come: Sequence[Snapshot]
) -> Iterator[Reading]:
    """Yield readings in which each pair who never leave their table always sit the same way."""
    if not shape.sits_either_way or shape.changes_partners:
        return
    tables_of: dict[Unit, set[int]] = defaultdict(set)
    for snapshot in (*past[-1:], *to_come):
        for unit, seat in snapshot.seats.items():
            tables_of[unit].add(seat.table)
    first_seats: dict[Unit, Seat] = {}
    for snapshot in reversed((*past, *to_come)):
        first_seats |= snapshot.seats
    hosts = {unit: first_seats[unit] for unit, tables in tables_of.items() if len(tables) == 1}
    yield from _unswitched_for(hosts, to_come)
    # In a match between sides, some tables of a Mitchell are switched from the start.
    every_table_has_one = len(hosts) == len({seat.table for seat in first_seats.values()})
    if every_table_has_one and len({seat.direction for seat in hosts.values()}) > 1:
        as_ns = {unit: Seat(seat.table, "NS") for unit, seat in hosts.items()}
        yield from _unswitched_for(as_ns, to_come)


def _unswitched_for(hosts: dict[Unit, Seat], to_come: Sequence[Snapshot]) -> Iterator[Reading]:
    """Yield readings in which a table is switched whenever its host is not in this seat."""
    at_hosts, everywhere = [], []
    for snapshot in to_come:
        seated = [(snapshot.seats[u], usual) for u, usual in hosts.items() if u in snapshot.seats]
        turned = {seat.table for seat, usual in seated if seat.direction != usual.direction}
        if turned and len(turned) == len(seated):  # then so is a table whose host a rover displaces
            turned = {seat.table for seat in hosts.values()} & snapshot.tables
        at_hosts.append(turned)
        # Nothing shows whether a table with no host switches, so both ways are tried.
        hostless = snapshot.tables - {seat.table for seat, _ in seated}
        everywhere.append(turned | hostless if turned else turned)
    if not any(at_hosts):
        return
    yield list(map(_with_tables_switched, to_come, everywhere))
    if at_hosts != everywhere:
        yield list(map(_with_tables_switched, to_come, at_hosts))


def _with_tables_switched(snapshot: Snapshot, tables: set[int]) -> Seats:
    seats = dict(snapshot.seats)
    for unit, (table, direction) in snapshot.seats.items():
        if table in tables:
            seats[unit] = Seat(table, OTHER_WAY[direction])
    return Seats(seats, tuple(sorted(tables)))


def _with_the_resting_in_step(reading: Reading, to_come: Sequence[Snapshot]) -> Iterator[Reading]:
    """Yield the reading in which those who rest follow the cycle of seats, to an idle table.

    So where somebody misses a round of a Howell, their opponents still go to their usual seats.
    """
    everybody = {unit for each in reading for unit in each.of_units}
    if all(len(each.of_units) == len(everybody) for each in reading):
        return
    filled = [dict(each.of_units) for each in reading]
    forwards = list(range(len(reading)))
    for order in forwards, forwards[::-1]:
        steps = Counter(
            (start, reading[later].of_units[unit])
            for earlier, later in pairwise(order)
            for unit, start in reading[earlier].of_units.items()
            if unit in reading[later].of_units
        )
        usual = dict(step for step, _ in reversed(steps.most_common()))
        for earlier, later in pairwise(order):
            for unit in sorted(filled[earlier].keys() - filled[later].keys()):
                seat = usual.get(filled[earlier][unit])
                is_idle = seat and seat.table not in to_come[later].tables
                if seat and is_idle and seat not in filled[later].values():
                    filled[later][unit] = seat
    if filled != [each.of_units for each in reading]:
        yield [each._replace(of_units=seats) for each, seats in zip(reading, filled, strict=True)]


def _without_rovers_who_displace(reading: Reading) -> Iterator[Reading]:
    """Yield the reading in which those who do not move as their direction does are rovers.

    Each rover makes somebody sit out, so there can be no more of them than are ever resting.
    """
    everybody = {unit for each in reading for unit in each.of_units}
    most_resting = len(everybody) - min(len(each.of_units) for each in reading)
    if not most_resting:
        return
    tables = max(seat.table for each in reading for seat in each.of_units.values())
    tried = []
    for circuit in (tables, tables + 1):
        rovers = _out_of_step(reading, circuit)
        if 0 < len(rovers) <= most_resting and rovers not in tried:
            tried.append(rovers)
            yield [_without_these(each, rovers) for each in reading]


def _out_of_step(reading: Reading, circuit: int) -> set[Unit]:
    """Return those who ever move otherwise than most who sit the same way."""
    found = set()
    for before, after in pairwise(each.of_units for each in reading):
        by_direction: dict[str, dict[Unit, tuple[int, str]]] = defaultdict(dict)
        for unit, start in before.items():
            if end := after.get(unit):
                up = (end.table - start.table) % circuit
                by_direction[start.direction][unit] = up, end.direction
        for moves in by_direction.values():
            usual, _ = Counter(moves.values()).most_common(1)[0]
            found |= {unit for unit, move in moves.items() if move != usual}
    return found


def _without_these(seats: Seats, rovers: set[Unit]) -> Seats:
    others = {unit: seat for unit, seat in seats.of_units.items() if unit not in rovers}
    playing = sorted(rovers & seats.of_units.keys())
    visits = tuple(Visit(rover, seats.of_units[rover]) for rover in playing)
    return Seats(others, seats.switched, visits)


def _with_the_last_pair_roving(reading: Reading) -> Iterator[Reading]:
    """Yield the reading in which the last pair take the seat of the one pair who rest.

    A late pair do so in a Hesitation or a Howell, where the others make no one step. It is
    suggested only if those others would then go round one cycle of seats.
    """
    everybody = {unit for each in reading for unit in each.of_units}
    rover = max(everybody)
    filled = []
    for seats in reading:
        resting = everybody - seats.of_units.keys()
        if len(resting) != 1:
            return
        without = _without_these(seats, {rover})
        for visit in without.visits:
            without.of_units[min(resting)] = visit.seat
        filled.append(without)
    ways = {
        (seat, after.of_units[unit])
        for before, after in pairwise(filled)
        for unit, seat in before.of_units.items()
    }
    if len(filled) > 2 and len(ways) == len(everybody) - 1:
        yield filled


def _without_a_rover_at_an_extra_table(
    reading: Reading, to_come: Sequence[Snapshot]
) -> Iterator[Reading]:
    """Yield the readings with an EW rover who always plays the last table's boards.

    The pair whose seats the rover takes play those boards at the last table, as in a Thurner.
    """
    last = max(table for each in to_come for table in each.tables)
    always: set[Unit] | None = None
    for seats, snapshot in zip(reading, to_come, strict=True):
        first_boards = {s.table: s.first_board for pool in snapshot.pools for s in pool.seatings}
        on_its_boards = {
            unit
            for unit, (table, direction) in seats.of_units.items()
            if direction == "EW" and first_boards[table] == first_boards.get(last)
        }
        always = on_its_boards if always is None else always & on_its_boards
        if not always:
            return
    if always and len(always) == 1:
        yield [_with_one_displaced(each, min(always), Seat(last, "EW")) for each in reading]


def _with_one_displaced(seats: Seats, rover: Unit, spare: Seat) -> Seats:
    taken = seats.of_units[rover]
    others = {
        unit: taken if seat == spare else seat
        for unit, seat in seats.of_units.items()
        if unit != rover
    }
    return Seats(others, seats.switched, (Visit(rover, taken, OUT if taken == spare else spare),))
