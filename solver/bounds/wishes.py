"""Wishes that cannot all be met, whatever the boards."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from movesmith.models.wishes import Who, Wish
from movesmith.models.words import capital, count
from movesmith.solver.problem import Problem


def wishes_at_odds(problem: Problem) -> Iterator[str]:
    noun = problem.shape.entrant
    for wish in problem.wishes:
        if why := _too_much(wish, problem):
            yield f"{capital(wish.told(noun))}: {why}."
    about: dict[int, list[Wish]] = defaultdict(list)
    for wish in problem.wishes:
        for key in {-wish.table, *(who.number for who in wish.who)} - {0}:
            about[key].append(wish)
    for one, other in (two for wishes in about.values() for two in combinations(wishes, 2)):
        if why := _clash(one, other, problem) or _clash(other, one, problem):
            yield f"{capital(one.told(noun))}, and {other.told(noun)}: {why}."
    for who in dict.fromkeys(who for wish in problem.wishes for who in wish.who):
        yield from () if problem.event else _overbooked(who, problem)


def _too_much(wish: Wish, problem: Problem) -> str | None:
    if wish.kind != "meet":
        return None
    one, other = wish.who
    if one.line and one.line == other.line:
        return "with two winners, pairs meet only those who sit the other way"
    if wish.rounds.start > problem.rounds:
        return f"the evening has only {count(problem.rounds, 'round')}"
    tables = {each.table for each in problem.wishes if each.table and each.who[0] in wish.who}
    if problem.shape.units == 1 and problem.stayers >= {one, other} and len(tables) > 1:
        return "they are to stay at different tables"
    return None


def _clash(one: Wish, other: Wish, problem: Problem) -> str | None:
    same, shared = set(one.who) == set(other.who), set(one.who) & set(other.who)
    is_pair, timed = problem.shape.units == 1, one.rounds and other.rounds
    may_share_a_table = problem.may_stay_together or problem.limits.away
    match one.kind, other.kind:
        case "apart", "meet" if same:
            return "they cannot do both"
        case _ if problem.event:
            return None  # which may have rematches, rests or more tables to a team
        case "meet", "meet" if same and timed and one.rounds != other.rounds:
            return "they meet only once"
        case "meet", "meet" if shared and not same and timed and one.rounds == other.rounds:
            return "a pair has one opponent in a round" if is_pair else None
        case "meet", "away" if shared and timed and one.rounds[0] in other.rounds:
            return "a meeting takes a seat"
        case "stay", "stay" if same and one.table != other.table:
            return "a pair can stay at only one table" if is_pair or not problem.roaming else None
        case "stay", "stay" if not same and one.table == other.table and not may_share_a_table:
            return "they would meet in every round"
    return None


def _overbooked(who: Who, problem: Problem) -> Iterator[str]:
    """The rounds in which they play, against those whom they may meet, and must."""
    name, shape = capital(who.named(problem.shape.entrant)), problem.shape
    own = [each for each in problem.wishes if who in each.who]

    def opponents(kind: str) -> set[Who]:
        named = {other for wish in own if wish.kind == kind for other in wish.who} - {who}
        return {other for other in named if not who.line or other.line != who.line}

    away = {number for each in own if each.kind == "away" for number in each.rounds}
    rounds, apart = len(set(range(1, problem.rounds + 1)) - away), opponents("apart")
    if not rounds:
        yield f"{name} is away for all {count(problem.rounds, 'round')}."
    if (due := len(opponents("meet"))) > rounds:
        yield f"{name} is to meet {count(due, 'opponent')}, in {count(rounds, 'round')}."
    # Where somebody is away, anybody may have to sit out.
    left = shape.most_rounds(problem.entrants) - len(apart)
    if apart and rounds > left and not problem.limits.away and "rematch" in shape.rules:
        counted = "" if problem.phantom is None else ", counting a sit-out as one"
        yield (
            f"{name} is left with {count(left, 'possible opponent')}{counted}, so "
            f"{count(rounds, 'round')} would need a rematch."
        )
