"""Merits are what is measured of a movement so that it can be ranked. criteria.py ranks by them."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from movesmith.models.evenings import lap_of, rounds_with_an_odd_team
from movesmith.models.instructions.effort import RunningEffort
from movesmith.models.late_entrants import Upset
from movesmith.models.limits import clock_of, minutes_allowed
from movesmith.models.markers import Longest
from movesmith.models.request import Request, turnout
from movesmith.models.round_lengths import RoundLengths

SMALL_ROOM = 4  # tables, so few that sharing is no trouble and a call can name every pair
TABLES_TO_A_SHARE = 5  # with fewer, the room is full of sharing
LEAST_EFFORT = RunningEffort()
NO_DISTANCES = Longest(0, 0, 0)


@dataclass(frozen=True)
class Merits:
    """These are the merits of a movement that answers a request.

    Each default is the best that there could be, so merits that are only partly measured are a
    bound: by no criterion will the movement do better. An individual of several sessions plays
    one movement in each, so its partners, opponents and sit-outs are those of one session.
    """

    request: Request
    evening: RoundLengths
    opponents: int  # different ones, for the entrant who has fewest
    partners: int = 0  # the same, in an individual
    circulation: int = 0  # the boards that the box must hold
    tables: int = 0
    winners: int = 1
    effort: RunningEffort = LEAST_EFFORT  # in the session and the section where it is most
    planned_shares: int = 0  # those that go with the kind of event
    split: bool = False  # the field falls into groups that never meet
    lone_sets: bool = False  # some boards are played only once, and so compared with nothing
    family: str | None = None  # its key in the catalogue
    staple: bool = False  # any club's players know it
    own: bool = False  # from the club's library
    balanced: bool = False  # it was made for its balance
    in_scorer: bool = True  # a scoring program has it seat for seat
    breaks: tuple[int, ...] = ()  # the rounds after which a break is taken
    score_breaks: tuple[int, ...] | None = None  # the rounds after which teams could score
    qf: float | None = 100
    rest_gap: int = 0  # in an individual, between the most sit-outs and the fewest
    distances: Longest = NO_DISTANCES  # until it is in a room
    lost_seatings: int = 0  # those that are struck out because somebody is away
    late_upset: Upset = Upset.LEAST  # if those come who may still join

    @property
    def shares(self) -> int:
        return self.effort.shares

    @property
    def on_a_copy(self) -> int:
        return self.effort.on_a_copy

    @property
    def rounds(self) -> int:
        """These are the rounds of the whole event, or of one session of an individual."""
        return _rounds_judged(self.request, self.evening)

    @cached_property
    def complete(self) -> bool:
        """This says whether the rounds make whole laps, in each of which all meet who could."""
        return self.rounds % rounds_in_a_lap(self.request, self.winners) == 0

    @cached_property
    def minutes_late(self) -> int:
        """This is how far the timetable runs past the finish, in the session where that is most."""
        allowed = minutes_allowed(self.request)
        if allowed is None:
            return 0
        clock = clock_of(self.request)
        sessions = replace(self.evening, breaks=self.breaks).sessions
        longest = max(clock.duration(each.lengths, each.breaks) for each in sessions)
        return max(longest - allowed, 0)

    @property
    def crowding(self) -> int:
        """These are the shares that crowd the room, leaving out any that go with the event."""
        return shares_too_many(self.shares - self.planned_shares, self.tables)

    def boards_outside(self, totals: range) -> int:
        """Count the boards too few or too many. There are none if the director gave the number."""
        if self.request.boards:
            return 0
        total = self.evening.total
        return max(totals[0] - total, total - totals[-1], 0)


def rounds_in_a_lap(request: Request, winners: int) -> int:
    """Return the rounds that it takes to meet everybody, or with two winners the other line."""
    return ceil(turnout(request) / 2) if winners == 2 else lap_of(request)


def shares_too_many(shares: int, tables: int) -> int:
    """Count the shares beyond one for every five tables. A small room may share as it likes."""
    if tables <= SMALL_ROOM:
        return 0
    return max(shares - tables // TABLES_TO_A_SHARE, 0)


def most_met(request: Request, evening: RoundLengths, winners: int = 1) -> tuple[int, int]:
    """Return bounds on `Merits.opponents` and `Merits.partners`, for any movement of this evening.

    Whoever sits out most often sits out at least as often as the average.
    """
    shape, entrants = request.event.shape, turnout(request)
    rounds = _rounds_judged(request, evening)
    others = entrants // 2 if winners == 2 else entrants - 1
    if shape.has_matches:
        odd_rounds = len(rounds_with_an_odd_team(evening, request))
        if request.odd_team == "triangle":  # each of its three teams gains an opponent
            return min(rounds + 3 * odd_rounds // entrants, others), 0
        return min(rounds - ceil(odd_rounds / entrants), others), 0

    left_over = entrants % shape.per_table
    played = rounds - ceil(rounds * left_over / entrants)
    if shape.changes_partners:
        return min(2 * played, others), min(played, others)
    return min(played, others), 0


def _rounds_judged(request: Request, evening: RoundLengths) -> int:
    return evening.longest.rounds if request.players else evening.rounds
