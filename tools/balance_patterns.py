"""Anneal all that Qf depends on: who sits which way on each set, and who meets whom.

Nothing here says on which set or in which round a meeting falls, so a step can be as small as one
pair's direction or one meeting, with its images under a symmetry. Penalties bring back what such
steps break: as many NS as EW on each set, and as many opponents as rounds for each pair.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from balance_groups import Action, Table
from compiled import bit_count, compiled
from numpy import int32, uint32
from numpy.typing import NDArray

from movesmith.models.plan import Plan

# Word p has a bit for each set that pair p plays as EW, and word WIDTH + p one for each opponent.
Bits = NDArray[np.uint32]
WIDTH = 32  # the most pairs; a loop of fixed length becomes a few vector instructions

# All of these are multiplied by the number of pairs.
HOT, WARM, COLD = 1.7, 1.0, 0.6  # a warm start keeps the outline of a pattern
LOPSIDED, UNEVEN = (0.3, 0.6), (1.3, 2.3)  # the ranges from which the two penalties are drawn
PRICE_STEP = 0.15


class Pattern(NamedTuple):
    """A Pattern is each pair's directions and opponents, as `Bits`. The best sort first."""

    squares: int  # of M, over ordered couples: the less, the higher Qf
    words: tuple[int, ...]

    @classmethod
    def of(cls, plan: Plan) -> "Pattern":
        bits = np.zeros(2 * WIDTH, dtype=uint32)
        for ns, ew, on_set, *_ in (cell for cells in plan.rounds for cell in cells):
            bits[ew] |= 1 << on_set
            bits[WIDTH + ns] |= 1 << ew
            bits[WIDTH + ew] |= 1 << ns
        squares, _ = _squares_and_lopsidedness(bits, 2 * len(plan.rounds[0]), len(plan.rounds))
        return cls(squares, tuple(bits.tolist()))

    def meetings(self) -> list[tuple[int, int]]:
        return [(a, b) for a in range(WIDTH) for b in range(a) if self.words[WIDTH + a] >> b & 1]

    def is_ew(self, pair: int, on_set: int) -> bool:
        return bool(self.words[pair] >> on_set & 1)


def anneal_pattern(
    action: Action, sweeps: int, random: Random, start: Pattern | None = None
) -> Pattern | None:
    """Return the best pattern met that has this symmetry, as `start` must too."""
    pairs, sets = action.pairs.shape[1], action.hands.shape[1] // 2
    blank, moves, ends = _symmetric_moves(*action)
    orbit = action.pairs.min(axis=0)
    heats = np.geomspace(WARM if start else HOT, COLD, sweeps) * pairs * pairs / len(set(orbit))
    penalties = pairs * random.uniform(*LOPSIDED), pairs * random.uniform(*UNEVEN)
    bits = np.array(start.words, dtype=uint32) if start else blank
    squares, best = _anneal(
        bits, moves, ends, orbit, sets, heats, penalties, random.getrandbits(31)
    )
    return Pattern(squares, tuple(best.tolist())) if squares else None


@compiled
def _symmetric_moves(pairs: Table, hands: Table) -> tuple[Bits, Bits, Table]:
    """Return symmetric directions to start from, the bits that each move flips, and its two pairs.

    A change of direction has the same pair twice.
    """
    count, sets = pairs.shape[1], hands.shape[1] // 2
    blank, covered = np.zeros(2 * WIDTH, uint32), np.zeros(2 * WIDTH, uint32)
    moves = np.zeros((count * (sets + count), 2 * WIDTH), uint32)
    ends = np.zeros((len(moves), 2), np.int64)
    made = 0
    for a in range(count):
        for on_set in range(sets):
            if not covered[a] >> on_set & 1:
                for pair, hand in zip(pairs[:, a], hands[:, 2 * on_set]):  # noqa: B905
                    moves[made, pair] |= 1 << hand // 2
                    blank[pair] |= hand % 2 << hand // 2
                covered |= moves[made]
                ends[made] = a, a
                made += 1
        for b in range(a):
            if not covered[WIDTH + a] >> b & 1:
                for pair, other in zip(pairs[:, a], pairs[:, b]):  # noqa: B905
                    moves[made, WIDTH + pair] |= 1 << other
                    moves[made, WIDTH + other] |= 1 << pair
                covered |= moves[made]
                ends[made] = a, b
                made += 1
    return blank, moves[:made], ends[:made]


@compiled
def _alike(one: int, other: int, sets: int) -> int32:
    """Count the sets that two pairs play the same way, less those that they play opposite ways."""
    return int32(sets - 2 * bit_count(uint32(one ^ other)))


@compiled
def _squares_and_lopsidedness(bits: Bits, pairs: int, sets: int) -> tuple[int, int]:
    """Return the sum of M squared over the couples, and of (NS - EW) squared over the sets."""
    squares = lopsided = 0
    for a in range(pairs):
        for b in range(pairs):
            alike = _alike(bits[a], bits[b], sets)
            meetings = bits[WIDTH + a] >> b & 1
            if a != b:
                squares += (alike + pairs // 2 * meetings) ** 2
            lopsided += int(alike)
    return squares, lopsided


@compiled
def _anneal(
    bits: Bits,
    moves: Bits,
    ends: Table,
    orbit: Table,
    sets: int,
    heats: NDArray[np.float64],
    penalties: tuple[float, float],
    seed: int,
) -> tuple[int, Bits]:
    """Sweep through the moves at each heat, and return the best lawful pattern that was met.

    Its sum of squares comes first, and is 0 if there was none.
    """
    np.random.seed(seed)
    pairs, tables = len(orbit), len(orbit) // 2
    mean = sets * (tables - 1) / (pairs - 1)  # of M: it is the spread around this that is annealed
    # A move changes only one orbit's rows and columns of M, so one row of it speaks for them all.
    together = orbit[:, None] == orbit[None, :]
    size = together.sum(axis=1)
    weight = np.zeros((pairs, WIDTH), int32)
    weight[:, :pairs] = size[:, None] * (2 - together)
    squares, lopsided = _squares_and_lopsidedness(bits, pairs, sets)
    uneven = sum([(bit_count(bits[WIDTH + a]) - sets) ** 2 for a in range(pairs)])
    price = np.zeros(pairs)  # of meeting a pair: it rises while they have too many opponents
    luck = np.random.exponential(1.0, 4096 + len(moves))
    least, best = 0, bits.copy()
    for heat in heats:
        for a in range(pairs):
            price[a] += PRICE_STEP * pairs * np.sign(bit_count(bits[WIDTH + a]) - sets)
        lucky = np.random.randint(4096)
        for move in range(len(moves)):
            a, b = ends[move, 0], ends[move, 1]
            more_squares = more_lopsided = more_uneven = 0
            if a == b:  # a change of direction; the casts keep the vectors' lanes narrow
                turned, of_squares, of_sum = bits[a] ^ moves[move, a], int32(0), int32(0)
                for c in range(WIDTH):
                    old = _alike(bits[a], bits[c], sets)
                    new = _alike(turned, bits[c] ^ moves[move, c], sets)
                    met = int32(pairs if uint32(bits[WIDTH + c] & uint32(1 << a)) else 0)
                    rise = int32(weight[a, c] * (new - old))
                    of_squares = int32(of_squares + rise * (old + new + met))
                    of_sum = int32(of_sum + rise)
                more_squares, more_lopsided = int(of_squares), int(of_sum)
                cost = (penalties[0] - 2 * mean) * of_sum
            else:  # a meeting more or less
                sign = -1 if bits[WIDTH + a] >> b & 1 else 1
                added = sign * bit_count(moves[move, WIDTH + a]) * weight[a, b]
                more_squares = added * tables * (tables + 2 * _alike(bits[a], bits[b], sets))
                for c in a, b:
                    extra = bit_count(bits[WIDTH + c]) - sets
                    gained = sign * bit_count(moves[move, WIDTH + c])
                    more_uneven += weight[c, a + b - c] * gained * (2 * extra + gained)
                more_uneven //= 2
                cost = added * ((price[a] + price[b]) / 2 - 2 * mean * tables)
            if more_squares + cost + penalties[1] * more_uneven < heat * luck[lucky + move]:
                for word in range(2 * WIDTH):
                    bits[word] ^= moves[move, word]
                squares += more_squares
                lopsided += more_lopsided
                uneven += more_uneven
                if lopsided == uneven == 0 and (squares < least or not least):
                    least = squares
                    best[:] = bits
    return least, best
