"""The criteria at work: what is shown beside the first answer, and what is proved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from movesmith.models.criteria import (
    CRITERIA,
    ESSENTIAL,
    MOST_ALTERNATIVES,
    SMALL_ROOM,
    costs,
    gains,
    score,
)
from movesmith.models.merits import Merits
from movesmith.models.request import Request, shape_asked
from movesmith.models.results import Alternative, Answer, Claim
from movesmith.models.shape import shape_of
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask

ENOUGH_ROUNDS = 0.6  # of the first answer's, for an alternative
BY_DEGREE = ("opponents", "balance", "shares")

Gains = Callable[[Merits, Merits], bool]


def found(first: Candidate, shortlist: Shortlist, source: str, with_alternatives: bool) -> Answer:
    """Return the answer that has this movement first, with its claims and its alternatives."""
    task = shortlist.task
    others = []
    if with_alternatives:
        for other in alternatives(first, shortlist):
            bare = Alternative(other.movement, request_for(other, task.request), source)
            others.append(traded(bare, other.merits, first.merits, task.preference.told))
    return Answer(
        request=task.request,
        status="found",
        movement=first.movement,
        in_full=first.in_full,
        merits=first.merits,
        source=first.draft.origin,
        alternatives=tuple(others),
        claims=claims(first, task) or (Claim("rank", proved=False),),
    )


def claims(best: Candidate, task: DesignTask) -> tuple[Claim, ...]:
    """Return the criteria by which no movement is better. Having no sharing goes without saying."""
    if task.request.away:  # the bounds are for a field that is there all evening
        return ()
    facts, merits = best.report.facts, best.merits
    proved = set(best.draft.proved)
    if facts.complete and facts.winners == 1:
        proved.add("opponents")
    if merits.qf == 100 and facts.winners == 1 and facts.tables > 1 and not merits.lone_sets:
        proved.add("balance")
    if merits.shares and merits.shares == task.ideal(task.problem_for(merits.evening)).shares:
        proved.add("shares")
    return tuple(Claim(name) for name in CRITERIA if name in proved)


def alternatives(first: Candidate, shortlist: Shortlist) -> list[Candidate]:
    """For each thing that a director might rather have, the best movement that has it."""
    shown, ours = [first], first.merits
    for name in shortlist.task.preference.choices:
        better = CRITERIA[name].gains
        if len(shown) > MOST_ALTERNATIVES or any(better(each.merits, ours) for each in shown[1:]):
            continue

        def will_do(theirs: Merits, better: Gains = better) -> bool:
            return better(theirs, ours) and _is_serious(theirs, ours)

        # Where it is a matter of degree, the most of it comes first.
        found = shortlist.ranked([name] * (name in BY_DEGREE), will_do)
        titles = {each.movement.name for each in shown}
        fresh = (each for each in found if each.movement.name not in titles)
        shown += islice((each for each in fresh if _can_be_asked_for(each, shortlist)), 1)
    return shown[1:]


def _can_be_asked_for(candidate: Candidate, shortlist: Shortlist) -> bool:
    """Whether it comes first among those that `request_for` cannot tell from it."""
    ours = candidate.merits

    def is_alike(theirs: Merits) -> bool:
        evening = (theirs.evening.lengths, theirs.winners) == (ours.evening.lengths, ours.winners)
        kin = theirs.shares <= ours.shares if ours.own else theirs.family == ours.family
        return evening and kin and theirs.breaks == ours.breaks and (ours.own or not theirs.own)

    if candidate.draft.balanced:  # when asked for balance, another pair may be missing
        return candidate.draft.plan.phantom is None
    return next(shortlist.ranked(will_do=is_alike)) is candidate


def _is_serious(theirs: Merits, ours: Merits) -> bool:
    """For a complete movement, a director will put up with more moves or a late finish.

    Teams will put up with sharing too.
    """
    no_worse = [*ESSENTIAL, "few moves"]
    if theirs.complete:
        no_worse = [name for name in no_worse if name not in ("in time", "few moves")]
    if not theirs.complete or shape_asked(ours.request).matchpointed:
        no_worse += ["uncrowded", "no waiting"]
    # In two lines a pair can meet only half of the field.
    other_form = theirs.winners > ours.winners and theirs.tables > SMALL_ROOM and theirs.complete
    scores = zip(score(theirs, no_worse), score(ours, no_worse), strict=True)
    enough = other_form or theirs.opponents > ENOUGH_ROUNDS * ours.opponents
    return enough and all(a <= b for a, b in scores)


def traded(other: Alternative, ours: Merits, first: Merits, told: Sequence[str]) -> Alternative:
    """With what it gains on the first answer, and what it costs."""
    return other._replace(gains=gains(ours, first, told), costs=costs(ours, first, told))


def request_for(candidate: Candidate, request: Request) -> Request:
    """The request to which this movement, or one like it, is the first answer."""
    evening, family, movement = candidate.draft.evening, candidate.draft.family, candidate.movement
    return replace(
        request,
        movement=family.key if family else None,
        prefer="fair" if candidate.draft.balanced else request.prefer,
        winners=movement.winners if shape_of(movement).matchpointed else None,
        rounds=evening.rounds,
        boards=None,
        boards_per_round=evening.boards_per_round,
        break_after=movement.breaks,
        max_shares=request.max_shares if family else candidate.merits.shares,
    )


def alternatives_among(
    first: Answer, others: list[Answer], task: DesignTask, source: str
) -> tuple[Alternative, ...]:
    """Choose alternatives among whole answers, each for a different evening, best first."""
    ours, shown = first.merits, list[Alternative]()
    assert ours
    for name in task.preference.choices:
        if any(gain.criterion == name for each in shown for gain in each.gains):
            continue
        for other in others:
            theirs, movement = other.merits, other.movement
            assert theirs and movement
            if CRITERIA[name].gains(theirs, ours) and _is_serious(theirs, ours):
                request = replace(
                    task.request,
                    rounds=theirs.evening.rounds,
                    boards=None,
                    boards_per_round=theirs.evening.boards_per_round,
                    break_after=theirs.evening.breaks,
                )
                bare = Alternative(movement, request, source)
                shown.append(traded(bare, theirs, ours, task.preference.told))
                break
    return tuple(shown[:MOST_ALTERNATIVES])
