"""The order of attempts on one problem: many symmetries, under small budgets that keep doubling."""

from collections.abc import Iterable, Iterator
from itertools import chain, count
from random import Random

from movesmith.solver.cpsat.attempt import Attempt, MitchellAttempt, RoomAttempt
from movesmith.solver.cpsat.hopefuls import mitchell_shapes, rotations, symmetries
from movesmith.solver.cpsat.routes_first import RoutesFirst
from movesmith.solver.cpsat.symmetry import MOST_ORBITS, Symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem

FIRST_WIDTH = 12  # symmetries in the first pass
LATE = 3  # passes
FIRST_BUDGET = 0.1  # deterministic seconds
FAVOURITES, SECOND_CHANCES = 4, 3
BUDGET_PER_ORBIT = 2e-5
SMALL_MODEL = 6_000  # orbits; a larger one is seldom solved in a short run
WEEDING_WORK = 0.004  # charged for each step spent in choosing symmetries


class Portfolio:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.direct = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        self.refuted: set[Symmetry] = set()
        self.work = 0.0
        self._random, self._chance = Random(seed), Random(f"second chances {seed}")
        self._tried: dict[Symmetry, float] = {}
        self._bold = True
        self.attempts = self._passes()

    def record(self, attempt: Attempt, result: Result) -> None:
        self.work += result.work
        if result.status == "none" and attempt.is_whole:
            self.refuted.add(attempt.symmetry)
        self._bold &= not (result.status == "none" and isinstance(attempt, RoutesFirst))

    def _passes(self) -> Iterator[Attempt | None]:
        """Each pass doubles the budget of those tried so far, and doubles their number.

        Yields None while it is still choosing, and ends only when nothing is left to try.
        """
        problem = self.problem
        two_lines = problem.shape.winners == 2 and not problem.roaming
        may_turn = two_lines or (problem.room and not problem.roaming)
        for shape in mitchell_shapes(problem) if two_lines and not problem.room else ():
            yield MitchellAttempt(problem, *shape, 2 * FIRST_BUDGET, self._seed())
        turned = ([each] for each in (rotations(problem) if may_turn else ()))
        others = symmetries(problem)
        spare_sets = problem.sets > problem.rounds + 1 and problem.shape.has_matches
        routes_lead = spare_sets or problem.room or problem.wishes
        # A symmetry that permutes the rounds seldom keeps the moves between them short.
        is_tight = not problem.roaming and {"max_walk", "max_carry"} & problem.to_encode.keys()
        for number in count():
            fresh = chain(turned, () if is_tight and number < LATE else others)
            yield from self._routes_first(number) if routes_lead else ()
            yield from (
                self._second_chances(self._tried) if number in (1, 2) and not is_tight else ()
            )
            for symmetry, budget in list(self._tried.items()):
                yield from self._attempts(symmetry, 2 * budget)
            wanted = FIRST_WIDTH << max(number - 1 - LATE * bool(is_tight), 0)
            while wanted and (family := next(fresh, None)) is not None:
                self.work += WEEDING_WORK
                yield None
                wanted -= bool(family)
                for symmetry in family:
                    yield from self._attempts(symmetry, self._first_budget(symmetry))
            yield from () if routes_lead else self._routes_first(number)
            if self._size(self.direct) <= MOST_ORBITS:
                # A small problem may be proved impossible; a large one is only ever found.
                share = FIRST_WIDTH / 2 if problem.entrants <= 8 else 2 if problem.room else 1
                budget = self._first_budget(self.direct) * share * 2**number
                yield self._attempt(self.direct, budget, self._seed())
            elif wanted and self._tried.keys() <= self.refuted and not self._routes_fit:
                return

    @property
    def _routes_fit(self) -> bool:
        return self._size(self.direct) // self.problem.sets <= MOST_ORBITS // 2

    def _routes_first(self, number: int) -> Iterator[Attempt]:
        """Fresh routes do more good than a longer search for boards."""
        size = self._size(self.direct) // self.problem.sets
        for _ in range(2 ** (number // 2) if self._routes_fit else 0):
            budget = (2 * FIRST_BUDGET + BUDGET_PER_ORBIT * size) * 2 ** ((number + 1) // 2)
            yield RoutesFirst(self.problem, budget, self._seed(), bold=self._bold)

    def _second_chances(self, tried: Iterable[Symmetry]) -> Iterator[Attempt]:
        """Solving times have a long tail, so the likeliest symmetries get more short runs."""
        small = (each for each in tried if self._size(each) <= SMALL_MODEL)
        favourites = [each for each in small if each not in self.refuted][:FAVOURITES]
        for symmetry in favourites * SECOND_CHANCES:
            seed = self._chance.randrange(2**31)
            yield self._attempt(symmetry, 2 * self._first_budget(symmetry), seed)

    def _attempts(self, symmetry: Symmetry, budget: float) -> Iterator[Attempt]:
        fits = symmetry.is_small and self._size(symmetry) <= MOST_ORBITS
        if fits and symmetry not in self.refuted:
            self._tried[symmetry] = budget
            yield self._attempt(symmetry, budget, self._seed())

    def _attempt(self, symmetry: Symmetry, budget: float, seed: int) -> Attempt:
        factors = symmetry.order == 1 or (symmetry.is_rotation and not self.problem.roaming)
        kind = RoomAttempt if self.problem.room and factors else Attempt
        return kind(self.problem, symmetry, budget, seed)

    def _seed(self) -> int:
        return self._random.randrange(2**31)

    def _size(self, symmetry: Symmetry) -> int:
        problem = self.problem
        copies = problem.copies if problem.copies_placed else 1
        return symmetry.size * copies * (problem.tables if problem.roaming else 1)

    def _first_budget(self, symmetry: Symmetry) -> float:
        return FIRST_BUDGET + BUDGET_PER_ORBIT * self._size(symmetry)
