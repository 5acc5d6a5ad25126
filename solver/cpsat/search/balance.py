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
from movesmith.solver.cpsat.search.attempts.mitchell import MitchellAttempt, mitchell_moves
from movesmith.solver.cpsat.symmetry.candidates import candidate_symmetries
from movesmith.solver.cpsat.symmetry.group import no_symmetry
from movesmith.solver.local_search.arrow_switches import with_best_switches
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING

Source = Callable[[float, int], Attempt]  # makes one kind of attempt, given a budget and a seed


class BalanceSearch:
    """A BalanceSearch keeps the best-balanced plans for one problem in `elite`, the best first."""

    def __init__(self, problem: Problem, starters: list[Plan], seed: int) -> None:
        self.problem = problem
        self.elite = self._best_first(starters)
        self._random = np.random.default_rng(seed)
        self._untried = self._every_source()
        self._all_tried = False
        self._best_quality: dict[Source, float] = {}  # for each source that has given a plan

    @property
    def is_perfect(self) -> bool:
        return bool(self.elite) and quality_factor(self.elite[0]) == 100

    @property
    def can_go_on(self) -> bool:
        """Return whether some source has given a plan, or has yet to be tried."""
        return bool(self._best_quality) or not self._all_tried

    def run_generation(self, runner: Runner) -> None:
        """Draw some new movements, switch them, and keep the best of them and the old elite."""
        sources, plans = self._draw_plans(runner)
        plans = self._switched(plans, TUNING.switch_steps_at_first, runner)
        for source, plan in zip(sources, plans, strict=True):
            self._best_quality[source] = max(
                self._best_quality.get(source, 0), quality_factor(plan)
            )
        # Newcomers get a long run too, since the old elite has had several.
        newcomers = self._best_first(plans)[: TUNING.balance_elite]
        rivals = self._switched(self.elite + newcomers, TUNING.switch_steps_for_elite, runner)
        self.elite = self._best_first(rivals)[: TUNING.balance_elite]

    def _draw_plans(self, runner: Runner) -> tuple[list[Source], list[Plan]]:
        """Run one generation's attempts, and return the source of each plan, and the plans."""
        source_of: dict[Attempt, Source] = {}

        def attempts() -> Iterator[Attempt | None]:
            for source in self._next_sources():
                if source is None:
                    yield None
                    continue
                attempt = source(TUNING.balance_budget, int(self._random.integers(2**31)))
                source_of[attempt] = source
                yield attempt

        sources, plans = [], []
        with closing(runner.run(attempts())) as results:
            for attempt, result in results:
                if result.plan:
                    sources.append(source_of[attempt])
                    plans.append(result.plan)
                    if not self.elite:
                        self.elite = [result.plan]  # in case time runs out
        return sources, plans

    def _best_first(self, plans: list[Plan]) -> list[Plan]:
        def merit(plan: Plan) -> tuple[float, int]:
            return quality_factor(plan), -most_shares(plan, self.problem.copies)

        return sorted(plans, key=merit, reverse=True)

    def _switched(self, plans: list[Plan], steps: int, runner: Runner) -> list[Plan]:
        if not plans:
            return []
        return with_best_switches(plans, steps, self._random, runner.has_time)

    def _next_sources(self) -> Iterator[Source | None]:
        """Yield some untried sources, and then a random draw that favours the best so far."""
        new_sources = 0
        for source in islice(self._untried, TUNING.balance_most_weeding_steps):
            yield source
            if source:
                new_sources += 1
            if new_sources == TUNING.balance_new_sources:
                break
        ranked = sorted(self._best_quality, key=self._best_quality.__getitem__, reverse=True)
        if ranked:
            odds = 1 / np.arange(2, len(ranked) + 2)
            for rank in self._random.choice(len(ranked), TUNING.balance_draws, p=odds / odds.sum()):
                yield ranked[rank]

    def _every_source(self) -> Iterator[Source | None]:
        """Yield each source once. None is a chance to look at the clock."""
        problem = self.problem
        for moves in mitchell_moves(problem):
            yield partial(MitchellAttempt, problem, moves)
        direct = no_symmetry(problem)
        if direct.orbit_count <= TUNING.balance_most_orbits:
            yield partial(Attempt, problem, direct)
        for family in candidate_symmetries(problem):
            yield None
            for symmetry in family:
                if symmetry.orbit_count <= TUNING.balance_most_orbits:
                    yield partial(Attempt, problem, symmetry)
        self._all_tried = True
