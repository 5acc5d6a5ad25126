"""The last resort for an individual's wishes: its tables and boards stay, and players change seats.

This meets wishes that no renumbering does, as when a player is away for longer than anybody rests.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from movesmith.models.limits import wishes_as_limits, wishes_of
from movesmith.models.movement import Movement, numbers_at, stationary_pairs
from movesmith.models.plan import Cell, Plan, movement_from_plan
from movesmith.models.request import Request, with_usual_limits
from movesmith.models.shape import INDIVIDUAL
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.sources.source import Cost, Loop, Source
from movesmith.solver.tuning import TUNING


def _drafts(loop: Loop) -> Iterator[Draft]:
    for base in list(islice(loop.ranked(fitted=False), TUNING.derived_evenings)):
        if loop.best() or not loop.effort.has_time():
            return
        effort = loop.effort.part(TUNING.table_by_table_try_share)
        if plan := _reseated(base.draft, loop.task.request, effort):
            name = f"{base.draft.name}, rearranged for the wishes"
            yield Draft(plan, base.draft.evening, name, "search", as_wished=True)


SOURCE = Source(Cost.LAST_RESORT, _drafts)


def _reseated(draft: Draft, request: Request, effort: Effort) -> Plan | None:
    """Return the plan with as few players changed as are found, and as few tables left idle."""
    from movesmith.solver.cpsat.standalone import seat_individuals

    movement = movement_from_plan(draft.plan, draft.evening, name="", shape=INDIVIDUAL)
    options = [seat_individuals.TableOption(*each) for each in enumerate(movement.seatings)]
    wishes = wishes_of(request) + _wishes_to_stay(movement, request)
    limits = replace(with_usual_limits(request), **wishes_as_limits(wishes))
    players = [Who.of(each) for each in movement.entrants]
    model = seat_individuals.FoursomesModel(options, players, (), limits)
    costs = seat_individuals.SeatingCosts(unplayed=4 * len(options), longest_rest=len(players))
    chosen = model.cheapest(costs, effort.runner(), effort.seed)
    if not chosen:
        return None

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
    return plan if all(plan.played()) else None


def _wishes_to_stay(movement: Movement, request: Request) -> list[Wish]:
    """Keep as many of the movement's stationary players at their tables as the request needs."""
    named = named_in(wishes_of(request))
    routes = stationary_pairs(movement)
    homes = {Who(1, "", player.number): route[0].table for player, route in routes.items()}
    stays = [Wish("stay", (who,), table=table) for who, table in homes.items()]
    stays.sort(key=lambda each: each.who[0] in named)
    return stays[: request.stationary or 0]
