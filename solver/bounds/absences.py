"""Counting arguments that hold although somebody is away.

The others count a field that is there all evening, and so say only that there is no movement from
which to strike the absent out. These assume just that an absence idles nobody but those whom the
absent were to play in that round, for the whole of that match, which counts as their meeting.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from movesmith.models.evenings import most_rounds, rounds_with_an_odd_team
from movesmith.models.limits import without_wishes
from movesmith.models.request import tables_in_play, turnout
from movesmith.models.words import count, numbered
from movesmith.solver.bounds.counting import arguments_for
from movesmith.solver.bounds.proof import BOX, SUPPLY, TOTAL, Proof
from movesmith.solver.bounds.wishes import (
    absent_by_round,
    matches_that_must_share,
    too_few_opponents_for_the_present,
    wishes_at_odds,
)
from movesmith.solver.problem import FEW_ROUNDS, Problem


def proof_despite_absences(problem: Problem) -> Proof | None:
    """Return a proof that the problem has no movement, even with seats left empty."""
    return next(_proofs(problem), None)


def _proofs(problem: Problem) -> Iterator[Proof]:
    yield from map(Proof, wishes_at_odds(problem))
    if problem.request and problem.request.movement:
        return  # a family may have byes or rematches of its own
    yield from map(Proof, too_few_opponents_for_the_present(problem))
    for reason in matches_that_must_share(problem):
        yield Proof(reason, SUPPLY)
    yield from _against_the_full_rounds(problem)
    yield from _against_whoever_plays_every_round(problem)
    if problem.shape.has_matches:
        yield from _against_the_boards_for_teams(problem)
    elif not problem.shape.changes_partners:
        yield from _against_stationary_pairs(problem)


def _absences(problem: Problem) -> int:
    """Count the rounds missed, by all the absent together."""
    return sum(map(len, absent_by_round(problem).values()))


def _against_the_full_rounds(problem: Problem) -> Iterator[Proof]:
    """Count the rounds that no absence touches, which by themselves are a movement for everybody.

    The other half of a match may be anywhere in its stanza, unless teams play head to head.
    """
    assert problem.request
    touched = {number - 1 for number in absent_by_round(problem)}
    if problem.shape.has_matches and not problem.request.event.head_to_head:
        stanzas = (each for each in problem.evening.stanzas if touched.intersection(each))
        touched = {index for each in stanzas for index in each}
    full = [index for index in range(problem.rounds) if index not in touched]
    if not full:
        return
    # Stationary pairs are counted below, over the whole evening.
    limits = replace(without_wishes(problem.request), stationary=None, spare_stationary=False)
    part = replace(problem, evening=problem.evening.only(full), limits=limits, staying=0)
    arguments = arguments_for(part)
    rounds = numbered("round", [index + 1 for index in full])
    for proof in (*arguments.against_the_evening(part), *arguments.against_the_supply(part)):
        yield Proof(f"No absence affects {rounds}. {proof.reason}", (*TOTAL, *proof.limits))


def _against_whoever_plays_every_round(problem: Problem) -> Iterator[Proof]:
    """Count the boards and opponents of an entrant who neither rests nor loses a match.

    There is one if the field outnumbers all who might do either.
    """
    request, evening = problem.request, problem.evening
    assert request
    if problem.shape.has_matches:
        # A team has two matches in a round, and a bye or a triangle takes three teams at most.
        idle = 3 * _absences(problem) + 3 * len(rounds_with_an_odd_team(evening, request))
    else:
        seats = problem.shape.per_table
        idle = seats * _absences(problem) + turnout(request) % seats * evening.rounds
    if idle >= turnout(request):
        return
    somebody = f"Some {problem.shape.entrant} loses no round to an absence"
    if evening.total > problem.box:
        yield Proof(
            f"{somebody}, and plays {evening.total} different boards, but the box holds only "
            f"{problem.box}.",
            (*TOTAL, *BOX),
        )
    most = most_rounds(request)
    if evening.rounds > most and "rematch" in problem.shape.rules:
        yield Proof(
            f"{somebody}, and runs out of opponents after {count(most, 'round')} of the "
            f"{evening.rounds}.",
            ("rounds",),
        )


def _against_stationary_pairs(problem: Problem) -> Iterator[Proof]:
    """Count a stationary pair's opponents, in the rounds that no absence takes from them.

    An absence takes one round from any pair at most, and none from pairs who may not sit out.
    """
    request = problem.request
    assert request
    meetings, staying = request.event.meetings, request.stationary or 0
    lost = 0 if request.spare_stationary else _absences(problem)
    turns = 1 if problem.phantom is None else FEW_ROUNDS
    may_stay_together = problem.rounds - 2 * lost <= turns * meetings
    moving = problem.entrants - staying
    if staying > 1 and not may_stay_together and problem.rounds - lost > moving * meetings:
        yield Proof(
            "Stationary pairs cannot meet each other, which leaves each of them "
            f"{count(moving, 'opponent')}: too few for {problem.rounds - lost} rounds.",
            ("rounds",),
        )


def _against_the_boards_for_teams(problem: Problem) -> Iterator[Proof]:
    """Count the tables of the fullest round, and the boards played in all, less all that are lost.

    A team that misses a round loses two matches at most.
    """
    request, evening, box = problem.request, problem.evening, problem.box
    assert request
    teams, lost = turnout(request), 2 * request.event.shape.halves * _absences(problem)
    tables = tables_in_play(request) - lost // evening.rounds
    opening = f"Absences cost at most {count(lost, 'seating')}"
    shortest = min(evening.lengths)
    if tables > problem.copies * box:
        yield Proof(
            f"{opening}, so some round has {tables} tables. Each needs a board to itself, and only "
            f"{problem.copies * box} can be in play at once.",
            (*TOTAL, *SUPPLY),
        )
    has_triangles = request.odd_team == "triangle" and teams % 2
    shares = tables - box // shortest * problem.copies
    if request.max_shares is not None and shares > request.max_shares and not has_triangles:
        yield Proof(
            f"{opening}, so some round has {tables} tables. With {count(box // shortest, 'set')} "
            f"in {count(problem.copies, 'copy', 'copies')} that takes {count(shares, 'share')}, "
            f"and the limit is {request.max_shares}.",
            (*TOTAL, *SUPPLY),
        )
    plays = teams * evening.total - lost * max(evening.lengths)
    if problem.is_plain and teams % 2 and plays > box * (teams - 1):
        yield Proof(
            f"{opening}, so boards are played at least {plays} times. Each is played an even "
            f"number of times, so at most {teams - 1}: that takes {ceil(plays / (teams - 1))} "
            f"boards, and the box holds {box}.",
            (*TOTAL, *BOX),
        )
