"""What the rounds already played leave open, and what they rule out."""

from collections import Counter, defaultdict

from movesmith.models.movement import Seating, units_at
from movesmith.models.shape import Unit, shape_of
from movesmith.solver.cpsat.model.variables.list_model import Requirements


class PlayedRounds:
    """The played rounds are never judged, but nothing in them may be repeated.

    The list model does not see to that, so its callers offer it only what this class `allows`.
    """

    def __init__(self, requirements: Requirements) -> None:
        movement = self.movement = requirements.movement
        self.seatings = [each for each in movement.seatings if each.round <= movement.history]
        self.boards: dict[Unit, set[int]] = defaultdict(set)  # that each unit has played
        for seating in self.seatings:
            for unit in units_at(movement, seating):
                self.boards[unit].update(seating.boards)
        meetings = Counter(frozenset(units_at(movement, each)) for each in self.seatings)
        # These have met as often as they may.
        self.met = {two for two, times in meetings.items() if times >= requirements.shape.meetings}
        self._allows_rematches = "rematch" not in requirements.shape.rules

    @property
    def open_halves(self) -> list[Seating]:
        """Return the played halves of matches whose other halves are still to come."""
        if not shape_of(self.movement).has_matches:
            return []
        played = {(half.section, half.ns, half.ew) for half in self.seatings}
        waiting = {
            (half.section, half.ns, half.ew): half
            for half in self.seatings
            if not half.void and (half.section, half.ew, half.ns) not in played
        }
        return list(waiting.values())

    def allows(self, seating: Seating) -> bool:
        """Return whether the seating repeats neither a meeting nor a board."""
        units = units_at(self.movement, seating)
        if not self._allows_rematches and frozenset(units) in self.met:
            return False
        return all(self.boards[unit].isdisjoint(seating.boards) for unit in units)
