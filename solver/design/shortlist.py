"""Drafts in order of merit. Each is dealt, checked and fitted only when it might come next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush

from movesmith.models.criteria import score
from movesmith.models.merits import Merits
from movesmith.solver.design.candidates import Candidate, hopes, judged
from movesmith.solver.design.drafts import Draft
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design_task import DesignTask

FEW = 40  # drafts, for which the last moment is used too


class _Entry:
    """What is known of a draft: at each stage, no better than at the one before."""

    def __init__(self, draft: Draft, task: DesignTask, fitter: Fitter | None) -> None:
        self.draft, self.task, self.fitter = draft, task, fitter
        self.hoped = hopes(draft, task.request)
        self.best_score = score(self.hoped, task.preference.order)

    @property
    def is_in_hand(self) -> bool:
        return "passed" in vars(self) or self.draft.source == "search"

    @cached_property
    def passed(self) -> Candidate | None:
        """A field is split only on request, or by playing a single round."""
        candidate = judged(self.draft, self.task.request)
        may_split = self.task.family or self.draft.evening.rounds == 1
        valid = candidate.report.valid
        return candidate if valid and (may_split or not candidate.merits.split) else None

    @cached_property
    def fitted(self) -> Candidate | None:
        return self.fitter.fitted(self.passed) if self.fitter and self.passed else self.passed


class Shortlist:
    def __init__(self, task: DesignTask, fitter: Fitter | None = None) -> None:
        self.task, self.fitter = task, fitter
        self._entries: list[_Entry] = []
        self.in_doubt = False  # time ran out before every draft was seen

    def _is_late(self, graces: float) -> bool:
        is_late = self.fitter is not None and not self.fitter.effort.has_grace(graces)
        self.in_doubt |= is_late
        return is_late

    def add(self, drafts: Iterable[Draft], *, ahead: bool = False) -> "Shortlist":
        """As many as leave the time to check one."""
        new = []
        for draft in drafts:
            new.append(_Entry(draft, self.task, self.fitter))
            if draft.source != "search" and self._is_late(-2 if len(new) > FEW else 0):
                break
        self._entries = new + self._entries if ahead else self._entries + new
        return self

    def best(self) -> Candidate | None:
        return next(self.ranked(), None)

    def ranked(
        self,
        order: Sequence[str] = (),
        will_do: Callable[[Merits], bool] = lambda merits: True,
        *,
        fitted: bool = True,
    ) -> Iterator[Candidate]:
        """By `order`, and then as the brief prefers. Ties keep the order of the drafts.

        Whatever fails `will_do` on its hopes must fail it on its merits. Once time is up, only
        what has been checked already is ranked, and what a search has just found.
        """
        criteria, hopeful = (*order, *self.task.preference.order), self._entries
        waiting = [
            (score(each.hoped, order) + each.best_score, index, 0)
            for index, each in enumerate(hopeful)
            if (each.is_in_hand or not self._is_late(1)) and will_do(each.hoped)
        ]
        heapify(waiting)
        some_pass = any(each.is_in_hand and each.passed for each in hopeful)
        while waiting:
            _, index, stage = heappop(waiting)
            if not (entry := hopeful[index]).is_in_hand and self._is_late(-1 if some_pass else 1):
                continue
            candidate = entry.fitted if stage and fitted else entry.passed
            some_pass |= bool(candidate)
            if candidate and stage == 2:
                yield candidate
            elif candidate and will_do(candidate.merits):
                heappush(waiting, (score(candidate.merits, criteria), index, stage + 1))
