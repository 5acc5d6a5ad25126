"""Looks up where every pair and every set of one section is, by following its instructions.

The cards, the director's pages and the room plans, on paper and on the page, all ask a `Section`.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from movesmith._text.briefing import Briefing
from movesmith._text.call_words import SpokenCall, spoken_calls
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.play import RoomState, at_home, follow, moved
from movesmith.models.instructions.record import OUT, Boards, Instructions, Seat, Stand
from movesmith.models.movement import Movement, Seating, rounds_in_history, units_at
from movesmith.models.shape import Unit

Group = tuple[int, ...]  # the tables that share one set, starting with the one that holds it


@dataclass(frozen=True)
class Section:
    """A Section is one section in one session, with a copy of the boards named at every table.

    The rounds to come are known only from its instructions, and those already played only from its
    schedule. In an individual, a "pair" is one player.
    """

    movement: Movement
    number: int
    label: str  # 'Section 2', or nothing where there is only one
    duplicated: bool  # the event has several copies of the boards
    # In a crossover, this is what to tell each pair who change line for the next session.
    next_seats: Mapping[Unit, str] = field(default_factory=dict, compare=False)

    @cached_property
    def briefing(self) -> Briefing:
        return Briefing.of(self.movement, has_cards=True, duplicated=self.duplicated)

    @cached_property
    def calls(self) -> list[SpokenCall]:
        return spoken_calls(self.briefing)

    @property
    def instructions(self) -> Instructions:
        """Return what this section is told, which has been played out against its schedule."""
        return derive(self.movement)

    @cached_property
    def states(self) -> list[RoomState]:
        """Return the room at each moment to come, starting with round 0 if there is one."""
        return follow(self.instructions)

    @cached_property
    def at_start(self) -> dict[int, RoomState]:
        """Return the room as each round to come starts."""
        return {state.round: state for state in reversed(self.states)}

    @cached_property
    def at_end(self) -> dict[int, RoomState]:
        """Return the room as each round to come ends. Only a triangle changes it meanwhile."""
        return {state.round: state for state in self.states}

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

    @property
    def has_round_zero(self) -> bool:
        """Return whether teams start at their home tables, and move before the first round."""
        return self.instructions.set_out.round_zero

    @cached_property
    def homes(self) -> dict[int, int]:
        """Return each team's home table, if all have one."""
        return dict(self.instructions.set_out.homes)

    @property
    def is_individual(self) -> bool:
        return self.movement.shape.changes_partners

    @property
    def directions(self) -> tuple[str, ...]:
        """Return the seats at a table: NS and EW, or the four points of the compass."""
        return self.movement.shape.seats

    @property
    def stands(self) -> tuple[Stand, ...]:
        return self.instructions.set_out.stands

    @cached_property
    def tables(self) -> list[int]:
        """Return the tables in use, and those which the last round played must leave.

        The half table is not among them.
        """
        in_use = self._tables_with_play | self._tables_with_people
        in_use |= {table for state in self.states for table in state.boards}
        return sorted(in_use - {self.half_table, OUT.table})

    @cached_property
    def _tables_with_play(self) -> set[int]:
        return {table for number, table in self.seatings if number >= self.played}

    @cached_property
    def _tables_with_people(self) -> set[int]:
        """Return the tables at which anybody will be, with 0 if anybody sits out away from them."""
        return {seat.table for state in self.states for seat in state.seats.values()}

    @cached_property
    def half_table(self) -> int:
        """Return the table that is only for sitting out, or 0 if there is none with a number."""
        return min(self._tables_with_people - self._tables_with_play, default=0)

    @property
    def has_half_table(self) -> bool:
        """Return whether there is a place that is only for sitting out, with a number or not."""
        return not self._tables_with_people <= self._tables_with_play

    @cached_property
    def _all_seatings(self) -> list[Seating]:
        past = [each for each in self.movement.seatings if each.round <= self.played]
        return past + [each for state in self.states for each in state.seatings]

    @cached_property
    def seatings(self) -> dict[tuple[int, int], Seating]:
        """Return the seatings as each round starts, by round and table."""
        return {(s.round, s.table): s for s in self._all_seatings if s.part < 2}

    @cached_property
    def second_parts(self) -> dict[tuple[int, int], Seating]:
        """Return the seatings in the second part of each triangle, by round and table."""
        return {(s.round, s.table): s for s in self._all_seatings if s.part == 2}

    def sitting(self, seating: Seating, direction: str) -> Unit:
        """Return who sit in that direction at a seating."""
        return units_at(self.movement, seating)[self.directions.index(direction)]

    @cached_property
    def seats(self) -> dict[Unit, dict[int, Seat]]:
        """Return the seat as each round starts, for each pair with play left, and NS first.

        A round already played is missing for those who did not play in it.
        """
        pairs = sorted(self.instructions.set_out.seats, key=lambda pair: (pair.line == "EW", pair))
        found: dict[Unit, dict[int, Seat]] = {pair: {} for pair in pairs}
        for (number, table), seating in self.seatings.items():
            if number <= self.played:
                for direction in self.directions:
                    if (pair := self.sitting(seating, direction)) in found:
                        found[pair][number] = Seat(table, direction)
        for number, state in sorted(self.at_start.items()):
            for pair, seat in state.seats.items():
                found[pair][number] = seat
        return found

    @cached_property
    def occupants(self) -> dict[tuple[int, Seat], Unit]:
        """Return who are in each seat as a round starts, by round and seat."""
        return {each: pair for pair, seats in self.seats.items() for each in seats.items()}

    def goes_home_after(self, number: int) -> bool:
        """Return whether teams go to their home tables after that round, for a score break."""
        return bool(self.homes) and number in self.movement.breaks

    def seats_before_move(self, number: int) -> dict[Unit, Seat]:
        """Return where people are when they make the move that follows a round."""
        if self.goes_home_after(number):
            return at_home(self.seats, self.homes)
        if number in self.at_end:
            return self.at_end[number].seats
        last_played = self.instructions.last_played
        return last_played.seats if last_played else {}

    @cached_property
    def leaving(self) -> dict[tuple[int, Seat], Unit]:
        """Return who make the next move from each seat, by the round that it follows and seat."""
        return {
            (number, seat): pair
            for number in range(self.played, self.rounds[-1])
            for pair, seat in self.seats_before_move(number).items()
        }

    @cached_property
    def displaced(self) -> dict[Unit, dict[int, Unit]]:
        """Return, for each rover, whose seat they take in each round."""
        set_out = self.instructions.set_out
        found: dict[Unit, dict[int, Unit]] = {rover: {} for rover in set_out.rovers}
        if not found:
            return found
        seats = set_out.seats
        for moment in self.instructions.moments:
            seats = moved(seats, moment.people, self.homes)
            due = {seat: pair for pair, seat in seats.items() if pair not in found}
            for visit in moment.visits:
                if visit.seat in due:
                    found[visit.rover][moment.round] = due[visit.seat]
        return found

    def visited(self, pair: Unit) -> set[int]:
        """Return the tables that a pair will be at, in the rounds to come."""
        return {state.seats[pair].table for state in self.states if state.moment} - {OUT.table}

    def sitting_out(self, number: int) -> list[Unit]:
        """Return those who sit out that round at the half table, or away from the tables."""
        seats = self.seats.items()
        return [pair for pair, each in seats if each[number].table == self.half_table]

    def idle(self, number: int) -> list[Unit]:
        """Return everybody who sits out that round, wherever they are."""
        seats = self.seats.items()
        return [pair for pair, each in seats if (number, each[number].table) not in self.seatings]

    @cached_property
    def _names(self) -> dict[tuple[str | None, int], str]:
        return {(each.direction, each.number): each.name for each in self.movement.entrants}

    def name_of(self, pair: Unit) -> str:
        """Return the name of the pair's entrant, which may be empty."""
        return self._names[pair.line if self.movement.winners == 2 else None, pair.number]

    @cached_property
    def _copies_by_table(self) -> dict[int, set[int]]:
        copies = defaultdict(set)
        for each in self._all_seatings:
            copies[each.table].add(each.copy)
        for state in self.states:
            for table, boards in state.boards.items():
                copies[table].add(boards.copy)
        return dict(copies)

    def copies_at(self, table: int) -> set[int]:
        """Return the copies of the boards that are ever played at a table, or that lie on it."""
        return self._copies_by_table.get(table, set())

    @cached_property
    def copies(self) -> list[int]:
        """Return the numbers of the copies that this section still uses."""
        return sorted({each.copy for state in self.states for each in state.seatings})

    @cached_property
    def partitions(self) -> dict[int, set[int]]:
        """Return the tables of each copy, if copies circulate apart from each other as in a Web."""
        tables: dict[int, set[int]] = {copy: set() for copy in self.copies}
        for state in self.states:
            for seating in state.seatings:
                tables[seating.copy].add(seating.table)
        are_apart = sum(map(len, tables.values())) == len(set().union(*tables.values()))
        return tables if self.stands and are_apart and len(tables) > 1 else {}

    def set_at(self, number: int, table: int) -> Boards | None:
        """Return the set that a table has or shares as a round starts, whether played or not."""
        state = self.at_start[number]
        return state.boards.get(state.holders.get(table, table))

    @cached_property
    def shared(self) -> dict[int, tuple[Group, ...]]:
        """Return the groups of tables that play the same set as each round starts."""
        found = {}
        for number in self.rounds:
            groups = (self.in_play(number, each) for each in sharing_groups(self.at_start[number]))
            found[number] = tuple(group for group in groups if len(group) > 1)
        return found

    def in_play(self, number: int, tables: Group) -> Group:
        """Return those of the tables at which anybody plays in that round."""
        return tuple(table for table in tables if (number, table) in self.seatings)

    @property
    def sharing_varies(self) -> bool:
        """Return whether the tables that share differ from round to round."""
        return len(set(self.shared.values())) > 1

    def sharers(self, number: int, table: int) -> list[int]:
        """Return the other tables that play this one's set as that round starts."""
        groups = [group for group in self.shared[number] if table in group]
        return [other for group in groups for other in group if other != table]


def sharing_groups(state: RoomState) -> list[Group]:
    """Return the groups of tables that share a set, including any table that is idle just now."""
    holders = sorted(set(state.holders.values()))
    return [
        (holder, *sorted(table for table, its in state.holders.items() if its == holder))
        for holder in holders
    ]
