"""A quick test of a symmetry: can the numbers of orbits add up, whichever orbits they are?

This is the tactical decomposition of design theory. It is a model of a few dozen integers, and it
rejects in milliseconds most of the symmetries on which the real model would spend its whole budget.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, product
from math import gcd, lcm
from typing import NamedTuple

from ortools.sat.python import cp_model

from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


class _Meetings(NamedTuple):
    """The orbits of (NS, EW) between two cycles of teams."""

    ns: int
    ew: int
    orbits: int
    own_mirror: bool  # a half-turn takes each half of the match to the other


def orbit_counts_add_up(problem: Problem, symmetry: Symmetry) -> bool:
    """False only if no movement has these cycles. Rounds are counted by the length of cycle."""
    teams, sets, rounds = symmetry.entrants, symmetry.sets, Counter(symmetry.rounds)
    model, starts = cp_model.CpModel(), list(accumulate(teams, initial=0))
    phantom = None if problem.phantom is None else starts.index(problem.phantom)
    in_rounds, on_sets = defaultdict(list), defaultdict(list)
    tables, halves = defaultdict(list), defaultdict(list)
    for meetings in _meetings(problem, teams):
        ns, ew = meetings.ns, meetings.ew
        size, numbers = lcm(teams[ns], teams[ew]), []
        sit_out = phantom in (ns, ew)  # which has a set of its own for each pair
        for length, (cycle, of_sets) in product(
            rounds, [(-1, size)] if sit_out else enumerate(sets)
        ):
            if _possible(problem, teams[ns], teams[ew], length, of_sets, meetings.own_mirror):
                numbers.append(number := model.new_int_var(0, meetings.orbits, ""))
                for side in ("NS", ns), ("EW", ew):
                    in_rounds[side, length].append((number, size))
                if sit_out:
                    continue
                on_sets[ns, cycle].append((number, size))
                tables[length, cycle].append((number, size))
                if not meetings.own_mirror:
                    halves[min(ns, ew), max(ns, ew), cycle, length * (problem.sides - 1)].append(
                        (number, 1 if ns <= ew else -1)
                    )
        model.add(cp_model.LinearExpr.sum(numbers) <= meetings.orbits)

    for side, length in product(product(("NS", "EW"), range(len(teams))), rounds):
        if not in_rounds[side, length]:
            return False
        model.add(_total(in_rounds[side, length]) == teams[side[1]] * length * rounds[length])
    for (ns, cycle), terms in on_sets.items():
        model.add(_total(terms) <= teams[ns] * sets[cycle])
    for (one, other, *_), terms in halves.items():
        model.add(
            _total(terms) == (2 * model.new_int_var(0, problem.entrants, "") if one == other else 0)
        )
    copies, most_shares = problem.sides * problem.copies, problem.sides * problem.shares
    for length, cycles in rounds.items():
        shares = []
        for cycle, of_sets in enumerate(sets):
            size = lcm(length, of_sets)
            shares.append((model.new_int_var(0, most_shares * length * cycles // size, ""), size))
            free = copies * length * cycles * of_sets
            model.add(_total(tables[length, cycle]) <= free + _total(shares[-1:]))
        model.add(_total(shares) <= most_shares * length * cycles)

    solver = new_solver(TUNING.orbit_counts_budget, seed=0)
    solver.parameters.linearization_level = 2
    return bool(solver.solve(model) != cp_model.INFEASIBLE)


def _total(terms: list[tuple[cp_model.IntVar, int]]) -> cp_model.LinearExpr:
    return cp_model.LinearExpr.weighted_sum(
        [each[0] for each in terms], [each[1] for each in terms]
    )


def _meetings(problem: Problem, teams: tuple[int, ...]) -> Iterator[_Meetings]:
    stranger = [start < problem.strangers for start in accumulate(teams, initial=0)]
    for (ns, a), (ew, b) in product(enumerate(teams), repeat=2):
        if stranger[ns] == stranger[ew] and (stranger[ns] or problem.shape.winners == 2):
            continue
        own_mirror = ns == ew and a % 2 == 0
        if own_mirror:
            yield _Meetings(ns, ew, 1, True)
        if orbits := gcd(a, b) - (ns == ew) - own_mirror:
            yield _Meetings(ns, ew, orbits, False)


def _possible(problem: Problem, ns: int, ew: int, rounds: int, sets: int, own_mirror: bool) -> bool:
    """Whether an orbit can lie in cycles of these lengths without breaking a rule by itself."""
    size, together = lcm(ns, ew), lcm(rounds, sets)
    tables = size // together / (problem.sides if own_mirror else 1)
    return (
        lcm(ns, rounds) == lcm(ew, rounds) == lcm(ns, sets) == lcm(ew, sets) == size
        and not (own_mirror and ns // 2 % (sets if problem.shape.has_matches else together))
        and tables <= problem.copies * max(problem.evening.lengths)
        and (tables - problem.copies) * together / rounds <= problem.shares
    )
