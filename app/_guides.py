"""Routes for the pairs and the boards that no call to the whole room can move."""

from movesmith._layout import grid, section, wrapped
from movesmith.models.calls import Leg, journeys, seat_route
from movesmith.models.movement import Direction, Movement
from movesmith.models.words import count, numbered


def pairs_guide(movement: Movement, way: Direction | None) -> list[str]:
    """For the pairs who sit one way; or for all who move, where pairs change direction."""
    numbers = {getattr(each, way.lower()) for each in movement.seatings} if way else set()
    travels = {
        pair: journey
        for pair, journey in journeys(movement).items()
        if not way or pair.line == way or (not pair.line and pair.number in numbers)
    }
    key = "" if all(pair.line for pair in travels) else " (3N is table 3, NS)"
    if (route := seat_route(travels.values())) and movement.rounds > 2:
        rows = [["From table", *route], ["To table", *route.values()]]
        return section(f"Where {way or 'the moving pairs'} go after every round{key}", grid(rows))
    guide = [
        [str(pair).capitalize() if not pair.line else pair, *seats]
        for pair, seats in travels.items()
    ]
    title = f"The table at which each {way or 'moving'} pair sits{key}"
    return section(title, grid([["In round", *range(1, movement.rounds + 1)], *guide]))


def boards_route(legs: list[Leg]) -> list[str]:
    plain = [
        leg
        for leg in legs
        if not leg.waiting and leg.end == (leg.start[0] - 1,) == (leg.start[-1] - 1,)
    ]
    plain = plain if len(plain) > 1 else []
    lines = [_leg(leg) for leg in legs if leg not in plain]
    if plain:
        lines.insert(
            0, f"From {numbered('table', (leg.start[0] for leg in plain))}, down one table."
        )
    return section(
        "Where the boards go after every round", [x for line in lines for x in wrapped(line)]
    )


def stand(leg: Leg) -> str:
    """Where boards rest. A Web's directors call it the assembly table."""
    if abs(leg.start[0] - leg.end[0]) == 1:
        return f"the stand between tables {leg.start[0]} and {leg.end[0]}"
    return f"the stand beside table {leg.end[0]}"


def _leg(leg: Leg) -> str:
    start, end = numbered("table", leg.start), numbered("table", leg.end)
    if not leg.waiting:
        return f"From {start} to {end}."
    return f"From {start}, rest {count(len(leg.waiting), 'round')} on {stand(leg)}, then to {end}."
