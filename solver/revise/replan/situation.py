"""How things stand in one section when the rest of its event is to be planned."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from movesmith.models.changes import Change, Joining, Leaving, WrongBoards
from movesmith.models.entrants import Entrant
from movesmith.models.limits import wishes_of
from movesmith.models.movement import Movement, Seating, deals_of, itineraries, units_at, units_of
from movesmith.models.shape import Shape, Unit
from movesmith.models.wishes import Wish, is_away
from movesmith.solver.revise.replan.limits import PlanLimits


@dataclass(frozen=True, kw_only=True)
class Situation:
    """A Situation is one section, as a movement of its own, with all its sessions."""

    # Both of these have the rounds played as their history.
    printed: Movement  # as the cards have it
    actual: Movement  # with the boards that were really played
    staying: list[Entrant]
    leaving: list[Entrant]
    joining: list[Entrant]
    limits: PlanLimits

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
        return [unit for unit in self.present if not is_away(self._absences, unit, number)]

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
        members = one.member, other.member
        return members in self._members_who_meet or members[::-1] in self._members_who_meet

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

    def what_happened(self) -> Iterator[Change]:
        if self.leaving:
            yield Leaving(tuple(self.leaving))
        yield from map(Joining, self.joining)
        for due, actual in zip(self.printed.seatings, self.actual.seatings, strict=True):
            if due != actual:
                yield WrongBoards(due, actual, tuple(self._who_replayed(actual)))

    def _who_replayed(self, seating: Seating) -> Iterator[Unit]:
        """Yield those at the table who had played some of its boards in an earlier round."""
        deals = set(deals_of(seating))
        for unit in units_at(self.actual, seating):
            earlier = (
                each for each in itineraries(self.actual)[unit] if each.round < seating.round
            )
            if any(deals.intersection(deals_of(each)) for each in earlier):
                yield unit
