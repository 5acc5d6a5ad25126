"""One evening: its settings, each held once, and all that has been asked in it."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

from msgspec import Struct, field

from movesmith._web.club import Club
from movesmith._web.data_folder import DataFolder, UnreadableError
from movesmith._web.fields import PLAN, Values
from movesmith.models.errors import message_of

NIGHT_KEY = re.compile(r"\d{4}-\d\d-\d\d-[0-9a-f]{12}")
TONIGHT = timedelta(hours=12)  # since the last change


def now() -> datetime:
    return datetime.now(UTC)


def new_key() -> str:
    return f"{date.today()}-{secrets.token_hex(6)}"


class Stage(Struct):
    """A question. It is saved with its answer in a file of its own, under its key."""

    key: str
    about: str  # '14 pairs'
    request: Values | None = None  # of a design, as its address has it
    source: str = ""  # the stage that it revises
    result: str = ""  # the chosen movement's title, or why there is none; nothing until it ends
    has_movement: bool = False
    chosen: int = 0
    is_settled: bool = False  # until then, the movement that was last looked at is the chosen one
    source_choice: int = 0  # which of its source's movements it revises
    begun: datetime | None = None
    printing: Values = field(default_factory=dict)  # the pack's options that suit only this


class Night(Struct):
    key: str
    usual: Values  # the club's settings when it began
    tonight: Values = field(default_factory=dict)  # those set since; "" clears one
    names: Values = field(default_factory=dict)  # by entrant, if those typed could be read
    undragged: Values | None = None  # tonight's room, before any table was moved
    address: tuple[Values, Values] | None = None  # that began it, and the request that it made
    stages: list[Stage] = field(default_factory=list)  # the last to be taken up comes last
    in_play: bool = False  # something has been printed, re-planned or drawn
    changed: datetime = field(default_factory=now)

    def __hash__(self) -> int:
        return hash((self.key, self.changed))

    @property
    def is_tonight(self) -> bool:
        return now() - self.changed < TONIGHT

    @property
    def in_force(self) -> Stage | None:
        return next((each for each in reversed(self.stages) if each.has_movement), None)

    @property
    def latest(self) -> Stage:
        """Where to carry on: at work that is under way, or else at the plan in force."""
        return (self.stages[-1].result and self.in_force) or self.stages[-1]

    def has_in_force(self, key: str, index: int) -> bool:
        return (stage := self.in_force) is not None and (stage.key, stage.chosen) == (key, index)

    def stage(self, key: str) -> Stage | None:
        return next((each for each in self.stages if each.key == key), None)

    def settings(self, own: Values | None = None) -> Values:
        """A file's `own` room and times come before the club's."""
        from_a_file = self.stages and self.stages[0].request is None
        return self.usual | (own if own and from_a_file else {}) | self.tonight

    def unusual(self, values: Values) -> Values:
        """Those that are given, and are not the club's."""
        return {n: text for n, text in values.items() if text and text != self.usual.get(n)}

    def choose(self, key: str, index: int, title: str, *, in_force: bool) -> None:
        """From now on, to look at another of that answer's movements changes nothing."""
        if stage := self.stage(key):
            stage.chosen, stage.result, stage.is_settled = index, title, True
        if in_force:
            self.take_up(key)

    def take_up(self, key: str) -> None:
        self.stages.sort(key=lambda each: each.key == key)


def room_of(settings: Values) -> str:
    """As the public functions take it."""
    return settings.get("at", "") if (room := settings.get("room", "")) == PLAN else room


def as_settings(room: str) -> Values:
    return {"room": PLAN, "at": room} if room.startswith("at:") else {"room": room}


class Nights:
    """Each has a folder. An evening is read afresh whenever it is wanted."""

    def __init__(self, folder: DataFolder, club: Club) -> None:
        self._folder, self._club = folder, club

    def get(self, key: str) -> Night:
        """One that has not been saved yet starts from the club's settings."""
        night = self._folder.read(f"evenings/{key}/evening.json", Night)
        night = night or Night(key, self._club.read()[0])
        night.key = key
        return night

    @contextmanager
    def editing(self, key: str) -> Iterator[Night]:
        with self._folder.lock:
            yield (night := self.get(key))
            night.changed = now()
            self._folder.write(f"evenings/{key}/evening.json", night)

    def newest_first(self) -> Iterator[tuple[str, Night | str]]:
        """With each key, the evening or else why it cannot be read."""
        for path in self._folder.find("evenings/*/evening.json"):
            if NIGHT_KEY.fullmatch(key := path.parent.name):
                try:
                    yield key, self.get(key)
                except UnreadableError as error:
                    yield key, message_of(error)

    def tonights(self) -> Iterator[Night]:
        for _, night in self.newest_first():
            if isinstance(night, Night):
                if not night.is_tonight:
                    return
                yield night

    def delete(self, key: str) -> None:
        self._folder.remove(f"evenings/{key}")
