"""The model: a literal for each candidate seating, or for each orbit of them.

A source lays out the candidates: see from_orbits.py and from_list.py. The rules and the limits are
then stated over views of them, in the same way whatever the source.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from movesmith.models.limits import Limits
from movesmith.models.shape import Shape
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.table_places import TablePlaces
from movesmith.solver.cpsat.symmetry.group import Numbers
from movesmith.solver.cpsat.symmetry.orbits import Orbits, returns
from movesmith.solver.tuning import TUNING

Literal = cp_model.IntVar
Pause = Callable[[], None]  # called often while a model is built; it may raise to abandon that
Whereabouts = dict[tuple[int, int], dict[int, Literal]]  # [thing, round][table]


class Tally(NamedTuple):
    """The candidates that put seatings in one place, and how many each puts there."""

    orbits: list[int]
    literals: list[Literal]
    times: list[int]
    alike: int  # the places that it stands for, among those with its first coordinate

    def merged(self) -> "Tally":
        """With each literal once, where seatings are written from both their sides."""
        times: dict[int, int] = defaultdict(int)
        for literal, each in zip(self.literals, self.times, strict=True):
            times[literal.index] += each
        literals = {each.index: each for each in self.literals}
        return self._replace(literals=list(literals.values()), times=list(times.values()))


@dataclass(frozen=True)
class View(Orbits):
    length: Numbers  # of the set, in boards
    literals: Sequence[Literal]
    pause: Pause

    def turned(self) -> "View":
        return replace(self, ns=self.ew, ew=self.ns)

    def stanzas(self, breaks: Sequence[int]) -> Numbers:
        """Like `round`, but counting breaks."""
        return np.searchsorted(breaks, self.round, side="right")

    def among(self, these: NDArray[np.bool_]) -> list[Literal]:
        """The literals that stand for any of those seatings."""
        return [self.literals[each] for each in np.flatnonzero(these.any(axis=0)).tolist()]

    def tallies(self, *coordinates: Numbers) -> Iterator[tuple[tuple[int, ...], Tally]]:
        """Group the candidates by place, such as (NS, round). One place stands for its like."""
        if not len(self):
            return
        shape = [int(each.max()) + 1 for each in coordinates]
        places = np.ravel_multi_index(coordinates, shape).min(axis=0)
        order = np.argsort(places, kind="stable")
        distinct, starts = np.unique(places[order], return_index=True)
        named = np.transpose(np.unravel_index(distinct, shape)).tolist()
        alike = (returns(coordinates[0]) // returns(*coordinates))[order[starts]].tolist()
        orbits, times = order.tolist(), self.times(*coordinates)[order].tolist()
        literals = [self.literals[each] for each in orbits]
        ends = [*starts[1:].tolist(), len(self)]
        for place, start, end, like in zip(named, starts.tolist(), ends, alike, strict=True):
            self.pause()
            yield (
                tuple(place),
                Tally(orbits[start:end], literals[start:end], times[start:end], like),
            )


class Model:
    # What each source says of its candidates.
    given: dict[str, Any]  # the limits that are to be encoded, with their values
    breaks: tuple[int, ...]
    most_shares: int
    copies: int  # spread over the tables on a set; 1 where candidates name their own
    stock: int  # the same, but as many as are needed if nobody has said
    sides = 1  # how many times a view holds each seating
    field: tuple[int, int] | None = None  # entrants and rounds, where each has a seat or a sit-out
    all_play = False  # in every round
    members = 1  # the views number so many pairs running for each entrant
    history = 0  # rounds that are past
    numbered = False  # a set is known by its first board
    rounds: int  # counting twice any that has two parts
    nowhere = -1  # the table of a sit-out
    has_tables = True  # that are the director's, by number

    def __init__(self, shape: Shape, limits: Limits, pause: Pause) -> None:
        self.shape, self.limits, self.pause = shape, limits, pause
        self.cp = cp_model.CpModel()
        self.shares: dict[int, list[cp_model.LinearExprT]] = defaultdict(list)  # by round

    def view(
        self,
        *,
        by_board: bool = False,
        pooled: bool = False,
        scored: bool = False,
        past: bool = False,
        on_tables: bool = False,
        timed: bool = False,
    ) -> View:
        """The candidates still to be played, set by set.

        Where sets can overlap, a rule asks for them `by_board`, or `pooled` with those that they
        overlap. `scored` has what counts towards a result, and `past` has the played rounds too.
        `on_tables` says that the rule is about the boards, whoever plays them. `timed` has
        moments for rounds: two in a round with a triangle, and an empty one between sessions.
        """
        raise NotImplementedError

    def halves(self) -> View:
        """Of matches."""
        return self.view(by_board=True, scored=True)

    @cached_property
    def floor(self) -> TablePlaces:
        raise NotImplementedError

    def entrant(self, who: Who) -> int:
        """As the views number it, once divided by `members`."""
        raise NotImplementedError

    def table(self, section: int, number: int) -> int:
        raise NotImplementedError

    def seats(self, view: View) -> list[View]:
        """For each line of units, every seating of theirs with that unit in the `ns` column."""
        return [view] if self.sides > 1 else [view, view.turned()]

    def new_literal(self) -> Literal:
        self.pause()
        return self.cp.new_bool_var("")

    def add_clauses(self, *literals: Numbers) -> None:
        """Many at once, from arrays of indices. In CP-SAT as in Python, ~index is the negation."""
        rows = np.stack(np.broadcast_arrays(*literals), axis=-1).reshape(-1, len(literals))
        for start in range(0, len(rows), TUNING.clauses_at_once):
            self.pause()
            clauses = rows[start : start + TUNING.clauses_at_once].tolist()
            self.cp.proto.merge_text_format(
                "".join([f"constraints{{bool_or{{literals:{each}}}}}" for each in clauses])
            )

    def forbid(self, view: View, these: NDArray[np.bool_]) -> None:
        if barred := view.among(these):
            self.cp.add_bool_and([~each for each in barred])

    def at_most_once(self, view: View, *place: Numbers) -> None:
        for _, tally in view.tallies(*place):
            self.cp.add_at_most_one(tally.literals)

    def at_most(self, tally: Tally, most: int) -> None:
        """So many seatings. CP-SAT is far quicker with "at most one" than with a sum."""
        _, literals, times, _ = tally.merged() if self.sides > 1 else tally
        if set(times) == {self.sides * most}:
            self.cp.add_at_most_one(literals)
        elif sum(times) > self.sides * most:
            self.cp.add(cp_model.LinearExpr.weighted_sum(literals, times) <= self.sides * most)

    def exactly_once(self, view: View, first: Numbers, second: Numbers, *, places: int) -> None:
        for _, tally in view.tallies(first, second):
            self.cp.add_exactly_one(tally.literals)
        if len(np.unique(first * (second.max(initial=0) + 1) + second)) < places:
            self.cp.add_bool_or([])  # No candidate can fill one of the places.

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        """A literal that is true whenever one of these is."""
        used = self.new_literal()
        self.cp.add_bool_and([~each for each in literals]).only_enforce_if(~used)
        return used

    def whether(self, literals: list[Literal]) -> Literal:
        """A literal that is true just when one of these is."""
        used = self.any_of(literals)
        self.cp.add_bool_or([~used, *literals])
        return used

    def whereabouts(self, view: View, thing: Numbers) -> Whereabouts:
        """A literal for a thing's being at a table in a round, for all that the symmetry ties."""
        found: Whereabouts = defaultdict(dict)
        for _, tally in view.tallies(thing, view.round, view.table):
            if self.field:  # a table then has just one seating
                literals = tally.merged().literals if self.sides > 1 else tally.literals
                there = literals[0] if len(literals) == 1 else self.new_literal()
                if len(literals) > 1:
                    self.cp.add_exactly_one([~there, *literals])
            else:
                there = self.whether(tally.literals)
            images = (each[:, tally.orbits[0]].tolist() for each in (thing, view.round, view.table))
            for which, in_round, table in zip(*images, strict=True):
                found[which, in_round][table] = there
        return dict(found)

    @cached_property
    def boards_at(self) -> Whereabouts:
        view = self.view(by_board=True, pooled=True, past=True, on_tables=True, timed=True)
        found = self.whereabouts(view, view.set * (view.copy.max(initial=0) + 1) + view.copy)
        return {key: tables for key, tables in found.items() if self.nowhere not in tables}

    @cached_property
    def units_at(self) -> list[Whereabouts]:
        """For each line."""
        lines = self.seats(self.view(past=True, timed=True))
        return [self.whereabouts(seats, seats.ns) for seats in lines]
