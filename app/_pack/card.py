"""A card: a row for each round, the usual move stated once, and each exception where it falls."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from movesmith._pack.section import Section
from movesmith._text.summary import break_in_words
from movesmith.models.amendment import CardId
from movesmith.models.shape import shape_of
from movesmith.models.words import numbered, sentence

MOST_EXCEPTIONS = 4  # a move with more has a column instead


class CardCell(NamedTuple):
    text: str = "\N{EN DASH}"
    small: str = ""


class CardMove(NamedTuple):
    said: str  # 'go to table 3 (EW)'
    brief: str  # '3 EW'


@dataclass(frozen=True)
class CardRow:
    """A round, and whatever is out of the ordinary after it. Round 0 has no cells."""

    cells: list[CardCell]
    then: str = ""
    past: bool = False


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str
    section: str
    headings: list[str]
    rows: list[CardRow]
    usual: list[str]  # after each round
    notes: list[str]
    # For each round, what it says of that round and of each move to it, however it is laid out.
    gist: dict[int, dict[str, str]]
    moves_to: dict[int, dict[str, str]]
    id: CardId  # as if its session were the only one


def card(
    section: Section,
    title: str,
    subtitle: str,
    columns: Mapping[str, Mapping[int, CardCell]],
    moves: Mapping[str, Mapping[int, CardMove]],
    *,
    id: CardId,
    before: Mapping[int, Sequence[str]] | None = None,
    after: Mapping[int, Sequence[str]] | None = None,
    notes: Sequence[str] = (),
    halves: Mapping[int, tuple[str, Mapping[str, CardCell]]] | None = None,
) -> Card:
    """`moves` holds each mover's move after each round; `before` and `after` are said around it.

    `halves` has, for a triangle's round, what happens half way and the cells that follow.
    """
    gist: dict[int, dict[str, str]] = defaultdict(dict)
    for heading, column in columns.items():
        for number, cell in column.items():
            gist[number][heading] = f"{cell.text} {cell.small}"
    moves_to: dict[int, dict[str, str]] = defaultdict(dict)
    for who, by_round in moves.items():
        for number, move in by_round.items():
            moves_to[number + 1][who] = move.said
    columns, usual = dict(columns), []
    between: dict[int, list[str]] = defaultdict(list)
    for number in section.movement.breaks:
        if section.played <= number < section.rounds[-1]:
            between[number].append(break_in_words(shape_of(section.entered)))
            between[number] += ["change partners"] * section.movement.pivot
    for number, said in (before or {}).items():
        between[number] += said
    for who, by_round in moves.items():
        later = {
            number: move
            for number, move in by_round.items()
            if number in section.rounds_with_a_move
        }
        spelled_out = [number for number in by_round if number not in later]
        if common := _usual(later):
            odd = [number for number, move in later.items() if move != common]
            but = f", except after {numbered('round', odd)}" if odd else ""
            usual.append(sentence(f"{who} {common.said}{but}"))
            spelled_out += odd
        elif later:
            columns[f"{who} go to"] = {n: CardCell(move.brief) for n, move in later.items()}
        for number in spelled_out:
            between[number].append(f"{who} {by_round[number].said}")
    for number, said in (after or {}).items():
        between[number] += said
    opening = "To start" if section.duplicated else "After dealing"
    rows = [CardRow([], _said(opening, between[0]))] if between[0] else []
    for number in range(1, section.movement.rounds + 1):
        cells = [each.get(number, CardCell()) for each in columns.values()]
        then = _said(f"After round {number}", between[number])
        label, past = str(number), number <= section.played
        if halves and number in halves:
            half_way, second = halves[number]
            first = [
                CardCell() if " go to" in name else c
                for name, c in zip(columns, cells, strict=True)
            ]
            rows.append(CardRow([CardCell(f"{label}a"), *first], f"Half way: {half_way}.", past))
            label += "b"
            cells = [second.get(name, cell) for name, cell in zip(columns, cells, strict=True)]
        rows.append(CardRow([CardCell(label), *cells], then, past))
    return Card(
        title,
        subtitle,
        section.label,
        ["Round", *columns],
        rows,
        usual,
        [*notes],
        dict(gist),
        dict(moves_to),
        id,
    )


def _said(when: str, what: list[str]) -> str:
    return f"{when}: {' '.join(map(sentence, what))}" if what else ""


def _usual(moves: Mapping[int, CardMove]) -> CardMove | None:
    for move, times in Counter(moves.values()).most_common(1):
        if len(moves) - times <= min(times - 1, MOST_EXCEPTIONS):
            return move
    return None
