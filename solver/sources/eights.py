"""Teams of eight: each table of a movement for teams of four becomes two neighbours."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from movesmith.models.evenings import lap_of
from movesmith.models.limits import box_of
from movesmith.models.maximums import MOST_MEETINGS
from movesmith.models.plan import Cell, Plan, with_copies_together
from movesmith.models.request import turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import EIGHTS
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources.derivation import Derivation, Stage, adapted, simpler_task

# These say which of one team's pairs sit NS against which of the other's, at the two tables.
_STRAIGHT = (0, 2), (1, 3)
_CROSSED = (0, 3), (1, 2)
# A third and a fourth meeting need pairs to change direction, which only two teams alone can do.
# These are by the team that sits NS, and the meetings that there have been.
_TURNED = {
    (0, 2): ((0, 0), (1, 1)),
    (0, 3): ((0, 1), (1, 0)),
    (1, 2): ((2, 2), (3, 3)),
    (1, 3): ((2, 3), (3, 2)),
}


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    return task.request.event.team_size == 8


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield the drafts for teams of four, who have half of the copies and shares, doubled."""
    request, teams = task.request, turnout(task.request)
    copies, shares = request.copies or 1, request.max_shares
    if shares is not None:
        shares = max(shares - teams, 0) if copies == 1 else shares // 2
    # Where a match's four tables must stand close, teams may have to leave their own.
    may_move = request.event.head_to_head and request.share_within is not None
    in_fours, box = evening, box_of(request)
    # On one copy, a search for fours must leave each of its tables two boards to pass between.
    can_halve = min(evening.lengths) > 1 and not evening.mixed and request.odd_team != "triangle"
    if derivation.stage >= Stage.SEARCH and copies == 1 and can_halve:
        length = evening.lengths[0]
        in_fours = replace(evening, lengths=(length // 2,) * evening.rounds)
        box = max(box // length, 1) * (length // 2)
    fours = simpler_task(
        replace(task, locate=None),
        in_fours,
        team_size=None,
        max_boards=box,
        copies=max(copies // 2, 1),
        max_shares=shares,
        meetings=min(ceil(evening.rounds / lap_of(request)), MOST_MEETINGS),
        stationary=0 if may_move else None,
        spare_stationary=False,
    )
    for draft in derivation.of_simpler(fours, in_fours):
        plan = with_copies_together(_doubled(draft.plan, teams), copies)
        yield adapted(draft, plan, draft.name.replace(" teams", " teams of eight", 1))


def _doubled(fours: Plan, teams: int) -> Plan:
    """Make each table two. Team t's pairs are 4t to 4t + 3, and the first two of them sit NS."""
    met: Counter[tuple[int, int]] = Counter()
    nobody = teams * EIGHTS.units

    def tables(cell: Cell) -> list[Cell]:
        if fours.phantom in (cell.ns, cell.ew):
            return [Cell(nobody, nobody, 0)] * 2
        before = met[cell.ns, cell.ew] % (4 if teams == 2 else 2)
        met[cell.ns, cell.ew] += 1
        if cell.half:  # the second part of a triangle has the other half of this match
            met[cell.ew, cell.ns] += 1
        seats = _TURNED.get((cell.ns, before), _CROSSED if before % 2 else _STRAIGHT)
        ns, ew = cell.ns * EIGHTS.units, cell.ew * EIGHTS.units
        return [Cell(ns + one, ew + other, cell.set, half=cell.half) for one, other in seats]

    rounds = [[each for cell in cells for each in tables(cell)] for cells in fours.rounds]
    phantom = None if fours.phantom is None else nobody
    return Plan(rounds, fours.breaks, phantom=phantom, sides=fours.sides)
