"""Put into words where newcomers sit, and who sits out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from movesmith.models import changes as records
from movesmith.models.entrants import Entrant
from movesmith.models.movement import Movement, entrant_name, itineraries, units_at, units_of
from movesmith.models.round_names import goes_by_sessions, round_named, rounds_named
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.models.words import capital, listed, numbered, sentence, step

AS_BEFORE = "Everybody else, and the boards, move as before."


def sides_joined(movement: Movement, newcomers: Sequence[Entrant]) -> Iterator[str]:
    """Yield a sentence on each newcomer's side, if this is a match between sides."""
    if not any(each.side for each in movement.entrants):
        return
    for each in newcomers:
        who = entrant_name(movement, each) if len(newcomers) > 1 else "they"
        if each.side:
            yield sentence(f"{who} play for {each.side}")
        else:
            yield sentence(f"{who} meet every side, and so play for none")


def where_they_start(movement: Movement, entrant: Entrant) -> str:
    """Return words such as 'NS at table 8 in round 2', for a newcomer's first seats."""
    seats = []
    for unit in units_of(movement, entrant):
        to_come = (s for s in itineraries(movement).get(unit, ()) if s.round > movement.history)
        if first := next(to_come, None):
            seat = movement.shape.seats[units_at(movement, first).index(unit)]
            seats.append(f"{seat} at table {first.table} in {round_named(movement, first.round)}")
    return listed(seats)


def taking_over(movement: Movement, change: records.TakingOver) -> str:
    entrant, leaver = change
    ending = "s" if movement.shape.changes_partners else ""
    whose = entrant_name(movement, leaver) if leaver else "the phantom"
    said = f"{entrant_name(movement, entrant)} take{ending} the place of {whose}"
    if seats := where_they_start(movement, entrant):
        said += f", and start{ending} {seats}"
    return sentence(said)


def first_seats(movement: Movement, change: records.FirstSeats) -> str:
    ending = "s" if movement.shape.changes_partners else ""
    said = [
        f"{entrant_name(movement, each)} start{ending} {where_they_start(movement, each)}"
        for each in change.entrants
        if not movement.shape.home_tables  # at which a team starts, as it always does
    ]
    if change.others_stay:
        said.append("those who have a seat for round 1 keep it")
    else:
        said.append("everybody must look for their first seat on the new cards")
    return " ".join(map(sentence, said))


def with_name(movement: Movement, entrant: Entrant) -> str:
    number = entrant_name(movement, entrant)
    return f"{number} ({entrant.name})" if entrant.name else number


def sitting_out(movement: Movement, rounds: Sequence[tuple[int, Sequence[Unit]]]) -> str:
    rounds_of = defaultdict(list)
    for number, units in rounds:
        rounds_of[units_named(movement, units)].append(number)
    (who, numbers), *later = rounds_of.items()
    if goes_by_sessions(movement):
        byes = (f"{who} in {rounds_named(movement, each)}" for who, each in rounds_of.items())
        return f"There is a bye for {'; '.join(byes)}."
    is_one_player = movement.shape.changes_partners and len(rounds[0][1]) == 1
    first = f"{who} {'sits' if is_one_player else 'sit'} out in {rounds_named(movement, numbers)}"
    others = (f"{who} in {rounds_named(movement, numbers)}" for who, numbers in later)
    return sentence("; ".join([first, *others]))


def units_named(movement: Movement, units: Sequence[Unit]) -> str:
    """Name some pairs or players. A team that is there whole is named once."""
    shape = movement.shape
    if shape.units == 1 and shape.sits_either_way:
        return numbered(shape.unit, (unit.number for unit in units))
    if shape.units == 1:
        return listed(units)
    names: list[object] = []
    for number, run in groupby(units, lambda unit: unit.number):
        pairs = list(run)
        names += [f"team {number}"] if len(pairs) == shape.units else pairs
    return listed(names)


def route_by_tables(movement: Movement, tables: dict[int, int]) -> str:
    if len(set(tables.values())) == 1:
        return f"at table {min(tables.values())} in {rounds_named(movement, tables)}"
    return f"at tables {listed(tables.values())} in turn, in {rounds_named(movement, tables)}"


def rovers_route(movement: Movement, roving: records.Roving) -> str:
    pair, direction, tables = roving
    route = route_by_tables(movement, tables)
    return (
        f"{capital(str(pair))} are a rover, and sit {direction} {route}"
        f"{_but_for_switches(movement, pair, direction, tables)}. The pair whose seats they take "
        f"sit out that round. {AS_BEFORE}"
    )


def _but_for_switches(
    movement: Movement, pair: Unit, direction: str, tables: Mapping[int, int]
) -> str:
    """Return a clause on any rounds in which a newcomer sits the other way at these tables."""
    seat = DIRECTIONS.index(direction)
    switched = [
        each.round
        for each in itineraries(movement).get(pair, ())
        if tables.get(each.round) == each.table and units_at(movement, each)[seat] != pair
    ]
    if not switched:
        return ""
    return f", but arrow-switch to {DIRECTIONS[1 - seat]} in {rounds_named(movement, switched)}"


def substituting(movement: Movement, rover: Entrant) -> str:
    routes = []
    for unit in units_of(movement, rover):
        tables = {each.round: each.table for each in itineraries(movement).get(unit, ())}
        if tables:
            routes.append(
                route_by_tables(movement, tables)
                if movement.shape.units == 1
                else f"{unit} {route_by_tables(movement, tables)}"
            )
    name = capital(entrant_name(movement, rover))
    if movement.shape.changes_partners:
        displaced = "The player whose seat it is sits out."
        return f"{name} is a rover, {listed(routes)}. {displaced} {AS_BEFORE}"
    return (
        f"{name} are a rover, with {'; '.join(routes)}. The team whose seats they take miss that "
        f"match. {AS_BEFORE}"
    )


def appendix_table(movement: Movement, appendix: records.Appendix) -> str:
    table, ns, ew, hosts, beside, up = appendix
    at_home = dict.fromkeys(hosts or range(1, movement.rounds + 1), table)
    opening = f"Table {table} is an appendix table, with {ns} as its NS."
    if switches := _but_for_switches(movement, ns, "NS", at_home):
        opening += f" They stay there{switches}."
    if beside:
        return (
            f"{opening} It shares boards with table {beside}. Make the usual move now, and {ew} "
            f"start there; after that, EW go {step(up)} round tables 1-{table}, and never skip."
        )
    route = route_by_tables(movement, hosts) + _but_for_switches(movement, ew, "EW", hosts)
    return (
        f"{opening} {capital(str(ew))} are a rover, and sit EW {route}. The pair whose seats "
        f"they take play the same boards at table {table}, sharing them, and then move on as "
        "their card says."
    )


def new_lines(change: records.NewLines) -> str:
    """Say who change line in a crossover, and which sections have new cards."""
    sections = numbered("section", change.sections)
    said = f"To fill the tables in session {change.session}, there are new cards in {sections}."
    moves = [
        f"{f'{pair.line} pair'.strip()} {pair.number} now sit {direction} in section {section}"
        for pair, section, direction in change.moved
    ]
    return f"{said} {sentence(listed(moves))}" if moves else said
