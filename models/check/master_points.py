"""This module checks the English Bridge Union's conditions for master points.

They are given as advice among a movement's facts, and are never faults.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from movesmith.models.crossover import section_of
from movesmith.models.limits import wishes_of
from movesmith.models.movement import (
    Movement,
    Seating,
    has_sections,
    itineraries,
    units_of,
    units_still_here,
)
from movesmith.models.wishes import is_away
from movesmith.models.words import capital, count

LEAST_PERCENT = 70  # of the boards in use, for which each pair must be scheduled
FEWEST_PAIRS_TABLES = {1: 3, 2: 5}  # full ones, by the number of winners
FEWEST_INDIVIDUAL_TABLES = 2
FEWEST_TEAMS = 3


class Coverage(NamedTuple):
    """A Coverage says for how many of one section's boards in one session a pair is scheduled."""

    section: int
    session: int
    scheduled: int  # for the pair who have fewest, counting the boards that they sit out
    in_use: int


def master_point_advice(movement: Movement) -> Iterator[str]:
    """Yield a sentence for each condition that the movement misses."""
    yield from _too_few_boards(movement)
    yield from _too_small_an_entry(movement)


def _too_few_boards(movement: Movement) -> Iterator[str]:
    """Yield the advice for each session that falls short, about the section that does so most."""
    if not movement.shape.matchpointed or movement.shape.changes_partners:
        return
    short: dict[int, list[Coverage]] = defaultdict(list)  # by session
    for each in _coverages(movement):
        if 100 * each.scheduled < LEAST_PERCENT * each.in_use:
            short[each.session].append(each)
    for coverages in short.values():
        worst = min(coverages, key=lambda each: each.scheduled / each.in_use)
        places = []
        if movement.sessions > 1:
            places.append(f"in session {worst.session}, ")
        if has_sections(movement):
            places.append(f"in section {worst.section}, ")
        yield capital(
            f"{''.join(places)}some pairs are scheduled for only {worst.scheduled} of the "
            f"{worst.in_use} boards in use ({100 * worst.scheduled // worst.in_use}%), counting "
            f"any that they sit out. EBU master points need {LEAST_PERCENT}%."
        )


def _coverages(movement: Movement) -> Iterator[Coverage]:
    """Yield the coverage of each section in each session. Those who have left do not count."""
    parts: dict[tuple[int, int], list[Seating]] = defaultdict(list)
    for seating in movement.seatings:
        parts[seating.section, seating.session].append(seating)
    routes = itineraries(movement)
    pairs = units_still_here(movement)
    for (section, session), seatings in parts.items():
        sets = {(each.round, each.boards) for each in seatings}
        lengths: dict[int, int] = defaultdict(int)  # by round, at its longest table
        for number, boards in sets:
            lengths[number] = max(lengths[number], len(boards))
        scheduled = sum(lengths.values())
        if any(len(boards) < lengths[number] for number, boards in sets):
            first = seatings[0].round
            in_section = [routes[p] for p in pairs if section_of(movement, p, first) == section]
            scheduled = min((_scheduled(route, lengths) for route in in_section), default=scheduled)
        in_use = {board for _, boards in sets for board in boards}
        yield Coverage(section, session, scheduled, len(in_use))


def _scheduled(route: list[Seating], lengths: dict[int, int]) -> int:
    """Count the boards that a pair play in these rounds, and the whole of any that they miss."""
    played = {each.round: len(each.boards) for each in route}
    return sum(played.get(number, length) for number, length in lengths.items())


def _too_small_an_entry(movement: Movement) -> Iterator[str]:
    shape = movement.shape
    entry = _original_entry(movement)
    has = "began with" if movement.history else "has"
    if shape.has_matches:
        if entry < FEWEST_TEAMS:
            yield f"EBU master points need {FEWEST_TEAMS} teams, and this event {has} only {entry}."
        return
    if shape.changes_partners:
        event, fewest = "In an individual", FEWEST_INDIVIDUAL_TABLES
    else:
        event = "With one winner" if movement.winners == 1 else "With two winners"
        fewest = FEWEST_PAIRS_TABLES[movement.winners]
    tables = entry // shape.per_table
    if tables < fewest:
        needed = count(fewest, "full table")
        yield f"{event}, EBU master points need {needed}, and this event {has} only {tables}."


def _original_entry(movement: Movement) -> int:
    """Count those who entered at the start, whoever has left or joined since.

    After a re-plan they are known by their seats in round 1. Whoever sat that round out is missed,
    but would not have made up another table. A team on a bye does count, and is seen in round 2.
    """
    if not movement.history:
        return len(movement.entrants)
    by_round = 2 if movement.shape.has_matches else 1
    routes = itineraries(movement)
    absences = wishes_of(movement.limits, "away")
    entry = 0
    for entrant in movement.entrants:
        units = units_of(movement, entrant)
        has_played = any(each.round <= by_round for unit in units for each in routes[unit])
        if has_played or is_away(absences, units[0], 1):
            entry += 1
    return entry
