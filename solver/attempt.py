"""One run of CP-SAT: one problem, one symmetry, one budget."""

from dataclasses import dataclass
from threading import Event
from typing import Literal

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.plan import Cell, Plan
from movesmith.solver.model import Model
from movesmith.solver.orbits import Orbits, orbits_of
from movesmith.solver.plain_calls import minimise_odd_calls
from movesmith.solver.problem import Problem
from movesmith.solver.rules import RULES
from movesmith.solver.settings import new_solver
from movesmith.solver.symmetry import Symmetry

BUILD_WORK = 1e-5  # to build a model, for each literal


class _StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Result:
    status: Literal["found", "none", "unknown"]  # "none": no movement has this symmetry
    plan: Plan | None = None
    work: float = 0.0  # in CP-SAT's deterministic seconds, so that runs repeat


class Attempt:
    def __init__(self, problem: Problem, symmetry: Symmetry, budget: float, seed: int) -> None:
        self.problem, self.symmetry, self.budget = problem, symmetry, budget
        self._stopped = Event()
        self._solver = new_solver(budget, seed)

    def stop(self) -> None:
        """From any thread. CP-SAT loses a stop sent just before it starts, so send it again."""
        self._stopped.set()
        self._solver.stop_search()

    def run(self) -> Result:
        try:
            model = self._build()
        except _StoppedError:
            return Result("unknown")
        status = self._solver.solve(model.cp)
        work = self._solver.deterministic_time + len(model.orbits) * BUILD_WORK
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            values = list(self._solver.response_proto.solution)[: len(model.orbits)]
            return Result("found", _plan(model.orbits.only(np.array(values) == 1)), work)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"invalid model for {self.symmetry}: {model.cp.validate()}")
        return Result("none" if status == cp_model.INFEASIBLE else "unknown", work=work)

    def _build(self) -> Model:
        orbits = orbits_of(self.symmetry)
        if self.symmetry.order == 1:
            orbits = _with_team_one_settled(orbits)
        model = Model(self.problem, orbits, self._pause)
        for rule in RULES:
            rule(model)
        if self.symmetry.by_calls:
            minimise_odd_calls(model)
        self._pause()
        return model

    def _pause(self) -> None:
        if self._stopped.is_set():
            raise _StoppedError


def _with_team_one_settled(orbits: Orbits) -> Orbits:
    """Teams and sets can be renumbered at will, so let NS 0 meet EW r + 1 on set r in round r."""
    ns, ew, in_round, on_set = orbits.ns[0], orbits.ew[0], orbits.round[0], orbits.set[0]
    return orbits.only((ns != 0) | ((ew == in_round + 1) & (on_set == in_round)))


def _plan(chosen: Orbits) -> Plan:
    """NS t sits at table t, and sets are numbered in the order in which they come into play."""
    rounds: dict[int, list[Cell]] = {}
    numbers: dict[int, int] = {}
    for in_round, ns, ew, on_set in chosen.seatings():
        cell = Cell(ns, ew, numbers.setdefault(on_set, len(numbers)))
        rounds.setdefault(in_round, []).append(cell)
    return Plan(list(rounds.values()))
