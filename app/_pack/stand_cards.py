"""Makes the cards for places where nobody plays: the stands for boards, and the half table."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from movesmith._pack.card import Card, CardCell, Columns, MovesAfter, build_card
from movesmith._pack.card_parts import pair_move, pair_title, set_name, stand_place
from movesmith._pack.section import Section
from movesmith._pack.table_cards import table_card
from movesmith.models.amendment import CardId
from movesmith.models.instructions.record import OUT, Boards, Stand
from movesmith.models.words import capital, count, numbered


def stand_cards(section: Section) -> Iterator[Card]:
    """Yield a card for each stand, and one for the half table if there is one."""
    for stand in section.stands:
        yield _stand_card(section, stand)
    yield from half_table_cards(section)


def half_table_cards(section: Section) -> Iterator[Card]:
    """Yield the card that tells those who sit out where to go next, if anybody does."""
    if section.half_table:
        yield table_card(section, section.half_table)
    elif section.has_half_table and not section.is_individual:
        yield _sitting_out_card(section)


def _stand_card(section: Section, stand: Stand) -> Card:
    piles = {number: section.at_start[number].piles[stand.letter] for number in section.rounds}
    copies = {boards.copy for pile in piles.values() for boards in pile}

    def cell(boards: Boards) -> CardCell:
        return CardCell(set_name(boards), f"copy {boards.copy}" if len(copies) > 1 else "")

    columns: Columns = {"Next to leave": {n: cell(pile[0]) for n, pile in piles.items()}}
    if len(stand.pile) > 1:
        columns["Last to arrive"] = {n: cell(pile[-1]) for n, pile in piles.items()}
    usual = [
        f"Boards arrive from table {stand.start}, and go to the bottom of the pile.",
        f"The top set goes to table {stand.end}.",
    ]
    notes = [f"{count(len(stand.pile), 'set')} should be here during every round."]
    if triangles := [n for n in section.rounds if section.at_start[n] is not section.at_end[n]]:
        notes.append(f"Do the same half way through {numbered('round', triangles)}.")
    if section.duplicated and len(copies) == 1:
        notes.append(f"Keep only copy {min(copies)} here.")
    place = stand_place(section, stand)
    if section.partitions:
        place = f"assembly table, {place}"
    id = CardId("stand", section.number, stand=stand.letter)
    card = build_card(
        section, f"Stand {stand.letter}", capital(place), columns, {}, id=id, notes=notes
    )
    gist = {number: said | {"usual": " ".join(usual)} for number, said in card.gist.items()}
    return replace(card, usual=usual, gist=gist)


def _sitting_out_card(section: Section) -> Card:
    """Return the card for those who sit out away from the tables."""
    sitting_out = {number: section.sitting_out(number) for number in section.rounds}
    columns: Columns = {"Sitting out": {}}
    for number, pairs in sitting_out.items():
        if pairs:
            name = section.name_of(pairs[0]) if len(pairs) == 1 else ""
            columns["Sitting out"][number] = CardCell(", ".join(map(pair_title, pairs)), name)

    returns = {
        (number, pair): pair_move(section, OUT, section.seats[pair][number + 1])
        for number in section.rounds_with_a_move
        for pair, seat in section.seats_before_move(number).items()
        if seat == OUT
    }
    moves: dict[str, MovesAfter] = {}
    after: dict[int, list[str]] = defaultdict(list)
    if max(map(len, sitting_out.values())) == 1:
        moves["Pairs"] = {number: move for (number, _), move in returns.items()}
    else:  # several pairs may leave at once, so each is named
        for (number, pair), move in returns.items():
            after[number].append(f"{pair_title(pair)} {move.in_full}")
    card = build_card(
        section,
        "Half table",
        "For those who sit out",
        columns,
        moves,
        id=CardId("half-table", section.number),
        after=after,
        notes=["Nobody plays here, and no boards stop here."],
    )
    named: dict[int, dict[str, str]] = defaultdict(dict)
    for (number, pair), move in returns.items():
        named[number + 1][pair_title(pair)] = move.in_full
    return replace(card, moves_to=dict(named))
