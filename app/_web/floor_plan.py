"""Where everything stands in the room, for all sections together; and how far pairs then walk."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from movesmith._pack.geometry import AISLE, Spot, table_spacing
from movesmith._pack.room_layout import Place, Spots, add_half_table_and_stands, table_spots, walks
from movesmith._pack.section import Section
from movesmith._pack.session import PackSession
from movesmith._text.summary import room_in_words
from movesmith._web.movement_view import Shown
from movesmith.models.check.distances import has_room
from movesmith.models.messages import say
from movesmith.models.movement import Movement
from movesmith.models.room import TOLERANCE, named_layout, tables_of
from movesmith.models.shape import shape_of
from movesmith.models.words import distance

WIDEST, IN_A_ROW = 8, 7  # tables; a wider suggestion would not be legible on a screen

Arrangement = dict[tuple[int, int], Spot]  # by section and table, in the order of `tables_of`


class Stroll(NamedTuple):
    """A walk to or from a sit-out."""

    length: float
    words: str


class FloorPlan:
    def __init__(self, movement: Movement, event: PackSession) -> None:
        self._sections = event.sections
        self.room = _arranged(movement, event.sections)  # what can be moved
        # The scale stays at 1 while tables are dragged about, unless the room is in other units.
        unit = table_spacing(self.room.values())
        self.scale = 1 if 1 - TOLERANCE <= unit <= 2 else unit
        self.spots: dict[int, Spots] = {}  # by section
        taken = [spot / self.scale for spot in self.room.values()]
        for section in event.sections:
            own = {t: at / self.scale for (n, t), at in self.room.items() if n == section.number}
            self.spots[section.number] = spots = add_half_table_and_stands(section, own, taken)
            taken += spots.values()
        if (half := _half_table(event.sections[-1])) and half not in self.room:
            self.room[half] = self.spots[half[0]][half[1]] * self.scale

    def strolls(self) -> Iterator[Stroll]:
        for section in self._sections:
            spots, half = self.spots[section.number], section.half_table

            def name(place: Place, half: int = half) -> str:
                return "the half table" if place == half else f"table {place}"

            for after in section.rounds_with_a_move:
                for _, start, end in walks(section, after):
                    if not {(after, start), (after + 1, end)} <= section.seatings.keys():
                        length = abs(spots[start] - spots[end]) * self.scale
                        yield Stroll(round(length, 4), f"from {name(start)} to {name(end)}")


def _strolls(shown: Shown) -> list[Stroll]:
    movement = shown.movement
    if not (shown.report.facts.sit_outs and has_room(movement) and shown.fits_a_page):
        return []
    events = shown.events if shape_of(movement).matchpointed and shown.report.valid else []
    return [each for event in events for each in FloorPlan(movement, event).strolls()]


def room_as_drawn(shown: Shown) -> str:
    """In words. The checker's figures leave out the half table, which only a plan can place."""
    facts = shown.report.facts
    if not (strolls := _strolls(shown)):
        return room_in_words(facts)
    longest, in_play = max(strolls), facts.longest_walk or 0
    total = (facts.total_walk or 0) + sum(each.length for each in strolls)
    facts = replace(facts, longest_walk=max(longest.length, in_play), total_walk=total)
    return room_in_words(facts, f", {longest.words}" * (longest.length > in_play))


def cautions_of(shown: Shown) -> list[str]:
    longest, most = max(_strolls(shown), default=None), shown.limits.max_walk
    if not longest or most is None or longest.length <= most + TOLERANCE:
        return list(shown.cautions)
    template = (
        "A pair walks {} {}. {max_walk} leaves out a walk to or from a sit-out, for which there is "
        "a whole round. To shorten it, move the half table."
    )
    return [*shown.cautions, say(template, distance(longest.length), longest.words)]


def _half_table(section: Section) -> tuple[int, int] | None:
    return (section.number, section.half_table) if section.has_half_table else None


def _arranged(movement: Movement, sections: list[Section]) -> Arrangement:
    """As in the movement's room, or else as the pack suggests, one section below another."""
    tables, known = tables_of(movement), {}
    half, (last_section, last) = _half_table(sections[-1]), tables[-1]
    if movement.room:  # which may lack the tables that a re-plan has added
        known = {(each.section, each.table): complex(each.x, each.y) for each in movement.room}
        if half and half not in tables and (last_section, last + 1) in known:
            known[half] = known[last_section, last + 1]
    else:
        for section in sections:
            top = _below(known)
            known |= {(section.number, t): spot + top for t, spot in _suggested(section).items()}
    spare = _below(known)
    unplaced = (each for each in tables if each not in known)
    known |= {each: spare + index for index, each in enumerate(unplaced)}
    return {each: known[each] for each in (*tables, half) if each and each in known}


def _suggested(section: Section) -> dict[int, Spot]:
    spots = table_spots(section)
    if max(spot.real for spot in spots.values()) < WIDEST:
        return spots
    across = ceil(len(spots) / ceil(len(spots) / IN_A_ROW))
    snake = named_layout(f"grid:{len(spots)}x{across}", len(spots)) or []
    return {table: complex(x, y * AISLE) for table, (x, y) in zip(spots, snake, strict=True)}


def _below(room: Arrangement) -> Spot:
    return 1j * max((spot.imag + AISLE for spot in room.values()), default=0)
