"""How long a search may take, on how many cores, and who is told how it is going."""

import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from movesmith.models.request import Progress, Searching

if TYPE_CHECKING:
    from movesmith.solver.cpsat.runner import Runner


@dataclass(frozen=True, eq=False)
class Effort:
    deadline: float  # on time.monotonic()
    seed: int = 0
    workers: int | None = None
    progress: Progress | None = None

    @classmethod
    def starting_now(cls, searching: Searching, progress: Progress | None) -> "Effort":
        deadline = time.monotonic() + searching.time_limit
        return cls(deadline, searching.seed, searching.workers, progress)

    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    def within(self, seconds: float) -> "Effort":
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def part(self, share: float) -> "Effort":
        """Of the time that is left."""
        return self.within(share * (self.deadline - time.monotonic()))

    def runner(self) -> "Runner":
        from movesmith.solver.cpsat.runner import Runner, usable_cores

        return Runner(self.deadline, self.workers or usable_cores(), self.progress)
