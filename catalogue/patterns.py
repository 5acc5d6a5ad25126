"""An individual in brief: a few base rounds, and a symmetry that gives the rest.

A turn takes each player to the next in their orbit, and each set to the next of `turns`. It gives
the next round; or, in a pattern that goes `across` the room, the next table.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import gcd
from typing import NamedTuple

from movesmith.models.plan import Cell, Plan

Foursome = tuple[int, ...]
Rounds = Sequence[Sequence[Foursome]]


class CyclicPattern(NamedTuple):
    orbits: tuple[int, ...]  # their sizes, which divide `turns`
    turns: int
    across: bool
    base: Rounds


def successors(orbits: Sequence[int], by: int) -> list[int]:
    """Who takes each player's place."""
    firsts = zip(accumulate(orbits, initial=0), orbits, strict=False)
    return [first + (each + by) % size for first, size in firsts for each in range(size)]


def rounds_of(pattern: CyclicPattern) -> Rounds:
    """Of the orders that keep its routes, the one in which fewest sit out twice running."""
    orbits, turns, across, base = pattern

    def after(table: Foursome, by: int, on: int) -> Foursome:
        north, south, east, west = map(successors(orbits, by).__getitem__, table[:4])
        return (north, south, east, west, table[4] // turns * turns + on % turns)

    if across:
        first = base[0][0][4]
        return [[after(each, t, each[4] - first + t) for t in range(turns)] for (each,) in base]

    def in_strides(stride: int) -> Rounds:
        back = pow(stride, -1, turns)
        first = min(each[4] * back % turns for each in base[0])
        rounds = []
        for tables in base:
            offsets = sorted((t[4] // turns, (t[4] * back - first) % turns, t) for t in tables)
            rounds += [[after(t, n * stride, on + n) for _, on, t in offsets] for n in range(turns)]
        return rounds

    if base[1:]:
        return _rests_apart(in_strides(1), sum(orbits))
    orders = (in_strides(each) for each in range(1, turns + 1) if gcd(each, turns) == 1)
    return min(orders, key=lambda each: rests_running(each, sum(orbits)))


def rests_running(rounds: Rounds, players: int) -> int:
    return sum(_rest_in_both(*two, players) for two in pairwise(rounds))


def _rest_in_both(one: Sequence[Foursome], other: Sequence[Foursome], players: int) -> int:
    return players - len({player for table in (*one, *other) for player in table[:4]})


def _rests_apart(rounds: Rounds, players: int) -> Rounds:
    def starting_with(first: int) -> Rounds:
        order, left = [rounds[first]], [*rounds[first + 1 :], *rounds[:first]]
        while left:
            order.append(min(left, key=lambda each: _rest_in_both(order[-1], each, players)))
            left.remove(order[-1])
        return order

    orders = map(starting_with, range(len(rounds) if players % 4 else 1))
    return min(orders, key=lambda each: rests_running(each, players))


def as_plan(rounds: Rounds, players: int) -> Plan:
    """To a plan, each partnership in each round is a pair."""
    sides: list[tuple[int, ...]] = []

    def cell(table: Foursome) -> Cell:
        sides.extend((table[:2], table[2:4]))
        return Cell(len(sides) - 2, len(sides) - 1, table[4])

    cells = [list(map(cell, tables)) for tables in rounds]
    return Plan(cells, partnerships=sides, numbers={each: each + 1 for each in range(players)})
