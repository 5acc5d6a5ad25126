"""The room plan: one drawing for the pairs' move, and one for the boards, shares and stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from movesmith._pack.drawing import AISLE, STAND, TABLE, Router, Spot, circuit, free_spot, spaced
from movesmith._pack.section import Section, Stand
from movesmith._summary import shared_tables
from movesmith.models.calls import holders
from movesmith.models.distances import has_room
from movesmith.models.room import named_layout
from movesmith.models.words import numbered

LONGEST_TWO_ROWS = 28  # tables, where each row is a partition
Place = int | str  # a table, with 0 for a half table that has no number; or a stand's letter
Spots = dict[Place, Spot]


class Link(NamedTuple):
    style: str  # EW, NS, boards or share
    start: Place
    end: Place


def room_plan(section: Section) -> dict[str, object]:
    spots = _spots(section)
    shares = {number: shared_tables(section.movement, number) for number in section.rounds}
    pairs_after, walks = _commonest({n: _walks(section, n) for n in section.gaps})
    steady = len(set(shares.values())) == 1
    boards_after, carries = _commonest(
        {number: _carries(section, number, spots if steady else None) for number in section.gaps}
    )
    first = section.rounds[0]
    sharing = [Link("share", *two) for group in shares[first] for two in pairwise(group)]
    when = "all evening" if steady else f"in round {first}"
    keys = {
        "EW": "the pair that sat EW",
        "NS": "the pair that sat NS",
        "boards": "boards",
        "share": f"share boards {when}",
    }
    for_pairs: Spots = {place: spot for place, spot in spots.items() if isinstance(place, int)}
    for_boards = {place: spot for place, spot in spots.items() if place}
    drawings = [
        _drawing(section, f"Pairs{pairs_after}", for_pairs, walks, keys, with_boards=False),
        _drawing(
            section,
            f"Boards in round {first}" + f", and their move{boards_after}" * bool(carries),
            for_boards,
            [*sharing, *carries],
            keys,
            with_boards=True,
        ),
    ]
    notes = [f"Stand {stand.letter} is {stand.place}." for stand in section.stands]
    if partitions := section.instructions.partitions:
        notes += [f"Copy {c}: {numbered('table', tables)}." for c, tables in partitions.items()]
    if not has_room(section.movement):
        notes.append("The layout is a suggestion: any other will do.")
    return {"drawings": drawings, "note": " ".join(notes), "table": TABLE, "stand": STAND}


def _commonest(moves: dict[int, Iterable[Link]]) -> tuple[str, list[Link]]:
    """The move that is made most often, and when."""
    rounds = defaultdict(list)
    for number, links in moves.items():
        rounds[tuple(sorted(set(links), key=str))].append(number)
    best = max(filter(None, rounds), key=lambda links: len(rounds[links]), default=())
    return f" after {numbered('round', rounds[best])}" if best else "", list(best)


def _walks(section: Section, after: int) -> Iterator[Link]:
    half = section.half_table or 0
    for pair, seats in section.seats.items():
        start, end = seats[after], seats[after + 1]
        if start.table != end.table:
            way = start.direction or pair.line or end.direction
            yield Link(way, start.table or half, end.table or half)


def _carries(section: Section, after: int, spots: Spots | None) -> Iterator[Link]:
    """Where tables share: the shortest way, given `spots`, or else between the first of each."""

    def length(way: Link) -> float:
        return round(abs(spots[way.start] - spots[way.end]), 6) if spots else 0

    for held, start in holders(section.instructions.on_tables[after - section.played]).items():
        onward = section.onward(held, after)
        stops: list[tuple[Place, ...]] = [start]
        stops += [(onward.letter,), onward.leg.end] if isinstance(onward, Stand) else [onward]
        for here, there in pairwise(stops):
            ways = [Link("boards", one, other) for one in here for other in there]
            if ways and not set(here).intersection(there):
                yield min(ways, key=length)


def _spots(section: Section) -> Spots:
    spots: Spots = dict(spaced(_table_spots(section)))
    half = section.half_table or 0
    if half not in spots and any(map(section.sitting_out, section.rounds)):
        before = max(
            (table for table in section.tables if table < half), default=section.tables[-1]
        )
        spots[half] = free_spot(spots[before], list(spots.values()), clearance=1.1)
    for stand in section.stands:
        ends = stand.leg.start[0], stand.leg.end[0]
        near = [spots[table] for table in (ends if "between" in stand.place else ends[1:])]
        spots[stand.letter] = free_spot(sum(near) / len(near), list(spots.values()))
    return spots


def _table_spots(section: Section) -> dict[int, Spot]:
    tables = sorted({*section.tables, section.half_table or section.tables[0]})
    if has_room(section.movement):
        room = section.movement.room
        return {each.table: complex(each.x, each.y) for each in room if each.table in tables}
    arm = (len(tables) + 1) // 2
    facing = tuple(zip(tables, tables[arm:], strict=False))
    if shared_tables(section.movement, section.rounds[0]) == facing:
        points = named_layout("horseshoe", len(tables)) or []
        return {table: complex(x, y * AISLE) for table, (x, y) in zip(tables, points, strict=True)}
    two_rows = bool(section.instructions.partitions) and len(tables) <= LONGEST_TWO_ROWS
    return dict(zip(tables, circuit(len(tables), two_rows=two_rows), strict=True))


def _drawing(
    section: Section,
    title: str,
    at: Spots,
    links: list[Link],
    keys: dict[str, str],
    *,
    with_boards: bool,
) -> dict[str, object]:
    router = Router({spot: STAND if isinstance(p, str) else TABLE for p, spot in at.items()})
    lines = [
        (link.style, points)
        for link in links
        if at[link.start] != at[link.end]
        and len(points := router.line(at[link.start], at[link.end])) > 1
    ]
    everything = [*at.values(), *(point for _, points in lines for point in points)]
    margin = complex(0.4, 0.4)
    corner = complex(min(p.real for p in everything), min(p.imag for p in everything)) - margin
    far = complex(max(p.real for p in everything), max(p.imag for p in everything)) + margin

    def xy(spot: Spot) -> tuple[float, float]:
        return round((spot - corner).real, 3), round((spot - corner).imag, 3)

    styles = {style for style, _ in lines}
    return {
        "title": title,
        "size": xy(far),
        "furniture": [
            {"at": xy(spot), **_furniture(section, place, with_boards=with_boards)}
            for place, spot in at.items()
        ],
        "lines": [{"style": style, "points": [*map(xy, points)]} for style, points in lines],
        "key": [(style, meaning) for style, meaning in keys.items() if style in styles],
    }


def _furniture(section: Section, place: Place, *, with_boards: bool) -> dict[str, object]:
    if isinstance(place, str):
        return {"shape": "stand", "label": place, "small": "", "shaded": False}
    first = section.rounds[0]
    held = section.set_at(first, place) if with_boards else None
    half = place == (section.half_table or 0)
    copies = section.instructions.copies
    return {
        "shape": "half" if half else "table",
        "label": str(place or "\N{VULGAR FRACTION ONE HALF}"),
        "small": section.boards(held, first) if held else "sit out" * half,
        "shaded": bool(held and copies.index(held.copy) % 2),
    }
