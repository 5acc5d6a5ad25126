"""Counting arguments for individuals. Each comes with the usual limits that it rests on."""

from collections.abc import Iterator

from movesmith.models.limits import box_of
from movesmith.models.request import Request, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import count
from movesmith.solver.bounds.events import Reason


def against_the_rests(request: Request, evening: RoundLengths) -> Iterator[Reason]:
    players, most = turnout(request), request.max_sit_out
    if players % 4 and most is not None and max(evening.lengths) > most:
        long = f", and these rounds are longer than {count(most, 'board')}" * bool(most)
        yield f"With {players} players, somebody sits out every round{long}.", ()


def against_the_box(request: Request, evening: RoundLengths) -> Iterator[Reason]:
    players, box, copies = turnout(request), box_of(request), request.copies or 1
    tables, length = players // 4, max(evening.lengths)
    if evening.total > box:
        reason = (
            f"{players} players can play a board at no more than {count(tables, 'table')}, so the "
            f"evening takes {evening.total} different boards, but the box holds only {box}."
        )
        yield reason, ("rounds", "boards", "max_boards")
    sets = 1 if request.barometer else box // length
    shares = tables if request.max_shares is None else request.max_shares
    if sets and tables > (served := min(sets * copies + shares, sets * copies * length)):
        reason = (
            f"{count(sets, 'set')} of {count(length, 'board')}, in "
            f"{count(copies, 'copy', 'copies')}, can serve {count(served, 'table')} at once, "
            f"and there are {tables}."
        )
        yield reason, ("rounds", "boards", "max_boards", "copies")
