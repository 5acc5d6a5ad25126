"""A request as a list of settled problems, the most desirable first."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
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
from movesmith.models.evenings import every_evening, most_rounds, preferred, totals_for
from movesmith.models.limits import box_of, distances_of, needs_a_move, wishes_of, without_wishes
from movesmith.models.merits import Merits
from movesmith.models.movement import Movement
from movesmith.models.request import Request, kind_of, shape_asked, turnout
from movesmith.models.room import Locate, Room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import Shape, shape_for
from movesmith.models.wishes import Who, named_in
from movesmith.solver.bounds.proofs import counting_proof, evening_proofs, fewest_shares
from movesmith.solver.problem import Problem


@dataclass(frozen=True, eq=False)
class DesignTask:
    request: Request
    locate: Locate | None = None
    library: tuple[Movement, ...] = ()  # the club's own, right or wrong

    def asking(self, request: Request) -> "DesignTask":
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
        """One for each of the usual evenings that the request allows."""
        return self._ranked(self._preferred(totals_for(self.request).usual))

    @cached_property
    def catalogue_problems(self) -> list[Problem]:
        """With shorter evenings too, which a director will play for a familiar movement's sake."""
        shorter = [] if self.for_balance else self._preferred(totals_for(self.request).least)
        return self.open_problems + self._others(shorter)

    @cached_property
    def last_resorts(self) -> list[Problem]:
        """All the rest. The usual evening is not the director's, so it is no ground for refusal."""
        return self._others(self.evenings)

    @cached_property
    def evenings(self) -> list[RoundLengths]:
        spare_rounds = self.family.spare_rounds if self.family else 0
        every = every_evening(self.request, most_rounds(self.request) + spare_rounds)
        fewest = 2 if needs_a_move(self.request) else 1
        return [each for each in every if each.rounds >= fewest] or every

    def _others(self, evenings: list[RoundLengths]) -> list[Problem]:
        usual = {each.evening for each in self.problems}
        others = (each for each in evenings if each not in usual)
        return self._ranked(e for e in others if not counting_proof(self.problem_for(e)))

    def _preferred(self, totals: range) -> list[RoundLengths]:
        request, family = self.request, self.family

        def playable(evening: RoundLengths) -> bool:
            if any(evening_proofs(self.problem_for(evening))):
                return False
            if family and (key := (evening.rounds, evening.breaks)) not in self._in_family:
                self._in_family[key] = family.exists(turnout(request), evening)
            return not family or self._in_family[evening.rounds, evening.breaks]

        return preferred(self.evenings, request, playable, totals)

    @cached_property
    def _in_family(self) -> dict[tuple[int, tuple[int, ...]], bool]:
        return {}

    def _ranked(self, evenings: Iterable[RoundLengths]) -> list[Problem]:
        request = self.request
        merits = (Merits(request, each, each.rounds, breaks=each.breaks) for each in evenings)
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
            if request.winners == 1 and each == 2:  # whose pairs the wishes do not name
                narrow = replace(narrow, limits=without_wishes(request))
            narrow = replace(narrow, shares=fewest_shares(narrow), optional=True)
            if narrow.shares <= narrow.copies and not counting_proof(narrow):
                narrower.append(narrow)
        return narrower

    @cached_property
    def problem_for(self) -> Callable[[RoundLengths], Problem]:
        return cache(partial(self._problem, shape=shape_asked(self.request)))

    def ideal(self, problem: Problem) -> Merits:
        """No movement for this problem is better by any criterion."""
        evening, winners = problem.evening, problem.shape.winners
        merits = Merits(self.request, evening, evening.rounds, evening.total, problem.tables)
        return replace(
            merits, winners=winners, shares=fewest_shares(problem), breaks=evening.breaks
        )

    def _problem(self, evening: RoundLengths, shape: Shape) -> Problem:
        """A phantom is stationary, and so spares the others who are, wherever it can be."""
        request, entrants = self.request, turnout(self.request)
        if family := self.family:
            entrants += entrants % 2 * family.byes
            shape = shape.allowing(rules_allowed((), family.key)) if family.spare_rounds else shape
        tables, staying, phantom = shape.tables_for(entrants), request.stationary or 0, None
        named = named_in(wishes_of(request))
        if shape.turning:
            staying = max(staying, len({each.who for each in wishes_of(request, "stay")}))
        if entrants % shape.per_table:
            spared = request.spare_stationary
            short_line = shape.winners == 2 and Who(1, "NS", tables) not in named
            short_line &= staying < tables or Who(1, "EW", tables) in named
            phantom = tables - 1 if short_line else entrants
            phantom = min(staying, entrants) if spared and shape.turning else phantom
            staying += spared
        locate = self.locate if distances_of(request) else None
        # The NS pairs of teams stay at their tables, unless the director says how many must.
        at_home = shape.home_tables and request.stationary in (None, tables)
        supply = box_of(request), request.copies or 1, tables
        everybody, roaming = tables * shape.per_table, bool(locate) and not at_home
        return Problem(
            everybody, evening, *supply, shape, request, locate, staying, phantom, roaming
        )
