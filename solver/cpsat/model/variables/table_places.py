"""Where in the room each of a model's tables stands."""

from collections.abc import Iterable, Sequence

from ortools.sat.python import cp_model

from movesmith.models.room import Room

There = tuple[int, cp_model.IntVar]  # a table, and whether something is at it
Tables = dict[int, cp_model.IntVar]


class TablePlaces:
    def __init__(self, model: cp_model.CpModel, room: Room, *, fixed: bool) -> None:
        """If `fixed`, table t stands at the room's table t, and there are no variables."""
        self.model, self.room, self.fixed = model, room, fixed
        self._near: dict[tuple[int, int, float], cp_model.IntVar] = {}
        self._neighbours: dict[float, list[set[int]]] = {}
        self._stated: set[tuple[tuple[int, ...], float]] = set()
        places = range(0 if fixed else len(room.points))
        at = self.places = [[self.model.new_bool_var("") for _ in places] for _ in places]
        for index in places:
            self.model.add_exactly_one(at[index])
            self.model.add_exactly_one(row[index] for row in at)

    def near(self, one: int, other: int, limit: float) -> cp_model.LiteralT:
        """A literal that is true only if the two tables are at most `limit` apart.

        A sit-out is at no table of the room, and gives time to go anywhere.
        """
        if limit not in self._neighbours:
            tables = range(len(self.room.points))
            self._neighbours[limit] = [set(self.room.around(each, limit)) for each in tables]
        neighbours = self._neighbours[limit]
        if one == other or max(one, other) >= len(neighbours):
            return True
        if self.fixed:
            return other in neighbours[one]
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
            near = self.near(one, other, limit)
            key = (-1 - one, other, at_one.index, at_other.index), limit
            if near is not True and key not in self._stated:
                self._stated.add(key)
                self.model.add_bool_or([~at_one, ~at_other, *([] if near is False else [near])])

    def keep_in_reach(
        self, here: Tables, there: Tables, limit: float, unless: Sequence[cp_model.LiteralT] = ()
    ) -> None:
        """Whatever is at a table `here` is at one within `limit` of it `there`. Tables are fixed.

        This rules a table out as soon as its neighbours are, which `keep_close` does not.
        """
        for one, at_one in here.items():
            near = [at for other, at in there.items() if self.near(one, other, limit)]
            key = (at_one.index, *sorted(each.index for each in near))
            if (len(near) < len(there) or not unless) and (key, limit) not in self._stated:
                self._stated.add((key, limit))
                self.model.add_bool_or([~at_one, *near, *unless])

    def tables(self, solver: cp_model.CpSolver) -> list[int]:
        return [[solver.boolean_value(each) for each in row].index(True) for row in self.places]
