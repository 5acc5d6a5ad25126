"""Gathers the seatings of a teams movement into its matches."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from movesmith.models.movement import Movement, Seating, deals_of, once_per_movement


@dataclass(frozen=True)
class Match:
    """A Match is every scored seating at which two teams meet, rematches included."""

    section: int
    teams: tuple[int, int]
    seatings: tuple[Seating, ...]  # in order of play

    def half(self, ns: int, until: int | None = None) -> list[Seating]:
        """Return the seatings at which team `ns` sits North-South, up to a round."""
        return [s for s in self.seatings if s.ns == ns and (until is None or s.round <= until)]

    def deals(self, ns: int, until: int | None = None) -> Counter[int]:
        """Count, for each deal, how many of that team's pairs hold its NS cards."""
        held = {(deal, s.ns_pair) for s in self.half(ns, until) for deal in deals_of(s)}
        return Counter(deal for deal, _ in held)

    @property
    def open_rounds(self) -> list[int]:
        """Return the rounds after which one team knows a board that the match has yet to play."""
        between = range(self.seatings[0].round, self.seatings[-1].round)
        if len(self.seatings) == 2:  # nearly always, and then there is nothing to compare
            return list(between)
        one, other = self.teams
        return [n for n in between if self.deals(one, n) != self.deals(other, n)]


@once_per_movement
def matches(movement: Movement) -> list[Match]:
    """Return every match that is begun and not void. A pairs movement has none."""
    if not movement.shape.has_matches:
        return []
    found = defaultdict(list)
    for seating in movement.seatings:
        if seating.ns != seating.ew and not seating.void:
            teams = min(seating.ns, seating.ew), max(seating.ns, seating.ew)
            found[seating.section, teams].append(seating)
    return [Match(section, teams, tuple(seats)) for (section, teams), seats in found.items()]


def halves_to_turn(movement: Movement) -> list[Seating]:
    """Return the seatings that a re-plan has played the wrong way round, to save their matches."""
    places = movement.amendment.to_turn if movement.amendment else ()
    return [each for each in movement.seatings if (each.section, each.round, each.table) in places]
