"""Work out how much time is left, from when the next round can start and the finish."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from movesmith.models.clock import (
    DAY,
    HALF_DAY,
    Clock,
    minute_of,
    start_and_length,
    time_in_full,
    time_of,
)
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, clock_of
from movesmith.models.messages import say
from movesmith.models.movement import Movement, round_lengths, session_rounds
from movesmith.models.saved_limits import limits_in_force


class Restart(NamedTuple):
    """A Restart says when the next round can start, and how long its session then has."""

    minute: int  # of the day
    minutes_left: int | None  # None if there is no finish to keep
    session: int
    pace: Clock  # which has no start

    def minutes_for(self, lengths: Mapping[int, int], breaks: Collection[int]) -> int:
        """Return how long rounds of these lengths take, with any breaks between them."""
        return self.pace.timetable(lengths, breaks)[-1].end if lengths else 0


def restart_at(
    now: object, movement: Movement, played: int, given: Limits
) -> tuple[Restart, Limits]:
    """Return the restart, and the given limits with a start that agrees with it.

    The start is moved by the time lost or gained, so that every timetable of the plan has the next
    round at `now`. It is left alone if later sessions go by it too.
    """
    sessions = session_rounds(movement)
    session = next((n for n, rounds in sessions.items() if rounds[-1] > played), movement.sessions)
    past = [number for number in sessions[session] if number <= played]
    start = given.start or time_in_full(movement.clock.start)
    minute = _minute_meant(now, start, has_begun=bool(past))

    minutes_left = None
    finish = given.finish
    if not (finish or given.rounds or given.boards):
        finish = time_in_full(movement.clock.finish)
    if finish:
        # With no start to go by, it is the finish that shows whether 8:40 is in the evening.
        minute, minutes_left = start_and_length(time_in_full(minute) if start else now, finish)
        if not 0 < minutes_left <= HALF_DAY:
            template = "{now} leaves no time before the finish at {}. Give a later {finish}."
            raise InputError(say(template, finish, now=now))

    pace = replace(clock_of(limits_in_force(movement, given)), start=None, finish=None)
    restart = Restart(minute, minutes_left, session, pace)
    if session < movement.sessions:
        return restart, replace(given, start=start, finish=given.finish if start else None)
    lengths = {number: round_lengths(movement)[number - 1] for number in past}
    minutes_gone = restart.minutes_for(lengths | {played + 1: 0}, movement.breaks)
    moved = replace(given, start=time_in_full((minute - minutes_gone) % DAY), finish=None)
    if given.finish and minutes_left:
        moved = replace(moved, finish=time_in_full((minute + minutes_left) % DAY))
    return restart, moved


def _minute_meant(now: object, start: str | None, *, has_begun: bool) -> int:
    """Return the minute of the day, taking 8:40 for 20:40 if play started in the evening."""
    minute = minute_of("now", now)
    if not start:
        return minute
    first, minutes_gone = start_and_length(start, now)
    if 0 < minutes_gone < HALF_DAY:
        return (first + minutes_gone) % DAY
    if has_begun and minute % HALF_DAY != first % HALF_DAY:
        template = "{now} is before play started, at {}. Check the time, or give the true {start}."
        raise InputError(say(template, time_of(first), now=now))
    if has_begun or minute % HALF_DAY == first % HALF_DAY:
        return first
    return start_and_length(now, start)[0]  # a little earlier than was planned
