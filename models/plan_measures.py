"""What makes one plan for the rest of an evening better than another.

With a room waiting, the plan that upsets least comes first. The same measures say what another
plan gains on the first, and what it costs. app/_text/plan_costs.py has the words for those.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models.instructions.effort import RunningEffort

TABLES_FOR_A_SEATING = 3  # that a director would disturb, to save one seating from being lost
TABLES_FOR_THE_CALLS = 2  # that a director would disturb, to keep moves that can be called aloud
SMALL_ROOM = 4  # tables, so few that sharing is no trouble
SHORT_SET = 3  # boards; only on a set as short as this does a table that shares have to wait


@dataclass(frozen=True, kw_only=True)
class PlanMeasures:
    """These are all the numbers by which a plan is ranked, and by which its costs are told."""

    limits_given_up: int  # saved limits and wishes
    needs_permission: bool  # it has rematches, which nobody has allowed
    upsets_others: bool  # it alters seatings that a director would leave alone
    announcements: int  # to the whole room
    tables_told: int  # that must each be told their own changes
    unplayed: int  # seatings that those who are here might have had
    sit_outs: int  # in the rounds to come, including those that no plan could avoid
    void: int  # halves of matches that were played in vain
    replayed: int  # seatings played on boards that somebody had seen, and not yet reported
    rematches: int  # to come, in an event that was to have none
    # These two are measured only in an individual, where anybody can take any seat.
    most_sit_outs: int  # of one player, in the rounds to come
    repeated_partnerships: int  # more than the cards had
    boards: int  # in all the rounds, played and to come
    boards_as_printed: int
    shortest_round: int  # in boards
    rounds: int
    opponents: int | None  # None where a round need not bring new ones
    is_round_robin: bool
    tables: int
    is_crowded: bool  # three tables are on one copy of a set, or more than the format has
    # These two are of the rounds to come.
    effort: RunningEffort
    effort_as_printed: RunningEffort

    @property
    def newly_needs_cards(self) -> bool:
        """This says whether the moves could be called aloud before, and now cannot."""
        return self.effort.needs_cards and not self.effort_as_printed.needs_cards

    @property
    def more_odd_calls(self) -> int:
        """This counts the odd calls that the plan adds. A room that goes by its cards has none."""
        if self.effort.needs_cards:
            return 0
        return max(self.effort.odd_calls - self.effort_as_printed.odd_calls, 0)


class PlanDifference(NamedTuple):
    """One plan is better or worse than another by the criterion of this name."""

    criterion: str
    ours: PlanMeasures
    theirs: PlanMeasures


def rank(plan: PlanMeasures) -> tuple[object, ...]:
    """Return the key by which plans are sorted, with the best first."""
    return (
        plan.needs_permission,
        plan.limits_given_up,
        _crowding(plan),
        plan.upsets_others,
        _disruption(plan),
        -plan.boards,
        -plan.rounds,
        plan.rematches + plan.repeated_partnerships,
        plan.effort,
    )


def _crowding(plan: PlanMeasures) -> int:
    """Return 1 if three tables must pass one set round, and 2 if the set is short as well."""
    if not plan.is_crowded or plan.tables <= SMALL_ROOM:
        return 0
    return 2 if plan.shortest_round <= SHORT_SET else 1


def _disruption(plan: PlanMeasures) -> int:
    """Count the things that must be said, and the play that is lost, on one scale."""
    things_said = plan.announcements + plan.tables_told + _harder_calls(plan)
    lost_seatings = plan.unplayed + plan.void + plan.most_sit_outs
    return things_said + TABLES_FOR_A_SEATING * lost_seatings


def _harder_calls(plan: PlanMeasures) -> int:
    """Count how much harder the plan is to call than the movement was.

    One odd call is allowed for each table that is told of a change, since that is the same thing.
    """
    if plan.newly_needs_cards:
        return TABLES_FOR_THE_CALLS
    return max(plan.more_odd_calls - plan.tables_told, 0)


# Gains and costs are told by these criteria, in this order. Less of each is better.
TRADED: dict[str, Callable[[PlanMeasures], int]] = {
    "unplayed": lambda plan: plan.unplayed,
    "void": lambda plan: plan.void,
    "rests": lambda plan: plan.most_sit_outs,
    "rematches": lambda plan: plan.rematches,
    "partners": lambda plan: plan.repeated_partnerships,
    "tables told": lambda plan: plan.tables_told,
    "boards": lambda plan: -plan.boards,
    "opponents": lambda plan: -plan.rounds,
    "cards": lambda plan: plan.newly_needs_cards,
    "shares": lambda plan: plan.effort.shares,
    "same sharers": lambda plan: plan.effort.sharers_change,
}
# These are told as costs, but a gain in one of them does not make a plan worth offering.
ONLY_COSTS: dict[str, Callable[[PlanMeasures], int]] = {
    "limits": lambda plan: plan.limits_given_up,
    "crowding": _crowding,
    "odd calls": lambda plan: plan.more_odd_calls,
    "announcements": lambda plan: plan.announcements,
}


def gains(ours: PlanMeasures, theirs: PlanMeasures) -> tuple[PlanDifference, ...]:
    """Return the ways in which our plan is better than theirs."""
    better = [name for name, measure in TRADED.items() if measure(ours) < measure(theirs)]
    return tuple(PlanDifference(name, ours, theirs) for name in better)


def costs(ours: PlanMeasures, theirs: PlanMeasures) -> tuple[PlanDifference, ...]:
    """Return the ways in which our plan is worse than theirs."""
    criteria = (TRADED | ONLY_COSTS).items()
    worse = [name for name, measure in criteria if measure(ours) > measure(theirs)]
    return tuple(PlanDifference(name, ours, theirs) for name in worse)
