"""Checks each kind of wish. `WISH_CHECKS` has a function for each, which yields what is amiss."""

from collections.abc import Iterator

from movesmith.models.check.findings import finding_at
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating, itineraries, units_at
from movesmith.models.round_names import round_in_full
from movesmith.models.wishes import Wish
from movesmith.models.words import capital

Broken = Iterator[tuple[str, Seating | None]]  # what is amiss, and where


def unmet(movement: Movement, wish: Wish) -> Iterator[Finding]:
    """Yield a finding for each way in which the movement breaks a wish."""
    names = " and ".join(who.named(movement.shape.entrant) for who in wish.who)
    for what, seating in WISH_CHECKS[wish.kind](movement, wish):
        text = say("{} {}{}", names if seating else capital(names), what, wish.mention(aside=True))
        if seating:
            yield finding_at(movement, seating, "limit", text)
        else:
            yield Finding(rule="limit", message=say("{}.", text))


def _seatings(movement: Movement, wish: Wish) -> list[Seating]:
    """Return the seatings that have all of those whom the wish names."""
    return [each for each in movement.seatings if wish.is_among(units_at(movement, each))]


def _apart(movement: Movement, wish: Wish) -> Broken:
    return (("meet", each) for each in _seatings(movement, wish))


def _meet(movement: Movement, wish: Wish) -> Broken:
    rounds = [each.round for each in _seatings(movement, wish) if not each.void]
    if not rounds:
        yield "never meet", None
        return
    if not wish.rounds:
        return
    wanted, last = wish.rounds[0], rounds[-1]
    when = f"in {round_in_full(movement, last)}, not in {round_in_full(movement, wanted)}"
    if movement.shape.has_matches:
        if wanted != last:
            yield f"finish their match {when}", None
    elif wanted not in rounds:
        yield f"meet {when}", None


def _stay(movement: Movement, wish: Wish) -> Broken:
    """Check that a pair stay at their table. For a team, either of its pairs will do."""
    routes = [route for pair, route in itineraries(movement).items() if wish.who[0].includes(pair)]
    # In a crossover, the table is the one with that number in the section where they start.
    elsewhere = (
        [each for each in route if (each.section, each.table) != (route[0].section, wish.table)]
        for route in routes
    )
    astray = min(elsewhere, key=len, default=[])
    # One fault will do for the rounds played, and one for those to come.
    played = [each for each in astray if each.round <= movement.history]
    to_come = [each for each in astray if each.round > movement.history]
    for seating in (*played[:1], *to_come[:1]):
        is_its_number = seating.table == wish.table
        yield "has changed section" if is_its_number else f"is not at table {wish.table}", seating


def _away(movement: Movement, wish: Wish) -> Broken:
    return (("has a seat", s) for s in _seatings(movement, wish) if s.round in wish.rounds)


WISH_CHECKS = {"apart": _apart, "meet": _meet, "stay": _stay, "away": _away}
