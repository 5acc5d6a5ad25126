"""Makes the card for each table: who plays there, on which boards, and where they all go next."""

from collections import defaultdict
from dataclasses import replace

from movesmith._pack.card import Card, CardCell, MovesAfter, SecondPart, build_card, has_name
from movesmith._pack.card_parts import (
    BOARDS_REST_HERE,
    board_moves,
    boards_cell,
    boards_column,
    pair_cell,
    pair_move,
    team_notes,
)
from movesmith._pack.section import Section
from movesmith.models.amendment import CardId
from movesmith.models.movement import Seating, pairs_at
from movesmith.models.routes import Seat
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.models.words import count, listed, numbered

MOST_COLUMNS_WITH_NAMES = 5
MOST_NAMES = 16
MOST_DELIVERIES_IN_PLACE = 2  # more are listed at the foot of the card


def table_card(section: Section, table: int) -> Card:
    """Return the card that stays on a table all evening."""
    host = _host(section, table)
    seats = {direction: Seat(table, direction) for direction in section.directions}
    columns = {direction: _seat_column(section, seat, host) for direction, seat in seats.items()}
    columns["Boards"] = boards_column(section, table)
    notes = []

    sharers = {
        number: tuple(section.sharers(number, table))
        for number in section.rounds
        if (number, table) in section.seatings
    }
    second_sharers = {tuple(section.sharers(number, table, part=2)) for number in sharers}
    if not sharers:
        has_boards = section.set_at(section.rounds[0], table)
        notes.append(BOARDS_REST_HERE if has_boards else "This table is no longer used.")
    elif len({*sharers.values(), *second_sharers}) > 1:
        columns["Share with"] = {n: _tables_cell(others) for n, others in sharers.items() if others}
    elif any(sharers.values()):
        notes.append(f"Share boards with {numbered('table', max(sharers.values()))}.")

    copies = section.copies_at(table)
    if len(copies) == 1 and section.duplicated:
        notes.append(f"Use copy {min(copies)} of the boards.")
    notes += [f"New boards come from {each}." for each in section.stands if table in each.leg.end]

    before, after = _said_around_the_moves(section, table)
    deliveries = _rounds_with_a_delivery(section, table)
    if len(deliveries) > MOST_DELIVERIES_IN_PLACE:
        notes.append(f"The director brings the boards for {numbered('round', deliveries)}.")
    else:
        for number in deliveries:
            after[number - 1].append("the director brings new boards")

    moves = {direction: _pair_moves(section, seat) for direction, seat in seats.items()}
    if section.moves.players and any(len(set(each.values())) > 1 for each in moves.values()):
        moves = {}  # four more columns would not fit
        notes.append("Each player's own card says where to go next.")
    moves["Boards"] = board_moves(section, table)

    host_name = section.name_of(host) if host else ""
    if section.moves.swaps_half_way:
        notes.append("Swap boards half way with the other table of the match.")
    card = build_card(
        section,
        f"Table {table}",
        host_name,
        columns,
        moves,
        id=CardId("table", section.number, table=table),
        before=before,
        after=after,
        notes=notes + team_notes(section, host_name),
        second_parts=_second_parts(section, table),
        room_for_names=DIRECTIONS,
    )
    # The sharers and the copy may be in a column or in a note, and the gist has them either way.
    for number, others in sharers.items():
        copy = section.seatings[number, table].copy
        card.gist[number] |= {
            "Share with": str(others),
            "Boards": f"{columns['Boards'][number].text} {copy}",
        }
    return _without_names_if_crowded(card)


def _host(section: Section, table: int) -> Unit | None:
    """Return the pair who are here all evening, NS if both are. An individual has no hosts."""
    if section.moves.players:
        return None
    return next((pair for pair in section.seats if section.visited(pair) == {table}), None)


def _seat_column(section: Section, seat: Seat, host: Unit | None) -> dict[int, CardCell]:
    cells = {}
    for number in range(1, section.movement.rounds + 1):
        if seating := section.seatings.get((number, seat.table)):
            pair = section.sitting(seating, seat)
            if pair == host:  # whose name is at the top of the card
                cells[number] = CardCell(str(pair.number))
            else:
                cells[number] = pair_cell(section, pair)
        elif waiting := section.occupants.get((number, seat)):
            cells[number] = CardCell(str(waiting.number), "sit out")
    return cells


def _tables_cell(tables: tuple[int, ...]) -> CardCell:
    return CardCell(", ".join(map(str, tables))) if tables else CardCell()


def _said_around_the_moves(
    section: Section, table: int
) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
    """Return what is said before the moves that follow each round, and what is said after them."""
    before: dict[int, list[str]] = defaultdict(list)
    after: dict[int, list[str]] = defaultdict(list)
    if section.played:
        before[section.played].append("the movement changes")
    for number, unswitched_tables in section.moves.switched.items():
        if table not in unswitched_tables:
            before[section.played + number - 1].append("arrow-switch")
    for number in section.rounds_with_a_move:
        now = section.seatings.get((number, table))
        then = section.seatings.get((number + 1, table))
        if then and then.part:
            before[number].append("a triangle, of two short matches")
        elif now and then and not now.part and len(now.boards) != len(then.boards):
            after[number].append(f"rounds are now {count(len(then.boards), 'board')}")
    return before, after


def _rounds_with_a_delivery(section: Section, table: int) -> list[int]:
    """Return the rounds for which the director brings this table its boards."""
    # Without a round 0, the first round's boards are part of the set-out.
    rounds = section.rounds if section.moves.from_home else section.rounds[1:]
    return [number for number in rounds if section.is_brought(number, table)]


def _pair_moves(section: Section, seat: Seat) -> MovesAfter:
    moves = {}
    for number in range(section.played, section.rounds[-1]):
        if pair := section.leaving(number, seat):
            moves[number] = pair_move(section, seat, section.seats[pair][number + 1])
    return moves


def _second_parts(section: Section, table: int) -> dict[int, SecondPart]:
    """Return the second row of each round in which this table is in a triangle."""
    found = {}
    for second in section.second_parts.values():
        first = section.seatings.get((second.round, table))
        if second.table == table and first:
            ns, ew = pairs_at(section.movement, second)
            cells = {
                "NS": CardCell(str(ns.number)),
                "EW": pair_cell(section, ew),
                "Boards": boards_cell(second, with_copy=len(section.copies_at(table)) > 1),
                "Share with": _tables_cell(tuple(section.sharers(second.round, table, part=2))),
            }
            found[second.round] = SecondPart(_move_half_way(section, first), cells)
    return found


def _move_half_way(section: Section, first: Seating) -> str:
    """Say where EW and the boards go after the first part of a triangle."""
    later = [each for each in section.second_parts.values() if each.round == first.round]
    going = {
        "EW": [each.table for each in later if each.ew == first.ew],
        "boards": [each.table for each in later if each.boards == first.boards],
    }
    return listed(f"{who} go to {numbered('table', to)}" for who, to in going.items() if to)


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
