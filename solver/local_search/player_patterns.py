"""One run of the annealer, for a pattern of one form."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice
from math import comb
from typing import Any, NamedTuple

import numpy

from movesmith.catalogue.patterns import CyclicPattern, successors
from movesmith.solver.local_search import annealing
from movesmith.solver.local_search.annealing import DICE, LEAST, AnnealingProblem, AnnealingState
from movesmith.solver.tuning import TUNING

ANY = 999


class PatternForm(NamedTuple):
    """All of a pattern but its seats."""

    orbits: tuple[int, ...]
    turns: int
    base_rounds: int
    sets: int
    across: bool = False


class PatternGoal(NamedTuple):
    copies: int = 1
    shares: int = 0
    most_on_a_copy: int = 2
    most_opposed: int = ANY
    even_rests: bool = True  # if not, some may be spared altogether
    balance: bool = True
    spread: bool = True


class Cooling(NamedTuple):
    steps: int
    strictness: tuple[float, float] = TUNING.annealing_fault_cost  # at first, and at last
    care: tuple[float, float] = TUNING.annealing_unevenness_cost


def player_orbits(players: int, turns: int, fixed: int = 0) -> Iterator[tuple[int, ...]]:
    """Full orbits, at most one short one, and players who stay: no more than one to a table."""
    if turns == 1:
        yield (1,) * players
        return
    for full in range(players // turns, 0, -1):
        for short in (0, *(size for size in range(2, turns) if turns % size == 0)):
            if fixed <= (staying := players - full * turns - short) <= players // 4:
                yield (*[turns] * full, *[short] * bool(short), *[1] * staying)


def candidate_forms(
    players: int, rounds: int, sets: int, staying: int, unshared: int, copies: int
) -> Iterator[PatternForm]:
    """On up to so many `sets`, which must serve `unshared` tables. The likeliest come first.

    A cycle that is longer than the evening is cut short.
    """
    longer = range(rounds + 1, min(sets, players, rounds + TUNING.annealing_most_rounds_cut) + 1)
    shorter = (each for each in range(rounds - 1, 0, -1) if rounds % each == 0 and not staying)
    for turns in (rounds, *longer, *shorter):
        enough = [
            n for n in range(turns, sets + 1, turns) if n >= rounds and n * copies >= unshared
        ]
        for orbits in islice(player_orbits(players, turns, staying), 2):
            for some in dict.fromkeys(enough[:1] + enough[-1:] * (turns < rounds)):
                yield PatternForm(orbits, turns, -(-rounds // turns), some)


def _shared_out(total: int, among: int) -> tuple[int, int]:
    return total // among, -(-total // among)


def rests_can_be_even(form: PatternForm) -> bool:
    """Each place among those who sit out gives a full orbit one rest, and a short one more."""
    players, places = sum(form.orbits), form.base_rounds * (sum(form.orbits) % 4)
    low, high = _shared_out(places * form.turns, players)
    fewest = [-(-low * size // form.turns) for size in form.orbits]
    most = [high * size // form.turns for size in form.orbits]
    return all(map(int.__le__, fewest, most)) and sum(fewest) <= places <= sum(most)


def annealing_problem(form: PatternForm, aim: PatternGoal) -> AnnealingProblem:
    players, turns = sum(form.orbits), form.turns
    tables = 1 if form.across else players // 4
    seatings = form.base_rounds * tables * turns
    turnings = [successors(form.orbits, -by) for by in range(turns)]
    couple, size = [-1] * players**2, list[int]()
    for one, other in combinations(range(players), 2):
        if couple[one * players + other] < 0:
            alike = {(min(t[one], t[other]), max(t[one], t[other])) for t in turnings}
            for a, b in alike:
                couple[a * players + b] = couple[b * players + a] = len(size)
            size.append(len(alike))
    low, high = _shared_out(form.base_rounds * turns * (players % 4), players)
    plays = _shared_out(seatings, form.sets)
    return AnnealingProblem(
        players=players,
        tables=tables,
        places=4 if form.across else players,
        sets=form.sets,
        turns=turns,
        across=form.across,
        back=[player for turning in turnings for player in turning],
        couple=couple,
        size=size,
        orbit=[index for index, each in enumerate(form.orbits) for _ in range(each)],
        rest=[turns // each for each in form.orbits for _ in range(each)],
        plays=plays,
        rests=(low * aim.even_rests, high),
        most_partnered=_shared_out(2 * seatings, comb(players, 2))[1],
        most_opposed=aim.most_opposed,
        copies=aim.copies,
        most_on_a_set=aim.copies * aim.most_on_a_copy,
        most_shares=aim.shares,
        for_balance=int(aim.balance),
        for_spread=TUNING.annealing_spread_weight * max(plays[0], 1) ** 2 * aim.spread,
    )


def random_state(
    form: PatternForm, terms: AnnealingProblem, random: numpy.random.Generator
) -> AnnealingState:
    rounds, set_orbits = form.base_rounds, form.sets // form.turns
    if form.across:
        seats = [seat * form.turns for _ in range(rounds) for seat in range(4)]
    else:
        seats = [int(each) for _ in range(rounds) for each in random.permutation(terms.players)]
    sets = [int(each) for each in random.integers(form.sets, size=rounds * terms.tables)]
    by_holder, by_couple = [set_orbits * terms.players] * 2, [len(terms.size)] * 3
    others = len(form.orbits), set_orbits, rounds * form.sets, rounds
    zeros = ([0] * each for each in (len(seats), *by_holder, *by_couple, *others))
    return AnnealingState._make((seats, sets, [*seats], [*sets], *zeros, [0, 0, -1]))


def anneal_pattern(
    form: PatternForm,
    aim: PatternGoal,
    cooling: Cooling,
    random: numpy.random.Generator,
    has_time: Callable[[], bool] = lambda: True,
    convert: Callable[[Any], Any] = lambda numbers: numpy.asarray(numbers).tolist(),
) -> CyclicPattern | None:
    """Return the most even faultless pattern that the run meets."""
    terms = annealing_problem(form, aim)
    tally = AnnealingState._make(map(convert, random_state(form, terms, random)))
    terms = AnnealingProblem._make(
        convert(each) if isinstance(each, list) else each for each in terms
    )
    annealing.count_all(terms, tally)
    # About what one step changes.
    scale = form.turns * (
        terms.for_balance * (terms.plays[0] ** 2 + terms.players / 4) + terms.for_spread
    )
    stages = zip(
        *(numpy.geomspace(a, b, TUNING.annealing_stages).tolist() for a, b in cooling[1:]),
        strict=True,
    )
    for strictness, care in (each for each in stages if has_time()):
        dice = convert(random.random(DICE * (cooling.steps // TUNING.annealing_stages)))
        annealing.anneal(terms, tally, dice, strictness, care / max(scale, 1))
    if tally.score[LEAST] < 0:
        return None

    def table(number: int, index: int) -> tuple[int, ...]:
        at, on = number * terms.places + 4 * index, tally.best_sets[number * terms.tables + index]
        return tuple(map(int, (*tally.best_seats[at : at + 4], on)))

    base = [[table(n, index) for index in range(terms.tables)] for n in range(form.base_rounds)]
    return CyclicPattern(form.orbits, form.turns, form.across, base)
