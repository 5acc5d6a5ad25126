"""Choose who sits where in an individual, with as few changes to its seatings as can be found.

The solver chooses the four players at each table, and their seats are then chosen here.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations

from movesmith.models.limits import Limits
from movesmith.models.movement import Seating, numbers_at, with_numbers
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.standalone.seat_individuals import (
    FoursomesModel,
    SeatingCosts,
    TableOption,
)
from movesmith.solver.effort import Effort

MOST_SECONDS = 10.0


def reseat_players(
    options: Sequence[TableOption],
    players: Sequence[Who],
    played: Sequence[Seating],
    limits: Limits,
    costs: SeatingCosts,
    effort: Effort,
    newcomers: Iterable[Who] = (),
) -> dict[int, Seating] | None:
    """Return the seating for each item that is played, or None if nothing is found in time.

    At a table that has the same four players, everybody keeps their seat. At any other, as many
    keep theirs as can without repeating a partnership.
    """
    model = FoursomesModel(options, players, played, limits)
    for who in newcomers:
        model.give_a_seat_to(who)
    chosen = model.cheapest(costs, effort.within(MOST_SECONDS).runner(), effort.seed)
    if chosen is None:
        return None
    unchanged = [
        option.seating for option, four in chosen if set(four) == set(numbers_at(option.seating))
    ]
    partnerships = {each for seating in (*played, *unchanged) for each in _partnerships(seating)}
    seatings = {}
    for option, four in chosen:
        seating = option.seating
        if set(four) != set(numbers_at(seating)):
            seating = _in_the_best_seats(seating, four, partnerships)
            partnerships |= _partnerships(seating)
        seatings[option.item] = seating
    return seatings


def changed_seats(old: Seating, new: Seating) -> int:
    return sum(
        before != after for before, after in zip(numbers_at(old), numbers_at(new), strict=True)
    )


def _partnerships(seating: Seating) -> set[tuple[int, frozenset[int]]]:
    """Return the two partnerships at a table, each with its section."""
    north, south, east, west = numbers_at(seating)
    return {
        (seating.section, frozenset((north, south))),
        (seating.section, frozenset((east, west))),
    }


def _in_the_best_seats(
    old: Seating, four: Iterable[int], partnerships: set[tuple[int, frozenset[int]]]
) -> Seating:
    def drawbacks(new: Seating) -> tuple[int, int, Seating]:
        return len(_partnerships(new) & partnerships), changed_seats(old, new), new

    return min((with_numbers(old, order) for order in permutations(four)), key=drawbacks)
