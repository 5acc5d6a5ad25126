"""The model for a new movement, where a seating is the product of three choices.

They are who meet in a round; which set is on their table then; and which set those two play. There
are far fewer of these than there are seatings, and the solver learns more from each dead end.
It needs the tables, which teams always have, and pairs have in a room.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from ortools.sat.python import cp_model

from movesmith.solver.cpsat.model.variables.base import Literal, Pause, View
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.symmetry.group import Numbers, Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits, returns
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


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
        entrants, rounds, sets = map(
            symmetry.images, (symmetry.entrants, symmetry.rounds, symmetry.sets)
        )
        tables = entrants[:, : problem.tables_laid]
        copies = problem.copies if problem.copies_placed else 1

        table, in_round, on_set = _triples(tables, rounds, sets)
        laid = Orbits.of(table, table, in_round, on_set).on_each("copy", copies)
        index = np.tile(np.arange(len(laid)), self.sides)
        self._laid = self.view_of(laid.only(index), index)
        shape = tables.shape[1], rounds.shape[1], sets.shape[1], copies
        self._on_table = self._lookup(shape, self._laid, "table", "round", "set", "copy")

        ns, ew, on_set = _triples(entrants, entrants, sets)
        may_meet = np.zeros((problem.entrants,) * 2, dtype=bool)
        may_meet[meetings.ns[:, self._played], meetings.ew[:, self._played]] = True
        none = np.zeros_like(ns)
        hands = Orbits(ns, ew, none, on_set, none, none)
        hands = hands.only(
            may_meet[ns[0], ew[0]] & (returns(ew, on_set) == returns(ns, ew, on_set))
        )
        self._hands = self.view_of(hands, hands.meetings())
        self._in_hand = self._lookup((*may_meet.shape, shape[2]), self._hands, "ns", "ew", "set")

        self._choose_once()
        self._multiply()
        self._count()
        self._number_the_sets(symmetry)

    def _lookup(self, shape: tuple[int, ...], view: View, *columns: str) -> Numbers:
        """The index of the literal for each place."""
        indices = np.full(shape, self.cp.new_constant(0).index)
        indices[tuple(getattr(view, each) for each in columns)] = _indices(view)
        return indices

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
        sets = {couple: tally.literals for couple, tally in hands.tallies(hands.ns, hands.ew)}
        for couple, tally in seats.tallies(seats.ns, seats.ew):
            if self.problem.phantom not in couple:
                self._one_of_each(tally.literals, sets.get(couple, []))

    def _one_of_each(self, *groups: list[Literal]) -> Literal:
        """Or none of any."""
        either = self.new_literal()
        for group in groups:
            self.cp.add_exactly_one([~either, *group])
        return either

    def _multiply(self) -> None:
        """Any two of the three choices settle the third."""
        seats = self.view()
        is_host = (seats.ns[0] < seats.ew[0]) | (self.sides == 1)
        once = np.flatnonzero(self._played & is_host)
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
            in_play = defaultdict(list)
            for (in_round, _), tally in laid.tallies(laid.round, laid.set):
                in_play[in_round].append(tally.alike * self._one_of_each(tally.merged().literals))
            for sets in in_play.values():
                self.cp.add(sum(sets) == problem.tables)

    def _number_the_sets(self, symmetry: Symmetry) -> None:
        """In order of their first appearance; under a rotation, only the very first."""
        tables, rounds, sets, _ = self._on_table.shape
        if symmetry.order > 1:
            return self.add_clauses(*self._on_table[0, 0, 0]) if symmetry.is_rotation else None
        places = [
            self._on_table[t, r]
            for r, t in product(range(rounds)[: TUNING.rounds_with_ordered_sets], range(tables))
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


def _triples(first: Numbers, second: Numbers, third: Numbers) -> list[Numbers]:
    """One of each, from their images: the orbits in which the first and either other settle all."""
    leaders = np.flatnonzero(first.min(axis=0) == first[0])
    choices = np.indices((len(leaders), second.shape[1], third.shape[1])).reshape(3, -1)
    a, b, c = first[:, leaders[choices[0]]], second[:, choices[1]], third[:, choices[2]]
    labels = (a * second.shape[1] + b) * third.shape[1] + c
    still = returns(a, b, c)
    keep = (labels.min(axis=0) == labels[0]) & (returns(a, b) == still) & (returns(a, c) == still)
    return [each[:, keep] for each in (a, b, c)]
