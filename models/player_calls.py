"""Reads an individual's calls off its schedule: one for each direction, if that will do."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.movement import Movement, numbers_at, once_per_movement
from movesmith.models.shape import COMPASS

FEWEST_TABLES = 3  # in a smaller room, nearly any move is a call


class SeatCall(NamedTuple):
    """A SeatCall says where all the players who sit in one direction go."""

    up: int  # tables; down, if negative
    seat: int  # their next, as an index into COMPASS


class PlayerCalls(NamedTuple):
    """These are the calls that move an individual, with the players who do not follow them."""

    calls: list[list[SeatCall]]  # after each round but the last, by direction
    rovers: set[int]


@once_per_movement
def seats_by_round(movement: Movement) -> list[dict[int, tuple[int, int]]]:
    """Return, for each round, the table and the seat of each player who plays."""
    rounds = map(movement.in_round, range(1, movement.rounds + 1))
    return [
        {player: (s.table, seat) for s in seatings for seat, player in enumerate(numbers_at(s))}
        for seatings in rounds
    ]


@once_per_movement
def player_calls_of(movement: Movement) -> PlayerCalls | None:
    """Return an individual's calls, or None if it takes cards.

    There may be as many rovers as there are players left over from full tables.
    """
    tables = movement.tables
    if tables < FEWEST_TABLES:
        return None
    calls = []
    rovers: set[int] = set()
    for before, after in pairwise(seats_by_round(movement)):
        by_seat: dict[int, dict[int, SeatCall]] = defaultdict(dict)
        for player in sorted(before.keys() & after.keys()):
            table, seat = before[player]
            next_table, next_seat = after[player]
            up = (next_table - table + tables // 2) % tables - tables // 2  # the shorter way round
            by_seat[seat][player] = SeatCall(up, next_seat)
        if len(by_seat) < len(COMPASS):
            return None
        usual = []
        for _, moves in sorted(by_seat.items()):
            call, _ = Counter(moves.values()).most_common(1)[0]
            usual.append(call)
            rovers.update(player for player, move in moves.items() if move != call)
        calls.append(usual)
    left_over = len(movement.entrants) - len(COMPASS) * tables
    return PlayerCalls(calls, rovers) if len(rovers) <= left_over else None
