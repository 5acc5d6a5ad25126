"""Refuse sections where no choice of rounds suits them all, however the field is divided.

Each section is counted with its own wishes and all that is spare. Every size is tried, including
those that the design loop would never choose.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from movesmith.models.errors import InputError
from movesmith.models.limits import wishes_as_limits, wishes_in
from movesmith.models.request import Request, shape_asked, smallest_section, turnout
from movesmith.models.results import Answer, Assumption
from movesmith.solver.bounds.absences import proof_despite_absences
from movesmith.solver.bounds.counting import counting_proof
from movesmith.solver.bounds.proof import SUPPLY, TOTAL
from movesmith.solver.design import refusals
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

Lengths = tuple[int, ...]  # of the rounds
SectionTask = Callable[[int, dict[str, Any]], DesignTask]  # given a size, and limits of its own


def refusal_of_every_length(
    whole: DesignTask, task_for: SectionTask, effort: Effort
) -> Answer | None:
    """Return a refusal if, for each choice of rounds, no sizes that could play them add up."""
    request = whole.request
    shape, sections, total = shape_asked(request), request.sections or 1, turnout(request)
    fewest = smallest_section(shape)
    reached: set[tuple[Lengths, int]] = set()  # with the entrants in the sections so far
    for number in range(1, sections + 1):
        limits = wishes_as_limits(wishes_in(request, number))
        limits |= most_for_one_section(request)
        playable = set()
        for size in range(fewest, total - fewest * (sections - 1) + 1):
            if not effort.has_time():
                return None
            # The limit on boards is for those who play most, who may all be in another section.
            may_all_rest = size % shape.per_table or limits["away"] or request.odd_team
            with suppress(InputError):  # a wish names somebody whom so small a section lacks
                task = task_for(size, limits | {"boards": None} if may_all_rest else limits)
                playable |= {(rounds, size) for rounds in _open_rounds(task)}
        if number == 1:
            reached = playable
        else:
            sizes = range(fewest, total)
            reached = {(r, n + size) for r, n in reached for size in sizes if (r, size) in playable}
    if any(entrants == total for _, entrants in reached):
        return None
    reason = (
        "However the field is divided, counting leaves no rounds that every section can play "
        "with its own wishes."
    )
    answer = refusals.impossible(request, reason, (*TOTAL, *SUPPLY), whole.problems)
    of_sections = Assumption("same rounds"), Assumption("own copies")
    return replace(answer, assumed=(*answer.assumed, *of_sections))


def most_for_one_section(request: Request) -> dict[str, Any]:
    """Return the easiest limits that one section could have, while each other has a copy."""
    copies = (request.copies or 1) - (request.sections or 1) + 1
    return {"copies": copies, "stationary": None, "spare_stationary": False}


def _open_rounds(task: DesignTask) -> set[Lengths]:
    """Return the lengths of the rounds, for each evening that counting does not rule out."""
    refute = proof_despite_absences if task.request.away else counting_proof
    return {each.lengths for each in task.evenings if not refute(task.problem_for(each))}
