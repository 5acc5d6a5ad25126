"""Where in the room each of a model's tables stands."""

from collections.abc import Iterable

from ortools.sat.python import cp_model

from movesmith.models.room import Room

There = tuple[int, cp_model.IntVar]  # a table, and whether something is at it


class Floor:
    def __init__(self, model: cp_model.CpModel, room: Room, *, fixed: bool) -> None:
        """If `fixed`, table t stands at the room's table t, and there are no variables."""
        self.model, self.room, self.fixed = model, room, fixed
        self._near: dict[tuple[int, int, float], cp_model.IntVar] = {}
        self._neighbours: dict[float, list[set[int]]] = {}
        self._stated: set[tuple[int, int, int, int, float]] = set()
        places = range(0 if fixed else len(room.points))
        at = self.places = [[self.model.new_bool_var("") for _ in places] for _ in places]
        for index in places:
            self.model.add_exactly_one(at[index])
            self.model.add_exactly_one(row[index] for row in at)

    def near(self, one: int, other: int, limit: float) -> cp_model.LiteralT:
        """A literal that is true only if the two tables are at most `limit` apart."""
        if limit not in self._neighbours:
            tables = range(len(self.room.points))
            self._neighbours[limit] = [set(self.room.around(each, limit)) for each in tables]
        neighbours = self._neighbours[limit]
        if self.fixed or one == other:
            return one == other or other in neighbours[one]
        key, at = (min(one, other), max(one, other), limit), self.places
        if key not in self._near:
            near = self._near[key] = self.model.new_bool_var("")
            for here, there in ((one, other), (other, one)):
                for place, around in enumerate(neighbours):
                    self.model.add_bool_or(
                        [~near, ~at[here][place], *(at[there][u] for u in around)]
                    )
        return self._near[key]

    def keep_close(self, couples: Iterable[tuple[There, There]], limit: float) -> None:
        """Where both literals of a couple hold, their tables are within `limit`."""
        for (one, at_one), (other, at_other) in couples:
            near, key = (
                self.near(one, other, limit),
                (one, other, at_one.index, at_other.index, limit),
            )
            if near is not True and key not in self._stated:
                self._stated.add(key)
                self.model.add_bool_or([~at_one, ~at_other, *([] if near is False else [near])])

    def tables(self, solver: cp_model.CpSolver) -> list[int]:
        if self.fixed:
            return list(range(len(self.room.points)))
        return [[solver.boolean_value(each) for each in row].index(True) for row in self.places]
