"""Sessions for teams as counties run them: a Stagger, or an American Whist that is divided."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue import pairings
from movesmith.catalogue.families import Family, family_named
from movesmith.catalogue.staggers import stagger_in_sessions
from movesmith.models.plan import Plan
from movesmith.models.request import turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources.derivation import Derivation, Stage

STAGGER, AMERICAN_WHIST = family_named("stagger"), family_named("american-whist")


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield those in which no two teams meet twice. An odd Stagger has a bye in every round."""
    teams = turnout(task.request)
    if derivation.stage != Stage.FORMULA or not derivation.loop.may_look_up:
        return

    def draft(family: Family, plan: Plan, title: str) -> Draft:
        return replace(
            derivation.new_draft(task, plan, evening, title), family=family, adapted=True
        )

    if teams % 2 and evening.rounds < teams:
        plan = pairings.plan_by_distances(teams, evening)
        if plan and task.family in (None, AMERICAN_WHIST):
            yield draft(AMERICAN_WHIST, plan, AMERICAN_WHIST.title)
    elif task.family in (None, STAGGER):
        title = f"{STAGGER.title} with a phantom" if teams % 2 else STAGGER.title
        for plan in stagger_in_sessions(teams, evening):
            yield draft(STAGGER, plan, title)
