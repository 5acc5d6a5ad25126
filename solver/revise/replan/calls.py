"""The remedy for a room that is out of step, as after a missed skip: a changed call."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from movesmith.models.changes import LINES, Line, NewCall
from movesmith.solver.revise.replan.course import (
    Course,
    Remedy,
    Round,
    seatings_of,
    what_can_be_played,
)
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.usual_moves import usual_moves
from movesmith.solver.revise.steps import moved_up, step_between, steps_round

MOST_CALLS = 3


def with_changed_calls(remedy: Remedy, situation: Situation) -> Remedy:
    """Change a call wherever most of a round could otherwise not be played."""
    for _ in range(MOST_CALLS):
        call = _best_call(remedy.course, situation)
        if not call:
            break
        remedy = remedy.then(_after_the_call(remedy.course, call), call)
    return remedy


def _best_call(course: Course, situation: Situation) -> NewCall | None:
    """Return the call that saves most, if it saves more than half a round."""
    lost = Counter(each.round for each in what_can_be_played(seatings_of(course), situation).lost)
    spoilt = next((n for n, row in course.items() if 2 * lost[n] > len(row.seatings)), None)
    if spoilt is None:
        return None
    session = {n: row for n, row in course.items() if row.session == course[spoilt].session}
    has_a_triangle = any(each.part for row in session.values() for each in row.seatings)
    if has_a_triangle or len({len(row.seatings) for row in session.values()}) > 1:
        return None
    best = None
    fewest_lost = lost.total() - len(course[spoilt].seatings) // 2
    for call in _possible_calls(session, spoilt, situation):
        seatings = seatings_of(_after_the_call(course, call))
        still_lost = len(what_can_be_played(seatings, situation).lost)
        if still_lost < fewest_lost:
            best, fewest_lost = call, still_lost
        if not fewest_lost:
            break
    return best


def _possible_calls(session: Course, spoilt: int, situation: Situation) -> Iterator[NewCall]:
    """Yield the calls that could be changed just before the spoilt round, or at once.

    The most natural come first: EW, and one table further the way that they were going.
    """
    tables = len(session[spoilt].seatings)
    moves = usual_moves(situation)[session[spoilt].session]
    rounds = dict(session)
    if situation.played in moves.rounds and situation.printed.in_round(situation.played):
        rounds[situation.played] = moves.round(situation.played)
    for line in LINES:
        for after in sorted({min(session) - 1, spoilt - 1}, reverse=True):
            usual = None
            if after in rounds:
                usual = step_between(_line(rounds[after], line), _line(rounds[after + 1], line))
            onwards = usual or 1
            for further in sorted(steps_round(tables), key=lambda up: (abs(up), up * onwards < 0)):
                new = None
                if usual is not None:  # the whole step, taken the shorter way round
                    new = (usual + further + tables // 2) % tables - tables // 2
                yield NewCall(line, after, False, further, usual, new)


def _line(row: Round, line: Line) -> list[object]:
    if line == "EW":
        return [(each.ew, each.ew_pair) for each in row.seatings]
    return [each.first_board for each in row.seatings]


def _after_the_call(course: Course, call: NewCall) -> Course:
    """Return the course with the line moved, for the rest of the session."""
    session = course[call.after + 1].session
    called = dict(course)
    for number, row in course.items():
        if number <= call.after or row.session != session:
            continue
        seatings = []
        for seating, source in zip(row.seatings, moved_up(row.seatings, call.further), strict=True):
            if call.line == "EW":
                seatings.append(replace(seating, ew=source.ew, ew_pair=source.ew_pair))
            else:
                seatings.append(replace(seating.on_boards(source.boards), copy=source.copy))
        called[number] = row.with_seatings(seatings)
    return called
