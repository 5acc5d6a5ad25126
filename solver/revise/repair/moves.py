"""These are the kinds of change that a repair may make to each shape of event.

The solver is imported only when a move needs it, since a heading or a call is mended without it.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.models.shape import Shape
from movesmith.solver.effort import Effort
from movesmith.solver.revise.repair.seat_repairs import SeatRepairs


class RepairMoves(NamedTuple):
    """These are the moves that suit one shape. Any shape may have a heading changed."""

    changes_calls: bool
    change_seats: Callable[[Movement, Limits, Collection[str], Effort], SeatRepairs]


def moves_for(shape: Shape) -> RepairMoves:
    """Return the moves for that shape. An individual has no line that a call could move."""
    if shape.changes_partners:
        return RepairMoves(changes_calls=False, change_seats=_change_players)
    return RepairMoves(changes_calls=True, change_seats=_change_pairs)


def _change_pairs(
    movement: Movement, limits: Limits, allow: Collection[str], effort: Effort
) -> SeatRepairs:
    from movesmith.solver.revise.repair.pairs import PairRepairer

    return PairRepairer(movement, limits, allow, effort).smallest_repairs()


def _change_players(
    movement: Movement, limits: Limits, allow: Collection[str], effort: Effort
) -> SeatRepairs:
    from movesmith.solver.revise.repair.players import change_players

    return change_players(movement, limits, allow, effort)
