"""Derives from a movement's seatings what a director wants to know of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import NamedTuple

from movesmith.models.balance import balance_of, has_balance
from movesmith.models.check import distances
from movesmith.models.check.distances import has_room
from movesmith.models.check.field import who_meets
from movesmith.models.check.master_points import master_point_advice
from movesmith.models.check.matches import matches
from movesmith.models.check.sharing import copies_named, copies_per_pool, shares_by_round
from movesmith.models.movement import (
    Movement,
    deals_of,
    entrants_still_here,
    field_of,
    itineraries,
    once_per_movement,
    opponents_at,
    round_lengths,
    rounds_in_history,
    stationary_pairs,
    units_of,
    units_still_here,
)
from movesmith.models.shape import Kind, Unit
from movesmith.models.wishes import Wish, is_away


@dataclass(frozen=True, kw_only=True)
class Facts:
    """These are the facts of a movement, as `verify` reports them and docs/verify.md explains."""

    kind: Kind
    winners: int
    entrants: int
    sections: int
    tables: int
    rounds: int
    boards_per_round: tuple[int, ...]  # in each round, at its longest table
    boards_played: int  # by the pairs who play most
    fewest_boards_played: int
    boards_in_circulation: int
    highest_board: int
    copies: int
    max_shares: int
    shares: tuple[int, ...]  # in each round
    opponents: int  # met by the entrants who meet fewest
    complete: bool  # everybody meets everybody they could
    never_meet: tuple[tuple[int, int], ...]  # (NS, EW) in a two-winner game
    compare_after: tuple[int, ...]  # teams: the rounds after which no match is open
    stationary_pairs: int
    sit_outs: int
    longest_sit_out: int  # in boards, at a stretch
    qf: float | None  # pairs in one field: 100 is as balanced as can be
    sd: float | None
    longest_walk: float | None  # where there is a room
    total_walk: float | None
    longest_carry: float | None
    widest_share: float | None
    advice: tuple[str, ...]
    sessions: int = 1  # the other facts are of them all
    team_size: int = 4
    meetings: int = 1  # the most between any two pairs, or any two players as opponents
    partners: int = 1  # different ones, for the player who has fewest


def facts_of(movement: Movement, copies: int | None = None) -> Facts:
    """Return the facts of a movement, as it would be played with that many copies of the boards.

    After a re-plan, they describe those who are still playing.
    """
    known = _facts_by_copies(movement)
    if copies not in known:
        known[copies] = _measure(movement, copies)
    return known[copies]


@once_per_movement
def _facts_by_copies(movement: Movement) -> dict[int | None, Facts]:
    """Return the place where a movement's facts are kept, once they have been measured."""
    return {}


def _measure(movement: Movement, copies: int | None) -> Facts:
    routes = (itineraries(movement)[pair] for pair in units_still_here(movement))
    played = [sum(len(seating.boards) for seating in route) for route in routes]
    boards = set[int]().union(*set(map(deals_of, movement.seatings)))
    spread_over = copies_per_pool(movement, copies)
    shares = shares_by_round(movement, spread_over)
    opponents, never_meet = _meetings(movement)
    waits = list(sit_outs(movement))
    balance = balance_of(movement) if has_balance(movement) else None
    walks = _distances(movement, distances.walks(movement, copies))
    carries = _distances(movement, distances.carries(movement, copies))
    apart = _distances(movement, distances.shares(movement, copies))
    return Facts(
        kind=movement.kind,
        winners=movement.winners,
        entrants=len(entrants_still_here(movement)),
        sections=len(
            {e.section for e in movement.entrants} | {s.section for s in movement.seatings}
        ),
        tables=_tables_in_use(movement),
        rounds=movement.rounds,
        boards_per_round=tuple(round_lengths(movement)),
        boards_played=max(played),
        fewest_boards_played=min(played),
        boards_in_circulation=len(boards),
        highest_board=max(each.last_board for each in movement.seatings),
        copies=max(copies_named(movement), spread_over),
        max_shares=max(shares),
        shares=tuple(shares),
        opponents=opponents,
        complete=not never_meet,
        never_meet=never_meet,
        compare_after=_rounds_with_no_match_open(movement),
        stationary_pairs=len(stationary_pairs(movement)),
        sit_outs=sum(len(each.rounds) for each in waits),
        longest_sit_out=max((each.boards for each in waits), default=0),
        qf=round(balance.qf, 2) if balance else None,
        sd=round(balance.sd, 4) if balance else None,
        longest_walk=max(walks, default=None),
        total_walk=round(sum(walks), 2) if walks else None,
        longest_carry=max(carries, default=None),
        widest_share=max(apart, default=None),
        advice=tuple(master_point_advice(movement)),
        sessions=movement.sessions,
        team_size=movement.team_size,
        meetings=max(times_met(movement).values(), default=1),
        partners=_fewest_partners(movement),
    )


def _tables_in_use(movement: Movement) -> int:
    """Count the tables of the rounds to come, or in a crossover those of its fullest session."""
    to_come = [each for each in movement.seatings if each.round > rounds_in_history(movement)]
    if not movement.event.crossover:
        return len({(each.section, each.table) for each in to_come})
    in_use = {(each.session, each.section, each.table) for each in to_come}
    return max(Counter(session for session, _, _ in in_use).values())


def _rounds_with_no_match_open(movement: Movement) -> tuple[int, ...]:
    """Return the rounds after which teams may compare scores. Pairs have none."""
    if not matches(movement):
        return ()
    with_one_open = {number for match in matches(movement) for number in match.open_rounds}
    return tuple(n for n in range(1, movement.rounds + 1) if n not in with_one_open)


@once_per_movement
def times_met(movement: Movement) -> Counter[tuple[int, ...]]:
    """Count the meetings of each couple of pairs, or of players as opponents, who meet at all.

    A key is the section, and then the number of each with which pair of a team of eight it is.
    """
    seats = (
        (field_of(movement, s), (ns, s.ns_pair), (ew, s.ew_pair))
        for s in movement.seatings
        if not s.void
        for ns, ew in opponents_at(s)
    )
    if movement.shape.sits_either_way:  # so that it is the same couple whichever way they sit
        return Counter((section, *min(ns, ew), *max(ns, ew)) for section, ns, ew in seats)
    return Counter((section, *ns, *ew) for section, ns, ew in seats)


@once_per_movement
def times_partnered(movement: Movement) -> Counter[tuple[int, ...]]:
    """Count the partnerships in an individual. A key is the section, and then the two players."""
    played = (each for each in movement.seatings if each.south and not each.void)
    return Counter(
        (s.section, *sorted(two)) for s in played for two in ((s.ns, s.south), (s.ew, s.west))
    )


def _fewest_partners(movement: Movement) -> int:
    partners = Counter(
        (section, each) for section, *two in times_partnered(movement) for each in two
    )
    if not partners:
        return 1
    return min(partners[each.section, each.number] for each in entrants_still_here(movement))


class SitOut(NamedTuple):
    """A SitOut is a run of rounds that one pair miss."""

    pair: Unit
    rounds: list[int]
    boards: int


def sit_outs(movement: Movement, wishes: Collection[Wish] = ()) -> Iterator[SitOut]:
    """Yield each sit-out, or after a re-plan each one to come.

    Those who have left, or who are away by one of the wishes, are not sitting out.
    """
    played = rounds_in_history(movement)
    lengths = round_lengths(movement)
    in_play = [number for number, length in enumerate(lengths, 1) if length and number > played]
    joined, withdrawn = _joined(movement), _withdrawn(movement)
    resting = (each for each in movement.entrants if each.sits_out_the_rest)
    not_gone = {pair for each in resting for pair in units_of(movement, each)}
    for pair, route in itineraries(movement).items():
        seated = {each.round for each in route if each.round > played}
        has_left = played > 0 and not seated and pair not in not_gone
        if has_left or seated.issuperset(in_play):
            continue
        first, last = joined.get(pair.number, 1), withdrawn.get(pair.number, movement.rounds)
        waiting = {number for number in in_play if first <= number <= last and number not in seated}
        if wishes:
            waiting = {number for number in waiting if not is_away(wishes, pair, number)}
        for is_waiting, run in groupby(in_play, waiting.__contains__):
            if is_waiting:
                rounds = list(run)
                yield SitOut(pair, rounds, sum(lengths[number - 1] for number in rounds))


def resting_teams(movement: Movement, number: int) -> list[int]:
    """Return the teams that have no seat in that round, though they are in the event then."""
    gone = {team for team, last in _withdrawn(movement).items() if last < number}
    gone |= {team for team, first in _joined(movement).items() if first > number}
    seated = {team for each in movement.in_round(number) for team in (each.ns, each.ew)}
    return [each.number for each in movement.entrants if each.number not in seated | gone]


def _joined(movement: Movement) -> dict[int, int]:
    """Return the first round of each entrant that has joined a Swiss late."""
    return dict(movement.swiss.joined) if movement.swiss else {}


def _withdrawn(movement: Movement) -> dict[int, int]:
    """Return the last round of each team that has withdrawn from a Swiss."""
    return dict(movement.swiss.withdrawn) if movement.swiss else {}


def _distances(movement: Movement, stretches: Iterable[distances.Stretch]) -> list[float]:
    """Return the length of each stretch and a 0, or nothing at all if there is no room."""
    if not has_room(movement):
        return []
    return [0.0, *(round(trip.distance, 4) for trip in distances.measure(movement, stretches))]


def _meetings(movement: Movement) -> tuple[int, tuple[tuple[int, int], ...]]:
    """Return the fewest opponents that anybody meets, and those who might meet but never do."""
    met = who_meets(movement)
    entrants = [(each.section, each.direction, each.number) for each in movement.entrants]
    here = {(each.section, each.direction, each.number) for each in entrants_still_here(movement)}
    opponents = dict.fromkeys(entrants, 0)
    sides = {key: each.side for key, each in zip(entrants, movement.entrants, strict=True)}
    never = set()
    for one, other in combinations(entrants, 2):
        section, line, a = one
        other_section, other_line, b = other
        if section != other_section or (line and line == other_line):
            continue
        if (section, a, b) in met or (not line and (section, b, a) in met):
            opponents[one] += 1
            opponents[other] += 1
        elif one in here and other in here and not (sides[one] and sides[one] == sides[other]):
            never.add((a, b))
    return min(opponents[each] for each in here), tuple(sorted(never))
