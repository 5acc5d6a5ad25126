"""The public functions that answer a question. Each loads only the part of the solver it needs."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from movesmith._text.phrasing import outcome_of
from movesmith.formats.files import read_bytes
from movesmith.formats.registry import beyond_plain_rounds
from movesmith.formats.room_file import locator
from movesmith.models.check.checker import Report, check, rules_allowed
from movesmith.models.check.distances import has_room
from movesmith.models.errors import InputError, place
from movesmith.models.limits import NO_LIMITS, Limits, require_needs, wishes_of
from movesmith.models.messages import Either, Mention, say
from movesmith.models.movement import Movement, with_changes
from movesmith.models.request import Progress, Request, Searching
from movesmith.models.results import Claim, Outcome, Revision
from movesmith.models.room import placed
from movesmith.models.saved_limits import limits_in_force
from movesmith.models.shape import shape_of
from movesmith.models.wishes import require_entrants
from movesmith.solver.effort import Effort


def design(
    request: Request,
    *,
    source: Literal["any", "catalogue", "search"] = "any",
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Outcome:
    """Find a movement, prove that there is none, or say that neither was done in time.

    `progress` is called several times a second during a search, with a line about it.
    """
    effort = {"source": source, "time_limit": time_limit, "seed": seed, "workers": workers}
    *_, outcome = design_in_stages(request, **effort, progress=progress)
    return outcome


def design_in_stages(request: Request, *, progress: Any = None, **effort: Any) -> Iterator[Outcome]:
    """As `design`, but a refusal comes twice: at once, and then with its nearest requests."""
    from movesmith.solver.design.pipeline import answers
    from movesmith.solver.design_task import DesignTask

    if not isinstance(request, Request):
        raise InputError(f"design needs a Request, such as Request(teams=12), not {request!r:.40}.")
    task = DesignTask(request, locator(request), tuple(_library(request)))
    return map(outcome_of, answers(task, Searching(**effort), progress))


def _library(request: Request) -> Iterator[Movement]:
    for path in request.library:
        from movesmith.formats.reading import read_file

        yield from (each.movement for each in read_file(path) if each.movement)


def examples(turnout: Request) -> list[Outcome]:
    """A usual movement of each family in the catalogue, with the request that gives it."""
    from movesmith.solver.design.examples import each_family

    return [outcome_of(each) for each in each_family(turnout)]


def verify(
    movement: Movement,
    *,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    with_solver: bool = False,
) -> Report:
    """Check every rule and any `limits` given. `allow=["rematch"]` lets pairs meet twice.

    `with_solver` also pins the schedule in the CP-SAT model, for a second opinion.
    """
    report = check(*(terms := _terms(movement, limits, allow)))
    if not with_solver:
        return report
    from movesmith.solver.cpsat.existing.second_opinion import model_accepts

    return replace(report, solver_accepts=model_accepts(*terms))


def repair(
    movement: Movement,
    *,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Revision:
    """Mend a movement with as small a change as can be found. A valid one comes back as it is."""
    from movesmith._pack.revisions import revision
    from movesmith.models.changes import Mending
    from movesmith.solver.revise.repair import repaired

    effort = Effort.starting_now(Searching("any", time_limit, seed, workers), progress)
    if check(*(terms := _terms(movement, limits, allow))).valid:
        return revision(movement, Mending(status="found", movement=movement, claim=Claim("valid")))
    _require_plain_rounds(movement, "repaired")
    if shape_of(movement).changes_partners:
        from movesmith.solver.revise.individuals import repaired_for_players

        return revision(terms[0], repaired_for_players(*terms, effort))
    return revision(terms[0], repaired(*terms, effort))


def replan(
    movement: Movement,
    *,
    played: int,
    leave: Collection[int | str] = (),
    join: int = 0,
    played_boards: Mapping[Any, tuple[int, int]] | None = None,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    time_limit: float = 10,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Revision:
    """`leave` holds entrants such as 7 or "NS3"; `played_boards[round, table]` is (first, last).

    With several sections, it is `played_boards[section, round, table]`.
    """
    from movesmith._pack.revisions import revision
    from movesmith.solver.revise.mishap import Mishap
    from movesmith.solver.revise.replan import replanned

    effort = Effort.starting_now(Searching("any", time_limit, seed, workers), progress)
    movement, limits, allow = _terms(movement, limits, allow, same_field=False)
    _require_plain_rounds(movement, "re-planned")
    leave = [leave] if isinstance(leave, int | str) else list(leave)
    mishap = Mishap(played, leave, join, played_boards or {})
    if shape_of(movement).changes_partners:
        from movesmith.solver.revise.individuals import replanned_for_players

        return revision(
            movement, replanned_for_players(movement, mishap, limits, allow, effort), is_plan=True
        )
    return revision(
        movement, replanned(movement, mishap, limits, allow, effort, locator(limits)), is_plan=True
    )


def swiss(
    event: Movement | None = None,
    *,
    scores: Mapping[Any, Any] | str | PathLike[str] | None = None,
    withdraw: Collection[int | str] = (),
    redraw: bool = False,
    encoding: str | None = None,
    **options: Any,
) -> Movement:
    """A Swiss with one round more: its first for so many `teams`, or the next of an `event`.

    `scores` are the running totals, by team or in a file. `redraw` replaces the last round.
    """
    from movesmith.models.swiss_options import SwissOptions
    from movesmith.models.swiss_scores import find_team, totals_of_teams
    from movesmith.solver.swiss import rounds

    chosen, effort = SwissOptions(**options), Effort.starting_now(Searching(), None)
    if (event is None) == (chosen.teams is None):
        raise InputError(say("give {teams} for the first round, or the event so far for the next."))
    if event is None:
        if scores is not None or withdraw or redraw:
            raise InputError("the first round is drawn from the number of teams alone.")
        return rounds.first_round(chosen, effort)
    event = _terms(event, None, ())[0]
    event = rounds.without_last_round(event) if redraw else event
    with place(Mention("withdraw")):
        leaving = [
            find_team(event, each)
            for each in ([withdraw] if isinstance(withdraw, int | str) else withdraw)
        ]
    playing = rounds.teams_still_playing(event, leaving)
    if scores is None:
        raise InputError(say("the next round is drawn from the running totals: add {scores}."))
    if isinstance(scores, Mapping):
        rows = (("The totals", team, score) for team, score in scores.items())
        totals = totals_of_teams(event, rows, playing)
    else:
        from movesmith.formats.sources.extract import read_sheet_text
        from movesmith.formats.swiss_totals import read_totals

        with place(str(scores)):
            text = read_sheet_text(read_bytes(Path(scores)), encoding)
            totals = totals_of_teams(event, read_totals(text), playing)
    return rounds.next_round(event, totals, chosen, effort)


def _terms(
    movement: Movement, limits: Limits | None, allow: Collection[str], same_field: bool = True
) -> tuple[Movement, Limits, set[str]]:
    """The arguments, if they make sense, with the movement in any room that the limits give."""
    if not isinstance(movement, Movement):
        raise InputError(f"one Movement is needed, such as read(path)[0], not {movement!r:.40}.")
    limits = limits or NO_LIMITS
    movement = placed(movement, locator(limits))
    own = {"room": has_room(movement), "break_after": movement.breaks}
    require_needs(limits, [option for option, has in own.items() if has])
    if same_field:
        require_entrants(wishes_of(limits), movement.entrants, shape_of(movement).units)
    if (limits.meetings or movement.meetings) != movement.meetings:
        movement = with_changes(movement, meetings=limits.meetings or 1)
    if same_field:
        limits = limits_in_force(movement, limits)
    return movement, limits, rules_allowed(allow, movement.family)


def _require_plain_rounds(movement: Movement, done: str) -> None:
    if movement.swiss:
        raise InputError(f"a Swiss is not {done}: withdraw a team, or draw the round again.")
    if what := beyond_plain_rounds(movement):
        one = Either(" `convert --session N` takes one session alone.", "")
        template = (
            "a movement with {} cannot be {}. If somebody leaves, their opponents sit out and the "
            "rest play on by the cards.{}"
        )
        raise InputError(say(template, what, done, one if movement.sessions > 1 else ""))
