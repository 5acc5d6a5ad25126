"""Say which table holds each set that is played, and which tables only share it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from movesmith.models.check.sharing import Pool
from movesmith.models.instructions.record import Boards, Portion, Share
from movesmith.models.instructions.snapshots import Snapshot
from movesmith.models.movement import Seating


class Layout(NamedTuple):
    """A Layout is the sets that are played at one moment, each on the table that holds it."""

    boards: dict[int, Boards]
    shares: tuple[Share, ...]
    portions: tuple[Portion, ...]


class Layouts(NamedTuple):
    """These are the layouts of some moments, without the shares that last through all of them."""

    by_moment: list[Layout]
    lasting_shares: tuple[Share, ...]


def layouts_of(snapshots: Sequence[Snapshot]) -> Layouts:
    """Give each set to the lowest table that plays it all round.

    A table that always shares with the same other one goes on doing so while that other is idle.
    """
    holders_of: dict[int, set[int]] = defaultdict(set)
    for snapshot in snapshots:
        for pool in snapshot.pools:
            if len(pool.seatings) > 1:
                holder = _holder_of(pool).table
                for seating in pool.seatings:
                    holders_of[seating.table].add(holder)
    partners = {t: min(h) for t, h in holders_of.items() if len(h) == 1 and t not in h}
    lasting = {t: holder for t, holder in partners.items() if _always_shares(t, holder, snapshots)}
    shares = tuple(Share(*each) for each in sorted(lasting.items()))
    return Layouts([_layout(each, lasting) for each in snapshots], shares)


def _holder_of(pool: Pool) -> Seating:
    return min(pool.seatings, key=lambda each: (each.part, each.table))


def _always_shares(table: int, holder: int, snapshots: Sequence[Snapshot]) -> bool:
    """Say whether the table plays the holder's set whenever it plays, or could be said to."""
    apart = 0
    for snapshot in snapshots:
        if table in snapshot.tables:
            pool = next(each for each in snapshot.pools if table in each.tables)
            if holder not in pool.tables:
                if holder in snapshot.tables:
                    return False
                apart += 1
    in_play = len([each for each in snapshots if table in each.tables])
    if len(snapshots) <= 2:
        return not apart and len(snapshots) == 2
    return 2 * apart <= in_play


def _layout(snapshot: Snapshot, lasting: dict[int, int]) -> Layout:
    boards, shares, portions = {}, [], []
    for pool in snapshot.pools:
        first = pool.seatings[0]
        if len(pool.seatings) == 1 and first.table not in lasting:  # as nearly all are
            boards[first.table] = Boards(first.first_board, first.last_board, first.copy)
            continue
        first = _holder_of(pool)
        holder = lasting.get(first.table, first.table)
        numbers = pool.boards
        boards[holder] = Boards(numbers[0], numbers[-1], first.copy)
        for each in pool.seatings:
            if each.table != holder and each.table not in lasting:
                shares.append(Share(each.table, holder))
            if each.boards != numbers:
                portions.append(Portion(each.table, each.first_board, each.last_board))
    return Layout(boards, tuple(sorted(shares)), tuple(sorted(portions)))


def sets_overlap(sets: Iterable[Boards]) -> bool:
    """Say whether some board belongs now to one set and now to another that starts elsewhere."""
    members = {(number, each.copy, each.first) for each in set(sets) for number in each.numbers}
    return len({(number, copy) for number, copy, _ in members}) < len(members)
