"""Keep short rounds playable for tables that share, since a board is at one table at a time."""

from math import ceil

from movesmith.models.changes import Change, ShorterRounds, SplitSets
from movesmith.models.check.sharing import pools, pools_by_round
from movesmith.models.movement import Seating
from movesmith.solver.revise.replan.course import Remedy
from movesmith.solver.revise.replan.situation import Situation


def fewest_boards_to_share(situation: Situation) -> int:
    """Return the shortest round to come in which every table that shares has a board to play."""
    to_come = pools_by_round(situation.printed)[situation.played :]
    most = max((len(pool.claims) for of_round in to_come for pool in of_round), default=1)
    return ceil(most / situation.copies_of_a_set)


def with_sets_split(remedy: Remedy, situation: Situation) -> Remedy:
    """Where too many tables are on a shortened set, give some the boards that it has lost.

    The halves of a match must be on the same boards, and so must a barometer's tables.
    """
    if situation.shape.has_matches or situation.limits.in_force.barometer:
        return remedy
    course = dict(remedy.course)
    split = []
    for number, row in remedy.course.items():
        for pool in pools(row.in_play):
            if pool.copies_needed <= situation.copies_of_a_set:
                continue
            length = len(pool.boards)
            whole = _whole_set(pool.seatings[0], situation)
            for index, seating in enumerate(sorted(pool.seatings)):
                part = index // (length * situation.copies_of_a_set)
                boards = whole[part * length : (part + 1) * length]
                if part and len(boards) == length:
                    split.append(seating.on_boards(boards))
                    course[number] = course[number].with_seating(seating, split[-1])
    if not split:
        return remedy
    in_use = {board for each in split for board in each.boards}
    changes = tuple(_leaving_in(in_use, each) for each in remedy.changes)
    remedy = remedy._replace(changes=changes, if_changed_again=None)
    return remedy.then(course, SplitSets(tuple(split)))


def _whole_set(seating: Seating, situation: Situation) -> range:
    """Return the set from which a seating's boards were cut."""
    in_session = situation.printed_in(seating.session)
    sets = (each.boards for each in in_session if each.first_board == seating.first_board)
    return max(sets, key=len, default=seating.boards)


def _leaving_in(boards: set[int], change: Change) -> Change:
    if not isinstance(change, ShorterRounds):
        return change
    return change._replace(left_out=[each for each in change.left_out if each not in boards])
