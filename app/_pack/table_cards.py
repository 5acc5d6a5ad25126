"""Makes the card for each table: who plays there, on which boards, and where they all go next."""

from collections import defaultdict
from dataclasses import replace

from movesmith._pack.card import (
    Card,
    CardCell,
    Columns,
    MovesAfter,
    SecondPart,
    build_card,
    has_name,
)
from movesmith._pack.card_parts import (
    boards_cell,
    pair_cell,
    pair_move,
    printed_number,
    stand_place,
    team_notes,
)
from movesmith._pack.section import Section
from movesmith._pack.table_boards import (
    HOW_TO_SHARE,
    LEAVE,
    board_move,
    board_moves,
    boards_column,
    delivery_in_words,
    delivery_to,
    resting_cell,
    sharers_in,
    starting_board,
)
from movesmith.models.amendment import CardId
from movesmith.models.instructions.record import Seat
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.models.words import count, listed, numbered

MOST_COLUMNS_WITH_NAMES = 5
MOST_NAMES = 16
MOST_DELIVERIES_IN_PLACE = 2  # more are listed at the foot of the card


def table_card(section: Section, table: int) -> Card:
    """Return the card that stays on a table all evening, which may be a half table."""
    host = _host(section, table)
    seats = {direction: Seat(table, direction) for direction in section.directions}
    columns = {direction: _seat_column(section, seat, host) for direction, seat in seats.items()}
    columns["Boards"] = boards_column(section, table)
    notes = _idle_table_notes(section, table)

    sharers = {
        number: sharers_in(section, number, table)
        for number in section.rounds
        if (number, table) in section.seatings
    }
    second_sharers = {sharers_in(section, number, table, part=2) for number in sharers}
    if len({*sharers.values(), *second_sharers}) > 1:
        columns["Share with"] = {n: _tables_cell(others) for n, others in sharers.items() if others}
    elif any(sharers.values()):
        notes.append(f"Share boards with {numbered('table', max(sharers.values()))}.")
    second_parts = _second_parts(section, table)
    starts = _starting_boards(section, table)
    if starts or any("Start with" in each.cells for each in second_parts.values()):
        columns["Start with"] = starts
        notes.append(HOW_TO_SHARE)

    copies = section.copies_at(table)
    if len(copies) == 1 and section.duplicated:
        notes.append(f"Use copy {min(copies)} of the boards.")
    for stand in section.stands:
        if stand.end == table:
            notes.append(
                f"New boards come from stand {stand.letter}, {stand_place(section, stand)}."
            )

    before, after = _said_around_the_moves(section, table)
    deliveries = {n: b for n in section.rounds if (b := delivery_to(section.at_start[n], table))}
    if len(deliveries) > MOST_DELIVERIES_IN_PLACE:
        notes.append(f"The director brings the boards for {numbered('round', deliveries)}.")
    else:
        for number, boards in deliveries.items():
            after[number - 1].append(delivery_in_words(boards))

    moves = {direction: _pair_moves(section, seat) for direction, seat in seats.items()}
    moves_vary = any(len(set(each.values())) > 1 for each in moves.values())
    is_left_to_own_cards = section.is_individual and moves_vary
    if is_left_to_own_cards:
        moves = {}  # four more columns would not fit
        notes.append("Each player's own card says where to go next.")
    moves["Boards"] = board_moves(section, table)

    host_name = section.name_of(host) if host else ""
    is_half_table = not sharers and any(_has_people(section, table, n) for n in section.rounds)
    card = build_card(
        section,
        f"Table {table}",
        "Half table" if is_half_table else host_name,
        _without_empty(columns) if not sharers else columns,
        moves,
        id=CardId("table", section.number, table=table),
        before=before,
        after=after,
        notes=notes + team_notes(section, host_name),
        second_parts=second_parts,
        room_for_names=DIRECTIONS,
    )
    if "Boards go to" in card.headings and LEAVE in [m.brief for m in moves["Boards"].values()]:
        card.notes.append(f'"{LEAVE.capitalize()}" means that the other table passes them on.')
    # These things may be in a column, in a band or in a note, and the gist has them either way.
    for number, others in sharers.items():
        copy = section.seatings[number, table].copy
        card.gist[number] |= {
            "Share with": str(others),
            "Boards": f"{columns['Boards'][number].text} {copy}",
        }
    for number in section.rounds:
        said = card.moves_to.setdefault(number, {})
        if number in deliveries:
            said["Director"] = "brings boards"
        elif number > section.rounds[0]:
            said["Director"] = "brings nothing"
        if is_left_to_own_cards:
            said["Players"] = "go by their own cards"
    return _without_names_if_crowded(card)


def _host(section: Section, table: int) -> Unit | None:
    """Return the pair who play here all evening, NS if both do. An individual has no hosts."""
    if section.is_individual:
        return None
    for number in section.rounds:
        for direction in section.directions:
            pair = section.occupants.get((number, Seat(table, direction)))
            if pair and section.visited(pair) == {table}:
                return pair
    return None


def _has_people(section: Section, table: int, number: int) -> bool:
    return any((number, Seat(table, each)) in section.occupants for each in section.directions)


def _idle_table_notes(section: Section, table: int) -> list[str]:
    """Return the note for a table at which there is no more play. Any other has none."""
    if any((number, table) in section.seatings for number in section.rounds):
        return []
    if any(table in state.boards for state in section.states if state.moment):
        return ["Nobody plays here, but the boards rest here. Do not look at them."]
    if any(_has_people(section, table, number) for number in section.rounds):
        return ["Nobody plays here, and no boards stop here."]
    return ["This table is no longer used." if section.played else "Nobody plays here."]


def _without_empty(columns: Columns) -> Columns:
    return {heading: cells for heading, cells in columns.items() if cells} or columns


def _seat_column(section: Section, seat: Seat, host: Unit | None) -> dict[int, CardCell]:
    cells = {}
    for number in range(1, section.movement.rounds + 1):
        if seating := section.seatings.get((number, seat.table)):
            cells[number] = _player_cell(section, section.sitting(seating, seat.direction), host)
        elif waiting := section.occupants.get((number, seat)):
            cells[number] = CardCell(str(printed_number(waiting)), "sit out")
    return cells


def _player_cell(section: Section, pair: Unit, host: Unit | None) -> CardCell:
    """Return a pair's cell. The host's has no name, since that is at the top of the card."""
    cell = pair_cell(section, pair)
    return cell._replace(small="") if pair == host else cell


def _tables_cell(tables: tuple[int, ...]) -> CardCell:
    return CardCell(", ".join(map(str, tables))) if tables else CardCell()


def _starting_boards(section: Section, table: int) -> dict[int, CardCell]:
    """Return the board to play first, in each round in which the table shares."""
    cells = {}
    for number in section.rounds:
        seating = section.seatings.get((number, table))
        if seating and (board := starting_board(section, section.at_start[number], seating)):
            cells[number] = CardCell(str(board))
    return cells


def _said_around_the_moves(
    section: Section, table: int
) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """Return what is said before the moves that follow each round, and what is said after them."""
    before: dict[int, list[str]] = defaultdict(list)
    after: dict[int, list[str]] = defaultdict(list)
    if section.played and not section.movement.swiss:
        before[section.played].append("the movement changes")
    was_switched = False
    for number in section.rounds:
        moment = section.at_start[number].moment
        assert moment
        is_switched = table in moment.switched and (number, table) in section.seatings
        # The seats on a card are the real ones, so this must not read as a further order.
        if is_switched and not was_switched and number > 1:
            after[number - 1].append("the seats shown already include the arrow-switch")
        was_switched = is_switched
    for number in section.rounds_with_a_move:
        now = section.seatings.get((number, table))
        then = section.seatings.get((number + 1, table))
        if then and then.part:
            after[number].append("the next round is a triangle, of two short matches")
        elif now and then and not now.part and len(now.boards) != len(then.boards):
            after[number].append(f"rounds are now {count(len(then.boards), 'board')}")
    return before, after


def _pair_moves(section: Section, seat: Seat) -> MovesAfter:
    moves = {}
    for number in range(section.played, section.rounds[-1]):
        if pair := section.leaving.get((number, seat)):
            move = pair_move(section, seat, section.seats[pair][number + 1])
            # After a score break, those who read this card are the table's own team.
            stays_put = section.seats[pair].get(number) == section.seats[pair][number + 1] == seat
            if section.goes_home_after(number) and not stays_put:
                move = move._replace(in_full=f"of team {pair.number} {move.in_full}", is_odd=True)
            moves[number] = move
    return moves


def _second_parts(section: Section, table: int) -> dict[int, SecondPart]:
    """Return the second row of each round in which anything changes half way at this table."""
    found = {}
    for number in range(1, section.movement.rounds + 1):
        cells = {}
        if seating := section.second_parts.get((number, table)):
            for direction in section.directions:
                pair = section.sitting(seating, direction)
                cells[direction] = _player_cell(section, pair, _host(section, table))
            cells["Boards"] = boards_cell(seating, with_copy=len(section.copies_at(table)) > 1)
        half_way = ""
        if number in section.rounds and section.at_start[number] is not section.at_end[number]:
            half_way = _moves_half_way(section, number, table)
            state = section.at_end[number]
            if seating:
                cells["Share with"] = _tables_cell(sharers_in(section, number, table, part=2))
                if start := starting_board(section, state, seating):
                    cells["Start with"] = CardCell(str(start))
                elif number in _starting_boards(section, table):
                    cells["Start with"] = CardCell()
            elif half_way and (number, table) not in section.seatings:
                has_boards = table in state.boards
                cells["Boards"] = resting_cell(section, state, table) if has_boards else CardCell()
        if cells or half_way:
            found[number] = SecondPart(half_way, cells)
    return found


def _moves_half_way(section: Section, number: int, table: int) -> str:
    """Say who and what leave a table after the first part of a triangle, and what is brought."""
    first, second = section.at_start[number], section.at_end[number]
    said = []
    for direction in section.directions:
        seat = Seat(table, direction)
        pair = section.occupants.get((number, seat))
        if pair and second.seats[pair] != seat:
            said.append(f"{direction} {pair_move(section, seat, second.seats[pair]).in_full}")
    if first.onward.get(table, table) != table and (move := board_move(section, first, table)):
        said.append(f"boards {move.in_full}")
    if boards := delivery_to(second, table):
        said.append(delivery_in_words(boards))
    return listed(said)


def _without_names_if_crowded(card: Card) -> Card:
    """Leave out names that would shrink the numbers, which are read from across the table.

    The guide cards always have the names.
    """
    names = sum(has_name(cell) for row in card.rows for cell in row.cells)
    if len(card.headings) <= MOST_COLUMNS_WITH_NAMES and names <= MOST_NAMES:
        return card
    rows = []
    for row in card.rows:
        cells = [CardCell(cell.text) if has_name(cell) else cell for cell in row.cells]
        rows.append(replace(row, cells=cells))
    return replace(card, rows=rows, name_columns=[])
