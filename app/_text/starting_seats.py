"""Word where everybody starts: by a rule if there is one, and otherwise in a grid."""

from collections.abc import Mapping
from typing import NamedTuple

from movesmith._text.briefing import MOST_EXCEPTIONS, Briefing
from movesmith._text.move_words import joined
from movesmith.formats.calls import phrases
from movesmith.models.instructions.play import as_really_seated, moved, table_after_steps
from movesmith.models.instructions.record import OUT, Boards, Moment, Place, Seat, Step
from movesmith.models.shape import DIRECTIONS, Unit

SHORTEST_RUN = 3  # of pairs who start in order; fewer are named one by one
MOST_RUNS = 4

Seats = dict[Unit, Seat]


class Start(NamedTuple):
    """A Start is sentences on where people start, with the seats that are left to a grid."""

    sentences: list[str]
    in_a_grid: Seats


def start_of(briefing: Briefing) -> Start:
    """Return where everybody but the rovers starts."""
    said = _homes(briefing)
    if briefing.set_out.round_zero:
        at_home = phrases.WAIT_AT_HOME if briefing.duplicated else phrases.DEAL_AT_HOME
        return Start([*said, at_home()], {})
    seats = first_seats(briefing)
    rules, seats = _from_home(briefing, seats) if briefing.homes else _own_numbers(briefing, seats)
    said += rules
    resting = [_start_in_words(briefing, unit, OUT) for unit in seats if seats[unit] == OUT]
    seats = {unit: seat for unit, seat in seats.items() if seat != OUT}
    runs = [run for run in _runs(seats) if len(run) >= SHORTEST_RUN]
    others = sorted(seats.keys() - {unit for run in runs for unit in run})
    if len(runs) > MOST_RUNS or len(others) > MOST_EXCEPTIONS:
        lines = {unit.line for unit in seats}
        word = lines.pop() if len(lines) == 1 else ""
        where = phrases.START_ELSEWHERE(word=word or briefing.units, elsewhere=briefing.elsewhere)
        return Start([*said, where, *resting], seats)
    said += [_run_in_words(briefing, run, seats) for run in runs]
    if others:
        said.append(joined([_start_in_words(briefing, unit, seats[unit]) for unit in others]))
    return Start([*said, *resting], {})


def first_seats(briefing: Briefing) -> Seats:
    """Return the first round's seats with any switch made, but before any rover comes."""
    first = briefing.moments[0]
    switch = Moment(round=first.round, switched=first.switched)
    return as_really_seated(briefing.seats[0], switch, ())


def _homes(briefing: Briefing) -> list[str]:
    homes = briefing.homes
    usual = [team for team, home in homes.items() if team == home]
    if 2 * len(usual) < len(homes):  # as in a league, where a rule would only confuse
        usual = []
    said = [phrases.OTHER_HOME(number=t, table=home) for t, home in homes.items() if t not in usual]
    if usual:
        said.insert(0, phrases.HOMES(teams=usual))
    return [joined(said)] if said else []


def _from_home(briefing: Briefing, seats: Seats) -> tuple[list[str], Seats]:
    """Return any rule for teams that counts from their homes, with the seats that it leaves."""
    homes = briefing.homes
    ns = {unit.number: seat.table for unit, seat in seats.items() if unit.line == "NS"}
    ew = {unit.number: seat.table for unit, seat in seats.items() if unit.line == "EW"}
    if ns != homes:
        return [], seats
    last = max(homes.values())
    for up in sorted(range(1 - last, last), key=abs):
        if up and ew == {team: Step(up, 1, last).after(home) for team, home in homes.items()}:
            return [joined([phrases.NS_AT_HOME(), phrases.EW_FROM_HOME(up=up)])], {}
    return [phrases.NS_AT_HOME()], {u: seat for u, seat in seats.items() if u.line == "EW"}


def _own_numbers(briefing: Briefing, seats: Seats) -> tuple[list[str], Seats]:
    """Return the rule that pairs take their table's number, if nearly all do, and the others."""
    others = {unit: seat for unit, seat in seats.items() if seat != Seat(unit.number, unit.line)}
    ns, ew = ([u.number for u in seats if u.line == way and u not in others] for way in DIRECTIONS)
    if briefing.is_under_way or not (ns and ew) or len(others) > min(MOST_EXCEPTIONS, len(ns)):
        return [], seats
    return [phrases.OWN_NUMBERS(ns=ns, ew=ew)], others


def _runs(seats: Mapping[Unit, Seat]) -> list[list[Unit]]:
    """Divide the units into runs whose numbers and tables go up together."""
    runs: list[list[Unit]] = []
    for unit, (table, direction) in sorted(seats.items(), key=lambda each: each[0].line != "NS"):
        before = unit._replace(number=unit.number - 1)
        follows = bool(runs) and runs[-1][-1] == before and not unit.member
        if follows and seats[before] == Seat(table - 1, direction):
            runs[-1].append(unit)
        else:
            runs.append([unit])
    return runs


def _run_in_words(briefing: Briefing, run: list[Unit], seats: Seats) -> str:
    first, last = run[0], run[-1]
    return phrases.IN_ORDER(
        word=first.line or briefing.units,
        span=(first.number, last.number),
        direction=None if first.line else seats[first].direction,
        circuit=(seats[first].table, seats[last].table),
    )


def _start_in_words(briefing: Briefing, unit: Unit, seat: Seat) -> str:
    who = {"who": briefing.name(unit), **briefing.verbs}
    if seat == OUT:
        is_late = unit.number in briefing.latecomers
        return phrases.NOT_DRAWN(**who) if is_late else phrases.STARTS_OUT(**who)
    return phrases.STARTS(**who, table=seat.table, direction=None if unit.line else seat.direction)


def people_move_as_usual(briefing: Briefing) -> bool:
    """Say whether, after a re-plan, the usual move takes all who just played to their seats."""
    last, usual = briefing.given.last_played, briefing.instructions.usual_people
    if not (last and usual) or usual.from_home:
        return False
    wanted = briefing.seats[0]
    seats = {unit: seat for unit, seat in last.seats.items() if unit in wanted}
    hosts = [unit for unit in seats if wanted[unit] == Seat(seats[unit].table, "NS")]
    switched = [seats[unit].table for unit in hosts if seats[unit].direction == "EW"]
    seats = as_really_seated(seats, Moment(round=last.round, switched=tuple(switched)), ())
    if not seats or any(each.unit not in seats for each in usual.sends):
        return False
    return moved(seats, usual, briefing.homes).items() <= wanted.items()


def step_of_ew(briefing: Briefing) -> int | None:
    """Return how far up all EW go after a re-plan, if NS stay and one step will do."""
    last, wanted = briefing.given.last_played, briefing.seats[0]
    if not last or briefing.moments[0].switched or briefing.set_out.rovers:
        return None
    tables = max(seat.table for seat in wanted.values())
    # At a half table, the pair who have just sat out are in the one seat that had no play.
    empty = set(wanted.values()).difference(last.seats.values())
    ups = set()
    for unit, new in wanted.items():
        old = last.seats.get(unit)
        if not old and len(empty) == 1:
            (old,) = empty
        if not (old and old.table and new.table) or old.direction != new.direction:
            return None
        if new.direction == "EW":
            ups.add((new.table - old.table) % tables)
        elif new != old:
            return None
    if len(ups) != 1 or 0 in ups:
        return None
    (up,) = ups
    return up if 2 * up <= tables else up - tables


def step_of_boards(briefing: Briefing) -> int | None:
    """Return how far up every set goes after a re-plan, if one step will do."""
    last, wanted = briefing.given.last_played, briefing.set_out.boards
    if not last or briefing.set_out.stands or last.boards.keys() != wanted.keys():
        return None
    tables = len(wanted)
    if set(wanted) != set(range(1, tables + 1)):
        return None
    for up in (-1, 1):
        step = Step(up, 1, tables)
        if all(wanted[step.after(table)] == boards for table, boards in last.boards.items()):
            return up
    return None


def boards_move_as_usual(briefing: Briefing) -> bool:
    """Say whether, after a re-plan, the usual move takes every set just played to its place."""
    last, usual = briefing.given.last_played, briefing.instructions.usual_boards
    if not (last and last.boards and usual) or usual.deliveries or usual.collect_all:
        return False
    passes = dict(usual.passes)
    set_out = briefing.set_out
    arrivals: dict[Place, Boards] = {stand.letter: stand.pile[-1] for stand in set_out.stands}
    arrivals.update(set_out.boards.items())
    for table, boards in last.boards.items():
        arrival = arrivals.get(passes.get(table, table_after_steps(table, usual.steps)))
        # A set is still the same one if it has gained or lost a board at its end.
        if not arrival or (arrival.first, arrival.copy) != (boards.first, boards.copy):
            return False
    return True
