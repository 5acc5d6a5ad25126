"""Words what a table's card says of its boards: which they are, who shares them, where they go.

A set that is shared lies on one table, and only that table's card tells anybody to move it.
"""

from movesmith._pack.card import CardCell, CardMove, MovesAfter
from movesmith._pack.card_parts import boards_cell, set_name, stand_place
from movesmith._pack.section import Group, Section, sharing_groups
from movesmith._text.sharing import starting_boards
from movesmith.models.instructions.play import RoomState
from movesmith.models.instructions.record import DIRECTOR, Boards, LastPlayed, Place
from movesmith.models.movement import Seating
from movesmith.models.words import boards as boards_in_words
from movesmith.models.words import numbered

HOW_TO_SHARE = (
    "When you share, start with the board shown, go on in order, and hand each over once played."
)
LEAVE = "leave"  # in a column, for boards that another table passes on


def boards_column(section: Section, table: int) -> dict[int, CardCell]:
    """Return the boards at a table in each round, including any that only rest there."""
    changes_copy = len(section.copies_at(table)) > 1
    cells = {}
    for number in range(1, section.movement.rounds + 1):
        if seating := section.seatings.get((number, table)):
            cells[number] = boards_cell(seating, with_copy=changes_copy)
        elif number in section.rounds and table in section.at_start[number].boards:
            cells[number] = resting_cell(section, section.at_start[number], table)
    return cells


def resting_cell(section: Section, state: RoomState, table: int) -> CardCell:
    """Return the cell for the set that lies on a table at which nobody plays just now."""
    boards = state.boards[table]
    borrowers = section.in_play(state.round, group_of(state, table))
    small = f"for {numbered('table', borrowers)}" if borrowers else "not played"
    if len(section.copies_at(table)) > 1:
        small = f"copy {boards.copy}, {small}"
    return CardCell(set_name(boards), small)


def group_of(state: RoomState, table: int) -> Group:
    """Return the tables that share with this one, itself included, or nothing if none does."""
    return next((group for group in sharing_groups(state) if table in group), ())


def sharers_in(section: Section, number: int, table: int, part: int = 1) -> tuple[int, ...]:
    """Return the other tables that share this one's set in a round.

    `part` is for a triangle's own tables. Any other table's sharers are those of both parts.
    """
    states = [section.at_start[number], section.at_end[number]]
    if (number, table) in section.second_parts:
        states = [states[part - 1]]
    return tuple(sorted({other for each in states for other in group_of(each, table)} - {table}))


def starting_board(section: Section, state: RoomState, seating: Seating) -> int | None:
    """Return the board that a table plays first, if it shares."""
    group = sorted(section.in_play(state.round, group_of(state, seating.table)))
    if len(group) < 2:
        return None
    other = section.seatings[state.round, group[0]]
    is_the_other_half = (other.ns, other.ew) == (seating.ew, seating.ns)
    is_a_match = is_the_other_half and section.movement.shape.has_matches
    firsts = starting_boards(seating.boards, len(group), is_a_match=is_a_match)
    return firsts[group.index(seating.table)]


def board_moves(section: Section, table: int) -> MovesAfter:
    """Return where a table's boards go after each round, from the last one played."""
    moves = {}
    last_played = section.instructions.last_played
    if last_played and (move := _move_into_the_new_plan(section, last_played, table)):
        moves[last_played.round] = move
    for number, state in section.at_end.items():
        if number < section.rounds[-1] and (move := board_move(section, state, table)):
            moves[number] = move
    return moves


def board_move(section: Section, state: RoomState, table: int) -> CardMove | None:
    """Return what becomes of a table's boards after that moment, if it has or shares any."""
    if table in state.onward:
        return _move_to(section, table, state.onward[table])
    if table in state.holders:
        return _passed_on_by(state.holders[table])
    return None


def _passed_on_by(holder: int) -> CardMove:
    return CardMove(f"are passed on by table {holder}", LEAVE)


def _move_into_the_new_plan(section: Section, last: LastPlayed, table: int) -> CardMove | None:
    if table in last.boards:
        return _move_to(section, table, place_in_set_out(section, last.boards[table]))
    if seating := section.seatings.get((last.round, table)):
        for holder, boards in last.boards.items():
            if boards.copy == seating.copy and seating.first_board in boards.numbers:
                return _passed_on_by(holder)
    return None


def place_in_set_out(section: Section, boards: Boards) -> Place:
    """Return where a set from the last round played is to be, when the new plan starts."""
    set_out = section.instructions.set_out
    places: list[tuple[Place, Boards]] = list(set_out.boards.items())
    # A table can only put its set at the bottom of a pile. The director builds the rest.
    places += [(stand.letter, stand.pile[-1]) for stand in set_out.stands]
    for place, wanted in places:
        if wanted.copy == boards.copy and set(wanted.numbers) <= set(boards.numbers):
            return place
    return DIRECTOR


def _move_to(section: Section, table: int, place: Place) -> CardMove:
    if isinstance(place, str):
        stand = next(each for each in section.stands if each.letter == place)
        return CardMove(f"go to stand {place}, {stand_place(section, stand)}", f"stand {place}")
    if place == DIRECTOR:
        return CardMove("are collected by the director", "director")
    if place == table:
        return CardMove("stay", "stay")
    return CardMove(f"go to table {place}", str(place))


def delivery_to(state: RoomState, table: int) -> Boards | None:
    """Return the boards that the director brings to a table for that moment, if any."""
    deliveries = state.moment.boards.deliveries if state.moment else ()
    return next((each.boards for each in deliveries if each.table == table), None)


def delivery_in_words(boards: Boards) -> str:
    return f"the director brings {boards_in_words(boards.numbers)}"
