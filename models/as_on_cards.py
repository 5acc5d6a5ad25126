"""Teams of eight and individuals as their cards and calls see them, which is as pairs."""

from dataclasses import replace

from movesmith.models.movement import Movement, units_of, with_changes
from movesmith.models.shape import Unit


def as_on_its_card(pair: Unit) -> Unit:
    """Return a pair of a team of eight as its card numbers it. Any other stays as it is."""
    return pair._replace(number=10 * pair.number + pair.member, member=0) if pair.member else pair


def as_pairs(movement: Movement) -> Movement:
    """Return teams of eight as they move, so that team 2's third pair is pair 23.

    Any other movement is returned as it is.
    """
    if movement.team_size == 4:
        return movement
    seatings = (
        replace(s, ns=10 * s.ns + s.ns_pair, ew=10 * s.ew + s.ew_pair, ns_pair=0, ew_pair=0)
        for s in movement.seatings
    )
    entrants = (
        replace(each, number=as_on_its_card(pair).number)
        for each in movement.entrants
        for pair in units_of(movement, each)
    )
    return with_changes(movement, kind="pairs", entrants=tuple(entrants), seatings=tuple(seatings))


def with_nobody_moving(movement: Movement) -> Movement:
    """Return just an individual's tables and boards, as a pairs movement would have them."""
    seatings = (replace(s, ns=s.table, ew=s.table, south=0, west=0) for s in movement.seatings)
    return with_changes(movement, kind="pairs", winners=2, entrants=(), seatings=tuple(seatings))
