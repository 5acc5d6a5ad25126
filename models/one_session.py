"""One session by itself, as a director asks for it: to print, export, check or re-plan."""

import re
from dataclasses import replace

from movesmith.models.check.field import is_split
from movesmith.models.check.warnings import LINKED_ELSEWHERE, PART_OF_AN_EVENT
from movesmith.models.errors import InputError, require_whole
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Finding, Movement, session_rounds
from movesmith.models.sessions import split_into_sessions


def is_one_session(movement: Movement) -> bool:
    """Say whether a movement was taken from an event that has other sessions."""
    return movement.sessions == 1 and any(e.rule == PART_OF_AN_EVENT for e in movement.remarks)


def rounds_of_session(event: Movement, session: int) -> range:
    """Return a session's rounds, counted through the event, or refuse a session that it lacks."""
    if not isinstance(event, Movement):
        raise InputError(f"one Movement is needed, such as read(path)[0], not {event!r:.40}.")
    sessions = list(session_rounds(event).values())
    if len(sessions) == 1 and session != 1:
        raise InputError(say("this movement has only one session: leave out {session}."))
    return sessions[require_whole(Mention("session"), session, 1, len(sessions)) - 1]


def one_session(event: Movement, session: int | None) -> Movement:
    """Return that session alone, under a name that says which it is; or else the whole event."""
    if session is None:
        return event
    rounds_of_session(event, session)
    sessions = split_into_sessions(event)
    if len(sessions) == 1:
        return event
    name = f"Session {session} of {len(sessions)}"
    # This matches the end of 'Stagger for 16 teams, in 2 sessions', which would now mislead.
    if rest := re.sub(r"(,? in| and) \d+ sessions", "", event.name):
        name += f": {rest}"
    part = Finding(rule=PART_OF_AN_EVENT, message=f"This is session {session} of {len(sessions)}.")
    alone = replace(sessions[session - 1], name=name, remarks=(*event.remarks, part))
    # Where late entrants sit is planned over the whole event, which one session cannot do.
    alone = replace(alone, event=replace(alone.event, may_join=0))
    if is_split(alone) and not is_split(event):
        message = "Groups that do not meet in this session are linked by the other sessions."
        remark = Finding(rule=LINKED_ELSEWHERE, message=message)
        alone = replace(alone, remarks=(*alone.remarks, remark))
    return alone
