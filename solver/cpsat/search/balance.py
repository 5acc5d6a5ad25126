"""The search for balance: choose the movement and its arrow-switches together.

CP-SAT supplies many different movements, tabu search switches each, and the symmetries whose
movements balance best are asked for more.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice

import numpy as np

from movesmith.models.balance import quality_factor
from movesmith.models.plan import Plan, most_shares
from movesmith.solver.cpsat.runner import Runner
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.search.attempts.mitchell import MitchellAttempt
from movesmith.solver.cpsat.symmetry.candidates import candidate_symmetries, mitchell_moves
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.local_search.arrow_switches import with_best_switches
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING

Stock = Callable[[float, int], Attempt]  # given a budget and a seed


class BalanceSearch:
    def __init__(self, problem: Problem, starters: list[Plan], seed: int) -> None:
        self.problem = problem
        self.elite = sorted(starters, key=self._merit, reverse=True)
        self._random = np.random.default_rng(seed)
        self._untried = self._sources()
        self._all_tried = False
        self._records: dict[Stock, float] = {}

    @property
    def is_perfect(self) -> bool:
        return bool(self.elite) and quality_factor(self.elite[0]) == 100

    @property
    def hopeful(self) -> bool:
        return bool(self._records) or not self._all_tried

    def run_generation(self, runner: Runner) -> None:
        made: dict[Attempt, Stock] = {}

        def attempts() -> Iterator[Attempt | None]:
            for source in self._next_sources():
                attempt = source and source(
                    TUNING.balance_budget, int(self._random.integers(2**31))
                )
                made.update({attempt: source} if attempt and source else {})
                yield attempt

        drawn = []
        with closing(runner.run(attempts())) as results:
            for attempt, result in results:
                drawn += [(made[attempt], result.plan)] if result.plan else []
                self.elite = self.elite or [plan for _, plan in drawn]  # in case time runs out
        plans = self._switched([plan for _, plan in drawn], TUNING.switch_steps_at_first, runner)
        for (source, _), plan in zip(drawn, plans, strict=True):
            self._records[source] = max(self._records.get(source, 0), quality_factor(plan))
        # Newcomers get a long run too, since the old elite has had several.
        plans.sort(key=self._merit, reverse=True)
        rivals = self._switched(
            self.elite + plans[: TUNING.balance_elite], TUNING.switch_steps_for_elite, runner
        )
        self.elite = sorted(rivals, key=self._merit, reverse=True)[: TUNING.balance_elite]

    def _merit(self, plan: Plan) -> tuple[float, int]:
        return quality_factor(plan), -most_shares(plan, self.problem.copies)

    def _switched(self, plans: list[Plan], steps: int, runner: Runner) -> list[Plan]:
        return with_best_switches(plans, steps, self._random, runner.has_time) if plans else []

    def _next_sources(self) -> Iterator[Stock | None]:
        new = 0
        for source in islice(self._untried, TUNING.balance_most_weeding_steps):
            yield source
            if (new := new + bool(source)) == TUNING.balance_new_sources:
                break
        proven = sorted(self._records, key=self._records.__getitem__, reverse=True)
        if proven:
            odds = 1 / np.arange(2, len(proven) + 2)
            for index in self._random.choice(
                len(proven), TUNING.balance_draws, p=odds / odds.sum()
            ):
                yield proven[index]

    def _sources(self) -> Iterator[Stock | None]:
        problem = self.problem
        for shape in mitchell_moves(problem):
            yield partial(MitchellAttempt, problem, *shape)
        direct = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        if direct.size <= TUNING.balance_most_orbits:
            yield partial(Attempt, problem, direct)
        for family in candidate_symmetries(problem):
            yield None
            yield from (
                partial(Attempt, problem, s) for s in family if s.size <= TUNING.balance_most_orbits
            )
        self._all_tried = True
