"""The orbits of seatings under a symmetry (the Kramer-Mesner method).

A symmetric movement holds all of an orbit or none of it, so one literal stands for the orbit, and
a rule need only be stated for one place in each orbit of places.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from movesmith.solver.cpsat.symmetry.group import Numbers, Symmetry


@dataclass(frozen=True)
class Orbits:
    """Column j is an orbit; row i is its first seating under the group's i-th permutation."""

    ns: Numbers
    ew: Numbers
    round: Numbers
    set: Numbers
    copy: Numbers  # all 0, unless the model chooses copies
    table: Numbers  # that of NS, unless the model chooses tables

    def __len__(self) -> int:
        return int(self.ns.shape[1])

    @classmethod
    def of(cls, ns: Numbers, ew: Numbers, rounds: Numbers, sets: Numbers) -> "Orbits":
        return cls(ns, ew, rounds, sets, np.zeros_like(sets), ns)

    @property
    def columns(self) -> tuple[Numbers, Numbers, Numbers, Numbers, Numbers, Numbers]:
        return self.ns, self.ew, self.round, self.set, self.copy, self.table

    def only(self, keep: NDArray[np.bool_] | Numbers | list[int]) -> "Orbits":
        return Orbits(*(column[:, keep] for column in self.columns))

    def joined(self, other: "Orbits") -> "Orbits":
        return Orbits(*map(np.hstack, zip(self.columns, other.columns, strict=True)))

    def on_each(self, column: str, choices: int) -> "Orbits":
        """Once for every copy, or every table."""
        tiled = self.only(np.tile(np.arange(len(self)), choices))
        choice = np.repeat(np.arange(choices), len(self))
        return replace(tiled, **{column: np.broadcast_to(choice, tiled.ns.shape)})

    def seatings(self) -> list[tuple[int, ...]]:
        """Every (round, table, NS, EW, set, copy) in these orbits, in order."""
        columns = (self.round, self.table, self.ns, self.ew, self.set, self.copy)
        return sorted(set(zip(*(column.ravel().tolist() for column in columns), strict=True)))

    def meetings(self) -> Numbers:
        """A number for each orbit, which it has in common with the same seatings arrow-switched."""
        if not len(self):
            return np.zeros(0, dtype=np.int64)
        ends = np.minimum(self.ns, self.ew), np.maximum(self.ns, self.ew), *self.columns[2:]
        labels = np.ravel_multi_index(ends, [int(each.max()) + 1 for each in ends]).min(axis=0)
        return np.unique(labels, return_inverse=True)[1]

    def times(self, *coordinates: Numbers) -> Numbers:
        """How many of its seatings each orbit puts in the place of its first."""
        return returns(*coordinates) // returns(self.ns, self.ew, self.round, self.set)


def returns(*coordinates: Numbers) -> Numbers:
    """For each orbit, how many permutations leave these coordinates as they were."""
    same = np.logical_and.reduce([each == each[0] for each in coordinates])
    return np.asarray(same.sum(axis=0), dtype=np.int64)


def orbits_of(symmetry: Symmetry, *, own_boards: bool = False) -> Orbits:
    """Every orbit that breaks no rule by itself, without walking through every seating.

    With `own_boards`, any two entrants have a set to themselves, numbered beyond the symmetry's.
    """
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

    if own_boards:
        meeting, in_round = np.nonzero(fitting(rounds))
        one, other = teams[:, ns[meeting]], teams[:, ew[meeting]]
        own = sets.shape[1] + np.minimum(one, other) * count + np.maximum(one, other)
        return Orbits.of(one, other, rounds[:, in_round], own)
    meeting, in_round, on_set = np.nonzero(fitting(rounds)[:, :, None] & fitting(sets)[:, None, :])
    return Orbits.of(
        teams[:, ns[meeting]], teams[:, ew[meeting]], rounds[:, in_round], sets[:, on_set]
    )
