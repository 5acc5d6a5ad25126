"""The variables of the CP-SAT model: a literal for each orbit of seatings."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from ortools.sat.python import cp_model

from movesmith.solver.orbits import Orbits, Tally
from movesmith.solver.problem import Problem
from movesmith.solver.symmetry import Numbers

Literal = cp_model.IntVar


class Model:
    def __init__(
        self,
        problem: Problem,
        orbits: Orbits,
        pause: Callable[[], None] = lambda: None,
        shared: tuple[cp_model.CpModel, list[Literal]] | None = None,
    ) -> None:
        """`pause` is called often while the model is built, and may raise to abandon it.

        With `shared`, this is one more view of a model that has its literals already.
        """
        self.problem = problem
        self.orbits = orbits
        self.pause = pause
        self.directions = (orbits.ns, orbits.ew) if problem.kind == "teams" else (orbits.ns,)
        self.cp, self.chosen = shared or (cp_model.CpModel(), [])
        if not shared:
            # Pairs meet in one seating, so both ways of writing it have one literal.
            self.index = np.arange(len(orbits)) if problem.kind == "teams" else orbits.meetings()
            literals = [self.new_literal() for _ in range(self.index.max(initial=-1) + 1)]
            self.chosen = [literals[each] for each in self.index.tolist()]

    def solution(self, solver: cp_model.CpSolver) -> Orbits:
        return self.orbits.only(np.array(list(solver.response_proto.solution))[self.index] == 1)

    def new_literal(self) -> Literal:
        self.pause()
        return self.cp.new_bool_var("")

    def literals(self, tally: Tally) -> list[Literal]:
        self.pause()
        return [self.chosen[orbit] for orbit in tally.orbits]

    @cached_property
    def stanza(self) -> Numbers:
        """Like `orbits.round`, but counting breaks."""
        return np.searchsorted(self.problem.evening.breaks, self.orbits.round, side="right")

    def at_most_once(self, *place: Numbers) -> None:
        for _, tally in self.orbits.tallies(*place):
            self.cp.add_at_most_one(self.literals(tally))

    def exactly_once(self, first: Numbers, second: Numbers, *, places: int) -> None:
        for _, tally in self.orbits.tallies(first, second):
            self.cp.add_exactly_one(self.literals(tally))
        if len(np.unique(first * (second.max(initial=0) + 1) + second)) < places:
            self.cp.add_bool_or([])  # No orbit can fill one of the places.

    def any_of(self, tally: Tally) -> Literal:
        """A literal that is true whenever one of these orbits is chosen."""
        used = self.new_literal()
        self.cp.add_bool_and([~each for each in self.literals(tally)]).only_enforce_if(~used)
        return used
