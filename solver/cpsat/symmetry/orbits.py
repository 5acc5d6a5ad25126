"""The orbits of seatings under a symmetry.

A symmetric movement holds all of an orbit or none of it, so one literal stands for the orbit, and
a rule need only be stated for one place in each orbit of places.
"""

from dataclasses import dataclass, replace

import numpy as np

from movesmith.solver.cpsat.symmetry.group import Mask, Numbers, Symmetry


@dataclass(frozen=True)
class Orbits:
    """The Orbits are a table of seatings, with an array for each thing that a seating has.

    Column j is an orbit, and row i is its first seating under the group's i-th permutation.
    """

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
        """Return these seatings on the first copy, each at the table of its NS pair."""
        return cls(ns, ew, rounds, sets, copy=np.zeros_like(sets), table=ns)

    @property
    def columns(self) -> tuple[Numbers, Numbers, Numbers, Numbers, Numbers, Numbers]:
        return self.ns, self.ew, self.round, self.set, self.copy, self.table

    def select(self, keep: Mask | Numbers | list[int]) -> "Orbits":
        """Return some of the orbits, which are given by a mask or by their indices."""
        return Orbits(*(column[:, keep] for column in self.columns))

    def followed_by(self, other: "Orbits") -> "Orbits":
        return Orbits(*map(np.hstack, zip(self.columns, other.columns, strict=True)))

    def repeated_for_each(self, column: str, choices: int) -> "Orbits":
        """Return the orbits once for every "copy", or once for every "table"."""
        tiled = self.select(np.tile(np.arange(len(self)), choices))
        choice = np.repeat(np.arange(choices), len(self))
        return replace(tiled, **{column: np.broadcast_to(choice, tiled.ns.shape)})

    def seatings(self) -> list[tuple[int, ...]]:
        """Return every (round, table, NS, EW, set, copy) in these orbits, in order."""
        columns = self.round, self.table, self.ns, self.ew, self.set, self.copy
        return sorted(set(zip(*(column.ravel().tolist() for column in columns), strict=True)))

    def involve(self, entrant: int) -> Mask:
        """Return which orbits seat an entrant whom the symmetry fixes."""
        return np.asarray((self.ns[0] == entrant) | (self.ew[0] == entrant))

    def meeting_numbers(self) -> Numbers:
        """Return a number for each orbit, which it shares with its own seatings arrow-switched."""
        if not len(self):
            return np.zeros(0, dtype=np.int64)
        unordered = np.minimum(self.ns, self.ew), np.maximum(self.ns, self.ew), *self.columns[2:]
        shape = [int(each.max()) + 1 for each in unordered]
        labels = np.ravel_multi_index(unordered, shape).min(axis=0)
        return np.unique(labels, return_inverse=True)[1]

    def seatings_per_place(self, *coordinates: Numbers) -> Numbers:
        """Return how many of each orbit's seatings have the same coordinates as its first."""
        of_seatings = stabiliser_sizes(self.ns, self.ew, self.round, self.set)
        return stabiliser_sizes(*coordinates) // of_seatings


def stabiliser_sizes(*coordinates: Numbers) -> Numbers:
    """Return, for each orbit, how many permutations leave all these coordinates as they were."""
    unmoved = np.logical_and.reduce([each == each[0] for each in coordinates])
    return np.asarray(unmoved.sum(axis=0), dtype=np.int64)


def orbits_of(symmetry: Symmetry, *, own_boards: bool = False) -> Orbits:
    """Return every orbit that breaks no rule by itself, without walking through every seating.

    With `own_boards`, any two entrants have a set to themselves, numbered beyond the symmetry's.
    """
    entrants = symmetry.images(symmetry.entrants)
    rounds = symmetry.images(symmetry.rounds)
    sets = symmetry.images(symmetry.sets)
    count = entrants.shape[1]
    labels = entrants[:, :, None] * count + entrants[:, None, :]
    is_lowest_of_its_orbit = labels.min(axis=0) == labels[0]
    ns, ew = np.nonzero(is_lowest_of_its_orbit & ~np.eye(count, dtype=bool))

    def possible(rounds_or_sets: Numbers) -> Mask:
        """Return which rounds, or which sets, each meeting can have.

        Any two of NS, EW and round settle the third, and so with sets: a permutation that leaves
        two as they were must leave the third.
        """
        entrant_stays = entrants == entrants[0]
        stays = (rounds_or_sets == rounds_or_sets[0])[:, None, :]
        unmoved = stays.astype(np.int8) + entrant_stays[:, ns, None] + entrant_stays[:, ew, None]
        return np.asarray((unmoved != 2).all(axis=0))

    if own_boards:
        meeting, in_round = np.nonzero(possible(rounds))
        one, other = entrants[:, ns[meeting]], entrants[:, ew[meeting]]
        own_set = sets.shape[1] + np.minimum(one, other) * count + np.maximum(one, other)
        return Orbits.of(one, other, rounds[:, in_round], own_set)
    fits = possible(rounds)[:, :, None] & possible(sets)[:, None, :]
    meeting, in_round, on_set = np.nonzero(fits)
    one, other = entrants[:, ns[meeting]], entrants[:, ew[meeting]]
    return Orbits.of(one, other, rounds[:, in_round], sets[:, on_set])
