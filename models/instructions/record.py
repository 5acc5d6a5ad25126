"""The record of a room's instructions. It holds no schedule, which comes only from playing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from movesmith.models.shape import Shape, Unit

AnyMove = TypeVar("AnyMove")


class Seat(NamedTuple):
    """A Seat is a table and one of the shape's directions."""

    table: int
    direction: str


OUT = Seat(0, "")  # where people are while they sit out away from the tables


class Boards(NamedTuple):
    """Boards are a run of boards on one copy, such as a set."""

    first: int
    last: int
    copy: int = 1

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)


class Step(NamedTuple):
    """All at tables `first` to `last` go `up` tables round them, or down if that is negative."""

    up: int
    first: int
    last: int

    def covers(self, table: int) -> bool:
        return self.first <= table <= self.last

    def after(self, table: int) -> int:
        """Return the table to which the step leads from one that it covers."""
        return (table - self.first + self.up) % (self.last - self.first + 1) + self.first

    def before(self, table: int) -> int:
        """Return the table from which the step leads to one that it covers."""
        return self._replace(up=-self.up).after(table)


class SeatStep(NamedTuple):
    """Those who sit in one direction make a step. Only in an individual do they then turn."""

    direction: str
    step: Step
    then_sit: str


class Turn(NamedTuple):
    """Whoever is in one seat goes to another. A Howell's cycle of seats is made of these."""

    start: Seat
    end: Seat


class Send(NamedTuple):
    """One pair or player is sent to a seat by name."""

    unit: Unit
    seat: Seat


class PeopleMove(NamedTuple):
    """A PeopleMove takes everybody to their next seats.

    A send overrides a turn, and a turn overrides a step. Those whom none of them names stay. The
    seats are counted as if no table were arrow-switched and no rover had come.
    """

    steps: tuple[SeatStep, ...] = ()
    turns: tuple[Turn, ...] = ()
    sends: tuple[Send, ...] = ()
    from_home: bool = False  # it starts from the home tables, to which teams have gone to score


DIRECTOR = 0
Place = int | str  # a table's number, a stand's letter, or DIRECTOR


class Pass(NamedTuple):
    """A set goes from one place to another. A stand gives its top set, and takes at the bottom."""

    start: Place
    end: Place


class Delivery(NamedTuple):
    """The director puts boards on a table."""

    boards: Boards
    table: int


class BoardMove(NamedTuple):
    """A BoardMove takes every set to its next place.

    A pass overrides a step, and a set that neither names stays. The deliveries come last.
    """

    steps: tuple[Step, ...] = ()
    passes: tuple[Pass, ...] = ()
    deliveries: tuple[Delivery, ...] = ()
    collect_all: bool = False  # the director first takes the boards from every table


class Resize(NamedTuple):
    """A set loses boards to the director, or gains some, wherever it lies."""

    old: Boards
    new: Boards


class Share(NamedTuple):
    """A table has no set of its own, and plays the one that lies on another."""

    table: int
    holder: int


class Portion(NamedTuple):
    """A table plays only some of the set that it holds or shares."""

    table: int
    first: int
    last: int


class Visit(NamedTuple):
    """A rover takes a seat for one round. Whoever loses it moves on from that seat afterwards."""

    rover: Unit
    seat: Seat
    displaced_to: Seat = OUT


class Stand(NamedTuple):
    """A Stand is where boards rest on their way from one table to another."""

    letter: str
    start: int
    end: int
    pile: tuple[Boards, ...]  # as it is set out, with the first to leave on top


@dataclass(frozen=True, kw_only=True)
class SetOut:
    """The set-out says where everybody and every board starts, and what holds all evening."""

    seats: dict[Unit, Seat]  # a rover's is OUT, unless teams start at home
    boards: dict[int, Boards]  # by table
    stands: tuple[Stand, ...] = ()
    aside: tuple[Boards, ...] = ()  # with the director, until they are needed
    shares: tuple[Share, ...] = ()  # those that last all evening
    rovers: tuple[Unit, ...] = ()
    homes: tuple[tuple[int, int], ...] = ()  # each team with its table, if all have one
    round_zero: bool = False  # teams start at home, and a move comes before the first round


@dataclass(frozen=True, kw_only=True)
class Moment:
    """A Moment is a round, or either part of one with a triangle, and the move that leads to it.

    The first moment has no move, unless there is a round 0.
    """

    round: int
    part: int = 0
    people: PeopleMove = PeopleMove()
    boards: BoardMove = BoardMove()
    resizes: tuple[Resize, ...] = ()  # made once the boards have moved
    after_break: bool = False

    # These hold for this moment alone.
    shares: tuple[Share, ...] = ()
    portions: tuple[Portion, ...] = ()
    visits: tuple[Visit, ...] = ()
    switched: tuple[int, ...] = ()  # the tables at which NS and EW change places
    triangle: tuple[int, ...] = ()  # the tables that play in two parts
    idle: tuple[int, ...] = ()  # tables at which nobody plays, although every seat is taken


class LastPlayed(NamedTuple):
    """This is where people and boards were in the last round before a re-plan."""

    round: int
    seats: dict[Unit, Seat]  # as they really sat, for those who played and have not left
    boards: dict[int, Boards]  # by table, for the tables that held a set


@dataclass(frozen=True, kw_only=True)
class Instructions:
    """Instructions take one section through the rounds that are still to come in one session."""

    shape: Shape
    set_out: SetOut
    moments: tuple[Moment, ...]
    last_played: LastPlayed | None = None

    @property
    def rounds(self) -> range:
        return range(self.moments[0].round, self.moments[-1].round + 1)

    @cached_property
    def between_rounds(self) -> tuple[Moment, ...]:
        """These are the moments whose moves are called: all that start a round and have a move."""
        with_a_move = self.moments if self.set_out.round_zero else self.moments[1:]
        return tuple(each for each in with_a_move if each.part < 2)

    @cached_property
    def usual_people(self) -> PeopleMove | None:
        """This is the people's usual move, if they have one. Any other is an exception."""
        return usual_among([each.people for each in self.between_rounds])

    @cached_property
    def usual_boards(self) -> BoardMove | None:
        """This is the boards' usual move, if they have one. Any other is an exception."""
        # Of two that are made equally often, it is the one that goes with the people's usual move.
        moments = sorted(self.between_rounds, key=lambda each: each.people != self.usual_people)
        return usual_among([each.boards for each in moments])


def usual_among(moves: Sequence[AnyMove]) -> AnyMove | None:
    """Return the only move, or the commonest if it is repeated and is a third of them all."""
    if not moves:
        return None
    move, times = Counter(moves).most_common(1)[0]
    if len(moves) == 1 or (times > 1 and 3 * times >= len(moves)):
        return move
    return None
