"""The order of attempts on one problem: many symmetries, under small budgets that keep doubling."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from random import Random

from movesmith.solver.cpsat.search.attempts.base import Attempt, FactorAttempt
from movesmith.solver.cpsat.search.attempts.folded import FoldedAttempt, can_fold
from movesmith.solver.cpsat.search.attempts.mitchell import MitchellAttempt
from movesmith.solver.cpsat.search.attempts.routes_first import RoutesFirstAttempt
from movesmith.solver.cpsat.symmetry.candidates import (
    candidate_symmetries,
    mitchell_moves,
    rotations,
)
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


class Portfolio:
    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.direct = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        self.refuted: set[Symmetry] = set()
        self.work = 0.0
        self._random, self._chance = Random(seed), Random(f"second chances {seed}")
        self._tried: dict[Symmetry, float] = {}
        self._routes: dict[Attempt, float] = {}  # running, with the work that each may take
        self._routes_work, self._bold, self._has_routes = 0.0, True, False
        self.attempts = self._attempts()

    def record(self, attempt: Attempt, result: Result) -> None:
        self.work += result.work
        if result.status == "none" and attempt.is_whole:
            self.refuted.add(attempt.symmetry)
        if isinstance(attempt, RoutesFirstAttempt):
            del self._routes[attempt]
            self._routes_work += result.work
            self._has_routes |= attempt.has_routes
            if result.status == "none" and self._bold:
                self._bold, self._routes_work = False, 0  # so that a proof is tried at once

    def _attempts(self) -> Iterator[Attempt | None]:
        """Yields None while it is still choosing, and ends only when nothing is left to try."""
        problem, passes = self.problem, self._passes()
        size = self._size(self.direct) // problem.sets
        spare_sets = problem.sets > problem.rounds + 1 and problem.shape.has_matches
        share = 1 if spare_sets and not problem.limits.max_carry else TUNING.routes_share
        first = TUNING.routes_budget_factor * TUNING.first_budget + TUNING.budget_per_orbit * size
        wait = 0 if spare_sets or problem.room or problem.wishes else first
        for number in count(1) if size <= TUNING.most_orbits // 2 else ():
            while self._routes_can_wait(share, wait):
                if not (following := list(islice(passes, 1))):
                    break
                yield from following
            # Fresh routes do as much good as a longer search for boards; a proof needs time.
            growth = (
                number**0.5 if self._has_routes else TUNING.routes_budget_growth ** (number - 1)
            )
            budget = first * growth
            routes = RoutesFirstAttempt(problem, budget, self._seed(), bold=self._bold)
            self._routes[routes] = budget
            yield routes
        yield from passes

    def _routes_can_wait(self, share: float, wait: float) -> bool:
        """Until there are routes in a room, nothing else can succeed."""
        share = share if self._has_routes or not self.problem.room else TUNING.routes_share_in_doubt
        spent, others = (
            self._routes_work + sum(self._routes.values()),
            self.work - self._routes_work,
        )
        return spent + wait > share * others

    def _passes(self) -> Iterator[Attempt | None]:
        """Each pass doubles the budget of those tried so far, and doubles their number."""
        problem = self.problem
        two_lines = problem.shape.winners == 2 and not problem.roaming
        if two_lines and not problem.room:
            for shape in mitchell_moves(problem):
                yield MitchellAttempt(problem, *shape, TUNING.mitchell_budget, self._seed())
        if can_fold(problem):
            yield FoldedAttempt(problem, TUNING.folded_budget, self._seed())
        if problem.room and self._size(self.direct) <= TUNING.small_room_seatings:
            yield self._attempt(self.direct, self._first_budget(self.direct), self._seed())
        may_turn = two_lines or (problem.room and not problem.roaming)
        turned = ([each] for each in (rotations(problem) if may_turn else ()))
        others = candidate_symmetries(problem)
        # A symmetry that permutes the rounds seldom keeps the moves between them short.
        moves_count = {"max_walk", "max_carry"} & problem.to_encode.keys()
        late = TUNING.passes_for_rotations if moves_count and not problem.roaming else 0
        for number in count():
            fresh = chain(turned, others if number >= late else ())
            yield from self._second_chances(self._tried) if number - late in (1, 2) else ()
            for symmetry, budget in list(self._tried.items()):
                yield from self._under(symmetry, 2 * budget)
            wanted = TUNING.first_pass_families << max(number - 1 - late, 0)
            while wanted and (family := next(fresh, None)) is not None:
                self.work += TUNING.work_per_weeding_step
                yield None
                wanted -= bool(family)
                for symmetry in family:
                    yield from self._under(symmetry, self._first_budget(symmetry))
                if family and not number and wanted % 2 and not problem.room:
                    yield from islice(self._second_chances(self._tried), 1)
            if self._size(self.direct) <= TUNING.most_orbits:
                # A small problem may be proved impossible; a large one is only ever found.
                share = (
                    TUNING.provable_budget_factor
                    if problem.entrants <= TUNING.provable_entrants
                    else TUNING.room_budget_factor
                    if problem.room
                    else 1
                )
                budget = self._first_budget(self.direct) * share * 2**number
                yield self._attempt(self.direct, budget, self._seed())
            elif wanted and number >= late and self._tried.keys() <= self.refuted:
                return

    def _second_chances(self, tried: Iterable[Symmetry]) -> Iterator[Attempt]:
        """Solving times have a long tail, so the likeliest symmetries get more short runs."""
        small = (each for each in tried if self._size(each) <= TUNING.second_chance_most_orbits)
        favourites = [each for each in small if each not in self.refuted][
            : TUNING.favourite_symmetries
        ]
        for symmetry in favourites * TUNING.second_chances:
            seed = self._chance.randrange(2**31)
            yield self._attempt(symmetry, 2 * self._first_budget(symmetry), seed)

    def _under(self, symmetry: Symmetry, budget: float) -> Iterator[Attempt]:
        fits = symmetry.is_small and self._size(symmetry) <= TUNING.most_orbits
        if fits and symmetry not in self.refuted:
            self._tried[symmetry] = budget
            yield self._attempt(symmetry, budget, self._seed())

    def _attempt(self, symmetry: Symmetry, budget: float, seed: int) -> Attempt:
        kind = FactorAttempt if _suits_factors(self.problem, symmetry) else Attempt
        return kind(self.problem, symmetry, budget, seed)

    def _seed(self) -> int:
        return self._random.randrange(2**31)

    def _size(self, symmetry: Symmetry) -> int:
        problem = self.problem
        copies = problem.copies if problem.copies_placed else 1
        return symmetry.size * copies * (problem.tables if problem.roaming else 1)

    def _first_budget(self, symmetry: Symmetry) -> float:
        return TUNING.first_budget + TUNING.budget_per_orbit * self._size(symmetry)


def _suits_factors(problem: Problem, symmetry: Symmetry) -> bool:
    """That model is the quicker, but the symmetry must move the tables with their pairs."""
    if problem.roaming:
        return symmetry.order == 1
    if problem.room:
        return problem.shape.home_tables or symmetry.order == 1 or symmetry.is_rotation
    return problem.shape.home_tables and not symmetry.by_calls  # which has calls to minimise
