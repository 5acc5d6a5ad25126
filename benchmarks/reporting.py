"""Tables and charts from the runs of a benchmark."""

from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median

from measuring import Run

HARD = 10  # seconds that the baseline must take for a row to count towards the speed-up


def by_request(runs: list[Run], contender: str) -> dict[str, list[Run]]:
    rows = defaultdict(list)
    for run in runs:
        if run["contender"] == contender:
            rows[",".join(run["request"].values())].append(run)
    return dict(rows)


def typical(runs: list[Run], time_limit: float) -> float:
    """The median over the seeds, counting a time-out at the limit."""
    return float(median(time_limit if r["status"] == "undecided" else r["seconds"] for r in runs))


def summary(runs: list[Run], time_limit: float) -> list[str]:
    ours, theirs = by_request(runs, "search"), by_request(runs, "baseline")
    lines = ["| Request | Expected | Answer | Median s | Slowest s | Baseline s | Ratio |"]
    lines.append("|---|---|---|---:|---:|---:|---:|")
    hard, timeouts = [], 0
    for name, each in ours.items():
        statuses = "/".join(sorted({run["status"] for run in each}))
        cells = [
            f"{typical(each, time_limit):.1f}",
            f"{max(r['seconds'] for r in each):.1f}",
            "",
            "",
        ]
        if name in theirs:
            base = typical(theirs[name], time_limit)
            cells[2:] = (
                "time-out" if base >= time_limit else f"{base:.1f}",
                f"{base / typical(each, time_limit):.1f}",
            )
            hard += [base / typical(each, time_limit)] if base > HARD else []
            timeouts += base >= time_limit
        lines.append(f"| {name} | {each[0]['expected']} | {statuses} | {' | '.join(cells)} |")
    known = [run for each in ours.values() for run in each if run["expected"] != "open"]
    if known:
        times = [run["seconds"] for run in known]
        peak = max(run["peak_megabytes"] or 0 for run in known)
        right = sum(
            run["status"] == (run["expected"] or run["status"]) != "undecided" for run in known
        )
        lines += [
            "",
            f"{right} of {len(known)} runs settled, open rows aside: "
            f"median {median(times):.1f} s, slowest {max(times):.1f} s, peak {peak} MB.",
        ]
    if hard:
        lines.append(
            f"The baseline took over {HARD} s on {len(hard)} rows, and timed out on {timeouts}: "
            f"there the search is {geometric_mean(hard):.0f} times faster (geometric mean)."
        )
    return lines


def comparison(old: list[Run], new: list[Run], time_limit: float) -> list[str]:
    before, after = by_request(old, "search"), by_request(new, "search")
    rows = [
        (n, typical(before[n], time_limit), typical(after[n], time_limit))
        for n in after
        if n in before
    ]
    if not rows:
        return ["The two runs have no request in common."]
    return [
        "| Request | Before s | After s | Speed-up |",
        "|---|---:|---:|---:|",
        *(f"| {name} | {a:.1f} | {b:.1f} | {a / b:.2f} |" for name, a, b in rows),
        "",
        f"Speed-up, geometric mean: {geometric_mean(a / b for _, a, b in rows):.2f}",
    ]


def draw(runs: list[Run], time_limit: float, path: Path) -> None:
    """A cactus plot, and time against the turnout, for the rows that both contenders ran."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    cactus, growth = figure.subplots(1, 2)
    shared = by_request(runs, "baseline") or by_request(runs, "search")
    for contender, marker in (("search", "o"), ("baseline", "x")):
        rows = [each for name, each in by_request(runs, contender).items() if name in shared]
        times = [typical(each, time_limit) for each in rows]
        solved = sorted(each for each in times if each < time_limit)
        cactus.plot(range(1, len(solved) + 1), solved, marker=marker, label=contender)
        sizes = [
            int(each[0]["request"].get("teams") or each[0]["request"]["pairs"]) for each in rows
        ]
        growth.scatter(sizes, times, marker=marker, label=contender)
    cactus.set(xlabel="Requests settled", ylabel="Seconds for each")
    growth.set(xlabel="Teams")
    for axes in cactus, growth:
        axes.set_yscale("log")
        axes.axhline(time_limit, color="grey", linestyle=":", label="time limit")
    cactus.legend()
    figure.savefig(path, dpi=80)
