"""Find the fewest changed players and sets that mend an individual."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import product

from movesmith.models.changes import NewSeating
from movesmith.models.check.checker import check
from movesmith.models.limits import Limits
from movesmith.models.movement import (
    Movement,
    Seating,
    deals_of,
    itineraries,
    numbers_at,
    with_numbers,
)
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.standalone.seat_individuals import SeatingCosts, TableOption
from movesmith.solver.effort import Effort
from movesmith.solver.revise.repair.seat_repairs import (
    Edits,
    SeatRepairs,
    edits_between,
    with_edits,
)
from movesmith.solver.revise.reseat_players import changed_seats, reseat_players

COSTS = SeatingCosts(unplayed=8)  # in changed seats
FEWEST_ROUNDS_TO_TELL = 4  # with fewer, a real player may well be seen only once


def change_players(
    movement: Movement, limits: Limits, allow: Collection[str], effort: Effort
) -> SeatRepairs:
    """Return every repair of one change, or else the smallest that the solver finds."""
    places = set()
    for fault in check(movement, limits, allow).faults:
        places |= {(fault.round, fault.table), (fault.other_round, fault.other_table)}
    played = [each for each in movement.seatings if each.round <= movement.history]
    to_come = [each for each in movement.seatings if each.round > movement.history]
    suspects = [each for each in to_come if (each.round, each.table) in places]
    players = list(_players(movement))

    single_changes = []
    for old in suspects:
        for new in _with_one_change(old, players, movement, limits):
            edits = (NewSeating(old, new),)
            if effort.has_time() and check(with_edits(movement, edits), limits, allow).valid:
                single_changes.append(edits)
    if single_changes:
        return SeatRepairs(single_changes, size=1)

    # Any player may change, but only a suspect's set.
    options = []
    for item, seating in enumerate(to_come):
        sets = _sets_for(seating, movement, limits) if seating in suspects else [seating.boards]
        for boards in sets:
            cost = 0 if boards == seating.boards else 1
            options.append(TableOption(item, seating.on_boards(boards), cost))
    seatings = reseat_players(options, players, played, limits, COSTS, effort)
    if not seatings:
        return SeatRepairs()
    all_edits = edits_between(to_come, seatings)
    return SeatRepairs([all_edits], _size(all_edits))


def _with_one_change(
    old: Seating, players: list[Who], movement: Movement, limits: Limits
) -> Iterator[Seating]:
    """Yield the seating with one other player, or another set, wherever that brings no clash."""
    others = [each for each in movement.seatings if each.section == old.section and each is not old]
    busy = {number for each in others if each.round == old.round for number in numbers_at(each)}
    deals_seen: dict[int, set[int]] = defaultdict(set)
    for seating in others:
        for number in numbers_at(seating):
            deals_seen[number].update(deals_of(seating))
    four = numbers_at(old)
    changed = [old.on_boards(boards) for boards in _sets_for(old, movement, limits)]
    for seat, player in product(range(len(four)), players):
        if player.section == old.section and player.number not in four:
            changed.append(with_numbers(old, (*four[:seat], player.number, *four[seat + 1 :])))
    for new in changed:
        are_free = busy.isdisjoint(numbers_at(new)) and len(set(numbers_at(new))) == len(four)
        if are_free and all(deals_seen[each].isdisjoint(deals_of(new)) for each in numbers_at(new)):
            yield new


def _sets_for(seating: Seating, movement: Movement, limits: Limits) -> list[range]:
    """Return the sets that a table might have been meant to play."""
    if limits.barometer:
        in_round = Counter(each.boards for each in movement.in_round(seating.round))
        return [in_round.most_common(1)[0][0]]
    sets = {each.boards for each in movement.seatings if each.session == seating.session}
    as_long = [each for each in sets if len(each) == len(seating.boards)]
    return sorted(as_long, key=lambda each: each.start)


def _players(movement: Movement) -> Iterator[Who]:
    """Yield the players. A number that is seen only once is a slip, and not a player."""
    for player, route in itineraries(movement).items():
        if len(route) > 1 or movement.rounds < FEWEST_ROUNDS_TO_TELL:
            yield Who(player.section, player.line, player.number)


def _size(edits: Edits) -> int:
    """Count the changed players and sets, and the seatings that are struck out."""
    size = 0
    for old, new in edits:
        if old and new:
            size += changed_seats(old, new)
        if not (old and new) or old.boards != new.boards:
            size += 1
    return size
