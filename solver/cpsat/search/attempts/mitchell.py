"""An attempt in which the pairs move as in a Mitchell, so that only the boards are sought."""

from typing import NamedTuple

import numpy as np

from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import no_symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


class MitchellMoves(NamedTuple):
    """In MitchellMoves, EW go up one table after each round."""

    skip_after: int  # the round after which they skip a table; the last, if they never do
    reflected: bool  # whether table -t plays table t's evening backwards, which halves the model


def mitchell_moves(problem: Problem) -> list[MitchellMoves]:
    """Return the moves that are worth trying. EW skip either not at all, or halfway."""
    rounds = problem.rounds
    if problem.shape.home_tables or rounds > problem.tables or problem.phantom is not None:
        return []
    skips = [rounds]
    if rounds % 2 == 0 and rounds < problem.tables:
        skips.append(rounds // 2)
    reflections = [False] if problem.evening.breaks else [True, False]
    return [MitchellMoves(skip, reflected) for reflected in reflections for skip in skips]


class MitchellAttempt(Attempt):
    """A MitchellAttempt has a literal for each table, round and set."""

    fixes_numbering = False  # its moves settle that

    def __init__(self, problem: Problem, moves: MitchellMoves, budget: float, seed: int) -> None:
        super().__init__(problem, no_symmetry(problem), budget, seed)
        self.moves = moves

    @property
    def is_exhaustive(self) -> bool:
        return False

    def all_orbits(self) -> Orbits:
        shape = self.problem.tables, self.problem.rounds, self.problem.sets
        tables, rounds, sets = shape
        ns, in_round, on_set = np.indices(shape).reshape(3, 1, -1)
        if self.moves.reflected:
            images = [-ns % tables, rounds - 1 - in_round, sets - 1 - on_set]
            ns, in_round, on_set = np.hstack([[ns, in_round, on_set], images])
            is_lower = np.argmin(np.ravel_multi_index((ns, in_round, on_set), shape), axis=0) == 0
            ns, in_round, on_set = ns[:, is_lower], in_round[:, is_lower], on_set[:, is_lower]
        tables_moved = np.where(in_round >= self.moves.skip_after, in_round + 1, in_round)
        ew = tables + (ns - tables_moved) % tables
        both_ways = [(ns, ew), (ew, ns), (in_round, in_round), (on_set, on_set)]
        orbits = Orbits.of(*map(np.hstack, both_ways))
        # A seating and its reflection must not break a rule between them.
        ns_play_once = orbits.seatings_per_place(orbits.ns, orbits.set) == 1
        ew_play_once = orbits.seatings_per_place(orbits.ew, orbits.set) == 1
        same_pairs = (orbits.ns == orbits.ns[0]) & (orbits.ew == orbits.ew[0])
        meet_twice = (same_pairs & (orbits.set != orbits.set[0])).any(axis=0)
        return orbits.select(ns_play_once & ew_play_once & ~meet_twice)
