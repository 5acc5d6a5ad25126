"""The valid movement nearest to a given one, with some seatings fixed.

Repair and re-planning differ only in the seatings that they offer, and in what each costs.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ortools.sat.python import cp_model

from movesmith.models.movement import Seating, units_at
from movesmith.models.shape import Unit, shape_of
from movesmith.solver.cpsat.encodings import state_rules
from movesmith.solver.cpsat.from_list import Chosen, Ground, ListModel
from movesmith.solver.cpsat.task import Result, Task


class Proposal(NamedTuple):
    seating: Seating
    cost: int  # negative for a gain
    item: int | None = None  # the old seating that it would stand for; each has at most one


@dataclass(frozen=True)
class Offer:
    """One question for the solver: which of these seatings to have."""

    options: Sequence[Proposal]
    fixed: Collection[Seating] = ()
    dropping: Sequence[int | None] = ()  # for each item, the cost of having none; None forbids it
    begun: Mapping[Seating, int | None] = field(default_factory=dict)  # the same, for voiding
    cards: Collection[Seating] = ()  # as they were printed
    card_cost: int = 0
    rounds_due: Mapping[Unit, int] = field(default_factory=dict)
    repeat_cost: int = 0  # for a pair's second sit-out; later ones cost more
    on_a_set: int | None = None  # the most tables, in a round, on one copy
    hint: Collection[Seating] = ()
    unlike: Sequence[Collection[Proposal]] = ()  # earlier answers
    most: int | None = None  # cost


@dataclass(frozen=True)
class Nearest:
    chosen: list[Proposal]
    void: frozenset[Seating]
    cost: int
    proved: bool  # that nothing on offer costs less


class Past:
    """The rounds already played: never judged, but never repeated."""

    def __init__(self, ground: Ground) -> None:
        movement = self.movement = ground.movement
        self._rematches = "rematch" not in ground.shape.rules
        self.seatings = [each for each in movement.seatings if each.round <= movement.history]
        self.boards: dict[Unit, set[int]] = defaultdict(set)
        for seating in self.seatings:
            for pair in units_at(movement, seating):
                self.boards[pair].update(seating.boards)
        times = Counter(frozenset(units_at(movement, each)) for each in self.seatings)
        self.met = {two for two, n in times.items() if n >= ground.shape.meetings}  # often enough
        self._halves = Counter((each.section, each.ns, each.ew) for each in self.seatings)

    @property
    def open_halves(self) -> list[Seating]:
        halves = self.seatings if shape_of(self.movement).has_matches else []
        waiting = (s for s in halves if not s.void and not self._halves[s.section, s.ew, s.ns])
        return list({(s.section, s.ns, s.ew): s for s in waiting}.values())

    def allows(self, seating: Seating) -> bool:
        pairs = units_at(self.movement, seating)
        new = self._rematches or frozenset(pairs) not in self.met
        return new and all(self.boards[pair].isdisjoint(seating.boards) for pair in pairs)


class NearestTask(Task):
    def __init__(
        self, ground: Ground, offer: Offer, budget: float, seed: int, *, few_changes: bool
    ) -> None:
        super().__init__(budget, seed)
        self.ground, self.offer = ground, offer
        self.nearest: Nearest | None = None
        settings = self.solver.parameters
        settings.initial_polarity = type(settings).POLARITY_FALSE
        # Cores find a small change at once; the relaxation bounds how much can be played.
        settings.optimize_with_core = few_changes
        settings.linearization_level = 0 if few_changes else 2

    def build(self) -> cp_model.CpModel:
        ground, offer = self.ground, self.offer
        model = ListModel(ground, (each.seating for each in offer.options), offer.begun, self.pause)
        state_rules(model)
        self._choices, self._begun, cp = model.chosen, model.begun, model.cp
        literals = [literal for _, literal in self._choices]
        cp.add_bool_and([literal for seating, literal in self._choices if seating in offer.fixed])
        for earlier in map(set, offer.unlike):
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
        kept = [(items[item], cost) for item, cost in enumerate(offer.dropping)]
        for ways, cost in (*kept, *(([x], offer.begun[half]) for half, x in self._begun)):
            lost = [] if cost is None else [cp.new_bool_var("")]
            cp.add_exactly_one(*ways, *lost)
            terms += [(each, cost or 0) for each in lost]
        terms += [(each, offer.card_cost) for each in _changed_cards(cp, offer, self._choices)]
        terms += [(each, offer.repeat_cost) for each in self._repeated_sit_outs(cp)]
        total = cp_model.LinearExpr.weighted_sum([x for x, _ in terms], [cost for _, cost in terms])
        if offer.most is not None:
            cp.add(total <= offer.most)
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
        self.nearest = Nearest(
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
    cp: cp_model.CpModel, offer: Offer, choices: list[Chosen]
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
