"""What repair and re-planning answer with: records of each change, not yet put into words."""

from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models.entrants import Entrant
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.plan_measures import PlanDifference
from movesmith.models.results import Claim, Status
from movesmith.models.shape import Unit


class NewCall(NamedTuple):
    """Steps are in tables up. They are None where the line does not all go one way."""

    line: str
    after: int
    every_round: bool
    further: int
    old: int | None
    new: int | None


class NewSeating(NamedTuple):
    old: Seating | None
    new: Seating | None


class Leaving(NamedTuple):
    entrants: tuple[Entrant, ...]


class Joining(NamedTuple):
    entrant: Entrant


class Void(NamedTuple):
    round: int
    half: Seating | None  # None for the whole round


class WrongBoards(NamedTuple):
    due: Seating
    actual: Seating
    replaying: tuple[Unit, ...]  # who had played some of those boards before


class TakingOver(NamedTuple):
    entrant: Entrant
    leaver: Entrant | None  # None for the phantom


class Roving(NamedTuple):
    pair: Unit
    way: str
    tables: dict[int, int]  # by round


class Appendix(NamedTuple):
    """Its EW pair rove among `hosts`; or else all EW go through it, `up` tables at a time."""

    table: int
    ns: Unit
    ew: Unit
    hosts: dict[int, int]  # by round
    beside: int = 0  # the table with which it shares all evening
    up: int = 0


class PlayingTheIdle(NamedTuple):
    """A newcomer stays at a new table, to which whoever would sit out goes."""

    pair: Unit
    table: int


class NewShares(NamedTuple):
    rounds: dict[int, list[tuple[int, ...]]]  # the groups of tables


class NewRounds(NamedTuple):
    old: int
    new: int
    renumbered: bool = False  # so that it is not the last of the old ones that go
    as_usual: bool = True  # any that are added follow by the usual move


class OtherRounds(NamedTuple):
    """The rest of the evening is these rounds of the old cards."""

    rounds: list[int]


class Phantom(NamedTuple):
    """Those who leave become one."""

    entrants: tuple[Entrant, ...]


class ShorterRounds(NamedTuple):
    rounds: list[int]
    length: int
    left_out: list[int]  # boards
    still_needed: bool  # some of them, by matches that were begun on them
    whole: list[int]  # the rounds that keep their length


class NewHeading(NamedTuple):
    """A card, or a round's listing, stood under the wrong number."""

    of: str  # "table" or "round"
    old: int
    new: int
    first: Seating  # as it was, to know it by


class NewBoards(NamedTuple):
    boards: list[int]


class PutOut(NamedTuple):
    """Boards that are not where the old cards would take them."""

    seatings: tuple[Seating, ...]  # in the next round


class Unplayable(NamedTuple):
    seatings: tuple[Seating, ...]


class SittingOut(NamedTuple):
    rounds: tuple[tuple[int, tuple[Unit, ...]], ...]


class PartnersAgain(NamedTuple):
    times: int


class StillToPlay(NamedTuple):
    rounds: int
    sit_outs: int


class InSection(NamedTuple):
    """Told as if that section were a movement of its own."""

    section: int
    change: "Change"


# A finding is a document's contradiction, which is now settled.
Change = (
    NewCall | NewSeating | NewHeading | Finding | Leaving | Joining | WrongBoards | TakingOver
    | Roving | Appendix | NewRounds | ShorterRounds | NewBoards | PutOut | Unplayable | Void
    | PlayingTheIdle | NewShares | OtherRounds | Phantom | SittingOut | StillToPlay | InSection
    | PartnersAgain
)  # fmt: skip


@dataclass(frozen=True, eq=False, kw_only=True)
class Mending:
    status: Status
    movement: Movement | None = None
    changes: tuple[Change, ...] = ()
    rivals: tuple[tuple[Change, ...], ...] = ()
    alternatives: tuple["Mending", ...] = ()
    gains: tuple[PlanDifference, ...] = ()  # where it is itself an alternative
    costs: tuple[PlanDifference, ...] = ()
    claim: Claim | None = None
    reason: str = ""
