"""Which movement to offer first, which others are worth a mention, and what each trades."""

from collections.abc import Iterable
from dataclasses import replace

from movesmith._designing.candidates import Candidate
from movesmith._designing.problems import Brief
from movesmith.catalogue.families import FAMILIES
from movesmith.models.evening import oddness
from movesmith.models.facts import Facts
from movesmith.models.movement import HIGHEST_ROUND
from movesmith.models.request import Request
from movesmith.models.words import count, numbered

MOST_ALTERNATIVES = 2
FAMILY_ORDER = {family.key: index for index, family in enumerate(FAMILIES)}
# The gains that make an alternative worth showing, and how much each counts.
WEIGHTS = {"opponents": 4, "shares": 4, "breaks": 3, "winners": 3, "balance": 3, "calls": 2}
NOTICEABLE_QF = 2
SMALL_FIELD = 3  # tables, so few that sharing is no trouble


def same_boards(facts: Facts) -> bool:
    """Sit-outs aside."""
    return facts.boards_in_circulation == sum(facts.boards_per_round)


def _awkwardness(candidate: Candidate) -> int:
    """Cards are worse than any number of odd calls."""
    return HIGHEST_ROUND if candidate.odd_calls is None else candidate.odd_calls


def ranked(candidates: Iterable[Candidate], brief: Brief) -> list[Candidate]:
    """Ties keep their order."""
    request = brief.request

    def rank(each: Candidate) -> tuple[object, ...]:
        facts, draft = each.facts, each.draft
        style = -1 if draft.family else _awkwardness(each)
        merit = -facts.opponents, facts.max_shares, draft.evening.mixed
        first: tuple[object, ...] = (style, merit)
        copies = request.copies or 1
        crowded = facts.max_shares > copies and facts.tables > SMALL_FIELD
        if brief.for_balance:
            # Balance is not bought with much sharing unless the director has spoken of supplies.
            unasked = request.copies is None and request.max_shares is None
            first = unasked and crowded, -(facts.qf or 0), facts.max_shares, style
        elif request.pairs:
            usual = facts.winners == brief.usual_winners
            merit = -facts.rounds, facts.max_shares, draft.plan.rover is not None
            first = (
                crowded,
                not same_boards(facts),
                not usual,
                facts.max_shares * (copies > 1),
                style,
                merit,
            )
        elif request.prefer == "fair":
            first = -facts.opponents, not same_boards(facts), style, merit
        family = FAMILY_ORDER.get(draft.family or "", 0)
        return (
            oddness(draft.evening, request),
            first,
            family,
            not request.pairs and _awkwardness(each),
        )

    return sorted(candidates, key=rank)


def alternatives(first: Candidate, others: list[Candidate]) -> list[Candidate]:
    """Those that gain most on the first, one to a family, each better somehow than the rest."""
    shown = [first]
    serious = [
        each
        for each in others
        if each.facts.rounds > 0.6 * first.facts.rounds
        and (each.facts.kind == "teams" or each.facts.max_shares <= max(first.facts.max_shares, 2))
    ]

    def appeal(other: Candidate) -> int:
        family = other.draft.family
        repeated = family and any(family == each.draft.family for each in shown[1:])
        variant = family and (family, other.facts.winners, other.draft.evening) == (
            first.draft.family,
            first.facts.winners,
            first.draft.evening,
        )
        if (
            repeated
            or (variant and other.facts.kind == "pairs")
            or not all(_gains(other, each) for each in shown)
        ):
            return 0
        return sum(WEIGHTS.get(kind, 0) for kind in _gains(other, first))

    while len(shown) <= MOST_ALTERNATIVES and serious and appeal(best := max(serious, key=appeal)):
        shown.append(best)
    return shown[1:]


def trade(other: Candidate, first: Candidate) -> str:
    gains = [_describe(kind, other, first) for kind in _gains(other, first)]
    costs = [_describe(kind, other, first) for kind in _gains(first, other) if kind != "winners"]
    return f"Gains: {'; '.join(gains)}." + (f" Costs: {'; '.join(costs)}." if costs else "")


def request_for(candidate: Candidate, request: Request) -> Request:
    """The request to which this movement, or one like it, is the first answer."""
    evening, family = candidate.draft.evening, candidate.draft.family
    return replace(
        request,
        movement=family,
        winners=candidate.draft.winners if request.pairs else None,
        rounds=evening.rounds,
        boards=None,
        boards_per_round=(evening.lengths[0], evening.lengths[-1])
        if evening.mixed
        else evening.lengths[0],
        break_after=candidate.movement.breaks,
        max_shares=request.max_shares if family else candidate.facts.max_shares,
    )


def _gains(one: Candidate, other: Candidate) -> list[str]:
    ours, theirs = one.facts, other.facts
    one_winner = ours.winners == theirs.winners == 1
    better = {
        "winners": ours.winners != theirs.winners,
        "opponents": ours.rounds > theirs.rounds,
        "balance": one_winner and (ours.qf or 0) >= (theirs.qf or 0) + NOTICEABLE_QF,
        "shares": ours.max_shares < theirs.max_shares,
        "breaks": len(ours.compare_after) > len(theirs.compare_after),
        "calls": _awkwardness(one) < _awkwardness(other),
        "boards": ours.boards_in_circulation < theirs.boards_in_circulation
        if ours.kind == "teams"
        else same_boards(ours) > same_boards(theirs),
        "lengths": other.draft.evening.mixed and not one.draft.evening.mixed,
    }
    return [kind for kind, gained in better.items() if gained]


def _describe(kind: str, one: Candidate, other: Candidate) -> str:
    ours, theirs = one.facts, other.facts
    breaks, odd = ours.compare_after[:-1], one.odd_calls
    sharing = f"{count(ours.max_shares, 'share')} a round, not {theirs.max_shares}"
    calls = f"run by calls, {count(odd, 'odd one') if odd else 'all alike'}"
    boards = (
        f"{ours.boards_in_circulation} boards in circulation, not {theirs.boards_in_circulation}"
    )
    if ours.kind == "pairs":
        boards = f"{'all' if same_boards(ours) else 'not all'} play the same boards"
    return {
        "winners": "one winner" if ours.winners == 1 else "two winners, with no arrow-switch",
        "opponents": f"meets {count(ours.rounds, 'opponent')}, not {theirs.rounds}",
        "balance": f"Qf {ours.qf}, not {theirs.qf}",
        "shares": sharing if ours.max_shares else "no sharing",
        "breaks": f"a score break after {numbered('round', breaks)}"
        if breaks
        else "no score break",
        "calls": "needs table cards" if odd is None else calls,
        "boards": boards,
        "lengths": "rounds of two lengths" if one.draft.evening.mixed else "rounds of one length",
    }[kind]
