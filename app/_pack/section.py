"""Works out where every pair and every set of one section is, in each round still to be played.

The cards, the director's pages and the room plans, on paper and on the page, all ask a `Section`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from movesmith._text.call_words import SpokenCall, spoken_calls
from movesmith._text.guides import stand_place
from movesmith._text.moves import Moves, moves_to_come, with_resting
from movesmith._text.sharing import Groups, shared_tables
from movesmith.models.amendment import CardId
from movesmith.models.as_on_cards import as_on_its_card, as_pairs
from movesmith.models.check.sharing import pools
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.record import Instructions
from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    rounds_in_history,
    triangles,
    units_at,
)
from movesmith.models.routes import BoardSet, Leg, Seat, holders
from movesmith.models.shape import Unit

OUT = Seat(0)  # where a pair are while they sit out away from the tables
STAND_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would be taken for numbers


class Stand(NamedTuple):
    """A Stand is where boards rest on one leg of their route."""

    letter: str
    leg: Leg

    @property
    def place(self) -> str:
        """Return a phrase such as 'between tables 4 and 5'."""
        return stand_place(self.leg)

    def __str__(self) -> str:
        return f"stand {self.letter}, {self.place}"


@dataclass(frozen=True)
class Section:
    """A Section is one section in one session, with a copy of the boards named at every table.

    Its rounds keep their numbers after a re-plan, although `moves` counts from the next to be
    played. In an individual, a "pair" is one player.
    """

    as_entered: Movement
    number: int
    label: str  # 'Section 2', or nothing where there is only one
    duplicated: bool  # the event has several copies of the boards

    @cached_property
    def movement(self) -> Movement:
        """Return the movement with each pair as the cards number it, which differs for eights."""
        return as_pairs(self.as_entered)

    @property
    def instructions(self) -> Instructions:
        """Return what this section is told, which has been played out against its schedule."""
        return derive(self.as_entered)

    @cached_property
    def guide_ids(self) -> dict[Unit, CardId]:
        """This names the guide card of each pair or player."""
        units = itineraries(self.as_entered)
        return {as_on_its_card(each): CardId.for_guide(self.number, each) for each in units}

    @property
    def played(self) -> int:
        """Return how many rounds are already played."""
        return rounds_in_history(self.movement)

    @property
    def rounds(self) -> range:
        """Return the rounds still to be played."""
        return range(self.played + 1, self.movement.rounds + 1)

    @property
    def rounds_with_a_move(self) -> range:
        """Return the rounds after which the usual move may be made."""
        return self.rounds[:-1]

    @cached_property
    def tables(self) -> list[int]:
        """Return the tables still in use, and those which the last round played must leave."""
        seated = {s.table for s in self.movement.seatings if s.round >= self.played}
        with_boards = self.moves.on_tables[1].keys() - {self.half_table}
        return sorted(seated | with_boards)

    @cached_property
    def moves(self) -> Moves:
        return with_resting(self._moves_without_resting)

    @cached_property
    def calls(self) -> list[SpokenCall]:
        return spoken_calls(self.moves)

    @cached_property
    def _moves_without_resting(self) -> Moves:
        return moves_to_come(self.movement, self.duplicated, "as the cards say")

    @property
    def has_half_table(self) -> bool:
        """Return whether anybody sits out away from the tables, at a numbered place or not."""
        return any(map(self.sitting_out, self.rounds))

    @cached_property
    def half_table(self) -> int:
        """Return the half table's number, if it has a place among the tables, or else 0."""
        return self._moves_without_resting.half_table or self._moves_without_resting.empty_table

    @cached_property
    def stands(self) -> list[Stand]:
        """Return the stands, lettered A to Z and then AA to ZZ."""
        legs = [leg for leg in self.moves.route or () if leg.waiting]
        stands = []
        for index, leg in enumerate(legs):
            laps, letter = divmod(index, len(STAND_LETTERS))
            stands.append(Stand(STAND_LETTERS[letter] * (laps + 1), leg))
        return stands

    @cached_property
    def seatings(self) -> dict[tuple[int, int], Seating]:
        """Return the seatings as each round starts, by round and table."""
        return {(s.round, s.table): s for s in self.movement.seatings if s.part < 2}

    @cached_property
    def second_parts(self) -> dict[tuple[int, int], Seating]:
        """Return the seatings in the second part of each triangle, by round and table."""
        return {(s.round, s.table): s for s in self.movement.seatings if s.part == 2}

    @property
    def directions(self) -> tuple[str, ...]:
        """Return the seats at a table: NS and EW, or the four points of the compass."""
        return self.movement.shape.seats

    def sitting(self, seating: Seating, seat: Seat) -> Unit:
        """Return who sit in that seat of a seating."""
        return units_at(self.movement, seating)[self.directions.index(seat.direction)]

    def leaving(self, number: int, seat: Seat) -> Unit | None:
        """Return who are in that seat as the round ends, if they have play left."""
        if seating := self.second_parts.get((number, seat.table)):
            pair = self.sitting(seating, seat)
            return pair if pair in self.seats else None
        return self.occupants.get((number, seat))

    @cached_property
    def seats(self) -> dict[Unit, dict[int, Seat]]:
        """Return the seat in each round, for each pair with play left."""
        found: dict[Unit, dict[int, Seat]] = {}
        for pair, route in itineraries(self.movement).items():
            seats = {s.round: self._seat_of(pair, s) for s in route if s.part < 2}
            if not any(number in seats for number in self.rounds):
                continue
            self._add_sit_outs(seats, found)
            if self._moves_without_resting.from_home:
                seats[0] = Seat(pair.number, pair.line)
            found[pair] = seats
        return found

    def _seat_of(self, pair: Unit, seating: Seating) -> Seat:
        return Seat(seating.table, self.directions[units_at(self.movement, seating).index(pair)])

    def _add_sit_outs(self, seats: dict[int, Seat], others: dict[Unit, dict[int, Seat]]) -> None:
        """Fill in the rounds that a pair miss. Those who never move wait at their idle table."""
        ahead = [seats[number] for number in self.rounds if number in seats]
        is_stationary = len({seat.table for seat in ahead}) == 1
        may_wait = is_stationary and not self._moves_without_resting.players
        last = ahead[0]
        for number in self.rounds:
            if number in seats:
                last = seats[number]
                continue
            is_idle = (number, last.table) not in self.seatings
            if may_wait and is_idle and all(each[number] != last for each in others.values()):
                seats[number] = last
            else:
                seats[number] = OUT

    def visited(self, pair: Unit) -> set[int]:
        """Return the tables that a pair will be at, with 0 for a sit-out away from them."""
        return {self.seats[pair][number].table for number in self.rounds}

    def sitting_out(self, number: int) -> list[Unit]:
        """Return those who sit out that round away from the tables."""
        return [pair for pair, seats in self.seats.items() if seats[number] == OUT]

    def idle(self, number: int) -> list[Unit]:
        """Return everybody who sits out that round, at a table or not."""
        seats = self.seats.items()
        return [pair for pair, each in seats if (number, each[number].table) not in self.seatings]

    @cached_property
    def occupants(self) -> dict[tuple[int, Seat], Unit]:
        """Return who are in each seat, by round and seat."""
        return {each: pair for pair, seats in self.seats.items() for each in seats.items()}

    def name_of(self, pair: Unit) -> str:
        """Return the name of the pair's entrant, which may be empty."""
        direction = pair.line if self.movement.winners == 2 else None
        entrants = self.movement.entrants
        return next(e.name for e in entrants if (e.direction, e.number) == (direction, pair.number))

    def copies_at(self, table: int) -> set[int]:
        """Return the copies of the boards that a table ever plays."""
        return {each.copy for each in self.movement.seatings if each.table == table}

    def set_at(self, number: int, table: int) -> BoardSet | None:
        """Return the set that is on a table in that round, whether or not it is played."""
        return self.moves.on_tables[number - self.played].get(table)

    def boards(self, held: BoardSet, number: int) -> str:
        """Return the boards of a set as it is in that round, such as '3-4'."""
        return self.moves.set_name(held, number - self.played, with_copy=False)

    def pile(self, stand: Stand, number: int) -> list[BoardSet]:
        """Return the sets on a stand during a round, with the next to leave first."""
        start, _, waiting = stand.leg
        arrived = (self.set_at(each, start[0]) for each in range(self.played + 1, number))
        return [*waiting, *filter(None, arrived)][-len(waiting) :]

    def sharers(self, number: int, table: int, part: int = 1) -> list[int]:
        """Return the other tables with which this one shares boards in that round.

        `part` is for a triangle's own tables. Any other table's sharers are those of both parts.
        """
        triangle = triangles(self.movement).get(number)
        if not triangle:
            groups = [group for group in self.shared[number] if table in group]
            return [other for group in groups for other in group if other != table]
        parts = [part] if table in triangle else [1, 2]
        found = []
        for each in parts:
            for pool in pools(s for s in self.movement.in_round(number) if s.part in (0, each)):
                if table in pool.tables:
                    found += [other for other in pool.tables if other != table]
        return list(dict.fromkeys(found))

    @cached_property
    def shared(self) -> dict[int, Groups]:
        """Return the groups of tables that share boards, by round."""
        return {number: shared_tables(self.movement, number) for number in self.rounds}

    def onward(self, held: BoardSet, after: int) -> Stand | tuple[int, ...]:
        """Return where a set goes after a round: a stand, some tables, or none for the director."""
        index = after - self.played
        following = holders(self.moves.on_tables[index + 1])
        if index > 0 and self.moves.route:
            tables = holders(self.moves.on_tables[index])[held]
            for stand in self.stands:
                if stand.leg.start == tables:
                    return stand
            return following[held]
        call = self.moves.calls[index]
        if call.fresh or (index == 0 and not call.boards):
            return ()
        return following.get(held, ())

    def is_brought(self, number: int, table: int) -> bool:
        """Return whether only the director can give this table its boards for that round."""
        held = self.set_at(number, table)
        after = number - 1
        if not held or (after > self.played and self.moves.route):
            return False
        were_out = self.moves.on_tables[after - self.played].values()
        return held not in were_out or not self.onward(held, after)
