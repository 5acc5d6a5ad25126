"""Results as Markdown. A time-out is a bound, and never enters a ratio or a mean."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from math import floor
from statistics import geometric_mean, median

from movesmith._benchmark.records import OURS, Case, Results, Run
from movesmith._text.layout import page, wrapped
from movesmith.models.words import count, listed


def report(results: Results) -> str:
    peers = [each for each in results.contenders if each != OURS]
    totals = [_totals(results.rows, each) for each in results.contenders]
    for peer in peers:
        couples = [(row.typical(peer), row.typical(OURS)) for row in results.rows]
        totals.append(_ratio_of_all(couples, peer, OURS))
    return page(
        wrapped(_conditions(results), ""),
        wrapped(f"A request is {listed(_columns(results.rows))}. Times are in seconds.", ""),
        _table(_cells(results, row, peers) for row in results.rows),
        _bullets([*totals, *_notes(results.rows), *failures(results)]),
    )


def comparison(earlier: Results, results: Results) -> str:
    """Of movesmith's own times."""
    lines, couples = [], []
    for row in results.rows:
        before = (each.typical(OURS) for each in earlier.rows if each.request == row.request)
        if (old := next(filter(None, before), None)) and (new := row.typical(OURS)):
            couples.append((old, new))
            cells = {"Before": timing(old), "After": timing(new), "Speed-up": _ratio(old, new)}
            lines.append({"Request": label(row, results.rows)} | cells)
    if not couples:
        return page(["The earlier results have no request in common with these."])
    unlike = [f"Not like for like: {each}." for each in results.differences(earlier)]
    overall = _ratio_of_all(couples, "the earlier run", "this one")
    return page(_table(lines), _bullets([overall, *unlike]))


def failures(results: Results) -> Iterator[str]:
    for row in results.rows:
        name = label(row, results.rows)
        if row.contradicted:
            said = {f"{run.contender} says {run.answer}": 0 for run in row.runs if run.settled}
            expected = [f"{row.expected} is expected"] * bool(row.expected)
            yield f"CONTRADICTION on {name}: {listed([*said, *expected])}."
        for run in (each for each in row.runs if each.failed):
            yield f"FAILURE of {run.contender} on {name}, with seed {run.seed}: {run.note}"


def progress(results: Results, row: Case, run: Run) -> str:
    time = f" in {timing(run)} s" if run.settled else f", {timing(run)} s" * run.timed_out
    return f"{run.contender} on {label(row, results.rows)}: {run.answer}{time}"


def label(row: Case, rows: list[Case]) -> str:
    """As in a CSV file."""
    cells = (str(row.request.get(name, "")) for name in _columns(rows))
    return ",".join(f'"{cell}"' if "," in cell else cell for cell in cells)


def timing(run: Run | None) -> str:
    if run is None:
        return ""
    if run.timed_out:
        return f">{floor(run.seconds * 10) / 10:g}"
    return f"{run.seconds:.2f}" if run.settled else "failed" if run.failed else run.answer


def _columns(rows: list[Case]) -> list[str]:
    """Those that are filled, in the order of the sheet as far as the rows show it."""
    names: list[str] = []
    for request in dict.fromkeys(tuple(row.request) for row in rows):
        for name, later in reversed(list(zip_longest(request, request[1:]))):
            if name not in names:
                names.insert(names.index(later) if later else len(names), name)
    return names


def _conditions(results: Results) -> str:
    machine, settings = results.machine, results.settings
    versions = listed(f"{name} {version}" for name, version in results.versions.items())
    return (
        f"On {settings['workers']} of the {machine['cores']} cores of {machine['processor']}, with "
        f"{machine['system']}, {versions}. The source is {settings['source']}, and the time limit "
        f"is {settings['time_limit']:g} s."
    )


def _cells(results: Results, row: Case, peers: list[str]) -> dict[str, str]:
    ours, runs = row.typical(OURS), row.runs_of(OURS)
    slowest = max(runs, key=lambda run: (not run.settled, run.seconds)) if runs[1:] else None
    cells = {
        "Line": row.line,
        "Request": label(row, results.rows),
        "Sit-outs": row.sit_outs,
        "Expected": row.expected,
        "Answer": row.answer or "",
        OURS: timing(ours),
        "Slowest": timing(slowest),
    }
    for peer in peers:
        theirs = row.typical(peer)
        differs = theirs and theirs.settled and theirs.answer != row.answer
        cells[peer] = timing(theirs) + (f" ({theirs.answer})" if theirs and differs else "")
        cells[f"{peer} ratio"] = _ratio(theirs, ours)
    return cells


def _ratio(one: Run | None, other: Run | None) -> str:
    if one and other and one.settled and other.settled:
        return f"{one.seconds / other.seconds:.2f}"
    return ""


def _totals(rows: list[Case], contender: str) -> str:
    runs = [run for row in rows for run in row.runs_of(contender)]
    ends = Counter(sorted("timed out" if run.timed_out else run.answer for run in runs))
    text = (
        f"{contender}, in {count(len(runs), 'run')}: {listed(f'{n} {e}' for e, n in ends.items())}."
    )
    if times := [run.seconds for run in runs if run.settled]:
        text += f" Where it settled, median {median(times):.2f} s and slowest {max(times):.2f} s."
    peak = max(run.peak_megabytes for run in runs)
    return text + f" Peak memory {peak} MB." * bool(peak)


def _ratio_of_all(couples: Iterable[tuple[Run | None, Run | None]], one: str, other: str) -> str:
    both = [(a, b) for a, b in couples if a and b]
    ratios = [a.seconds / b.seconds for a, b in both if a.settled and b.settled]
    text = f"No row was settled by both {one} and {other}, so there is no ratio."
    if ratios:
        text = (
            f"On the {count(len(ratios), 'row')} that both settled, {one} took "
            f"{geometric_mean(ratios):.2f} times as long as {other} (geometric mean)."
        )
    late = sum(a.timed_out for a, _ in both), sum(b.timed_out for _, b in both)
    left_out = f" Time-outs, which are left out: {late[0]} for {one}, and {late[1]} for {other}."
    return text + left_out * any(late)


def _notes(rows: list[Case]) -> Iterator[str]:
    runs = (run for row in rows for run in row.runs if run.note and not run.failed)
    for (who, end, why), times in Counter((r.contender, r.answer, r.note) for r in runs).items():
        yield f"{who}, {times} {end}: {why.removesuffix('.')}."


def _bullets(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in wrapped(text, "", "- ")]


def _table(lines: Iterable[dict[str, str]]) -> list[str]:
    """Without the columns that are empty."""
    rows = list(lines)
    names = [name for name in rows[0] if any(row[name] for row in rows)]
    widths = [max(len(name), *(len(row[name]) for row in rows)) for name in names]
    rule = ["-" * (width - 1) + ":" for width in widths]
    body = ([row[name] for name in names] for row in rows)
    return [f"| {' | '.join(map(str.rjust, cells, widths))} |" for cells in (names, rule, *body)]
