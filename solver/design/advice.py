"""What a director should be told of the first answer, and what more boards would do for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from movesmith.models.check.comparison import boards_without_comparison
from movesmith.models.check.facts import times_met, times_partnered
from movesmith.models.check.reusable import is_reusable
from movesmith.models.check.sharing import copies_named
from movesmith.models.criteria import two_tables_to_a_set
from movesmith.models.evenings import totals_for
from movesmith.models.fixtures import is_a_league
from movesmith.models.limits import MOST_COPIES, USUAL_BOX, box_of
from movesmith.models.merits import Merits
from movesmith.models.movement import Movement, has_sections, itineraries
from movesmith.models.request import is_derived, shape_asked, tables_in_play, turnout
from movesmith.models.results import Advice, Alternative, Answer
from movesmith.models.trade_offs import TradeOff
from movesmith.models.troubles import (
    OF_SHARING,
    Trouble,
    rounds_were_chosen,
    sharing_burden,
    troubles_of,
)
from movesmith.solver.design.alternatives import MOST_ALTERNATIVES, alternative_to, source_for
from movesmith.solver.design.larger_box import FEW_BOARDS, Solve, larger_boxes
from movesmith.solver.design.session_remedies import session_remedy
from movesmith.solver.design_task import DesignTask

LARGEST_FIELD = 18  # teams, beyond which a Swiss is usual
MORE_COPIES = 2  # a club might be asked to deal so many more


def with_advice(answer: Answer, task: DesignTask, solve: Solve) -> Answer:
    """Return the answer with its advice. Any remedy that it advises leads the alternatives."""
    ours, movement = answer.merits, answer.movement
    if not (ours and movement):
        return answer
    advice = list(answer.advice)
    if is_a_league(movement):
        advice += _for_a_league(ours)
    else:
        advice += _remedies(answer, ours, task, solve)
    remedies = [each.remedy for each in advice if each.remedy]
    troubles = troubles_of(ours)
    if Trouble.SINGLE_BOARDS in troubles:
        advice.append(Advice("single boards", urgent=True))
    is_cured = any(Trouble.SHORT_EVENING not in _troubles_left(each) for each in remedies)
    if Trouble.SHORT_EVENING in troubles and not (is_cured or rounds_were_chosen(ours.request)):
        advice.append(Advice("short evening", (ours.evening.total,)))
    advice += _warnings(ours, answer.in_full or movement)
    if ours.lone_sets or (ours.lost_seatings and boards_without_comparison(movement)):
        advice.append(Advice("lone sets", urgent=True))
    advice += _about_the_library(answer, task)
    advice += _about_the_event(ours, movement)
    alternatives = (*remedies, *answer.alternatives)[:MOST_ALTERNATIVES]
    return replace(answer, advice=tuple(advice), alternatives=alternatives)


def _for_a_league(ours: Merits) -> Iterator[Advice]:
    """A league's matches are seldom played in one room, so their sharing is no cause for alarm."""
    yield Advice("league", urgent=True)
    if two_tables_to_a_set(ours):
        yield Advice("league in one room", (ours.on_a_copy, turnout(ours.request) // 2))


def _remedies(answer: Answer, ours: Merits, task: DesignTask, solve: Solve) -> list[Advice]:
    """Advise at most two steps that end troubles: more boards first, and then another copy."""
    if for_sessions := session_remedy(ours, task, solve):
        another_copy = _more_copies(answer, ours, task, solve)
        return [for_sessions, another_copy] if another_copy else [for_sessions]
    boxes = larger_boxes(ours, task, solve, is_from_the_catalogue=answer.source == "catalogue")
    advice = []
    for remedy in boxes:
        ended = set(troubles_of(ours)).difference(_troubles_left(remedy))
        urgent = not ended <= OF_SHARING or _sharing_is_news(ours, task)
        advice.append(Advice("larger box", urgent=urgent, remedy=remedy))

    if boxes and not OF_SHARING.intersection(_troubles_left(boxes[-1])):
        # A copy is no more than a second choice now, for those who cannot find so many boards.
        is_in_reach = box_of(boxes[-1].request) <= min(box_of(task.request) + FEW_BOARDS, USUAL_BOX)
        if is_in_reach or len(boxes) == MOST_ALTERNATIVES:
            return advice
    more_copies = _more_copies(answer, ours, task, solve)
    if not more_copies:
        return advice
    if advice and not advice[0].urgent:  # so that they are read in this order
        more_copies = more_copies._replace(urgent=False)
    return [*advice[:1], more_copies]


def _troubles_left(remedy: Alternative) -> list[Trouble]:
    assert remedy.merits
    return troubles_of(remedy.merits)


def _sharing_is_news(ours: Merits, task: DesignTask) -> bool:
    """A few shares are no news to those who named the family, or have dealt two copies."""
    is_expected = bool(task.family) or (task.request.copies or 1) > 1
    return not is_expected or bool(two_tables_to_a_set(ours) or ours.crowding)


def _more_copies(answer: Answer, ours: Merits, task: DesignTask, solve: Solve) -> Advice | None:
    """Advise the fewest copies that ease the sharing, if it needs easing and any do."""
    request, burden = task.request, sharing_burden(ours)
    copies, step = request.copies or 1, request.sections or 1
    # Those who have several copies are shown first what can be done with them.
    gained = [gain.trade_off for other in answer.alternatives for gain in other.gains]
    if not any(burden) or (copies > step and TradeOff.SHARES in gained):
        return None
    urgent = _sharing_is_news(ours, task)

    # The first answer with more copies may share as much, while our own family or rounds would not.
    our_family = answer.movement.family if answer.movement else None
    tries = [request, replace(request, movement=our_family or request.movement)]
    if request.sections:
        tries.insert(0, replace(request, rounds=ours.evening.rounds))
    for more in range(copies + step, min(copies + MORE_COPIES * step, MOST_COPIES) + 1, step):
        for each in dict.fromkeys(tries):
            better = solve(task.for_request(replace(each, copies=more)))
            if better.merits and sharing_burden(better.merits) < burden:
                return Advice("more copies", (more,), urgent, _on_more_copies(better, ours, task))
    return None


def _on_more_copies(better: Answer, ours: Merits, task: DesignTask) -> Alternative:
    movement, theirs, request = better.movement, better.merits, better.request
    assert movement and theirs
    named = replace(movement, name=f"{movement.name}, on {request.copies} copies")
    source = source_for(theirs, task.for_request(request), "any")
    return alternative_to(ours, named, theirs, request, source)


def _warnings(ours: Merits, movement: Movement) -> Iterator[Advice]:
    """Yield what the ranking could not avoid. Nobody is warned of what they asked for."""
    request, total = ours.request, ours.evening.total
    if two_tables_to_a_set(ours) and not is_a_league(movement):
        yield Advice("crowded sets", (ours.on_a_copy,), urgent=True)
    if Trouble.FEW_ROUNDS in troubles_of(ours):
        yield Advice("long rounds", urgent=True)
    if total > totals_for(request).usual[-1] and not (
        request.boards or rounds_were_chosen(request)
    ):
        yield Advice("long evening", (total,), urgent=True)
    if request.pairs and not is_derived(request) and max(times_met(movement).values()) > 1:
        yield Advice("rematches", (ours.tables,), urgent=True)  # only a Blackpool has them
    if request.players:
        yield from _for_players(ours, movement)
    if request.break_minutes and not ours.breaks:
        yield Advice("no break")
    if ours.minutes_late:
        yield Advice("late", (ours.minutes_late,), urgent=True)


def _for_players(ours: Merits, movement: Movement) -> Iterator[Advice]:
    """Yield the advice for an individual, which is about all of its sessions."""
    most_times = max(times_partnered(movement).values())
    if most_times > 1:
        yield Advice("partners again", (most_times,))
    rounds_played = defaultdict(list)  # by section
    for player, seatings in itineraries(movement).items():
        rounds_played[player.section].append(len(seatings))
    rest_gap = max(max(each) - min(each) for each in rounds_played.values())
    if rest_gap > 1:
        yield Advice("uneven rests", (rest_gap,), urgent=True)
    if movement.tables == 1 and not ours.request.sections:
        yield Advice("one table")


def _about_the_library(answer: Answer, task: DesignTask) -> Iterator[Advice]:
    request, shape = task.request, shape_asked(task.request)
    sizes = turnout(request), turnout(request) + turnout(request) % shape.per_table
    faulty = [
        each
        for each in task.library
        if each.kind == shape.kind and len(each.entrants) in sizes and not is_reusable(each)
    ]
    if faulty:
        yield Advice("faulty library", (len(faulty),))
    offered = [answer.merits, *(each.merits for each in answer.alternatives)]
    if request.library and not any(each and each.own for each in offered):
        yield Advice("unused library")


def _about_the_event(ours: Merits, movement: Movement) -> Iterator[Advice]:
    request = ours.request
    if request.barometer:
        tables = tables_in_play(request)
        fewest = ceil(tables / min(ours.evening.lengths))
        yield Advice("barometer", (copies_named(movement), tables, fewest), urgent=True)
    if movement.meetings > 1:
        yield Advice("meetings", (movement.meetings, movement.meetings))
    if request.pairs and has_sections(movement) and movement.sessions > 1 and not request.crossover:
        yield Advice("crossover", urgent=True)
    if request.teams and request.teams > LARGEST_FIELD * (request.sections or 1):
        yield Advice("swiss")
