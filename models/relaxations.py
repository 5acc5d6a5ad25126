"""Ways to relax a limit, for the nearest requests.

Each function returns ladders. A ladder has values for the limit, from the smallest change to the
largest.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from movesmith.models.options import values_in


class StepSizes(NamedTuple):
    """These are the things that the size of a step depends on."""

    turnout: int
    set_size: int
    spans: Callable[[], list[float]]  # the distances between tables, shortest first


Ladders = list[Sequence[Any]]  # None on a ladder gives the limit up


def give_up(value: Any, at: StepSizes) -> Ladders:
    """Drop the limit altogether."""
    return [[None]]


def fewer(value: int, at: StepSizes) -> Ladders:
    """Lower the number, one at a time."""
    return [range(value - 1, 0, -1)]


def fewer_or_more(value: Any, at: StepSizes) -> Ladders:
    """Lower the number, or else raise it a little. A list of numbers is given up."""
    number, *others = set(values_in(value))
    return [[None]] if others else [range(number - 1, 1, -1), [number + 1, number + 2]]


def later_or_sooner(value: Any, at: StepSizes) -> Ladders:
    """Move a break by one round, and then give it up."""
    number, *others = set(values_in(value))
    return [[None] if others else [number + 1, number - 1, None]]


def wider(value: Any, at: StepSizes) -> Ladders:
    """Widen a range at both ends."""
    ends = values_in(value)
    return [[(max(ends[0] - by, 1), ends[-1] + by) for by in (1, 2, 4, 8, 16, 32)]]


def more_sets(box: int, at: StepSizes) -> Ladders:
    """Enlarge the box, a set at a time."""
    return [range(box - box % at.set_size + at.set_size, 3 * box + 36, at.set_size)]


def further(distance: float, at: StepSizes) -> Ladders:
    """Allow the next two distances that the room has, and then any."""
    return [[*[each for each in at.spans() if each > distance][:2], None]]
