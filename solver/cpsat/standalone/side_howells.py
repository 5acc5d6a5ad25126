"""Find a Howell for a match between any number of sides, in which everybody plays every set.

The rounds come in runs of equal length. Each side has some cycles of that many pairs, and its other
pairs stay at their tables. A session's sets are in cycles too. Within a run, every round adds 1 to
the places in all the cycles, so the move is the same, and only each run's first round is sought.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import ceil
from typing import NamedTuple

from movesmith.models.plan import Cell
from movesmith.solver.cpsat.or_tools import SOLVED, CpModel, IntVar
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.tuning import TUNING

Couple = tuple[int, int]
Choices = dict[Cell, IntVar]  # whether each table is in a run's first round

LEEWAY = 2  # opponents, by which a pair may fall short of their share of a side


@dataclass(frozen=True)
class Cycles:
    """These are the pairs of a match. The first `moving` are in cycles, and the others stay."""

    length: int
    moving: int
    sides: Sequence[str]  # of each pair; a phantom comes last, and has none

    def cycle_of(self, pair: int) -> int:
        """Return the first pair of this one's cycle. A pair who stay are a cycle by themselves."""
        return pair - pair % self.length if pair < self.moving else pair

    def turned(self, number: int, steps: int) -> int:
        """Return the moving pair, or the set, that is so many places on in its cycle."""
        return number - number % self.length + (number + steps) % self.length

    def follower(self, pair: int, steps: int) -> int:
        """Return who has this pair's seat so many rounds later."""
        return self.turned(pair, steps) if pair < self.moving else pair

    def later(self, cell: Cell, steps: int) -> Cell:
        """Return a table as it is so many rounds later."""
        ns, ew = self.follower(cell.ns, steps), self.follower(cell.ew, steps)
        return Cell(ns, ew, self.turned(cell.set, steps))

    def couples(self) -> dict[Couple, Couple]:
        """Return those who may meet, each with the lowest couple that their table has in a run."""
        found = {}
        for two in combinations(range(len(self.sides)), 2):
            if two[0] < self.moving and self.sides[two[0]] != self.sides[two[1]]:
                run = (sorted(self.follower(n, steps) for n in two) for steps in range(self.length))
                first, second = min(run)
                found[two] = first, second
        return found


class Sharing(NamedTuple):
    """This is how much sharing a round may have."""

    on_a_set: int  # the most tables
    needless_shares: int  # each of which leaves a set unplayed that a table could have had


def first_rounds(
    cycles: Cycles, sessions: Sequence[int], sharing: Sharing, lap: int, meetings: int, seed: int
) -> list[list[Cell]] | None:
    """Return the first round of every run, for sessions of so many rounds, if they are found.

    Each session has a set for each round. No two pairs have more than so many `meetings`, and they
    meet again within a session only if it has more rounds than a `lap`.
    """
    model, couples = CpModel(), cycles.couples()
    every_run: list[Choices] = []
    for rounds in sessions:
        runs = [_new_round(model, cycles, couples, rounds) for _ in range(rounds // cycles.length)]
        _add_each_set_once(model, cycles, runs)
        for choices in runs:
            _add_sharing(model, cycles, choices, sharing)
        if meetings > 1:
            _add_meetings(model, couples, runs, ceil(rounds / lap))
        every_run += runs
    _add_meetings(model, couples, every_run, meetings)
    _add_fair_shares(model, cycles, every_run)

    solver = new_solver(TUNING.side_howell_budget, seed)
    if solver.solve(model) not in SOLVED:
        return None
    return [[cell for cell in choices if solver.value(choices[cell])] for choices in every_run]


def _new_round(model: CpModel, cycles: Cycles, couples: dict[Couple, Couple], sets: int) -> Choices:
    choices = {
        Cell(*two, each): model.new_bool_var() for two, each in product(couples, range(sets))
    }
    for pair in range(len(cycles.sides)):
        model.add_exactly_one(literal for cell, literal in choices.items() if pair in cell[:2])
    return choices


def _add_each_set_once(model: CpModel, cycles: Cycles, runs: Sequence[Choices]) -> None:
    """Make each pair play each set once, or sit it out. The first of each cycle stands for all."""
    plays: dict[Hashable, list[IntVar]] = defaultdict(list)
    for choices in runs:
        for cell, literal in choices.items():
            for pair in cell[:2]:
                first = cycles.cycle_of(pair)
                steps = first - pair if pair < cycles.moving else -cell.set
                plays[first, cycles.turned(cell.set, steps)].append(literal)
    for literals in plays.values():
        model.add_exactly_one(literals)


def _add_sharing(model: CpModel, cycles: Cycles, choices: Choices, sharing: Sharing) -> None:
    on_set = defaultdict(list)
    for cell, literal in choices.items():
        if cycles.sides[cell.ew]:
            on_set[cell.set].append(literal)
    tables = sum(map(bool, cycles.sides)) // 2
    are_idle = [model.new_bool_var() for _ in on_set]
    model.add(sum(are_idle) <= max(len(on_set) - tables, 0) + sharing.needless_shares)
    for literals, is_idle in zip(on_set.values(), are_idle, strict=True):
        model.add_bool_or([*literals, is_idle])
        _add_at_most(model, literals, sharing.on_a_set)


def _add_at_most(model: CpModel, literals: list[IntVar], most: int) -> None:
    if most == 1:
        model.add_at_most_one(literals)
    else:
        model.add(sum(literals) <= most)


def _add_meetings(
    model: CpModel, couples: dict[Couple, Couple], runs: Sequence[Choices], most: int
) -> None:
    alike = defaultdict(list)
    for choices in runs:
        for cell, literal in choices.items():
            alike[couples[cell.ns, cell.ew]].append(literal)
    for literals in alike.values():
        _add_at_most(model, literals, most)


def _add_fair_shares(model: CpModel, cycles: Cycles, runs: Sequence[Choices]) -> None:
    """Spread everybody's opponents over the other sides, and the sit-outs over all of them."""
    against = defaultdict(list)
    for choices in runs:
        for cell, literal in choices.items():
            for pair, other in (cell.ns, cell.ew), (cell.ew, cell.ns):
                against[cycles.cycle_of(pair), cycles.sides[other]].append(literal)
    for (first, side), literals in against.items():
        moves = first < cycles.moving
        opponents = cycles.sides if moves else cycles.sides[: cycles.moving]
        others = [each for each in opponents if each != cycles.sides[first]]
        share = len(runs) * others.count(side) / len(others)
        if not moves:  # and so meets a whole cycle in each run
            model.add(sum(literals) <= ceil(share))
        elif side:
            model.add(sum(literals) >= ceil(share * cycles.length) - LEEWAY)
