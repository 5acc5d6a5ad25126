"""Drafts in order of merit. Each is dealt, checked and fitted only when it might come next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from heapq import heapify, heappop, heappush

from movesmith.models.criteria import score
from movesmith.models.merits import Merits
from movesmith.solver.design.brief import Brief
from movesmith.solver.design.candidates import Candidate, hopes, judged
from movesmith.solver.design.drafts import Draft
from movesmith.solver.design.fitting import Fitter


class _Entry:
    """What is known of a draft: at each stage, no better than at the one before."""

    def __init__(self, draft: Draft, brief: Brief, fitter: Fitter | None) -> None:
        self.draft, self.brief, self.fitter = draft, brief, fitter
        self.hoped = hopes(draft, brief.request)
        self.best_score = score(self.hoped, brief.preference.order)

    @cached_property
    def passed(self) -> Candidate | None:
        """A field is split only on request, or by playing a single round."""
        candidate = judged(self.draft, self.brief.request)
        may_split = self.brief.family or self.draft.evening.rounds == 1
        valid = candidate.report.valid
        return candidate if valid and (may_split or not candidate.merits.split) else None

    @cached_property
    def fitted(self) -> Candidate | None:
        return self.fitter.fitted(self.passed) if self.fitter and self.passed else self.passed


class Shortlist:
    def __init__(self, brief: Brief, fitter: Fitter | None = None) -> None:
        self.brief, self.fitter = brief, fitter
        self._entries: list[_Entry] = []

    def add(self, drafts: Iterable[Draft]) -> "Shortlist":
        self._entries += (_Entry(each, self.brief, self.fitter) for each in drafts)
        return self

    def best(self) -> Candidate | None:
        return next(self.ranked(), None)

    def ranked(
        self, order: Sequence[str] = (), will_do: Callable[[Merits], bool] = lambda merits: True
    ) -> Iterator[Candidate]:
        """By `order`, and then as the brief prefers. Ties keep the order of the drafts.

        Whatever fails `will_do` on its hopes must fail it on its merits.
        """
        criteria = (*order, *self.brief.preference.order)
        waiting = [
            (score(each.hoped, order) + each.best_score, index, 0)
            for index, each in enumerate(self._entries)
            if will_do(each.hoped)
        ]
        heapify(waiting)
        while waiting:
            _, index, stage = heappop(waiting)
            candidate = self._entries[index].fitted if stage else self._entries[index].passed
            if candidate and stage == 2:
                yield candidate
            elif candidate and will_do(candidate.merits):
                heappush(waiting, (score(candidate.merits, criteria), index, stage + 1))
