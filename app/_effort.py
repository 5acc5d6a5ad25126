"""How long a search may take, on how many cores, and who is told how it is going."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from movesmith.models.errors import InputError, require_whole

if TYPE_CHECKING:
    from movesmith.solver.runner import Runner

MOST_WORKERS = 256

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Effort:
    deadline: float  # on time.monotonic()
    seed: int = 0
    workers: int | None = None
    progress: Progress | None = None

    @classmethod
    def starting_now(
        cls, time_limit: float, seed: int, workers: int | None, progress: Progress | None
    ) -> "Effort":
        if not isinstance(time_limit, int | float) or not 0 < time_limit < math.inf:
            raise InputError(
                f"--time-limit must be a number of seconds above 0, not {time_limit!r:.40}."
            )
        require_whole("--seed", seed, 0, 2**31 - 1)
        if workers is not None:
            require_whole("--workers", workers, 1, MOST_WORKERS)
        return cls(time.monotonic() + time_limit, seed, workers, progress)

    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def within(self, seconds: float) -> "Effort":
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def runner(self) -> "Runner":
        from movesmith.solver.runner import Runner, usable_cores  # OR-Tools is slow to load

        return Runner(self.deadline, self.workers or usable_cores(), self.progress)
