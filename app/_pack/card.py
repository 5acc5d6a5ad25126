"""Lays out a card of any kind.

A card has a row for each round. The usual move is stated once, at the foot, and each exception is
stated where it falls. What goes on a card comes from `table_cards.py`, `stand_cards.py` and
`guide_cards.py`, and `cards.typ` prints it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from movesmith._pack.section import Section
from movesmith._text.summary import break_in_words
from movesmith.models.amendment import CardId
from movesmith.models.instructions.record import DIRECTOR
from movesmith.models.words import numbered, sentence

MOST_EXCEPTIONS = 4  # a move with more has a column instead


class CardCell(NamedTuple):
    """A cell has a number or two in large type, and perhaps some small print beside them."""

    text: str = "\N{EN DASH}"
    small: str = ""


class NameCell(CardCell):
    """A NameCell is an entrant's number, and its small print is that entrant's name."""


class CardMove(NamedTuple):
    """A move is worded in full for a sentence, and briefly for a column."""

    in_full: str  # 'go to table 3 (EW)'
    brief: str  # '3 EW'
    is_odd: bool = False  # it is always said in full, between the rounds


class SecondPart(NamedTuple):
    """This is the second part of a triangle's round, which has a row of its own."""

    half_way: str  # what happens between the parts
    cells: Mapping[str, CardCell]  # by heading; any others are as in the first part


Columns = dict[str, dict[int, CardCell]]  # by heading, and then by round
MovesAfter = dict[int, CardMove]  # by the round after which each is made


@dataclass(frozen=True)
class CardRow:
    """A row shows a round, and whatever is out of the ordinary after it. Round 0 has no cells."""

    cells: list[CardCell]
    then: str = ""
    past: bool = False


@dataclass(frozen=True)
class Card:
    """A Card holds all that is printed on one card."""

    title: str
    subtitle: str
    section: str
    headings: list[str]
    rows: list[CardRow]
    name_columns: list[int]  # the columns that are widened to hold names
    usual: list[str]  # the moves that follow each round
    notes: list[str]
    # For each round, what it says of that round and of each move to it, however it is laid out.
    gist: dict[int, dict[str, str]]
    moves_to: dict[int, dict[str, str]]
    id: CardId  # as if its session were the only one


def build_card(
    section: Section,
    title: str,
    subtitle: str,
    columns: Columns,
    moves: Mapping[str, MovesAfter],
    *,
    id: CardId,
    before: Mapping[int, Sequence[str]] | None = None,
    after: Mapping[int, Sequence[str]] | None = None,
    notes: Sequence[str] = (),
    second_parts: Mapping[int, SecondPart] | None = None,
    room_for_names: Collection[str] = (),
) -> Card:
    """Return a card with these columns, and with each move put where it reads best.

    `moves` holds the moves of each mover, such as 'EW' or 'Boards'. `before` and `after` hold what
    else is said, on either side of the moves that follow a round. The columns whose headings are in
    `room_for_names` are widened if they have any names.
    """
    between = _breaks(section, id)
    for number, said in (before or {}).items():
        between[number] += said
    usual = []
    move_columns: Columns = {}
    for who, by_round in moves.items():
        # The first move, from home or from an old plan, is never the usual one.
        later = {n: move for n, move in by_round.items() if n in section.rounds_with_a_move}
        spelled_out = [number for number in by_round if number not in later]
        ordinary = {number: move for number, move in later.items() if not move.is_odd}
        if usual_move := _usual_move(ordinary):
            exceptions = [number for number, move in later.items() if move != usual_move]
            but = f", except after {numbered('round', exceptions)}" if exceptions else ""
            usual.append(sentence(f"{who} {usual_move.in_full}{but}"))
            spelled_out += exceptions
        else:
            if ordinary:
                move_columns[f"{who} go to"] = {n: CardCell(m.brief) for n, m in ordinary.items()}
            spelled_out += [number for number in later if number not in ordinary]
        for number in spelled_out:
            between[number].append(f"{who} {by_round[number].in_full}")
    for number, said in (after or {}).items():
        between[number] += said
    headings = ["Round", *columns, *move_columns]
    rows = _rows(section, columns, move_columns, between, second_parts or {})
    name_columns = [
        index
        for index, heading in enumerate(headings)
        if heading in room_for_names and any(has_name(r.cells[index]) for r in rows if r.cells)
    ]
    return Card(
        title=title,
        subtitle=subtitle,
        section=section.label,
        headings=headings,
        rows=rows,
        name_columns=name_columns,
        usual=usual,
        notes=list(notes),
        gist=_gist(columns, second_parts or {}),
        moves_to=_moves_to(moves),
        id=id,
    )


def has_name(cell: CardCell) -> bool:
    return isinstance(cell, NameCell) and cell.small != ""


def _breaks(section: Section, card: CardId) -> dict[int, list[str]]:
    """Return what a card says of the breaks to come, by the round that each follows."""
    said: dict[int, list[str]] = defaultdict(list)
    for number in section.movement.breaks:
        if section.played <= number < section.rounds[-1]:
            said[number].append(_break_in_full(section, card, number))
            if section.movement.pivot and card.kind != "stand":
                said[number].append("change partners")
    return said


def _break_in_full(section: Section, card: CardId, after: int) -> str:
    what_to_do = []
    if card.kind in ("table", "stand"):
        state = section.at_end.get(after)
        if state and state.onward.get(state.holders.get(card.table, card.table)) == DIRECTOR:
            what_to_do.append("leave the boards here for the director")
        else:
            what_to_do.append("leave the boards here until it is over")
    if card.kind != "stand" and section.homes:
        what_to_do.append("compare scores at your own table")
    name = break_in_words(section.movement.shape)
    return f"{name}: {', and '.join(what_to_do)}" if what_to_do else name


def _usual_move(moves: MovesAfter) -> CardMove | None:
    """Return the move that is made after most rounds, if it has few enough exceptions."""
    if not moves:
        return None
    move, times = Counter(moves.values()).most_common(1)[0]
    exceptions = len(moves) - times
    return move if exceptions < times and exceptions <= MOST_EXCEPTIONS else None


def _rows(
    section: Section,
    columns: Columns,
    move_columns: Columns,
    between: dict[int, list[str]],
    second_parts: Mapping[int, SecondPart],
) -> list[CardRow]:
    rows = []
    if between[0]:
        when = "To start" if section.duplicated else "After dealing"
        rows.append(CardRow([], _instruction(when, between[0])))
    for number in range(1, section.movement.rounds + 1):
        cells = {heading: each.get(number, CardCell()) for heading, each in columns.items()}
        onward = [each.get(number, CardCell()) for each in move_columns.values()]
        label = str(number)
        past = number <= section.played
        if second := second_parts.get(number):
            no_moves = [CardCell() for _ in move_columns]
            first_part = [CardCell(f"{number}a"), *cells.values(), *no_moves]
            half_way = f"Half way: {second.half_way}." if second.half_way else ""
            rows.append(CardRow(first_part, half_way, past))
            label = f"{number}b"
            cells = {heading: second.cells.get(heading, cell) for heading, cell in cells.items()}
        then = _instruction(f"After round {number}", between[number])
        rows.append(CardRow([CardCell(label), *cells.values(), *onward], then, past))
    return rows


def _instruction(when: str, what: list[str]) -> str:
    return f"{when}: {' '.join(map(sentence, what))}" if what else ""


def _gist(columns: Columns, second_parts: Mapping[int, SecondPart]) -> dict[int, dict[str, str]]:
    gist: dict[int, dict[str, str]] = defaultdict(dict)
    for heading, column in columns.items():
        for number, cell in column.items():
            is_name = isinstance(cell, NameCell)
            gist[number][heading] = cell.text if is_name else f"{cell.text} {cell.small}"
    for number, second in second_parts.items():
        cells = [cell.text for cell in second.cells.values()]
        gist[number]["Half way"] = " ".join([second.half_way, *cells])
    return dict(gist)


def _moves_to(moves: Mapping[str, MovesAfter]) -> dict[int, dict[str, str]]:
    moves_to: dict[int, dict[str, str]] = defaultdict(dict)
    for who, by_round in moves.items():
        for number, move in by_round.items():
            moves_to[number + 1][who] = move.in_full
    return dict(moves_to)
