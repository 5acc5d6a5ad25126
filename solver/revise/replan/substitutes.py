"""Seats for a team or a player who comes late, which leave everybody else's card as it is.

These are the remedies that a late slip can promise, since they take no search. A team fills a bye
or a phantom's place, or breaks up a triangle, and otherwise roves as a player does. newcomers.py
has those for pairs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product

from movesmith.models.changes import PlayingTheBye, Substituting, TakingOver, WholeMatch
from movesmith.models.entrants import Entrant
from movesmith.models.movement import (
    Seating,
    deals_of,
    numbers_at,
    units_at,
    units_of,
    with_numbers,
)
from movesmith.solver.revise.replan.course import PHANTOM, Course, Remedy, Round, seatings_of
from movesmith.solver.revise.replan.rover_routes import Visit, longest_route
from movesmith.solver.revise.replan.situation import Situation


def with_late_teams(remedy: Remedy, situation: Situation) -> Iterator[Remedy]:
    """Yield the remedy in which every newcomer roves, and any in which the first fills the byes."""
    first, *others = situation.joining
    starts = [(remedy, situation.joining)]
    filled = _with_the_byes_filled(remedy, first, situation)
    if filled := filled or in_the_phantom_teams_place(remedy, first, situation):
        starts.insert(0, (filled, others))
    for seated, rovers in starts:
        for rover in rovers:
            seated = _with_a_roving_team(seated, rover, situation)
        yield seated


def with_late_players(remedy: Remedy, situation: Situation) -> Remedy:
    """Let each newcomer take one seat in each round, from somebody who has sat out least."""
    for rover in situation.joining:
        seatings = [*situation.past, *seatings_of(remedy.course)]
        rounds_played = Counter(number for each in seatings for number in numbers_at(each))
        choices = {}
        for number, row in remedy.course.items():
            visits = [v for each in row.in_play for v in _visits_to_a_table(each, situation)]
            choices[number] = sorted(visits, key=lambda visit: -rounds_played[visit.displaced])
        remedy = _with_a_substitute(remedy, rover, longest_route(choices, situation))
    return remedy


def _visits_to_a_table(seating: Seating, situation: Situation) -> Iterator[Visit]:
    players = numbers_at(seating)
    for seat, player in enumerate(players):
        partner = players[seat ^ 1]  # the seats go North, South, East, West
        session = seating.session
        marks = {deals_of(seating).start, ("partner", partner, session), ("out", player, session)}
        if all(player != each.number for each in situation.joining):
            yield Visit((seating,), player, units_at(situation.actual, seating)[seat], marks)


def _with_a_roving_team(remedy: Remedy, rover: Entrant, situation: Situation) -> Remedy:
    """Let a team play one match on each set, in the place of a team who then miss that match."""
    movement = situation.actual
    newcomers = {each.number for each in situation.joining}
    choices = defaultdict(list)
    for halves in _whole_matches(seatings_of(remedy.course), situation):
        first = halves[0]
        lap = (first.round - 1) * situation.shape.meetings // movement.rounds
        for displaced, opponents in (first.ew, first.ns), (first.ns, first.ew):
            seats = [
                (half.round, unit)
                for half in halves
                for unit in units_at(movement, half)
                if unit.number == displaced
            ]
            marks: set[object] = {(number, unit.line, unit.member) for number, unit in seats}
            marks |= {("meets", opponents, lap), ("out", displaced, lap)}
            if displaced not in newcomers:
                visit = Visit(tuple(halves), displaced, seats[0][1], marks)
                choices[deals_of(first).start].append(visit)
    route = longest_route(choices, situation, most=len(remedy.course))
    return _with_a_substitute(remedy, rover, route)


def _whole_matches(seatings: Sequence[Seating], situation: Situation) -> list[list[Seating]]:
    """Return the halves of each match that is wholly among these seatings, but for a triangle's."""
    matches = defaultdict(list)
    for each in seatings:
        if not each.part:
            matches[frozenset(numbers_at(each)), deals_of(each)].append(each)
    return [each for each in matches.values() if len(each) == situation.shape.halves]


def _with_a_substitute(remedy: Remedy, rover: Entrant, route: Sequence[Visit]) -> Remedy:
    course = dict(remedy.course)
    for visit in route:
        for seating in visit.seatings:
            row = course[seating.round]
            old = next(each for each in row.in_play if each.table == seating.table)
            numbers = (rover.number if n == visit.displaced else n for n in numbers_at(old))
            course[seating.round] = row.with_seating(old, with_numbers(old, numbers))
    return remedy.then(course, Substituting(rover))


def _with_the_byes_filled(remedy: Remedy, team: Entrant, situation: Situation) -> Remedy | None:
    """Let a team play whoever is left over, if that gives them most of the rounds."""
    opponents: dict[int, int] = {}
    filled = remedy
    for number, row in remedy.course.items():
        whole = [each for each in row.in_play if not each.part]
        busy = {each for seating in whole for each in numbers_at(seating)}
        left_over = [each.number for each in situation.staying if each.number not in busy]
        if len(left_over) not in (1, 3):
            continue
        times_met = Counter(opponents.values())
        for other in sorted(left_over, key=lambda each: times_met[each]):
            if times_met[other] == situation.shape.meetings:
                break
            rest = [each for each in left_over if each != other]
            course = filled.course | {number: Round(whole)}
            added = [[other, team.number], rest] if rest else [[other, team.number]]
            if with_matches := _with_matches_added(course, row, added, situation):
                halves = [s for s in with_matches[number].seatings if s.ns in rest]
                changes = [WholeMatch(halves[0], halves[-1])] if halves else []
                filled = filled.then(with_matches, *changes)
                opponents[number] = other
                break
    if 2 * len(opponents) <= len(remedy.course):
        return None
    return filled.then(filled.course, PlayingTheBye(team, opponents))


def in_the_phantom_teams_place(
    remedy: Remedy, team: Entrant, situation: Situation
) -> Remedy | None:
    """Let a team play each other team whose NS and EW each sit out a round, which may differ."""
    if not situation.shape.home_tables or situation.shape.halves != 2:
        return None
    course = dict(remedy.course)
    choices = dict(enumerate(_matches_with_the_idle(remedy, team, situation)))
    route = longest_route(choices, situation, most=len(course))
    if 2 * len(route) <= len(course):
        return None
    for half in (half for visit in route for half in visit.seatings):
        others = course[half.round].in_play
        table = _table_for(half, others, situation)
        copy = _least_busy_copy(half.boards, others, situation)
        course[half.round] = Round(sorted([*others, replace(half, table=table, copy=copy)]))
    return remedy.then(course, TakingOver(team, None))


def _matches_with_the_idle(
    remedy: Remedy, team: Entrant, situation: Situation
) -> Iterator[list[Visit]]:
    """Yield each match that a newcomer could have, on each of the least busy sets that suit it."""
    course, pair = remedy.course, units_of(situation.actual, team)[0]
    rounds = {number: row.in_play for number, row in course.items()}
    played = [*situation.past, *seatings_of(course)]
    for other, home, away in product((each.number for each in situation.staying), rounds, rounds):
        first, last = sorted((home, away))
        session = course[home].session
        if session != course[away].session or any(first <= n < last for n in remedy.breaks):
            continue
        if any(s.ns == other or s.ew == team.number for s in rounds[home]):
            continue
        if any(s.ns == team.number or s.ew == other for s in rounds[away]):
            continue
        seen = {deal for s in played if {other, team.number} & {s.ns, s.ew} for deal in deals_of(s)}
        length = min(course[home].length, course[away].length)
        sets = {s.first_board: s for s in situation.printed_in(session) if not s.part}
        cut = (each.on_boards(each.boards[:length]) for each in sets.values())
        unseen = [each for each in cut if seen.isdisjoint(deals_of(each))]
        tables_on = Counter(each.first_board for each in (*rounds[home], *rounds[away]))
        fewest = min((tables_on[each.first_board] for each in unseen), default=0)
        visits = []
        for model in (each for each in unseen if tables_on[each.first_board] == fewest):
            halves = (
                replace(model, round=home, ns=other, ew=team.number),
                replace(model, round=away, ns=team.number, ew=other),
            )
            marks = {deals_of(model).start, ("EW", home), ("NS", away)}
            visits.append(Visit(halves, team.number, pair, marks))
        yield visits


def _with_matches_added(
    course: Course, printed: Round, matches: list[list[int]], situation: Situation
) -> Course | None:
    """Add these matches to a round, each on the least busy of the sets that both teams can play."""
    number, session = printed.seatings[0].round, printed.session
    in_session = situation.printed_in(session)
    models = [
        halves
        for halves in _whole_matches(in_session, situation)
        if len({each.round for each in halves}) == 1
    ]
    if not models:
        return None
    model = models[0]
    whole_sets = {each.boards for each in in_session if not each.part}
    sets = sorted((each for each in whole_sets if len(each) == printed.length), key=min)
    for teams in matches:
        seatings = course[number].seatings
        theirs = [s for s in (*situation.past, *seatings_of(course)) if {s.ns, s.ew} & {*teams}]
        seen = {board for each in theirs if each.session == session for board in each.boards}
        unseen = [each for each in sets if seen.isdisjoint(each)]
        if not unseen:
            return None
        tables_on = Counter(each.first_board for each in seatings)
        boards = min(unseen, key=lambda each: tables_on[each.start])
        heirs = dict(zip(numbers_at(model[0]), teams, strict=True))
        for half in model:
            seated = with_numbers(half.on_boards(boards), (heirs[n] for n in numbers_at(half)))
            table = _table_for(seated, seatings, situation)
            copy = _least_busy_copy(boards, seatings, situation)
            seatings = [*seatings, replace(seated, round=number, table=table, copy=copy)]
        course = course | {number: Round(sorted(seatings))}
    return course


def _table_for(half: Seating, others: Sequence[Seating], situation: Situation) -> int:
    """Return the home table of its NS pair if that is free, and otherwise the first that is."""
    taken = {each.table for each in others if PHANTOM not in numbers_at(each)}
    if situation.shape.home_tables and half.ns not in taken:
        return half.ns
    return next(table for table in count(1) if table not in taken)


def _least_busy_copy(boards: range, others: Sequence[Seating], situation: Situation) -> int:
    tables_on = Counter(each.copy for each in others if each.first_board == boards.start)
    copies = sorted({each.copy for each in situation.printed.seatings})
    return min(copies, key=lambda each: tables_on[each])
