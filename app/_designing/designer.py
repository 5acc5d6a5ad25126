"""One field, one request: counting, then the catalogue, then search."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from movesmith._designing import refusals
from movesmith._designing.candidates import (
    Candidate,
    Draft,
    by_winners,
    catalogue_drafts,
    judged,
    passed,
)
from movesmith._designing.fitting import Fitter
from movesmith._designing.optimality import optimality
from movesmith._designing.problems import Brief
from movesmith._designing.ranking import alternatives, ranked, request_for, same_boards, trade
from movesmith._effort import Effort
from movesmith.models.balance import with_tables_turned
from movesmith.models.messages import Mention, joined
from movesmith.models.options import mentions
from movesmith.models.outcome import Outcome
from movesmith.models.plan import with_copies, with_sets_in_order
from movesmith.models.request import Request, kind_of, turnout
from movesmith.solver.bounds import counting_proof
from movesmith.solver.problem import Problem

if TYPE_CHECKING:
    from movesmith.solver.cpsat.search import Search

IMPROVING_TIME = 15.0  # seconds spent on bettering a catalogue movement that would do
SWITCHED_BASES, SWITCH_STEPS = 8, 3000


@dataclass(frozen=True)
class Designer:
    source: str
    effort: Effort

    def within(self, seconds: float) -> "Designer":
        return replace(self, effort=self.effort.within(seconds))

    def command(self, request: Request) -> str:
        source = "" if self.source == "any" else f" {Mention('source', self.source)}"
        return f"movesmith design {joined(mentions(request).values())}{source}"

    def answer(self, brief: Brief) -> Outcome:
        request, problems = brief.request, brief.problems()
        open_problems = [problem for problem in problems if not counting_proof(problem)]
        if not open_problems:
            return refusals.by_counting(request, problems)

        fitter = Fitter(brief, self.effort)
        known = (
            [] if self.source == "search" else self._from_catalogue(brief, open_problems, fitter)
        )
        wanted = [] if self.source == "catalogue" else _worth_searching(brief, open_problems, known)
        search = None
        if wanted:
            designer = self.within(IMPROVING_TIME) if known else self
            search = designer._search(brief, wanted)
            known += fitter.fitting(_from_search(brief, search))
        if known:
            return self._found(brief, open_problems, known)
        if search and search.impossible:
            return refusals.by_search(request, problems)
        if brief.family and not search and not fitter.in_doubt:
            return refusals.not_in_family(brief, open_problems)
        return refusals.undecided(request, searched=bool(search), in_time=self.effort.has_time())

    def _from_catalogue(
        self, brief: Brief, problems: list[Problem], fitter: Fitter
    ) -> list[Candidate]:
        found = ranked(passed(catalogue_drafts(brief, problems), brief), brief)
        if brief.for_balance:
            drafts = (self._switched(each.draft) for each in found[:SWITCHED_BASES])
            found = ranked(passed(drafts, brief), brief) + found
        return fitter.fitting(found)

    def _switched(self, draft: Draft) -> Draft:
        if not draft.family and draft.plan.phantom is None:
            return draft  # a stored movement, whose switches have had far longer
        import numpy

        from movesmith.solver.switches import with_best_switches

        random = numpy.random.default_rng(self.effort.seed)
        (plan,) = with_best_switches([draft.plan], SWITCH_STEPS, random, self.effort.has_time)
        return replace(draft, plan=plan)

    def _search(self, brief: Brief, problems: list[Problem]) -> "Search":
        from movesmith.solver.cpsat.search import Search

        search = Search(self.effort.runner(), self.effort.seed)
        if brief.for_balance and not brief.family:
            search.for_balance(_for_balance(problems))
        if not search.finds:
            search.for_simple(problems, trade_rounds=brief.request.prefer == "simple")
        return search

    def _found(self, brief: Brief, problems: list[Problem], candidates: list[Candidate]) -> Outcome:
        first, *rest = ranked(candidates, brief)
        others = alternatives(first, rest)
        requests = tuple(request_for(other, brief.request) for other in others)
        return Outcome(
            request=brief.request,
            status="found",
            movement=first.movement,
            source=first.draft.source,
            alternatives=tuple(other.movement for other in others),
            trades=tuple(trade(other, first) for other in others),
            requests=requests,
            commands=tuple(map(self.command, requests)),
            optimality=optimality(first, problems),
        )


def _worth_searching(
    brief: Brief, problems: list[Problem], known: list[Candidate]
) -> list[Problem]:
    """Everything if the catalogue has nothing; else only what would clearly beat its best."""
    request, family = brief.request, brief.request.movement
    narrow = brief.on_the_same_boards(problems) if request.pairs else []
    best = ranked(known, brief)[0] if known else None
    if family == "web" or (request.pairs and best and not family and not brief.for_balance):
        # Two copies could put an odd number of tables on the same boards, but no formula does.
        shares = best.facts.max_shares if best and same_boards(best.facts) else turnout(request)
        webs = (p for p in narrow if p.copies > 1 and p.shape.winners == 2 and p.tables > p.rounds)
        return [p for p in webs if p.shares < shares and (p.tables % 2 or not family)]
    if family or not best:
        return [] if family else narrow + problems
    if brief.for_balance:
        settled = best.facts.qf == 100 or any(not each.draft.family for each in known)
        return [] if settled else narrow + problems
    return [p for p in problems if request.prefer == "fair" and p.rounds > best.facts.rounds]


def _for_balance(problems: list[Problem]) -> list[Problem]:
    """The first evening with little sharing, and with as much as is allowed."""
    loose = next(p for p in problems if not p.optional and p.evening == problems[0].evening)
    same = replace(loose, box=loose.evening.total)
    return list(dict.fromkeys([problems[0], loose if counting_proof(same) else same]))


def _from_search(brief: Brief, search: "Search") -> list[Candidate]:
    request = brief.request
    drafts: list[Draft] = []
    name = f"New movement for {turnout(request)} {kind_of(request)}"
    for find in search.finds:
        plan, problem = with_sets_in_order(find.plan), find.problem
        plan = plan if problem.copies_placed else with_copies(plan, problem.copies)
        draft = Draft(
            plan, problem.evening, name, "search", tables=find.tables, plainest=find.plainest
        )
        if request.pairs and (brief.family or not brief.for_balance):
            if problem.shape.winners == 1:
                moving = range(problem.staying, problem.tables)
                draft = replace(draft, plan=with_tables_turned(plan, moving))
            drafts += by_winners(draft, brief, two_lines=problem.shape.winners == 2)
        else:
            drafts.append(draft)
    candidates = [judged(draft, request) for draft in drafts]
    for each in candidates:
        if not each.report.valid or (request.teams and each.facts.sit_outs):
            raise RuntimeError(f"the search returned a faulty movement: {each.report.faults}")
    return candidates
