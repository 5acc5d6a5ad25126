"""An individual in brief: a few base rounds, and a symmetry that gives the rest.

A turn takes each player to the next in their orbit, and each set to the next of `turns`. It gives
the next round; or, in a pattern that goes `across` the room, the next table.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import gcd
from typing import NamedTuple

from movesmith.models.plan import Cell, Plan

# A table in a round is a plain tuple: North, South, East, West and the set, all counting from 0.
Table = tuple[int, ...]
Rounds = Sequence[Sequence[Table]]
SET = 4  # so table[SET] is the set, and table[:SET] the players


class CyclicPattern(NamedTuple):
    """A CyclicPattern is what is stored, or annealed, in place of a whole individual."""

    orbits: tuple[int, ...]  # their sizes, which divide `turns`
    turns: int
    across: bool
    base: Rounds


def successors(orbits: Sequence[int], turns: int) -> list[int]:
    """Return, for each player, who takes their place after so many turns."""
    starts = zip(accumulate(orbits, initial=0), orbits, strict=False)
    return [start + (each + turns) % size for start, size in starts for each in range(size)]


def rounds_of(pattern: CyclicPattern) -> Rounds:
    """Return every round. Of the orders that keep its routes, take that with fewest long rests."""
    players = sum(pattern.orbits)
    if pattern.across:
        return _rounds_across(pattern)
    if len(pattern.base) > 1:
        return _with_rests_apart(_rounds_in_strides(pattern, 1), players)
    strides = (each for each in range(1, pattern.turns + 1) if gcd(each, pattern.turns) == 1)
    orders = (_rounds_in_strides(pattern, stride) for stride in strides)
    return min(orders, key=lambda rounds: rests_running(rounds, players))


def _turned(pattern: CyclicPattern, table: Table, turns: int, on_set: int) -> Table:
    """Return a base table after so many turns, on that set of its own cycle of sets."""
    successor = successors(pattern.orbits, turns)
    cycle_start = table[SET] // pattern.turns * pattern.turns
    return (*(successor[player] for player in table[:SET]), cycle_start + on_set % pattern.turns)


def _rounds_across(pattern: CyclicPattern) -> Rounds:
    """Make a round from each base table. The first table starts on the first set."""
    first_set = pattern.base[0][0][SET]
    return [
        [_turned(pattern, table, t, table[SET] - first_set + t) for t in range(pattern.turns)]
        for (table,) in pattern.base
    ]


def _rounds_in_strides(pattern: CyclicPattern, stride: int) -> Rounds:
    """Take `stride` turns between rounds, and renumber the sets so that they still go up by one."""
    turns = pattern.turns
    inverse = pow(stride, -1, turns)
    first_set = min(table[SET] * inverse % turns for table in pattern.base[0])
    rounds = []
    for tables in pattern.base:
        by_set = sorted(
            (table[SET] // turns, (table[SET] * inverse - first_set) % turns, table)
            for table in tables
        )
        for r in range(turns):
            rounds.append([_turned(pattern, table, r * stride, on + r) for _, on, table in by_set])
    return rounds


def rests_running(rounds: Rounds, players: int) -> int:
    """Count the times that a player sits out two rounds running."""
    return sum(_resting_in_both(one, other, players) for one, other in pairwise(rounds))


def _resting_in_both(one: Sequence[Table], other: Sequence[Table], players: int) -> int:
    return players - len({player for table in (*one, *other) for player in table[:SET]})


def _with_rests_apart(rounds: Rounds, players: int) -> Rounds:
    """Reorder the rounds greedily, from each start in turn, so that few sit out twice running."""
    if players % 4 == 0:
        return rounds

    def starting_with(first: int) -> Rounds:
        order = [rounds[first]]
        left = [*rounds[first + 1 :], *rounds[:first]]
        while left:
            order.append(min(left, key=lambda each: _resting_in_both(order[-1], each, players)))
            left.remove(order[-1])
        return order

    orders = map(starting_with, range(len(rounds)))
    return min(orders, key=lambda each: rests_running(each, players))


def as_plan(rounds: Rounds, players: int) -> Plan:
    """Return the rounds as a plan, to which each partnership in each round is a pair."""
    partnerships: list[tuple[int, ...]] = []
    cells: list[list[Cell]] = []
    for tables in rounds:
        cells.append([])
        for north, south, east, west, on_set in tables:
            cells[-1].append(Cell(len(partnerships), len(partnerships) + 1, on_set))
            partnerships += [(north, south), (east, west)]
    numbers = {player: player + 1 for player in range(players)}
    return Plan(cells, partnerships=partnerships, numbers=numbers)
