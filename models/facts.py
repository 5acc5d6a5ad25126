"""What a director wants to know of a movement, all derived from its seatings."""

from dataclasses import dataclass
from itertools import combinations

from movesmith.models.matches import matches
from movesmith.models.movement import Entrant, Kind, Movement, itineraries
from movesmith.models.sharing import copies_named, copies_per_pool, pools


@dataclass(frozen=True, kw_only=True)
class Facts:
    kind: Kind
    winners: int
    entrants: int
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


def facts_of(movement: Movement, copies: int | None = None) -> Facts:
    rounds = range(1, movement.rounds + 1)
    routes = itineraries(movement).values()
    played = [sum(len(seating.boards) for seating in route) for route in routes]
    boards = {board for seating in movement.seatings for board in seating.boards}
    spread = copies_per_pool(movement, copies)
    shares = [sum(pool.shares(spread) for pool in pools(movement.in_round(n))) for n in rounds]
    opponents, never_meet = _meetings(movement)
    begun = matches(movement)
    closed = [n for n in rounds if begun and not any(match.open_after(n) for match in begun)]
    rounds_in_play = len({seating.round for seating in movement.seatings})
    return Facts(
        kind=movement.kind,
        winners=movement.winners,
        entrants=len(movement.entrants),
        tables=len({(seating.section, seating.table) for seating in movement.seatings}),
        rounds=movement.rounds,
        boards_per_round=tuple(
            max((len(seating.boards) for seating in movement.in_round(n)), default=0)
            for n in rounds
        ),
        boards_played=max(played),
        fewest_boards_played=min(played),
        boards_in_circulation=len(boards),
        highest_board=max(boards),
        copies=max(copies_named(movement), spread),
        max_shares=max(shares),
        shares=tuple(shares),
        opponents=opponents,
        complete=not never_meet,
        never_meet=never_meet,
        compare_after=tuple(closed),
        stationary_pairs=sum(len({seating.table for seating in route}) == 1 for route in routes),
        sit_outs=sum(rounds_in_play - len({each.round for each in route}) for route in routes),
    )


def _meetings(movement: Movement) -> tuple[int, tuple[tuple[int, int], ...]]:
    """The fewest opponents that anybody meets, and the entrants of a section who never meet."""
    met = {(s.section, s.ns, s.ew) for s in movement.seatings if not s.void}
    opponents: dict[Entrant, int] = dict.fromkeys(movement.entrants, 0)
    never = set()
    for one, other in combinations(movement.entrants, 2):
        if one.section != other.section or (one.direction and one.direction == other.direction):
            continue
        if (one.section, one.number, other.number) in met or (
            not one.direction and (one.section, other.number, one.number) in met
        ):
            opponents[one] += 1
            opponents[other] += 1
        else:
            never.add((one.number, other.number))
    return min(opponents.values()), tuple(sorted(never))
