"""From a request to an answer, with its alternatives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from movesmith._designing import refusals
from movesmith._designing.conflict import conflict, in_words
from movesmith._designing.designer import Designer
from movesmith._designing.nearest import change, nearest
from movesmith._designing.problems import Brief
from movesmith._designing.sections import in_sections
from movesmith._effort import Effort
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.outcome import Outcome
from movesmith.models.request import Request, Searching
from movesmith.solver.bounds import counting_proof

LARGEST_FIELD = 18  # teams, beyond which one box of boards will not do
EXPLAINING_TIME, EXPLAINING_SHARE = 5.0, 0.15  # seconds, and at most this much of a search's time
CONFLICT_STEP = 0.5  # seconds


def design(
    request: Request,
    *,
    source: Literal["any", "catalogue", "search"] = "any",
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Outcome:
    """Find a movement, prove that there is none, or say that neither was done in time.

    `progress` is called several times a second during a search, with a line about it.
    """
    *_, outcome = design_in_stages(
        request, source=source, time_limit=time_limit, seed=seed, workers=workers, progress=progress
    )
    return outcome


def design_in_stages(
    request: Request,
    *,
    source: Literal["any", "catalogue", "search"] = "any",
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Iterator[Outcome]:
    """The verdict as soon as it is known, and then the whole answer."""
    _require_options(request, source)
    designer = Designer(
        source, Effort.starting_now(Searching(source, time_limit, seed, workers), progress)
    )
    reserve = min(EXPLAINING_TIME, EXPLAINING_SHARE * time_limit)
    outcome = _verdict(request, designer.within(time_limit - reserve))
    if outcome.movement:
        yield _with_large_field_advice(outcome, designer.within(EXPLAINING_TIME))
        return
    yield outcome
    blamed: list[str] = []
    if outcome.status == "impossible":
        brisk = designer.within(EXPLAINING_TIME)
        blamed, proof = conflict(
            outcome,
            _by_counting,
            lambda fewer: _verdict(fewer, brisk.within(CONFLICT_STEP)),
            brisk.effort.has_time,
        )
        outcome = replace(
            outcome,
            conflict=tuple(in_words(request, name) for name in blamed),
            assumed=tuple(dict.fromkeys((*outcome.assumed, *proof.assumed))),
        )
    designer = replace(
        designer.within(EXPLAINING_TIME), source="search" if source == "search" else "any"
    )
    others = nearest(
        request, blamed, lambda r, s: _verdict(r, designer.within(s)), designer.effort.deadline
    )
    yield replace(
        outcome,
        alternatives=tuple(each.movement for each in others if each.movement),
        trades=tuple(change(request, each.request) for each in others),
        requests=tuple(each.request for each in others),
        commands=tuple(designer.command(each.request) for each in others),
    )


def _verdict(request: Request, designer: Designer) -> Outcome:
    if (request.sections or 1) > 1:
        return in_sections(request, designer)
    return designer.answer(Brief(request))


def _by_counting(request: Request) -> Outcome:
    """Impossible only where that takes no search."""
    if (request.sections or 1) > 1 or request.movement:
        return _verdict(request, Designer("catalogue", Effort(deadline=0)))
    problems = Brief(request).problems()
    if all(map(counting_proof, problems)):
        return refusals.by_counting(request, problems)
    return Outcome(request=request, status="undecided")


def _with_large_field_advice(outcome: Outcome, designer: Designer) -> Outcome:
    request = outcome.request
    if (request.teams or 0) <= LARGEST_FIELD:
        return outcome
    advice = [
        f"Above {LARGEST_FIELD} teams, a Swiss is the usual alternative: say five matches of five "
        "boards, each drawn from the scores so far. That needs no movement."
    ]
    if (request.copies or 1) == 1:
        template = "A second copy of the boards{copies:aside} saves sharing, and allows {sections}."
        advice.append(say(template, copies=2, sections=2))
    elif (
        request.sections is None
        and (other := _verdict(halves := replace(request, sections=2), designer)).movement
    ):
        gain = (
            "Gains: two smaller fields, on a copy each. Costs: teams meet only their own section."
        )
        outcome = replace(
            outcome,
            alternatives=(other.movement, *outcome.alternatives[:1]),
            trades=(gain, *outcome.trades[:1]),
            requests=(halves, *outcome.requests[:1]),
            commands=(designer.command(halves), *outcome.commands[:1]),
        )
    return replace(outcome, advice=tuple(advice))


def _require_options(request: Request, source: str) -> None:
    if not isinstance(request, Request):
        raise InputError(f"design needs a Request, such as Request(teams=12), not {request!r:.40}.")
    if source == "search" and request.movement is not None:
        template = (
            "{movement} names a catalogue movement, but {source} never looks in the catalogue: "
            "leave out one of them."
        )
        raise InputError(say(template, source=source))
