"""Declare the options of a Swiss, from which its flags and the page's boxes are made."""

from dataclasses import dataclass

from movesmith.models.event import OddTeam
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.options import Choice, Option, Whole, require_options

MOST_TEAMS = 200
USUAL_MATCH = 7  # boards
SWISS = "The Swiss"


@dataclass(frozen=True, kw_only=True)
class SwissOptions:
    """These are the options of one draw. All but `teams` may change, and None means no change."""

    # fmt: off
    teams: int | None = Option(
        Whole("N", 2, MOST_TEAMS), SWISS, "Number of teams", "Start a Swiss for so many teams."
    ).field()
    boards_per_round: int | None = Option(
        Whole("K", high=LONGEST_ROUND), SWISS, "Boards a round", "Boards in a match.",
        usual=USUAL_MATCH,
    ).field()
    rounds: int | None = Option(
        Whole("R", high=HIGHEST_ROUND), SWISS, "Rounds",
        "The rounds planned; the last draw need leave no other.", "If you know",
    ).field()
    odd_team: OddTeam | None = Option(
        Choice({None: "As usual: a bye", "bye": "A bye", "triangle": "A triangle"}), SWISS,
        "With an odd team", "What to do with an odd number of teams.", usual="bye",
    ).field()
    copies: int | None = Option(
        Whole("C"), SWISS, "Copies of the boards", "Copies of each round's boards.",
        usual="one for each match",
    ).field()
    max_boards: int | None = Option(
        Whole("M"), SWISS, "Boards in the box",
        "When these run out they are dealt again, as a new session.", "To deal them again",
    ).field()
    # fmt: on

    def __post_init__(self) -> None:
        require_options(self)
