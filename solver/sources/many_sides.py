"""Howells for a match between three or more sides of pairs, in one session or several.

`solver/cpsat/standalone/side_howells.py` finds who meets whom, and on which boards. This module
chooses what to ask it for, and gives its answer tables and directions.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, gcd
from random import Random

from movesmith.models.entry_list import EntryList
from movesmith.models.evenings import lap_of
from movesmith.models.plan import Cell, Plan, with_copies, with_tables_exchanged
from movesmith.models.request import sides_of
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.cpsat.standalone.side_howells import Cycles, Sharing, first_rounds
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.sources.side_directions import with_each_set_evened
from movesmith.solver.tuning import TUNING


def howell_for_sides(
    task: DesignTask, entries: EntryList, evening: RoundLengths, effort: Effort
) -> Plan | None:
    """Return a plan with as little sharing as is quickly found, and then with the longest runs."""
    request, sessions = task.request, [each.rounds for each in evening.sessions]
    must_stay = Counter(row.side for row in entries.rows if row.stationary)
    every = (_cycles_for(task, must_stay, length) for length in _run_lengths(sessions))
    possible = [each for each in every if _may_serve(each, sessions, request.event.meetings)]
    for sharing in _ways_to_share(task, len(entries.rows) // 2, min(sessions)):
        for cycles in possible:
            if not effort.has_time():
                return None
            rounds = first_rounds(
                cycles, sessions, sharing, lap_of(request), request.event.meetings, effort.seed
            )
            if rounds:
                plan = _spelt_out(_with_directions(rounds, cycles, sessions, effort.seed), cycles)
                plan = _with_tables_kept(plan, cycles, must_stay)
                return with_copies(plan, request.copies or 1)
    return None


def _run_lengths(sessions: Sequence[int]) -> list[int]:
    """Return the lengths of run that fill every session, the longest first."""
    longest = gcd(*sessions)
    return [length for length in range(longest, 0, -1) if longest % length == 0]


def _cycles_for(task: DesignTask, must_stay: Counter[str], length: int) -> Cycles:
    """Put as many of each side into cycles as can be, of those who may move."""
    moving, staying = [], []
    for side, pairs in sides_of(task.request).items():
        in_cycles = (pairs - must_stay[side]) // length * length
        moving += [side] * in_cycles
        staying += [side] * (pairs - in_cycles)
    phantom = [""] * ((len(moving) + len(staying)) % 2)
    return Cycles(length, len(moving), (*moving, *staying, *phantom))


def _may_serve(cycles: Cycles, sessions: Sequence[int], meetings: int) -> bool:
    """Say whether those who stay have opponents enough, and the model is small enough to try."""
    moving, staying = cycles.sides[: cycles.moving], cycles.sides[cycles.moving :]
    for side in set(staying):
        opponents = len(moving) - moving.count(side)
        if opponents * meetings < sum(sessions) or opponents < staying.count(side):
            return False
    choices = len(cycles.couples()) * sum(rounds * rounds for rounds in sessions) // cycles.length
    return len(staying) <= len(moving) and choices <= TUNING.side_howell_choices


def _ways_to_share(task: DesignTask, tables: int, sets: int) -> Iterator[Sharing]:
    """Yield the least sharing that counting allows, and then one share more, which is easier."""
    copies = task.request.copies or 1
    crowd = ceil(tables / sets)
    if copies >= max(crowd, 2):
        yield Sharing(on_a_set=copies, needless_shares=tables)
        return
    yield Sharing(on_a_set=crowd, needless_shares=0)
    yield Sharing(on_a_set=max(crowd, 2), needless_shares=1)


def _with_directions(
    rounds: list[list[Cell]], cycles: Cycles, sessions: Sequence[int], seed: int
) -> list[list[Cell]]:
    """Seat the first rounds so that each side is NS as often as EW on every set, or within one.

    A table plays all of a cycle of sets in its run, so each cycle is evened as if it were one set.
    """
    random, length = Random(seed), cycles.length
    starts = [sum(sessions[:at]) for at, sets in enumerate(sessions) for _ in range(sets // length)]

    def on_its_cycle(run: int, _: int, cell: Cell) -> Cell:
        whole = cell._replace(set=(starts[run] + cell.set) // length)
        return whole.switched() if cell.ew >= cycles.moving or random.random() < 0.5 else whole

    plan = _plan(rounds, cycles).changed(on_its_cycle)
    plan = _with_leads_shared(with_each_set_evened(plan))
    return [
        [seated._replace(set=cell.set) for cell, seated in zip(*both, strict=True)]
        for both in zip(rounds, plan.rounds, strict=True)
    ]


def _with_leads_shared(plan: Plan) -> Plan:
    """Turn some sets round at every table, so that the odd NS seats go to different sides."""
    cells = [cell for tables in plan.played() for cell in tables.values()]
    so_far: Counter[str] = Counter()
    turned = set()
    for board_set in sorted({cell.set for cell in cells}):
        leads = Counter(plan.sides[cell.ns] for cell in cells if cell.set == board_set)
        leads.subtract(plan.sides[cell.ew] for cell in cells if cell.set == board_set)
        if sum(so_far[side] * lead for side, lead in leads.items()) > 0:
            turned.add(board_set)
            so_far.subtract(leads)
        else:
            so_far.update(leads)
    return plan.changed(lambda r, t, cell: cell.switched() if cell.set in turned else cell)


def _plan(rounds: list[list[Cell]], cycles: Cycles) -> Plan:
    sides = [side for side in cycles.sides if side]
    return Plan(rounds, phantom=len(sides) if len(sides) % 2 else None, sides=sides)


def _spelt_out(firsts: list[list[Cell]], cycles: Cycles) -> Plan:
    """Return every round. Tables that share come first, side by side, and a half table last."""
    rounds = []
    for cells in firsts:
        played = [cell for cell in cells if cycles.sides[cell.ns] and cycles.sides[cell.ew]]
        crowds = Counter(cell.set for cell in played)
        in_order = [cell for *_, cell in sorted((-crowds[c.set], c.set, c) for c in played)]
        in_order += [cell for cell in cells if cell not in played]
        rounds += [[cycles.later(c, steps) for c in in_order] for steps in range(cycles.length)]
    return _plan(rounds, cycles)


def _with_tables_kept(plan: Plan, cycles: Cycles, must_stay: Counter[str]) -> Plan:
    """Keep as many of each side as cannot move at their first tables, from one run to the next."""
    staying = range(cycles.moving, len(plan.sides))
    kept = []
    for side, pairs in must_stay.items():
        kept += [pair for pair in staying if plan.sides[pair] == side][:pairs]
    tables = [{pair: t for t, cell in enumerate(each) for pair in cell[:2]} for each in plan.rounds]
    moves = [{table_of[pair]: tables[0][pair] for pair in kept} for table_of in tables]
    return with_tables_exchanged(plan, moves)
