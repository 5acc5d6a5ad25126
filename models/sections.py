"""Sections, which are separate fields side by side: joining them, and taking an event apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import add

from movesmith.models.crossover import in_own_sections
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.movement import (
    Finding,
    Movement,
    Seating,
    has_sections,
    numbers_at,
    once_per_movement,
    with_changes,
    with_numbers,
)
from movesmith.models.shape import shape_of
from movesmith.models.wishes import Who
from movesmith.models.words import listed, span


def split_into_sections(movement: Movement) -> list[Movement]:
    """Return only the seatings and the names of each section, as a movement of its own."""
    sections: dict[int, list[Seating]] = {}
    for seating in movement.seatings:
        sections.setdefault(seating.section, []).append(seating)
    if len(sections) == 1:
        return [movement]
    names = {Who.of(each): each.name for each in movement.entrants}
    parts = []
    for number, seatings in sorted(sections.items()):
        part = Movement(
            name=f"{movement.name}, section {number}".lstrip(", "),
            kind=movement.kind,
            winners=movement.winners,
            seatings=tuple(seatings),
            meetings=movement.meetings,
        )
        named = (replace(each, name=names.get(Who.of(each), "")) for each in part.entrants)
        parts.append(with_changes(part, entrants=tuple(named)))
    return parts


def section_alone(movement: Movement, number: int) -> Movement:
    """Return a section as a movement of its own, which keeps the event's numbers for its copies.

    The same object comes back every time, so what has been worked out of it is not lost.
    """
    if not has_sections(movement):
        return movement
    return _sections_alone(movement)[number]


@once_per_movement
def _sections_alone(movement: Movement) -> dict[int, Movement]:
    if movement.event.crossover:
        movement = in_own_sections(movement, movement.sessions)
    numbers = {each.section for each in movement.seatings}
    return {number: _cut_out_section(movement, number) for number in numbers}


def _cut_out_section(movement: Movement, number: int) -> Movement:
    seatings = tuple(replace(s, section=1) for s in movement.seatings if s.section == number)
    return with_changes(
        movement,
        entrants=tuple(replace(e, section=1) for e in movement.entrants if e.section == number),
        seatings=seatings,
        breaks=tuple(after for after in movement.breaks if after <= seatings[-1].round),
        set_out=tuple(replace(p, section=1) for p in movement.set_out if p.section == number),
        room=tuple(replace(p, section=1) for p in movement.room if p.section == number),
        usual_room=tuple(replace(p, section=1) for p in movement.usual_room if p.section == number),
        history=min(movement.history, seatings[-1].round),
    )


def join_sections(movements: Sequence[Movement], copies: int) -> Movement:
    """Return one event, in which each section has so many copies of the boards to itself."""
    parts = [(index + 1, index * copies, each) for index, each in enumerate(movements)]
    return Movement(
        name=f"{len(movements)} sections: {_names_of(movements)}",
        kind=movements[0].kind,
        winners=movements[0].winners,
        entrants=tuple(replace(e, section=n) for n, _, m in parts for e in m.entrants),
        seatings=tuple(
            replace(s, section=n, copy=s.copy + c) for n, c, m in parts for s in m.seatings
        ),
        breaks=tuple(set.intersection(*(set(each.breaks) for each in movements))),
        set_out=tuple(
            replace(p, section=n, copy=p.copy + c) for n, c, m in parts for p in m.set_out
        ),
        room=tuple(replace(p, section=n) for n, _, m in parts for p in m.room),
        clock=movements[0].clock,
        pre_dealt=movements[0].pre_dealt,
        meetings=max(each.meetings for each in movements),
        pivot=movements[0].pivot,
    )


def _names_of(movements: Sequence[Movement]) -> str:
    """List the different names. An ending that they all have after a comma is given only once."""
    names = [name.split(", ") for name in dict.fromkeys(each.name for each in movements)]
    ending: list[str] = []
    while all(len(each) > 1 and each[-1] == names[0][-1] for each in names):
        ending.insert(0, names[0][-1])
        names = [each[:-1] for each in names]
    starts = [", ".join(each) for each in names]
    # The name of several sessions may have an "and" of its own.
    return ", ".join(["; ".join(starts) if movements[0].sessions > 1 else listed(starts), *ending])


def with_sections_replaced(event: Movement, sections: Mapping[int, Movement]) -> Movement:
    """Return the event with these sections, which came from `section_alone` and were changed."""
    parts = sections.items()
    last = max(part.rounds for _, part in parts)
    return with_changes(
        event,
        family=next(part.family for _, part in parts),
        entrants=tuple(replace(e, section=n) for n, part in parts for e in part.entrants),
        seatings=tuple(replace(s, section=n) for n, part in parts for s in part.seatings),
        breaks=tuple(after for after in event.breaks if after < last),
        set_out=tuple(replace(p, section=n) for n, part in parts for p in part.set_out),
        room=tuple(replace(p, section=n) for n, part in parts for p in part.room),
        history=max(part.history for _, part in parts),
        remarks=(),
        amendment=None,
    )


def as_one_section(movement: Movement) -> Movement:
    """Return one section, with each section's tables and entrants numbered on from the last.

    Entrants keep their numbers if no two sections use the same one, as in a crossover's session.
    """
    if len(sections := split_into_sections(movement)) == 1:
        return movement
    seatings: list[Seating] = []
    everybody: list[Entrant] = []
    tables = entrants = 0
    numbers = [(each.direction, each.number) for each in movement.entrants]
    are_unique = len(set(numbers)) == len(numbers)
    for section in sections:
        higher = 0 if are_unique else entrants
        seatings += _raised(section, table=tables, ns=higher, ew=higher)
        everybody += (replace(e, section=1, number=e.number + higher) for e in section.entrants)
        tables, entrants = tables + section.tables, entrants + _highest(section)
    return Movement(
        kind=movement.kind,
        winners=movement.winners,
        seatings=tuple(seatings),
        entrants=tuple(everybody),
    )


def join_simultaneous(one: Movement, other: Movement) -> Movement:
    """Return two movements that are played at the same time as one event."""
    if (one.kind, one.winners) != (other.kind, other.winners):
        raise InputError("they differ in kind or in winners. Name two sections of one event.")
    if len(split_into_sections(one)) > 1 or len(split_into_sections(other)) > 1:
        raise InputError("one of them has sections already. Verify it alone.")
    if shape_of(one).has_matches and _holds_halves(one) and _holds_halves(other):
        seatings, note = _crossed(one, other)
    else:
        seatings = [*_raised(one), *(replace(each, section=2) for each in other.seatings)]
        note = "The two are separate fields, in sections 1 and 2."
    remarks = (*one.remarks, *other.remarks, Finding(rule="assumed", message=note))
    return Movement(
        name=" + ".join(dict.fromkeys((one.name, other.name))),
        kind=one.kind,
        winners=one.winners,
        seatings=tuple(seatings),
        breaks=tuple(set(one.breaks) & set(other.breaks)),
        remarks=tuple(dict.fromkeys(remarks)),
    )


def _holds_halves(movement: Movement) -> bool:
    """Say whether most of its matches have their other half somewhere else."""
    halves = {(each.ns, each.ew, each.boards) for each in movement.seatings}
    return 2 * sum((ew, ns, boards) in halves for ns, ew, boards in halves) < len(halves)


def _crossed(one: Movement, other: Movement) -> tuple[list[Seating], str]:
    """Join two sections in which each team has one pair, and say how they are numbered.

    Where both sections use the same numbers, half of those are changed.
    """
    tables = f"The second section's tables are {span(one.tables + 1, one.tables + other.tables)}"
    busy = {(each.round, each.ns) for each in one.seatings}
    if 2 * sum((each.round, each.ns) in busy for each in other.seatings) < len(other.seatings):
        return [*_raised(one), *_raised(other, table=one.tables)], f"{tables}."
    teams = max(_highest(one), _highest(other))
    note = (
        f"{tables}. Teams {span(1, teams)} sit NS in the first section and EW in the second; "
        f"those who sit the other way are renumbered {span(teams + 1, 2 * teams)}."
    )
    return [*_raised(one, ew=teams), *_raised(other, table=one.tables, ns=teams)], note


def _raised(movement: Movement, *, table: int = 0, ns: int = 0, ew: int = 0) -> list[Seating]:
    """Return the seatings in section 1, with so much added to the numbers of tables and seats."""
    return [
        replace(
            with_numbers(each, map(add, numbers_at(each), (ns, ew, ew, ew))),
            section=1,
            table=each.table + table,
        )
        for each in movement.seatings
    ]


def _highest(movement: Movement) -> int:
    return max(entrant.number for entrant in movement.entrants)
