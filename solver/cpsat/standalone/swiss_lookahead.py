"""Late in a Swiss: a draw after which as many rounds as possible can still be drawn."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Protocol

from ortools.sat.python import cp_model

from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.task import SOLVED
from movesmith.solver.tuning import TUNING

Group = tuple[int, ...]  # a match; a team that rests; or the three in a triangle


class Standing(Protocol):
    """This is as much of the Swiss's `Standing` as the model needs. It is explained there."""

    @property
    def scores(self) -> Sequence[float]: ...
    @property
    def odd_turns(self) -> Sequence[int]: ...
    @property
    def odd_size(self) -> int: ...
    @property
    def ahead(self) -> int: ...
    @property
    def teams(self) -> range: ...
    @property
    def open(self) -> list[Group]: ...
    @property
    def last_fresh_triangles(self) -> int: ...
    def cost(self, group: Group) -> int: ...
    def odd_groups(self) -> list[Group]: ...
    def turns_of(self, group: Group) -> int: ...


def draw_leaving_most_rounds(standing: Standing, best: list[Group], seed: int) -> list[Group]:
    """`best` is the closest draw, which stands unless another leaves more."""
    opponents = Counter(team for two in standing.open for team in two)
    teams = len(standing.scores)
    couples = teams // 2 + 2 * (teams % 2 and standing.odd_size == 3)
    most = len(standing.open) // couples, min(opponents[t] for t in standing.teams) + teams % 2
    for ahead in range(min(standing.ahead, min(most) - 1, TUNING.swiss_most_rounds_ahead), 0, -1):
        for first in best, None:
            if (draw := _rounds(standing, ahead, first, seed)) is not None:
                return draw
    return best


def draw_leaving_fresh_triangles(standing: Standing, best: list[Group], seed: int) -> list[Group]:
    """`best`, unless it pairs teams who must stay apart to make the next triangles."""
    ahead = standing.last_fresh_triangles
    draws = (_rounds(standing, ahead, first, seed, fresh=True) for first in (best, None) if ahead)
    return next(filter(None, draws), best)


def _rounds(
    standing: Standing,
    ahead: int,
    first: list[Group] | None,
    seed: int,
    *,
    fresh: bool = False,
) -> list[Group] | None:
    """The first of so many more, given or else as close as can be.

    No team has a second bye before all have had one; nor, if `fresh`, a second triangle.
    """
    model, odd = (
        cp_model.CpModel(),
        [each for each in standing.odd_groups()[: TUNING.swiss_most_odd_groups] if each],
    )
    groups = [*standing.open, *odd]
    rounds = [
        {g: model.new_bool_var("") for g in each} for each in (first or groups, *[groups] * ahead)
    ]
    meetings, rests = defaultdict(list), defaultdict[int, list[cp_model.IntVar]](list)
    for taken in rounds:
        for team in standing.teams:
            model.add_exactly_one(x for group, x in taken.items() if team in group)
        model.add(sum(x for group, x in taken.items() if len(group) != 2) <= 1)
        for group, literal in taken.items():
            for two in combinations(group, 2):
                meetings[two].append(literal)
            for team in group if len(group) == 1 or (fresh and len(group) == 3) else ():
                rests[team].append(literal)
    for literals in meetings.values():
        model.add_at_most_one(literals)
    for team, literals in rests.items():
        model.add(sum(literals) <= max(min(standing.odd_turns) + 1 - standing.odd_turns[team], 0))
    solver = new_solver(TUNING.swiss_budget, seed)
    if not first:
        costs = {group: standing.cost(group) for group in groups}
        # Fairness to the odd teams comes before any gap, and then their being low in the order.
        step = max(costs.values()) + 1
        costs |= {g: costs[g] + step * (len(groups) * standing.turns_of(g) - g[0]) for g in odd}
        model.minimize(sum(costs[group] * literal for group, literal in rounds[0].items()))
        solver.parameters.linearization_level = 1
        solver.parameters.max_deterministic_time = (
            TUNING.swiss_closest_draw_factor * TUNING.swiss_budget
        )
    if solver.solve(model) not in SOLVED:
        return None
    return sorted(group for group, literal in rounds[0].items() if solver.value(literal))
