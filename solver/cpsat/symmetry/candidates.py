"""Which symmetries are worth trying on a problem, and in what order.

Most are hopeless, and CP-SAT is slow to see it, so counting weeds them out first. A wrong guess
here can cost time but never a wrong answer: only the direct model proves anything.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, islice, pairwise, product
from math import gcd

from movesmith.solver.cpsat.symmetry.group import Cycles, Symmetry, images, powers
from movesmith.solver.cpsat.symmetry.orbit_counts import orbit_counts_add_up
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


def call_symmetries(problem: Problem) -> Iterator[Symmetry]:
    """Teams in one cycle and rounds fixed, with the least sharing first."""
    return (each for each in rotations(problem) if each.by_calls)


def rotations(problem: Problem) -> Iterator[Symmetry]:
    """Rounds fixed, and the tables in equal cycles, the longest first. A room can keep these."""
    if problem.shape.turning or problem.phantom is not None:
        return
    rounds = problem.rounds
    for turns in _divisors(problem.tables)[:-1]:
        entrants = (turns,) * (problem.entrants // turns)
        for length in _divisors(turns):
            cycles = min(problem.sets // length, rounds * problem.tables // turns)
            symmetry = Symmetry(entrants, (1,) * rounds, (length,) * cycles)
            if (
                cycles * length >= rounds
                and symmetry.is_small
                and orbit_counts_add_up(problem, symmetry)
            ):
                yield symmetry


def mitchell_moves(problem: Problem) -> list[tuple[int, bool]]:
    """(The round after which EW skip, whether reflected): not at all, or halfway."""
    rounds = problem.rounds
    if problem.shape.home_tables or rounds > problem.tables or problem.phantom is not None:
        return []
    skips = [rounds, *([rounds // 2] if rounds % 2 == 0 and rounds < problem.tables else [])]
    plain_evening = not problem.evening.breaks
    return [(skip, reflected) for reflected in (True, False)[not plain_evening :] for skip in skips]


def candidate_symmetries(problem: Problem) -> Iterator[list[Symmetry]]:
    """Every other hopeful symmetry, the small and simple first, each with its multipliers.

    Yields an empty list after each fruitless step, so that the caller can look at the clock.
    """
    # Twice as many sets as entrants, in each stanza, is plenty; more only enlarges the model.
    sets = min(
        problem.sets, TUNING.most_sets_per_entrant * problem.entrants * len(problem.evening.stanzas)
    )
    hopeful = []
    is_small = (
        Symmetry.identity(problem.entrants, problem.rounds, sets).seatings <= TUNING.most_seatings
    )
    for turns in range(problem.entrants, 1, -1) if is_small else ():
        of_rounds, of_sets = _round_shapes(problem, turns), _shapes(sets, turns)
        for teams in _entrant_shapes(problem, turns):
            shapes = (Symmetry(teams, *rest) for rest in product(of_rounds, of_sets))
            hopeful += [each for each in shapes if _fixed_points_fit(problem, each)]
            yield []
    for plain in sorted(hopeful, key=_cost):
        if orbit_counts_add_up(problem, plain):
            richer = (replace(plain, multiplier=each) for each in _multipliers(plain.turns))
            yield [*(each for each in richer if _fixed_points_fit(problem, each)), plain]
        else:
            yield []


def _cost(symmetry: Symmetry) -> float:
    cycles = (
        min(len(symmetry.entrants), TUNING.most_penalised_entrant_cycles)
        + len(symmetry.rounds)
        + len(symmetry.sets)
    )
    return symmetry.size * TUNING.cycle_penalty**cycles


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(number, 0, -1) if number % divisor == 0]


@lru_cache(maxsize=4096)
def _shapes(total: int, turns: int) -> tuple[Cycles, ...]:
    """Ways to split `total` into cycles whose lengths divide `turns`, fewest cycles first."""

    def splits(rest: int, cycles: int, lengths: list[int]) -> Iterator[Cycles]:
        if rest == cycles == 0:
            yield ()
        for index, length in enumerate(lengths if cycles else ()):
            if length + cycles - 1 <= rest <= length * cycles:
                for tail in splits(rest - length, cycles - 1, lengths[index:]):
                    yield (length, *tail)

    every = (s for cycles in range(1, total + 1) for s in splits(total, cycles, _divisors(turns)))
    return tuple(islice(every, TUNING.most_cycle_shapes))


def _entrant_shapes(problem: Problem, turns: int) -> list[Cycles]:
    """No cycle mixes those who never meet each other with the rest. A phantom stays as it is."""
    phantom = [] if problem.phantom is None else [problem.phantom, problem.phantom + 1]
    edges = sorted({0, problem.strangers, *phantom, problem.entrants})
    blocks = [end - start for start, end in pairwise(edges)]
    joined = (sum(parts, ()) for parts in product(*(_shapes(size, turns) for size in blocks)))
    shapes = sorted((shape for shape in joined if turns in shape), key=len)[
        : TUNING.most_entrant_shapes
    ]
    if problem.shape.per_table > 1:  # as in a Howell: some follow each other, and the rest stay
        options = [
            [(turns,) * full + (1,) * (size - turns * full) for full in range(size // turns + 1)]
            for size in blocks
        ]
        howells = (sum(parts, ()) for parts in product(*options))
        shapes += [each for each in howells if 2 * each.count(1) <= problem.entrants]
    return list(dict.fromkeys(shapes))


def _round_shapes(problem: Problem, turns: int) -> list[Cycles]:
    """A cycle stays within a stanza, or runs through stanzas that are one round each."""
    evening = problem.evening
    blocks: list[int] = []
    for (size, _), run in groupby(evening.stanzas, lambda s: (len(s), evening.lengths[s[0]])):
        stanzas = len(list(run))
        blocks += [stanzas] if size == 1 else [size] * stanzas
    shapes: list[Cycles] = [()]
    for block in blocks:
        longer = (head + tail for head, tail in product(shapes, _shapes(block, turns)))
        shapes = sorted(longer, key=len)[: TUNING.most_cycle_shapes]
    return shapes


@lru_cache(maxsize=128)
def _multipliers(turns: int) -> list[int]:
    """One for each cyclic group of units, the largest group first."""
    groups = {
        powers(unit, turns): unit for unit in range(turns - 1, 1, -1) if gcd(unit, turns) == 1
    }
    fitting = [group for group in groups if len(group) * turns <= TUNING.largest_group]
    return [groups[group] for group in sorted(fitting, key=len, reverse=True)]


@lru_cache(maxsize=16384)
def _fixed(cycles: Cycles, turns: int, multiplier: int) -> tuple[int, ...]:
    """How many points each permutation but the identity leaves alone."""
    if multiplier == 1:  # turns by the same divisor's multiples all fix the same points
        return tuple(sum(c for c in cycles if d % c == 0) for d in _divisors(turns)[1:])
    rows = images(cycles, turns, multiplier)
    return tuple((rows[1:] == rows[0]).sum(axis=1).tolist())


def _fixed_points_fit(problem: Problem, symmetry: Symmetry) -> bool:
    """Teams that a permutation fixes meet each other only in its fixed rounds and sets."""
    turns, all_sets = max(symmetry.entrants), sum(symmetry.sets)
    shapes = symmetry.entrants, symmetry.rounds, symmetry.sets
    counts = (_fixed(cycles, turns, symmetry.multiplier) for cycles in shapes)
    sit_out = problem.phantom is not None
    for teams, rounds, sets in set(zip(*counts, strict=True)):
        others = min(problem.entrants - teams, all_sets - sets + sit_out)
        if teams and (
            rounds >= teams or rounds > sets + sit_out or problem.rounds - rounds > others
        ):
            return False
        tables = sets * problem.copies + problem.shares + sit_out
        if teams * rounds % 2 or (rounds and teams > problem.sides * tables):
            return False
        if rounds == problem.sides == problem.copies == 1 and teams // 2 > problem.shares:
            return False  # both halves of each of their matches fall in that one round
    return True
