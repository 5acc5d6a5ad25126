"""From an address to the evening, the job or the movement that it names, and back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Event
from urllib.parse import urlencode

from flask import abort, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.apply_settings import dressed
from movesmith._web.club import Club
from movesmith._web.data_folder import DataFolder
from movesmith._web.fields import Values
from movesmith._web.job import Job
from movesmith._web.job_store import BusyError, Jobs, file_of, night_of
from movesmith._web.movement_view import Shown
from movesmith._web.questions import Asked, Check, Design, SwissDraw
from movesmith._web.saved_evening import NIGHT_KEY, Night, Nights, new_key
from movesmith.models.errors import InputError

QUICK = 2.0  # seconds; an answer that comes within them is shown with no progress bar
GONE = (
    "There is no such answer. Its evening was deleted, or movesmith was started with another "
    "folder. The first page lists the evenings that it has."
)


@dataclass
class Desk:
    """All that outlasts a request."""

    folder: DataFolder
    library: Sequence[str] = ()  # named on the command line, besides the club's
    quitting: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        self.club = Club(self.folder)
        self.nights = Nights(self.folder, self.club)
        self.jobs = Jobs(self.folder, self.nights)


def desk() -> Desk:
    held: Desk = current_app.extensions["desk"]
    return held


def night_key(key: str | None) -> str:
    """A new one, if none is given."""
    if key and not NIGHT_KEY.fullmatch(key):
        raise InputError(f"the address names an evening, {key!r:.40}, that cannot be. Remove it.")
    return key or new_key()


def blank_night() -> Night:
    """For an empty form. Back returns to the evening that it began, but a bookmark does not."""
    night = desk().nights.get(night_key(request.args.get("evening")))
    return night if night.is_tonight else desk().nights.get(new_key())


def job_named(key: str) -> Job:
    return desk().jobs.get(key) or abort(410, GONE)


def as_answered(job: Job, index: int) -> Shown:
    if not (job.answer and index < len(job.answer.proposals)):
        abort(404)
    return _as_answered(job, index)


@lru_cache(maxsize=16)
def _as_answered(job: Job, index: int) -> Shown:
    assert isinstance(job.question, Asked)
    proposal = job.answer.proposals[index]
    try:
        shown = job.question.shown(proposal.read())
    except ValueError:
        raise desk().folder.damage(file_of(job.key)) from None
    if not (shown.report.valid or isinstance(job.question, Check)):
        raise desk().folder.damage(file_of(job.key))
    return shown


def shown_by(key: str, index: int) -> Shown:
    """As the evening has it now."""
    as_answered(job := job_named(key), index)
    return _dressed(job, index, desk().nights.get(night_of(key)))


@lru_cache(maxsize=16)
def _dressed(job: Job, index: int, night: Night) -> Shown:
    stage = night.stage(job.key)
    return dressed(_as_answered(job, index), night, stage.printing if stage else {})


def choose(key: str, index: int, *, in_force: bool = False) -> None:
    as_answered(job := job_named(key), index)
    with desk().nights.editing(night_of(key)) as night:
        night.choose(key, index, job.answer.proposals[index].title, in_force=in_force)


def page_for(job: Job, template: str, **context: object) -> ResponseReturnValue:
    job.wait(QUICK)
    running, answer, problem = job.running, job.answer, job.problem  # in this order, as it may end
    proposals = answer.proposals if answer else []
    wanted = request.args.get("show", 1, type=int)
    index = wanted - 1 if 1 <= wanted <= len(proposals) else 0
    night = desk().nights.get(night_of(job.key))
    stage = night.stage(job.key)
    if proposals and stage and not stage.is_settled and stage.chosen != index:
        with desk().nights.editing(night.key) as night:
            for each in (each for each in night.stages if each.key == job.key):
                each.chosen, each.result = index, proposals[index].title
    shown = shown_by(job.key, index) if proposals else None
    context |= {"running": running, "answer": answer, "problem": problem, "index": index}
    page = render_template(template, job=job, night=night, shown=shown, **context)
    return page, 400 if problem else 200


def in_the_way(error: InputError) -> list[Job]:
    return desk().jobs.running(searches=True) if isinstance(error, BusyError) else []


def address_of(job: Job, index: int = 0) -> str:
    question, show = job.question, {"show": str(index + 1)} if index else {}
    if isinstance(question, Design):
        return address("/", question.values | {"evening": night_of(job.key)} | show)
    pages: dict[type, str] = {Check: "checking.verdict", SwissDraw: "swiss.drawn"}
    return address(url_for(pages.get(type(question), "movements.revision"), key=job.key), show)


def address(path: str, values: Values) -> str:
    return f"{path}?{urlencode(values, safe=':,/')}".removesuffix("?")
