"""Which sources serve which event. Each is imported only where it serves, for a quick start."""

from movesmith.models.limits import distances_of, wishes_of
from movesmith.models.request import is_derived, shape_asked, sides_of
from movesmith.solver.design_task import DesignTask
from movesmith.solver.sources import catalogue, library
from movesmith.solver.sources.source import Source


def sources_for(task: DesignTask) -> list[Source]:
    """Return the sources for a task, the cheapest first."""
    return [*_usual_sources(task), *_last_resorts(task)]


def _last_resorts(task: DesignTask) -> list[Source]:
    """Return those for whatever the usual sources meet only by renumbering, or not at all."""
    request = task.request
    if task.family or request.event.team_size == 8 or sides_of(request):
        return []
    if shape_asked(request).changes_partners:
        if not wishes_of(request):
            return []
        from movesmith.solver.sources import reseat_players

        return reseat_players.SOURCES
    if not (wishes_of(request) or (is_derived(request) and distances_of(request))):
        return []
    from movesmith.solver.sources import table_by_table

    return [table_by_table.SOURCE] if table_by_table.applies(task) else []


def _usual_sources(task: DesignTask) -> list[Source]:
    if is_derived(task.request):
        from movesmith.solver.sources import derived

        return derived.SOURCES

    sources = [library.SOURCE, catalogue.SOURCE]
    if task.locate:
        from movesmith.solver.sources import constant_steps

        if constant_steps.applies(task):
            sources.append(constant_steps.SOURCE)
    if task.for_balance:
        from movesmith.solver.sources import arrow_switches

        sources.append(arrow_switches.SOURCE)
    if shape_asked(task.request).changes_partners:
        from movesmith.solver.sources import annealer

        sources.append(annealer.SOURCE)
    else:
        from movesmith.solver.sources import search

        sources.append(search.SOURCE)
    return sources
