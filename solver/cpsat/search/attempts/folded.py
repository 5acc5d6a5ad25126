"""An attempt for more teams than sets, where no symmetry turns both: a prime number, say.

It seeks a movement by calls with a set for each table. Then the sets that the box lacks are folded
back on to the first ones, which two tables share, or play from two copies.
"""

from dataclasses import replace

from ortools.sat.python import cp_model

from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.task import Result
from movesmith.solver.problem import Problem


def can_fold(problem: Problem) -> bool:
    teams, sets, evening = problem.entrants, problem.sets, problem.evening
    is_special = problem.room or problem.wishes or problem.event or evening.breaks or evening.mixed
    has_supply = problem.copies > 1 or problem.shares >= teams - sets
    fits = 2 * problem.rounds <= teams and sets < teams < 2 * sets
    return problem.shape.home_tables and not is_special and has_supply and fits


class FoldedAttempt(Attempt):
    def __init__(self, problem: Problem, budget: float, seed: int) -> None:
        teams, self._sets = problem.entrants, problem.sets
        unfolded = replace(problem, box=teams * problem.evening.lengths[0])
        super().__init__(
            unfolded, Symmetry((teams,), (1,) * problem.rounds, (teams,)), budget, seed
        )

    @property
    def is_whole(self) -> bool:
        return False

    def build(self) -> cp_model.CpModel:
        """Every team does what the first does, so none may play two sets that are a fold apart."""
        model, seatings, teams = super().build(), self._model.view(), self.problem.entrants
        ahead = (seatings.set[:1] - seatings.ns[:1]) % teams
        for one in range(teams):
            alike = (ahead == one) | (ahead == (one + self._sets) % teams)
            model.add_at_most_one(seatings.among(alike))
        return model

    def found(self, work: float, *, optimal: bool) -> Result:
        result = super().found(work, optimal=optimal)
        assert result.plan
        plan = result.plan.changed(lambda r, t, cell: cell._replace(set=cell.set % self._sets))
        return replace(result, plan=plan)
