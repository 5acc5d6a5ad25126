"""Search for the rest of an event of pairs or teams, where the best remedy loses play.

It starts from what is left of the remedy, and again and again frees a few pairs and seats them as
well as possible (large neighbourhood search). In order of weight it wants: half-played matches
completed; boards played; sit-outs spread evenly; tables undisturbed; seatings unchanged.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import combinations, count
from random import Random

from movesmith.models.check.facts import facts_of
from movesmith.models.check.sharing import sharing_of
from movesmith.models.limits import Limits, limits_on_seatings
from movesmith.models.movement import Seating, deals_of, pairs_at, units_of
from movesmith.models.shape import Unit
from movesmith.solver.cpsat.existing.nearest_movement import (
    NearestProblem,
    NearestSolution,
    NearestTask,
    SeatingOption,
)
from movesmith.solver.cpsat.existing.played_rounds import PlayedRounds
from movesmith.solver.cpsat.model.variables.list_model import Requirements
from movesmith.solver.cpsat.runner import OutOfTimeError
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.course import (
    Remedy,
    seatings_of,
    tables_in_play,
    what_can_be_played,
)
from movesmith.solver.revise.replan.search_options import SearchOptions
from movesmith.solver.revise.replan.situation import Situation

# What each of these is worth, against a changed seating.
CHANGED_CARD, REPEATED_SIT_OUT, BOARD, MATCH = 100, 10**4, 10**6, 10**9
REMATCH = 3 * CHANGED_CARD  # where the event was meant to have none
MORE_SHARES = 2  # than there were, beyond which a plan with fewer is looked for too
TIME_FOR_THE_FIRST_SEARCH = 0.7
LARGEST_WHOLE = 6_000  # seatings, for which the whole problem is put at once
MOST_PAIRS_AT_ONCE = 20  # who may all be seated at any table, in one step
WHOLE_BUDGET, STEP_BUDGET = 1.5, 0.15
PATIENCE = 15  # steps without gain
PATIENCE_WITH_NEEDLESS_SIT_OUTS = 4 * PATIENCE


def search_pairs(
    remedy: Remedy, situation: Situation, limits: Limits, effort: Effort
) -> Iterator[list[Seating]]:
    """Yield the best plan within the limits; and one with less sharing, if that took much more."""
    limits = replace(limits_on_seatings(limits), head_to_head=limits.head_to_head)
    time = effort.part(TIME_FOR_THE_FIRST_SEARCH)
    seatings = NeighbourhoodSearch(remedy, situation, limits, time).run()
    if seatings is None:
        return
    yield seatings
    usual_shares = facts_of(situation.printed, limits.copies).max_shares + MORE_SHARES
    if limits.max_shares is None and _most_shares(seatings) > usual_shares:
        limits = replace(limits, max_shares=usual_shares)
        seatings = NeighbourhoodSearch(remedy, situation, limits, effort).run()
        if seatings is not None:
            yield seatings


def _most_shares(seatings: list[Seating]) -> int:
    as_rounds_start = [each for each in seatings if each.part < 2]
    tables = Counter(each.round for each in as_rounds_start)
    sets = {(each.round, each.first_board, each.copy) for each in as_rounds_start}
    shares = tables - Counter(number for number, _, _ in sets)
    return max(shares.values(), default=0)


class NeighbourhoodSearch:
    """A NeighbourhoodSearch improves one plan, a few pairs at a time."""

    def __init__(
        self, remedy: Remedy, situation: Situation, limits: Limits, effort: Effort
    ) -> None:
        self.situation = situation
        self.rounds = list(remedy.course)
        breaks = tuple(after for after in remedy.breaks if after <= situation.actual.rounds)
        movement = replace(situation.actual, breaks=breaks)
        self.requirements = Requirements(movement, limits, situation.limits.allow)
        self.played = PlayedRounds(self.requirements)
        self.cards = seatings_of(remedy.course)
        self.options = SearchOptions(remedy, situation, limits)
        longest = max(row.length for row in remedy.course.values())
        most_with_a_board_each = longest * situation.copies_of_a_set
        usual = max(sharing_of(situation.printed)[0], 2)
        if situation.is_on_one_set:
            usual = max(usual, situation.most_tables())
        self.most_on_a_set = min(usual, most_with_a_board_each)
        self.runner = effort.runner()
        self.random = Random(effort.seed)
        self.best: NearestSolution | None = None
        self.steps_without_gain = 0

    def run(self) -> list[Seating] | None:
        """Return the seatings of the best plan found in time, or None if there was none."""
        self.runner.doing = "re-planning"
        with suppress(OutOfTimeError):
            self._start_from_the_cards()
            if self.best and not self._is_full(self.best):
                is_enough = self._fill_added_rounds(self.best)
                if not (is_enough or self._is_full(self.best)):
                    self._improve()
        return sorted(_seatings(self.best)) if self.best else None

    def _start_from_the_cards(self) -> None:
        """Keep what can be played. Then try the same meetings on other sets, for wrong boards."""
        playable = what_can_be_played(self.cards, self.situation).seatings
        kept = [each for each in playable if self.options.includes(each)]
        on_other_sets = [
            seating
            for card in self.cards
            for seating in self.options.on_every_set(card)
            if self.played.allows(seating)
        ]
        for offered in kept, list(dict.fromkeys([*kept, *on_other_sets])):
            ((task, _),) = self.runner.run([self._task(offered, WHOLE_BUDGET)])
            if task.nearest and (not self.best or task.nearest.cost < self.best.cost):
                self.best = task.nearest

    def _fill_added_rounds(self, plan: NearestSolution) -> bool:
        """Seat all the pairs afresh in any added rounds, and leave the printed ones as they are.

        Return whether that is enough: some play is added, as much as can be, and the printed rounds
        have no idle table. A director would not rearrange those for the sake of an added one.
        """
        situation = self.situation
        added = [number for number in self.rounds if number > situation.printed.rounds]
        if not added or situation.shape.has_matches or len(situation.present) > MOST_PAIRS_AT_ONCE:
            return False
        everybody = set(situation.present)
        step = self._step(plan, everybody, WHOLE_BUDGET, at_any_table=True, rounds=added)
        ((task, _),) = self.runner.run([step])
        if not task.nearest or task.nearest.cost > plan.cost:
            return False
        self.best = task.nearest
        seatings = _seatings(self.best)
        printed = [each for each in seatings if each.round not in added]
        tables = sum(situation.most_tables(n) for n in self.rounds if n not in added)
        return self.best.proved and len(seatings) > len(printed) == tables

    def _is_full(self, plan: NearestSolution) -> bool:
        """Say whether every table is in play, every match is complete, and newcomers have seats."""
        seatings = _seatings(plan)
        seated = {pair for each in seatings for pair in self._pairs_at(each)}
        newcomers = (units_of(self.situation.actual, each) for each in self.situation.joining)
        if plan.void or any(seated.isdisjoint(pairs) for pairs in newcomers):
            return False
        return tables_in_play(seatings) == sum(map(self.situation.most_tables, self.rounds))

    def _improve(self) -> None:
        with closing(self.runner.run(self._steps())) as finished:
            for task, _ in finished:
                found = task.nearest
                self.steps_without_gain += 1
                if found and self.best and found.cost <= self.best.cost:
                    if found.cost < self.best.cost:
                        self.steps_without_gain = 0
                    self.best = found

    def _steps(self) -> Iterator[NearestTask]:
        """Yield tasks that each free some pairs of the best plan so far, while patience lasts."""
        present = self.situation.present
        size_of_whole = len(present) ** 2 // 4 * sum(map(len, self.options.sets.values()))
        for step in count():
            plan = self.best
            assert plan
            could_meet = any(any(self._meetings(idle)) for idle in self._idle_pairs(plan))
            patience = PATIENCE_WITH_NEEDLESS_SIT_OUTS if could_meet else PATIENCE
            if self.steps_without_gain >= patience:
                return
            if size_of_whole <= LARGEST_WHOLE and step % PATIENCE == PATIENCE // 3:
                yield self._step(plan, set(present), WHOLE_BUDGET, at_any_table=False)
            else:
                free = self._pairs_to_free(plan)
                yield self._step(plan, free, STEP_BUDGET, at_any_table=step % 3 == 2)

    def _pairs_at(self, seating: Seating) -> tuple[Unit, Unit]:
        return pairs_at(self.situation.actual, seating)

    def _idle_pairs(self, plan: NearestSolution) -> list[list[Unit]]:
        """Return those who sit out in each round in which some do."""
        busy = {(pair, each.round) for each in _seatings(plan) for pair in self._pairs_at(each)}
        by_round = (
            [pair for pair in self.situation.present_in(number) if (pair, number) not in busy]
            for number in self.rounds
        )
        return [idle for idle in by_round if idle]

    def _meetings(self, pairs: Collection[Unit]) -> Iterator[tuple[Unit, Unit]]:
        """Yield each two of these pairs who may still meet, with any who must be EW second."""
        situation = self.situation
        in_order = sorted(pairs, key=lambda pair: (situation.direction_of(pair) == "EW", pair))
        for one, other in combinations(in_order, 2):
            if self.played.may_meet_again(one, other) and situation.may_meet(one, other):
                yield one, other

    def _pairs_to_free(self, plan: NearestSolution) -> set[Unit]:
        """Choose a few who sit out together, and some others: more of them when it is stuck."""
        present = self.situation.present
        idle = self._idle_pairs(plan)
        needlessly_idle = [each for each in idle if any(self._meetings(each))]
        pool = self.random.choice(needlessly_idle or idle or [[]])
        largest = 9 + min(self.steps_without_gain // 3, 7)
        size = min(self.random.randint(6, largest), len(present))
        chosen = set(self.random.sample(pool, min(len(pool), 4)))
        chosen.update(self.random.sample(sorted(set(present) - chosen), size - len(chosen)))
        if self.situation.shape.has_matches:
            teams = {pair.number for pair in chosen}
            return {pair for pair in present if pair.number in teams}
        return chosen

    def _step(
        self,
        plan: NearestSolution,
        free: set[Unit],
        budget: float,
        *,
        at_any_table: bool,
        rounds: Collection[int] = (),
    ) -> NearestTask:
        """Return a task that keeps the rest of the plan, and seats the free pairs afresh.

        They are free in every round to come, unless some `rounds` are named.
        """
        rounds = rounds or self.rounds
        current = _seatings(plan)
        fixed = {
            each
            for each in current
            if each.round not in rounds or not free.issuperset(self._pairs_at(each))
        }
        deals_taken = defaultdict(set, {pair: set(self.played.deals[pair]) for pair in free})
        busy = set()
        for seating in fixed:
            for pair in self._pairs_at(seating):
                deals_taken[pair].update(deals_of(seating))
                busy.add((pair, seating.round))
        taken = {(each.round, each.table) for each in fixed}
        vacant = {
            number: [table for table in self.options.tables if (number, table) not in taken]
            for number in self.rounds
        }
        offered = list(current)
        for one, other in self._meetings(free):
            seen = deals_taken[one] | deals_taken[other]
            for number in rounds:
                if (one, number) not in busy and (other, number) not in busy:
                    offered += self.options.for_meeting(
                        one, other, number, vacant[number], seen, at_any_table=at_any_table
                    )
        return self._task(list(dict.fromkeys(offered)), budget, fixed, hint=current)

    def _is_an_unplanned_rematch(self, seating: Seating) -> bool:
        if self.situation.printed.meetings > 1:
            return False
        return self.played.times_met[frozenset(self._pairs_at(seating))] > 0

    def _task(
        self,
        offered: list[Seating],
        budget: float,
        fixed: Collection[Seating] = (),
        hint: Collection[Seating] = (),
    ) -> NearestTask:
        cards = set(self.cards)
        options = []
        for seating in offered:
            cost_of_change = 0 if seating in cards else 1
            if self._is_an_unplanned_rematch(seating):
                cost_of_change += REMATCH
            options.append(SeatingOption(seating, cost_of_change - BOARD * len(seating.boards)))
        problem = NearestProblem(
            options,
            fixed=fixed,
            void_costs=dict.fromkeys(self.played.open_halves, MATCH),
            cards=cards,
            card_cost=CHANGED_CARD,
            rounds_due=dict.fromkeys(self.situation.present, len(self.rounds)),
            second_sit_out_cost=REPEATED_SIT_OUT,
            on_a_set=self.most_on_a_set,
            whole_triangles=True,
            hint=set(hint),
        )
        seed = self.random.randrange(2**31)
        return NearestTask(self.requirements, problem, budget, seed, few_changes=False)


def _seatings(plan: NearestSolution) -> list[Seating]:
    return [option.seating for option in plan.chosen]
