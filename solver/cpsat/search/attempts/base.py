"""An attempt at a new movement: one problem, one symmetry, one budget."""

from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from movesmith.models.limits import distances_of
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.excess import minimise_excesses
from movesmith.solver.cpsat.model.odd_calls import minimise_odd_calls
from movesmith.solver.cpsat.model.variables.factor_model import FactorModel
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.model.variables.pair_factor_model import PairFactorModel
from movesmith.solver.cpsat.model.variables.seat_routes import has_few_routes
from movesmith.solver.cpsat.or_tools import CpModel
from movesmith.solver.cpsat.search.attempts.cycle_numbering import number_the_cycles
from movesmith.solver.cpsat.search.attempts.plan_from_orbits import plan_from_orbits
from movesmith.solver.cpsat.search.attempts.symmetry_breaking import (
    break_symmetry,
    is_in_standard_order,
)
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits, orbits_of
from movesmith.solver.cpsat.task import Result, Task
from movesmith.solver.local_search.place_tables import place_tables
from movesmith.solver.problem import Problem


class Attempt(Task):
    """An Attempt seeks a movement that has the symmetry, with a literal for each orbit."""

    # With no symmetry prescribed, it fixes whatever is free to be renumbered.
    fixes_numbering = True
    # Under a symmetry, it fixes which cycle is which and where each starts. That suits only an
    # attempt that has no objective, and no constraints of its own.
    numbers_cycles = False
    # With own boards, each meeting has a set to itself, and the real sets are chosen apart.
    own_boards = False
    # With no symmetry prescribed and short walks, it has the variables of `SeatRoutes` too.
    follows_seats = True

    def __init__(self, problem: Problem, symmetry: Symmetry, budget: float, seed: int) -> None:
        super().__init__(budget, seed)
        self.problem = problem
        self.symmetry = symmetry
        self.seed = seed
        # These limits on distances may be exceeded, as seldom as can be. The problem's are looser.
        self.soft_limits: dict[str, float] = {}
        self.soft_rounds: Container[int] = range(problem.rounds)  # in or after which they may be
        self.splits: list[frozenset[int]] = []  # of the field, that solutions were rejected for
        # Calls are minimised over whole seatings, for teams who have no room to keep to.
        self._minimises_calls = (
            symmetry.by_calls
            and problem.shape.home_tables
            and not problem.room
            and not self.own_boards
        )
        # Symmetric movements for pairs are plentiful, and found sooner by leaving a dead end.
        self.solver.parameters.use_phase_saving = problem.sides == 1 or symmetry.order == 1

    @property
    def is_exhaustive(self) -> bool:
        """Return whether its model has every movement with its symmetry."""
        return True

    def recipe(self) -> Callable[[], "Attempt"]:
        """Return a function that makes a fresh attempt with this model, for a written proof.

        A subclass that takes other arguments must pass them on here.
        """
        return partial(type(self), self.problem, self.symmetry, self.budget, self.seed)

    @property
    def model(self) -> OrbitModel:
        """This is the model that `build` made."""
        return self._model

    def all_orbits(self) -> Orbits:
        """Return the orbits of seatings, before the problem rules any out."""
        if self.own_boards:
            return orbits_of(self.symmetry, own_boards=True)
        orbits = orbits_of(self.symmetry)
        phantom = self.problem.phantom
        if phantom is None:
            return orbits
        # A sit-out has a set of its own, which is not in the box.
        on_own_boards = orbits_of(self.symmetry, own_boards=True)
        sit_outs = on_own_boards.select(on_own_boards.involve(phantom))
        return orbits.select(~orbits.involve(phantom)).followed_by(sit_outs)

    def orbits(self) -> Orbits:
        """Return the orbits among which the model chooses, each with its table."""
        orbits = self.all_orbits()
        self.check_stop()
        orbits = _with_tables(self.problem, _of_those_who_may_meet(self.problem, orbits))
        self.check_stop()
        if self.fixes_numbering and self.symmetry.order == 1:
            orbits = orbits.select(is_in_standard_order(self.problem, orbits))
        return orbits

    def places(self) -> Sequence[int] | None:
        """Return where in the room the tables stand, or None if the model is to choose."""
        problem, symmetry = self.problem, self.symmetry
        if problem.roaming or symmetry.order == 1:
            return range(problem.tables_laid)
        if not (problem.room and symmetry.is_rotation):
            return None
        limits = (distances_of(problem.limits) | self.soft_limits).values()
        return place_tables(symmetry.turns, problem.room, limits, np.random.default_rng(self.seed))

    def new_model(self) -> OrbitModel:
        orbits = self.orbits()
        if self.problem.copies_placed:
            orbits = orbits.repeated_for_each("copy", self.problem.copies)
        return OrbitModel(self.problem, orbits, self.check_stop, self.places())

    def build(self) -> CpModel:
        model = self.new_model()
        add_constraints(model)
        if self._minimises_calls:
            minimise_odd_calls(model)
        if self.soft_limits:
            minimise_excesses(model, self.soft_limits, self.soft_rounds)
        if self.follows_seats and self.symmetry.order == 1 and has_few_routes(self.problem):
            _ = model.seat_routes
        if self.fixes_numbering and self.symmetry.order == 1:
            break_symmetry(model)
        elif self.numbers_cycles:
            number_the_cycles(model, self.symmetry)
        if self.soft_limits:
            self.end_before_the_deadline()
        self._model = model
        return model.cp

    def reject_solution(self) -> bool:
        """Reject a split field. That is rare, so it is forbidden only for the splits that occur."""
        model, problem = self._model, self.problem
        everybody = set(range(problem.entrants)) - {problem.phantom}
        seatings = model.chosen_orbits(self.solver).seatings()
        meetings = [everybody & {ns, ew} for _, _, ns, ew, *_ in seatings]
        group = connected_to(min(everybody), meetings)
        if group == everybody or problem.rounds == 1:
            return False
        self.forbid_split(group)
        return True

    def forbid_split(self, group: Collection[int]) -> None:
        """Demand that one of these entrants meets one of the rest."""
        model, view = self._model, self._model.view()
        rest = set(range(self.problem.entrants)) - {self.problem.phantom, *group}
        across = np.isin(view.ns, list(group)) & np.isin(view.ew, list(rest))
        with model.cp.group("one field"):
            model.cp.add_bool_or(view.literals_for(across))
        self.splits.append(frozenset(group))

    def read_solution(self, work: float, *, optimal: bool) -> Result:
        model = self._model
        del self._model  # it is large, and the attempt may be kept
        plan = plan_from_orbits(self.problem, model.chosen_orbits(self.solver))
        fewest_odd_calls = None
        if self._minimises_calls and optimal:
            fewest_odd_calls = round(self.solver.response.objective_value)
        return Result("found", plan, work, model.chosen_places(self.solver), fewest_odd_calls)


class FactorAttempt(Attempt):
    """A FactorAttempt uses the model in which each seating is the product of three choices."""

    own_boards = True

    def new_model(self) -> OrbitModel:
        meetings = self.orbits()
        has_no_tables_yet = self.problem.shape.sits_either_way and not self.problem.room
        layout = PairFactorModel if has_no_tables_yet else FactorModel
        return layout(self.problem, self.symmetry, meetings, self.check_stop, self.places())


def _of_those_who_may_meet(problem: Problem, orbits: Orbits) -> Orbits:
    """Drop the orbits in which two strangers meet; or, with two winners, two of the rest."""
    ns_is_stranger = orbits.ns[0] < problem.strangers
    ew_is_stranger = orbits.ew[0] < problem.strangers
    if problem.shape.winners == 2:
        return orbits.select(ns_is_stranger != ew_is_stranger)
    return orbits.select(~(ns_is_stranger & ew_is_stranger))


def _with_tables(problem: Problem, orbits: Orbits) -> Orbits:
    """Put each seating at every table that it may have. A sit-out is at one beyond them all."""
    if problem.roaming:
        orbits = orbits.repeated_for_each("table", problem.tables_laid)
    elif problem.sides > 1:
        orbits = replace(orbits, table=np.minimum(orbits.ns, orbits.ew))
    if problem.phantom is None:
        return orbits
    if problem.roaming:  # a sit-out is wanted once, and not once for each table
        orbits = orbits.select(~orbits.involve(problem.phantom) | (orbits.table[0] == 0))
    is_sit_out = orbits.involve(problem.phantom)
    return replace(orbits, table=np.where(is_sit_out, problem.entrants, orbits.table))


def connected_to(entrant: int, meetings: list[set[int]]) -> set[int]:
    """Return the entrant, and everybody to whom a chain of meetings links them."""
    group: set[int] = set()
    reached = {entrant}
    while reached != group:
        group = reached
        reached = group.union(*(each for each in meetings if each & group))
    return group
