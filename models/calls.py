"""Reads the calls between rounds off the schedule, so that they cannot disagree with it.

The ranking counts these calls, and `app/_text/` puts them into words. Moves that no call to the
whole room can describe are in `routes.py`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from movesmith.models.movement import Movement, Seating, once_per_movement, triangles
from movesmith.models.routes import BoardSet, Layout, board_route, rover_of, turns, unswitched
from movesmith.models.shape import DIRECTIONS, Direction

CIRCULATION_TEAMS = 4  # who play head to head, but by calls of their own
MOST_EXCEPTIONS = 3  # a longer call is no longer a call to the room
FEWEST_FOLLOWING = 3  # pairs who make the step itself, where others are exceptions
LONG_EVENING = 6  # calls


@dataclass(frozen=True)
class Step:
    """All at tables `first` to `circuit` go `up` tables round them, or down if that is negative."""

    up: int
    circuit: int
    exceptions: tuple[tuple[int, int], ...] = ()  # (pair, table) for those who go elsewhere
    first: int = 1
    others_stay: bool = False

    def after(self, table: int) -> int:
        """Return the table to which the step leads from this one."""
        return (table - self.first + self.up) % (self.circuit - self.first + 1) + self.first


@dataclass(frozen=True)
class Call:
    """A Call is the move after one round. It has None wherever no step describes the move."""

    after: int
    ns: Step | None
    ew: Step | None
    boards: Step | None
    fresh: bool  # every set in play is put away, and others come out
    named: bool = False  # it is a draw, or is otherwise told to each pair

    def step_for(self, direction: Direction) -> Step | None:
        return self.ns if direction == "NS" else self.ew


def pair_sitting(seating: Seating, direction: Direction) -> int:
    """Return the number of the pair who sit that way."""
    return seating.ns if direction == "NS" else seating.ew


@once_per_movement
def circuit_of(movement: Movement) -> int:
    """Return the number of tables, with the half table at which pairs sit out if it is the last."""
    if movement.shape.home_tables or len(movement.entrants) <= 2 * movement.tables:
        return movement.tables
    if in_two_lines(movement) and rover_of(movement):  # who take a seat, and have no table
        return movement.tables
    return movement.tables + 1


@once_per_movement
def homes(movement: Movement) -> dict[int, int]:
    """Return each team's table: where its NS pair stay, if all do, or else that of its number."""
    ns_tables = {(each.ns, each.table) for each in movement.seatings}
    teams = {team for team, _ in ns_tables}
    if len(ns_tables) == len(teams) == len(movement.entrants) == movement.tables:
        return dict(sorted(ns_tables))
    return {entrant.number: entrant.number for entrant in movement.entrants}


def seats(movement: Movement, number: int, direction: Direction) -> dict[int, int]:
    """Return the table of each pair who sit that way in a round.

    In round 0, teams are at their home tables. A pair who sit out are at the half table, where
    there is one.
    """
    if number == 0 and movement.shape.home_tables:
        return homes(movement)
    seatings = [each for each in movement.in_round(max(number, 1)) if each.part < 2]
    tables = {pair_sitting(each, direction): each.table for each in seatings}
    if len(movement.entrants) % movement.shape.per_table:
        idle = set(range(1, circuit_of(movement) + 1)).difference(tables.values())
        absent = _lines(movement)[direction] - tables.keys()
        if len(absent) == len(idle) == 1:
            tables[absent.pop()] = idle.pop()
    return tables


@once_per_movement
def in_two_lines(movement: Movement) -> bool:
    """Return whether every pair keeps to one direction."""
    if not movement.shape.sits_either_way:
        return True
    lines = _lines(movement)
    return lines["NS"].isdisjoint(lines["EW"])


@once_per_movement
def _lines(movement: Movement) -> dict[Direction, set[int]]:
    """Return the pairs who ever sit each way."""
    return {"NS": {s.ns for s in movement.seatings}, "EW": {s.ew for s in movement.seatings}}


def layouts(movement: Movement) -> list[Layout]:
    """Return the set on each table as each round starts. Round 0's is the set-out."""
    numbers = range(1, movement.rounds + 1)
    rounds = [[each for each in movement.in_round(n) if each.part < 2] for n in numbers]
    return [
        {each.table: BoardSet(each.first_board, each.copy) for each in on_tables}
        for on_tables in (movement.set_out or rounds[0], *rounds)
    ]


def is_regular(movement: Movement) -> bool:
    """Return whether pairs can be called: each round seats the whole field, but for a half table.

    Teams must also have a table each, and the set-out must have only sets that are played. Drawn
    rounds are not looked at.
    """
    shape = movement.shape
    full_tables = len(movement.entrants) // shape.per_table
    called = [n for n in range(1, movement.rounds + 1) if n not in drawn_rounds(movement)]
    if any(len(movement.in_round(number)) != full_tables for number in called):
        return False
    has_a_table_each = movement.tables == movement.entrants[-1].number == full_tables
    if called and shape.home_tables and not has_a_table_each:
        return False
    played = {(s.first_board, s.copy) for s in movement.seatings}
    return all((each.first_board, each.copy) in played for each in movement.set_out)


@once_per_movement
def drawn_rounds(movement: Movement) -> set[int]:
    """Return the rounds that no step leads to or from.

    They are those with a bye or a triangle, or all of them if play is head to head.
    """
    found = set(triangles(movement))
    if not movement.shape.home_tables or any(s.ns != s.table for s in movement.seatings):
        return found
    teams = len(movement.entrants)
    rounds = range(1, movement.rounds + 1)
    halves = {n: {(s.ns, s.ew) for s in movement.in_round(n)} for n in rounds}
    is_head_to_head = all(
        each and each == {(ew, ns) for ns, ew in each} for each in halves.values()
    )
    if is_head_to_head and (teams != CIRCULATION_TEAMS or movement.swiss):
        return set(rounds)
    if teams % 2:
        for number, each in halves.items():
            if len(each) == teams - 1 and len({team for half in each for team in half}) < teams:
                found.add(number)
    return found


def sets_overlap(movement: Movement) -> bool:
    """Return whether some board belongs now to one set and now to another."""
    members = {(board, s.copy, s.first_board) for s in movement.seatings for board in s.boards}
    return len({(board, copy) for board, copy, _ in members}) < len(members)


def calls(movement: Movement, on_tables: list[Layout]) -> list[Call]:
    """Return the calls, from the one after round 0 to the one before the last round.

    Some movements keep their last table outside the circuit, and the better description is used. A
    rover is left out.
    """
    if drawn := drawn_rounds(movement):
        return [
            _as_a_draw(call) if drawn & {call.after, call.after + 1} else call
            for call in _calls_in_circuit(movement, on_tables, movement.tables)
        ]
    if rover := rover_of(movement):
        return _calls_in_circuit(rover.without, on_tables, circuit_of(rover.without))
    tables = circuit_of(movement)
    with_last = _calls_in_circuit(movement, on_tables, tables)
    if tables < 3 or _moves_without_a_step(with_last) == 0:
        return with_last
    without_last = _calls_in_circuit(movement, on_tables, tables - 1)
    return min(with_last, without_last, key=_moves_without_a_step)


def _as_a_draw(call: Call) -> Call:
    """Return the call with each pair named, and the boards put out afresh but at the start."""
    call = replace(call, ns=None, ew=None, named=True)
    return replace(call, boards=None, fresh=True) if call.after else call


def can_be_called(steps: Sequence[object]) -> bool:
    """Return whether each call has its step. A long evening may end by calling pairs by name."""
    if len(steps) >= LONG_EVENING:
        return all(steps[:-1])
    return all(steps)


@once_per_movement
def odd_calls(movement: Movement) -> int | None:
    """Return how many calls after round 0's differ from the usual one, or None if it takes cards.

    A rover counts as one odd call, and so do the few turns of a hesitation.
    """
    movement = unswitched(movement)
    if not in_two_lines(movement):
        return None if turns(movement) is None else 1
    on_tables = layouts(movement)
    later = calls(movement, on_tables)[1:]
    if not can_be_called([_moves_whole_lines(call) for call in later if not call.named]):
        return None
    if all(call.boards for call in later) or board_route(on_tables):
        may_be_usual = later
    elif all(call.boards or call.fresh for call in later):
        may_be_usual = [call for call in later if call.boards]
    else:
        return None
    times = Counter((call.ns, call.ew, call.boards) for call in may_be_usual)
    odd = len(later) - max(times.values(), default=0)
    return odd + 1 if rover_of(movement) else odd


def _moves_whole_lines(call: Call) -> bool:
    return all(step and not step.exceptions for step in (call.ns, call.ew))


def step_from_home(movement: Movement, call: Call, direction: Direction) -> Step | None:
    """Return the step for pairs who have gone home to score, if one serves them all."""
    before = seats(movement, 0, direction)
    after = seats(movement, call.after + 1, direction)
    step = _pairs_step(before, after, _all_steps(movement.tables))
    return step if step and not (step.exceptions or step.others_stay) else None


@cache
def _all_steps(circuit: int, first: int = 1) -> list[Step]:
    """Return every step round those tables, the shortest first, starting with staying put."""
    tables = circuit - first + 1
    ups = sorted(range(-(tables // 2), (tables + 1) // 2), key=abs)
    return [Step(up, circuit, first=first) for up in ups]


def _calls_in_circuit(movement: Movement, on_tables: list[Layout], circuit: int) -> list[Call]:
    # Round three tables "up 1" is also "down 2", which is what every manual says.
    steps = [Step(-2, 3) if step == Step(1, 3) else step for step in _all_steps(circuit)]
    boards = _boards_steps(on_tables, circuit)
    found = []
    for after, (before, following) in enumerate(pairwise(on_tables)):
        ns, ew = (
            _pairs_step(seats(movement, after, each), seats(movement, after + 1, each), steps)
            for each in DIRECTIONS
        )
        fresh = set(before.values()).isdisjoint(following.values())
        found.append(Call(after, ns, ew, boards[after], fresh))
    return found


def _moves_without_a_step(found: list[Call]) -> int:
    """Count the moves of NS, EW and the boards, after round 0's, that no step describes."""
    missing = 0
    for call in found[1:]:
        described = call.ns, call.ew, call.boards or call.fresh
        missing += len([each for each in described if not each])
    return missing


def _pairs_step(before: dict[int, int], after: dict[int, int], steps: list[Step]) -> Step | None:
    """Return the simplest step that takes each pair from one table to the next, if there is one."""
    if before.keys() != after.keys():
        return None
    if before == after:
        return steps[0]
    if among_some := _step_among_some(before, after, steps[0].circuit):
        return among_some
    for step in steps:
        if all(
            table <= step.circuit and step.after(table) == after[pair]
            for pair, table in before.items()
        ):
            return step
    return _step_with_exceptions(before, after, steps)


def _step_among_some(before: dict[int, int], after: dict[int, int], circuit: int) -> Step | None:
    """Return a step round a run of three or more tables, where all the other pairs stay."""
    moves = {table: after[pair] for pair, table in before.items() if after[pair] != table}
    first, last = min(moves), max(moves)
    is_a_run = len(moves) == last - first + 1
    if is_a_run and 2 < len(moves) < circuit:
        for step in _all_steps(last, first):
            if all(step.after(table) == to for table, to in moves.items()):
                return replace(step, others_stay=True)
    return None


def _step_with_exceptions(
    before: dict[int, int], after: dict[int, int], steps: list[Step]
) -> Step | None:
    """Return the step that has the fewest exceptions, if they are few enough to call."""
    in_order = sorted(before.items())
    best = None
    most = min(MOST_EXCEPTIONS, len(after) - FEWEST_FOLLOWING)
    for step in steps:
        exceptions = tuple(
            (pair, after[pair])
            for pair, table in in_order
            if table > step.circuit or step.after(table) != after[pair]
        )
        if len(exceptions) <= most:
            best = Step(step.up, step.circuit, exceptions)
            most = len(exceptions) - 1
    return best


def _boards_steps(on_tables: list[Layout], circuit: int) -> list[Step | None]:
    """Return the boards' step after each round.

    They go round the pairs' circuit, or else round fewer tables, with which the rest only share.
    """

    def steps_round(tables: int) -> list[Step | None]:
        return [_boards_step(*each, _all_steps(tables)) for each in pairwise(on_tables)]

    round_all = steps_round(circuit)
    if all(round_all):
        return round_all
    sets_in_play = len(set(on_tables[1].values()))
    round_fewer = steps_round(sets_in_play or circuit)
    return round_fewer if all(round_fewer) else round_all


def _boards_step(before: Layout, after: Layout, steps: list[Step]) -> Step | None:
    moving = {table: held for table, held in before.items() if table <= steps[0].circuit}
    if not set(moving.values()) == set(before.values()) == set(after.values()):
        return None
    for step in steps:
        if all(after.get(step.after(table)) == held for table, held in moving.items()):
            return step
    return None
