"""The model for a new movement in a room, where a seating is the product of three choices.

They are who meet at a table in a round, which set is on that table then, and which set those two
play. The room constrains the first two by themselves, and the solver then learns far faster than it
does with a literal for each seating. In an open room it is the other way about.

The symmetry is a rotation, or none.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from ortools.sat.python import cp_model

from movesmith.solver.cpsat.from_orbits import OrbitModel
from movesmith.solver.cpsat.model import Literal, Pause, View
from movesmith.solver.cpsat.orbits import Orbits
from movesmith.solver.cpsat.symmetry import Numbers, Symmetry
from movesmith.solver.problem import Problem

ORDERED_ROUNDS = 2


class FactorModel(OrbitModel):
    def __init__(
        self,
        problem: Problem,
        symmetry: Symmetry,
        meetings: Orbits,
        pause: Pause,
        places: Sequence[int] | None,
    ) -> None:
        """Each of the `meetings` has a set of its own, as if the boards did not matter."""
        super().__init__(problem, meetings, pause, places)
        self._played = meetings.table[0] != self.nowhere
        entrants, sets = symmetry.images(symmetry.entrants), symmetry.images(symmetry.sets)
        copies = problem.copies if problem.copies_placed else 1
        shape = problem.tables_laid, problem.rounds, sets.shape[1], copies

        table, in_round, on_set, copy = np.indices(shape)[:, :: symmetry.turns].reshape(4, -1)
        fixed = (np.broadcast_to(each, (len(sets), len(each))) for each in (in_round, copy))
        in_round, copy, table = *fixed, entrants[:, table]
        laid = Orbits(table, table, in_round, sets[:, on_set], copy, table)
        once = np.arange(len(laid))
        self._laid = self.view_of(laid.only(np.tile(once, self.sides)), np.tile(once, self.sides))
        self._on_table = _lookup(shape, self._laid, "table", "round", "set", "copy")

        couples = np.unique(np.array([meetings.ns[0], meetings.ew[0]])[:, self._played], axis=1)
        ns, ew = (entrants[:, np.repeat(each, shape[2])] for each in couples)
        none = np.zeros_like(ns)
        hands = Orbits(ns, ew, none, np.tile(sets, couples.shape[1]), none, none)
        self._hands = self.view_of(hands, hands.meetings())
        self._in_hand = _lookup(
            (problem.entrants,) * 2 + shape[2:3], self._hands, "ns", "ew", "set"
        )

        self._choose_once()
        self._multiply()
        self._count()
        self._number_the_sets(symmetry)

    def view(self, *, by_board: bool = False, on_tables: bool = False, **_: bool) -> View:
        return self._laid if on_tables else self._hands if by_board else super().view()

    def halves(self) -> View:
        """They are on one set by construction."""
        return self.view()

    def _choose_once(self) -> None:
        """A table in play has one set, and so have two who meet."""
        seats, laid, hands = self.view(), self._laid, self._hands
        idle = (
            {}
            if self.problem.roaming
            else {
                place: tally.literals
                for place, tally in seats.tallies(seats.ns, seats.round, seats.table)
            }
        )
        for (table, in_round), tally in laid.tallies(laid.table, laid.round):
            sitting_out = idle.get((table, in_round, self.nowhere), ())
            self.cp.add_exactly_one([*tally.merged().literals, *sitting_out])
        meetings = dict(seats.tallies(seats.ns, seats.ew))
        for couple, tally in hands.tallies(hands.ns, hands.ew):
            self._one_of_each(tally.literals, meetings[couple].literals)

    def _one_of_each(self, *groups: list[Literal]) -> Literal:
        """Or none of any."""
        either = self.new_literal()
        for group in groups:
            self.cp.add_exactly_one([~either, *group])
        return either

    def _multiply(self) -> None:
        """Any two of the three choices settle the third."""
        seats = self.view()
        once = np.flatnonzero(self._played & ((seats.ns[0] < seats.ew[0]) | (self.sides == 1)))
        ns, ew, in_round, _, _, table = (column[0, once] for column in seats.columns)
        meet = _indices(seats)[once][:, None, None]
        laid, held = self._on_table[table, in_round], self._in_hand[ns, ew][:, :, None]
        self.add_clauses(~meet, ~laid, held)
        self.add_clauses(~meet[..., 0], ~held[..., 0], *np.moveaxis(laid, 2, 0))
        if not self.problem.roaming:  # where a table has a set only once
            self.add_clauses(meet, ~laid, ~held)

    def _count(self) -> None:
        """What follows from the rest, but only slowly."""
        laid, hands, problem = self._laid, self._hands, self.problem
        if not problem.roaming:
            played = dict(hands.tallies(hands.ns, hands.set))
            for place, tally in laid.tallies(laid.table, laid.set):
                held = played[place].literals if place in played else []
                self._one_of_each(tally.merged().literals, held)
        if problem.on_a_set == 1 and problem.phantom is None:
            in_play: dict[int, list[cp_model.LinearExpr]] = {r: [] for r in range(self.rounds)}
            for (in_round, _), tally in laid.tallies(laid.round, laid.set):
                in_play[in_round].append(tally.alike * self._one_of_each(tally.merged().literals))
            for sets in in_play.values():
                self.cp.add(sum(sets) == problem.tables)

    def _number_the_sets(self, symmetry: Symmetry) -> None:
        """In order of their first appearance; under a rotation, only the very first."""
        tables, rounds, sets, _ = self._on_table.shape
        if symmetry.order > 1:
            return self.add_clauses(*self._on_table[0, 0, 0])
        places = [
            self._on_table[t, r] for r, t in product(range(rounds)[:ORDERED_ROUNDS], range(tables))
        ]
        for index, here in enumerate(places if sets > 1 else ()):
            earlier = (each[:-1, None] for place in places[:index] for each in place.T)
            self.add_clauses(~here[1:], *earlier)
        return None

    def solution(self, solver: cp_model.CpSolver) -> Orbits:
        chosen, values = super().solution(solver), np.array(list(solver.response_proto.solution))
        tables, rounds, _, copies = self._on_table.shape
        laid = values[self._on_table].reshape(tables, rounds, -1).argmax(axis=2)
        on_set, copy = np.divmod(laid[chosen.table % tables, chosen.round], copies)
        return replace(chosen, set=on_set, copy=copy)


def _indices(view: View) -> Numbers:
    return np.array([each.index for each in view.literals], dtype=np.int64)


def _lookup(shape: tuple[int, ...], view: View, *columns: str) -> Numbers:
    """The index of the literal for each place."""
    indices = np.zeros(shape, dtype=np.int64)
    indices[tuple(getattr(view, each) for each in columns)] = _indices(view)
    return indices
