"""An attempt in two steps: who meets whom, where and when; and then on which boards.

The first step gives every meeting a set of its own. That model is small, and easier than the real
one, so that its failure is a proof. With a few sets to spare, the second step is quick.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.plan import Cell, with_copies
from movesmith.solver.cpsat.model.variables.base import Literal
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.local_search.colour_boards import Visit, colour_meetings
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


class RoutesFirstAttempt(Attempt):
    own_boards = True
    has_routes = False

    def __init__(self, problem: Problem, budget: float, seed: int, *, bold: bool = True) -> None:
        """If `bold`, it has only the routes that the second step is likeliest to finish."""
        self._twins = _twins(problem) * bold
        # A set that is shared, or has a copy, need not go from one half of a match to the other.
        limits = replace(problem.limits, max_carry=None)
        is_strict = problem.shape.has_matches and bold and problem.on_a_set > 1
        if problem.copies > 1 and not is_strict:
            limits = replace(limits, share_within=None)
        self._is_lax = not (
            is_strict and (problem.limits.max_carry is not None or problem.copies_placed)
        )
        plenty = max(problem.evening.lengths) * problem.entrants**2
        routes = replace(problem, box=plenty, limits=limits)
        super().__init__(
            routes, Symmetry.identity(routes.entrants, routes.rounds, routes.sets), budget, seed
        )
        self._whole, self._step_work = (
            problem,
            TUNING.work_per_colouring_step
            * (1 if problem.on_a_set == 1 else TUNING.shared_colouring_factor),
        )
        meetings = problem.entrants * problem.rounds // 2
        steps = (
            TUNING.colouring_steps_with_carry
            if problem.limits.max_carry
            else TUNING.colouring_steps
        )
        self._steps = round(budget * min(steps * meetings, 1 / self._step_work))
        self._random = np.random.default_rng(seed)

    @property
    def is_whole(self) -> bool:
        return self._is_lax and not self._twins

    def build(self) -> cp_model.CpModel:
        model, halves = super().build(), self._model.view()
        seatings = zip(*(each[0].tolist() for each in halves.columns[:3]), strict=True)
        literals = dict(zip(seatings, halves.literals, strict=True))
        twinned = 2 * self._twins
        for (ns, ew, in_round), literal in literals.items() if twinned else ():
            if in_round < twinned:
                model.add_bool_or([~literal, literals.get((ew, ns, in_round ^ 1), False)])
        if self.problem.room and (far := self._whole.limits.max_carry) is not None:
            self._few_halves_are_far_apart(literals, far)
        return model

    def _few_halves_are_far_apart(self, halves: dict[tuple[int, ...], Literal], far: float) -> None:
        """If they are in consecutive rounds, a share in one of them must bring the set nearer.

        A share does that for two matches at most.
        """
        problem, model = self.problem, self._model
        if (
            not problem.shape.has_matches
            or problem.roaming
            or (problem.copies > 1 and self._is_lax)
        ):
            return
        most = 4 * problem.shares * self._is_lax
        apart: dict[int, list[Literal]] = defaultdict(list)
        for (ns, ew, in_round), half in halves.items():
            other = halves.get((ew, ns, in_round + 1))
            if other is not None and not model.floor.near(ns, ew, far):
                excused = [model.new_literal()] if most else []
                model.cp.add_bool_or([~half, ~other, *excused])
                apart[in_round] += excused
        for matches in apart.values():
            model.cp.add(sum(matches) <= most)

    def found(self, work: float, *, optimal: bool) -> Result:
        routes, self.has_routes = super().found(work, optimal=optimal), True
        visits: dict[frozenset[int], list[Visit]] = defaultdict(list)
        for in_round, cells in enumerate(routes.plan.played() if routes.plan else ()):
            for table, cell in cells.items():
                visits[frozenset(cell[:2])].append((in_round, table))
        sets = colour_meetings(
            list(visits.items()), self._whole, self._steps, self._random, self.pause
        )
        if not (sets and routes.plan):
            return Result("unknown", work=work + self._steps * self._step_work)
        on = dict(zip(visits, sets, strict=True))
        plan = routes.plan.changed(lambda r, t, c: Cell(c.ns, c.ew, on.get(frozenset(c[:2]), 0)))
        return replace(routes, plan=with_copies(plan, self.problem.copies))


def _twins(problem: Problem) -> int:
    """How often, from the start, the next round is to have the other halves of all of a round's.

    That leaves fewer matches that cannot have the same set. An odd number c of other rounds has
    cn/2 matches, and a set takes at most (c - 1)/2 of them.
    """
    teams, rounds, sets = problem.entrants, problem.rounds, problem.sets
    is_plain = not (problem.room or problem.wishes or problem.evening.breaks)
    if not (
        problem.shape.has_matches
        and is_plain
        and problem.on_a_set == 1
        and sets > teams >= TUNING.twin_rounds_least_teams
    ):
        return 0
    return max(rounds - -(-sets // (sets - teams)) * (rounds % 2), 0) // 2
