"""Fill in one section's instructions from the clauses of its set-out, its calls and its routes.

Nothing is worked out here but what the words say. `play` then gives the seatings.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from movesmith.formats.calls import phrases
from movesmith.formats.calls.draft import Draft, set_once
from movesmith.formats.calls.grammar import Clause, Phrase
from movesmith.formats.calls.slots import Cell, Name, Numbers
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.instructions.play import as_really_seated
from movesmith.models.instructions.record import (
    DIRECTOR,
    OUT,
    Boards,
    Instructions,
    Moment,
    Portion,
    Seat,
    SeatStep,
    SetOut,
    Share,
    Stand,
    Step,
    Visit,
)
from movesmith.models.maximums import HIGHEST_NUMBER, HIGHEST_ROUND
from movesmith.models.shape import DIRECTIONS, Player, Shape, Unit

Circuit = tuple[int, int]  # the first table and the last
Handler = Callable[..., None]
HANDLERS: dict[Phrase, Handler] = {}
_SETTING_OUT: set[Phrase] = set()  # those that only the set-out may hold
_DIRECTIONS_OF_ROLES = {
    phrases.MOVING_PAIRS: "EW",
    phrases.THE_MOVING_PAIR: "EW",
    phrases.THE_STATIONARY_PAIR: "NS",
}


def _reads(*known: Phrase, in_set_out: bool = False) -> Callable[[Handler], Handler]:
    """Make a method the reader of these phrases. It is given their values by name."""

    def register(method: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(known, method))
        if in_set_out:
            _SETTING_OUT.update(known)
        return method

    return register


@dataclass
class SectionWords:
    """These are a section's instructions, with what its words say besides."""

    instructions: Instructions
    reminders: list[Clause] = field(default_factory=list)  # which only repeat what follows anyway
    pivot: bool = False
    pre_dealt: bool = False


def read_section(clauses: Sequence[Clause], shape: Shape) -> SectionWords:
    """Return what the clauses say. The first of them is the title of the set-out."""
    reader = _SectionReader(shape, clauses[0].line)
    for clause in clauses[1:]:
        with place(f"line {clause.line}"):
            reader.read(clause)
    return SectionWords(reader.instructions(), reader.reminders, reader.pivot, reader.pre_dealt)


class _SectionReader:
    """This keeps what has been said so far. A move applies to each draft in `now`."""

    def __init__(self, shape: Shape, line: int) -> None:
        self.shape = shape
        self.clause: Clause
        self.reminders: list[Clause] = []
        self.pivot = self.pre_dealt = self.round_zero = False

        self.seats: dict[Unit, Seat] = {}
        self.markers: set[int] = set()  # the table numbers that have been given a place
        self.homes: dict[int, int] = {}
        self.boards: dict[int, Boards] = {}
        self.stands: dict[str, Stand] = {}
        self.aside: list[Boards] = []
        self.shares: dict[int, int] = {}
        self.stationary: Numbers = ()
        self.circle: Circuit | None = None
        self.boards_circle: Circuit | None = None
        self.rovers: dict[Unit, str | None] = {}  # each with the direction that it always takes
        self.spare_table = 0
        self.spare_table_shares = False

        self.first_round = 1
        self.opening = Draft(line)  # the first round's, unless a call leads to it
        self.drafts: dict[int, Draft] = {}  # by the round that each leads to
        self.last_round = 0  # once the end of play has been called
        self.called = [self.opening]  # the drafts of the call that is being read
        self.now = self.called  # the same, or those of their second parts
        self.columns: Numbers = ()  # the tables or the rounds that head a grid
        self.starts: list[Cell] = []  # the first row of a route from seat to seat

    def read(self, clause: Clause) -> None:
        self.clause = clause
        if clause.phrase in _SETTING_OUT and self.drafts:
            raise InputError("this belongs in the set-out, before the calls.")
        if clause.phrase in HANDLERS:
            HANDLERS[clause.phrase](self, **clause.values)
        elif clause.phrase not in phrases.REMARKS:
            raise InputError("this belongs in the heading, before the set-out.")

    @property
    def moves(self) -> list[Draft]:
        """These are the drafts to which a move that is read now belongs."""
        if not self.now or self.now[0] is self.opening:
            raise InputError("it does not say after which round this is to be done.")
        return self.now

    def unit(self, name: Name) -> Unit:
        """Return whom a name stands for in this kind of event."""
        shape = self.shape
        if name.word not in ((shape.unit,) if shape.sits_either_way else DIRECTIONS):
            raise InputError(f"nobody in this kind of event is called {name}.")
        if shape.changes_partners:
            return Player(1, "", name.number)
        if shape.units > len(shape.lines):
            team, member = divmod(name.number, 10)
            if not (team and 1 <= member <= shape.units):
                raise InputError(f"no team of eight has a {name}.")
            return Unit(1, "", team, member)
        return Unit(1, "" if shape.sits_either_way else name.word, name.number)

    def seat(self, cell: Cell, line: str = "") -> Seat:
        """Return a seat. With no direction, it is in `line`, or else it is the moving pair's."""
        if not cell.table:
            return OUT
        if not (cell.direction or line or cell.table in self.stationary):
            raise InputError(f"it does not say which way to sit at table {cell.table}.")
        return Seat(cell.table, self.direction(cell.direction or line or "EW"))

    def direction(self, line: str) -> str:
        direction = _DIRECTIONS_OF_ROLES.get(line, line)
        if direction not in self.shape.seats:
            raise InputError(f"nobody in this kind of event sits {direction}.")
        return direction

    def home(self, team: int) -> int:
        if team not in self.homes:
            raise InputError(f"the set-out gives team {team} no home table.")
        return self.homes[team]

    # The set-out.

    @_reads(
        phrases.USE_TABLES, phrases.COPIES, phrases.HALF_TABLE, phrases.GIVES_WAY, in_set_out=True
    )
    def remind(self, **_: Any) -> None:
        self.reminders.append(self.clause)

    @_reads(
        phrases.NUMBERS_IN_LINE, phrases.NUMBERS_IN_TURN, phrases.NUMBERS_IN_ROW, in_set_out=True
    )
    def put_out_numbers(self, markers: Numbers, **_: int) -> None:
        """Refuse a number that is put out twice. Where they go has no bearing on the seatings."""
        for table in filter(None, markers):
            if table in self.markers:
                raise InputError(f"the number {table} is put out on two tables.")
            self.markers.add(table)

    @_reads(phrases.NUMBER_OF_HALF_TABLE, in_set_out=True)
    def number_of_half_table(self, number: int) -> None:
        if number not in self.markers:
            raise InputError(f"the number {number} has not been put out on any table.")

    @_reads(phrases.FOR_ROUND, in_set_out=True)
    def for_round(self, number: int) -> None:
        self.first_round = number

    @_reads(phrases.PIVOT, in_set_out=True)
    def is_a_pivot(self) -> None:
        self.pivot = True

    @_reads(phrases.PRE_DEALT, in_set_out=True)
    def is_pre_dealt(self) -> None:
        self.pre_dealt = True

    @_reads(phrases.HOMES, in_set_out=True)
    def usual_homes(self, teams: Numbers) -> None:
        for team in teams:
            self.other_home(team, team)

    @_reads(phrases.OTHER_HOME, in_set_out=True)
    def other_home(self, number: int, table: int) -> None:
        set_once(self.homes, number, table, f"team {number}")

    @_reads(phrases.DEAL_AT_HOME, phrases.WAIT_AT_HOME, in_set_out=True)
    def start_in_round_zero(self) -> None:
        self.round_zero = True
        self.ns_at_home()
        self.ew_from_home(0)

    @_reads(phrases.NS_AT_HOME, in_set_out=True)
    def ns_at_home(self) -> None:
        for team, table in self.homes.items():
            self.starts_at(Name("NS", team), table)

    @_reads(phrases.EW_FROM_HOME, in_set_out=True)
    def ew_from_home(self, up: int) -> None:
        step = self.step(up, (1, max(self.homes.values(), default=1)))
        for team, table in self.homes.items():
            self.starts_at(Name("EW", team), step.after(table))

    @_reads(phrases.OWN_NUMBERS, in_set_out=True)
    def own_numbers(self, ns: Numbers, ew: Numbers) -> None:
        for line, numbers in zip(DIRECTIONS, (ns, ew), strict=True):
            for number in numbers:
                self.starts_at(Name(line, number), number)

    @_reads(phrases.IN_ORDER, in_set_out=True)
    def in_order(self, word: str, span: Circuit, direction: str | None, circuit: Circuit) -> None:
        if span[1] - span[0] != circuit[1] - circuit[0]:
            raise InputError("there are not as many tables as there are people to start at them.")
        for number in range(span[0], span[1] + 1):
            table = circuit[0] + number - span[0]
            self.starts_at(Name(word.removesuffix("s"), number), table, direction)

    @_reads(phrases.STARTS, phrases.STARTS_OUT, phrases.NOT_DRAWN, in_set_out=True)
    def starts_at(self, who: Name, table: int = 0, direction: str | None = None, **_: str) -> None:
        unit = self.unit(who)
        set_once(self.seats, unit, self.seat(Cell(table, direction), unit.line), who)

    @_reads(phrases.STATIONARY, in_set_out=True)
    def stationary_at(self, tables: Numbers, **_: str) -> None:
        self.stationary = tables
        self.remind()

    @_reads(phrases.CIRCLE, in_set_out=True)
    def circle_of(self, first: int, last: int) -> None:
        self.circle = first, last

    @_reads(phrases.BOARDS_CIRCLE, in_set_out=True)
    def boards_circle_of(self, first: int, last: int) -> None:
        self.boards_circle = first, last

    @_reads(phrases.STAND_BETWEEN, phrases.STAND_FEEDING, in_set_out=True)
    def stand(
        self, stand: str, start: int, end: int, pile: list[Numbers], copy: int | None
    ) -> None:
        sets = tuple(Boards(first, last, its_copy or copy or 1) for first, last, its_copy in pile)
        set_once(self.stands, stand, Stand(stand, start, end, sets), f"stand {stand}")

    @_reads(phrases.ASIDE, phrases.OLD_ASIDE, phrases.KEEP_ASIDE, in_set_out=True)
    def keep_aside(self, boards: Numbers, copy: int | None) -> None:
        self.aside += [Boards(number, number, copy or 1) for number in boards]

    @_reads(phrases.LASTING_SHARES, in_set_out=True)
    def lasting_shares(self, groups: list[Numbers], **_: str) -> None:
        _add_shares(self.shares, groups)

    # The calls.

    @_reads(phrases.CALLS)
    def start_of_calls(self) -> None:
        self.called = self.now = []

    @_reads(phrases.AFTER)
    def after(self, after: Numbers) -> None:
        due = max(self.drafts, default=0 if self.round_zero else self.first_round)
        if self.last_round:
            raise InputError("this call comes after the end of play.")
        if after[0] != due:
            raise InputError(f"the next call should be after round {due}, not round {after[0]}.")
        require_whole("a round", after[-1], 0, HIGHEST_ROUND)
        self.called = self.now = [Draft(self.clause.line) for _ in after]
        self.drafts |= {number + 1: draft for number, draft in zip(after, self.now, strict=True)}

    @_reads(phrases.END)
    def end_of_play(self) -> None:
        if self.last_round or self.moves != [Draft(self.moves[0].line)] or max(self.drafts) < 2:
            raise InputError("the end of play must be the whole call, after one round only.")
        self.last_round = max(self.drafts) - 1
        self.called = self.now = []

    @_reads(phrases.BREAK, phrases.SCORE_BREAK)
    def after_a_break(self) -> None:
        for draft in self.moves:
            draft.after_break = True

    @_reads(phrases.FROM_HOME)
    def from_home(self) -> None:
        for draft in self.moves:
            draft.from_home = True

    def step(self, up: int, circuit: Circuit | None) -> Step:
        if not up:
            return Step(0, *(circuit or (1, HIGHEST_NUMBER)))
        if not circuit:
            raise InputError("the set-out does not say which tables form a circle.")
        if abs(up) > circuit[1] - circuit[0]:
            raise InputError(f"{abs(up)} tables is all the way round the circle, or further.")
        return Step(up, *circuit)

    @_reads(phrases.STEP)
    def people_step(
        self, line: str, up: int, circuit: Circuit | None, direction: str | None
    ) -> None:
        step = self.step(up, circuit or (self.circle if up else None))
        seat_step = SeatStep(self.direction(line), step, self.direction(direction or line))
        for draft in self.moves:
            _require_apart(step, [e.step for e in draft.steps if e[0] == seat_step.direction])
            draft.steps.append(seat_step)

    @_reads(phrases.TURN, phrases.TURN_OUT, phrases.TURN_IN)
    def turn(
        self, line: str = "", start: int = 0, table: int = 0, direction: str | None = None, **_: str
    ) -> None:
        own_line = "" if self.shape.sits_either_way else line
        self.add_turn(self.seat(Cell(start), line), self.seat(Cell(table, direction), own_line))

    @_reads(phrases.CHANGE_SEATS)
    def change_seats(self, line: str, start: int, direction: str, **_: str) -> None:
        self.turn(line, start, start, direction)

    def add_turn(self, start: Seat, end: Seat) -> None:
        for draft in self.moves:
            set_once(draft.turns, start, end, f"{start.direction} at table {start.table}")

    @_reads(phrases.SEND, phrases.SEND_OUT)
    def send(self, who: Name, table: int = 0, direction: str | None = None, **_: str) -> None:
        unit = self.unit(who)
        for draft in self.moves:
            set_once(draft.sends, unit, self.seat(Cell(table, direction), unit.line), who)

    @_reads(phrases.MATCHES)
    def matches(self, matches: list[Numbers]) -> None:
        for one, other in matches:
            self.send(Name("EW", one), self.home(other))
            self.send(Name("EW", other), self.home(one))
            for draft in self.moves:
                draft.matches.append((self.home(one), self.home(other)))

    @_reads(phrases.MOVE_ELSEWHERE)
    def people_elsewhere(self, **_: str) -> None:
        for draft in self.moves:
            draft.people_elsewhere = True

    @_reads(phrases.SWITCH)
    def switch(self, tables: Numbers | None) -> None:
        if not self.stationary:
            raise InputError("the set-out does not say which tables have a stationary pair.")
        for draft in self.moves:
            draft.switched = tables or self.stationary

    @_reads(phrases.BOARDS_STEP)
    def boards_step(self, up: int, circuit: Circuit | None, span: Circuit | None) -> None:
        if span:
            self.boards_step(up, span, None)
        step = self.step(up, circuit or self.boards_circle or self.circle)
        for draft in self.moves:
            _require_apart(step, draft.board_steps)
            draft.board_steps.append(step)

    @_reads(phrases.BY_STANDS, phrases.SOME_BY_STANDS, phrases.ONLY_BY_STANDS)
    def by_stands(self, **_: str) -> None:
        if not self.stands:
            raise InputError("the set-out has no stand.")
        for letter, start, end, _pile in self.stands.values():
            self.add_passes([(start, letter), (letter, end)])

    @_reads(phrases.PASSES)
    def add_passes(self, passes: Iterable[tuple[int | str, int | str]]) -> None:
        for start, end in passes:
            where = f"stand {start}" if isinstance(start, str) else f"table {start}"
            for draft in self.moves:
                set_once(draft.passes, start, end, where)

    @_reads(phrases.BOARDS_KEPT)
    def boards_kept(self, tables: Numbers) -> None:
        self.add_passes((table, table) for table in tables)

    @_reads(phrases.BOARDS_ELSEWHERE)
    def boards_elsewhere(self, **_: str) -> None:
        for draft in self.moves:
            draft.boards_elsewhere = True

    @_reads(phrases.COLLECT)
    def collect(self, tables: Numbers) -> None:
        self.add_passes((table, DIRECTOR) for table in tables)

    @_reads(phrases.COLLECT_ALL)
    def collect_all(self) -> None:
        for draft in self.moves:
            draft.collect_all = True

    @_reads(phrases.PUT)
    def put(self, copy: int | None, placings: list[Numbers]) -> None:
        is_set_out = bool(self.now) and self.now[0] is self.opening
        for by_table in [self.boards] if is_set_out else [each.deliveries for each in self.moves]:
            for first, last, its_copy, table in placings:
                boards = Boards(first, last, its_copy or copy or 1)
                set_once(by_table, table, boards, f"table {table}")

    @_reads(phrases.REMOVE, phrases.ADD)
    def resize(self, boards: Numbers, copy: int | None) -> None:
        for draft in self.moves:
            changed = draft.removed if self.clause.phrase is phrases.REMOVE else draft.added
            changed.update((number, copy or 1) for number in boards)

    # What holds for one round. In the set-out, that is the first.

    @property
    def rounds(self) -> list[Draft]:
        """These are the drafts of which something that holds for one round is being said."""
        return self.now or self.moves

    @_reads(phrases.NEXT_ROUND)
    def next_round(self) -> None:
        self.now = self.called

    @_reads(phrases.SHARES)
    def shares_now(self, groups: list[Numbers]) -> None:
        for draft in self.rounds:
            _add_shares(draft.shares, groups)

    @_reads(phrases.MATCHES_SHARE)
    def matches_share(self) -> None:
        for draft in self.rounds:
            _add_shares(draft.shares, map(sorted, draft.matches))

    @_reads(phrases.PORTION)
    def portion(self, table: int, boards: Numbers) -> None:
        if boards[-1] - boards[0] >= len(boards):
            raise InputError("the boards that a table plays must be numbered without a gap.")
        for draft in self.rounds:
            set_once(draft.portions, table, Portion(table, boards[0], boards[-1]), f"table {table}")

    @_reads(phrases.IDLE)
    def idle(self, tables: Numbers) -> None:
        for draft in self.rounds:
            draft.idle += tables

    @_reads(phrases.BYE)
    def bye(self, number: int) -> None:
        self.idle((self.home(number),))

    @_reads(phrases.TRIANGLE)
    def triangle(self, tables: Numbers) -> None:
        for draft in self.rounds:
            draft.triangle = tables
            draft.second_part = Draft(self.clause.line, triangle=tables)

    @_reads(phrases.HALF_WAY)
    def half_way(self) -> None:
        self.now = [draft.second_part for draft in self.called if draft.second_part]
        if not self.now:
            raise InputError("only a triangle moves half way through a round.")

    # The routes.

    def leading_to(self, rounds: Iterable[int]) -> list[Draft]:
        """Return the drafts of these rounds, once all of the calls have been read."""
        drafts = {self.first_round: self.opening} | self.drafts
        for number in rounds:
            if not self.first_round <= number <= self.last_round:
                raise InputError(f"the calls above do not lead to a round {number}.")
        return [drafts[number] for number in rounds]

    @_reads(phrases.TABLES_ROW, phrases.ROUNDS_ROW)
    def head_a_grid(self, columns: Numbers) -> None:
        if list(columns) != sorted(set(columns)):
            raise InputError("the numbers that head these columns are out of order.")
        self.columns = columns

    def under_columns(self, cells: Sequence[Any]) -> Iterable[tuple[int, Any]]:
        if len(cells) != len(self.columns):
            raise InputError("this row has not one entry for each column above it.")
        return zip(self.columns, cells, strict=True)

    @_reads(phrases.SITTING_ROW)
    def sitting_row(self, direction: str, people: Numbers) -> None:
        word = self.shape.unit if self.shape.sits_either_way else direction
        for table, number in self.under_columns(people):
            if number:
                self.starts_at(Name(word, number), table, direction)

    @_reads(phrases.SEAT_ROUTE)
    def seat_route(self, rounds: Numbers, **_: str) -> None:
        self.now = self.leading_to([number + 1 for number in rounds])
        for draft in self.now:
            draft.people_routed = True

    @_reads(phrases.FROM_ROW)
    def from_row(self, cells: list[Cell]) -> None:
        self.starts = cells

    @_reads(phrases.TO_ROW)
    def to_row(self, cells: list[Cell]) -> None:
        if len(cells) != len(self.starts):
            raise InputError("this row has not one entry for each seat above it.")
        for start, end in zip(self.starts, cells, strict=True):
            self.add_turn(self.seat(start), self.seat(end))

    @_reads(phrases.ROUTE_ROW)
    def route_row(self, who: Name, cells: list[Cell]) -> None:
        unit = self.unit(who)
        for number, cell in self.under_columns(cells):
            (draft,) = self.leading_to([number])
            if unit in self.rovers:
                set_once(draft.visits, unit, self.seat(cell, self.rovers[unit] or ""), who)
            else:
                set_once(draft.sends, unit, self.seat(cell, unit.line), who)
                draft.people_routed = True

    @_reads(phrases.ROVER)
    def rover(self, who: Name, line: str | None, **_: str) -> None:
        set_once(self.rovers, self.unit(who), line, who)

    @_reads(phrases.DISPLACED_PLAY)
    def displaced_play(self, table: int) -> None:
        self.spare_table = table

    @_reads(phrases.DISPLACED_SHARE)
    def displaced_share(self) -> None:
        self.spare_table_shares = True

    @_reads(phrases.SWITCH_IN)
    def switch_in(self, rounds: Numbers, tables: Numbers, **_: str) -> None:
        for draft in self.leading_to(rounds):
            if draft.switched:
                raise InputError("one of these rounds is switched twice.")
            draft.switched = tables

    @_reads(phrases.BOARD_ROUTES)
    def start_of_board_routes(self) -> None:
        self.now = []

    @_reads(phrases.ROUTE_AFTER)
    def board_route(self, any_rounds: Numbers) -> None:
        self.now = self.leading_to([number + 1 for number in any_rounds])
        for draft in self.now:
            if draft.boards_routed:
                raise InputError("the boards have two routes after one of these rounds.")
            draft.boards_routed = True

    # The record.

    def instructions(self) -> Instructions:
        if not self.last_round:
            raise InputError(f"line {self.opening.line}: no call says when play ends.")
        sets = {*self.boards.values(), *(b for each in self.stands.values() for b in each.pile)}
        moments = []
        numbers = range(self.first_round, self.last_round + 1)
        for number, draft in zip(numbers, self.leading_to(numbers), strict=True):
            _require_routes(draft, number)
            part = 1 if draft.second_part else 0
            moments.append(draft.as_moment(number, part, sets, self.visits(draft)))
            if draft.second_part:
                moments.append(draft.second_part.as_moment(number, 2, sets, ()))
        if self.round_zero and self.opening != Draft(self.opening.line):
            raise InputError(f"line {self.opening.line}: nobody plays before the first call.")
        return Instructions(
            shape=self.shape, set_out=self.set_out(moments[0]), moments=tuple(moments)
        )

    def visits(self, draft: Draft) -> tuple[Visit, ...]:
        """Return the rovers' visits, and add the share that any of them makes to the draft."""
        visits = []
        for rover, seat in draft.visits.items():
            if self.spare_table in (0, seat.table) or seat == OUT:
                visits.append(Visit(rover, seat))
                continue
            visits.append(Visit(rover, seat, Seat(self.spare_table, "EW")))
            if self.spare_table_shares:
                draft.shares[self.spare_table] = seat.table
        return tuple(each for each in visits if each.seat != OUT)

    def set_out(self, first: Moment) -> SetOut:
        seats = self.seats
        if not self.round_zero:
            if both := seats.keys() & self.rovers.keys():
                raise InputError(f"{min(both)} is a rover, but is given a seat in the set-out.")
            # The set-out has the seats as they really are, and switching them again undoes that.
            switch = Moment(round=first.round, switched=first.switched)
            seats = as_really_seated(seats, switch, self.rovers)
        return SetOut(
            seats=seats,
            boards=self.boards,
            stands=tuple(self.stands.values()),
            aside=tuple(self.aside),
            shares=tuple(Share(*each) for each in self.shares.items()),
            rovers=tuple(self.rovers),
            homes=tuple(self.homes.items()),
            round_zero=self.round_zero,
        )


def _add_shares(shares: dict[int, int], groups: Iterable[Sequence[int]]) -> None:
    for holder, *tables in groups:
        for table in tables:
            set_once(shares, table, holder, f"table {table}")


def _require_apart(step: Step, others: Iterable[Step]) -> None:
    if any(step.first <= each.last and each.first <= step.last for each in others):
        raise InputError("this gives some table a second move.")


def _require_routes(draft: Draft, number: int) -> None:
    """Raise an error unless there is a route just where a call says that there is."""
    for who, is_promised, is_given in (
        ("people", draft.people_elsewhere, draft.people_routed),
        ("boards", draft.boards_elsewhere, draft.boards_routed),
    ):
        if is_promised and not is_given:
            raise InputError(f"line {draft.line}: no route takes the {who} to round {number}.")
        if is_given and not is_promised:
            raise InputError(
                f"line {draft.line}: a route takes the {who} to round {number}, "
                "but the call does not send them to it."
            )
