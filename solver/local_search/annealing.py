"""The inner loop of the search for an individual: simulated annealing on a pattern's base rounds.

It keeps running counts, so that a move is priced by taking players out of the counts and putting
them back. It uses only flat lists of numbers, so that tools/individuals.py can compile it for long
searches. player_patterns.py prepares those lists, and reads the result.
"""

from math import exp
from typing import NamedTuple

from movesmith.solver.tuning import TUNING

FAULTS, UNEVENNESS, LEAST_UNEVENNESS = 0, 1, 2  # the entries in a state's score
NONE_YET = -1  # the least unevenness, until there has been a faultless state
RANDOMS_PER_STEP = 4
NEW_SET, SWAP_TABLES, SWAP_PARTNERSHIPS = TUNING.annealing_move_thresholds


class AnnealingProblem(NamedTuple):
    """An AnnealingProblem holds what stays the same throughout a run.

    Whatever the symmetry takes to each other is counted once: players, couples and sets.
    """

    players: int
    tables: int  # in a base round
    places: int  # in a base round: four to a table, and then those who sit out
    sets: int
    turns: int
    across: bool  # whether a turn gives the next table, and not the next round
    turned_back: list[int]  # by turns and player: who had that player's place so many turns ago
    couple_orbit: list[int]  # by two players
    couple_orbit_size: list[int]
    player_orbit: list[int]
    rests_per_place: list[int]  # how often each of a player's orbit rests, when that player does
    plays: tuple[int, int]  # the fewest and the most, of a set
    rests: tuple[int, int]  # the fewest and the most, of a player
    most_partnered: int
    most_opposed: int
    copies: int
    most_on_a_set: int
    most_shares: int
    balance_weight: int  # of unevenness in how much each two players compete
    spread_weight: int  # of unevenness in how often they are partners, and opponents


class AnnealingState(NamedTuple):
    """An AnnealingState holds the base rounds, the best so far, and the running counts."""

    seats: list[int]  # the player in each place of each base round
    sets: list[int]  # at each table of each base round
    best_seats: list[int]
    best_sets: list[int]
    is_counted: list[int]  # whether each place is in the counts below
    held: list[int]  # by orbit of sets and by player: how often they play its first set
    direction: list[int]  # the same, counting 1 for NS and -1 for EW
    competition: list[int]  # by orbit of couples, as are the next two
    partnered: list[int]
    opposed: list[int]
    rests: list[int]  # by orbit of players
    plays: list[int]  # by orbit of sets
    tables_on_set: list[int]  # by base round and set
    shares: list[int]  # by base round
    score: list[int]


def add_to_count(
    state: AnnealingState, counts: list[int], index: int, change: int, bounds: tuple[int, int]
) -> None:
    """Change a count, which is so many faults as it lies outside its bounds."""
    low, high = bounds
    old = counts[index]
    counts[index] = new = old + change
    state.score[FAULTS] += max(low - new, new - high, 0) - max(low - old, old - high, 0)


def add_competition(
    problem: AnnealingProblem, state: AnnealingState, couple: int, more: int
) -> int:
    """Change how much a couple compete, and return what that adds to the sum of squares."""
    size = problem.couple_orbit_size[couple]
    old = state.competition[couple]
    change = more * (problem.turns // size)
    state.competition[couple] = old + change
    return size * change * (2 * old + change)


def count_player(problem: AnnealingProblem, state: AnnealingState, at: int, sign: int) -> None:
    """Put the player in place `at` into the counts if `sign` is 1, or take them out if it is -1."""
    players, turns = problem.players, problem.turns
    base_round, place = at // problem.places, at % problem.places
    player = state.seats[at]
    state.is_counted[at] = sign > 0
    if place >= 4 * problem.tables:
        rests = sign * problem.rests_per_place[player]
        add_to_count(state, state.rests, problem.player_orbit[player], rests, problem.rests)
        return

    # Turn the seating back until it is on the first set of its orbit.
    on_set = state.sets[base_round * problem.tables + place // 4]
    row = on_set // turns * players
    holder = problem.turned_back[on_set % turns * players + player]
    add_to_count(state, state.held, row + holder, sign, (0, 1))
    own_seat = place % 4
    direction = sign if own_seat < 2 else -sign
    state.direction[row + holder] += direction

    imbalance = spread = 0
    if problem.balance_weight:  # they compete with everybody else who plays that set
        for other in range(players):
            if state.direction[row + other] and other != holder:
                couple = problem.couple_orbit[holder * players + other]
                more = direction * state.direction[row + other]
                imbalance += add_competition(problem, state, couple, more)
    for seat in range(4):  # and they are the partner or the opponent of the others at the table
        beside = at - own_seat + seat
        if beside == at or not state.is_counted[beside]:
            continue
        couple = problem.couple_orbit[player * players + state.seats[beside]]
        size = problem.couple_orbit_size[couple]
        change = sign * (turns // size)
        if seat // 2 == own_seat // 2:
            counts, most, rivalry = state.partnered, problem.most_partnered, -sign
        else:
            counts, most, rivalry = state.opposed, problem.most_opposed, sign
        spread += size * change * (2 * counts[couple] + change)
        add_to_count(state, counts, couple, change, (0, most))
        imbalance += add_competition(problem, state, couple, rivalry * problem.plays[0])
    state.score[UNEVENNESS] += problem.balance_weight * imbalance + problem.spread_weight * spread


def count_table(problem: AnnealingProblem, state: AnnealingState, table: int, sign: int) -> None:
    """Put a table's players and its set into the counts, or take them out."""
    base_round, on_set = table // problem.tables, state.sets[table]
    first_place = base_round * problem.places + table % problem.tables * 4
    for seat in range(4):
        count_player(problem, state, first_place + seat, sign)
    add_to_count(state, state.plays, on_set // problem.turns, sign, problem.plays)
    index = base_round * problem.sets + on_set
    other_tables = state.tables_on_set[index] if sign > 0 else state.tables_on_set[index] - 1
    if other_tables >= problem.copies:
        add_to_count(state, state.shares, base_round, sign, (0, problem.most_shares))
    add_to_count(state, state.tables_on_set, index, sign, (0, problem.most_on_a_set))


def count_all(problem: AnnealingProblem, state: AnnealingState) -> None:
    """Fill in the counts and the score of a state whose counts are all 0."""
    state.score[FAULTS] = problem.rests[0] * len(state.rests) + problem.plays[0] * len(state.plays)
    for table in range(len(state.sets)):
        count_table(problem, state, table, 1)
    for at in range(len(state.seats)):
        if not state.is_counted[at]:
            count_player(problem, state, at, 1)


def make_move(
    problem: AnnealingProblem, state: AnnealingState, width: int, at: int, other: int
) -> int:
    """Make a move, and return the `other` with which the same call undoes it.

    With a `width` of 0, table `at` takes the set `other`. In a pattern that goes across the room,
    place `at` takes the player `other`. Otherwise, `width` players from each place are swapped.
    """
    if width == 0:
        count_table(problem, state, at, -1)
        state.sets[at], other = other, state.sets[at]
        count_table(problem, state, at, 1)
    elif problem.across:
        count_player(problem, state, at, -1)
        state.seats[at], other = other, state.seats[at]
        count_player(problem, state, at, 1)
    else:
        for offset in range(width):
            count_player(problem, state, at + offset, -1)
            count_player(problem, state, other + offset, -1)
        for offset in range(width):
            one, two = at + offset, other + offset
            state.seats[one], state.seats[two] = state.seats[two], state.seats[one]
            count_player(problem, state, one, 1)
            count_player(problem, state, two, 1)
    return other


def anneal(
    problem: AnnealingProblem,
    state: AnnealingState,
    randoms: list[float],
    fault_cost: float,
    unevenness_cost: float,
) -> None:
    """Try a move for each few `randoms`, and keep the most even faultless state that is met."""
    score = state.score
    seated = 4 * problem.tables
    for index in range(0, len(randoms), RANDOMS_PER_STEP):
        kind, first, second = randoms[index], randoms[index + 1], randoms[index + 2]
        table = int(first * len(state.sets))
        start = table // problem.tables * problem.places  # of that table's base round
        if kind < NEW_SET:
            width, at, other = 0, table, int(second * problem.sets)
        elif problem.across:  # North stays, and the others keep to their directions
            seat = 1 + int(kind * 1000) % 3
            width, at, other = 1, start + seat, int((seat + second) * problem.turns)
        else:
            if kind < SWAP_TABLES:
                width, places = 4, seated
            elif kind < SWAP_PARTNERSHIPS:
                width, places = 2, seated
            else:
                width, places = 1, problem.places  # one of them may be sitting out
            at = start + int(first * len(state.sets) * 4) % seated // width * width
            other = start + int(second * places) // width * width
            if at == other:
                continue

        faults, unevenness = score[FAULTS], score[UNEVENNESS]
        other = make_move(problem, state, width, at, other)
        cost = fault_cost * (score[FAULTS] - faults)
        cost += unevenness_cost * (score[UNEVENNESS] - unevenness)
        if cost > 0 and randoms[index + 3] >= exp(-cost):
            make_move(problem, state, width, at, other)
        elif score[FAULTS] == 0 and (
            score[LEAST_UNEVENNESS] == NONE_YET or score[UNEVENNESS] < score[LEAST_UNEVENNESS]
        ):
            score[LEAST_UNEVENNESS] = score[UNEVENNESS]
            for place in range(len(state.seats)):
                state.best_seats[place] = state.seats[place]
            for place in range(len(state.sets)):
                state.best_sets[place] = state.sets[place]
