"""Exchange entrants between places by tabu search, so that their strength is spread evenly.

The cost is a sum of squares. It has each entrant's opponents' mean strength, each line's mean
strength, and each line's share of the strongest, all measured from what is even. So it is a
quadratic form, and one matrix product gives the change that every possible exchange would make.
"""

from __future__ import annotations  # so that numpy.random is loaded only when it is used

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from movesmith.solver.tuning import TUNING

Matrix = NDArray[np.float64]
Groups = Sequence[Sequence[int]]  # of places
NEGLIGIBLE = 1e-9


class _Term(NamedTuple):
    """A term costs trace(F' Q F), where F has the `features` of whoever is in each place."""

    form: Matrix  # Q, by place and place
    features: Matrix  # by entrant
    tension: Matrix  # for each two places, Q_ii + Q_jj - 2 Q_ij

    @classmethod
    def of(cls, rows: Matrix, features: Matrix) -> _Term:
        """Return the term that is the sum of the squares of `rows` times the features."""
        form = rows.T @ rows
        return cls(form, features - features.mean(axis=0), _between(form))

    def cost_and_changes(self, holders: NDArray[np.intp]) -> tuple[float, Matrix]:
        """Return the cost, and what exchanging the holders of each two places would add to it."""
        held = self.features[holders]
        pull = self.form @ held
        changes = _between(held @ held.T) * self.tension - 2 * _between(pull @ held.T)
        return float((pull * held).sum()), changes


def _between(matrix: Matrix) -> Matrix:
    """Return A_ii + A_jj - A_ij - A_ji, for each i and j."""
    diagonal = np.diagonal(matrix)
    return diagonal[:, None] + diagonal[None, :] - matrix - matrix.T


def spread_strength(
    strengths: Sequence[float],
    company: Sequence[Groups],
    lines: Groups,
    penalties: Sequence[Sequence[int]],
    seed: int,
) -> list[int]:
    """Return who should hold each place. Entrant i starts in place i.

    Each item of `company` has groups that should be equally strong, such as the opponents of each
    pair on one side. `penalties` are by entrant and then by place, and no exchange adds to them.
    """
    values = np.array(strengths, dtype=float)
    size, holders = len(values), np.arange(len(values))
    if values.min() == values.max():
        return list(range(size))
    values /= np.abs(values).max()  # so that no square overflows
    terms = _terms(values / values.std(), company, lines)
    penalty = np.array(penalties, dtype=float)
    is_alike = values[:, None] == values[None, :]
    random = np.random.default_rng(seed)
    barred_until = np.zeros(size, dtype=int)  # by entrant

    best, least, last_gain = holders.copy(), np.inf, 0
    for step in range(TUNING.seeding_steps):
        costs, changes = zip(*(term.cost_and_changes(holders) for term in terms), strict=True)
        cost, change = sum(costs), np.sum(changes, axis=0)
        if cost < least - NEGLIGIBLE:
            best, least, last_gain = holders.copy(), cost, step
        if least < NEGLIGIBLE or step - last_gain > TUNING.seeding_patience:
            break
        change[(_between(penalty[holders]) < 0) | is_alike[holders][:, holders]] = np.inf
        # Those who have just moved stay where they are, unless moving would beat the best so far.
        is_tabu = barred_until[holders] > step
        is_no_record = cost + change >= least - NEGLIGIBLE
        change[(is_tabu[:, None] | is_tabu[None, :]) & is_no_record] = np.inf
        one, other = divmod(int(change.argmin()), size)
        if np.isfinite(change[one, other]):
            holders[[one, other]] = holders[[other, one]]
            barred_until[holders[[one, other]]] = step + 2 + random.integers(size // 4 + 1, size=2)
    return [int(each) for each in best]


def _terms(strengths: Matrix, company: Sequence[Groups], lines: Groups) -> list[_Term]:
    size = len(strengths)
    means = []
    for groups in company:
        rows = np.array([np.bincount(each, minlength=size) / len(each) for each in groups])
        means.append(rows - rows.mean(axis=0))
    members = np.array([np.bincount(each, minlength=size) for each in lines], dtype=float)
    # A line's mean counts once for each of its members, as their opponents' means do.
    line_means = members / np.sqrt(members.sum(axis=1, keepdims=True))
    terms = [_Term.of(np.vstack([*means, line_means]), strengths[:, None])]
    if len(lines) > 1:
        bands = _bands(strengths, len(lines))
        terms.append(_Term.of(members * np.sqrt(TUNING.seeding_band_weight), bands))
    return terms


def _bands(strengths: Matrix, lines: int) -> Matrix:
    """Return whether each entrant reaches each stratum; or the top few, top quarter, and so on.

    Equal means are not enough, since the best pairs might then share a line with the worst.
    """
    cuts = np.unique(strengths)[1:]
    if len(cuts) > TUNING.seeding_most_strata:
        size, falling = len(strengths), np.sort(strengths)[::-1]
        ranks = {max(size * quarters // (4 * lines), 1) * lines for quarters in range(4)}
        cuts = np.unique([falling[min(rank, size) - 1] for rank in ranks])
    return (strengths[:, None] >= cuts[None, :]).astype(float)
