"""The last resort for wishes and rooms: a small evening, chosen table by table around them.

Every other source makes a movement for the full field, which is then renumbered and has the absent
struck out. This one seats the entrants by their own numbers, and so also finds what only an absence
or an odd wish makes possible. Its movements have no pattern, and its failure proves nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations, product

from movesmith.models.evenings import rounds_with_an_odd_team
from movesmith.models.limits import box_of, wishes_as_limits, wishes_of
from movesmith.models.movement import SESSION_OFFSET
from movesmith.models.plan import Cell, Plan, with_copies, with_sets_by_session
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.bounds.wishes import absent_by_round
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem
from movesmith.solver.sources.choose_boards import limits_on_each_seating
from movesmith.solver.sources.source import Cost, Loop, Source
from movesmith.solver.tuning import TUNING

Meetings = list[tuple[int, int]]  # NS and EW


def applies(task: DesignTask) -> bool:
    """Say whether any of the task's evenings is small enough."""
    meetings = _meetings_by_table(task.request)
    return any(_is_small(task.request, each, meetings) for each in task.evenings)


def _drafts(loop: Loop) -> Iterator[Draft]:
    """Try the best of the evenings that are small enough, and then those with fewest rounds."""
    task = loop.task
    meetings = _meetings_by_table(task.request)
    by_rounds: dict[int, Problem] = {}
    for problem in task.problems_despite_absences:
        if _is_small(task.request, problem.evening, meetings):
            by_rounds.setdefault(problem.rounds, problem)
    order = dict.fromkeys([*islice(by_rounds, 1), *sorted(by_rounds)])
    for rounds in order:
        if loop.best() or not loop.effort.has_time():
            return
        problem, effort = by_rounds[rounds], loop.effort.part(TUNING.table_by_table_try_share)
        if plan := _plan_for(task, problem, meetings, effort):
            name = f"New movement for {turnout(task.request)} {problem.shape.plural}"
            winners = problem.shape.winners
            yield Draft(plan, problem.evening, name, "search", winners=winners, as_wished=True)


SOURCE = Source(Cost.LAST_RESORT, _drafts)


def _meetings_by_table(request: Request) -> list[Meetings]:
    """Return who may meet at each table. Entrants count from 0, and a second line follows."""
    shape, entrants = shape_asked(request), turnout(request)
    tables = shape.tables_for(entrants)
    if shape.winners == 2:
        # The line with the half table is the one whose last pair nobody names.
        last_ns_is_named = any(w[1:] == ("NS", tables) for e in wishes_of(request) for w in e.who)
        ns_pairs = tables if last_ns_is_named else entrants - tables
        lines = product(range(ns_pairs), range(tables, tables + entrants - ns_pairs))
        return [list(lines)] * tables
    if not shape.home_tables:
        return [list(combinations(range(entrants), 2))] * (entrants // 2)
    homes = _home_tables(request)
    if homes is None:
        return [list(permutations(range(entrants), 2))] * tables
    return [[(ns, ew) for ew in range(entrants) if ew != ns] for ns in homes]


def _home_tables(request: Request) -> list[int] | None:
    """Return the team that sits NS at each table, unless one team has asked for two tables."""
    teams, stays = turnout(request), wishes_of(request, "stay")
    tables_of = {(each.who[0].number, each.table) for each in stays}
    if request.stationary is not None and len(dict(tables_of)) < len(tables_of):
        return None
    at_table: dict[int, int] = {}
    for wish in sorted(stays, key=lambda each: not each.who[0].line):
        if wish.who[0].number - 1 not in at_table.values():
            at_table.setdefault(wish.table - 1, wish.who[0].number - 1)
    for team in range(teams):
        if team not in at_table.values():
            at_table.setdefault(team, team)
    others = (team for team in range(teams) if team not in at_table.values())
    return [at_table[table] if table in at_table else next(others) for table in range(teams)]


def _sets(request: Request, session: RoundLengths, tables: int) -> range:
    """Return the sets on offer. Pairs have few, so that their results can be compared."""
    wanted = max(session.rounds, tables)
    if shape_asked(request).has_matches or request.fresh_boards:
        wanted *= 2
    return range(min(wanted, box_of(request) // max(session.lengths)))


def _is_small(request: Request, evening: RoundLengths, meetings: Sequence[Meetings]) -> bool:
    if request.odd_team == "triangle" and rounds_with_an_odd_team(evening, request):
        return False
    sets = _sets(request, evening.longest, len(meetings))
    cells = evening.rounds * sum(map(len, meetings)) * len(sets)
    return evening.rounds > 1 and 0 < cells <= TUNING.table_by_table_most_cells


def _most_idle(problem: Problem, tables: int) -> int:
    """Count the seatings that absences, byes and a half table would cost any other movement."""
    request, evening = problem.request, problem.evening
    assert request
    absences = sum(map(len, absent_by_round(problem).values()))
    if problem.shape.has_matches:
        return problem.shape.halves**2 * absences + len(rounds_with_an_odd_team(evening, request))
    return absences + (tables - turnout(request) // 2) * evening.rounds


def _plan_for(
    task: DesignTask, problem: Problem, meetings: Sequence[Meetings], effort: Effort
) -> Plan | None:
    from movesmith.solver.cpsat.existing.complete_plan import PartialPlan, complete_plan

    request, evening, tables = task.request, problem.evening, len(meetings)
    choices: dict[tuple[int, int], Sequence[Cell]] = {}
    for index, (table, possible) in product(range(evening.rounds), enumerate(meetings)):
        session = evening.session_of(index)
        sets = _sets(request, evening.sessions[session], tables)
        choices[index, table] = [
            Cell(*two, session * SESSION_OFFSET + each) for two in possible for each in sets
        ]

    nobody = turnout(request) + 1
    everybody = sorted({each for two in meetings[0] + meetings[-1] for each in two})
    numbers = {each: each % tables + 1 if request.winners == 2 else each + 1 for each in everybody}
    idle = [[Cell(nobody, nobody, 0)] * tables] * evening.rounds
    limits = replace(
        limits_on_each_seating(task, evening),
        meetings=request.event.meetings,
        head_to_head=request.head_to_head,
        barometer=request.barometer,
        stationary=request.stationary,
        spare_stationary=request.spare_stationary,
        max_sit_out=request.max_sit_out,
        **wishes_as_limits(wishes_of(request)),
    )
    partial = PartialPlan(
        Plan(idle, phantom=nobody, numbers=numbers),
        choices,
        evening,
        kind_of(request),
        limits,
        task.locate,
        winners=problem.shape.winners,
        most_idle=_most_idle(problem, tables),
        is_one_field=True,
    )
    plan = complete_plan(partial, TUNING.long_choice_budget, effort.runner(), effort.seed)
    if not plan or not all(plan.played()):
        return None
    return with_copies(with_sets_by_session(plan, evening), request.copies or 1)
