"""An example of each family for one turnout, as `movesmith catalogue` lists them."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue.families import families_of
from movesmith.catalogue.scoring_programs import scorebridge_name
from movesmith.models.limits import USUAL_BOX
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.request import Request, kind_of
from movesmith.models.results import Answer
from movesmith.solver.design.alternatives import request_for
from movesmith.solver.design.candidates import Candidate, with_event_of
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.sources.catalogue import catalogue_drafts


def each_family(turnout: Request) -> Iterator[Answer]:
    """Yield each family's usual evening, in the usual box if it fits, and any in Scorebridge."""
    for family in families_of(kind_of(turnout)):
        request = replace(turnout, movement=family.key, copies=family.copies)
        members = _members(request, None) or _members(request, HIGHEST_NUMBER)
        shown = members[:1]
        in_scorebridge = next((each for each in members if scorebridge_name(each.movement)), None)
        if in_scorebridge and in_scorebridge not in shown:
            shown.append(in_scorebridge)
        for each in shown:
            box = each.report.facts.highest_board
            asked = replace(request_for(each, request), max_boards=box if box > USUAL_BOX else None)
            movement = with_event_of(asked, each.movement)
            yield Answer(request=asked, status="found", movement=movement, source="catalogue")


def _members(request: Request, box: int | None) -> list[Candidate]:
    task = DesignTask(replace(request, max_boards=box))
    shortlist = Shortlist(task)
    shortlist.add(catalogue_drafts(task, task.problems))
    return list(shortlist.ranked())
