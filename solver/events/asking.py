"""What the makers of an event's drafts share: how hard to try, and requests for simpler events."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from movesmith.models.limits import as_limits, distances_of
from movesmith.models.plan import Plan, plan_of, with_copies
from movesmith.models.request import kind_of, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design.designer import Designer
from movesmith.solver.design.drafts import Draft, catalogue_drafts
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

BY_FORMULA, BY_CHOOSING, BY_SEARCH, AT_LAST = range(4)  # each slower than the last
_OF_THE_WHOLE = "boards", "start", "finish", "break_minutes", "max_sit_out"
_PLAIN = dict.fromkeys(("meetings", "sessions", "odd_team", "team_size"))
_UNTICKED = dict.fromkeys(("head_to_head", "barometer", "pivot"), False)


@dataclass(frozen=True)
class Means:
    """Each depth yields only the drafts that the one before could not."""

    designer: Designer
    depth: int

    @property
    def effort(self) -> Effort:
        return self.designer.effort

    def draft(
        self, task: DesignTask, plan: Plan, evening: RoundLengths, title: str = "New movement"
    ) -> Draft:
        request = task.request
        name = f"{title} for {turnout(request)} {kind_of(request)}"
        dealt = with_copies(plan, request.copies or 1) if plan.rounds else plan
        return Draft(dealt, evening, name, "search" if self.depth else "catalogue")


def asking(task: DesignTask, evening: RoundLengths, **changes: Any) -> DesignTask:
    """A request for just this evening. Wishes are met at the end, by renumbering."""
    request = task.request
    unplaced = () if task.locate else ("room", *distances_of(request))
    values: dict[str, Any] = {
        **as_limits(()),
        **dict.fromkeys((*_OF_THE_WHOLE, *unplaced)),
        "rounds": evening.rounds,
        "boards_per_round": evening.boards_per_round,
        "break_after": evening.breaks,
        "sessions": len(evening.sessions),
        "fresh_boards": request.fresh_boards and bool(evening.breaks),
        "pivot": request.pivot and len(evening.breaks) == 2,
    }
    return task.asking(replace(request, **values | changes))


def plain_drafts(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    """What a plain evening of this shape would get."""
    task = asking(task, evening, **_PLAIN, **_UNTICKED)
    if means.depth == BY_FORMULA:
        yield from catalogue_drafts(task, [task.problem_for(evening)])
    elif means.depth == BY_SEARCH and not task.family:
        designer = replace(means.designer, source="search", with_alternatives=False)
        if found := designer.answer(task).movement:
            plan = plan_of(found)._replace(numbers=None)
            yield Draft(plan, evening, found.name, "search", winners=found.winners)


def adapted(draft: Draft, plan: Plan, name: str) -> Draft:
    return replace(draft, plan=plan, name=name, adapted=True, tables=None, proved=())
