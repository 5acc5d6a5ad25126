"""Words the cells, moves and notes that appear on more than one kind of card."""

from movesmith._pack.card import CardCell, CardMove, MovesAfter, NameCell
from movesmith._pack.section import OUT, Section, Stand
from movesmith._text.event_words import EIGHTS_NUMBERING, partners_by_stanza
from movesmith.models.movement import Seating
from movesmith.models.routes import BoardSet, Seat, holders
from movesmith.models.shape import Unit
from movesmith.models.words import capital, listed, span

BOARDS_REST_HERE = "Nobody plays here, but the boards rest here for a round. Do not look at them."


def pair_title(pair: Unit) -> str:
    """Return a title such as 'EW 3', 'Pair 7' or 'Player 12'."""
    return capital(str(pair))


def pair_cell(section: Section, pair: Unit) -> CardCell:
    """Return a cell with the number and the name of a pair, or of a player."""
    return NameCell(str(pair.number), section.name_of(pair))


def boards_cell(seating: Seating, *, with_copy: bool) -> CardCell:
    remarks = []
    if with_copy:
        remarks.append(f"copy {seating.copy}")
    if seating.void:
        remarks.append("void")
    return CardCell(span(seating.first_board, seating.last_board), ", ".join(remarks))


def boards_column(section: Section, table: int) -> dict[int, CardCell]:
    """Return the boards on a table in each round, including any that only rest there."""
    changes_copy = len(section.copies_at(table)) > 1
    cells = {}
    for number in range(1, section.movement.rounds + 1):
        if seating := section.seatings.get((number, table)):
            cells[number] = boards_cell(seating, with_copy=changes_copy)
        elif number in section.rounds and (held := section.set_at(number, table)):
            cells[number] = CardCell(section.boards(held, number), "not played")
    return cells


def team_notes(section: Section, team_name: str) -> list[str]:
    """Return the notes that explain teams of eight and a pivot. Other events have none."""
    notes = []
    if section.as_entered.team_size > 4:
        notes.append(EIGHTS_NUMBERING)
    return notes + partners_by_stanza(section.movement, team_name)


def pair_move(section: Section, start: Seat, end: Seat) -> CardMove:
    if end == OUT:
        where = f" at table {section.half_table}" if section.half_table else ""
        return CardMove(f"sit out the next round{where}", "sit out")
    if end == start:
        return CardMove("stay", "stay")
    brief = f"{end.table} {end.direction}"
    if end.table == start.table:
        return CardMove(f"stay, and sit {end.direction}", brief)
    return CardMove(f"go to table {end.table} ({end.direction})", brief)


def board_moves(section: Section, table: int) -> MovesAfter:
    """Return where a table's boards go after each round, from the last one played."""
    moves = {}
    if last := section.seatings.get((section.played, table)):
        next_tables = holders(section.moves.on_tables[1])
        onward = next_tables.get(BoardSet(last.first_board, last.copy), ())
        moves[section.played] = _board_move(table, onward)
    rounds = list(section.rounds_with_a_move)
    if section.moves.from_home:
        rounds.insert(0, 0)
    for number in rounds:
        if held := section.set_at(number, table):
            moves[number] = _board_move(table, section.onward(held, number))
    return moves


def _board_move(table: int, onward: Stand | tuple[int, ...]) -> CardMove:
    if isinstance(onward, Stand):
        return CardMove(f"go to {onward}", f"stand {onward.letter}")
    if not onward:
        return CardMove("go to the director", "director")
    if table in onward:
        return CardMove("stay", "stay")
    noun = "table" if len(onward) == 1 else "tables"
    return CardMove(f"go to {noun} {listed(onward)}", ", ".join(map(str, onward)))
