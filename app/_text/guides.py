"""Routes for the pairs and the boards that no call to the whole room can move."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from movesmith._text.moves import Moves
from movesmith._text.player_words import routes
from movesmith.models.movement import Movement
from movesmith.models.routes import Leg, Rover, Seat, holders, journeys, seat_route, turns
from movesmith.models.shape import Direction
from movesmith.models.words import count, numbered


class Guide(NamedTuple):
    """Some sentences, or a grid whose first row and column are headings, or both."""

    title: str
    rows: Sequence[Sequence[object]] = ()
    sentences: Sequence[str] = ()


def guides_for(moves: Moves) -> list[Guide]:
    """The moves that the calls leave out."""
    rounds = range(moves.played + 1, moves.played + moves.movement.rounds + 1)
    found = [_pairs_guide(moves.movement, way, rounds) for way in moves.guided]
    if moves.players:
        title = "Where each player sits (3N is table 3, North)"
        found.append(Guide(title, [["In round", *rounds], *routes(moves.players)]))
    if moves.rover and not moves.bumps_from_home:
        found.append(_rover_guide(moves, moves.rover, rounds))
    if moves.roving_share and not (moves.bumps_from_home and moves.from_home):
        rows: list[list[object]] = [["In round", *rounds], ["With table", *moves.roving_share]]
        found.append(Guide(f"Table {moves.movement.tables} shares boards", rows))
    if moves.route:
        found.append(boards_route(moves.route))
    elif not moves.boards_by_calls:
        found.append(_boards_guide(moves, rounds))
    return [guide for guide in found if guide.sentences or guide.rows[1:]]


def _rover_guide(moves: Moves, rover: Rover, rounds: range) -> Guide:
    way = rover.direction
    fate = "sit out that round, and then have them back"
    if way == "EW":
        last = moves.movement.tables
        fate = f"play the same boards at table {last}, and then move on from the seats they lost"
    said = f"{way} {rover.number} are the rover. The {way} pair whose seats they take {fate}."
    route = [rover.tables.get(number - moves.played, "out") for number in rounds]
    return Guide("The rover's route", [["In round", *rounds], ["At table", *route]], [said])


def _turn(start: Seat, end: Seat) -> str:
    def seat(each: Seat) -> str:
        return f"{each.direction} at table {each.table}" if each.table else "sitting out"

    return f"From {seat(start)}, {f'go to {seat(end)}' if end.table else 'sit out'}."


def _pairs_guide(movement: Movement, way: Direction | None, rounds: range) -> Guide:
    """For the pairs who sit one way; or for all who move, where pairs change direction."""
    if not way and (few := turns(movement)):
        usual = "Moving pairs go up one table and sit EW, except as follows."
        return Guide(
            "Where the moving pairs go after every round", (), [usual, *starmap(_turn, few.items())]
        )
    numbers = {getattr(each, way.lower()) for each in movement.seatings} if way else set()
    travels = {
        pair: journey
        for pair, journey in journeys(movement).items()
        if not way or pair.line == way or (not pair.line and pair.number in numbers)
    }
    key = "" if all(pair.line for pair in travels) else " (3N is table 3, NS)"
    if (route := seat_route(travels.values())) and movement.rounds > 2:
        rows = [["From table", *route], ["To table", *route.values()]]
        return Guide(f"Where {way or 'the moving pairs'} go after every round{key}", rows)
    guide = [
        [str(pair).capitalize() if not pair.line else pair, *seats]
        for pair, seats in travels.items()
    ]
    title = f"The table at which each {way or 'moving'} pair sits{key}"
    return Guide(title, [["In round", *rounds], *guide])


def _boards_guide(moves: Moves, rounds: range) -> Guide:
    tables = [holders(layout) for layout in moves.on_tables[1:]]
    guide = [
        [moves.set_name(held, 0), *("+".join(map(str, each.get(held, "."))) for each in tables)]
        for held in sorted({held for each in tables for held in each})
    ]
    title = "The table at which each set is played (a dot: it rests with the director)"
    return Guide(title, [["In round", *rounds], *guide])


def boards_route(legs: list[Leg]) -> Guide:
    direct = (leg for leg in legs if not leg.waiting)
    plain = [leg for leg in direct if leg.end == (leg.start[0] - 1,) == (leg.start[-1] - 1,)]
    lines = []
    if len(plain) > 1:
        lines.append(f"From {numbered('table', (leg.start[0] for leg in plain))}, down one table.")
        legs = [leg for leg in legs if leg not in plain]
    return Guide("Where the boards go after every round", sentences=[*lines, *map(_leg, legs)])


def stand_place(leg: Leg) -> str:
    """Say where a leg's boards rest, such as 'between tables 4 and 5'."""
    if leg.joins_neighbours:
        return f"between tables {leg.start[0]} and {leg.end[0]}"
    return f"beside table {leg.end[0]}"


def stand(leg: Leg) -> str:
    return f"the stand {stand_place(leg)}"


def _leg(leg: Leg) -> str:
    start, end = numbered("table", leg.start), numbered("table", leg.end)
    if not leg.waiting:
        return f"From {start} to {end}."
    if start == end:
        return f"At {start}, take each set in turn from {stand(leg)}."
    return f"From {start}, rest {count(len(leg.waiting), 'round')} on {stand(leg)}, then to {end}."
