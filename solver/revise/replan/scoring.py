"""Find the boards of a plan that cannot be scored in the usual way."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from movesmith.models.changes import FewResults, Replayed
from movesmith.models.movement import Movement, Seating, deals_of, units_at
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.situation import Situation

FEW_RESULTS = 2  # on a board, which are too few to be matchpointed as the others are


def replays(movement: Movement) -> dict[Seating, tuple[Unit, ...]]:
    """Return each seating played at which some had seen its boards before, with who they are."""
    seen: dict[Unit, set[int]] = defaultdict(set)
    found = {}
    for seating in movement.seatings:
        if seating.round > movement.history:
            break
        units = units_at(movement, seating)
        if again := tuple(each for each in units if seen[each].intersection(deals_of(seating))):
            found[seating] = again
        for unit in units:
            seen[unit].update(deals_of(seating))
    return found


def replayed_rounds(movement: Movement, situation: Situation) -> Iterator[Replayed]:
    """Yield each round's replays that are to be scored, but for those that an earlier plan had."""
    seatings = [
        each
        for each in replays(movement)
        if not each.void and (each.round > situation.last_planned_after or situation.is_new(each))
    ]
    for number, run in groupby(seatings, lambda each: each.round):
        at_tables = tuple(run)
        yield Replayed(at_tables, len(at_tables) == len(movement.in_round(number)) > 1)


def boards_with_few_results(movement: Movement, situation: Situation) -> Iterator[FewResults]:
    """Yield the boards that the plan leaves with one or two results, where others have more."""
    if not situation.shape.matchpointed:
        return
    replayed = replays(movement)
    results = _results(each for each in movement.seatings if each not in replayed)
    planned = _results(iter(situation.printed.seatings))
    most = max(results.values())
    boards = defaultdict(list)
    for (session, board), times in sorted(results.items()):
        is_few = times == 1 or (times <= FEW_RESULTS and times < most)
        if is_few and times != planned[session, board]:
            boards[session, times].append(board)
    for (session, times), numbers in boards.items():
        yield FewResults(numbers, session, times)


def _results(seatings: Iterator[Seating]) -> Counter[tuple[int, int]]:
    """Count the results on each board of each session."""
    return Counter((each.session, board) for each in seatings for board in each.boards)
