"""One section's evening: where every pair and every set is in each round still to be played."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from movesmith._text.call_words import SpokenCall, spoken_calls
from movesmith._text.guides import stand
from movesmith._text.moves import Moves, moves_to_come, with_resting
from movesmith._text.sharing import shared_tables
from movesmith.models.amendment import CardId
from movesmith.models.check.sharing import pools
from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    rounds_behind,
    triangles,
    units_at,
)
from movesmith.models.routes import BoardSet, Leg, Seat, holders
from movesmith.models.sections import as_pairs, on_its_card
from movesmith.models.shape import Unit, shape_of

OUT = Seat(0)


class Stand(NamedTuple):
    letter: str
    leg: Leg

    @property
    def place(self) -> str:
        """'between tables 4 and 5'."""
        return stand(self.leg).removeprefix("the stand ")

    def __str__(self) -> str:
        return f"stand {self.letter}, {self.place}"


@dataclass(frozen=True)
class Section:
    """Rounds have the numbers that they have in the whole movement."""

    entered: Movement
    number: int
    label: str  # 'Section 2', or nothing where there is only one
    duplicated: bool

    @cached_property
    def movement(self) -> Movement:
        """With each pair as the cards number it."""
        return as_pairs(self.entered)

    @cached_property
    def guide_ids(self) -> dict[Unit, CardId]:
        """This names the guide card of each pair or player."""
        units = itineraries(self.entered)
        return {on_its_card(each): CardId.for_guide(self.number, each) for each in units}

    @property
    def played(self) -> int:
        return rounds_behind(self.movement)

    @property
    def rounds(self) -> range:
        return range(self.played + 1, self.movement.rounds + 1)

    @property
    def rounds_with_a_move(self) -> range:
        """The rounds after which the usual move may be made."""
        return self.rounds[:-1]

    @cached_property
    def tables(self) -> list[int]:
        """Those still in use, and those which the last round played must be sent on from."""
        seated = {s.table for s in self.movement.seatings if s.round >= self.played}
        return sorted(seated | self.moves.on_tables[1].keys() - {self.half_table})

    @cached_property
    def moves(self) -> Moves:
        return with_resting(self._plain_moves)

    @cached_property
    def calls(self) -> list[SpokenCall]:
        return spoken_calls(self.moves)

    @cached_property
    def _plain_moves(self) -> Moves:
        return moves_to_come(self.movement, self.duplicated, "as the cards say")

    @property
    def has_half_table(self) -> bool:
        """With a number or without."""
        return any(map(self.sitting_out, self.rounds))

    @cached_property
    def half_table(self) -> int:
        """Its number, if those who sit out have a place among the tables; or 0."""
        return self._plain_moves.half_table or self._plain_moves.empty_table

    @cached_property
    def stands(self) -> list[Stand]:
        legs = (leg for leg in self.moves.route or () if leg.waiting)
        letters = "ABCDEFGHJKLMNPQRSTUVWXYZ"
        return [
            Stand(letters[index % len(letters)] * (index // len(letters) + 1), leg)
            for index, leg in enumerate(legs)
        ]

    @cached_property
    def seatings(self) -> dict[tuple[int, int], Seating]:
        """By round and table, as each round starts."""
        return {(s.round, s.table): s for s in self.movement.seatings if s.part < 2}

    @cached_property
    def second_parts(self) -> dict[tuple[int, int], Seating]:
        return {(s.round, s.table): s for s in self.movement.seatings if s.part == 2}

    @property
    def directions(self) -> tuple[str, ...]:
        """The seats at a table."""
        return shape_of(self.movement).seats

    def sitting(self, seating: Seating, seat: Seat) -> Unit:
        return units_at(self.movement, seating)[self.directions.index(seat.direction)]

    def leaving(self, number: int, seat: Seat) -> Unit | None:
        """Who are in that seat as the round ends."""
        if seating := self.second_parts.get((number, seat.table)):
            return self.sitting(seating, seat)
        return self.occupants.get((number, seat))

    @cached_property
    def seats(self) -> dict[Unit, dict[int, Seat]]:
        """By round, for each pair with play left. Those who never move sit out where they are."""
        found: dict[Unit, dict[int, Seat]] = {}
        for pair, route in itineraries(self.movement).items():
            seats = {
                each.round: Seat(
                    each.table, self.directions[units_at(self.movement, each).index(pair)]
                )
                for each in route
                if each.part < 2
            }
            if not (ahead := [seats[number] for number in self.rounds if number in seats]):
                continue
            last = ahead[0]
            stays = len({seat.table for seat in ahead}) == 1
            for number in self.rounds:
                waits = (
                    stays
                    and not self._plain_moves.players
                    and (number, last.table) not in self.seatings
                )
                waits = waits and not any(each[number] == last for each in found.values())
                seats.setdefault(number, last if waits else OUT)
                last = seats[number] if seats[number] != OUT else last
            if self._plain_moves.from_home:
                seats[0] = Seat(pair.number, pair.line)
            found[pair] = seats
        return found

    def visited(self, pair: Unit) -> set[int]:
        """The tables, with 0 for a sit-out away from them."""
        return {self.seats[pair][number].table for number in self.rounds}

    def sitting_out(self, number: int) -> list[Unit]:
        """Away from the tables."""
        return [pair for pair, seats in self.seats.items() if seats[number] == OUT]

    def idle(self, number: int) -> list[Unit]:
        """Everybody who sits out, at a table or not."""
        seats = self.seats.items()
        return [pair for pair, each in seats if (number, each[number].table) not in self.seatings]

    @cached_property
    def occupants(self) -> dict[tuple[int, Seat], Unit]:
        return {each: pair for pair, seats in self.seats.items() for each in seats.items()}

    def name_of(self, pair: Unit) -> str:
        wanted = pair.line if self.movement.winners == 2 else None, pair.number
        return next(e.name for e in self.movement.entrants if (e.direction, e.number) == wanted)

    def set_at(self, number: int, table: int) -> BoardSet | None:
        return self.moves.on_tables[number - self.played].get(table)

    def boards(self, held: BoardSet, number: int) -> str:
        """'3-4', as the set is in that round."""
        return self.moves.named(held, number - self.played, with_copy=False)

    def pile(self, stand: Stand, number: int) -> list[BoardSet]:
        """The sets on a stand during a round, the next to leave first."""
        start, _, waiting = stand.leg
        arrived = (self.set_at(each, start[0]) for each in range(self.played + 1, number))
        return [*waiting, *filter(None, arrived)][-len(waiting) :]

    def sharers(self, number: int, table: int, part: int = 1) -> list[int]:
        """`part` is for a triangle's tables. Another table's sharers are those of both parts."""
        groups = self.shared[number]
        if number in triangles(self.movement):
            seatings = self.movement.in_round(number)
            parts = [part] if table in triangles(self.movement)[number] else [1, 2]
            found = (pools(s for s in seatings if s.part in (0, each)) for each in parts)
            groups = (
                tuple({t: 0 for e in found for p in e if table in p.tables for t in p.tables}),
            )
        return [other for group in groups if table in group for other in group if other != table]

    @cached_property
    def shared(self) -> dict[int, tuple[tuple[int, ...], ...]]:
        """The groups of tables that share boards, by round."""
        return {number: shared_tables(self.movement, number) for number in self.rounds}

    def onward(self, held: BoardSet, after: int) -> Stand | tuple[int, ...]:
        """Where a set on the tables goes next: a stand, some tables, or (none) the director."""
        index = after - self.played
        now, following = map(holders, self.moves.on_tables[index : index + 2])
        call = self.moves.calls[index]
        if index and self.moves.route:
            resting = (each for each in self.stands if each.leg.start == now[held])
            return next(resting, None) or following[held]
        return () if call.fresh or not (index or call.boards) else following.get(held, ())

    def is_brought(self, number: int, table: int) -> bool:
        """Whether only the director can give this table its boards for that round."""
        held, after = self.set_at(number, table), number - 1
        if not held or (after > self.played and self.moves.route):
            return False
        before = self.moves.on_tables[after - self.played].values()
        return held not in before or not self.onward(held, after)
