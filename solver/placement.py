"""Variables for where in the room each of a movement's tables stands."""

from ortools.sat.python import cp_model

from movesmith.models.room import Room


class Placement:
    def __init__(self, model: cp_model.CpModel, room: Room, *, fixed: bool) -> None:
        """If `fixed`, table t stands at the room's table t, and there are no variables."""
        self.model, self.room, self.fixed = model, room, fixed
        self._near: dict[tuple[int, int, float], cp_model.IntVar] = {}
        self._neighbours: dict[float, list[set[int]]] = {}
        places = range(0 if fixed else len(room.points))
        self._at = [[model.new_bool_var("") for _ in places] for _ in places]
        for index in places:
            model.add_exactly_one(self._at[index])
            model.add_exactly_one(row[index] for row in self._at)

    def near(self, one: int, other: int, limit: float) -> cp_model.LiteralT:
        """A literal that is true only if the two tables are at most `limit` apart."""
        if limit not in self._neighbours:
            graph = self.room.graph(limit)
            self._neighbours[limit] = [set(graph[place]) for place in graph]
        neighbours = self._neighbours[limit]
        if self.fixed or one == other:
            return one == other or other in neighbours[one]
        key = min(one, other), max(one, other), limit
        if key not in self._near:
            near = self._near[key] = self.model.new_bool_var("")
            for here, there in ((one, other), (other, one)):
                for place, around in enumerate(neighbours):
                    beside = (self._at[there][each] for each in around)
                    self.model.add_bool_or([~near, ~self._at[here][place], *beside])
        return self._near[key]

    def tables(self, solver: cp_model.CpSolver) -> list[int]:
        if self.fixed:
            return list(range(len(self.room.points)))
        return [[solver.boolean_value(each) for each in row].index(True) for row in self._at]
