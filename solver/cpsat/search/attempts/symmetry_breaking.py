"""Fix whatever is free to be renumbered, in a model that prescribes no symmetry.

Every movement has some numbering that these keep, so that a failure is still a proof.
"""

import numpy as np

from movesmith.solver.cpsat.model.limits.encodings import interchangeable
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.symmetry.group import Mask
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


def is_in_standard_order(problem: Problem, orbits: Orbits) -> Mask:
    """Return which seatings agree with the standard numbering, as far as the limits allow one.

    Let entrant 0 play set r in round r, and meet its opponents in order. Where it has an EW pair
    too, the order in which they meet them is then a permutation, whose cycles can be made to run
    upwards by renumbering the rounds of each stanza.
    """
    if problem.room:
        return _first_round_is_in_order(problem, orbits)
    free = interchangeable(problem.to_encode)
    ns, ew, in_round, on_set, _, _ = (column[0] for column in orbits.columns)
    keep = np.full(len(orbits), True)
    if problem.phantom is not None:
        # Entrant 0 may sit out, so it is the phantom who meets everybody in order.
        if "entrants" in free and not problem.strangers:
            opponent = ns + ew - problem.phantom
            keep &= ~orbits.involve(problem.phantom) | (opponent == in_round)
        return keep
    has_first = orbits.involve(0) if problem.sides > 1 else ns == 0
    if "sets" in free:
        has_own_boards = on_set >= problem.sets
        keep &= ~has_first | has_own_boards | (on_set == in_round)
    if "entrants" in free:
        first_opponent = max(problem.strangers, 1)
        keep &= ~has_first | (ns + ew == first_opponent + in_round)
    if {"entrants", "rounds"} <= free and problem.sides == 1:
        keep &= (ew != 0) | (ns <= in_round + 2)
    return keep


def _first_round_is_in_order(problem: Problem, orbits: Orbits) -> Mask:
    """In a room, pairs who are all alike can begin with pairs 2t and 2t + 1 at table t."""
    are_alike = problem.shape.sits_either_way and not problem.strangers and not problem.wishes
    if not (problem.roaming and are_alike):
        return np.full(len(orbits), True)
    ns, ew, in_round, _, _, table = (column[0] for column in orbits.columns)
    is_sit_out = table == problem.entrants
    return np.asarray((in_round > 0) | is_sit_out | ((ns // 2 == table) & (ew // 2 == table)))


def forbid_reversed_evening(model: OrbitModel) -> None:
    """An evening in a room is as good backwards, so let table 1's first visitor be the lower."""
    problem, view = model.problem, model.view()
    has_teams_at_home = problem.shape.home_tables and not problem.roaming
    is_reversible = problem.rounds > 1 and not problem.evening.breaks and not problem.wishes
    if not (problem.room and has_teams_at_home and is_reversible):
        return
    visitor = view.ew[0]
    in_first_round = (view.ns[0] == 0) & (view.round[0] == 0)
    in_last_round = (view.ns[0] == 0) & (view.round[0] == problem.rounds - 1)
    for first in np.flatnonzero(in_first_round).tolist():
        higher = np.flatnonzero(in_last_round & (visitor > visitor[first])).tolist()
        model.cp.add_bool_or([~view.literals[first], *(view.literals[each] for each in higher)])
