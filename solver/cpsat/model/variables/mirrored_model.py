"""The variables for a mirrored teams movement, which suits a room where boards cannot go far.

In such a movement, the halves of every match are as far from the two ends of the evening: the last
round returns the visits of the first, and so on inwards. An American Whist is one. No match can be
left with one half, so the second half of the evening comes free, and the model is far easier than
the complete one. It lacks most movements, and its failure proves nothing.
"""

from collections.abc import Sequence

import numpy as np

from movesmith.solver.cpsat.model.variables.factor_model import FactorModel
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.model.variables.views import StopCheck, View
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


class MirroredModel(FactorModel):
    """A MirroredModel has two of the three choices of a FactorModel: meetings, and sets on tables.

    It needs no set for each meeting, since it knows the round of the other half. The symmetry must
    be a rotation or the identity. There must be an even number of rounds, and one copy of the
    boards.
    """

    def __init__(
        self,
        problem: Problem,
        symmetry: Symmetry,
        meetings: Orbits,
        check_stop: StopCheck,
        places: Sequence[int] | None,
    ) -> None:
        OrbitModel.__init__(self, problem, meetings, check_stop, places)
        self._table_sets, self._on_table = self._choose_sets_for_tables(
            symmetry.images(symmetry.entrants),
            symmetry.images(symmetry.rounds),
            symmetry.images(symmetry.sets),
        )
        on_tables = self._table_sets
        for _, tally in on_tables.tallies(on_tables.table, on_tables.round):
            self.cp.add_exactly_one(tally.literals)
        self._return_each_visit()
        if problem.on_a_set == 1:
            self._count_the_sets_in_play()
        if problem.sets >= problem.tables:
            self._number_the_middle_sets(symmetry.order)

    def view(self, *, by_board: bool = False, on_tables: bool = False, **_: bool) -> View:
        """Return the view that a rule needs. A team's EW pair play the sets that its NS pair do."""
        if on_tables or by_board:
            return self._table_sets
        return super().view()

    def _return_each_visit(self) -> None:
        """Return every visit in the mirror round, on the same set, with no other on that set."""
        view, teams = self.view(), self.problem.entrants
        shape = teams, teams, self.rounds
        meet = self._index_array(shape, view, view.ns, view.ew, view.round)
        ns, ew, in_round = view.ns[0], view.ew[0], view.round[0]
        self.add_clauses(~meet[ns, ew, in_round], meet[ew, ns, self.rounds - 1 - in_round])

        is_early = in_round < self.rounds // 2
        ns, ew, in_round = ns[is_early], ew[is_early], in_round[is_early]
        visit = meet[ns, ew, in_round][:, None]
        first_set = self._on_table[ns, in_round, :, 0]
        second_set = self._on_table[ew, self.rounds - 1 - in_round, :, 0]
        self.add_clauses(~visit, ~first_set, second_set)
        self.add_clauses(~visit, first_set, ~second_set)
        if self.problem.on_a_set == 1:
            self.add_clauses(visit, ~first_set, ~second_set)

    def _number_the_middle_sets(self, turns: int) -> None:
        """Give table t set t in the middle of the evening, from which the search works outwards."""
        tables = np.arange(0, self.problem.tables, turns)
        self.add_clauses(self._on_table[tables, self.rounds // 2, tables, 0])
