"""What makes one plan for the rest of an evening better than another.

With a room waiting, the plan that upsets least comes first. The same criteria say what another
plan gains on the first, and what it costs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models.words import count

TABLES_FOR_A_SEATING = 3  # that a director would disturb, to save one seating from being lost
SMALL_ROOM = 4  # tables, so few that sharing is no trouble
SHORT_SET = 3  # boards; only on a set as short as this does a table that shares have to wait


@dataclass(frozen=True, kw_only=True)
class PlanMeasures:
    """These are all the numbers by which a plan is ranked."""

    limits_given_up: int  # saved limits and wishes
    announcements: int  # to the whole room
    tables_told: int  # that must each be told their own changes
    unplayed: int  # seatings that those who are here might have had
    seats: int  # at a table, for two pairs or four players
    void: int  # halves of matches that were played in vain
    # These two are measured only in an individual, where anybody can take any seat.
    most_sit_outs: int  # of one player, in the rounds to come
    repeated_partnerships: int  # more than the cards had
    boards: int  # in all the rounds, played and to come
    shortest_round: int  # in boards
    rounds: int
    opponents: int | None  # None where a round need not bring new ones
    is_round_robin: bool
    tables: int
    shares: int  # the most in any round to come
    is_crowded: bool  # three tables are on one copy of a set, or more than the format has
    has_fixed_sharers: bool


class PlanDifference(NamedTuple):
    """One plan is better or worse than another by the criterion of this name."""

    criterion: str
    ours: PlanMeasures
    theirs: PlanMeasures

    def in_words(self) -> str:
        return TRADED[self.criterion].phrase(self.ours, self.theirs)


def rank(plan: PlanMeasures) -> tuple[int, ...]:
    """Return the key by which plans are sorted, with the best first."""
    return (
        plan.limits_given_up,
        _crowding(plan),
        _disruption(plan),
        -plan.boards,
        -plan.rounds,
        plan.repeated_partnerships,
        not plan.has_fixed_sharers,
        plan.shares,
    )


def _crowding(plan: PlanMeasures) -> int:
    """Return 1 if three tables must pass one set round, and 2 if the set is short as well."""
    if not plan.is_crowded or plan.tables <= SMALL_ROOM:
        return 0
    return 2 if plan.shortest_round <= SHORT_SET else 1


def _disruption(plan: PlanMeasures) -> int:
    """Count the things that must be said, and the play that is lost, on one scale."""
    lost_seatings = plan.unplayed + plan.void + plan.most_sit_outs
    return plan.announcements + plan.tables_told + TABLES_FOR_A_SEATING * lost_seatings


class PlanCriterion(NamedTuple):
    """A criterion has a measure, of which less is better, and words for a difference in it."""

    measure: Callable[[PlanMeasures], int]
    phrase: Callable[[PlanMeasures, PlanMeasures], str]


def _sit_outs_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    noun = "more sit-out" if ours.unplayed > theirs.unplayed else "fewer sit-out"
    return count(ours.seats * abs(ours.unplayed - theirs.unplayed), noun)


def _void_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    return f"{count(ours.void, 'void half', 'void halves')}, not {theirs.void}"


def _rests_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    return f"at most {count(ours.most_sit_outs, 'sit-out')} each, not {theirs.most_sit_outs}"


def _partners_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    repeats = count(ours.repeated_partnerships, "repeated partnership")
    return f"{repeats}, not {theirs.repeated_partnerships}"


def _tables_told_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    return f"{count(ours.tables_told, 'table')} to tell, not {theirs.tables_told}"


def _boards_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    return f"{ours.boards} boards, not {theirs.boards}"


def _opponents_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    if ours.opponents is None:
        return f"{count(ours.rounds, 'round')}, not {theirs.rounds}"
    met = f"meets {count(ours.opponents, 'opponent')}, not {theirs.opponents}"
    return f"a round robin: {met}" if ours.is_round_robin else met


def _shares_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    if not ours.shares:
        return "no sharing"
    return f"{count(ours.shares, 'share')} a round, not {theirs.shares}"


def _sharers_phrase(ours: PlanMeasures, theirs: PlanMeasures) -> str:
    return f"{'the same' if ours.has_fixed_sharers else 'different'} tables share in each round"


# Gains and costs are told by these criteria, in this order.
TRADED = {
    "unplayed": PlanCriterion(lambda plan: plan.unplayed, _sit_outs_phrase),
    "void": PlanCriterion(lambda plan: plan.void, _void_phrase),
    "rests": PlanCriterion(lambda plan: plan.most_sit_outs, _rests_phrase),
    "partners": PlanCriterion(lambda plan: plan.repeated_partnerships, _partners_phrase),
    "tables told": PlanCriterion(lambda plan: plan.tables_told, _tables_told_phrase),
    "boards": PlanCriterion(lambda plan: -plan.boards, _boards_phrase),
    "opponents": PlanCriterion(lambda plan: -plan.rounds, _opponents_phrase),
    "shares": PlanCriterion(lambda plan: plan.shares, _shares_phrase),
    "same sharers": PlanCriterion(lambda plan: not plan.has_fixed_sharers, _sharers_phrase),
}


def gains(ours: PlanMeasures, theirs: PlanMeasures) -> tuple[PlanDifference, ...]:
    """Return the ways in which our plan is better than theirs."""
    return tuple(
        PlanDifference(name, ours, theirs)
        for name, criterion in TRADED.items()
        if criterion.measure(ours) < criterion.measure(theirs)
    )


def costs(ours: PlanMeasures, theirs: PlanMeasures) -> tuple[PlanDifference, ...]:
    """Return the ways in which our plan is worse than theirs."""
    return tuple(PlanDifference(each.criterion, ours, theirs) for each in gains(theirs, ours))
