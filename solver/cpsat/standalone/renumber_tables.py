"""Fit a finished plan to a room by renumbering its tables."""

from collections.abc import Iterable, Mapping

from ortools.sat.python import cp_model

from movesmith.models.room import Need, Room
from movesmith.solver.cpsat.model.variables.table_places import TablePlaces
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.cpsat.task import Result, Task
from movesmith.solver.tuning import TUNING


class RenumberingTask(Task):
    def __init__(
        self, wanted: Iterable[Need], room: Room, pins: Mapping[int, int], seed: int
    ) -> None:
        super().__init__(TUNING.renumbering_budget, seed)
        self.wanted = sorted((need.limit, sorted(need.couples)) for need in wanted)
        self.room, self.pins = room, pins

    def build(self) -> cp_model.CpModel:
        model = cp_model.CpModel()
        self._floor = TablePlaces(model, self.room, fixed=False)
        model.add_bool_and(self._floor.places[table][place] for table, place in self.pins.items())
        for limit, couples in self.wanted:
            self.pause()
            model.add_bool_or(self._floor.near(*couple, limit) for couple in couples)
        return model

    def found(self, work: float, *, optimal: bool) -> Result:
        return Result("found", work=work, tables=self._floor.tables(self.solver))


def renumber_tables(
    wanted: frozenset[Need], room: Room, pins: Mapping[int, int], runner: Runner, seed: int
) -> Result:
    """`pins` are tables whose places are settled."""
    if _too_crowded(wanted, room):
        return Result("none")
    try:
        ((_, result),) = runner.run([RenumberingTask(wanted, room, pins, seed)])
    except OutOfTimeError:
        return Result("unknown")
    return result


def _too_crowded(wanted: frozenset[Need], room: Room) -> bool:
    """Whether the tables need more neighbours than the room's places have, rank for rank."""
    import networkx

    for limit in {need.limit for need in wanted}:
        firm = (min(n.couples) for n in wanted if n.limit <= limit and len(n.couples) == 1)
        asked, offered = (
            sorted(dict(graph.degree).values(), reverse=True)
            for graph in (networkx.Graph(list(firm)), room.graph(limit))
        )
        if any(need > supply for need, supply in zip(asked, offered, strict=False)):
            return True
    return False
