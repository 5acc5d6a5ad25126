"""Head-to-head teams, in which both halves of every match are played in the same round."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue import pairings
from movesmith.models.evenings import lap_of, rounds_with_an_odd_team
from movesmith.models.limits import box_of
from movesmith.models.plan import Cell, Plan, with_copies_together
from movesmith.models.request import Request, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources.catalogue import catalogue_drafts
from movesmith.solver.sources.choose_boards import with_chosen_boards
from movesmith.solver.sources.derivation import Derivation, Stage
from movesmith.solver.swiss.pairing import rounds_with_triangles

CUT_SHORT = 2  # rounds, that a Howell may lose


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    """Teams also play head to head where one of them is left over in every round."""
    request = task.request
    odd_rounds = rounds_with_an_odd_team(evening, request)
    return request.event.head_to_head or len(odd_rounds) == evening.rounds


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield round robins. The checker passes a known movement too, if it is head to head."""
    request, teams = task.request, turnout(task.request)
    may_be_known = (task.family or task.library) and teams > 2
    if may_be_known and derivation.stage == Stage.FORMULA:
        yield from (e for e in derivation.of_plain(task, evening) if task.family or e.own)
    if task.family:
        return

    if teams % 2 and request.odd_team == "triangle":
        plans = list(_with_triangles(task, evening, derivation))
    else:
        plans = list(_in_twos(task, evening, derivation))
        if _ns_may_move(request):
            plans += [_side_by_side(each) for each in plans]
    title = "Barometer" if request.barometer else "Head to head"
    for plan in plans:
        draft = derivation.new_draft(task, plan, evening, title)
        name = draft.name
        if teams % 2:
            name += f", with a {request.odd_team}"
            if evening.rounds > 1:
                name += " in each round"
        yield replace(draft, plan=with_copies_together(plan, request.copies or 1), name=name)


def _in_twos(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Plan]:
    """Yield a round robin on a set for each round; and then on fewer boards, with less sharing."""
    request, teams = task.request, turnout(task.request)
    meetings = pairings.round_robin(range(teams + teams % 2))
    plan = pairings.head_to_head_plan(teams, pairings.repeat_rounds(meetings, evening.rounds))
    if derivation.stage == Stage.FORMULA:
        yield plan
    if request.barometer:
        return
    is_one_lap = evening.rounds <= lap_of(request) and not evening.ends
    if derivation.stage == Stage.FORMULA and is_one_lap and teams in PAIRS.turnouts:
        yield from _from_pairs_movements(task, evening)
    if derivation.stage == Stage.SMALL_MODEL:
        chosen = with_chosen_boards(plan, task, evening, derivation.effort)
        if chosen:
            yield chosen


def _with_triangles(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Plan]:
    if derivation.stage != Stage.SMALL_MODEL:
        return
    teams, laps = turnout(task.request), task.request.event.meetings
    rounds = rounds_with_triangles(teams, evening.rounds, laps, derivation.effort)
    if len(rounds) < evening.rounds:
        return
    plan = pairings.head_to_head_plan(teams, rounds)
    yield plan
    if chosen := with_chosen_boards(plan, task, evening, derivation.effort):
        yield chosen


def _from_pairs_movements(task: DesignTask, evening: RoundLengths) -> Iterator[Plan]:
    """Yield a match for each table of a pairs movement, or of a Howell's first rounds."""
    teams, rounds = turnout(task.request), evening.rounds
    pairs = DesignTask(Request(pairs=teams, winners=1))
    sets = box_of(task.request) // min(evening.lengths)
    for whole in range(rounds, min(rounds + CUT_SHORT, lap_of(pairs.request)) + 1):
        problem = pairs.problem_for(RoundLengths((1,) * whole))
        for draft in catalogue_drafts(pairs, [problem], box=sets):
            plan = draft.plan._replace(rounds=draft.plan.rounds[:rounds])
            may_end = whole == rounds or (draft.family and draft.family.ns_move)
            if may_end and plan.rover is None and len(_seated(plan)) == teams:
                yield _at_home_tables(plan, teams)


def _seated(plan: Plan) -> list[int]:
    cells = (cell for tables in plan.played() for cell in tables.values())
    return sorted({each for cell in cells for each in (cell.ns, cell.ew)})


def _at_home_tables(pairs: Plan, teams: int) -> Plan:
    """Make each table of pairs a match, which is played at the two teams' own tables."""
    team = {pair: index for index, pair in enumerate(_seated(pairs))}
    matches, sets = [], []
    for tables in pairs.played():
        matches.append([(team[cell.ns], team[cell.ew]) for cell in tables.values()])
        sets.append({team[each]: c.set for c in tables.values() for each in (c.ns, c.ew)})
    plan = pairings.head_to_head_plan(teams, matches)
    return plan.changed(lambda r, table, cell: cell._replace(set=sets[r].get(table, 0)))


def _ns_may_move(request: Request) -> bool:
    """Say whether NS may leave their tables, so that a match can be played at two neighbours."""
    if request.stationary is None:
        return request.share_within is not None
    return request.stationary < turnout(request)


def _side_by_side(plan: Plan) -> Plan:
    """Move the two halves of each match to neighbouring tables."""
    rounds = []
    for tables in plan.played():
        firsts = [Cell(c.ns, c.ew, c.set) for c in tables.values() if c.ns < c.ew]
        rounds.append([half for cell in firsts for half in (cell, cell.switched())])
    return Plan(rounds)
