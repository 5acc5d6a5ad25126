"""How long a search may take, on how many cores, and who is told how it is going."""

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from movesmith.models.request import Progress, SearchOptions
from movesmith.solver.tuning import TUNING

if TYPE_CHECKING:
    from movesmith.solver.cpsat.runner import Runner


@dataclass(frozen=True, eq=False)
class Effort:
    """An effort is what some step may spend. Its times are read from `time.monotonic()`."""

    deadline: float
    seed: int = 0
    workers: int | None = None
    progress: Progress | None = None
    end: float | None = None  # of the whole command

    @classmethod
    def starting_now(cls, searching: SearchOptions, progress: Progress | None) -> "Effort":
        """Return the effort of a whole command, which always has a moment for the catalogue."""
        now = time.monotonic()
        deadline = now + searching.time_limit
        end = max(deadline, now + 3 * TUNING.grace_seconds)
        return cls(deadline, searching.seed, searching.workers, progress, end)

    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def has_grace(self, graces: float = 1) -> bool:
        """Say whether the command's end, moved by so many moments of grace, is still to come.

        The catalogue takes only a moment, and so may overrun the end a little.
        """
        return time.monotonic() < (self.end or self.deadline) + graces * TUNING.grace_seconds

    def within(self, seconds: float) -> "Effort":
        """Return this effort, cut down to at most so many seconds from now."""
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def part(self, share: float) -> "Effort":
        """Return this effort, cut down to that share of the time that is left."""
        return self.within(share * (self.deadline - time.monotonic()))

    def sparing(self, share: float, most_seconds: float) -> "Effort":
        """Return this effort, less that share of the time that is left, or at most so long."""
        spared = min(share * max(self.deadline - time.monotonic(), 0), most_seconds)
        return replace(self, deadline=self.deadline - spared)

    def runner(self) -> "Runner":
        """Return a runner for CP-SAT tasks that keeps to this effort. That loads OR-Tools."""
        from movesmith.solver.cpsat.runner import Runner, usable_cores

        return Runner(self.deadline, self.workers or usable_cores(), self.progress)
