"""The answers that hold no movement: why, and what the reasoning rests on."""

from collections.abc import Collection
from dataclasses import replace

from movesmith._designing.candidates import catalogue_drafts, judged
from movesmith._designing.problems import Brief
from movesmith.models.evening import most_rounds, usual_totals
from movesmith.models.limits import USUAL_BOX, boards_in_time, box_of, breaks_of, lengths_of
from movesmith.models.messages import joined, say
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.options import given, mentions
from movesmith.models.outcome import Outcome
from movesmith.models.request import Request, kind_of, turnout
from movesmith.models.words import count, span
from movesmith.solver.bounds import TOTAL, common_proof, counting_proof
from movesmith.solver.problem import Problem


def by_counting(request: Request, problems: list[Problem]) -> Outcome:
    if not problems:
        return _no_evening(request)
    if proof := common_proof(problems):
        return _impossible(request, proof.reason, proof.limits, problems)
    proofs = [proof for problem in problems if (proof := counting_proof(problem))]
    reason = (
        f"Counting rules out all {len(problems)} ways to fill the evening. "
        f"Take {problems[0].evening}. {proofs[0].reason}"
    )
    limits = {*TOTAL, *(limit for proof in proofs for limit in proof.limits)}
    return _impossible(request, reason, limits, problems)


def by_search(request: Request, problems: list[Problem]) -> Outcome:
    evening = problems[0].evening if len(problems) == 1 else "any evening that fits"
    reason = (
        f"A complete search, with no symmetry assumed, found no way to seat {turnout(request)} "
        f"{kind_of(request)} for {evening} within these limits."
    )
    limits = {*given(request), *TOTAL, "max_boards", "copies"}
    return _impossible(request, reason, limits, problems)


def not_in_family(brief: Brief, problems: list[Problem]) -> Outcome:
    """A family has few members, and every one has been built and checked."""
    request, family = brief.request, brief.family
    roomy = Brief(replace(request, max_boards=HIGHEST_NUMBER))
    members = [judged(draft, request) for draft in catalogue_drafts(roomy, problems)]
    if family and not members:
        return _impossible(
            request, f"There is no such {family.title}: it is for {family.sizes}.", (), []
        )
    nearest = min(members, key=lambda each: len(each.report.faults))
    facts, name = nearest.facts, nearest.movement.name
    if nearest.report.valid:
        why = "fits this room under no numbering of its tables"
    elif facts.highest_board > box_of(request):
        why = f"needs {facts.highest_board} boards, and the box holds {box_of(request)}"
    elif request.max_shares is not None and facts.max_shares > request.max_shares:
        why = f"needs {count(facts.max_shares, 'share')} a round"
    else:
        why = f"breaks a limit. {nearest.report.faults[0].message[:-1]}"
    limits = {*TOTAL, *(["max_boards"] if facts.highest_board > box_of(request) else [])}
    return _impossible(request, f"The {name} {why}.", limits, problems)


def undecided(request: Request, *, searched: bool, in_time: bool) -> Outcome:
    if not in_time:
        reason: str = say(
            "Time ran out before a movement was found, or proved not to exist. "
            "A longer {time_limit} may settle it."
        )
    elif searched:
        reason = "The search found no movement, and it has no way to prove that none exists."
    else:
        reason = "No catalogue movement was found to fit these limits; a search might find one."
    return Outcome(request=request, status="undecided", reason=reason)


def _no_evening(request: Request) -> Outcome:
    breaks, most, typed = breaks_of(request), most_rounds(request), mentions(request)
    if breaks and not request.rounds and breaks[-1] >= most:
        reason = (
            f"{turnout(request)} {kind_of(request)} can play at most {most} rounds without a "
            f"rematch, so no round can follow a break after round {breaks[-1]}."
        )
        return _impossible(request, reason, (), [])
    names = [name for name in ("rounds", "boards_per_round", "break_after") if name in typed]
    asked = joined([typed[name] for name in names], ", ", " and ")
    if in_time := boards_in_time(request):
        reason = say("There is time for {}, too few for {}.", count(in_time, "board"), asked)
        return _impossible(request, reason, (), [])
    rounds = "" if request.rounds else f" in at most {most} rounds"
    reason = say(
        "No evening adds up to {}{}{}{}.", typed["boards"], rounds, " with " * bool(names), asked
    )
    outcome = _impossible(request, reason, (), [])
    return replace(outcome, assumed=(*outcome.assumed, *_lengths_assumed(request)))


def _impossible(
    request: Request, reason: str, limits: Collection[str], problems: list[Problem]
) -> Outcome:
    """`limits` are those that the proof rests on, whether given or left at their defaults."""
    assumed = ["nobody sits out" + (", except at a half table" if request.pairs else "")]
    if "room" in limits and request.teams:
        assumed.append(f"NS stay at tables 1-{request.teams}")
    if "max_boards" in limits and request.max_boards is None:
        assumed.append(say("the box holds {} boards{max_boards:aside}", USUAL_BOX))
    if "copies" in limits:
        assumed.append("each set of boards stays together")
        if request.copies is None:
            assumed.append(say("there is one copy of the boards{copies:aside}"))
    # A proof from the number of rounds rests on the usual evening if that is what fixed it.
    if problems and ("boards" in limits or ("rounds" in limits and not request.rounds)):
        if request.boards is None and not (request.rounds and request.boards_per_round):
            totals, usual = [each.evening.total for each in problems], usual_totals(request)
            totals = list(usual) if set(totals) <= set(usual) else totals
            longer = not lengths_of(request) and all(
                p.rounds > 1 and 1 not in p.evening.lengths for p in problems
            )
            played = (
                "each pair plays {} boards{boards:aside}"
                + ", in several rounds of several boards" * longer
            )
            assumed.append(say(played, span(min(totals), max(totals))))
        assumed += _lengths_assumed(request)
    return Outcome(request=request, status="impossible", reason=reason, assumed=tuple(assumed))


def _lengths_assumed(request: Request) -> list[str]:
    if lengths_of(request):
        return []
    unequal = ", or a board longer before a mid-way break"
    if breaks_of(request):
        unequal = ", or differ by a board across one break"
    return [
        say("rounds are equally long{}{boards_per_round:aside}", "" if request.pairs else unequal)
    ]
