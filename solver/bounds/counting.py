"""Apply every counting argument to a problem. They settle at once what search takes hours over.

The arguments themselves are in the modules beside this one. Those that are here lean on a simpler
problem, or hold for every kind of event.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from types import ModuleType

from movesmith.models.limits import without_wishes
from movesmith.models.request import shape_asked, turnout
from movesmith.models.room import Room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import count, listed, numbered
from movesmith.solver.bounds import derived_events, individuals, plain_events
from movesmith.solver.bounds.proof import COMPARISON, SUPPLY, TOTAL, Proof
from movesmith.solver.bounds.room import most_shares_in, tables_far_apart, walking_proofs
from movesmith.solver.bounds.wishes import (
    matches_that_must_share,
    wishes_against_a_full_field,
    wishes_at_odds,
)
from movesmith.solver.problem import Problem


def counting_proof(problem: Problem) -> Proof | None:
    """Return a proof that the problem has no movement, if counting gives one."""
    return next(_proofs(problem), None)


def common_proof(problems: Sequence[Problem]) -> Proof | None:
    """Return one argument that rules out all the problems, if there is one."""
    others = [set(_proofs(problem)) for problem in problems[1:]]
    for proof in _proofs(problems[0]):
        if all(proof in each for each in others):
            return proof
    return None


def proof_for_each(problems: Sequence[Problem]) -> list[Proof | None]:
    """Return a proof for each problem that has one. If there is a common proof, it is that."""
    common = common_proof(problems)
    if not common:
        return [counting_proof(each) for each in problems]
    # Each has its own working.
    return [next(each for each in _proofs(problem) if each == common) for problem in problems]


def fewest_shares(problem: Problem) -> int:
    """Return the lowest limit on shares that counting leaves open."""
    for shares in range(problem.shares):
        if not counting_proof(replace(problem, shares=shares)):
            return shares
    return problem.shares


def fewest_boards(problem: Problem) -> int:
    """Return the smallest box that counting leaves open."""
    for box in range(problem.evening.total, problem.box):
        if not counting_proof(replace(problem, box=box)):
            return box
    return problem.box


def evening_proofs(problem: Problem) -> Iterator[Proof]:
    """Yield the proofs that no supply of boards would answer. A usual evening gives way to them."""
    for reason in wishes_at_odds(problem):
        yield Proof(reason)
    if problem.limits.away:
        yield from map(Proof, wishes_against_a_full_field(problem))
    yield from arguments_for(problem).against_the_evening(problem)


def arguments_for(problem: Problem) -> ModuleType:
    """Return the module whose arguments hold for this kind of event."""
    if problem.shape.changes_partners:
        return individuals
    return plain_events if problem.is_plain else derived_events


def _proofs(problem: Problem) -> Iterator[Proof]:
    yield from evening_proofs(problem)
    yield from arguments_for(problem).against_the_supply(problem)
    yield from _nothing_to_compare(problem)
    for reason in matches_that_must_share(problem):
        yield Proof(reason, SUPPLY)
    if not problem.is_plain:
        return
    if problem.limits.fresh_boards and problem.evening.breaks:
        yield from _too_few_fresh_boards(problem)
    if problem.room and problem.phantom is None:
        yield from walking_proofs(problem, problem.room)
        yield from _too_few_neighbours(problem, problem.room)


def _nothing_to_compare(problem: Problem) -> Iterator[Proof]:
    """Yield a proof that no board could be played at two tables, and so none be matchpointed."""
    request = problem.request
    if not request or request.movement or problem.shares or problem.copies > 1:
        return
    shape = shape_asked(request)
    if not shape.matchpointed or turnout(request) < 2 * shape.per_table:
        return
    # The other sections play the same boards.
    if problem.is_a_section:
        return
    limits = ("copies", COMPARISON)
    if any(session.rounds > 1 for session in problem.evening.sessions):
        is_two_tables = turnout(request) == 4 and request.event.meetings == 1
        if is_two_tables:
            yield Proof(
                "With two tables, only the other two pairs can play a board a second time. They "
                "meet only in that same round, so unless the tables share boards or pairs meet "
                "again, no board is played twice and there is nothing to compare.",
                limits,
            )
    else:
        yield Proof(
            "In a single round with no sharing, no board is played twice, so there is nothing to "
            "compare.",
            limits,
        )


def _too_few_fresh_boards(problem: Problem) -> Iterator[Proof]:
    """Add up the boards that each stanza would need as an evening by itself."""
    # Wishes are about the whole evening, and a stanza need not meet them by itself.
    alone = replace(problem, limits=without_wishes(problem.limits))
    parts = []
    for stanza in problem.evening.stanzas:
        lengths = tuple(problem.evening.lengths[index] for index in stanza)
        parts.append(replace(alone, evening=RoundLengths(lengths)))
    least = [fewest_boards(each) for each in parts]
    if sum(least) > problem.box:
        yield Proof(
            f"With fresh boards after a break, the parts of the evening need at least "
            f"{listed(least)} boards: {sum(least)} in all, and the box holds {problem.box}.",
            (*TOTAL, *SUPPLY),
            partial(_why_no_fewer_boards, parts, least),
        )


def _why_no_fewer_boards(parts: list[Problem], least: list[int]) -> Iterator[str]:
    for part, boards in zip(parts, least, strict=True):
        if proof := counting_proof(replace(part, box=boards - 1)):
            yield f"Take {part.evening} alone, with {count(boards - 1, 'board')}. {proof.reason}"
            yield from proof.working()


def _too_few_neighbours(problem: Problem, room: Room) -> Iterator[Proof]:
    """Count again, with only as many shares as there are tables close enough to make them."""
    if problem.limits.share_within is None:
        return
    most = most_shares_in(room, problem.limits.share_within)
    if most >= problem.shares:
        return
    if proof := counting_proof(replace(problem, locate=None, shares=most)):
        close = f"Tables that share must stand close, which allows {count(most, 'share')} a round."
        working = partial(_why_no_more_shares, room, problem.limits.share_within, proof)
        yield Proof(f"{close} {proof.reason}", (*proof.limits, "room"), working)


def _why_no_more_shares(room: Room, apart: float, proof: Proof) -> Iterator[str]:
    lonely = [table + 1 for table in tables_far_apart(room, apart)]
    yield (
        f"Take {numbered('table', lonely)}, of which no two are close enough to share. Each has a "
        f"copy of a set that the others lack, so of {len(room.points)} tables at most "
        f"{most_shares_in(room, apart)} make a share."
    )
    yield from proof.working()
