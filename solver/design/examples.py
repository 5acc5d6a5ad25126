"""An example of each family, for one turnout."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue.families import families_of
from movesmith.catalogue.scoring_programs import scorebridge_name
from movesmith.models.limits import USUAL_BOX
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.request import Request, kind_of
from movesmith.models.results import Answer
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.design.drafts import catalogue_drafts
from movesmith.solver.design.ranking import request_for
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask


def each_family(turnout: Request) -> Iterator[Answer]:
    """Each family's usual evening, in the usual box if it fits, and any that Scorebridge has."""
    for family in families_of(kind_of(turnout)):
        request = replace(turnout, movement=family.key, copies=family.copies)
        found = _fitting(request, None) or _fitting(request, HIGHEST_NUMBER)
        named = [each for each in found if scorebridge_name(each.movement)]
        for each in found[:1] + [each for each in named[:1] if each is not found[0]]:
            box = each.report.facts.highest_board
            asked = replace(request_for(each, request), max_boards=box if box > USUAL_BOX else None)
            yield Answer(request=asked, status="found", movement=each.movement, source="catalogue")


def _fitting(request: Request, box: int | None) -> list[Candidate]:
    task = DesignTask(replace(request, max_boards=box))
    return list(Shortlist(task).add(catalogue_drafts(task, task.problems)).ranked())
