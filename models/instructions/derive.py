"""Find a schedule's instructions, and prove them by playing them out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from movesmith.models.instructions.boards import circulation_of
from movesmith.models.instructions.layouts import Layouts, layouts_of
from movesmith.models.instructions.people import Field, People, people_of
from movesmith.models.instructions.play import CannotBeObeyedError, at_home, play
from movesmith.models.instructions.record import (
    OUT,
    Boards,
    Instructions,
    LastPlayed,
    Moment,
    Seat,
    SetOut,
)
from movesmith.models.instructions.set_sizes import with_sizes
from movesmith.models.instructions.snapshots import Snapshot, snapshots_of
from movesmith.models.movement import (
    Movement,
    Seating,
    once_per_movement,
    rounds_in_history,
    triangles,
)
from movesmith.models.sections import section_alone
from movesmith.models.sessions import split_into_sessions
from movesmith.models.shape import Unit


@once_per_movement
def derive(movement: Movement) -> Instructions:
    """Return the simplest instructions found for the rounds still to be played.

    The movement is one section in one session, and each table's copy of the boards is taken as it
    stands. The instructions are played out every time, and a wrong result is never returned.
    """
    if movement.sessions > 1 or len({each.section for each in movement.seatings}) > 1:
        raise ValueError("Instructions are for one section in one session.")
    played = rounds_in_history(movement)
    instructions = _describe(movement, played)
    schedule = [_as_played(each) for each in movement.seatings if each.round > played]
    try:
        obeyed = [_as_played(each) for each in play(instructions)]
    except CannotBeObeyedError as error:
        raise RuntimeError(f"The instructions cannot be obeyed: {error}") from error
    if sorted(obeyed) != sorted(schedule):
        wrong = min(set(obeyed) ^ set(schedule))
        raise RuntimeError(f"The instructions miss the schedule at round {wrong[0]}.")
    return instructions


def derive_all(event: Movement) -> list[Instructions]:
    """Return the instructions of every section, in every session that it has still to play."""
    found = []
    for session in split_into_sessions(event):
        for number in sorted({each.section for each in session.seatings}):
            section = section_alone(session, number)
            if section.history < section.rounds or not rounds_in_history(event):
                found.append(derive(section))
    return found


def _as_played(seating: Seating) -> tuple[int, ...]:
    """Return all that instructions decide of a seating."""
    where = seating.round, seating.table, seating.part
    who = seating.ns, seating.ew, seating.south, seating.west, seating.ns_pair, seating.ew_pair
    return *where, *who, seating.first_board, seating.last_board, seating.copy


def _describe(movement: Movement, played: int) -> Instructions:
    snapshots = snapshots_of(movement, played)
    past = [each for each in snapshots if each.round <= played]
    to_come = snapshots[len(past) :]
    homes = _homes(movement, played)
    round_zero = bool(homes) and not played and not movement.pre_dealt

    is_drawn = _is_head_to_head(movement, played)
    field = Field(movement.shape, past, to_come, homes, round_zero, movement.breaks, is_drawn)
    people = people_of(field)
    layouts = layouts_of(to_come)
    dealt = _boards_for_round_zero(movement, layouts) if round_zero else None
    circulation = circulation_of(past, to_come, layouts, dealt, _last_table(people, movement))
    past_layouts = layouts_of(past).by_moment
    known = [boards for each in past_layouts for boards in each.boards.values()]
    boards = with_sizes(circulation, [*known, *(dealt or {}).values()])

    rovers = at_home(people.rovers, homes) if round_zero else dict.fromkeys(people.rovers, OUT)
    set_out = SetOut(
        seats=people.start | rovers,
        boards=boards.start,
        stands=boards.stands,
        aside=boards.aside,
        shares=circulation.layouts.lasting_shares,
        rovers=people.rovers,
        homes=tuple(homes.items()),
        round_zero=round_zero,
    )
    moments = []
    for index, snapshot in enumerate(to_come):
        layout, reading = circulation.layouts.by_moment[index], people.reading[index]
        moment = Moment(
            round=snapshot.round,
            part=snapshot.part,
            people=people.moves[index],
            boards=boards.moves[index],
            resizes=boards.resizes[index],
            after_break=snapshot.round - 1 in movement.breaks and snapshot.part < 2,
            shares=layout.shares,
            portions=layout.portions,
            visits=reading.visits,
            switched=reading.switched,
            triangle=tuple(triangles(movement).get(snapshot.round, ())),
            idle=_full_but_idle(people.seats[index], snapshot, len(movement.shape.seats)),
        )
        moments.append(moment)
    instructions = Instructions(shape=movement.shape, set_out=set_out, moments=tuple(moments))
    if not past:
        return instructions
    still_here = {unit: seat for unit, seat in past[-1].seats.items() if unit in set_out.seats}
    return replace(
        instructions, last_played=LastPlayed(played, still_here, past_layouts[-1].boards)
    )


def _is_head_to_head(movement: Movement, played: int) -> bool:
    """Say whether NS stay, and both halves of every match to come are played in one round."""
    if not movement.shape.home_tables:
        return False
    to_come = [each for each in movement.seatings if each.round > played]
    ns_tables = {(each.ns, each.table) for each in to_come}
    halves = {(each.round, each.ns, each.ew) for each in to_come}
    ns_stay = len(ns_tables) == len(dict(ns_tables))
    return ns_stay and all((number, ew, ns) in halves for number, ns, ew in halves)


def _homes(movement: Movement, played: int) -> dict[int, int]:
    """Return each team's table, if there is one for each: its NS pair's, or that of its number."""
    if not movement.shape.home_tables:
        return {}
    to_come = [each for each in movement.seatings if each.round > played]
    teams = sorted({number for each in to_come for number in (each.ns, each.ew)})
    ns_tables = {(each.ns, each.table) for each in to_come}
    homes = dict(sorted(ns_tables))
    if len(ns_tables) == len(set(homes.values())) == len(teams) and list(homes) == teams:
        return homes
    if teams[-1] <= movement.tables:
        return {team: team for team in teams}
    return {}


def _boards_for_round_zero(movement: Movement, layouts: Layouts) -> dict[int, Boards] | None:
    """Return the movement's own set-out, if it has one that is made of the sets first played."""
    as_first_played: dict[tuple[int, int], Boards] = {}
    for layout in reversed(layouts.by_moment):
        as_first_played |= {(each.first, each.copy): each for each in layout.boards.values()}
    tables: dict[Boards, int] = {}
    for placement in sorted(movement.set_out):
        boards = as_first_played.get((placement.first_board, placement.copy))
        if not boards:
            return None
        tables.setdefault(boards, placement.table)
    times_out = Counter((number, each.copy) for each in tables for number in each.numbers)
    if len(set(tables.values())) < len(tables) or max(times_out.values(), default=0) != 1:
        return None
    return {table: boards for boards, table in tables.items()}


def _last_table(people: People, movement: Movement) -> int:
    """Return the end of the circuit that people go round, which the boards may go round too."""
    ends = [each.step.last for move in set(people.moves) for each in move.steps]
    return max([movement.tables, *ends])


def _full_but_idle(
    seats: Mapping[Unit, Seat], snapshot: Snapshot, per_table: int
) -> tuple[int, ...]:
    """Return the tables at which everybody sits out."""
    resting = Counter(
        seat.table for seat in seats.values() if seat != OUT and seat.table not in snapshot.tables
    )
    return tuple(sorted(table for table, people in resting.items() if people == per_table))
