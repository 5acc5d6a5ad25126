"""What the derived events share: the stage that they are at, and the way to a simpler event."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from movesmith.models.limits import distances_of, wishes_as_limits
from movesmith.models.plan import Plan, with_copies
from movesmith.models.request import shape_asked, sides_of, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.sources.catalogue import catalogue_drafts
from movesmith.solver.sources.library import library_drafts
from movesmith.solver.sources.source import Loop

# These bear on the whole event, which is checked at the end, and not on any part of it.
_OF_THE_WHOLE = "boards", "start", "finish", "break_minutes", "max_sit_out"
_PLAIN: dict[str, Any] = {
    "meetings": None,
    "sessions": None,
    "odd_team": None,
    "team_size": None,
    "head_to_head": False,
    "barometer": False,
    "pivot": False,
    "entrants": None,
}


class Stage(IntEnum):
    """Each stage is slower than the one before, and yields only the drafts that it could not."""

    FORMULA = 0
    SMALL_MODEL = 1
    SEARCH = 2
    LAST_RESORT = 3


@dataclass(frozen=True)
class Derivation:
    """A derived event is handed one of these. It says how hard to try, and gives simpler events."""

    loop: Loop
    whole: RoundLengths  # the evening of the event that was asked for
    stage: Stage
    effort: Effort
    derive: Callable[[DesignTask, RoundLengths, "Derivation"], Iterator[Draft]]

    def of_simpler(self, task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
        """Yield the drafts for a simpler event, which may itself be derived."""
        return self.derive(task, evening, self)

    def of_plain(self, task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
        """Yield the drafts that this turnout would get if it were a plain event."""
        plain = simpler_task(task, evening, **_PLAIN)
        if self.stage == Stage.FORMULA and self.loop.may_look_up:
            yield from library_drafts(plain, [plain.problem_for(evening)])
            yield from catalogue_drafts(plain, [plain.problem_for(evening)])
        if self.stage == Stage.SEARCH and not plain.family:
            found = self.loop.search_for(self._with_wishes(plain), self.effort)
            if found:
                yield replace(found.draft, tables=None, proved=())

    def _with_wishes(self, plain: DesignTask) -> DesignTask:
        """Give a search those of the wishes that its part of the event must meet by itself."""
        whole, request = self.loop.task.request, plain.request
        if shape_asked(whole).changes_partners:
            return plain.for_request(replace(request, apart=whole.apart, stay=whole.stay))
        if request.rounds != self.whole.rounds:
            return plain
        return plain.for_request(replace(request, apart=whole.apart, meet=whole.meet))

    def has_an_answer_for(self, evening: RoundLengths) -> bool:
        """Say whether a draft for this evening has passed. For a part of an event, any will do."""
        if evening != self.whole:
            return True
        return any(self.loop.ranked(will_do=lambda merits: merits.evening == evening))

    def new_draft(
        self, task: DesignTask, plan: Plan, evening: RoundLengths, title: str = "New movement"
    ) -> Draft:
        """Return a draft of a plan that came from no simpler event, with its copies dealt out."""
        request = task.request
        name = f"{title} for {turnout(request)} {shape_asked(request).plural}"
        if plan.rounds:
            plan = with_copies(plan, request.copies or 1)
        return Draft(plan, evening, name, "catalogue" if self.stage == Stage.FORMULA else "search")


def simpler_task(task: DesignTask, evening: RoundLengths, **changes: Any) -> DesignTask:
    """Return the task for just this evening, with those changes to the request.

    It has no wishes, since they are met at the end by renumbering.
    """
    request = task.request
    values: dict[str, Any] = wishes_as_limits(()) | dict.fromkeys(_OF_THE_WHOLE)
    if not sides_of(request):  # so that they bear only on the numbers, which are given at the end
        values["entrants"] = None
    if not task.locate:
        values |= dict.fromkeys(("room", *distances_of(request)))
        values["move_markers"] = False
    values |= {
        "rounds": evening.rounds,
        "boards_per_round": evening.boards_per_round,
        "break_after": evening.breaks,
        "sessions": len(evening.sessions),
        "fresh_boards": request.fresh_boards and bool(evening.breaks),
    }
    return task.for_request(replace(request, **values | changes))


def adapted(draft: Draft, plan: Plan, name: str) -> Draft:
    """Return a simpler event's draft with a new plan, of which nothing has been proved."""
    return replace(draft, plan=plan, name=name, adapted=True, tables=None, proved=())
