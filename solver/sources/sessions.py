"""Events of several sessions. Each session has new boards, from one box."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice
from random import Random

from movesmith.catalogue.patterns import as_plan
from movesmith.models.evenings import lap_of
from movesmith.models.limits import box_of
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.plan import Plan, with_copies
from movesmith.models.request import shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.local_search.mix_players import Rounds, mixed
from movesmith.solver.sources import mitchell_sessions, rematches, round_robin, team_sessions
from movesmith.solver.sources.choose_boards import with_boards_for_the_room
from movesmith.solver.sources.derivation import Derivation, Stage, adapted, simpler_task


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    return bool(evening.ends)


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield drafts in which meetings are spread over the whole event."""
    if shape_asked(task.request).changes_partners:
        yield from _for_players(task, evening, derivation)
        return
    lap = lap_of(task.request)
    if evening.rounds > lap and all(end % lap == 0 for end in evening.ends):
        yield from rematches.in_laps(task, evening, derivation)
    elif evening.rounds > lap:
        yield from rematches.in_laps_of_sessions(task, evening, derivation)
    is_for_teams = shape_asked(task.request).has_matches
    if is_for_teams:
        yield from team_sessions.drafts(task, evening, derivation)
    elif task.family and task.family.on_cards:
        # A Howell is divided between the sessions if the box allows, and else follows a Mitchell.
        if evening.rounds <= lap:
            yield from _across_sessions(task, evening, derivation, max_boards=HIGHEST_NUMBER)
        if not derivation.has_an_answer_for(evening):
            yield from mitchell_sessions.drafts(task, evening, derivation)
        return
    else:
        yield from mitchell_sessions.drafts(task, evening, derivation)
        if derivation.stage == Stage.SMALL_MODEL and derivation.has_an_answer_for(evening):
            return
    is_looked_up = is_for_teams and derivation.stage == Stage.FORMULA
    if (task.family or is_looked_up) and evening.rounds <= lap:
        yield from _across_sessions(task, evening, derivation, max_boards=HIGHEST_NUMBER)
    yield from round_robin.drafts(task, evening, derivation)
    # Only a search sees the room and the wishes while it decides who meets whom.
    if derivation.stage == Stage.SEARCH and evening.rounds <= lap and not derivation.loop.best():
        boxes = min(box_of(task.request) * len(evening.sessions), HIGHEST_NUMBER)
        for draft in _across_sessions(task, evening, derivation, max_boards=boxes):
            yield draft
            if not derivation.has_an_answer_for(evening):  # since one session took too many boards
                plans = with_boards_for_the_room(draft.plan, task, evening, derivation.effort)
                yield from (replace(draft, plan=plan) for plan in plans)


def _across_sessions(
    task: DesignTask, evening: RoundLengths, derivation: Derivation, max_boards: int
) -> Iterator[Draft]:
    """Yield plain movements for all the rounds, with a score break where each session ends."""
    in_one_go = RoundLengths(evening.lengths, tuple(sorted({*evening.breaks, *evening.ends})))
    on_many_boards = simpler_task(task, in_one_go, max_boards=max_boards)
    for draft in derivation.of_plain(on_many_boards, in_one_go):
        yield adapted(draft, draft.plan._replace(breaks=()), draft.name)


def _for_players(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield the best individual for one session, played in each with the players mixed."""
    request, players = task.request, turnout(task.request)
    session = max(evening.sessions, key=lambda each: each.rounds)
    one_session = simpler_task(task, session, apart=request.apart, stay=request.stay)
    bases = derivation.loop.rank_apart(derivation.of_plain(one_session, session), one_session)
    for base in islice(bases, 1):
        plan = base.draft.plan
        rounds = [
            [(*plan.members(c.ns), *plan.members(c.ew), c.set) for c in e] for e in plan.rounds
        ]
        must_stay = request.stationary or request.stay
        kept = _stationary_players(plan) if must_stay else set()
        lengths = [each.rounds for each in evening.sessions]
        # Two who never meet in one session are kept apart in all, if both keep their places.
        strangers = _strangers(rounds, players, couples=len(request.apart))
        for unmoved in [kept, kept | strangers] if strangers else [kept]:
            every_round = mixed(rounds, lengths, players, unmoved, Random(derivation.effort.seed))
            whole = with_copies(as_plan(every_round, players), request.copies or 1)
            yield replace(adapted(base.draft, whole, base.draft.name), balanced=False)


def _strangers(rounds: Rounds, players: int, couples: int) -> set[int]:
    """Return the players of so many couples who never meet, with one more couple to choose from."""
    if not couples:
        return set()
    tables = [set(table[:4]) for each in rounds for table in each]
    unmet = (two for two in combinations(range(players), 2) if not any({*two} <= t for t in tables))
    chosen: set[int] = set()
    for two in unmet:
        if len(chosen) < 2 * couples + 2:
            chosen.update(two)
    return chosen


def _stationary_players(plan: Plan) -> set[int]:
    tables: dict[int, set[int]] = {}
    for cells in plan.rounds:
        for table, cell in enumerate(cells):
            for player in (*plan.members(cell.ns), *plan.members(cell.ew)):
                tables.setdefault(player, set()).add(table)
    return {player for player, visited in tables.items() if len(visited) == 1}
