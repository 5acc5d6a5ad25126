"""The model for a new movement. Its candidates are the orbits of seatings under a symmetry."""

from functools import cached_property

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.room import Room
from movesmith.solver.cpsat.floor import Floor
from movesmith.solver.cpsat.model import Model, Pause, View
from movesmith.solver.cpsat.orbits import Orbits
from movesmith.solver.problem import Problem


class OrbitModel(Model):
    def __init__(self, problem: Problem, orbits: Orbits, pause: Pause = lambda: None) -> None:
        super().__init__(problem.shape, problem.limits, pause)
        self.problem, self.orbits, self.given = problem, orbits, problem.to_encode
        self.breaks, self.most_shares = problem.evening.breaks, problem.shares
        self.copies = self.stock = 1 if problem.copies_placed else problem.copies
        self.sides, self.field = problem.sides, (problem.entrants, problem.rounds)
        # Where a seating is written from both its sides, they have one literal.
        self._index = np.arange(len(orbits)) if self.sides == 1 else orbits.meetings()
        literals = [self.new_literal() for _ in range(self._index.max(initial=-1) + 1)]
        length = np.array(problem.evening.lengths)[orbits.round[0]]
        self._view = View(
            *orbits.columns,
            table=orbits.ns,
            length=np.broadcast_to(length, orbits.round.shape),
            literals=[literals[each] for each in self._index.tolist()],
            pause=pause,
        )

    @cached_property
    def floor(self) -> Floor:
        """Without a symmetry to keep, team t may as well sit at the room's table t."""
        return Floor(self.cp, self.problem.floor or Room(()), fixed=len(self.orbits.ns) == 1)

    def view(self, **_: bool) -> View:
        """Sets never overlap here, and nothing is void or past."""
        return self._view

    def solution(self, solver: cp_model.CpSolver) -> Orbits:
        return self.orbits.only(np.array(list(solver.response_proto.solution))[self._index] == 1)
