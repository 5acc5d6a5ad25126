"""A model's candidate seatings as columns of numbers, over which every rule is stated.

A rule groups the candidates by place, such as (NS, round), and bounds how many are in each place.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from movesmith.solver.cpsat.or_tools import IntVar
from movesmith.solver.cpsat.symmetry.group import Mask, Numbers
from movesmith.solver.cpsat.symmetry.orbits import Orbits, stabiliser_sizes

StopCheck = Callable[[], None]  # called often while a model is built; it may raise to abandon that


def count_distinct(numbers: Numbers) -> int:
    """Return how many different numbers there are. None of them may be negative."""
    # A plain `np.unique` would load numpy.ma, which is a twentieth of an easy search.
    return int(np.count_nonzero(np.bincount(numbers.ravel())))


class Tally(NamedTuple):
    """A Tally lists the candidates that put seatings in one place."""

    orbits: list[int]  # their columns in the view
    literals: list[IntVar]
    counts: list[int]  # how many seatings each of them puts there
    places: int  # how many places this one stands for, among those with its first coordinate

    def merged(self) -> "Tally":
        """Return it with each literal once, for a view that has each seating from both sides."""
        counts: dict[int, int] = defaultdict(int)
        for literal, count in zip(self.literals, self.counts, strict=True):
            counts[literal.index] += count
        literals = {each.index: each for each in self.literals}
        return self._replace(literals=list(literals.values()), counts=list(counts.values()))


@dataclass(frozen=True)
class View(Orbits):
    """A View is some orbits of seatings, each with the literal that says whether it is played.

    Where there is no symmetry, an orbit is a single seating, and each array has one row.
    """

    length: Numbers  # of the set, in boards
    literals: Sequence[IntVar]
    check_stop: StopCheck

    def arrow_switched(self) -> "View":
        return replace(self, ns=self.ew, ew=self.ns)

    def stanzas(self, breaks: Sequence[int]) -> Numbers:
        """Return an array like `round`, which says how many breaks precede each seating."""
        return np.searchsorted(breaks, self.round, side="right")

    def literals_for(self, seatings: Mask) -> list[IntVar]:
        """Return the literals that stand for any of these seatings."""
        return [self.literals[each] for each in np.flatnonzero(seatings.any(axis=0)).tolist()]

    def tallies(self, *coordinates: Numbers) -> Iterator[tuple[tuple[int, ...], Tally]]:
        """Group the candidates by these coordinates, and yield each place with its tally.

        Of the places that the symmetry takes to each other, only the lowest is yielded.
        """
        if not len(self):
            return
        shape = [int(each.max()) + 1 for each in coordinates]
        labels = np.ravel_multi_index(coordinates, shape).min(axis=0)
        order = np.argsort(labels, kind="stable")
        distinct, starts = np.unique(labels[order], return_index=True)
        ends = [*starts[1:].tolist(), len(self)]
        places = np.transpose(np.unravel_index(distinct, shape)).tolist()
        alike = stabiliser_sizes(coordinates[0]) // stabiliser_sizes(*coordinates)
        orbits = order.tolist()
        literals = [self.literals[each] for each in orbits]
        counts = self.seatings_per_place(*coordinates)[order].tolist()
        groups = zip(places, starts.tolist(), ends, alike[order[starts]].tolist(), strict=True)
        for place, start, end, stands_for in groups:
            self.check_stop()
            tally = Tally(orbits[start:end], literals[start:end], counts[start:end], stands_for)
            yield tuple(place), tally
