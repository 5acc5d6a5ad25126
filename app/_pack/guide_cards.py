"""Makes the guide cards, which moving pairs and the players in an individual carry with them.

A rover's card also says whom they displace, so that it can be added to cards already printed.
"""

from collections import defaultdict
from collections.abc import Iterator

from movesmith._pack.card import Card, CardCell, Columns, SecondPart, build_card
from movesmith._pack.card_parts import (
    boards_cell,
    pair_cell,
    pair_title,
    printed_number,
    team_notes,
)
from movesmith._pack.section import Section
from movesmith.models.amendment import CardId
from movesmith.models.instructions.record import OUT
from movesmith.models.movement import Seating, pairs_at
from movesmith.models.shape import Unit
from movesmith.models.words import numbered

PARTNERS = {"North": "South", "South": "North", "East": "West", "West": "East"}


def guide_cards(section: Section) -> Iterator[Card]:
    """Yield a card for each pair who go to another table or line or rove, or for every player."""
    for pair in section.seats:
        has_to_be_told = pair in section.displaced or pair in section.next_seats
        if section.is_individual or has_to_be_told or _changes_table(section, pair):
            yield guide_card(section, pair)


def _changes_table(section: Section, pair: Unit) -> bool:
    """Say whether a pair have yet to leave the table at which they start, or last played."""
    seats = section.seats[pair]
    so_far = [seat.table for number, seat in seats.items() if number <= section.played]
    return len(section.visited(pair).union(so_far[-1:])) > 1


def guide_card(section: Section, unit: Unit) -> Card:
    """Return the card of a pair, or of a player in an individual."""
    name = section.name_of(unit)
    columns = _player_columns(section, unit) if section.is_individual else _columns(section, unit)
    notes = []
    if section.has_round_zero:
        notes.append(f"Start and finish at table {section.homes[unit.number]}.")
    if displaced := section.displaced.get(unit):
        columns["In place of"] = {n: CardCell(str(printed_number(p))) for n, p in displaced.items()}
        notes += _what_the_displaced_do(section, displaced)
    if unit in section.next_seats:
        notes.append(section.next_seats[unit])
    return build_card(
        section,
        pair_title(unit),
        name,
        columns,
        {},
        id=CardId.for_guide(section.number, unit),
        notes=notes + team_notes(section, name),
        second_parts=_second_parts(section, unit),
        room_for_names=["Against", "Partner"],
    )


def _player_columns(section: Section, player: Unit) -> Columns:
    columns: Columns = {"Table": {}, "Seat": {}, "Partner": {}, "Boards": {}}
    for number, seat in section.seats[player].items():
        if seat.table:
            columns["Table"][number] = CardCell(str(seat.table))
        if seating := section.seatings.get((number, seat.table)):
            partner = section.sitting(seating, PARTNERS[seat.direction])
            columns["Seat"][number] = CardCell(seat.direction)
            columns["Partner"][number] = pair_cell(section, partner)
            columns["Boards"][number] = boards_cell(seating, with_copy=False)
        else:
            columns["Seat"][number] = CardCell("Sit out")
    return columns


def _columns(section: Section, pair: Unit) -> Columns:
    columns: Columns = {"Table": {}, "Against": {}, "Boards": {}}
    for number, seat in section.seats[pair].items():
        if seating := section.seatings.get((number, seat.table)):
            for heading, cell in _pair_row(section, seating, pair).items():
                columns[heading][number] = cell
        elif number > 0:
            where = f"at table {seat.table}" if seat.table else ""
            columns["Table"][number] = CardCell("Sit out", where)
    return columns


def _pair_row(section: Section, seating: Seating, pair: Unit) -> dict[str, CardCell]:
    ns, ew = pairs_at(section.movement, seating)
    direction, opponents = ("NS", ew) if pair == ns else ("EW", ns)
    return {
        "Table": CardCell(f"{seating.table} {direction}"),
        "Against": pair_cell(section, opponents),
        "Boards": boards_cell(seating, with_copy=False),
    }


def _second_parts(section: Section, pair: Unit) -> dict[int, SecondPart]:
    found = {}
    for each in section.second_parts.values():
        if pair in pairs_at(section.movement, each):
            first = section.seats[pair].get(each.round, OUT)
            move = "stay" if first.table == each.table else f"go to table {each.table}"
            found[each.round] = SecondPart(move, _pair_row(section, each, pair))
    return found


def _what_the_displaced_do(section: Section, displaced: dict[int, Unit]) -> list[str]:
    """Return the notes that a rover shows to those whose seats they take."""
    rounds = defaultdict(list)
    for number, pair in displaced.items():
        seat = section.seats[pair][number]
        rounds["sit out" if seat == OUT else f"go to table {seat.table}"].append(number)
    notes = ["Show this card to those whose place you take."]
    for what, numbers in rounds.items():
        when = "for that round" if len(rounds) == 1 else f"in {numbered('round', numbers)}"
        notes.append(f"They {what} {when}.")
    return [" ".join([*notes, "Then they carry on as if they had kept their seats."])]
