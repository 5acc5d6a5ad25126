"""Remedies for those who go home: a newcomer takes their place, or else the phantom does."""

from collections import Counter
from dataclasses import replace

from movesmith.models.changes import (
    OtherRounds,
    RoverSettles,
    SessionLength,
    TakingOver,
    WholeMatch,
)
from movesmith.models.entrants import Entrant
from movesmith.models.movement import Seating, deals_of, units_of
from movesmith.solver.revise.replan.course import PHANTOM, Course, Remedy, Round, seatings_of
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.spare_boards import spare_set
from movesmith.solver.revise.replan.usual_moves import usual_moves


def with_places_taken_over(remedy: Remedy, situation: Situation) -> tuple[Remedy, list[Entrant]]:
    """Give each leaver's place to a newcomer of that line. Also return the other newcomers."""
    waiting = list(situation.joining)
    for leaver in situation.leaving:
        heir = next((each for each in waiting if each.direction == leaver.direction), None)
        if heir:
            waiting.remove(heir)
            course = _replaced(remedy.course, leaver, heir.number, situation)
            remedy = remedy.then(course, TakingOver(heir, leaver))
    return remedy, waiting


def with_the_rover_settled(remedy: Remedy, situation: Situation) -> Remedy | None:
    """Give a lone leaver's place to a rover of that line, who then displace nobody."""
    if not situation.loses_one_pair:
        return None
    (leaver,) = units_of(situation.actual, situation.leaving[0])
    moves = usual_moves(situation)
    displaced = {
        number: moves[row.session].displaced_by_rovers(number)
        for number, row in remedy.course.items()
        if number in moves[row.session].rounds
    }
    rovers = sorted({rover for each in displaced.values() for rover in each} - {leaver})
    rover = next((each for each in rovers if each.line == leaver.line), None)
    is_renumbered = any(isinstance(e, OtherRounds | SessionLength) for e in remedy.changes)
    if not rover or is_renumbered:
        return None
    course = {}
    for number, row in remedy.course.items():
        owner = displaced.get(number, {}).get(rover, rover._replace(number=PHANTOM))
        heirs = {leaver: rover} if owner == leaver else {leaver: rover, rover: owner}
        course[number] = row.with_heirs(heirs, situation.actual)
    return remedy.then(course, RoverSettles(rover, leaver))


def with_phantoms(remedy: Remedy, situation: Situation) -> Remedy:
    """Empty the seats that the leavers still have."""
    for leaver in situation.leaving:
        remedy = remedy.then(_replaced(remedy.course, leaver, PHANTOM, situation))
    return remedy


def _replaced(course: Course, leaver: Entrant, number: int, situation: Situation) -> Course:
    heirs = {unit: unit._replace(number=number) for unit in units_of(situation.actual, leaver)}
    return {number: row.with_heirs(heirs, situation.actual) for number, row in course.items()}


def with_whole_matches(remedy: Remedy, situation: Situation) -> Remedy:
    """Where a triangle has lost a team, let the other two play each other for the whole round."""
    for number in remedy.course:
        row = remedy.course[number]
        short_match = [each for each in row.in_play if each.part]
        if len(short_match) != 2:
            continue
        boards = _set_for_whole_match(short_match, row, remedy.course, situation)
        halves = [replace(each.on_boards(boards), part=0) for each in short_match]
        others = [each for each in row.seatings if not each.part]
        course = remedy.course | {number: row.with_seatings(sorted([*others, *halves]))}
        remedy = remedy.then(course, WholeMatch(halves[0], halves[1]))
    return remedy


def _set_for_whole_match(
    short_match: list[Seating], row: Round, course: Course, situation: Situation
) -> range:
    """Return a set that neither team plays in another round, or else just the short match's boards.

    It is the one that fewest other tables have in the round, and then the one that they were due.
    """
    half = short_match[0]
    seen: set[int] = set()
    for seating in (*situation.past, *seatings_of(course)):
        if {seating.ns, seating.ew} & {half.ns, half.ew} and seating not in short_match:
            seen.update(deals_of(seating))
    in_session = situation.printed_in(half.session)
    whole_sets = {each.boards[: row.length] for each in in_session if not each.part}
    sets = sorted((each for each in whole_sets if len(each) == row.length), key=min)
    unseen = [each for each in sets if seen.isdisjoint(deals_of(half.on_boards(each)))]
    if unseen:
        tables_on = Counter(each.first_board for each in row.in_play if not each.part)
        return min(unseen, key=lambda each: (tables_on[each.start], half.first_board not in each))
    return spare_set(course, half.session, row.length, situation) or half.boards
