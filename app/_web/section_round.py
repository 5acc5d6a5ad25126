"""One section in one round: who sits where, what is shared, and what moves when the round ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from movesmith._pack.card_parts import pair_title, printed_number, set_name, stand_place
from movesmith._pack.geometry import Spot
from movesmith._pack.room_layout import Link, Place, Spots, carries, walks
from movesmith._pack.section import Section
from movesmith._text.set_out import starting_seats
from movesmith._text.sharing import sharers_in_words
from movesmith.models.instructions.record import Seat
from movesmith.models.shape import Unit
from movesmith.models.words import listed, numbered, sentence, span


class Occupant(NamedTuple):
    """An Occupant is a pair or a player at a table."""

    name: str  # such as "EW 3"
    next_table: int | None = None  # if it is another; 0 to sit out

    def __str__(self) -> str:
        if self.next_table is None:
            return self.name
        if self.next_table == 0:
            return f"{self.name} (sitting out next)"
        return f"{self.name} (next to table {self.next_table})"


@dataclass(frozen=True)
class Piece:
    """A Piece is a table, the half table or a stand, as it is drawn."""

    shape: str  # "table", "half" or "stand"
    spot: Spot
    section: int
    place: Place
    words: str  # all of it, for those who cannot see it
    occupants: tuple[Occupant, ...] = ()
    idle: bool = False  # they sit out
    boards: str = ""
    shared: bool = False
    chosen: bool = False  # the chosen entrant is here
    visits: tuple[int, ...] = ()  # the rounds in which the chosen entrant comes here


@dataclass(frozen=True)
class SectionRound:
    """This is one section in one round of its session. Round 0 is the set-out."""

    section: Section
    round: int
    spots: Spots
    chosen: list[Unit]  # whose routes are shown

    @property
    def in_play(self) -> bool:
        return self.round in self.section.rounds

    def moves(self, *, of_boards: bool) -> list[Link]:
        """Return the moves that the pairs, or the boards, make when this round ends."""
        if self.round and self.round not in self.section.rounds_with_a_move:
            return []
        section, after = self.section, self.round
        links = carries(section, after) if of_boards else walks(section, after)
        return list(dict.fromkeys(links))

    def route(self) -> Iterator[Link]:
        """Yield every move of the chosen entrant's evening, with the next one marked."""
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
        """Yield what is written under the plan, each note with its heading."""
        section, number = self.section, self.round
        if not number:
            yield "Now", starting_seats(section.briefing)
        for call in section.calls:
            if number in call.after:
                yield f"After round {number}", call.move
        if not self.in_play:
            return
        if groups := section.shared[number]:
            tables = "Tables" if len(groups) > 1 else "Table"
            yield "Sharing boards", f"{tables} {sharers_in_words(groups)}."
        if idle := section.idle(number):
            yield "Sitting out", f"{listed(map(pair_title, idle))}."
        for stand in section.stands:
            pile = listed(map(set_name, section.at_start[number].piles[stand.letter]))
            yield (
                f"Stand {stand.letter}",
                sentence(f"boards {pile} rest {stand_place(section, stand)}"),
            )

    def _tables_of(self, pair: Unit) -> dict[int, int]:
        """Return the pair's table in each round."""
        section = self.section
        return {
            number: seat.table
            for number, seat in section.seats[pair].items()
            if number in section.rounds or not number
        }

    def _table(self, table: int) -> Piece:
        section = self.section
        occupants = self._occupants(table)
        boards = self._boards(table)
        sharers = section.sharers(self.round, table) if self.in_play else []
        idle = bool(self.round and occupants) and (self.round, table) not in section.seatings

        name = f"table {table}" if table else "half table"
        who = listed(occupants) or "nobody is here"
        facts = [f"{section.label}, {name}" if section.label else name]
        facts.append(f"{who} sit out" if idle else who)
        if boards:
            facts.append(f"boards {boards}")
        if sharers:
            facts.append(f"shares with {numbered('table', sharers)}")

        routes = [self._tables_of(pair) for pair in self.chosen]
        visits = set()
        for route in routes:
            if len(set(route.values())) > 1:  # a stationary pair's rounds would only be clutter
                visits |= {number for number, at in route.items() if number and at == table}
        return Piece(
            "half" if table == section.half_table else "table",
            self.spots[table],
            section.number,
            table,
            " ".join(map(sentence, facts)),
            occupants,
            idle,
            boards,
            shared=bool(sharers),
            chosen=any(route.get(self.round) == table for route in routes),
            visits=tuple(sorted(visits)),
        )

    def _occupants(self, table: int) -> tuple[Occupant, ...]:
        section, number = self.section, self.round
        if number and not self.in_play:
            return ()
        here = []
        initials = section.movement.shape.initials
        for initial, direction in zip(initials, section.directions, strict=True):
            if pair := section.occupants.get((number, Seat(table, direction))):
                here.append((f"{initial} {printed_number(pair)}", pair))
        if number and not table:
            here = [(pair_title(pair), pair) for pair in section.sitting_out(number)]
        occupants = []
        for name, pair in here:
            next_table = self._tables_of(pair).get(number + 1, table)
            occupants.append(Occupant(name, None if next_table == table else next_table))
        return tuple(occupants)

    def _boards(self, table: int) -> str:
        section, number = self.section, self.round
        if number and not self.in_play:
            return ""
        held = section.set_at(number, table)
        if not held:
            return ""
        if seating := section.seatings.get((number, table)):
            boards = span(seating.first_board, seating.last_board)
        else:
            boards = set_name(held)
        return f"{boards} ({held.copy})" if section.duplicated else boards
