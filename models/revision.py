"""The public answer to a repair or a re-plan."""

from dataclasses import dataclass, field

from movesmith.models.movement import Movement
from movesmith.models.results import Status


@dataclass(frozen=True, kw_only=True)
class Revision:
    """The answer to a repair or a re-plan."""

    status: Status
    movement: Movement | None = None
    changes: tuple[str, ...] = ()  # in words; none where nothing needed changing
    equally_small: tuple[str, ...] = ()  # some other repairs of the same size
    new_cards: tuple[tuple[int, int], ...] = ()  # (section, table)
    optimality: str = ""
    reason: str = ""  # why there is no movement
    scoring: tuple[str, ...] = ()  # what to change in the scoring program
    alternatives: tuple[Movement, ...] = ()  # other plans
    trades: tuple[str, ...] = ()  # what each does, gains and costs, in words
    _alternatives: tuple["Revision", ...] = field(default=(), repr=False, compare=False)
    _is_plan: bool = field(default=False, repr=False, compare=False)
