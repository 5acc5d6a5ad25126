"""Pivot teams: an event with two score breaks in each session, at which partners change."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources.derivation import Derivation, simpler_task


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    return task.request.event.pivot


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield the drafts for ordinary teams with the same breaks, who may meet in every stanza."""
    ordinary = simpler_task(task, evening, pivot=False, meetings=task.request.event.meetings)
    for draft in derivation.of_simpler(ordinary, evening):
        yield replace(draft, name=f"Pivot teams: {draft.name}", adapted=True)
