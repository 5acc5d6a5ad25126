"""The process in which one question is answered."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from typing import Any, Protocol

from movesmith.models.errors import InputError, told
from movesmith.models.request import Progress

TELLING = 0.2  # seconds between reports of progress


class Question(Protocol):
    @property
    def is_search(self) -> bool: ...

    @property
    def seconds(self) -> float:
        """How long it may take."""

    def answers(self, progress: Progress) -> Iterator[Any]:
        """Each is fuller than the one before."""


def work(question: Question, pipe: Any) -> None:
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
