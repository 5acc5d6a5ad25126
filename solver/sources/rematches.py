"""Events in which opponents may meet again: a plain movement, played lap after lap."""

from collections.abc import Iterator
from itertools import cycle, islice

from movesmith.models.evenings import lap_of
from movesmith.models.limits import box_of
from movesmith.models.plan import Cell, Plan
from movesmith.models.request import Request, shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import times
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources import round_robin
from movesmith.solver.sources.derivation import Derivation, Stage, adapted, simpler_task
from movesmith.solver.sources.drafting import how_many_stay, most_kept_apart


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    """This serves for whatever is left, since one lap or less is simply a plain event."""
    return True


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield plain movements, in as many laps as the evening has; and round robins."""
    if shape_asked(task.request).changes_partners:  # they have no laps, and always meet again
        yield from derivation.of_plain(task, evening)
        return
    is_one_lap = evening.rounds <= _rounds_in_a_lap(task.request, evening)
    if is_one_lap:
        yield from derivation.of_plain(task, evening)
    else:
        yield from in_laps(task, evening, derivation)
    # The catalogue has little with more than one break.
    if not is_one_lap or len(evening.breaks) > 1:
        yield from round_robin.drafts(task, evening, derivation)


def in_laps(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield plain movements of one lap, played again and again on new boards."""
    request = task.request
    lap = evening.only(range(_rounds_in_a_lap(request, evening)))
    whole_laps, rounds_over = divmod(evening.rounds, lap.rounds)
    box = box_of(request) if evening.ends else max(box_of(request) // whole_laps, 1)
    how_often = "more than once" if rounds_over else times(whole_laps)
    for draft in derivation.of_plain(simpler_task(task, lap, max_boards=box), lap):
        turning = shape_asked(request).matchpointed and draft.winners == 1 and not draft.to_switch
        plan = _repeated(draft.plan, evening.rounds, turning=turning)
        yield adapted(draft, plan, f"{draft.name}, played {how_often}")


def in_laps_of_sessions(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield events of a few sessions in which everybody meets once, played again and again."""
    lap = evening.only(range(lap_of(task.request)))
    laps = evening.rounds // lap.rounds
    if evening.sessions != lap.sessions * laps or derivation.stage != Stage.FORMULA:
        return
    for draft in derivation.of_simpler(simpler_task(task, lap, meetings=None), lap):
        plan = _repeated(draft.plan, evening.rounds, turning=False)
        yield adapted(draft, plan, f"{draft.name}, played {times(laps)}")


def _rounds_in_a_lap(request: Request, evening: RoundLengths) -> int:
    """Return the rounds before the rematches start, which is sooner if some must never meet."""
    lap, kept_apart = lap_of(request), most_kept_apart(request)
    if shape_asked(request).has_matches:
        kept_apart += kept_apart * turnout(request) % 2  # an odd number play an even number
    elif request.winners != 2:
        kept_apart = max(kept_apart, how_many_stay(request) - 1)
    shorter = lap - kept_apart
    return shorter if evening.rounds <= shorter * request.event.meetings else lap


def _repeated(plan: Plan, rounds: int, *, turning: bool) -> Plan:
    """Repeat the plan on new sets, in the same order, so that a rematch is as far off as can be.

    If `turning`, pairs sit the other way in every second lap.
    """
    sets = 1 + max(cell.set for cells in plan.rounds for cell in cells)

    def in_its_lap(index: int, _: int, cell: Cell) -> Cell:
        lap = index // len(plan.rounds)
        cell = cell._replace(set=cell.set + lap * sets)
        return cell.switched() if turning and lap % 2 else cell

    longer = plan._replace(rounds=list(islice(cycle(plan.rounds), rounds)), breaks=())
    return longer.changed(in_its_lap)
