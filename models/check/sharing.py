"""Finds the tables that are on the same boards at the same time, and the copies that they take.

The checker and the pack both count copies here, so that they cannot disagree.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil

from movesmith.models.movement import (
    Movement,
    Seating,
    deals_of,
    has_sections,
    moments,
    once_per_movement,
    round_length,
    triangles,
)

Claim = tuple[Seating, ...]  # seatings that must have one and the same copy


@dataclass(frozen=True)
class Pool:
    """A Pool is the tables that want one copy of the same boards in one round."""

    seatings: tuple[Seating, ...]

    @property
    def round(self) -> int:
        return self.seatings[0].round

    @property
    def tables(self) -> tuple[int, ...]:
        return tuple(sorted(seating.table for seating in self.seatings))

    @property
    def boards(self) -> range:
        first = min(seating.first_board for seating in self.seatings)
        return range(first, max(seating.last_board for seating in self.seatings) + 1)

    @property
    def claims(self) -> list[Claim]:
        """Return the groups of seatings that can each be given a copy of their own.

        A table that plays the whole round is a group by itself. A triangle is one group, since it
        passes its boards on half way, unless two of its tables want the same boards at once. The
        tables are in order, and any triangle comes last.
        """
        whole_round: list[Claim] = []
        in_triangles: dict[int, Claim] = {}
        wanted: Counter[tuple[int, range]] = Counter()
        for seating in sorted(self.seatings):
            if seating.part:
                group = wanted[seating.part, seating.boards]
                wanted[seating.part, seating.boards] += 1
                in_triangles[group] = (*in_triangles.get(group, ()), seating)
            else:
                whole_round.append((seating,))
        return [*whole_round, *in_triangles.values()]

    @property
    def copies_needed(self) -> int:
        """Return the fewest copies on which these tables finish within the round.

        A board is at one table at a time, so a round of three boards has time to play each copy of
        it three times. A table plays it once. A triangle plays it twice, once in each part.
        """
        if not any(seating.part for seating in self.seatings):
            return ceil(len(self.seatings) / len(self.boards))
        plays = sum(2 if claim[0].part else 1 for claim in self.claims)
        time_for = max(len(self.boards), *map(round_length, self.seatings))
        return ceil(plays / time_for)

    def shares(self, copies: int) -> int:
        """Return how many of the tables have no copy to themselves."""
        return max(len(self.seatings) - copies, 0)


def pools(seatings: Iterable[Seating]) -> list[Pool]:
    """Group one round's seatings by copy and by boards that overlap."""
    by_copy: dict[int, list[list[Seating]]] = defaultdict(list)
    highest_board: dict[int, int] = defaultdict(int)
    for seating in sorted(seatings, key=lambda each: each.first_board):
        if seating.first_board > highest_board[seating.copy]:
            by_copy[seating.copy].append([])
        by_copy[seating.copy][-1].append(seating)
        highest_board[seating.copy] = max(highest_board[seating.copy], seating.last_board)
    found = [Pool(tuple(group)) for groups in by_copy.values() for group in groups]
    return sorted(found, key=lambda pool: pool.tables)


@once_per_movement
def pools_by_moment(movement: Movement) -> list[list[Pool]]:
    """Return the pools of each round, or of each part of a round that has a triangle.

    Shares are counted in these, since only tables that play at the same moment share.
    """
    return list(map(pools, moments(movement)))


@once_per_movement
def pools_by_round(movement: Movement) -> list[list[Pool]]:
    """Return the pools of each whole round.

    Copies are counted in these, since a table keeps its copy through both parts of a triangle.
    """
    if not triangles(movement):
        return pools_by_moment(movement)
    return [pools(movement.in_round(number)) for number in range(1, movement.rounds + 1)]


def shares_by_round(movement: Movement, copies: int) -> list[int]:
    """Return the number of shares in each round, at its busier moment if it has two."""
    shares = [0] * movement.rounds
    for at_once in filter(None, pools_by_moment(movement)):
        index = at_once[0].round - 1
        shares[index] = max(shares[index], sum(pool.shares(copies) for pool in at_once))
    return shares


@once_per_movement
def copies_named(movement: Movement) -> int:
    """Return the highest copy that a seating names, which is 1 if the movement does not say."""
    return max(seating.copy for seating in movement.seatings)


def copies_per_pool(movement: Movement, copies: int | None) -> int:
    """Return how many of the director's copies the tables of each pool may use.

    A movement that does not say which copy goes where may spread them as it likes.
    """
    if copies is None or copies_named(movement) > 1:
        return 1
    return copies


def sections_overlap(movement: Movement) -> bool:
    """Return whether two sections are on the same copy of some board, in any rounds."""
    if not has_sections(movement):
        return False
    uses = {(deal, s.copy, s.section) for s in movement.seatings for deal in deals_of(s)}
    return len({(deal, copy) for deal, copy, _ in uses}) < len(uses)


def copies_by_section(movement: Movement, after: int = 0) -> dict[int, int]:
    """Return the fewest copies on which each section, alone, can play the rounds after `after`.

    A movement that says which copy goes where is taken at its word. The pack never sends boards
    between sections, so sections that overlap take the sum of these.
    """
    found = {}
    for section in sorted({seating.section for seating in movement.seatings}):
        if copies_named(movement) > 1:
            named = {each.copy for each in movement.seatings if each.section == section}
            found[section] = max(named) - min(named) + 1
            continue
        found[section] = 1
        for number in range(after + 1, movement.rounds + 1):
            for pool in pools(s for s in movement.in_round(number) if s.section == section):
                found[section] = max(found[section], pool.copies_needed)
    return found


def copies_to_part_sections(movement: Movement, copies: int | None) -> int | None:
    """Return the copies that give each section its own boards, if the director has fewer."""
    if copies is None or not sections_overlap(movement):
        return None
    needed = sum(copies_by_section(movement, after=movement.history).values())
    return needed if needed > copies else None


def sharing_of(movement: Movement, after: int = 0) -> tuple[int, bool]:
    """Return the most tables on one copy of a set, and whether sharers are always the same ones.

    Only the rounds after `after` are looked at.
    """
    groups = {p.tables for each in pools_by_moment(movement) for p in each if p.round > after}
    sharers = [table for tables in groups if len(tables) > 1 for table in tables]
    return max(map(len, groups), default=1), len(sharers) == len(set(sharers))
