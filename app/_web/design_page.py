"""The page that designs. Its address holds the request, and names the evening."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web import fields
from movesmith._web.answers import address, blank_night, desk, in_the_way, night_key, page_for
from movesmith._web.change_settings import posted, settle, with_settings
from movesmith._web.data_folder import UnreadableError
from movesmith._web.fields import SHARED, Values, typed
from movesmith._web.job import Job
from movesmith._web.questions import Design
from movesmith._web.saved_evening import Night, new_key
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import WISH_KINDS

# In the address, but no part of the request.
VIEWING = ("evening", "show", "round", "who", "arrows", "at")

pages = Blueprint("designing", __name__)


@pages.get("/")
def page() -> ResponseReturnValue:
    given = {name.replace("-", "_"): " ".join(texts) for name, texts in request.args.lists()}
    values = {name: text for name, text in typed(given).items() if name not in VIEWING}
    if given.keys() <= {*VIEWING}:
        night = blank_night()
        return render_template("design.html", night=night, values=_usual_limits(night), asked=False)
    with desk().jobs.lock:  # so that a second click finds what the first began
        if key := given.get("evening"):
            night = desk().nights.get(night_key(key))
        else:
            night, values = _night_begun_by(values, given.get("at", ""))
        try:
            _require_once_each()
            job = _earlier(night, values) or _begin(night, values)
        except UnreadableError:
            raise
        except InputError as error:
            context = {"problem": message_of(error), "busy": (busy := in_the_way(error))}
            page = render_template("design.html", night=night, values=values, asked=True, **context)
            return page, 503 if busy else 400
    return page_for(job, "design.html", values=values, asked=True)


@pages.get("/design")
def ask() -> ResponseReturnValue:
    """The form comes here, and is sent on to an address with only what was filled in."""
    values = typed(request.args)
    replaces, key = values.pop("replaces", ""), values.pop("evening", "")
    if entrants := values.pop("entrants", ""):
        values = {entrants: values.pop("turnout", "")} | values
    if not key:
        return redirect(address("/", values), 303)
    with desk().nights.editing(night_key(key)) as night:
        settle(night, posted(request.args))
    values = with_settings(_without_what_yields(values, night.usual), night.settings())
    with desk().jobs.lock, suppress(InputError):  # the page that follows says why
        if (replaced := desk().jobs.get(replaces)) and replaced.question != _question(values):
            replaced.cancel()
        _take_up(night, values)
    return redirect(address("/", values | {"evening": key}), 303)


def _question(values: Values) -> Design:
    return Design(values, (*desk().library, *map(str, desk().club.library())))


def _earlier(night: Night, values: Values) -> Job | None:
    """So that a reloaded page shows the same movement."""
    stage = next((each for each in reversed(night.stages) if each.request == values), None)
    return desk().jobs.get(stage.key) if stage else None


def _begin(night: Night, values: Values) -> Job:
    (question := _question(values)).terms()  # which refuses a bad request
    is_typed = values != with_settings(values, night.settings())
    if is_typed and not (night.address and values == night.address[1]):
        with desk().nights.editing(night.key) as night:
            settle(night, values)
    return desk().jobs.begin(night.key, question)


def _take_up(night: Night, values: Values) -> None:
    """The earlier answer, unless it decided nothing, or the library has changed since."""
    job = None
    with suppress(UnreadableError):
        job = _earlier(night, values)
    decided = job and job.answer and job.answer.status != "undecided"
    stands = job and (job.running or (decided and not (job.cancelled or job.problem)))
    if job and stands and job.question == _question(values):
        with desk().nights.editing(night.key) as night:
            night.take_up(job.key)
    else:
        _begin(night, values)


def _usual_limits(night: Night) -> Values:
    limits = {*fields.boxes_in(fields.DESIGN)} - {*SHARED}
    return {name: text for name, text in night.usual.items() if name in limits}


def _without_what_yields(values: Values, usual: Values) -> Values:
    """The club's winners are for pairs, and its number of boards for an evening with no finish."""
    yields = {"winners": not {"pairs", "tables"} & values.keys(), "boards": "finish" in values}
    return {n: text for n, text in values.items() if not (yields.get(n) and text == usual.get(n))}


def _night_begun_by(values: Values, at: str) -> tuple[Night, Values]:
    """An address that names no evening leads to the same one all night.

    With it comes the request, which has the club's settings wherever the address is silent.
    """
    asked = values | typed({"at": at})
    for night in desk().nights.tonights():
        if night.address and night.address[0] == asked:
            return night, night.address[1]
    with desk().nights.editing(new_key()) as night:
        settle(night, values)
        limits = _without_what_yields(_usual_limits(night) | values, night.usual)
        night.address = asked, with_settings(limits, night.settings()) | values
        settle(night, typed({"at": at}))
    return night, night.address[1]


def _require_once_each() -> None:
    names = [name.replace("-", "_") for name, _ in request.args.items(multi=True)]
    if twice := [name for name in set(names) - set(WISH_KINDS) if names.count(name) > 1]:
        raise InputError(f"the address holds {min(twice)!r:.40} twice. Remove one.")
