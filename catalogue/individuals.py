"""The constructions for individuals: whist tournaments, shifts, and patterns that search found."""

from collections.abc import Iterator
from functools import cache

from movesmith.catalogue.patterns import SET, CyclicPattern, Rounds, Table, as_plan, rounds_of
from movesmith.catalogue.rover_route import find_rover_route
from movesmith.catalogue.stored import stored_patterns
from movesmith.models.movement import Movement, numbers_at
from movesmith.models.plan import Plan
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import INDIVIDUAL

PRIME_TABLES = (5, 7, 11, 13)
TABLES_UP = (0, 1, 2, -2)  # for each direction in a shift. The boards go down one
# The seats in each round of one visit to a table: North stays, and the rest go round it.
CHANGES_OF_PARTNER = (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)
ROVER_TABLES_UP = 3  # what a rover tries first
ROUTE_STEPS = 600  # the most seats that are tried for a rover
ALL_SEATS, ALL_BUT_NORTH = range(4), range(1, 4)


@cache
def _stored_rounds(kind: str, players: int) -> list[Rounds]:
    return [rounds_of(each) for each in stored_patterns(kind, players)]


def stored_plans(kind: str, players: int, wanted: int) -> Iterator[Plan]:
    """Yield each stored individual of that kind, with the number of rounds that is wanted.

    A longer one is cut short. One with every partner is played again, on new boards.
    """
    for rounds in _stored_rounds(kind, players):
        if wanted <= len(rounds) or len(rounds) == INDIVIDUAL.most_rounds(players):
            sets = 1 + max(table[SET] for tables in rounds for table in tables)
            played = []
            for number in range(wanted):
                lap, index = divmod(number, len(rounds))
                played.append([(*table[:SET], table[SET] + lap * sets) for table in rounds[index]])
            yield as_plan(played, players)


def as_a_barometer(plan: Plan) -> Plan:
    """Return the plan with every table on the same set in each round."""
    return plan.changed(lambda number, _, cell: cell._replace(set=number, copy=0))


def whist(players: int, evening: RoundLengths) -> Iterator[Plan]:
    """Everybody partners everybody once, and opposes them twice."""
    if evening.rounds == INDIVIDUAL.most_rounds(players):
        for plan in stored_plans("whist", players, evening.rounds):
            if max(cell.set for cells in plan.rounds for cell in cells) < evening.rounds:
                yield plan  # the others were found with no thought of the boards
            yield as_a_barometer(plan)


def shift(players: int, evening: RoundLengths) -> Iterator[Plan]:
    """North stay, and each other direction follows one call. Players left over are rovers.

    Four who meet may stay for two rounds or three, with a new partner in each.
    """
    tables = players // 4
    for stay in 1, 2, 3:
        moves, remainder = divmod(evening.rounds, stay)
        if remainder or moves < 2:
            continue
        for visits in _shifts(tables):
            if moves <= len(visits):
                rounds = _with_changes_of_partner(visits[:moves], stay)
                rovers = range(4 * tables, players)
                if all(_seat_a_rover(rounds, rover, stay) for rover in rovers):
                    yield as_plan(rounds, players)


def _shifts(tables: int) -> list[Rounds]:
    """Return the shifts for full tables. On a prime number, any five different steps will do."""
    if tables not in PRIME_TABLES:
        return _stored_rounds("shift", 4 * tables)
    base = []
    for r in range(tables):
        players = (seat * tables + -r * up % tables for seat, up in enumerate(TABLES_UP))
        base.append([(*players, r)])
    return [rounds_of(CyclicPattern((tables,) * 4, tables, True, base))]


def _with_changes_of_partner(visits: Rounds, stay: int) -> list[list[Table]]:
    """Return `stay` rounds for each visit, each with other partners and a set of its own."""
    rounds = []
    for tables in visits:
        for turn, seats in enumerate(CHANGES_OF_PARTNER[:stay]):
            rounds.append([(*(t[seat] for seat in seats), t[SET] * stay + turn) for t in tables])
    return rounds


def _seat_a_rover(rounds: list[list[Table]], rover: int, stay: int) -> bool:
    """Put the rover into `rounds`, and say whether that could be done.

    In each round they take the seat of somebody who has not yet sat out, at a table with no other
    rover. North is spared if possible.
    """
    tables = len(rounds[0])
    regulars = set(range(4 * tables))
    rested: set[int] = set()
    for each in rounds:
        rested |= regulars.difference(*(table[:SET] for table in each))

    def visits(number: int, seats: range, meetings: int) -> dict[int, set[object]]:
        """Return what each seat in a round would use up, by 4 * table + seat."""
        found: dict[int, set[object]] = {}
        for offset in range(tables):
            index = (offset + ROVER_TABLES_UP * (number // stay) + rover) % tables
            table = rounds[number][index]
            if not regulars.issuperset(table[:SET]):
                continue
            for seat in seats:
                if table[seat] not in rested:
                    found[4 * index + seat] = {
                        ("set", table[SET]),
                        ("out", table[seat]),
                        ("with", table[seat ^ 1]),
                        # These differ with the round, so that opponents may be met so many times.
                        (table[seat ^ 2], number % meetings),
                        (table[seat ^ 3], number % meetings),
                    }
        return found

    for seats, meetings in (ALL_BUT_NORTH, stay), (ALL_BUT_NORTH, stay + 1), (ALL_SEATS, stay + 1):
        choices = [visits(number, seats, meetings) for number in range(len(rounds))]
        if route := find_rover_route(choices, ROUTE_STEPS):
            for each, visit in zip(rounds, route, strict=True):
                index, seat = divmod(visit or 0, 4)
                each[index] = (*each[index][:seat], rover, *each[index][seat + 1 :])
            return True
    return False


def plan_of_players(movement: Movement) -> Plan | None:
    """Return the plan from which an individual is dealt, or None if a table is ever idle."""
    if len(movement.seatings) != movement.tables * movement.rounds:
        return None
    firsts = sorted({each.first_board for each in movement.seatings})
    place = {each.number: index for index, each in enumerate(movement.entrants)}
    rounds: list[list[Table]] = []
    for number in range(1, movement.rounds + 1):
        rounds.append([])
        for seating in movement.in_round(number):
            players = (place[each] for each in numbers_at(seating))
            rounds[-1].append((*players, firsts.index(seating.first_board)))
    return as_plan(rounds, len(place))
