"""The search for an individual's pattern: which forms it might have, and a run of the annealer."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from math import ceil, comb
from typing import Any, NamedTuple

import numpy

from movesmith.catalogue.patterns import CyclicPattern, successors
from movesmith.solver.local_search import annealing
from movesmith.solver.local_search.annealing import AnnealingProblem, AnnealingState
from movesmith.solver.tuning import TUNING

NO_LIMIT = 999


class PatternForm(NamedTuple):
    """A PatternForm is all that a `CyclicPattern` has, but for who sits where."""

    orbits: tuple[int, ...]  # of the players, by their sizes
    turns: int
    base_rounds: int
    sets: int
    across: bool = False


class PatternGoal(NamedTuple):
    """A PatternGoal holds the limits that a pattern must keep, and what is to be made even."""

    copies: int = 1
    shares: int = 0
    most_on_a_copy: int = 2
    most_opposed: int = NO_LIMIT
    even_rests: bool = True  # if not, some may be spared altogether
    balance: bool = True  # how much each two players compete
    spread: bool = True  # how often they are partners, and opponents


class Cooling(NamedTuple):
    """A Cooling gives a run's length, and its costs at first and at last."""

    steps: int
    fault_cost: tuple[float, float] = TUNING.annealing_fault_cost
    unevenness_cost: tuple[float, float] = TUNING.annealing_unevenness_cost


def player_orbits(players: int, turns: int, fixed: int = 0) -> Iterator[tuple[int, ...]]:
    """Yield the ways to split the players into full orbits, at most one short one, and stayers.

    At least `fixed` players stay, but no more than one to a table.
    """
    if turns == 1:
        yield (1,) * players
        return
    short_orbits = [(), *((size,) for size in range(2, turns) if turns % size == 0)]
    for full in range(players // turns, 0, -1):
        for short in short_orbits:
            staying = players - full * turns - sum(short)
            if fixed <= staying <= players // 4:
                yield (turns,) * full + short + (1,) * staying


def candidate_forms(
    players: int, rounds: int, sets: int, staying: int, unshared: int, copies: int
) -> Iterator[PatternForm]:
    """Yield forms on up to so many `sets`, which must serve `unshared` tables, likeliest first.

    A cycle that is longer than the evening is to be cut short.
    """
    longest = min(sets, players, rounds + TUNING.annealing_most_rounds_cut)
    cycles = [rounds, *range(rounds + 1, longest + 1)]
    if not staying:
        cycles += [each for each in range(rounds - 1, 0, -1) if rounds % each == 0]
    for turns in cycles:
        whole_orbits = range(turns, sets + 1, turns)
        enough = [each for each in whole_orbits if each >= rounds and each * copies >= unshared]
        set_counts = enough[:1]
        if turns < rounds and len(enough) > 1:
            set_counts.append(enough[-1])
        for orbits in islice(player_orbits(players, turns, staying), 2):
            for set_count in set_counts:
                yield PatternForm(orbits, turns, ceil(rounds / turns), set_count)


def _even_shares(total: int, among: int) -> tuple[int, int]:
    """Return the fewest and the most that anybody gets, when the total is shared out evenly."""
    return total // among, ceil(total / among)


def rests_can_be_even(form: PatternForm) -> bool:
    """Return whether the players' numbers of rests can be within one of each other.

    Each place among those who sit out gives a full orbit one rest, and a short orbit more.
    """
    players = sum(form.orbits)
    places = form.base_rounds * (players % 4)
    low, high = _even_shares(places * form.turns, players)
    # These bound the places that each orbit takes.
    fewest = [ceil(low * size / form.turns) for size in form.orbits]
    most = [high * size // form.turns for size in form.orbits]
    each_can = all(least <= greatest for least, greatest in zip(fewest, most, strict=True))
    return each_can and sum(fewest) <= places <= sum(most)


def _couple_orbits(players: int, turnings: list[list[int]]) -> tuple[list[int], list[int]]:
    """Return the orbit of each two players, in a flat table, and the size of each orbit."""
    orbit = [-1] * players**2
    sizes: list[int] = []
    for one, other in combinations(range(players), 2):
        if orbit[one * players + other] < 0:
            couples = {frozenset((turning[one], turning[other])) for turning in turnings}
            for a, b in couples:
                orbit[a * players + b] = orbit[b * players + a] = len(sizes)
            sizes.append(len(couples))
    return orbit, sizes


def annealing_problem(form: PatternForm, goal: PatternGoal) -> AnnealingProblem:
    players, turns = sum(form.orbits), form.turns
    tables = 1 if form.across else players // 4
    seatings = form.base_rounds * tables * turns
    turnings = [successors(form.orbits, -by) for by in range(turns)]
    couple_orbit, couple_orbit_size = _couple_orbits(players, turnings)
    fewest_rests, most_rests = _even_shares(form.base_rounds * turns * (players % 4), players)
    plays = _even_shares(seatings, form.sets)
    spread_weight = TUNING.annealing_spread_weight * max(plays[0], 1) ** 2
    return AnnealingProblem(
        players=players,
        tables=tables,
        places=4 if form.across else players,
        sets=form.sets,
        turns=turns,
        across=form.across,
        turned_back=[player for turning in turnings for player in turning],
        couple_orbit=couple_orbit,
        couple_orbit_size=couple_orbit_size,
        player_orbit=[index for index, size in enumerate(form.orbits) for _ in range(size)],
        rests_per_place=[turns // size for size in form.orbits for _ in range(size)],
        plays=plays,
        rests=(fewest_rests if goal.even_rests else 0, most_rests),
        most_partnered=ceil(2 * seatings / comb(players, 2)),
        most_opposed=goal.most_opposed,
        copies=goal.copies,
        most_on_a_set=goal.copies * goal.most_on_a_copy,
        most_shares=goal.shares,
        balance_weight=1 if goal.balance else 0,
        spread_weight=spread_weight if goal.spread else 0,
    )


def random_state(
    form: PatternForm, problem: AnnealingProblem, random: numpy.random.Generator
) -> AnnealingState:
    """Return random base rounds, with nothing counted yet."""
    rounds, players = form.base_rounds, problem.players
    if form.across:
        seats = [seat * form.turns for _ in range(rounds) for seat in range(4)]
    else:
        seats = [int(each) for _ in range(rounds) for each in random.permutation(players)]
    sets = [int(each) for each in random.integers(form.sets, size=rounds * problem.tables)]
    set_orbits = form.sets // form.turns
    couple_orbits = len(problem.couple_orbit_size)
    return AnnealingState(
        seats=seats,
        sets=sets,
        best_seats=list(seats),
        best_sets=list(sets),
        is_counted=[0] * len(seats),
        held=[0] * (set_orbits * players),
        direction=[0] * (set_orbits * players),
        competition=[0] * couple_orbits,
        partnered=[0] * couple_orbits,
        opposed=[0] * couple_orbits,
        rests=[0] * len(form.orbits),
        plays=[0] * set_orbits,
        tables_on_set=[0] * (rounds * form.sets),
        shares=[0] * rounds,
        score=[0, 0, annealing.NONE_YET],
    )


def _as_list(numbers: Any) -> Any:
    return numpy.asarray(numbers).tolist()


def anneal_pattern(
    form: PatternForm,
    goal: PatternGoal,
    cooling: Cooling,
    random: numpy.random.Generator,
    has_time: Callable[[], bool] = lambda: True,
    convert: Callable[[Any], Any] = _as_list,
) -> CyclicPattern | None:
    """Return the most even faultless pattern that one run meets, if it meets any.

    `convert` is applied to each sequence of numbers. Python is quickest with lists, and the
    compiled annealer needs arrays.
    """
    problem = annealing_problem(form, goal)
    state = AnnealingState._make(map(convert, random_state(form, problem, random)))
    problem = AnnealingProblem._make(
        convert(each) if isinstance(each, list) else each for each in problem
    )
    annealing.count_all(problem, state)

    # Unevenness is costed in units of about what one move changes.
    imbalance = problem.balance_weight * (problem.plays[0] ** 2 + problem.players / 4)
    unit = max(form.turns * (imbalance + problem.spread_weight), 1)
    stages = TUNING.annealing_stages
    fault_costs = numpy.geomspace(*cooling.fault_cost, stages).tolist()
    unevenness_costs = numpy.geomspace(*cooling.unevenness_cost, stages).tolist()
    for fault_cost, unevenness_cost in zip(fault_costs, unevenness_costs, strict=True):
        if not has_time():
            break
        randoms = convert(random.random(annealing.RANDOMS_PER_STEP * (cooling.steps // stages)))
        annealing.anneal(problem, state, randoms, fault_cost, unevenness_cost / unit)
    if state.score[annealing.LEAST_UNEVENNESS] == annealing.NONE_YET:
        return None

    def foursome(base_round: int, table: int) -> tuple[int, ...]:
        at = base_round * problem.places + 4 * table
        on_set = state.best_sets[base_round * problem.tables + table]
        return tuple(map(int, (*state.best_seats[at : at + 4], on_set)))

    base = [
        [foursome(base_round, table) for table in range(problem.tables)]
        for base_round in range(form.base_rounds)
    ]
    return CyclicPattern(form.orbits, form.turns, form.across, base)
