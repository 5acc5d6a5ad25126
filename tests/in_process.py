"""A stand-in for the supervisor, which saves a test of the page from starting Python for each job.

The work runs on a thread. Its arguments and its messages are still pickled, as between processes.
"""

import pickle
import threading
import traceback
from queue import Empty, SimpleQueue

from movesmith._supervisor import WorkFailedError


class Stopped(BaseException):
    """The work is ended by this when it next sends anything, as a search does to show progress."""


def copied(value):
    return pickle.loads(pickle.dumps(value))


class ThreadSupervisor:
    def __init__(self, seconds):
        self._inbox = SimpleQueue()
        self._is_stopped = False
        self._failure = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._is_stopped = True
        self._thread.join()

    def start(self, work, *arguments):
        self._thread = threading.Thread(target=self._run, args=(work, copied(arguments)))
        self._thread.start()

    def _run(self, work, arguments):
        try:
            work(self._send, *arguments)
        except Stopped:
            pass
        except Exception as error:
            self._failure = WorkFailedError(repr(error), traceback.format_exc())
        finally:
            self._inbox.put(None)

    def _send(self, message):
        if self._is_stopped:
            raise Stopped
        self._inbox.put(copied(message))

    def messages(self, is_cancelled):
        while not is_cancelled():
            try:
                message = self._inbox.get(timeout=0.05)
            except Empty:
                continue
            if self._failure and message is None:
                raise self._failure
            if message is None:
                return
            yield None, message
