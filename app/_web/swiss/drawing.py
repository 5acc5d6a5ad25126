"""Ask the public API for a draw, from a Swiss's boxes, and put the answer in force."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import movesmith
from movesmith._pack.names import with_names
from movesmith._web.fields import Values, page_text
from movesmith._web.questions import SwissDraw
from movesmith._web.replies import Proposal, Reply
from movesmith._web.server_state import state
from movesmith._web.swiss.record import OPTION_BOXES, TICKED, SwissState, total_box, typing_box
from movesmith._web.swiss.totals import figure, typed_after
from movesmith._web.swiss.view import SwissView
from movesmith._web.tonight.roster import names_typed, rows_in
from movesmith.models.entrants import with_details
from movesmith.models.entry_list import EntryList, Listed
from movesmith.models.errors import InputError, place
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Movement, with_changes
from movesmith.models.options import options_of
from movesmith.models.swiss_entrants import (
    rules_of,
    with_late_entrants,
    with_returns,
    with_withdrawals,
)
from movesmith.models.swiss_options import FEWEST_ENTRANTS, MOST_ENTRANTS, USUAL_MATCH, SwissOptions
from movesmith.models.swiss_scores import parse_score

OPTIONS = options_of(SwissOptions)


def first_draw(settings: Values) -> Movement:
    """Return round 1 for the form that starts a Swiss."""
    kind = "pairs" if settings["entrants"] == "pairs" else "teams"
    rows = rows_in(settings)
    turnout, fewest = settings.get("turnout") or str(len(rows)), FEWEST_ENTRANTS[kind]
    if not (turnout.isdecimal() and len(turnout) < 9 and fewest <= int(turnout) <= MOST_ENTRANTS):
        template = "a Swiss has from {} to {} {}. Type the number under {}, or give their names."
        raise InputError(say(template, fewest, MOST_ENTRANTS, kind, Mention("turnout")))
    notes = names_typed(settings.get("names", "")).notes
    with place("Names"):
        entries = EntryList(tuple(rows), source="Names", notes=notes) if rows else None
    options = _options_in(settings, kind)
    options[kind] = int(turnout)
    return movesmith.swiss(entrants=entries, **options)


def later_draw(swiss: SwissView, round: int) -> Movement:
    """Return the Swiss with that round drawn, which is its next or its last again."""
    event, rows = swiss.event, [_row_of(swiss, entrant) for entrant in swiss.numbers]
    known = len(event.entrants)
    while len(rows) > known and swiss.is_out(len(rows)):  # a latecomer who did not come after all
        rows.pop()
    with place("Names"):
        entries = EntryList(tuple(rows))
    event = with_late_entrants(event, [""] * (len(rows) - known), round)
    late = map(with_details, event.entrants[known:], rows[known:])
    event = with_changes(event, entrants=(*event.entrants[:known], *late))
    event = with_names(event, [row.name for row in rows])

    numbers = [each.number for each in event.entrants]
    event = with_returns(event, [n for n in numbers if not swiss.is_out(n)], round)
    # The API keeps an option that is not given, but a box that has been emptied means none.
    emptied = {"rounds": None, "copies": None, "max_boards": None}
    rules = replace(rules_of(event), boards_per_round=USUAL_MATCH, **emptied)  # type: ignore[arg-type]
    totals = {n: total for n, total in swiss.totals_after(round - 1).items() if n in numbers}
    return movesmith.swiss(
        with_changes(event, swiss=rules),
        scores=totals if round > 1 else None,
        entrants=entries,
        withdraw=[n for n in numbers if swiss.is_out(n)],
        redraw=round == swiss.round,
        **_options_in(swiss.settings, event.event.kind),
    )


def _options_in(settings: Values, kind: str) -> dict[str, Any]:
    names = [n for n in OPTION_BOXES if settings.get(n) and (n != "odd_team" or kind == "teams")]
    return {name: OPTIONS[name].takes.parsed(settings[name]) for name in names}


def _row_of(swiss: SwissView, entrant: int) -> Listed:
    typed = swiss.values[f"strength_{entrant}"]
    try:
        strength: float | str | None = parse_score("", typed)
    except InputError:
        strength = typed.upper() or None
    with place(swiss.who(entrant)):
        return Listed(
            number=entrant,
            name=swiss.name(entrant),
            strength=strength,
            side=swiss.values[f"side_{entrant}"],
            stationary=bool(swiss.values[f"stationary_{entrant}"]),
        )


def saved_draw(evening_key: str, event: Movement, warnings: Sequence[str] = ()) -> str:
    """Save a draw as a stage of its evening, and return the key of its job."""
    question = SwissDraw({"round": str(event.rounds)})
    answer = Reply([Proposal.of(event)], warnings=list(map(page_text, warnings)))
    return state().jobs.begin(evening_key, question, answer=answer).key


def put_in_force(swiss: SwissState, job: str, event: Movement) -> None:
    """Make this the draw in force, with empty boxes for its round's totals."""
    swiss.job, swiss.is_finished = job, False
    swiss.size = max(swiss.size, len(event.entrants))
    for entrant in range(1, swiss.size + 1):
        swiss.boxes.pop(total_box(event.rounds, entrant), None)
    if typing := swiss.boxes.get(typing_box(event.rounds - 1)):
        swiss.boxes.setdefault(typing_box(event.rounds), typing)


def boxes_of(event: Movement) -> Values:
    """Return what the boxes would hold for a Swiss: its options, entrants and last totals."""
    rules = rules_of(event)
    boxes = {name: str(getattr(rules, name) or "") for name in OPTION_BOXES}
    for each in event.entrants:
        strength = (
            figure(each.strength) if isinstance(each.strength, int | float) else each.strength
        )
        details = {
            "name": each.name,
            "strength": strength,
            "side": each.side,
            "stationary": TICKED if each.stationary else "",
            "out": TICKED if each.number in dict(rules.withdrawn) else "",
        }
        boxes |= {f"{box}_{each.number}": text for box, text in details.items() if text}
    for round, totals in (event.rounds - 1, rules.totals), (event.rounds, rules.latest_totals):
        boxes |= {total_box(round, entrant): figure(total) for entrant, total in totals}
    return boxes


def as_it_stands(swiss: SwissView) -> Movement:
    """Return the Swiss for a file, with the totals, leavers and rounds given since the draw."""
    event, round = swiss.event, swiss.round
    numbers = [each.number for each in event.entrants]
    event = with_withdrawals(event, [n for n in numbers if swiss.is_out(n)], round + 1)
    totals, typed = swiss.totals_after(round), typed_after(swiss.settings, round, len(numbers))
    latest = tuple((entrant, totals[entrant]) for entrant in typed)
    rules = replace(rules_of(event), latest_totals=latest, finished=swiss.is_finished)
    if round <= swiss.rounds_planned <= HIGHEST_ROUND:
        rules = replace(rules, rounds=swiss.rounds_planned)
    return with_changes(event, swiss=rules)
