"""A request as a list of settled problems, the most desirable first."""

from dataclasses import replace
from typing import NamedTuple

from movesmith._rooms import points_for
from movesmith.catalogue.families import Family, family_named
from movesmith.models.evening import Evening, evenings
from movesmith.models.limits import box_of, distances_of
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.room import Point, Room
from movesmith.models.shape import Shape, shape_for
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
        return shape_asked(self.request).turning and self.request.prefer == "fair"

    @property
    def usual_winners(self) -> int:
        request = self.request
        large = turnout(request) >= TWO_WINNERS_FROM and not self.for_balance
        return request.winners or (2 if large else 1)

    def room(self, tables: int) -> Room | None:
        if self.request.room is None:
            return None
        points = self.points or points_for(self.request, tables)
        return Room(tuple(points[:tables]))

    def problems(self) -> list[Problem]:
        """One for each evening that the request allows."""
        request, family = self.request, self.family
        entrants = turnout(request)

        shape = shape_asked(request)

        def playable(evening: Evening) -> bool:
            if family:
                return family.exists(entrants, evening)
            return not (shape.has_matches and parity_proof(entrants, evening.stanzas))

        return [self._problem(evening, shape) for evening in evenings(request, playable)]

    def _problem(self, evening: Evening, shape: Shape) -> Problem:
        """A phantom is stationary, and so spares the others who are, wherever it can be."""
        request, entrants = self.request, turnout(self.request)
        tables, staying, phantom = shape.tables_for(entrants), request.stationary or 0, None
        if entrants % shape.per_table and request.spare_stationary:
            phantom, staying = min(staying, entrants), staying + 1
        elif entrants % shape.per_table:
            phantom = tables - 1 if shape.winners == 2 and staying < tables else entrants
        room = self.room(entrants // shape.per_table)
        return Problem(
            tables * shape.per_table,
            evening,
            box_of(request),
            request.copies or 1,
            tables if request.max_shares is None else request.max_shares,
            shape,
            request,
            room if distances_of(request) else None,
            staying,
            phantom,
        )

    def on_the_same_boards(self, problems: list[Problem]) -> list[Problem]:
        """For pairs: all on the same boards, with hardly any sharing, where counting allows."""
        # NS against EW makes a one-winner movement too, with switches, but seldom the fairest.
        fields = (
            [2] if self.request.winners == 2 or self.family else [1] if self.for_balance else [2, 1]
        )
        narrower = []
        for winners in fields:
            for problem in problems:
                narrow = self._problem(problem.evening, shape_for(problem.shape.kind, winners))
                narrow = replace(narrow, box=problem.evening.total)
                narrow = replace(narrow, shares=fewest_shares(narrow), optional=True)
                if narrow.shares <= narrow.copies and not counting_proof(narrow):
                    narrower.append(narrow)
        return sorted(narrower, key=lambda each: each.shape.winners != self.usual_winners)
