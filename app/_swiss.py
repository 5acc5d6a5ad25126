"""The public function that draws a Swiss, one round at a time."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from movesmith._arguments import checked_arguments
from movesmith._entry_lists import Entrants, entry_list
from movesmith._pack.names import with_names
from movesmith.formats.files import read_bytes
from movesmith.models.entry_list import EntryList
from movesmith.models.entry_matching import with_entry_list
from movesmith.models.errors import InputError, place
from movesmith.models.instructions.derive import derive_all
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Finding, Movement
from movesmith.models.request import SearchOptions
from movesmith.models.swiss_entrants import (
    joining_in,
    late_names,
    rules_of,
    still_playing,
    turnout_of,
    with_late_entrants,
    with_list_again,
    with_sides_for_latecomers,
    with_withdrawals,
)
from movesmith.models.swiss_options import THE_LIST, SwissOptions
from movesmith.models.swiss_scores import find_team, totals_of_teams
from movesmith.solver.effort import Effort
from movesmith.solver.swiss import rounds

Scores = Mapping[Any, Any] | str | PathLike[str]


def swiss(
    event: Movement | None = None,
    *,
    scores: Scores | None = None,
    entrants: Entrants | None = None,
    withdraw: Collection[int | str] = (),
    join: int | str | Sequence[int | str] = 0,
    redraw: bool = False,
    encoding: str | None = None,
    **options: Any,
) -> Movement:
    """Return a Swiss with one round more: its first, or the next of an `event`.

    The first is for so many `teams` or `pairs`, or for the `entrants`. A later one is drawn from
    the `scores`, which are the running totals, by entrant or in a file. `join` says how many have
    come late, or names them. `redraw` replaces the last round.
    """
    chosen, effort = SwissOptions(**options), Effort.starting_now(SearchOptions(), None)
    entries = None if entrants is None else entry_list(entrants, encoding)
    joining = late_names(join)
    leaving = [withdraw] if isinstance(withdraw, int | str) else list(withdraw)
    has_turnout = bool(chosen.teams or chosen.pairs)
    if event is None:
        if not (has_turnout or entries):
            template = (
                "give {teams}, {pairs} or {} for the first round, or the event so far for the next."
            )
            raise InputError(say(template, THE_LIST))
        if scores is not None or leaving or joining or redraw:
            raise InputError("the first round is drawn from the turnout and the entrants alone.")
        event, notes = _new_swiss(chosen, entries)
        number = 1
    elif has_turnout:
        template = (
            "give {teams} or {pairs} for the first round, or the event so far for the next. "
            "For a late entrant, give {join}."
        )
        raise InputError(say(template, join=1))
    else:
        event, notes = checked_arguments(event, None, ())[0], []
        rules_of(event)
        number = event.rounds if redraw else event.rounds + 1
        if number == 1 and (scores is not None or not (leaving or joining or entries)):
            template = (
                "round 1 is drawn from no scores. It is drawn again only for {join}, {withdraw} "
                "or {}. For any other change, start the Swiss again."
            )
            raise InputError(say(template, THE_LIST))
        rounds.require_sound(event, number - 1)
        event = _with_comings_and_goings(event, entries, joining, leaving, number)
    if entries:
        notes += entries.notes
    totals = _totals(event, number, scores, encoding) if number > 1 else {}
    drawn = rounds.with_round(event, number, totals, chosen, effort)
    if entries or joining:
        drawn = with_names(drawn, None)  # which makes them fit to print
    drawn = replace(drawn, remarks=tuple(Finding(rule="assumed", message=each) for each in notes))
    derive_all(drawn)  # which plays the instructions out, and fails unless they give the movement
    return drawn


def _in_the_list(entries: EntryList) -> AbstractContextManager[None]:
    return place(entries.source) if entries.source else nullcontext()


def _new_swiss(options: SwissOptions, entries: EntryList | None) -> tuple[Movement, list[str]]:
    """Return a Swiss that is ready for its first draw, and anything that was assumed of it."""
    event = rounds.not_yet_drawn(*turnout_of(options, entries))
    if not entries:
        return event, []
    with _in_the_list(entries):
        event = with_entry_list(event, entries)
    if options.teams or options.pairs:
        return event, []
    other = Mention("pairs" if event.shape.has_matches else "teams", str(len(event.entrants)))
    template = "The entrants are taken to be {}. If they are {}, give {}."
    return event, [say(template, event.shape.plural, other.option, other)]


def _with_comings_and_goings(
    event: Movement,
    entries: EntryList | None,
    joining: list[str],
    leaving: Collection[int | str],
    number: int,
) -> Movement:
    """Return the Swiss with its entrants as they are for that round."""
    if entries:
        with _in_the_list(entries):
            event = with_list_again(event, entries, joining, number)
    else:
        event = with_late_entrants(event, joining, number)
    with place(Mention("withdraw")):
        event = with_withdrawals(event, [find_team(event, each) for each in leaving], number)
    return with_sides_for_latecomers(event, number)


def _totals(
    event: Movement, number: int, scores: Scores | None, encoding: str | None
) -> dict[int, float]:
    """Return the totals from which that round is drawn. One drawn again may keep those it had."""
    playing = [each.number for each in still_playing(event)]
    late = joining_in(event, number)
    if scores is None:
        if number > event.rounds:
            template = "the next round is drawn from the running totals: add {scores}."
            raise InputError(say(template))
        scores = dict(rules_of(event).totals)
    if isinstance(scores, Mapping):
        rows = (("The totals", team, score) for team, score in scores.items())
        return totals_of_teams(event, rows, playing, late)
    from movesmith.formats.sources.extract import read_sheet_text
    from movesmith.formats.swiss_totals import read_totals

    with place(str(scores)):
        text = read_sheet_text(read_bytes(Path(scores)), encoding)
        return totals_of_teams(event, read_totals(text), playing, late)
