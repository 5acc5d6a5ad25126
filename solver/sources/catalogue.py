"""Drafts from the catalogue: the named families, and the movements that long searches stored."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue import individuals
from movesmith.catalogue.families import Family, families_of
from movesmith.catalogue.stored import atlas_plan, awkward_plans, balanced_plans
from movesmith.models.balance import quality_factor
from movesmith.models.limits import box_of, distances_of, wishes_of
from movesmith.models.plan import Plan, sharing_couples, with_copies, with_sets_in_order
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft, with_copies_dealt
from movesmith.solver.problem import Problem
from movesmith.solver.sources.drafting import for_each_number_of_winners, for_evening
from movesmith.solver.sources.source import Cost, Loop, Source
from movesmith.solver.sources.stationary_players import with_stationary_players


def _drafts(loop: Loop) -> Iterator[Draft]:
    task = loop.task
    # Only some of the individuals' families are stored, and a Web may need a search.
    if task.family and not shape_asked(task.request).changes_partners:
        loop.evidence.whole_family_seen = not task.problems_beyond_the_family
    return _undealt_drafts(task, loop.problems, box_of(task.request))


SOURCE = Source(Cost.LOOK_UP, _drafts)


def catalogue_drafts(task: DesignTask, problems: list[Problem], box: int = 0) -> Iterator[Draft]:
    """Yield everything for these problems that fits in this box, or else in the request's."""
    for draft in _undealt_drafts(task, problems, box or box_of(task.request)):
        yield with_copies_dealt(draft, task.request)


def _undealt_drafts(task: DesignTask, problems: list[Problem], box: int) -> Iterator[Draft]:
    """Leave the families' copies to be dealt later, since few drafts are ever looked at closely."""
    # A plan depends on the rounds and the breaks, but not on the lengths.
    known: dict[tuple[int, tuple[int, ...]], list[Draft]] = {}
    for problem in problems:
        evening = problem.evening
        key = evening.rounds, evening.breaks
        if key not in known:
            known[key] = [*_from_families(task, evening), *_stored(task, evening)]
            if evening.rounds == 1 and shape_asked(task.request).matchpointed and not task.family:
                known[key] = list(_with_boards_to_compare(known[key], task.request))
        for draft in known[key]:
            if fitting := for_evening(draft, evening, task, box):
                yield fitting


def _from_families(task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
    request, entrants = task.request, turnout(task.request)
    # A phantom who move take a table more, and make the stationary pairs sit out.
    phantom_may_move = (
        request.stationary
        or task.for_balance
        or shape_asked(request).home_tables
        or wishes_of(request)
    )
    has_distances = bool(distances_of(request))
    for family in [task.family] if task.family else _families_offered_unasked(request, evening):
        plans: list[Plan] = []
        for plan in family.plans(entrants, evening):
            is_wanted = phantom_may_move or plan.phantom is None or plan.phantom in plan.staying()
            if is_wanted and plan not in plans:
                plans.append(plan)
        for plan in plans:
            name = family.name_for(entrants, plan, request.copies or 1)
            drafts = [Draft(plan, evening, name, family=family, to_deal=True)]
            # The family's own dealing may share more, and yet be the one that suits the room.
            may_stand = has_distances and _has_copies_for(plan, request)
            if may_stand and with_copies(plan, request.copies or 1) != plan:
                drafts.append(Draft(plan, evening, name, family=family))
            for draft in drafts:
                yield from for_each_number_of_winners(draft, task, two_lines=not family.ns_move)


def _has_copies_for(plan: Plan, request: Request) -> bool:
    """Say whether the plan names its own copies, and the director has that many."""
    return 0 < max(cell.copy for cells in plan.rounds for cell in cells) < (request.copies or 1)


def _families_offered_unasked(request: Request, evening: RoundLengths) -> Iterator[Family]:
    """Yield the families that hold no surprise for a director who has not named one.

    Teams expect a pair each to stay, unless they say how many must, and expect none to sit out.
    Nobody expects to meet the same opponents twice.
    """
    ns_expect_to_stay = shape_asked(request).home_tables and request.stationary is None
    for family in families_of(kind_of(request)):
        has_byes = family.byes and turnout(request) % 2
        has_rematches = family.spare_rounds and evening.rounds > (turnout(request) + 1) // 2
        if not (has_byes or has_rematches or (family.ns_move and ns_expect_to_stay)):
            yield family


def _stored(task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
    request, entrants, shape = task.request, turnout(task.request), shape_asked(task.request)
    if task.family or request.winners == 2:
        return

    def draft(plan: Plan, title: str, balanced: bool) -> Draft:
        name = f"{title} for {entrants} {shape.plural}"
        return Draft(with_copies(plan, request.copies or 1), evening, name, balanced=balanced)

    if shape.changes_partners:
        for plan in individuals.stored_plans("plain", entrants, evening.rounds):
            yield draft(plan, "Individual", balanced=False)
            if request.stationary and (settled := with_stationary_players(plan, request)):
                yield draft(settled, "Individual", balanced=False)
        for plan in individuals.stored_plans("fair", entrants, evening.rounds):
            yield draft(plan, "Balanced individual", balanced=True)
    elif shape.has_matches:
        if share_free := atlas_plan(entrants, evening.rounds):
            yield draft(share_free, "Share-free movement", balanced=False)
        # With a second copy, a named family shares nothing.
        on_one_copy = awkward_plans(entrants, evening.rounds) if (request.copies or 1) == 1 else []
        for plan in on_one_copy:
            if set(evening.breaks) <= set(plan.breaks):
                yield draft(plan, awkward_title(plan), balanced=False)
    else:
        for plan in balanced_plans(entrants + entrants % 2, evening.rounds):
            if entrants % 2:
                absent = range(entrants + 1) if task.for_balance else [entrants]
                plan = max((plan._replace(phantom=pair) for pair in absent), key=quality_factor)
            yield draft(plan, "Balanced movement", balanced=True)


def awkward_title(plan: Plan) -> str:
    """Return the title of a stored movement for an awkward number of teams."""
    return "Fixed-share movement" if sharing_couples(plan) else "Small-box movement"


def _with_boards_to_compare(drafts: list[Draft], request: Request) -> Iterator[Draft]:
    """Put the tables of a single round on the same boards, since nothing else compares them.

    They go all on one set, or in twos, or only as many in twos as the limit on shares allows.
    """
    name = f"One round for {turnout(request)} {shape_asked(request).plural}"
    for draft in {each.winners: each for each in reversed(drafts)}.values():
        tables = list(draft.plan.played()[0])
        couples = len(tables) // 2
        groupings = [[0] * len(tables), [min(n // 2, couples - 1) for n in range(len(tables))]]
        if request.max_shares:
            paired = 2 * request.max_shares
            groupings.append([n // 2 if n < paired else n for n in range(len(tables))])
        for grouping in groupings:
            sets = dict(zip(tables, grouping, strict=True))
            cells = [
                cell._replace(set=sets.get(table, 0), copy=0)
                for table, cell in enumerate(draft.plan.rounds[0])
            ]
            plan = with_sets_in_order(draft.plan._replace(rounds=[cells]))
            plan = with_copies(plan, request.copies or 1)
            yield replace(draft, plan=plan, name=name, family=None, balanced=False)
