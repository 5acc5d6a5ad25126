"""Makes the cards for places where nobody plays: the stands for boards, and the half table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from movesmith._pack.card import Card, CardCell, Columns, MovesAfter, build_card
from movesmith._pack.card_parts import (
    BOARDS_REST_HERE,
    board_moves,
    boards_column,
    pair_move,
    pair_title,
)
from movesmith._pack.section import OUT, Section, Stand
from movesmith.models.amendment import CardId
from movesmith.models.words import capital, count, numbered


def stand_cards(section: Section) -> Iterator[Card]:
    """Yield a card for each stand, and one for the half table if any pair sit out."""
    for stand in section.stands:
        yield _stand_card(section, stand)
    if section.has_half_table and not section.moves.players:
        yield _half_table_card(section)


def _stand_card(section: Section, stand: Stand) -> Card:
    start, end, waiting = stand.leg
    piles = {number: section.pile(stand, number) for number in section.rounds}
    columns: Columns = {
        "Next to leave": {n: CardCell(section.boards(pile[0], n)) for n, pile in piles.items()}
    }
    if len(waiting) > 1:
        columns["Last to arrive"] = {
            n: CardCell(section.boards(pile[-1], n)) for n, pile in piles.items()
        }
    usual = [
        f"Boards arrive from {numbered('table', start)}, and go to the bottom of the pile.",
        f"The top set goes to {numbered('table', end)}.",
    ]
    notes = [f"{count(len(waiting), 'set')} should be here during every round."]
    copies = {held.copy for pile in piles.values() for held in pile}
    if section.duplicated and len(copies) == 1:
        notes.append(f"Keep only copy {min(copies)} here.")
    place = f"assembly table, {stand.place}" if section.moves.partitions else stand.place
    id = CardId("stand", section.number, stand=stand.letter)
    card = build_card(
        section, f"Stand {stand.letter}", capital(place), columns, {}, id=id, notes=notes
    )
    gist = {number: said | {"usual": " ".join(usual)} for number, said in card.gist.items()}
    return replace(card, usual=usual, gist=gist)


def _half_table_card(section: Section) -> Card:
    table = section.half_table
    sitting_out = {number: section.sitting_out(number) for number in section.rounds}
    columns: Columns = {"Sitting out": {}}
    for number, pairs in sitting_out.items():
        if pairs:
            name = section.name_of(pairs[0]) if len(pairs) == 1 else ""
            columns["Sitting out"][number] = CardCell(", ".join(map(pair_title, pairs)), name)

    returns = {
        (number, pair): pair_move(section, OUT, section.seats[pair][number + 1])
        for number in section.rounds_with_a_move
        for pair in sitting_out[number]
    }
    moves: dict[str, MovesAfter] = {}
    after: dict[int, list[str]] = defaultdict(list)
    if max(map(len, sitting_out.values())) == 1:
        moves["Pairs"] = {number: move for (number, _), move in returns.items()}
    else:  # several pairs may leave at once, so each is named
        for (number, pair), move in returns.items():
            after[number].append(f"{pair} {move.in_full}")

    notes = ["Nobody plays here, and no boards stop here."]
    if table and (boards := boards_column(section, table)):
        columns["Boards"] = boards
        moves["Boards"] = board_moves(section, table)
        notes = [BOARDS_REST_HERE]
    if table:
        title, subtitle = f"Table {table}", "Half table"
    else:
        title, subtitle = "Half table", "For those who sit out"
    id = CardId("table" if table else "half-table", section.number, table=table)
    return build_card(section, title, subtitle, columns, moves, id=id, after=after, notes=notes)
