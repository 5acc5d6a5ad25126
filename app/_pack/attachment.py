"""Makes the file that is attached to the pack, from which its movement can be opened again."""

from collections.abc import Sequence
from dataclasses import replace

from movesmith._pack.session import PackSession
from movesmith.formats.files import ATTACHED_EVENT_IN_PLAY, ATTACHED_MOVEMENT
from movesmith.formats.own import own_json
from movesmith.models.check.sharing import copies_named
from movesmith.models.movement import Movement, with_changes


def attachment(sessions: Sequence[PackSession]) -> tuple[str, bytes]:
    """Return the attachment's name and its JSON, which has the whole event as it is printed."""
    movement = _with_options(_with_copies_as_printed(sessions), sessions[0])
    # A reader's remarks are about some other file, which they may name.
    movement = replace(movement, remarks=())
    if movement.swiss:  # which is saved with no history, though the pack gives it one
        movement = replace(movement, history=0)
    if not sessions[0].options.wants("sheet"):  # It is for the players, and may be published.
        unrated = (replace(each, strength=None) for each in movement.entrants)
        movement = with_changes(movement, entrants=tuple(unrated))
    name = ATTACHED_EVENT_IN_PLAY if movement.history or movement.swiss else ATTACHED_MOVEMENT
    return name, own_json.write(movement)


def _with_copies_as_printed(sessions: Sequence[PackSession]) -> Movement:
    """Return the event with any copies that the pack dealt out, so that a re-plan keeps to them."""
    event = sessions[0].whole_event
    printed = {
        (each.round + session.rounds_before, section, each.table, each.part): each.copy
        for session in sessions
        for section, alone in session.movement_by_section.items()
        for each in alone.seatings
    }
    seatings = []
    for each in event.seatings:
        copy = printed.get((each.round, each.section, each.table, each.part), each.copy)
        seatings.append(each if copy == each.copy else replace(each, copy=copy))
    if tuple(seatings) == event.seatings:
        return event
    set_out = []
    if not sessions[0].rounds_before:
        for section, alone in sessions[0].movement_by_section.items():
            set_out += [replace(each, section=section) for each in alone.set_out]
    event = replace(event, seatings=tuple(seatings), set_out=tuple(set_out))
    if event.limits.copies and event.limits.copies < copies_named(event):
        event = with_changes(event, limits=replace(event.limits, copies=copies_named(event)))
    return event


def _with_options(movement: Movement, session: PackSession) -> Movement:
    """Return the movement with those of the pack's options that are facts about the event."""
    options, clock = session.options, movement.clock
    if options.pre_dealt:
        movement = with_changes(movement, pre_dealt=True, set_out=())
    if options.start is not None:
        clock = replace(clock, start=options.start_minute())
    if options.break_minutes is not None:
        clock = replace(clock, break_minutes=options.break_minutes)
    if clock != movement.clock or options.break_after:
        clock = replace(clock, finish=None)  # which was promised only for the old timetable
    return with_changes(movement, clock=clock)
