"""The check of each kind of wish."""

from collections.abc import Iterator

from movesmith.models.check.findings import at
from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating, itineraries, units_at
from movesmith.models.shape import shape_of
from movesmith.models.wishes import Wish
from movesmith.models.words import capital

Broken = Iterator[tuple[str, Seating | None]]  # what is amiss, and where


def unmet(movement: Movement, wish: Wish) -> Iterator[Finding]:
    names = " and ".join(who.named(shape_of(movement).entrant) for who in wish.who)
    for what, seating in WISH_CHECKS[wish.kind](movement, wish):
        text = say("{} {}{}", names if seating else capital(names), what, wish.mention(aside=True))
        if seating:
            yield at(movement, seating, "limit", text)
        else:
            yield Finding(rule="limit", message=say("{}.", text))


def _seatings(movement: Movement, wish: Wish) -> list[Seating]:
    return [each for each in movement.seatings if wish.is_among(units_at(movement, each))]


def _apart(movement: Movement, wish: Wish) -> Broken:
    return (("meet", each) for each in _seatings(movement, wish))


def _meet(movement: Movement, wish: Wish) -> Broken:
    rounds = [each.round for each in _seatings(movement, wish) if not each.void]
    has_matches = shape_of(movement).has_matches
    if not rounds:
        yield "never meet", None
    elif wish.rounds and wish.rounds[0] not in (rounds[-1:] if has_matches else rounds):
        how = "finish their match" if has_matches else "meet"
        yield f"{how} in round {rounds[-1]}, not in round {wish.rounds[0]}", None


def _stay(movement: Movement, wish: Wish) -> Broken:
    """Of a team, either pair will do."""
    routes = [route for pair, route in itineraries(movement).items() if wish.who[0].includes(pair)]
    astray = ([each for each in route if each.table != wish.table] for route in routes)
    fewest = min(astray, key=len, default=[])
    # One fault will do for the rounds played, and one for those to come.
    firsts = {each.round > movement.history: each for each in reversed(fewest)}
    return ((f"is not at table {wish.table}", each) for each in sorted(firsts.values()))


def _away(movement: Movement, wish: Wish) -> Broken:
    return (("has a seat", s) for s in _seatings(movement, wish) if s.round in wish.rounds)


WISH_CHECKS = {"apart": _apart, "meet": _meet, "stay": _stay, "away": _away}
