"""Work for the tests' child processes. Each child imports this module, so it is kept light."""

import os
import time
from typing import NamedTuple


def running_children(pid=None):
    """Return the supervised children of that process, or of this one."""
    import psutil

    children = psutil.Process(pid).children()
    return [
        each
        for each in children
        if each.status() != psutil.STATUS_ZOMBIE and "_supervisor" in " ".join(each.cmdline())
    ]


def echo(send, *messages):
    print("This must not be taken for a message.", flush=True)
    for message in messages:
        send(message)


def hold(send, megabytes=0):
    """Take so much memory, send this process's number, and wait."""
    held = b"x" * (megabytes * 2**20)
    send(os.getpid())
    time.sleep(600)
    return held


def hold_the_interpreter(send):
    """Keep every other thread from running, as CaDiCaL does."""
    send(os.getpid())
    sum(range(10**15))


def supervise(send, work):
    """Be the parent of another child."""
    from movesmith._supervisor import Supervisor

    with Supervisor(600) as supervisor:
        supervisor.start(work)
        for _, message in supervisor.messages():
            send(message)


class Misbehaving(NamedTuple):
    """This is a question for the page that goes wrong in a chosen way."""

    how: str
    seconds: float = 60
    is_search: bool = True

    def answers(self, progress):
        if self.how == "lacks a DLL":
            raise ImportError("DLL load failed while importing cp_model_helper")
        if self.how == "fails":
            raise ZeroDivisionError
        if self.how == "hangs":
            time.sleep(600)
        os._exit(1)
