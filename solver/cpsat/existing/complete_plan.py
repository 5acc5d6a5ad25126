"""Complete a plan that is partly settled, by choosing one of a few cells for each open table."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from movesmith.models.limits import Limits
from movesmith.models.movement import SESSION_OFFSET, Movement, Seating
from movesmith.models.plan import Cell, Plan
from movesmith.models.room import Locate, placed_in_room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import Kind
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.list_model import ListModel, Requirements
from movesmith.solver.cpsat.or_tools import CpModel, IntVar
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.cpsat.search.attempts.base import connected_to
from movesmith.solver.cpsat.task import Result, Task

TieKey = Callable[[int, int, Cell], Hashable]  # given a round, a table and a cell


@dataclass(frozen=True)
class PartialPlan:
    """A PartialPlan is a plan with some choices left to make, and the limits on them.

    Each session's sets are numbered from a multiple of SESSION_OFFSET.
    """

    frame: Plan  # which keeps its cell wherever there is no choice
    choices: dict[tuple[int, int], Sequence[Cell]]  # by round and table
    evening: RoundLengths
    kind: Kind
    limits: Limits
    locate: Locate | None = None
    on_a_set: int | None = None  # the most tables at once
    tie: TieKey | None = None  # cells that have the same key are taken together, or not at all
    winners: int = 1  # with two, the frame has the pairs' numbers
    most_idle: int = 0  # so many choices may be left unmade, and as few are as can be
    is_one_field: bool = False  # a chain of meetings must link everybody


def complete_plan(partial: PartialPlan, budget: float, runner: Runner, seed: int) -> Plan | None:
    """Return a valid plan, if one is found.

    None proves nothing, since the choices are only some of what might be played.
    """
    runner.doing = "choosing boards and opponents"
    if not all(partial.choices.values()) or not runner.has_time():
        return None
    try:
        ((_, result),) = runner.run([CompletionTask(partial, budget, seed)])
    except OutOfTimeError:
        return None
    return result.plan


class CompletionTask(Task):
    """A CompletionTask offers each of a partial plan's cells to the list model, as a seating."""

    def __init__(self, partial: PartialPlan, budget: float, seed: int) -> None:
        super().__init__(budget, seed)
        self.partial = partial
        self._options = [
            (in_round, table, cell)
            for (in_round, table), cells in partial.choices.items()
            for cell in cells
        ]

    def build(self) -> CpModel:
        seatings = [self._seating(*option) for option in self._options]
        # In a triangle each team is at the table with its number.
        second_parts = [
            replace(first, part=2, table=first.ew, ns=first.ew, ew=first.ns)
            for first in seatings
            if first.part
        ]
        offered = [*seatings, *second_parts]
        model = ListModel(self._requirements(seatings), offered, check_stop=self.check_stop)
        literals = [literal for _, literal in model.candidates]
        self._literals = literals[: len(seatings)]
        self._tie_cells_together(model.cp, of_second_parts=literals[len(seatings) :])
        self._choose_one_cell_each(model.cp)
        self._leave_time_for_triangles(model.cp)
        add_constraints(model)
        if self.partial.most_idle:
            self.end_before_the_deadline()
        self._cp = model.cp
        return model.cp

    def reject_solution(self) -> bool:
        """Reject a split field if that is asked, and demand a meeting across the split."""
        if not self.partial.is_one_field:
            return False
        meetings = [{cell.ns, cell.ew} for _, _, cell in self._options]
        chosen = list(compress(meetings, map(self.solver.boolean_value, self._literals)))
        everybody = set().union(*meetings)
        group = connected_to(min(everybody), chosen)
        if group == everybody:
            return False
        self._cp.add_bool_or(compress(self._literals, (len(two & group) == 1 for two in meetings)))
        return True

    def read_solution(self, work: float, *, optimal: bool) -> Result:
        chosen = {
            (in_round, table): cell
            for (in_round, table, cell), literal in zip(self._options, self._literals, strict=True)
            if self.solver.boolean_value(literal)
        }
        plan = self.partial.frame.changed(lambda r, table, cell: chosen.get((r, table), cell))
        return Result("found", plan, work)

    def _seating(self, in_round: int, table: int, cell: Cell) -> Seating:
        evening = self.partial.evening
        first_of_set = cell.set % SESSION_OFFSET * max(evening.lengths) + 1
        span = cell.span(evening.lengths[in_round])
        ns, ew = cell.ns + 1, cell.ew + 1
        if self.partial.winners == 2 and (numbers := self.partial.frame.numbers):
            ns, ew = numbers[cell.ns], numbers[cell.ew]
        return Seating(
            round=in_round + 1,
            session=evening.session_of(in_round) + 1,
            table=table + 1,
            part=1 if cell.half else 0,
            ns=ns,
            ew=ew,
            first_board=first_of_set + span[0],
            last_board=first_of_set + span[-1],
        )

    def _requirements(self, seatings: list[Seating]) -> Requirements:
        """Return the requirements. Any seating for each table and round gives them an outline."""
        partial = self.partial
        one_each = tuple({(each.round, each.table): each for each in seatings}.values())
        outline = Movement(
            kind=partial.kind,
            winners=partial.winners,
            seatings=one_each,
            breaks=partial.evening.breaks,
        )
        return Requirements(placed_in_room(outline, partial.locate), partial.limits)

    def _leave_time_for_triangles(self, cp: CpModel) -> None:
        """Count a triangle as two tables on its set, since it plays its boards twice in a round."""
        with_a_triangle = {(in_round, cell.set) for in_round, _, cell in self._options if cell.half}
        plays = defaultdict(list)
        for (in_round, _, cell), literal in zip(self._options, self._literals, strict=True):
            if (in_round, cell.set) in with_a_triangle:
                plays[in_round, cell.set].append(2 * literal if cell.half else literal)
        copies = self.partial.limits.copies or 1
        for (in_round, _), terms in plays.items():
            cp.add(sum(terms) <= copies * self.partial.evening.lengths[in_round])

    def _tie_cells_together(self, cp: CpModel, of_second_parts: list[IntVar]) -> None:
        """Tie each cell of a triangle to its second part, and cells with one key to each other."""
        second_parts = iter(of_second_parts)
        leaders: dict[Hashable, IntVar] = {}
        for (in_round, table, cell), literal in zip(self._options, self._literals, strict=True):
            if cell.half:
                cp.add(literal == next(second_parts))
            if self.partial.tie:
                leader = leaders.setdefault(self.partial.tie(in_round, table, cell), literal)
                cp.add_implication(leader, literal)
                cp.add_implication(literal, leader)

    def _choose_one_cell_each(self, cp: CpModel) -> None:
        """Give each table one cell in each round, with not too many tables on a set."""
        at_table = defaultdict(list)
        on_set = defaultdict(list)
        for (in_round, table, cell), literal in zip(self._options, self._literals, strict=True):
            at_table[in_round, table].append(literal)
            on_set[in_round, cell.set].append(literal)
        are_idle = []
        for literals in at_table.values():
            is_idle = [cp.new_bool_var()] if self.partial.most_idle else []
            cp.add_exactly_one([*literals, *is_idle])
            are_idle += is_idle
        if are_idle:
            cp.add(sum(are_idle) <= self.partial.most_idle)
            cp.minimize(sum(are_idle))
        if self.partial.on_a_set:
            for literals in on_set.values():
                cp.add(sum(literals) <= self.partial.on_a_set)
