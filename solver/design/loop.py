"""The design loop, for one field and any kind of event.

    counting -> sources, cheapest first -> checker -> fit to the room and wishes -> rank -> answer

The sources differ with the event, and nothing here does.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from movesmith.models.criteria import CAN_BE_PLAYED, score
from movesmith.models.evenings import with_short_howells
from movesmith.models.merits import Merits
from movesmith.models.movement import Finding
from movesmith.models.results import Advice, Answer
from movesmith.solver.design import refusals
from movesmith.solver.design.basis import EveryEvening
from movesmith.solver.design.bye_for_the_absent import answer_with_byes
from movesmith.solver.design.candidates import Candidate, candidate_from
from movesmith.solver.design.first_answer import answer_with
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.late_entrants import LateTrial
from movesmith.solver.design.phantom_team import answer_with_a_phantom
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem
from movesmith.solver.sources.selection import sources_for
from movesmith.solver.sources.source import Cost, Evidence, Source
from movesmith.solver.tuning import TUNING

# These are the sources that each value of `--source` allows.
_COSTS_ALLOWED = {
    "any": set(Cost),
    "catalogue": {Cost.LOOK_UP, Cost.FORMULA},
    "search": {Cost.FORMULA, Cost.SMALL_MODEL, Cost.SEARCH, Cost.LAST_RESORT},
}


@dataclass(frozen=True, eq=False)
class Designer:
    """A designer answers tasks, looking where `--source` says and for as long as it may."""

    source: str
    effort: Effort
    with_alternatives: bool = True
    late_trial: LateTrial | None = None

    def within(self, seconds: float) -> "Designer":
        return replace(self, effort=self.effort.within(seconds))

    def answer(self, task: DesignTask) -> Answer:
        """Return the best movement that any source has, or else say why there is none."""
        if self.source != "search":
            looking_up = replace(self, source="catalogue", with_alternatives=False)
            if with_a_phantom := answer_with_a_phantom(task, looking_up._from_the_sources):
                return with_a_phantom
        return self._from_the_sources(task)

    def _from_the_sources(self, task: DesignTask) -> Answer:
        refusal = None
        if task.is_refuted_by_counting:
            refusal = refusals.by_counting(task)
            if refusal.status == "impossible":
                return replace(refusal, basis=EveryEvening(task))
            # Otherwise somebody is away, and the movement may be made around that.
            if with_byes := answer_with_byes(task, self.answer):
                return with_byes
        loop = DesignLoop(task, self.source, self.effort, self.late_trial)
        if best := loop.run():
            answer = answer_with(best, loop.shortlist, self.source, in_full=self.with_alternatives)
            if any(score(best.merits, CAN_BE_PLAYED)) and loop.ran_out_of_time():
                return replace(answer, advice=(Advice("out of time", urgent=True),))
            return answer
        if refusal:
            return refusal

        evidence = loop.evidence
        basis = EveryEvening(task, evidence.refutations)
        if evidence.impossible:
            return replace(refusals.by_search(task), basis=basis)
        if evidence.whole_family_seen and not loop.shortlist.in_doubt:
            return replace(refusals.not_in_family(task), basis=basis)
        in_time = not loop.ran_out_of_time()
        unsolved = refusals.unsolved(task, searched=self.source != "catalogue", in_time=in_time)
        return replace(unsolved, basis=basis)


class DesignLoop:
    """This asks the sources for one task. To them it is a `Loop`, which describes its methods."""

    def __init__(
        self, task: DesignTask, source: str, effort: Effort, late_trial: LateTrial | None = None
    ) -> None:
        self.task, self.effort, self.evidence = task, effort, Evidence()
        self.problems: list[Problem] = []
        self.may_look_up = Cost.LOOK_UP in _COSTS_ALLOWED[source]
        self._sources = [each for each in sources_for(task) if each.cost in _COSTS_ALLOWED[source]]
        self._whole_effort = effort

        # Fitting the catalogue's movements to the room must leave time for any search.
        may_search = Cost.SEARCH in _COSTS_ALLOWED[source] and not task.family
        self._fitter = Fitter(task, effort.part(TUNING.fitting_share) if may_search else effort)
        self.shortlist = Shortlist(task, self._fitter, late_trial)

    def run(self) -> Candidate | None:
        """Ask the quick sources, about unusual evenings only if need be; and then the searches."""
        searches = [each for each in self._sources if each.cost is Cost.SEARCH]
        last = [each for each in self._sources if each.cost is Cost.LAST_RESORT]
        quick = [each for each in self._sources if each not in (*searches, *last)]
        sparing = self.effort
        if last:
            sparing = self.effort.sparing(TUNING.last_resort_share, TUNING.last_resort_seconds)
        self.effort = sparing

        problems = self.task.catalogue_problems
        self._ask(quick, problems)
        if not (self.best() or self.shortlist.ran_out_of_time):
            asked = set(problems)
            others = [each for each in self.task.last_resorts if each not in asked]
            self._ask(quick, others)
            problems = problems + others
        self._ask(searches, problems)
        if not sparing.has_time():
            self.evidence.cut_short = True
        if last and not (self.best() or self.evidence.impossible):
            self.effort = self._whole_effort
            self._ask(last, problems)
        return self.best()

    def _ask(self, sources: list[Source], problems: list[Problem]) -> None:
        def suits_only_a_formula(problem: Problem) -> bool:
            return problem.evening in with_short_howells(self.task.request, problem.rounds)

        for source in sources:
            self.problems = problems
            if source.cost is not Cost.FORMULA:
                self.problems = sorted(problems, key=suits_only_a_formula)
            if source.cost in (Cost.SMALL_MODEL, Cost.SEARCH):
                self.best()  # which fits what has come so far, in the time allowed for that
                self._fitter.effort = self._whole_effort
            self.shortlist.add(source.drafts(self))

    def ran_out_of_time(self) -> bool:
        """Say whether the time limit stopped a search, so that a longer one might do better."""
        return self.evidence.cut_short or not self._whole_effort.has_time()

    def best(self) -> Candidate | None:
        return self.shortlist.best()

    def ranked(
        self, *, will_do: Callable[[Merits], bool] = lambda merits: True, fitted: bool = True
    ) -> Iterator[Candidate]:
        return self.shortlist.ranked(will_do=will_do, fitted=fitted)

    def stop_within(self, seconds: float) -> None:
        self.effort = self.effort.within(seconds)

    def rank_apart(
        self, drafts: Iterable[Draft], task: DesignTask | None = None, effort: Effort | None = None
    ) -> Iterator[Candidate]:
        fitter = self._fitter if task is None else Fitter(task, effort or self.effort)
        shortlist = Shortlist(fitter.task, fitter)
        shortlist.add(drafts)
        return shortlist.ranked()

    def faults_of(self, draft: Draft) -> tuple[Finding, ...]:
        return candidate_from(draft, self.task.request).report.faults

    def search_for(self, simpler: DesignTask, effort: Effort) -> Candidate | None:
        if simpler.is_refuted_by_counting:
            return None
        return DesignLoop(simpler, "search", effort).run()
