"""What the rounds already played leave open, and what they rule out."""

from collections import Counter, defaultdict

from movesmith.models.movement import Seating, units_at
from movesmith.models.shape import Unit, shape_of
from movesmith.solver.cpsat.model.variables.list_model import Requirements


class PlayedRounds:
    """The rounds already played: never judged, but never repeated."""

    def __init__(self, ground: Requirements) -> None:
        movement = self.movement = ground.movement
        self._rematches = "rematch" not in ground.shape.rules
        self.seatings = [each for each in movement.seatings if each.round <= movement.history]
        self.boards: dict[Unit, set[int]] = defaultdict(set)
        for seating in self.seatings:
            for pair in units_at(movement, seating):
                self.boards[pair].update(seating.boards)
        times = Counter(frozenset(units_at(movement, each)) for each in self.seatings)
        self.met = {two for two, n in times.items() if n >= ground.shape.meetings}  # often enough
        self._halves = Counter((each.section, each.ns, each.ew) for each in self.seatings)

    @property
    def open_halves(self) -> list[Seating]:
        halves = self.seatings if shape_of(self.movement).has_matches else []
        waiting = (s for s in halves if not s.void and not self._halves[s.section, s.ew, s.ns])
        return list({(s.section, s.ns, s.ew): s for s in waiting}.values())

    def allows(self, seating: Seating) -> bool:
        pairs = units_at(self.movement, seating)
        new = self._rematches or frozenset(pairs) not in self.met
        return new and all(self.boards[pair].isdisjoint(seating.boards) for pair in pairs)
