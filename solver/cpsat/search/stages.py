"""The search: movements run by calls first, then any at all, then a brief polish."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice, takewhile
from math import inf

from movesmith.models.criteria import Preference
from movesmith.models.plan import most_shares, set_sizes
from movesmith.solver.bounds.proofs import fewest_boards, fewest_shares
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.search.balance import BalanceSearch
from movesmith.solver.cpsat.search.race import FoundPlan, Race, found_plan
from movesmith.solver.cpsat.symmetry.candidates import call_symmetries
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


@dataclass
class Search:
    """What it has found stays in `found`, however it ends."""

    runner: Runner
    seed: int
    will_do: Callable[[FoundPlan], bool] = lambda find: True  # for whatever its model did not see
    found: list[FoundPlan] = field(default_factory=list)
    impossible: bool = False  # every problem is proved to have no movement

    def find_simple(
        self,
        problems: list[Problem],
        preference: Preference,
        last_resorts: Sequence[Problem] = (),
    ) -> None:
        """Solve the earliest of `problems` that will yield, or a shorter one by plain calls."""
        best = [*problems, *last_resorts][0]
        trade_rounds = preference.puts("plainness", above="opponents")
        fewest = best.rounds * (TUNING.calls_least_share_of_rounds if trade_rounds else 1)
        plain = (p for p in problems or last_resorts if p.shape.home_tables and not p.locate)
        worthy = islice(
            (each for each in plain if each.rounds >= fewest), TUNING.calls_most_evenings
        )
        with suppress(OutOfTimeError):
            if by_calls := next(filter(self._by_calls, worthy), None):
                is_found = by_calls.rounds < best.rounds and self._race([best], TUNING.polish_work)
            else:
                is_found = self._race(problems, inf, last_resorts)
            if is_found:
                self._polish()

    def find_balanced(self, problems: list[Problem]) -> None:
        """The best-balanced plan for each problem: until time is up, or the first's is perfect."""
        breeders = [BalanceSearch(problem, [], self.seed) for problem in problems]
        with suppress(OutOfTimeError):
            while not breeders[0].is_perfect and any(breeder.hopeful for breeder in breeders):
                for breeder in (each for each in breeders if each.hopeful):
                    self.runner.doing = f"{breeder.problem.evening}, for balance"
                    breeder.run_generation(self.runner)
        found = (found_plan(e.problem, e.problem, e.elite[0], None) for e in breeders if e.elite)
        self.found += filter(self.will_do, found)

    def _by_calls(self, problem: Problem) -> bool:
        self.runner.doing = f"{problem.evening}, by calls"
        attempts = (
            Attempt(problem, symmetry, TUNING.calls_budget, self.seed)
            for symmetry in call_symmetries(problem)
        )
        results = []
        with closing(self.runner.run(attempts)) as finished:
            for _, result in finished:
                results.append(result)
                find = result.plan and found_plan(problem, problem, result.plan, None)
                self.found += [find] if find and self.will_do(find) else []
        proved = [each.fewest_odd_calls for each in results if each.fewest_odd_calls is not None]
        if len(proved) == len(self.found) == sum(each.status != "none" for each in results):
            self.found = [
                find._replace(proved=("calls",) * (odd == min(proved) and not problem.wishes))
                for find, odd in zip(self.found, proved, strict=True)
            ]
        return bool(self.found)

    def _race(
        self, problems: list[Problem], effort: float, last_resorts: Sequence[Problem] = ()
    ) -> bool:
        """Whether it adds a find: one, for the best of these problems that yields."""
        race, before = Race(problems, last_resorts, self.seed, effort), len(self.found)
        claiming = effort == inf and bool(race.unproved)
        with closing(self.runner.run(race.attempts())) as results:
            for attempt, result in results:
                self.runner.doing = str(attempt.problem.evening)
                if find := next(filter(self.will_do, race.record(attempt, result)), None):
                    self.found[before:] = [find]
                    race.solved(find.problem)
                self.impossible = claiming and not race.unproved
                if self.impossible or not race.open:
                    break
        return len(self.found) > before

    def _polish(self) -> None:
        """Better the last find by fewer shares, and then by fewer boards, if that comes quickly."""
        problem, kept = self.found[-1].problem, len(self.found) - 1

        def improve(tighter: Problem) -> bool:
            if is_better := self._race([tighter], TUNING.polish_work):
                del self.found[kept]
            return is_better

        def shares() -> int:
            return most_shares(self.found[-1].plan, problem.copies)

        fewest = fewest_shares(problem)
        rising = (fewest + 2**step - 1 for step in count())
        for limit in takewhile(lambda limit: limit < shares(), rising):
            if improve(replace(problem, shares=limit)):
                break
        settled = replace(problem, shares=shares())
        used = sum(set_sizes(self.found[-1].plan, problem.evening).values())
        if (box := fewest_boards(settled)) < used:
            improve(replace(settled, box=box))
