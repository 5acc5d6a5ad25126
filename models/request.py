"""What a director asks for, and how hard to look for it."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from movesmith.models.entry_list import EntryList, Listed, Sheet
from movesmith.models.errors import InputError, place
from movesmith.models.event import Event, OddTeam
from movesmith.models.limits import (
    BOARDS,
    EVENT,
    FIELD,
    ROOM,
    Limit,
    Limits,
    breaks_of,
    clock_of,
    limits_of,
    limits_to_save,
    require_needs,
    require_start,
    wishes_as_limits,
    wishes_of,
)
from movesmith.models.maximums import MOST_LATE
from movesmith.models.messages import Either, Mention, say
from movesmith.models.options import (
    Choice,
    Files,
    Halves,
    Number,
    Option,
    OptionType,
    Tick,
    Whole,
    default_of,
    mentions,
    options_given,
    require_options,
)
from movesmith.models.shape import EIGHTS, INDIVIDUAL, PAIRS, TEAMS, Kind, Shape, shape_for
from movesmith.models.wishes import Who, Wish
from movesmith.models.words import count

Progress = Callable[[str], None]  # told what a search is doing
PIVOT_STANZAS = 3
_FOR_TEAMS = "odd_team", "team_size", "pivot", "head_to_head"
TURNOUT, MOVEMENT, SEARCH = "The turnout", "The movement", "The search"
TURNOUTS = (TEAMS.plural, PAIRS.plural, "tables", INDIVIDUAL.plural)  # the options that give one


def _turnout(shape: Shape, help: str) -> Option:
    takes = Whole("N", shape.turnouts[0], shape.turnouts[-1])
    return Option(takes, TURNOUT, f"Number of {shape.plural}", help)


@dataclass(frozen=True, kw_only=True)
class Request(Limits):
    """A request has the turnout, the limits, and what the director prefers."""

    # fmt: off
    teams: int | None = _turnout(TEAMS, "The number of teams.").field()
    pairs: int | None = _turnout(PAIRS, "Or the number of pairs.").field()
    tables: float | None = Option(
        Halves("T", PAIRS.turnouts[0] / 2, PAIRS.turnouts[-1] / 2), TURNOUT, "Number of tables",
        "Or pairs, counted in tables: 7.5 is 15 pairs.",
    ).field()
    players: int | None = _turnout(INDIVIDUAL, "Or the players in an individual.").field()
    entrants: str | os.PathLike[str] | EntryList | Sequence[str | Listed] | None = Option(
        Sheet("FILE"), TURNOUT, "Entrants",
        "A sheet of names, with any of strength, side and stationary. It can give the turnout.",
    ).field()
    may_join: int | None = Option(
        Whole("N", high=MOST_LATE), FIELD, "Number who may still come",
        "Prefer a movement that can take N late entrants, and print what to do if they come.",
    ).field()
    movement: str | None = Limit(
        OptionType("NAME"), MOVEMENT, "Kind of movement",
        "Only this family; see `movesmith catalogue`.",
        phrase=lambda family, _: f"the {family} family",
    ).field()
    winners: int | None = Limit(
        Choice({None: "Not given", 1: "One", 2: "Two: one NS and one EW"}), MOVEMENT, "Winners",
        "Pairs: one field, or NS and EW apart.", "Pairs only",
        phrase=lambda winners, _: count(winners, "winner"),
    ).field()
    prefer: Literal["simple", "fair"] = Option(
        Choice({"simple": "Being simple to run", "fair": "Being fair"}), MOVEMENT,
        "What matters more", "What ranks first among movements that fit.",
    ).field("simple")
    library: Sequence[str | os.PathLike[str]] = Option(
        Files("FILE"), MOVEMENT, "Library", "The club's own movements, to choose from too.",
    ).field(())
    pre_dealt: bool = Option(
        Tick(), BOARDS, "The boards come dealt", "The boards come dealt, so there is no round 0.",
    ).field(False)
    odd_team: OddTeam | None = Limit(
        Choice({None: "No bye or triangle", "bye": "A bye", "triangle": "A triangle"}), EVENT,
        "With an odd team", "Teams: what to do where an odd number leaves one over.",
        phrase=lambda way, _: f"a {way}",
    ).field()
    team_size: int | None = Option(
        Choice({None: "Not given", 4: "Four", 8: "Eight"}), EVENT, "Players in a team",
        "Players in a team.", usual=4,
    ).field()
    pivot: bool = Option(
        Tick(), EVENT, "Pivot teams", "Teams: three stanzas, with new partners in each.",
    ).field(False)
    crossover: bool = Option(
        Tick(), EVENT, "Pairs change sections",
        "With sections and sessions: lines change sections, so that the event is one field.",
    ).field(False)
    move_markers: bool = Option(
        Tick(), ROOM, "Table numbers may go on any table",
        "Put the table numbers on whichever of the room's tables make the distances shortest.",
    ).field(False)
    # fmt: on

    def __post_init__(self) -> None:
        turnouts = sum(getattr(self, name) is not None for name in TURNOUTS)
        if turnouts > 1 or (turnouts == 0 and self.entrants is None):
            how = Either(
                "with one of --teams, --pairs, --tables and --players, as in --teams 12",
                "in teams, in pairs, in tables or in players",
            )
            raise InputError(say("give the turnout {}.", how))
        super().__post_init__()
        require_start(self)
        if turnouts == 0:
            if not isinstance(self.entrants, EntryList):
                return  # `design` reads the file, and makes the request again with its rows
            _take_turnout(self, self.entrants)
        if self.tables is not None:  # only another way to give the pairs
            object.__setattr__(self, "pairs", round(self.tables * PAIRS.per_table))
            object.__setattr__(self, "tables", None)
        shape, sections = shape_asked(self), self.sections or 1
        if self.winners and not (shape.matchpointed and shape.winners == self.winners):
            raise InputError(say("{winners} is for pairs only: leave it out for {}.", shape.plural))
        require_needs(self)
        if self.move_markers and self.room is None:
            raise InputError(say("{move_markers} needs a room: add {room}."))
        _require_one_kind_of_event(self)
        if self.odd_team is None and _is_a_season_with_byes(self):
            object.__setattr__(self, "odd_team", "bye")
        if isinstance(self.entrants, EntryList):
            _require_a_suitable_list(self, self.entrants)
        if wishes_of(self):
            object.__setattr__(self, "winners", _winners_implied(self))
            _require_entrants(self)
        fewest = smallest_section(shape)
        if sections > 1 and turnout(self) < sections * fewest:
            template = "{sections} leaves a section with under {} {}: use fewer sections."
            raise InputError(say(template, fewest, shape.plural, sections=sections))
        if sections > (self.copies or 1):
            template = "each section needs its own copy of the boards: add {}."
            raise InputError(say(template, Mention("copies", str(sections))))

    @cached_property
    def event(self) -> Event:
        """This is the event that is asked for. Its entrants are numbered by the movement."""
        shape, sessions = shape_asked(self), self.sessions or 1
        at_once = self.head_to_head or self.barometer or turnout(self) == 2
        return Event(
            kind=shape.kind,
            winners=shape.winners,
            team_size=self.team_size or 4,
            sessions=sessions,
            meetings=self.meetings or (PIVOT_STANZAS * sessions if self.pivot else 1),
            odd_team=self.odd_team,
            head_to_head=at_once and shape.has_matches,
            barometer=self.barometer,
            pivot=self.pivot,
            crossover=self.crossover,
            may_join=self.may_join or 0,
            pre_dealt=self.pre_dealt and shape.home_tables,
            clock=clock_of(self),
            limits=limits_to_save(self),
        )


def entry_list_of(request: Request) -> EntryList | None:
    """Return the request's entry list, if it has one that has been read."""
    return request.entrants if isinstance(request.entrants, EntryList) else None


def sides_of(request: Request) -> dict[str, int]:
    """Return the size of each side, if the event is a match between clubs or counties."""
    return request.entrants.sides if isinstance(request.entrants, EntryList) else {}


def _take_turnout(request: Request, entries: EntryList) -> None:
    """Set the turnout from the list. Its rows are pairs, unless it or an option says otherwise."""
    kind = entries.kind or "pairs"
    if not mentions(request).keys().isdisjoint(_FOR_TEAMS):
        kind = "teams"
    shape, listed = shape_for(kind), len(entries.rows)
    if listed not in shape.turnouts:
        template = "{entrants} lists {}, and a movement is for {} to {}. Check the list."
        raise InputError(
            say(template, count(listed, shape.entrant), shape.turnouts[0], shape.turnouts[-1])
        )
    object.__setattr__(request, shape.plural, listed)


def _require_a_suitable_list(request: Request, entries: EntryList) -> None:
    shape = shape_asked(request)
    with place(entries.source or Mention("entrants")):
        entries.require_room(turnout(request), shape.plural)
        if not entries.sides:
            return
        if len(entries.rows) < turnout(request):
            raise InputError(
                f"it gives sides for {len(entries.rows)} of {turnout(request)} {shape.plural}. "
                "List them all, or correct the turnout."
            )
        if shape.changes_partners:
            raise InputError("players in an individual have no sides. Remove that column.")
        if request.crossover:
            raise InputError(say("sides are kept apart in each section. Leave out {crossover}."))
        if request.winners == 2:
            template = "each side sits both NS and EW, so there is one field. Leave out {winners}."
            raise InputError(say(template))


def smallest_section(shape: Shape) -> int:
    """Return the fewest entrants that a section may have."""
    return max(shape.turnouts[0], 3)


def _is_a_season_with_byes(request: Request) -> bool:
    """Say whether an odd number of teams have just the sessions for a league, with a bye in each.

    There are too many sessions for anything else, so the byes need not be asked for.
    """
    teams = request.teams or 0
    is_one_field = (request.sections or 1) == 1 and not request.pivot
    is_a_season = request.sessions == teams * (request.meetings or 1)
    return teams % 2 == 1 and is_one_field and is_a_season and request.team_size != 8


def _require_one_kind_of_event(request: Request) -> None:
    """Refuse options that make no sense for this turnout, or that the game does not combine."""
    typed, shape = mentions(request), shape_asked(request)
    for name in _FOR_TEAMS:
        if name in typed and not shape.has_matches:
            template = "{} is for teams only: leave it out for {}."
            raise InputError(say(template, typed[name], shape.plural))
    if shape.changes_partners and (request.meetings or 1) > 1:
        template = "{} is for pairs and teams: players may always meet again, so leave it out."
        raise InputError(say(template, typed["meetings"]))
    if request.pivot and request.team_size == 8:
        template = "{} does not go with {}: a pivot is for four players."
        raise InputError(say(template, typed["pivot"], typed["team_size"]))
    if request.odd_team == "triangle" and request.barometer:
        template = (
            "{} does not go with {}: a triangle plays other boards than the rest. A bye would do."
        )
        raise InputError(say(template, typed["odd_team"], typed["barometer"]))

    sessions = request.sessions or 1
    if request.crossover and min(sessions, request.sections or 1) == 1:
        raise InputError(say("{crossover} needs at least 2 {sections} and at least 2 {sessions}."))
    if request.crossover and not request.pairs:
        template = "{crossover} moves lines of pairs between sections: leave it out for {}."
        raise InputError(say(template, shape.plural))
    if request.pivot and len(breaks_of(request)) not in (0, 2 * sessions):
        template = "{pivot} has two breaks in a session: name them all in {break_after}, or none."
        raise InputError(say(template))
    parts = sessions * PIVOT_STANZAS if request.pivot else sessions
    if request.rounds and request.rounds < parts:
        template = "{} takes at least {} rounds, and {rounds} counts them all: give more."
        raise InputError(say(template, typed["pivot" if request.pivot else "sessions"], parts))


def is_derived(request: Request) -> bool:
    """Say whether the event is built from a simpler one, and is not one plain session.

    In a plain session the boards go round, nobody meets twice, and no team is left over.
    """
    event = request.event
    # With sections, one of them may be odd though the whole field is not.
    has_odd_team = event.odd_team and (turnout(request) % 2 or request.sections)
    return bool(
        event.sessions > 1
        or event.meetings > 1
        or event.team_size > 4
        or event.head_to_head
        or event.barometer
        or event.pivot
        or has_odd_team
        or sides_of(request)
    )


def tables_in_play(request: Request) -> int:
    """Return the fewest tables that are in play in any round."""
    event, entrants = request.event, turnout(request)
    if sides := sides_of(request):  # the largest side may have more than all its opponents
        entrants = min(entrants, 2 * (entrants - max(sides.values())))
    if not event.shape.has_matches:
        return entrants // event.shape.per_table
    if event.odd_team == "bye":
        entrants -= entrants % 2
    return entrants * event.team_size // 4


def _named(request: Request) -> list[tuple[Wish, Who]]:
    """Return everybody whom a wish names, each with that wish."""
    return [(wish, who) for wish in wishes_of(request) for who in wish.who]


def _winners_implied(request: Request) -> int | None:
    """Return the winners that the wishes imply, since only two-winner pairs have a direction."""
    shape = shape_asked(request)
    _, first_named = _named(request)[0]
    winners = request.winners or (2 if first_named.line else 1)
    for wish, who in _named(request):
        if not shape.matchpointed and who.line and (who.line, wish.kind) != ("NS", "stay"):
            way_out = "name a team by its number alone. Its NS pair is the one that can stay"
        elif shape.changes_partners and who.line:
            way_out = "name a player by number alone"
        elif shape.matchpointed and bool(who.line) != (winners == 2):
            way_out = (
                "with two winners, name every pair with its direction, as in NS3"
                if winners == 2
                else "with one winner, name every pair by its number alone"
            )
        else:
            continue
        raise InputError(say("{}: {}.", wish.mention(), way_out))
    return winners if shape.matchpointed else None


def _require_entrants(request: Request) -> None:
    """Refuse a wish that names a section, an entrant or a table that there cannot be."""
    shape, sections = shape_asked(request), request.sections or 1
    largest = turnout(request) - (sections - 1) * smallest_section(shape)
    if request.crossover:  # whose numbers run through all the sections
        largest = turnout(request)
    tables = (EIGHTS if request.team_size == 8 else shape).tables_for(largest)
    highest = tables if shape.winners == 2 else largest
    last_numbers: set[tuple[int, str]] = set()  # the sections and lines in which it is named
    for wish, who in _named(request):
        if who.number == highest:
            last_numbers.add((who.section, who.line))
        # With a half table, only one of the two lines can have the highest number.
        in_both_lines = {(who.section, "NS"), (who.section, "EW")} <= last_numbers
        if request.crossover and who.section > 1:
            what = say("with {crossover} each pair has one number, so leave out the section")
        elif who.section > sections:
            what = say("there is no section {}. Check it, or give {sections}", who.section)
        elif who.number > highest or (in_both_lines and largest % 2):
            template = "with {} {}, there is no {}. Check the number"
            what = say(template, turnout(request), shape.plural, who.named(shape.entrant))
        elif wish.table > tables:
            what = say("there are at most {}. Check the number", count(tables, "table"))
        else:
            continue
        raise InputError(say("{}: {}.", wish.mention(), what))


REQUEST_LIMITS = limits_of(Request)


def kind_of(request: Request) -> Kind:
    if request.teams is not None:
        return "teams"
    return "pairs" if request.pairs is not None else "individual"


def shape_asked(request: Request) -> Shape:
    """Return the shape of the kind that is asked for, before any teams of eight or rematches."""
    return shape_for(kind_of(request), request.winners)


def turnout(request: Request) -> int:
    """Return the number of entrants."""
    return request.teams or request.pairs or request.players or 0


def with_usual_limits(request: Request) -> Request:
    """Return the request with the values that apply where the director gives none."""
    unasked = {name: each.usual for name, each in REQUEST_LIMITS.items() if each.assumed}
    return replace(request, **{n: v for n, v in unasked.items() if getattr(request, n) is None})


@dataclass(frozen=True)
class SearchOptions:
    """These options say where to look for a movement, and how hard."""

    # fmt: off
    source: Literal["any", "catalogue", "search"] = Option(
        Choice({"any": "Everywhere", "catalogue": "Known movements", "search": "New movements"}),
        SEARCH, "Where to look", "Where `design` looks; `any` is the catalogue, then search.",
    ).field("any")
    time_limit: float = Option(
        Number("SECONDS", above=True), SEARCH, "Time limit", "When to stop searching.",
        "In seconds; usually 60",
    ).field(60)
    seed: int = Option(
        Whole("N", 0, 2**31 - 1), SEARCH, "Search number", "Varies the search.",
        "Another number varies the search",
    ).field(0)
    workers: int | None = Option(
        Whole("N", high=256), SEARCH, "Cores",
        "Cores to search on; with 1, a seed repeats exactly.", usual="all",
    ).field()
    # fmt: on

    def __post_init__(self) -> None:
        require_options(self)


def parse_played_boards(texts: Iterable[str]) -> dict[tuple[int, ...], tuple[int, int]]:
    """Turn texts such as '2:5:7-8', or '1:2:5:7-8' with a section, into what `replan` takes."""
    actual = {}
    for text in texts:
        plain = text.replace(" ", "").replace("\N{EN DASH}", "-")
        match = re.fullmatch(r"((?:\d{1,4}:){2,3})(\d{1,4})(?:-(\d{1,4}))?", plain)  # 2:5:7-8
        if not match:
            typed = f"must be like 2:5:7-8, not {text!r:.40}"
            form = Either(typed, "needs a round, a table, and boards such as 7-8, in each row")
            raise InputError(say("{played_boards} {}.", form))
        spot = tuple(map(int, match[1].split(":")[:-1]))
        actual[spot] = int(match[2]), int(match[3] or match[2])
    return actual


def parse_sat(texts: Iterable[str]) -> dict[tuple[int, ...], tuple[int | str, ...]]:
    """Turn texts such as '2:5:5:7', or '1:2:5:5:7' with a section, into what `replan` takes.

    An individual has four numbers after the table, in place of two. A pair who sat in the other
    line are given with their own, as in '2:5:EW7:NS5'.
    """
    seated: dict[tuple[int, ...], tuple[int | str, ...]] = {}
    for text in texts:
        plain = text.replace(" ", "").upper()
        if not re.fullmatch(r"(\d{1,4}:){2,5}(NS|EW)?\d{1,4}:(NS|EW)?\d{1,4}", plain):  # 2:5:5:EW7
            typed = f"must be ROUND:TABLE:NS:EW, like 2:5:5:7 or 2:5:EW7:NS5, not {text!r:.40}"
            form = Either(typed, "needs a round, a table, and a number for each seat, in each row")
            raise InputError(say("{sat} {}.", form))
        parts = plain.split(":")
        before_the_seats = 3 if len(parts) % 2 else 2
        spot = tuple(map(int, parts[:before_the_seats]))
        seats = tuple(int(each) if each.isdigit() else each for each in parts[before_the_seats:])
        if seated.setdefault(spot, seats) != seats:
            template = "{sat} is given twice for round {}, table {}. Leave one out."
            raise InputError(say(template, *spot[-2:]))
    return seated


Demand = str | Wish  # a limit's name, or one wish


def demands_of(request: Request) -> list[Demand]:
    """Return the limits and wishes that are given, and could be blamed for a refusal."""
    names = (n for n in options_given(request) if n in REQUEST_LIMITS and REQUEST_LIMITS[n].phrase)
    return [*names, *wishes_of(request)]


def without_demands(request: Request, demands: Collection[Demand]) -> Request | None:
    """Return the request without those demands, or None if it then makes no sense."""
    wishes = wishes_as_limits(each for each in wishes_of(request) if each not in demands)
    return with_limits(request, wishes | {each: None for each in demands if isinstance(each, str)})


def with_limits(request: Request, values: Mapping[str, Any]) -> Request | None:
    """Return the request with those values, or None if it then makes no sense.

    A value of None gives that limit up.
    """
    gone = {name: default_of(Request, name) for name, value in values.items() if value is None}
    try:
        return replace(request, **{**values, **gone})
    except InputError:
        return None
