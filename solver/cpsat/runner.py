"""Run tasks on several cores, while the calling thread watches the clock and Ctrl-C."""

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
    """The deadline passed while tasks were being run."""


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # which Windows and macOS lack
    if affinity:
        return len(affinity(0))
    return os.cpu_count() or 1


@contextmanager
def _quick_thread_switches() -> Iterator[None]:
    """Make Python change threads more often.

    Numpy lets go of the interpreter at every step, and must not wait 5 ms to have it back.
    """
    usual = sys.getswitchinterval()
    sys.setswitchinterval(TUNING.thread_switch_seconds)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@dataclass
class Runner:
    """A Runner gives tasks to its worker threads until its deadline, and reports progress."""

    deadline: float  # on time.monotonic()
    workers: int
    progress: Callable[[str], None] | None = None  # called whenever the clock is read
    doing: str = ""  # what the progress report says is being done
    finished: int = 0  # tasks

    def has_time(self) -> bool:
        if self.progress:
            self.progress(f"{self.doing}, {self.finished} tried")
        return time.monotonic() < self.deadline

    def run(
        self, tasks: Iterable[SomeTask | None]
    ) -> Generator[tuple[SomeTask, Result], None, None]:
        """Yield each task with its result as it finishes, or raise OutOfTimeError.

        A task is drawn only when a worker is free, so it may depend on the results so far. None in
        place of a task is a chance to collect results and read the clock. Closing the generator
        stops whatever is still running.
        """
        running: dict[Future[Result], SomeTask] = {}
        with _quick_thread_switches(), ThreadPoolExecutor(self.workers) as pool:
            try:
                for task in tasks:
                    if task:
                        task.deadline = self.deadline
                        running[pool.submit(task.run)] = task
                    yield from self._collect(running, most_left=self.workers - 1)
                yield from self._collect(running, most_left=0)
            finally:
                while pending := [future for future in running if not future.done()]:
                    for future in pending:
                        running[future].stop()
                    wait(pending, timeout=TUNING.clock_check_seconds / 5)

    def _collect(
        self, running: dict[Future[Result], SomeTask], most_left: int
    ) -> Iterator[tuple[SomeTask, Result]]:
        """Yield the tasks that have finished, waiting until at most so many are still running."""
        while True:
            timeout = TUNING.clock_check_seconds if len(running) > most_left else 0
            for future in wait(running, timeout, FIRST_COMPLETED).done:
                self.finished += 1
                yield running.pop(future), future.result()
            if not self.has_time():
                raise OutOfTimeError
            if len(running) <= most_left:
                return
