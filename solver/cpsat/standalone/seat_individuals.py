"""The model that chooses who plays at each table of an individual, whichever seats they take.

Seatings of four players are too many to list, so it has a literal for each player at each table.
It serves an individual's repair and re-planning, and the second opinion on one.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from movesmith.models.limits import Limits, box_of, speaks_of_supply, wishes_of
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.movement import Seating, deals_of, numbers_at
from movesmith.models.wishes import Who, Wish
from movesmith.solver.cpsat.or_tools import SOLVED, CpModel, CpSolver, IntVar
from movesmith.solver.cpsat.runner import Runner
from movesmith.solver.tuning import TUNING

FourPlayers = list[int]


class TableOption(NamedTuple):
    """A TableOption is one way to play a printed seating, on some table and boards.

    Any four players may take it, but each who is not one of the seating's own costs 1.
    """

    item: int  # the printed seating that it stands for, which is played in one way at most
    seating: Seating
    cost: int = 0


class SeatingCosts(NamedTuple):
    """The SeatingCosts weigh lost play against a changed player, who costs 1."""

    unplayed: int  # for each printed seating
    longest_rest: int = 0  # for each round that whoever plays least sits out


class _Table(NamedTuple):
    """A _Table is an option with its literals."""

    option: TableOption
    is_played: IntVar
    has_player: dict[int, IntVar]  # for each player who has not yet seen its boards


class FoursomesModel:
    """A FoursomesModel seats the `players` at some of the `options`, after what is `played`."""

    def __init__(
        self,
        options: Sequence[TableOption],
        players: Collection[Who],
        played: Sequence[Seating],
        limits: Limits,
    ) -> None:
        self.cp = CpModel()
        self._tables = self._new_tables(options, players, played)
        self._book_nothing_twice()
        for table in self._tables:
            fits_the_box = table.option.seating.last_board <= box_of(limits, HIGHEST_NUMBER)
            self.cp.add(table.is_played <= int(fits_the_box))
            self._keep_wishes(table, limits)
        self._keep_to_the_supply(limits)
        for wish in wishes_of(limits, "meet"):
            self._bring_together(wish, played)

    def pin_as_printed(self) -> None:
        """Demand that every option is played, by its own four players."""
        for option, is_played, has_player in self._tables:
            self.cp.add(is_played == 1)
            for player, is_here in has_player.items():
                self.cp.add(is_here == int(player in numbers_at(option.seating)))

    def give_a_seat_to(self, who: Who) -> None:
        """Demand that a player plays in at least one round."""
        self.cp.add_bool_or(
            has_player[who.number]
            for option, _, has_player in self._tables
            if option.seating.section == who.section and who.number in has_player
        )

    def cheapest(
        self, costs: SeatingCosts, runner: Runner, seed: int
    ) -> list[tuple[TableOption, FourPlayers]] | None:
        """Return the cheapest tables found by the runner's deadline, each with its players."""
        self._minimise(costs)
        solver = CpSolver()
        seconds_left = runner.deadline - time.monotonic()
        solver.parameters.max_time_in_seconds = max(seconds_left, TUNING.least_individual_seconds)
        solver.parameters.num_workers = runner.workers
        solver.parameters.random_seed = seed
        solver.parameters.catch_sigint_signal = False
        if solver.solve(self.cp) not in SOLVED:
            return None
        return [
            (option, [player for player, is_here in has_player.items() if solver.value(is_here)])
            for option, is_played, has_player in self._tables
            if solver.value(is_played)
        ]

    def _new_tables(
        self, options: Sequence[TableOption], players: Collection[Who], played: Sequence[Seating]
    ) -> list[_Table]:
        """Make the literals, and give four players to each option that is played."""
        seen: dict[tuple[int, int], set[int]] = defaultdict(set)  # the deals, by section and player
        for seating in played:
            for player in numbers_at(seating):
                seen[seating.section, player].update(deals_of(seating))
        literals = [self.cp.new_bool_var() for _ in options]
        tables = []
        for option, is_played in zip(options, literals, strict=True):
            section, deals = option.seating.section, deals_of(option.seating)
            has_player = {
                who.number: self.cp.new_bool_var()
                for who in players
                if who.section == section and seen[section, who.number].isdisjoint(deals)
            }
            self.cp.add(sum(has_player.values()) == 4 * is_played)
            tables.append(_Table(option, is_played, has_player))
        return tables

    def _book_nothing_twice(self) -> None:
        """Use each item once, each table and player once a round, and each deal once a player."""
        bookings: dict[Hashable, list[IntVar]] = defaultdict(list)
        for (item, seating, _), is_played, has_player in self._tables:
            bookings["item", item].append(is_played)
            bookings["table", seating.round, seating.section, seating.table].append(is_played)
            for player, is_here in has_player.items():
                bookings["round", seating.round, seating.section, player].append(is_here)
                for deal in deals_of(seating):
                    bookings["deal", deal, seating.section, player].append(is_here)
        for literals in bookings.values():
            self.cp.add_at_most_one(literals)

    def _keep_wishes(self, table: _Table, limits: Limits) -> None:
        """Keep the wishes that say where somebody may not be."""
        seating = table.option.seating
        for wish in wishes_of(limits, "apart", "away", "stay"):
            if _bars_them_from(wish, seating):
                named = (who.number for who in wish.who if who.section == seating.section)
                present = sum(table.has_player.get(player, 0) for player in named)
                self.cp.add(present < len(wish.who))

    def _bring_together(self, wish: Wish, played: Sequence[Seating]) -> None:
        """Seat the two whom a wish names at one table, unless they have met as wished already."""

        def is_an_occasion(seating: Seating) -> bool:
            in_section = all(who.section == seating.section for who in wish.who)
            return in_section and (not wish.rounds or seating.round in wish.rounds)

        two = {who.number for who in wish.who}
        if any(is_an_occasion(each) and two.issubset(numbers_at(each)) for each in played):
            return
        meetings = []
        for option, _, has_player in self._tables:
            if is_an_occasion(option.seating) and two.issubset(has_player):
                meetings.append(self.cp.new_bool_var())
                self.cp.add_bool_and([has_player[each] for each in two], only_if=meetings[-1:])
        self.cp.add_bool_or(meetings)

    def _keep_to_the_supply(self, limits: Limits) -> None:
        """Keep to the copies and the shares that are allowed, if anything says what those are."""
        names_copies = any(table.option.seating.copy > 1 for table in self._tables)
        if not (names_copies or speaks_of_supply(limits)):
            return
        copies = 1 if names_copies else limits.copies or 1
        tables_on_set = defaultdict(list)
        for (_, seating, _), is_played, _ in self._tables:
            tables_on_set[seating.round, seating.copy, seating.boards].append(is_played)
        shares_in_round = defaultdict(list)
        for (in_round, _, boards), tables in tables_on_set.items():
            self.cp.add(sum(tables) <= copies * len(boards))
            shares = self.cp.new_int_var(0, len(tables))
            self.cp.add(shares >= sum(tables) - copies)
            shares_in_round[in_round].append(shares)
        if limits.max_shares is not None:
            for each in shares_in_round.values():
                self.cp.add(sum(each) <= limits.max_shares)

    def _minimise(self, costs: SeatingCosts) -> None:
        """Set the objective, and hint at the movement as it was printed."""
        terms = []
        seats = defaultdict(list)  # by section and player
        for option, is_played, has_player in self._tables:
            terms.append((option.cost - costs.unplayed) * is_played)
            for player, is_here in has_player.items():
                is_own = player in numbers_at(option.seating)
                if not is_own:
                    terms.append(is_here)
                seats[option.seating.section, player].append(is_here)
                self.cp.add_hint(is_here, is_own and not option.cost)
        fewest_rounds = self.cp.new_int_var(0, len(self._tables))
        for literals in seats.values():
            self.cp.add(fewest_rounds <= sum(literals))
        self.cp.minimize(sum(terms) - costs.longest_rest * fewest_rounds)


def _bars_them_from(wish: Wish, seating: Seating) -> bool:
    """Return whether the wish is broken if all whom it names are in this seating."""
    if wish.kind == "away":
        return seating.round in wish.rounds
    if wish.kind == "stay":
        return seating.table != wish.table
    return True
