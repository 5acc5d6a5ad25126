"""A job answers one question in a child process, so it can be stopped and holds up no page."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from movesmith._supervisor import ChildDiedError, Send, Supervisor, TimeLimitError, WorkFailedError
from movesmith.models.errors import InputError, library_load_failure, message_of
from movesmith.models.request import Progress

GRACE_SECONDS = 10.0  # how long past its own time limit a job may run
PROGRESS_SECONDS = 0.2  # between reports of progress

TOOK_TOO_LONG = "This took too long, and was stopped. Try fewer limits, or one movement by itself."
INTERNAL_ERROR = (
    "This failed, through no fault of yours. The details are in the window running movesmith or, "
    "if it has none, in movesmith.log, in the folder named under \u201cClub\u201d."
)


class Question(Protocol):
    """A Question is anything that a job can answer. questions.py has them all."""

    @property
    def is_search(self) -> bool:
        """Tell whether it counts among the searches, or among the files in hand."""

    @property
    def seconds(self) -> float:
        """Return how long it may take."""

    def answers(self, progress: Progress) -> Iterator[Any]:
        """Yield its answers, each fuller than the one before."""


class _Activity(NamedTuple):
    """The child says what its search is doing."""

    words: str


class _Answer(NamedTuple):
    """The child has an answer, though a fuller one may follow."""

    answer: Any


class _Problem(NamedTuple):
    """The child cannot answer, for a reason that the director can act on."""

    message: str


def _answer_in_child(send: Send, question: Question) -> None:
    reported_at = 0.0

    def report_progress(words: str) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at >= PROGRESS_SECONDS:
            reported_at = time.monotonic()
            send(_Activity(words))

    try:
        for answer in question.answers(report_progress):
            send(_Answer(answer))
    except InputError as error:
        send(_Problem(message_of(error)))
    except Exception as error:
        if library_load_failure(error):
            send(_Problem(library_load_failure(error)))
        raise  # so that the server logs it


class Job:
    """A Job is a question with its answer so far. It calls `save` whenever it has more to keep."""

    def __init__(self, key: str, question: Question, save: Callable[["Job"], None]) -> None:
        self.key = key
        self.question = question
        self.answer: Any = None  # the fullest so far
        self.activity = ""  # what its search is doing
        self.problem = ""  # why there is no answer, or no fuller one
        self.cancelled = False
        self.finished = False
        self.started_at = time.monotonic()
        self.looked_at = time.monotonic()  # when a page last asked about it
        self._save = save
        self._abandoned = False
        self._idle = threading.Event()
        self._idle.set()

    @property
    def running(self) -> bool:
        return not self._idle.is_set()

    @property
    def age(self) -> float:
        return time.monotonic() - self.started_at

    @property
    def seconds_used(self) -> float:
        return min(int(self.age), self.question.seconds)

    def start(self) -> None:
        self.started_at = time.monotonic()
        self._idle.clear()
        threading.Thread(target=self._run, daemon=True).start()

    def wait(self, until_age: float | None = None) -> None:
        """Wait until it has ended, or until it is so many seconds old."""
        self._idle.wait(None if until_age is None else max(until_age - self.age, 0))

    def cancel(self) -> None:
        """Stop it, and save it as cancelled."""
        if self.running:
            self.cancelled = True
            self.wait()

    def abandon(self) -> None:
        """Stop it but leave it unfinished, so that it starts again when movesmith does."""
        self._abandoned = True
        self.wait()

    def _run(self) -> None:
        try:
            if self._work():
                self.finished = True
                self._save(self)
        finally:
            self._idle.set()

    def _work(self) -> bool:
        """Run the child, and tell whether the job is over for good."""
        try:
            with Supervisor(self.question.seconds + GRACE_SECONDS) as supervisor:
                supervisor.start(_answer_in_child, self.question)
                for _, message in supervisor.messages(lambda: self.cancelled or self._abandoned):
                    self._receive(message)
        except TimeLimitError:
            self.problem = TOOK_TOO_LONG
        except WorkFailedError as error:
            logging.getLogger(__name__).error(error.details)
            self.problem = self.problem or INTERNAL_ERROR
        except (ChildDiedError, OSError):  # as when Windows shuts down, so it is tried again later
            self.problem = INTERNAL_ERROR
            return False
        return not self._abandoned

    def _receive(self, message: _Activity | _Answer | _Problem) -> None:
        if isinstance(message, _Activity):
            self.activity = message.words
        elif isinstance(message, _Answer):
            self.answer = message.answer
            self._save(self)
        else:
            self.problem = message.message
