"""Makes the guide cards, which moving pairs and the players in an individual carry with them."""

from collections.abc import Iterator

from movesmith._pack.card import Card, CardCell, Columns, SecondPart, build_card
from movesmith._pack.card_parts import boards_cell, pair_cell, pair_title, team_notes
from movesmith._pack.section import Section
from movesmith.models.movement import Seating, pairs_at
from movesmith.models.routes import Seat
from movesmith.models.shape import Unit

PARTNERS = {"North": "South", "South": "North", "East": "West", "West": "East"}


def guide_cards(section: Section) -> Iterator[Card]:
    """Yield a card for each pair who ever leave their table, or for every player."""
    for pair, seats in section.seats.items():
        tables = {seat.table for number, seat in seats.items() if number >= section.played}
        if section.moves.players or len(tables) > 1:
            yield guide_card(section, pair)


def guide_card(section: Section, unit: Unit) -> Card:
    """Return the card of a pair, or of a player in an individual."""
    if section.moves.players:
        return _player_card(section, unit)
    return _pair_card(section, unit)


def _player_card(section: Section, player: Unit) -> Card:
    columns: Columns = {"Table": {}, "Seat": {}, "Partner": {}, "Boards": {}}
    for number, seat in section.seats[player].items():
        if seating := section.seatings.get((number, seat.table)):
            partner = section.sitting(seating, Seat(seat.table, PARTNERS[seat.direction]))
            columns["Table"][number] = CardCell(str(seat.table))
            columns["Seat"][number] = CardCell(seat.direction)
            columns["Partner"][number] = pair_cell(section, partner)
            columns["Boards"][number] = boards_cell(seating, with_copy=False)
        else:
            columns["Seat"][number] = CardCell("Sit out")
    name = section.name_of(player)
    return build_card(section, pair_title(player), name, columns, {}, id=section.guide_ids[player])


def _pair_card(section: Section, pair: Unit) -> Card:
    columns: Columns = {"Table": {}, "Against": {}, "Boards": {}}
    for number, seat in section.seats[pair].items():
        if seating := section.seatings.get((number, seat.table)):
            for heading, cell in _pair_row(section, seating, pair).items():
                columns[heading][number] = cell
        elif number > 0:
            table = seat.table or section.half_table
            columns["Table"][number] = CardCell("Sit out", f"at table {table}" if table else "")
    second_parts = {
        each.round: SecondPart(f"go to table {each.table}", _pair_row(section, each, pair))
        for each in section.second_parts.values()
        if pair in pairs_at(section.movement, each)
    }
    name = section.name_of(pair)
    notes = []
    if section.moves.from_home:
        notes.append(f"Start and finish at table {section.moves.home(pair.number)}.")
    return build_card(
        section,
        pair_title(pair),
        name,
        columns,
        {},
        id=section.guide_ids[pair],
        notes=notes + team_notes(section, name),
        second_parts=second_parts,
        room_for_names=["Against"],
    )


def _pair_row(section: Section, seating: Seating, pair: Unit) -> dict[str, CardCell]:
    ns, ew = pairs_at(section.movement, seating)
    direction, opponents = ("NS", ew) if pair == ns else ("EW", ns)
    return {
        "Table": CardCell(f"{seating.table} {direction}"),
        "Against": pair_cell(section, opponents),
        "Boards": boards_cell(seating, with_copy=False),
    }
