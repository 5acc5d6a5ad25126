"""In a crossover, lines change sections between sessions, so that the event is one field.

Its tables are in sections, but its entrants are not: each has one number throughout, and section 1.
This module says where they sit, and gives any one session as an ordinary event in sections.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from movesmith.models.limits import Limits, wishes_as_limits, wishes_of
from movesmith.models.movement import (
    Movement,
    itineraries,
    once_per_movement,
    session_rounds,
    units_at,
    units_of,
)
from movesmith.models.shape import DIRECTIONS, Direction, Unit
from movesmith.models.wishes import Who


class Line(NamedTuple):
    """A Line is those who start a session in one direction of one section."""

    section: int
    direction: Direction


@once_per_movement
def sections_by_session(movement: Movement) -> dict[int, dict[Unit, int]]:
    """Return, for each session, the section of every unit that has a seat in it."""
    found: dict[int, dict[Unit, int]] = defaultdict(dict)
    for seating in movement.seatings:
        for unit in units_at(movement, seating):
            found[seating.session][unit] = seating.section
    return dict(found)


def section_of(movement: Movement, unit: Unit, in_round: int) -> int | None:
    """Return a unit's section in that round, or None if it misses that session of a crossover."""
    if not movement.event.crossover:
        return unit.section
    sessions = session_rounds(movement).items()
    session = next(number for number, rounds in sessions if in_round in rounds)
    return sections_by_session(movement)[session].get(unit)


def in_own_sections(movement: Movement, session: int) -> Movement:
    """Return a crossover up to the end of that session, as if its sections were separate fields.

    Everybody is an entrant of each section in which they have sat, under the same number. The
    wishes follow them to their sections in that session.
    """
    last = session_rounds(movement)[session][-1]
    routes = itineraries(movement)
    entrants = [
        replace(
            entrant,
            section=section,
            sits_out_the_rest=entrant.sits_out_the_rest and routes[unit][-1].section == section,
        )
        for entrant in movement.entrants
        for unit in units_of(movement, entrant)
        for section in {each.section for each in routes[unit] if each.round <= last}
    ]
    limits = with_wishes_by_section(movement.limits, sections_by_session(movement)[session])
    return replace(
        movement,
        event=replace(movement.event, crossover=False, entrants=tuple(entrants), limits=limits),
        seatings=tuple(each for each in movement.seatings if each.round <= last),
        breaks=tuple(after for after in movement.breaks if after < last),
        history=min(movement.history, last),
    )


def with_wishes_by_section(limits: Limits, sections: Mapping[Unit, int]) -> Limits:
    """Return the limits with each wish naming its entrants' section, if they are all in one."""
    section_by_name = {(unit.line, unit.number): section for unit, section in sections.items()}
    wishes = []
    for wish in wishes_of(limits):
        section, *others = {section_by_name.get((who.line, who.number)) for who in wish.who}
        if section and not others:
            named = tuple(Who(section, who.line, who.number) for who in wish.who)
            wishes.append(wish._replace(who=named))
    return replace(limits, **wishes_as_limits(wishes))


@once_per_movement
def lines_by_session(movement: Movement) -> dict[int, dict[Unit, Line]]:
    """Return, for each session, the line in which each pair first play."""
    found: dict[int, dict[Unit, Line]] = defaultdict(dict)
    for seating in movement.seatings:
        for unit, direction in zip(units_at(movement, seating), DIRECTIONS, strict=True):
            found[seating.session].setdefault(unit, Line(seating.section, direction))
    return dict(found)
