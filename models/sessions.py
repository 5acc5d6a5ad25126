"""Sessions, which are played one after another: joining them, and taking an event apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from movesmith.models.byes import teams_with_a_bye
from movesmith.models.crossover import in_own_sections
from movesmith.models.errors import InputError
from movesmith.models.limits import NO_LIMITS
from movesmith.models.movement import (
    Finding,
    Movement,
    Seating,
    once_per_movement,
    session_rounds,
    units_at,
    units_of,
)
from movesmith.models.other_line import OTHER_LINE
from movesmith.models.saved_limits import for_one_session


def split_into_sessions(movement: Movement) -> list[Movement]:
    """Return each session as a movement of its own, whose rounds count from 1."""
    if movement.sessions == 1:
        return [movement]
    return list(_sessions_alone(movement))


@once_per_movement
def _sessions_alone(movement: Movement) -> list[Movement]:
    return [_session_alone(movement, number) for number in session_rounds(movement)]


def _session_alone(movement: Movement, session: int) -> Movement:
    """Return one session, with all the event's entrants but those who had left or not yet come."""
    rounds = session_rounds(movement)[session]
    before = rounds.start - 1
    seatings = [each for number in rounds for each in movement.in_round(number)]
    # In one session of a crossover, each pair are entrants of the section in which they sit.
    whole = in_own_sections(movement, session) if movement.event.crossover else movement
    event = whole.event
    if movement.history or movement.event.crossover:
        seated = {unit for each in seatings for unit in units_at(whole, each)}
        resting = []
        if movement.shape.has_matches:
            for section in {each.section for each in event.entrants}:
                resting += teams_with_a_bye(movement, section, rounds)
        here = [e for e in event.entrants if e in resting or seated & {*units_of(whole, e)}]
        event = replace(event, entrants=tuple(here))
    return replace(
        movement,
        event=for_one_session(event),
        seatings=tuple(replace(each, session=1, round=each.round - before) for each in seatings),
        breaks=tuple(after - before for after in movement.breaks if after in rounds[:-1]),
        set_out=() if before else movement.set_out,
        history=sum(number <= movement.history for number in rounds),
        remarks=tuple(_remarks_for(movement, rounds)),
        amendment=movement.amendment.for_session(session) if movement.amendment else None,
    )


def _remarks_for(movement: Movement, rounds: range) -> Iterator[Finding]:
    """Yield the event's remarks. One that stands for a seating goes only with its own session."""
    for each in movement.remarks:
        if each.rule != OTHER_LINE:
            yield each
        elif each.round and each.round in rounds:
            yield replace(each, round=each.round - rounds.start + 1)


def join_sessions(movements: Sequence[Movement]) -> Movement:
    """Return one event, in which the same entrants play these movements one after another."""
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
