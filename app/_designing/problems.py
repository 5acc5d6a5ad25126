"""A request as a list of settled problems, the most desirable first."""

from dataclasses import replace
from typing import NamedTuple

from movesmith._rooms import points_for
from movesmith.catalogue.families import Family, family_named
from movesmith.models.evening import Evening, evenings
from movesmith.models.limits import box_of, distances_of
from movesmith.models.request import Request, kind_of, turnout
from movesmith.models.room import Point, Room
from movesmith.solver.bounds import counting_proof, fewest_shares, parity_proof
from movesmith.solver.problem import Problem

TWO_WINNERS_FROM = 14  # pairs; a smaller field is usually ranked as one


class Brief(NamedTuple):
    """A request, and for one section of a larger event, its part of the room."""

    request: Request
    points: tuple[Point, ...] | None = None

    @property
    def family(self) -> Family | None:
        name = self.request.movement
        return None if name is None else family_named(name, kind_of(self.request))

    @property
    def for_balance(self) -> bool:
        return (
            bool(self.request.pairs) and self.request.prefer == "fair" and self.request.winners != 2
        )

    @property
    def usual_winners(self) -> int:
        request = self.request
        large = (request.pairs or 0) >= TWO_WINNERS_FROM and not self.for_balance
        return request.winners or (2 if large else 1)

    def room(self, tables: int) -> Room | None:
        if self.request.room is None:
            return None
        points = self.points or points_for(self.request, tables)
        return Room(tuple(points[:tables]), **distances_of(self.request))

    def problems(self) -> list[Problem]:
        """One for each evening that the request allows."""
        request, family = self.request, self.family
        entrants = turnout(request)

        def playable(evening: Evening) -> bool:
            if family:
                return family.exists(entrants, evening)
            return bool(request.pairs) or not parity_proof(entrants, evening.stanzas)

        room = self.room(request.teams or entrants // 2)
        problems = [
            Problem(
                entrants,
                evening,
                box_of(request),
                request.copies or 1,
                request.max_shares,
                fresh=request.fresh_boards,
                stationary=request.stationary or 0,
                room=room if distances_of(request) else None,
            )
            for evening in evenings(request, playable)
        ]
        if request.pairs:
            return [_for_pairs(each, request, request.winners or 1) for each in problems]
        return problems

    def on_the_same_boards(self, problems: list[Problem]) -> list[Problem]:
        """For pairs: all on the same boards, with hardly any sharing, where counting allows."""
        # NS against EW makes a one-winner movement too, with switches, but seldom the fairest.
        fields = (
            [2] if self.request.winners == 2 or self.family else [1] if self.for_balance else [2, 1]
        )
        narrower = []
        for winners in fields:
            for problem in problems:
                narrow = replace(
                    _for_pairs(problem, self.request, winners), box=problem.evening.total
                )
                narrow = replace(narrow, max_shares=fewest_shares(narrow), optional=True)
                if narrow.shares <= narrow.copies and not counting_proof(narrow):
                    narrower.append(narrow)
        return sorted(narrower, key=lambda each: each.winners != self.usual_winners)


def _for_pairs(problem: Problem, request: Request, winners: int) -> Problem:
    """A phantom is stationary, and so spares the others who are, wherever it can be."""
    pairs, staying = turnout(request), request.stationary or 0
    tables, phantom = (pairs + 1) // 2, None
    if pairs % 2 and request.spare_stationary:
        phantom, staying = min(staying, pairs), staying + 1
    elif pairs % 2:
        phantom = tables - 1 if winners == 2 and staying < tables else pairs
    return replace(
        problem,
        entrants=2 * tables,
        kind="pairs",
        winners=winners,
        stationary=staying,
        phantom=phantom,
    )
