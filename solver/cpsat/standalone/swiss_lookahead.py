"""Late in a Swiss, the draw after which as many rounds as possible can still be drawn.

The model draws this round and several more together, with no rematch in any of them.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Protocol

from movesmith.solver.cpsat.or_tools import SOLVED, CpModel, IntVar
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.tuning import TUNING

Group = tuple[int, ...]  # a match; a team that rests; or the three in a triangle
Round = dict[Group, IntVar]  # whether each group is in the round's draw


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


def draw_leaving_most_rounds(standing: Standing, closest: list[Group], seed: int) -> list[Group]:
    """Return the `closest` draw, unless another lets more rounds follow it."""
    furthest = min(standing.ahead, _most_rounds(standing) - 1, TUNING.swiss_most_rounds_ahead)
    for ahead in range(furthest, 0, -1):
        if draw := _draw_leaving(ahead, standing, closest, seed, fresh_triangles=False):
            return draw
    return closest


def draw_leaving_fresh_triangles(
    standing: Standing, closest: list[Group], seed: int
) -> list[Group]:
    """Return the `closest` draw, unless it pairs teams who are needed for the next triangles."""
    ahead = standing.last_fresh_triangles
    if not ahead:
        return closest
    return _draw_leaving(ahead, standing, closest, seed, fresh_triangles=True) or closest


def _most_rounds(standing: Standing) -> int:
    """Return a bound on the rounds left, this one included, by counting who have yet to meet."""
    teams = len(standing.scores)
    opponents = Counter(team for two in standing.open for team in two)
    rounds_of_any_team = min(opponents[team] for team in standing.teams)
    couples_in_a_round = teams // 2
    if teams % 2:
        rounds_of_any_team += 1  # for a bye
        if standing.odd_size == 3:
            couples_in_a_round += 2
    return min(len(standing.open) // couples_in_a_round, rounds_of_any_team)


def _draw_leaving(
    ahead: int, standing: Standing, closest: list[Group], seed: int, *, fresh_triangles: bool
) -> list[Group] | None:
    """Return a draw that `ahead` more can follow: the `closest`, or else as close as is found."""
    odd_groups = [each for each in standing.odd_groups()[: TUNING.swiss_most_odd_groups] if each]
    groups = [*standing.open, *odd_groups]
    later = [groups] * ahead

    model, _ = _new_model(standing, [closest, *later], fresh_triangles=fresh_triangles)
    if new_solver(TUNING.swiss_budget, seed).solve(model) in SOLVED:
        return sorted(closest)

    model, this_round = _new_model(standing, [groups, *later], fresh_triangles=fresh_triangles)
    costs = {group: standing.cost(group) for group in groups}
    # Fairness to the odd teams comes before any gap, and then their being low in the order.
    above_any_gap = max(costs.values()) + 1
    for group in odd_groups:
        costs[group] += above_any_gap * (len(groups) * standing.turns_of(group) - group[0])
    model.minimize(sum(costs[group] * literal for group, literal in this_round.items()))
    solver = new_solver(TUNING.swiss_closest_draw_factor * TUNING.swiss_budget, seed)
    solver.parameters.linearization_level = 1
    if solver.solve(model) not in SOLVED:
        return None
    return sorted(group for group, literal in this_round.items() if solver.value(literal))


def _new_model(
    standing: Standing, choices: list[list[Group]], *, fresh_triangles: bool
) -> tuple[CpModel, Round]:
    """Return a model that draws each round from its `choices`, and the first round's literals.

    No team has a second bye before all have had one; nor, if `fresh_triangles`, a second triangle.
    """
    model = CpModel()
    rounds = [{group: model.new_bool_var() for group in groups} for groups in choices]
    meetings = defaultdict(list)
    odd_turns = defaultdict(list)
    for drawn in rounds:
        for team in standing.teams:
            model.add_exactly_one(literal for group, literal in drawn.items() if team in group)
        model.add(sum(literal for group, literal in drawn.items() if len(group) != 2) <= 1)
        for group, literal in drawn.items():
            for two in combinations(group, 2):
                meetings[two].append(literal)
            if len(group) == 1 or (fresh_triangles and len(group) == 3):
                for team in group:
                    odd_turns[team].append(literal)
    for literals in meetings.values():
        model.add_at_most_one(literals)
    most_turns = min(standing.odd_turns) + 1
    for team, literals in odd_turns.items():
        model.add(sum(literals) <= max(most_turns - standing.odd_turns[team], 0))
    return model, rounds[0]
