"""When each round starts and ends."""

from collections.abc import Iterable
from itertools import groupby
from math import ceil
from typing import NamedTuple

from movesmith._pack.choices import USUAL_BREAK, PackOptions
from movesmith.models.clock import USUAL_PACE
from movesmith.models.movement import Movement, round_lengths


class Slot(NamedTuple):
    """In minutes from midnight, or from the start where that is not known."""

    round: int | None  # None for a break
    start: int
    end: int

    @property
    def times(self) -> str:
        return f"{clock(self.start)}-{clock(self.end)}"


def clock(minute: int) -> str:
    return f"{minute // 60 % 24}:{minute % 60:02}"


def timetable(movement: Movement, rounds: range, options: PackOptions) -> list[Slot]:
    """The minutes given are for the longest round; a shorter one has its share of them."""
    lengths = {n: round_lengths(movement)[n - 1] for n in rounds}
    longest = max(lengths.values())
    minutes = options.minutes_per_round or longest * USUAL_PACE
    pause = USUAL_BREAK if options.break_minutes is None else options.break_minutes
    slots, now = [], float(options.start_minute() or 0)
    for number, length in lengths.items():
        share = minutes * length / longest
        spent: dict[int | None, float] = {number: share if length == longest else ceil(share)}
        if number in movement.breaks and number != rounds[-1]:
            spent[None] = pause
        for what, time in spent.items():
            slots.append(Slot(what, ceil(now), ceil(now := now + time)))
    return slots


def stanzas(slots: Iterable[Slot]) -> list[list[Slot]]:
    """The rounds between breaks."""
    runs = groupby(slots, lambda slot: bool(slot.round))
    return [list(run) for in_play, run in runs if in_play]


def stanza_times(stanza: list[Slot]) -> str:
    return Slot(None, stanza[0].start, stanza[-1].end).times
