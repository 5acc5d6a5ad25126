"""The schedule as a grid of rounds by tables, with what is wrong or new marked in its cells."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from movesmith._web.movement_view import Shown
from movesmith.models.movement import Finding, Movement, Seating

GridPlace = tuple[int, int, int]  # section, round, table


@dataclass
class GridCell:
    seatings: list[Seating] = field(default_factory=list)
    faults: list[int] = field(default_factory=list)  # their numbers in the list, from 1
    warned: bool = False
    changed: bool = False


class Grid:
    def __init__(self, shown: Shown, before: Movement | None = None) -> None:
        cells: dict[GridPlace, GridCell] = defaultdict(GridCell)
        for seating in shown.movement.seatings:
            cells[_seat(seating)].seatings.append(seating)
        for number, fault in enumerate(shown.report.faults, 1):
            for where in _places_of(fault):
                cells[where].faults.append(number)
        for where in filter(None, map(place_of, shown.report.warnings)):
            cells[where].warned = True
        for seating in {*before.seatings} ^ {*shown.movement.seatings} if before else ():
            cells[_seat(seating)].changed = True
        self.cells = dict(cells)
        self.tables: dict[int, list[int]] = {}  # by section
        for section, table in sorted({(section, table) for section, _, table in cells}):
            self.tables.setdefault(section, []).append(table)

    @property
    def worst(self) -> list[GridPlace]:
        """The cell that is in more faults than any other, if there is one."""
        most = max(len(cell.faults) for cell in self.cells.values())
        cells = [where for where, cell in self.cells.items() if len(cell.faults) == most > 0]
        return cells if len(cells) == 1 else []


def place_of(finding: Finding) -> GridPlace | None:
    if finding.round and finding.table:
        return finding.section or 1, finding.round, finding.table
    return None


def _places_of(fault: Finding) -> set[GridPlace]:
    """Both ends of a clash, as either may be the slip."""
    other = replace(fault, round=fault.other_round, table=fault.other_table)
    return {where for where in map(place_of, (fault, other)) if where}


def _seat(seating: Seating) -> GridPlace:
    return seating.section, seating.round, seating.table
