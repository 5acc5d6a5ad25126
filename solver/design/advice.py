"""What a director should be told of the first answer, and what more copies would do for it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from movesmith.models.check.sharing import copies_named
from movesmith.models.criteria import CRITERIA, MOST_ALTERNATIVES, SHARING, minutes_over, score
from movesmith.models.evenings import totals_for
from movesmith.models.limits import MOST_COPIES, lengths_of
from movesmith.models.merits import Merits
from movesmith.models.request import is_derived, shape_asked, tables_in_play, turnout
from movesmith.models.results import Advice, Alternative, Answer
from movesmith.solver.design.ranking import traded
from movesmith.solver.design_task import DesignTask
from movesmith.solver.sources.library import is_reusable

LARGEST_FIELD = 18  # teams, beyond which a Swiss is usual
MORE_COPIES = 2  # that a club might be asked to deal

Solve = Callable[[DesignTask], Answer]


def with_advice(answer: Answer, task: DesignTask, solve: Solve) -> Answer:
    """`solve` answers a neighbouring request, quickly."""
    request, ours = task.request, answer.merits
    if not (ours and answer.movement):
        return answer
    advice, others = [*_warnings(ours), *_about_the_library(answer, task)], answer.alternatives
    # Those who have several copies are shown first what can be done with them.
    eased = any(each.criterion == "shares" for other in others for each in other.gains)
    eased &= (request.copies or 1) > 1
    better = None if eased else _on_more_copies(ours, answer.movement.family, task, solve)
    if better and better.movement and better.merits:
        copies, movement = better.request.copies or 1, better.movement
        # A few shares are no news to those who named the family, or have dealt two copies.
        expected = task.family or (request.copies or 1) > 1
        urgent = not expected or any(score(ours, ["two to a set", "uncrowded"]))
        advice.insert(0, Advice("more copies", (copies,), urgent))
        named = replace(movement, name=f"{movement.name}, on {copies} copies")
        told = (*task.preference.told, "copies")
        other = traded(Alternative(named, better.request, "any"), better.merits, ours, told)
        others = (other, *others)[:MOST_ALTERNATIVES]
    if request.barometer:
        tables = tables_in_play(request)
        fewest = -(-tables // min(ours.evening.lengths))
        advice.append(Advice("barometer", (copies_named(answer.movement), tables, fewest), True))
    if answer.movement.meetings > 1:
        advice.append(Advice("meetings", (answer.movement.meetings,) * 2))
    if shape_asked(request).has_matches and turnout(request) > LARGEST_FIELD:
        advice.append(Advice("swiss"))
    return replace(answer, advice=tuple(advice), alternatives=others)


def _on_more_copies(
    ours: Merits, family: str | None, task: DesignTask, solve: Solve
) -> Answer | None:
    """The fewest that ease the crowding, if there is any: perhaps only in the same family."""
    request, crowding = task.request, score(ours, SHARING)
    copies, step = request.copies or 1, request.sections or 1
    counts = range(copies + step, min(copies + MORE_COPIES * step, MOST_COPIES) + 1, step)
    families = dict.fromkeys([request.movement, family or request.movement])
    asked = (replace(request, copies=n, movement=each) for n in counts for each in families)
    others = (solve(task.for_request(each)) for each in asked if any(crowding))
    return next((e for e in others if e.merits and score(e.merits, SHARING) < crowding), None)


def _warnings(ours: Merits) -> Iterator[Advice]:
    """What the ranking could not avoid. The director is not warned of what they asked for."""
    request = ours.request
    chosen = request.rounds or lengths_of(request)
    usual = not (request.boards or chosen)
    if CRITERIA["two to a set"].measure(ours):
        yield Advice("crowded sets", (ours.on_a_copy,), urgent=True)
    if CRITERIA["short rounds"].measure(ours) and not chosen:
        yield Advice("long rounds", urgent=True)
    if 1 in ours.evening.lengths and not lengths_of(request):
        yield Advice("single boards", urgent=True)
    if usual and ours.evening.total < totals_for(request).usual[0]:
        yield Advice("short evening", (ours.evening.total,))
    if usual and ours.evening.total > totals_for(request).usual[-1]:
        yield Advice("long evening", (ours.evening.total,), urgent=True)
    if ours.opponents < ours.evening.rounds and not request.players and not is_derived(request):
        yield Advice("rematches", (ours.opponents,), urgent=True)
    if request.players and ours.evening.rounds > ours.most_rounds:
        yield Advice("partners again", (ours.most_rounds,))
    if ours.lone_sets:
        yield Advice("lone sets", urgent=True)
    if ours.rest_gap > 1:
        yield Advice("uneven rests", (ours.rest_gap,), urgent=True)
    if request.players and ours.tables == 1:
        yield Advice("one table")
    if request.break_minutes and not ours.breaks:
        yield Advice("no break")
    if late := minutes_over(ours):
        yield Advice("late", (late,), urgent=True)


def _about_the_library(answer: Answer, task: DesignTask) -> Iterator[Advice]:
    request = task.request
    sizes = (turnout(request), turnout(request) + turnout(request) % shape_asked(request).per_table)
    near = [m for m in task.library if m.kind == shape_asked(request).kind]
    near = [m for m in near if len(m.entrants) in sizes]
    offered = [answer.merits, *(each.gains[0].ours for each in answer.alternatives if each.gains)]
    if unusable := sum(not is_reusable(each) for each in near):
        yield Advice("faulty library", (unusable,))
    if request.library and not any(each and each.own for each in offered):
        yield Advice("unused library")
