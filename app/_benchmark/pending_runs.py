"""Which runs a benchmark has yet to make."""

from collections.abc import Mapping
from dataclasses import replace

from movesmith._benchmark.suite import Trial
from movesmith.models.words import count


def runs_due(trials: list[Trial], seeds: Mapping[str, int]) -> list[tuple[str, Trial]]:
    """Contender by contender, so that every row has its answer before a peer takes its time."""
    return [
        (contender, replace(trial, searching=replace(trial.searching, seed=seed)))
        for contender, times in seeds.items()
        for trial in trials
        for seed in range(trial.searching.seed, trial.searching.seed + times)
        if all(run.seed != seed for run in trial.case.runs_of(contender))
    ]


def forecast(due: list[tuple[str, Trial]]) -> str:
    seconds = sum(float(trial.searching.time_limit) for _, trial in due)
    longest = f"{seconds:g} s" if seconds < 120 else f"{round(seconds / 60, 0):g} minutes"
    return f"{count(len(due), 'run')} to make: about {longest} if all time out, and usually less."
