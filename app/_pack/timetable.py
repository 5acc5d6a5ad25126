"""Works out when each round and break of the pack starts and ends."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from movesmith._pack.options import PackOptions
from movesmith.models.clock import Slot
from movesmith.models.movement import Movement, round_lengths


def timetable(movement: Movement, rounds: range, options: PackOptions) -> list[Slot]:
    """Return the slots of these rounds, by the movement's clock unless the options say otherwise.

    The minutes given are for the longest round, and a start is for the first of these `rounds`.
    """
    lengths = dict(enumerate(round_lengths(movement), 1))
    clock = movement.clock
    if options.minutes_per_round:
        longest = max(lengths[number] for number in rounds)
        clock = replace(clock, minutes_per_board=options.minutes_per_round / longest)
    if options.break_minutes is not None:
        clock = replace(clock, break_minutes=options.break_minutes)
    if options.start or clock.start is None:
        clock = replace(clock, start=options.start_minute())
        lengths = {number: lengths[number] for number in rounds}
    slots = clock.timetable(lengths, movement.breaks)
    first = [slot.round for slot in slots].index(rounds[0])
    return slots[first:]


def stanzas(slots: Iterable[Slot]) -> list[list[Slot]]:
    """Return the runs of rounds between breaks."""
    runs = groupby(slots, lambda slot: bool(slot.round))
    return [list(run) for in_play, run in runs if in_play]


def stanza_times(stanza: list[Slot]) -> str:
    """Return a stanza's times, such as '19:00-20:24'."""
    return Slot(None, stanza[0].start, stanza[-1].end).times
