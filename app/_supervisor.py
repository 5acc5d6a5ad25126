"""Run work in child processes, which can be stopped whatever they are doing.

The page's jobs, the benchmark's runs and the reading of PDFs and Office files all use this module.
It imports nothing else of movesmith.

A child is a fresh Python that reads a pickled function and its arguments from standard input, and
pickles its messages to standard output. `multiprocessing` would not do: it runs a user's script
again in each child, and does not let a job of the page start a child of its own to read a PDF.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    import psutil

Send = Callable[[Any], None]  # what the work calls to pass a message to its parent

HEARTBEAT_SECONDS = 0.25  # how often a child makes sure that its parent is alive
SPARE_SECONDS = 10  # how long after its time limit a child ends itself, if nothing has killed it
LONGEST_TIMER = 10**6  # seconds, which a timer can hold on every platform
_BOOTSTRAP = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _child; _child()"


class TimeLimitError(Exception):
    """The work was still running at its time limit."""


class MemoryLimitError(Exception):
    """A child used more memory than it was allowed."""


class ChildDiedError(Exception):
    """A child ended without finishing its work, as when it crashes or the system kills it."""


class WorkFailedError(Exception):
    """The work raised an exception. The message names it, and `details` has its traceback."""

    def __init__(self, summary: str, details: str) -> None:
        super().__init__(summary)
        self.details = details


class _Report(Enum):
    """These are the kinds of thing that a parent hears of a child. Each comes with a value."""

    STARTED = auto()  # with the child's process number
    HEARTBEAT = auto()
    MESSAGE = auto()  # with whatever the work sent
    FINISHED = auto()
    FAILED = auto()  # with the arguments of a WorkFailedError
    DIED = auto()


_Inbox = SimpleQueue[tuple["Child", _Report, Any]]


class Child:
    """A Child is one running process. Its memory limit, `most_bytes`, may be changed later."""

    def __init__(self, request: bytes, inbox: _Inbox, most_bytes: int | None, quiet: bool) -> None:
        self.most_bytes = most_bytes
        # In a virtual environment on Windows, the process that we start is only a launcher. So the
        # one to measure is not known until it gives its number.
        self.process: psutil.Process | None = None
        self._launched = _launch_python(quiet)
        self._listener = threading.Thread(target=self._listen, args=(request, inbox), daemon=True)
        self._listener.start()

    def _listen(self, request: bytes, inbox: _Inbox) -> None:
        """Give the child its work, and pass on its reports. Pipes block, so this has a thread."""
        stdin, stdout = self._launched.stdin, self._launched.stdout
        assert stdin and stdout
        try:
            with stdout:
                with stdin:
                    stdin.write(request)
                while True:
                    report, value = pickle.load(stdout)
                    if report is not _Report.HEARTBEAT:
                        inbox.put((self, report, value))
        except Exception:  # a pipe that closes in mid-message raises errors of many kinds
            inbox.put((self, _Report.DIED, None))

    def bytes_in_use(self) -> int:
        """Return its resident memory, or 0 if it has not started or has ended."""
        import psutil

        with suppress(psutil.Error):
            if self.process:
                return self.process.memory_info().rss
        return 0

    def kill(self) -> None:
        import psutil

        with suppress(psutil.Error):
            if self.process:
                self.process.kill()
        self._launched.kill()
        self._launched.wait()
        self._listener.join()


class Supervisor:
    """A Supervisor starts children, watches them, and kills them when its `with` block ends.

        with Supervisor(seconds=60) as supervisor:
            supervisor.start(count_to, 3)  # calls count_to(send, 3) in a child
            for child, message in supervisor.messages():
                print(message)

    The time limit runs from when the supervisor is made. The clock and the memory are looked at
    every `poll_seconds`. Ctrl-C reaches only the parent, and a child ends if its parent dies.
    """

    def __init__(self, seconds: float, *, poll_seconds: float = 0.05) -> None:
        self.peak_bytes = 0  # of all the children together
        self._seconds = seconds
        self._deadline = time.perf_counter() + seconds
        self._poll_seconds = poll_seconds
        self._children: list[Child] = []
        self._inbox: _Inbox = SimpleQueue()

    def __enter__(self) -> "Supervisor":
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children:
            child.kill()

    def start(
        self,
        work: Callable[..., None],
        *arguments: object,
        most_bytes: int | None = None,
        quiet: bool = False,
    ) -> None:
        """Call `work(send, *arguments)` in a new child. If `quiet`, its standard error is dropped.

        The function, its arguments and its messages must all be fit to pickle.
        """
        request = pickle.dumps(self._seconds) + pickle.dumps((work, arguments))
        with _ctrl_c_held_back():
            self._children.append(Child(request, self._inbox, most_bytes, quiet))

    def messages(
        self, is_cancelled: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[Child, Any]]:
        """Yield each message with its sender, until a child finishes or `is_cancelled` says so.

        This raises TimeLimitError, MemoryLimitError, WorkFailedError or ChildDiedError.
        """
        import psutil  # while the children start

        while not is_cancelled():
            time_left = self._deadline - time.perf_counter()
            if time_left <= 0:
                raise TimeLimitError
            try:
                child, report, value = self._inbox.get(timeout=min(self._poll_seconds, time_left))
            except Empty:
                self._require_memory_limits()
                continue
            match report:
                case _Report.STARTED:
                    with suppress(psutil.Error):  # it may have ended already
                        child.process = psutil.Process(value)
                case _Report.MESSAGE:
                    self._measure_memory()  # in case this is the last message that is wanted
                    yield child, value
                case _Report.FINISHED:
                    return
                case _Report.FAILED:
                    raise WorkFailedError(*value)
                case _Report.DIED:
                    raise ChildDiedError
            self._require_memory_limits()

    def _measure_memory(self) -> dict[Child, int]:
        in_use = {child: child.bytes_in_use() for child in self._children}
        self.peak_bytes = max(self.peak_bytes, sum(in_use.values()))
        return in_use

    def _require_memory_limits(self) -> None:
        for child, in_use in self._measure_memory().items():
            if child.most_bytes is not None and in_use > child.most_bytes:
                raise MemoryLimitError


def _launch_python(quiet: bool) -> "subprocess.Popen[bytes]":
    """Start a Python that finds its modules where this one does, and runs `_child`."""
    quiet = quiet or sys.stderr is None  # the Windows shortcut has no console
    windows_flags = 0
    if sys.platform == "win32":
        windows_flags = subprocess.CREATE_NEW_PROCESS_GROUP  # which Ctrl-C does not reach
        if quiet:
            windows_flags |= subprocess.CREATE_NO_WINDOW
    isolation = "-I" if sys.flags.isolated else "-P"
    return subprocess.Popen(
        [sys.executable, isolation, "-c", _BOOTSTRAP, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if quiet else None,
        creationflags=windows_flags,
    )


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl-C in this thread. A child started meanwhile keeps it blocked for good."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _child() -> NoReturn:
    """Do the work that the parent sends. This is all that a child process runs."""
    # Only reports may reach the parent, so whatever a library prints is thrown away.
    to_parent = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    lock = threading.Lock()

    def report(kind: _Report, value: object = None) -> None:
        content = pickle.dumps((kind, value))
        with lock:
            try:
                to_parent.write(content)
                to_parent.flush()
            except OSError:  # the parent has died, perhaps because its window was closed
                os._exit(1)

    def beat() -> None:
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            report(_Report.HEARTBEAT)

    try:
        seconds = pickle.load(sys.stdin.buffer)
        request = sys.stdin.buffer.read()
        report(_Report.STARTED, os.getpid())
        threading.Thread(target=beat, daemon=True).start()
        # A compiled solver, such as CaDiCaL, may hold the interpreter's lock and so stop the
        # heartbeat. This timer needs no lock.
        lifetime = min(seconds + SPARE_SECONDS, LONGEST_TIMER)
        faulthandler.dump_traceback_later(lifetime, exit=True, file=nowhere)
        work, arguments = pickle.loads(request)
        work(lambda message: report(_Report.MESSAGE, message), *arguments)
    except Exception as error:
        report(_Report.FAILED, (f"{type(error).__name__}: {error}", traceback.format_exc()))
    else:
        report(_Report.FINISHED)
    os._exit(0)  # without waiting for any thread that the work has left running
