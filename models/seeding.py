"""Measure how evenly the entrants' strength is spread over opponents, lines and sections."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from movesmith.models.entrants import strengths_of
from movesmith.models.movement import Movement, once_per_movement, units_at, units_of

Line = list[int]  # of entrants, each by its index in `Movement.entrants`


@dataclass(frozen=True, kw_only=True)
class Seeding:
    """Each entrant's opponents have a mean strength, and these facts say how that varies."""

    weakest_opponents: float
    strongest_opponents: float
    spread: float  # between those two; or with sides, the widest within any one side
    lines: tuple[float, ...]  # the mean strength of each line or section, if there are several


def seeding_of(movement: Movement) -> Seeding | None:
    """Return the facts about the entrants' strengths, or None if they have none."""
    strengths, by_side = strengths_of(movement.entrants), opposition_by_side(movement)
    if not (strengths and by_side):
        return None
    lines = starting_lines(movement)
    if len(lines) == 1:
        lines = []
    return Seeding(
        weakest_opponents=round(min(map(min, by_side.values())), 4),
        strongest_opponents=round(max(map(max, by_side.values())), 4),
        spread=round(max(max(means) - min(means) for means in by_side.values()), 4),
        lines=tuple(round(fmean(strengths[each] for each in line), 4) for line in lines),
    )


def opposition_by_side(movement: Movement) -> dict[str, list[float]]:
    """Return the mean strength of each entrant's opponents, under the entrant's own side."""
    by_side = defaultdict(list)
    if strengths := strengths_of(movement.entrants):
        for entrant, opponents in zip(movement.entrants, opponents_of(movement), strict=True):
            if opponents:
                by_side[entrant.side].append(fmean(strengths[each] for each in opponents))
    return by_side


@once_per_movement
def entrants_seated(movement: Movement) -> list[tuple[int, ...]]:
    """Return who is in each seat of each seating, by index in `Movement.entrants`."""
    index = {
        unit: at for at, each in enumerate(movement.entrants) for unit in units_of(movement, each)
    }
    return [tuple(index[unit] for unit in units_at(movement, each)) for each in movement.seatings]


def opponents_of(movement: Movement) -> list[list[int]]:
    """Return each entrant's opponents, once for every time that they meet."""
    opponents: list[list[int]] = [[] for _ in movement.entrants]
    for seating, seats in zip(movement.seatings, entrants_seated(movement), strict=True):
        if seating.void:
            continue
        north_south, east_west = seats[: len(seats) // 2], seats[len(seats) // 2 :]
        for each in north_south:
            opponents[each] += east_west
        for each in east_west:
            opponents[each] += north_south
    return opponents


def starting_lines(movement: Movement) -> list[Line]:
    """Return the lines of the first session, section by section.

    A section has two lines if those who start NS meet only those who start EW, as in a Mitchell.
    Otherwise it is one line.
    """
    meetings = defaultdict(list)
    for seating, seats in zip(movement.seatings, entrants_seated(movement), strict=True):
        if seating.session == 1:
            meetings[seating.section].append(seats)
    lines = []
    for _, tables in sorted(meetings.items()):
        everybody = sorted({each for seats in tables for each in seats})
        is_for_pairs = movement.shape.per_table == 2
        if is_for_pairs and (north := _first_line(tables)):
            lines += [sorted(north), [each for each in everybody if each not in north]]
        else:
            lines.append(everybody)
    return lines


def _first_line(tables: list[tuple[int, ...]]) -> set[int]:
    """Return the line of those who start NS, or nobody if some two of one line meet."""
    starts_ns: dict[int, bool] = {}
    for ns, ew in tables:
        starts_ns.setdefault(ns, not starts_ns.get(ew, False))
        starts_ns.setdefault(ew, not starts_ns[ns])
        if starts_ns[ns] == starts_ns[ew]:
            return set()
    return {each for each, is_ns in starts_ns.items() if is_ns}
