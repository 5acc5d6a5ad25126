"""What the solver answers a repair or a re-plan with: a record of each change, not yet in words.

Rounds are counted through the whole event. app/_text/changes/ has a sentence for each record.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from movesmith.models.entrants import Entrant
from movesmith.models.instructions.record import Seat
from movesmith.models.limits import Limits
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.plan_measures import PlanDifference, PlanMeasures
from movesmith.models.request import Demand
from movesmith.models.results import Claim, Status
from movesmith.models.shape import Unit

Line = Literal["EW", "boards"]  # what a call moves
LINES: tuple[Line, Line] = ("EW", "boards")


# These are changes to the cards, which a repair or a re-plan may make.


class NewCall(NamedTuple):
    """After a round, a line goes further up the room than the cards say."""

    line: Line
    after: int
    every_round: bool  # and after every later round of the session too
    further: int
    # The whole step, in tables up, before and after. It is None unless all go the same way.
    old: int | None
    new: int | None
    restores_the_cards: bool = False  # it makes up for a call that was missed


class NewSeating(NamedTuple):
    """A seating is changed, added or struck out."""

    old: Seating | None
    new: Seating | None

    @property
    def place(self) -> Seating:
        """This is whichever of the two says where the change is."""
        seating = self.old or self.new
        assert seating
        return seating


class NewHeading(NamedTuple):
    """A card, or a round's listing, stood under the wrong number."""

    of: str  # "table" or "round"
    old: int
    new: int
    first: Seating  # as it was, to know it by


# These say what has happened.


class Leaving(NamedTuple):
    """These entrants go home."""

    entrants: tuple[Entrant, ...]


class Joining(NamedTuple):
    """The newcomers are given these numbers."""

    entrants: tuple[Entrant, ...]


class WrongBoards(NamedTuple):
    """A table played other boards than it was due to."""

    due: Seating
    actual: Seating
    replaying: tuple[Unit, ...]  # who had played some of those boards before
    is_void: bool  # since its match cannot be completed


class WrongSeats(NamedTuple):
    """Others sat at a table than were due to."""

    due: Seating
    actual: Seating
    is_inferred: bool  # from who sat at another table
    is_void: bool


class WrongWayRound(NamedTuple):
    """An NS pair played the EW cards, and their opponents the NS cards."""

    seating: Seating
    other_half: Seating | None = None  # of a match, unless that was the wrong way round too


class InTheOtherLine(NamedTuple):
    """A pair played against one of their own line, in the seat that a seating gives to another."""

    seating: Seating
    pair: Unit
    in_place_of: Unit
    takes_their_number: bool = False  # as they can if nothing else has been played
    same_boards: Seating | None = None  # at which the pair have played those boards too


class MissedCall(NamedTuple):
    """After a round, the usual move was made in place of the odd one."""

    after: int
    played: int
    is_only_a_switch: bool


# These are the remedies.


class FreshStart(NamedTuple):
    """Nothing has been played, so the room plays the usual movement for the new turnout."""

    name: str
    sit_outs: int


class FirstSeats(NamedTuple):
    """After a fresh start, these newcomers are told where they begin."""

    entrants: tuple[Entrant, ...]
    others_stay: bool  # everybody else has the first seat that the old cards gave them


class NewLines(NamedTuple):
    """Some sections of a crossover play a session afresh, so that their tables are full."""

    session: int
    sections: tuple[int, ...]
    moved: tuple[tuple[Unit, int, str], ...]  # each pair, with its new section and direction
    sit_outs: int  # in all the sessions to come


class Renumbered(NamedTuple):
    """These entrants have new numbers. Each is given as it was, and as it is."""

    entrants: tuple[tuple[Entrant, Entrant], ...]


class FurtherMove(NamedTuple):
    """A line that has just made the wrong move goes so many tables further up, before it plays."""

    line: Line
    further: int
    is_a_skip: bool


class SwitchNow(NamedTuple):
    """An arrow-switch that was not called is made before the round starts."""

    tables: tuple[int, ...]  # none if it is at every table


class BackToSeats(NamedTuple):
    """Some are sent to their seats for a round, since the usual move would not take them there."""

    round: int
    seats: tuple[tuple[Unit, Seat], ...]
    with_directions: bool = False  # since some have been sitting the wrong way


class BackOnTheCards(NamedTuple):
    """From this round the cards are right again, though their move to it is not."""

    round: int


class OffTheCards(NamedTuple):
    """The room goes on from where a missed call has left it, and not as its cards say."""


class RoutesExchanged(NamedTuple):
    """Each of these goes on in the place of the other, in whose seat they sat by mistake."""

    units: tuple[tuple[Unit, Unit], ...]


class TurnToMatch(NamedTuple):
    """This half of a match is to be played the wrong way round, since the other half was."""

    seating: Seating


class SplitSets(NamedTuple):
    """These seatings have other boards of their sets, since they could not share so few."""

    seatings: tuple[Seating, ...]


class TooFewToShare(NamedTuple):
    """Rounds are cut only to so many boards, which tables need in order to share."""

    length: int


class Away(NamedTuple):
    """These pairs or players are of one entrant, and will miss rounds for which they had seats."""

    units: tuple[Unit, ...]
    rounds: list[int]


class Phantom(NamedTuple):
    """Those who have left or are away become phantoms, so that their opponents sit out."""

    causes_sit_outs: bool  # it does not if their opponents have gone too, or play each other


class TakingOver(NamedTuple):
    """A newcomer takes the place of a leaver, or of the phantom."""

    entrant: Entrant
    leaver: Entrant | None  # None for the phantom


class RoverSettles(NamedTuple):
    """A rover take a leaver's place, and stop roving."""

    rover: Unit
    leaver: Unit


class WholeMatch(NamedTuple):
    """The two teams that are left of a triangle play these halves, for the whole round."""

    one_half: Seating
    other_half: Seating


class NoTriangle(NamedTuple):
    """A round's triangle is not played."""

    round: int


class NewSet(NamedTuple):
    """In one round of a barometer, every table plays other boards."""

    round: int
    old: range
    new: range


class Roving(NamedTuple):
    """A newcomer takes somebody else's seat in each round."""

    pair: Unit
    direction: str
    tables: dict[int, int]  # by round


class Appendix(NamedTuple):
    """A table is added. Its EW rove among `hosts`, or else all EW go through it in their turn."""

    table: int
    ns: Unit
    ew: Unit
    hosts: dict[int, int]  # tables, by round
    beside: int = 0  # the table with which it shares all evening, if EW go through it
    up: int = 0  # their step, in tables


class PlayingTheIdle(NamedTuple):
    """A newcomer stays at a new table, to which whoever would sit out goes."""

    pair: Unit
    table: int


class PlayingTheBye(NamedTuple):
    """A new team play whoever would have been left over."""

    team: Entrant
    opponents: dict[int, int]  # by round


class Substituting(NamedTuple):
    """A new team or player takes somebody else's place in each match, or in each round."""

    entrant: Entrant


class OtherRounds(NamedTuple):
    """The rest of a session is these rounds of the old cards, and not simply the next ones."""

    rounds: list[int]
    first: int  # the number that the first of them now has
    are_others_spoilt: bool = False  # so that nobody could play them


class ShorterRounds(NamedTuple):
    """These rounds of one session are played on fewer boards."""

    rounds: list[int]
    length: int
    left_out: list[int]  # boards
    still_needed: bool  # whether some of those are, by matches that were begun on them
    whole: list[int]  # the rounds that keep their length


class SessionLength(NamedTuple):
    """A session before the last has more or fewer rounds, so the later ones are renumbered."""

    session: int
    old: int
    new: int


class NewRounds(NamedTuple):
    """Play ends after another round."""

    old: int
    new: int
    renumbered: bool = False  # so that it is not the last of the old ones that go
    as_usual: bool = True  # any that are added follow by the usual move
    short_by: int = 0  # rounds, of those that were asked for


# These say what comes of a plan.


class NewShares(NamedTuple):
    """Some tables share boards that did not before."""

    rounds: dict[int, list[tuple[int, ...]]]  # the groups of tables, by round


class NewBoards(NamedTuple):
    """These boards must be dealt."""

    boards: list[int]
    session: int


class PutOut(NamedTuple):
    """In the next round these seatings have boards that the old cards would not bring them."""

    seatings: tuple[Seating, ...]


class Unplayable(NamedTuple):
    """These seatings are left out, while the rest carry on."""

    seatings: tuple[Seating, ...]


class Void(NamedTuple):
    """A half that was played cannot be scored, since its match will never be complete."""

    round: int
    half: Seating | None  # None for the whole round


class SittingOut(NamedTuple):
    """These are the rounds in which some sit out, each with who they are."""

    rounds: tuple[tuple[int, tuple[Unit, ...]], ...]


class Rematches(NamedTuple):
    """At these seatings, pairs meet who have met before."""

    seatings: tuple[Seating, ...]


class Replayed(NamedTuple):
    """At these seatings of one round, somebody had played the boards before."""

    seatings: tuple[Seating, ...]
    is_everywhere: bool  # at every table


class FewResults(NamedTuple):
    """These boards are played only once or twice, and others more often."""

    boards: list[int]
    session: int
    times: int


class Timing(NamedTuple):
    """The next round starts at this minute of the day, and its session should end at that."""

    round: int
    start: int
    end: int


class PartnersAgain(NamedTuple):
    """An individual has so many more repeated partnerships."""

    times: int


class StillToPlay(NamedTuple):
    """This is what is left of the event."""

    rounds: int
    sit_outs: int


class LimitGivenUp(NamedTuple):
    """The plan does not keep this limit or wish."""

    limit: Demand
    limits: Limits  # which hold its value
    overruled_by: str = ""  # the option that says otherwise, if it is not the mishap's doing


class InSection(NamedTuple):
    """A change is told as if its section were a movement of its own."""

    section: int
    change: "Change"
    session: int | None = None  # if it is in a later session of a crossover


# A finding is a document's contradiction, which is now settled.
Change = (
    NewCall | NewSeating | NewHeading | Finding
    | Leaving | Joining | Away | WrongBoards | WrongSeats | MissedCall
    | WrongWayRound | InTheOtherLine | TurnToMatch
    | FreshStart | NewLines | Renumbered | FurtherMove | SwitchNow | BackToSeats | OffTheCards
    | FirstSeats | BackOnTheCards | RoverSettles | RoutesExchanged | SplitSets | TooFewToShare
    | Phantom | TakingOver | WholeMatch | NoTriangle | NewSet | Roving | Appendix | PlayingTheIdle
    | PlayingTheBye | Substituting
    | OtherRounds | ShorterRounds | SessionLength | NewRounds
    | NewShares | NewBoards | PutOut | Unplayable | Void | SittingOut | PartnersAgain
    | Rematches | Replayed | FewResults | Timing | StillToPlay
    | LimitGivenUp | InSection
)  # fmt: skip


def bare(change: Change) -> Change:
    """Return a change without any record of the section that it is in."""
    return change.change if isinstance(change, InSection) else change


@dataclass(frozen=True, eq=False, kw_only=True)
class RevisionAnswer:
    """This is the solver's answer, which becomes the public `Revision` when put into words."""

    status: Status
    movement: Movement | None = None
    changes: tuple[Change, ...] = ()
    rivals: tuple[tuple[Change, ...], ...] = ()  # other repairs of the same size
    alternatives: tuple["RevisionAnswer", ...] = ()  # other plans
    gains: tuple[PlanDifference, ...] = ()  # on the first plan, where this is an alternative
    costs: tuple[PlanDifference, ...] = ()
    measures: Mapping[int, PlanMeasures] = field(default_factory=dict)  # of a plan, by section
    claim: Claim | None = None
    reason: str = ""  # why there is no movement
