"""Meet an individual's wishes by changing its players' seats. Its tables and its boards stay.

This lets a spare player take an absent one's seat. As a last resort it also meets wishes that no
renumbering does.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from movesmith.models.limits import wishes_as_limits, wishes_of
from movesmith.models.movement import Movement, numbers_at, stationary_pairs
from movesmith.models.plan import Cell, Plan
from movesmith.models.request import Request, turnout, with_usual_limits
from movesmith.models.shape import INDIVIDUAL
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.solver.bounds.wishes import absent_by_round
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.sources.source import Cost, Loop, Passed, Source
from movesmith.solver.tuning import TUNING


def _with_substitutes(loop: Loop) -> Iterator[Draft]:
    """Yield the best movement again, if an absence idles a table that those present could fill."""
    request, best = loop.task.request, loop.best()
    if not (best and best.merits.lost_seatings):
        return
    tables = turnout(request) // INDIVIDUAL.per_table
    absent = absent_by_round(loop.task.problem_for(best.draft.evening)).values()
    fillable = ((turnout(request) - len(each)) // INDIVIDUAL.per_table for each in absent)
    if best.merits.lost_seatings > sum(tables - each for each in fillable):
        yield from _reseated(best, request, loop.effort.within(TUNING.substituting_seconds))


def _as_a_last_resort(loop: Loop) -> Iterator[Draft]:
    for base in list(islice(loop.ranked(fitted=False), TUNING.derived_evenings)):
        if loop.best() or not loop.effort.has_time():
            return
        effort = loop.effort.part(TUNING.table_by_table_try_share)
        yield from _reseated(base, loop.task.request, effort)


SOURCES = [Source(Cost.SEARCH, _with_substitutes), Source(Cost.LAST_RESORT, _as_a_last_resort)]


def _reseated(base: Passed, request: Request, effort: Effort) -> Iterator[Draft]:
    """Yield a draft with as few tables left idle as are found, and then as few players changed."""
    from movesmith.solver.cpsat.standalone import seat_individuals

    draft, movement = base.draft, base.in_full
    options = [seat_individuals.TableOption(*each) for each in enumerate(movement.seatings)]
    wishes = wishes_of(request) + _wishes_to_stay(movement, request)
    limits = replace(with_usual_limits(request), **wishes_as_limits(wishes))
    players = [Who.of(each) for each in movement.entrants]
    model = seat_individuals.FoursomesModel(options, players, (), limits)
    costs = seat_individuals.SeatingCosts(unplayed=4 * len(options))
    chosen = model.cheapest(costs, effort.runner(), effort.seed)
    if not chosen:
        return

    nobody = -1
    rounds = [[Cell(nobody, nobody, 0)] * len(cells) for cells in draft.plan.rounds]
    partnerships: list[tuple[int, ...]] = []
    for option, four in chosen:
        own = numbers_at(option.seating)
        newcomers = (each for each in four if each not in own)
        seats = [(each if each in four else next(newcomers)) - 1 for each in own]
        index, table = option.seating.round - 1, option.seating.table - 1
        cell = draft.plan.rounds[index][table]
        rounds[index][table] = cell._replace(ns=len(partnerships), ew=len(partnerships) + 1)
        partnerships += [tuple(seats[:2]), tuple(seats[2:])]
    numbers = {each.number - 1: each.number for each in players}
    plan = Plan(rounds, phantom=nobody, partnerships=partnerships, numbers=numbers)
    if all(plan.played()):
        name = f"{draft.name}, rearranged for the wishes"
        yield Draft(plan, draft.evening, name, "search", as_wished=True)


def _wishes_to_stay(movement: Movement, request: Request) -> list[Wish]:
    """Keep as many of the movement's stationary players at their tables as the request needs."""
    named = named_in(wishes_of(request))
    routes = stationary_pairs(movement)
    homes = {Who(1, "", player.number): route[0].table for player, route in routes.items()}
    stays = [Wish("stay", (who,), table=table) for who, table in homes.items()]
    stays.sort(key=lambda each: each.who[0] in named)
    return stays[: request.stationary or 0]
