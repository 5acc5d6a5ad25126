"""Several evenings sought at once. The better an evening, the more of the effort it gets.

A movement for one of them ends the search for those behind it, and soon the rest too. So there is
an answer early, which gets better while there is time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from movesmith.models.plan import Plan, most_shares, with_copies, with_sets_in_order
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.search.portfolio import Portfolio
from movesmith.solver.cpsat.search.reductions import Reduction, reductions
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


class FoundPlan(NamedTuple):
    problem: Problem  # that was set
    solved: Problem  # the one that the model had
    plan: Plan
    tables: list[int] | None = None  # where each of the plan's tables stands in the room
    proved: tuple[str, ...] = ()  # the criteria by which it is the best in its class


@dataclass(eq=False)
class _Lane:
    way: Reduction
    portfolio: Portfolio
    running: dict[Attempt, float] = field(default_factory=dict)  # the work that each may take
    plans: int = 0

    @property
    def work(self) -> float:
        return self.portfolio.work + sum(self.running.values())


class Race:
    def __init__(
        self, problems: Sequence[Problem], last_resorts: Sequence[Problem], seed: int, effort: float
    ) -> None:
        # Neither solved, nor refuted, nor behind one that is solved.
        self.open = _distinct([*problems, *last_resorts])
        self.last_resorts = set(last_resorts)
        self.unproved = [each for each in self.open if not each.optional]
        self.work, self.effort, self._most, self._seed = 0.0, effort, effort, seed
        self._lanes: dict[Problem, list[_Lane]] = {}
        self._running: dict[Attempt, tuple[Problem, _Lane]] = {}

        self._order = self._in_turn()

    def _in_turn(self) -> list[Problem]:
        """By turns the best and the easiest. Rounds of two lengths, or of one board, can wait."""
        plain = [p for p in self.open if not p.evening.mixed and 1 not in p.evening.lengths]
        best = [each for each in plain if each not in self.last_resorts] or plain
        short = (each for each in plain if each in self.last_resorts)
        easiest = sorted(short, key=lambda each: (each.rounds, -each.sets))
        by_turns = filter(None, chain.from_iterable(zip_longest(best, easiest)))
        return list(dict.fromkeys([*self.open[:1], *by_turns, *self.open]))

    def attempts(self) -> Iterator[Attempt | None]:
        while self.work < self.effort and (turn := self._next_turn()):
            problem, lane = turn
            try:
                before, attempt = lane.portfolio.work, next(lane.portfolio.attempts)
            except StopIteration:
                self._close(problem, lane)
                continue
            self.work += lane.portfolio.work - before
            if attempt:
                self._running[attempt], lane.running[attempt] = turn, attempt.budget
            yield attempt

    def _next_turn(self) -> tuple[Problem, _Lane] | None:
        live = list(
            islice((p for p in self._order if self._lanes.get(p, True)), TUNING.race_most_problems)
        )

        def burden(rank: int) -> float:
            work = sum(each.work for each in self._lanes.get(live[rank], ()))
            return min(1 + rank, 1 / TUNING.race_least_share) * work + TUNING.race_head_start * rank

        if not live:
            return None
        problem = live[min(range(len(live)), key=burden)]
        if problem not in self._lanes:
            lanes = [_Lane(way, Portfolio(way.problem, self._seed)) for way in reductions(problem)]
            self._lanes[problem] = lanes
            return self._next_turn()
        return problem, min(self._lanes[problem], key=lambda each: each.work)

    def record(self, attempt: Attempt, result: Result) -> Iterator[FoundPlan]:
        """What it has found for a problem that is still open."""
        problem, lane = self._running.pop(attempt)
        del lane.running[attempt]
        lane.portfolio.record(attempt, result)
        self.work += result.work
        if result.status == "none" and attempt.is_whole and attempt.symmetry.order == 1:
            self._close(problem, lane)
            if lane.way.proves:
                self._refute(problem, replace(problem, box=attempt.problem.box))
        lane.plans += bool(result.plan)
        if lane.plans >= TUNING.race_most_useless_plans:
            self._close(problem, lane)
        for plan in lane.way.adapt(result.plan) if result.plan and problem in self.open else ():
            if most_shares(plan, problem.copies) <= problem.shares:
                yield found_plan(problem, attempt.problem, plan, result.tables)

    def _close(self, problem: Problem, lane: _Lane) -> None:
        self._lanes[problem] = [each for each in self._lanes[problem] if each is not lane]

    def _refute(self, problem: Problem, refuted: Problem) -> None:
        def stands(other: Problem) -> bool:
            return other != problem and not refuted.covers(other)

        self.open, self.unproved = [*filter(stands, self.open)], [*filter(stands, self.unproved)]
        self._order = self._in_turn()

    def solved(self, problem: Problem) -> None:
        is_poor = problem in self.last_resorts and self.open[0] not in self.last_resorts
        patience = TUNING.race_last_resort_patience if is_poor else TUNING.race_patience
        self.open = self.open[: self.open.index(problem)]
        self.effort, self._order = min(self._most, self.work + patience), self._in_turn()


def found_plan(
    problem: Problem, solved: Problem, plan: Plan, tables: list[int] | None
) -> FoundPlan:
    plan = with_sets_in_order(plan)
    return FoundPlan(
        problem, solved, plan if solved.copies_placed else with_copies(plan, solved.copies), tables
    )


def _distinct(problems: Sequence[Problem]) -> list[Problem]:
    """Evenings that differ only in their totals are one problem."""
    first: dict[object, Problem] = {}
    for each in problems:
        evening = each.evening
        supply = (evening.lengths, each.box) if evening.mixed else (each.sets, each.on_a_set)
        kind = each.shape, each.optional, each.shares
        first.setdefault((evening.rounds, evening.breaks, supply, kind), each)
    return list(first.values())
