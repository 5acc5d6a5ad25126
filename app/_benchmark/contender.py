"""What runs in a process of its own. It sends a `Built` for each model, and then one last word."""

import faulthandler
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import movesmith
from movesmith._benchmark import direct_model
from movesmith._benchmark.direct_model import Built, Conclusion
from movesmith._benchmark.records import CADICAL, OURS
from movesmith.models.messages import options_in
from movesmith.models.request import Request, Searching

LONGEST = 10**6  # seconds, which a timer can hold on every platform


def contend(contender: str, request: Request, searching: Searching, most: float, pipe: Any) -> None:
    """The benchmark kills it. Should the benchmark die first, it ends by itself."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Off the main thread, python-sat leaves Ctrl-C alone.
    threading.Thread(
        target=_answer, args=(contender, request, searching, pipe), daemon=True
    ).start()
    # CaDiCaL holds the interpreter's lock while it solves, and only this timer needs none.
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        faulthandler.dump_traceback_later(min(most, LONGEST), exit=True, file=nowhere)
        if benchmark := multiprocessing.parent_process():
            benchmark.join()
        os._exit(1)


def _answer(contender: str, request: Request, searching: Searching, pipe: Any) -> None:
    try:
        if contender == OURS:
            conclusion = _design(request, searching, pipe.send)
        else:
            conclusion = direct_model.solve(
                request, searching.seed, pipe.send, in_cadical=contender == CADICAL
            )
        pipe.send(conclusion)
    except Exception as error:
        pipe.send(f"{type(error).__name__}: {error}")


def _design(request: Request, searching: Searching, tell: Callable[[Built], None]) -> Conclusion:
    """A refusal is timed up to its verdict, without the nearest requests."""
    direct_model.watch_the_search(tell)
    outcome = next(movesmith.design_in_stages(request, **asdict(searching)))
    if outcome.status != "undecided":
        return Conclusion(outcome.status, outcome.movement)
    timed_out = "time_limit" in options_in(outcome.reason)
    return Conclusion(
        "undecided", note="" if timed_out else str(outcome.reason), timed_out=timed_out
    )
