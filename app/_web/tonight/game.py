"""The records of one evening's game, which are part of the data folder's format."""

from copy import copy, deepcopy
from datetime import UTC, date, datetime, timedelta
from itertools import takewhile
from typing import Generic, TypeVar

from msgspec import Struct, field

from movesmith._web.fields import Values
from movesmith._web.tonight.round_clock import RoundClock

DAY_BEGINS = timedelta(hours=4)  # after midnight, so that a late finish is still the same evening
STILL_IN_USE = timedelta(hours=3)  # after the last change, whatever the day
SAME_STEP = timedelta(minutes=2)  # within which changes to one box are undone together
MOST_STEPS = 100

State = TypeVar("State")


def now() -> datetime:
    return datetime.now(UTC)


def day_of(moment: datetime) -> date:
    """Return the day to which a moment belongs, by this computer's clock."""
    return (moment.astimezone() - DAY_BEGINS).date()


def is_today(moment: datetime) -> bool:
    return day_of(moment) == day_of(now()) or now() - moment < STILL_IN_USE


class GameState(Struct):
    """A GameState is everything that a step can change, and so that Undo can put back."""

    settings: Values = field(default_factory=dict)  # the director's own; "" clears the club's

    # The plan in force is one of a job's movements. A design may still be running, or have none.
    job: str = ""
    choice: int = 0
    title: str = ""  # of that movement, once it has been seen
    # The request that the settings made when that job was begun, or None to take it as they are.
    request: Values | None = None
    preferred: str = ""  # an alternative that was chosen, to be chosen again after a new design
    is_given: bool = False  # it was not designed from the limits, as when it is from a file
    in_play: bool = False  # so no change of the limits replaces it

    # These are the numbers that each name has had, such as "NS3", with the latest first.
    numbers: dict[str, list[str]] = field(default_factory=dict)
    numbered_for: str = ""  # the plan that those were last brought up to date with
    listed: list[tuple[str, str]] = field(default_factory=list)  # each name and typed number, then

    gone_home: list[str] = field(default_factory=list)  # names, whom a new start must not seat

    # In a state that has been left, this is the clock to go back to with it.
    clock_as_left: RoundClock | None = None

    @property
    def plan(self) -> str:
        """This names the plan in force, for comparing it with another."""
        return f"{self.job}/{self.choice}"


class Step(Struct, Generic[State]):
    """A Step is one change, with the state on the other side of it."""

    what: str
    at: datetime
    other: State  # as it was before; or if the step is undone, as it was after
    boxes: list[str] = field(default_factory=list)  # that were typed in, if that is all it was


class History(Struct, Generic[State]):
    """A History has a present state and the steps that led to it, for a game or for a Swiss."""

    state: State
    steps: list[Step[State]] = field(default_factory=list)
    undone: list[Step[State]] = field(default_factory=list)
    version: int = 0  # which every step raises, so that an older page can be told
    used_at: datetime = field(default_factory=now)

    def begin_step(self, what: str, boxes: list[str] | None = None) -> None:
        """Record that the state is about to change. Going on typing in a box is no new step."""
        last = self.steps[-1] if self.steps else None
        if boxes and last and last.boxes == boxes and now() - last.at < SAME_STEP:
            last.what, last.at = what, now()
        else:
            self.steps.append(Step(what, now(), deepcopy(self.state), boxes or []))
            del self.steps[:-MOST_STEPS]
        self._count_a_change()

    def undo(self) -> None:
        """Put back the state before the last step, and keep the step so that it can be redone."""
        step = self.steps.pop()
        self.undone.append(Step(step.what, step.at, self.state))
        del self.undone[:-MOST_STEPS]
        self.state = step.other
        if self.steps:
            self.steps[-1].boxes = []
        self._count_a_change()

    def go_to(self, what: str, state: State) -> None:
        """Take a step to a state that the evening has had before."""
        self.begin_step(what)
        self.state = deepcopy(state)

    def last_change(self) -> str:
        """Return a sentence, after a space, that tells an older page what it has missed."""
        latest = max([*self.steps[-1:], *self.undone[-1:]], key=lambda s: s.at, default=None)
        return f" The last change was this: {latest.what}." if latest else ""

    def _count_a_change(self) -> None:
        self.version += 1
        self.used_at = now()


class Attempt(Struct):
    """An Attempt is a mishap that has been entered, and has not yet given a plan."""

    kind: str
    job: str = ""  # of its re-plan
    problem: str = ""  # or else what is wrong with the form


class Game(History[GameState]):
    """A Game has the present state of an evening, and the steps that led to it."""

    state: GameState = field(default_factory=GameState)

    taken_up_at: datetime = field(default_factory=now)  # Tonight's is the last to be taken up.
    is_aside: bool = False  # it came from an address, while another evening was tonight's

    printed: str = ""  # the plan whose pack was last made
    printed_with: int = 0  # a checksum of the names, the times and the room in that pack
    replanning: str = ""  # the job of a re-plan that is not yet in force
    clock: RoundClock = field(default_factory=RoundClock)
    clock_before: RoundClock | None = None  # as it was left, in case that was a slip of the hand
    attempt: Attempt | None = None
    answered: str = ""  # the job of a re-plan whose answer is still on the screen
    drafts: Values = field(default_factory=dict)  # what is typed about a mishap, and not yet sent

    def begin_step(self, what: str, boxes: list[str] | None = None) -> None:
        self.state.clock_as_left = copy(self.clock)
        super().begin_step(what, boxes)
        self.state.clock_as_left = None

    def undo(self) -> None:
        self.state.clock_as_left = copy(self.clock)
        super().undo()
        self._put_back_the_clock()

    def go_to(self, what: str, state: GameState) -> None:
        super().go_to(what, state)
        self._put_back_the_clock()

    def _put_back_the_clock(self) -> None:
        """Give a state that has come back its own clock, which has run on in the meantime."""
        clock, self.state.clock_as_left = self.state.clock_as_left, None
        if not self.state.in_play:
            clock = RoundClock()
        if clock and clock.place != self.clock.place:
            self.clock_before = None
            self.move_clock(clock, history=clock.played)

    def play_on(self, clock: RoundClock, history: int) -> None:
        """Go to the round that the director says the room is in, which no Undo then takes back."""
        clock.session_lengths = clock.session_lengths or self.clock.session_lengths
        for steps in self.steps, self.undone:
            for step in takewhile(lambda each: each.other.in_play, reversed(steps)):
                step.other.clock_as_left = copy(clock)
        self.move_clock(clock, history)

    def start_again(self) -> None:
        """Have a movement designed for the settings as they are, with nothing played."""
        self.state.in_play = self.state.is_given = False
        self.state.request = {}
        self.state.settings.pop("resume", None)
        self.replanning, self.clock = "", RoundClock()
        self.clock_before, self.attempt, self.drafts = None, None, {}

    def move_clock(self, clock: RoundClock, history: int) -> None:
        """Go to another round. `history` is how many rounds the plan in force has kept."""
        self.clock = clock
        if clock.played > history:
            self.answered = ""
        if not self.replanning:
            self.attempt = None
        # These boxes follow the clock again.
        timed = ".played", ".round", ".now"
        self.drafts = {name: text for name, text in self.drafts.items() if not name.endswith(timed)}

    def close_attempt(self, job: str, history: int) -> None:
        """Record that a mishap has its plan, which was made after so many rounds."""
        if self.attempt:
            sent = f"{self.attempt.kind}."
            self.drafts = {n: text for n, text in self.drafts.items() if not n.startswith(sent)}
        if self.clock.played < history:
            self.move_clock(RoundClock(history, has_begun=True), history)
        self.attempt, self.answered = None, job
