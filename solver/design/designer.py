"""One field, one request: counting, then the catalogue, then search."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from movesmith.models.balance import with_tables_turned
from movesmith.models.criteria import score
from movesmith.models.plan import with_copies, with_sets_in_order
from movesmith.models.request import kind_of, shape_asked, turnout
from movesmith.models.results import Alternative, Answer
from movesmith.solver.bounds import counting_proof
from movesmith.solver.design import refusals
from movesmith.solver.design.brief import Brief
from movesmith.solver.design.candidates import Candidate, judged
from movesmith.solver.design.drafts import Draft, by_winners, catalogue_drafts
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.ranking import alternatives, claims, could_beat, request_for, traded
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem

if TYPE_CHECKING:
    from movesmith.solver.cpsat.search import Search

IMPROVING_TIME = 15.0  # seconds spent on bettering a catalogue movement that would do
SWITCHED_BASES, SWITCH_STEPS = 8, 3000


@dataclass(frozen=True, eq=False)
class Designer:
    source: str
    effort: Effort
    with_alternatives: bool = True

    def within(self, seconds: float) -> "Designer":
        return replace(self, effort=self.effort.within(seconds))

    def answer(self, brief: Brief) -> Answer:
        shortlist = Shortlist(brief, fitter := Fitter(brief, self.effort))
        if self.source != "search":
            shortlist.add(self._from_catalogue(brief))
            if not shortlist.best():
                shortlist.add(catalogue_drafts(brief, brief.last_resorts))
        known, search = shortlist.best(), None
        settled = self.source == "catalogue" or _has_a_record(shortlist)
        if wanted := [] if settled else _worth_searching(brief, known):
            search = (self.within(IMPROVING_TIME) if known else self)._search(brief, wanted)
            known = shortlist.add(_from_search(brief, search)).best()
        refuted = not brief.open_problems or (search and search.impossible)
        if refuted and brief.last_resorts and not (known or brief.family):
            search = None if settled else self._search(brief, brief.last_resorts)
            known = shortlist.add(_from_search(brief, search) if search else ()).best()
        elif not (known or brief.open_problems):
            return refusals.by_counting(brief)
        if known:
            return self._found(known, shortlist)
        if search and search.impossible:
            return refusals.by_search(brief)
        if brief.family and not search and not fitter.in_doubt:
            return refusals.not_in_family(brief)
        return refusals.undecided(brief, searched=bool(search), in_time=self.effort.has_time())

    def _from_catalogue(self, brief: Brief) -> list[Draft]:
        drafts = list(catalogue_drafts(brief, brief.catalogue_problems))
        if not brief.for_balance:
            return drafts
        bases = islice(Shortlist(brief).add(drafts).ranked(), SWITCHED_BASES)
        return [self._switched(each.draft) for each in bases] + drafts

    def _switched(self, draft: Draft) -> Draft:
        if draft.own or (not draft.family and draft.plan.phantom is None):
            return draft  # the club's own, or a stored one whose switches have had far longer
        import numpy

        from movesmith.solver.switches import with_best_switches

        random = numpy.random.default_rng(self.effort.seed)
        (plan,) = with_best_switches([draft.plan], SWITCH_STEPS, random, self.effort.has_time)
        return replace(draft, plan=plan)

    def _search(self, brief: Brief, problems: list[Problem]) -> "Search":
        from movesmith.solver.cpsat.search import Search

        search = Search(self.effort.runner(), self.effort.seed)
        if "balance" in brief.preference.sought:
            search.for_balance(_for_balance(problems))
        if not search.finds:
            search.for_simple(problems, brief.preference)
        return search

    def _found(self, first: Candidate, shortlist: Shortlist) -> Answer:
        brief = shortlist.brief
        others = alternatives(first, shortlist) if self.with_alternatives else []

        def offered(other: Candidate) -> Alternative:
            bare = Alternative(other.movement, request_for(other, brief.request), self.source)
            return traded(bare, other.merits, first.merits, brief.preference.told)

        return Answer(
            request=brief.request,
            status="found",
            movement=first.movement,
            merits=first.merits,
            source=first.draft.source,
            alternatives=tuple(map(offered, others)),
            claims=claims(first, brief),
        )


def _worth_searching(brief: Brief, known: Candidate | None) -> list[Problem]:
    """The problems whose ideal beats whatever the catalogue has."""
    if known and not any(score(known.merits, brief.preference.sought)):
        return []
    problems = brief.narrow_problems + brief.open_problems
    if family := brief.family:
        problems = [
            p for p in brief.narrow_problems if p.mitchell_on_copies and family.lacks(p.tables)
        ]
    return [each for each in problems if not known or could_beat(known, each, brief)]


def _has_a_record(shortlist: Shortlist) -> bool:
    """For balance, which has had a far longer search than there is time for now."""
    records = shortlist.ranked(will_do=lambda merits: merits.family is None and not merits.own)
    return shortlist.brief.for_balance and any(records)


def _for_balance(problems: list[Problem]) -> list[Problem]:
    """The first evening with little sharing, and with as much as is allowed."""
    loose = next(p for p in problems if not p.optional and p.evening == problems[0].evening)
    same = replace(loose, box=loose.evening.total)
    return list(dict.fromkeys([problems[0], loose if counting_proof(same) else same]))


def _from_search(brief: Brief, search: "Search") -> list[Draft]:
    request = brief.request
    drafts: list[Draft] = []
    name = f"New movement for {turnout(request)} {kind_of(request)}"
    for find in search.finds:
        plan, problem = with_sets_in_order(find.plan), find.problem
        plan = plan if problem.copies_placed else with_copies(plan, problem.copies)
        draft = Draft(plan, problem.evening, name, "search", tables=find.tables, proved=find.proved)
        if "balance" not in brief.preference.sought:
            if problem.shape.turning:
                moving = range(problem.staying, problem.tables)
                draft = replace(draft, plan=with_tables_turned(plan, moving))
            drafts += by_winners(draft, brief, two_lines=problem.shape.winners == 2)
        else:
            drafts.append(draft)
    odd = turnout(request) % shape_asked(request).per_table
    for each in (judged(draft, request) for draft in drafts):
        if not each.report.valid or (each.report.facts.sit_outs and not odd):
            raise RuntimeError(f"the search returned a faulty movement: {each.report.faults}")
    return drafts
