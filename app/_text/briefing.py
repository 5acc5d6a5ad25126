"""A briefing is one section's instructions, with the choices that all of their wording shares.

The set-out, the calls, the routes and the announcement are each worded from it, and from nothing
else, so that they agree on what is called aloud and what is looked up.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from movesmith._text.as_called import as_called, in_real_seats, is_head_to_head
from movesmith._text.event_words import number_on_card
from movesmith.formats.calls import phrases, room_facts
from movesmith.formats.calls.slots import Cell, Name
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.play import (
    RoomState,
    follow,
    seats_as_counted,
    table_after_steps,
)
from movesmith.models.instructions.record import (
    BoardMove,
    Instructions,
    Moment,
    Seat,
    SetOut,
    Share,
    Stand,
    Step,
)
from movesmith.models.markers import MarkerOrder, marker_order
from movesmith.models.movement import Movement, rounds_in_history
from movesmith.models.shape import Shape, Unit

MOST_EXCEPTIONS = 4  # that a call names; with more, the room goes by a route or by its cards
MOST_LONG_CALLS = 2  # that name every pair; with more, each pair is given a route

Circuit = tuple[int, int]  # the first table and the last


class Form(Enum):
    """A Form is the way in which one move of the people is told."""

    CALL = auto()  # by its steps and exceptions
    MATCHES = auto()  # by who plays whom
    SEAT_ROUTE = auto()  # by a route from seat to seat, such as a Howell's
    OWN_ROUTES = auto()  # by a route for each pair or player


@dataclass(frozen=True)
class Briefing:
    """A Briefing is some instructions, and the little else that their words depend on."""

    given: Instructions
    has_cards: bool = False  # the room has cards, and so is sent to those and not to the routes
    duplicated: bool = False  # the event has several copies of the boards
    pre_dealt: bool = False
    pivot_stanza: int | None = None  # of a pivot, the stanza that comes next, counting from 0
    markers: MarkerOrder | None = None  # where the table numbers go, if they have been moved
    latecomers: frozenset[int] = frozenset()  # the numbers of those who joined a Swiss under way

    @classmethod
    def of(cls, section: Movement, *, has_cards: bool, duplicated: bool) -> "Briefing":
        """Return the briefing for one section in one session."""
        stanza = len([after for after in section.breaks if after <= rounds_in_history(section)])
        pivot_stanza = stanza if section.pivot else None
        markers = marker_order(section)
        joined = section.swiss.joined if section.swiss else ()
        late = frozenset(number for number, first_round in joined if first_round > 1)
        given = derive(section)
        if section.swiss:  # whose pairs change direction by the draw, and by no arrow-switch
            given = in_real_seats(given, ())
        return cls(given, has_cards, duplicated, section.pre_dealt, pivot_stanza, markers, late)

    @cached_property
    def instructions(self) -> Instructions:
        return as_called(self.given)

    @property
    def shape(self) -> Shape:
        return self.given.shape

    @property
    def set_out(self) -> SetOut:
        return self.instructions.set_out

    @property
    def moments(self) -> tuple[Moment, ...]:
        return self.instructions.moments

    @property
    def is_under_way(self) -> bool:
        return self.given.last_played is not None

    @cached_property
    def states(self) -> list[RoomState]:
        """This is the room in any round 0, and then at each moment."""
        return follow(self.instructions)

    @cached_property
    def seats(self) -> list[dict[Unit, Seat]]:
        """These are the seats at each moment, with no switch and no rover."""
        return seats_as_counted(self.instructions)

    def seats_before(self, index: int) -> dict[Unit, Seat]:
        """Return the seats from which the move to that moment starts."""
        if index:
            return self.seats[index - 1]
        return {unit: self.set_out.seats[unit] for unit in self.seats[0]}

    @cached_property
    def called(self) -> list[int]:
        """These are the indexes of the moments that a call between rounds leads to."""
        first = 0 if self.set_out.round_zero else 1
        return [i for i in range(first, len(self.moments)) if self.moments[i].part < 2]

    @cached_property
    def homes(self) -> dict[int, int]:
        return dict(self.set_out.homes)

    @cached_property
    def copies(self) -> tuple[int, ...]:
        return room_facts.copies_in_use(self.instructions)

    @cached_property
    def is_head_to_head(self) -> bool:
        return self.shape.has_matches and is_head_to_head(self.states)

    @cached_property
    def stationary(self) -> tuple[int, ...]:
        """These are the tables with a stationary pair, if there is any arrow-switch to call."""
        if any(moment.switched for moment in self.moments):
            return room_facts.stationary_tables(self.instructions)
        return ()

    @cached_property
    def ns_stay(self) -> bool:
        """This says whether every NS pair keep their seats throughout."""
        if self.shape.changes_partners:
            return False
        by_moment = [
            {unit: seat for unit, seat in state.seats.items() if seat.direction == "NS"}
            for state in self.states
        ]
        return len(by_moment) > 1 and all(each == by_moment[0] for each in by_moment)

    # How things are named.

    @property
    def elsewhere(self) -> str:
        return phrases.ON_THE_CARDS if self.has_cards else phrases.BELOW

    @property
    def units(self) -> str:
        return f"{self.shape.unit}s"

    @property
    def verbs(self) -> dict[str, str]:
        """These are the verbs that agree with one pair, or with one player."""
        if self.shape.changes_partners:
            return {"go": "goes", "stay": "stays", "sit": "sits", "begin": "starts", "are": "is"}
        return {"go": "go", "stay": "stay", "sit": "sit", "begin": "start", "are": "are"}

    def name(self, unit: Unit) -> Name:
        return Name(unit.line or self.shape.unit, number_on_card(unit.number, unit.member))

    def copy_named(self, copy: int) -> int | None:
        """Return the copy, or None if there is only one and so it goes without saying."""
        return copy if self.duplicated or self.copies != (1,) else None

    def is_beside_a_switch(self, index: int) -> bool:
        """Say whether that move leads to or from a switched round, so that "EW" would mislead."""
        return any(moment.switched for moment in self.moments[max(index - 1, 0) : index + 1])

    def cell(self, seat: Seat, *, by_role: bool) -> Cell:
        """Return a seat as it is named. `by_role`, a stationary pair's table needs no direction."""
        if not seat.table or (by_role and seat.table in self.stationary):
            return Cell(seat.table)
        return Cell(*seat)

    # Which tables "up" and "down" go round, where a call does not say.

    @cached_property
    def circle(self) -> Circuit | None:
        steps = [
            each.step
            for index in self.called
            if self.forms[index] is Form.CALL
            for each in self.moments[index].people.steps
        ]
        return _usual_circuit(steps, self.tables_seated)

    @cached_property
    def tables_seated(self) -> set[int]:
        return {seat.table for seats in self.seats for seat in seats.values() if seat.table}

    @cached_property
    def boards_circle(self) -> Circuit | None:
        steps = [step for moment in self.moments for step in moment.boards.steps]
        return _usual_circuit(steps, {table for state in self.states for table in state.boards})

    def is_on_the_way(self, stand: Stand) -> bool:
        """Say whether the boards' step leads past the stand, whenever that is used."""
        moves = {each.boards for each in self.moments if uses_stands(each.boards)}
        return stand.start != stand.end and all(
            table_after_steps(stand.start, move.steps) == stand.end for move in moves
        )

    # How each move is told.

    @cached_property
    def forms(self) -> dict[int, Form]:
        """This has the form of each move between rounds, by the index of its moment."""
        times_made = Counter(self.moments[index].people for index in self.called)
        forms = {}
        for index in self.called:
            move = self.moments[index].people
            exceptions = len(move.turns) + len(move.sends)
            if (exceptions or self.is_head_to_head) and self.matches(index):
                forms[index] = Form.MATCHES
            elif exceptions <= MOST_EXCEPTIONS:
                forms[index] = Form.CALL
            elif times_made[move] > 1 and not (move.sends or move.from_home) and index:
                forms[index] = Form.SEAT_ROUTE
            else:
                forms[index] = Form.OWN_ROUTES
        long_calls = [index for index, form in forms.items() if form is Form.OWN_ROUTES]
        if len(long_calls) <= MOST_LONG_CALLS and not self.shape.sits_either_way:
            forms |= dict.fromkeys(long_calls, Form.CALL)
        return forms

    def is_routed(self, index: int) -> bool:
        """Say whether the people reach that moment by a route, which their cards also show."""
        return self.forms.get(index) in (Form.SEAT_ROUTE, Form.OWN_ROUTES)

    def matches(self, index: int) -> list[tuple[int, int]]:
        """Return the teams whose EW pairs visit each other's homes, if nearly all do."""
        if not (self.homes and self.ns_stay) or self.set_out.rovers:
            return []
        hosts = {table: team for team, table in self.homes.items()}
        seats = self.seats[index]
        if any(u.line == "NS" and hosts.get(seat.table) != u.number for u, seat in seats.items()):
            return []
        visited = {u.number: hosts.get(seat.table) for u, seat in seats.items() if u.line == "EW"}
        not_in_a_match = {*self.moments[index].idle, *self.moments[index].triangle}
        matches = [
            (team, host)
            for team, host in sorted(visited.items())
            if host and team < host and visited.get(host) == team
            if self.homes[team] not in not_in_a_match
        ]
        return matches if len(visited) - 2 * len(matches) <= MOST_EXCEPTIONS else []

    @cached_property
    def spare_table(self) -> int | None:
        """This is the table at which those who lose their seats to the rover play, if they do."""
        tables = {visit.displaced_to.table for each in self.moments for visit in each.visits}
        return max(tables, default=0) or None

    def rovers_shares(self, moment: Moment) -> set[Share]:
        """Return the share, if any, between the rover's table and the spare one."""
        spare = self.spare_table
        if not spare:
            return set()
        return {Share(spare, v.seat.table) for v in moment.visits if v.seat.table != spare}

    @cached_property
    def displaced_share(self) -> bool:
        """This says whether the spare table always shares with the rover's."""
        return bool(self.spare_table) and all(
            self.rovers_shares(moment).issubset(moment.shares) for moment in self.moments
        )


def uses_stands(move: BoardMove) -> bool:
    return any(isinstance(each.start, str) for each in move.passes)


def passes_between_tables(move: BoardMove) -> list[tuple[int, int]]:
    """Return the passes that involve neither a stand nor the director."""
    return [(a, b) for a, b in move.passes if isinstance(a, int) and isinstance(b, int) and b]


def _usual_circuit(steps: Iterable[Step], tables: set[int]) -> Circuit | None:
    """Return the commonest circuit among those that take in all of the tables."""
    circuits = Counter(
        (step.first, step.last) for step in steps if step.up and all(map(step.covers, tables))
    )
    return circuits.most_common(1)[0][0] if circuits else None
