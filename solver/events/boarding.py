"""Boards for meetings that are settled, a session at a time, each from one box."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from movesmith.models.limits import Limits, box_of, distances_of
from movesmith.models.maximums import MOST_MEETINGS
from movesmith.models.movement import A_SESSION
from movesmith.models.plan import Cell, Plan
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

if TYPE_CHECKING:
    from movesmith.solver.cpsat.existing.complete_plan import PartialPlan, TieKey

BRIEFLY, AT_LENGTH = 0.15, 1.5  # budgets for CP-SAT
SPARE_SETS = 3  # beyond the fewest, that are tried for the sake of a regular move


def in_sessions(plan: Plan, evening: RoundLengths) -> Plan:
    """With sets of its own for each session, numbered as a `PartialPlan` has them."""
    used: list[set[int]] = [set() for _ in evening.sessions]
    for index, cells in enumerate(plan.played()):
        used[evening.session_of(index)].update(cell.set for cell in cells.values())
    numbers = [{old: new for new, old in enumerate(sorted(each))} for each in used]

    def moved(index: int, _: int, cell: Cell) -> Cell:
        session = evening.session_of(index)
        return cell._replace(set=session * A_SESSION + numbers[session].get(cell.set, 0))

    set_out = [numbers[0][each] for each in plan.set_out if each in numbers[0]]
    return plan.changed(moved)._replace(set_out=set_out * (len(set_out) == len(plan.set_out)))


def limits_for(task: DesignTask, evening: RoundLengths) -> Limits:
    """Those that bear on each seating. Wishes are met afterwards, by renumbering."""
    request = task.request
    return Limits(
        copies=request.copies or 1,
        max_shares=request.max_shares,
        meetings=MOST_MEETINGS,  # the choices see to them
        fresh_boards=request.fresh_boards and bool(evening.breaks),
        **distances_of(request) if task.locate else {},  # type: ignore[arg-type]
    )


def boarded(plan: Plan, task: DesignTask, evening: RoundLengths, effort: Effort) -> Plan | None:
    from movesmith.solver.cpsat.existing.complete_plan import complete_plan

    rounds: list[list[Cell]] = []
    spans, tried = pairwise((0, *evening.ends, evening.rounds)), 0
    for (start, stop), session in zip(spans, evening.sessions, strict=True):
        part = plan._replace(rounds=plan.rounds[start:stop])
        rungs = [
            each for each in _rungs(part, task.request, session) if each.sets >= session.rounds
        ]
        # Many sessions are much alike, so each goes on from what did for the last.
        for at in range(len(rungs))[min(tried, len(rungs) - 1) * (len(evening.ends) > 1) :]:
            budget = BRIEFLY if rungs[at + 2 :] else AT_LENGTH
            if found := complete_plan(
                _menu(part, task, session, rungs[at]), budget, effort.runner(), effort.seed
            ):
                rounds, tried = [*rounds, *map(list, found.rounds)], at
                break
        else:
            return None
    return in_sessions(plan._replace(rounds=rounds), evening)


def with_boards_in_order(plan: Plan, evening: RoundLengths) -> Plan:
    """Renumber each session's tables by their first sets, so that the boards go down the room."""
    firsts = (plan.played()[start] for start in (0, *evening.ends))
    tables = range(len(plan.rounds[0]))
    orders = [sorted(tables, key=lambda t: e[t].set if t in e else inf) for e in firsts]
    rounds = enumerate(plan.rounds)
    return plan._replace(rounds=[[c[t] for t in orders[evening.session_of(r)]] for r, c in rounds])


class Rung(NamedTuple):
    """One way to board a session."""

    sets: int
    shares: int | None  # the most in a round
    regular: bool = False  # all the boards move alike
    two_to_a_set: bool = True
    as_suggested: bool = False


def _rungs(plan: Plan, request: Request, session: RoundLengths) -> Iterator[Rung]:
    """The least sharing first; then boards that all move alike, and the fewest of them."""
    played, copies = plan.played(), request.copies or 1
    tables, most = max(map(len, played)), box_of(request) // max(session.lengths)
    for_teams = shape_asked(request).has_matches
    # A round of head-to-head matches shares, whatever its boards.
    shares = for_teams and any(
        all(cells.get(c.ew, c).ew == c.ns for c in cells.values() if not c.half) for cells in played
    )
    fewest, short = max(session.rounds, -(-tables // copies)), max(tables - most * copies, 0)
    regular = [sets for sets in range(session.rounds, most + 1) if _tie(request, sets)]
    for sets in (each for each in regular if each >= fewest):
        if for_teams:
            yield Rung(sets, None if shares else 0, regular=True)
        elif sets <= fewest + SPARE_SETS:
            yield from [Rung(sets, 0, as_suggested=True)] * (sets == fewest)
            yield from (Rung(sets, each, regular=True) for each in (0, 1))
    if not (shares or short):
        yield Rung(min(most, fewest + SPARE_SETS + 1), 0)
    for sets in regular[-1:]:
        yield from [Rung(sets, tables - sets * copies, regular=True)] * (sets < fewest)
        yield Rung(sets, None, regular=True)
    yield from (Rung(most, short + more) for more in (1, 3) if not shares)
    yield from [Rung(most, None)] * (tables <= 2 * copies * most)
    yield Rung(most, None, two_to_a_set=False)


def _menu(plan: Plan, task: DesignTask, session: RoundLengths, rung: Rung) -> "PartialPlan":
    from movesmith.solver.cpsat.existing.complete_plan import PartialPlan

    def offered(cell: Cell) -> list[Cell]:
        sets = [cell.set % rung.sets] if rung.as_suggested else range(rung.sets)
        return [cell._replace(set=each, half=min(cell.half, 1)) for each in sets]

    request = task.request
    allowed = (each for each in (rung.shares, request.max_shares) if each is not None)
    return PartialPlan(
        plan,
        {(r, t): offered(c) for r, cells in enumerate(plan.played()) for t, c in cells.items()},
        session,
        kind_of(request),
        replace(limits_for(task, session), max_shares=min(allowed, default=None)),
        task.locate,
        on_a_set=2 * (request.copies or 1) if rung.two_to_a_set else None,
        tie=_tie(request, rung.sets) if rung.regular else None,
    )


def _tie(request: Request, sets: int) -> "TieKey | None":
    """Pairs' tables play the sets in order. Teams' sets run up the tables, once or more."""
    if not shape_asked(request).has_matches:
        return lambda r, t, cell: (t, (cell.set - r) % sets)
    if turnout(request) % sets == 0:
        return lambda r, t, cell: (r, (cell.set - t) % sets)
    return None
