"""The limits that a director may set, each declared once.

Each also has a check, in check/limits.py, and an encoding, in solver/cpsat/model/limits/.
"""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from movesmith.models import relaxations
from movesmith.models.clock import (
    DAY,
    LONGEST_SESSION,
    USUAL_BREAK,
    USUAL_PACE,
    Clock,
    minute_of,
    start_and_length,
)
from movesmith.models.errors import InputError
from movesmith.models.maximums import HIGHEST_NUMBER, HIGHEST_ROUND, LONGEST_ROUND, MOST_MEETINGS
from movesmith.models.messages import Mention, say
from movesmith.models.options import (
    Number,
    Option,
    OptionType,
    Tick,
    Whole,
    mentions,
    options_given,
    options_of,
    require_options,
    values_in,
)
from movesmith.models.wishes import Wish, Wishes, parse_wish
from movesmith.models.words import count, distance, listed, numbered, times

USUAL_BOX = 36
MOST_COPIES, MOST_SECTIONS = 60, 10  # a copy for each table of the largest field
EVENING, BOARDS, FIELD, ROOM = "The evening", "The boards", "The field", "The room"
EVENT, WISHES = "The kind of event", "Wishes"
MOST_SESSIONS = 60
LAYOUTS = "line, circle, horseshoe, grid:RxC or at:X,Y/X,Y/..."


@dataclass(frozen=True, eq=False, kw_only=True)
class Limit(Option):
    """A limit is an option that a movement can break, and so can be blamed for a refusal."""

    # This is given its value and all the limits. One with no phrase is never blamed, nor relaxed.
    phrase: Callable[[Any, Any], str] | None
    relax: Callable[[Any, relaxations.StepSizes], relaxations.Ladders] = relaxations.give_up
    reluctance: int = 9  # the lowest is relaxed first
    # Where a usual value applies unasked: how to own up to it, and the value that limits nothing.
    assumed: str = ""
    loosest: int | None = None
    needs: tuple[str, str] | None = None  # what it makes no sense without, and that option
    qualifies: str = ""  # a rule or another limit, whose check and encoding serve for this one
    divided: bool = False  # among the sections, which have so much in all
    of_boards: bool = False  # it matters which copy of the boards is where
    whole_evening: bool = False  # met by laying the evening out, and not seating by seating


def _distance(label: str, help: str, hint: str, phrase: str, of_boards: bool = True) -> Any:
    return Limit(
        Number("D"), ROOM, label, help, hint,
        phrase=lambda far, _: phrase.format(distance(far)),
        relax=relaxations.further, reluctance=0, needs=("a room", "room"), of_boards=of_boards,
    ).field()  # fmt: skip


def _wishes(form: str, like: str, label: str, help: str) -> Any:
    """Declare a kind of wish. Each wish is blamed, put into words and given up by itself."""
    hint = f"Such as {like}; a space between several"
    return Limit(Wishes(form, like), WISHES, label, help, hint, phrase=None).field(())


@dataclass(frozen=True, kw_only=True)
class Limits:
    """These are limits on a movement, named as on the command line. None means "not given"."""

    # fmt: off
    rounds: int | None = Limit(
        Whole("R", high=HIGHEST_ROUND), EVENING, "Rounds", "The number of rounds.",
        phrase=lambda rounds, _: count(rounds, "round"),
        relax=relaxations.fewer_or_more, whole_evening=True,
    ).field()
    boards: int | tuple[int, int] | None = Limit(
        Whole("A[-B]", most=2, between="-", like="24 or 22-28"), EVENING, "Boards to play",
        "Boards that each pair plays.", "Such as 24, or 22-28", usual="22-28",
        phrase=lambda _, limits: f"{mentions(limits)['boards'].value} boards each",
        relax=relaxations.wider, whole_evening=True,
    ).field()
    start: str | None = Option(
        OptionType("HH:MM"), EVENING, "Start", "When play starts.",
        "Such as 19:15, or 7:15pm",
    ).field()
    finish: str | None = Limit(
        OptionType("HH:MM"), EVENING, "Finish", "When play must end, in place of --boards.",
        "With a start, in place of boards to play",
        phrase=lambda finish, limits: f"play from {limits.start} to {finish}",
        whole_evening=True,
    ).field()
    minutes_per_board: float | None = Option(
        Number("M", 1, LONGEST_SESSION), EVENING, "Minutes a board", "The pace, moves included.",
        usual=f"{USUAL_PACE}, and more in short rounds",
    ).field()
    boards_per_round: int | tuple[int, int] | None = Limit(
        Whole("K[,K]", high=LONGEST_ROUND, most=2, like="2 or 3,2"), EVENING, "Boards a round",
        "Boards in a round; 3,2 is 3 before the break and 2 after it.",
        "Such as 2; or 3,2 for 3 before the break and 2 after",
        phrase=lambda _, limits: f"rounds of {listed(lengths_of(limits), 'then')}",
        relax=relaxations.fewer_or_more, whole_evening=True,
    ).field()
    max_boards: int | None = Limit(
        Whole("M"), BOARDS, "Boards in the box", "The highest board number in the box.",
        usual=USUAL_BOX, assumed=f"the box holds {USUAL_BOX} boards", loosest=HIGHEST_NUMBER,
        phrase=lambda box, _: f"a box of {box} boards",
        relax=relaxations.more_sets, reluctance=2,
    ).field()
    copies: int | None = Limit(
        Whole("C", high=MOST_COPIES), BOARDS, "Copies of the boards",
        "Identical copies of the boards.", "Identical boxes; usually 1",
        usual=1, assumed="there is one copy of the boards", loosest=MOST_COPIES,
        phrase=lambda copies, _: f"{count(copies, 'copy', 'copies')} of the boards",
        relax=lambda copies, _: [range(copies + 1, copies + 4)], reluctance=3, divided=True,
    ).field()
    max_shares: int | None = Limit(
        Whole("S", low=0), BOARDS, "Tables that may share",
        "The most shares in any round; 0 for no sharing.", "0 for no sharing",
        phrase=lambda most, _: f"at most {count(most, 'share')} a round" if most else "no sharing",
        relax=lambda most, at: [range(most + 1, at.turnout)], reluctance=1, divided=True,
    ).field()
    break_after: int | tuple[int, ...] = Limit(
        Whole("R[,R]", high=HIGHEST_ROUND, most=HIGHEST_ROUND, like="5 or 4,8"), EVENING,
        "Break after round",
        "Rounds after which every match begun is complete, so that teams can score.",
        "Such as 5, or 4,8",
        phrase=lambda after, _: f"a break after {numbered('round', values_in(after))}",
        relax=relaxations.later_or_sooner, whole_evening=True,
    ).field(())
    break_minutes: int | None = Option(
        Whole("M", 0, LONGEST_SESSION), EVENING, "Minutes for a break", "Each break's length.",
        usual=USUAL_BREAK,
    ).field()
    fresh_boards: bool = Limit(
        Tick(), EVENING, "Fresh boards after the break", "No board on both sides of a break.",
        phrase=lambda *_: "fresh boards after the break", needs=("a break", "break_after"),
    ).field(False)
    sections: int | None = Limit(
        Whole("N", high=MOST_SECTIONS), FIELD, "Sections", "Separate fields on the same boards.",
        "Each needs its own copy of the boards", phrase=None, whole_evening=True,
    ).field()
    stationary: int | None = Limit(
        Whole("N", low=0), FIELD, "Number who cannot move", "At least N pairs never change table.",
        "Pairs, or the players in an individual",
        phrase=lambda pairs, _: count(pairs, "stationary pair"),
        relax=relaxations.fewer, whole_evening=True,
    ).field()
    spare_stationary: bool = Limit(
        Tick(), FIELD, "Those who cannot move never sit out", "And those pairs never sit out.",
        phrase=lambda *_: "no sit-out for stationary pairs",
        qualifies="stationary", whole_evening=True,
    ).field(False)
    max_sit_out: int | None = Limit(
        Whole("K", low=0), FIELD, "Longest sit-out", "No sit-out is longer than K boards.",
        "In boards",
        phrase=lambda most, _: f"no sit-out over {count(most, 'board')}" if most else "no sit-out",
        relax=lambda most, _: [[most + 1, most + 2, None]], whole_evening=True,
    ).field()
    meetings: int | None = Limit(
        Whole("N", high=MOST_MEETINGS), EVENT, "Times that opponents may meet",
        "Two entrants may meet up to N times, as evenly as can be.", "2 to play everybody twice",
        phrase=lambda most, _: f"opponents met up to {times(most)}",
        relax=lambda most, _: [range(most + 1, most + 4)], qualifies="rematch", whole_evening=True,
    ).field()
    sessions: int | None = Limit(
        Whole("N", high=MOST_SESSIONS), EVENT, "Sessions",
        "Sessions or weeks. The box, the boards and the clock are each one's; rounds count on.",
        "Or weeks. Rounds count through them all",
        phrase=lambda sessions, _: count(sessions, "session"),
        relax=relaxations.fewer_or_more, whole_evening=True,
    ).field()
    head_to_head: bool = Limit(
        Tick(), EVENT, "Head to head", "Teams: both halves of every match in one round.",
        phrase=lambda *_: "head-to-head matches", whole_evening=True,
    ).field(False)
    barometer: bool = Limit(
        Tick(), EVENT, "Barometer", "Every table plays the same boards in the same round.",
        phrase=lambda *_: "a barometer", whole_evening=True,
    ).field(False)
    room: str | os.PathLike[str] | None = Option(
        OptionType("ROOM"), ROOM, "Room",
        f"{LAYOUTS}; or a CSV of table,x,y. Neighbours are 1 apart.",
        "Neighbouring tables count as 1 apart",
    ).field()
    share_within: float | None = _distance(
        "Furthest apart to share", "Tables that share are within D.", "1 for neighbours only",
        "sharing only within {}",
    )
    max_walk: float | None = _distance(
        "Longest walk", "No pair goes further between rounds, even to sit out.",
        "For a pair, between rounds",
        "no walk over {}", of_boards=False,
    )
    max_carry: float | None = _distance(
        "Furthest to pass boards", "Nor does a board.", "For boards, between rounds",
        "no boards carried over {}",
    )
    apart: Sequence[str] = _wishes("A,B", "3,7 or NS3,EW7", "Keep apart", "These two never meet.")
    meet: Sequence[str] = _wishes(
        "A,B[@R]", "1,2 or NS1,EW2@8", "Must meet",
        "These two meet; with @R in that round (for teams, their match ends in it).",
    )
    stay: Sequence[str] = _wishes(
        "WHO@TABLE", "3@1 or NS3@1", "Stays at a table", "That pair never leaves that table."
    )
    away: Sequence[str] = _wishes(
        "WHO@R[-R]", "7@1 or EW7@1-2", "Away for some rounds",
        "No seat in those rounds: late, or leaving early.",
    )
    # fmt: on

    def __post_init__(self) -> None:
        require_options(self)
        complaint = _clock_complaint(self) or _disagreement(self)
        if complaint:
            raise InputError(complaint)


def _clock_complaint(limits: Limits) -> str | None:
    """Say what makes no sense about the times, if anything does."""
    clock_of(limits)  # which refuses a time that cannot be read
    if limits.finish is not None and limits.boards is not None:
        return say("{finish} stands in place of {boards}: give one or the other.")
    in_time = boards_in_time(limits, 0)
    if in_time is not None and not 0 < in_time <= HIGHEST_NUMBER:
        return say(
            "{finish} must leave time for a board after {start}, and not be most of a day later. "
            "Use the 24-hour clock, or am and pm.",
            start=limits.start,
            finish=limits.finish,
        )
    return None


def require_start(limits: Limits) -> None:
    """Refuse a finish with no start. `Limits` allows that, since a movement may have the start."""
    if limits.finish is not None and limits.start is None:
        raise InputError(say("{finish} needs to know when play starts: add {start}."))


def _disagreement(limits: Limits) -> str | None:
    """Say which limits make no sense together, if any do."""
    totals, breaks = values_in(limits.boards), breaks_of(limits)
    if totals and totals[0] > totals[-1]:
        template = "{} runs backwards: put the smaller number first, as in {boards}."
        return say(template, mentions(limits)["boards"], boards=f"{totals[1]}-{totals[0]}")
    if len(lengths_of(limits)) == 2 and len(breaks) != 1:
        template = "{} gives the lengths before and after a break: name exactly one break with {}."
        return say(template, mentions(limits)["boards_per_round"], Mention("break_after"))
    if limits.rounds and breaks and breaks[-1] >= limits.rounds:
        template = "{break_after} leaves no round to play after the break: choose a round before {}"
        return say(template + ", the last.", limits.rounds, break_after=breaks[-1])
    if limits.spare_stationary and not limits.stationary:
        return say("{spare_stationary} needs to know how many: add {stationary}.")
    if not isinstance(limits.room, str | os.PathLike | None):
        return say("{room} must name a layout or a file, not {!r:.40}.", limits.room)
    return None


def limits_of(holder: type[Limits]) -> dict[str, Limit]:
    """Return those of a class's options that are limits, by name."""
    return {name: each for name, each in options_of(holder).items() if isinstance(each, Limit)}


LIMITS = limits_of(Limits)


SomeLimits = TypeVar("SomeLimits", bound=Limits)
WISH_KINDS = tuple(name for name, each in LIMITS.items() if each.group == WISHES)


DISTANCES = tuple(name for name, each in LIMITS.items() if each.group == ROOM)

# A movement keeps these in its schedule, its clock, its format or its room, and not as limits.
_KEPT_ELSEWHERE = (
    "rounds", "boards_per_round", "break_after", "sections",
    "start", "finish", "minutes_per_board", "break_minutes",
    "meetings", "sessions", "head_to_head", "barometer", "room",
)  # fmt: skip


def limit_values(limits: Limits) -> dict[str, Any]:
    """Return the options of `Limits` that are given, leaving out any that only a request has."""
    return {
        name: value for name, value in options_given(limits).items() if name in options_of(Limits)
    }


def limits_to_save(limits: Limits) -> Limits:
    """Return those of the limits that belong in `Event.limits`."""
    values = limit_values(limits)
    return Limits(**{name: value for name, value in values.items() if name not in _KEPT_ELSEWHERE})


def wishes_of(limits: Limits, *kinds: str) -> list[Wish]:
    """Return the wishes of those kinds, or of every kind."""
    typed = (parse_wish(n, text) for n in kinds or WISH_KINDS for text in getattr(limits, n))
    return list(filter(None, typed))


def wishes_as_limits(wishes: Iterable[Wish]) -> dict[str, Any]:
    """Return the fields of a `Limits` that has exactly these wishes."""
    wishes = list(wishes)
    return {name: tuple(str(w) for w in wishes if w.kind == name) for name in WISH_KINDS}


def without_wishes(limits: SomeLimits) -> SomeLimits:
    return replace(limits, **wishes_as_limits(()))


def wishes_in(limits: Limits, section: int) -> list[Wish]:
    """Return the wishes that concern only that section, as if there were no other."""
    own = (each for each in wishes_of(limits) if {who.section for who in each.who} == {section})
    return [w._replace(who=tuple(who._replace(section=1) for who in w.who)) for w in own]


def needs_a_move(limits: Limits) -> bool:
    """Say whether a single round is no answer, as it would meet almost any wishes or room."""
    return bool(wishes_of(limits) or distances_of(limits))


def limits_to_check(limits: Limits) -> dict[str, Any]:
    """Return the value of each limit that is given, and has a check and an encoding of its own."""
    return {
        n: v for n, v in options_given(limits).items() if n in LIMITS and not LIMITS[n].qualifies
    }


def limits_on_seatings(limits: Limits) -> Limits:
    """Leave out the limits on the whole evening, but keep the breaks, which the rules read."""
    names = [name for name in LIMITS if not LIMITS[name].whole_evening]
    return Limits(break_after=limits.break_after, **{n: getattr(limits, n) for n in names})


def require_needs(limits: Limits, supplied: Collection[str] = ()) -> None:
    """Refuse a limit that lacks the option it needs, unless a movement has `supplied` that."""
    at_hand = {*options_given(limits), *supplied}
    for name in limits_to_check(limits):
        needs = LIMITS[name].needs
        if needs and needs[1] not in at_hand:
            what, option = needs
            raise InputError(say("{} needs {}: add {}.", Mention(name), what, Mention(option)))


def with_distances(limits: SomeLimits, distances: Mapping[str, Any]) -> SomeLimits:
    """Return the limits with these distances, by name. None gives one up."""
    return replace(limits, **distances)


def distances_of(limits: Limits) -> dict[str, float]:
    """Return the limits on distances in the room that are given."""
    return {
        name: far for name, far in limits_to_check(limits).items() if LIMITS[name].group == ROOM
    }


def supplies_of(limits: Limits, sections: int = 1) -> dict[str, int]:
    """Return each section's part of the copies and the shares."""
    return {
        name: n // sections for name, n in limits_to_check(limits).items() if LIMITS[name].divided
    }


def box_of(limits: Limits, usual: int = USUAL_BOX) -> int:
    return limits.max_boards or usual


def board_totals_of(limits: Limits) -> range | None:
    """Return how many boards each pair may play, if that is limited."""
    totals = values_in(limits.boards)
    return range(totals[0], totals[-1] + 1) if totals else None


def clock_of(limits: Limits) -> Clock:
    start = None if limits.start is None else minute_of("start", limits.start)
    finish = None
    if limits.finish is not None and start is None:
        finish = minute_of("finish", limits.finish)
    elif limits.finish is not None:
        start, minutes = start_and_length(limits.start, limits.finish)
        finish = (start + minutes) % DAY
    return Clock(start, limits.minutes_per_board, limits.break_minutes, finish)


def minutes_allowed(limits: Limits) -> int | None:
    """Return the minutes from the start to the finish, if there are both."""
    if limits.start is None or limits.finish is None:
        return None
    return start_and_length(limits.start, limits.finish)[1]


def boards_in_time(limits: Limits, breaks: int) -> int | None:
    """Return the most boards that there is time for, if there is a finish.

    The usual allowances for breaks and short rounds guide the choice, but never refuse, so they are
    not counted here.
    """
    minutes = minutes_allowed(limits)
    if minutes is None:
        return None
    minutes -= breaks * (limits.break_minutes or 0)
    return max(int(minutes / (limits.minutes_per_board or USUAL_PACE) + 1e-9), 0)


def lengths_of(limits: Limits) -> tuple[int, ...]:
    """Return the round lengths that are given: none, one, or two different ones."""
    return tuple(dict.fromkeys(values_in(limits.boards_per_round)))


def breaks_of(limits: Limits) -> tuple[int, ...]:
    return tuple(sorted(set(values_in(limits.break_after))))


def speaks_of_supply(limits: Limits) -> bool:
    """Say whether the director has said how many copies there are, or how much sharing will do."""
    return limits.copies is not None or limits.max_shares is not None


NO_LIMITS = Limits()
