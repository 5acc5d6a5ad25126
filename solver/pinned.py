"""A second opinion on a finished schedule: pin it in the CP-SAT model, and see if the rules hold.

Published movements have sit-outs, moving NS pairs and sets that overlap, so each group of rules is
given the seatings in the form that it needs: by table, board by board, or set by set.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.evening import Evening
from movesmith.models.movement import Movement, Seating
from movesmith.models.request import Limits, breaks_of
from movesmith.solver import rules
from movesmith.solver.model import Model
from movesmith.solver.orbits import Orbits
from movesmith.solver.problem import Problem
from movesmith.solver.settings import new_solver

Rule = Callable[[Model], object]


def accepts(movement: Movement, limits: Limits, rematches: bool) -> bool:
    seatings, numbers = movement.seatings, range(1, movement.rounds + 1)
    highest = max(max(each.ns, each.ew) for each in seatings)
    copies = max(each.copy for each in seatings)
    lengths = (max((len(s.boards) for s in movement.in_round(n)), default=1) for n in numbers)
    problem = Problem(
        entrants=len(seatings) + movement.rounds + 1,  # so that no rule expects all to meet
        evening=Evening(tuple(lengths), tuple(sorted({*movement.breaks, *breaks_of(limits)}))),
        box=0,
        copies=1 if copies > 1 else limits.copies or 1,
        max_shares=limits.max_shares,
    )
    one_field = movement.kind == "pairs" and movement.winners == 1

    def holds(
        rows: Iterable[tuple[Seating, int]], *wanted: Rule, both_ways: bool = one_field
    ) -> bool:
        """Each row is a seating, and what is to count as its set."""
        table = [
            (ns + s.section * highest, ew + s.section * highest, s.round - 1, on_set, s.copy)
            for s, on_set in rows
            for ns, ew in [(s.ns, s.ew), (s.ew, s.ns)][: 1 + both_ways]
        ]
        orbits = Orbits(*np.array(table, dtype=np.int64).reshape(-1, 5).T[:, None, :])
        model = Model(replace(problem, kind="pairs" if both_ways else "teams"), orbits)
        model.cp.add_bool_and(model.chosen)
        for rule in wanted:
            rule(model)
        return bool(new_solver(float("inf"), 0).solve(model.cp) == cp_model.OPTIMAL)

    by_table = [(each, each.section * movement.tables + each.table) for each in seatings]
    by_board = [(each, board) for each in seatings for board in each.boards]
    verdicts = [
        holds(by_table, _nobody_is_at_two_tables),
        holds(by_table, _no_table_has_two_seatings, both_ways=False),
        holds(by_board, rules.nobody_replays_a_board),
        rematches
        or holds((r for r in by_table if not r[0].void), rules.ns_meet_each_foreign_ew_once),
    ]
    if movement.kind == "teams":
        scored = (row for row in by_board if not row[0].void)
        verdicts.append(holds(scored, _no_team_meets_itself, rules.halves_mirror_each_other))
    if limits.copies or limits.max_shares is not None or copies > 1:
        by_set = ((each, each.first_board) for each in seatings)
        verdicts.append(holds(by_set, rules.sets_are_shared_without_clashes, both_ways=False))
    return all(verdicts)


def _nobody_is_at_two_tables(model: Model) -> None:
    for pair in model.directions:
        model.at_most_once(pair, model.orbits.round)


def _no_table_has_two_seatings(model: Model) -> None:
    model.at_most_once(model.orbits.set, model.orbits.round)


def _no_team_meets_itself(model: Model) -> None:
    """A search never offers such a seating."""
    own = np.flatnonzero(model.orbits.ns[0] == model.orbits.ew[0])
    model.cp.add_bool_and([~model.chosen[each] for each in own])
