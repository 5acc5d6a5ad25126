"""Head-to-head teams, in which both halves of every match are played in the same round."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from movesmith.catalogue import pairings
from movesmith.models.evenings import lap_of, rounds_with_an_odd_team
from movesmith.models.limits import box_of, distances_of
from movesmith.models.plan import Cell, Plan, with_copies_together
from movesmith.models.request import Request, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources import team_sessions
from movesmith.solver.sources.catalogue import catalogue_drafts
from movesmith.solver.sources.choose_boards import with_boards_for_the_room
from movesmith.solver.sources.derivation import Derivation, Stage
from movesmith.solver.sources.drafting import lap_keeping_apart
from movesmith.solver.sources.draw_for_room import draw_for_room
from movesmith.solver.swiss.pairing import rounds_with_triangles

CUT_SHORT = 2  # rounds, that a Howell may lose


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    """Teams also play head to head in a league, and where one is left over in every round."""
    request = task.request
    if _is_a_league(task, evening):
        return True
    odd_rounds = rounds_with_an_odd_team(evening, request)
    return request.event.head_to_head or len(odd_rounds) == evening.rounds


def _is_a_league(task: DesignTask, evening: RoundLengths) -> bool:
    is_a_season = evening.rounds == len(evening.sessions) > 1
    return is_a_season and task.request.event.shape.has_matches and not task.family


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield round robins. The checker passes a known movement too, if it is head to head."""
    request, teams = task.request, turnout(task.request)
    may_be_known = (task.family or task.library) and teams > 2
    if may_be_known and derivation.stage == Stage.FORMULA:
        yield from (e for e in derivation.of_plain(task, evening) if task.family or e.own)
    if task.family:
        if evening.ends and not request.event.head_to_head:
            yield from team_sessions.drafts(task, evening, derivation)
        return

    has_triangles = teams % 2 and request.odd_team == "triangle"
    if has_triangles:
        plans = _with_triangles(task, evening, derivation)
    else:
        plans = _in_twos(task, evening, derivation)
        if _ns_may_move(request):
            plans = (each for plan in plans for each in (plan, _side_by_side(plan)))
        # Teams keep their own tables all season only where a limit or a wish calls for that.
        if _is_a_league(task, evening) and derivation.stage == Stage.FORMULA:
            league = pairings.league_plan(teams, _lap(request, evening), evening.rounds)
            plans = chain([league], plans)
    if derivation.stage == Stage.SMALL_MODEL and task.locate and distances_of(request):
        drawn = _drawn_for_the_room(task, evening, derivation)
        # A draw with triangles has no pattern that renumbering could fit to a limit on walks.
        is_drawn_first = has_triangles and request.max_walk is not None
        plans = chain(drawn, plans) if is_drawn_first else chain(plans, drawn)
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
    rounds = pairings.repeat_rounds(_lap(request, evening), evening.rounds)
    plan = pairings.head_to_head_plan(teams, rounds)
    if derivation.stage == Stage.FORMULA:
        yield plan
    if request.barometer:
        return
    is_one_lap = evening.rounds <= lap_of(request) and not evening.ends
    if derivation.stage == Stage.FORMULA and is_one_lap and teams in PAIRS.turnouts:
        yield from _from_pairs_movements(task, evening)
    if derivation.stage == Stage.SMALL_MODEL:
        anywhere = replace(task, locate=None) if _ns_may_move(request) else task
        yield from with_boards_for_the_room(plan, anywhere, evening, derivation.effort)


def _lap(request: Request, evening: RoundLengths) -> list[pairings.Meetings]:
    teams = turnout(request)
    whole_lap = pairings.round_robin(range(teams + teams % 2))
    return lap_keeping_apart(whole_lap, request, evening.rounds)


def _drawn_for_the_room(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Plan]:
    """Yield a draw that is made for the room, unless a round robin has fitted it."""
    if derivation.has_an_answer_for(evening):
        return
    plan = draw_for_room(task, evening, derivation.effort)
    if not plan:
        return
    yield plan
    if not task.request.barometer:
        yield from with_boards_for_the_room(plan, task, evening, derivation.effort)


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
    yield from with_boards_for_the_room(plan, task, evening, derivation.effort)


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
                yield at_home_tables(plan, teams)


def _seated(plan: Plan) -> list[int]:
    cells = (cell for tables in plan.played() for cell in tables.values())
    return sorted({each for cell in cells for each in (cell.ns, cell.ew)})


def at_home_tables(pairs: Plan, teams: int) -> Plan:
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
    """Move the two halves of each match to neighbouring tables.

    The matches are in the order of the circle method, so that in a round robin each team moves only
    to the next two tables.
    """
    teams = len(plan.rounds[0])
    ring = teams - 1 + teams % 2  # all but the team, or the phantom, that the others go round

    def place(cell: Cell) -> int:
        if cell.ew == ring:
            return 0
        half_way = (cell.ew - cell.ns) * (ring + 1) // 2 % ring
        return min(half_way, ring - half_way)

    rounds = []
    for tables in plan.played():
        firsts = sorted((Cell(*c[:3]) for c in tables.values() if c.ns < c.ew), key=place)
        rounds.append([half for cell in firsts for half in (cell, cell.switched())])
    return Plan(rounds)
