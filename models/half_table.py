"""Says at which table a pair wait while they sit out, since a schedule does not.

The limit on walks, the facts of a movement and the room plans all take it from here. It rests on
the seatings alone, and so follows any renumbering of the tables.
"""

from collections import Counter, defaultdict

from movesmith.models.crossover import section_of
from movesmith.models.limits import wishes_of
from movesmith.models.movement import (
    Movement,
    itineraries,
    once_per_movement,
    rounds_in_history,
    session_rounds,
    units_at,
    units_still_here,
)
from movesmith.models.shape import Unit
from movesmith.models.wishes import is_away


@once_per_movement
def highest_tables(movement: Movement) -> dict[int, int]:
    """Return the highest table that is ever in play, for each section."""
    highest: dict[int, int] = {}
    for seating in movement.seatings:
        highest[seating.section] = max(highest.get(seating.section, 0), seating.table)
    return highest


@once_per_movement
def waiting_tables(movement: Movement) -> dict[tuple[Unit, int], int]:
    """Return the table at which a pair sit out a round to come, by the pair and the round.

    A pair who play the whole session at one table wait there. Any other pair wait at the table
    that has no play in that round, or at a half table after the last if all are in play. Where
    several pairs sit out, or several tables are empty, nothing says where they are, and they are
    left out. So are players in an individual and teams, for whom no table is set.

    No half table is set unless it is waited at in most rounds. A rover who start a round late do
    not need one, and a mistyped pair should not move all the tables of a ring.
    """
    shape = movement.shape
    if not shape.matchpointed or shape.changes_partners:
        return {}
    if 2 * len(movement.seatings) == len(movement.entrants) * movement.rounds:
        return {}  # nobody sits out, as is usual and quick to see
    found: dict[tuple[Unit, int], int] = {}
    for session, rounds in session_rounds(movement).items():
        homes = _homes(movement, session)
        for number in rounds:
            if number > rounds_in_history(movement):
                waiting = _waiting_in_round(movement, number, homes)
                found |= {(pair, number): table for pair, table in waiting.items()}
    beyond = _at_half_tables(movement, found)
    rounds_used = Counter(beyond.values())
    to_come = movement.rounds - rounds_in_history(movement)
    for sit_out, section in beyond.items():
        if 2 * rounds_used[section] <= to_come:
            del found[sit_out]
    return found


def waiting_section(movement: Movement, pair: Unit, number: int) -> int:
    """Return the section of the table that `waiting_tables` gives for that pair and round."""
    return section_of(movement, pair, number) or pair.section


def _at_half_tables(
    movement: Movement, waiting: dict[tuple[Unit, int], int]
) -> dict[tuple[Unit, int], int]:
    """Return the section of each of these sit-outs that is after that section's last table."""
    highest = highest_tables(movement)
    sections = {each: waiting_section(movement, *each) for each in waiting}
    return {each: section for each, section in sections.items() if waiting[each] > highest[section]}


def sections_with_a_half_table(movement: Movement) -> set[int]:
    """Return the sections that need a place in the room for a half table after their last table."""
    return set(_at_half_tables(movement, waiting_tables(movement)).values())


def _homes(movement: Movement, session: int) -> dict[Unit, int]:
    """Return the table of each pair who play at only one in that session."""
    homes = {}
    for pair, route in itineraries(movement).items():
        tables = {each.table for each in route if each.session == session}
        if len(tables) == 1:
            homes[pair] = tables.pop()
    return homes


def _waiting_in_round(movement: Movement, number: int, homes: dict[Unit, int]) -> dict[Unit, int]:
    in_play = defaultdict(set)  # by section
    seated: set[Unit] = set()
    for seating in movement.in_round(number):
        in_play[seating.section].add(seating.table)
        seated.update(units_at(movement, seating))
    absences = wishes_of(movement.limits, "away")
    unseated = [pair for pair in units_still_here(movement) if pair not in seated]
    sitting_out = [pair for pair in unseated if not is_away(absences, pair, number)]

    found = {}
    for section, tables in in_play.items():
        pairs = [pair for pair in sitting_out if section_of(movement, pair, number) == section]
        highest = highest_tables(movement)[section]
        empty = set(range(1, highest + 1)) - tables
        for pair in pairs:
            if pair in homes:
                found[pair] = homes[pair]
            elif len(pairs) == 1 and len(empty) <= 1:
                found[pair] = min(empty, default=highest + 1)
    return found
