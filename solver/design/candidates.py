"""Plans on their way to being movements. Nothing leaves here that the checker has not passed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from movesmith.catalogue.families import FAMILIES, families_of
from movesmith.catalogue.stored import atlas_plan, balanced_plans
from movesmith.models.balance import quality, with_last_rounds_switched
from movesmith.models.calls import odd_calls
from movesmith.models.check.checker import Report, check
from movesmith.models.criteria import Merits
from movesmith.models.evening import Evening
from movesmith.models.limits import box_of, distances_of
from movesmith.models.movement import Movement
from movesmith.models.plan import Plan, deal, set_sizes, with_copies, with_fresh_boards
from movesmith.models.request import (
    Request,
    kind_of,
    shape_asked,
    turnout,
    with_limits,
    with_usual_limits,
)
from movesmith.models.results import Source
from movesmith.models.room import Room, placed
from movesmith.models.shape import shape_for
from movesmith.solver.design.brief import Brief
from movesmith.solver.problem import Problem

FAMILY_ORDER = {family.key: index for index, family in enumerate(FAMILIES)}


@dataclass(frozen=True)
class Draft:
    plan: Plan
    evening: Evening
    name: str
    source: Source
    family: str | None = None
    winners: int = 1
    tables: list[int] | None = None  # a way to fit the room, if the search found one
    proved: tuple[str, ...] = ()  # the criteria by which the search proved it best


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    movement: Movement
    report: Report
    request: Request

    @cached_property
    def merits(self) -> Merits:
        draft, facts = self.draft, self.report.facts
        return Merits(
            self.request,
            draft.evening,
            opponents=facts.rounds,
            circulation=facts.boards_in_circulation,
            tables=facts.tables,
            winners=facts.winners,
            shares=max(facts.shares),
            family=FAMILY_ORDER.get(draft.family or ""),
            odd_calls=odd_calls(self.movement),
            score_breaks=facts.compare_after[:-1],
            qf=facts.qf,
            rover=draft.plan.rover is not None,
        )


def judged(draft: Draft, request: Request, room: Room | None = None) -> Candidate:
    """Against the request with its defaults filled in; and against the room, if one is given."""
    movement = deal(
        draft.plan,
        draft.evening,
        name=draft.name,
        family=draft.family,
        shape=shape_for(kind_of(request), draft.winners),
    )
    limits = with_usual_limits(request)
    if room:
        movement = placed(movement, lambda _: room.points)
    else:
        limits = with_limits(limits, dict.fromkeys(distances_of(request))) or limits
    return Candidate(draft, movement, check(movement, limits), request)


def passed(drafts: Iterable[Draft], brief: Brief) -> list[Candidate]:
    """Those that keep to every limit but the room's."""
    candidates = (judged(draft, brief.request) for draft in drafts)
    return [each for each in candidates if each.report.valid]


def catalogue_drafts(brief: Brief, problems: list[Problem], box: int = 0) -> Iterator[Draft]:
    """Everything in the catalogue for these evenings that fits in its box, or else in this one."""
    box = box or box_of(brief.request)
    request, entrants, shape = brief.request, turnout(brief.request), shape_asked(brief.request)
    # Teams expect NS to stay, unless they name a family or say how many must.
    families = [
        family
        for family in ([brief.family] if brief.family else families_of(kind_of(request)))
        if not (shape.home_tables and family.ns_move)
        or brief.family
        or request.stationary is not None
    ]
    for evening in (problem.evening for problem in problems):
        for family in families:
            for plan in family.plans(entrants, evening):
                moving_phantom = plan.phantom == plan.rounds[0][-1].ew
                if moving_phantom and not (request.stationary or brief.for_balance):
                    continue  # it takes a table more, and makes stationary pairs sit out
                name = family.name_for(entrants, plan)
                draft = Draft(plan, evening, name, "catalogue", family.key)
                for each in _in_the_box(draft, request, box):
                    yield from by_winners(each, brief, two_lines=not family.ns_move)
        if (
            shape.has_matches
            and not brief.family
            and (found := atlas_plan(entrants, evening.rounds))
        ):
            name = f"Share-free movement for {entrants} teams"
            yield from _in_the_box(Draft(found, evening, name, "catalogue"), request, box)
        if brief.for_balance and not brief.family:
            for plan in _records(request, evening):
                name = f"Balanced movement for {entrants} pairs"
                yield from _in_the_box(Draft(plan, evening, name, "catalogue"), request, box)


def by_winners(draft: Draft, brief: Brief, *, two_lines: bool) -> Iterator[Draft]:
    """For two winners as it is, if NS only ever meet EW; for one, with arrow-switches."""
    if not shape_asked(brief.request).matchpointed:
        yield draft
        return
    if two_lines and brief.request.winners != 1 and not brief.for_balance:
        yield replace(draft, winners=2)
    if brief.request.winners != 2:
        yield replace(draft, plan=with_last_rounds_switched(draft.plan))


def _in_the_box(draft: Draft, request: Request, box: int) -> Iterator[Draft]:
    plan = with_fresh_boards(draft.plan, draft.evening) if request.fresh_boards else draft.plan
    if sum(set_sizes(plan, draft.evening).values()) <= box:
        yield replace(draft, plan=with_copies(plan, request.copies or 1))


def _records(request: Request, evening: Evening) -> Iterator[Plan]:
    pairs = turnout(request)
    for plan in balanced_plans(pairs + pairs % 2, evening.rounds):
        absent = (plan._replace(phantom=pair) for pair in range(pairs + 1))
        yield max(absent, key=quality) if pairs % 2 else plan
