"""The orbits of seatings under a symmetry (the Kramer-Mesner method).

A symmetric movement holds all of an orbit or none of it, so one literal stands for the orbit, and
a rule need only be stated for one place in each orbit of places.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from movesmith.solver.cpsat.symmetry import Numbers, Symmetry


@dataclass(frozen=True)
class Orbits:
    """Column j is an orbit; row i is its first seating under the group's i-th permutation."""

    ns: Numbers
    ew: Numbers
    round: Numbers
    set: Numbers
    copy: Numbers  # all 0, unless the model chooses copies

    def __len__(self) -> int:
        return int(self.ns.shape[1])

    @classmethod
    def of(cls, ns: Numbers, ew: Numbers, rounds: Numbers, sets: Numbers) -> "Orbits":
        return cls(ns, ew, rounds, sets, np.zeros_like(sets))

    @property
    def columns(self) -> tuple[Numbers, Numbers, Numbers, Numbers, Numbers]:
        return self.ns, self.ew, self.round, self.set, self.copy

    def only(self, keep: NDArray[np.bool_] | list[int]) -> "Orbits":
        return Orbits(*(column[:, keep] for column in self.columns))

    def on_each_copy(self, copies: int) -> "Orbits":
        ns, ew, rounds, sets, copy = (np.tile(column, copies) for column in self.columns)
        return Orbits(ns, ew, rounds, sets, copy + np.repeat(np.arange(copies), len(self)))

    def seatings(self) -> list[tuple[int, ...]]:
        """Every (round, NS, EW, set, copy) in these orbits, in order."""
        columns = (self.round, self.ns, self.ew, self.set, self.copy)
        return sorted(set(zip(*(column.ravel().tolist() for column in columns), strict=True)))

    def meetings(self) -> Numbers:
        """A number for each orbit, which it has in common with the same seatings arrow-switched."""
        if not len(self):
            return np.zeros(0, dtype=np.int64)
        ends = np.minimum(self.ns, self.ew), np.maximum(self.ns, self.ew), self.round, self.set
        labels = np.ravel_multi_index(ends, [int(each.max()) + 1 for each in ends]).min(axis=0)
        return np.unique(labels, return_inverse=True)[1]

    def times(self, *coordinates: Numbers) -> Numbers:
        """How many of its seatings each orbit puts in the place of its first."""
        return returns(*coordinates) // returns(self.ns, self.ew)


def returns(*coordinates: Numbers) -> Numbers:
    """For each orbit, how many permutations leave these coordinates as they were."""
    same = np.logical_and.reduce([each == each[0] for each in coordinates])
    return np.asarray(same.sum(axis=0), dtype=np.int64)


def orbits_of(symmetry: Symmetry) -> Orbits:
    """Every orbit that breaks no rule by itself, without walking through every seating."""
    teams, rounds, sets = map(symmetry.images, (symmetry.entrants, symmetry.rounds, symmetry.sets))
    count = teams.shape[1]
    meetings = teams[:, :, None] * count + teams[:, None, :]
    ns, ew = np.nonzero((meetings.min(axis=0) == meetings[0]) & ~np.eye(count, dtype=bool))

    def fitting(others: Numbers) -> NDArray[np.bool_]:
        """Which rounds, or sets, each meeting can have.

        Any two of NS, EW and round settle the third, and so with sets: a permutation that leaves
        two as they were must leave the third.
        """
        team_still, still = teams == teams[0], (others == others[0])[:, None, :]
        unmoved = still.astype(np.int8) + team_still[:, ns, None] + team_still[:, ew, None]
        return np.asarray((unmoved != 2).all(axis=0))

    meeting, in_round, on_set = np.nonzero(fitting(rounds)[:, :, None] & fitting(sets)[:, None, :])
    return Orbits.of(
        teams[:, ns[meeting]], teams[:, ew[meeting]], rounds[:, in_round], sets[:, on_set]
    )
