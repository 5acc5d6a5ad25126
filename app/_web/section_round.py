"""One section in one round: who sits where, what is shared, and what moves when the round ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from movesmith._pack.card_parts import pair_title
from movesmith._pack.geometry import Spot
from movesmith._pack.room_layout import Link, Place, Spots, carries, walks
from movesmith._pack.section import Section
from movesmith._text.set_out import starting_seats
from movesmith._text.sharing import sharers_in_words
from movesmith.models.routes import Seat
from movesmith.models.shape import Unit, shape_of
from movesmith.models.words import listed, numbered, sentence, span


class Sitter(NamedTuple):
    name: str  # 'EW 3'
    onward: int | None = None  # the next table, if it is another; 0 to sit out

    def __str__(self) -> str:
        going = f"next to table {self.onward}" if self.onward else "sitting out next"
        return self.name if self.onward is None else f"{self.name} ({going})"


@dataclass(frozen=True)
class Piece:
    """A table, the half table or a stand."""

    shape: str
    spot: Spot
    section: int
    place: Place
    words: str  # all of it, for those who cannot see it
    sitters: tuple[Sitter, ...] = ()
    idle: bool = False  # they sit out
    boards: str = ""
    shared: bool = False
    chosen: bool = False
    visits: tuple[int, ...] = ()  # the rounds in which the chosen entrant comes here


@dataclass(frozen=True)
class Scene:
    section: Section
    round: int
    spots: Spots
    chosen: list[Unit]

    @property
    def in_play(self) -> bool:
        return self.round in self.section.rounds

    def moves(self, *, of_boards: bool) -> list[Link]:
        if self.round and self.round not in self.section.rounds_with_a_move:
            return []
        section, after = self.section, self.round
        links = carries(section, after, self.spots) if of_boards else walks(section, after)
        return list(dict.fromkeys(links))

    def route(self) -> Iterator[Link]:
        for pair in self.chosen:
            for (after, start), (_, end) in pairwise(sorted(self._tables_of(pair).items())):
                yield Link("next" if after == self.round else "route", start, end)

    def pieces(self) -> Iterator[Piece]:
        for place, spot in self.spots.items():
            if isinstance(place, str):
                yield Piece("stand", spot, self.section.number, place, f"Stand {place}.")
            else:
                yield self._table(place)

    def notes(self) -> Iterator[tuple[str, str]]:
        section, number = self.section, self.round
        if not number:
            yield "Now", starting_seats(section.moves)
        for call in section.calls:
            if number in call.after:
                yield f"After round {number}", call.move
        if not self.in_play:
            return
        if groups := section.shared[number]:
            yield "Sharing boards", f"Table{'s' * (len(groups) > 1)} {sharers_in_words(groups)}."
        if idle := section.idle(number):
            yield "Sitting out", f"{listed(map(pair_title, idle))}."
        for stand in section.stands:
            pile = listed(section.boards(held, number) for held in section.pile(stand, number))
            yield f"Stand {stand.letter}", sentence(f"boards {pile} rest {stand.place}")

    def _tables_of(self, pair: Unit) -> dict[int, int]:
        """By round."""
        section = self.section
        return {
            number: seat.table or section.half_table
            for number, seat in section.seats[pair].items()
            if number in section.rounds or not number
        }

    def _table(self, table: int) -> Piece:
        section, sitters, boards = self.section, self._sitters(table), self._boards(table)
        others = section.sharers(self.round, table) if self.in_play else []
        idle = bool(self.round and sitters) and (self.round, table) not in section.seatings
        facts = [
            ", ".join(filter(None, (section.label, f"table {table}" if table else "half table"))),
            (listed(sitters) or "nobody is here") + " sit out" * idle,
            *([f"boards {boards}"] if boards else []),
            *([f"shares with {numbered('table', others)}"] if others else []),
        ]
        routes = [self._tables_of(pair) for pair in self.chosen]
        moving = [route for route in routes if len(set(route.values())) > 1]
        return Piece(
            "half" if table == section.half_table else "table",
            self.spots[table],
            section.number,
            table,
            " ".join(map(sentence, facts)),
            sitters,
            idle,
            boards,
            shared=bool(others),
            chosen=any(route.get(self.round) == table for route in routes),
            visits=tuple(sorted({n for each in moving for n in each if n and each[n] == table})),
        )

    def _sitters(self, table: int) -> tuple[Sitter, ...]:
        section, number = self.section, self.round
        if number and not self.in_play:
            return ()
        seated = {
            way: section.occupants.get((number, Seat(table, way))) for way in section.directions
        }
        both = zip(shape_of(section.movement).initials, seated.values(), strict=True)
        here = [(f"{way} {pair.number}", pair) for way, pair in both if pair]
        if number and table == section.half_table:
            here += [(pair_title(pair), pair) for pair in section.sitting_out(number)]
        onward = ((name, self._tables_of(pair).get(number + 1, table)) for name, pair in here)
        return tuple(Sitter(name, None if to == table else to) for name, to in onward)

    def _boards(self, table: int) -> str:
        section, number = self.section, self.round
        if (number and not self.in_play) or not (held := section.set_at(number, table)):
            return ""
        if seating := section.seatings.get((number, table)):
            boards = span(seating.first_board, seating.last_board)
        else:
            boards = section.boards(held, number)
        return f"{boards} ({held.copy})" if section.duplicated else boards
