"""A draft is one moment's instructions while they are being read, before they become a record."""

from dataclasses import dataclass, field
from typing import TypeVar

from movesmith.models.errors import InputError
from movesmith.models.instructions.record import (
    BoardMove,
    Boards,
    Delivery,
    Moment,
    Pass,
    PeopleMove,
    Place,
    Portion,
    Resize,
    Seat,
    SeatStep,
    Send,
    Share,
    Step,
    Turn,
    Visit,
)
from movesmith.models.shape import Unit

Key = TypeVar("Key")
Value = TypeVar("Value")


def set_once(known: dict[Key, Value], key: Key, value: Value, what: object) -> None:
    """Note a value, or raise an error if something has been said of that key already."""
    if key in known:
        raise InputError(f"{what} is named twice.")
    known[key] = value


@dataclass
class Draft:
    """A Draft has the fields of a `Moment`, in forms that can be added to."""

    line: int  # of its call
    steps: list[SeatStep] = field(default_factory=list)
    turns: dict[Seat, Seat] = field(default_factory=dict)
    sends: dict[Unit, Seat] = field(default_factory=dict)
    from_home: bool = False
    matches: list[tuple[int, int]] = field(default_factory=list)  # each is two home tables

    board_steps: list[Step] = field(default_factory=list)
    passes: dict[Place, Place] = field(default_factory=dict)
    deliveries: dict[int, Boards] = field(default_factory=dict)
    collect_all: bool = False
    removed: set[tuple[int, int]] = field(default_factory=set)  # each is a board and its copy
    added: set[tuple[int, int]] = field(default_factory=set)

    after_break: bool = False
    shares: dict[int, int] = field(default_factory=dict)
    portions: dict[int, Portion] = field(default_factory=dict)
    visits: dict[Unit, Seat] = field(default_factory=dict)
    switched: tuple[int, ...] = ()
    idle: tuple[int, ...] = ()
    triangle: tuple[int, ...] = ()
    second_part: "Draft | None" = None

    # Whether the call sends the people, or the boards, to a route; and whether one has been read.
    people_elsewhere: bool = False
    people_routed: bool = False
    boards_elsewhere: bool = False
    boards_routed: bool = False

    def as_moment(
        self, number: int, part: int, sets: set[Boards], visits: tuple[Visit, ...]
    ) -> Moment:
        """Return the record. `sets` has every set that has been made up, and is kept up to date."""
        for boards in self.deliveries.values():
            sets -= {each for each in sets if _overlap(each, boards)}
        resizes = self._resizes(sets)
        sets -= {each.old for each in resizes}
        sets |= {each.new for each in resizes} | set(self.deliveries.values())
        turns = tuple(Turn(*each) for each in self.turns.items())
        sends = tuple(Send(*each) for each in self.sends.items())
        passes = tuple(Pass(*each) for each in self.passes.items())
        deliveries = tuple(Delivery(boards, table) for table, boards in self.deliveries.items())
        return Moment(
            round=number,
            part=part,
            people=PeopleMove(tuple(self.steps), turns, sends, self.from_home),
            boards=BoardMove(tuple(self.board_steps), passes, deliveries, self.collect_all),
            resizes=resizes,
            after_break=self.after_break,
            shares=tuple(Share(*each) for each in self.shares.items()),
            portions=tuple(self.portions.values()),
            visits=visits,
            switched=self.switched,
            triangle=self.triangle,
            idle=self.idle,
        )

    def _resizes(self, sets: set[Boards]) -> tuple[Resize, ...]:
        """Return the changes to the sets. Boards leave or join a set only at its end."""
        removed, added = set(self.removed), set(self.added)
        resizes = []
        for old in sorted(sets):
            last = old.last
            while last > old.first and (last, old.copy) in removed:
                removed.remove((last, old.copy))
                last -= 1
            while last >= old.last and (last + 1, old.copy) in added:
                added.remove((last + 1, old.copy))
                last += 1
            if last != old.last:
                resizes.append(Resize(old, old._replace(last=last)))
        if left_over := removed | added:
            board, _ = min(left_over)
            raise InputError(f"line {self.line}: board {board} is not at the end of a set.")
        return tuple(resizes)


def _overlap(one: Boards, other: Boards) -> bool:
    return one.copy == other.copy and one.first <= other.last and other.first <= one.last
