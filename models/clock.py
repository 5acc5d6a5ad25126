"""Times of day, and the one timetable that the answer, the pack and the page all use."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product
from math import ceil
from typing import NamedTuple

from movesmith.models.errors import InputError
from movesmith.models.messages import Mention, say

USUAL_PACE = 7.5  # minutes a board, with its part of the move, in a round of three or more
MOVE, USUAL_BREAK = 3, 10  # minutes
HOUR, HALF_DAY, DAY, LONGEST_SESSION = 60, 12 * 60, 24 * 60, 16 * 60


class Slot(NamedTuple):
    """A slot is a round or a break, in minutes from midnight, or else from an unknown start."""

    round: int | None  # None for a break
    start: int
    end: int

    @property
    def times(self) -> str:
        return f"{time_of(self.start)}-{time_of(self.end)}"


@dataclass(frozen=True)
class Clock:
    """A clock holds what the director has said about time. None stands for the usual."""

    start: int | None = None  # the minute of the day
    minutes_per_board: float | None = None  # moves included
    break_minutes: int | None = None
    finish: int | None = None  # the minute of the day by which play must end

    def minutes_for(self, boards: int) -> float:
        """Return the length of a round with its move, which is no quicker after a short round."""
        if self.minutes_per_board:
            return boards * self.minutes_per_board
        if not boards:
            return 0
        return max(boards * USUAL_PACE, boards * (USUAL_PACE - MOVE / 3) + MOVE)

    def timetable(self, lengths: Mapping[int, int], breaks: Collection[int]) -> list[Slot]:
        """Return the slots for these rounds, which have so many boards each."""
        pause = USUAL_BREAK if self.break_minutes is None else self.break_minutes
        slots, now = [], float(self.start or 0)
        for number, boards in lengths.items():
            spent: dict[int | None, float] = {number: self.minutes_for(boards)}
            if number in breaks and number != max(lengths):
                spent[None] = pause
            for what, time in spent.items():
                end = round(now + time, 6)
                slots.append(Slot(what, ceil(now), ceil(end)))
                now = end
        return slots

    def duration(self, lengths: Collection[int], breaks: Collection[int]) -> int:
        """Return the minutes that rounds of these lengths take, with their breaks."""
        return self.timetable(dict(enumerate(lengths, 1)), breaks)[-1].end - (self.start or 0)


def time_of(minute: int) -> str:
    """Return a minute of the day as a time, such as '19:15'."""
    return f"{minute // HOUR % 24}:{minute % HOUR:02}"


def time_in_full(minute: int | None) -> str | None:
    """Return a time with a leading zero, so that it cannot be taken for one in the afternoon."""
    return None if minute is None else time_of(minute).zfill(5)


def _readings(option: str, time: object) -> list[int]:
    """Return the minutes of the day that a time may mean. '7:15' may be in the evening too."""
    text = str(time).lower().strip()
    if match := re.fullmatch(r"([01]?\d|2[0-3])(?:[:.]?([0-5]\d))?", text):  # 19:15
        minute = int(match[1]) * HOUR + int(match[2] or 0)
        either = not text.startswith("0") and int(match[1]) <= 12
        return [minute, (minute + HALF_DAY) % DAY] if either else [minute]
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5]\d))?\s*([ap])\.?m\.?", text):  # 7pm
        minute = int(match[1]) % 12 * HOUR + int(match[2] or 0)
        return [minute + HALF_DAY if match[3] == "p" else minute]
    template = "{} must be a time such as 19:15 or 7:15pm, not {!r:.40}."
    raise InputError(say(template, Mention(option), time))


def minute_of(option: str, time: object) -> int:
    """Return the minute of the day for a time such as '19:15' or '7.15pm'."""
    return _readings(option, time)[0]


def start_and_length(start: object, finish: object) -> tuple[int, int]:
    """Return the minute at which play starts, and how many it lasts, or 0 if that makes no sense.

    The finish may be after midnight. A time with no am or pm is moved by twelve hours where that
    turns most of a day into a session.
    """
    readings = product(_readings("start", start), _readings("finish", finish))
    (first, minutes), *others = ((one, (other - one) % DAY) for one, other in readings)
    if minutes > HALF_DAY:
        first, minutes = next((e for e in others if HOUR <= e[1] < HALF_DAY), (first, minutes))
    longest = HALF_DAY if first + minutes >= DAY else LONGEST_SESSION
    return first, minutes if minutes <= longest else 0
