"""The calls of an individual, read off its schedule: one for each direction, if that will do."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.movement import Movement, derived, numbers_at

FEWEST_TABLES = 3  # in a smaller room, nearly any move is a call


class SeatCall(NamedTuple):
    """Of all who sit in one direction."""

    up: int  # tables; down, if negative
    seat: int  # their next, in the order of the compass


class Shifts(NamedTuple):
    calls: list[list[SeatCall]]  # after each round but the last, by direction
    rovers: set[int]  # who go their own way


@derived
def places(movement: Movement) -> list[dict[int, tuple[int, int]]]:
    """By round, the table and the seat of each who plays."""
    rounds = map(movement.in_round, range(1, movement.rounds + 1))
    return [
        {player: (s.table, seat) for s in each for seat, player in enumerate(numbers_at(s))}
        for each in rounds
    ]


@derived
def player_calls_of(movement: Movement) -> Shifts | None:
    """There may be as many rovers as there are players left over."""
    tables, found = movement.tables, Shifts([], set())
    for before, after in pairwise(places(movement)):
        moves: dict[int, dict[int, SeatCall]] = defaultdict(dict)
        for player in sorted(before.keys() & after.keys()):
            (start, seat), (end, onward) = before[player], after[player]
            up = (end - start + tables // 2) % tables - tables // 2
            moves[seat][player] = SeatCall(up, onward)
        if len(moves) < 4:
            return None
        usual = [Counter(moves[seat].values()).most_common(1)[0][0] for seat in range(4)]
        found.calls.append(usual)
        found.rovers.update(
            p for seat in moves for p, go in moves[seat].items() if go != usual[seat]
        )
    few_rove = len(found.rovers) <= len(movement.entrants) - 4 * tables
    return found if few_rove and tables >= FEWEST_TABLES else None
