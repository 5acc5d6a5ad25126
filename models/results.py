"""The results of a design. The solver answers with records, which `Outcome` has in words."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from movesmith.models.criteria import Criterion
from movesmith.models.markers import Longest
from movesmith.models.merits import Merits
from movesmith.models.movement import Finding, Movement
from movesmith.models.request import Demand, Request
from movesmith.models.seeding import Seeding
from movesmith.models.trade_offs import Difference

Status = Literal["found", "impossible", "undecided"]
Origin = Literal["catalogue", "search"]


class Alternative(NamedTuple):
    """This is another movement for the request; or, where it has none, for a request near it."""

    movement: Movement
    request: Request  # that gives it
    source: str  # where that request is to look
    merits: Merits | None = None  # where there is a first answer to compare it with
    gains: tuple[Difference, ...] = ()
    costs: tuple[Difference, ...] = ()
    # Where it is offered for moving the table numbers: its distances, and the first answer's.
    distances: tuple[Longest, Longest] | None = None
    # Where it is the closest movement to an undecided request: whatever is over the room's limits.
    excesses: tuple[Finding, ...] = ()


class RunnerUp(NamedTuple):
    """This is the movement that the first answer beat, and by which it is explained."""

    name: str | None  # None where it differs from the first answer only in its evening
    merits: Merits
    beaten_by: Criterion | None  # None if they tie
    winner: Merits  # the first answer's; with sections, those of the section that was compared


class Assumption(NamedTuple):
    """An assumption is something that a refusal rests on, though the director did not say it."""

    about: str  # a limit left at its usual value, or a topic
    numbers: tuple[int, ...] = ()


class Advice(NamedTuple):
    """This is a piece of advice, as its topic and the numbers that go into its words."""

    about: str
    numbers: tuple[int, ...] = ()
    urgent: bool = False  # to be read before anything is put out
    remedy: Alternative | None = None  # the alternative that it recommends


class Claim(NamedTuple):
    """A claim is a respect in which an answer is best, and whether that has been proved."""

    about: str
    proved: bool = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Answer:
    """This is the solver's answer to a request, as records."""

    request: Request
    status: Status
    movement: Movement | None = None
    in_full: Movement | None = None  # as if nobody were away
    merits: Merits | None = None
    source: Origin | None = None
    runner_up: RunnerUp | None = None
    unseeded: Seeding | None = None  # with the entrants in the order of their list
    alternatives: tuple[Alternative, ...] = ()
    claims: tuple[Claim, ...] = ()
    advice: tuple[Advice, ...] = ()
    reason: str = ""
    conflict: tuple[Demand, ...] = ()
    assumed: tuple[Assumption, ...] = ()
    basis: object = None  # of a refusal, for its written proof: see solver/design/basis.py


class WrittenProof(NamedTuple):
    """This says what came of asking for a proof."""

    notice: str  # what was written and what is not certified, or why nothing was written
    files: tuple[str, ...] = ()  # their names, within the folder
    gaps: tuple[str, ...] = ()  # sentences on what they leave uncertified, and why

    @property
    def is_complete(self) -> bool:
        """This says whether every evening is ruled out in a way that can be checked."""
        return bool(self.files) and not self.gaps


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """This is the answer to a request, with everything about it in words."""

    request: Request
    status: Status
    movement: Movement | None = None
    source: Origin | None = None
    why_first: str = ""  # one sentence on why the movement came before the others
    alternatives: tuple[Movement, ...] = ()  # where there is no movement, for nearby requests
    trades: tuple[str, ...] = ()  # what each alternative gains and loses, or changes, in words
    requests: tuple[Request, ...] = ()  # the request that gives each alternative
    commands: tuple[str, ...] = ()  # and the same as a command to paste
    seeding: Seeding | None = None  # if the entrants have strengths
    unseeded: Seeding | None = None  # and the same if they kept the order of their list
    optimality: str = ""  # in what respect, if any, the movement is proved best
    advice: tuple[str, ...] = ()  # the warnings first
    warnings: tuple[str, ...] = ()  # to be read before anything is put out
    reason: str = ""  # why there is no movement
    conflict: tuple[str, ...] = ()  # a smallest set of the limits that cannot all be met
    assumed: tuple[str, ...] = ()  # whatever else it rests on
    # If it is undecided in a room, this is the first alternative, and this is where it falls short.
    closest: Movement | None = None
    over_limit: tuple[Finding, ...] = ()
    proof: WrittenProof | None = None  # if one was asked for
    # The page lays the alternatives out for itself.
    _alternatives: tuple[Alternative, ...] = field(default=(), repr=False, compare=False)
    _first_remedy: str = field(default="", repr=False, compare=False)  # the advice to use the first
