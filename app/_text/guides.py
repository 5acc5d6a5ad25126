"""Words the routes of the pairs and the boards that no call to the whole room can move."""

from collections.abc import Sequence
from typing import NamedTuple

from movesmith._text.moves import Moves
from movesmith._text.player_words import player_routes
from movesmith.models.calls import pair_sitting
from movesmith.models.movement import Movement
from movesmith.models.routes import Leg, Rover, Seat, holders, journeys, seat_route, turns
from movesmith.models.shape import Direction, Unit
from movesmith.models.words import capital, count, numbered


class Guide(NamedTuple):
    """A Guide is some sentences, or a grid whose first row and column are headings, or both."""

    title: str
    rows: Sequence[Sequence[object]] = ()
    sentences: Sequence[str] = ()


def guides_for(moves: Moves) -> list[Guide]:
    """Return a guide for each move that the calls leave out."""
    rounds = range(moves.played + 1, moves.played + moves.movement.rounds + 1)
    found = [_pairs_guide(moves.movement, direction, rounds) for direction in moves.guided]
    if moves.players:
        title = "Where each player sits (3N is table 3, North)"
        found.append(Guide(title, [["In round", *rounds], *player_routes(moves.players)]))
    if moves.rover and not moves.bumps_from_home:
        found.append(_rover_guide(moves, moves.rover, rounds))
    if moves.roving_share and not (moves.bumps_from_home and moves.from_home):
        rows: list[list[object]] = [["In round", *rounds], ["With table", *moves.roving_share]]
        found.append(Guide(f"Table {moves.movement.tables} shares boards", rows))
    if moves.route:
        found.append(boards_route(moves.route))
    elif not moves.boards_by_calls:
        found.append(_boards_guide(moves, rounds))
    return [guide for guide in found if guide.sentences or len(guide.rows) > 1]


def _rover_guide(moves: Moves, rover: Rover, rounds: range) -> Guide:
    line = rover.direction
    if line == "EW":
        last = moves.movement.tables
        fate = f"play the same boards at table {last}, and then move on from the seats they lost"
    else:
        fate = "sit out that round, and then have them back"
    said = f"{line} {rover.number} are the rover. The {line} pair whose seats they take {fate}."
    route = [rover.tables.get(number - moves.played, "out") for number in rounds]
    return Guide("The rover's route", [["In round", *rounds], ["At table", *route]], [said])


def _pairs_guide(movement: Movement, direction: Direction | None, rounds: range) -> Guide:
    """Return the simplest guide for the pairs who sit one way, or for all who move if None."""
    if not direction and (exceptions := turns(movement)):
        sentences = ["Moving pairs go up one table and sit EW, except as follows."]
        sentences += [_turn_in_words(start, end) for start, end in exceptions.items()]
        return Guide("Where the moving pairs go after every round", sentences=sentences)
    travels = _journeys_of_line(movement, direction) if direction else journeys(movement)
    key = "" if all(pair.line for pair in travels) else " (3N is table 3, NS)"
    route = seat_route(travels.values())
    if route and movement.rounds > 2:
        rows = [["From table", *route], ["To table", *route.values()]]
        return Guide(f"Where {direction or 'the moving pairs'} go after every round{key}", rows)
    each_pair = [[capital(str(pair)), *seats] for pair, seats in travels.items()]
    title = f"The table at which each {direction or 'moving'} pair sits{key}"
    return Guide(title, [["In round", *rounds], *each_pair])


def _journeys_of_line(movement: Movement, direction: Direction) -> dict[Unit, list[Seat]]:
    numbers = {pair_sitting(each, direction) for each in movement.seatings}
    return {
        pair: journey
        for pair, journey in journeys(movement).items()
        if pair.line == direction or (not pair.line and pair.number in numbers)
    }


def _turn_in_words(start: Seat, end: Seat) -> str:
    origin = f"{start.direction} at table {start.table}" if start.table else "sitting out"
    going = f"go to {end.direction} at table {end.table}" if end.table else "sit out"
    return f"From {origin}, {going}."


def _boards_guide(moves: Moves, rounds: range) -> Guide:
    by_round = [holders(layout) for layout in moves.on_tables[1:]]
    rows: list[list[object]] = [["In round", *rounds]]
    for held in sorted({held for tables in by_round for held in tables}):
        cells = ["+".join(map(str, tables[held])) if held in tables else "." for tables in by_round]
        rows.append([moves.set_name(held, 0), *cells])
    return Guide("The table at which each set is played (a dot: it rests with the director)", rows)


def boards_route(legs: list[Leg]) -> Guide:
    """Return the boards' route in sentences, with one for all the legs that go down one table."""
    down_one = [
        leg
        for leg in legs
        if not leg.waiting and len(leg.start) == 1 and leg.end == (leg.start[0] - 1,)
    ]
    lines = []
    if len(down_one) > 1:
        tables = numbered("table", (leg.start[0] for leg in down_one))
        lines.append(f"From {tables}, down one table.")
        legs = [leg for leg in legs if leg not in down_one]
    lines += map(_leg_in_words, legs)
    return Guide("Where the boards go after every round", sentences=lines)


def stand_place(leg: Leg) -> str:
    """Say where a leg's boards rest, such as 'between tables 4 and 5'."""
    if leg.joins_neighbours:
        return f"between tables {leg.start[0]} and {leg.end[0]}"
    return f"beside table {leg.end[0]}"


def _leg_in_words(leg: Leg) -> str:
    start, end = numbered("table", leg.start), numbered("table", leg.end)
    if not leg.waiting:
        return f"From {start} to {end}."
    stand = f"the stand {stand_place(leg)}"
    if leg.start == leg.end:
        return f"At {start}, take each set in turn from {stand}."
    return f"From {start}, rest {count(len(leg.waiting), 'round')} on {stand}, then to {end}."
