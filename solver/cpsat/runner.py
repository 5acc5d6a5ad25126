"""Run attempts on several cores, while the calling thread watches the clock and Ctrl-C."""

import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from movesmith.solver.cpsat.task import Result, Task
from movesmith.solver.tuning import TUNING

SomeTask = TypeVar("SomeTask", bound=Task)


class OutOfTimeError(Exception):
    pass


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def _taking_short_turns() -> Iterator[None]:
    """Numpy lets go of the interpreter at every step, and must not wait 5 ms to have it back."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(TUNING.thread_switch_seconds)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@dataclass
class Runner:
    deadline: float  # on time.monotonic()
    workers: int
    progress: Callable[[str], None] | None = None  # told at every glance
    doing: str = ""
    finished: int = 0

    def has_time(self) -> bool:
        if self.progress:
            self.progress(f"{self.doing}, {self.finished} tried")
        return time.monotonic() < self.deadline

    def run(
        self, attempts: Iterable[SomeTask | None]
    ) -> Generator[tuple[SomeTask, Result], None, None]:
        """Results as they come; None among the attempts is a chance to look up.

        Closing the generator stops whatever is still running.
        """
        running: dict[Future[Result], SomeTask] = {}
        with _taking_short_turns(), ThreadPoolExecutor(self.workers) as pool:
            try:
                for attempt in attempts:
                    if attempt:
                        attempt.deadline = self.deadline
                        running[pool.submit(attempt.run)] = attempt
                    yield from self._collect(running, until=self.workers - 1)
                yield from self._collect(running, until=0)
            finally:
                while pending := [future for future in running if not future.done()]:
                    for future in pending:
                        running[future].stop()
                    wait(pending, timeout=TUNING.clock_check_seconds / 5)

    def _collect(
        self, running: dict[Future[Result], SomeTask], until: int
    ) -> Iterator[tuple[SomeTask, Result]]:
        while True:
            timeout = TUNING.clock_check_seconds if len(running) > until else 0
            for future in wait(running, timeout, FIRST_COMPLETED).done:
                self.finished += 1
                yield running.pop(future), future.result()
            if not self.has_time():
                raise OutOfTimeError
            if len(running) <= until:
                return
