"""What every layout of the model's variables offers to the rules and the limits."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from movesmith.models.limits import Limits
from movesmith.models.shape import Shape
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.table_places import AtTables, TablePlaces
from movesmith.solver.cpsat.model.variables.views import StopCheck, Tally, View, count_distinct
from movesmith.solver.cpsat.or_tools import CpModel, IntVar, LinearExpr
from movesmith.solver.cpsat.symmetry.group import Mask, Numbers
from movesmith.solver.tuning import TUNING

Whereabouts = dict[tuple[int, int], AtTables]  # by pair or set, and round


class FullField(NamedTuple):
    """In a full field each of the entrants has a seat, or meets the phantom, in every round."""

    entrants: int
    rounds: int


class Model:
    """A Model has a literal for each candidate seating, or for each orbit of them.

    A subclass lays out the candidates, and describes them by the attributes below. The rules and
    the limits are then stated over its views, in the same way whatever the layout.
    """

    limits_to_encode: dict[str, Any]  # by name, with their values
    rounds: int  # counting twice any that has two parts
    breaks: tuple[int, ...]
    most_shares: int
    copies: int  # that are spread over the tables on a set; 1 where candidates name their own
    copies_available: int  # the same, but as many as are needed if nobody has said
    sides = 1  # how many times a view holds each seating
    full_field: FullField | None = None  # a new movement has one
    all_play = False  # whether everybody plays in every round
    members = 1  # the views give each entrant so many consecutive numbers, one for each pair
    history = 0  # how many rounds have been played
    boards_are_numbered = False  # whether a set is known by its first board
    sit_out_table = -1  # what the views have for the table of a sit-out
    has_real_tables = True  # whether the tables are the director's, and are not given out later

    def __init__(self, shape: Shape, limits: Limits, check_stop: StopCheck) -> None:
        self.shape = shape
        self.limits = limits
        self.check_stop = check_stop
        self.cp = CpModel()
        # The rule on sharing fills this in, for each round. The limit on shares then bounds it.
        self.shares: dict[int, list[LinearExpr]] = defaultdict(list)

    # What each layout supplies.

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
        """Return the candidates that are still to be played, each with its set.

        A rule says what else it needs, and a layout ignores whatever makes no difference to it.

        by_board   Where sets overlap, a seating comes once for each part of its set.
        pooled     Sets that overlap in a round count as one.
        scored     The view has just what counts towards a result, with any open halves.
        past       The played rounds are included.
        on_tables  The rule is about where the boards are, whoever plays them.
        timed      Moments stand in for rounds. A round with a triangle has two, and there is an
                   empty one between sessions.
        """
        raise NotImplementedError

    def halves(self) -> View:
        """Return the view in which each half of a match must have its other half."""
        return self.view(by_board=True, scored=True)

    def views_by_line(self, view: View) -> list[View]:
        """Return a view for each line, which has that line's units in the `ns` column."""
        if self.sides > 1:
            return [view]
        return [view, view.arrow_switched()]

    @cached_property
    def table_places(self) -> TablePlaces:
        raise NotImplementedError

    def entrant(self, who: Who) -> int:
        """Return the entrant's number in the views, once those are divided by `members`."""
        raise NotImplementedError

    def table(self, section: int, number: int) -> int:
        """Return the number that the views have for one of the director's tables."""
        raise NotImplementedError

    def home(self, who: Who, number: int) -> int:
        """Return `table` for the section in which the entrant starts."""
        return self.table(who.section, number)

    # Ways to state a constraint.

    def new_literal(self) -> IntVar:
        self.check_stop()
        return self.cp.new_bool_var()

    def add_clauses(self, *literals: Numbers) -> None:
        """Add many clauses at once, from arrays of indices that are broadcast together.

        In CP-SAT as in Python, ~index is the negation.
        """
        rows = np.stack(np.broadcast_arrays(*literals), axis=-1).reshape(-1, len(literals))
        for start in range(0, len(rows), TUNING.clauses_at_once):
            self.check_stop()
            self.cp.add_clauses(rows[start : start + TUNING.clauses_at_once].tolist())

    def forbid(self, view: View, seatings: Mask) -> None:
        if barred := view.literals_for(seatings):
            self.cp.add_bool_and([~each for each in barred])

    def at_most_once(self, view: View, *coordinates: Numbers) -> None:
        """Allow at most one seating in each place with these coordinates."""
        for _, tally in view.tallies(*coordinates):
            self.cp.add_at_most_one(tally.literals)

    def exactly_once(self, view: View, first: Numbers, second: Numbers, *, places: int) -> None:
        """Demand one seating in each place with these coordinates. There are so many `places`."""
        for _, tally in view.tallies(first, second):
            self.cp.add_exactly_one(tally.literals)
        if count_distinct(first * (second.max(initial=0) + 1) + second) < places:
            self.cp.add_bool_or([])  # No candidate can fill one of the places.

    def at_most(self, tally: Tally, seatings: int) -> None:
        """Allow at most so many seatings in the tally's place."""
        if self.sides > 1:
            tally = tally.merged()
        most = self.sides * seatings
        if set(tally.counts) == {most}:  # CP-SAT is far quicker with this than with a sum
            self.cp.add_at_most_one(tally.literals)
        elif sum(tally.counts) > most:
            self.cp.add(LinearExpr.weighted_sum(tally.literals, tally.counts) <= most)

    def implied_by_any(self, literals: Iterable[IntVar]) -> IntVar:
        """Return a literal that is true whenever one of these is, and may be true otherwise."""
        implied = self.new_literal()
        self.cp.add_bool_and([~each for each in literals], only_if=[~implied])
        return implied

    def equal_to_any(self, literals: list[IntVar]) -> IntVar:
        """Return a literal that is true just when one of these is."""
        implied = self.implied_by_any(literals)
        self.cp.add_bool_or([~implied, *literals])
        return implied

    # Where things are, for the limits on a room.

    @cached_property
    def boards_at(self) -> Whereabouts:
        """Return the tables at which each copy of each set may be, in each round."""
        view = self.view(by_board=True, pooled=True, past=True, on_tables=True, timed=True)
        copies = view.copy.max(initial=0) + 1
        found = self._whereabouts(view, view.set * copies + view.copy)
        return {key: tables for key, tables in found.items() if self.sit_out_table not in tables}

    @cached_property
    def units_at(self) -> list[Whereabouts]:
        """Return, for each line, the tables at which each unit may be in each round."""
        lines = self.views_by_line(self.view(past=True, timed=True))
        return [self._whereabouts(line, line.ns) for line in lines]

    @cached_property
    def moments_by_round(self) -> list[list[int]]:
        """Return the moments of each round, as a timed view has them."""
        return [[each] for each in range(self.rounds)]

    def _whereabouts(self, view: View, things: Numbers) -> Whereabouts:
        """Make a literal for each thing's being at each table in each round.

        Those that the symmetry takes to each other have the same literal.
        """
        found: Whereabouts = defaultdict(dict)
        coordinates = things, view.round, view.table
        for _, tally in view.tallies(*coordinates):
            is_there = self._is_occupied(tally)
            images = (each[:, tally.orbits[0]].tolist() for each in coordinates)
            for thing, in_round, table in zip(*images, strict=True):
                found[thing, in_round][table] = is_there
        return dict(found)

    def _is_occupied(self, tally: Tally) -> IntVar:
        """Return a literal that is true just when one of these seatings at a table is played."""
        if not self.full_field:
            return self.equal_to_any(tally.literals)
        # In a full field, a table has just one seating.
        literals = tally.merged().literals if self.sides > 1 else tally.literals
        if len(literals) == 1:
            return literals[0]
        occupied = self.new_literal()
        self.cp.add_exactly_one([~occupied, *literals])
        return occupied
