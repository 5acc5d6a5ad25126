"""A movement says who plays whom, where, and on which boards. All else is derived from that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache, wraps
from itertools import pairwise, product
from operator import attrgetter
from typing import Any, TypeVar, Unpack, cast

from movesmith.models.amendment import Amendment
from movesmith.models.clock import Clock, Slot
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, require_whole
from movesmith.models.event import Event, EventKeywords, Swiss
from movesmith.models.limits import Limits
from movesmith.models.maximums import HIGHEST_NUMBER, HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.shape import EIGHTS, Direction, Kind, Player, Shape, Unit, shape_for

Derived = TypeVar("Derived")

SESSION_OFFSET = HIGHEST_NUMBER + 1  # added to the number of a deal for each session before its own
SEATINGS_IN_A_TRIANGLE = 6  # three tables, in each of two parts
_SMALL = frozenset(range(1, LONGEST_ROUND + 1))
_NUMBERED = "section", "table", "ns", "ew", "copy", "session"
_NUMBERS = attrgetter("round", "first_board", "last_board", *_NUMBERED)


def _require_boards(first: int, last: int) -> None:
    require_whole("the first board", first, 1, HIGHEST_NUMBER)
    if require_whole("the last board", last, 1, HIGHEST_NUMBER) < first:
        raise InputError(f"boards {first}-{last} run backwards. Put the smaller number first.")
    if last - first >= LONGEST_ROUND:
        raise InputError(
            f"boards {first}-{last} are more than the {LONGEST_ROUND} that a round may have. "
            "Check both numbers."
        )


@dataclass(frozen=True, order=True, kw_only=True)
class Seating:
    """A seating is one table in one round. Everything counts from 1."""

    round: int
    section: int = 1
    table: int
    part: int = 0  # 1 or 2 in a triangle, where a table has two short seatings in one round
    ns: int
    ew: int
    first_board: int
    last_board: int
    copy: int = 1
    void: bool = False  # played, but not to be scored
    session: int = 1  # in each of which the boards are new, and numbered from 1
    ns_pair: int = 0  # teams of eight: which of its team's pairs
    ew_pair: int = 0
    south: int = 0  # in an individual, where `ns` is North and `ew` is East
    west: int = 0

    def __post_init__(self) -> None:
        if self.south or self.west:
            require_whole("south", self.south, 1, HIGHEST_NUMBER)
            require_whole("west", self.west, 1, HIGHEST_NUMBER)
        if self.part or self.ns_pair or self.ew_pair:
            require_whole("part", self.part, 0, 2)
        if self.ns_pair or self.ew_pair:
            require_whole("ns_pair", self.ns_pair, 1, EIGHTS.units)
            require_whole("ew_pair", self.ew_pair, 1, EIGHTS.units)
        numbers = _NUMBERS(self)
        is_usual = set(map(type, numbers)) == {int} and _SMALL.issuperset(numbers)
        if is_usual and self.first_board <= self.last_board:
            return  # as nearly all are, and far quicker to see
        require_whole("round", self.round, 1, HIGHEST_ROUND)
        for name in _NUMBERED:
            require_whole(name, getattr(self, name), 1, HIGHEST_NUMBER)
        _require_boards(self.first_board, self.last_board)

    @property
    def boards(self) -> range:
        return range(self.first_board, self.last_board + 1)

    def on_boards(self, boards: range) -> "Seating":
        """Return the same seating on other boards."""
        if boards == self.boards:
            return self
        return replace(self, first_board=boards[0], last_board=boards[-1])


def numbers_at(seating: Seating) -> tuple[int, ...]:
    """Return the number of the entrant in each seat, in the order of the shape's seats."""
    if seating.south:
        return seating.ns, seating.south, seating.ew, seating.west
    return seating.ns, seating.ew


def seat_fields(numbers: Iterable[int]) -> dict[str, Any]:
    """Return a seating's fields for the numbers that `numbers_at` gives."""
    taken = tuple(numbers)
    names = ("ns", "ew") if len(taken) == 2 else ("ns", "south", "ew", "west")
    return dict(zip(names, taken, strict=True))


def with_numbers(seating: Seating, numbers: Iterable[int]) -> Seating:
    """Return the seating with these entrants in its seats."""
    return replace(seating, **seat_fields(numbers))


def with_units(seating: Seating, units: Sequence[Unit], boards: range | None = None) -> Seating:
    """Return the seating with these pairs or players in its seats, and on any `boards` given.

    This is the way back from `units_at`.
    """
    changes = seat_fields(unit.number for unit in units)
    if units[0].member:
        changes |= {"ns_pair": units[0].member, "ew_pair": units[1].member}
    if boards:
        changes |= {"first_board": boards[0], "last_board": boards[-1]}
    return replace(seating, **changes)


def opponents_at(seating: Seating) -> Iterable[tuple[int, int]]:
    """Return each two entrants who oppose each other, the one who sits NS first."""
    if seating.south:
        return product((seating.ns, seating.south), (seating.ew, seating.west))
    return [(seating.ns, seating.ew)]


def deals_of(seating: Seating) -> range:
    """Return a seating's boards, numbered so that no two sessions have one in common."""
    before = (seating.session - 1) * SESSION_OFFSET
    return range(before + seating.first_board, before + seating.last_board + 1)


def unfinished_halves(shape: Shape, seatings: Iterable[Seating]) -> list[Seating]:
    """Return the halves whose matches lack a table on the same boards. Void ones do not count."""
    halves = [each for each in seatings if not each.void]
    tables = Counter((each.section, each.ns, each.ew, deals_of(each)) for each in halves)

    def is_whole(half: Seating) -> bool:
        this_way = tables[half.section, half.ns, half.ew, deals_of(half)]
        other_way = tables[half.section, half.ew, half.ns, deals_of(half)]
        return 2 * min(this_way, other_way) >= shape.halves

    return [each for each in halves if not is_whole(each)]


_IN_ORDER = attrgetter(*(each.name for each in fields(Seating)))  # as they compare, but quicker


@dataclass(frozen=True, order=True, kw_only=True)
class Placement:
    """A placement is a set that the director puts on a table for round 0."""

    section: int = 1
    table: int
    first_board: int
    last_board: int
    copy: int = 1

    def __post_init__(self) -> None:
        for name in ("section", "table", "copy"):
            require_whole(name, getattr(self, name), 1, HIGHEST_NUMBER)
        _require_boards(self.first_board, self.last_board)

    @property
    def boards(self) -> range:
        return range(self.first_board, self.last_board + 1)


@dataclass(frozen=True, kw_only=True)
class Position:
    """A position is where a table stands in the room."""

    section: int = 1
    table: int
    x: float
    y: float


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A finding is something wrong or doubtful, with the name of its rule and where it is."""

    rule: str
    message: str
    round: int | None = None
    section: int | None = None
    table: int | None = None
    pair: str | None = None
    boards: tuple[int, ...] = ()
    # The seating that this one clashes with, in the same section. Either may be the wrong one.
    other_round: int | None = None
    other_table: int | None = None


@dataclass(frozen=True, init=False)
class Movement:
    """A movement is a schedule for an event. It may be right or wrong, and `verify` says which.

    It is made from an `event`, or from the keywords of one, such as `kind="teams"`. Given both, the
    keywords change the event, so `dataclasses.replace(movement, meetings=2)` works as expected.
    """

    name: str
    family: str | None
    event: Event
    seatings: tuple[Seating, ...] = field(repr=False)
    breaks: tuple[int, ...]  # the rounds after which there is a score break
    set_out: tuple[Placement, ...] = field(repr=False)
    room: tuple[Position, ...] = field(repr=False)
    # If the numbers were moved, all the room's tables in their usual order; see markers.py.
    usual_room: tuple[Position, ...] = field(repr=False)
    history: int  # how many rounds had been played when the rest was planned
    # What the reader assumed or found amiss in the source, which the schedule cannot show.
    remarks: tuple[Finding, ...] = field(repr=False, compare=False)
    # What changed, if it comes from a repair or a re-plan.
    amendment: Amendment | None = field(repr=False, compare=False)

    def __init__(
        self,
        *,
        name: str = "",
        family: str | None = None,
        event: Event | None = None,
        seatings: tuple[Seating, ...],
        breaks: tuple[int, ...] = (),
        set_out: tuple[Placement, ...] = (),
        room: tuple[Position, ...] = (),
        usual_room: tuple[Position, ...] = (),
        history: int = 0,
        remarks: tuple[Finding, ...] = (),
        amendment: Amendment | None = None,
        **keywords: Unpack[EventKeywords],
    ) -> None:
        if event is None:
            event = Event(**keywords)
        elif keywords:
            event = replace(event, **keywords)
        seatings = tuple(sorted(seatings, key=_IN_ORDER))
        if not seatings:
            raise InputError("a movement needs at least one seating.")
        _require_one_event(event, seatings)
        # The class is frozen, so its fields cannot be assigned in the usual way.
        vars(self).update(
            name=name,
            family=family,
            event=_completed(event, seatings),
            seatings=seatings,
            breaks=tuple(sorted(set(breaks))),
            set_out=set_out,
            room=room,
            usual_room=usual_room,
            history=history,
            remarks=remarks,
            amendment=amendment,
        )
        require_whole("history", history, 0, self.rounds)
        for after in self.breaks:
            require_whole("the round before a break", after, 1, self.rounds)

    @property
    def kind(self) -> Kind:
        return self.event.kind

    @property
    def winners(self) -> int:
        return self.event.winners

    @property
    def team_size(self) -> int:
        return self.event.team_size

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.event.entrants

    @property
    def sessions(self) -> int:
        return self.event.sessions

    @property
    def meetings(self) -> int:
        return self.event.meetings

    @property
    def pivot(self) -> bool:
        return self.event.pivot

    @property
    def pre_dealt(self) -> bool:
        return self.event.pre_dealt

    @property
    def swiss(self) -> Swiss | None:
        return self.event.swiss

    @property
    def clock(self) -> Clock:
        return self.event.clock

    @property
    def limits(self) -> Limits:
        return self.event.limits

    @property
    def shape(self) -> Shape:
        return self.event.shape

    @property
    def rounds(self) -> int:
        return self.seatings[-1].round

    @cached_property
    def tables(self) -> int:
        """This is the highest table number."""
        return max(seating.table for seating in self.seatings)

    @cached_property
    def _by_round(self) -> dict[int, list[Seating]]:
        rounds = defaultdict(list)
        for seating in self.seatings:
            rounds[seating.round].append(seating)
        return rounds

    def in_round(self, number: int) -> tuple[Seating, ...]:
        """Return a round's seatings, in order of table."""
        return tuple(self._by_round.get(number, ()))


def _require_one_event(event: Event, seatings: Sequence[Seating]) -> None:
    """Refuse seatings that do not all belong to an event of this kind."""
    shape = shape_for(event.kind)
    for each in seatings:
        if shape.changes_partners and not each.south:
            raise InputError(
                f"round {each.round}, table {each.table} has two pairs. "
                "An individual needs a north, south, east and west at each."
            )
        if each.south and not shape.changes_partners:
            raise InputError(
                f"round {each.round}, table {each.table} has four players. "
                "Read it as an individual."
            )
    if shape.changes_partners and any(each.part for each in seatings):
        raise InputError("part is for a triangle of teams. Leave it out for an individual.")
    if (event.pivot or seatings[0].ns_pair) and not shape.has_matches:
        raise InputError("pivot, ns_pair and ew_pair are for teams. Leave them out for pairs.")
    if event.crossover and (shape.has_matches or shape.changes_partners):
        raise InputError(f"a crossover is for pairs. Leave it out for {shape.plural}.")
    if event.crossover and any(each.section > 1 for each in event.entrants):
        raise InputError(
            "in a crossover each pair has one number for the whole event. "
            "Give every entrant section 1."
        )
    if len({each.ns_pair > 0 for each in seatings}) > 1:
        bare = next(each for each in seatings if not each.ns_pair)
        raise InputError(
            f"round {bare.round}, table {bare.table} has no ns_pair and ew_pair, as others "
            "have. Give them for every seating, or for none."
        )
    times = sorted({(each.session, each.round) for each in seatings})
    for (session, number), (later, following) in pairwise([(1, 0), *times]):
        if following <= number:
            raise InputError(
                f"session {later} has round {following}, but session {session} goes on to "
                f"round {number}. Number the rounds through the whole event."
            )


def _completed(event: Event, seatings: Sequence[Seating]) -> Event:
    """Return the event with what a file or a program may leave to the seatings.

    Everybody who has a seat is an entrant, and the seatings name their sessions and their members.
    """
    known = {(each.section, each.direction, each.number): each for each in event.entrants}
    if event.winners == 2:
        seated: set[tuple[int, Direction | None, int]] = {(s.section, "NS", s.ns) for s in seatings}
        seated |= {(s.section, "EW", s.ew) for s in seatings}
    else:
        seated = {(s.section, None, number) for s in seatings for number in numbers_at(s)}
    if event.crossover:
        seated = {(1, direction, number) for _, direction, number in seated}
    for section, direction, number in seated - known.keys():
        entrant = Entrant(section=section, direction=direction, number=number)
        known[section, direction, number] = entrant
    entrants = sorted(known.values(), key=lambda e: (e.section, e.direction == "EW", e.number))
    return replace(
        event,
        entrants=tuple(entrants),
        sessions=seatings[-1].session,
        team_size=8 if seatings[0].ns_pair else 4,
    )


class MovementKeywords(EventKeywords, total=False):
    """These are all the keywords that a `Movement` takes."""

    name: str
    family: str | None
    event: Event
    seatings: tuple[Seating, ...]
    breaks: tuple[int, ...]
    set_out: tuple[Placement, ...]
    room: tuple[Position, ...]
    usual_room: tuple[Position, ...]
    history: int
    remarks: tuple[Finding, ...]
    amendment: Amendment | None


def with_changes(movement: Movement, **changes: Unpack[MovementKeywords]) -> Movement:
    """Do as `dataclasses.replace` does, in a way that lets mypy see the event's keywords too."""
    return replace(movement, **changes)  # type: ignore[misc]


def once_per_movement(work: Callable[[Movement], Derived]) -> Callable[[Movement], Derived]:
    """Make a function work its answer out once for each movement. Callers must not alter it."""

    key = f"_{work.__module__}.{work.__name__}"

    @wraps(work)
    def once(movement: Movement) -> Derived:
        known = movement.__dict__
        if key not in known:
            known[key] = work(movement)
        return cast("Derived", known[key])

    return once


@once_per_movement
def round_lengths(movement: Movement) -> list[int]:
    """Return the number of boards in each round, at its longest table."""
    rounds = map(movement.in_round, range(1, movement.rounds + 1))
    return [max(map(round_length, seatings), default=0) for seatings in rounds]


def round_length(seating: Seating) -> int:
    """Return the length of a seating's round. A triangle has two seatings in a round."""
    return 2 * len(seating.boards) if seating.part else len(seating.boards)


@once_per_movement
def moments(movement: Movement) -> list[tuple[Seating, ...]]:
    """Return the seatings that are in play together: a round, or half of one with a triangle."""
    found = []
    for seatings in map(movement.in_round, range(1, movement.rounds + 1)):
        if any(each.part for each in seatings):
            found += [tuple(e for e in seatings if e.part in (0, part)) for part in (1, 2)]
        else:
            found.append(seatings)
    return found


@once_per_movement
def session_rounds(movement: Movement) -> dict[int, range]:
    """Return the rounds of each session, by its number."""
    lasts = {each.session: each.round for each in movement.seatings}
    ends = pairwise([0, *lasts.values()])
    return {n: range(before + 1, last + 1) for n, (before, last) in zip(lasts, ends, strict=True)}


@once_per_movement
def triangles(movement: Movement) -> dict[int, list[int]]:
    """Return the tables of the triangle, for each round that has one."""
    found = defaultdict(set)
    for each in movement.seatings:
        if each.part:
            found[each.round].add(each.table)
    return {number: sorted(tables) for number, tables in found.items()}


def has_sections(movement: Movement) -> bool:
    """Say whether the tables are in sections."""
    if movement.event.crossover:
        return _highest_section(movement) > 1
    return numbers_by_section(movement)


@once_per_movement
def _highest_section(movement: Movement) -> int:
    return max(each.section for each in movement.seatings)


def numbers_by_section(movement: Movement) -> bool:
    """Say whether it takes a section, as well as a number, to name an entrant."""
    return movement.entrants[-1].section > 1


def field_of(movement: Movement, seating: Seating) -> int:
    """Return the section of a seating's entrants, which is its own unless they cross over."""
    return 1 if movement.event.crossover else seating.section


def rounds_in_history(movement: Movement) -> int:
    """Return how many rounds are history while others remain. A finished evening has none."""
    return movement.history if movement.history < movement.rounds else 0


def sessions_in_play(movement: Movement) -> dict[int, range]:
    """Return the rounds of each session, but for any that was over when the rest was planned."""
    sessions = session_rounds(movement).items()
    return {
        number: rounds for number, rounds in sessions if rounds[-1] > rounds_in_history(movement)
    }


def units_at(movement: Movement, seating: Seating) -> tuple[Unit, ...]:
    """Return the unit in each of the shape's seats."""
    if seating.south:
        return tuple(Player(seating.section, "", each) for each in numbers_at(seating))
    ns, ew = movement.shape.lines
    section = field_of(movement, seating)
    return (
        _pair(section, ns, seating.ns, seating.ns_pair),
        _pair(section, ew, seating.ew, seating.ew_pair),
    )


_pair = lru_cache(maxsize=4096)(Unit)  # the checker asks for the same few, over and over


def pairs_at(movement: Movement, seating: Seating) -> tuple[Unit, Unit]:
    """Return the NS pair and the EW pair, in any event but an individual."""
    ns, ew = units_at(movement, seating)
    return ns, ew


def units_of(movement: Movement, entrant: Entrant) -> list[Unit]:
    """Return an entrant's units: a team's pairs, or else the entrant itself."""
    shape = movement.shape
    if shape.changes_partners:
        return [Player(entrant.section, "", entrant.number)]
    if shape.units > len(shape.lines):
        return [Unit(entrant.section, "", entrant.number, n + 1) for n in range(shape.units)]
    lines = shape.lines if shape.units > 1 else (entrant.direction or "",)
    return [Unit(entrant.section, line, entrant.number) for line in lines]


def entrant_key(movement: Movement, entrant: Entrant) -> str:
    """Return an entrant as --leave takes it, such as '7', 'NS3' or '2:7'."""
    section = f"{entrant.section}:" if numbers_by_section(movement) else ""
    return f"{section}{entrant.direction or ''}{entrant.number}"


def entrant_name(movement: Movement, entrant: Entrant) -> str:
    """Return an entrant in words, such as 'team 7', 'NS 3' or 'section 2 pair 7'."""
    noun = entrant.direction or movement.shape.entrant
    section = f"section {entrant.section} " if numbers_by_section(movement) else ""
    return f"{section}{noun} {entrant.number}"


@once_per_movement
def itineraries(movement: Movement) -> dict[Unit, list[Seating]]:
    """Return each unit's seatings in order of play, with the NS pairs first."""
    seats: dict[Unit, list[Seating]] = {
        pair: [] for entrant in movement.entrants for pair in units_of(movement, entrant)
    }
    for seating in movement.seatings:
        for pair in set(units_at(movement, seating)):
            seats.setdefault(pair, []).append(seating)
    return dict(sorted(seats.items(), key=lambda item: item[0].line == "EW"))


def stationary_pairs(movement: Movement) -> dict[Unit, list[Seating]]:
    """Return the itineraries of the units that never change table."""
    return {
        pair: route
        for pair, route in itineraries(movement).items()
        if len({(each.section, each.table) for each in route}) == 1
    }


@once_per_movement
def entrants_still_here(movement: Movement) -> list[Entrant]:
    """Return the entrants who had not left when the rest was planned."""
    if not rounds_in_history(movement):
        return list(movement.entrants)
    to_come = [s for s in movement.seatings if s.round > movement.history]
    seated = {pair for seating in to_come for pair in units_at(movement, seating)}
    # A section that has finished is still there.
    playing = {pair.section for pair in seated}
    return [
        each
        for each in movement.entrants
        if each.section not in playing
        or each.sits_out_the_rest
        or seated.intersection(units_of(movement, each))
    ]


def units_still_here(movement: Movement) -> list[Unit]:
    """Return the units of the entrants who have not left."""
    return [pair for each in entrants_still_here(movement) for pair in units_of(movement, each)]


def timetable_of(movement: Movement) -> list[Slot]:
    """Return the rounds and breaks by the movement's clock, which starts again in each session."""
    lengths = round_lengths(movement)
    sessions = ({n: lengths[n - 1] for n in each} for each in session_rounds(movement).values())
    return [slot for each in sessions for slot in movement.clock.timetable(each, movement.breaks)]
