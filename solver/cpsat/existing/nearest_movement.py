"""The valid movement nearest to a given one, with some seatings fixed.

Repair and re-planning differ only in the seatings that they offer, and in what each costs.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ortools.sat.python import cp_model

from movesmith.models.movement import Seating, units_at
from movesmith.models.shape import Unit
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.list_model import Chosen, ListModel, Requirements
from movesmith.solver.cpsat.task import Result, Task


class SeatingOption(NamedTuple):
    seating: Seating
    cost: int  # negative for a gain
    item: int | None = None  # the old seating that it would stand for; each has at most one


@dataclass(frozen=True)
class NearestProblem:
    """One question for the solver: which of these seatings to have."""

    options: Sequence[SeatingOption]
    fixed: Collection[Seating] = ()
    drop_costs: Sequence[int | None] = ()  # for each item, the cost of having none; None forbids it
    void_costs: Mapping[Seating, int | None] = field(default_factory=dict)  # the same, for voiding
    cards: Collection[Seating] = ()  # as they were printed
    card_cost: int = 0
    rounds_due: Mapping[Unit, int] = field(default_factory=dict)
    second_sit_out_cost: int = 0  # for a pair's second sit-out; later ones cost more
    on_a_set: int | None = None  # the most tables, in a round, on one copy
    hint: Collection[Seating] = ()
    excluded_answers: Sequence[Collection[SeatingOption]] = ()  # earlier answers
    max_cost: int | None = None


@dataclass(frozen=True)
class NearestSolution:
    chosen: list[SeatingOption]
    void: frozenset[Seating]
    cost: int
    proved: bool  # that nothing on offer costs less


class NearestTask(Task):
    def __init__(
        self,
        ground: Requirements,
        offer: NearestProblem,
        budget: float,
        seed: int,
        *,
        few_changes: bool,
    ) -> None:
        super().__init__(budget, seed)
        self.ground, self.offer = ground, offer
        self.nearest: NearestSolution | None = None
        settings = self.solver.parameters
        settings.initial_polarity = type(settings).POLARITY_FALSE
        # Cores find a small change at once; the relaxation bounds how much can be played.
        settings.optimize_with_core = few_changes
        settings.linearization_level = 0 if few_changes else 2

    def build(self) -> cp_model.CpModel:
        ground, offer = self.ground, self.offer
        model = ListModel(
            ground, (each.seating for each in offer.options), offer.void_costs, self.pause
        )
        add_constraints(model)
        self._choices, self._begun, cp = model.chosen, model.begun, model.cp
        literals = [literal for _, literal in self._choices]
        cp.add_bool_and([literal for seating, literal in self._choices if seating in offer.fixed])
        for earlier in map(set, offer.excluded_answers):
            cp.add_bool_or(
                [~x for each, x in zip(offer.options, literals, strict=True) if each in earlier]
            )
        for seating, literal in self._choices if offer.hint else ():
            cp.add_hint(literal, seating in offer.hint)

        crowds = defaultdict(list)
        for seating, literal in self._choices if offer.on_a_set else ():
            crowds[seating.round, seating.first_board, seating.copy].append(literal)
        for crowd in crowds.values():
            cp.add(sum(crowd) <= (offer.on_a_set or 0))

        terms = [
            (x, each.cost) for each, x in zip(offer.options, literals, strict=True) if each.cost
        ]
        items = defaultdict(list)
        for option, literal in zip(offer.options, literals, strict=True):
            items[option.item].append(literal)
        kept = [(items[item], cost) for item, cost in enumerate(offer.drop_costs)]
        for ways, cost in (*kept, *(([x], offer.void_costs[half]) for half, x in self._begun)):
            lost = [] if cost is None else [cp.new_bool_var("")]
            cp.add_exactly_one(*ways, *lost)
            terms += [(each, cost or 0) for each in lost]
        terms += [(each, offer.card_cost) for each in _changed_cards(cp, offer, self._choices)]
        terms += [(each, offer.second_sit_out_cost) for each in self._repeated_sit_outs(cp)]
        total = cp_model.LinearExpr.weighted_sum([x for x, _ in terms], [cost for _, cost in terms])
        if offer.max_cost is not None:
            cp.add(total <= offer.max_cost)
        cp.minimize(total)
        return cp

    def _repeated_sit_outs(self, cp: cp_model.CpModel) -> list[cp_model.IntVar]:
        plays = defaultdict(list)
        for seating, literal in self._choices if self.offer.rounds_due else ():
            for pair in units_at(self.ground.movement, seating):
                plays[pair].append(literal)
        excesses = []
        for pair, due in self.offer.rounds_due.items():
            played = cp.new_int_var(0, self.ground.movement.rounds + due, "")
            cp.add(played == sum(plays[pair]))
            for allowed in range(1, min(due, 4)):
                excesses.append(cp.new_int_var(0, due, ""))
                cp.add(excesses[-1] >= due - played - allowed)
        return excesses

    def found(self, work: float, *, optimal: bool) -> Result:
        value = self.solver.boolean_value
        self.nearest = NearestSolution(
            chosen=[
                each
                for each, (_, x) in zip(self.offer.options, self._choices, strict=True)
                if value(x)
            ],
            void=frozenset(seating for seating, each in self._begun if not value(each)),
            cost=round(self.solver.objective_value),
            proved=optimal,
        )
        return Result("found", work=work)


def _changed_cards(
    cp: cp_model.CpModel, offer: NearestProblem, choices: list[Chosen]
) -> list[cp_model.IntVar]:
    if not offer.card_cost:
        return []
    old, same = set(offer.cards), defaultdict[tuple[int, int], list[cp_model.LiteralT]](list)
    for seating, literal in choices:
        same[seating.section, seating.table].append(literal if seating in old else ~literal)
    for seating in old.difference(each for each, _ in choices):
        same[seating.section, seating.table].append(False)
    changed = [cp.new_bool_var("") for _ in same]
    for card, as_before in zip(changed, same.values(), strict=True):
        cp.add_bool_and(as_before).only_enforce_if(~card)
    return changed
