"""The answers that hold no movement: why, and what the reasoning rests on."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from movesmith.catalogue.families import Family
from movesmith.models.evenings import may_mix_lengths, most_rounds
from movesmith.models.limits import (
    boards_in_time,
    box_of,
    breaks_of,
    lengths_of,
    needs_a_move,
    wishes_of,
)
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.messages import joined, say
from movesmith.models.options import given, mentions
from movesmith.models.request import PIVOT_STANZAS, Request, kind_of, shape_asked, turnout
from movesmith.models.results import Answer, Assumption
from movesmith.models.words import count
from movesmith.solver.bounds.proofs import BOX, SUPPLY, TOTAL, Proof, common_proof, counting_proof
from movesmith.solver.bounds.wishes import wishes_at_odds
from movesmith.solver.design.candidates import judged
from movesmith.solver.design.drafts import catalogue_drafts
from movesmith.solver.design_task import DesignTask
from movesmith.solver.problem import Problem

MOST_MEMBERS = 12  # of a family, among which the nearest miss is looked for


def by_counting(task: DesignTask) -> Answer:
    request = task.request
    if not task.problems:
        return _no_evening(request)
    others = (each for each in task.evenings if each != task.problems[0].evening)
    problems = [task.problems[0], *map(task.problem_for, others)]
    if not (proof := common_proof(problems)):
        proofs = [proof for problem in problems if (proof := counting_proof(problem))]
        reason = (
            f"Counting rules out all {len(problems)} ways to fill the evening. "
            f"Take {problems[0].evening}. {proofs[0].reason}"
        )
        proof = Proof(reason, (*TOTAL, *(limit for proof in proofs for limit in proof.limits)))
    if request.away and not all(any(wishes_at_odds(each)) for each in problems):
        reason = "An absence is met by leaving seats empty, and there is no movement for them all."
        return Answer(request=request, status="undecided", reason=f"{reason} {proof.reason}")
    return _impossible(request, proof.reason, proof.limits, problems)


def by_search(task: DesignTask) -> Answer:
    request, problems = task.request, task.problems
    evening = problems[0].evening if len(task.evenings) == 1 else "any evening that fits"
    reason = (
        f"A complete search, with no symmetry assumed, found no way to seat {turnout(request)} "
        f"{kind_of(request)} for {evening} within these limits."
    )
    answer = _impossible(request, reason, {*given(request), *TOTAL, *SUPPLY}, problems)
    return replace(answer, assumed=tuple(dict.fromkeys((*answer.assumed, Assumption("one field")))))


def not_in_family(task: DesignTask) -> Answer:
    """A family has few members, and every one has been built and checked."""
    request, family = task.request, task.family
    for problems in (task.open_problems, task.last_resorts):
        drafts = catalogue_drafts(task, problems, box=HIGHEST_NUMBER)
        if members := [judged(draft, request) for draft in islice(drafts, MOST_MEMBERS)]:
            break
    if family and not members:
        return _no_member(task, family)
    nearest = min(members, key=lambda each: len(each.report.faults))
    report, shares, box = nearest.report, nearest.merits.shares, box_of(request)
    too_many = report.facts.highest_board > box
    if report.valid and wishes_of(request):
        why = f"meets the wishes{' in this room' * bool(task.locate)} under no numbering."
    elif report.valid:
        why = "fits this room under no numbering of its tables."
    elif too_many:
        why = f"needs {report.facts.highest_board} boards, and the box holds {box}."
    elif shares > problems[0].shares:
        why = f"needs {count(shares, 'share')} a round."
    else:
        why = say("breaks a limit. {}", report.faults[0].message)
    reason = say("The {} {}", nearest.movement.name, why)
    return _impossible(request, reason, {*TOTAL, *BOX * too_many}, problems)


def _no_member(task: DesignTask, family: Family) -> Answer:
    """Say why the family has nothing for any evening that counting leaves open."""
    request, entrants = task.request, turnout(task.request)
    if family.ns_move and request.winners == 2:
        reason = f"There is no such {family.title}: its NS pairs move, so it has only one winner."
        return _impossible(request, reason, (), [])
    for problem in map(task.problem_for, task.evenings):
        if (proof := counting_proof(problem)) and family.exists(entrants, problem.evening):
            reason = f"Counting rules out the {family.title}. Take {problem.evening}. "
            return _impossible(request, reason + proof.reason, {*TOTAL, *proof.limits}, [problem])
    return _impossible(request, family.why_none(entrants, task.evenings), (), [])


def undecided(task: DesignTask, *, searched: bool, in_time: bool) -> Answer:
    if not in_time:
        reason: str = say(
            "Time ran out before a movement was found, or proved not to exist. "
            "A longer {time_limit} may settle it."
        )
    elif searched:
        reason = "The search found no movement, and it has no way to prove that none exists."
    else:
        reason = "No catalogue movement was found to fit these limits; a search might find one."
    return Answer(request=task.request, status="undecided", reason=reason)


def _no_evening(request: Request) -> Answer:
    breaks, most, typed = breaks_of(request), most_rounds(request), mentions(request)
    if breaks and not (request.rounds or request.players) and breaks[-1] >= most:
        reason = (
            f"{turnout(request)} {kind_of(request)} can play at most {count(most, 'round')} "
            f"without a rematch, so no round can follow a break after round {breaks[-1]}."
        )
        return _impossible(request, reason, (), [])
    if (parts := PIVOT_STANZAS if request.pivot else request.sessions or 1) > most:
        reason = (
            f"{turnout(request)} {kind_of(request)} run out of opponents after "
            f"{count(most, 'round')}, and this takes {parts}."
        )
        return _impossible(request, reason, (), [])
    names = [name for name in ("rounds", "boards_per_round", "break_after") if name in typed]
    asked = joined([typed[name] for name in names], ", ", " and ")
    if (in_time := boards_in_time(request, len(breaks) or bool(request.break_minutes))) is not None:
        left = " between the breaks" * bool(request.break_minutes)
        few = say(", too few for {}", asked) if names else ""
        reason = say("There is time for {}{}{}.", count(in_time, "board"), left, few)
        return _impossible(request, reason, (), [])
    rounds = "" if request.rounds else f" in at most {count(most, 'round')}"
    reason = say(
        "No evening adds up to {}{}{}{}.", typed["boards"], rounds, " with " * bool(names), asked
    )
    answer = _impossible(request, reason, (), [])
    return replace(answer, assumed=(*answer.assumed, *_lengths_assumed(request)))


def _impossible(
    request: Request, reason: str, limits: Collection[str], problems: list[Problem]
) -> Answer:
    """`limits` are those that the proof rests on, whether given or left at their defaults."""
    shape = shape_asked(request)
    assumed = [Assumption("half table" if shape.per_table > 1 else "full tables")]
    assumed = [Assumption("one left over")] if request.odd_team else assumed
    assumed += [Assumption("in turn")] * (turnout(request) % shape.per_table)
    assumed = [Assumption("players left over")] if request.players else assumed
    assumed += [Assumption("one field")] * (needs_a_move(request) and not request.rounds)
    if "room" in limits and shape.home_tables and request.stationary is None:
        assumed.append(Assumption("home tables", (1, turnout(request))))
    for name in (each for each in SUPPLY if each in limits):
        assumed += [Assumption("whole sets")] * (name == "copies")
        assumed += [Assumption(name)] * (name not in given(request))
    if problems and ("boards" in limits or ("rounds" in limits and not request.rounds)):
        assumed += _lengths_assumed(request)
    return Answer(request=request, status="impossible", reason=reason, assumed=tuple(assumed))


def _lengths_assumed(request: Request) -> list[Assumption]:
    unequal = "longer either" if breaks_of(request) else "longer first"
    about = unequal if may_mix_lengths(request) and not request.pivot else "equal rounds"
    divided = [Assumption("equal parts")] * (request.pivot or (request.sessions or 1) > 1)
    return divided if lengths_of(request) else [Assumption(about), *divided]
