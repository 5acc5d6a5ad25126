"""The public functions that revise a movement: `repair` and `replan`."""

from collections.abc import Collection, Mapping
from typing import Any

from movesmith._arguments import checked_arguments
from movesmith.formats.registry import beyond_plain_rounds
from movesmith.formats.room_file import locator
from movesmith.models.changes import Mending
from movesmith.models.check.checker import check
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement
from movesmith.models.request import Progress, Searching
from movesmith.models.results import Claim
from movesmith.models.revision import Revision
from movesmith.models.shape import shape_of
from movesmith.solver.effort import Effort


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
    from movesmith.solver.revise.repair import repaired

    effort = Effort.starting_now(Searching("any", time_limit, seed, workers), progress)
    if check(*(terms := checked_arguments(movement, limits, allow))).valid:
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
    from movesmith.solver.revise.mishap import Mishap
    from movesmith.solver.revise.replan import replanned

    effort = Effort.starting_now(Searching("any", time_limit, seed, workers), progress)
    movement, limits, allow = checked_arguments(movement, limits, allow, same_field=False)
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


def revision(old: Movement, mending: "Mending", *, is_plan: bool = False) -> Revision:
    from movesmith._pack.revisions import with_changed_cards
    from movesmith._text.amendments import revision_of

    return with_changed_cards(old, revision_of(mending, is_plan=is_plan))
