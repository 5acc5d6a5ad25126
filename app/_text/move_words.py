"""Word one move of the people or of the boards, for the calls, the set-out and the routes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from movesmith._text.briefing import Briefing, Circuit, passes_between_tables, uses_stands
from movesmith.formats.calls import phrases
from movesmith.models.instructions.record import (
    DIRECTOR,
    OUT,
    BoardMove,
    Boards,
    PeopleMove,
    Resize,
    Seat,
    SeatStep,
    Step,
    Turn,
)
from movesmith.models.shape import Unit


def joined(clauses: Sequence[str]) -> str:
    """Return the clauses as one sentence's worth, such as 'this, that, and the other'."""
    if len(clauses) < 2:
        return "".join(clauses)
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def steps_in_words(briefing: Briefing, move: PeopleMove, *, by_role: bool) -> list[str]:
    """Return a clause for each step. `by_role`, those who usually sit EW are 'moving pairs'."""
    changes = [each for each in move.steps if each.step.up or each.then_sit != each.direction]
    return [_step_in_words(briefing, each, by_role) for each in changes]


def _step_in_words(briefing: Briefing, seat_step: SeatStep, by_role: bool) -> str:
    direction, step, then_sit = seat_step
    circuit = _circuit_named(step, briefing.circle)
    if not step.up:
        circuit = None if all(map(step.covers, briefing.tables_seated)) else (step.first, step.last)
    return phrases.STEP(
        line=phrases.MOVING_PAIRS if by_role else direction,
        up=step.up,
        circuit=circuit,
        direction=None if then_sit == direction else then_sit,
    )


def _circuit_named(step: Step, usual: Circuit | None) -> Circuit | None:
    circuit = step.first, step.last
    return None if circuit == usual else circuit


def exceptions_in_words(briefing: Briefing, move: PeopleMove, *, by_role: bool) -> list[str]:
    """Return a clause for each seat or unit that the move's steps do not serve."""
    turns = [_turn_in_words(briefing, each, by_role) for each in move.turns]
    return turns + [send_in_words(briefing, *each, by_role=by_role) for each in move.sends]


def _turn_in_words(briefing: Briefing, turn: Turn, by_role: bool) -> str:
    table, direction = briefing.cell(turn.end, by_role=by_role)
    if turn.start == OUT:
        return phrases.TURN_IN(table=table, direction=direction)
    start, line = briefing.cell(turn.start, by_role=by_role)
    who = {"line": line or phrases.THE_MOVING_PAIR, "start": start, **briefing.verbs}
    if turn.end == OUT:
        return phrases.TURN_OUT(**who)
    if table == start:
        return phrases.CHANGE_SEATS(**who, direction=turn.end.direction)
    if not briefing.shape.sits_either_way:
        direction = None
    return phrases.TURN(**who, table=table, direction=direction)


def send_in_words(briefing: Briefing, unit: Unit, seat: Seat, *, by_role: bool = False) -> str:
    """Return a clause such as 'EW 3 go to table 5'."""
    who = {"who": briefing.name(unit), **briefing.verbs}
    if seat == OUT:
        return phrases.SEND_OUT(**who)
    table, direction = briefing.cell(seat, by_role=by_role)
    return phrases.SEND(**who, table=table, direction=None if unit.line else direction)


def carrying_in_words(briefing: Briefing, move: BoardMove) -> list[str]:
    """Say how the tables pass the boards on. A plain step comes first, and may stand alone."""
    steps = [
        phrases.BOARDS_STEP(up=step.up, circuit=_circuit_named(step, briefing.boards_circle))
        for step in move.steps
        if step.up
    ]
    if len(steps) == 2 and move.steps[0].up == move.steps[1].up:
        one, other = ((step.first, step.last) for step in move.steps)
        steps = [phrases.BOARDS_STEP(up=move.steps[0].up, circuit=one, span=other)]
    stands = briefing.set_out.stands if uses_stands(move) else ()
    are_on_the_way = all(map(briefing.is_on_the_way, stands))
    noun = "stand" if len(stands) == 1 else "stands"
    passes = passes_between_tables(move)
    if stands and not (steps or passes):
        return [phrases.ONLY_BY_STANDS(stands=noun)]
    if stands and are_on_the_way:
        steps.append(phrases.BY_STANDS(stands=noun))
    others = []
    if kept := [start for start, end in passes if start == end]:
        others.append(phrases.BOARDS_KEPT(tables=kept))
    if onward := [(start, end) for start, end in passes if start != end]:
        others.append(phrases.PASSES(passes=onward))
    if not are_on_the_way:
        others.append(phrases.SOME_BY_STANDS())
    parts = [", ".join(steps), joined(others)]
    return [", but ".join(filter(None, parts))] if any(parts) else []


def directors_part(briefing: Briefing, move: BoardMove) -> list[str]:
    """Return sentences on the boards that the director collects, and those that are put out."""
    said = []
    if move.collect_all:
        said.append(phrases.COLLECT_ALL())
    elif tables := [start for start, end in move.passes if end == DIRECTOR]:
        said.append(phrases.COLLECT(tables=tables))
    return said + placing_in_words(briefing, {table: boards for boards, table in move.deliveries})


def placing_in_words(briefing: Briefing, by_table: Mapping[int, Boards]) -> list[str]:
    """Say where these sets go, with a sentence for each copy unless they are the same boards."""
    placed = sorted(by_table.items())
    if len(placed) > 1 and len({boards.numbers for _, boards in placed}) == 1:
        return [phrases.PUT(placings=[(*boards, table) for table, boards in placed])]
    by_copy = defaultdict(list)
    for table, (first, last, copy) in placed:
        by_copy[copy].append((first, last, 0, table))
    return [
        phrases.PUT(copy=briefing.copy_named(copy), placings=placings)
        for copy, placings in sorted(by_copy.items())
    ]


def resizes_in_words(briefing: Briefing, resizes: Iterable[Resize]) -> list[str]:
    """Say which boards leave the sets that stay out, and which join them."""
    removed: dict[int, set[int]] = defaultdict(set)
    added: dict[int, set[int]] = defaultdict(set)
    for old, new in resizes:
        removed[old.copy] |= set(old.numbers) - set(new.numbers)
        added[old.copy] |= set(new.numbers) - set(old.numbers)
    return [
        phrase(boards=boards, copy=briefing.copy_named(copy))
        for phrase, by_copy in ((phrases.REMOVE, removed), (phrases.ADD, added))
        for copy, boards in sorted(by_copy.items())
        if boards
    ]
