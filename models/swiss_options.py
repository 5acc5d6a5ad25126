"""Declare the options of a Swiss, from which its flags and the page's boxes are made."""

from dataclasses import dataclass

from movesmith.models.errors import InputError
from movesmith.models.event import OddTeam
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.messages import Either, say
from movesmith.models.options import Choice, Option, Whole, require_options

MOST_ENTRANTS = 200
FEWEST_ENTRANTS = {"teams": 2, "pairs": 4}
TURNOUTS = tuple(FEWEST_ENTRANTS)  # the options that start a Swiss
USUAL_MATCH = 7  # boards
SWISS = "The Swiss"
THE_LIST = Either("--entrants", "the list of entrants")  # in messages


@dataclass(frozen=True, kw_only=True)
class SwissOptions:
    """These are the options of one draw. All but the turnout may change; None means no change."""

    # fmt: off
    teams: int | None = Option(
        Whole("N", FEWEST_ENTRANTS["teams"], MOST_ENTRANTS), SWISS, "Number of teams",
        "Start a Swiss for so many teams.", "For Swiss teams",
    ).field()
    pairs: int | None = Option(
        Whole("N", FEWEST_ENTRANTS["pairs"], MOST_ENTRANTS), SWISS, "Number of pairs",
        "Start a Swiss for so many pairs.", "For Swiss pairs",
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
        usual="one for each match of teams, or for about three tables of pairs",
    ).field()
    max_boards: int | None = Option(
        Whole("M"), SWISS, "Boards in the box",
        "When these run out they are dealt again, as a new session.", "To deal them again",
    ).field()
    # fmt: on

    def __post_init__(self) -> None:
        require_options(self)
        if self.teams and self.pairs:
            raise InputError(say("give {teams} or {pairs}, but not both."))
