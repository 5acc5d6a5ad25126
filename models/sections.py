"""Sections and sessions: joining movements into one event, and taking an event apart."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import add

from movesmith.models.errors import InputError
from movesmith.models.limits import NO_LIMITS
from movesmith.models.movement import (
    Finding,
    Movement,
    Seating,
    numbers_at,
    reseated,
    session_rounds,
    units_at,
    units_of,
    with_changes,
)
from movesmith.models.saved_limits import for_one_session
from movesmith.models.shape import Unit, shape_of
from movesmith.models.words import listed, span


def apart(movement: Movement) -> list[Movement]:
    """The seatings of each section, as a movement of its own."""
    sections: dict[int, list[Seating]] = {}
    for seating in movement.seatings:
        sections.setdefault(seating.section, []).append(seating)
    if len(sections) == 1:
        return [movement]
    return [
        Movement(
            name=f"{movement.name}, section {number}".lstrip(", "),
            kind=movement.kind,
            winners=movement.winners,
            seatings=tuple(seatings),
            meetings=movement.meetings,
        )
        for number, seatings in sorted(sections.items())
    ]


def section_alone(movement: Movement, number: int) -> Movement:
    """As a movement of its own, which keeps the event's numbers for its copies."""
    seatings = tuple(replace(s, section=1) for s in movement.seatings if s.section == number)
    return with_changes(
        movement,
        entrants=tuple(replace(e, section=1) for e in movement.entrants if e.section == number),
        seatings=seatings,
        breaks=tuple(after for after in movement.breaks if after <= seatings[-1].round),
        set_out=tuple(replace(p, section=1) for p in movement.set_out if p.section == number),
        room=tuple(replace(p, section=1) for p in movement.room if p.section == number),
        history=min(movement.history, seatings[-1].round),
    )


def as_sections(movements: Sequence[Movement], copies: int) -> Movement:
    """One event, in which each section has so many copies of the boards to itself."""
    parts = [(index + 1, index * copies, each) for index, each in enumerate(movements)]
    return Movement(
        name=f"{len(movements)} sections: {listed(dict.fromkeys(m.name for m in movements))}",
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


def rejoined(event: Movement, sections: Mapping[int, Movement]) -> Movement:
    """The way back from `section_alone`, for sections that have been changed."""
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


def sessions_apart(movement: Movement) -> list[Movement]:
    """Return each session as a movement of its own, whose rounds count from 1."""
    if movement.sessions == 1:
        return [movement]
    return [_session_alone(movement, number) for number in session_rounds(movement)]


def _session_alone(movement: Movement, session: int) -> Movement:
    """Return one session, with all the event's entrants but those who had left or not yet come."""
    rounds = session_rounds(movement)[session]
    before = rounds.start - 1
    seatings = [each for number in rounds for each in movement.in_round(number)]
    event = for_one_session(movement.event)
    if movement.history:
        seated = {unit for each in seatings for unit in units_at(movement, each)}
        here = [each for each in event.entrants if seated.intersection(units_of(movement, each))]
        event = replace(event, entrants=tuple(here))
    return replace(
        movement,
        event=event,
        seatings=tuple(replace(each, session=1, round=each.round - before) for each in seatings),
        breaks=tuple(after - before for after in movement.breaks if after in rounds[:-1]),
        set_out=() if before else movement.set_out,
        history=sum(number <= movement.history for number in rounds),
        amendment=movement.amendment.for_session(session) if movement.amendment else None,
    )


def as_sessions(movements: Sequence[Movement]) -> Movement:
    """One event, played one after another by the same entrants."""
    if len({(each.kind, each.team_size) for each in movements}) > 1:
        raise InputError("they differ in kind. Name the sessions of one event.")
    if len({each.winners for each in movements}) > 1:
        raise InputError(
            "one numbers NS and EW separately and another does not, so it is not known who is who. "
            "Give each pair one number throughout."
        )
    seatings: list[Seating] = []
    breaks: list[int] = []
    rounds = sessions = 0
    for each in movements:
        seatings += (
            replace(s, round=s.round + rounds, session=s.session + sessions) for s in each.seatings
        )
        breaks += (after + rounds for after in each.breaks)
        rounds, sessions = rounds + each.rounds, sessions + each.sessions
    note = Finding(rule="assumed", message="Each entrant keeps its number in every session.")
    return replace(
        movements[0],
        name=" + ".join(dict.fromkeys(each.name for each in movements)),
        family=None,
        event=replace(movements[0].event, head_to_head=False, barometer=False, limits=NO_LIMITS),
        seatings=tuple(seatings),
        breaks=tuple(breaks),
        remarks=(*dict.fromkeys(remark for each in movements for remark in each.remarks), note),
        amendment=None,
    )


def on_its_card(pair: Unit) -> Unit:
    """As `as_pairs` numbers it."""
    return pair._replace(number=10 * pair.number + pair.member, member=0) if pair.member else pair


def as_pairs(movement: Movement) -> Movement:
    """Teams of eight as they move: team 2's third pair is pair 23. Any other is left as it is."""
    if movement.team_size == 4:
        return movement
    seatings = (
        replace(s, ns=10 * s.ns + s.ns_pair, ew=10 * s.ew + s.ew_pair, ns_pair=0, ew_pair=0)
        for s in movement.seatings
    )
    entrants = (
        replace(each, number=on_its_card(pair).number)
        for each in movement.entrants
        for pair in units_of(movement, each)
    )
    return with_changes(movement, kind="pairs", entrants=tuple(entrants), seatings=tuple(seatings))


def with_nobody_moving(movement: Movement) -> Movement:
    """An individual's tables and boards, as a pairs movement has them."""
    seatings = (replace(s, ns=s.table, ew=s.table, south=0, west=0) for s in movement.seatings)
    return with_changes(movement, kind="pairs", winners=2, entrants=(), seatings=tuple(seatings))


def side_by_side(movement: Movement) -> Movement:
    """One section, with each section's tables and entrants numbered on from the last."""
    if len(sections := apart(movement)) == 1:
        return movement
    seatings: list[Seating] = []
    tables = entrants = 0
    for section in sections:
        seatings += _raised(section, table=tables, ns=entrants, ew=entrants)
        tables, entrants = tables + section.tables, entrants + _highest(section)
    return Movement(kind=movement.kind, winners=movement.winners, seatings=tuple(seatings))


def joined(one: Movement, other: Movement) -> Movement:
    """Two movements that are played at the same time, as one event."""
    if (one.kind, one.winners) != (other.kind, other.winners):
        raise InputError("they differ in kind or in winners. Name two sections of one event.")
    if len(apart(one)) > 1 or len(apart(other)) > 1:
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
    """Whether most of its matches have their other half somewhere else."""
    halves = {(each.ns, each.ew, each.boards) for each in movement.seatings}
    return 2 * sum((ew, ns, boards) in halves for ns, ew, boards in halves) < len(halves)


def _crossed(one: Movement, other: Movement) -> tuple[list[Seating], str]:
    """Each team has a pair in each section. Where both use the same numbers, half are changed."""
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
    return [
        replace(
            reseated(each, map(add, numbers_at(each), (ns, ew, ew, ew))),
            section=1,
            table=each.table + table,
        )
        for each in movement.seatings
    ]


def _highest(movement: Movement) -> int:
    return max(entrant.number for entrant in movement.entrants)
