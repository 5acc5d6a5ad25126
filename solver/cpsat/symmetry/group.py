"""A symmetry to prescribe: a group that permutes entrants, rounds and sets at once."""

from dataclasses import dataclass
from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

from movesmith.solver.tuning import TUNING

Cycles = tuple[int, ...]
Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Symmetry:
    """Cycle lengths, each cycle running through consecutive numbers: (3, 1) is 0>1>2>0 and 3>3.

    The group turns every cycle by the same number of places. With a multiplier, it also multiplies
    each position in its cycle.
    """

    entrants: Cycles
    rounds: Cycles
    sets: Cycles
    multiplier: int = 1

    @classmethod
    def identity(cls, entrants: int, rounds: int, sets: int) -> "Symmetry":
        """No symmetry at all: the direct model, and the only one whose failure is a proof."""
        return cls((1,) * entrants, (1,) * rounds, (1,) * sets)

    @property
    def turns(self) -> int:
        return lcm(*self.entrants, *self.rounds, *self.sets)

    @property
    def order(self) -> int:
        return self.turns * len(powers(self.multiplier, self.turns))

    @property
    def seatings(self) -> int:
        entrants = sum(self.entrants)
        return entrants * (entrants - 1) * sum(self.rounds) * sum(self.sets)

    @property
    def size(self) -> int:
        """About how many orbits of seatings there are."""
        return self.seatings // self.order

    @property
    def is_small(self) -> bool:
        return self.size <= TUNING.most_orbits and self.seatings <= TUNING.most_seatings

    @property
    def by_calls(self) -> bool:
        """Whether every table does what table 1 does, so that one call moves the whole room."""
        return len(self.entrants) == 1 and max(self.rounds) == 1

    @property
    def is_rotation(self) -> bool:
        """Whether it leaves the rounds alone, and turns entrants, and sets, in equal cycles."""
        is_even = set(self.entrants) == {self.order} and len(set(self.sets)) == 1
        return is_even and max(self.rounds) == self.multiplier == 1

    def images(self, cycles: Cycles) -> Numbers:
        """A row for each permutation in the group, the identity first."""
        return images(cycles, self.turns, self.multiplier)

    def __str__(self) -> str:
        text = " / ".join(
            "+".join(map(str, each)) for each in (self.entrants, self.rounds, self.sets)
        )
        return text if self.multiplier == 1 else f"{text}, times {self.multiplier}"


@lru_cache(maxsize=1024)
def powers(multiplier: int, modulus: int) -> tuple[int, ...]:
    return tuple(sorted({pow(multiplier, i, modulus) or 1 for i in range(modulus)}))


def images(cycles: Cycles, turns: int, multiplier: int) -> Numbers:
    lengths = np.repeat(cycles, cycles)
    starts = np.repeat(np.cumsum((0, *cycles[:-1])), cycles)
    scaled = np.outer(powers(multiplier, turns), np.arange(len(lengths)) - starts)
    moved = scaled[:, None, :] + np.arange(turns)[None, :, None]
    return np.asarray(starts + moved % lengths, dtype=np.int64).reshape(-1, len(lengths))
