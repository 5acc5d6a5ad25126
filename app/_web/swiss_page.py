"""The routes that show a Swiss, and that change nothing. The rest are in `swiss/actions.py`."""

from itertools import islice
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._pack.names import with_names
from movesmith._text.swiss_draw import Draw, last_draw
from movesmith._web.addresses import find_job
from movesmith._web.answers import original_view
from movesmith._web.data_folder import UnreadableError
from movesmith._web.downloads import attachment, download_of
from movesmith._web.job_store import evening_key_of
from movesmith._web.movement_view import MovementView
from movesmith._web.questions import SwissDraw
from movesmith._web.saved_evening import SavedEvening
from movesmith._web.server_state import state
from movesmith._web.swiss import actions
from movesmith._web.swiss.drawing import OPTIONS, as_it_stands
from movesmith._web.swiss.steps import find_swiss, key_of_today, swisses_among
from movesmith._web.swiss.view import SwissView, TotalRow
from movesmith.formats.workbook import write_workbook
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import Limits
from movesmith.models.words import capital

DOWNLOADS = "json", "pdf", "csv", "xlsx", "text"
MOST_EARLIER = 3  # Swisses that the form for a new one lists
EVENINGS_LOOKED_THROUGH = 30  # to find those
# These are in characters. Anything longer would make the type too small for the room.
LONGEST_PROJECTED_NAME = 32
LONGEST_PROJECTED_NOTE = 220

pages = Blueprint("swiss", __name__)
pages.register_blueprint(actions.pages)


@pages.get("/swiss")
@pages.get("/swiss/<key>")
def page(key: str = "") -> ResponseReturnValue:
    """Show the form that starts a Swiss, its round in play, or its final standings."""
    if key != evening_key_of(key):
        return _one_draw(key)
    swiss = find_swiss(key or key_of_today())
    try:
        drawn = swiss.drawn
    except UnreadableError as error:  # The tab must still lead somewhere that has a way out.
        return render_template("swiss/damaged.html", swiss=swiss, problem=message_of(error)), 400
    if not drawn:
        return _render("start", swiss, earlier=_earlier_than(swiss))
    if swiss.is_finished:
        return _render("standings", swiss)
    warnings = find_job(swiss.game.state.job).answer.warnings
    return _render("round", swiss, swiss.round, draw=last_draw(swiss.event), warnings=warnings)


def _one_draw(job_key: str) -> ResponseReturnValue:
    """Show a draw that is no longer in force, or lead from the one that is to its Swiss."""
    job = find_job(job_key)
    if not isinstance(job.question, SwissDraw):
        abort(404)
    swiss = find_swiss(evening_key_of(job_key))
    if swiss.game.state.job == job_key:
        return redirect(url_for(".page", key=swiss.key), 303)
    draw = last_draw(original_view(job, 0).movement)
    return render_template("swiss/earlier_draw.html", swiss=swiss, draw=draw)


def _earlier_than(swiss: SwissView) -> list[tuple[str, SavedEvening]]:
    recent = islice(state().evenings.newest_first(), EVENINGS_LOOKED_THROUGH)
    others = (e for key, e in recent if isinstance(e, SavedEvening) and key != swiss.key)
    return [(each.key, each) for each in swisses_among(others) if each.stages][:MOST_EARLIER]


@pages.get("/swiss/<key>/<any(entrants, settings, files, history):name>")
def other(key: str, name: str) -> ResponseReturnValue:
    swiss = find_swiss(key)
    if not swiss.drawn and name != "history":
        return _back_to_the_start(swiss)
    return _render(name, swiss, downloads=DOWNLOADS)


@pages.get("/swiss/<key>/totals/<int:round>")
def totals(key: str, round: int) -> ResponseReturnValue:
    """Show the totals after any round, to be corrected."""
    swiss = find_swiss(key)
    if not 1 <= round <= swiss.round:
        return _back_to_the_start(swiss)
    return _render("totals", swiss, round)


def _back_to_the_start(swiss: SwissView) -> ResponseReturnValue:
    address = url_for(".page", key=swiss.key)
    return ("", 204, {"HX-Redirect": address}) if "since" in request.args else redirect(address)


def _render(template: str, swiss: SwissView, round: int = 0, **more: Any) -> ResponseReturnValue:
    """Return a screen, with any round's totals. An open page that asks for news may get none."""
    game = swiss.game
    stage = f"{game.state.stage}/{template}/{swiss.is_open}/{swiss.is_last_round}"
    if template == "settings":  # where the number of rounds is being typed
        stage = f"{game.state.stage}/{swiss.is_open}"
    stamp = f"{game.version}/{bool(state().folder.problem)}"
    if request.args.get("stage", stage) != stage:
        return "", 204, {"HX-Refresh": "true"}
    if request.args.get("since") == stamp:
        return "", 204

    rows = swiss.rows_after(round) if round else []
    refusal, problem = game.refusal, ""
    if refusal and refusal.version == game.version and refusal.screen == request.path:
        problem = refusal.why
    wrong = [row.box for row in rows if row.is_unreadable]
    if refusal:  # A missing total stays marked until it is typed.
        missing = {row.box for row in swiss.lacking(round)} if round else set()
        wrong += [box for box in refusal.boxes if box in missing or refusal.version == game.version]
    return render_template(
        f"swiss/{template}.html",
        swiss=swiss,
        game=game,
        values=swiss.values,
        options=OPTIONS,
        round=round,
        rows=rows,
        beside=_beside_the_boxes(swiss, rows),
        wrong=wrong,
        problem=problem,
        news={**(request.view_args or {}), "key": swiss.key, "stage": stage, "since": stamp},
        **more,
    )


def _beside_the_boxes(swiss: SwissView, rows: list[TotalRow]) -> list[dict[str, object]]:
    """Return the words that the script keeps up to date, since a form cannot be swapped."""
    parts: list[dict[str, object]] = []
    for row in rows:
        parts += [
            {"id": f"{row.box}-remark", "text": row.remark, "doubt": row.is_doubtful},
            {"id": f"{row.box}-last", "text": row.last},
            {"id": f"name-of-{row.entrant}", "text": swiss.name(row.entrant)},
        ]
    return parts


@pages.get("/swiss/projected")
@pages.get("/swiss/<key>/projected")
def projected(key: str = "") -> ResponseReturnValue:
    """Show the draw, or the final standings, to the room. With no key it is today's Swiss."""
    swiss = find_swiss(key or key_of_today())
    stamp = f"{swiss.key}/{swiss.game.version}"
    if request.args.get("since") == stamp:
        return "", 204
    news = url_for(".projected", key=key or None, since=stamp)
    return render_template("swiss/projected.html", shown=_for_the_room(swiss), news=news)


def _for_the_room(swiss: SwissView) -> Draw:
    if not swiss.drawn:
        return Draw("Round 1 has not been drawn yet", [], [], [])
    if swiss.is_finished:
        return Draw("Final standings", swiss.standings_table(), [], [])
    names = [_shortened(each.name) for each in swiss.event.entrants]
    _, rows, notes, _ = last_draw(with_names(swiss.event, names), with_advice=False)
    title = f"Round {swiss.round}"
    boards = {row[-1] for row in rows[1:] if row[-1]}
    if swiss.event.shape.has_matches and len(boards) == 1:  # It need be said only once.
        title, rows = f"{title}: boards {boards.pop()}", [row[:-1] for row in rows]
    return Draw(title, rows, [each for each in notes if len(each) <= LONGEST_PROJECTED_NOTE], [])


def _shortened(name: str) -> str:
    if len(name) <= LONGEST_PROJECTED_NAME:
        return name
    return name[: LONGEST_PROJECTED_NAME - 1] + "\N{HORIZONTAL ELLIPSIS}"


@pages.post("/swiss/<key>/file")
def download(key: str) -> ResponseReturnValue:
    swiss = find_swiss(key)
    if not swiss.drawn:
        abort(404)
    return download_of(MovementView.checked(as_it_stands(swiss), Limits(), ()))


@pages.post("/swiss/<key>/standings")
def download_standings(key: str) -> ResponseReturnValue:
    """Return a workbook of the standings, after the last round that has all its totals."""
    swiss = find_swiss(key)
    round = swiss.rounds_scored if swiss.drawn else 0
    if not round:
        raise InputError("there are no standings yet. Type everybody's total for round 1.")
    rows: list[list[float | str]] = [["Place", capital(swiss.event.shape.entrant), "Name", "Total"]]
    for rank, entrant, total in swiss.places_after(round):
        rows.append([int(rank) if rank.isdecimal() else rank, entrant, swiss.name(entrant), total])
    title = "Final standings" if swiss.is_finished else f"Standings after round {round}"
    return attachment(write_workbook({title: rows}), f"{title.replace(' ', '-')}.xlsx", [])
