"""The order of attempts on one problem: many symmetries, under small budgets that keep doubling."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count, islice
from random import Random

from movesmith.solver.cpsat.model.variables.seat_routes import has_few_routes
from movesmith.solver.cpsat.parameters import restart_seldom
from movesmith.solver.cpsat.search.attempts.base import Attempt, FactorAttempt
from movesmith.solver.cpsat.search.attempts.folded import FoldedAttempt, can_fold
from movesmith.solver.cpsat.search.attempts.mitchell import MitchellAttempt, mitchell_moves
from movesmith.solver.cpsat.search.attempts.routes_first import RoutesFirstAttempt
from movesmith.solver.cpsat.symmetry.candidates import candidate_symmetries, rotations
from movesmith.solver.cpsat.symmetry.group import Symmetry, no_symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


class Portfolio:
    """A Portfolio hands out attempts on one problem, and is told how each of them ends.

    It interleaves three streams: passes over the symmetries, attempts that seek the routes first,
    and, for a small problem, attempts at the complete model.
    `attempts` yields None while it is still choosing, and ends only when nothing is left to try.
    """

    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.work = 0.0  # of the attempts that have ended, and of choosing them
        self._direct = no_symmetry(problem)
        self._seeds = Random(seed)
        self._second_chance_seeds = Random(f"second chances {seed}")
        self._budgets: dict[Symmetry, float] = {}  # the last, for each that has been tried
        self._refuted: set[Symmetry] = set()
        self._second_chances_had: Counter[Symmetry] = Counter()
        self._direct_budgets: list[float] = []  # of each attempt at the complete model
        self._routes_running: set[Attempt] = set()
        self._routes_work = 0.0
        # Where routes are few there may well be none, so the attempt that can prove it comes first.
        self._routes_are_narrow = not has_few_routes(problem)
        self._has_routes = False
        self.attempts = self._interleaved_attempts()

    def record(self, attempt: Attempt, result: Result) -> None:
        self.work += result.work
        if result.status == "none" and attempt.is_exhaustive:
            self._refuted.add(attempt.symmetry)
        if isinstance(attempt, RoutesFirstAttempt):
            self._routes_running.remove(attempt)
            self._routes_work += result.work
            if attempt.has_routes and not self._has_routes:
                self._has_routes = True
                if has_few_routes(self.problem):
                    self._routes_are_narrow = True
            if result.status == "none" and self._routes_are_narrow:
                self._routes_are_narrow = False
                self._routes_work = 0  # so that a proof is tried at once

    def _interleaved_attempts(self) -> Iterator[Attempt | None]:
        problem, passes = self.problem, self._with_direct_attempts(self._passes())
        routes_size = self._model_size(self._direct) // problem.sets
        if routes_size > TUNING.most_orbits // 2:
            yield from passes
            return
        has_spare_sets = problem.shape.has_matches and problem.sets > problem.rounds + 1
        share = 1 if has_spare_sets and not problem.limits.max_carry else TUNING.routes_share
        if _has_no_set_to_spare(problem):
            share = TUNING.routes_share_with_no_slack
        first_budget = TUNING.routes_budget_factor * TUNING.first_budget
        first_budget += TUNING.budget_per_orbit * routes_size
        if has_few_routes(problem):  # whose larger model is dear to build again
            first_budget += TUNING.seat_routes_budget_per_orbit * routes_size
        handicap = 0 if has_spare_sets or problem.room or problem.wishes else first_budget
        for number in count(1):
            while self._routes_have_had_their_share(share, handicap):
                try:
                    attempt = next(passes)
                except StopIteration:
                    break
                yield attempt
            # Fresh routes do as much good as a longer search for boards; a proof needs time.
            growth = (
                number**0.5 if self._has_routes else TUNING.routes_budget_growth ** (number - 1)
            )
            budget, seed = first_budget * growth, self._next_seed()
            routes = RoutesFirstAttempt(problem, budget, seed, narrow=self._routes_are_narrow)
            self._routes_running.add(routes)
            yield routes

    def _routes_have_had_their_share(self, share: float, handicap: float) -> bool:
        if self.problem.room and not self._has_routes:
            share = TUNING.routes_share_in_doubt  # until there are routes, nothing else can succeed
        spent = self._routes_work + sum(each.budget for each in self._routes_running)
        return spent + handicap > share * (self.work - self._routes_work)

    def _with_direct_attempts(self, passes: Iterator[Attempt | None]) -> Iterator[Attempt | None]:
        """Give a small complete model its share of the work, and not just a turn after each pass.

        It alone can refute a problem, and it often does so sooner than one symmetry is refuted. In
        a room it may also be the likeliest to find a movement.
        """
        problem = self.problem
        if not (_has_few_symmetries(problem) if problem.room else _may_be_refuted(problem)):
            yield from passes
            return
        share = TUNING.direct_share_in_a_room if problem.room else TUNING.direct_share
        for attempt in passes:
            yield attempt
            spent = sum(self._direct_budgets)
            if spent + TUNING.direct_handicap < share * (self.work - spent):
                yield self._direct_attempt()

    def _direct_attempt(self) -> Attempt:
        """Return the next attempt at the complete model, which has twice the last one's budget."""
        budget = self._direct_budget(len(self._direct_budgets))
        self._direct_budgets.append(budget)
        return self._attempt(self._direct, budget, self._next_seed())

    def _passes(self) -> Iterator[Attempt | None]:
        """Yield the attempts under symmetries, pass by pass.

        Each pass doubles the budget of those tried so far, and doubles their number. It ends with
        the direct model, if that is small enough to be built.
        """
        problem = self.problem
        yield from self._opening_attempts()
        rotated: Iterator[list[Symmetry]] = iter(())
        if not problem.roaming and (problem.shape.winners == 2 or problem.room):
            rotated = ([each] for each in rotations(problem))
        others = candidate_symmetries(problem)
        # A symmetry that permutes the rounds seldom keeps the moves between them short.
        moves_are_limited = not {"max_walk", "max_carry"}.isdisjoint(problem.to_encode)
        delay = TUNING.passes_for_rotations if moves_are_limited and not problem.roaming else 0
        fruitless_steps = 0  # of weeding, which must not starve the few symmetries that it leaves
        for number in count():
            if number - delay in (1, 2):
                yield from self._second_chances()
            for symmetry, budget in list(self._budgets.items()):
                yield from self._attempt_if_worthwhile(symmetry, 2 * budget)
            families = chain(rotated, others) if number >= delay else rotated
            wanted = TUNING.first_pass_families * 2 ** max(number - 1 - delay, 0)
            for family in families:
                self.work += TUNING.work_per_weeding_step
                yield None
                if not family:
                    fruitless_steps += 1
                    if (
                        fruitless_steps % TUNING.weeding_steps_for_a_chance == 0
                        and not problem.room
                    ):
                        yield from islice(self._second_chances(), 1)
                    continue
                wanted -= 1
                for symmetry in family:
                    yield from self._attempt_if_worthwhile(symmetry, self._first_budget(symmetry))
                if number == 0 and wanted % 2 and not problem.room:
                    yield from islice(self._second_chances(), 1)
                if not wanted:
                    break
            if self._model_size(self._direct) <= TUNING.most_orbits:
                yield self._direct_attempt()
            elif wanted and number >= delay and self._budgets.keys() <= self._refuted:
                return

    def _opening_attempts(self) -> Iterator[Attempt]:
        """Yield the quick attempts that suit particular kinds of problem."""
        problem = self.problem
        if problem.shape.winners == 2 and not problem.roaming and not problem.room:
            for moves in mitchell_moves(problem):
                yield MitchellAttempt(problem, moves, TUNING.mitchell_budget, self._next_seed())
        if can_fold(problem):
            yield FoldedAttempt(problem, TUNING.folded_budget, self._next_seed())
        if problem.room and self._model_size(self._direct) <= TUNING.small_room_seatings:
            yield self._attempt(self._direct, self._first_budget(self._direct), self._next_seed())

    def _second_chances(self) -> Iterator[Attempt]:
        """Yield more short runs for the likeliest symmetries, as solving times have a long tail.

        Those that have had fewest come first.
        """
        likely = [
            each
            for each in self._budgets
            if self._model_size(each) <= TUNING.second_chance_most_orbits
            and each not in self._refuted
        ]
        favourites = likely[: TUNING.favourite_symmetries]
        for _ in range(TUNING.second_chances):
            for symmetry in sorted(favourites, key=lambda each: self._second_chances_had[each]):
                if symmetry not in self._refuted:
                    self._second_chances_had[symmetry] += 1
                    budget = TUNING.second_chance_factor * self._first_budget(symmetry)
                    yield self._attempt(
                        symmetry, budget, self._second_chance_seeds.randrange(2**31)
                    )

    def _attempt_if_worthwhile(self, symmetry: Symmetry, budget: float) -> Iterator[Attempt]:
        """Yield an attempt, unless the symmetry is refuted or its model is too large."""
        can_be_built = symmetry.is_small and self._model_size(symmetry) <= TUNING.most_orbits
        if can_be_built and symmetry not in self._refuted:
            self._budgets[symmetry] = budget
            yield self._attempt(symmetry, budget, self._next_seed())

    def _attempt(self, symmetry: Symmetry, budget: float, seed: int) -> Attempt:
        kind = FactorAttempt if _suits_factors(self.problem, symmetry) else Attempt
        attempt = kind(self.problem, symmetry, budget, seed)
        attempt.numbers_cycles = not symmetry.by_calls
        if self.problem.room and symmetry.order == 1:
            restart_seldom(attempt.solver)
        return attempt

    def _next_seed(self) -> int:
        return self._seeds.randrange(2**31)

    def _model_size(self, symmetry: Symmetry) -> int:
        """Return about how many orbits there are, with every choice of copy and table."""
        problem = self.problem
        copies = problem.copies if problem.copies_placed else 1
        tables = problem.tables if problem.roaming else 1
        return symmetry.orbit_count * copies * tables

    def _first_budget(self, symmetry: Symmetry) -> float:
        return TUNING.first_budget + TUNING.budget_per_orbit * self._model_size(symmetry)

    def _direct_budget(self, attempts_made: int) -> float:
        """Return more for a small problem, which may be proved impossible as a large one cannot."""
        budget = self._first_budget(self._direct)
        if _may_be_refuted(self.problem) or _has_few_symmetries(self.problem):
            budget *= TUNING.provable_budget_factor
        elif self.problem.room:
            budget *= TUNING.room_budget_factor
        return budget * 2.0**attempts_made


def _has_no_set_to_spare(problem: Problem) -> bool:
    """Return whether pairs have no set to spare, so that routes found alone seldom get boards."""
    if problem.room or problem.wishes or problem.shape.has_matches or problem.on_a_set > 1:
        return False
    return problem.sets <= max(problem.rounds, problem.tables)


def _has_few_symmetries(problem: Problem) -> bool:
    """Return whether a small room's teams have odd rounds and short carries, which few suit."""
    is_small = problem.shape.home_tables and problem.tables <= TUNING.direct_most_tables
    return is_small and problem.rounds % 2 == 1 and "max_carry" in problem.to_encode


def _may_be_refuted(problem: Problem) -> bool:
    """Return whether the problem is so small that a complete search of it may well end."""
    if problem.entrants <= TUNING.provable_entrants:
        return True
    if problem.room:
        return False
    meetings = problem.entrants * (problem.entrants - 1) // problem.sides
    if problem.shape.winners == 2:
        meetings = problem.tables**2
    return meetings * problem.rounds * problem.sets <= TUNING.provable_seatings


def _suits_factors(problem: Problem, symmetry: Symmetry) -> bool:
    """Return whether to use the factor model.

    It is the quicker, but it needs a symmetry that moves the tables with their pairs. One field of
    pairs has so few orbits of seatings under a large group that those are quicker still.
    """
    if problem.roaming:
        return symmetry.order == 1
    if problem.room:
        return problem.shape.home_tables or symmetry.order == 1 or symmetry.is_rotation
    if problem.shape.home_tables:
        return not symmetry.by_calls  # which has calls to minimise
    if problem.shape.winners == 2:
        return True
    return symmetry.order <= TUNING.one_field_factors_most_order
