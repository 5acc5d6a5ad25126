"""Where the tables stand on the page's plan."""

from math import ceil

from movesmith._pack.drawing import AISLE, Spot, unit_of
from movesmith._pack.furniture import table_spots
from movesmith._pack.section import Section
from movesmith.models.movement import Movement
from movesmith.models.room import TOLERANCE, named_layout, tables_of

WIDEST, IN_A_ROW = 8, 7  # tables; a wider suggestion would not be legible on a screen

Arrangement = dict[tuple[int, int], Spot]  # by section and table, in the order of `tables_of`


def arranged(movement: Movement, sections: list[Section]) -> Arrangement:
    """As in the movement's room, or else as the pack suggests, one section below another."""
    tables, known = tables_of(movement), {}
    if movement.room:  # which may lack the tables that a re-plan has added
        known = {(each.section, each.table): complex(each.x, each.y) for each in movement.room}
    else:
        for section in sections:
            top = _below(known)
            known |= {(section.number, t): spot + top for t, spot in _suggested(section).items()}
    spare = _below(known)
    unplaced = (each for each in tables if each not in known)
    known |= {each: spare + index for index, each in enumerate(unplaced)}
    return {each: known[each] for each in tables}


def scale_of(room: Arrangement) -> float:
    """It stays at 1 while tables are dragged about, unless the room is in other units."""
    unit = unit_of(room.values())
    return 1 if 1 - TOLERANCE <= unit <= 2 else unit


def _suggested(section: Section) -> dict[int, Spot]:
    spots = table_spots(section)
    if max(spot.real for spot in spots.values()) < WIDEST:
        return spots
    across = ceil(len(spots) / ceil(len(spots) / IN_A_ROW))
    snake = named_layout(f"grid:{len(spots)}x{across}", len(spots)) or []
    return {table: complex(x, y * AISLE) for table, (x, y) in zip(spots, snake, strict=True)}


def _below(room: Arrangement) -> Spot:
    return 1j * max((spot.imag + AISLE for spot in room.values()), default=0)
