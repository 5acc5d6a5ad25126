"""The order of attempts on one problem: many symmetries, under small budgets that keep doubling."""

from collections.abc import Iterable, Iterator
from itertools import count
from random import Random

from movesmith.solver.cpsat.attempt import Attempt, MitchellAttempt
from movesmith.solver.cpsat.hopefuls import mitchell_shapes, symmetries
from movesmith.solver.cpsat.symmetry import Symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem

FIRST_WIDTH = 12  # symmetries in the first pass
FIRST_BUDGET = 0.1  # deterministic seconds
FAVOURITES, SECOND_CHANCES = 4, 3
BUDGET_PER_ORBIT = 2e-5
SMALL_MODEL = 6_000  # orbits; a larger one is seldom solved in a short run
LARGEST_MODEL = 120_000  # orbits; a larger model is too slow to build, and to stop
WEEDING_WORK = 0.004  # charged for each step spent in choosing symmetries


class Portfolio:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.direct = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        self.refuted: set[Symmetry] = set()
        self.impossible = False
        self.work = 0.0
        self._random, self._chance = Random(seed), Random(f"second chances {seed}")
        self.attempts = self._passes()

    @property
    def exhausted(self) -> bool:
        """Whether the direct model itself has no solution."""
        return self.direct in self.refuted

    def record(self, attempt: Attempt, result: Result) -> None:
        self.work += result.work
        self.impossible |= result.status == "none" and attempt.admits_all
        if result.status == "none" and not isinstance(attempt, MitchellAttempt):
            self.refuted.add(attempt.symmetry)

    def _passes(self) -> Iterator[Attempt | None]:
        """Each pass doubles the budget of those tried so far, and doubles their number.

        Yields None while it is still choosing, and ends only when nothing is left to try.
        """
        for shape in mitchell_shapes(self.problem) if self.problem.shape.winners == 2 else ():
            yield MitchellAttempt(
                self.problem, *shape, 2 * FIRST_BUDGET, self._random.randrange(2**31)
            )
        fresh = symmetries(self.problem)
        tried: dict[Symmetry, float] = {}
        for number in count():
            yield from self._second_chances(tried) if number in (1, 2) else ()
            for symmetry, budget in list(tried.items()):
                if symmetry not in self.refuted:
                    tried[symmetry] = 2 * budget
                    yield self._attempt(symmetry, 2 * budget)
            wanted = FIRST_WIDTH << max(number - 1, 0)
            while wanted and (family := next(fresh, None)) is not None:
                self.work += WEEDING_WORK
                yield None
                wanted -= bool(family)
                for symmetry in family:
                    if symmetry.size <= LARGEST_MODEL:
                        tried[symmetry] = _first_budget(symmetry)
                        yield self._attempt(symmetry, tried[symmetry])
            if self.direct.size <= LARGEST_MODEL:
                # A small problem may be proved impossible; a large one is only ever found.
                # A room breaks symmetry, so there the direct model is the likelier to succeed.
                likely = self.problem.entrants <= 8 or self.problem.room
                share = FIRST_WIDTH / 2 if likely else 1
                yield self._attempt(self.direct, _first_budget(self.direct) * share * 2**number)
            elif wanted and tried.keys() <= self.refuted:
                return

    def _second_chances(self, tried: Iterable[Symmetry]) -> Iterator[Attempt]:
        """Solving times have a long tail, so the likeliest symmetries get more short runs."""
        small = (each for each in tried if each.size <= SMALL_MODEL)
        favourites = [each for each in small if each not in self.refuted][:FAVOURITES]
        for symmetry in favourites * SECOND_CHANCES:
            seed = self._chance.randrange(2**31)
            yield Attempt(self.problem, symmetry, 2 * _first_budget(symmetry), seed)

    def _attempt(self, symmetry: Symmetry, budget: float) -> Attempt:
        return Attempt(self.problem, symmetry, budget, self._random.randrange(2**31))


def _first_budget(symmetry: Symmetry) -> float:
    return FIRST_BUDGET + BUDGET_PER_ORBIT * symmetry.size
