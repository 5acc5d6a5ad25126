"""The order of attempts at mirrored movements, across all the evenings in a race.

A mirrored movement stays one when its first and last rounds are dropped. So the evening with the
most sets and the fewest rounds is the likeliest, and is tried until it is settled; and what fails
for it is not tried for any longer one.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from movesmith.solver.cpsat.search.attempts.mirrored import (
    Cycles,
    MirroredAttempt,
    can_be_mirrored,
    turns_of_the_room,
)
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


class _Form(NamedTuple):
    """A _Form is one kind of mirrored movement: how the room turns it, and how many may share."""

    cycles: Cycles
    shares: int

    @property
    def turns(self) -> int:
        return len(self.cycles[0])


class MirroredEvenings:
    """This hands out attempts at mirrored movements, and is told how each of them ends."""

    def __init__(
        self, problems: Sequence[Problem], last_resorts: Container[Problem], seed: int
    ) -> None:
        suitable = list(filter(can_be_mirrored, problems))
        self._problems = sorted(
            suitable, key=lambda each: (each in last_resorts, -each.sets, each.rounds)
        )
        self._turns = list(turns_of_the_room(suitable[0])) if suitable else []
        self._seeds = Random(f"mirrored {seed}")
        self._running: dict[MirroredAttempt, Problem] = {}
        self._work = 0.0  # of the attempts that have ended
        # These two are by the number of turns and of shares; the tries, by the problem too.
        self._failed: dict[tuple[int, int], list[Problem]] = defaultdict(list)
        self._tries: Counter[tuple[Problem, int, int]] = Counter()

    def next_attempt(
        self, still_open: Sequence[Problem], race_work: float
    ) -> MirroredAttempt | None:
        """Return an attempt, unless these have had their share of the race's work, or are done."""
        spent = self._work + sum(each.budget for each in self._running)
        if spent > TUNING.mirrored_share * (race_work - self._work - TUNING.mirrored_wait):
            return None
        for problem in self._problems:
            if problem in still_open and (forms := list(self._forms_left(problem))):
                return self._attempt(problem, forms)
        return None

    def record(self, attempt: MirroredAttempt, result: Result) -> Problem:
        """Take note of a result, and return the problem that it is for."""
        problem = self._running.pop(attempt)
        self._work += result.work
        if result.status == "none":
            self._failed[attempt.symmetry.turns, attempt.problem.shares].append(problem)
        elif result.plan:  # if it is not accepted, another like it will not be
            self._problems = [each for each in self._problems if each is not problem]
        return problem

    def _forms_left(self, problem: Problem) -> Iterator[_Form]:
        """Yield the forms that may have a movement, those with no sharing first."""
        for shares in sorted({0, problem.shares}):
            for cycles in self._turns:
                form = _Form(cycles, shares)
                sets = problem.sets - problem.sets % form.turns
                has_enough_sets = sets + shares >= problem.tables
                # A share is repeated with every turn of the room.
                may_share = shares == 0 or shares >= form.turns
                if has_enough_sets and may_share and not self._is_ruled_out(problem, form):
                    yield form

    def _is_ruled_out(self, problem: Problem, form: _Form) -> bool:
        """Return whether a form that includes this one has failed, on an evening no harder."""
        return any(
            failed.rounds <= problem.rounds and failed.sets >= problem.sets
            for (turns, shares), problems in self._failed.items()
            if form.turns % turns == 0 and shares >= form.shares
            for failed in problems
        )

    def _attempt(self, problem: Problem, forms: list[_Form]) -> MirroredAttempt:
        """Return an attempt at the form that has had fewest, with a budget that keeps growing."""
        form = min(forms, key=lambda each: self._tries[problem, each.turns, each.shares])
        key = problem, form.turns, form.shares
        budget = TUNING.mirrored_budget * TUNING.mirrored_budget_growth ** self._tries[key]
        self._tries[key] += 1
        seed = self._seeds.randrange(2**31)
        attempt = MirroredAttempt(replace(problem, shares=form.shares), form.cycles, budget, seed)
        self._running[attempt] = problem
        return attempt
