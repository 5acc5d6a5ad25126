"""Deal the copies of the boards out to the tables, so that as few as possible have to share.

Plans and the pack both deal here. Of the ways that need the fewest shares, the one that is simplest
to run is taken. Copies count from 0.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat
from typing import NamedTuple


class Crowd(NamedTuple):
    """A Crowd is the tables that play one set in one round.

    A triangle takes one copy and plays it twice. It stands here as one of its tables, at the end.
    """

    round: int
    set: int
    tables: tuple[int, ...]
    triangles: int = 0  # how many of the last tables stand for one


Dealing = list[list[int]]  # for each crowd, the copy at each of its tables


class _Trouble(NamedTuple):
    """This is how hard a dealing is to run, with what matters most first."""

    has_no_fixed_route: bool
    tables_changing_copy: int
    groups_of_sharers: int
    departures_from_route: int


def deal_copies(crowds: Sequence[Crowd], copies: int, named: Dealing | None = None) -> Dealing:
    """Return a dealing in which tables share only where they outnumber the copies.

    The crowds are in order of round. A dealing that is already `named` is kept if it is as good.
    """
    if named and all(map(_is_even, crowds, named, repeat(copies))):
        return named
    if carried := _carried_along(crowds, copies):
        return carried
    measured = []
    for each in _proposals(crowds, copies, named):
        dealing = list(map(_evened_out, crowds, each, repeat(copies)))
        trouble = _trouble(crowds, dealing)
        if not any(trouble):
            return dealing
        measured.append((trouble, dealing))
    return min(measured, key=lambda each: each[0])[1]


def _proposals(crowds: Sequence[Crowd], copies: int, named: Dealing | None) -> Iterator[Dealing]:
    if named:
        yield named
    yield [_in_order(crowd, copies) for crowd in crowds]
    own_copy = _copy_for_each_table(crowds, copies)
    yield [[own_copy[table] for table in crowd.tables] for crowd in crowds]


def _in_order(crowd: Crowd, copies: int) -> list[int]:
    """Give the lowest tables the first copy, and so on, so that any which share are neighbours.

    The last copy has the fewest tables, which leaves time on it for a triangle's two plays.
    """
    size = len(crowd.tables)
    return [index * min(copies, size) // size for index in range(size)]


def _carried_along(crowds: Sequence[Crowd], copies: int) -> Dealing | None:
    """Let each copy go along with its set, if all the boards always make one step round the room.

    The call is then no longer than it would be for one copy. With all new boards, it starts again.
    """
    rounds: dict[int, dict[int, int]] = defaultdict(dict)
    for crowd in crowds:
        if crowd.triangles:
            return None
        rounds[crowd.round].update(dict.fromkeys(crowd.tables, crowd.set))
    first_round = crowds[0].round
    tables = sorted(rounds[first_round])
    copy_at = {first_round: _round_in_order(crowds, first_round, copies)}
    sets_seen: set[int | None] = set()
    shifts = sorted(range(-len(tables) // 2, len(tables) // 2), key=abs)
    for earlier, later in pairwise(rounds):
        before = [rounds[earlier][table] for table in tables]
        after = [rounds[later].get(table) for table in tables]
        sets_seen.update(before)
        if sets_seen.isdisjoint(after) and sorted(rounds[later]) == tables:
            copy_at[later] = _round_in_order(crowds, later, copies)
            continue
        shift = next((by for by in shifts if before[by:] + before[:by] == after), None)
        if shift is None or len(rounds[later]) > len(tables):
            return None
        held = [copy_at[earlier][table] for table in tables]
        copy_at[later] = dict(zip(tables, held[shift:] + held[:shift], strict=True))
    return [[copy_at[crowd.round][table] for table in crowd.tables] for crowd in crowds]


def _round_in_order(crowds: Sequence[Crowd], number: int, copies: int) -> dict[int, int]:
    """Return the copy at each table in one round, with each crowd dealt in order."""
    return {
        table: copy
        for crowd in crowds
        if crowd.round == number
        for table, copy in zip(crowd.tables, _in_order(crowd, copies), strict=True)
    }


def _copy_for_each_table(crowds: Sequence[Crowd], copies: int) -> dict[int, int]:
    """Give each table in turn the copy on which it least often meets a lower table's boards."""
    clashes: dict[int, list[int]] = defaultdict(list)
    for crowd in crowds:
        for table in crowd.tables:
            clashes[table] += [other for other in crowd.tables if other < table]
    own_copy: dict[int, int] = {}
    for table in sorted(clashes):
        on_copy = Counter(own_copy[other] for other in clashes[table])
        own_copy[table] = min(range(copies), key=on_copy.__getitem__)
    return own_copy


def _most_plays(crowd: Crowd, given: Sequence[int]) -> int:
    """Return how often the busiest copy is played in the round."""
    plays = [*given, *given[len(given) - crowd.triangles :]]
    return max(map(plays.count, set(plays)))


def _is_even(crowd: Crowd, given: Sequence[int], copies: int) -> bool:
    """Say whether no copy rests while tables share, and none is busier than it need be."""
    if len(given) == 1:  # as most are, and quicker to see
        return given[0] < copies
    if max(given) >= copies or len(set(given)) < min(copies, len(given)):
        return False
    if len(given) <= copies:
        return True
    return _most_plays(crowd, given) <= _most_plays(crowd, _in_order(crowd, copies))


def _evened_out(crowd: Crowd, given: list[int], copies: int) -> list[int]:
    """Move the highest tables off the busiest copy, until the crowd is evenly spread."""
    given = list(given)
    while not _is_even(crowd, given, copies):
        if crowd.triangles or max(given) >= copies:
            return _in_order(crowd, copies)
        busiest = max(range(copies), key=given.count)
        last_on_it = max(index for index, copy in enumerate(given) if copy == busiest)
        given[last_on_it] = min(range(copies), key=given.count)
    return given


def _trouble(crowds: Sequence[Crowd], dealing: Dealing) -> _Trouble:
    """Measure a dealing as `derive` would see it, at a small part of the cost."""
    copies_at = set()
    sharers = set()
    last_seen: dict[tuple[int, int], tuple[int, int]] = {}  # the round and table, by set and copy
    legs = set()  # each is a table, the rounds until its set is played again, and where that is
    for crowd, given in zip(crowds, dealing, strict=True):
        on_copy = defaultdict(list)
        for table, copy in zip(crowd.tables, given, strict=True):
            copies_at.add((table, copy))
            on_copy[copy].append(table)
        for copy, tables in on_copy.items():
            if len(tables) > 1:
                sharers.add(tuple(tables))
            if (crowd.set, copy) in last_seen:
                then, start = last_seen[crowd.set, copy]
                legs.add((start, crowd.round - then, tables[0]))
            last_seen[crowd.set, copy] = crowd.round, tables[0]
    starts, ends = {start for start, _, _ in legs}, {end for _, _, end in legs}
    departures = len(legs) - min(len(starts), len(ends))
    changing = len(copies_at) - len({table for table, _ in copies_at})
    return _Trouble(departures > 0, changing, len(sharers), departures)
