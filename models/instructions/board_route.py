"""Find the one route that the boards follow all evening, by way of stands where they must wait."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.instructions.record import Boards

Played = Mapping[int, Boards]  # the set that each table holds and plays, in one round


class Leg(NamedTuple):
    """Boards go from one table to another, and wait on the way while the sets ahead are played."""

    start: int
    end: int
    pile: tuple[Boards, ...] = ()  # on the stand between them, with the next to leave first


class Route(NamedTuple):
    """A Route is its legs, and the set on each table in one round, whether played or resting."""

    legs: list[Leg]
    on_tables: dict[int, Boards]


def board_route(
    rounds: Sequence[Played], at: int, idle_tables: Collection[int], last: int
) -> Route | None:
    """Return the route as it stands in the round with index `at`, if the boards keep to one.

    `idle_tables` never hold a set that is played, but boards may rest on them as they go round the
    tables up to `last`.
    """
    onward = _next_stops(rounds)
    if not onward:
        return None
    _pass_through_idle_tables(onward, idle_tables, last)

    # Each place on the route is a table, with how many rounds ago a set there left it.
    following: dict[tuple[int, int], tuple[int, int]] = {}
    for start, (delay, end) in onward.items():
        places = [(start, waited) for waited in range(delay)]
        following |= dict(pairwise([*places, (end, 0)]))
    sets = _sets_at_each_place(rounds, at, following)
    if sets is None or any((table, 0) not in sets for table in onward):
        return None

    legs = []
    for start, (delay, end) in sorted(onward.items()):
        pile = [sets.get((start, waited)) for waited in range(delay - 1, 0, -1)]
        while pile and not pile[-1]:  # a set that is never played need not be put out
            pile.pop()
        # A short pile brings later sets round too soon, if there are rounds left for that to show.
        is_too_short = len(pile) < delay - 1 and at + delay < len(rounds)
        if is_too_short or not all(pile):
            return None
        legs.append(Leg(start, end, tuple(filter(None, pile))))
    return Route(legs, {table: sets[table, 0] for table in sorted(onward)})


def _next_stops(rounds: Sequence[Played]) -> dict[int, tuple[int, int]]:
    """Return, for each table, how many rounds later its sets are next played, and at which table.

    A table's sets may never be seen again, as at the end of a Web. They are then taken to join the
    pile that feeds a table whose sets have not been seen before.
    """
    sightings: dict[Boards, list[tuple[int, int]]] = defaultdict(list)
    for index, played in enumerate(rounds):
        for table, boards in played.items():
            sightings[boards].append((index, table))
    seen: Counter[tuple[int, int, int]] = Counter()
    for each in sightings.values():
        for (index, start), (later, end) in pairwise(each):
            seen[later - index, start, end] += 1

    onward: dict[int, tuple[int, int]] = {}
    fed = set()
    for delay, start, end in sorted(seen, key=lambda each: (each[0], -seen[each])):
        if start not in onward and end not in fed:
            onward[start] = delay, end
            fed.add(end)
    tables = {table for played in rounds for table in played}
    # A table that has fallen idle, as when its NS went home, still passes the boards on.
    for idle in sorted(onward.keys() - fed):
        wait, beyond = onward[idle]
        for delay, start, end in sorted(seen):
            if end == beyond and delay > wait and start not in onward and idle not in fed:
                onward[start] = delay - wait, idle
                fed.add(idle)
    if 2 * len(onward) < len(tables):
        return {}
    for start, end in zip(sorted(tables - onward.keys()), sorted(tables - fed), strict=True):
        onward[start] = len(rounds), end
    return onward


def _pass_through_idle_tables(
    onward: dict[int, tuple[int, int]], idle_tables: Collection[int], last: int
) -> None:
    """Let boards rest on an idle table, where they would otherwise wait on a stand beside it.

    If a late pair then fill that table, no set and no stand has to move.
    """
    for table in idle_tables:
        below = table - 1 if table > 1 else last
        above = table + 1 if table < last else 1
        for start, end in ((above, below), (below, above)):
            if onward.get(start) == (2, end):
                onward[start], onward[table] = (1, table), (1, end)
                break
        if table not in onward and onward.get(below) == (1, below - 1):
            for start, (delay, end) in list(onward.items()):
                if end == below and delay > 1:
                    onward[start], onward[table] = (delay - 1, table), (1, below)


def _sets_at_each_place(
    rounds: Sequence[Played], at: int, following: Mapping[tuple[int, int], tuple[int, int]]
) -> dict[tuple[int, int], Boards] | None:
    """Return the set at each place in that round, or None if some sighting is off the route."""
    preceding = {end: start for start, end in following.items()}
    # This says where the set that is at a place in the round being looked at was in round `at`.
    place_then = {place: place for place in following}
    for _ in range(at):
        place_then = {place: following[then] for place, then in place_then.items()}
    sets: dict[tuple[int, int], Boards] = {}
    for played in rounds:
        for table, boards in played.items():
            if sets.setdefault(place_then[table, 0], boards) != boards:
                return None
        place_then = {place: preceding[then] for place, then in place_then.items()}
    return sets if len(set(sets.values())) == len(sets) else None
