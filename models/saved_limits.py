"""The limits that a movement was designed for: saving them in its event, and applying them again.

Verifying, printing, repairing and re-planning all start from `limits_in_force`.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from movesmith.models.check.distances import has_room
from movesmith.models.clock import time_in_full, time_of
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.event import Event
from movesmith.models.limits import (
    DISTANCES,
    NO_LIMITS,
    WISH_KINDS,
    Limits,
    breaks_of,
    clock_of,
    limit_values,
    limits_to_save,
    wishes_as_limits,
    wishes_of,
)
from movesmith.models.messages import say
from movesmith.models.movement import Movement
from movesmith.models.wishes import Who, Wish

# A saved limit is set aside where one of these is given, since it meant something else then.
_REPLACED_BY = {
    "boards": ("finish",),
    "finish": ("boards",),
    "fresh_boards": ("break_after",),
}


def saved_limits(event: Event) -> dict[str, Any]:
    """Return every limit and wish that an event holds, by the name of its option."""
    values = limit_values(event.limits)
    if event.head_to_head:
        values["head_to_head"] = True
    if event.barometer:
        values["barometer"] = True
    clock = event.clock
    if clock.start is not None and clock.finish is not None:
        values["start"] = time_in_full(clock.start)
        values["finish"] = time_in_full(clock.finish)
    if clock.minutes_per_board is not None:
        values["minutes_per_board"] = clock.minutes_per_board
    if clock.break_minutes is not None:
        values["break_minutes"] = clock.break_minutes
    return values


def with_saved_start(movement: Movement, given: Limits) -> Limits:
    """Return the limits with the movement's own start, if they have a finish and no start.

    Raise InputError if the finish leaves no time for play after that start.
    """
    clock = movement.clock
    if given.finish is None or given.start is not None or clock.start is None:
        return given
    start = time_of(clock.start)
    # A start of 7:15 that was saved by itself may mean the evening, as this finish can show.
    if clock.finish is not None:
        start = start.zfill(5)
    try:
        return replace(given, start=start)
    except InputError:
        template = (
            "{finish} must leave time for a board after the saved start at {}, and not be most of "
            "a day later. Check the time, or give another start with {start}."
        )
        raise InputError(say(template, time_of(clock.start), finish=given.finish)) from None


def limits_in_force(movement: Movement, given: Limits = NO_LIMITS) -> Limits:
    """Return the limits that are given, with the movement's own wherever they say nothing.

    A limit that is given replaces the saved one. Wishes are added to the saved ones, apart from
    any that they contradict. If `given` is a request, so is the result.
    """
    saved = saved_limits(movement.event)
    if not saved:
        return given
    stated = limit_values(given)
    kept = {}
    for name, value in saved.items():
        is_replaced = name in stated or any(each in stated for each in _REPLACED_BY.get(name, ()))
        lacks_a_room = name in DISTANCES and not has_room(movement)
        lacks_a_break = name == "fresh_boards" and not movement.breaks
        if not (is_replaced or lacks_a_room or lacks_a_break or name in WISH_KINDS):
            kept[name] = value

    new_wishes = wishes_of(given)
    old_wishes = [
        old
        for old in wishes_of(movement.event.limits)
        if not any(_contradicts(new, old) for new in new_wishes)
    ]
    return _with_those_that_fit(given, kept | wishes_as_limits([*old_wishes, *new_wishes]))


def with_limits_saved(movement: Movement, limits: Limits) -> Movement:
    """Return a revised movement whose event holds these limits, in place of those that it had.

    A wish is dropped if it names somebody who is no longer an entrant.
    """
    times = {name: time for name, time in vars(clock_of(limits)).items() if time is not None}
    event = replace(
        movement.event,
        limits=_with_wishes_of(limits_to_save(limits), movement.entrants),
        clock=replace(movement.clock, **{"finish": None} | times),
        head_to_head=limits.head_to_head,
        barometer=limits.barometer,
    )
    breaks = [after for after in breaks_of(limits) if after < movement.rounds]
    return replace(movement, event=event, breaks=(*movement.breaks, *breaks))


def _with_wishes_of(limits: Limits, entrants: Iterable[Entrant]) -> Limits:
    """Return the limits without any wish that names somebody else."""
    known = {Who.of(each) for each in entrants}

    def is_known(who: Who) -> bool:
        return who in known or who._replace(line="") in known  # one of a team's pairs

    wishes = [wish for wish in wishes_of(limits) if all(map(is_known, wish.who))]
    return replace(limits, **wishes_as_limits(wishes))


def _contradicts(new: Wish, old: Wish) -> bool:
    """Say whether a new wish takes the place of an old one."""
    if new.kind == old.kind == "stay":
        return new.who == old.who or new.table == old.table
    if {new.kind, old.kind} <= {"apart", "meet"}:
        return set(new.who) == set(old.who)
    return False


def _with_those_that_fit(given: Limits, saved: dict[str, Any]) -> Limits:
    """Add the saved limits, but for any that make no sense beside those that are given.

    A saved finish at 22:00, for instance, makes no sense beside a start at 22:30.
    """
    with suppress(InputError):
        return replace(given, **saved)
    limits = given
    for name, value in saved.items():
        with suppress(InputError):
            limits = replace(limits, **{name: value})
    return limits


def for_one_session(event: Event) -> Event:
    """Return the event as it is for any one of its sessions, whose rounds count from 1 again."""
    limits = replace(
        event.limits,
        fresh_boards=False,
        meet=(),
        away=(),
        # Those who are away would now seem to be sitting out.
        max_sit_out=None if event.limits.away else event.limits.max_sit_out,
    )
    return replace(event, limits=_with_wishes_of(limits, event.entrants))
