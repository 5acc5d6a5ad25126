"""From a request to an answer: counting, then the catalogue, then search, then the checker."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from movesmith import _refusals as refusals
from movesmith._ranking import Candidate, alternatives, ranked, trade
from movesmith.catalogue.families import FAMILIES, Family, family_named
from movesmith.models.checker import Report, check
from movesmith.models.errors import InputError, require_whole
from movesmith.models.evening import Evening, evenings
from movesmith.models.movement import Movement
from movesmith.models.outcome import Outcome, Source
from movesmith.models.plan import deal
from movesmith.models.request import Request, box_of
from movesmith.solver.bounds import counting_proof, parity_proof
from movesmith.solver.problem import Problem

SOURCES = ("any", "catalogue", "search")
MOST_WORKERS = 256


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
    deadline = time.monotonic() + _checked_options(request, source, time_limit, seed, workers)
    family = family_named(request.movement) if request.movement is not None else None
    problems = problems_of(request, family)
    open_problems = [problem for problem in problems if not counting_proof(problem)]
    if not open_problems:
        return refusals.by_counting(request, problems)

    if source != "search":
        families = [family] if family else [each for each in FAMILIES if not each.ns_move]
        if known := from_catalogue(request, families, open_problems):
            return _found(request, known, "catalogue")
        if family:
            return refusals.not_in_family(request, family, open_problems)
        if source == "catalogue":
            return refusals.not_in_catalogue(request)

    from movesmith.solver.search import search  # OR-Tools takes longer to load than all the above

    findings = search(
        open_problems,
        deadline=deadline,
        seed=seed,
        workers=workers,
        progress=progress or (lambda _: None),
    )
    name = f"New movement for {request.teams} teams"
    found = []
    for problem, plan in findings.plans:
        movement = deal(plan, problem.evening, copies=problem.copies, name=name)
        report = _checked(movement, request, problem.evening)
        if not report.valid or report.facts.sit_outs:
            raise RuntimeError(f"the search returned a faulty movement: {report.faults}")
        found.append(Candidate(movement, problem.evening, report.facts))
    if found:
        return _found(request, found, "search")
    if findings.impossible:
        return refusals.by_search(request, problems)
    return refusals.undecided(request, time_limit if findings.out_of_time else None)


def problems_of(request: Request, family: Family | None) -> list[Problem]:
    def playable(evening: Evening) -> bool:
        if family:
            return family.exists(request.teams, evening)
        return not parity_proof(request.teams, evening.stanzas)

    return [
        Problem(request.teams, evening, box_of(request), request.copies or 1, request.max_shares)
        for evening in evenings(request, playable)
    ]


def from_catalogue(
    request: Request, families: list[Family], problems: list[Problem]
) -> list[Candidate]:
    """Every movement of these families that the checker passes, limits and all."""
    return [
        Candidate(movement, problem.evening, report.facts)
        for problem in problems
        for family in families
        for movement in family.movements(request, problem.evening)
        if (report := _checked(movement, request, problem.evening)).valid
    ]


def _checked(movement: Movement, request: Request, evening: Evening) -> Report:
    """Against the request, with its defaults filled in."""
    limits = replace(
        request,
        rounds=request.rounds or evening.rounds,
        boards=request.boards or evening.total,
        max_boards=box_of(request),
        copies=request.copies or 1,
    )
    return check(movement, limits)


def _found(request: Request, candidates: list[Candidate], source: Source) -> Outcome:
    first, *rest = ranked(candidates, request)
    others = alternatives(first, rest)
    return Outcome(
        request=request,
        status="found",
        movement=first.movement,
        source=source,
        alternatives=tuple(other.movement for other in others),
        trades=tuple(trade(other, first) for other in others),
    )


def _checked_options(
    request: Request, source: str, time_limit: float, seed: int, workers: int | None
) -> float:
    if not isinstance(request, Request):
        raise InputError(f"design needs a Request, such as Request(teams=12), not {request!r:.40}.")
    if source not in SOURCES:
        raise InputError(f"--source must be one of {', '.join(SOURCES)}, not {source!r:.40}.")
    if source == "search" and request.movement is not None:
        raise InputError(
            "--movement names a catalogue movement, but --source search never looks in the "
            "catalogue: leave out one of them."
        )
    if not isinstance(time_limit, int | float) or not 0 < time_limit < math.inf:
        raise InputError(
            f"--time-limit must be a number of seconds above 0, not {time_limit!r:.40}."
        )
    require_whole("--seed", seed, 0, 2**31 - 1)
    if workers is not None:
        require_whole("--workers", workers, 1, MOST_WORKERS)
    return time_limit
