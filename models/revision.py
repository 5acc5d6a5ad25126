"""The public answer to a repair or a re-plan, in words."""

from dataclasses import dataclass, field
from typing import NamedTuple

from movesmith.models.movement import Movement
from movesmith.models.results import Status


class OtherPlan(NamedTuple):
    """An OtherPlan is an alternative to the first plan, with what it gains and what it costs."""

    plan: "Revision"
    summary: str  # all that it does, though not what has happened
    gains_and_costs: str

    @property
    def trade(self) -> str:
        """The summary, the gains and the costs make one paragraph."""
        return f"{self.summary} {self.gains_and_costs}"


@dataclass(frozen=True, kw_only=True)
class Revision:
    """A Revision is the answer to a repair or a re-plan."""

    status: Status
    movement: Movement | None = None
    changes: tuple[str, ...] = ()  # in words; none where nothing needed changing
    equally_small: tuple[str, ...] = ()  # some other repairs of the same size
    new_cards: tuple[tuple[int, int], ...] = ()  # (section, table)
    optimality: str = ""
    reason: str = ""  # why there is no movement
    scoring: tuple[str, ...] = ()  # what to change in the scoring program
    costs: tuple[str, ...] = ()  # such as new sit-outs, in sentences
    # These two are derived from the other plans.
    alternatives: tuple[Movement, ...] = field(init=False)
    trades: tuple[str, ...] = field(init=False)  # what each does, gains and costs, in words
    _other_plans: tuple[OtherPlan, ...] = field(default=(), repr=False)
    _for_the_director: tuple[str, ...] = field(default=(), repr=False)  # changes not said aloud
    # The rounds of earlier sessions, if the plan counts its own from the start of one session.
    _rounds_before: int = field(default=0, repr=False, compare=False)
    _is_plan: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        plans = self._other_plans
        movements = tuple(each.plan.movement for each in plans if each.plan.movement)
        object.__setattr__(self, "alternatives", movements)
        object.__setattr__(self, "trades", tuple(each.trade for each in plans))
