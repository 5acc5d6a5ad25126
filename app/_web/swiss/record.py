"""The records of a Swiss on the page, which are part of the data folder's format."""

from datetime import datetime

from msgspec import Struct, field

from movesmith._web.fields import Values
from movesmith._web.tonight.game import History, now

OPTION_BOXES = "rounds", "boards_per_round", "max_boards", "odd_team", "copies"
START_BOXES = "entrants", "turnout", "ticked", "names"
# Each entrant has these, as "name_3". The last is ticked for one who has withdrawn.
ENTRANT_BOXES = "name", "strength", "side", "stationary", "out"
TICKED = "on"
SCORES = "scores"  # the choice to type each round's own scores, and not the running totals


def total_box(round: int, entrant: int) -> str:
    return f"total_{round}_{entrant}"


def typing_box(round: int) -> str:
    """Return the box that says whether that round's figures are scores or running totals."""
    return f"typing_{round}"


class SwissState(Struct):
    """A SwissState is everything that a step can change, and so that Undo can put back."""

    boxes: Values = field(default_factory=dict)  # all that has been typed, sensible or not
    job: str = ""  # which holds the draw in force, with the rounds before it
    size: int = 0  # the number of entrants, with any latecomers who are not yet in a draw
    is_finished: bool = False

    @property
    def stage(self) -> str:
        """This changes whenever a page of the Swiss would need other boxes or buttons."""
        return f"{self.job}/{self.size}/{self.is_finished}"


class Refusal(Struct):
    """A Refusal says why a button did nothing, and which boxes need attention."""

    why: str
    screen: str  # the address at which it is shown
    boxes: list[str]
    version: int  # of the Swiss at that time


class SwissGame(History[SwissState]):
    """A SwissGame has the present state of a Swiss, and the steps that led to it."""

    state: SwissState = field(default_factory=SwissState)
    taken_up_at: datetime = field(default_factory=now)  # Today's is the last to be taken up.
    refusal: Refusal | None = None
