"""Seats for pairs who come late: the phantom's, an appendix table, or a rover's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from movesmith.models.changes import Appendix, PlayingTheIdle, Roving, TakingOver
from movesmith.models.entrants import Entrant
from movesmith.models.movement import Seating, deals_of, units_at, units_of
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.solver.revise.replan.course import (
    PHANTOM,
    Course,
    Remedy,
    seatings_of,
    what_can_be_played,
)
from movesmith.solver.revise.replan.rover_routes import Visit, longest_route
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.steps import moved_up


def with_late_pairs(
    remedy: Remedy, newcomers: Sequence[Entrant], situation: Situation
) -> Iterator[Remedy]:
    """Yield each way to seat the newcomers. A seat that is already empty is used first."""
    unseated = []
    for entrant in newcomers:
        (pair,) = units_of(situation.actual, entrant)
        if course := _in_the_phantoms_place(remedy.course, pair, situation):
            remedy = remedy.then(course, TakingOver(entrant, None))
        elif course := _playing_the_idle(remedy.course, pair, situation):
            remedy = remedy.then(course, PlayingTheIdle(pair, _last_table(course)))
        else:
            unseated.append(pair)
    return _in_new_seats(remedy, unseated, situation)


def _directions(pair: Unit) -> Sequence[str]:
    return [pair.line] if pair.line else DIRECTIONS


def _seated(seating: Seating, direction: str, pair: Unit) -> Seating:
    if direction == "NS":
        return replace(seating, ns=pair.number)
    return replace(seating, ew=pair.number)


def _last_table(course: Course) -> int:
    return max((row.seatings[-1].table for row in course.values()), default=0)


def _set_of(seating: Seating) -> int:
    """Return a number for the seating's set, which no set of another session has."""
    return deals_of(seating).start


def _in_the_phantoms_place(course: Course, pair: Unit, situation: Situation) -> Course | None:
    """Seat a pair opposite whoever would sit out, if that gives them most of the rounds."""
    filled = dict(course)
    last_table = None
    for number, row in course.items():
        empty_seats = [
            (seating, "NS" if seating.ns == PHANTOM else "EW")
            for seating in row.seatings
            if [seating.ns, seating.ew].count(PHANTOM) == 1
        ]
        empty_seats = [each for each in empty_seats if each[1] in _directions(pair)]
        if empty_seats:
            # If there is a choice, they stay where they were.
            seating, direction = min(empty_seats, key=lambda each: each[0].table != last_table)
            filled[number] = row.with_seating(seating, _seated(seating, direction, pair))
            last_table = seating.table
    before = what_can_be_played(seatings_of(course), situation).seatings
    after = what_can_be_played(seatings_of(filled), situation).seatings
    return filled if 2 * (len(after) - len(before)) > len(course) else None


def _playing_the_idle(course: Course, pair: Unit, situation: Situation) -> Course | None:
    """Seat a pair at a new table, if that gives them most of the rounds.

    Whoever a rover would put out plays there instead, on the boards that they would have missed.
    """
    movement = situation.actual
    table = _last_table(course) + 1
    plays = {
        (unit, _set_of(seating))
        for seating in (*situation.past, *seatings_of(course))
        for unit in units_at(movement, seating)
    }
    not_yet_met = {unit for unit, _ in plays if unit in situation.present}
    hosted = {}
    for number, row in course.items():
        idle = not_yet_met.difference(*(units_at(movement, each) for each in row.in_play))
        for opponent, sharer in product(sorted(idle), row.in_play):
            new_plays = {(pair, _set_of(sharer)), (opponent, _set_of(sharer))}
            if situation.may_meet(pair, opponent) and plays.isdisjoint(new_plays):
                ns, ew = (pair, opponent) if pair.line == "NS" else (opponent, pair)
                added = replace(sharer, table=table, ns=ns.number, ew=ew.number)
                hosted[number] = row.with_table(added, like=sharer)
                plays |= new_plays
                not_yet_met.remove(opponent)
                break
    return course | hosted if 2 * len(hosted) > len(course) else None


def _in_new_seats(remedy: Remedy, pairs: list[Unit], situation: Situation) -> Iterator[Remedy]:
    """Yield each way to seat these pairs, two at a new table and any other as a rover."""
    if not (pairs and remedy.course):
        yield remedy
        return
    first, *rest = pairs
    second = next((each for each in rest if situation.may_meet(first, each)), None)
    if second is None:
        yield from _roving(remedy, first, rest, situation)
        return
    others = list(rest)
    rest.remove(second)
    ns, ew = (second, first) if first.line == "EW" else (first, second)
    yield from _in_new_seats(_with_an_appendix(remedy, ns, ew, situation), rest, situation)
    if in_the_circuit := _with_a_table_in_the_circuit(remedy, ns, ew, situation):
        yield from _in_new_seats(in_the_circuit, rest, situation)
    if situation.is_provided_for and not rest:  # since the limits may rule out another table
        yield from _roving(remedy, first, others, situation)


def _roving(
    remedy: Remedy, rover: Unit, others: list[Unit], situation: Situation
) -> Iterator[Remedy]:
    """Yield each way to seat these pairs with the first as a rover.

    A second rover sits the other way. So may the first, if that could spare somebody, or if
    they play for a side, whose seats they must take.
    """
    taken = [each.direction for each in remedy.changes if isinstance(each, Roving)]
    directions = _directions(rover)
    has_a_side = situation.has_a_side(rover)
    if situation.is_provided_for and taken and not has_a_side:
        directions = sorted(directions, key=taken.count)[:1]
    elif not (situation.spared or has_a_side):
        directions = directions[:1]
    for direction in directions:
        roving = _with_a_rover(remedy, rover, direction, situation)
        yield from _in_new_seats(roving, others, situation)


def _route(
    choices: dict[int, list[Seating]], direction: str, situation: Situation
) -> dict[int, Seating]:
    """Choose a table in as many rounds as can be, with no NS pair, EW pair or set twice."""

    def route(*, by_session: bool) -> list[Visit]:
        visits: dict[int, list[Visit]] = {number: [] for number in choices}
        for number, seatings in choices.items():
            for each in seatings:
                ns, ew = units_at(situation.actual, each)
                pair, opponents = (ns, ew) if direction == "NS" else (ew, ns)
                displaced = "out", pair, each.session if by_session else 0
                marks = {displaced, ("meets", opponents), _set_of(each)}
                visits[number].append(Visit((each,), pair.number, pair, marks))
        return longest_route(visits, situation)

    best = route(by_session=False)
    if situation.is_provided_for and situation.actual.sessions > 1 and len(best) < len(choices) - 1:
        # Sooner than leave the rover idle, a pair may be displaced once in each session.
        best = max(best, route(by_session=True), key=len)
    return {each.seatings[0].round: each.seatings[0] for each in best}


def _with_a_rover(remedy: Remedy, rover: Unit, direction: str, situation: Situation) -> Remedy:
    """Let a pair take one seat in each round, whose owners sit out."""
    course = dict(remedy.course)

    def is_open(seating: Seating) -> bool:
        units = units_at(situation.actual, _seated(seating, direction, rover))
        return not situation.are_on_one_side(units[0], units[-1])

    choices = {number: list(filter(is_open, row.in_play)) for number, row in course.items()}
    route = _route(choices, direction, situation)
    for number, seating in route.items():
        course[number] = course[number].with_seating(seating, _seated(seating, direction, rover))
    tables = {number: seating.table for number, seating in route.items()}
    return remedy.then(course, Roving(rover, direction, tables))


def _with_an_appendix(remedy: Remedy, ns: Unit, ew: Unit, situation: Situation) -> Remedy:
    """Let the new EW rove, while those whom they displace play the same boards at a new table.

    In one round the two newcomers may meet there instead.
    """
    course = dict(remedy.course)
    table = _last_table(course) + 1
    choices = {}
    unshared = {}
    for number, row in course.items():
        tables_on = Counter((each.first_board, each.copy) for each in row.in_play)
        hosts = [each for each in row.in_play if tables_on[each.first_board, each.copy] == 1]
        together = [replace(each, table=table, ns=ns.number, ew=ew.number) for each in hosts]
        choices[number] = [*reversed(hosts), *together]  # the nearest tables first
        unshared[number] = {(each.first_board, each.copy): each for each in hosts}
    route = _route(choices, "EW", situation)
    for number, visit in route.items():
        row = course[number].with_seating(visit, replace(visit, ew=ew.number))
        sharer = unshared[number][visit.first_board, visit.copy]
        course[number] = row.with_table(replace(visit, table=table, ns=ns.number), like=sharer)
    visited = {number: visit.table for number, visit in route.items()}
    return remedy.then(course, Appendix(table, ns, ew, visited))


def _with_a_table_in_the_circuit(
    remedy: Remedy, ns: Unit, ew: Unit, situation: Situation
) -> Remedy | None:
    """Add a last table that shares with one beside it all evening, and send all EW through it.

    That works only where NS stay at their tables, and EW have sets to spare.
    """
    first_round = next(iter(remedy.course.values())).seatings
    for row in remedy.course.values():
        ns_stay = [each.ns for each in row.seatings] == [each.ns for each in first_round]
        same_ew = {each.ew for each in row.seatings} == {each.ew for each in first_round}
        if not (ns_stay and same_ew):
            return None
    table = first_round[-1].table + 1
    line = [*(each.ew for each in first_round), ew.number]
    for beside, step in product((-1, 0), (1, -1, 2, -2)):  # beside the last table, or the first
        course = {}
        for moves, (number, row) in enumerate(remedy.course.items()):
            sharer = row.seatings[beside]
            longer = row.with_table(replace(sharer, table=table, ns=ns.number), like=sharer)
            arrivals = zip(longer.seatings, moved_up(line, step * moves), strict=True)
            course[number] = longer.with_seatings(replace(s, ew=pair) for s, pair in arrivals)
        if not what_can_be_played(seatings_of(course), situation).lost:
            return remedy.then(course, Appendix(table, ns, ew, {}, first_round[beside].table, step))
    return None
