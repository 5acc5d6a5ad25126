"""The valid movement that is nearest to a given one: the cheapest choice among some seatings.

Repair and re-planning differ only in the seatings that they offer, and in what each costs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from movesmith.models.movement import SEATINGS_IN_A_TRIANGLE, Seating, units_at
from movesmith.models.shape import Unit
from movesmith.solver.cpsat.existing.played_rounds import PlayedRounds
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.list_model import ListModel, Requirements
from movesmith.solver.cpsat.or_tools import CpModel, IntVar, LinearExpr, Literal, Parameters
from movesmith.solver.cpsat.task import Result, Task

Cost = tuple[IntVar, int]  # a variable, and its weight in the objective
DEAREST_SIT_OUT = 4  # a unit's sit-outs cost more and more, up to this one


class SeatingOption(NamedTuple):
    """A SeatingOption is a seating that the solver may choose, at a cost."""

    seating: Seating
    cost: int  # negative for a gain
    item: int | None = None  # the index of the old seating that it would stand for


@dataclass(frozen=True)
class NearestProblem:
    """A NearestProblem asks which of the `options` to have, so that the total cost is least."""

    options: Sequence[SeatingOption]
    fixed: Collection[Seating] = ()  # the options that must be chosen
    # Each item has at most one option. This is what it costs to have none; None forbids that.
    drop_costs: Sequence[int | None] = ()
    # This is what it costs to leave each open half's match unfinished; None forbids that.
    void_costs: Mapping[Seating, int | None] = field(default_factory=dict)
    cards: Collection[Seating] = ()  # as they were printed
    card_cost: int = 0  # for each table whose card changes
    rounds_due: Mapping[Unit, int] = field(default_factory=dict)  # for a unit that never sits out
    second_sit_out_cost: int = 0  # a unit's later ones cost more
    on_a_set: int | None = None  # the most tables, in a round, on one copy
    whole_triangles: bool = False  # a round has all six of a triangle's seatings, or none
    hint: Collection[Seating] = ()  # a solution to start from
    excluded_answers: Sequence[Collection[SeatingOption]] = ()
    max_cost: int | None = None


@dataclass(frozen=True)
class NearestSolution:
    """A NearestSolution is the cheapest choice that was found."""

    chosen: list[SeatingOption]
    void: frozenset[Seating]  # the open halves whose matches are left unfinished
    cost: int
    proved: bool  # whether nothing on offer costs less


class NearestTask(Task):
    """A NearestTask solves a NearestProblem, and leaves what it finds in `nearest`.

    `few_changes` says that the answer is expected to be close to the old movement.
    """

    def __init__(
        self,
        requirements: Requirements,
        problem: NearestProblem,
        budget: float,
        seed: int,
        *,
        few_changes: bool,
    ) -> None:
        super().__init__(budget, seed)
        self.requirements = requirements
        self.problem = problem
        self.nearest: NearestSolution | None = None
        parameters = self.solver.parameters
        parameters.initial_polarity = Parameters.POLARITY_FALSE
        # Cores find a small change at once; the relaxation bounds how much can be played.
        parameters.optimize_with_core = few_changes
        parameters.linearization_level = 0 if few_changes else 2

    def build(self) -> CpModel:
        problem = self.problem
        seatings = (option.seating for option in problem.options)
        model = ListModel(self.requirements, seatings, problem.void_costs, self.check_stop)
        add_constraints(model)
        self._open_halves = model.open_halves
        literals = (literal for _, literal in model.candidates)
        self._options = list(zip(problem.options, literals, strict=True))

        self._restrict_the_choice(model.cp)
        self._count_the_meetings_played(model.cp)
        costs = [
            *((literal, option.cost) for option, literal in self._options if option.cost),
            *self._costs_of_losses(model.cp),
            *self._costs_of_changed_cards(model.cp),
            *self._costs_of_sit_outs(model.cp),
        ]
        total = LinearExpr.weighted_sum([each for each, _ in costs], [cost for _, cost in costs])
        if problem.max_cost is not None:
            model.cp.add(total <= problem.max_cost)
        model.cp.minimize(total)
        if problem.hint:
            for seating, literal in model.candidates:
                model.cp.add_hint(literal, seating in problem.hint)
        return model.cp

    def read_solution(self, work: float, *, optimal: bool) -> Result:
        is_true = self.solver.boolean_value
        self.nearest = NearestSolution(
            chosen=[option for option, literal in self._options if is_true(literal)],
            void=frozenset(half for half, literal in self._open_halves if not is_true(literal)),
            cost=round(self.solver.response.objective_value),
            proved=optimal,
        )
        return Result("found", work=work)

    def _restrict_the_choice(self, cp: CpModel) -> None:
        """Keep what is fixed, exclude the earlier answers, and limit the tables on a set."""
        problem, options = self.problem, self._options
        cp.add_bool_and(literal for option, literal in options if option.seating in problem.fixed)
        for answer in map(set, problem.excluded_answers):
            cp.add_bool_or(~literal for option, literal in options if option in answer)
        if problem.on_a_set:
            tables_on_set = defaultdict(list)
            for (seating, _, _), literal in options:
                when = seating.round, seating.part == 2
                tables_on_set[when, seating.first_board, seating.copy].append(literal)
            for tables in tables_on_set.values():
                cp.add(sum(tables) <= problem.on_a_set)
        if problem.whole_triangles:
            in_triangle = defaultdict(list)
            for (seating, _, _), literal in options:
                if seating.part:
                    in_triangle[seating.round].append(literal)
            for seatings in in_triangle.values():
                cp.add(sum(seatings) == SEATINGS_IN_A_TRIANGLE * cp.new_bool_var())

    def _count_the_meetings_played(self, cp: CpModel) -> None:
        """Where pairs may meet several times, allow them only as many more as they have left."""
        shape, movement = self.requirements.shape, self.requirements.movement
        if shape.meetings == 1 or "rematch" not in shape.rules:
            return
        times_met = PlayedRounds(self.requirements).times_met
        meetings = defaultdict(list)
        for option, literal in self._options:
            meetings[frozenset(units_at(movement, option.seating))].append(literal)
        for two, literals in meetings.items():
            if times_met[two]:
                cp.add(sum(literals) <= shape.meetings - times_met[two])

    def _costs_of_losses(self, cp: CpModel) -> Iterator[Cost]:
        """Keep each old seating and each open half in one way, or else pay for losing it."""
        options_of_item = defaultdict(list)
        for option, literal in self._options:
            options_of_item[option.item].append(literal)
        at_stake = [
            *((options_of_item[item], cost) for item, cost in enumerate(self.problem.drop_costs)),
            *(([literal], self.problem.void_costs[half]) for half, literal in self._open_halves),
        ]
        for ways_to_keep, cost in at_stake:
            if cost is None:
                cp.add_exactly_one(ways_to_keep)
            else:
                is_lost = cp.new_bool_var()
                cp.add_exactly_one([*ways_to_keep, is_lost])
                yield is_lost, cost

    def _costs_of_changed_cards(self, cp: CpModel) -> Iterator[Cost]:
        if not self.problem.card_cost:
            return
        printed = set(self.problem.cards)
        # A table's card is unchanged if all of these hold.
        as_printed: dict[tuple[int, int], list[Literal | bool]] = defaultdict(list)
        for (seating, _, _), literal in self._options:
            unchanged = literal if seating in printed else ~literal
            as_printed[seating.section, seating.table].append(unchanged)
        for seating in printed.difference(option.seating for option in self.problem.options):
            as_printed[seating.section, seating.table].append(False)
        changed = [cp.new_bool_var() for _ in as_printed]
        for is_changed, conditions in zip(changed, as_printed.values(), strict=True):
            cp.add_bool_and(conditions, only_if=[~is_changed])
            yield is_changed, self.problem.card_cost

    def _costs_of_sit_outs(self, cp: CpModel) -> Iterator[Cost]:
        """Charge for a unit's sit-outs beyond its first, again beyond its second, and so on."""
        if not self.problem.rounds_due:
            return
        movement = self.requirements.movement
        seats = defaultdict(list)
        for option, literal in self._options:
            for unit in units_at(movement, option.seating):
                seats[unit].append(literal)
        for unit, due in self.problem.rounds_due.items():
            played = cp.new_int_var(0, movement.rounds + due)
            cp.add(played == sum(seats[unit]))
            for allowed in range(1, min(due, DEAREST_SIT_OUT)):
                excess = cp.new_int_var(0, due)
                cp.add(excess >= due - played - allowed)
                yield excess, self.problem.second_sit_out_cost
