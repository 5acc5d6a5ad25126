"""The model for a new movement. Its candidates are the orbits of seatings under a symmetry."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.room import Room
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.base import Model, Pause, View
from movesmith.solver.cpsat.model.variables.table_places import TablePlaces
from movesmith.solver.cpsat.symmetry.group import Numbers
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


class OrbitModel(Model):
    def __init__(
        self,
        problem: Problem,
        orbits: Orbits,
        pause: Pause = lambda: None,
        places: Sequence[int] | None = None,
    ) -> None:
        """`places` says where in the room each table stands; otherwise the model chooses."""
        super().__init__(problem.shape, problem.limits, pause)
        self.problem, self.orbits, self.given = problem, orbits, problem.to_encode
        self.breaks, self.most_shares = problem.evening.breaks, problem.shares
        self.copies = self.stock = 1 if problem.copies_placed else problem.copies
        self.sides, self.field = problem.sides, (problem.entrants, problem.rounds)
        self.rounds, self.nowhere, self._places = problem.rounds, problem.entrants, places
        self.has_tables, self.all_play = problem.roaming, problem.phantom is None
        # Where a seating is written from both its sides, they have one literal.
        self._index = np.arange(len(orbits)) if self.sides == 1 else orbits.meetings()
        self._view = self.view_of(orbits, self._index)

    def view_of(self, orbits: Orbits, index: Numbers) -> View:
        """With a new literal for each number in `index`."""
        literals = [self.new_literal() for _ in range(index.max(initial=-1) + 1)]
        length = np.array(self.problem.evening.lengths)[orbits.round[0]]
        return View(
            *orbits.columns,
            length=np.broadcast_to(length, orbits.round.shape),
            literals=[literals[each] for each in index.tolist()],
            pause=self.pause,
        )

    @cached_property
    def floor(self) -> TablePlaces:
        room = self.problem.room or Room(())
        if self._places is None:
            return TablePlaces(self.cp, room, fixed=False)
        return TablePlaces(
            self.cp, Room(tuple(room.points[each] for each in self._places)), fixed=True
        )

    def tables(self, solver: cp_model.CpSolver) -> list[int] | None:
        """Where in the room each one stands."""
        if not self.problem.room:
            return None
        return self.floor.tables(solver) if self._places is None else list(self._places)

    def entrant(self, who: Who) -> int:
        return self.problem.roll[who if self.sides > 1 else who._replace(line="")]

    def table(self, section: int, number: int) -> int:
        return number - 1

    def view(self, **_: bool) -> View:
        """Sets never overlap here, and nothing is void or past."""
        return self._view

    def solution(self, solver: cp_model.CpSolver) -> Orbits:
        return self.orbits.only(np.array(list(solver.response_proto.solution))[self._index] == 1)
