"""The search: movements run by calls first, then any at all, then a brief polish."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

from movesmith.models.criteria import Preference
from movesmith.models.plan import Plan, most_shares, set_sizes
from movesmith.solver.bounds import fewest_boards, fewest_shares
from movesmith.solver.cpsat.attempt import Attempt
from movesmith.solver.cpsat.fairness import Breeder
from movesmith.solver.cpsat.hopefuls import call_symmetries
from movesmith.solver.cpsat.portfolio import Portfolio
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem

# Efforts are in deterministic seconds, summed over the workers.
CALLS_EFFORT = 1.5
FIRST_EFFORT = 4.0
POLISH_EFFORT = 1.0
WORTH_CALLS = 2 / 3  # plain calls are not worth losing more than a third of the rounds


@dataclass(frozen=True)
class Find:
    problem: Problem
    plan: Plan
    tables: list[int] | None = None  # where each of the plan's tables stands in the room
    proved: tuple[str, ...] = ()  # the criteria by which it is the best in its class


@dataclass
class Search:
    """What it has found stays in `finds`, however it ends."""

    runner: Runner
    seed: int
    finds: list[Find] = field(default_factory=list)
    impossible: bool = False  # every problem is proved to have no movement

    def for_simple(self, problems: list[Problem], preference: Preference) -> None:
        """Solve the earliest of `problems` that will yield, or a shorter one by plain calls."""
        best, trade_rounds = problems[0], preference.puts("plainness", above="opponents")
        fewest = best.rounds * (WORTH_CALLS if trade_rounds else 1)
        worthy = (each for each in problems if each.shape.home_tables and each.rounds >= fewest)
        with suppress(OutOfTimeError):
            by_calls = next(filter(self._by_calls, worthy), None)
            if by_calls is None:
                self._by_any_means(problems)
            elif by_calls.rounds < best.rounds:
                self._polish(best, self._pursue(Portfolio(best, self.seed), POLISH_EFFORT))

    def for_balance(self, problems: list[Problem]) -> None:
        """The best-balanced plan for each problem: until time is up, or the first's is perfect."""
        breeders = [Breeder(problem, [], self.seed) for problem in problems]
        with suppress(OutOfTimeError):
            while not breeders[0].perfect and any(breeder.hopeful for breeder in breeders):
                for breeder in (each for each in breeders if each.hopeful):
                    self.runner.doing = f"{breeder.problem.evening}, for balance"
                    breeder.generation(self.runner)
        self.finds += [Find(each.problem, each.elite[0]) for each in breeders if each.elite]

    def _by_calls(self, problem: Problem) -> bool:
        self.runner.doing = f"{problem.evening}, by calls"
        attempts = (
            Attempt(problem, symmetry, CALLS_EFFORT, self.seed)
            for symmetry in call_symmetries(problem)
        )
        results = []
        with closing(self.runner.run(attempts)) as finished:
            for _, result in finished:
                results.append(result)
                self.finds += [Find(problem, result.plan, result.tables)] if result.plan else []
        proved = [each.fewest_odd_calls for each in results if each.fewest_odd_calls is not None]
        if len(proved) == sum(each.status != "none" for each in results):
            self.finds = [
                replace(find, proved=("calls",) * (odd == min(proved)))
                for find, odd in zip(self.finds, proved, strict=True)
            ]
        return bool(self.finds)

    def _by_any_means(self, problems: list[Problem]) -> None:
        portfolios = [Portfolio(problem, self.seed) for problem in problems]
        needed = [each for each in portfolios if not each.problem.optional]
        for stage in count():
            spent = sum(each.work for each in portfolios)
            for rank, portfolio in enumerate(each for each in portfolios if not each.exhausted):
                if result := self._pursue(portfolio, FIRST_EFFORT * 2**stage / (1 + rank)):
                    self._polish(portfolio.problem, result)
                    return
            self.impossible = bool(needed) and all(each.impossible for each in needed)
            if self.impossible or spent == sum(each.work for each in portfolios):
                return

    def _pursue(self, portfolio: Portfolio, effort: float) -> Result | None:
        """Take up a portfolio where it left off."""
        self.runner.doing = f"{portfolio.problem.evening}, by symmetry"
        allowance = portfolio.work + effort

        def affordable() -> Iterator[Attempt | None]:
            while portfolio.work < allowance:
                try:
                    yield next(portfolio.attempts)
                except StopIteration:
                    return

        with closing(self.runner.run(affordable())) as results:
            for attempt, result in results:
                portfolio.record(attempt, result)
                if result.plan or portfolio.exhausted:
                    return result if result.plan else None
        return None

    def _polish(self, problem: Problem, result: Result | None) -> None:
        """Keep the result, or one with fewer shares and then fewer boards if that comes quickly."""
        if result is None or result.plan is None:
            return
        self.finds.append(Find(problem, result.plan, result.tables))

        def improve(tighter: Problem) -> bool:
            better = self._pursue(Portfolio(tighter, self.seed), POLISH_EFFORT)
            if better and better.plan:
                self.finds[-1] = Find(problem, better.plan, better.tables)
            return better is not None

        def shares() -> int:
            return most_shares(self.finds[-1].plan, problem.copies)

        fewest = fewest_shares(problem)
        rising = (fewest + 2**step - 1 for step in count())
        for limit in takewhile(lambda limit: limit < shares(), rising):
            if improve(replace(problem, shares=limit)):
                break
        settled = replace(problem, shares=shares())
        used = sum(set_sizes(self.finds[-1].plan, problem.evening).values())
        if (box := fewest_boards(settled)) < used:
            improve(replace(settled, box=box))
