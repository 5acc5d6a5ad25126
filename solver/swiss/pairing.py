"""One round's draw for a Swiss: close scores, no rematch, and a next round that can be drawn.

Teams are known by their places in the order, from 0 at the top.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from movesmith.solver.effort import Effort

Group = tuple[int, ...]  # a match; a team that rests; or the three in a triangle
NEIGHBOURS = 10  # in a large field, the opponents who are weighed first, below each team
SMALL_FIELD = 40
FINENESS = 10**4  # steps between the lowest score and the highest
FEW_TRIANGLES = 3
MOST_GROUPS = 60  # byes or triangles, that are tried in turn


@dataclass(frozen=True)
class Standing:
    scores: Sequence[float]  # the highest first
    met: Collection[Group]  # couples, the higher first
    odd_turns: Sequence[int]  # how often each has had the bye, or been in the triangle
    odd_size: int  # 1 for a bye, 3 for a triangle
    ahead: int  # the rounds that may follow this one

    @property
    def teams(self) -> range:
        return range(len(self.scores))

    @cached_property
    def open(self) -> list[Group]:
        return [two for two in combinations(self.teams, 2) if two not in self.met]

    def cost(self, group: Group) -> int:
        """The square of each gap in scores; and among equals, of that in places."""
        unit = (self.scores[0] - self.scores[-1]) / FINENESS or 1
        return sum(
            round((self.scores[a] - self.scores[b]) / unit) ** 2 * len(self.scores) + (b - a) ** 2
            for a, b in combinations(group, 2)
        )

    def odd_groups(self) -> list[Group]:
        """The fairest first, and then the lowest in the order."""
        if len(self.scores) % 2 == 0:
            return [()]
        due = sorted(self.teams, key=lambda team: (self.odd_turns[team], -team))[:SMALL_FIELD]
        groups = combinations(sorted(due), self.odd_size)
        fresh = (e for e in groups if not any(two in self.met for two in combinations(e, 2)))
        return sorted(fresh, key=lambda e: (self.turns_of(e), -e[0], -sum(e)))

    @property
    def last_fresh_triangles(self) -> int:
        """How many can follow this one on teams that have had none, once those are few."""
        more = (
            self.odd_turns.count(0) // 3 - 1 if self.odd_size == 3 and len(self.scores) % 2 else 0
        )
        is_few = 0 < more <= FEW_TRIANGLES and len(self.scores) <= SMALL_FIELD
        return min(more, self.ahead) * is_few

    def turns_of(self, group: Group) -> int:
        return sum(self.odd_turns[team] for team in group)


def draw_round(standing: Standing, effort: Effort) -> list[Group] | None:
    """None if no round can be played without a rematch."""
    draw = next(_draws(standing), None)
    opponents = Counter(team for two in standing.open for team in two)
    # Teams that each have half the field still to meet can always be paired again.
    fewest = min(opponents[team] for team in standing.teams) - standing.odd_size - 2
    is_roomy = 2 * fewest >= len(standing.scores)
    if not draw or not standing.ahead or (is_roomy and not standing.last_fresh_triangles):
        return draw
    from movesmith.solver.cpsat.standalone.swiss_lookahead import (
        draw_leaving_fresh_triangles,
        draw_leaving_most_rounds,
    )

    draw = draw_leaving_fresh_triangles(standing, draw, effort.seed)
    return draw if is_roomy else draw_leaving_most_rounds(standing, draw, effort.seed)


def _draws(standing: Standing) -> Iterator[list[Group]]:
    import networkx

    size = len(standing.scores)
    near = [(a, b) for a, b in standing.open if b - a <= NEIGHBOURS]
    for odd in standing.odd_groups()[: None if size <= SMALL_FIELD else MOST_GROUPS]:
        for couples in [near] * (size > SMALL_FIELD) + [standing.open]:
            graph: networkx.Graph[int] = networkx.Graph()
            free = (two for two in couples if two[0] not in odd and two[1] not in odd)
            graph.add_weighted_edges_from((two[0], two[1], standing.cost(two)) for two in free)
            matches = networkx.min_weight_matching(graph)
            if 2 * len(matches) + len(odd) == size:
                yield sorted([*(tuple(sorted(each)) for each in matches), *[odd] * bool(odd)])
                break


def rounds_with_triangles(teams: int, rounds: int, laps: int, effort: Effort) -> list[list[Group]]:
    """Up to so many, drawn as if all were level. A rematch waits until no round is without one."""
    found: list[list[Group]] = []
    met: set[Group] = set()
    turns = [0] * teams
    while len(found) < rounds and laps and effort.has_grace():
        ahead = min(rounds - len(found) - 1, 1)
        if draw := draw_round(Standing([0] * teams, met, turns, 3, ahead), effort):
            found.append(draw)
            met = met | {two for group in draw for two in combinations(group, 2)}
            odd = max(draw, key=len)
            turns = [each + (team in odd) for team, each in enumerate(turns)]
        else:
            met, laps = set(), laps - 1
    return found
