"""Plans on their way to being movements. Nothing leaves here that the checker has not passed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from movesmith._designing.problems import Brief
from movesmith._rooms import placed
from movesmith.catalogue.families import families_of
from movesmith.catalogue.stored import atlas_plan, balanced_plans
from movesmith.models.balance import quality, with_last_rounds_switched
from movesmith.models.calls import odd_calls
from movesmith.models.checker import Report, check
from movesmith.models.evening import Evening
from movesmith.models.facts import Facts
from movesmith.models.limits import box_of
from movesmith.models.movement import Movement
from movesmith.models.outcome import Source
from movesmith.models.plan import Plan, deal, set_sizes, with_copies, with_fresh_boards
from movesmith.models.request import Request, kind_of, turnout
from movesmith.models.room import Room
from movesmith.models.shape import shape_for
from movesmith.solver.problem import Problem


@dataclass(frozen=True)
class Draft:
    plan: Plan
    evening: Evening
    name: str
    source: Source
    family: str | None = None
    winners: int = 1
    tables: list[int] | None = None  # a way to fit the room, if the search found one
    plainest: bool = False


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    movement: Movement
    report: Report

    @property
    def facts(self) -> Facts:
        return self.report.facts

    @cached_property
    def odd_calls(self) -> int | None:
        return odd_calls(self.movement)


def judged(draft: Draft, request: Request, room: Room | None = None) -> Candidate:
    """Against the request with its defaults filled in; and against the room, if one is given."""
    copies = request.copies or 1
    movement = deal(
        draft.plan,
        draft.evening,
        name=draft.name,
        family=draft.family,
        shape=shape_for(kind_of(request), draft.winners),
    )
    limits = replace(
        request, rounds=draft.evening.rounds, max_boards=box_of(request), copies=copies
    )
    if room:
        movement = placed(movement, room.points)
    else:
        limits = replace(limits, share_within=None, max_walk=None, max_carry=None)
    return Candidate(draft, movement, check(movement, limits))


def passed(drafts: Iterable[Draft], brief: Brief) -> list[Candidate]:
    """Those that keep to every limit but the room's."""
    candidates = (judged(draft, brief.request) for draft in drafts)
    return [each for each in candidates if each.report.valid]


def catalogue_drafts(brief: Brief, problems: list[Problem]) -> Iterator[Draft]:
    """Everything in the catalogue for these evenings that fits in the box."""
    request, entrants = brief.request, turnout(brief.request)
    # Teams expect NS to stay, unless they name a family or say how many must.
    families = [
        family
        for family in ([brief.family] if brief.family else families_of(kind_of(request)))
        if request.pairs or not family.ns_move or brief.family or request.stationary is not None
    ]
    for evening in (problem.evening for problem in problems):
        for family in families:
            for plan in family.plans(entrants, evening):
                moving_phantom = plan.phantom == plan.rounds[0][-1].ew
                if moving_phantom and not (request.stationary or brief.for_balance):
                    continue  # it takes a table more, and makes stationary pairs sit out
                name = family.name_for(entrants, plan)
                draft = Draft(plan, evening, name, "catalogue", family.key)
                for each in _in_the_box(draft, request):
                    if request.pairs:
                        yield from by_winners(each, brief, two_lines=not family.ns_move)
                    else:
                        yield each
        if request.teams and not brief.family and (found := atlas_plan(entrants, evening.rounds)):
            name = f"Share-free movement for {entrants} teams"
            yield from _in_the_box(Draft(found, evening, name, "catalogue"), request)
        if brief.for_balance and not brief.family:
            for plan in _records(request, evening):
                name = f"Balanced movement for {entrants} pairs"
                yield from _in_the_box(Draft(plan, evening, name, "catalogue"), request)


def by_winners(draft: Draft, brief: Brief, *, two_lines: bool) -> Iterator[Draft]:
    """For two winners as it is, if NS only ever meet EW; for one, with arrow-switches."""
    if two_lines and brief.request.winners != 1 and not brief.for_balance:
        yield replace(draft, winners=2)
    if brief.request.winners != 2:
        yield replace(draft, plan=with_last_rounds_switched(draft.plan))


def _in_the_box(draft: Draft, request: Request) -> Iterator[Draft]:
    plan = with_fresh_boards(draft.plan, draft.evening) if request.fresh_boards else draft.plan
    if sum(set_sizes(plan, draft.evening).values()) <= box_of(request):
        yield replace(draft, plan=with_copies(plan, request.copies or 1))


def _records(request: Request, evening: Evening) -> Iterator[Plan]:
    pairs = turnout(request)
    for plan in balanced_plans(pairs + pairs % 2, evening.rounds):
        absent = (plan._replace(phantom=pair) for pair in range(pairs + 1))
        yield max(absent, key=quality) if pairs % 2 else plan
