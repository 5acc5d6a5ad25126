"""From `--room` to where the tables stand."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from movesmith.models.errors import InputError
from movesmith.models.limits import Limits
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Position
from movesmith.models.room import LAYOUTS, Point, named_layout
from movesmith.models.words import numbered


def points_for(limits: Limits, tables: int) -> list[Point]:
    """Tables 1 to `tables`, in order. A larger room's other tables are not used."""
    room = limits.room or ""
    if isinstance(room, str) and (points := named_layout(room, tables)):
        return points
    from movesmith.formats.room_file import read_room

    try:
        known = read_room(Path(room))
    except InputError:
        if isinstance(room, str) and not Path(room).suffix and not Path(room).is_file():
            template = "{room} must be {}, or a CSV file, not {!r:.40}."
            raise InputError(say(template, LAYOUTS, room)) from None
        raise
    if missing := set(range(1, tables + 1)) - known.keys():
        raise InputError(
            f"{room}: tables 1-{tables} are needed, and it lacks {numbered('table', missing)}. "
            "Add a row for each."
        )
    return [known[table] for table in range(1, tables + 1)]


def tables_of(movement: Movement) -> list[tuple[int, int]]:
    """(Section, table) in the room's order: each section follows on from the one before."""
    highest: dict[int, int] = {}
    for seating in movement.seatings:
        highest[seating.section] = max(highest.get(seating.section, 0), seating.table)
    return [(each, table + 1) for each in sorted(highest) for table in range(highest[each])]


def placed(movement: Movement, points: Sequence[Point]) -> Movement:
    room = (
        Position(section=section, table=table, x=round(float(x), 9), y=round(float(y), 9))
        for (section, table), (x, y) in zip(tables_of(movement), points, strict=False)
    )
    return replace(movement, room=tuple(room))
