"""What the rounds already played leave open, and what they rule out."""

from collections import Counter
from functools import cached_property

from movesmith.models.movement import Seating, deals_of, unfinished_halves, units_at
from movesmith.models.other_line import deals_seen_in_the_other_line
from movesmith.models.shape import Unit
from movesmith.solver.cpsat.model.variables.list_model import Requirements


class PlayedRounds:
    """The played rounds are never judged, but nothing in them may be repeated.

    The list model does not see to that, so its callers offer it only what this class `allows`.
    """

    def __init__(self, requirements: Requirements) -> None:
        movement = self.movement = requirements.movement
        self.seatings = [each for each in movement.seatings if each.round <= movement.history]
        self.deals = deals_seen_in_the_other_line(movement)  # and all that each unit has played
        for seating in self.seatings:
            for unit in units_at(movement, seating):
                self.deals[unit].update(deals_of(seating))
        self.times_met = Counter(frozenset(units_at(movement, each)) for each in self.seatings)
        self._shape = requirements.shape

    @cached_property
    def open_halves(self) -> list[Seating]:
        """These are the played halves of matches whose other halves are still to come."""
        if not self._shape.has_matches:
            return []
        # Where the other half has been played too, but on other boards, the match is past saving.
        played = Counter((each.session, each.section, each.ns, each.ew) for each in self.seatings)
        return [
            half
            for half in unfinished_halves(self._shape, self.seatings)
            if played[half.session, half.section, half.ew, half.ns]
            < played[half.session, half.section, half.ns, half.ew]
        ]

    def may_meet_again(self, *units: Unit) -> bool:
        """Return whether these have met less often than they may."""
        if "rematch" not in self._shape.rules:
            return True
        return self.times_met[frozenset(units)] < self._shape.meetings

    def allows(self, seating: Seating) -> bool:
        """Return whether the seating repeats neither a meeting nor a board."""
        units = units_at(self.movement, seating)
        if not self.may_meet_again(*units):
            return False
        return all(self.deals[unit].isdisjoint(deals_of(seating)) for unit in units)
