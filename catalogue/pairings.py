"""Who meets whom, and where, for events that choose their boards afterwards.

Each cell's set is only a suggestion. Everything counts from 0.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle, islice

from movesmith.models.home_and_away import spread_homes
from movesmith.models.plan import Cell, Plan
from movesmith.models.round_lengths import RoundLengths

Meetings = list[tuple[int, int]]  # of one round
NOBODY = -1
# For each table of a triangle: which of the round's two sets it plays, and which half of that.
TRIANGLE_BOARDS = (0, 1), (0, 2), (1, 1)


def round_robin(entrants: Sequence[int]) -> list[Meetings]:
    """Return the rounds in which an even number all meet, by the circle method.

    In round r, r + i meets r - i; and at the last table r meets the last entrant, who stays.
    """
    *ring, last = entrants
    m = len(ring)
    rounds = []
    for r in range(m):
        meetings = [(ring[(r + i) % m], ring[(r - i) % m]) for i in range(1, m // 2 + 1)]
        rounds.append([*meetings, (last, ring[r])])
    return rounds


def without_meetings_among(
    rounds: Iterable[Meetings], strangers: Collection[int]
) -> list[Meetings]:
    """Return the rounds in which no two of the strangers meet."""
    return [
        meetings
        for meetings in rounds
        if not any(one in strangers and other in strangers for one, other in meetings)
    ]


def mitchell_meetings(tables: int) -> list[Meetings]:
    """Return the rounds of a Mitchell, in which NS t meets EW t - r."""
    return [[(t, tables + (t - r) % tables) for t in range(tables)] for r in range(tables)]


def meetings_within_lines(tables: int, *, unlike: bool = False) -> list[Meetings]:
    """Return the rounds in which each of a Mitchell's lines plays a Howell of its own.

    With an odd number of tables, the two who would sit out meet each other, as they do in the
    Mitchell's last round. If they are to be `unlike`, odd lines then have different meetings.
    """
    ns, ew = list(range(tables)), list(range(tables, 2 * tables))
    if tables % 2 == 0:
        return [one + other for one, other in zip(round_robin(ew), round_robin(ns), strict=True)]
    ns_rounds = round_robin([*ns, NOBODY])
    ring = [*ew[1:], ew[0]]
    ew_rounds = round_robin([*ring, NOBODY])
    if unlike:  # two pairs change places, and so do the rounds in which they are left over
        first, second, *later = round_robin([ring[1], ring[0], *ring[2:], NOBODY])
        ew_rounds = [second, first, *later]
    rounds = []
    for among_ns, among_ew in zip(ns_rounds, ew_rounds, strict=True):
        left_over = among_ns[-1][1], among_ew[-1][1]
        rounds.append([*among_ns[:-1], *among_ew[:-1], left_over])
    return rounds


def repeat_rounds(rounds: Iterable[Meetings], count: int) -> list[Meetings]:
    """Return so many rounds, in which each comes again only after all the others."""
    return list(islice(cycle(rounds), count))


def pairs_plan(rounds: Iterable[Meetings], phantom: int | None) -> Plan:
    """Return a plan for these meetings of pairs, in which table t plays set t + r."""
    cells = [[Cell(*two, t + r) for t, two in enumerate(each)] for r, each in enumerate(rounds)]
    return Plan(cells, phantom=phantom)


def head_to_head_plan(teams: int, rounds: Iterable[Iterable[Sequence[int]]]) -> Plan:
    """Return a plan in which each round's matches, and any triangle, are played head to head.

    NS stay at home, and round r is on set 2r. A triangle is on both halves of that set and half of
    the next, and its EW pairs go up one table. A team that is alone, or meets the phantom, rests.
    """
    phantom = teams
    plan = []
    for r, groups in enumerate(rounds):
        cells = [Cell(phantom, phantom, 0)] * teams
        for group in groups:
            if len(group) <= 1 or phantom in group:
                continue
            for place, team in enumerate(group):
                later_set, half = TRIANGLE_BOARDS[place] if len(group) == 3 else (0, 0)
                cells[team] = Cell(team, group[place - 1], 2 * r + later_set, half=half)
        plan.append(cells)
    numbers = {team: team + 1 for team in range(teams)}  # with any that only rests
    return Plan(plan, phantom=phantom if teams % 2 else None, numbers=numbers)


def league_plan(teams: int, lap: Sequence[Meetings], rounds: int) -> Plan:
    """Return a season of so many rounds, in which each match has two neighbouring tables.

    The home team sit NS at the first of the two. Each lap starts one round further on than the
    last, since in the same order some teams would be at home three times running at the join.
    """
    season = [lap[(r + r // len(lap)) % len(lap)] for r in range(rounds)]
    season = [[two for two in meetings if teams not in two] for meetings in season]
    matches = iter(spread_homes([two for meetings in season for two in meetings]))
    plan = []
    for r, meetings in enumerate(season):
        homes = [Cell(home, away, 2 * r) for home, away in islice(matches, len(meetings))]
        plan.append([half for cell in homes for half in (cell, cell.switched())])
    return Plan(plan, numbers={team: team + 1 for team in range(teams)})


def plan_by_distances(teams: int, evening: RoundLengths, unused: int = 0) -> Plan | None:
    """Return a plan whose stanzas meet the teams at some distances both ways, or None if none can.

    So every match is closed at each break. With an odd number of teams these are the American
    Whist's rounds: table t has EW t + 2j, on set t + j. Each lap has new sets, and leaves so
    many distances `unused`, at which teams never meet.
    """
    runs = _runs_of_distances(teams, evening, unused)
    if runs is None:
        return None
    rounds = []
    for lap, distances in runs:
        for r, distance in enumerate(distances):
            sets_up = distance * (teams + 1) // 2 if teams % 2 else r
            sets = (lap * teams + (t + sets_up) % teams for t in range(teams))
            rounds.append([Cell(t, (t + distance) % teams, on) for t, on in enumerate(sets)])
    return Plan(rounds)


def _runs_of_distances(
    teams: int, evening: RoundLengths, left_out: int
) -> list[tuple[int, list[int]]] | None:
    """Fill the stanzas with runs of rounds, and return the lap and the distances of each run.

    A run is symmetric about its middle. With an even number of teams, the team opposite takes one
    round in the middle of a run, and so one odd stanza is possible in a lap.
    """
    runs = []
    distances_in_a_lap = list(_distances(teams))[: (teams - 1) // 2 - left_out]
    lap = -1
    unused: list[int] = []
    opposite_is_unused = False
    for stanza in evening.stanzas:
        left = len(stanza)
        while left:
            if not unused and not opposite_is_unused:
                lap += 1
                unused = distances_in_a_lap
                opposite_is_unused = teams % 2 == 0
            taken, unused = unused[: left // 2], unused[left // 2 :]
            middle = []
            if opposite_is_unused and 2 * len(taken) < left:
                middle = [teams // 2]
                opposite_is_unused = False
            if not taken and not middle:
                return None
            distances = [*taken, *middle, *(-each for each in reversed(taken))]
            runs.append((lap, distances))
            left -= len(distances)
    return runs


def _distances(n: int) -> Iterator[int]:
    """Yield one of d and n - d for each d below n/2, in steps of two as far as can be."""
    yield from range(2, (n + 1) // 2, 2)
    yield from (n - d for d in reversed(range(1, (n + 1) // 2, 2)))
