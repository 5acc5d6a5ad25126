"""Drafts for pairs and teams from the CP-SAT search, where it might better the catalogue."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from movesmith.catalogue.stored import AWKWARD_BOXES, AWKWARD_TEAMS
from movesmith.models.balance import with_tables_turned
from movesmith.models.criteria import CAN_BE_PLAYED, SHORT_SET, good_balance, score
from movesmith.models.limits import box_of, speaks_of_supply, wishes_of
from movesmith.models.merits import SMALL_ROOM, Merits
from movesmith.models.plan import Plan
from movesmith.models.request import Request, kind_of, shape_asked, turnout, with_limits
from movesmith.solver.bounds.counting import counting_proof
from movesmith.solver.bounds.fixed_partners import can_seek_fixed_partners
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.problem import Problem
from movesmith.solver.search_goals import known_partners
from movesmith.solver.sources.drafting import for_each_number_of_winners
from movesmith.solver.sources.source import Cost, Loop, Passed, Source
from movesmith.solver.tuning import TUNING

if TYPE_CHECKING:
    from movesmith.solver.cpsat.search.race import FoundPlan
    from movesmith.solver.cpsat.search.stages import Search


def _drafts(loop: Loop) -> Iterator[Draft]:
    task, known = loop.task, loop.best()
    if not loop.effort.has_time() or _has_a_stored_record(loop):
        return
    problems, last_resorts = _worth_searching(task, known)
    if not (problems or last_resorts):
        return

    if known and _lacks_only_fixed_partners(task, known, [*problems, *last_resorts]):
        yield from _with_fixed_partners(loop, problems)
        return

    stand_in = _head_to_head_stand_in(loop)
    if known or stand_in:
        is_quick = shape_asked(task.request).has_matches and not task.locate
        loop.stop_within(TUNING.improving_teams_seconds if is_quick else TUNING.improving_seconds)
    search = _search(loop, problems, last_resorts)
    loop.evidence.impossible = search.impossible
    loop.evidence.refutations = tuple(search.refutations)
    for found in search.found:
        yield from drafts_of(_simplified(found, loop), loop)

    best = loop.best()
    if stand_in and not (best and _is_as_playable(best.merits, stand_in.merits)):
        yield stand_in.draft


SOURCE = Source(Cost.SEARCH, _drafts)


def _has_a_stored_record(loop: Loop) -> bool:
    """Say whether a movement fits that has had a longer search than there is time for."""
    if loop.may_look_up and _is_in_the_atlas(loop.task) and loop.best():
        return True
    if not loop.task.for_balance:
        return False
    return any(loop.ranked(will_do=lambda merits: merits.family is None and not merits.own))


def _is_in_the_atlas(task: DesignTask) -> bool:
    """Say whether the request gives nothing but a turnout and a box whose result is stored."""
    request = task.request
    if request.teams not in AWKWARD_TEAMS or box_of(request) not in AWKWARD_BOXES:
        return False
    return request == Request(teams=request.teams, max_boards=request.max_boards)


def _lacks_only_fixed_partners(task: DesignTask, known: Passed, problems: list[Problem]) -> bool:
    """Say whether these problems could beat what is known in no other way."""
    if known_partners not in task.goals:
        return False
    others = [each for each in task.goals if each is not known_partners]
    to_beat = score(known.merits, others)
    return all(score(task.ideal(each), others) >= to_beat for each in problems)


def _with_fixed_partners(loop: Loop, problems: list[Problem]) -> Iterator[Draft]:
    """Yield a movement with fixed partners, if one is found soon. Only that search is made."""
    if not any(map(can_seek_fixed_partners, problems)):
        return
    from movesmith.solver.cpsat.search.stages import Search

    def will_do(found: "FoundPlan") -> bool:
        return any(loop.rank_apart(drafts_of(found, loop)))

    loop.stop_within(TUNING.improving_teams_seconds)
    search = Search(loop.effort.runner(), loop.effort.seed, will_do)
    search.find_fixed_partners(problems, TUNING.easy_improving_work)
    for found in search.found:
        yield from drafts_of(_simplified(found, loop), loop)


def _simplified(found: "FoundPlan", loop: Loop) -> "FoundPlan":
    """Return a plan for teams made easier to run, unless a room or a wish depends on its order."""
    task, solved = loop.task, found.solved
    is_tied_down = task.locate or wishes_of(task.request) or found.proved
    if is_tied_down or not solved.shape.home_tables or solved.copies > 1:
        return found
    from movesmith.solver.local_search.simplify import simplified

    effort = loop.effort.within(TUNING.simplifying_seconds)
    return found._replace(plan=simplified(found.plan, solved.evening, effort.has_time))


def _worth_searching(task: DesignTask, known: Passed | None) -> tuple[list[Problem], list[Problem]]:
    """Return the usual problems, and the last resorts, that might beat what is known."""
    if known and not task.falls_short(known.merits):
        return [], []

    def worthy(problems: list[Problem]) -> list[Problem]:
        return [each for each in problems if not known or task.could_beat(each, known.merits)]

    if task.family:
        return worthy(task.problems_beyond_the_family), []
    # Only a room leaves the catalogue with a much shorter evening than there might be.
    last_resorts = task.last_resorts if task.locate or not known else []
    return worthy(task.narrow_problems + task.open_problems), worthy(last_resorts)


def _search(loop: Loop, problems: list[Problem], last_resorts: list[Problem]) -> "Search":
    from movesmith.solver.cpsat.search.stages import Search

    task, effort = loop.task, loop.effort

    def will_do(found: "FoundPlan") -> bool:
        if _saw_every_limit(found, task) and not task.locate and _repeats_a_set(found.plan):
            return True
        return any(loop.rank_apart(drafts_of(found, loop)))

    if good_balance in task.goals:
        # That search sees no room and no wishes, and so leaves time for one that does.
        brisk = effort.part(0.5) if task.locate or wishes_of(task.request) else effort
        search = Search(brisk.runner(), effort.seed, will_do)
        search.find_balanced(_problems_for_balance(problems or last_resorts))
        if search.found:
            return search
    search = Search(effort.runner(), effort.seed, will_do)
    search.find_simple(problems, last_resorts, calls_first=task.request.prefer == "simple")
    return search


def _problems_for_balance(problems: list[Problem]) -> list[Problem]:
    """Return the first evening with little sharing, and with as much as is allowed.

    Balance is not bought with much sharing, unless the director has spoken of supplies.
    """
    first = problems[0]
    if first.optional and first.tables >= SMALL_ROOM and not speaks_of_supply(first.limits):
        return [replace(first, locate=None, roaming=False)]
    loose = next(p for p in problems if not p.optional and p.evening == first.evening)
    same_boards = replace(loose, box=loose.evening.total)
    both = dict.fromkeys([first, loose if counting_proof(same_boards) else same_boards])
    return [replace(each, locate=None, roaming=False) for each in both]


def _saw_every_limit(found: "FoundPlan", task: DesignTask) -> bool:
    """Say whether the model that found it had every limit, the room aside."""
    return found.problem.is_exact and not wishes_of(task.request)


def _repeats_a_set(plan: Plan) -> bool:
    sets = [cell.set for cells in plan.played() for cell in cells.values()]
    return len(set(sets)) < len(sets)


def drafts_of(found: "FoundPlan", loop: Loop) -> list[Draft]:
    """Return the drafts that a plan makes. One that breaks a rule is a fault in the search."""
    task, solved = loop.task, found.solved
    name = f"New movement for {turnout(task.request)} {kind_of(task.request)}"
    draft = Draft(
        found.plan, solved.evening, name, "search", tables=found.tables, proved=found.proved
    )
    if good_balance in task.goals and solved.shape.sits_either_way:
        drafts = [draft]  # its arrow-switches were searched for too
    else:
        if solved.shape.sits_either_way:
            moving = range(solved.staying, solved.tables_laid)
            draft = replace(draft, plan=with_tables_turned(draft.plan, moving))
        drafts = list(for_each_number_of_winners(draft, task, two_lines=solved.shape.winners == 2))
    if solved.wishes:
        numbers = {place: who.number for who, place in solved.roll.items()}
        drafts = [replace(each, plan=each.plan._replace(numbers=numbers)) for each in drafts]
    for each in drafts:
        faults = loop.faults_of(each)
        if any(fault.rule != "limit" or _saw_every_limit(found, task) for fault in faults):
            raise RuntimeError(f"the search returned a faulty movement: {faults}")
    return drafts


def _head_to_head_stand_in(loop: Loop) -> Passed | None:
    """Return what an even number of teams can play if the search finds nothing better."""
    task, request = loop.task, loop.task.request
    is_even = shape_asked(request).has_matches and turnout(request) % 2 == 0
    if not (loop.may_look_up and is_even) or task.locate or request.max_shares == 0:
        return None
    head_to_head = with_limits(request, {"head_to_head": True})
    if not head_to_head:
        return None
    from movesmith.solver.sources.derived import drafts_by_formula

    problems = task.catalogue_problems[: TUNING.stand_in_evenings]
    drafts = drafts_by_formula(task.for_request(head_to_head), problems, loop)
    return next(loop.rank_apart(e for e in drafts if not e.own and _all_ns_stay(e.plan)), None)


def _all_ns_stay(plan: Plan) -> bool:
    return all(cell.ns == table for cells in plan.rounds for table, cell in enumerate(cells))


def _is_as_playable(known: Merits, stand_in: Merits) -> bool:
    # Three boards pass round three tables as quickly as they are swapped between two.
    in_threes = known.evening == stand_in.evening and set(known.evening.lengths) == {SHORT_SET}
    if in_threes and known.on_a_copy <= SHORT_SET:
        return True
    return score(known, CAN_BE_PLAYED) <= score(stand_in, CAN_BE_PLAYED)
