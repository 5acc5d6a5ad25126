"""An attempt at a new movement: one problem, one symmetry, one budget."""

import numpy as np
from ortools.sat.python import cp_model

from movesmith.solver.cpsat.encodings import interchangeable, state_rules
from movesmith.solver.cpsat.from_orbits import OrbitModel
from movesmith.solver.cpsat.orbits import Orbits, orbits_of
from movesmith.solver.cpsat.plain_calls import minimise_odd_calls
from movesmith.solver.cpsat.symmetry import Symmetry
from movesmith.solver.cpsat.tables import home_tables_plan, seated_plan
from movesmith.solver.cpsat.task import Result, Task
from movesmith.solver.problem import Problem


class Attempt(Task):
    def __init__(self, problem: Problem, symmetry: Symmetry, budget: float, seed: int) -> None:
        super().__init__(budget, seed)
        self.problem, self.symmetry = problem, symmetry
        self._by_calls = symmetry.by_calls and problem.shape.home_tables

    @property
    def admits_all(self) -> bool:
        """Whether its failure is a proof. A phantom has to play boards here, as no sit-out does."""
        return self.symmetry.order == 1 and self.problem.phantom is None

    def orbits(self) -> Orbits:
        problem, orbits = self.problem, orbits_of(self.symmetry)
        ns_apart, ew_apart = orbits.ns[0] < problem.strangers, orbits.ew[0] < problem.strangers
        orbits = orbits.only(
            ns_apart != ew_apart if problem.shape.winners == 2 else ~(ns_apart & ew_apart)
        )
        if self.symmetry.order == 1:
            orbits = _with_the_first_settled(problem, orbits)
        return orbits.on_each_copy(problem.copies) if problem.copies_placed else orbits

    def build(self) -> cp_model.CpModel:
        state_rules(model := OrbitModel(self.problem, self.orbits(), self.pause))
        self._model = model
        if self._by_calls:
            minimise_odd_calls(model)
        return model.cp

    def ruled_out(self) -> bool:
        """A split field is rare, so the rule against it is stated only for splits that occur."""
        model, problem = self._model, self.problem
        everybody = set(range(problem.entrants)) - {problem.phantom}
        meetings = [
            everybody & {ns, ew} for _, ns, ew, *_ in model.solution(self.solver).seatings()
        ]
        group: set[int] = set()
        reached = {min(everybody)}
        while reached != group:
            group, reached = reached, reached.union(*(each for each in meetings if each & reached))
        if group == everybody or problem.rounds == 1:
            return False
        view, inside, outside = model.view(), list(group), list(everybody - group)
        leaving = np.isin(view.ns, inside) & np.isin(view.ew, outside)
        links = np.flatnonzero(leaving.any(axis=0)).tolist()
        model.cp.add_bool_or(view.literals[each] for each in links)
        return True

    def found(self, work: float, *, optimal: bool) -> Result:
        model, problem = self._model, self.problem
        del self._model
        chosen = model.solution(self.solver)
        return Result(
            "found",
            home_tables_plan(chosen) if problem.shape.home_tables else seated_plan(problem, chosen),
            work,
            tables=model.floor.tables(self.solver) if problem.floor else None,
            fewest_odd_calls=round(self.solver.objective_value)
            if self._by_calls and optimal
            else None,
        )


class MitchellAttempt(Attempt):
    """Pairs move as in a Mitchell, up one table with perhaps a skip; only the boards are sought.

    If `reflected`, table -t plays the evening of table t backwards, which halves the model.
    """

    def __init__(
        self, problem: Problem, skip_after: int, reflected: bool, budget: float, seed: int
    ) -> None:
        identity = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        super().__init__(problem, identity, budget, seed)
        self.skip_after, self.reflected = skip_after, reflected

    @property
    def admits_all(self) -> bool:
        return False

    def orbits(self) -> Orbits:
        tables, rounds, sets = shape = self.problem.tables, self.problem.rounds, self.problem.sets
        ns, in_round, on_set = np.indices(shape).reshape(3, 1, -1)
        if self.reflected:
            images = [-ns % tables, rounds - 1 - in_round, sets - 1 - on_set]
            ns, in_round, on_set = np.hstack([[ns, in_round, on_set], images])
            first = np.argmin(np.ravel_multi_index((ns, in_round, on_set), shape), axis=0) == 0
            ns, in_round, on_set = ns[:, first], in_round[:, first], on_set[:, first]
        ew = tables + (ns - in_round - (in_round >= self.skip_after)) % tables
        both_ways = [(ns, ew), (ew, ns), (in_round, in_round), (on_set, on_set)]
        orbits = Orbits.of(*map(np.hstack, both_ways))
        alone = np.maximum(orbits.times(orbits.ns, orbits.set), orbits.times(orbits.ew, orbits.set))
        met_twice = (
            (orbits.set != orbits.set[0])
            & (orbits.ns == orbits.ns[0])
            & (orbits.ew == orbits.ew[0])
        )
        return orbits.only((alone == 1) & ~met_twice.any(axis=0))


def _with_the_first_settled(problem: Problem, orbits: Orbits) -> Orbits:
    """Settle whatever the limits leave free to be renumbered.

    Let entrant 0 play set r in round r, and meet its opponents in order. Where it has an EW pair
    too, the order in which they meet them is then a permutation, whose cycles can be made to run
    upwards by renumbering the rounds of each stanza.
    """
    free = interchangeable(problem.to_encode)
    ns, ew, in_round, on_set = orbits.ns[0], orbits.ew[0], orbits.round[0], orbits.set[0]
    first, keep = (ns == 0) | ((ew == 0) & (problem.sides > 1)), np.full(len(orbits), True)
    if "sets" in free:
        keep &= ~first | (on_set == in_round)
    if "entrants" in free:
        keep &= ~first | (ns + ew == in_round + max(problem.strangers, 1))
    if {"entrants", "rounds"} <= free and problem.sides == 1:
        keep &= (ew != 0) | (ns <= in_round + 2)
    return orbits.only(keep)
