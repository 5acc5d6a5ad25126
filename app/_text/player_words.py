"""Words what is particular to an individual: its calls, its routes, and who partners whom."""

from movesmith.models import words
from movesmith.models.check.facts import Facts, times_met, times_partnered
from movesmith.models.movement import Movement
from movesmith.models.player_calls import SeatCall, player_calls_of, seats_by_round
from movesmith.models.shape import COMPASS
from movesmith.models.words import count, numbered


def players_move(movement: Movement, after: int, elsewhere: str) -> list[str]:
    """Say where each direction goes after a round, or that players move as `elsewhere` says."""
    player_calls = player_calls_of(movement)
    if not player_calls:
        return [f"players move {elsewhere}"]
    by_seat = list(enumerate(player_calls.calls[after - 1]))
    if any(call.up for _, call in by_seat):
        return [_seat_call_in_words(seat, call) for seat, call in by_seat]
    changes = [
        f"{COMPASS[seat]} sit {COMPASS[call.seat]}" for seat, call in by_seat if call.seat != seat
    ]
    return [f"change partners at the table: {', '.join(changes)}"]


def _seat_call_in_words(seat: int, call: SeatCall) -> str:
    where = words.step(call.up) if call.up else "stay"
    if call.seat == seat:
        return f"{COMPASS[seat]} {where}"
    return f"{COMPASS[seat]} {where} and sit {COMPASS[call.seat]}"


def rovers_in_words(movement: Movement) -> list[str]:
    """Return a paragraph about the players who rove, if the calls move all the others."""
    player_calls = player_calls_of(movement)
    if not (player_calls and player_calls.rovers):
        return []
    rovers = numbered("player", player_calls.rovers)
    return [
        f"Roving, by a guide card and not by the calls: {rovers}. "
        "Whoever loses a seat to a rover sits out that round, and then goes by their own card."
    ]


def player_routes(movement: Movement) -> list[list[object]]:
    """Return a row of seats, such as '3N', for each player whom the calls do not move."""
    if player_calls := player_calls_of(movement):
        players = sorted(player_calls.rovers)
    else:
        players = [each.number for each in movement.entrants]
    rows = []
    for player in players:
        row: list[object] = [f"Player {player}"]
        for seats in seats_by_round(movement):
            if player in seats:
                table, seat = seats[player]
                row.append(f"{table}{COMPASS[seat][0]}")
            else:
                row.append("out")
        rows.append(row)
    return rows


def partners_and_opponents(movement: Movement, facts: Facts) -> list[tuple[str, str]]:
    """Return the summary's rows on whom each player partners and opposes."""
    if facts.partners == facts.entrants - 1:
        partners = "every other as a partner"
    else:
        partners = f"at least {count(facts.partners, 'partner')}"
    most = max(times_partnered(movement).values(), default=1)
    repeats = "none twice" if most == 1 else f"none more than {words.times(most)}"
    if facts.complete and len(set(times_met(movement).values())) == 1:
        against = f"every player opposes every other {words.times(facts.meetings)}"
    else:
        others = "every other" if facts.complete else f"at least {facts.opponents}"
        against = f"each player opposes {others}, and none more than {words.times(facts.meetings)}"
    return [("Partners", f"each player has {partners}, and {repeats}"), ("Opponents", against)]
