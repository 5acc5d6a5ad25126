"""How long a search may take, on how many cores, and who is told how it is going."""

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from movesmith.models.request import Progress, Searching

if TYPE_CHECKING:
    from movesmith.solver.cpsat.runner import Runner

GRACE = 0.3  # seconds


@dataclass(frozen=True, eq=False)
class Effort:
    deadline: float  # on time.monotonic()
    seed: int = 0
    workers: int | None = None
    progress: Progress | None = None
    end: float | None = None  # of the whole command

    @classmethod
    def starting_now(cls, searching: Searching, progress: Progress | None) -> "Effort":
        deadline, soonest = (time.monotonic() + each for each in (searching.time_limit, 3 * GRACE))
        return cls(deadline, searching.seed, searching.workers, progress, max(deadline, soonest))

    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def has_grace(self, graces: float = 1) -> bool:
        """The catalogue takes only a moment, and so may overrun the command's end a little."""
        return time.monotonic() < (self.end or self.deadline) + graces * GRACE

    def within(self, seconds: float) -> "Effort":
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def part(self, share: float) -> "Effort":
        """Of the time that is left."""
        return self.within(share * (self.deadline - time.monotonic()))

    def runner(self) -> "Runner":
        from movesmith.solver.cpsat.runner import Runner, usable_cores

        return Runner(self.deadline, self.workers or usable_cores(), self.progress)
