"""What a plan asks of a room, and the renumberings that need no solver."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise, product
from math import gcd
from typing import NamedTuple

from movesmith.models.movement import Kind
from movesmith.models.plan import Plan
from movesmith.models.room import Room, within


class Need(NamedTuple):
    """At least one of these couples of tables must stand within `limit`."""

    limit: float
    couples: frozenset[tuple[int, int]]


def needs(plan: Plan, room: Room, kind: Kind) -> frozenset[Need]:
    seats, boards = [], []
    for cells in plan.played():
        # A team's two pairs have one number between them.
        seats.append({(False, cell.ns): table for table, cell in cells.items()})
        seats[-1] |= {(kind == "teams", cell.ew): table for table, cell in cells.items()}
        boards.append(defaultdict[tuple[int, int], list[int]](list))
        for table, cell in cells.items():
            boards[-1][cell.set, cell.copy].append(table)
    found = []
    for before, after in pairwise(seats):
        found += [
            (room.max_walk, [(before[pair], after[pair])]) for pair in before.keys() & after.keys()
        ]
    for held in boards:
        sharing = (couple for tables in held.values() for couple in combinations(tables, 2))
        found += [(room.share_within, [couple]) for couple in sharing]
    for old, new in pairwise(boards):
        found += [
            (room.max_carry, list(product(old[each], new[each])))
            for each in old.keys() & new.keys()
        ]
    return frozenset(
        Need(limit, frozenset((min(couple), max(couple)) for couple in couples))
        for limit, couples in found
        if limit is not None and all(one != other for one, other in couples)
    )


def met(wanted: Iterable[Need], room: Room, tables: Sequence[int]) -> bool:
    points = [room.points[table] for table in tables]
    return all(
        any(within(points[one], points[other], need.limit) for one, other in need.couples)
        for need in wanted
    )


def in_step(tables: int) -> Iterator[list[int]]:
    """The renumberings t -> ut + c, under which a call to the whole room remains one."""
    for step in (each for each in range(1, max(tables, 2)) if gcd(each, tables) == 1):
        for start in range(tables):
            yield [(step * table + start) % tables for table in range(tables)]
