"""The schedule as a grid of rounds by tables, with what is wrong or new marked in its cells."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from movesmith._web.movement_view import MovementView
from movesmith.models.movement import Finding, Movement, Seating

CellKey = tuple[int, int, int]  # section, round, table


@dataclass
class Cell:
    """A Cell is one table in one round. In a triangle it has two seatings."""

    seatings: list[Seating] = field(default_factory=list)
    faults: list[int] = field(default_factory=list)  # their numbers in the list, from 1
    warned: bool = False
    changed: bool = False

    @property
    def mark(self) -> str:
        """Return the most serious thing to be marked here, which is also the cell's style."""
        if self.faults:
            return "fault"
        if self.changed:
            return "changed"
        return "warning" if self.warned else ""


class ScheduleGrid:
    """A ScheduleGrid has a movement's cells. Given the movement `before`, it marks what changed."""

    def __init__(self, view: MovementView, before: Movement | None = None) -> None:
        cells: dict[CellKey, Cell] = defaultdict(Cell)
        for seating in view.movement.seatings:
            cells[_cell_of_seating(seating)].seatings.append(seating)
        for number, fault in enumerate(view.report.faults, 1):
            for key in _cells_of_fault(fault):
                cells[key].faults.append(number)
        for warning in view.report.warnings:
            if warned := cell_of(warning):
                cells[warned].warned = True
        if before:
            for seating in set(before.seatings) ^ set(view.movement.seatings):
                cells[_cell_of_seating(seating)].changed = True
        self.cells = dict(cells)
        self.tables: dict[int, list[int]] = {}  # by section
        for section, table in sorted({(section, table) for section, _, table in cells}):
            self.tables.setdefault(section, []).append(table)

    @property
    def worst(self) -> CellKey | None:
        """Return the cell that is in more faults than any other, if there is one."""
        most = max(len(cell.faults) for cell in self.cells.values())
        keys = [key for key, cell in self.cells.items() if len(cell.faults) == most]
        return keys[0] if most and len(keys) == 1 else None


def cell_of(finding: Finding) -> CellKey | None:
    if finding.round and finding.table:
        return finding.section or 1, finding.round, finding.table
    return None


def _cells_of_fault(fault: Finding) -> set[CellKey]:
    """Return both ends of a clash, as either may be the slip."""
    other_end = replace(fault, round=fault.other_round, table=fault.other_table)
    return {key for key in (cell_of(fault), cell_of(other_end)) if key}


def _cell_of_seating(seating: Seating) -> CellKey:
    return seating.section, seating.round, seating.table
