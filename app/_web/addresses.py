"""Make the addresses of pages, and find the evening or the job that an address names."""

from urllib.parse import urlencode

from flask import abort, url_for

from movesmith._web.fields import Values
from movesmith._web.job import Job
from movesmith._web.questions import Check, SwissDraw
from movesmith._web.saved_evening import EVENING_KEY, SavedEvening
from movesmith._web.server_state import state
from movesmith.models.errors import InputError

NO_SUCH_ANSWER = (
    "There is no such answer. Its evening was deleted, or movesmith was started with another "
    "folder. All evenings, under Club, lists those that it has."
)


def with_query(path: str, values: Values) -> str:
    if not values:
        return path
    return f"{path}?{urlencode(values, safe=':,/')}"


def address_of(job: Job, index: int = 0) -> str:
    """Return the address of the page that shows the job, with that one of its movements."""
    query = {"show": str(index + 1)} if index else {}
    question = job.question
    if isinstance(question, Check):
        route = "check.verdict"
    elif isinstance(question, SwissDraw):
        route = "swiss.page"
    else:
        route = "movements.in_full"
    return with_query(url_for(route, key=job.key), query)


def require_evening_key(key: str) -> str:
    """Return the key, if it has the form of an evening's. It becomes the name of a folder."""
    if not EVENING_KEY.fullmatch(key):
        raise InputError(f"the address names an evening, {key!r:.40}, that cannot be. Remove it.")
    return key


def find_evening(key: str) -> SavedEvening:
    return state().evenings.get(require_evening_key(key))


def find_job(key: str) -> Job:
    job = state().jobs.get(key)
    if not job:
        abort(410, NO_SUCH_ANSWER)
    return job
