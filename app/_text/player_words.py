"""What is particular to an individual, in words."""

from movesmith.models import words
from movesmith.models.check.facts import Facts, times_met, times_partnered
from movesmith.models.movement import Movement
from movesmith.models.player_calls import SeatCall, places, player_calls_of
from movesmith.models.shape import COMPASS
from movesmith.models.words import count, numbered


def players_move(movement: Movement, after: int, elsewhere: str) -> list[str]:
    if not (shifts := player_calls_of(movement)):
        return [f"players move {elsewhere}"]
    going = list(enumerate(shifts.calls[after - 1]))
    if not any(each.up for _, each in going):
        turning = (
            f"{COMPASS[seat]} sit {COMPASS[each.seat]}" for seat, each in going if each.seat != seat
        )
        return [f"change partners at the table: {', '.join(turning)}"]
    return [_going(seat, each) for seat, each in going]


def _going(seat: int, going: SeatCall) -> str:
    where = words.step(going.up) if going.up else "stay"
    return f"{COMPASS[seat]} {where}" + f" and sit {COMPASS[going.seat]}" * (going.seat != seat)


def rovers_in_words(movement: Movement) -> list[str]:
    if not ((shifts := player_calls_of(movement)) and shifts.rovers):
        return []
    return [
        f"Roving, by a guide card and not by the calls: {numbered('player', shifts.rovers)}. "
        "Whoever loses a seat to a rover sits out that round, and then goes by their own card."
    ]


def routes(movement: Movement) -> list[list[object]]:
    """A row for each player whom the calls do not move."""
    shifts = player_calls_of(movement)
    everybody = [each.number for each in movement.entrants]

    def seat(place: tuple[int, int] | None) -> str:
        return f"{place[0]}{COMPASS[place[1]][0]}" if place else "out"

    return [
        [f"Player {player}", *(seat(each.get(player)) for each in places(movement))]
        for player in (sorted(shifts.rovers) if shifts else everybody)
    ]


def company(movement: Movement, facts: Facts) -> list[tuple[str, str]]:
    """Partners, and opponents."""
    partnered, opposed = max(times_partnered(movement).values(), default=1), times_met(movement)
    twice = "none twice" if partnered == 1 else f"none more than {words.times(partnered)}"
    whom = f"at least {count(facts.partners, 'partner')}"
    whom = "every other as a partner" if facts.partners == facts.entrants - 1 else whom
    if facts.complete and len(set(opposed.values())) == 1:
        against = f"every player opposes every other {words.times(facts.meetings)}"
    else:
        others = "every other" if facts.complete else f"at least {facts.opponents}"
        against = f"each player opposes {others}, and none more than {words.times(facts.meetings)}"
    return [("Partners", f"each player has {whom}, and {twice}"), ("Opponents", against)]
