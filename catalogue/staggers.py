"""The Stagger, spread over several sessions, for any number of teams.

In every round table t shares its set with table t + n/2. A round has offsets (d, s): table t has
EW t + d, on set t + s. The other halves of those matches are at (-d, s - d), in the same session.
"""

from collections.abc import Iterator, Sequence

from movesmith.catalogue import pairings, teams
from movesmith.models.plan import Cell, Plan
from movesmith.models.round_lengths import RoundLengths


def stagger_in_sessions(entrants: int, evening: RoundLengths) -> Iterator[Plan]:
    """Yield the plan, if every match can be complete at each break and at the end of each session.

    With an odd number, the last team is a phantom, and so the event takes a round more.
    """
    n = entrants + entrants % 2
    if n < 4 or evening.rounds >= n:
        return
    stops = tuple(each.stop for each in evening.stanzas[:-1])
    in_two_stanzas = next(teams.stagger(n, RoundLengths(evening.lengths, stops)), None)
    plan = in_two_stanzas or _by_distances(n, evening)
    if plan:
        yield Plan(plan.rounds, phantom=entrants if entrants % 2 else None)


def _by_distances(n: int, evening: RoundLengths) -> Plan | None:
    """Give each session some of the distances between teams, on n/2 sets."""
    meetings = pairings.plan_by_distances(n, evening)
    if not meetings:
        return None
    half, rounds = n // 2, []
    for start, stop in evening.session_spans:
        distances = [cells[0].ew for cells in meetings.rounds[start:stop]]
        sets_up = _sets_up(distances, n, {})
        if sets_up is None:
            return None
        for d in distances:
            rounds.append([Cell(t, (t + d) % n, (t + sets_up[d]) % half) for t in range(n)])
    return Plan(rounds)


def _sets_up(distances: Sequence[int], n: int, chosen: dict[int, int]) -> dict[int, int] | None:
    """Return a different s for each d. Where it can be, that is the last round's s + 1."""
    half = n // 2
    index = next((i for i, d in enumerate(distances) if d not in chosen), None)
    if index is None:
        return chosen
    d = distances[index]
    usual = chosen[distances[index - 1]] + 1 if index else d // 2
    for s in range(usual, usual + half):
        more = chosen | {d: s % half, n - d: (s - d) % half}
        if len(set(more.values())) == len(more) and (found := _sets_up(distances, n, more)):
            return found
    return None
