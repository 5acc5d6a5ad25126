"""Counts the rounds of a re-plan from the start of one session, as that session's cards do."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from movesmith.models import changes as records
from movesmith.models.changes import Change, RevisionAnswer, bare
from movesmith.models.fixtures import is_a_league
from movesmith.models.movement import Movement, Seating, session_rounds
from movesmith.models.sections import section_alone

# These fields hold a round, or a list of rounds, or have rounds as their keys.
_ROUND_FIELDS: dict[type, tuple[str, ...]] = {
    records.Away: ("rounds",),
    records.NewCall: ("after",),
    records.MissedCall: ("after", "played"),
    records.BackToSeats: ("round",),
    records.BackOnTheCards: ("round",),
    records.NoTriangle: ("round",),
    records.NewSet: ("round",),
    records.Roving: ("tables",),
    records.PlayingTheBye: ("opponents",),
    records.Appendix: ("hosts",),
    records.OtherRounds: ("rounds", "first"),
    records.ShorterRounds: ("rounds", "whole"),
    records.NewRounds: ("old", "new"),
    records.NewShares: ("rounds",),
    records.Void: ("round",),
    records.Timing: ("round",),
}


def counted_from(answer: RevisionAnswer, session: int | None) -> RevisionAnswer:
    """Return a plan as it is told if the event is taken to begin with that session."""
    event = answer.movement
    if not event or session is None:
        return answer
    before = session_rounds(event)[session].start - 1
    by_session = _session_by_session(answer.changes, event, session)
    changes = [_recounted(each, before) for each in by_session]
    if any(isinstance(bare(each), records.SessionLength) for each in changes):
        # That record has said all there is to say, and this one counts later sessions' rounds too.
        changes = [each for each in changes if not isinstance(bare(each), records.NewRounds)]
    return replace(answer, movement=_without_rounds(event, before), changes=tuple(changes))


def _session_by_session(changes: Sequence[Change], event: Movement, session: int) -> list[Change]:
    """Return the changes, with what they say of each later session set apart at the end."""
    if is_a_league(event):  # whose changes are told by session in any case
        return list(changes)
    sessions = session_rounds(event)
    now: list[Change] = []
    later: dict[int, list[Change]] = {each: [] for each in sessions if each > session}
    for change in changes:
        section = change.section if isinstance(change, records.InSection) else None
        is_later = isinstance(change, records.InSection) and change.session is not None
        parts = {each: _part_in(bare(change), sessions[each]) for each in later}
        if is_later or not any(parts.values()):
            now.append(change)
            continue
        if own := _part_in(bare(change), sessions[session]):
            now.append(records.InSection(section, own) if section else own)
        for each, part in parts.items():
            if part:
                later[each].append(records.InSection(section or 1, part, each))
    return [*now, *(change for own in later.values() for change in own)]


def _part_in(change: Change, rounds: range) -> Change | None:
    """Return what a change says of those rounds, if it is one that can be told in parts."""
    match change:
        case records.Roving(tables=tables):
            own = {number: table for number, table in tables.items() if number in rounds}
            return change._replace(tables=own) if own else None
        case records.SittingOut(sit_outs):
            idle = tuple(each for each in sit_outs if each[0] in rounds)
            return records.SittingOut(idle) if idle else None
        case records.NewSeating() if change.place.round in rounds:
            return change
    return None


def as_a_later_session(
    event: Movement, section: int, session: int, changes: Iterable[Change]
) -> tuple[Movement, list[Change]]:
    """Return a section as it will stand when a session starts, and its changes, from round 1."""
    before = session_rounds(event)[session].start - 1
    alone = _without_rounds(replace(section_alone(event, section), history=before), before)
    return alone, [_recounted(each, before) for each in changes]


def _without_rounds(event: Movement, before: int) -> Movement:
    """Return what is left of the event after so many rounds, with the next as round 1."""
    return replace(
        event,
        seatings=tuple(
            replace(s, round=s.round - before) for s in event.seatings if s.round > before
        ),
        breaks=tuple(after - before for after in event.breaks if after > before),
        history=event.history - before,
    )


def _recounted(change: Change, before: int) -> Change:
    match change:
        case records.InSection():
            return change._replace(change=_recounted(change.change, before))
        case records.SittingOut(rounds):
            return records.SittingOut(tuple((number - before, who) for number, who in rounds))
    if not isinstance(change, tuple):
        return change
    values: dict[str, Any] = {}
    for name, value in zip(change._fields, change, strict=True):
        is_rounds = name in _ROUND_FIELDS.get(type(change), ())
        values[name] = (
            _earlier_rounds(value, before) if is_rounds else _earlier_seats(value, before)
        )
    return type(change)(**values)


def _earlier_rounds(value: Any, before: int) -> Any:
    if isinstance(value, dict):
        return {number - before: each for number, each in value.items()}
    if isinstance(value, list):
        return [number - before for number in value]
    return value - before


def _earlier_seats(value: Any, before: int) -> Any:
    """Recount a seating, or a tuple of them. Any other value is returned as it is."""
    if isinstance(value, Seating):
        return replace(value, round=value.round - before)
    if type(value) is tuple:
        return tuple(_earlier_seats(each, before) for each in value)
    return value
