"""From an address to the job or the movement that it names, and back."""

from urllib.parse import urlencode

from flask import abort, current_app, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.fields import Values
from movesmith._web.jobs import BusyError, Job, Jobs
from movesmith._web.questions import Check, Design, Reply
from movesmith._web.shown import Shown
from movesmith.models.errors import InputError

QUICK = 2.0  # seconds; an answer that comes within them is shown with no progress bar
GONE = (
    "This answer is no longer kept: movesmith was restarted, or has had many questions since. "
    "If it was a design, reload its page. Otherwise check the movement, or its JSON, again."
)


def jobs() -> Jobs:
    held: Jobs = current_app.extensions["jobs"]
    return held


def job_named(key: str) -> Job:
    return jobs().get(key) or abort(410, GONE)


def shown_by(key: str, index: int) -> Shown:
    answer = job_named(key).answer
    if not (isinstance(answer, Reply) and index < len(answer.shown)):
        abort(404)
    return answer.shown[index]


def page_for(job: Job, template: str, **context: object) -> ResponseReturnValue:
    job.wait(QUICK)
    running, answer, problem = job.running, job.answer, job.problem  # in this order, as it may end
    wanted = request.args.get("show", 1, type=int)
    index = wanted - 1 if answer and 1 <= wanted <= len(answer.shown) else 0
    context |= {"running": running, "answer": answer, "problem": problem, "index": index}
    return render_template(template, job=job, **context), 400 if problem else 200


def in_the_way(error: InputError) -> list[Job]:
    return jobs().running(searches=True) if isinstance(error, BusyError) else []


def address_of(job: Job, index: int = 0) -> str:
    question, show = job.question, {"show": str(index + 1)} if index else {}
    if isinstance(question, Design):
        return address("/", question.values_for(question.request) | show)
    page = "checking.verdict" if isinstance(question, Check) else "movements.revision"
    return address(url_for(page, key=job.id), show)


def address(path: str, values: Values) -> str:
    return f"{path}?{urlencode(values, safe=':,/')}".removesuffix("?")
