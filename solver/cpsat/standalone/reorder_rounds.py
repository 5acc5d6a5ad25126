"""Put a plan's rounds in an order in which its entrants can be renumbered to meet their wishes.

Trying each order in turn is hopeless once several wishes name a round. CP-SAT chooses the order and
the entrants' places together.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations

from movesmith.models.plan import Plan
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.solver.cpsat.or_tools import SOLVED, CpModel, CpSolver, IntVar, Status
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING


def may_reorder(problem: Problem) -> bool:
    """Return whether a wish names a round to meet in, and no room or absence holds the order.

    A plan's stationary pairs sit NS, so it is of no use here if an EW pair are to stay.
    """
    if any(who.line == "EW" for who in problem.stayers):
        return False
    has_a_round = any(each.kind == "meet" and each.rounds for each in problem.wishes)
    return has_a_round and not problem.locate and not problem.limits.away


def reordered_for_wishes(plan: Plan, problem: Problem) -> Plan | None:
    """Return the plan with an order of rounds and a numbering that suit the wishes, if found.

    If its own order will do, it is left as it is, since any other spoils its calls. The design
    loop then numbers its entrants, and moves as few as it can.
    """
    model = _OrderModel(plan, problem)
    solver = new_solver(TUNING.reordering_budget, seed=0)
    status = solver.solve(model.cp)
    if status == Status.INFEASIBLE:
        return None
    reordered = model.plan_chosen(solver) if status in SOLVED else None
    model.keep_the_order()
    return plan if solver.solve(model.cp) in SOLVED else reordered


def _without_lines(wish: Wish) -> Wish:
    return wish._replace(who=tuple(each._replace(line="") for each in wish.who))


class _OrderModel:
    """The model has a literal for each named entrant at each place, and each round at each time."""

    def __init__(self, plan: Plan, problem: Problem) -> None:
        self.cp = CpModel()
        self.plan = plan
        self.problem = problem
        self.wishes = problem.wishes
        if problem.shape.winners == 1:  # both of a team's pairs take one place
            self.wishes = [_without_lines(each) for each in problem.wishes]
        self._rounds_met: dict[frozenset[int], list[int]] = defaultdict(list)
        for index, cells in enumerate(plan.played()):
            for cell in cells.values():
                self._rounds_met[frozenset((cell.ns, cell.ew))].append(index)
        self._ends: dict[tuple[int, ...], IntVar] = {}

        stanzas = problem.evening.stanzas
        times = [stanza for stanza in stanzas for _ in stanza]
        self._played_as = dict(enumerate(self._all_different(times)))
        named = sorted(named_in(self.wishes))
        places = self._all_different([self._places_for(who, plan) for who in named])
        self._is_at = dict(zip(named, places, strict=True))
        for wish in self.wishes:
            if wish.kind in ("apart", "meet"):
                self._add_wish(wish)

    def keep_the_order(self) -> None:
        """Demand that every round is played where it is."""
        self.cp.add_bool_and(times[index] for index, times in self._played_as.items())

    def plan_chosen(self, solver: CpSolver) -> Plan:
        """Return the plan with its rounds in the solver's order, and its entrants numbered."""

        def chosen(literals: dict[int, IntVar]) -> int:
            return next(option for option, each in literals.items() if solver.boolean_value(each))

        order = sorted(self._played_as, key=lambda index: chosen(self._played_as[index]))
        roll = self.problem.roll
        numbers = {chosen(places): who.number for who, places in self._is_at.items()}
        for who in sorted(roll.keys() - self._is_at.keys()):
            free = (
                place
                for each, place in roll.items()
                if each.line == who.line and place not in numbers
            )
            numbers[next(free)] = who.number
        return self.plan._replace(
            rounds=[self.plan.rounds[each] for each in order], numbers=numbers
        )

    def _all_different(self, options: Sequence[Iterable[int]]) -> list[dict[int, IntVar]]:
        """Give each thing just one of its options, and no two things the same."""
        chosen = [{option: self.cp.new_bool_var() for option in each} for each in options]
        for literals in chosen:
            self.cp.add_exactly_one(literals.values())
        for option in sorted(set().union(*chosen)):
            self.cp.add_at_most_one(literals[option] for literals in chosen if option in literals)
        return chosen

    def _places_for(self, who: Who, plan: Plan) -> list[int]:
        """Return the places in an entrant's line, of which one who stays needs a stationary one."""
        problem = self.problem
        places = [place for each, place in problem.roll.items() if each.line == who.line]
        homes = [each.table - 1 for each in self.wishes if each.table and each.who[0] == who]
        if not homes:
            return places
        stationary = homes if problem.shape.has_matches else plan.staying()
        return [each for each in places if each in stationary]

    def _add_wish(self, wish: Wish) -> None:
        """Let either entrant's place demand one of the places that suit it for the other."""
        clauses = []
        for one, other in permutations(wish.who):
            for place, is_here in self._is_at[one].items():
                suitable = []
                for other_place, is_there in self._is_at[other].items():
                    rounds = self._rounds_met.get(frozenset((place, other_place)), [])
                    if bool(rounds) != (wish.kind == "meet"):
                        continue
                    suitable.append(is_there.index)
                    if wish.rounds:
                        in_time = self._end_at(rounds, wish.rounds[0] - 1)
                        clauses.append([~is_here.index, ~is_there.index, in_time.index])
                clauses.append([~is_here.index, *suitable])
        self.cp.add_clauses(clauses)

    def _end_at(self, rounds: list[int], time: int) -> IntVar:
        """Return a literal that is true only if the last of these rounds is played at this time."""
        key = time, *rounds
        if key not in self._ends:
            ends = self._ends[key] = self.cp.new_bool_var()
            options = [item for each in rounds for item in self._played_as[each].items()]
            self.cp.add_bool_or([~ends, *(literal for when, literal in options if when == time)])
            later = [~literal for when, literal in options if when > time]
            self.cp.add_bool_and(later, only_if=[ends])
        return self._ends[key]
