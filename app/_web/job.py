"""Work is done in a process of its own, so that it can be stopped and never holds up the page."""

import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from movesmith.models.errors import InputError, library_load_failure, message_of
from movesmith.models.request import Progress

GRACE = 10.0  # seconds past its own time limit, after which a job is ended
GLANCE = 0.05
TELLING = 0.2  # seconds between reports of progress

OVERRAN = "This took too long, and was stopped. Try fewer limits, or one movement by itself."
BROKE = (
    "This failed, through no fault of yours. The details are in the window running movesmith or, "
    "if it has none, in movesmith.log, in the folder named under \u201cClub\u201d."
)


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
        pipe.send(("done", message_of(error)))
    except Exception as error:
        pipe.send(("broke", traceback.format_exc()))
        pipe.send(("done", library_load_failure(error) or BROKE))
    else:
        pipe.send(("done", ""))


def _leave_with_the_server() -> None:
    """Its window may simply be closed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


class Job:
    """`keep` is called whenever it has more to be saved."""

    def __init__(self, key: str, question: Question, keep: Callable[["Job"], None]) -> None:
        self.id, self.question, self._keep = key, question, keep
        self.answer: Any = None  # the fullest so far
        self.doing = self.problem = ""
        self.cancelled = self.finished = self._abandoned = False
        self.started = self.looked_at = time.monotonic()
        self._idle = threading.Event()
        self._idle.set()

    @property
    def running(self) -> bool:
        return not self._idle.is_set()

    @property
    def age(self) -> float:
        return time.monotonic() - self.started

    @property
    def seconds_used(self) -> float:
        return min(int(self.age), self.question.seconds)

    def start(self) -> None:
        self.started = time.monotonic()
        self._idle.clear()
        threading.Thread(target=self._run, daemon=True).start()

    def wait(self, until_age: float | None = None) -> None:
        self._idle.wait(None if until_age is None else max(until_age - self.age, 0))

    def cancel(self) -> None:
        if self.running:
            self.cancelled = True
            self.wait()

    def abandon(self) -> None:
        """It is left unfinished, and so is started again with movesmith."""
        self._abandoned = True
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
        except (EOFError, OSError):  # as when Windows shuts down, so this is not saved
            self.problem = BROKE
        finally:
            if process.pid:
                process.kill()
                process.join()
            self._idle.set()

    def _listen(self, pipe: Any) -> None:
        while not (self.finished or self._abandoned):
            news, content = self._next(pipe)
            if news == "doing":
                self.doing = content
            elif news == "broke":
                logging.getLogger(__name__).error(content)
            elif news == "answer":
                self.answer = content
                self._keep(self)
            elif news == "done":
                self.problem, self.finished = content, True
                self._keep(self)

    def _next(self, pipe: Any) -> tuple[str, Any]:
        if self.cancelled:
            return "done", ""
        if self.age > self.question.seconds + GRACE:
            return "done", OVERRAN
        return pipe.recv() if pipe.poll(GLANCE) else ("", None)
