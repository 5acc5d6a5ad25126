"""Gathers how pairs and boards move, all derived from the schedule.

The set-out, the calls, the guides and the cards are all worded from one `Moves`, so they agree.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from movesmith._text.resting_boards import with_resting_sets
from movesmith._text.sharing import shared_tables, without_table
from movesmith.models.as_on_cards import with_nobody_moving
from movesmith.models.calls import (
    Call,
    calls,
    can_be_called,
    circuit_of,
    drawn_rounds,
    homes,
    in_two_lines,
    is_regular,
    layouts,
    sets_overlap,
)
from movesmith.models.merits import SMALL_ROOM
from movesmith.models.movement import Movement, rounds_in_history, triangles
from movesmith.models.routes import (
    BoardSet,
    Layout,
    Leg,
    Rover,
    board_route,
    rover_of,
    switches,
    unswitched,
)
from movesmith.models.shape import DIRECTIONS, Direction, Shape, shape_of
from movesmith.models.words import listed, span


@dataclass(frozen=True, eq=False)
class Moves:
    """Moves describes how the room moves in one section of a valid movement.

    Its rounds count from the next to be played. Make one with `moves_to_come`.
    """

    schedule: Movement
    duplicated: bool = False  # the event has several copies of the boards, if not this section
    played: int = 0  # rounds that went before the schedule's first, and count in its numbering
    elsewhere: str = "as shown below"  # how those move whom no call can move
    resting: list[Layout] | None = None  # the layouts, with the sets that rest on idle tables
    players: Movement | None = None  # an individual, of which `schedule` has only the boards

    @property
    def shape(self) -> Shape:
        return shape_of(self.schedule)

    @cached_property
    def on_tables(self) -> list[Layout]:
        """Return the set on each table, by round. Round 0's is the set-out."""
        return self.resting or layouts(self.movement)

    @cached_property
    def at_home(self) -> bool:
        """Return whether each team has a table of its own."""
        return self.shape.home_tables and is_regular(self.movement)

    @cached_property
    def ns_stay(self) -> bool:
        """Return whether NS stay at their home tables, or at those with their numbers."""
        return not self.players and all(
            self.home(each.ns) == each.table for each in self.movement.seatings
        )

    def home(self, number: int) -> int:
        """Return a team's home table, or the table with a pair's number."""
        return homes(self.movement)[number] if self.shape.home_tables else number

    @property
    def other_homes(self) -> str:
        """Return any exceptions, as words to follow 'the table with its number'."""
        tables = {each.number: self.home(each.number) for each in self.movement.entrants}
        others = [f"team {team} at table {home}" for team, home in tables.items() if home != team]
        return f" (but {listed(others)})" if others else ""

    @property
    def from_home(self) -> bool:
        """Return whether there is a round 0, in which teams deal at their home tables."""
        return self.at_home and not self.played and not self.schedule.pre_dealt

    @property
    def drawn(self) -> set[int]:
        """Return the rounds that are called as a draw, and not by steps."""
        return drawn_rounds(self.movement)

    @cached_property
    def swaps_half_way(self) -> bool:
        """Return whether each table shares with just its match's other table, triangles aside."""
        if not self.shape.has_matches:
            return False
        rounds = range(1, self.movement.rounds + 1)
        groups = [(n, group) for n in rounds for group in shared_tables(self.movement, n)]
        teams = {(s.round, s.table): frozenset((s.ns, s.ew)) for s in self.movement.seatings}
        in_matches = all(len({teams[n, table] for table in group}) == 1 for n, group in groups)
        whole_seatings = [each for each in self.movement.seatings if not each.part]
        return bool(groups) and in_matches and 2 * len(groups) == len(whole_seatings)

    @cached_property
    def rover(self) -> Rover | None:
        """Return the rover, if there is one and the calls move everybody else."""
        if self.guided or self.drawn or self.players:
            return None
        return rover_of(self.movement)

    @property
    def bumps_from_home(self) -> bool:
        """Return whether the rover takes the seat of whoever is due at home, as in a Thurner."""
        return bool(self.rover and self.shape.home_tables and self.ns_stay and self.rover.at_home)

    @cached_property
    def half_table(self) -> int:
        """Return the table after the last, if the calls take a pair there to sit out, or else 0."""
        beyond = circuit_of(self.movement) > self.movement.tables and not self.guided
        return self.movement.tables + 1 if beyond else 0

    @cached_property
    def empty_table(self) -> int:
        """Return the half table, if it stands among the others, or else 0."""
        some_left_over = len(self.movement.entrants) % self.shape.per_table != 0
        return self.unused_table if some_left_over and not self.played else 0

    @cached_property
    def unused_table(self) -> int:
        """Return the only table among the others at which nobody plays, or else 0."""
        unused = set(range(1, self.movement.tables)) - {s.table for s in self.movement.seatings}
        return unused.pop() if len(unused) == 1 else 0

    @cached_property
    def partitions(self) -> dict[int, set[int]]:
        """Return the tables of each copy, if copies keep to their own tables as in a Web."""
        tables: dict[int, set[int]] = {copy: set() for copy in self.copies}
        for seating in self.movement.seatings:
            tables[seating.copy].add(seating.table)
        apart = sum(map(len, tables.values())) == len(set().union(*tables.values()))
        return tables if self.route and apart and len(tables) > 1 else {}

    @cached_property
    def copies(self) -> list[int]:
        """Return the numbers of the copies that this section uses."""
        return sorted({seating.copy for seating in self.movement.seatings})

    @cached_property
    def movement(self) -> Movement:
        """Return the schedule as if no round were arrow-switched, since each switch is called."""
        return unswitched(self.schedule)

    @property
    def switched(self) -> dict[int, set[int]]:
        """Return the rounds that are arrow-switched, each with any tables that are not."""
        return switches(self.schedule)

    @cached_property
    def calls(self) -> list[Call]:
        """Return the calls, from the one after round 0 to the one before the last round."""
        found = calls(self.movement, self.on_tables)
        if sets_overlap(self.movement):  # only the director can make up the next round's sets
            found[1:] = [replace(call, boards=None, fresh=True) for call in found[1:]]
        return found

    @cached_property
    def guided(self) -> list[Direction | None]:
        """Return the pairs whose moves no call can give: NS, EW, or None for everybody."""
        if self.players:
            return []
        if not (in_two_lines(self.movement) and is_regular(self.movement)):
            return [None]
        if self.shape.home_tables and self.movement.tables <= SMALL_ROOM:
            return []  # so few can be called by name
        return [direction for direction in DIRECTIONS if not self.by_steps(direction)]

    @cached_property
    def route(self) -> list[Leg] | None:
        """Return the boards' one route, if they have one and no step round the room will do."""
        steps_suffice = self.drawn or all(call.boards for call in self.calls[1:])
        if steps_suffice or sets_overlap(self.movement):
            return None
        return board_route(self.on_tables)

    @cached_property
    def boards_by_calls(self) -> bool:
        """Return whether the calls alone say where the boards go."""
        return not self.route and all(call.boards or call.fresh for call in self.calls[1:])

    @cached_property
    def sharing_varies(self) -> bool:
        """Return whether the tables that share differ from round to round."""
        rounds = range(1, self.movement.rounds + 1)
        return len({shared_tables(self.movement, number) for number in rounds}) > 1

    @cached_property
    def roving_share(self) -> list[int]:
        """Return whom the last table shares with in each round, if that is all that varies."""
        last = self.movement.tables
        partners = []
        other_shares = set()
        for number in range(1, self.movement.rounds + 1):
            groups = shared_tables(self.movement, number)
            partners += [group[0] for group in groups if last in group]
            other_shares.add(without_table(groups, last))
        always_shares = len(partners) == self.movement.rounds
        roves = self.sharing_varies and always_shares and len(other_shares) == 1
        return partners if roves and not self.drawn else []

    def by_steps(self, direction: Direction) -> bool:
        """Return whether the pairs who sit that way can be called by steps round the room."""
        steps = [call.step_for(direction) for call in self.calls[1:] if not call.named]
        return can_be_called(steps)

    def boards_of(self, held: BoardSet, number: int) -> set[int]:
        """Return a set's boards in a round. Before play or at rest, they are those played next."""
        seatings = self.movement.seatings
        if max(number, 1) in triangles(self.movement):
            seatings = tuple(sorted(seatings, key=lambda each: (each.round, each.part)))
        next_then_last = chain((s for s in seatings if s.round >= number), reversed(seatings))
        return next(set(s.boards) for s in next_then_last if (s.first_board, s.copy) == held)

    def set_name(self, held: BoardSet, number: int, *, with_copy: bool = True) -> str:
        """Return a set's boards as '3-4', or as '3-4 (copy 2)' where there are several copies."""
        boards = self.boards_of(held, number)
        copy = f" (copy {held.copy})" if with_copy and len(self.copies) > 1 else ""
        return span(min(boards), max(boards)) + copy


def moves_to_come(movement: Movement, duplicated: bool, elsewhere: str = Moves.elsewhere) -> Moves:
    """Return the moves of one section, leaving out the rounds already played."""
    if played := rounds_in_history(movement):
        later = (s for s in movement.seatings if s.round > played)
        movement = Movement(
            kind=movement.kind,
            winners=movement.winners,
            seatings=tuple(replace(each, round=each.round - played) for each in later),
            meetings=movement.meetings,
            breaks=tuple(after - played for after in movement.breaks if after > played),
        )
    elif movement.set_out and not Moves(movement).from_home:
        movement = replace(movement, set_out=())  # which is for round 0
    if movement.shape.changes_partners:
        return Moves(with_nobody_moving(movement), duplicated, played, elsewhere, players=movement)
    return Moves(movement, duplicated, played, elsewhere)


def with_resting(moves: Moves) -> Moves:
    """Return the moves with the sets that wait on idle tables, if that makes a route."""
    if moves.from_home or moves.drawn:
        return moves
    resting = with_resting_sets(moves.on_tables, moves.half_table or moves.unused_table)
    return replace(moves, resting=resting) if resting else moves
