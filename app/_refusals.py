"""The answers that hold no movement: why, and what the reasoning rests on."""

from collections.abc import Collection
from dataclasses import replace

from movesmith.catalogue.families import Family
from movesmith.models.evening import USUAL_TOTALS
from movesmith.models.facts import facts_of
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.outcome import Outcome
from movesmith.models.request import USUAL_BOX, Request, box_of, breaks_of, flags, lengths_of
from movesmith.models.words import count, listed, span
from movesmith.solver.bounds import EVENING, counting_proof
from movesmith.solver.problem import Problem


def by_counting(request: Request, problems: list[Problem]) -> Outcome:
    if not problems:
        return _no_evening(request)
    proofs = [proof for problem in problems if (proof := counting_proof(problem))]
    reason, limits = proofs[0].reason, {limit for proof in proofs for limit in proof.limits}
    if len({proof.reason for proof in proofs}) > 1:
        reason = (
            f"Counting rules out all {len(problems)} ways to fill the evening. "
            f"Take {problems[0].evening}: {reason[0].lower()}{reason[1:]}"
        )
        limits.update(EVENING)
    return _impossible(request, reason, limits, problems)


def by_search(request: Request, problems: list[Problem]) -> Outcome:
    evening = problems[0].evening if len(problems) == 1 else "any evening that fits"
    reason = (
        f"A complete search, with no symmetry assumed, found no way to seat {request.teams} teams "
        f"for {evening} within these limits."
    )
    return _impossible(
        request, reason, {*flags(request), *EVENING, "max_boards", "copies"}, problems
    )


def not_in_family(request: Request, family: Family, problems: list[Problem]) -> Outcome:
    """A family has few members, and every one has been built and checked."""
    roomy = replace(request, max_boards=HIGHEST_NUMBER)
    nearest = next((m for each in problems for m in family.movements(roomy, each.evening)), None)
    way_out = "Leave out --movement to look at other movements."
    if nearest is None:
        reason = f"There is no such {family.title}: it is for {family.sizes}. {way_out}"
        return _impossible(request, reason, {"movement", *EVENING, "break_after"}, [])
    copies = request.copies or 1
    facts = facts_of(nearest, copies)
    if facts.highest_board > box_of(request):
        limit, why = (
            "max_boards",
            f"{facts.highest_board} boards, and the box holds {box_of(request)}",
        )
    elif request.max_shares is not None and facts.max_shares > request.max_shares:
        limit, why = "max_shares", f"{count(facts.max_shares, 'share')} a round"
    else:
        limit, why = "copies", "more copies, or more boards in a round, for its tables to share"
    reason = f"The {nearest.name} needs {why}. {way_out}"
    return _impossible(request, reason, {"movement", *EVENING, limit}, problems)


def not_in_catalogue(request: Request) -> Outcome:
    reason = "No catalogue movement fits these limits. Leave out --source catalogue to search."
    return Outcome(request=request, status="undecided", reason=reason)


def undecided(request: Request, seconds: float | None) -> Outcome:
    """`seconds` is None where the search ran out of things to try before it ran out of time."""
    if seconds is None:
        reason = "The symmetries tried hold no movement, and the request is too large to settle."
        way_out = "Allow"
    else:
        reason = (
            f"In {seconds:g} s the search neither found a movement nor proved that none exists."
        )
        way_out = "Give it longer with --time-limit, or allow"
    return Outcome(
        request=request, status="undecided", reason=f"{reason} {way_out} more boards or shares."
    )


def _no_evening(request: Request) -> Outcome:
    breaks, most = breaks_of(request), request.teams - 1
    if breaks and not request.rounds and breaks[-1] >= most:
        reason = (
            f"{request.teams} teams can play at most {most} rounds without a rematch, "
            f"so no round can follow a break after round {breaks[-1]}."
        )
        return _impossible(request, reason, {"break_after"}, [])
    typed = flags(request)
    given = [typed[name] for name in ("rounds", "boards_per_round", "break_after") if name in typed]
    rounds = "" if request.rounds else f" in at most {most} rounds"
    reason = f"No evening adds up to {typed['boards']}{rounds}"
    reason += f" with {listed(given)}." if given else "."
    outcome = _impossible(request, reason, {*EVENING, "break_after"}, [])
    return replace(outcome, assumed=(*outcome.assumed, *_lengths_assumed(request)))


def _impossible(
    request: Request, reason: str, limits: Collection[str], problems: list[Problem]
) -> Outcome:
    assumed = ["nobody sits out"]
    if "max_boards" in limits and request.max_boards is None:
        assumed.append(f"the box holds {USUAL_BOX} boards (change that with --max-boards)")
    if "copies" in limits:
        assumed.append("each set of boards stays together")
        if request.copies is None:
            assumed.append("there is one copy of the boards (--copies)")
    if "boards" in limits and problems:
        if request.boards is None and not (request.rounds and request.boards_per_round):
            totals = [problem.evening.total for problem in problems]
            usual = all(total in USUAL_TOTALS for total in totals)
            low, high = (USUAL_TOTALS[0], USUAL_TOTALS[-1]) if usual else (min(totals), max(totals))
            assumed.append(f"each pair plays {span(low, high)} boards (--boards)")
            if not lengths_of(request) and all(1 not in each.evening.lengths for each in problems):
                assumed.append("a round has at least 2 boards")
        assumed += _lengths_assumed(request)
    return Outcome(
        request=request,
        status="impossible",
        reason=reason,
        conflict=tuple(flag for name, flag in flags(request).items() if name in {"teams", *limits}),
        assumed=tuple(assumed),
    )


def _lengths_assumed(request: Request) -> list[str]:
    if lengths_of(request):
        return []
    if breaks_of(request):
        return [
            "rounds are equally long, or differ by a board across one break (--boards-per-round)"
        ]
    return [
        "rounds are equally long, or a board longer before a mid-way break (--boards-per-round)"
    ]
