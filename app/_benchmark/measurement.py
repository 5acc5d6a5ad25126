"""Run one request by one contender, check its answer, and say what it cost."""

import multiprocessing
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from multiprocessing.connection import wait
from typing import Any

import psutil

import movesmith
from movesmith._benchmark import direct_model
from movesmith._benchmark.contender import contend
from movesmith._benchmark.direct_model import Built, Conclusion
from movesmith._benchmark.records import OURS, Run
from movesmith.models.movement import Movement
from movesmith.models.request import Request, Searching, turnout, with_usual_limits
from movesmith.models.shape import shape_of

GRACE = 10.0  # seconds past the time limit, for whatever stops by itself
GLANCE = 0.05  # seconds between looks at the clock and the memory
MOST_MEGABYTES = 1024  # for one process to build a peer's model in
SEEDS = 2 * 10**9  # as many as both solvers take


def measure(contender: str, request: Request, searching: Searching) -> Run:
    run = Run(contender=contender, seed=searching.seed)
    if contender != OURS and (why := direct_model.obstacle(request)):
        run.answer, run.note = "not run", why
        return run
    with ExitStack() as stack:
        start = time.perf_counter()
        racers = dict(_started(stack, contender, request, each) for each in _race(run, searching))
        conclusion = _watch(run, racers, start, searching.time_limit + GRACE * (contender == OURS))
    if conclusion and conclusion.movement and (fault := fault_in(conclusion.movement, request)):
        run.failed, run.note = True, f"the checker refused its movement. {fault}"
    elif conclusion:
        run.answer, run.note, run.timed_out = (
            conclusion.status,
            conclusion.note,
            conclusion.timed_out,
        )
    return run


def _race(run: Run, searching: Searching) -> list[Searching]:
    """The search shares out the cores itself. A peer races a seed on each."""
    if run.contender == OURS:
        return [searching]
    workers = searching.workers or direct_model.cores()
    return [replace(searching, seed=(run.seed * workers + n) % SEEDS) for n in range(workers)]


def _started(
    stack: ExitStack, contender: str, request: Request, searching: Searching
) -> tuple[Any, psutil.Process]:
    """A pipe from a new process, which is killed when the stack closes."""
    spawning = multiprocessing.get_context("spawn")
    ours, theirs = spawning.Pipe(duplex=False)
    arguments = contender, request, searching, searching.time_limit + 2 * GRACE, theirs
    process = spawning.Process(target=contend, args=arguments, daemon=True)
    with theirs, _deaf_to_ctrl_c():
        stack.enter_context(ours)
        process.start()
        stack.callback(process.join)
        stack.callback(process.kill)
    return ours, psutil.Process(process.pid)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started meanwhile inherits that, and so prints no traceback while it loads."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _watch(
    run: Run, racers: dict[Any, psutil.Process], start: float, most: float
) -> Conclusion | None:
    """The first conclusion. Without one, the run says why."""
    models: list[Built] = []
    solving: dict[Any, float] = {}  # when each of a peer's processes had built its model
    try:
        while (now := time.perf_counter()) - start < most:
            ready = wait(list(racers), min(GLANCE, start + most - now))
            sizes = {pipe: _megabytes(process) for pipe, process in racers.items()}
            run.peak_megabytes = max(run.peak_megabytes, sum(sizes.values()))
            for pipe in ready:
                news = _received(pipe)
                if isinstance(news, Conclusion):
                    return news
                if isinstance(news, str):
                    run.failed, run.note = True, news
                    return None
                models.append(news)
                solving |= {pipe: time.perf_counter()} if news.solve_seconds is None else {}
            building = (size for pipe, size in sizes.items() if pipe not in solving)
            if run.contender != OURS and max(building, default=0) > MOST_MEGABYTES:
                run.answer, run.note = "not run", f"its model needs over {MOST_MEGABYTES} MB"
                return None
        return Conclusion("undecided", timed_out=True)
    finally:
        end = min(time.perf_counter(), start + most)
        run.seconds = round(end - start, 3)
        _add_costs(run, models, unfinished=sum(max(end - each, 0) for each in solving.values()))


def _received(pipe: Any) -> Built | Conclusion | str:
    try:
        return pipe.recv()  # type: ignore[no-any-return]
    except (EOFError, OSError):
        return "its process died, perhaps for want of memory"


def _megabytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss // 2**20
    return 0


def _add_costs(run: Run, models: list[Built], unfinished: float) -> None:
    run.models = len(models)
    run.build_seconds = round(sum(each.build_seconds for each in models), 3)
    run.solve_seconds = round(sum(each.solve_seconds or 0 for each in models) + unfinished, 3)
    run.variables = max((each.variables for each in models), default=0)
    run.constraints = max((each.constraints for each in models), default=0)


def fault_in(movement: Movement, request: Request) -> str:
    """The checker knows the limits, but not who was asked for."""
    if len(movement.entrants) != turnout(request):
        return f"It seats {len(movement.entrants)} {shape_of(movement).plural}."
    if request.winners not in (None, movement.winners):
        return "It has the wrong number of winners."
    faults = movesmith.verify(movement, limits=with_usual_limits(request)).faults
    return str(faults[0].message) if faults else ""
