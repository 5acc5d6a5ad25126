"""A movement: who plays whom, where, on which boards. Whatever follows from that is derived."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache, wraps
from itertools import pairwise, product
from operator import attrgetter
from typing import Any, Literal, TypeVar, cast

from movesmith.models.clock import Clock, Slot
from movesmith.models.errors import InputError, require_whole
from movesmith.models.shape import (
    DIRECTIONS,
    EIGHTS,
    KINDS,
    Direction,
    Kind,
    Player,
    Unit,
    shape_for,
    shape_of,
)
from movesmith.models.words import listed

Derived = TypeVar("Derived")

HIGHEST_NUMBER = 999  # of a table, a pair or a board
HIGHEST_ROUND = 200
LONGEST_ROUND = 64  # in boards
MOST_MEETINGS = 99
A_SESSION = HIGHEST_NUMBER + 1  # added to the number of a deal for each session before its own
OddTeam = Literal["bye", "triangle"]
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
    """One table in one round. Everything counts from 1."""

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
        for name in ("south", "west") if self.south or self.west else ():
            require_whole(name, getattr(self, name), 1, HIGHEST_NUMBER)
        if self.part or self.ns_pair or self.ew_pair:
            require_whole("part", self.part, 0, 2)
        for name in ("ns_pair", "ew_pair") if self.ns_pair or self.ew_pair else ():
            require_whole(name, getattr(self, name), 1, EIGHTS.units)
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


def numbers_at(seating: Seating) -> tuple[int, ...]:
    """In the order of the shape's seats."""
    if seating.south:
        return seating.ns, seating.south, seating.ew, seating.west
    return seating.ns, seating.ew


def seats_taken(numbers: Iterable[int]) -> dict[str, Any]:
    """The way back from `numbers_at`, as a seating's fields."""
    taken = tuple(numbers)
    return dict(
        zip(("ns", "south", "ew", "west") if taken[2:] else ("ns", "ew"), taken, strict=True)
    )


def reseated(seating: Seating, numbers: Iterable[int]) -> Seating:
    return replace(seating, **seats_taken(numbers))


def opponents_at(seating: Seating) -> Iterable[tuple[int, int]]:
    """One who sits NS, and one who sits EW."""
    if seating.south:
        return product((seating.ns, seating.south), (seating.ew, seating.west))
    return [(seating.ns, seating.ew)]


def deals_of(seating: Seating) -> range:
    """Its boards, numbered so that no two sessions have one in common."""
    before = (seating.session - 1) * A_SESSION
    return range(before + seating.first_board, before + seating.last_board + 1)


_IN_ORDER = attrgetter(*(each.name for each in fields(Seating)))  # as they compare, but quicker


@dataclass(frozen=True, order=True, kw_only=True)
class Placement:
    """A set that the director puts on a table for round 0."""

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
class Entrant:
    """A team, a pair or a player. Only pairs in a two-winner game have a direction."""

    section: int = 1
    number: int
    direction: Direction | None = None
    name: str = ""

    def __post_init__(self) -> None:
        for name in ("section", "number"):
            require_whole(name, getattr(self, name), 1, HIGHEST_NUMBER)


@dataclass(frozen=True, kw_only=True)
class Position:
    """Where a table stands in the room."""

    section: int = 1
    table: int
    x: float
    y: float


@dataclass(frozen=True, kw_only=True)
class Finding:
    """Something wrong or doubtful, under the name of its rule, and where it is."""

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


@dataclass(frozen=True, kw_only=True)
class Swiss:
    """What a Swiss must remember from one draw to the next."""

    boards_per_round: int
    odd_team: OddTeam = "bye"
    rounds: int | None = None  # that are planned
    copies: int | None = None  # if not one for each match
    max_boards: int | None = None  # after which the boards are dealt again
    withdrawn: tuple[tuple[int, int], ...] = ()  # each team, with its last round
    totals: tuple[tuple[int, float], ...] = ()  # each team's, from which the last round was drawn


# The remarks of a repaired or re-planned movement: what changed, and the title of each card that
# is new, or is to be taken back.
REVISED, NEW_CARD, OLD_CARD = "revised", "new-card", "old-card"


@dataclass(frozen=True, kw_only=True)
class Movement:
    """A schedule, right or wrong: `verify` says which."""

    name: str = ""
    family: str | None = None
    kind: Kind
    winners: int = 1
    entrants: tuple[Entrant, ...] = ()  # when not given, everybody who has a seat
    seatings: tuple[Seating, ...] = field(repr=False)
    breaks: tuple[int, ...] = ()  # the rounds after which there is a score break
    set_out: tuple[Placement, ...] = field(default=(), repr=False)
    room: tuple[Position, ...] = field(default=(), repr=False)
    history: int = 0  # how many rounds had been played when the rest was planned
    clock: Clock = field(default=Clock(), repr=False)
    pre_dealt: bool = False  # so that teams need no round 0
    meetings: int = 1  # how often two pairs are meant to meet, at most
    pivot: bool = False  # team-mates change partners at each of two score breaks
    swiss: Swiss | None = field(default=None, repr=False)
    # What the reader assumed or found amiss in the source, which the schedule cannot show.
    remarks: tuple[Finding, ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"kind must be {listed(KINDS, 'or')}, not {self.kind!r:.40}.")
        if self.winners != 1 and (shape := shape_for(self.kind, 2)).winners == 1:
            raise InputError(
                f"winners is for pairs only: {shape.plural} have 1, not {self.winners!r:.40}."
            )
        require_whole("winners", self.winners, 1, 2)
        if not self.seatings:
            raise InputError("a movement needs at least one seating.")
        object.__setattr__(self, "seatings", tuple(sorted(self.seatings, key=_IN_ORDER)))
        require_whole("meetings", self.meetings, 1, MOST_MEETINGS)
        self._require_one_event()
        object.__setattr__(self, "breaks", tuple(sorted(set(self.breaks))))
        object.__setattr__(self, "entrants", self._with_everybody_seated())
        require_whole("history", self.history, 0, self.rounds)
        for after in self.breaks:
            require_whole("the round before a break", after, 1, self.rounds)

    @property
    def rounds(self) -> int:
        return self.seatings[-1].round

    @property
    def sessions(self) -> int:
        return self.seatings[-1].session

    @cached_property
    def team_size(self) -> int:
        """In players. Pairs count as 4, the usual."""
        return 8 if self.seatings[0].ns_pair else 4

    @cached_property
    def tables(self) -> int:
        """The highest table number."""
        return max(seating.table for seating in self.seatings)

    @cached_property
    def _by_round(self) -> dict[int, list[Seating]]:
        rounds = defaultdict(list)
        for seating in self.seatings:
            rounds[seating.round].append(seating)
        return rounds

    def in_round(self, number: int) -> tuple[Seating, ...]:
        """A round's seatings, by table."""
        return tuple(self._by_round.get(number, ()))

    def _require_one_event(self) -> None:
        of_players = shape_for(self.kind).changes_partners
        if odd := next((s for s in self.seatings if bool(s.south) != of_players), None):
            has, way_out = (
                ("two pairs", "An individual needs a north, south, east and west at each")
                if of_players
                else ("four players", "Read it as an individual")
            )
            raise InputError(f"round {odd.round}, table {odd.table} has {has}. {way_out}.")
        if of_players and any(each.part for each in self.seatings):
            raise InputError("part is for a triangle of teams. Leave it out for an individual.")
        if (self.pivot or self.team_size > 4) and not shape_for(self.kind).has_matches:
            raise InputError("pivot, ns_pair and ew_pair are for teams. Leave them out for pairs.")
        if len({each.ns_pair > 0 for each in self.seatings}) > 1:
            bare = next(each for each in self.seatings if not each.ns_pair)
            raise InputError(
                f"round {bare.round}, table {bare.table} has no ns_pair and ew_pair, as others "
                "have. Give them for every seating, or for none."
            )
        times = sorted({(each.session, each.round) for each in self.seatings})
        for (session, number), (later, following) in pairwise([(1, 0), *times]):
            if following <= number:
                raise InputError(
                    f"session {later} has round {following}, but session {session} goes on to "
                    f"round {number}. Number the rounds through the whole event."
                )

    def _with_everybody_seated(self) -> tuple[Entrant, ...]:
        given = {(each.section, each.direction, each.number): each for each in self.entrants}
        seated = {
            (seating.section, direction if self.winners == 2 else None, number)
            for seating in self.seatings
            for direction, number in zip(2 * DIRECTIONS, numbers_at(seating), strict=False)
        }
        for section, direction, number in seated - given.keys():
            given[section, direction, number] = Entrant(
                section=section, direction=direction, number=number
            )
        return tuple(
            sorted(given.values(), key=lambda e: (e.section, e.direction == "EW", e.number))
        )


def derived(work: Callable[[Movement], Derived]) -> Callable[[Movement], Derived]:
    """Work something out once for each movement, which never changes. Callers must not alter it."""

    @wraps(work)
    def once(movement: Movement) -> Derived:
        known = movement.__dict__
        if (key := f"_{work.__name__}") not in known:
            known[key] = work(movement)
        return cast("Derived", known[key])

    return once


@derived
def round_lengths(movement: Movement) -> list[int]:
    """In boards, at each round's longest table."""
    rounds = map(movement.in_round, range(1, movement.rounds + 1))
    return [max(map(round_length, seatings), default=0) for seatings in rounds]


def round_length(seating: Seating) -> int:
    return len(seating.boards) * (2 if seating.part else 1)


@derived
def moments(movement: Movement) -> list[tuple[Seating, ...]]:
    """The seatings that are in play together: a round, or either half of one with a triangle."""
    found = []
    for seatings in map(movement.in_round, range(1, movement.rounds + 1)):
        parts = (1, 2) if any(each.part for each in seatings) else ()
        halves = [tuple(each for each in seatings if each.part in (0, part)) for part in parts]
        found += halves or [seatings]
    return found


@derived
def session_rounds(movement: Movement) -> dict[int, range]:
    lasts = {each.session: each.round for each in movement.seatings}
    ends = pairwise([0, *lasts.values()])
    return {n: range(before + 1, last + 1) for n, (before, last) in zip(lasts, ends, strict=True)}


@derived
def triangles(movement: Movement) -> dict[int, list[int]]:
    """The tables, in each round that has one."""
    found = defaultdict(set)
    for each in (each for each in movement.seatings if each.part):
        found[each.round].add(each.table)
    return {number: sorted(tables) for number, tables in found.items()}


def has_sections(movement: Movement) -> bool:
    return movement.entrants[-1].section > 1


def rounds_behind(movement: Movement) -> int:
    """Those that are history while others remain. A finished evening is described whole."""
    return movement.history % movement.rounds


def units_at(movement: Movement, seating: Seating) -> tuple[Unit, ...]:
    """Who sits in each of the shape's seats."""
    if seating.south:
        return tuple(Player(seating.section, "", each) for each in numbers_at(seating))
    ns, ew = shape_of(movement).lines
    return (
        _pair(seating.section, ns, seating.ns, seating.ns_pair),
        _pair(seating.section, ew, seating.ew, seating.ew_pair),
    )


_pair = lru_cache(maxsize=4096)(Unit)  # the checker asks for the same few, over and over


def pairs_at(movement: Movement, seating: Seating) -> tuple[Unit, Unit]:
    """NS and EW, in any event but an individual."""
    ns, ew = units_at(movement, seating)
    return ns, ew


def units_of(movement: Movement, entrant: Entrant) -> list[Unit]:
    shape = shape_of(movement)
    if shape.changes_partners:
        return [Player(entrant.section, "", entrant.number)]
    if shape.units > len(shape.lines):
        return [Unit(entrant.section, "", entrant.number, n + 1) for n in range(shape.units)]
    lines = shape.lines if shape.units > 1 else (entrant.direction or "",)
    return [Unit(entrant.section, line, entrant.number) for line in lines]


def entrant_key(movement: Movement, entrant: Entrant) -> str:
    """As --leave takes it: '7', 'NS3' or '2:7'."""
    section = f"{entrant.section}:" if has_sections(movement) else ""
    return f"{section}{entrant.direction or ''}{entrant.number}"


def entrant_name(movement: Movement, entrant: Entrant) -> str:
    """'team 7', 'NS 3' or 'section 2 pair 7'."""
    noun = entrant.direction or shape_of(movement).entrant
    section = f"section {entrant.section} " if has_sections(movement) else ""
    return f"{section}{noun} {entrant.number}"


@derived
def itineraries(movement: Movement) -> dict[Unit, list[Seating]]:
    """Each pair's seatings in order of play, NS pairs first."""
    seats: dict[Unit, list[Seating]] = {
        pair: [] for entrant in movement.entrants for pair in units_of(movement, entrant)
    }
    for seating in movement.seatings:
        for pair in set(units_at(movement, seating)):
            seats.setdefault(pair, []).append(seating)
    return dict(sorted(seats.items(), key=lambda item: item[0].line == "EW"))


def stationary_pairs(movement: Movement) -> dict[Unit, list[Seating]]:
    """The itineraries of those who never change table."""
    routes = itineraries(movement).items()
    return {pair: route for pair, route in routes if len({each.table for each in route}) == 1}


@derived
def still_here(movement: Movement) -> list[Entrant]:
    """Whoever has no seat after an earlier re-plan left then."""
    if not rounds_behind(movement):
        return list(movement.entrants)
    to_come = [s for s in movement.seatings if s.round > movement.history]
    seated = {pair for seating in to_come for pair in units_at(movement, seating)}
    # A section that has finished is still there.
    playing = {pair.section for pair in seated}
    return [
        each
        for each in movement.entrants
        if each.section not in playing or seated.intersection(units_of(movement, each))
    ]


def units_here(movement: Movement) -> list[Unit]:
    return [pair for each in still_here(movement) for pair in units_of(movement, each)]


def slots_of(movement: Movement) -> list[Slot]:
    """Its rounds and breaks, by its own clock, which starts again in each session."""
    lengths = round_lengths(movement)
    sessions = ({n: lengths[n - 1] for n in each} for each in session_rounds(movement).values())
    return [slot for each in sessions for slot in movement.clock.timetable(each, movement.breaks)]
