"""Make a movement into the file that a form asks for."""

import json
from collections.abc import Sequence
from io import BytesIO

from flask import Response, abort, request, send_file
from werkzeug.utils import secure_filename

from movesmith._web.fields import SCORERS, page_sentence
from movesmith._web.movement_view import MovementView
from movesmith._web.questions import Export
from movesmith._web.server_state import state
from movesmith.formats.registry import FORMATS
from movesmith.models.errors import InputError
from movesmith.models.one_session import one_session

LONGEST_FILE_NAME = 80
NOT_VALID = "This movement is not valid, and the file keeps its faults."


def download_of(view: MovementView, notices: Sequence[str] = ()) -> Response:
    """Return the file. The form says only which: its format, its session, or a part of the pack."""
    format = request.form.get("format", "pdf")
    if format not in FORMATS:
        abort(404)
    if view.problems and format not in SCORERS:  # whose files hold no names, room or times
        raise InputError(view.problems[0])
    options = view.options | {"allow": view.allow}
    session = request.form.get("session", type=int) or None
    if part := request.form.get("only_part"):
        options["parts"] = [part]
        session = None if part == "fixtures" else session  # which are for the whole season
    if "only_changed" in request.form:
        options |= {"only_changed": True, "parts": None}
    movement = one_session(view.movement, session)
    job = state().jobs.export(Export(view.movement, format, options | {"session": session}))
    if job.problem:
        raise InputError(job.problem)
    if not view.report.valid:
        notices = [NOT_VALID, *notices]
    name = _file_name(movement.name, format, session)
    return attachment(job.answer.content, name, [*notices, *view.cautions, *job.answer.notices])


def attachment(content: bytes, name: str, notices: Sequence[str]) -> Response:
    """Return a download. Its name and any notices go in a header, for the script."""
    response = send_file(BytesIO(content), as_attachment=True, download_name=name)
    about = {"name": name, "notices": [page_sentence(notice) for notice in notices]}
    response.headers["Movesmith-File"] = json.dumps(about)
    return response


def _file_name(title: str, format: str, session: int | None) -> str:
    stem = secure_filename(title)[:LONGEST_FILE_NAME].replace("_", "-") or "movement"
    if format == "acblscore":  # which takes only names such as MITCHELL.MOV
        ending = str(session or "")
        return f"{stem.replace('-', '')[: 8 - len(ending)]}{ending}.mov".upper()
    return stem + (FORMATS[format].ending or f"-{format}.txt")
