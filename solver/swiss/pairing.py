"""Draw one round of a Swiss, with close scores, no rematch, and a next round that can be drawn.

Teams are known by their places in the order, from 0 at the top. `rounds.py` turns a draw into
seatings.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from movesmith.solver.effort import Effort

Group = tuple[int, ...]  # a match; a team that rests; or the three in a triangle

BYE, TRIANGLE = 1, 3  # the sizes of the group that takes an odd team
SMALL_FIELD = 40  # up to so many teams, every draw is weighed
NEIGHBOURS = 10  # in a large field, the opponents who are weighed first, below each team
MOST_ODD_GROUPS = 60  # in a large field, the byes or triangles that are tried
SCORE_STEPS = 10**4  # between the lowest score and the highest, since costs are whole numbers
FEW_TRIANGLES = 3  # with no more left to come on new teams, they are planned ahead


@dataclass(frozen=True)
class Standing:
    """A Standing is all that a draw depends on."""

    scores: Sequence[float]  # the highest first
    met: Collection[Group]  # couples, the higher first
    odd_turns: Sequence[int]  # how often each has had the bye, or been in the triangle
    odd_size: int  # BYE or TRIANGLE
    ahead: int  # the rounds that may follow this one

    @property
    def teams(self) -> range:
        return range(len(self.scores))

    @cached_property
    def open(self) -> list[Group]:
        """These are the couples that have yet to meet."""
        return [two for two in combinations(self.teams, 2) if two not in self.met]

    def cost(self, group: Group) -> int:
        """Return the square of each gap in scores. The square of the gap in places breaks ties."""
        unit = (self.scores[0] - self.scores[-1]) / SCORE_STEPS or 1
        cost = 0
        for higher, lower in combinations(group, 2):
            gap = round((self.scores[higher] - self.scores[lower]) / unit)
            cost += gap**2 * len(self.scores) + (lower - higher) ** 2
        return cost

    def odd_groups(self) -> list[Group]:
        """Return the possible byes or triangles: the fairest first, then the lowest in the order.

        An even number of teams has just the empty group.
        """
        if len(self.scores) % 2 == 0:
            return [()]
        due = sorted(self.teams, key=lambda team: (self.odd_turns[team], -team))[:SMALL_FIELD]
        possible = [
            group
            for group in combinations(sorted(due), self.odd_size)
            if not any(two in self.met for two in combinations(group, 2))
        ]
        return sorted(possible, key=lambda group: (self.turns_of(group), -group[0], -sum(group)))

    @property
    def last_fresh_triangles(self) -> int:
        """Count the triangles that can follow this one on teams that have had none.

        It is 0 until they are few, since only then can a careless draw spoil them.
        """
        teams = len(self.scores)
        if self.odd_size != TRIANGLE or teams % 2 == 0 or teams > SMALL_FIELD:
            return 0
        more = self.odd_turns.count(0) // TRIANGLE - 1
        return min(more, self.ahead) if 0 < more <= FEW_TRIANGLES else 0

    def turns_of(self, group: Group) -> int:
        """Count the byes or triangles that these teams have had between them."""
        return sum(self.odd_turns[team] for team in group)


def draw_round(standing: Standing, effort: Effort) -> list[Group] | None:
    """Return the groups of the next round, or None if it cannot be played without a rematch."""
    draw = _closest_draw(standing)
    if not draw or not standing.ahead:
        return draw
    is_safe = _can_always_draw_again(standing)
    if is_safe and not standing.last_fresh_triangles:
        return draw
    from movesmith.solver.cpsat.standalone.swiss_lookahead import (
        draw_leaving_fresh_triangles,
        draw_leaving_most_rounds,
    )

    draw = draw_leaving_fresh_triangles(standing, draw, effort.seed)
    return draw if is_safe else draw_leaving_most_rounds(standing, draw, effort.seed)


def _can_always_draw_again(standing: Standing) -> bool:
    """Teams that will each have half the field still to meet can always be paired again."""
    opponents = Counter(team for two in standing.open for team in two)
    fewest = min(opponents[team] for team in standing.teams) - standing.odd_size - 2
    return 2 * fewest >= len(standing.scores)


def _closest_draw(standing: Standing) -> list[Group] | None:
    """Return the closest matching of the rest, for the fairest bye or triangle that leaves one."""
    import networkx

    teams = len(standing.scores)
    odd_groups = standing.odd_groups()
    couples_to_try = [standing.open]
    if teams > SMALL_FIELD:
        odd_groups = odd_groups[:MOST_ODD_GROUPS]
        near = [two for two in standing.open if two[1] - two[0] <= NEIGHBOURS]
        couples_to_try = [near, standing.open]
    for odd in odd_groups:
        for couples in couples_to_try:
            graph: networkx.Graph[int] = networkx.Graph()
            free = (two for two in couples if two[0] not in odd and two[1] not in odd)
            graph.add_weighted_edges_from((two[0], two[1], standing.cost(two)) for two in free)
            groups = [tuple(sorted(match)) for match in networkx.min_weight_matching(graph)]
            if 2 * len(groups) + len(odd) == teams:
                return sorted([*groups, odd] if odd else groups)
    return None


def rounds_with_triangles(teams: int, rounds: int, laps: int, effort: Effort) -> list[list[Group]]:
    """Return up to so many rounds for an event that is no Swiss, drawn as if all were level.

    A rematch waits until no round is without one, and then begins the next of the `laps`.
    """
    found: list[list[Group]] = []
    met: set[Group] = set()
    turns = [0] * teams
    while len(found) < rounds and laps and effort.has_grace():
        ahead = min(rounds - len(found) - 1, 1)
        draw = draw_round(Standing([0] * teams, met, turns, TRIANGLE, ahead), effort)
        if not draw:
            met = set()
            laps -= 1
            continue
        found.append(draw)
        for group in draw:
            met.update(combinations(group, 2))
        for team in max(draw, key=len):
            turns[team] += 1
    return found
