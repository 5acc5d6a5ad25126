"""Choose boards with CP-SAT for a plan whose meetings are settled, one session at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from movesmith.models.check.limits import DISTANCE_CHECKS
from movesmith.models.limits import Limits, box_of, distances_of
from movesmith.models.maximums import MOST_MEETINGS
from movesmith.models.plan import (
    Cell,
    Plan,
    movement_from_plan,
    session_plans,
    with_sets_by_session,
)
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.room import placed_in_room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import shape_for
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.tuning import TUNING

if TYPE_CHECKING:
    from movesmith.solver.cpsat.existing.complete_plan import PartialPlan, TieKey


class BoardRules(NamedTuple):
    """These are the terms of one try at choosing a session's boards."""

    sets: int
    shares: int | None  # the most in a round
    regular: bool = False  # all the boards move alike
    two_to_a_set: bool = True
    as_suggested: bool = False  # each table has the set that the plan suggests


def with_boards_for_the_room(
    plan: Plan, task: DesignTask, evening: RoundLengths, effort: Effort
) -> Iterator[Plan]:
    """Yield the plan with boards that suit the room as it is numbered, and then with the plainest.

    Renumbering the tables may fit the plainest to the room. Nothing else can mend a long walk.
    """
    tries = [(replace(task, locate=None), effort)]
    limits_the_boards = set(distances_of(task.request)) - {"max_walk"}
    if task.locate and limits_the_boards and _has_short_walks(plan, task, evening):
        tries.insert(0, (task, effort.part(0.5)))
    for each, its_effort in tries:
        if chosen := with_chosen_boards(plan, each, evening, its_effort):
            yield chosen


def _has_short_walks(plan: Plan, task: DesignTask, evening: RoundLengths) -> bool:
    """Say whether the plan's pairs keep to any limit on walks, with the tables as they are."""
    longest = task.request.max_walk
    if longest is None:
        return True
    movement = movement_from_plan(plan, evening, name="", shape=shape_for(kind_of(task.request)))
    movement = placed_in_room(movement, task.locate)
    return not any(DISTANCE_CHECKS["max_walk"](movement, longest, task.request))


def with_chosen_boards(
    plan: Plan, task: DesignTask, evening: RoundLengths, effort: Effort
) -> Plan | None:
    """Return the plan with the best boards that can quickly be found, if any can."""
    from movesmith.solver.cpsat.existing.complete_plan import complete_plan

    rounds: list[list[Cell]] = []
    first_try = 0
    for part, session in zip(session_plans(plan, evening), evening.sessions, strict=True):
        tries = [e for e in _tries(part, task.request, session) if e.sets >= session.rounds]
        # The first tries are the hardest, and must leave time for the last and for later sessions.
        for_the_best = effort.part(TUNING.choosing_best_share / len(evening.sessions))
        for index in range(max(min(first_try, len(tries) - 1), 0), len(tries)):
            is_nearly_last = index >= len(tries) - 2
            budget = TUNING.long_choice_budget if is_nearly_last else TUNING.short_choice_budget
            its_effort = effort if is_nearly_last else for_the_best
            if not its_effort.has_time():
                continue
            choices = _choices(part, task, session, tries[index])
            if found := complete_plan(choices, budget, its_effort.runner(), effort.seed):
                rounds += map(list, found.rounds)
                # Many sessions are much alike, so each starts from what did for the one before.
                if len(evening.sessions) > 2:
                    first_try = index
                break
        else:
            return None
    return with_sets_by_session(plan._replace(rounds=rounds), evening)


def with_boards_going_down(
    plan: Plan, task: DesignTask, session: RoundLengths, sets: int, effort: Effort
) -> Plan | None:
    """Return one session of pairs in which the boards go down one table, and nobody shares.

    Each meeting is put at the table that has its boards, so the pairs need cards.
    """
    from movesmith.solver.cpsat.existing.complete_plan import complete_plan

    tables = len(plan.rounds[0])
    anywhere = _choices(plan._replace(phantom=None), task, session, BoardRules(sets, 0))
    on_tables: dict[tuple[int, int], Sequence[Cell]] = {
        (r, t): [each for each in cells if (each.set - r) % sets < tables]
        for (r, t), cells in anywhere.choices.items()
    }
    choices = replace(anywhere, choices=on_tables)
    found = complete_plan(choices, TUNING.short_choice_budget, effort.runner(), effort.seed)
    if not found:
        return None
    rounds = []
    for r, cells in enumerate(found.rounds):
        on_set = {cell.set: cell for cell in cells}
        rounds.append([on_set[(table + r) % sets] for table in range(tables)])
    return plan._replace(rounds=rounds)


def limits_on_each_seating(task: DesignTask, evening: RoundLengths) -> Limits:
    """Return the limits that such a choice must keep. Wishes are met later, by renumbering."""
    request = task.request
    distances: dict[str, Any] = distances_of(request) if task.locate else {}
    return Limits(
        copies=request.copies or 1,
        max_shares=request.max_shares,
        meetings=MOST_MEETINGS,  # the choices on offer see to them
        fresh_boards=request.fresh_boards and bool(evening.breaks),
        **distances,
    )


def _tries(plan: Plan, request: Request, session: RoundLengths) -> Iterator[BoardRules]:
    """Yield the least sharing first; then boards that all move alike, and the fewest of them."""
    played, copies = plan.played(), request.copies or 1
    tables = max(map(len, played))
    fewest_sets = max(session.rounds, ceil(tables / copies))
    most_sets = box_of(request) // max(session.lengths)
    lacking = max(tables - most_sets * copies, 0)
    for_teams = shape_asked(request).has_matches
    must_share = for_teams and any(map(_is_head_to_head, played))

    regular = [n for n in range(session.rounds, most_sets + 1) if _regular_move(request, n)]
    for sets in regular:
        if sets < fewest_sets:
            continue
        if for_teams:
            yield BoardRules(sets, None if must_share else 0, regular=True)
        elif sets <= fewest_sets + TUNING.spare_sets:
            if sets == fewest_sets:
                yield BoardRules(sets, 0, as_suggested=True)
            yield BoardRules(sets, 0, regular=True)
            yield BoardRules(sets, 1, regular=True)
    if not (must_share or lacking):
        yield BoardRules(min(most_sets, fewest_sets + TUNING.spare_sets + 1), 0)
    if regular:
        if regular[-1] < fewest_sets:
            yield BoardRules(regular[-1], tables - regular[-1] * copies, regular=True)
        yield BoardRules(regular[-1], None, regular=True)
    if not must_share:
        yield BoardRules(most_sets, lacking + 1)
        yield BoardRules(most_sets, lacking + 3)
    if tables <= 2 * copies * most_sets:
        yield BoardRules(most_sets, None)
    yield BoardRules(most_sets, None, two_to_a_set=False)


def _is_head_to_head(cells: dict[int, Cell]) -> bool:
    """Say whether every match of a round is played in it, so that it shares whatever its boards."""
    return all(cells.get(c.ew, c).ew == c.ns for c in cells.values() if not c.half)


def _choices(
    plan: Plan, task: DesignTask, session: RoundLengths, rules: BoardRules
) -> "PartialPlan":
    from movesmith.solver.cpsat.existing.complete_plan import PartialPlan

    def offered(cell: Cell) -> list[Cell]:
        sets = [cell.set % rules.sets] if rules.as_suggested else range(rules.sets)
        return [cell._replace(set=each, half=min(cell.half, 1)) for each in sets]

    request = task.request
    allowed = (each for each in (rules.shares, request.max_shares) if each is not None)
    return PartialPlan(
        plan,
        {(r, t): offered(c) for r, cells in enumerate(plan.played()) for t, c in cells.items()},
        session,
        kind_of(request),
        replace(limits_on_each_seating(task, session), max_shares=min(allowed, default=None)),
        task.locate,
        on_a_set=2 * (request.copies or 1) if rules.two_to_a_set else None,
        tie=_regular_move(request, rules.sets) if rules.regular else None,
    )


def _regular_move(request: Request, sets: int) -> "TieKey | None":
    """Return what ties cells together so that so many sets all move alike, if they can.

    Each table of pairs plays the sets in order. Teams' sets run up the tables, once or more.
    """
    if not shape_asked(request).has_matches:
        return lambda r, t, cell: (t, (cell.set - r) % sets)
    if turnout(request) % sets == 0:
        return lambda r, t, cell: (r, (cell.set - t) % sets)
    return None
