"""The criteria at work: what comes first, what else is shown, and what is proved."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from movesmith.models.criteria import CRITERIA, Merits, score
from movesmith.models.request import Request, kind_of, turnout
from movesmith.models.results import Alternative, Claim, Difference
from movesmith.models.shape import shape_for, shape_of
from movesmith.solver.design.brief import Brief
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.problem import Problem

MOST_ALTERNATIVES = 2
ENOUGH_ROUNDS = 0.6  # of the first answer's, for an alternative


def ranked(candidates: Iterable[Candidate], brief: Brief) -> list[Candidate]:
    """Ties keep their order."""
    return sorted(candidates, key=lambda each: score(each.merits, brief.preference.order))


def could_beat(best: Candidate, problem: Problem, brief: Brief) -> bool:
    """By what is worth a search."""
    sought = brief.preference.sought
    return bool(sought) and score(brief.ideal(problem), sought) < score(best.merits, sought)


def claims(best: Candidate, brief: Brief) -> tuple[Claim, ...]:
    """A bound of nothing, such as no sharing, goes without saying."""
    problem = next(each for each in brief.problems if each.evening == best.draft.evening)
    everybody = shape_for(kind_of(brief.request)).most_rounds(turnout(brief.request))
    ideal = replace(brief.ideal(problem), opponents=everybody)
    proved = (
        Claim(name)
        for name, (measure, *_, claim) in CRITERIA.items()
        if name in best.draft.proved or (claim and measure(best.merits) == measure(ideal) != 0)
    )
    return tuple(proved) or (Claim("rank", proved=False),)


def alternatives(first: Candidate, others: list[Candidate], brief: Brief) -> list[Candidate]:
    """Those that gain most on the first, one to a family, each better somehow than the rest."""
    shown, preference, ours = [first], brief.preference, first.merits
    serious = [
        each
        for each in others
        if each.merits.opponents > ENOUGH_ROUNDS * ours.opponents
        and each.merits.shares <= max(ours.shares, preference.shares_shown)
        and (preference.variants or not _is_variant(each.merits, ours))
    ]

    def gains(one: Candidate, other: Candidate) -> list[str]:
        return [name for name in preference.told if CRITERIA[name].gains(one.merits, other.merits)]

    def appeal(other: Candidate) -> int:
        repeated = other.draft.family and other.draft.family in (e.draft.family for e in shown[1:])
        if repeated or not all(gains(other, each) for each in shown):
            return 0
        return sum(CRITERIA[name].weight for name in gains(other, first))

    while len(shown) <= MOST_ALTERNATIVES and serious and appeal(best := max(serious, key=appeal)):
        shown.append(best)
    return shown[1:]


def _is_variant(one: Merits, other: Merits) -> bool:
    same = (one.family, one.winners, one.evening) == (other.family, other.winners, other.evening)
    return same and one.family is not None


def traded(other: Alternative, ours: Merits, first: Merits, told: Iterable[str]) -> Alternative:
    """With what it gains on the first answer, and what it costs."""

    def differences(better: Merits, worse: Merits, *, tastes: bool) -> Iterator[Difference]:
        for name in told:
            if CRITERIA[name].gains(better, worse) and (tastes or not CRITERIA[name].a_taste):
                yield Difference(name, ours, first)

    gains, costs = differences(ours, first, tastes=True), differences(first, ours, tastes=False)
    return other._replace(gains=tuple(gains), costs=tuple(costs))


def request_for(candidate: Candidate, request: Request) -> Request:
    """The request to which this movement, or one like it, is the first answer."""
    evening, family, movement = candidate.draft.evening, candidate.draft.family, candidate.movement
    return replace(
        request,
        movement=family,
        winners=movement.winners if shape_of(movement).matchpointed else None,
        rounds=evening.rounds,
        boards=None,
        boards_per_round=evening.boards_per_round,
        break_after=movement.breaks,
        max_shares=request.max_shares if family else candidate.merits.shares,
    )
