"""One field, one request: counting, then the catalogue, then search."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from movesmith.models.balance import with_tables_turned
from movesmith.models.criteria import ESSENTIAL, SHORT_SET, score
from movesmith.models.limits import wishes_of
from movesmith.models.merits import Merits
from movesmith.models.request import is_plain, kind_of, shape_asked, turnout
from movesmith.models.results import Alternative, Answer
from movesmith.solver.bounds.proofs import counting_proof
from movesmith.solver.design import refusals
from movesmith.solver.design.candidates import Candidate, judged
from movesmith.solver.design.drafts import Draft, by_winners, catalogue_drafts
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.ranking import (
    alternatives,
    answer_of,
    claims,
    could_beat,
    request_for,
    traded,
)
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem

if TYPE_CHECKING:
    from movesmith.solver.cpsat.search.race import FoundPlan
    from movesmith.solver.cpsat.search.stages import Search

IMPROVING_TIME = 15.0  # seconds spent on bettering a catalogue movement that would do
IMPROVING_TEAMS = 6.0  # the same for teams, who have no balance to seek
FITTING_SHARE = 0.2  # of the time, for renumbering what the catalogue has
SWITCHED_BASES, SWITCH_STEPS = 8, 3000


@dataclass(frozen=True, eq=False)
class Designer:
    source: str
    effort: Effort
    with_alternatives: bool = True

    def within(self, seconds: float) -> "Designer":
        return replace(self, effort=self.effort.within(seconds))

    def answer(self, task: DesignTask) -> Answer:
        if task.request.players:
            from movesmith.solver.individual.designing_for_players import answer_for_players

            return answer_for_players(task, self)
        if not is_plain(task.request):
            from movesmith.solver.events.answering import answer_for_event

            return answer_for_event(task, self)
        may_search = self.source != "catalogue" and not task.family
        fitter = Fitter(task, self.effort.part(FITTING_SHARE if may_search else 1))
        shortlist = Shortlist(task, fitter)
        if self.source != "search":
            self._consult_the_catalogue(shortlist)
        known, search = shortlist.best(), None
        fitter.effort = self.effort
        if self.source != "catalogue" and self.effort.has_time() and not _has_a_record(shortlist):
            wanted, last_resorts = _worth_searching(task, known)
            if wanted or last_resorts:
                spare, is_quick = (
                    self._stand_in(task, fitter),
                    task.request.teams and not task.locate,
                )
                seconds = IMPROVING_TEAMS if is_quick else IMPROVING_TIME
                designer = self.within(seconds) if known or spare else self
                search = designer._search(fitter, wanted, last_resorts)
                drafts = (each for find in search.found for each in _drafts_of(find, task))
                known = shortlist.add(drafts).best()
                if spare and not (known and _is_as_playable(known.merits, spare.merits)):
                    known = shortlist.add([spare.draft]).best()
        if known:
            return self._found(known, shortlist)
        if not (task.open_problems or task.last_resorts):
            return refusals.by_counting(task)
        if search and search.impossible:
            return refusals.by_search(task)
        is_seen = not (fitter.in_doubt or shortlist.in_doubt)
        if task.family and is_seen and not (search or any(_worth_searching(task, None))):
            return refusals.not_in_family(task)
        return refusals.undecided(task, searched=bool(search), in_time=self.effort.has_time())

    def _stand_in(self, task: DesignTask, fitter: Fitter) -> Candidate | None:
        """What teams can play if the search finds nothing better."""
        request = task.request
        is_even = shape_asked(request).has_matches and turnout(request) % 2 == 0
        if self.source != "any" or not is_even or task.locate or request.max_shares == 0:
            return None
        from movesmith.solver.events.answering import stand_ins

        return Shortlist(task, fitter).add(stand_ins(task, self)).best()

    def _consult_the_catalogue(self, shortlist: Shortlist) -> None:
        task = shortlist.task
        shortlist.add(catalogue_drafts(task, task.catalogue_problems))
        if task.for_balance:
            bases = list(islice(shortlist.ranked(fitted=False), SWITCHED_BASES))
            switched = (self._switched(each.draft) for each in bases if self.effort.has_time())
            shortlist.add(switched, ahead=True)
        if not (shortlist.best() or shortlist.in_doubt):
            shortlist.add(catalogue_drafts(task, task.last_resorts))

    def _switched(self, draft: Draft) -> Draft:
        if draft.own or (not draft.family and draft.plan.phantom is None):
            return draft  # the club's own, or a stored one whose switches have had far longer
        import numpy

        from movesmith.solver.local_search.arrow_switches import with_best_switches

        random = numpy.random.default_rng(self.effort.seed)
        (plan,) = with_best_switches([draft.plan], SWITCH_STEPS, random, self.effort.has_time)
        return replace(draft, plan=plan)

    def _search(
        self, fitter: Fitter, problems: list[Problem], last_resorts: list[Problem]
    ) -> "Search":
        from movesmith.solver.cpsat.search.stages import Search

        def will_do(find: "FoundPlan") -> bool:
            if _is_sure(find, task) and not task.locate:
                return True
            return Shortlist(task, fitter).add(_drafts_of(find, task)).best() is not None

        task = fitter.task
        if "balance" in task.preference.sought:
            # That search sees no room, and so leaves time for one that does.
            brisk = self.effort.part(0.5 if task.locate or wishes_of(task.request) else 1)
            search = Search(brisk.runner(), self.effort.seed, will_do)
            search.find_balanced(_for_balance(problems or last_resorts))
            if search.found:
                return search
        search = Search(self.effort.runner(), self.effort.seed, will_do)
        search.find_simple(problems, task.preference, last_resorts)
        return search

    def _found(self, first: Candidate, shortlist: Shortlist) -> Answer:
        task = shortlist.task
        others = alternatives(first, shortlist) if self.with_alternatives else []

        def offered(other: Candidate) -> Alternative:
            bare = Alternative(other.movement, request_for(other, task.request), self.source)
            return traded(bare, other.merits, first.merits, task.preference.told)

        answer = answer_of(first, task.request, *claims(first, task))
        return replace(answer, alternatives=tuple(map(offered, others)))


def _worth_searching(
    task: DesignTask, known: Candidate | None
) -> tuple[list[Problem], list[Problem]]:
    """The usual problems, and the last resorts, whose ideal beats whatever the catalogue has."""
    if known and not any(score(known.merits, task.preference.sought)):
        return [], []

    def worthy(problems: list[Problem]) -> list[Problem]:
        return [each for each in problems if not known or could_beat(known, each, task)]

    if family := task.family:
        narrow = task.narrow_problems
        return worthy(
            [p for p in narrow if p.mitchell_on_copies and family.search_may_improve(p.tables)]
        ), []
    # Only a room leaves the catalogue with a much shorter evening than there might be.
    last_resorts = task.last_resorts if task.locate or not known else []
    return worthy(task.narrow_problems + task.open_problems), worthy(last_resorts)


def _is_as_playable(known: Merits, spare: Merits) -> bool:
    """Three boards pass round three tables as quickly as they are swapped between two."""
    is_level = known.evening == spare.evening and set(known.evening.lengths) == {SHORT_SET}
    is_level &= known.on_a_copy <= SHORT_SET
    return is_level or score(known, ESSENTIAL) <= score(spare, ESSENTIAL)


def _has_a_record(shortlist: Shortlist) -> bool:
    """For balance, which has had a far longer search than there is time for now."""
    records = shortlist.ranked(will_do=lambda merits: merits.family is None and not merits.own)
    return shortlist.task.for_balance and any(records)


def _for_balance(problems: list[Problem]) -> list[Problem]:
    """The first evening with little sharing, and with as much as is allowed."""
    loose = next(p for p in problems if not p.optional and p.evening == problems[0].evening)
    same = replace(loose, box=loose.evening.total)
    both = dict.fromkeys([problems[0], loose if counting_proof(same) else same])
    return [replace(each, locate=None, roaming=False) for each in both]


def _is_sure(find: "FoundPlan", task: DesignTask) -> bool:
    """Whether its model had every limit, the room aside."""
    return find.problem.is_exact and not wishes_of(task.request)


def _drafts_of(find: "FoundPlan", task: DesignTask) -> list[Draft]:
    request, plan, solved = task.request, find.plan, find.solved
    name = f"New movement for {turnout(request)} {kind_of(request)}"
    draft = Draft(plan, solved.evening, name, "search", tables=find.tables, proved=find.proved)
    drafts = [draft]
    if "balance" not in task.preference.sought or not solved.shape.turning:
        if solved.shape.turning:
            moving = range(solved.staying, solved.tables_laid)
            draft = replace(draft, plan=with_tables_turned(plan, moving))
        drafts = list(by_winners(draft, task, two_lines=solved.shape.winners == 2))
    if solved.wishes:
        numbers = {place: who.number for who, place in solved.roll.items()}
        drafts = [replace(each, plan=each.plan._replace(numbers=numbers)) for each in drafts]
    for each in (judged(draft, request) for draft in drafts):
        if any(fault.rule != "limit" or _is_sure(find, task) for fault in each.report.faults):
            raise RuntimeError(f"the search returned a faulty movement: {each.report.faults}")
    return drafts
