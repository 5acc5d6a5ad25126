"""Measures how evenly a movement weighs each couple of pairs, or of players, against each other.

Two pairs compete on a set by holding the same cards (+1) or the opposite ones (-1), and far more by
meeting. In an individual, a partnership counts against a meeting.

Balance is the spread of that total over all couples: Qf is 100 when it is as even as whole numbers
allow, and sd is its standard deviation.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from movesmith.models.movement import Movement, deals_of, field_of, units_at
from movesmith.models.plan import Plan

MOST_SWITCHED_ROUNDS = 3

Side = Sequence[Hashable]  # a pair, or two players


class Balance(NamedTuple):
    """Qf and sd are the two usual measures of balance, as this module's docstring defines them."""

    qf: float
    sd: float


def balance(
    meetings: Iterable[tuple[Hashable, Hashable, Hashable]], *, in_sections: bool = False
) -> Balance:
    """Return the balance of a pairs movement, given (NS, EW, set) for every seating."""
    return _balance([((ns,), (ew,), board_set) for ns, ew, board_set in meetings], in_sections)


def _balance(seatings: Sequence[tuple[Side, Side, Hashable]], in_sections: bool = False) -> Balance:
    totals = _competition(seatings, in_sections) or [0]
    couples = len(totals)
    total = sum(totals)
    squares = sum(each * each for each in totals)
    # At best every couple is at one level, but for a few that are one above it.
    level, above = divmod(total, couples)
    least_squares = couples * level**2 + (2 * level + 1) * above
    return Balance(
        qf=100 * least_squares / squares if squares else 100.0,
        sd=sqrt(squares * couples - total**2) / couples,
    )


def _competition(seatings: Sequence[tuple[Side, Side, Hashable]], in_sections: bool) -> list[int]:
    """Return how much each couple of pairs, or of players, compete in all.

    By custom, every meeting weighs as much as one on the set that is played least. `in_sections`,
    that may be a set that only the largest section has, so each weighs as its own set does.
    """
    everybody = dict.fromkeys(each for ns, ew, _ in seatings for each in (*ns, *ew))
    numbers = {each: number for number, each in enumerate(everybody)}
    plays = Counter(board_set for _, _, board_set in seatings)
    bits = {board_set: 1 << index for index, board_set in enumerate(plays)}
    # There is a bit for each set in each direction: for the cards held, and for the opposite ones.
    held = [0] * len(numbers)
    opposed = [0] * len(numbers)
    met = [[0] * len(numbers) for _ in numbers]
    fewest_plays = min(plays.values())
    for ns, ew, board_set in seatings:
        weight = plays[board_set] if in_sections else fewest_plays
        north, east = bits[board_set], bits[board_set] << len(bits)
        for side, opponents, own, theirs in ((ns, ew, north, east), (ew, ns, east, north)):
            for unit in map(numbers.__getitem__, side):
                held[unit] |= own
                opposed[unit] |= theirs
                for other in opponents:
                    met[unit][numbers[other]] += weight
                for other in side:
                    met[unit][numbers[other]] -= weight
    return [
        (held[a] & held[b]).bit_count() - (held[a] & opposed[b]).bit_count() + met[a][b]
        for a, b in combinations(range(len(numbers)), 2)
    ]


def balance_of_players(seatings: Iterable[Sequence[Hashable]]) -> Balance:
    """Return an individual's balance, given (North, South, East, West, set) for every seating."""
    return _balance([(each[:2], each[2:4], each[4]) for each in seatings])


def has_balance(movement: Movement) -> bool:
    """Return whether the movement is one matchpointed field, which balance is a matter of.

    A match between sides is scored as a match, and a Swiss is meant to be unbalanced.
    """
    if movement.swiss or any(each.side for each in movement.entrants):
        return False
    played = [each for each in movement.seatings if not each.void]
    return movement.shape.matchpointed and len({field_of(movement, s) for s in played}) == 1


def balance_of(movement: Movement) -> Balance:
    """Return the balance of the seatings that are scored."""
    seatings = []
    for seating in movement.seatings:
        if not seating.void:
            units = units_at(movement, seating)
            half = len(units) // 2
            seatings.append((units[:half], units[half:], deals_of(seating)[0]))
    return _balance(seatings, in_sections=movement.event.crossover)


def quality_factor(plan: Plan) -> float:
    """Return a plan's Qf."""
    return balance(cell[:3] for cells in plan.played() for cell in cells.values()).qf


def with_last_rounds_switched(plan: Plan) -> Plan:
    """Arrow-switch as many whole rounds, at the end, as gives the best balance."""
    rounds = len(plan.rounds)

    def switched(last: int) -> Plan:
        return plan.changed(lambda r, _, cell: cell.switched() if r >= rounds - last else cell)

    return max(map(switched, range(min(MOST_SWITCHED_ROUNDS, rounds // 2) + 1)), key=quality_factor)


def with_tables_turned(plan: Plan, tables: Iterable[int]) -> Plan:
    """Turn any of these tables for the whole evening, while that improves the balance."""

    def turned(table: int) -> Plan:
        return plan.changed(lambda _, t, cell: cell.switched() if t == table else cell)

    free = list(tables)
    while free:
        best = max(map(turned, free), key=quality_factor)
        if quality_factor(best) <= quality_factor(plan):
            break
        plan = best
    return plan
