"""Work out where everything stands in the room, for all sections, and how far pairs then walk."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from movesmith._pack.geometry import AISLE, Spot, table_spacing
from movesmith._pack.room_layout import Place, Spots, add_half_table_and_stands, table_spots, walks
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._text.summary import room_in_words
from movesmith._web.movement_view import MovementView
from movesmith.models.check.distances import has_room
from movesmith.models.messages import say
from movesmith.models.movement import Movement
from movesmith.models.room import TOLERANCE, named_layout, tables_of
from movesmith.models.words import distance

# A suggested room wider than so many tables would not be legible on a screen, so it is put in rows.
WIDEST_ROOM = 8
TABLES_IN_A_ROW = 7

Arrangement = dict[tuple[int, int], Spot]  # by section and table, in the order of `tables_of`


class SitOutWalk(NamedTuple):
    """This is a walk to or from a sit-out, which the checker does not measure."""

    length: float
    words: str


class FloorPlan:
    """A FloorPlan has a spot for every table, half table and stand in one session."""

    def __init__(self, movement: Movement, session: PackSession) -> None:
        self._sections = session.sections
        self.room = _arrange_tables(movement, session.sections)  # what can be moved
        # The scale stays at 1 while tables are dragged about, unless the room is in other units.
        spacing = table_spacing(self.room.values())
        self.scale = 1 if 1 - TOLERANCE <= spacing <= 2 else spacing
        self.spots: dict[int, Spots] = {}  # by section, and to scale
        taken = [spot / self.scale for spot in self.room.values()]
        for section in session.sections:
            tables = {
                table: spot / self.scale
                for (number, table), spot in self.room.items()
                if number == section.number
            }
            self.spots[section.number] = add_half_table_and_stands(section, tables, taken)
            taken += self.spots[section.number].values()
        half_table = _half_table(session.sections[-1])
        if half_table and half_table not in self.room:
            number, table = half_table
            self.room[half_table] = self.spots[number][table] * self.scale

    def sit_out_walks(self) -> Iterator[SitOutWalk]:
        for section in self._sections:
            spots = self.spots[section.number]
            for after in section.rounds_with_a_move:
                for _, start, end in walks(section, after):
                    if (after, start) in section.seatings and (after + 1, end) in section.seatings:
                        continue
                    length = abs(spots[start] - spots[end]) * self.scale
                    words = f"from {_table_name(section, start)} to {_table_name(section, end)}"
                    yield SitOutWalk(round(length, 4), words)


def room_as_drawn(view: MovementView) -> str:
    """Describe the walks and carries. The checker leaves out the half table, but a plan has it."""
    facts = view.report.facts
    sit_out_walks = _sit_out_walks(view)
    if not sit_out_walks:
        return room_in_words(facts)
    longest = max(sit_out_walks)
    longest_in_play = facts.longest_walk or 0
    total = (facts.total_walk or 0) + sum(walk.length for walk in sit_out_walks)
    facts = replace(facts, longest_walk=max(longest.length, longest_in_play), total_walk=total)
    which_walk = f", {longest.words}" if longest.length > longest_in_play else ""
    return room_in_words(facts, which_walk)


def cautions_of(view: MovementView) -> list[str]:
    """Return the view's cautions, and one more if a walk to or from a sit-out is over the limit."""
    cautions = list(view.cautions)
    longest = max(_sit_out_walks(view), default=None)
    limit = view.limits.max_walk
    if longest and limit is not None and longest.length > limit + TOLERANCE:
        template = (
            "A pair walks {} {}. {max_walk} leaves out a walk to or from a sit-out, for which "
            "there is a whole round. To shorten it, move the half table."
        )
        cautions.append(say(template, distance(longest.length), longest.words))
    return cautions


def _sit_out_walks(view: MovementView) -> list[SitOutWalk]:
    movement = view.movement
    if not (view.report.facts.sit_outs and has_room(movement) and movement.shape.matchpointed):
        return []
    if not (view.report.valid and view.fits_a_page):
        return []
    plans = (FloorPlan(movement, session) for session in view.sessions)
    return [walk for plan in plans for walk in plan.sit_out_walks()]


def _table_name(section: Section, table: Place) -> str:
    return "the half table" if table == section.half_table else f"table {table}"


def _half_table(section: Section) -> tuple[int, int] | None:
    return (section.number, section.half_table) if section.has_half_table else None


def _arrange_tables(movement: Movement, sections: list[Section]) -> Arrangement:
    """Place the tables as in the movement's room, or else as the pack suggests, by sections."""
    tables = tables_of(movement)
    half_table = _half_table(sections[-1])
    known = {(each.section, each.table): complex(each.x, each.y) for each in movement.room}
    if known:
        last_section, last_table = tables[-1]
        after_the_last = last_section, last_table + 1
        if half_table and half_table not in tables and after_the_last in known:
            known[half_table] = known[after_the_last]
    else:
        for section in sections:
            top = _below(known)
            for table, spot in _suggested_spots(section).items():
                known[section.number, table] = spot + top
    # A room may lack the tables that a re-plan has added. They go in a row below it.
    spare_row = _below(known)
    for index, unplaced in enumerate([table for table in tables if table not in known]):
        known[unplaced] = spare_row + index
    arrangement = {table: known[table] for table in tables}
    if half_table and half_table in known:
        arrangement[half_table] = known[half_table]
    return arrangement


def _suggested_spots(section: Section) -> dict[int, Spot]:
    spots = table_spots(section)
    if max(spot.real for spot in spots.values()) < WIDEST_ROOM:
        return spots
    rows = ceil(len(spots) / TABLES_IN_A_ROW)
    snake = named_layout(f"grid:{len(spots)}x{ceil(len(spots) / rows)}", len(spots)) or []
    return {table: complex(x, y * AISLE) for table, (x, y) in zip(spots, snake, strict=True)}


def _below(room: Arrangement) -> Spot:
    """Return the start of the first free row below the room."""
    return complex(0, max((spot.imag + AISLE for spot in room.values()), default=0))
