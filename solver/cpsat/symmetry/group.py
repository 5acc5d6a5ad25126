"""A symmetry to prescribe: a group that permutes entrants, rounds and sets at once."""

from dataclasses import dataclass
from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING

Cycles = tuple[int, ...]
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Symmetry:
    """A Symmetry is given by the lengths of its cycles of entrants, of rounds and of sets.

    Each cycle runs through consecutive numbers, so that (3, 1) is 0>1>2>0 and 3>3. The group turns
    every cycle by the same number of places. With a multiplier, it also multiplies each position in
    its cycle.
    """

    entrants: Cycles
    rounds: Cycles
    sets: Cycles
    multiplier: int = 1

    @classmethod
    def identity(cls, entrants: int, rounds: int, sets: int) -> "Symmetry":
        return cls((1,) * entrants, (1,) * rounds, (1,) * sets)

    @property
    def turns(self) -> int:
        """Return the number of turns that brings every cycle back to its start."""
        return lcm(*self.entrants, *self.rounds, *self.sets)

    @property
    def order(self) -> int:
        """Return the number of permutations in the group."""
        return self.turns * len(powers(self.multiplier, self.turns))

    @property
    def seating_count(self) -> int:
        """Return the number of ways to choose NS, EW, a round and a set."""
        entrants = sum(self.entrants)
        return entrants * (entrants - 1) * sum(self.rounds) * sum(self.sets)

    @property
    def orbit_count(self) -> int:
        """Return about how many orbits of seatings there are."""
        return self.seating_count // self.order

    @property
    def is_small(self) -> bool:
        """Return whether its model is small enough to be built."""
        return self.orbit_count <= TUNING.most_orbits and self.seating_count <= TUNING.most_seatings

    @property
    def by_calls(self) -> bool:
        """Return whether every table does what table 1 does, so that one call moves the room."""
        return len(self.entrants) == 1 and max(self.rounds) == 1

    @property
    def is_rotation(self) -> bool:
        """Return whether it fixes the rounds, and turns entrants, and sets, in equal cycles."""
        has_equal_cycles = set(self.entrants) == {self.order} and len(set(self.sets)) == 1
        return has_equal_cycles and max(self.rounds) == 1 and self.multiplier == 1

    def images(self, cycles: Cycles) -> Numbers:
        """Return where the group takes each point of these cycles, as `images` does."""
        return images(cycles, self.turns, self.multiplier)


def no_symmetry(problem: Problem) -> Symmetry:
    """Return the identity. It gives the direct model, the only one whose failure is a proof."""
    return Symmetry.identity(problem.entrants, problem.rounds, problem.sets)


@lru_cache(maxsize=1024)
def powers(multiplier: int, modulus: int) -> tuple[int, ...]:
    """Return the distinct powers of the multiplier, in order from 1."""
    return tuple(sorted({pow(multiplier, i, modulus) or 1 for i in range(modulus)}))


def images(cycles: Cycles, turns: int, multiplier: int) -> Numbers:
    """Return a column for each point, and a row for each permutation, the identity first."""
    lengths = np.repeat(cycles, cycles)
    starts = np.repeat(np.cumsum((0, *cycles[:-1])), cycles)
    positions = np.arange(len(lengths)) - starts
    scaled = np.outer(powers(multiplier, turns), positions)
    turned = scaled[:, None, :] + np.arange(turns)[None, :, None]
    return np.asarray(starts + turned % lengths, dtype=np.int64).reshape(-1, len(lengths))
