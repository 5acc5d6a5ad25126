"""The model for a plan that is partly settled: one of a few cells for each table in each round."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from ortools.sat.python import cp_model

from movesmith.models.limits import Limits
from movesmith.models.movement import A_SESSION, Movement, Seating
from movesmith.models.plan import Cell, Plan
from movesmith.models.room import Locate, placed
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import Kind
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.list_model import ListModel, Requirements
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.cpsat.task import Result, Task

TieKey = Callable[[int, int, Cell], Hashable]  # of a round, a table and a cell


@dataclass(frozen=True)
class PartialPlan:
    """A session's sets are numbered from a multiple of A_SESSION."""

    frame: Plan  # which keeps its cell wherever there is no choice
    choices: dict[tuple[int, int], Sequence[Cell]]  # by round and table
    evening: RoundLengths
    kind: Kind
    limits: Limits
    locate: Locate | None = None
    on_a_set: int | None = None  # the most tables at once
    tie: TieKey | None = None  # cells with one value of it are taken together


class CompletionTask(Task):
    def __init__(self, menu: PartialPlan, budget: float, seed: int) -> None:
        super().__init__(budget, seed)
        self.menu = menu
        self.offers = [(*place, cell) for place, cells in menu.choices.items() for cell in cells]

    def _seating(self, index: int, table: int, cell: Cell) -> Seating:
        lengths = self.menu.evening.lengths
        first, span = cell.set % A_SESSION * max(lengths) + 1, cell.span(lengths[index])
        return Seating(
            round=index + 1,
            session=self.menu.evening.session_of(index) + 1,
            table=table + 1,
            part=min(cell.half, 1),
            ns=cell.ns + 1,
            ew=cell.ew + 1,
            first_board=first + span[0],
            last_board=first + span[-1],
        )

    def build(self) -> cp_model.CpModel:
        menu, seatings = self.menu, [self._seating(*each) for each in self.offers]
        # In a triangle each team is at the table with its number.
        mirrors = [replace(s, part=2, table=s.ew, ns=s.ew, ew=s.ns) for s in seatings if s.part]
        some = tuple({(s.round, s.table): s for s in seatings}.values())
        outline = Movement(kind=menu.kind, seatings=some, breaks=menu.evening.breaks)
        ground = Requirements(placed(outline, menu.locate), menu.limits)
        model = ListModel(ground, [*seatings, *mirrors], pause=self.pause)
        self._literals = [literal for _, literal in model.chosen]
        places, crowds = defaultdict(list), defaultdict(list)
        ties: dict[Hashable, cp_model.IntVar] = {}
        seconds = iter(self._literals[len(seatings) :])
        for (index, table, cell), literal in zip(self.offers, self._literals, strict=False):
            places[index, table].append(literal)
            crowds[index, cell.set].append(literal)
            if cell.half:
                model.cp.add(literal == next(seconds))
            if menu.tie:
                leader = ties.setdefault(menu.tie(index, table, cell), literal)
                model.cp.add_implication(leader, literal)
                model.cp.add_implication(literal, leader)
        for literals in places.values():
            model.cp.add_exactly_one(literals)
        for literals in crowds.values() if menu.on_a_set else ():
            model.cp.add(sum(literals) <= (menu.on_a_set or 0))
        add_constraints(model)
        return model.cp

    def found(self, work: float, *, optimal: bool) -> Result:
        taken = zip(self.offers, map(self.solver.value, self._literals), strict=False)
        cells = {(index, table): cell for (index, table, cell), is_taken in taken if is_taken}
        plan = self.menu.frame.changed(lambda r, t, cell: cells.get((r, t), cell))
        return Result("found", plan, work)


def complete_plan(menu: PartialPlan, budget: float, runner: Runner, seed: int) -> Plan | None:
    """None proves nothing: a menu is only some of what might be played."""
    if not (all(menu.choices.values()) and runner.has_time()):
        return None
    runner.doing = "choosing boards and opponents"
    try:
        ((_, result),) = runner.run([CompletionTask(menu, budget, seed)])
    except OutOfTimeError:
        return None
    return result.plan
