"""The page that designs. Its address holds the request."""

from contextlib import suppress

from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.fields import Values, typed
from movesmith._web.lookup import address, in_the_way, jobs, page_for
from movesmith._web.questions import Design
from movesmith.models.errors import InputError, told
from movesmith.models.limits import WISH_KINDS

VIEWING = ("show", "round", "who", "arrows", "at")  # in the address, but no part of the request

pages = Blueprint("designing", __name__)


@pages.get("/")
def page() -> ResponseReturnValue:
    given = {name.replace("-", "_"): " ".join(texts) for name, texts in request.args.lists()}
    values = _request_in(typed(given))
    if given.keys() <= {*VIEWING}:
        return render_template("design.html", values=values)
    try:
        _require_once_each()
        job = jobs().for_question(_question(values))
    except InputError as error:
        busy = in_the_way(error)
        page = render_template("design.html", values=values, problem=told(error), busy=busy)
        return page, 503 if busy else 400
    return page_for(job, "design.html", values=values)


@pages.get("/design")
def ask() -> ResponseReturnValue:
    """The form comes here, and is sent on to an address with only what was filled in."""
    values = typed(request.args)
    replaced = jobs().get(values.pop("replaces", ""))
    if entrants := values.pop("entrants", ""):
        values = {entrants: values.pop("turnout", "")} | values
    question = None
    with suppress(InputError):  # the page that follows says why
        question = _question(_request_in(values))
    if replaced and replaced.question != question:
        replaced.cancel()
    earlier = question and jobs().asked(question)
    if earlier and not earlier.running:
        settled = earlier.answer and earlier.answer.outcome.status != "undecided"
        if earlier.cancelled or earlier.problem or not settled:
            jobs().forget(earlier)  # so that it is tried again
    return redirect(address("/", values), 303)


def _question(values: Values) -> Design:
    return Design.of(values, current_app.config["LIBRARY"])


def _request_in(values: Values) -> Values:
    return {name: text for name, text in values.items() if name not in VIEWING}


def _require_once_each() -> None:
    names = [name.replace("-", "_") for name, _ in request.args.items(multi=True)]
    if twice := [name for name in set(names) - set(WISH_KINDS) if names.count(name) > 1]:
        raise InputError(f"the address holds {min(twice)!r:.40} twice. Remove one.")
