"""How pairs and boards move, derived from the schedule: what the set-out and calls are made of."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from movesmith._text.resting_boards import with_resting_sets
from movesmith._text.sharing import shared_tables, without_table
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
from movesmith.models.criteria import SMALL_ROOM
from movesmith.models.movement import Movement, rounds_behind, triangles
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
from movesmith.models.sections import with_nobody_moving
from movesmith.models.shape import DIRECTIONS, Direction, Shape, shape_of
from movesmith.models.words import listed, span


@dataclass(frozen=True, eq=False)
class Moves:
    """For a valid movement in one section."""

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
        return self.resting or layouts(self.movement)

    @cached_property
    def at_home(self) -> bool:
        """Whether each team has a table of its own."""
        return self.shape.home_tables and is_regular(self.movement)

    @cached_property
    def ns_stay(self) -> bool:
        """At their home tables; for pairs, at the tables with their numbers."""
        return not self.players and all(
            self.home(each.ns) == each.table for each in self.movement.seatings
        )

    def home(self, number: int) -> int:
        return homes(self.movement)[number] if self.shape.home_tables else number

    @property
    def other_homes(self) -> str:
        """To follow 'the table with its number'."""
        moved = (e.number for e in self.movement.entrants if self.home(e.number) != e.number)
        others = [f"team {team} at table {self.home(team)}" for team in moved]
        return f" (but {listed(others)})" if others else ""

    @property
    def from_home(self) -> bool:
        """Whether there is a round 0."""
        return self.at_home and not self.played and not self.schedule.pre_dealt

    @property
    def drawn(self) -> set[int]:
        return drawn_rounds(self.movement)

    @cached_property
    def swaps_half_way(self) -> bool:
        """Whether every table shares with just the other table of its match, triangles aside."""
        rounds = range(1, self.movement.rounds + 1)
        groups = [(n, group) for n in rounds for group in shared_tables(self.movement, n)]
        teams = {(s.round, s.table): frozenset((s.ns, s.ew)) for s in self.movement.seatings}
        in_matches = all(len({teams[n, table] for table in group}) == 1 for n, group in groups)
        whole = sum(not each.part for each in self.movement.seatings)
        return self.shape.has_matches and in_matches and 2 * len(groups) == whole > 0

    @cached_property
    def rover(self) -> Rover | None:
        """Where the calls move everybody else."""
        return None if self.guided or self.drawn or self.players else rover_of(self.movement)

    @property
    def bumps_from_home(self) -> bool:
        """Whether the rover takes the seat of whoever is due at home, as in a Thurner."""
        return bool(self.rover and self.shape.home_tables and self.ns_stay and self.rover.at_home)

    @cached_property
    def half_table(self) -> int:
        """The table after the last, where the calls take a pair there to sit out; or 0."""
        beyond = circuit_of(self.movement) > self.movement.tables and not self.guided
        return self.movement.tables + 1 if beyond else 0

    @cached_property
    def empty_table(self) -> int:
        """The half table, where it stands among the others; or 0."""
        odd = len(self.movement.entrants) % self.shape.per_table
        return self.unused_table if odd and not self.played else 0

    @cached_property
    def unused_table(self) -> int:
        """The only one among the others at which nobody plays; or 0."""
        unused = set(range(1, self.movement.tables)) - {s.table for s in self.movement.seatings}
        return unused.pop() if len(unused) == 1 else 0

    @cached_property
    def partitions(self) -> dict[int, set[int]]:
        """The tables of each copy, where copies keep to their own tables as in a Web."""
        tables: dict[int, set[int]] = {copy: set() for copy in self.copies}
        for seating in self.movement.seatings:
            tables[seating.copy].add(seating.table)
        apart = sum(map(len, tables.values())) == len(set().union(*tables.values()))
        return tables if self.route and apart and len(tables) > 1 else {}

    @cached_property
    def copies(self) -> list[int]:
        return sorted({seating.copy for seating in self.movement.seatings})

    @cached_property
    def movement(self) -> Movement:
        """Moves are described as if no round were arrow-switched; each switch is called."""
        return unswitched(self.schedule)

    @property
    def switched(self) -> dict[int, set[int]]:
        """The rounds that are arrow-switched, and any tables that are not."""
        return switches(self.schedule)

    @cached_property
    def calls(self) -> list[Call]:
        found = calls(self.movement, self.on_tables)
        if sets_overlap(self.movement):  # only the director can make up the next round's sets
            found[1:] = [replace(call, boards=None, fresh=True) for call in found[1:]]
        return found

    @cached_property
    def guided(self) -> list[Direction | None]:
        """The pairs whose moves no call can give: NS, EW, or (None) everybody."""
        if self.players:
            return []
        if not (in_two_lines(self.movement) and is_regular(self.movement)):
            return [None]
        named_in_calls = self.shape.home_tables and self.movement.tables <= SMALL_ROOM
        return [way for way in DIRECTIONS if not self.by_steps(way) and not named_in_calls]

    @cached_property
    def route(self) -> list[Leg] | None:
        steps_suffice = self.drawn or all(call.boards for call in self.calls[1:])
        return None if steps_suffice or sets_overlap(self.movement) else board_route(self.on_tables)

    @cached_property
    def boards_by_calls(self) -> bool:
        return not self.route and all(call.boards or call.fresh for call in self.calls[1:])

    @cached_property
    def sharing_varies(self) -> bool:
        rounds = range(1, self.movement.rounds + 1)
        return len({shared_tables(self.movement, number) for number in rounds}) > 1

    @cached_property
    def roving_share(self) -> list[int]:
        """In each round, whom the last table shares with, if that is all that varies."""
        last, partners, fixed = self.movement.tables, [], set()
        for number in range(1, self.movement.rounds + 1):
            groups = shared_tables(self.movement, number)
            partners += [group[0] for group in groups if last in group]
            fixed.add(without_table(groups, last))
        roves = self.sharing_varies and len(partners) == self.movement.rounds and len(fixed) == 1
        return partners if roves and not self.drawn else []

    def by_steps(self, way: Direction) -> bool:
        return can_be_called(
            [getattr(call, way.lower()) for call in self.calls[1:] if not call.named]
        )

    def boards_of(self, held: BoardSet, number: int) -> set[int]:
        """In that round; in round 0, or while it rests, whatever is played of it next."""
        seatings = self.movement.seatings
        if max(number, 1) in triangles(self.movement):
            seatings = tuple(sorted(seatings, key=lambda each: (each.round, each.part)))
        return next(
            set(seating.boards)
            for seating in chain((s for s in seatings if s.round >= number), reversed(seatings))
            if (seating.first_board, seating.copy) == held
        )

    def set_name(self, held: BoardSet, number: int, *, with_copy: bool = True) -> str:
        """'3-4', or '3-4 (copy 2)' where there are several."""
        boards = self.boards_of(held, number)
        copy = f" (copy {held.copy})" if with_copy and len(self.copies) > 1 else ""
        return span(min(boards), max(boards)) + copy


def moves_to_come(movement: Movement, duplicated: bool, elsewhere: str = Moves.elsewhere) -> Moves:
    """The rounds already played are not described again."""
    if played := rounds_behind(movement):
        later = (s for s in movement.seatings if s.round > played)
        movement = Movement(
            kind=movement.kind,
            winners=movement.winners,
            seatings=tuple(replace(each, round=each.round - played) for each in later),
            meetings=movement.meetings,
            breaks=tuple(after - played for after in movement.breaks if after > played),
        )
    elif not Moves(movement).from_home:
        movement = replace(movement, set_out=()) if movement.set_out else movement
    if shape_of(movement).changes_partners:
        return Moves(with_nobody_moving(movement), duplicated, played, elsewhere, players=movement)
    return Moves(movement, duplicated, played, elsewhere)


def with_resting(moves: Moves) -> Moves:
    """With the sets that wait on idle tables, where that puts the boards on a route."""
    if moves.from_home or moves.drawn:
        return moves
    resting = with_resting_sets(moves.on_tables, moves.half_table or moves.unused_table)
    return replace(moves, resting=resting) if resting else moves
