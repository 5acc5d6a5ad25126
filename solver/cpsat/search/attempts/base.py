"""An attempt at a new movement: one problem, one symmetry, one budget."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from movesmith.models.limits import distances_of
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.limits.encodings import interchangeable
from movesmith.solver.cpsat.model.odd_calls import minimise_odd_calls
from movesmith.solver.cpsat.model.variables.factor_model import FactorModel
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.search.attempts.plan_from_orbits import plan_from_orbits
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits, orbits_of
from movesmith.solver.cpsat.task import Result, Task
from movesmith.solver.local_search.place_tables import place_tables
from movesmith.solver.problem import Problem


class Attempt(Task):
    settles = True  # whatever is free to be renumbered, where there is no symmetry
    own_boards = False  # each meeting has a set to itself, and the real sets are chosen apart

    def __init__(self, problem: Problem, symmetry: Symmetry, budget: float, seed: int) -> None:
        super().__init__(budget, seed)
        self.problem, self.symmetry, self.seed = problem, symmetry, seed
        is_plain = problem.shape.home_tables and not (problem.room or self.own_boards)
        self._by_calls = symmetry.by_calls and is_plain  # they are minimised over whole seatings
        # Symmetric movements for pairs are plentiful, and found sooner by leaving a dead end.
        self.solver.parameters.use_phase_saving = problem.sides == 1 or symmetry.order == 1

    @property
    def is_whole(self) -> bool:
        """Whether it has every movement with its symmetry."""
        return True

    def seatings(self) -> Orbits:
        """A sit-out has a set of its own, which is not in the box."""
        if self.own_boards:
            return orbits_of(self.symmetry, own_boards=True)
        orbits, phantom = orbits_of(self.symmetry), self.problem.phantom
        if phantom is None:
            return orbits
        own = orbits_of(self.symmetry, own_boards=True)
        return orbits.only(~_with(phantom, orbits)).joined(own.only(_with(phantom, own)))

    def orbits(self) -> Orbits:
        problem, orbits = self.problem, self.seatings()
        self.pause()
        ns_apart, ew_apart = orbits.ns[0] < problem.strangers, orbits.ew[0] < problem.strangers
        orbits = orbits.only(
            ns_apart != ew_apart if problem.shape.winners == 2 else ~(ns_apart & ew_apart)
        )
        if problem.roaming:
            orbits = orbits.on_each("table", problem.tables_laid)
        elif problem.sides > 1:
            orbits = replace(orbits, table=np.minimum(orbits.ns, orbits.ew))
        if problem.phantom is not None:
            sit_out = _with(problem.phantom, orbits)
            once = ~sit_out | (orbits.table[0] == 0) | (not problem.roaming)
            orbits = replace(orbits, table=np.where(sit_out, problem.entrants, orbits.table))
            orbits = orbits.only(once)
        self.pause()
        if self.settles and self.symmetry.order == 1:
            orbits = orbits.only(_is_in_order(problem, orbits))
        return orbits

    def places(self) -> Sequence[int] | None:
        """Where in the room the tables stand, unless the model is to choose."""
        problem, symmetry = self.problem, self.symmetry
        if problem.roaming or symmetry.order == 1:
            return range(problem.tables_laid)
        if not (problem.room and symmetry.is_rotation):
            return None
        limits, random = distances_of(problem.limits).values(), np.random.default_rng(self.seed)
        return place_tables(symmetry.turns, problem.room, limits, random)

    def new_model(self) -> OrbitModel:
        problem, orbits = self.problem, self.orbits()
        orbits = orbits.on_each("copy", problem.copies) if problem.copies_placed else orbits
        return OrbitModel(problem, orbits, self.pause, self.places())

    def build(self) -> cp_model.CpModel:
        add_constraints(model := self.new_model())
        self._model = model
        if self._by_calls:
            minimise_odd_calls(model)
        if self.settles and self.symmetry.order == 1:
            _runs_forwards(model)
        return model.cp

    def ruled_out(self) -> bool:
        """A split field is rare, so the rule against it is stated only for splits that occur."""
        model, problem = self._model, self.problem
        everybody = set(range(problem.entrants)) - {problem.phantom}
        meetings = [
            everybody & {ns, ew} for _, _, ns, ew, *_ in model.solution(self.solver).seatings()
        ]
        group: set[int] = set()
        reached = {min(everybody)}
        while reached != group:
            group, reached = reached, reached.union(*(each for each in meetings if each & reached))
        if group == everybody or problem.rounds == 1:
            return False
        view, inside, outside = model.view(), list(group), list(everybody - group)
        leaving = np.isin(view.ns, inside) & np.isin(view.ew, outside)
        model.cp.add_bool_or(view.among(leaving))
        return True

    def found(self, work: float, *, optimal: bool) -> Result:
        model, problem = self._model, self.problem
        del self._model
        return Result(
            "found",
            plan_from_orbits(problem, model.solution(self.solver)),
            work,
            tables=model.tables(self.solver),
            fewest_odd_calls=round(self.solver.objective_value)
            if self._by_calls and optimal
            else None,
        )


class FactorAttempt(Attempt):
    """With each seating as the product of three choices."""

    own_boards = True

    def new_model(self) -> OrbitModel:
        return FactorModel(self.problem, self.symmetry, self.orbits(), self.pause, self.places())


def _with(entrant: int, orbits: Orbits) -> NDArray[np.bool_]:
    """Of an entrant whom the symmetry fixes."""
    return np.asarray((orbits.ns[0] == entrant) | (orbits.ew[0] == entrant))


def _is_in_order(problem: Problem, orbits: Orbits) -> NDArray[np.bool_]:
    """Settle whatever the limits leave free to be renumbered.

    Let entrant 0 play set r in round r, and meet its opponents in order. Where it has an EW pair
    too, the order in which they meet them is then a permutation, whose cycles can be made to run
    upwards by renumbering the rounds of each stanza. In a room, only the first round can be.
    """
    free, keep = interchangeable(problem.to_encode), np.full(len(orbits), True)
    ns, ew, in_round, on_set, _, table = (column[0] for column in orbits.columns)
    first, own_boards = (ns == 0) | ((ew == 0) & (problem.sides > 1)), on_set >= problem.sets
    if problem.room:
        if problem.roaming and problem.shape.turning and not (problem.strangers or problem.wishes):
            keep &= (
                (in_round > 0) | (table == problem.entrants) | ((ns // 2 == table) & (ew == ns ^ 1))
            )
        return keep
    if problem.phantom is not None:  # entrant 0 may sit out, but the phantom's evening is regular
        first = _with(problem.phantom, orbits) & ("entrants" in free) & (not problem.strangers)
        return np.asarray(~first | (ns + ew - problem.phantom == in_round))
    if "sets" in free:
        keep &= ~first | own_boards | (on_set == in_round)
    if "entrants" in free:
        keep &= ~first | (ns + ew == in_round + max(problem.strangers, 1))
    if {"entrants", "rounds"} <= free and problem.sides == 1:
        keep &= (ew != 0) | (ns <= in_round + 2)
    return keep


def _runs_forwards(model: OrbitModel) -> None:
    """An evening in a room is as good backwards, so let table 1's first visitor be the lower."""
    problem, seats = model.problem, model.view()
    is_reversible = not (problem.evening.breaks or problem.wishes) and problem.rounds > 1
    if problem.room and problem.shape.home_tables and not problem.roaming and is_reversible:
        first, last = ((seats.ns[0] == 0) & (seats.round[0] == r) for r in (0, problem.rounds - 1))
        for early in np.flatnonzero(first).tolist():
            later = np.flatnonzero(last & (seats.ew[0] > seats.ew[0, early])).tolist()
            model.cp.add_bool_or([~seats.literals[early], *(seats.literals[e] for e in later)])
