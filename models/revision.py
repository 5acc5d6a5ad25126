"""The answer to a repair or a re-plan."""

from dataclasses import dataclass

from movesmith.models.movement import Movement
from movesmith.models.outcome import Status


@dataclass(frozen=True, kw_only=True)
class Revision:
    status: Status
    movement: Movement | None = None
    changes: tuple[str, ...] = ()  # in words; none where nothing needed changing
    equally_small: tuple[str, ...] = ()  # some other repairs of the same size
    new_cards: tuple[tuple[int, int], ...] = ()  # (section, table)
    optimality: str = ""
    reason: str = ""  # why there is no movement
