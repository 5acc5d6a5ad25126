"""What a plan asks of a room, and the renumberings that need no solver."""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd
from typing import NamedTuple

from movesmith.models.limit_checks import REACHES
from movesmith.models.limits import Limits, distances_of
from movesmith.models.movement import Movement
from movesmith.models.room import Room, within


class Need(NamedTuple):
    """At least one of these couples of tables must stand within `limit`."""

    limit: float
    couples: frozenset[tuple[int, int]]


def needs(movement: Movement, limits: Limits) -> frozenset[Need]:
    found = (
        Need(
            far, frozenset((min(a.table, b.table) - 1, max(a.table, b.table) - 1) for a, b in ways)
        )
        for name, far in distances_of(limits).items()
        for stretch in REACHES[name].stretches(movement, None)
        for ways in stretch.gaps
    )
    return frozenset(need for need in found if all(one != other for one, other in need.couples))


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
