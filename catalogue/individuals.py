"""Individuals: whist tournaments, shifts, and the patterns that search has found."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice

from movesmith.catalogue.patterns import CyclicPattern, Foursome, Rounds, as_plan, rounds_of
from movesmith.catalogue.stored import stored_patterns
from movesmith.models.movement import Movement, numbers_at
from movesmith.models.plan import Plan
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.routes import find_rover_route
from movesmith.models.shape import INDIVIDUAL

PRIME_TABLES = (5, 7, 11, 13)
STEPS = (0, 1, 2, -2)  # tables up, for each direction. The boards go down one
PARTNERS = (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)  # North stays, and the rest go round the table
ROVING = 3  # tables up, which a rover tries first
PATIENCE = 600  # seats tried for a rover


@cache
def _stored(kind: str, players: int) -> list[Rounds]:
    return [rounds_of(each) for each in stored_patterns(kind, players)]


def stored_plans(kind: str, players: int, wanted: int) -> Iterator[Plan]:
    """A longer one is cut short. One with every partner is played again, on new boards."""
    for rounds in _stored(kind, players):
        if wanted <= len(rounds) or len(rounds) == INDIVIDUAL.most_rounds(players):
            sets = 1 + max(table[4] for tables in rounds for table in tables)
            laps = (
                [(*t[:4], t[4] + index // len(rounds) * sets) for t in tables]
                for index, tables in enumerate(cycle(rounds))
            )
            yield as_plan(list(islice(laps, wanted)), players)


def as_a_barometer(plan: Plan) -> Plan:
    return plan.changed(lambda number, _, cell: cell._replace(set=number, copy=0))


def whist(players: int, evening: RoundLengths) -> Iterator[Plan]:
    """Everybody partners everybody once, and opposes them twice."""
    if evening.rounds == INDIVIDUAL.most_rounds(players):
        for plan in stored_plans("whist", players, evening.rounds):
            if max(cell.set for cells in plan.rounds for cell in cells) < evening.rounds:
                yield plan  # the others were found with no thought of the boards
            yield as_a_barometer(plan)


def shift(players: int, evening: RoundLengths) -> Iterator[Plan]:
    """Four who meet may stay for two rounds or three, with a new partner in each."""
    for stay in (each for each in (1, 2, 3) if evening.rounds % each == 0):
        for visits in _shifts(players // 4):
            if 1 < evening.rounds // stay <= len(visits):
                rounds = [
                    [(*(t[s] for s in PARTNERS[n]), t[4] * stay + n) for t in each]
                    for each in visits[: evening.rounds // stay]
                    for n in range(stay)
                ]
                if all(
                    _seat_a_rover(rounds, each, stay) for each in range(players // 4 * 4, players)
                ):
                    yield as_plan(rounds, players)


def _shifts(tables: int) -> list[Rounds]:
    """Round a prime number of tables, any five different steps will do all evening."""
    if tables not in PRIME_TABLES:
        return _stored("shift", 4 * tables)
    seats = ([d * tables + -n * up % tables for d, up in enumerate(STEPS)] for n in range(tables))
    base = [[(*four, n)] for n, four in enumerate(seats)]
    return [rounds_of(CyclicPattern((tables,) * 4, tables, True, base))]


def _seat_a_rover(rounds: list[list[Foursome]], rover: int, stay: int) -> bool:
    """In each round, in the seat of somebody who has not sat out. North is spared if possible."""
    tables = len(rounds[0])
    regulars = set(range(4 * tables))
    rested = {p for each in rounds for p in regulars.difference(*(t[:4] for t in each))}

    def visits(number: int, seats: range, meetings: int) -> dict[int, set[object]]:
        """Marks that differ with the round let it meet somebody so many times."""
        onward = ((index + ROVING * (number // stay) + rover) % tables for index in range(tables))
        return {
            4 * index + seat: {("set", t[4]), ("out", t[seat]), ("with", t[seat ^ 1])}
            | {(t[other], number % meetings) for other in (seat ^ 2, seat ^ 3)}
            for index in onward
            if regulars.issuperset((t := rounds[number][index])[:4])
            for seat in seats
            if t[seat] not in rested
        }

    for seats, meetings in (range(1, 4), stay), (range(1, 4), stay + 1), (range(4), stay + 1):
        if route := find_rover_route(
            [visits(n, seats, meetings) for n in range(len(rounds))], PATIENCE
        ):
            for each, visit in zip(rounds, route, strict=True):
                index, seat = divmod(visit or 0, 4)
                each[index] = (*each[index][:seat], rover, *each[index][seat + 1 :])
            return True
    return False


def plan_of_players(movement: Movement) -> Plan | None:
    """The way back from `deal`, if every table plays in every round."""
    if len(movement.seatings) != movement.tables * movement.rounds:
        return None
    firsts = sorted({each.first_board for each in movement.seatings})
    index = {each.number: place for place, each in enumerate(movement.entrants)}
    rounds = [
        [(*map(index.__getitem__, numbers_at(s)), firsts.index(s.first_board)) for s in each]
        for each in map(movement.in_round, range(1, movement.rounds + 1))
    ]
    return as_plan(rounds, len(index))
