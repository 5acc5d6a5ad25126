"""The search: movements run by calls first, then any at all, then a brief polish."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

from movesmith.models.plan import Plan, most_shares, set_sizes
from movesmith.solver.attempt import Attempt
from movesmith.solver.bounds import fewest_boards, fewest_shares
from movesmith.solver.candidates import call_symmetries
from movesmith.solver.portfolio import LARGEST_MODEL, Portfolio
from movesmith.solver.problem import Problem
from movesmith.solver.runner import OutOfTimeError, Runner, usable_cores

# Efforts are in deterministic seconds, summed over the workers.
CALLS_EFFORT = 1.0
FIRST_EFFORT = 4.0
POLISH_EFFORT = 1.0
WORTH_CALLS = 2 / 3  # plain calls are not worth losing more than a third of the rounds


@dataclass
class Findings:
    plans: list[tuple[Problem, Plan]] = field(default_factory=list)
    impossible: bool = False  # every problem is proved to have no movement
    out_of_time: bool = False
    attempts: int = 0


def search(
    problems: list[Problem],
    *,
    deadline: float,
    seed: int,
    workers: int | None,
    progress: Callable[[str], None],
) -> Findings:
    """Movements for the earliest of `problems` that yields one, and perhaps some rivals."""
    work = _Search(seed, deadline, workers or usable_cores(), progress)
    try:
        work.solve(problems)
    except OutOfTimeError:
        work.findings.out_of_time = True
    work.findings.attempts = work.runner.finished
    return work.findings


class _Search:
    def __init__(
        self, seed: int, deadline: float, workers: int, progress: Callable[[str], None]
    ) -> None:
        self.seed = seed
        self.findings = Findings()
        self.doing = ""
        self.runner = Runner(
            deadline, workers, lambda: progress(f"{self.doing}, {self.runner.finished} tried")
        )

    def solve(self, problems: list[Problem]) -> None:
        best = problems[0]
        worthy = (each for each in problems if each.rounds >= WORTH_CALLS * best.rounds)
        by_calls = next(filter(self._by_calls, worthy), None)
        if by_calls is None:
            self._by_any_means(problems)
        elif by_calls.rounds < best.rounds:
            self._polish(best, self._pursue(Portfolio(best, self.seed), POLISH_EFFORT))

    def _by_calls(self, problem: Problem) -> bool:
        self.doing = f"{problem.evening}, by calls"
        attempts = (
            Attempt(problem, symmetry, CALLS_EFFORT, self.seed)
            for symmetry in call_symmetries(problem)
            if symmetry.size <= LARGEST_MODEL
        )
        with closing(self.runner.run(attempts)) as results:
            for _, result in results:
                self.findings.plans += [(problem, result.plan)] if result.plan else []
        return bool(self.findings.plans)

    def _by_any_means(self, problems: list[Problem]) -> None:
        portfolios = [Portfolio(problem, self.seed) for problem in problems]
        for stage in count():
            spent = sum(each.work for each in portfolios)
            for rank, portfolio in enumerate(each for each in portfolios if not each.impossible):
                if plan := self._pursue(portfolio, FIRST_EFFORT * 2**stage / (1 + rank)):
                    self._polish(portfolio.problem, plan)
                    return
            self.findings.impossible = all(each.impossible for each in portfolios)
            if self.findings.impossible or spent == sum(each.work for each in portfolios):
                return

    def _pursue(self, portfolio: Portfolio, effort: float) -> Plan | None:
        """Take up a portfolio where it left off."""
        self.doing = f"{portfolio.problem.evening}, by symmetry"
        allowance = portfolio.work + effort

        def affordable() -> Iterator[Attempt | None]:
            while portfolio.work < allowance:
                try:
                    yield next(portfolio.attempts)
                except StopIteration:
                    return

        with closing(self.runner.run(affordable())) as results:
            for attempt, result in results:
                portfolio.work += result.work
                if result.status == "none":
                    portfolio.refuted.add(attempt.symmetry)
                if result.plan or portfolio.impossible:
                    return result.plan
        return None

    def _polish(self, problem: Problem, plan: Plan | None) -> None:
        """Keep `plan`, or one with fewer shares and then fewer boards if that comes quickly."""
        if plan is None:
            return
        plans = self.findings.plans
        plans.append((problem, plan))

        def improve(tighter: Problem) -> bool:
            if better := self._pursue(Portfolio(tighter, self.seed), POLISH_EFFORT):
                plans[-1] = problem, better
            return better is not None

        def shares() -> int:
            return most_shares(plans[-1][1], problem.copies)

        fewest = fewest_shares(problem)
        rising = (fewest + 2**step - 1 for step in count())
        for limit in takewhile(lambda limit: limit < shares(), rising):
            if improve(replace(problem, max_shares=limit)):
                break
        settled = replace(problem, max_shares=shares())
        if (box := fewest_boards(settled)) < sum(set_sizes(plans[-1][1], problem.evening).values()):
            improve(replace(settled, box=box))
