"""Better-balanced drafts: the best of the catalogue, with arrow-switches chosen table by table."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from movesmith.solver.draft import Draft
from movesmith.solver.sources.source import Cost, Loop, Source
from movesmith.solver.tuning import TUNING


def _drafts(loop: Loop) -> Iterator[Draft]:
    evenings = {problem.evening for problem in loop.problems}
    ranked = loop.ranked(will_do=lambda merits: merits.evening in evenings, fitted=False)
    bases = [each.draft for each in islice(ranked, TUNING.switched_drafts)]
    for draft in bases:
        if not loop.effort.has_time():
            return
        # The club's own are played as they are, and a stored one has had a far longer search.
        if draft.own or (draft.balanced and draft.plan.phantom is None):
            continue
        import numpy

        from movesmith.solver.local_search.arrow_switches import with_best_switches

        random = numpy.random.default_rng(loop.effort.seed)
        steps = TUNING.switch_steps_for_a_draft
        (plan,) = with_best_switches([draft.plan], steps, random, loop.effort.has_time)
        yield replace(draft, plan=plan, balanced=True)


SOURCE = Source(Cost.LOOK_UP, _drafts)
