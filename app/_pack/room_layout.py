"""What stands where in a section's part of the room, and what goes from one place to another."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from movesmith._pack.geometry import AISLE, Spot, circuit, free_spot
from movesmith._pack.section import Section, Stand
from movesmith._text.sharing import shared_tables
from movesmith.models.check.distances import has_room
from movesmith.models.room import named_layout
from movesmith.models.routes import holders

LONGEST_TWO_ROWS = 28  # tables, where each row is a partition
Place = int | str  # a table, with 0 for a half table that has no number; or a stand's letter
Spots = dict[Place, Spot]


class Link(NamedTuple):
    style: str  # EW, NS, boards or share
    start: Place
    end: Place


def walks(section: Section, after: int) -> Iterator[Link]:
    """None in an individual, where four arrows from each table would hide the room."""
    half = section.half_table
    for pair, seats in () if section.moves.players else section.seats.items():
        start, end = seats[after], seats[after + 1]
        if start.table != end.table:
            way = start.direction or pair.line or end.direction
            yield Link(way, start.table or half, end.table or half)


def carries(section: Section, after: int, spots: Spots | None) -> Iterator[Link]:
    """Where tables share: the shortest way, given `spots`, or else between the first of each."""

    def length(way: Link) -> float:
        return round(abs(spots[way.start] - spots[way.end]), 6) if spots else 0

    for held, start in holders(section.moves.on_tables[after - section.played]).items():
        onward = section.onward(held, after)
        stops: list[tuple[Place, ...]] = [start]
        stops += [(onward.letter,), onward.leg.end] if isinstance(onward, Stand) else [onward]
        for here, there in pairwise(stops):
            ways = [Link("boards", one, other) for one in here for other in there]
            if ways and not set(here).intersection(there):
                yield min(ways, key=length)


def shares(section: Section, number: int) -> list[Link]:
    groups = shared_tables(section.movement, number)
    return [Link("share", *two) for group in groups for two in pairwise(group)]


def add_half_table_and_stands(
    section: Section, tables: dict[int, Spot], taken: list[Spot]
) -> Spots:
    """The tables, with the half table and the stands put where nothing else is, or is `taken`."""
    spots: Spots = dict(tables.items())
    half = section.half_table
    if half not in spots and section.has_half_table:
        before = [spots[table] for table in section.tables if table < half or not half]
        before = before or [spots[section.tables[-1]]]
        onward = 2 * before[-1] - before[-2:][0]  # as if it were the next in the row
        spots[half] = free_spot(onward, [*spots.values(), *taken], clearance=0.99)
    for stand in section.stands:
        ends = stand.leg.start[0], stand.leg.end[0]
        near = [spots[table] for table in (ends if "between" in stand.place else ends[1:])]
        spots[stand.letter] = free_spot(sum(near) / len(near), [*spots.values(), *taken])
    return spots


def table_spots(section: Section) -> dict[int, Spot]:
    """As in the movement's room, or else a suggestion."""
    tables = sorted({*section.tables, section.half_table or section.tables[0]})
    if has_room(section.movement):
        places = {table: table for table in tables}
        if section.has_half_table and not section.half_table:  # it takes the next table's place
            places[section.movement.tables + 1] = 0
        room = (each for each in section.movement.room if each.table in places)
        return {places[each.table]: complex(each.x, each.y) for each in room}
    arm = (len(tables) + 1) // 2
    facing = tuple(zip(tables, tables[arm:], strict=False))
    if section.shared[section.rounds[0]] == facing:
        points = named_layout("horseshoe", len(tables)) or []
        return {table: complex(x, y * AISLE) for table, (x, y) in zip(tables, points, strict=True)}
    two_rows = bool(section.moves.partitions) and len(tables) <= LONGEST_TWO_ROWS
    return dict(zip(tables, circuit(len(tables), two_rows=two_rows), strict=True))
