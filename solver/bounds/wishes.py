"""Arguments that the wishes cannot all be met, whatever the boards."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from movesmith.models.wishes import Who, Wish
from movesmith.models.words import capital, count
from movesmith.solver.problem import Problem


def wishes_at_odds(problem: Problem) -> Iterator[str]:
    """Yield the reasons why one wish, two wishes, or all of one entrant's cannot be met."""
    noun = problem.shape.entrant
    for wish in problem.wishes:
        if why := _why_not_alone(wish, problem):
            yield f"{capital(wish.in_words(noun))}: {why}."
    for one, other in _related(problem.wishes):
        if why := _why_not_both(one, other, problem) or _why_not_both(other, one, problem):
            yield f"{capital(one.in_words(noun))}, and {other.in_words(noun)}: {why}."
    if problem.is_plain:
        for who in dict.fromkeys(who for wish in problem.wishes for who in wish.who):
            yield from _too_many_wishes(who, problem)


def _related(wishes: list[Wish]) -> Iterator[tuple[Wish, Wish]]:
    """Yield each two wishes that name the same number or the same table."""
    about: dict[tuple[str, int], list[Wish]] = defaultdict(list)
    for wish in wishes:
        for number in {who.number for who in wish.who}:
            about["entrant", number].append(wish)
        if wish.table:
            about["table", wish.table].append(wish)
    for related in about.values():
        yield from combinations(related, 2)


def _why_not_alone(wish: Wish, problem: Problem) -> str | None:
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


def _why_not_both(one: Wish, other: Wish, problem: Problem) -> str | None:
    are_the_same = set(one.who) == set(other.who)
    overlap = not set(one.who).isdisjoint(other.who)
    kinds = one.kind, other.kind
    if kinds == ("apart", "meet") and are_the_same:
        return "they cannot do both"
    if not problem.is_plain:
        return None  # it may have rematches, rests, or more than two at a table

    is_one_pair = problem.shape.units == 1
    if kinds == ("meet", "meet") and one.rounds and other.rounds:
        if are_the_same and one.rounds != other.rounds:
            return "they meet only once"
        if overlap and not are_the_same and one.rounds == other.rounds and is_one_pair:
            return "a pair has one opponent in a round"
    if kinds == ("meet", "away") and overlap and one.rounds and one.rounds[0] in other.rounds:
        return "a meeting takes a seat"
    if kinds == ("stay", "stay"):
        if are_the_same and one.table != other.table and (is_one_pair or not problem.roaming):
            return "a pair can stay at only one table"
        may_share_a_table = problem.may_stay_together or problem.limits.away
        if not are_the_same and one.table == other.table and not may_share_a_table:
            return "they would meet in every round"
    return None


def _too_many_wishes(who: Who, problem: Problem) -> Iterator[str]:
    """Hold the rounds in which an entrant plays against those whom it must meet, and may."""
    name, shape = capital(who.named(problem.shape.entrant)), problem.shape
    own = [each for each in problem.wishes if who in each.who]

    def opponents(kind: str) -> set[Who]:
        named = {other for wish in own if wish.kind == kind for other in wish.who} - {who}
        return {other for other in named if not who.line or other.line != who.line}

    away = {number for each in own if each.kind == "away" for number in each.rounds}
    rounds = len(set(range(1, problem.rounds + 1)) - away)
    if not rounds:
        yield f"{name} is away for all {count(problem.rounds, 'round')}."
    due = len(opponents("meet"))
    if due > rounds:
        yield f"{name} is to meet {count(due, 'opponent')}, in {count(rounds, 'round')}."
    apart = opponents("apart")
    left = shape.most_rounds(problem.entrants) - len(apart)
    # Where somebody is away, anybody may have to sit out.
    if apart and rounds > left and not problem.limits.away and "rematch" in shape.rules:
        counted = "" if problem.phantom is None else ", counting a sit-out as one"
        yield (
            f"{name} is left with {count(left, 'possible opponent')}{counted}, so "
            f"{count(rounds, 'round')} would need a rematch."
        )
