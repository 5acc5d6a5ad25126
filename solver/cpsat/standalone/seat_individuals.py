"""Who plays at each table of an individual, whichever seats they take."""

import time
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from ortools.sat.python import cp_model

from movesmith.models.limits import Limits, box_of, speaks_of_supply, wishes_of
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.movement import Seating, deals_of, numbers_at
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.runner import Runner
from movesmith.solver.cpsat.task import SOLVED
from movesmith.solver.tuning import TUNING

FourPlayers = list[int]


class TableOption(NamedTuple):
    """One way to play a printed seating. Each other player than its own costs 1."""

    item: int
    seating: Seating
    cost: int = 0


class SeatingCosts(NamedTuple):
    unplayed: int  # for each printed seating
    longest_rest: int = 0  # for each round that whoever plays least sits out


class FoursomesModel:
    def __init__(
        self,
        openings: Sequence[TableOption],
        players: Collection[Who],
        past: Sequence[Seating],
        limits: Limits,
    ) -> None:
        self.cp, self.openings = cp_model.CpModel(), openings
        self.used = [self.cp.new_bool_var("") for _ in openings]
        had = {(s.section, n, deal) for s in past for n in numbers_at(s) for deal in deals_of(s)}
        self.at: list[dict[int, cp_model.IntVar]] = []
        once: dict[Hashable, list[cp_model.IntVar]] = defaultdict(list)
        for (item, s, _), used in zip(openings, self.used, strict=True):
            fresh = (
                who.number
                for who in players
                if who.section == s.section
                and had.isdisjoint((s.section, who.number, deal) for deal in deals_of(s))
            )
            self.at.append({number: self.cp.new_bool_var("") for number in fresh})
            self.cp.add(sum(self.at[-1].values()) == 4 * used)
            once[item].append(used)
            once["table", s.round, s.section, s.table].append(used)
            for number, here in self.at[-1].items():
                for what in (("round", s.round), *deals_of(s)):
                    once[what, s.section, number].append(here)
        for each in once.values():
            self.cp.add_at_most_one(each)
        self._keep_to(limits)

    def _keep_to(self, limits: Limits) -> None:
        """The supply of boards, and the wishes that say where somebody may not be."""
        crowds = defaultdict(list)
        for (_, s, _), used, at in zip(self.openings, self.used, self.at, strict=True):
            crowds[s.round, s.copy, s.boards].append(used)
            self.cp.add(used <= int(s.last_board <= box_of(limits, HIGHEST_NUMBER)))
            for wish in wishes_of(limits, "apart", "away", "stay"):
                named = [at.get(w.number, 0) for w in wish.who if w.section == s.section]
                applies = {
                    "apart": True,
                    "away": s.round in wish.rounds,
                    "stay": s.table != wish.table,
                }
                if applies[wish.kind]:
                    self.cp.add(sum(named) < len(wish.who))
        named_copies = any(each.seating.copy > 1 for each in self.openings)
        copies, shares = 1 if named_copies else limits.copies or 1, defaultdict(list)
        for (number, _, boards), crowd in (
            crowds.items() if named_copies or speaks_of_supply(limits) else ()
        ):
            self.cp.add(sum(crowd) <= copies * len(boards))
            shares[number].append(sharing := self.cp.new_int_var(0, len(crowd), ""))
            self.cp.add(sharing >= sum(crowd) - copies)
        for each in shares.values() if limits.max_shares is not None else ():
            self.cp.add(sum(each) <= (limits.max_shares or 0))

    def holds_as_printed(self) -> bool:
        for opening, used, at in zip(self.openings, self.used, self.at, strict=True):
            self.cp.add(used == 1)
            for number, here in at.items():
                self.cp.add(here == int(number in numbers_at(opening.seating)))
        return bool(new_solver(float("inf"), 0).solve(self.cp) == cp_model.OPTIMAL)

    def cheapest(
        self, costs: SeatingCosts, runner: Runner, seed: int
    ) -> list[tuple[TableOption, FourPlayers]] | None:
        terms, seated = [], defaultdict(list)
        for opening, used, at in zip(self.openings, self.used, self.at, strict=True):
            terms.append((opening.cost - costs.unplayed) * used)
            for number, here in at.items():
                is_own = number in numbers_at(opening.seating)
                terms.append(here * (not is_own))
                seated[opening.seating.section, number].append(here)
                self.cp.add_hint(here, is_own and not opening.cost)
        fewest = self.cp.new_int_var(0, len(self.openings), "")
        for each in seated.values():
            self.cp.add(fewest <= sum(each))
        self.cp.minimize(sum(terms) - costs.longest_rest * fewest)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers, solver.parameters.random_seed = runner.workers, seed
        solver.parameters.catch_sigint_signal = False
        solver.parameters.max_time_in_seconds = max(
            runner.deadline - time.monotonic(), TUNING.least_individual_seconds
        )
        if solver.solve(self.cp) not in SOLVED:
            return None
        return [
            (opening, [number for number, here in at.items() if solver.value(here)])
            for opening, used, at in zip(self.openings, self.used, self.at, strict=True)
            if solver.value(used)
        ]
