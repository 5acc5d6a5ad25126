"""An attempt for more teams than sets, where no symmetry turns both: a prime number, say.

It seeks a movement by calls with a set for each table. Then the sets that the box lacks are folded
back on to the first ones, which two tables share, or play from two copies.
"""

from dataclasses import replace

from movesmith.solver.cpsat.or_tools import CpModel
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem


def can_fold(problem: Problem) -> bool:
    teams, sets, evening = problem.entrants, problem.sets, problem.evening
    is_special = problem.room or problem.wishes or evening.breaks or evening.mixed
    has_supply = problem.copies > 1 or problem.shares >= teams - sets
    fits = 2 * problem.rounds <= teams and sets < teams < 2 * sets
    return problem.shape.home_tables and not is_special and has_supply and fits


class FoldedAttempt(Attempt):
    """A FoldedAttempt solves the problem with a set for each table, and folds what it finds."""

    def __init__(self, problem: Problem, budget: float, seed: int) -> None:
        teams = problem.entrants
        unfolded = replace(problem, box=teams * problem.evening.lengths[0])
        by_calls = Symmetry(entrants=(teams,), rounds=(1,) * problem.rounds, sets=(teams,))
        super().__init__(unfolded, by_calls, budget, seed)
        self._sets_in_box = problem.sets

    @property
    def is_exhaustive(self) -> bool:
        return False

    def build(self) -> CpModel:
        cp = super().build()
        view, teams = self._model.view(), self.problem.entrants
        # Every team does what the first does, so none may play two sets that are a fold apart.
        offsets = (view.set[:1] - view.ns[:1]) % teams
        for offset in range(teams):
            a_fold_later = (offset + self._sets_in_box) % teams
            cp.add_at_most_one(view.literals_for((offsets == offset) | (offsets == a_fold_later)))
        return cp

    def read_solution(self, work: float, *, optimal: bool) -> Result:
        unfolded = super().read_solution(work, optimal=optimal)
        assert unfolded.plan
        sets = self._sets_in_box
        plan = unfolded.plan.changed(lambda r, t, cell: cell._replace(set=cell.set % sets))
        return replace(unfolded, plan=plan)
