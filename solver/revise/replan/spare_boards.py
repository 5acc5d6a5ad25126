"""Remedies for wrong boards: the seatings that they spoil get a set that nobody has seen."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.models.changes import NewSet
from movesmith.models.limits import box_of
from movesmith.models.movement import Seating, units_at
from movesmith.solver.revise.replan.course import (
    Course,
    Play,
    Remedy,
    seatings_of,
    what_can_be_played,
)
from movesmith.solver.revise.replan.situation import Situation

FEWEST_ON_A_SET = 2  # seatings, for its boards to have a comparison
MOST_ON_A_SET = 4


def on_spare_boards(course: Course, situation: Situation) -> Play | None:
    """Return the play in which one new set saves the few seatings whose boards have been seen.

    A seating of those who have met already is still lost.

    A match can have the new set only if it is head to head, and a barometer's tables cannot.
    """
    limits = situation.limits.in_force
    if limits.barometer or (situation.shape.has_matches and not limits.head_to_head):
        return None
    seatings, spoilt, _ = what_can_be_played(seatings_of(course), situation)
    lost = [each for each in spoilt if not _have_met_enough(each, situation)]
    if not FEWEST_ON_A_SET <= len(lost) <= MOST_ON_A_SET:
        return None
    if any(each.session != lost[0].session for each in lost):
        return None
    length = min(len(each.boards) for each in lost)
    boards = spare_set(course, lost[0].session, length, situation)
    if not boards:
        return None
    copy = min(each.copy for each in lost)
    on_new_set = [replace(each.on_boards(boards), copy=copy) for each in lost]
    rematches = [each for each in spoilt if each not in lost]
    mended = what_can_be_played(sorted([*seatings, *on_new_set, *rematches]), situation)
    return mended if mended.lost == rematches else None


def _have_met_enough(seating: Seating, situation: Situation) -> bool:
    if "rematch" not in situation.shape.rules:
        return False
    both = set(units_at(situation.actual, seating))
    meetings = [each for each in situation.past if set(units_at(situation.actual, each)) == both]
    return len(meetings) >= situation.shape.meetings


def with_new_sets_for_the_room(remedy: Remedy, situation: Situation) -> Remedy | None:
    """Return a barometer's remedy: in each round that is spoilt, every table has another set."""
    if not situation.limits.in_force.barometer:
        return None
    lost = what_can_be_played(seatings_of(remedy.course), situation).lost
    for number in sorted({each.round for each in lost}):
        row = remedy.course[number]
        passed_over = _sets_passed_over(remedy.course, row.session, row.length, situation)
        boards = next(passed_over, spare_set(remedy.course, row.session, row.length, situation))
        if not boards:
            return None
        on_new_set = row.with_seatings(each.on_boards(boards) for each in row.seatings)
        change = NewSet(number, row.seatings[0].boards, boards)
        remedy = remedy.then(remedy.course | {number: on_new_set}, change)
    return remedy if lost else None


def spare_set(course: Course, session: int, length: int, situation: Situation) -> range | None:
    """Return the next boards after those of the cards and the course, if the box holds them."""
    highest = max(situation.highest_board(session), max(_boards_used(course, session, situation)))
    if highest + length > box_of(situation.limits.in_force):
        return None
    return range(highest + 1, highest + length + 1)


def _sets_passed_over(
    course: Course, session: int, length: int, situation: Situation
) -> Iterator[range]:
    """Yield the printed sets that nobody has played or is due to."""
    used = _boards_used(course, session, situation)
    for seating in situation.printed_in(session):
        if len(seating.boards) >= length and used.isdisjoint(seating.boards):
            yield seating.boards[:length]


def _boards_used(course: Course, session: int, situation: Situation) -> set[int]:
    seatings = (*situation.past, *(each for row in course.values() for each in row.seatings))
    return {board for each in seatings if each.session == session for board in each.boards}
