"""The public function that draws a Swiss, one round at a time."""

from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from movesmith._arguments import checked_arguments
from movesmith.formats.files import read_bytes
from movesmith.models.errors import InputError, place
from movesmith.models.instructions.derive import derive_all
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Movement
from movesmith.models.request import SearchOptions
from movesmith.solver.effort import Effort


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

    chosen, effort = SwissOptions(**options), Effort.starting_now(SearchOptions(), None)
    if (event is None) == (chosen.teams is None):
        raise InputError(say("give {teams} for the first round, or the event so far for the next."))
    if event is None:
        if scores is not None or withdraw or redraw:
            raise InputError("the first round is drawn from the number of teams alone.")
        return _proved(rounds.first_round(chosen, effort))
    event = checked_arguments(event, None, ())[0]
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
    return _proved(rounds.next_round(event, totals, chosen, effort))


def _proved(movement: Movement) -> Movement:
    """Return the movement, once its instructions have been played out and found to give it."""
    derive_all(movement)
    return movement
