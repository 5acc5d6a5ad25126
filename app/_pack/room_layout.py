"""Decides what stands where in a section's part of the room, and what moves between those places.

The pack's room plan and the page's plan are both drawn from this.
"""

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
HALF_TABLE_CLEARANCE = 0.99  # a table's spacing, less a little for rounding

Place = int | str  # a table, with 0 for a half table that has no number; or a stand's letter
Spots = dict[Place, Spot]


class Link(NamedTuple):
    """A Link is a line on the plan: a pair's walk, a carry of boards, or a share."""

    style: str  # EW, NS, boards or share
    start: Place
    end: Place


def walks(section: Section, after: int) -> Iterator[Link]:
    """Yield the walk of each pair who change table after that round.

    An individual has none, since four arrows from each table would hide the room.
    """
    if section.moves.players:
        return
    half_table = section.half_table
    for pair, seats in section.seats.items():
        start, end = seats[after], seats[after + 1]
        if start.table != end.table:
            direction = start.direction or pair.line or end.direction
            yield Link(direction, start.table or half_table, end.table or half_table)


def carries(section: Section, after: int, spots: Spots | None) -> Iterator[Link]:
    """Yield each carry of boards after that round, to or from a stand included.

    Shared boards go the shortest way if `spots` are given, and otherwise between the first table
    of each group.
    """

    def length(link: Link) -> float:
        return round(abs(spots[link.start] - spots[link.end]), 6) if spots else 0

    for held, tables in holders(section.moves.on_tables[after - section.played]).items():
        onward = section.onward(held, after)
        stops: list[tuple[Place, ...]]
        if isinstance(onward, Stand):
            stops = [tables, (onward.letter,), onward.leg.end]
        else:
            stops = [tables, onward]
        for here, there in pairwise(stops):
            links = [Link("boards", start, end) for start in here for end in there]
            if links and set(here).isdisjoint(there):
                yield min(links, key=length)


def shares(section: Section, number: int) -> list[Link]:
    """Return a chain of links through each group of tables that share in that round."""
    groups = shared_tables(section.movement, number)
    return [Link("share", *two) for group in groups for two in pairwise(group)]


def add_half_table_and_stands(
    section: Section, tables: dict[int, Spot], taken: list[Spot]
) -> Spots:
    """Return the tables' spots, with free ones added for the half table and the stands.

    `taken` holds any other spots to keep clear of, such as those of other sections.
    """
    spots: Spots = dict(tables.items())
    if section.half_table not in spots and section.has_half_table:
        near = _next_in_the_row(section, tables)
        spots[section.half_table] = free_spot(near, [*spots.values(), *taken], HALF_TABLE_CLEARANCE)
    for stand in section.stands:
        near = spots[stand.leg.end[0]]
        if stand.leg.joins_neighbours:
            near = (spots[stand.leg.start[0]] + near) / 2
        spots[stand.letter] = free_spot(near, [*spots.values(), *taken])
    return spots


def _next_in_the_row(section: Section, tables: dict[int, Spot]) -> Spot:
    """Return where the half table would be if it carried on from the two tables before it."""
    half_table = section.half_table
    row = [tables[table] for table in section.tables if table < half_table or not half_table]
    if not row:
        return tables[section.tables[-1]]
    if len(row) == 1:
        return row[0]
    return 2 * row[-1] - row[-2]


def table_spots(section: Section) -> dict[int, Spot]:
    """Return where each table stands: as in the movement's room, or else as a suggestion."""
    tables = sorted({*section.tables, section.half_table} - {0})
    if has_room(section.movement):
        places = {table: table for table in tables}
        if section.has_half_table and not section.half_table:  # it takes the next table's place
            places[section.movement.tables + 1] = 0
        room = (each for each in section.movement.room if each.table in places)
        return {places[each.table]: complex(each.x, each.y) for each in room}
    # Where each table shares with the one half way round, a horseshoe puts them face to face.
    in_one_arm = (len(tables) + 1) // 2
    facing = tuple(zip(tables, tables[in_one_arm:], strict=False))
    if section.shared[section.rounds[0]] == facing:
        points = named_layout("horseshoe", len(tables)) or []
        return {table: complex(x, y * AISLE) for table, (x, y) in zip(tables, points, strict=True)}
    two_rows = bool(section.moves.partitions) and len(tables) <= LONGEST_TWO_ROWS
    return dict(zip(tables, circuit(len(tables), two_rows=two_rows), strict=True))
