"""Counting arguments for individuals."""

from collections.abc import Iterator

from movesmith.models.request import turnout
from movesmith.models.words import count
from movesmith.solver.bounds.proof import BOX, SUPPLY, TOTAL, Proof
from movesmith.solver.problem import Problem


def against_the_evening(problem: Problem) -> Iterator[Proof]:
    """Yield a proof that these rounds cannot be played, whatever boards there are."""
    assert problem.request
    players, most = turnout(problem.request), problem.limits.max_sit_out
    if players % 4 and most is not None and max(problem.evening.lengths) > most:
        too_long = f", and these rounds are longer than {count(most, 'board')}" if most else ""
        yield Proof(f"With {players} players, somebody sits out every round{too_long}.")


def against_the_supply(problem: Problem) -> Iterator[Proof]:
    """Yield the proofs that there are too few boards, copies or shares."""
    assert problem.request
    players, evening = turnout(problem.request), problem.evening
    tables, length, box, copies = players // 4, max(evening.lengths), problem.box, problem.copies
    if evening.total > box:
        yield Proof(
            f"{players} players can play a board at no more than {count(tables, 'table')}, so the "
            f"evening takes {evening.total} different boards, but the box holds only {box}.",
            (*TOTAL, *BOX),
        )
    sets = 1 if problem.limits.barometer else box // length
    served = min(sets * copies + problem.shares, sets * copies * length)
    if sets and tables > served:
        yield Proof(
            f"{count(sets, 'set')} of {count(length, 'board')}, in "
            f"{count(copies, 'copy', 'copies')}, can serve {count(served, 'table')} at once, "
            f"and there are {tables}.",
            (*TOTAL, *SUPPLY),
        )
