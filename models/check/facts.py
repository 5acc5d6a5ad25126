"""What a director wants to know of a movement, all derived from its seatings."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from movesmith.models.balance import balance_of, has_balance
from movesmith.models.check import distances
from movesmith.models.check.distances import has_room
from movesmith.models.check.field import who_meets
from movesmith.models.check.matches import matches
from movesmith.models.check.sharing import copies_named, copies_per_pool, shares_by_round
from movesmith.models.movement import (
    Movement,
    deals_of,
    derived,
    itineraries,
    opponents_at,
    round_lengths,
    rounds_behind,
    stationary_pairs,
    still_here,
    units_here,
)
from movesmith.models.shape import Kind, Unit, shape_of
from movesmith.models.wishes import Wish, is_away
from movesmith.models.words import count

EBU_PERCENT = 70
EBU_TABLES = {1: 3, 2: 5}  # by the number of winners


@dataclass(frozen=True, kw_only=True)
class Facts:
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
    qf: float | None  # pairs in one section: 100 is as balanced as can be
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
    """After a re-plan, they describe those who are still playing."""
    rounds = range(1, movement.rounds + 1)
    routes = (itineraries(movement)[pair] for pair in units_here(movement))
    behind = rounds_behind(movement)
    tables = {(s.section, s.table) for s in movement.seatings if s.round > behind}
    played = [sum(len(seating.boards) for seating in route) for route in routes]
    boards = set[int]().union(*set(map(deals_of, movement.seatings)))
    spread = copies_per_pool(movement, copies)
    shares = shares_by_round(movement, spread)
    opponents, never_meet = _meetings(movement)
    begun = matches(movement)
    open_ = {n for m in begun for n in m.open_rounds}
    closed = [n for n in rounds if begun and n not in open_]
    idle = list(sit_outs(movement))
    balance = balance_of(movement) if has_balance(movement) else None
    walks, carries, apart = _distances(movement, copies)
    return Facts(
        kind=movement.kind,
        winners=movement.winners,
        entrants=len(still_here(movement)),
        sections=len({entrant.section for entrant in movement.entrants}),
        tables=len(tables),
        rounds=movement.rounds,
        boards_per_round=tuple(round_lengths(movement)),
        boards_played=max(played),
        fewest_boards_played=min(played),
        boards_in_circulation=len(boards),
        highest_board=max(each.last_board for each in movement.seatings),
        copies=max(copies_named(movement), spread),
        max_shares=max(shares),
        shares=tuple(shares),
        opponents=opponents,
        complete=not never_meet,
        never_meet=never_meet,
        compare_after=tuple(closed),
        stationary_pairs=len(stationary_pairs(movement)),
        sit_outs=sum(len(missed) for _, missed, _ in idle),
        longest_sit_out=max((boards for *_, boards in idle), default=0),
        qf=round(balance.qf, 2) if balance else None,
        sd=round(balance.sd, 4) if balance else None,
        longest_walk=max(walks, default=None),
        total_walk=round(sum(walks), 2) if walks else None,
        longest_carry=max(carries, default=None),
        widest_share=max(apart, default=None),
        advice=tuple(_advice(movement, min(played), len(boards))),
        sessions=movement.sessions,
        team_size=movement.team_size,
        meetings=max(times_met(movement).values(), default=1),
        partners=_fewest_partners(movement),
    )


@derived
def times_met(movement: Movement) -> Counter[tuple[int, ...]]:
    """For each couple of pairs who meet at all."""
    seats = (
        ((ns, s.ns_pair), (ew, s.ew_pair), s.section)
        for s in movement.seatings
        if not s.void
        for ns, ew in opponents_at(s)
    )
    turning = shape_of(movement).turning
    return Counter((n, *b, *a) if turning and b < a else (n, *a, *b) for a, b, n in seats)


@derived
def times_partnered(movement: Movement) -> Counter[tuple[int, ...]]:
    """In an individual: by section, and then the two players."""
    played = (each for each in movement.seatings if each.south and not each.void)
    return Counter(
        (s.section, *sorted(two)) for s in played for two in ((s.ns, s.south), (s.ew, s.west))
    )


def _fewest_partners(movement: Movement) -> int:
    partners = Counter(
        (section, each) for section, *two in times_partnered(movement) for each in two
    )
    return min(partners[e.section, e.number] for e in still_here(movement)) if partners else 1


def sit_outs(
    movement: Movement, wishes: Collection[Wish] = ()
) -> Iterator[tuple[Unit, list[int], int]]:
    """Who, in which rounds running, for how many boards. Those who are away are not waiting.

    After a re-plan, only those to come: a leaver is not sitting out.
    """
    played, lengths = rounds_behind(movement), round_lengths(movement)
    in_play = [number for number, length in enumerate(lengths, 1) if length and number > played]
    left = dict(movement.swiss.withdrawn if movement.swiss else ())
    for pair, route in itineraries(movement).items():
        busy = {each.round for each in route if each.round > played}
        if busy.issuperset(in_play):
            continue
        rounds = in_play if busy or not played else []
        busy.update(number for number in rounds if number > left.get(pair.number, number))
        busy.update(number for number in rounds if wishes and is_away(wishes, pair, number))
        for playing, run in groupby(rounds, busy.__contains__):
            if not playing:
                yield pair, (idle := list(run)), sum(lengths[each - 1] for each in idle)


def resting_teams(movement: Movement, number: int) -> list[int]:
    """Those with no seat in that round, though they have not withdrawn."""
    gone = {
        team for team, last in (movement.swiss.withdrawn if movement.swiss else ()) if last < number
    }
    seated = {team for each in movement.in_round(number) for team in (each.ns, each.ew)}
    return [each.number for each in movement.entrants if each.number not in seated | gone]


def _distances(movement: Movement, copies: int | None) -> list[list[float]]:
    if not has_room(movement):
        return [[], [], []]
    stretches = distances.walks, distances.carries, distances.shares
    trips = (distances.measured(movement, each(movement, copies)) for each in stretches)
    return [[0.0, *(round(trip.distance, 4) for trip in each)] for each in trips]


def _advice(movement: Movement, played: int, in_use: int) -> Iterator[str]:
    """The English Bridge Union's conditions for master points in pairs events."""
    if not shape_of(movement).matchpointed or shape_of(movement).changes_partners:
        return
    if 100 * played < EBU_PERCENT * in_use:
        yield (
            f"Some pairs play only {played} of the {in_use} boards in use "
            f"({100 * played // in_use}%); EBU master points need {EBU_PERCENT}%."
        )
    tables, fewest = len(still_here(movement)) // 2, EBU_TABLES[movement.winners]
    if tables < fewest:
        yield (
            f"With {count(movement.winners, 'winner')}, EBU master points need {fewest} full "
            f"tables, and this has {tables}."
        )


def _meetings(movement: Movement) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The fewest opponents that anybody meets, and the entrants of a section who never meet."""
    met = who_meets(movement)
    entrants = [(each.section, each.direction, each.number) for each in movement.entrants]
    here = {(each.section, each.direction, each.number) for each in still_here(movement)}
    opponents, never = dict.fromkeys(entrants, 0), set()
    for one, other in combinations(entrants, 2):
        (section, line, a), (other_section, other_line, b) = one, other
        if section != other_section or (line and line == other_line):
            continue
        if (section, a, b) in met or (not line and (section, b, a) in met):
            opponents[one] += 1
            opponents[other] += 1
        elif one in here and other in here:
            never.add((a, b))
    return min(opponents[each] for each in here), tuple(sorted(never))
