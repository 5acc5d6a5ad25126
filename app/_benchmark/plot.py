"""A cactus plot, and time against the turnout."""

import io
from pathlib import Path

from movesmith._benchmark.records import CONTENDERS
from movesmith._benchmark.results_file import MARK
from movesmith._benchmark.suite import Trial
from movesmith.formats.files import write_file
from movesmith.models.request import kind_of, turnout
from movesmith.models.words import capital, listed

STYLES = dict(zip(CONTENDERS, [("C0", "o"), ("C1", "s"), ("C2", "D")], strict=True))
APART = 0.15  # between the contenders' marks for one turnout


def draw(trials: list[Trial], contenders: list[str], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

    figure = Figure(figsize=(10, 4.2), layout="constrained")
    cactus, growth = figure.subplots(1, 2, sharey=True)
    for index, contender in enumerate(contenders):
        colour, marker = STYLES[contender]
        shift = APART * (index - (len(contenders) - 1) / 2)
        typical = ((turnout(each.request) + shift, each.case.typical(contender)) for each in trials)
        runs = [(size, run) for size, run in typical if run]
        settled = [(size, run.seconds) for size, run in runs if run.settled]
        late = [(size, run.seconds) for size, run in runs if run.timed_out]
        times = sorted(seconds for _, seconds in settled)
        name = f"{contender}: {len(times)} of {len(trials)} settled"
        cactus.plot(range(1, len(times) + 1), times, color=colour, marker=marker, ms=4, label=name)
        growth.plot(*_axes(settled), marker, color=colour, ms=4)
        growth.plot(*_axes(late), "^", color=colour, fillstyle="none")
    growth.plot([], [], "^", color="grey", fillstyle="none", label="time-out: it needs longer")
    cactus.set(xlabel="Requests settled", ylabel="Seconds for each", xlim=(0, len(trials) + 1))
    growth.set(xlabel=capital(listed(dict.fromkeys(kind_of(t.request) for t in trials), "or")))
    longest = max(each.searching.time_limit for each in trials)
    seconds = [run.seconds for each in trials for run in each.case.runs if run.seconds]
    cactus.set(yscale="log", ylim=(min([longest, *seconds]) / 1.5, max([longest, *seconds]) * 1.5))
    cactus.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    cactus.yaxis.set_major_formatter("{x:g}")
    cactus.yaxis.set_minor_formatter(NullFormatter())
    for axes in cactus, growth:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=len(contenders) + 1, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), dpi=100, metadata={"Title": MARK})
    write_file(path, picture.getvalue())


def _axes(points: list[tuple[float, float]]) -> tuple[list[float], list[float]]:
    return [x for x, _ in points], [y for _, y in points]
