"""The rounds that can be added to the end of a session, for a director who is running early."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice

from movesmith.models.limits import box_of
from movesmith.models.movement import Seating
from movesmith.solver.revise.replan.course import Course, Round
from movesmith.solver.revise.replan.usual_moves import UsualMoves


def by_the_usual_move(moves: UsualMoves, how_many: int) -> Course:
    """Return the rounds that the movement would go on to, on its own boards."""
    return dict(enumerate(islice(moves.following_rounds(), how_many), moves.rounds.stop))


def on_new_boards(moves: UsualMoves, how_many: int) -> Course | None:
    """Return the added rounds on boards that nobody has seen, or None if the box has too few."""
    situation = moves.situation
    course = _meetings_to_add(moves, how_many)
    length = moves.round(moves.rounds[-1]).length
    first_free = situation.highest_board(moves.session) + 1
    groups = dict(_groups_on_one_set(course, moves))
    starts = {
        group: first_free + index * length
        for index, group in enumerate(dict.fromkeys(groups.values()))
    }
    if first_free + len(starts) * length - 1 > box_of(situation.limits.in_force):
        return None

    def on_its_set(seating: Seating) -> Seating:
        start = starts[groups[seating]]
        return seating.on_boards(range(start, start + length))

    return {n: row.with_seatings(map(on_its_set, row.seatings)) for n, row in course.items()}


def _meetings_to_add(moves: UsualMoves, how_many: int) -> Course:
    """Go on by the usual move; but once everybody has met, start again in the same order."""
    situation = moves.situation
    shape = situation.shape
    course = by_the_usual_move(moves, how_many)
    if shape.meetings == 1:
        return course
    lap = shape.most_rounds(len(situation.printed.entrants)) // shape.meetings
    for number in course:
        earlier = number - lap
        if earlier in moves.rounds:
            row = moves.round(earlier)
        elif earlier in course:
            row = course[earlier]
        else:
            continue
        if row.seatings and not any(each.part for each in row.seatings):
            course[number] = row.renumbered(number)
    return course


def _groups_on_one_set(course: Course, moves: UsualMoves) -> Iterator[tuple[Seating, Hashable]]:
    """Yield each seating with a key that it has in common with the others on its new set."""
    situation = moves.situation
    plays = Counter(each.first_board for row in course.values() for each in row.seatings)
    for number, row in course.items():
        for index, seating in enumerate(row.seatings):
            if situation.limits.in_force.barometer:
                yield seating, number
            elif situation.shape.has_matches or min(plays.values()) > 1:
                yield seating, seating.first_board
            else:
                yield seating, (number, _couple_of_tables(index, row))


def _couple_of_tables(index: int, row: Round) -> int:
    """Put neighbours together, so that every board has a comparison. An odd table makes three."""
    return min(index // 2, max(len(row.seatings) // 2 - 1, 0))
