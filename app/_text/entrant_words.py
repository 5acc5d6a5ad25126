"""Word what a movement does for its entrants: their seeding, their sides and their seats."""

from collections import Counter

from movesmith.models.check.entrants import first_move, known_from, steadiest_route
from movesmith.models.movement import Movement, entrant_name, entrants_still_here
from movesmith.models.seeding import Seeding, entrants_seated, opposition_by_side, seeding_of
from movesmith.models.words import capital, count, listed, numbered


def entrant_rows(movement: Movement) -> list[tuple[str, str]]:
    """Return a labelled row for each of the things that are known of the entrants."""
    rows = [("Sides", _sides(movement)), ("Cannot move", _seats(movement))]
    if seeding := seeding_of(movement):
        rows.append(("Seeding", _seeding(movement, seeding)))
    return [(label, text) for label, text in rows if text]


def before_seeding(unseeded: Seeding, seeded: Seeding) -> str:
    """Say what the spread would have been with the entrants in the order of their list."""
    return (
        f"In the order of your list, the spread would be {_figure(unseeded.spread)}. "
        f"With these numbers it is {_figure(seeded.spread)}."
    )


def _figure(value: float) -> str:
    return f"{value:.2f}"


def _range(means: list[float]) -> str:
    low, high = _figure(min(means)), _figure(max(means))
    return low if low == high else f"from {low} to {high}"


def _seeding(movement: Movement, seeding: Seeding) -> str:
    subject = f"The mean strength of a {movement.shape.entrant}'s opponents"
    spread = _figure(seeding.spread)
    by_side = opposition_by_side(movement)
    if any(by_side):
        ranges = (f"{_range(means)} for {side or 'the rest'}" for side, means in by_side.items())
        sentences = [f"{subject} is {listed(ranges)}. The widest spread in a side is {spread}."]
    else:
        low, high = map(_figure, (seeding.weakest_opponents, seeding.strongest_opponents))
        sentences = [f"{subject} runs from {low} to {high}, a spread of {spread}."]
    sections = len({each.section for each in movement.seatings})
    if seeding.lines and (sections > 1 or not any(by_side)):  # or else the lines are the sides
        groups = "sections" if len(seeding.lines) == sections else "lines"
        sentences.append(f"The {groups} average {listed(map(_figure, seeding.lines))}.")
    strata = sorted({e.strength for e in movement.entrants if isinstance(e.strength, str)})
    if strata:
        values = (f"{letter} as {len(strata) - at}" for at, letter in enumerate(strata))
        sentences.append(f"This counts {listed(values)}.")
    if unrated := sum(each.strength is None for each in movement.entrants):
        without = count(unrated, movement.shape.entrant)
        sentences.append(f"It takes {without} with no strength to be average.")
    return " ".join(sentences)


def _sides(movement: Movement) -> str:
    sizes = Counter(each.side for each in entrants_still_here(movement) if each.side)
    if not sizes:
        return ""
    entrant = movement.shape.entrant
    text = f"There are {listed(f'{count(n, entrant)} for {side}' for side, n in sizes.items())}."
    if movement.shape.has_matches:
        return text
    north = Counter(movement.entrants[seats[0]].side for seats in entrants_seated(movement))
    seats = listed(f"{side} at {north[side]}" for side in sizes)
    return f"{text} Of the {len(movement.seatings)} seatings, NS is {seats}."


def _seats(movement: Movement) -> str:
    sentences = []
    for entrant in (each for each in entrants_still_here(movement) if each.stationary):
        since = known_from(movement, entrant)
        route = [each for each in steadiest_route(movement, entrant) if each.round >= since]
        if not route:
            continue
        who = capital(entrant_name(movement, entrant))
        if entrant.name:
            who += f" ({entrant.name})"
        if first_move(route):
            sentences.append(f"{who} must change table in this movement.")
            continue
        stays = "has a pair who stay" if movement.shape.has_matches else "stays"
        missed = set(range(since, movement.rounds + 1)) - {each.round for each in route}
        rest = f", and does not play in {numbered('round', missed)}" if missed else ""
        sentences.append(f"{who} {stays} at table {route[0].table}{rest}.")
    return " ".join(sentences)
