"""Work is done in processes of its own, so that it can be stopped and never holds up the page."""

import multiprocessing
import os
import secrets
import signal
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, Protocol

from movesmith.models.errors import InputError, told
from movesmith.models.request import Progress

MOST_AT_ONCE = 3  # searches; and as many again of other jobs
MOST_KEPT = 50
GRACE = 10.0  # seconds past its own time limit, after which a job is ended
FORGOTTEN = 5.0  # seconds without a look, after which a search gives way to a new one
GLANCE = 0.05
TELLING = 0.2  # seconds between reports of progress

OVERRAN = "This took too long, and was stopped. Try fewer limits, or one movement by itself."
BROKE = "This failed, through no fault of yours. The window running movesmith has the details."


class BusyError(InputError):
    """There is no room for another job."""


class Question(Protocol):
    @property
    def is_search(self) -> bool: ...

    @property
    def seconds(self) -> float:
        """How long it may take."""

    def answers(self, progress: Progress) -> Iterator[Any]:
        """Each is fuller than the one before."""


def _work(question: Question, pipe: Any) -> None:
    """Sends ("doing", words) and ("answer", answer), then ("done", the problem if any)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops this
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    last = 0.0

    def progress(doing: str) -> None:
        nonlocal last
        if time.monotonic() - last >= TELLING:
            last = time.monotonic()
            pipe.send(("doing", doing))

    try:
        for answer in question.answers(progress):
            pipe.send(("answer", answer))
    except InputError as error:
        pipe.send(("done", told(error)))
    else:
        pipe.send(("done", ""))


def _leave_with_the_server() -> None:
    """Its window may simply be closed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


class Job:
    def __init__(self, question: Question) -> None:
        self.id = secrets.token_urlsafe(12)
        self.question = question
        self.answer: Any = None  # the fullest so far
        self.doing = self.problem = ""
        self.cancelled = False
        self.started = self.looked_at = time.monotonic()
        self._ended = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def running(self) -> bool:
        return not self._ended.is_set()

    @property
    def age(self) -> float:
        return time.monotonic() - self.started

    @property
    def seconds_used(self) -> float:
        return min(int(self.age), self.question.seconds)

    def wait(self, until_age: float | None = None) -> None:
        self._ended.wait(None if until_age is None else max(until_age - self.age, 0))

    def cancel(self) -> None:
        if self.running:
            self.cancelled = True
            self.wait()

    def _run(self) -> None:
        spawning = multiprocessing.get_context("spawn")
        ours, theirs = spawning.Pipe(duplex=False)
        process = spawning.Process(target=_work, args=(self.question, theirs), daemon=True)
        try:
            with ours:
                with theirs:
                    process.start()
                self._listen(ours)
        except (EOFError, OSError):
            self.problem = BROKE
        finally:
            if process.pid:
                process.kill()
                process.join()
            self._ended.set()

    def _listen(self, pipe: Any) -> None:
        while not self.cancelled:
            if self.age > self.question.seconds + GRACE:
                self.problem = OVERRAN
                return
            if pipe.poll(GLANCE):
                news, content = pipe.recv()
                if news == "done":
                    self.problem = content
                    return
                if news == "doing":
                    self.doing = content
                else:
                    self.answer = content


class Jobs:
    """Those that are running, and those whose answers were looked at last."""

    def __init__(self) -> None:
        self._by_id: OrderedDict[str, Job] = OrderedDict()
        self._lock = threading.RLock()

    def start(self, question: Question) -> Job:
        with self._lock:
            rivals = self.running(searches=question.is_search)
            if len(rivals) >= MOST_AT_ONCE:
                oldest = min(rivals, key=lambda job: job.looked_at)
                if not question.is_search or time.monotonic() - oldest.looked_at < FORGOTTEN:
                    what = "searches are running" if question.is_search else "files are in hand"
                    raise BusyError(f"{MOST_AT_ONCE} {what} already. Try again when one has ended.")
                oldest.cancel()
            job = Job(question)
            self._by_id[job.id] = job
            for old in [each for each in self._by_id.values() if not each.running][:-MOST_KEPT]:
                self.forget(old)
            return job

    def for_question(self, question: Question) -> Job:
        """The same job as before, so that a reloaded page shows the same movement."""
        with self._lock:
            return self.asked(question) or self.start(question)

    def asked(self, question: Question) -> Job | None:
        with self._lock:
            same = (key for key, job in self._by_id.items() if job.question == question)
            return self.get(next(same, ""))

    def get(self, key: str) -> Job | None:
        with self._lock:
            if job := self._by_id.get(key):
                self._by_id.move_to_end(key)
                job.looked_at = time.monotonic()
            return job

    def running(self, *, searches: bool) -> list[Job]:
        with self._lock:
            jobs = self._by_id.values()
            return [job for job in jobs if job.running and job.question.is_search == searches]

    def forget(self, job: Job) -> None:
        with self._lock:
            self._by_id.pop(job.id, None)

    def stop_all(self) -> None:
        for job in self.running(searches=True) + self.running(searches=False):
            job.cancel()
