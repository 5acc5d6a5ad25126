"""The room plan: one drawing for the pairs' move, and one for the boards, shares and stands."""

from collections import defaultdict
from collections.abc import Iterable

from movesmith._pack import room_layout
from movesmith._pack.geometry import STAND, TABLE, Router, Spot, bounds, table_spacing
from movesmith._pack.room_layout import Link, Place, Spots
from movesmith._pack.section import Section
from movesmith.models.check.distances import has_room
from movesmith.models.words import numbered

MARGIN = 0.4 + 0.4j
KEYS = {"EW": "the pair that sat EW", "NS": "the pair that sat NS", "boards": "boards"}


def room_plan(section: Section) -> dict[str, object]:
    tables = room_layout.table_spots(section)
    unit = table_spacing(tables.values())
    spots = room_layout.add_half_table_and_stands(
        section, {table: spot / unit for table, spot in tables.items()}, []
    )
    first, steady = section.rounds[0], not section.moves.sharing_varies
    pairs_after, walked = _commonest(
        {n: room_layout.walks(section, n) for n in section.rounds_with_a_move}
    )
    boards_after, carried = _commonest(
        {
            n: room_layout.carries(section, n, spots if steady else None)
            for n in section.rounds_with_a_move
        }
    )
    for_pairs: Spots = {place: spot for place, spot in spots.items() if isinstance(place, int)}
    for_boards = {place: spot for place, spot in spots.items() if place}
    title = f"Boards in round {first}" + f", and their move{boards_after}" * bool(carried)
    shared = room_layout.shares(section, first)
    drawings = [
        _drawing(section, f"Pairs{pairs_after}", for_pairs, walked, with_boards=False),
        _drawing(section, title, for_boards, shared + carried, with_boards=True),
    ][bool(section.moves.players) :]
    notes = [f"Stand {stand.letter} is {stand.place}." for stand in section.stands]
    notes += [f"Copy {c}: {numbered('table', on)}." for c, on in section.moves.partitions.items()]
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


def _drawing(
    section: Section, title: str, at: Spots, links: list[Link], *, with_boards: bool
) -> dict[str, object]:
    router = Router({spot: STAND if isinstance(p, str) else TABLE for p, spot in at.items()})
    lines = [
        (link.style, points)
        for link in links
        if (points := router.line(at[link.start], at[link.end]))
    ]
    everything = [*at.values(), *(point for _, points in lines for point in points)]
    corner, far = bounds(everything, MARGIN)

    def xy(spot: Spot) -> tuple[float, float]:
        return round((spot - corner).real, 3), round((spot - corner).imag, 3)

    when = f"in round {section.rounds[0]}" if section.moves.sharing_varies else "all evening"
    keys = KEYS | {"share": f"share boards {when}"}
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
    half = place == section.half_table
    copies = section.moves.copies
    return {
        "shape": "half" if half else "table",
        "label": str(place or "\N{VULGAR FRACTION ONE HALF}"),
        "small": section.boards(held, first) if held else "sit out" * half,
        "shaded": bool(held and copies.index(held.copy) % 2),
    }
