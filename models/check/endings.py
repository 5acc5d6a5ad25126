"""Works out what each possible last round would cost, for the director who must stop early."""

from collections.abc import Iterator
from typing import NamedTuple

from movesmith.models.check.matches import matches
from movesmith.models.movement import Movement, itineraries, timetable_of, units_still_here


class Ending(NamedTuple):
    """An Ending is how things stand if play stops after one round."""

    round: int
    minute: int  # by the movement's clock
    fewest_boards: int  # played by a pair who are still here
    most_boards: int
    half_played: int  # matches, which cannot be scored


def endings(movement: Movement) -> Iterator[Ending]:
    """Yield an ending for each round, from the last one played, or the first, to the end."""
    routes = [itineraries(movement)[pair] for pair in units_still_here(movement)]
    for last, _, minute in timetable_of(movement):
        if last is None or last < movement.history:
            continue
        boards = [sum(len(s.boards) for s in route if s.round <= last) for route in routes]
        half_played = [match for match in matches(movement) if last in match.open_rounds]
        yield Ending(last, minute, min(boards), max(boards), len(half_played))
