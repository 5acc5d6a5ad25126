"""The limits that a plan is held to, and which of them may give way to a mishap.

A limit that is given with the re-plan never gives way. One that was saved with the movement does,
if no plan can keep it, unless it is physical or is part of the event's format.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from movesmith.models.changes import LimitGivenUp
from movesmith.models.check.checker import check
from movesmith.models.check.distances import has_room
from movesmith.models.check.facts import facts_of
from movesmith.models.check.limits import CHECKS
from movesmith.models.check.sharing import copies_named
from movesmith.models.check.wishes import unmet
from movesmith.models.limits import (
    DISTANCES,
    LIMITS,
    NO_LIMITS,
    WISH_KINDS,
    Limits,
    distances_of,
    limit_values,
    wishes_as_limits,
    wishes_in,
    wishes_of,
)
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, stationary_pairs
from movesmith.models.request import Demand
from movesmith.models.saved_limits import limits_in_force, saved_limits
from movesmith.models.sections import section_alone
from movesmith.models.wishes import Wish

NEVER_GIVE_WAY = ("max_boards", "copies", "head_to_head", "barometer")
LENGTHS = ("rounds", "boards_per_round", "boards", "finish")  # each sets the evening's length
TIMES = ("start", "minutes_per_board", "break_minutes")


class Verdict(NamedTuple):
    """A Verdict says what is wrong with a plan, and which saved limits it does not keep."""

    faults: tuple[Finding, ...]
    given_up: tuple[Demand, ...]
    shares: tuple[int, ...] = ()  # in each round, which the checker counts on its way


@dataclass(frozen=True)
class PlanLimits:
    """These are the limits of an event, or of one of its sections."""

    given: Limits  # with the re-plan
    in_force: Limits  # those, and the saved ones wherever they say nothing
    allow: Collection[str]  # the rules that are waived
    session: int | None = None  # the only one that the given rounds and boards are for

    @classmethod
    def of(
        cls, movement: Movement, given: Limits, allow: Collection[str], session: int | None = None
    ) -> "PlanLimits":
        given = Limits(**limit_values(given))  # if they are a request's, its turnout is out of date
        in_force = limits_in_force(movement, given)
        if session and given.boards:  # which then says nothing of the other sessions
            in_force = replace(in_force, boards=None)
        return cls(given, in_force, allow, session)

    def sets_length_of(self, session: int) -> bool:
        """Say whether the lengths that were given are meant for this session."""
        return self.session in (None, session)

    @property
    def may_give_way(self) -> list[Demand]:
        firm = {*limit_values(self.given), *NEVER_GIVE_WAY, *WISH_KINDS}
        names = [name for name in limit_values(self.in_force) if name in LIMITS]
        given_wishes = wishes_of(self.given)
        return [
            *(name for name in names if name not in firm),
            *(wish for wish in wishes_of(self.in_force) if wish not in given_wishes),
        ]

    @property
    def for_lengths(self) -> Limits:
        """These are the limits that say how many rounds to play, and how long they are.

        A saved number of boards or a saved finish was met by the movement as it stands, and so
        asks for no change, unless a new start or pace puts the finish out of reach.
        """
        given = limit_values(self.given).keys()
        has_new_times = bool(given & TIMES) and not given & LENGTHS
        finish = self.in_force.finish if has_new_times else self.given.finish
        return replace(self.in_force, boards=self.given.boards, finish=finish)

    def without(self, demands: Collection[Demand]) -> Limits:
        """Return the limits in force, but for these."""
        if not demands:
            return self.in_force
        changes = wishes_as_limits(wish for wish in wishes_of(self.in_force) if wish not in demands)
        for name in demands:
            if isinstance(name, str):
                changes[name] = getattr(NO_LIMITS, name)
        if "stationary" in demands:
            changes["spare_stationary"] = False
        return replace(self.in_force, **changes)

    def judge(self, plan: Movement) -> Verdict:
        """Check a plan against every limit but the saved ones that it breaks, which give way."""
        given_up = [each for each in self.may_give_way if _breaks(plan, each, self.in_force)]
        if "stationary" in given_up and "spare_stationary" in given_up:
            given_up.remove("spare_stationary")  # which goes with it
        # The plan was laid out to the length that was asked for, as nearly as the past allows.
        kept = replace(self.without(given_up), rounds=None, boards=None, boards_per_round=None)
        if distances_of(kept) and not has_room(plan):
            message = say("The room has no place for table {}{room:aside}.", plan.tables)
            return Verdict((Finding(rule="room", message=message),), tuple(given_up))
        report = check(plan, kept, self.allow)
        return Verdict(report.faults, tuple(given_up), report.facts.shares)

    def explain(
        self, old: Movement, plan: Movement, given_up: Collection[Demand]
    ) -> Iterator[LimitGivenUp]:
        """Yield a record of each limit, saved or given, that the plan does not keep."""
        overruling = next((name for name in LENGTHS if getattr(self.given, name)), "")
        for demand in given_up:
            yield LimitGivenUp(demand, self.in_force, overruling if demand in LENGTHS else "")
        # A saved finish is not even in force beside given boards, nor saved boards beside a finish.
        saved: dict[str, Any] = saved_limits(old.event)
        for name in ("boards", "finish"):
            is_set_aside = name in saved and not getattr(self.in_force, name)
            if is_set_aside and _breaks(plan, name, Limits(**saved)):
                yield LimitGivenUp(name, Limits(**saved), overruling)
        if self.given.boards and not self.session and _breaks(plan, "boards", self.given):
            yield LimitGivenUp("boards", self.given)

    def for_section(self, event: Movement, number: int) -> "PlanLimits":
        """Return one section's limits. The others keep their shares and their stationary pairs."""
        sections = {each.section for each in event.seatings}
        if len(sections) == 1:
            return self
        limits = self.in_force
        others = [section_alone(event, each) for each in sections if each != number]
        own: dict[str, Any] = {"sections": None, **wishes_as_limits(wishes_in(limits, number))}
        if limits.max_shares:
            taken = sum(facts_of(each).max_shares for each in others)
            own["max_shares"] = max(limits.max_shares - taken, 0)
        if limits.stationary:
            needed = limits.stationary - sum(len(stationary_pairs(each)) for each in others)
            own["stationary"] = needed if needed > 0 else None
            own["spare_stationary"] = limits.spare_stationary and needed > 0
        if limits.copies and copies_named(event) > 1:
            # Alone, the first section would seem to have everybody's copies to itself.
            own["copies"] = min(limits.copies, copies_named(section_alone(event, number)))
        given = replace(self.given, **wishes_as_limits(wishes_in(self.given, number)))
        return PlanLimits(given, replace(limits, **own), self.allow, self.session)


def _breaks(plan: Movement, demand: Demand, limits: Limits) -> bool:
    """Say whether the plan breaks this one of the limits, other than in the rounds played."""
    if isinstance(demand, Wish):
        return any(each.round is None or each.round > plan.history for each in unmet(plan, demand))
    if demand in DISTANCES and not has_room(plan):
        return True  # a table has no place in the room, so nothing can be promised
    if demand == "stationary":
        limits = replace(limits, spare_stationary=False)
    name = LIMITS[demand].qualifies or demand
    breaches = CHECKS[name](plan, getattr(limits, name), limits)
    return any(each.seating is None or each.seating.round > plan.history for each in breaches)
