"""Which movement to offer first, which others are worth a mention, and what each trades."""

from dataclasses import dataclass
from functools import cached_property

from movesmith.catalogue.families import FAMILIES
from movesmith.models.calls import odd_calls
from movesmith.models.evening import Evening, oddness
from movesmith.models.facts import Facts
from movesmith.models.movement import HIGHEST_ROUND, Movement
from movesmith.models.request import Request
from movesmith.models.words import count, numbered

MOST_ALTERNATIVES = 2
FAMILY_ORDER = {family.key: index for index, family in enumerate(FAMILIES)}
# The gains that make an alternative worth showing, and how much each counts.
WEIGHTS = {"opponents": 4, "shares": 4, "breaks": 3, "calls": 2}


@dataclass(frozen=True)
class Candidate:
    movement: Movement
    evening: Evening
    facts: Facts

    @cached_property
    def odd_calls(self) -> int | None:
        return odd_calls(self.movement)

    @property
    def awkwardness(self) -> int:
        """Cards are worse than any number of odd calls."""
        return HIGHEST_ROUND if self.odd_calls is None else self.odd_calls


def ranked(candidates: list[Candidate], request: Request) -> list[Candidate]:
    """Named families, then plain calls; then more opponents, then fewer shares. Ties keep order."""

    def rank(each: Candidate) -> tuple[object, ...]:
        style = -1 if each.movement.family else each.awkwardness
        merit = -each.facts.opponents, each.facts.max_shares, each.evening.mixed
        family = FAMILY_ORDER.get(each.movement.family or "", 0)
        return oddness(each.evening, request), style, merit, family, each.awkwardness

    return sorted(candidates, key=rank)


def alternatives(first: Candidate, others: list[Candidate]) -> list[Candidate]:
    """Those that gain most on the first, one to a family, each better somehow than the rest."""
    shown = [first]
    serious = [each for each in others if 3 * each.facts.opponents >= 2 * first.facts.opponents]

    def appeal(other: Candidate) -> int:
        family = other.movement.family
        repeated = family and any(family == each.movement.family for each in shown[1:])
        if repeated or not all(_gains(other, each) for each in shown):
            return 0
        return sum(WEIGHTS.get(kind, 0) for kind in _gains(other, first))

    while len(shown) <= MOST_ALTERNATIVES and any(map(appeal, serious)):
        shown.append(max(serious, key=appeal))
    return shown[1:]


def trade(other: Candidate, first: Candidate) -> str:
    gains = [_describe(kind, other, first) for kind in _gains(other, first)]
    costs = [_describe(kind, other, first) for kind in _gains(first, other)]
    return f"Gains: {'; '.join(gains)}." + (f" Costs: {'; '.join(costs)}." if costs else "")


def _gains(one: Candidate, other: Candidate) -> list[str]:
    ours, theirs = one.facts, other.facts
    better = {
        "opponents": ours.opponents > theirs.opponents,
        "shares": ours.max_shares < theirs.max_shares,
        "breaks": len(ours.compare_after) > len(theirs.compare_after),
        "calls": one.awkwardness < other.awkwardness,
        "boards": ours.boards_in_circulation < theirs.boards_in_circulation,
        "lengths": other.evening.mixed and not one.evening.mixed,
    }
    return [kind for kind, gained in better.items() if gained]


def _describe(kind: str, one: Candidate, other: Candidate) -> str:
    ours, theirs = one.facts, other.facts
    breaks, odd = ours.compare_after[:-1], one.odd_calls
    return {
        "opponents": f"meets {count(ours.opponents, 'opponent')}, not {theirs.opponents}",
        "shares": f"{count(ours.max_shares, 'share')} a round, not {theirs.max_shares}"
        if ours.max_shares
        else "no sharing",
        "breaks": f"a score break after {numbered('round', breaks)}"
        if breaks
        else "no score break",
        "calls": "needs table cards"
        if odd is None
        else f"run by calls, {count(odd, 'odd one') if odd else 'all alike'}",
        "boards": f"{ours.boards_in_circulation} boards in circulation, "
        f"not {theirs.boards_in_circulation}",
        "lengths": "rounds of two lengths" if one.evening.mixed else "rounds of one length",
    }[kind]
