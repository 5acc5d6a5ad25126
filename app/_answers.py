"""The public functions that answer a question. Each loads only the part of the solver it needs."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from movesmith._arguments import checked_arguments
from movesmith._entry_lists import Entrants, entry_list, with_entrants
from movesmith._text.phrasing import outcome_of
from movesmith.formats.room_file import locator
from movesmith.models.check.as_read import what_was_read
from movesmith.models.check.checker import Report, check
from movesmith.models.errors import InputError
from movesmith.models.instructions.derive import derive_all
from movesmith.models.late_entrants import Upset
from movesmith.models.limits import Limits
from movesmith.models.messages import joined, say
from movesmith.models.movement import Movement
from movesmith.models.one_session import one_session, rounds_of_session
from movesmith.models.request import Progress, Request, SearchOptions
from movesmith.models.results import Answer, Outcome, WrittenProof
from movesmith.models.words import numbered


def design(
    request: Request,
    *,
    source: Literal["any", "catalogue", "search"] = "any",
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    proof: str | PathLike[str] | None = None,
) -> Outcome:
    """Find a movement, prove that there is none, or say that neither was done in time.

    `progress` is called several times a second during a search, with a line about it. If the
    answer is "impossible", its proof is written in the folder `proof`. That has a time limit of the
    same length to itself.
    """
    effort = {"source": source, "time_limit": time_limit, "seed": seed, "workers": workers}
    *_, outcome = design_in_stages(request, **effort, progress=progress, proof=proof)
    return outcome


def design_in_stages(
    request: Request,
    *,
    progress: Any = None,
    proof: str | PathLike[str] | None = None,
    **effort: Any,
) -> Iterator[Outcome]:
    """As `design`, but a refusal comes twice: at once, and then with its nearest requests.

    Only the last outcome says what came of `proof`.
    """
    from movesmith.solver.design.answers import answers
    from movesmith.solver.design_task import DesignTask

    if not isinstance(request, Request):
        raise InputError(f"design needs a Request, such as Request(teams=12), not {request!r:.40}.")
    request, notes = _with_entrants_read(request)
    library, unread = _read_library(request)
    whole_room = locator(request, with_spare_tables=True)
    task = DesignTask(request, locator(request), library, whole_room=whole_room)
    searching = SearchOptions(**effort)
    found = answers(task, searching, progress, _late_upset)
    outcomes = ((each, _with_warnings(_proved_outcome(each), unread, notes)) for each in found)
    if proof is None:
        return (outcome for _, outcome in outcomes)
    return _with_proof(outcomes, _proof_folder(proof), searching.time_limit, progress)


def _late_upset(movement: Movement) -> Upset:
    """Ask the re-planner, which is loaded only if somebody may still come."""
    from movesmith.solver.revise.replan.late_entrants import late_upset

    return late_upset(movement)


def _proof_folder(proof: object) -> Path:
    from movesmith.formats.proof_folder import require_proof_folder

    if not isinstance(proof, str | PathLike) or proof == "":
        raise InputError(f"a proof needs the name of a folder, not {proof!r:.40}.")
    require_proof_folder(Path(proof))
    return Path(proof)


def _with_proof(
    stages: Iterator[tuple[Answer, Outcome]],
    folder: Path,
    seconds: float,
    progress: Progress | None,
) -> Iterator[Outcome]:
    """Yield the outcomes, and write the proof of a refusal before the last of them."""
    from movesmith.formats.proof_folder import holds_a_proof

    answer, outcome = next(stages)
    last = outcome
    if not outcome.movement:
        yield outcome
        *_, (_, last) = stages
    if outcome.status == "impossible":
        yield replace(last, proof=_write_proof(answer, outcome, folder, seconds, progress))
        return
    why = "a movement was found" if outcome.movement else "the request was not decided"
    notice = f"No proof was written, since {why}."
    if holds_a_proof(folder):
        notice += f" The one in {folder} is from an earlier request."
    yield replace(last, proof=WrittenProof(notice))


def _write_proof(
    answer: Answer, refusal: Outcome, folder: Path, seconds: float, progress: Progress | None
) -> WrittenProof:
    from movesmith._text.proof_pages import gaps_in, proof_files
    from movesmith.formats.proof_folder import CHECKSUMS, PAGE, write_proof_files
    from movesmith.solver.proofs.certify import certificate_for

    certificate = certificate_for(answer, seconds, progress)
    files = proof_files(certificate, refusal)
    write_proof_files(folder, files)
    gaps = gaps_in(certificate)
    notice = f"Wrote the proof. It begins at {folder / PAGE}."
    if gaps:
        notice = joined([f"The proof in {folder} is NOT COMPLETE.", *gaps])
    return WrittenProof(notice, (*files, CHECKSUMS), tuple(gaps))


def _proved_outcome(answer: Answer) -> Outcome:
    """Return the answer in words, once every movement in it has had its instructions played out."""
    others = (each.movement for each in answer.alternatives)
    for movement in (answer.movement, answer.in_full, *others):
        if movement:
            derive_all(movement)
    return outcome_of(answer)


def _read_library(request: Request) -> tuple[tuple[Movement, ...], list[str]]:
    """Return the club's own movements, and a sentence for each file that was read only in part."""
    movements: list[Movement] = []
    unread = []
    for path in request.library:
        from movesmith.formats.reading import read_file

        entries = read_file(path)
        movements += [each.movement for each in entries if each.movement]
        if numbers := [int(each.number) for each in entries if each.number and not each.movement]:
            which = numbered("entry", numbers, plural="entries")
            unread.append(
                f"In your library, {which} of {Path(path).name} could not be read, and so "
                "could not be chosen. Check the file to see why."
            )
    return tuple(movements), unread


def _with_entrants_read(request: Request) -> tuple[Request, list[str]]:
    """Return the request with its entry list, and sentences on what was assumed of that."""
    if request.entrants is None:
        return request, []
    entries = entry_list(request.entrants)
    listed, notes = replace(request, entrants=entries), list(entries.notes)
    if listed.pairs and not (request.pairs or entries.kind):
        template = "Each row of your list is taken to be a pair. If not, give {teams} or {players}."
        notes.append(say(template))
    return listed, notes


def _with_warnings(outcome: Outcome, unread: list[str], notes: list[str]) -> Outcome:
    """Return the outcome with more warnings. A refusal says if it rests on part of a library."""
    if not outcome.movement:
        partly = ["only part of your library was read"] if unread else []
        return replace(outcome, assumed=(*outcome.assumed, *partly))
    warnings = (*unread, *notes)
    return replace(
        outcome, warnings=(*warnings, *outcome.warnings), advice=(*warnings, *outcome.advice)
    )


def examples(turnout: Request) -> list[Outcome]:
    """A usual movement of each family in the catalogue, with the request that gives it."""
    from movesmith.solver.design.family_examples import each_family

    return [_proved_outcome(each) for each in each_family(turnout)]


def verify(
    movement: Movement,
    *,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    with_solver: bool = False,
    session: int | None = None,
    entrants: Entrants | None = None,
) -> Report:
    """Check every rule and any `limits` given. `allow=["rematch"]` lets pairs meet twice.

    `with_solver` also pins the schedule in the CP-SAT model, for a second opinion. With `entrants`,
    their sides and stationary seats are checked too, and their seeding is measured.
    With a `session`, only that session is checked, as an event by itself.
    """
    if session is not None:
        rounds_of_session(movement, session)  # which refuses a bad one
        if entrants is not None:  # who are those of the whole event
            movement, entrants = with_entrants(movement, entrants), None
        movement = one_session(movement, session)
    terms = checked_arguments(movement, limits, allow)
    if entrants is not None:
        terms = with_entrants(terms[0], entrants), *terms[1:]
    report = check(*terms)
    report = replace(report, read=what_was_read(movement, report.facts))
    if not with_solver:
        return report
    from movesmith.solver.cpsat.existing.second_opinion import model_accepts

    return replace(report, solver_accepts=model_accepts(*terms))
