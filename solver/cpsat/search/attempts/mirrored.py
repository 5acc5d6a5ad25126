"""An attempt at a mirrored teams movement in a room, and the turns of the room that it may keep."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from movesmith.models.room import TOLERANCE, Room
from movesmith.solver.cpsat.model.variables.mirrored_model import MirroredModel
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.local_search.place_tables import nearness
from movesmith.solver.problem import Problem

Cycles = list[list[int]]  # of places in the room


def can_be_mirrored(problem: Problem) -> bool:
    """Return whether a mirrored movement might serve, and the room makes one worth seeking."""
    evening = problem.evening
    has_teams_at_home = problem.shape.home_tables and problem.sides == 1 and not problem.roaming
    return (
        has_teams_at_home
        and not {"max_walk", "max_carry"}.isdisjoint(problem.to_encode)
        and problem.phantom is None
        and not problem.wishes
        and not (evening.mixed or evening.breaks or evening.rounds % 2)
        and 1 not in evening.lengths
        and problem.sets + problem.shares >= problem.tables
    )


def turns_of_the_room(problem: Problem) -> Iterator[Cycles]:
    """Yield the ways to turn the room onto itself in equal cycles, longest first.

    The last is no turn at all, in which every place is a cycle by itself.
    """
    assert problem.room
    tables = problem.tables
    for turns in range(tables, 0, -1):
        if tables % turns == 0 and (cycles := _cycles_of_a_turn(problem.room, turns)):
            yield cycles


def _cycles_of_a_turn(room: Room, turns: int) -> Cycles | None:
    """Return the cycles of places under a turn about the room's centre, if all have that length."""
    points = np.array([complex(*each) for each in room.points])
    points -= points.mean()
    turned = points * cmath.exp(2j * cmath.pi / turns)
    gaps = np.abs(turned[:, None] - points)
    if gaps.min(axis=1).max() > TOLERANCE:
        return None
    image = gaps.argmin(axis=1).tolist()
    cycles: Cycles = []
    for start in range(len(points)):
        if not any(start in each for each in cycles):
            cycle = [start]
            while len(cycle) < turns:
                cycle.append(image[cycle[-1]])
            cycles.append(cycle)
    return cycles if len(cycles) * turns == len(points) else None


class MirroredAttempt(Attempt):
    """A MirroredAttempt seeks a mirrored movement that turns with the room, in these cycles."""

    own_boards = True
    fixes_numbering = False
    follows_seats = False

    def __init__(self, problem: Problem, cycles: Cycles, budget: float, seed: int) -> None:
        turns = len(cycles[0])
        sets = (turns,) * (problem.sets // turns)
        symmetry = Symmetry((turns,) * len(cycles), (1,) * problem.rounds, sets)
        super().__init__(replace(problem, copies=1), symmetry, budget, seed)
        self.cycles = cycles
        self.solver.parameters.use_phase_saving = True

    @property
    def is_exhaustive(self) -> bool:
        return False

    def places(self) -> Sequence[int]:
        return [place for cycle in self.cycles for place in cycle]

    def orbits(self) -> Orbits:
        """Return the meetings that are within reach, counting outwards from the middle.

        The two middle rounds hold both halves of their matches, so each set is carried between the
        two teams' tables. In each round beyond them, a pair may be one walk further from home.
        """
        problem, orbits, places = self.problem, super().orbits(), self.places()
        assert problem.room
        limits = problem.limits
        reach = nearness(problem.room, limits.max_carry)[np.ix_(places, places)]
        walks = nearness(problem.room, limits.max_walk)[np.ix_(places, places)]
        outwards = []
        for _ in range(problem.rounds // 2):
            outwards.append(reach)
            reach = reach | reach @ walks
        by_round = np.array([*reversed(outwards), *outwards])
        return orbits.select(by_round[orbits.round[0], orbits.ns[0], orbits.ew[0]])

    def new_model(self) -> OrbitModel:
        meetings = self.orbits()
        return MirroredModel(self.problem, self.symmetry, meetings, self.check_stop, self.places())
