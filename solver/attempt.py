"""One run of CP-SAT: one problem, one symmetry, one budget."""

import logging
import time
from dataclasses import dataclass
from threading import Event
from typing import Literal

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.plan import Plan
from movesmith.solver.model import Model
from movesmith.solver.orbits import Orbits, orbits_of
from movesmith.solver.placement import Placement
from movesmith.solver.plain_calls import minimise_odd_calls
from movesmith.solver.problem import Problem
from movesmith.solver.room_rules import the_room_is_respected
from movesmith.solver.rules import RULES
from movesmith.solver.settings import new_solver
from movesmith.solver.symmetry import Symmetry
from movesmith.solver.tables import pairs_plan, teams_plan

LOG = logging.getLogger("movesmith.solver")
MEASURED = "built in %.4f s, solved in %.4f s: %d variables, %d constraints"
BUILD_WORK = 5e-6  # to build a model, for each literal and each constraint


class _StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Result:
    status: Literal["found", "none", "unknown"]  # "none": no movement has this symmetry
    plan: Plan | None = None
    work: float = 0.0  # in CP-SAT's deterministic seconds, so that runs repeat
    tables: list[int] | None = None  # where each of the plan's tables stands in the room
    fewest_odd_calls: int | None = None  # where the plan is proved to have the fewest


class Task:
    """A solve that another thread can stop."""

    def __init__(self, budget: float, seed: int) -> None:
        self.solver = new_solver(budget, seed)
        self._stopped = Event()

    def stop(self) -> None:
        """CP-SAT loses a stop sent just before it starts, so send it until `run` returns."""
        self._stopped.set()
        self.solver.stop_search()

    def pause(self) -> None:
        if self._stopped.is_set():
            raise _StoppedError

    def run(self) -> Result:
        start = time.perf_counter()
        try:
            model = self.build()
            self.pause()
        except _StoppedError:
            return Result("unknown")
        built = time.perf_counter()
        status = self.solver.solve(model)
        size = len(model.proto.variables), len(model.proto.constraints)
        LOG.debug(MEASURED, built - start, time.perf_counter() - built, *size)
        work = self.solver.deterministic_time + sum(size) * BUILD_WORK
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"invalid model: {model.validate()}")
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return self.found(work, optimal=status == cp_model.OPTIMAL)
        return Result("none" if status == cp_model.INFEASIBLE else "unknown", work=work)

    def build(self) -> cp_model.CpModel:
        raise NotImplementedError

    def found(self, work: float, *, optimal: bool) -> Result:
        raise NotImplementedError


class Attempt(Task):
    def __init__(self, problem: Problem, symmetry: Symmetry, budget: float, seed: int) -> None:
        super().__init__(budget, seed)
        self.problem, self.symmetry = problem, symmetry
        self._by_calls = symmetry.by_calls and problem.kind == "teams"
        self._placement: Placement | None = None

    def orbits(self) -> Orbits:
        problem, orbits = self.problem, orbits_of(self.symmetry)
        ns_apart, ew_apart = orbits.ns[0] < problem.strangers, orbits.ew[0] < problem.strangers
        orbits = orbits.only(
            ns_apart != ew_apart if problem.winners == 2 else ~(ns_apart & ew_apart)
        )
        if self.symmetry.order == 1:
            orbits = _with_the_first_settled(problem, orbits)
        return orbits.on_each_copy(problem.copies) if problem.copies_placed else orbits

    def build(self) -> cp_model.CpModel:
        problem = self.problem
        self._model = model = Model(problem, self.orbits(), self.pause)
        for rule in RULES[problem.kind]:
            rule(model)
        if problem.room and problem.kind == "teams":
            # Without a symmetry to keep, team t may as well sit at the room's table t.
            self._placement = Placement(model.cp, problem.room, fixed=self.symmetry.order == 1)
            the_room_is_respected(model, self._placement)
        if self._by_calls:
            minimise_odd_calls(model)
        return model.cp

    def found(self, work: float, *, optimal: bool) -> Result:
        chosen = self._model.solution(self.solver)
        del self._model
        return Result(
            "found",
            teams_plan(chosen)
            if self.problem.kind == "teams"
            else pairs_plan(self.problem, chosen),
            work,
            tables=self._placement.tables(self.solver) if self._placement else None,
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
    """Sets can be renumbered at will, so let entrant 0 play set r in round r.

    So can its opponents, unless a room tells them apart: let it meet them in order. For teams, the
    order in which EW 0 meet them is then a permutation, whose cycles can be made to run upwards
    by renumbering the rounds of each stanza.
    """
    ns, ew, in_round, on_set = orbits.ns[0], orbits.ew[0], orbits.round[0], orbits.set[0]
    teams = problem.kind == "teams"
    first = (ns == 0) | ((ew == 0) & (not teams))
    keep = ~first | (on_set == in_round)
    if not (teams and problem.room):
        keep &= ~first | (ns + ew == in_round + max(problem.strangers, 1))
        keep &= (ew != 0) | (ns <= in_round + 2) | (not teams)
    return orbits.only(keep)
