"""Late in a Swiss, the draw after which as many rounds as possible can still be drawn.

The model draws this round and several more together, with no rematch in any of them. For pairs,
it can also choose their directions in each.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any, Protocol

from movesmith.solver.cpsat.or_tools import SOLVED, CpModel, CpSolver, IntVar
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.tuning import TUNING

Group = tuple[int, ...]  # a match; a team that rests; or the three in a triangle
Choices = list[list[Group]]  # the groups that may be drawn in each round, from this one on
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
    def leanings(self) -> Sequence[int]: ...
    @property
    def spared(self) -> Collection[int]: ...
    @property
    def sides(self) -> Sequence[frozenset[int]]: ...
    @property
    def teams(self) -> range: ...
    @property
    def open(self) -> list[Group]: ...
    @property
    def last_fresh_triangles(self) -> int: ...
    def cost(self, group: Group) -> int: ...
    def odd_groups(self) -> list[Group]: ...
    def hardship(self, group: Group) -> tuple[int, int]: ...


def draw_leaving_most_rounds(
    standing: Standing, closest: list[Group], seed: int
) -> tuple[list[Group], Choices]:
    """Return the `closest` draw, unless another lets more rounds follow it.

    With it come the choices from which it and those rounds can be drawn, if any can follow.
    """
    furthest = min(standing.ahead, _most_rounds(standing) - 1, TUNING.swiss_most_rounds_ahead)
    for ahead in range(furthest, 0, -1):
        for choices in _choices(standing, ahead):
            if draw := _draw_leaving(choices, standing, closest, seed, fresh_triangles=False):
                return draw, choices
    return closest, []


def draw_leaving_even_directions(
    standing: Standing, draw: list[Group], choices: Choices, seed: int
) -> list[Group]:
    """Return a draw of pairs after which they can go on sitting NS and EW as often, within one.

    That is `draw` if it will do, or else the same with some tables turned round, or else the
    closest that is found. Each lets the later rounds follow, and has its NS pairs first.
    """
    matches = [tuple(sorted(group)) for group in draw]
    hardship = max((standing.hardship(each) for each in draw if len(each) == 1), default=(0, 0))
    first, *later = choices
    as_fair = [each for each in first if len(each) == 2 or standing.hardship(each) <= hardship]
    # If they cannot be even to the end, they may still be so in this round and the next.
    for even_rounds in dict.fromkeys((len(choices), 2)):
        for groups, keeps_directions in (matches, True), (matches, False), (as_fair, False):
            model, rounds = _new_model(standing, [groups, *later], fresh_triangles=False)
            is_ns = _add_directions(model, standing, rounds[:even_rounds])
            if keeps_directions:
                for group in draw:
                    model.add(is_ns[group[0]] == len(group) - 1)
            if groups is as_fair:
                solver = _closest_solver(model, standing, rounds[0], seed)
            else:
                solver = new_solver(TUNING.swiss_budget, seed)
            if solver.solve(model) in SOLVED:
                ew = {pair for pair in standing.teams if not solver.value(is_ns[pair])}
                drawn = (group for group, literal in rounds[0].items() if solver.value(literal))
                return [tuple(sorted(group, key=ew.__contains__)) for group in sorted(drawn)]
    return draw


def draw_turned_for_sides(standing: Standing, draw: list[Group], seed: int) -> list[Group]:
    """Return a draw of pairs with some tables turned round, so that the sides' directions are even.

    That can always be done. It is done with the least harm to the pairs' own directions, and then
    at the fewest tables.
    """
    model = CpModel()
    is_turned = {group: model.new_bool_var() for group in draw if len(group) == 2}
    for side in standing.sides:
        lead = sum(((ns in side) - (ew in side)) * (1 - 2 * t) for (ns, ew), t in is_turned.items())
        model.add_linear_constraint(lead, -1, 1)
    harm = {(ns, ew): standing.leanings[ew] - standing.leanings[ns] for ns, ew in is_turned}
    model.minimize(sum((len(draw) * harm[two] + 1) * is_turned[two] for two in is_turned))
    solver = new_solver(TUNING.swiss_budget, seed)
    solver.parameters.linearization_level = 1
    if solver.solve(model) not in SOLVED:
        raise RuntimeError("no directions were found for the sides")
    turned = {two for two, literal in is_turned.items() if solver.value(literal)}
    return [each[::-1] if each in turned else each for each in draw]


def draw_leaving_fresh_triangles(
    standing: Standing, closest: list[Group], seed: int
) -> list[Group]:
    """Return the `closest` draw, unless it pairs teams who are needed for the next triangles."""
    ahead = standing.last_fresh_triangles
    if not ahead:
        return closest
    choices = _choices(standing, ahead)[-1]
    return _draw_leaving(choices, standing, closest, seed, fresh_triangles=True) or closest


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


def _choices(standing: Standing, ahead: int) -> list[Choices]:
    """Return the groups that may be drawn in this round and in each of those `ahead`.

    If some are to be spared the bye, there is first a narrower list in which they come last.
    """
    odd_groups = [each for each in standing.odd_groups()[: TUNING.swiss_most_odd_groups] if each]
    groups = [*standing.open, *odd_groups]
    anybody = [groups] * (ahead + 1)
    byes = [each for each in odd_groups if len(each) == 1]
    if not (byes and standing.spared):
        return [anybody]
    others_due = sum(standing.hardship(each) == (min(standing.odd_turns), 0) for each in byes)
    sparing = [each for each in groups if len(each) > 1 or each[0] not in standing.spared]
    return [[sparing if later < others_due else groups for later in range(ahead + 1)], anybody]


def _draw_leaving(
    choices: Choices,
    standing: Standing,
    closest: list[Group],
    seed: int,
    *,
    fresh_triangles: bool,
) -> list[Group] | None:
    """Return a draw that the later rounds can follow: the `closest`, or as close as is found."""
    model, _ = _new_model(standing, [closest, *choices[1:]], fresh_triangles=fresh_triangles)
    if new_solver(TUNING.swiss_budget, seed).solve(model) in SOLVED:
        return sorted(closest)

    model, rounds = _new_model(standing, choices, fresh_triangles=fresh_triangles)
    solver = _closest_solver(model, standing, rounds[0], seed)
    if solver.solve(model) not in SOLVED:
        return None
    return sorted(group for group, literal in rounds[0].items() if solver.value(literal))


def _closest_solver(model: CpModel, standing: Standing, this_round: Round, seed: int) -> CpSolver:
    """Make the model seek the closest draw for this round, and return a solver for it."""
    costs = {group: standing.cost(group) for group in this_round}
    # Fairness to the odd teams comes before any gap, and then their being low in the order.
    above_any_gap = max(costs.values()) + 1
    for group in this_round:
        if len(group) != 2:
            turns, spared = standing.hardship(group)
            hardship = turns * (len(group) + 1) + spared
            costs[group] += above_any_gap * (len(this_round) * hardship - group[0])
    model.minimize(sum(costs[group] * literal for group, literal in this_round.items()))
    solver = new_solver(TUNING.swiss_closest_draw_factor * TUNING.swiss_budget, seed)
    solver.parameters.linearization_level = 1
    return solver


def _add_directions(model: CpModel, standing: Standing, rounds: list[Round]) -> list[IntVar]:
    """Keep each pair's NS and EW within one in these rounds, and return who is NS in the first.

    A pair who are further out than that must come back as quickly as they can. Each side's NS and
    EW are within one in every round.
    """
    is_ns = [[model.new_bool_var() for _ in standing.teams] for _ in rounds]
    leanings: list[Any] = list(standing.leanings)
    for later, (drawn, ns) in enumerate(zip(rounds, is_ns, strict=True)):
        for group, literal in drawn.items():
            model.add(sum(ns[pair] for pair in group) == len(group) - 1, only_if=[literal])
        leads = [2 * ns[pair] - 1 + drawn.get((pair,), 0) for pair in standing.teams]
        for pair in standing.teams:
            leanings[pair] = leanings[pair] + leads[pair]
            most = max(abs(standing.leanings[pair]) - later, 1)
            model.add_linear_constraint(leanings[pair], -most, most)
        for side in standing.sides:
            model.add_linear_constraint(sum(leads[pair] for pair in side), -1, 1)
    return is_ns[0]


def _new_model(
    standing: Standing, choices: Choices, *, fresh_triangles: bool
) -> tuple[CpModel, list[Round]]:
    """Return a model that draws each round from its `choices`, and each round's literals.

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
    return model, rounds
