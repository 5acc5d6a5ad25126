"""Seats for those who come late: the phantom's, an appendix table, or a rover's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from movesmith.models.changes import Appendix, Change, PlayingTheIdle, Roving, TakingOver
from movesmith.models.entrants import Entrant
from movesmith.models.movement import units_at, units_of
from movesmith.models.routes import find_rover_route
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.solver.revise.course import Booking, Course, seatings_of, settled
from movesmith.solver.revise.mishap import Situation

PATIENCE = 4000  # steps in looking for a route

Seated = tuple[Course, tuple[Change, ...]]
Visit = Booking | None  # where a rover sits in a round


def with_latecomers(course: Course, situation: Situation) -> Iterator[Seated]:
    """The leavers are gone from it too. A team can only take another's place."""
    waiting, said = list(situation.joining), list[Change]()
    for leaver in situation.leaving:
        heir = next((each for each in waiting if each.direction == leaver.direction), None)
        course = _replaced(course, leaver, heir, situation)
        if heir:
            waiting.remove(heir)
            said.append(TakingOver(heir, leaver))
    if situation.shape.has_matches:
        yield course, tuple(said)
        return
    pairs = []
    for entrant in waiting:
        (pair,) = units_of(situation.actual, entrant)
        if filled := _as_the_phantom(course, pair, situation):
            course = filled
            said.append(TakingOver(entrant, None))
        elif hosting := _with_the_idle(course, pair, situation):
            course = hosting
            said.append(PlayingTheIdle(pair, max(row[-1].table for row in course.values())))
        else:
            pairs.append(pair)
    yield from _in_new_seats(course, pairs, tuple(said), situation)


def _replaced(course: Course, old: Entrant, new: Entrant | None, situation: Situation) -> Course:
    heirs: dict[Unit | None, Unit | None] = {
        pair: pair._replace(number=new.number) if new else None
        for pair in units_of(situation.actual, old)
    }
    return {
        number: [b._replace(ns=heirs.get(b.ns, b.ns), ew=heirs.get(b.ew, b.ew)) for b in row]
        for number, row in course.items()
    }


def _ways(pair: Unit) -> Sequence[str]:
    return [pair.line] if pair.line else DIRECTIONS


def _as_the_phantom(course: Course, pair: Unit, situation: Situation) -> Course | None:
    """Opposite whoever would sit out; at one table all evening, if there is a choice."""
    filled, table = {}, None
    for number, row in course.items():
        empty = [
            (each, way)
            for each, way in product(row, _ways(pair))
            if not each.sitting(way) and (each.ns or each.ew)
        ]
        seat = min(empty, key=lambda each: each[0].table != table, default=None)
        table = seat[0].table if seat else table
        filled[number] = [e.seated(seat[1], pair) if seat and e is seat[0] else e for e in row]
    before, after = (len(settled(seatings_of(e), situation).seatings) for e in (course, filled))
    return filled if 2 * (after - before) > len(course) else None


def _with_the_idle(course: Course, pair: Unit, situation: Situation) -> Course | None:
    """Whoever a rover would put out plays the newcomer instead, on the boards that they miss."""
    table = max((row[-1].table for row in course.values()), default=0) + 1
    plays = {
        (each, seating.first_board)
        for seating in (*situation.past, *seatings_of(course))
        for each in units_at(situation.actual, seating)
    }
    unmet, seated = {each for each, _ in plays if each in situation.present}, {}
    for number, row in course.items():
        idle = unmet - {each for booking in _full(row) for each in (booking.ns, booking.ew)}
        choices = (
            (other, booking)
            for other, booking in product(sorted(idle), _full(row))
            if situation.shape.may_meet(pair, other)
            and not {(pair, booking.boards.start), (other, booking.boards.start)} & plays
        )
        seated[number] = row
        if choice := next(choices, None):
            other, booking = choice
            ns, ew = (pair, other) if pair.line == "NS" else (other, pair)
            seated[number] = [*row, booking._replace(table=table, ns=ns, ew=ew)]
            plays |= {(pair, booking.boards.start), (other, booking.boards.start)}
            unmet.remove(other)
    return seated if 2 * sum(seated[n] != row for n, row in course.items()) > len(course) else None


def _in_new_seats(
    course: Course, pairs: list[Unit], said: tuple[Change, ...], situation: Situation
) -> Iterator[Seated]:
    if not (pairs and course):
        yield course, said
        return
    first, *rest = pairs
    if other := next((each for each in rest if situation.shape.may_meet(first, each)), None):
        rest.remove(other)
        ns, ew = (other, first) if first.line == "EW" else (first, other)
        ways = [
            _with_appendix(course, ns, ew, situation),
            _in_the_circuit(course, ns, ew, situation),
        ]
    else:
        ways = [_with_rover(course, first, situation)]
    for seated, how in filter(None, ways):
        yield from _in_new_seats(seated, rest, (*said, *how), situation)


def _route(choices: Sequence[Sequence[Booking]]) -> list[Visit]:
    """A visit in each round, with no NS pair, EW pair or set twice; in as many rounds as can be."""

    visits = [
        {index: {("NS", b.ns), ("EW", b.ew), b.boards.start} for index, b in enumerate(row)}
        for row in choices
    ]
    for gaps in range(len(choices)):
        if route := find_rover_route(visits, PATIENCE, gaps):
            return [None if at is None else row[at] for row, at in zip(choices, route, strict=True)]
    return [None] * len(choices)


def _full(row: list[Booking]) -> list[Booking]:
    return [each for each in row if each.ns and each.ew]


def _with_rover(course: Course, rover: Unit, situation: Situation) -> Seated:
    """They take one seat in each round, and its owners sit out."""
    way = _ways(rover)[0]
    route = _route([_full(row) for row in course.values()])
    visits = {number: visit for number, visit in zip(course, route, strict=True) if visit}
    seated = {
        number: [each.seated(way, rover) if each is visits.get(number) else each for each in row]
        for number, row in course.items()
    }
    return seated, (Roving(rover, way, {number: each.table for number, each in visits.items()}),)


def _with_appendix(course: Course, ns: Unit, ew: Unit, situation: Situation) -> Seated:
    """EW rove. Those whose seats they take play the same boards at a new table.

    In one round the two may meet there instead.
    """
    table = max(each.table for row in course.values() for each in row) + 1
    choices = []
    for row in course.values():
        crowds = Counter((each.boards.start, each.copy) for each in _full(row))
        quiet = [each for each in _full(row) if crowds[each.boards.start, each.copy] == 1]
        together = (each._replace(table=table, ns=ns, ew=ew) for each in quiet)
        nearest_first = sorted(quiet, key=lambda each: -each.table)
        choices.append([*nearest_first, *together])
    seated, hosts = dict(course), {}
    for (number, row), host in zip(course.items(), _route(choices), strict=True):
        if host:
            hosts[number] = host.table
            added = host._replace(table=table, ns=ns)
            seated[number] = [*(e._replace(ew=ew) if e is host else e for e in row), added]
    return seated, (Appendix(table, ns, ew, hosts),)


def _in_the_circuit(course: Course, ns: Unit, ew: Unit, situation: Situation) -> Seated | None:
    """A new last table shares with the one beside it all evening, and EW go through it too.

    That works only where the EW pairs have sets to spare.
    """
    first, *_ = rows = list(course.values())
    table, line = first[-1].table + 1, [*(each.ew for each in first), ew]
    stay = all([e.ns for e in row] == [e.ns for e in first] for row in rows)
    if not stay or any({each.ew for each in row} != set(line[:-1]) for row in rows):
        return None
    for beside, step in product((-1, 0), (1, -1, 2, -2)):
        seated = {
            number: [
                each._replace(ew=line[(index - step * turn) % len(line)])
                for index, each in enumerate([*row, row[beside]._replace(table=table, ns=ns)])
            ]
            for turn, (number, row) in enumerate(course.items())
        }
        if not settled(seatings_of(seated), situation).lost:
            return seated, (Appendix(table, ns, ew, {}, first[beside].table, step),)
    return None
