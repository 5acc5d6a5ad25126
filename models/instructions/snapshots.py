"""Look at a schedule moment by moment, which is where `derive` starts."""

from collections.abc import Sequence
from typing import NamedTuple

from movesmith.models.check.sharing import Pool, pools_by_moment
from movesmith.models.errors import InputError
from movesmith.models.instructions.record import Seat
from movesmith.models.movement import Movement, moments, triangles, units_at
from movesmith.models.shape import Unit


class Snapshot(NamedTuple):
    """A Snapshot is all that the schedule shows of one moment: only what is being played."""

    round: int
    part: int
    seats: dict[Unit, Seat]
    tables: frozenset[int]  # those in play
    pools: Sequence[Pool]


class SeatedTwiceError(InputError):
    """The schedule has somebody in two seats at once, so no instructions can lead to it."""


def snapshots_of(movement: Movement, played: int) -> list[Snapshot]:
    """Return a snapshot of every moment. Only those after `played` rounds need be possible."""
    times = []
    for number in range(1, movement.rounds + 1):
        times += [(number, 1), (number, 2)] if number in triangles(movement) else [(number, 0)]
    directions = movement.shape.seats
    found = []
    for (number, part), seatings, pools in zip(
        times, moments(movement), pools_by_moment(movement), strict=True
    ):
        seats = {
            unit: Seat(seating.table, direction)
            for seating in seatings
            for unit, direction in zip(units_at(movement, seating), directions, strict=True)
        }
        tables = frozenset(seating.table for seating in seatings)
        is_possible = len(tables) == len(seatings) and len(seats) == len(directions) * len(tables)
        if number > played and not is_possible:
            raise SeatedTwiceError(f"round {number} has somebody, or some table, in play twice.")
        found.append(Snapshot(number, part, seats, tables, pools))
    return found
