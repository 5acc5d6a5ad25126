"""What the catalogue and the club's library have for a request, before any of it is judged."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from movesmith.catalogue import individuals
from movesmith.catalogue.families import Family, families_of
from movesmith.catalogue.stored import atlas_plan, balanced_plans
from movesmith.models.balance import quality_factor
from movesmith.models.calls import sets_overlap
from movesmith.models.check.checker import check
from movesmith.models.limits import Limits, box_of, wishes_of
from movesmith.models.movement import (
    Movement,
    has_sections,
    itineraries,
    stationary_pairs,
    units_at,
    with_changes,
)
from movesmith.models.plan import Plan, plan_of, set_sizes, with_copies, with_fresh_boards
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.results import Source
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.problem import Problem


@dataclass(frozen=True, eq=False)
class Draft:
    plan: Plan
    evening: RoundLengths
    name: str
    source: Source = "catalogue"
    family: Family | None = None
    winners: int = 1
    to_switch: bool = False  # its last rounds are yet to be arrow-switched
    own: bool = False  # from the club's library
    adapted: bool = False  # for another kind of event, and so no longer quite its family's
    tables: list[int] | None = None  # a way to fit the room, if the search found one
    proved: tuple[str, ...] = ()  # the criteria by which the search proved it best


def catalogue_drafts(task: DesignTask, problems: list[Problem], box: int = 0) -> Iterator[Draft]:
    """Everything for these evenings that fits in the request's box, or else in this one."""
    request, box = task.request, box or box_of(task.request)
    # A plan depends on the rounds and the breaks, but not on the lengths.
    known: dict[tuple[int, tuple[int, ...]], list[Draft]] = {}
    library = [] if task.family else list(_from_library(task))
    for evening in (problem.evening for problem in problems):
        if (key := (evening.rounds, evening.breaks)) not in known:
            own = (each for each in library if len(each.plan.rounds) == evening.rounds)
            known[key] = [*own, *_from_families(task, evening), *_stored(task, evening)]
        for draft in known[key]:
            plan = with_fresh_boards(draft.plan, evening) if request.fresh_boards else draft.plan
            if sum(set_sizes(plan, evening).values()) <= box:
                yield replace(draft, plan=plan, evening=evening)


def by_winners(draft: Draft, task: DesignTask, *, two_lines: bool) -> Iterator[Draft]:
    """For two winners as it is, if NS only ever meet EW; for one, with arrow-switches."""
    if not shape_asked(task.request).matchpointed:
        yield draft
        return
    if two_lines and task.request.winners != 1 and not task.for_balance:
        yield replace(draft, winners=2)
        ew_stay = any(each.who[0].line == "EW" for each in wishes_of(task.request, "stay"))
        if ew_stay and draft.plan.rover is None:
            turned = draft.plan.changed(lambda r, t, cell: cell.switched())._replace(numbers=None)
            yield replace(draft, plan=turned, name=f"{draft.name}, with NS moving", winners=2)
    if task.request.winners != 2:
        yield replace(draft, to_switch=not draft.plan.numbers)


def _from_families(task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
    request, entrants = task.request, turnout(task.request)
    # A phantom who move take a table more, and make stationary pairs sit out.
    any_phantom = request.stationary or task.for_balance or shape_asked(request).home_tables
    any_phantom = any_phantom or bool(wishes_of(request))
    for family in [task.family] if task.family else _unnamed(request, evening):
        plans: list[Plan] = []
        for plan in family.plans(entrants, evening):
            if any_phantom or plan.phantom is None or plan.phantom in plan.staying():
                dealt = with_copies(plan, request.copies or 1)
                plans += [dealt] * (dealt not in plans)
        for plan in plans:
            draft = Draft(plan, evening, family.name_for(entrants, plan), family=family)
            yield from by_winners(draft, task, two_lines=not family.ns_move)


def _unnamed(request: Request, evening: RoundLengths) -> Iterator[Family]:
    """Teams expect a pair each to stay, unless they say how many must; and none to sit out.

    Nobody expects to meet the same opponents twice.
    """
    for family in families_of(kind_of(request)):
        moves_all = shape_asked(request).home_tables and family.ns_move
        byes = family.byes and turnout(request) % 2
        rematches = family.spare_rounds and evening.rounds > (turnout(request) + 1) // 2
        if not (byes or rematches) and not (moves_all and request.stationary is None):
            yield family


def _stored(task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
    request, entrants = task.request, turnout(task.request)
    if task.family or request.winners == 2:
        return
    if request.players:
        for kind, title in ("plain", "Individual"), ("fair", "Balanced individual"):
            for plan in individuals.stored_plans(kind, entrants, evening.rounds):
                name = f"{title} for {entrants} players"
                yield Draft(with_copies(plan, request.copies or 1), evening, name)
        return
    if shape_asked(request).has_matches:
        name = f"Share-free movement for {entrants} teams"
        plans = list(filter(None, [atlas_plan(entrants, evening.rounds)]))
    else:
        name = f"Balanced movement for {entrants} pairs"
        plans = balanced_plans(entrants + entrants % 2, evening.rounds)
        if entrants % 2:
            absent = range(entrants + 1) if task.for_balance else [entrants]
            plans = [
                max((p._replace(phantom=n) for n in absent), key=quality_factor) for p in plans
            ]
    yield from (Draft(with_copies(plan, request.copies or 1), evening, name) for plan in plans)


def _from_library(task: DesignTask) -> Iterator[Draft]:
    """Each valid movement for this turnout, or for one pair more, in sets of any length."""
    request, entrants = task.request, turnout(task.request)
    for movement in task.library:
        spare = len(movement.entrants) - entrants
        suits = movement.kind == kind_of(request) and request.winners in (None, movement.winners)
        if not suits or spare not in (0, entrants % shape_asked(request).per_table):
            continue
        if (task.for_balance and movement.winners == 2) or not is_reusable(movement):
            continue
        name = movement.name or f"Your movement for {entrants} {shape_asked(request).plural}"
        if request.players:
            if not spare and (own := individuals.plan_of_players(movement)):
                yield Draft(with_copies(own, request.copies or 1), RoundLengths(()), name, own=True)
            continue
        if spare:
            movement, missing = _with_one_missing(movement)
            name += f", with {missing} missing"
        plan = with_copies(plan_of(movement), request.copies or 1)
        yield Draft(plan, RoundLengths(()), name, winners=movement.winners, own=True)


def is_reusable(movement: Movement) -> bool:
    whole = not (has_sections(movement) or movement.history or sets_overlap(movement))
    return whole and check(replace(movement, family=None), Limits(), ["board-clash"]).valid


def _with_one_missing(movement: Movement) -> tuple[Movement, str]:
    """The highest-numbered pair of those who stay, or else of all."""
    pair = max(stationary_pairs(movement) or itineraries(movement), key=lambda each: each.number)
    seatings = (each for each in movement.seatings if pair not in units_at(movement, each))
    return with_changes(movement, entrants=(), seatings=tuple(seatings), set_out=()), str(pair)
