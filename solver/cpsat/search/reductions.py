"""The ways to come at a problem: as it stands, or by another whose movement can be adapted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from movesmith.catalogue.turnouts import with_extra_table, with_rover
from movesmith.models.errors import InputError
from movesmith.models.limits import without_wishes
from movesmith.models.plan import Plan
from movesmith.models.shape import TWO_WINNERS
from movesmith.solver.bounds.proofs import counting_proof
from movesmith.solver.problem import Problem

Adapt = Callable[[Plan], Iterable[Plan]]


class Reduction(NamedTuple):
    problem: Problem
    proves: bool = False  # if it has no movement, then neither has the problem that was set
    adapt: Adapt = lambda plan: [plan]


def reductions(problem: Problem) -> list[Reduction]:
    """The likeliest first. What a way does not see, of room and wishes, is left to renumbering."""
    blind = problem
    if problem.roaming or problem.wishes:
        seen = problem.locate if problem.shape.home_tables and not problem.roaming else None
        limits = without_wishes(problem.limits)
        blind = replace(problem, locate=seen, roaming=False, limits=limits)
    at_home = [*_at_home(problem)]
    others = [
        *(way for each in at_home for way in (Reduction(each), *_as_a_full_field(each))),
        *([Reduction(blind, blind.is_exact and not problem.limits.away)] * (blind != problem)),
        *_as_a_full_field(blind),
        *_from_a_smaller_field(blind),
    ]
    itself = [Reduction(problem, problem.is_exact)]
    every = (
        others + itself if problem.room or problem.wishes or problem.phantom else itself + others
    )
    return [each for each in every if _may_work(each.problem)]


def _may_work(problem: Problem) -> bool:
    try:
        return not counting_proof(problem)
    except InputError:
        return False  # a half table, for which this room has no place


def _at_home(problem: Problem) -> Iterator[Problem]:
    """With every NS pair at its own table, which makes the model far smaller."""
    if problem.roaming and not problem.shape.turning:
        yield replace(problem, roaming=False)
    elif problem.roaming:
        limits = without_wishes(problem.limits)
        phantom = problem.phantom and problem.tables - 1
        yield replace(problem, roaming=False, shape=TWO_WINNERS, phantom=phantom, limits=limits)


def _as_a_full_field(problem: Problem) -> Iterator[Reduction]:
    """The phantom plays boards, and so can take part in a symmetry."""

    def without_one(plan: Plan) -> Iterator[Plan]:
        yield plan._replace(phantom=problem.phantom)
        if problem.room:
            yield plan._replace(phantom=problem.entrants - 1)

    if problem.phantom is not None and not problem.wishes:
        yield Reduction(replace(problem, phantom=None), adapt=without_one)


def _from_a_smaller_field(problem: Problem) -> Iterator[Reduction]:
    """Two lines with a table fewer; and then a rover, or a table that borrows its boards."""
    is_free = problem.staying < problem.tables and not problem.limits.spare_stationary
    if problem.shape.winners == 2 and is_free and problem.tables > problem.rounds > 2:
        smaller = replace(problem, entrants=problem.entrants - 2, phantom=None)
        if problem.phantom is not None:
            yield Reduction(smaller, adapt=with_rover)
            for way in _from_a_smaller_field(smaller):
                yield Reduction(way.problem, adapt=_then_a_rover)
        elif problem.tables > problem.sets and smaller.tables <= problem.sets * problem.copies:
            yield Reduction(replace(smaller, shares=0), adapt=with_extra_table)


def _then_a_rover(plan: Plan) -> Iterator[Plan]:
    return (roved for larger in with_extra_table(plan) for roved in with_rover(larger))
