"""Simulated annealing on the base rounds of a pattern.

It uses only flat lists of numbers, so that tools/individuals.py can compile it for long searches.
"""

from math import exp
from typing import NamedTuple

from movesmith.solver.tuning import TUNING

FAULTS, UNEVENNESS, LEAST = 0, 1, 2  # in a tally's score
DICE = 4  # for each step
NEW_SET, SWAP_TABLES, SWAP_SIDES = TUNING.annealing_move_thresholds


class AnnealingProblem(NamedTuple):
    """Whatever the symmetry takes to each other is counted once: couples, sets, and players."""

    players: int
    tables: int  # in a base round
    places: int  # the same: four to a table, and then those who sit out
    sets: int
    turns: int
    across: bool
    back: list[int]  # each player, so many turns ago
    couple: list[int]  # of two players
    size: list[int]  # of each couple's orbit
    orbit: list[int]  # of each player
    rest: list[int]  # how often a player's whole orbit sits out, when that player does
    plays: tuple[int, int]  # the fewest and the most, of a set
    rests: tuple[int, int]
    most_partnered: int
    most_opposed: int
    copies: int
    most_on_a_set: int
    most_shares: int
    for_balance: int  # the weights of the two kinds of unevenness
    for_spread: int


class AnnealingState(NamedTuple):
    seats: list[int]  # the player in each place of each base round
    sets: list[int]  # at each table
    best_seats: list[int]
    best_sets: list[int]
    counted: list[int]  # whether each place is in the counts below
    held: list[int]  # by orbit of sets, and then by who holds its first
    way: list[int]  # the same: 1 for NS, -1 for EW
    competition: list[int]  # by couple
    partnered: list[int]
    opposed: list[int]
    rests: list[int]
    plays: list[int]
    crowd: list[int]  # by base round and set
    shares: list[int]
    score: list[int]


def count(
    tally: AnnealingState, counts: list[int], at: int, by: int, bounds: tuple[int, int]
) -> None:
    (low, high), old = bounds, counts[at]
    counts[at] = new = old + by
    tally.score[FAULTS] += max(low - new, new - high, 0) - max(low - old, old - high, 0)


def count_player(terms: AnnealingProblem, tally: AnnealingState, at: int, sign: int) -> None:
    """Put the player in that place into the counts, or take them out."""
    number, place = at // terms.places, at % terms.places
    player, players, turns = tally.seats[at], terms.players, terms.turns
    tally.counted[at] = sign > 0
    if place >= 4 * terms.tables:
        count(tally, tally.rests, terms.orbit[player], sign * terms.rest[player], terms.rests)
        return
    on = tally.sets[number * terms.tables + place // 4]
    column, holder = on // turns * players, terms.back[on % turns * players + player]
    count(tally, tally.held, column + holder, sign, (0, 1))
    way = sign if place % 4 < 2 else -sign
    tally.way[column + holder] += way
    balance = spread = 0
    for other in range(players if terms.for_balance else 0):
        if tally.way[column + other] and other != holder:
            two = terms.couple[holder * players + other]
            balance += compete(terms, tally, two, way * tally.way[column + other])
    for seat in range(4):
        beside = at - place % 4 + seat
        if beside != at and tally.counted[beside]:
            two = terms.couple[player * players + tally.seats[beside]]
            is_partner, by = seat // 2 == place % 4 // 2, sign * (turns // terms.size[two])
            counts = tally.partnered if is_partner else tally.opposed
            spread += terms.size[two] * by * (2 * counts[two] + by)
            most = terms.most_partnered if is_partner else terms.most_opposed
            count(tally, counts, two, by, (0, most))
            balance += compete(terms, tally, two, (-sign if is_partner else sign) * terms.plays[0])
    tally.score[UNEVENNESS] += terms.for_balance * balance + terms.for_spread * spread


def compete(terms: AnnealingProblem, tally: AnnealingState, two: int, more: int) -> int:
    """Returns what that adds to the sum of squares."""
    old, by = tally.competition[two], more * (terms.turns // terms.size[two])
    tally.competition[two] = old + by
    return terms.size[two] * by * (2 * old + by)


def count_table(terms: AnnealingProblem, tally: AnnealingState, table: int, sign: int) -> None:
    number, on = table // terms.tables, tally.sets[table]
    for seat in range(4):
        count_player(terms, tally, number * terms.places + table % terms.tables * 4 + seat, sign)
    count(tally, tally.plays, on // terms.turns, sign, terms.plays)
    crowd = number * terms.sets + on
    if tally.crowd[crowd] + (sign > 0) > terms.copies:
        count(tally, tally.shares, number, sign, (0, terms.most_shares))
    count(tally, tally.crowd, crowd, sign, (0, terms.most_on_a_set))


def count_all(terms: AnnealingProblem, tally: AnnealingState) -> None:
    tally.score[FAULTS] = terms.rests[0] * len(tally.rests) + terms.plays[0] * len(tally.plays)
    for table in range(len(tally.sets)):
        count_table(terms, tally, table, 1)
    for at in range(len(tally.seats)):
        if not tally.counted[at]:
            count_player(terms, tally, at, 1)


def step(terms: AnnealingProblem, tally: AnnealingState, width: int, at: int, other: int) -> int:
    """Make a change, and return the `other` that undoes it. A width of 0 changes a table's set."""
    if not width:
        count_table(terms, tally, at, -1)
        tally.sets[at], other = other, tally.sets[at]
        count_table(terms, tally, at, 1)
    elif terms.across:
        count_player(terms, tally, at, -1)
        tally.seats[at], other = other, tally.seats[at]
        count_player(terms, tally, at, 1)
    else:
        for more in range(width):
            count_player(terms, tally, at + more, -1)
            count_player(terms, tally, other + more, -1)
        for more in range(width):
            one, two = at + more, other + more
            tally.seats[one], tally.seats[two] = tally.seats[two], tally.seats[one]
            count_player(terms, tally, one, 1)
            count_player(terms, tally, two, 1)
    return other


def anneal(
    terms: AnnealingProblem,
    tally: AnnealingState,
    dice: list[float],
    strictness: float,
    care: float,
) -> None:
    """A step costs its faults times `strictness`, and its unevenness times `care`."""
    score = tally.score
    for throw in range(0, len(dice), DICE):
        kind, first, second = dice[throw], dice[throw + 1], dice[throw + 2]
        table = int(first * len(tally.sets))
        start = table // terms.tables * terms.places
        if kind < NEW_SET:
            width, at, other = 0, table, int(second * terms.sets)
        elif terms.across:  # North stays, and the others keep to their directions
            seat = 1 + int(kind * 1000) % 3
            width, at, other = 1, start + seat, int((seat + second) * terms.turns)
        else:
            width = 4 if kind < SWAP_TABLES else 2 if kind < SWAP_SIDES else 1
            at = start + int(first * len(tally.sets) * 4) % (4 * terms.tables) // width * width
            other = start + int(second * (terms.places if width == 1 else 4 * terms.tables))
            other -= (other - start) % width
            if at == other:
                continue
        faults, unevenness = score[FAULTS], score[UNEVENNESS]
        other = step(terms, tally, width, at, other)
        cost = strictness * (score[FAULTS] - faults) + care * (score[UNEVENNESS] - unevenness)
        if cost > 0 and dice[throw + 3] >= exp(-cost):
            step(terms, tally, width, at, other)
        elif not score[FAULTS] and not 0 <= score[LEAST] <= score[UNEVENNESS]:
            score[LEAST] = score[UNEVENNESS]
            for at in range(len(tally.seats)):
                tally.best_seats[at] = tally.seats[at]
            for at in range(len(tally.sets)):
                tally.best_sets[at] = tally.sets[at]
