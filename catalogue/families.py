"""The list of families, with what each is called and what a director should know of it.

To add one, write its construction in `teams.py`, `pairs.py` or `individuals.py`, and list it here.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from movesmith.catalogue import individuals, obstacles, pairs, teams
from movesmith.catalogue.turnouts import Construction, any_turnout
from movesmith.models.errors import InputError
from movesmith.models.messages import Either, say
from movesmith.models.plan import Plan
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import TEAMS, Kind, shape_for
from movesmith.models.words import count, listed, numbered


@dataclass(frozen=True, eq=False)
class Family:
    """A Family is a named way to run an event, with a construction for the sizes that it suits."""

    key: str  # as given to --movement, and saved in files
    title: str
    sizes: str  # completes "It is for ..."
    summary: str
    plans: Construction
    kind: Kind = "teams"
    ns_move: bool = False  # for pairs: so it can have only one winner
    copies: int | None = None  # that it is meant for
    staple: bool = False  # any club's players and scorer know it
    on_cards: bool = False  # it cannot be called aloud, but for a small room or a hesitation
    byes: bool = False  # for teams: an odd number play with a phantom, and so only if it is named
    spare_rounds: int = 0  # beyond the last opponent, which naming it allows
    # Whether it has no good formula for so many tables, so that a search may do better.
    search_may_improve: Callable[[int], bool] = lambda tables: False
    # Sentences on why it has no member for a turnout and rounds, where `sizes` does not say.
    obstacles: Callable[[int, int], Iterable[str]] = lambda entrants, rounds: ()
    # The title of a plan for a turnout, where directors know that size by another.
    variant_title: Callable[[int, Plan], str | None] = lambda entrants, plan: None
    unshared_title: str | None = None  # for a member in which nobody shares

    def title_for(self, plan: Plan, copies: int = 1) -> str:
        """Return the title, unless it would promise sharing that a phantom or a copy has ended."""
        if not self.unshared_title:
            return self.title
        on_a_set = (Counter(cell.set for cell in cells.values()) for cells in plan.played())
        is_shared = any(tables > copies for each in on_a_set for tables in each.values())
        return self.title_if(is_shared=is_shared)

    def title_if(self, *, is_shared: bool) -> str:
        """Return the title of a member in which some tables share, or in which none do."""
        return self.title if is_shared else self.unshared_title or self.title

    def exists(self, entrants: int, evening: RoundLengths) -> bool:
        """Say whether the family has a member for this turnout and evening."""
        return any(self.plans(entrants, evening))

    def name_for(self, entrants: int, plan: Plan, copies: int = 1) -> str:
        """Return the name of a member, such as 'Mitchell with a rover for 15 pairs'."""
        title = self.variant_title(entrants, plan) or self.title_for(plan, copies)
        if plan.rover is not None:
            title += " with a rover"
        return f"{title} for {entrants} {shape_for(self.kind).plural}"

    def why_none(self, entrants: int, evenings: Sequence[RoundLengths]) -> str:
        """Say why the family has no member for this turnout in any of these evenings.

        The rounds that it does have are read off the construction, and so cannot be wrong.
        """
        shape = shape_for(self.kind)
        turnout = count(entrants, shape.entrant)
        refusal = f"There is no such {self.title}"
        every = range(1, entrants + self.spare_rounds + 1)
        offered = [each for each in every if self.exists(entrants, RoundLengths((1,) * each))]
        for evening in evenings:
            if evening.rounds in offered:  # so only its breaks are in the way
                cause = ", where the rounds would change length" if evening.mixed else ""
                return (
                    f"{refusal}: for {turnout} in {count(evening.rounds, 'round')}, it cannot "
                    f"have a score break after {numbered('round', evening.breaks)}{cause}."
                )
        if offered:
            sentences = [f"{refusal}: for {turnout} it has {_rounds_in_words(offered)}."]
        else:
            sentences = [f"{refusal}: it is for {self.sizes}."]
            if shape.per_table == 2 and entrants % 2:
                tables = shape.tables_for(entrants)
                sentences.append(f"With a phantom, {turnout} take {tables} tables.")
        if len({each.rounds for each in evenings}) == 1:
            sentences += self.obstacles(entrants, evenings[0].rounds)
        elif offered:
            sentences.append("No such evening fits the other limits.")
        return " ".join(sentences)


def _rounds_in_words(numbers: Sequence[int]) -> str:
    """Return '8 rounds', '1 to 8 rounds', or '3 to 5 or 7 rounds', for numbers in rising order."""
    firsts = [each for each in numbers if each - 1 not in numbers]
    lasts = [each for each in numbers if each + 1 not in numbers]
    parts: list[object] = []
    for first, last in zip(firsts, lasts, strict=True):
        parts += [f"{first} to {last}"] if last - first > 1 else range(first, last + 1)
    return f"{listed(parts, 'or')} {'round' if numbers[-1] == 1 else 'rounds'}"


def _whist_with_a_break(teams: int, plan: Plan) -> str | None:
    """An Incomplete American Whist that leaves nothing out is not called incomplete."""
    return "American Whist with a score break" if len(plan.rounds) == teams - 1 else None


def _three_quarter_howell(entrants: int, plan: Plan) -> str | None:
    opponents = 2 * len(plan.rounds[0]) - 1
    return "Three-quarter Howell" if len(plan.rounds) < opponents else None


def _with_an_extra_table(title: str, entrants: int, plan: Plan) -> str | None:
    has_one = pairs.needs_extra_table(len(plan.rounds[0]), len(plan.rounds))
    return f"{title} with an extra table" if has_one else None


# Where nothing else tells two movements apart, the earlier family is offered first.
FAMILIES = (
    Family(
        "american-whist",
        "American Whist",
        "an odd number of teams, in a round for each opponent, with no score break",
        "The same call after every round: EW down two, boards down one. No sharing.",
        teams.american_whist,
        staple=True,
    ),
    Family(
        "incomplete-american-whist",
        "Incomplete American Whist",
        "any number of teams, in an even number of rounds on each side of at most one break",
        "American Whist with one or two odd calls, which make room for a score break and drop "
        "some matches. No sharing.",
        teams.incomplete_american_whist,
        variant_title=_whist_with_a_break,
        staple=True,
    ),
    Family(
        "circulation",
        "Circulation",
        "4 teams, in 3 rounds",
        "Three head-to-head matches, all four tables sharing the same boards. Scores may be "
        "compared after every round.",
        teams.circulation,
        staple=True,
    ),
    Family(
        "thurner",
        "Thurner",
        "an even number of teams from 6, except 10, 16, 22 and so on, in a round for each "
        "opponent, with no score break",
        "Everybody plays the same boards. The last table shares with a different table each round.",
        teams.thurner,
        staple=True,
    ),
    Family(
        "stagger",
        "Stagger",
        "an even number of teams from 4, in a round for each opponent with a break just before or "
        "after halfway, or in one of those two stanzas",
        "EW down two, boards down one, with new boards after the score break. Every table shares "
        "with the one half-way round the room.",
        teams.stagger,
        staple=True,
    ),
    Family(
        "parallel-row",
        "Parallel Row",
        "5 teams or more, in at most half as many rounds",
        "Each team meets only the other row. Tables share with the one opposite, and scores may be "
        "compared after every round. With an odd number, a team sits out in each round.",
        teams.parallel_row,
        staple=True,
        byes=True,
    ),
    Family(
        "folded-american-whist",
        "Folded American Whist",
        "an odd number of teams, in an even number of rounds under half of that, with no break",
        "The American Whist's call on half as many sets, each of which is out twice. It is for a "
        "field too large for one box, and shares nothing on two copies.",
        teams.folded_american_whist,
        copies=2,
    ),
    Family(
        "patton",
        "Patton",
        f"an even number of teams from 8 to {TEAMS.turnouts[-1]}, in any number of rounds",
        "Both halves of each match are played at once, so scores may be compared after every "
        "round. Every table shares, and NS move too, so it is used only when named.",
        teams.patton,
        ns_move=True,
    ),
    Family(
        "new-england-relay",
        "New England relay",
        "an even number of teams from 4, in a round for each opponent, with no score break",
        "EW up one after every round. Every table shares, and boards rest on a stand between "
        "tables.",
        teams.new_england_relay,
    ),
    Family(
        "mitchell",
        "Mitchell",
        "an odd number of tables, in at most as many rounds",
        "NS stay, EW go up one table and boards down one.",
        any_turnout(pairs.mitchell, rover=True, routes="mitchell"),
        "pairs",
        obstacles=obstacles.mitchell,
        staple=True,
    ),
    Family(
        "skip-mitchell",
        "Skip Mitchell",
        "an even number of tables from 4, in fewer rounds than tables",
        "EW skip a table half-way round. No sharing, but nobody plays every set.",
        any_turnout(pairs.skip_mitchell),
        "pairs",
        obstacles=obstacles.skip_mitchell,
        staple=True,
    ),
    Family(
        "share-mitchell",
        "Share-and-relay Mitchell",
        "an even number of tables, in at most as many rounds",
        "The first and last tables share boards, and a set rests on a stand half-way round.",
        any_turnout(pairs.share_mitchell, rover=True, routes="share_mitchell"),
        "pairs",
        obstacles=obstacles.share_mitchell,
        unshared_title="Relay Mitchell",
        staple=True,
    ),
    Family(
        "weave-mitchell",
        "Double weave Mitchell",
        "4, 8, 12 or 16 tables and so on, in as many rounds",
        "Half the EW pairs go up and half go down. No sharing, and everybody plays every set.",
        any_turnout(pairs.weave_mitchell),
        "pairs",
    ),
    Family(
        "bowman",
        "Bowman",
        "5 tables or more, in two rounds fewer than tables (or three, for an odd number from 7)",
        "Everybody plays the same boards. The last table but one shares with table 1, and the last "
        "with a different table each round.",
        any_turnout(pairs.bowman, rover=True),
        "pairs",
        obstacles=obstacles.bowman,
        variant_title=partial(_with_an_extra_table, "Bowman"),
    ),
    Family(
        "blackpool",
        "Blackpool",
        "3 tables or more, in up to two rounds more than tables",
        "A Mitchell with two sets on stands, and no skip or sharing. Its last two rounds repeat "
        "opponents, so they are played only when it is named.",
        any_turnout(pairs.blackpool),
        "pairs",
        spare_rounds=2,
    ),
    Family(
        "appendix-mitchell",
        "Appendix Mitchell",
        "a core of 5, 7, 11, 13, 17, 19 tables and so on, with from one to as many appended, in at "
        "most as many rounds as the core has tables",
        "Each appended table shares with one in the core all evening. Some NS pairs move, and "
        "some EW pairs stay.",
        any_turnout(pairs.appendix_mitchell),
        "pairs",
    ),
    Family(
        "web",
        "Web",
        "4 tables or more, in fewer rounds than tables",
        "Everybody plays the same boards, in two partitions with a copy and an assembly table "
        "each. With an odd number of tables, some share unless there is a third copy.",
        any_turnout(pairs.web, rover=True),
        "pairs",
        obstacles=obstacles.web,
        variant_title=partial(_with_an_extra_table, "Web"),
        staple=True,
        copies=2,
        search_may_improve=lambda tables: tables % 2 == 1,
    ),
    Family(
        "hesitation-mitchell",
        "Hesitation Mitchell",
        "one winner and 3 tables or more, in one round more than there are tables",
        "Moving pairs play a round as NS at the last table before they go on to table 1.",
        any_turnout(pairs.hesitation_mitchell),
        "pairs",
        ns_move=True,
        staple=True,
    ),
    Family(
        "double-hesitation-mitchell",
        "Double Hesitation Mitchell",
        "one winner and 5 tables or more, in two rounds more than there are tables",
        "From the last table, moving pairs play a round as NS at table 2, and one as NS at the "
        "last table, before they go on to table 1.",
        any_turnout(pairs.double_hesitation_mitchell),
        "pairs",
        ns_move=True,
    ),
    Family(
        "howell",
        "Howell",
        "one winner and up to 28 pairs, in more rounds than tables (at most 15, unless all meet)",
        "Pairs follow each other round the room. In a three-quarter Howell, with fewer rounds "
        "than opponents, several stay.",
        any_turnout(pairs.howell),
        "pairs",
        variant_title=_three_quarter_howell,
        on_cards=True,
        ns_move=True,
        staple=True,
    ),
    Family(
        "whist",
        "Whist tournament",
        "4k or 4k+1 players up to 25, or 29, in a round for each partner and any sit-out; "
        "from 17 players, and for 12, with a copy of the boards for every table or two",
        "Everybody partners everybody once, and opposes them twice.",
        individuals.whist,
        "individual",
        ns_move=True,
    ),
    Family(
        "shift",
        "Shift",
        "20 to 23 or 28 to 60 players, in about as many moves as tables, or fewer",
        "North stay, and each other direction follows one call. Players left over are rovers. "
        "Four who meet may change partners before they move on.",
        individuals.shift,
        "individual",
        ns_move=True,
    ),
)


def families_of(kind: Kind) -> list[Family]:
    return [family for family in FAMILIES if family.kind == kind]


def family_named(key: str, kind: Kind = "teams") -> Family:
    """Return the family with that key, or raise an InputError that suggests the nearest."""
    known = {family.key: family for family in families_of(kind)}
    if isinstance(key, str) and key.lower() in known:
        return known[key.lower()]
    from difflib import get_close_matches

    near = get_close_matches(str(key).lower(), known, n=1, cutoff=0.75)
    hint: object = Either(f"Choose from {', '.join(known)}.", "Choose another.")
    if near:
        hint = f"Did you mean {near[0]}?"
    template = "{movement} {!r:.40} is not a movement for {} in the catalogue. {}"
    raise InputError(say(template, key, shape_for(kind).plural, hint))
