"""How evenly a movement weighs every couple of pairs, or of players, against each other.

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

from movesmith.models.movement import Movement, deals_of, units_at
from movesmith.models.plan import Plan
from movesmith.models.shape import shape_of

MOST_SWITCHED_ROUNDS = 3

Side = Sequence[Hashable]  # a pair, or two players


class Balance(NamedTuple):
    qf: float
    sd: float


def balance(meetings: Iterable[tuple[Hashable, Hashable, Hashable]]) -> Balance:
    """Of (NS, EW, set) for every seating."""
    return _balance([((ns,), (ew,), board_set) for ns, ew, board_set in meetings])


def _balance(seatings: Sequence[tuple[Side, Side, Hashable]]) -> Balance:
    everybody = dict.fromkeys(each for ns, ew, _ in seatings for each in (*ns, *ew))
    numbers = {each: number for number, each in enumerate(everybody)}
    plays = Counter(board_set for _, _, board_set in seatings)
    bits = {board_set: 1 << index for index, board_set in enumerate(plays)}
    # A bit for each set played in each direction: `way` as played, and `other_way` reversed.
    way, other_way = [0] * len(numbers), [0] * len(numbers)
    met = [[0] * len(numbers) for _ in numbers]
    for ns, ew, board_set in seatings:
        north, east = bits[board_set], bits[board_set] << len(bits)
        for side, opponents, own, theirs in ((ns, ew, north, east), (ew, ns, east, north)):
            for unit in map(numbers.__getitem__, side):
                way[unit] |= own
                other_way[unit] |= theirs
                for other in opponents:
                    met[unit][numbers[other]] += 1
                for other in side:
                    met[unit][numbers[other]] -= 1
    weight = min(plays.values())
    totals = [
        (way[a] & way[b]).bit_count() - (way[a] & other_way[b]).bit_count() + weight * met[a][b]
        for a, b in combinations(range(len(numbers)), 2)
    ] or [0]
    couples, total, squares = len(totals), sum(totals), sum(each * each for each in totals)
    level, above = divmod(total, couples)
    least = couples * level**2 + (2 * level + 1) * above
    return Balance(
        qf=100 * least / squares if squares else 100.0,
        sd=sqrt(squares * couples - total**2) / couples,
    )


def balance_of_players(seatings: Iterable[Sequence[Hashable]]) -> Balance:
    """Of (North, South, East, West, set) for every seating."""
    return _balance([(each[:2], each[2:4], each[4]) for each in seatings])


def has_balance(movement: Movement) -> bool:
    """Balance is a matter of one field of pairs."""
    played = [each for each in movement.seatings if not each.void]
    return shape_of(movement).matchpointed and len({each.section for each in played}) == 1


def balance_of(movement: Movement) -> Balance:
    played = ((units_at(movement, s), deals_of(s)[0]) for s in movement.seatings if not s.void)
    return _balance([(at[: len(at) // 2], at[len(at) // 2 :], on) for at, on in played])


def quality_factor(plan: Plan) -> float:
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
    while free and quality_factor(
        better := max(map(turned, free), key=quality_factor)
    ) > quality_factor(plan):
        plan = better
    return plan
