"""A request made ready for the design loop: its room, its library, and its problems in order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from movesmith.catalogue.families import Family, family_named
from movesmith.models import criteria
from movesmith.models.check.checker import rules_allowed
from movesmith.models.criteria import RANKINGS, Criterion, Shortfall, score, usual_winners
from movesmith.models.evenings import every_evening, lap_of, most_rounds, totals_for, usual_evenings
from movesmith.models.instructions.effort import RunningEffort
from movesmith.models.limits import box_of, distances_of, needs_a_move, wishes_of, without_wishes
from movesmith.models.merits import Merits, most_met
from movesmith.models.movement import Movement
from movesmith.models.request import Request, is_derived, kind_of, shape_asked, turnout
from movesmith.models.room import Locate, Point, Room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS, Shape, shape_for
from movesmith.models.wishes import Who, named_in
from movesmith.solver.bounds.counting import counting_proof, evening_proofs, fewest_shares
from movesmith.solver.problem import Problem
from movesmith.solver.search_goals import derivation_goals, search_goals

# Few individuals exist for any one evening, so those with this many boards too many are looked at.
LEEWAY_FOR_PLAYERS = 3
# Over many sessions a Stagger plays few of its sets in each, so one box may leave it this short.
LEEWAY_FOR_A_STAGGER = 2
FAVOURITE_TOTAL = 24  # boards

# These are the criteria that an evening settles by itself.
_OF_AN_EVENING = {
    criteria.proper_rounds,
    criteria.full_evening,
    criteria.equal_sit_outs,
    criteria.right_length,
    criteria.many_opponents,
}


@dataclass(frozen=True, eq=False)
class DesignTask:
    """A task turns a request into problems, one for each evening that the request allows.

    Each list of problems has the most desirable first.
    """

    request: Request
    locate: Locate | None = None
    library: tuple[Movement, ...] = ()  # the club's own, right or wrong
    is_a_section: bool = False  # so other tables play the same boards
    whole_room: Locate | None = None  # as `locate`, but it goes on to any spare tables

    _problems: dict[RoundLengths, Problem] = field(default_factory=dict, init=False, repr=False)
    # Whether the named family has a member, by the number of rounds and the breaks.
    _in_family: dict[tuple[int, tuple[int, ...]], bool] = field(
        default_factory=dict, init=False, repr=False
    )

    def for_request(self, request: Request) -> "DesignTask":
        """Return the task for another request, in the same room and with the same library."""
        return replace(self, request=request)

    @cached_property
    def family(self) -> Family | None:
        """This is the family that was asked for by name, if one was."""
        name = self.request.movement
        return None if name is None else family_named(name, kind_of(self.request))

    @property
    def ranking(self) -> tuple[Criterion, ...]:
        """These are the criteria that rank its movements, in order."""
        return RANKINGS[self.request.prefer]

    @cached_property
    def goals(self) -> tuple[Criterion, ...]:
        """These say what is worth the solver's time, once there is an answer."""
        request = self.request
        return derivation_goals(request) if is_derived(request) else search_goals(request)

    @property
    def for_balance(self) -> bool:
        """This says whether pairs are to be arrow-switched, or searched, for the best balance."""
        return self.request.prefer == "fair" and shape_asked(self.request) is PAIRS

    def room(self, tables: int) -> Room | None:
        return Room(tuple(self.locate(tables))) if self.locate else None

    def all_tables(self, in_use: int) -> Sequence[Point]:
        """Return where the room's tables stand, spare ones too, when so many are in use."""
        locate = self.whole_room or self.locate
        return locate(in_use) if locate else ()

    @cached_property
    def evenings(self) -> list[RoundLengths]:
        """These are all the evenings that the request allows, usual or not."""
        spare_rounds = self.family.spare_rounds if self.family else 0
        every = every_evening(self.request, most_rounds(self.request) + spare_rounds)
        fewest = 2 if needs_a_move(self.request) else 1
        return [each for each in every if each.rounds >= fewest] or every

    @cached_property
    def problems(self) -> list[Problem]:
        """There is one of these for each of the usual evenings."""
        return self._ranked(self._preferred(totals_for(self.request).usual))

    @cached_property
    def open_problems(self) -> list[Problem]:
        """These are the usual problems that counting does not rule out."""
        return [each for each in self.problems if not counting_proof(each)]

    @cached_property
    def catalogue_problems(self) -> list[Problem]:
        """These add the other evenings that a director will play for a known movement's sake."""
        request, totals = self.request, totals_for(self.request).least
        if self.for_balance:
            others = []
        elif shape_asked(request).changes_partners and request.event.sessions == 1:
            totals = range(totals.start, totals.stop + LEEWAY_FOR_PLAYERS)
            others = [each for each in self.evenings if request.boards or each.total in totals]
        else:
            others = self._preferred(totals)
            if request.teams and request.event.sessions > 2:
                others += [each for each in self._short_laps(totals) if each not in others]
        return self.open_problems + self._open_and_unusual(others)

    @cached_property
    def last_resorts(self) -> list[Problem]:
        """These are all the other open problems.

        The usual evening is our preference and not the director's, so it is no ground for refusal.
        """
        return self._open_and_unusual(self.evenings)

    @cached_property
    def problems_despite_absences(self) -> list[Problem]:
        """These are all the open problems, and then those that only an absence leaves open."""
        every = self.open_problems + self.last_resorts
        if not self.request.away:
            return every
        from movesmith.solver.bounds.absences import proof_despite_absences

        known = {each.evening for each in every}
        others = self._ranked(each for each in self.evenings if each not in known)
        return every + [each for each in others if not proof_despite_absences(each)]

    @property
    def is_refuted_by_counting(self) -> bool:
        return not (self.open_problems or self.last_resorts)

    @cached_property
    def narrow_problems(self) -> list[Problem]:
        """In these, all pairs play the same boards with hardly any sharing, if counting allows."""
        request = self.request
        if not shape_asked(request).matchpointed:
            return []
        if request.winners == 2 or self.family:
            forms = [2]
        elif self.for_balance:
            forms = [1]
        else:
            # NS against EW makes a one-winner movement too, with switches, if seldom the fairest.
            forms = sorted([2, 1], key=lambda winners: winners != usual_winners(request))
        found = []
        for winners, problem in product(forms, self.open_problems):
            narrow = self._problem(problem.evening, shape_for(kind_of(request), winners))
            narrow = replace(narrow, box=problem.evening.total)
            if request.winners == 1 and winners == 2:  # whose pairs the wishes do not name
                narrow = replace(narrow, limits=without_wishes(request))
            narrow = replace(narrow, shares=fewest_shares(narrow), optional=True)
            if narrow.shares <= narrow.copies and not counting_proof(narrow):
                found.append(narrow)
        return found

    @cached_property
    def problems_beyond_the_family(self) -> list[Problem]:
        """For these the named family has no formula, so a search may find a better member."""
        if not self.family:
            return []
        return [
            each
            for each in self.narrow_problems
            if each.mitchell_on_copies and self.family.search_may_improve(each.tables)
        ]

    def problem_for(self, evening: RoundLengths) -> Problem:
        if evening not in self._problems:
            self._problems[evening] = self._problem(evening, shape_asked(self.request))
        return self._problems[evening]

    def ideal(self, problem: Problem) -> Merits:
        """Return merits that no movement for this problem can better, by any criterion."""
        evening = problem.evening
        opponents, partners = most_met(self.request, evening, problem.shape.winners)
        return Merits(
            self.request,
            evening,
            opponents=opponents,
            partners=partners,
            circulation=evening.total,
            tables=problem.tables,
            winners=problem.shape.winners,
            effort=RunningEffort(shares=fewest_shares(problem)),
            breaks=evening.breaks,
        )

    def could_beat(self, problem: Problem, known: Merits) -> bool:
        """Say whether the problem might give something better by the goals of a search."""
        if not self.falls_short(known):
            return False
        return score(self.ideal(problem), self.goals) < score(known, self.goals)

    def falls_short(self, known: Merits) -> bool:
        """Say whether a movement leaves any goal of a search to be reached."""
        return any(score(known, self.goals))

    def _preferred(self, totals: range) -> list[RoundLengths]:
        return usual_evenings(self.evenings, self.request, self._is_playable, totals)

    def _short_laps(self, totals: range) -> list[RoundLengths]:
        """Return the evenings in which everybody meets once, though some sessions are short."""
        short = range(totals.start - LEEWAY_FOR_A_STAGGER, totals.stop)
        return [e for e in self.evenings if e.rounds == lap_of(self.request) and e.total in short]

    def _is_playable(self, evening: RoundLengths) -> bool:
        """Say whether the evening could be played, given boards enough."""
        if any(evening_proofs(self.problem_for(evening))):
            return False
        if not self.family or (self.request.pairs and evening.ends):  # it may serve one session
            return True
        lap = lap_of(self.request)
        if evening.rounds > lap and self.request.event.meetings > 1:  # it is played lap after lap
            evening = evening.only(range(lap))
        key = evening.rounds, evening.breaks
        if key not in self._in_family:
            self._in_family[key] = self.family.exists(turnout(self.request), evening)
        return self._in_family[key]

    def _open_and_unusual(self, evenings: list[RoundLengths]) -> list[Problem]:
        usual = {each.evening for each in self.problems}
        others = (each for each in evenings if each not in usual)
        return self._ranked(e for e in others if not counting_proof(self.problem_for(e)))

    def _ranked(self, evenings: Iterable[RoundLengths]) -> list[Problem]:
        """Return a problem for each evening, in the order in which the sources are asked.

        So of two movements that tie by every criterion, the one for the plainer evening is first.
        """
        request = self.request
        order = [each for each in self.ranking if each in _OF_AN_EVENING]
        favourite = totals_for(request).right[-1] if request.finish else FAVOURITE_TOTAL

        def rank(evening: RoundLengths) -> tuple[Shortfall, ...]:
            merits = Merits(request, evening, *most_met(request, evening), breaks=evening.breaks)
            plainness = evening.mixed, evening.rounds, abs(evening.total - favourite)
            return (*score(merits, order), *plainness, -evening.total)

        return [self.problem_for(each) for each in sorted(evenings, key=rank)]

    def _problem(self, evening: RoundLengths, shape: Shape) -> Problem:
        request, entrants = self.request, turnout(self.request)
        if self.family and self.family.byes:
            entrants += entrants % 2
        if self.family and self.family.spare_rounds:
            shape = shape.allowing(rules_allowed((), self.family.key))
        tables = shape.tables_for(entrants)

        staying = request.stationary or 0
        if shape.sits_either_way:
            staying = max(staying, len({each.who for each in wishes_of(request, "stay")}))
        phantom = None
        if entrants % shape.per_table:
            phantom = self._phantom(shape, entrants, staying)
            if request.spare_stationary:
                staying += 1

        locate = self.locate if distances_of(request) else None
        # The NS pairs of teams stay at their tables, unless the director says how many must.
        stay_at_home = shape.home_tables and request.stationary in (None, tables)
        return Problem(
            entrants=tables * shape.per_table,
            evening=evening,
            box=box_of(request),
            copies=request.copies or 1,
            shares=tables,
            shape=shape,
            limits=request,
            locate=locate,
            staying=staying,
            phantom=phantom,
            roaming=bool(locate) and not stay_at_home,
            is_a_section=self.is_a_section,
        )

    def _phantom(self, shape: Shape, entrants: int, staying: int) -> int:
        """Choose the phantom. Where they can be stationary, they spare the others who are."""
        if self.request.spare_stationary and shape.sits_either_way:
            return min(staying, entrants)
        tables, named = shape.tables_for(entrants), named_in(wishes_of(self.request))
        last_ns_is_free = shape.winners == 2 and Who(1, "NS", tables) not in named
        if last_ns_is_free and (staying < tables or Who(1, "EW", tables) in named):
            return tables - 1
        return entrants
