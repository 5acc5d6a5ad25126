"""Draw one round of a Swiss, with close scores, no rematch, and a next round that can be drawn.

Entrants are known by their places in the order, from 0 at the top, and are called teams here
whether they are teams or pairs. `seating.py` turns a draw into seatings.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, groupby
from operator import itemgetter

from movesmith.solver.effort import Effort
from movesmith.solver.tuning import TUNING

Group = tuple[int, ...]  # a match; a team that rests; or the three in a triangle

BYE, TRIANGLE = 1, 3  # the sizes of the group that takes an odd team
SMALL_FIELD = 40  # up to so many teams, every draw is weighed
NEIGHBOURS = (
    10,
    30,
)  # in a large field, so many below each team are weighed first, and next
MOST_ODD_GROUPS = 60  # in a large field, the byes or triangles that are tried
SCORE_STEPS = 10**4  # between the lowest score and the highest, since costs are whole numbers
# To share out NS and EW within one, a pair may be given opponents who are up to this part of the
# field's whole range of scores away.
GAP_FOR_DIRECTIONS = 0.85
FEW_TRIANGLES = 3  # with no more left to come on new teams, they are planned ahead


@dataclass(frozen=True)
class Standing:
    """A Standing is all that a draw depends on."""

    scores: Sequence[float]  # the highest first
    met: Collection[Group]  # couples, the higher first
    odd_turns: Sequence[int]  # how often each has had the bye, or been in the triangle
    odd_size: int  # BYE or TRIANGLE
    ahead: int  # the rounds that may follow this one
    apart: Sequence[frozenset[int]] = ()  # no two teams in one of these may meet
    spared: Collection[int] = ()  # who are the last to be given the bye or the triangle
    is_seeded: bool = False  # the order is by strength, and the top half meets the bottom half
    # Only pairs have these: how many more times each has sat NS than EW, and who were last NS.
    leanings: Sequence[int] = ()
    last_ns: Collection[int] = ()
    sides: Sequence[frozenset[int]] = ()  # of pairs; each sits NS as often as EW, or within one

    @property
    def teams(self) -> range:
        return range(len(self.scores))

    @cached_property
    def open(self) -> list[Group]:
        """These are the couples that have yet to meet, and may."""
        return [two for two in combinations(self.teams, 2) if self.may_meet(two)]

    def may_meet(self, two: Group) -> bool:
        return two not in self.met and not any(each.issuperset(two) for each in self.apart)

    def cost(self, group: Group, odd: Group = ()) -> int:
        """Return the square of each gap in scores. The square of the gap in places breaks ties.

        Two pairs who are both due to sit one way cost as much as a very wide gap. Seeds are counted
        without the `odd` teams, if those are known.
        """
        unit = (self.scores[0] - self.scores[-1]) / SCORE_STEPS or 1
        wide_gap = round(GAP_FOR_DIRECTIONS * SCORE_STEPS)
        cost = 0
        for two in combinations(group, 2):
            gap = round((self.scores[two[0]] - self.scores[two[1]]) / unit)
            squares = gap**2 + wide_gap**2 * self.unevenness(two)
            cost += squares * len(self.scores) + self.places_out(two, odd) ** 2
        return cost

    def places_out(self, two: Group, odd: Group = ()) -> int:
        """Return how far apart two teams are in the order; or, if seeded, how far from a half.

        Two seeds of the same half are further out than any two of different halves.
        """
        if not self.is_seeded:
            return two[1] - two[0]
        higher, lower = (team - sum(each < team for each in odd) for team in two)
        half = (len(self.scores) - len(self.scores) % 2 * self.odd_size) // 2
        out = abs(lower - higher - half)
        return out if higher < half <= lower else out + half

    def has_even_pairs(self, draw: Collection[Group]) -> bool:
        """Say whether a draw gives all pairs the directions that they are due."""
        matches = [group for group in draw if len(group) == 2 and self.leanings]
        return all(self.leanings[ns] <= 0 <= self.leanings[ew] for ns, ew in matches)

    def has_even_sides(self, draw: Collection[Group]) -> bool:
        """Say whether each side sits NS as often as EW in a draw, or within one."""
        matches = [group for group in draw if len(group) == 2]
        leads = (sum((ns in side) - (ew in side) for ns, ew in matches) for side in self.sides)
        return all(abs(lead) <= 1 for lead in leads)

    def unevenness(self, two: Group) -> int:
        """Measure how far a meeting would leave two pairs from being NS and EW within one."""
        if not self.leanings:
            return 0
        ns, ew = sorted(self.leanings[pair] for pair in two)
        return max(ns, 0) ** 2 + min(ew, 0) ** 2

    def odd_groups(self) -> list[Group]:
        """Return the possible byes or triangles: the fairest first, then the lowest in the order.

        An even number of teams has just the empty group.
        """
        if len(self.scores) % 2 == 0:
            return [()] if self._leaves_opponents(()) else []
        due = sorted(self.teams, key=lambda team: (*self.hardship((team,)), -team))
        if self.odd_size == BYE:
            due = [team for team in due if self._leaves_opponents((team,))]
        possible = [
            group
            for group in combinations(sorted(due[:SMALL_FIELD]), self.odd_size)
            if all(map(self.may_meet, combinations(group, 2))) and self._leaves_opponents(group)
        ]
        return sorted(possible, key=lambda group: (*self.hardship(group), -group[0], -sum(group)))

    def _leaves_opponents(self, odd: Group) -> bool:
        """Say whether those who are kept apart are at most half of the rest."""
        rest = len(self.scores) - len(odd)
        return all(2 * len(each.difference(odd)) <= rest for each in self.apart)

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

    def hardship(self, group: Group) -> tuple[int, int]:
        """Count the byes or triangles that these teams have had, and then those to be spared."""
        turns = sum(self.odd_turns[team] for team in group)
        return turns, sum(team in self.spared for team in group)


def draw_round(standing: Standing, effort: Effort) -> list[Group] | None:
    """Return the groups of the next round, or None if it cannot be played without a rematch.

    Of two pairs, the first sits NS.
    """
    draw = _closest_draw(standing)
    if not draw:
        return None
    draw = _looking_ahead(standing, draw, effort)
    turned = with_even_sides(standing, draw, effort)
    if standing.has_even_pairs(turned) or not standing.has_even_pairs(draw):
        return turned
    if not _is_far_from_a_dead_end(standing) and standing.ahead:
        return turned  # since another draw might leave no later round
    from movesmith.solver.cpsat.standalone.swiss_lookahead import draw_leaving_even_directions

    # Other opponents, or another pair's sit-out, may suit both the pairs and their sides.
    groups = [*next(_couples_to_try(standing, ())), *filter(None, standing.odd_groups())]
    return draw_leaving_even_directions(standing, turned, [groups], effort.seed)


def _looking_ahead(standing: Standing, draw: list[Group], effort: Effort) -> list[Group]:
    """Return the closest draw with its directions, or another if that would spoil later rounds."""
    is_safe = not standing.ahead or _is_far_from_a_dead_end(standing)
    if is_safe and not standing.last_fresh_triangles:
        return with_directions(standing, draw)
    from movesmith.solver.cpsat.standalone import swiss_lookahead

    draw = swiss_lookahead.draw_leaving_fresh_triangles(standing, draw, effort.seed)
    if is_safe:
        return draw
    draw, choices = swiss_lookahead.draw_leaving_most_rounds(standing, draw, effort.seed)
    draw = with_directions(standing, draw)
    if standing.leanings and choices:
        return swiss_lookahead.draw_leaving_even_directions(standing, draw, choices, effort.seed)
    return draw


def with_directions(standing: Standing, draw: list[Group]) -> list[Group]:
    """Put first, to sit NS, whichever of two pairs has done so less, or else less lately.

    Where that does not decide, the higher pair is NS at every other table, so that neither
    direction has all the better pairs. A draw of teams is returned as it is.
    """
    if not standing.leanings:
        return draw

    def claim_to_ew(pair: int) -> tuple[int, bool]:
        return standing.leanings[pair], pair in standing.last_ns

    return [
        tuple(sorted(reversed(group) if table % 2 else group, key=claim_to_ew))
        for table, group in enumerate(draw)
    ]


def with_even_sides(standing: Standing, draw: list[Group], effort: Effort) -> list[Group]:
    """Return the draw with enough tables turned round for each side to sit both ways equally."""
    if standing.has_even_sides(draw):
        return draw
    from movesmith.solver.cpsat.standalone.swiss_lookahead import draw_turned_for_sides

    return draw_turned_for_sides(standing, draw, effort.seed)


def _is_far_from_a_dead_end(standing: Standing) -> bool:
    """Teams that will each have half the field still to meet can always be paired again.

    With sides they may never have so many. Then it is enough to have far more opponents left than
    there are rounds to be looked at.
    """
    opponents = Counter(team for two in standing.open for team in two)
    fewest = min(opponents[team] for team in standing.teams)
    if standing.apart and fewest > 2 * TUNING.swiss_most_rounds_ahead:
        return True
    return 2 * (fewest - standing.odd_size - 2) >= len(standing.scores)


def _closest_draw(standing: Standing) -> list[Group] | None:
    """Return the closest matching of the rest, for the fairest bye or triangle that leaves one."""
    odd_groups = standing.odd_groups()
    if len(standing.scores) > SMALL_FIELD:
        odd_groups = odd_groups[:MOST_ODD_GROUPS]
    for odd in odd_groups:
        matches = None
        for couples in _couples_to_try(standing, odd):
            matches = _closest_matching(standing, couples, odd)
            if matches is not None and _has_fewest_uneven(standing, matches):
                break
        if matches is not None:
            return sorted([*matches, odd] if odd else matches)
    return None


def _couples_to_try(standing: Standing, odd: Group) -> Iterator[list[Group]]:
    """Yield all the open couples; but in a large field, first those that are near in the order."""
    if len(standing.scores) > SMALL_FIELD:
        places_out = partial(standing.places_out, odd=odd)
        for neighbours in NEIGHBOURS:
            near = {two for two in standing.open if places_out(two) <= NEIGHBOURS[0]}
            for _, couples in groupby(standing.open, itemgetter(0)):
                suited = [two for two in couples if not standing.unevenness(two)]
                near.update(sorted(suited, key=places_out)[:neighbours])
            yield sorted(near)
    yield standing.open


def _closest_matching(standing: Standing, couples: list[Group], odd: Group) -> list[Group] | None:
    """Return the cheapest way, if any, to match all but the `odd` teams in these couples."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    free = (two for two in couples if two[0] not in odd and two[1] not in odd)
    graph.add_weighted_edges_from((two[0], two[1], standing.cost(two, odd)) for two in free)
    matches = [tuple(sorted(match)) for match in networkx.min_weight_matching(graph)]
    return matches if 2 * len(matches) + len(odd) == len(standing.scores) else None


def _has_fewest_uneven(standing: Standing, matches: list[Group]) -> bool:
    """Say whether two who are due one direction meet only because most of the field are due it."""
    uneven = sum(standing.unevenness(two) > 0 for two in matches)
    if not uneven:
        return True
    leanings = [standing.leanings[pair] for two in matches for pair in two]
    due_one_way = max(sum(each > 0 for each in leanings), sum(each < 0 for each in leanings))
    return uneven <= due_one_way - len(matches)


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
