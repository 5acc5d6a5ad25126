"""Words the cells, moves and notes that appear on more than one kind of card."""

from movesmith._pack.card import CardCell, CardMove, NameCell
from movesmith._pack.section import Section
from movesmith._text.event_words import EIGHTS_NUMBERING, number_on_card, partners_by_stanza
from movesmith.models.instructions.record import OUT, Boards, Seat, Stand
from movesmith.models.movement import Seating
from movesmith.models.shape import Unit
from movesmith.models.words import capital, span


def printed_number(pair: Unit) -> int:
    """Return a pair's number on the cards. Team 2's third pair, in teams of eight, is 23."""
    return number_on_card(pair.number, pair.member)


def pair_title(pair: Unit) -> str:
    """Return a title such as 'EW 3', 'Pair 7' or 'Player 12'."""
    return f"Pair {printed_number(pair)}" if pair.member else capital(str(pair))


def pair_cell(section: Section, pair: Unit) -> CardCell:
    """Return a cell with the number and the name of a pair, or of a player."""
    return NameCell(str(printed_number(pair)), section.name_of(pair))


def set_name(boards: Boards) -> str:
    """Return a set's boards, such as '3-4'."""
    return span(boards.first, boards.last)


def boards_cell(seating: Seating, *, with_copy: bool) -> CardCell:
    remarks = []
    if with_copy:
        remarks.append(f"copy {seating.copy}")
    if seating.void:
        remarks.append("void")
    return CardCell(span(seating.first_board, seating.last_board), ", ".join(remarks))


def stand_place(section: Section, stand: Stand) -> str:
    """Say where a stand is, such as 'between tables 4 and 5', as the set-out does."""
    if abs(stand.start - stand.end) == 1 or section.briefing.is_on_the_way(stand):
        return f"between tables {stand.start} and {stand.end}"
    return f"beside table {stand.end}"


def team_notes(section: Section, team_name: str) -> list[str]:
    """Return the notes that explain teams of eight and a pivot. Other events have none."""
    notes = []
    if section.movement.team_size > 4:
        notes.append(EIGHTS_NUMBERING)
    return notes + partners_by_stanza(section.movement, team_name)


def pair_move(section: Section, start: Seat, end: Seat) -> CardMove:
    """Return the words that take a pair, or a player, from one seat to another."""
    if end == OUT:
        return CardMove("sit out the next round", "sit out")
    if end == start:
        return CardMove("stay", "stay")
    brief = f"{end.table} {end.direction}"
    if end.table == start.table:
        return CardMove(f"stay, and sit {end.direction}", brief)
    in_full = f"go to table {end.table} ({end.direction})"
    if end.table == section.half_table:
        in_full += ", to sit out"
    return CardMove(in_full, brief)
