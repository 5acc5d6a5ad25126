"""These are facts about some instructions that the set-out mentions, although they follow from it.

The words are written from these functions, and the reader holds the words against them.
"""

from collections.abc import Iterator, Sequence

from movesmith.models.instructions.play import RoomState, seats_as_counted
from movesmith.models.instructions.record import OUT, Boards, Instructions
from movesmith.models.shape import Unit


def stationary_tables(instructions: Instructions) -> tuple[int, ...]:
    """Return the tables whose NS pair never move."""
    first, *later = seats_as_counted(instructions)
    return tuple(
        sorted(
            seat.table
            for unit, seat in first.items()
            if seat.direction == "NS" and all(each[unit] == seat for each in later)
        )
    )


def tables_in_use(states: Sequence[RoomState]) -> tuple[int, ...]:
    """Return every table at which somebody sits, or on which boards lie."""
    tables = {seat.table for state in states for seat in state.seats.values() if seat != OUT}
    return tuple(sorted(tables.union(*(state.boards for state in states))))


def half_tables(states: Sequence[RoomState]) -> tuple[int, ...]:
    """Return the tables that people come to, but at which nobody ever plays."""
    in_rounds = [state for state in states if state.moment]
    seated = {seat.table for state in in_rounds for seat in state.seats.values() if seat != OUT}
    return tuple(sorted(seated - {each.table for state in states for each in state.seatings}))


def displaced_at_once(instructions: Instructions) -> dict[Unit, int]:
    """Return those who sit out the first round for a rover, each with the table that they lose.

    The pairs of a team of eight are left to the rover's route.
    """
    visits = instructions.moments[0].visits
    taken = {each.seat for each in visits if each.displaced_to == OUT}
    seats = next(iter(seats_as_counted(instructions)))
    return {unit: seat.table for unit, seat in seats.items() if seat in taken and not unit.member}


def sets_named(instructions: Instructions) -> Iterator[Boards]:
    """Yield every set that is put out, whether at the start or later."""
    yield from instructions.set_out.boards.values()
    for stand in instructions.set_out.stands:
        yield from stand.pile
    for moment in instructions.moments:
        yield from (each.boards for each in moment.boards.deliveries)
        yield from (each.new for each in moment.resizes)


def copies_in_use(instructions: Instructions) -> tuple[int, ...]:
    """Return the copies from which the sets are taken."""
    return tuple(sorted({each.copy for each in sets_named(instructions)}))


def boards_in_use(instructions: Instructions) -> tuple[int, ...]:
    """Return the number of every board that is put out."""
    return tuple(sorted({number for each in sets_named(instructions) for number in each.numbers}))
