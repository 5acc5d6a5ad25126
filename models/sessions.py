"""Sessions, which are played one after another: joining them, and taking an event apart."""

from collections.abc import Sequence
from dataclasses import replace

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
        here = [each for each in event.entrants if seated.intersection(units_of(whole, each))]
        event = replace(event, entrants=tuple(here))
    return replace(
        movement,
        event=for_one_session(event),
        seatings=tuple(replace(each, session=1, round=each.round - before) for each in seatings),
        breaks=tuple(after - before for after in movement.breaks if after in rounds[:-1]),
        set_out=() if before else movement.set_out,
        history=sum(number <= movement.history for number in rounds),
        amendment=movement.amendment.for_session(session) if movement.amendment else None,
    )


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
