"""One event's plan from another's."""

from collections import Counter
from itertools import cycle, islice

from movesmith.catalogue.pairings import head_to_head_plan
from movesmith.models.plan import Cell, Plan
from movesmith.models.shape import EIGHTS

# For each meeting of two teams of eight: each one's NS pairs, and the other's EW pairs whom they
# face. The last two need a team's pairs to change direction, which only two teams alone can do.
_STRAIGHT, _CROSSED = ((0, 2), (1, 3)), ((0, 3), (1, 2))
_TURNED = {(0, 2): ((0, 0), (1, 1)), (0, 3): ((0, 1), (1, 0))}
_TURNED |= {(1, 2): ((2, 2), (3, 3)), (1, 3): ((2, 3), (3, 2))}


def repeated(plan: Plan, rounds: int, *, turning: bool) -> Plan:
    """Lap after lap on new sets, so that a rematch is as far off as can be.

    If `turning`, pairs sit the other way in every second lap.
    """
    sets, lap = 1 + max(cell.set for cells in plan.rounds for cell in cells), len(plan.rounds)

    def later(index: int, _: int, cell: Cell) -> Cell:
        cell = cell._replace(set=cell.set + index // lap * sets)
        return cell.switched() if turning and index // lap % 2 else cell

    return plan._replace(rounds=list(islice(cycle(plan.rounds), rounds)), breaks=()).changed(later)


def mirrored(pairs: Plan, teams: int, *, side_by_side: bool) -> Plan:
    """Each table of pairs becomes a match: at the teams' own tables, or else at two neighbours."""
    played = [list(cells.values()) for cells in pairs.played()]
    present = sorted({each for cells in played for cell in cells for each in cell[:2]})
    number = {pair: team for team, pair in enumerate(present)}
    rounds = [[Cell(number[c.ns], number[c.ew], c.set) for c in cells] for cells in played]
    if side_by_side:
        return Plan([[half for c in cells for half in (c, c.switched())] for cells in rounds])
    sets = [{team: cell.set for cell in cells for team in cell[:2]} for cells in rounds]
    plan = head_to_head_plan(teams, ([cell[:2] for cell in cells] for cells in rounds))
    return plan.changed(lambda r, t, cell: cell._replace(set=sets[r].get(t, 0)))


def doubled(fours: Plan, teams: int) -> Plan:
    """Each table becomes two. Team t's pairs are 4t to 4t + 3, and the first two sit NS."""
    met: Counter[tuple[int, int]] = Counter()
    nobody = teams * EIGHTS.units

    def tables(cell: Cell) -> list[Cell]:
        if fours.phantom in cell[:2]:
            return [Cell(nobody, nobody, 0)] * 2
        before = met[cell[:2]] % (4 if teams == 2 else 2)
        met[cell[:2]] += 1
        seats = _TURNED.get((cell.ns, before), _CROSSED if before % 2 else _STRAIGHT)
        ns, ew = (team * EIGHTS.units for team in cell[:2])
        return [Cell(ns + one, ew + other, cell.set) for one, other in seats]

    rounds = [[each for cell in cells for each in tables(cell)] for cells in fours.rounds]
    return Plan(rounds, fours.breaks, phantom=None if fours.phantom is None else nobody)
