"""What a source is, and what it may ask of the design loop. No source imports the loop itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol

from movesmith.models.merits import Merits
from movesmith.models.movement import Finding, Movement
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem
from movesmith.solver.refutation import Refutation


class Cost(Enum):
    """A source's cost decides when it is asked, and whether `--source` rules it out."""

    LOOK_UP = auto()  # it reads the catalogue or the library
    FORMULA = auto()
    SMALL_MODEL = auto()  # it asks CP-SAT to fill in a plan that is mostly settled
    SEARCH = auto()
    LAST_RESORT = auto()  # it has the last of the time, if nothing has been found


class Passed(Protocol):
    """This is a draft that has passed the checker, with what was measured of it."""

    @property
    def draft(self) -> Draft: ...
    @property
    def merits(self) -> Merits: ...
    @property
    def in_full(self) -> Movement: ...


@dataclass
class Evidence:
    """The sources say here what it means if they have found nothing."""

    impossible: bool = False  # a complete search has shown that no movement exists
    refutations: tuple[Refutation, ...] = ()  # the searches that have shown it
    whole_family_seen: bool = False  # every member of the named family has been offered
    cut_short: bool = False  # some search used up its part of the time


class Loop(Protocol):
    """This is the design loop as a source sees it.

    Each draft is taken in as soon as it is yielded, so `best` is always up to date.
    """

    task: DesignTask
    effort: Effort
    problems: list[Problem]  # those that the source is asked about
    may_look_up: bool  # false where only a search was asked for
    evidence: Evidence

    def best(self) -> Passed | None:
        """Return the best of the drafts so far that meets every limit."""

    def ranked(
        self, *, will_do: Callable[[Merits], bool] = ..., fitted: bool = ...
    ) -> Iterator[Passed]:
        """Yield the drafts so far, best first. Unless `fitted`, room and wishes are ignored."""

    def stop_within(self, seconds: float) -> None:
        """Leave this source and the later ones no more than so long."""

    def rank_apart(
        self, drafts: Iterable[Draft], task: DesignTask | None = None, effort: Effort | None = None
    ) -> Iterator[Passed]:
        """Rank some drafts, for this task or for a simpler one, without offering them."""

    def faults_of(self, draft: Draft) -> tuple[Finding, ...]:
        """Return what the checker says of a draft, before it is fitted to room and wishes."""

    def search_for(self, simpler: DesignTask, effort: Effort) -> Passed | None:
        """Design a simpler event by search alone."""


class Source(NamedTuple):
    """A source yields drafts for the loop's problems, for as long as it thinks it worth while."""

    cost: Cost
    drafts: Callable[[Loop], Iterable[Draft]]


def is_worth_searching(problem: Problem, loop: Loop) -> bool:
    """Say whether a movement for this problem might be enough better than the best so far."""
    best = loop.best()
    return best is None or loop.task.could_beat(problem, best.merits)
