"""A request as a list of settled problems, the most desirable first."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from movesmith.catalogue.families import Family, family_named
from movesmith.models.check.checker import rules_allowed
from movesmith.models.criteria import (
    EVENINGS,
    FULLEST_EVENINGS,
    Preference,
    preference_of,
    score,
    usual_winners,
)
from movesmith.models.evening import Evening, evenings, most_rounds, totals_for
from movesmith.models.limits import box_of, distances_of
from movesmith.models.merits import Merits
from movesmith.models.movement import Movement
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.room import Locate, Room
from movesmith.models.shape import Shape, shape_for
from movesmith.solver.bounds import counting_proof, evening_proofs, fewest_shares
from movesmith.solver.problem import Problem


@dataclass(frozen=True, eq=False)
class Brief:
    request: Request
    locate: Locate | None = None
    library: tuple[Movement, ...] = ()  # the club's own, right or wrong

    def asking(self, request: Request) -> "Brief":
        """Another request, in the same room."""
        return replace(self, request=request)

    @cached_property
    def family(self) -> Family | None:
        name = self.request.movement
        return None if name is None else family_named(name, kind_of(self.request))

    @cached_property
    def preference(self) -> Preference:
        return preference_of(self.request)

    @property
    def for_balance(self) -> bool:
        return "balance" in self.preference.order

    def room(self, tables: int) -> Room | None:
        return Room(tuple(self.locate(tables))) if self.locate else None

    @cached_property
    def problems(self) -> list[Problem]:
        """One for each evening that the request allows."""
        return self._problems(totals_for(self.request).usual)

    @cached_property
    def catalogue_problems(self) -> list[Problem]:
        """With shorter evenings too, which a director will play for a familiar movement's sake."""
        shorter = [] if self.for_balance else self._others(totals_for(self.request).least)
        return self.open_problems + shorter

    @cached_property
    def last_resorts(self) -> list[Problem]:
        """Shorter still. The usual length is not the director's, so it is no ground for refusal."""
        return self._others(range(1, totals_for(self.request).usual.start))

    def _others(self, totals: range) -> list[Problem]:
        usual = {each.evening for each in self.problems}
        return [p for p in self._problems(totals) if not (p.evening in usual or counting_proof(p))]

    def _problems(self, totals: range) -> list[Problem]:
        request, family = self.request, self.family

        def playable(evening: Evening) -> bool:
            if family and not family.exists(turnout(request), evening):
                return False
            return not any(evening_proofs(self.problem_for(evening)))

        longest = most_rounds(request) + (family.spare_rounds if family else 0)
        allowed = evenings(request, playable, totals, longest)
        merits = (Merits(request, each, each.rounds, breaks=each.breaks) for each in allowed)
        order = EVENINGS if request.prefer == "simple" else FULLEST_EVENINGS
        ranked = sorted(merits, key=lambda each: score(each, order))
        return [self.problem_for(each.evening) for each in ranked]

    @cached_property
    def open_problems(self) -> list[Problem]:
        """Those that counting does not rule out."""
        return [each for each in self.problems if not counting_proof(each)]

    @cached_property
    def narrow_problems(self) -> list[Problem]:
        """All on the same boards with hardly any sharing, where that counts and counting allows."""
        request = self.request
        if not shape_asked(request).matchpointed:
            return []
        # NS against EW makes a one-winner movement too, with switches, but seldom the fairest.
        winners = (
            [2] if request.winners == 2 or self.family else [1] if self.for_balance else [2, 1]
        )
        winners.sort(key=lambda each: each != usual_winners(request))
        narrower = []
        for each, problem in product(winners, self.open_problems):
            narrow = self._problem(problem.evening, shape_for(kind_of(request), each))
            narrow = replace(narrow, box=problem.evening.total)
            narrow = replace(narrow, shares=fewest_shares(narrow), optional=True)
            if narrow.shares <= narrow.copies and not counting_proof(narrow):
                narrower.append(narrow)
        return narrower

    def problem_for(self, evening: Evening) -> Problem:
        return self._problem(evening, shape_asked(self.request))

    def ideal(self, problem: Problem) -> Merits:
        """No movement for this problem is better by any criterion."""
        evening, winners = problem.evening, problem.shape.winners
        merits = Merits(self.request, evening, evening.rounds, evening.total, problem.tables)
        return replace(
            merits, winners=winners, shares=fewest_shares(problem), breaks=evening.breaks
        )

    def _problem(self, evening: Evening, shape: Shape) -> Problem:
        """A phantom is stationary, and so spares the others who are, wherever it can be."""
        request, entrants = self.request, turnout(self.request)
        if family := self.family:
            entrants += entrants % 2 * family.byes
            shape = shape.allowing(rules_allowed((), family.key)) if family.spare_rounds else shape
        tables, staying, phantom = shape.tables_for(entrants), request.stationary or 0, None
        if entrants % shape.per_table and request.spare_stationary:
            phantom, staying = min(staying, entrants), staying + 1
        elif entrants % shape.per_table:
            phantom = tables - 1 if shape.winners == 2 and staying < tables else entrants
        supply, room = (box_of(request), request.copies or 1, tables), self._limited_room
        everybody = tables * shape.per_table
        return Problem(everybody, evening, *supply, shape, request, room, staying, phantom)

    @cached_property
    def _limited_room(self) -> Room | None:
        room = self.room(turnout(self.request) // shape_asked(self.request).per_table)
        return room if distances_of(self.request) else None
