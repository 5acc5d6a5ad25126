"""Work out which runs a benchmark has yet to make, and how long they may take."""

from collections.abc import Mapping
from dataclasses import replace

from movesmith._benchmark.suite import Trial
from movesmith.models.words import count


def pending_runs(trials: list[Trial], seed_counts: Mapping[str, int]) -> list[tuple[str, Trial]]:
    """Return each contender with each trial that it has yet to run, at each of its seeds.

    They come contender by contender, so that every row has its answer before a peer takes its time.
    """
    pending = []
    for contender, seed_count in seed_counts.items():
        for trial in trials:
            done = {run.seed for run in trial.case.runs_of(contender)}
            for seed in range(trial.searching.seed, trial.searching.seed + seed_count):
                if seed not in done:
                    searching = replace(trial.searching, seed=seed)
                    pending.append((contender, replace(trial, searching=searching)))
    return pending


def forecast(pending: list[tuple[str, Trial]]) -> str:
    """Return a sentence that says how long these runs can take."""
    seconds = sum(float(trial.searching.time_limit) for _, trial in pending)
    longest = f"{seconds:g} s" if seconds < 120 else f"{round(seconds / 60, 0):g} minutes"
    runs = count(len(pending), "run")
    return f"{runs} to make: about {longest} if all time out, and usually less."
