"""Drafts in which both halves of every match are played at once."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue import pairings
from movesmith.models.evenings import lap_of, meetings_of
from movesmith.models.limits import box_of
from movesmith.models.plan import Plan, with_copies_together
from movesmith.models.request import Request, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.solver.design.drafts import Draft, catalogue_drafts
from movesmith.solver.design_task import DesignTask
from movesmith.solver.events.adapting import mirrored
from movesmith.solver.events.asking import BY_CHOOSING, BY_FORMULA, Means, plain_drafts
from movesmith.solver.events.boarding import boarded
from movesmith.solver.swiss.pairing import rounds_with_triangles

CUT_SHORT = 2  # rounds, that a Howell may lose


def head_to_head(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    request, teams = task.request, turnout(task.request)
    if (task.family or task.library) and not (means.depth or evening.ends or teams == 2):
        yield from (e for e in plain_drafts(task, evening, means) if task.family or e.own)
    if task.family:
        return
    has_triangles = teams % 2 and request.odd_team == "triangle"
    plans = list((_with_triangles if has_triangles else _in_twos)(task, evening, means))
    if _may_move(request) and not has_triangles:
        plans += [mirrored(_one_half(each), teams, side_by_side=True) for each in plans]
    odd = f", with a {request.odd_team}{' in each round' * (evening.rounds > 1)}" * (teams % 2)
    for plan in plans:
        draft = means.draft(
            task, plan, evening, "Barometer" if request.barometer else "Head to head"
        )
        dealt = with_copies_together(plan, request.copies or 1)
        yield replace(draft, plan=dealt, name=draft.name + odd)


def _in_twos(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Plan]:
    request, teams = task.request, turnout(task.request)
    circle = pairings.round_robin(range(teams + teams % 2))
    plan = pairings.head_to_head_plan(teams, pairings.repeat_rounds(circle, evening.rounds))
    if means.depth == BY_CHOOSING and not request.barometer:
        yield from filter(None, [boarded(plan, task, evening, means.effort)])
    if means.depth == BY_FORMULA:
        yield plan
        is_one_lap = evening.rounds <= lap_of(request) and not evening.ends
        if is_one_lap and teams in PAIRS.turnouts and not request.barometer:
            yield from _from_pairs(task, evening)


def _with_triangles(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Plan]:
    if means.depth == BY_CHOOSING:
        teams, laps = turnout(task.request), meetings_of(task.request)
        rounds = rounds_with_triangles(teams, evening.rounds, laps, means.effort)
        if len(rounds) == evening.rounds:
            yield (plan := pairings.head_to_head_plan(teams, rounds))
            yield from filter(None, [boarded(plan, task, evening, means.effort)])


def _from_pairs(task: DesignTask, evening: RoundLengths) -> Iterator[Plan]:
    """A match for each table of a pairs movement, or of a Howell's first rounds."""
    teams, rounds = turnout(task.request), evening.rounds
    pairs, sets = (
        DesignTask(Request(pairs=teams, winners=1)),
        box_of(task.request) // min(evening.lengths),
    )
    for whole in range(rounds, min(rounds + CUT_SHORT, lap_of(pairs.request)) + 1):
        for draft in catalogue_drafts(pairs, [pairs.problem_for(RoundLengths((1,) * whole))], sets):
            plan = draft.plan._replace(rounds=draft.plan.rounds[:rounds])
            seated = {
                each for cells in plan.played() for cell in cells.values() for each in cell[:2]
            }
            may_end = whole == rounds or (draft.family and draft.family.ns_move)
            if may_end and plan.rover is None and len(seated) == teams:
                yield mirrored(plan, teams, side_by_side=False)


def _may_move(request: Request) -> bool:
    """Whether NS may leave their tables, so that a match can be played at two neighbours."""
    is_free = request.stationary is not None and request.stationary < turnout(request)
    return is_free or (request.stationary is None and request.share_within is not None)


def _one_half(plan: Plan) -> Plan:
    """Of each match."""
    return Plan([[c for c in cells.values() if c.ns < c.ew] for cells in plan.played()])
