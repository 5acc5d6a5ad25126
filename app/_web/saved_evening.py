"""One evening as the data folder keeps it: all that was asked in it, and any game that was played.

These records are the format of evening.json. Where a field has a `name`, that is its key there.
A check has an evening too, with no game, and a Swiss has one with a record of its own.
"""

import re
import secrets
from datetime import datetime

from msgspec import Struct, field

from movesmith._web.fields import ROOM_ON_THE_PLAN, Values
from movesmith._web.swiss.record import SwissGame
from movesmith._web.tonight.game import Game, day_of, is_today, now

EVENING_KEY = re.compile(r"\d{4}-\d\d-\d\d-[0-9a-f]{12}")  # as in 2026-12-30-099aeb05e69b
# The results of a stage that ended with no answer at all.
CANCELLED = "cancelled"
FAILED = "not done"


def new_evening_key() -> str:
    return f"{day_of(now())}-{secrets.token_hex(6)}"


def first_key_of_today() -> str:
    """Return the key of the day's first game, on which two tabs agree before either has saved."""
    return f"{day_of(now())}-{0:012}"


class Stage(Struct):
    """A Stage is one question of an evening. Its job saves it whole, in a file under its key."""

    key: str
    about: str  # such as "14 pairs"
    request: Values | None = None  # of a design, as its address has it
    source: str = ""  # the key of the stage that it repairs or re-plans
    source_choice: int = 0  # which of that one's movements
    result: str = ""  # its first movement's title, or why there is none; nothing until it ends
    has_movement: bool = False
    begun_at: datetime | None = field(default=None, name="begun")


class SavedEvening(Struct):
    """A SavedEvening holds all that can change on the page. Questions and answers never do."""

    key: str
    club_settings: Values = field(name="usual")  # which follow the club's until the day is over
    # If an address began it: that address's parameters, and the request that they made.
    first_address: tuple[Values, Values] | None = field(default=None, name="address")
    stages: list[Stage] = field(default_factory=list)
    game: Game | None = None
    swiss: SwissGame | None = None
    changed_at: datetime = field(default_factory=now, name="changed")

    def __hash__(self) -> int:
        """Return a hash of this version of the evening, under which its pages are cached."""
        return hash((self.key, self.changed_at))

    @property
    def used_at(self) -> datetime:
        """This is when the director last changed it."""
        return self.game.used_at if self.game else self.changed_at

    @property
    def is_of_today(self) -> bool:
        return is_today(self.used_at)

    @property
    def latest(self) -> Stage:
        """Return where to carry on: at work that is under way, or else at the last movement."""
        last = self.stages[-1]
        if not last.result:
            return last
        return next((stage for stage in reversed(self.stages) if stage.has_movement), last)

    def stage(self, key: str) -> Stage | None:
        return next((stage for stage in self.stages if stage.key == key), None)

    def first_source_of(self, key: str) -> Stage | None:
        """Return the design or the check from which a stage comes, through any revisions."""
        stage = self.stage(key)
        while stage and (source := self.stage(stage.source)):
            stage = source
        return stage

    def settings(self) -> Values:
        """Return the club's settings, overridden by those of this evening's game."""
        return self.club_settings | (self.game.state.settings if self.game else {})


def room_of(settings: Values) -> str:
    """Return the room in these settings, as the public functions take it."""
    room = settings.get("room", "")
    return settings.get("at", "") if room == ROOM_ON_THE_PLAN else room


def room_as_settings(room: str) -> Values:
    """Return the settings for a room. A list of tables is kept under "at", beside the box."""
    if room.startswith("at:"):
        return {"room": ROOM_ON_THE_PLAN, "at": room}
    return {"room": room}
