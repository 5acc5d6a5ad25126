"""Arguments that the wishes cannot all be met, whatever the boards."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from movesmith.models.evenings import rounds_with_an_odd_team
from movesmith.models.request import turnout
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.models.words import capital, count, numbered
from movesmith.solver.problem import FEW_ROUNDS, Problem


def wishes_at_odds(problem: Problem) -> Iterator[str]:
    """Yield the reasons why one wish, two wishes, or all of one entrant's cannot be met."""
    noun = problem.shape.entrant
    for wish in problem.wishes:
        if why := _why_not_alone(wish, problem):
            yield f"{capital(wish.in_words(noun))}: {why}."
    for one, other in _related(problem.wishes):
        if why := _why_not_both(one, other, problem) or _why_not_both(other, one, problem):
            yield f"{capital(one.in_words(noun))}, and {other.in_words(noun)}: {why}."
    if problem.limits.away:
        yield from _away_throughout(problem)
        yield from _left_without_opponents(problem)
        yield from _too_few_tables_for_the_stationary(problem)
    if _has_one_match_a_round(problem):
        for who in _named_in_order(problem.wishes):
            yield from _too_many_wishes(who, problem)


def wishes_against_a_full_field(problem: Problem) -> Iterator[str]:
    """Yield the reasons why no movement for everybody would do, once the absent are struck out.

    Unlike those above, they may not hold of a movement that is made around the absences.
    """
    yield from too_few_opponents_for_the_present(problem)
    longest, entrants = problem.limits.max_sit_out, problem.entrants
    if problem.shape.has_matches and entrants % 2 == 0 and longest is not None:
        for number, teams in absent_by_round(problem).items():
            if len(teams) % 2 and problem.evening.lengths[number - 1] > longest:
                yield f"In round {number}, a team that is there would sit out too long."


def matches_that_must_share(problem: Problem) -> Iterator[str]:
    """Yield each wish for a match to end in the round in which it starts, if none may share."""
    request = problem.request
    may_share = problem.shares or problem.copies > 1
    if may_share or not problem.shape.has_matches or (request and request.odd_team == "triangle"):
        return
    first_rounds = {stanza.start + 1 for stanza in problem.evening.stanzas}
    for wish in problem.wishes:
        if wish.kind == "meet" and wish.rounds and wish.rounds[0] in first_rounds:
            yield (
                f"{capital(wish.in_words(problem.shape.entrant))}: both halves of that match "
                "would be in the one round, which takes a share or a second copy."
            )


def too_few_opponents_for_the_present(problem: Problem) -> Iterator[str]:
    """Count the opponents of each entrant who is never away, nor kept apart from one who is.

    Each of their rounds uses up an opponent, even if that opponent then misses it.
    """
    if not _has_one_match_a_round(problem):
        return
    absent = set().union(*absent_by_round(problem).values())
    for who in _named_in_order(problem.wishes):
        if absent.isdisjoint({who, *_opponents_named(who, "apart", problem)}):
            yield from _too_few_opponents(who, problem.rounds, problem)


def absent_by_round(problem: Problem) -> dict[int, set[Who]]:
    """Return who is away in each round of the evening in which anybody is. Rounds count from 1."""
    absent = defaultdict(set)
    for wish in problem.wishes:
        for number in wish.rounds:
            if wish.kind == "away" and number <= problem.rounds:
                absent[number].add(wish.who[0])
    return dict(absent)


def _named_in_order(wishes: list[Wish]) -> list[Who]:
    return list(dict.fromkeys(who for wish in wishes for who in wish.who))


def _has_one_match_a_round(problem: Problem) -> bool:
    """Say whether each round gives an entrant one match's worth of play, and uses up an opponent.

    Players meet three others at once, and a team of eight may meet another again with other pairs.
    A triangle is two matches, and a bye is none.
    """
    request = problem.request
    if problem.is_plain or not request:
        return problem.is_plain
    if problem.shape.changes_partners or request.event.team_size == 8:
        return False
    return not rounds_with_an_odd_team(problem.evening, request)


def _away_throughout(problem: Problem) -> Iterator[str]:
    absent = absent_by_round(problem)
    if len(absent) == problem.rounds:
        for who in sorted(set.intersection(*absent.values())):
            name = capital(who.named(problem.shape.entrant))
            yield f"{name} is away for all {count(problem.rounds, 'round')}."


def _left_without_opponents(problem: Problem) -> Iterator[str]:
    """Yield each round in which those who are present cannot all play, nor sit out for so long."""
    longest, request = problem.limits.max_sit_out, problem.request
    if longest is None or not request or problem.shape.has_matches:
        return
    for number, absent in absent_by_round(problem).items():
        present, length = turnout(request) - len(absent), problem.evening.lengths[number - 1]
        tables, left_over = divmod(present, problem.shape.per_table)
        if tables and left_over and length > longest:  # a round with no play at all takes no time
            yield (
                f"Round {number} has {count(present, problem.shape.entrant)}, so somebody who is "
                f"there sits out its {count(length, 'board')}."
            )


def _too_few_tables_for_the_stationary(problem: Problem) -> Iterator[str]:
    """Yield each round that has fewer tables in play than pairs who may neither move nor rest."""
    request = problem.request
    if not (request and request.pairs and request.spare_stationary and request.stationary):
        return
    for number, absent in absent_by_round(problem).items():
        tables = (request.pairs - len(absent)) // 2
        if 0 < tables < request.stationary and problem.rounds > _most_meetings(problem):
            yield (
                f"Round {number} has {count(tables, 'table')} in play. So of {request.stationary} "
                "stationary pairs who never sit out, two would meet in every round."
            )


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
    if kinds == ("meet", "away") and overlap and one.rounds and one.rounds[0] in other.rounds:
        return "a meeting takes a seat"
    if kinds == ("meet", "meet") and overlap and one.rounds and other.rounds:
        return _why_not_both_meetings(one, other, problem)
    if kinds == ("stay", "stay"):
        return _why_not_both_stays(one, other, problem)
    return None


def _why_not_both_meetings(one: Wish, other: Wish, problem: Problem) -> str | None:
    """Say why two meetings that share an entrant cannot both be in the rounds that they name."""
    shape = problem.shape
    if shape.changes_partners:  # three may be at one table, and players may always meet again
        return None
    if set(one.who) != set(other.who):
        is_at_once = one.rounds == other.rounds and shape.units == 1
        return "a pair has one opponent in a round" if is_at_once else None
    if one.rounds == other.rounds:
        return None
    if _most_meetings(problem) == 1 and _has_one_match_a_round(problem):
        return "they meet only once"
    return "their last match ends in just one round" if shape.has_matches else None


def _why_not_both_stays(one: Wish, other: Wish, problem: Problem) -> str | None:
    """Say why one entrant cannot keep two tables, or two entrants one."""
    shape = problem.shape
    if one.who == other.who:
        if one.table != other.table and _has_one_unit_that_can_stay(problem):
            return f"a {shape.unit} can stay at only one table"
        return None
    if one.table != other.table or not _has_one_match_a_round(problem):
        return None
    if problem.is_plain and not problem.limits.away:
        return None if problem.may_stay_together else "they would meet in every round"
    # They need not meet while one of them sits out, or has lost a match to an absence.
    may_have_byes = problem.request and problem.request.movement
    turns = FEW_ROUNDS if may_have_byes or problem.phantom is not None else 1
    absences = sum(map(len, absent_by_round(problem).values()))
    if problem.rounds > turns * _most_meetings(problem) + shape.halves**2 * absences:
        return "they would meet in every round"
    return None


def _has_one_unit_that_can_stay(problem: Problem) -> bool:
    """Say whether an entrant has just one. A team's EW must move while every NS pair stays."""
    if problem.shape.units == 1:
        return True
    request = problem.request
    if problem.is_plain or not request:
        return not problem.roaming
    ns_stay = request.stationary is None and request.share_within is None
    return ns_stay and request.event.team_size == 4 and problem.rounds > 2 * _most_meetings(problem)


def _most_meetings(problem: Problem) -> int:
    return problem.request.event.meetings if problem.request else 1


def _opponents_named(who: Who, kind: str, problem: Problem) -> set[Who]:
    """Return the possible opponents whom an entrant's wishes of that kind name."""
    named = named_in(each for each in problem.wishes if each.kind == kind and who in each.who)
    return {other for other in named - {who} if not who.line or other.line != who.line}


def _too_many_wishes(who: Who, problem: Problem) -> Iterator[str]:
    """Hold the rounds in which an entrant plays against those whom it must meet, and may."""
    name = capital(who.named(problem.shape.entrant))
    away = {number for number, absent in absent_by_round(problem).items() if who in absent}
    rounds = problem.rounds - len(away)
    due = len(_opponents_named(who, "meet", problem))
    if due > rounds:
        yield f"{name} is to meet {count(due, 'opponent')}, in {count(rounds, 'round')}."
    if problem.shape.has_matches:
        yield from _too_many_matches_to_finish(who, problem)
    # Where somebody is away, anybody may have to sit out.
    if not problem.limits.away:
        yield from _too_few_opponents(who, rounds, problem)


def _too_many_matches_to_finish(who: Who, problem: Problem) -> Iterator[str]:
    """Count a team's matches that are to end early in a stanza, or all in one round.

    A match is two halves within one stanza, and a team plays two halves in a round.
    """
    name = capital(who.named(problem.shape.entrant))
    is_head_to_head = problem.request and problem.request.event.head_to_head
    at_once = 1 if is_head_to_head else problem.shape.halves
    timed = (each for each in problem.wishes if each.kind == "meet" and each.rounds)
    ends = {frozenset(each.who): each.rounds[0] for each in timed if who in each.who}.values()
    for stanza in problem.evening.stanzas:
        for last in sorted({each for each in ends if each - 1 in stanza}):
            rounds = range(stanza.start + 1, last + 1)
            due = sum(each in rounds for each in ends)
            if due > len(rounds):
                yield f"{name} is to play {due} whole matches in {numbered('round', rounds)}."
            if list(ends).count(last) > at_once:
                yield f"{name} can end only {count(at_once, 'match', 'matches')} in round {last}."


def _too_few_opponents(who: Who, rounds: int, problem: Problem) -> Iterator[str]:
    """Count the opponents whom an entrant is not kept apart from, and so many rounds' need."""
    shape, meetings = problem.shape, _most_meetings(problem)
    apart = _opponents_named(who, "apart", problem)
    left = shape.most_rounds(problem.entrants) - len(apart)
    if apart and rounds > left * meetings and "rematch" in shape.rules:
        counted = "" if problem.phantom is None else ", counting a sit-out as one"
        need = "a rematch" if meetings == 1 else f"more than {meetings} meetings with one"
        yield (
            f"{capital(who.named(shape.entrant))} is left with {count(left, 'possible opponent')}"
            f"{counted}, so {count(rounds, 'round')} would need {need}."
        )
