"""Drafts in order of merit. Each is checked, measured and fitted only when it might come next.

A draft's merits at a glance are a bound on its real merits. So a draft that is at the head of the
queue after all three steps is truly the best of those that are left.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from heapq import heapify, heappop, heappush

from movesmith.models.criteria import Criterion, Shortfall, score
from movesmith.models.merits import Merits
from movesmith.solver.design.candidates import Candidate, candidate_from, merits_at_a_glance
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.late_entrants import LateTrial, ranked_with_late_entrants
from movesmith.solver.design.rearrange import Rearranger, may_rearrange, merits_if_rearranged
from movesmith.solver.design.shorter_walks import with_shorter_walks
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.tuning import TUNING


class _Known(IntEnum):
    """This says how much is known of a draft that is waiting in the queue."""

    AT_A_GLANCE = 0
    CHECKED = 1
    MEASURED = 2  # on its instructions too
    FITTED = 3
    MISFIT = 4  # no renumbering fits it, but it may yet be rearranged


class _Entry:
    """This holds what has been worked out of one draft, so that nothing is done twice."""

    def __init__(self, draft: Draft, shortlist: "Shortlist") -> None:
        task = shortlist.task
        self.draft, self.task, self.fitter = draft, task, shortlist.fitter
        self.rearranger = shortlist.rearranger
        self.at_a_glance = merits_at_a_glance(draft, task.request)
        self._best_score = score(self.at_a_glance, task.ranking)

    def best_score_by(self, order: Sequence[Criterion]) -> tuple[Shortfall, ...]:
        """Return the score at a glance, by these criteria or else by the task's ranking."""
        return score(self.at_a_glance, order) if order else self._best_score

    @property
    def is_in_hand(self) -> bool:
        """A draft is in hand if it has been checked, or is too dearly found to be passed over."""
        return "checked" in vars(self) or self.draft.origin == "search"

    @cached_property
    def checked(self) -> Candidate | None:
        """This is the candidate, if it is valid and makes a contest.

        A director who names a family gets it even if it makes a poor one, with a warning.
        """
        candidate = candidate_from(self.draft, self.task.request)
        if not candidate.report.valid:
            return None
        if self.task.family:
            return candidate
        if candidate.merits_of_schedule.split and self.draft.evening.rounds > 1:
            return None
        if candidate.compares_nothing and not self.task.is_a_section:
            return None
        return candidate

    @cached_property
    def fitted(self) -> Candidate | None:
        if self.fitter and self.checked:
            fitted = self.fitter.fit(self.checked)
            return fitted and with_shorter_walks(fitted, self.task)
        return self.checked

    @cached_property
    def rearranged(self) -> Candidate | None:
        return self.rearranger.fit(self.checked) if self.rearranger and self.checked else None


class Shortlist:
    """A shortlist holds the drafts for one task. With no fitter, it ignores room and wishes."""

    def __init__(
        self, task: DesignTask, fitter: Fitter | None = None, late_trial: LateTrial | None = None
    ) -> None:
        self.task, self.fitter = task, fitter
        self._late_trial = late_trial if task.request.may_join else None
        self._tried: dict[Candidate, Candidate] = {}  # with late entrants
        self.rearranger = Rearranger(fitter) if fitter and may_rearrange(task) else None
        self.ran_out_of_time = False  # before every draft was seen
        self._entries: list[_Entry] = []

    @property
    def in_doubt(self) -> bool:
        """This says whether some draft was passed over that might have done."""
        return self.ran_out_of_time or bool(self.fitter and self.fitter.in_doubt)

    def add(self, drafts: Iterable[Draft]) -> None:
        """Take in as many of the drafts as leaves the time to check one."""
        for taken, draft in enumerate(drafts, 1):
            self._entries.append(_Entry(draft, self))
            graces = -2 if taken > TUNING.few_drafts else 0
            if draft.origin != "search" and self._is_late(graces):
                break

    def best(self) -> Candidate | None:
        return next(self.ranked(), None)

    def ranked(
        self,
        order: Sequence[Criterion] = (),
        will_do: Callable[[Merits], bool] = lambda merits: True,
        *,
        fitted: bool = True,
    ) -> Iterator[Candidate]:
        """Yield the candidates that `will_do`: by `order` or else the task's ranking, then in turn.

        Whatever fails `will_do` at a glance must fail it on its real merits. Once time is up, only
        the drafts that are in hand are ranked.
        """
        untried = self._ranked(order, will_do, fitted)
        if not (self._late_trial and fitted):
            return untried
        return ranked_with_late_entrants(untried, self._try, order or self.task.ranking)

    def _try(self, candidate: Candidate) -> Candidate:
        """Return the candidate with the upset that late entrants would cause."""
        assert self._late_trial
        if candidate not in self._tried:
            upset = self._late_trial(candidate.movement)
            self._tried[candidate] = replace(candidate, late_upset=upset) if upset else candidate
        return self._tried[candidate]

    def passed_over_for_late_entrants(self) -> Candidate | None:
        """Return the candidate that would come first if nobody might join, if it does not now."""
        if not self._late_trial:
            return None
        usual = next(self._ranked((), lambda merits: True, fitted=True), None)
        return self._try(usual) if usual and self._try(usual) is not self.best() else None

    def _ranked(
        self, order: Sequence[Criterion], will_do: Callable[[Merits], bool], fitted: bool
    ) -> Iterator[Candidate]:
        criteria = order or self.task.ranking
        entries = self._entries
        queue = [
            (entry.best_score_by(order), index, _Known.AT_A_GLANCE)
            for index, entry in enumerate(entries)
            if (entry.is_in_hand or not self._is_late(1)) and will_do(entry.at_a_glance)
        ]
        heapify(queue)
        some_pass = any(entry.is_in_hand and entry.checked for entry in entries)
        while queue:
            _, index, known = heappop(queue)
            entry = entries[index]
            # Until something passes, it is worth overrunning a little to find one that does.
            if not entry.is_in_hand and self._is_late(-1 if some_pass else 1):
                continue
            candidate = entry.fitted if fitted and known >= _Known.MEASURED else entry.checked
            if not candidate and entry.checked and self.rearranger:
                if known == _Known.MEASURED:
                    expected = merits_if_rearranged(entry.checked.merits)
                    heappush(queue, (score(expected, criteria), index, _Known.MISFIT))
                    continue
                candidate = entry.rearranged
            if not candidate:
                continue
            some_pass = True
            if known == _Known.FITTED:
                yield candidate
                continue
            is_new = known == _Known.AT_A_GLANCE
            merits = candidate.merits_of_schedule if is_new else candidate.merits
            if will_do(merits):
                now_known = _Known(min(known + 1, _Known.FITTED))
                heappush(queue, (score(merits, criteria), index, now_known))

    def by_promise(self, will_do: Callable[[Merits], bool]) -> Iterator[Candidate]:
        """Yield the candidates that `will_do`, in the order of their merits at a glance.

        This takes far fewer checks than `ranked`. They are fitted to the room and the wishes only
        if `ranked` has done that already.
        """
        entries = [each for each in self._entries if will_do(each.at_a_glance)]
        for entry in sorted(entries, key=lambda each: each.best_score_by(())):
            if (entry.is_in_hand or not self._is_late(1)) and entry.checked:
                candidate = vars(entry).get("fitted") or entry.checked
                yield self._tried.get(candidate, candidate)

    def _is_late(self, graces: float) -> bool:
        if self.fitter is None or self.fitter.effort.has_grace(graces):
            return False
        self.ran_out_of_time = True
        return True
