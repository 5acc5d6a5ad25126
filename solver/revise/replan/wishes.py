"""Remedies for a wish: two rounds or two tables change places, or a seating is struck out."""

from dataclasses import replace

from movesmith.models.limits import wishes_of
from movesmith.models.movement import Seating, units_at
from movesmith.models.wishes import Wish
from movesmith.solver.revise.replan.course import (
    Course,
    Play,
    Round,
    seatings_of,
    what_can_be_played,
)
from movesmith.solver.revise.replan.situation import Situation


def with_wishes_met(course: Course, situation: Situation) -> Play | None:
    """Return the play that meets the wishes, or None if they change nothing."""
    barring = wishes_of(situation.limits.in_force, "apart", "away")

    def is_barred(seating: Seating) -> bool:
        applying = (wish for wish in barring if not wish.rounds or seating.round in wish.rounds)
        return any(wish.is_among(units_at(situation.actual, seating)) for wish in applying)

    seatings = seatings_of(rearranged_for_wishes(course, situation))
    allowed = [each for each in seatings if not is_barred(each)]
    if allowed == seatings_of(course):
        return None
    return what_can_be_played(allowed, situation)


def rearranged_for_wishes(course: Course, situation: Situation) -> Course:
    """Let two rounds change places for a meeting, and two tables for those who must stay."""
    for wish in wishes_of(situation.limits.in_force, "meet"):
        course = _with_the_meeting_moved(course, wish, situation)
    for wish in wishes_of(situation.limits.in_force, "stay"):
        course = {n: _with_their_table_moved(row, wish, situation) for n, row in course.items()}
    return course


def _seatings_holding(wish: Wish, row: Round, situation: Situation) -> list[Seating]:
    return [each for each in row.seatings if wish.is_among(units_at(situation.actual, each))]


def _with_the_meeting_moved(course: Course, wish: Wish, situation: Situation) -> Course:
    rounds = [n for n, row in course.items() if _seatings_holding(wish, row, situation)]
    if not (rounds and wish.rounds):
        return course
    now, wanted = rounds[-1], wish.rounds[0]  # a match is wished to end in its round
    meet_then_already = wanted in rounds and not situation.shape.has_matches
    if meet_then_already or wanted not in course or course[wanted].session != course[now].session:
        return course
    return course | {now: course[wanted].renumbered(now), wanted: course[now].renumbered(wanted)}


def _with_their_table_moved(row: Round, wish: Wish, situation: Situation) -> Round:
    """Bring their opponents and boards to the table that they wish for. A team's NS pair stay."""
    theirs = _seatings_holding(wish, row, situation)
    if not theirs or all(each.table != wish.table for each in row.seatings):
        return row
    as_ns = [each for each in theirs if wish.who[0].includes(units_at(situation.actual, each)[0])]
    tables = [each.table for each in as_ns or theirs]
    if wish.table in tables:
        return row
    exchanged = {tables[0]: wish.table, wish.table: tables[0]}
    seatings = (replace(each, table=exchanged.get(each.table, each.table)) for each in row.seatings)
    switched = frozenset(exchanged.get(table, table) for table in row.switched)
    return Round(sorted(seatings), switched)
