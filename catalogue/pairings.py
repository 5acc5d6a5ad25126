"""Who meets whom, and where, for events that choose their boards afterwards.

Each cell's set is only a suggestion. Everything counts from 0.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice

from movesmith.models.plan import Cell, Plan
from movesmith.models.round_lengths import RoundLengths

Meetings = list[tuple[int, int]]  # of one round


def round_robin(places: Sequence[int]) -> list[Meetings]:
    """A round robin for an even number: r + i meets r - i, and r meets the last, who stay."""
    *ring, last = places
    m = len(ring)
    return [
        [*((ring[(r + i) % m], ring[(r - i) % m]) for i in range(1, m // 2 + 1)), (last, ring[r])]
        for r in range(m)
    ]


def mitchell_meetings(tables: int) -> list[Meetings]:
    """A Mitchell's: NS t meets EW t - r."""
    return [[(t, tables + (t - r) % tables) for t in range(tables)] for r in range(tables)]


def meetings_within_lines(tables: int) -> list[Meetings]:
    """Each of a Mitchell's lines plays a Howell of its own.

    With odd T the two who would sit out meet each other, as they do in `across`'s last round.
    """
    ns, ew = list(range(tables)), list(range(tables, 2 * tables))
    if tables % 2 == 0:
        return [one + other for one, other in zip(round_robin(ew), round_robin(ns), strict=True)]
    rounds = zip(round_robin([*ns, -1]), round_robin([*ew[1:], ew[0], -1]), strict=True)
    return [[*one[:-1], *other[:-1], (one[-1][1], other[-1][1])] for one, other in rounds]


def repeat_rounds(rounds: Iterable[Meetings], count: int) -> list[Meetings]:
    """So many rounds. Each comes again only after all the others."""
    return list(islice(cycle(rounds), count))


def pairs_plan(rounds: Iterable[Meetings], phantom: int | None) -> Plan:
    """Table t plays set t + r."""
    cells = [[Cell(*two, t + r) for t, two in enumerate(each)] for r, each in enumerate(rounds)]
    return Plan(cells, phantom=phantom)


def head_to_head_plan(teams: int, rounds: Iterable[Iterable[Sequence[int]]]) -> Plan:
    """Matches, and any triangles, played head to head. Round r is on set 2r.

    A triangle is on both halves of that set and half of the next. Its EW pairs go up one table.
    """
    plan = []
    for r, groups in enumerate(rounds):
        cells = [Cell(teams, teams, 0)] * teams
        for group in (each for each in groups if len(each) > 1 and teams not in each):
            for at, team in enumerate(group):
                half = (1, 2, 1)[at] * (len(group) == 3)
                cells[team] = Cell(team, group[at - 1], 2 * r + at // 2, half=half)
        plan.append(cells)
    numbers = {team: team + 1 for team in range(teams)}  # with any that only rests
    return Plan(plan, phantom=teams if teams % 2 else None, numbers=numbers)


def plan_by_distances(teams: int, evening: RoundLengths) -> Plan | None:
    """Each stanza meets the teams at some distances, both ways, and so closes its matches.

    With odd n they are the American Whist's rounds: EW t + 2j on set t + j, and new sets for each
    lap. With even n, the distance n/2 takes one round, and so one odd stanza is possible in a lap.
    """
    n, offsets = teams, list[tuple[int, int, int]]()
    steps: list[int] = []
    lap, has_opposite = -1, False
    for left in map(len, evening.stanzas):
        while left:
            if not (steps or has_opposite):
                lap, steps, has_opposite = lap + 1, list(_distances(n)), n % 2 == 0
            taken, steps = steps[: left // 2], steps[left // 2 :]
            middle = [n // 2] * (has_opposite and (left % 2 or 2 * len(taken) < left))
            if not (taken or middle):
                return None
            rounds = [*taken, *middle, *(-each for each in reversed(taken))]
            offsets += [(d, d * (n + 1) // 2 if n % 2 else r, lap) for r, d in enumerate(rounds)]
            left, has_opposite = left - len(rounds), has_opposite and not middle
    return Plan(
        [[Cell(t, (t + d) % n, k * n + (t + s) % n) for t in range(n)] for d, s, k in offsets]
    )


def _distances(n: int) -> Iterator[int]:
    """One of d and n - d for each d below n/2, two apart as far as can be."""
    yield from range(2, (n + 1) // 2, 2)
    yield from (n - d for d in reversed(range(1, (n + 1) // 2, 2)))
