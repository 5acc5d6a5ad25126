"""Make the answer out of a ranked shortlist: why the first came first, and what is proved of it."""

from collections.abc import Callable

from movesmith.models.criteria import deciding_criterion, score, takes_late_entrants
from movesmith.models.merits import Merits
from movesmith.models.results import Answer, Claim, RunnerUp
from movesmith.solver.bounds.counting import fewest_shares
from movesmith.solver.design.alternatives import alternatives_in
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask


def answer_with(first: Candidate, shortlist: Shortlist, source: str, *, in_full: bool) -> Answer:
    """Return the answer that has this movement first.

    It has a runner-up and alternatives only if it is wanted `in_full`, for a director to read.
    """
    task = shortlist.task
    return Answer(
        request=task.request,
        status="found",
        movement=first.movement,
        in_full=first.in_full,
        merits=first.merits,
        source=first.draft.origin,
        alternatives=alternatives_in(shortlist, first, source) if in_full else (),
        runner_up=_runner_up(first, shortlist) if in_full else None,
        claims=_claims(first, task) or (Claim("rank", proved=False),),
    )


def _runner_up(first: Candidate, shortlist: Shortlist) -> RunnerUp | None:
    """Return the closest rival of another kind, or failing that for another evening."""
    ours = first.merits

    def is_another_kind(theirs: Merits) -> bool:
        return (theirs.family, theirs.own) != (ours.family, ours.own)

    def is_another_evening(theirs: Merits) -> bool:
        return theirs.evening != ours.evening

    other = shortlist.passed_over_for_late_entrants()
    other = other or _next_best(ours, shortlist, is_another_kind)
    other = other or _next_best(ours, shortlist, is_another_evening)
    if not other:
        return None
    beaten_by = deciding_criterion(ours, other.merits)
    is_alike = not is_another_kind(other.merits) and other.merits.winners == ours.winners
    if beaten_by is takes_late_entrants and other.merits.evening == ours.evening:
        is_alike = False  # or there would be nothing to tell it by
    return RunnerUp(None if is_alike else other.movement.name, other.merits, beaten_by, ours)


def _next_best(
    ours: Merits, shortlist: Shortlist, will_do: Callable[[Merits], bool]
) -> Candidate | None:
    """Return the most promising of those that do not beat ours. Any that does has failed to fit."""
    ranking = shortlist.task.ranking
    our_score = score(ours, ranking)
    others = shortlist.by_promise(will_do)
    return next((each for each in others if score(each.merits, ranking) >= our_score), None)


def _claims(best: Candidate, task: DesignTask) -> tuple[Claim, ...]:
    """Return the respects in which no movement is better. Having no sharing goes without saying."""
    if task.request.away:  # the bounds are for a field that is there all evening
        return ()
    facts, merits = best.report.facts, best.merits
    claims = [Claim(about) for about in best.draft.proved]
    if facts.complete and facts.winners == 1:
        claims.append(Claim("opponents"))
    if merits.qf == 100 and facts.winners == 1 and facts.tables > 1 and not merits.lone_sets:
        claims.append(Claim("balance"))
    if merits.shares and merits.shares == fewest_shares(task.problem_for(merits.evening)):
        claims.append(Claim("shares"))
    return tuple(claims)
