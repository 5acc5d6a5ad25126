"""What each possible last round would cost, for the director who must stop early."""

from collections.abc import Iterator
from typing import NamedTuple

from movesmith.models.check.matches import matches
from movesmith.models.movement import Movement, itineraries, pairs_of, round_lengths, still_here


class Ending(NamedTuple):
    round: int
    minute: int  # by the movement's clock
    fewest_boards: int  # played by a pair who are still here
    most_boards: int
    half_played: int  # matches, which cannot be scored


def endings(movement: Movement) -> Iterator[Ending]:
    """From the last round played, or the first, to the end."""
    routes = [itineraries(movement)[p] for e in still_here(movement) for p in pairs_of(movement, e)]
    slots = movement.clock.timetable(dict(enumerate(round_lengths(movement), 1)), movement.breaks)
    for last, minute in (
        (s.round, s.end) for s in slots if s.round and s.round >= movement.history
    ):
        boards = [sum(len(s.boards) for s in route if s.round <= last) for route in routes]
        open_ = sum(last in match.open_rounds for match in matches(movement))
        yield Ending(last, minute, min(boards), max(boards), open_)
