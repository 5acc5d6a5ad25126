"""How things stand in one section when the rest of its event is to be planned."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from movesmith.models.changes import Change, InTheOtherLine, MissedCall
from movesmith.models.check.sharing import copies_per_pool, pools_by_round
from movesmith.models.entrants import Entrant
from movesmith.models.instructions.derive import derive_all
from movesmith.models.instructions.effort import RunningEffort, hardest_of, running_effort
from movesmith.models.instructions.snapshots import SeatedTwiceError
from movesmith.models.limits import wishes_of
from movesmith.models.movement import Movement, Seating, session_rounds, units_at, units_of
from movesmith.models.shape import Shape, Unit
from movesmith.models.wishes import Wish, is_away
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.timing import Restart


def effort_to_run(movement: Movement) -> RunningEffort:
    """Return how hard the rounds to come are to run. There may be none."""
    if movement.history == movement.rounds:
        return RunningEffort()
    return hardest_of(map(running_effort, derive_all(movement)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation:
    """A Situation is one section, as a movement of its own, with all its sessions."""

    # Both of these have the rounds played as their history.
    printed: Movement  # as the cards have it, but for the rounds played since a missed call
    actual: Movement  # with the boards that were really played, and those who really sat there
    last_planned_after: int  # the round of an earlier re-plan, from which the calls now start
    staying: list[Entrant]
    leaving: list[Entrant]
    joining: list[Entrant]
    limits: PlanLimits
    restart: Restart | None = None
    inferred: frozenset[tuple[int, int]] = frozenset()  # rounds and tables, of wrong seats
    turned: Sequence[Seating] = ()  # at which an NS pair and an EW pair had each other's cards
    to_turn: Sequence[Seating] = ()  # that an earlier plan had played the wrong way round
    strays: Sequence[InTheOtherLine] = ()
    missed_call: MissedCall | None = None
    first_changes: tuple[Change, ...] = ()  # that set the room on the printed course
    without_correction: Movement | None = None  # the course if the call is never made up for
    spared: Sequence[Entrant] = ()  # whom a rover is not to displace, if that can be avoided
    is_provided_for: bool = False  # the newcomers were expected, and a slip says where they sit

    @property
    def played(self) -> int:
        return self.actual.history

    @cached_property
    def shape(self) -> Shape:
        return self.actual.shape.allowing(self.limits.allow)

    @cached_property
    def past(self) -> list[Seating]:
        return [each for each in self.actual.seatings if each.round <= self.played]

    @cached_property
    def present(self) -> list[Unit]:
        """These are the pairs or players who are here for the rounds to come."""
        entrants = self.staying + self.joining
        return [unit for each in entrants for unit in units_of(self.actual, each)]

    def present_in(self, number: int) -> list[Unit]:
        """Return those who are here, but for any who wished to be away in that round."""
        return [unit for unit in self.present if not self.is_away(unit, number)]

    def is_away(self, unit: Unit, number: int) -> bool:
        return is_away(self._absences, unit, number)

    @cached_property
    def _absences(self) -> list[Wish]:
        return wishes_of(self.limits.in_force, "away")

    @cached_property
    def has_planned_gaps(self) -> bool:
        """This says whether the cards may leave a table idle because the director asked for it."""
        wishes = wishes_of(self.limits.in_force, "apart", "away")
        return self.actual.event.odd_team is not None or bool(wishes)

    @cached_property
    def may_add_boards(self) -> bool:
        """This says whether an added round may have new boards though the box was not mentioned.

        In these events a round is complete in itself, or the old boards cannot serve again.
        """
        limits = self.limits.in_force
        repeats = self.shape.meetings > 1 or self.shape.changes_partners
        return limits.barometer or limits.head_to_head or repeats

    def most_tables(self, number: int | None = None) -> int:
        """Return how many tables those who are here can fill, in that round or in any."""
        units = self.present if number is None else self.present_in(number)
        shape = self.shape
        has_triangles = self.actual.event.odd_team == "triangle"
        if self.limits.in_force.head_to_head and not has_triangles:
            return len(units) // shape.units // 2 * shape.halves
        in_line = Counter(unit.line for unit in units)
        return in_line[""] // len(shape.seats) + min(in_line["NS"], in_line["EW"])

    def may_meet(self, one: Unit, other: Unit) -> bool:
        """Say whether two pairs could be opponents.

        In teams of eight they must be pairs of the kinds that the cards put together, so that a
        team never plays a second match against the same opponents by changing its seats.
        """
        if not self.shape.may_meet(one, other):
            return False
        if self.are_on_one_side(one, other):
            return False
        members = one.member, other.member
        return members in self._members_who_meet or members[::-1] in self._members_who_meet

    def are_on_one_side(self, one: Unit, other: Unit) -> bool:
        return self.has_a_side(one) and self._sides[one] == self._sides.get(other)

    def has_a_side(self, unit: Unit) -> bool:
        return bool(self._sides.get(unit))

    @cached_property
    def _sides(self) -> dict[Unit, str]:
        entrants = (*self.actual.entrants, *self.joining)
        return {unit: each.side for each in entrants for unit in units_of(self.actual, each)}

    def direction_of(self, pair: Unit) -> str:
        """Return "NS" or "EW" for a pair who always sit that way, and otherwise nothing."""
        if not pair.member:
            return pair.line
        sits_ns = any(ns == pair.member for ns, _ in self._members_who_meet)
        sits_ew = any(ew == pair.member for _, ew in self._members_who_meet)
        if sits_ns == sits_ew:
            return ""
        return "NS" if sits_ns else "EW"

    @cached_property
    def _members_who_meet(self) -> set[tuple[int, int]]:
        return {(each.ns_pair, each.ew_pair) for each in self.printed.seatings}

    def printed_in(self, session: int) -> list[Seating]:
        return [each for each in self.printed.seatings if each.session == session]

    def highest_board(self, session: int) -> int:
        return max(each.last_board for each in self.printed_in(session))

    @cached_property
    def mistakes(self) -> list[tuple[Seating, Seating]]:
        """These are the seatings that were not played as due, each with what was played."""
        both = zip(self.printed.seatings, self.actual.seatings, strict=True)
        return [(due, actual) for due, actual in both if due != actual]

    @cached_property
    def has_wrong_seats(self) -> bool:
        if self.strays:
            return True
        movement = self.actual
        return any(units_at(movement, a) != units_at(movement, b) for a, b in self.mistakes)

    @property
    def loses_one_pair(self) -> bool:
        """This says whether the only change in the turnout is that one pair go home."""
        is_pairs = not (self.shape.has_matches or self.shape.changes_partners)
        return is_pairs and len(self.leaving) == 1 and not self.joining

    @property
    def is_same_field(self) -> bool:
        """This says whether nobody leaves and nobody joins."""
        return not (self.leaving or self.joining)

    @property
    def loses_pairs_between_sessions(self) -> bool:
        """This says whether some leave when a session is over, so that the room is not waiting."""
        last_rounds = [each[-1] for each in session_rounds(self.printed).values()]
        return bool(self.leaving) and self.played in last_rounds

    def is_new(self, seating: Seating) -> bool:
        """Say whether a seating that was played is one that this re-plan has been told of."""
        if self.missed_call and seating.round > self.missed_call.after:
            return True
        return any(seating == actual for _, actual in self.mistakes)

    @cached_property
    def is_on_one_set(self) -> bool:
        """This says whether all the tables always play the same boards, as in a league."""
        sets = {(each.round, each.first_board) for each in self.printed.seatings}
        return self.shape.has_matches and len(sets) == self.printed.rounds

    @cached_property
    def copies_of_a_set(self) -> int:
        """This is how many copies the tables on one set can count on.

        A published movement seldom says, and is then taken to have as many as it needs.
        """
        needed = (pool.copies_needed for each in pools_by_round(self.printed) for pool in each)
        return max(copies_per_pool(self.printed, self.limits.in_force.copies), *needed)

    @cached_property
    def effort_as_printed(self) -> RunningEffort:
        """This is how hard the rounds to come would have been to run.

        The last few moves of a Howell may be short to say, but its room goes by the cards anyway.
        """
        try:
            whole = effort_to_run(replace(self.printed, history=self.last_planned_after))
            to_come = effort_to_run(self.printed)
        except SeatedTwiceError:  # so they could not have been run at all
            return RunningEffort(needs_cards=True)
        return to_come._replace(needs_cards=whole.needs_cards or to_come.needs_cards)
