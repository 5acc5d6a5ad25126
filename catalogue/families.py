"""The list of families: what each is called, and what a director should know of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from movesmith.catalogue import teams
from movesmith.models.errors import InputError
from movesmith.models.evening import Evening
from movesmith.models.movement import Movement
from movesmith.models.plan import Plan, deal, set_sizes
from movesmith.models.request import MOST_TEAMS, Request, box_of


@dataclass(frozen=True)
class Family:
    key: str
    title: str
    sizes: str  # completes "It is for ..."
    summary: str
    plans: Callable[[int, Evening], Iterator[Plan]]
    ns_move: bool = False

    def exists(self, n: int, evening: Evening) -> bool:
        return any(self.plans(n, evening))

    def movements(self, request: Request, evening: Evening) -> Iterator[Movement]:
        """Its movements for this evening that fit in the box."""
        for plan in self.plans(request.teams, evening):
            if sum(set_sizes(plan, evening).values()) <= box_of(request):
                title = self.title
                if self.key == "incomplete-american-whist" and evening.rounds == request.teams - 1:
                    title = "American Whist with a score break"  # nothing is left out
                name = f"{title} for {request.teams} teams"
                yield deal(plan, evening, copies=request.copies or 1, name=name, family=self.key)


# Where nothing else tells two movements apart, the earlier family is offered first.
FAMILIES = (
    Family(
        "american-whist",
        "American Whist",
        "an odd number of teams, in a round for each opponent, with no score break",
        "The same call after every round: EW down two, boards down one. No sharing.",
        teams.american_whist,
    ),
    Family(
        "incomplete-american-whist",
        "Incomplete American Whist",
        "any number of teams, in an even number of rounds on each side of at most one break",
        "American Whist with one or two odd calls, which make room for a score break and drop "
        "some matches. No sharing.",
        teams.incomplete_american_whist,
    ),
    Family(
        "circulation",
        "Circulation",
        "4 teams, in 3 rounds",
        "Three head-to-head matches, all four tables sharing the same boards. Scores may be "
        "compared after every round.",
        teams.circulation,
    ),
    Family(
        "thurner",
        "Thurner",
        "an even number of teams from 6, except 10, 16, 22 and so on, in a round for each "
        "opponent, with no score break",
        "Everybody plays the same boards. The last table shares with a different table each round.",
        teams.thurner,
    ),
    Family(
        "stagger",
        "Stagger",
        "an even number of teams, in a round for each opponent with a break just before or after "
        "halfway, or in one of those two stanzas",
        "EW down two, boards down one, with new boards after the score break. Every table shares "
        "with the one half-way round the room.",
        teams.stagger,
    ),
    Family(
        "patton",
        "Patton",
        f"an even number of teams from 8 to {MOST_TEAMS}, in any number of rounds",
        "Both halves of each match are played at once, so scores may be compared after every "
        "round. Every table shares, and NS move too, so it is used only when named.",
        teams.patton,
        ns_move=True,
    ),
    Family(
        "new-england-relay",
        "New England relay",
        "an even number of teams, in a round for each opponent, with no score break",
        "EW up one after every round. Every table shares, and boards rest on a stand between "
        "tables.",
        teams.new_england_relay,
    ),
)


def family_named(key: str) -> Family:
    known = {family.key: family for family in FAMILIES}
    if isinstance(key, str) and key in known:
        return known[key]
    near = get_close_matches(str(key).lower(), known, n=1)
    hint = f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(known)}."
    raise InputError(f"--movement {key!r:.40} is not a teams movement in the catalogue. {hint}")
