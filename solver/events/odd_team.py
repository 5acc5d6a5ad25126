"""A bye or a triangle: a movement for an even number of rounds, and the rest chosen to suit it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from movesmith.models.evenings import left_over
from movesmith.models.limits import box_of
from movesmith.models.movement import A_SESSION
from movesmith.models.plan import Cell, Plan, most_shares, session_sizes, with_copies_together
from movesmith.models.request import turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.events.boarding import AT_LENGTH, BRIEFLY, in_sessions, limits_for

MOST_TRIANGLES = 4  # that are tried on one base
FEW_SHARES = 3
MOST_OFFERED = 30_000  # cells

Group = tuple[int, ...]  # the team that rests, or the three in a triangle


def settled_rounds(evening: RoundLengths, task: DesignTask) -> Iterator[list[int]]:
    """Those that a base movement may fill: all but the odd ones, and then two fewer at a time."""
    odd = left_over(evening, task.request)
    stanzas = [each for each in evening.stanzas if each[-1] in odd]
    for last in range(1, max(map(len, stanzas)) + 1, 2):
        free = {index for each in stanzas for index in each[-last:]}
        yield [index for index in range(evening.rounds) if index not in free]


def evening_of(evening: RoundLengths, rounds: Sequence[int]) -> RoundLengths:
    """With only those rounds."""

    def moved(stops: Sequence[int]) -> tuple[int, ...]:
        before = {sum(index < stop for index in rounds) for stop in stops}
        return tuple(sorted(before - {0, len(rounds)}))

    lengths = tuple(evening.lengths[index] for index in rounds)
    return RoundLengths(lengths, moved(evening.breaks), moved(evening.ends))


def completed(
    base: Plan, settled: Sequence[int], task: DesignTask, evening: RoundLengths, effort: Effort
) -> Plan | None:
    """`base` has the `settled` rounds, with every NS pair at home."""
    from movesmith.solver.cpsat.existing.complete_plan import PartialPlan, complete_plan

    request, teams = task.request, turnout(task.request)
    rounds = dict(zip(settled, base.rounds, strict=True))
    empty = [Cell(teams, teams, 0)] * teams
    frame = Plan([rounds.get(r, empty) for r in range(evening.rounds)], phantom=teams)
    frame = in_sessions(frame._replace(set_out=base.set_out if 0 in settled else ()), evening)
    rest = _Rest(frame, task, evening)
    free, copies = set(range(evening.rounds)) - set(settled), request.copies or 1
    for groups in islice(rest.groups(), MOST_TRIANGLES if settled else 1):
        choices = {
            (r, t): cells
            for r in range(evening.rounds)
            for t in range(teams)
            if len(group := groups.get(r, ())) != 1 or t not in group
            for cells in [rest.cells(r, t, group) if r in free else [frame.rounds[r][t]]]
        }
        if sum(map(len, choices.values())) > MOST_OFFERED:
            return None
        limits = replace(limits_for(task, evening), meetings=rest.meetings)
        menu = PartialPlan(frame, dict(choices), evening, "teams", limits, task.locate)
        crowds = (Counter(cell.set for cell in cells) for cells in base.rounds)
        most = max([2 * copies, *(max(crowd.values()) for crowd in crowds)])
        budget = BRIEFLY if len(free) == len(groups) else AT_LENGTH / 3
        roomy = box_of(request) // max(evening.lengths) * most >= teams - 1
        menu = replace(menu, on_a_set=most if roomy else None)
        if not (plan := complete_plan(menu, budget, effort.runner(), effort.seed)):
            continue
        # One round alone is head to head. Several may do with less sharing, or none.
        for shares in (
            range(min(most_shares(plan, copies), FEW_SHARES)) if free - set(groups) else ()
        ):
            if shares >= (most_shares(base, copies) if settled else 0):
                fewer = replace(menu, limits=replace(limits, max_shares=shares))
                if better := complete_plan(fewer, BRIEFLY, effort.runner(), effort.seed):
                    plan = better
                    break
        return with_copies_together(plan, copies, free)
    return None


class _Rest:
    """What the base has left: whom each team may still meet, and on which sets."""

    def __init__(self, frame: Plan, task: DesignTask, evening: RoundLengths) -> None:
        self.request, self.evening, self.teams = task.request, evening, turnout(task.request)
        self.is_triangle = self.request.odd_team == "triangle"
        cells = [cell for each in frame.played() for cell in each.values()]
        self.meetings = -(-(evening.rounds + self.is_triangle) // (self.teams - 1))
        self.met = Counter(cell[:2] for cell in cells)
        self.seen = {(cell.ns, cell.set) for cell in cells}
        self.sizes = session_sizes(frame, evening)

    def _may_meet(self, one: int, other: int) -> bool:
        return one != other and self.met[one, other] < self.meetings

    def groups(self) -> Iterator[dict[int, Group]]:
        """For each odd round: different teams as far as may be, at the last tables and close."""
        odd, everybody = left_over(self.evening, self.request), range(self.teams - 1, -1, -1)
        if not self.is_triangle:
            yield {r: (everybody[at % self.teams],) for at, r in enumerate(odd)}
            return
        threes = (each[::-1] for each in combinations(everybody, 3))
        open_ = [
            each for each in threes if all(self._may_meet(*two) for two in combinations(each, 2))
        ]
        open_.sort(key=lambda each: each[-1] - each[0])
        for first in open_:
            taken: list[Group] = [first]
            while len(taken) < len(odd):
                taken.append(min(open_, key=lambda e: sum(len({*e} & {*t}) ** 2 for t in taken)))
            yield dict(zip(odd, taken, strict=True))

    def cells(self, index: int, team: int, group: Group) -> list[Cell]:
        if team in group:
            others, half = [group[group.index(team) - 1]], 1
        else:
            others = [e for e in range(self.teams) if e not in group and self._may_meet(team, e)]
            half = 0
        sets = [each for each in self._sets(index) if (team, each) not in self.seen]
        return [
            Cell(team, other, each, half=half)
            for other in others
            for each in sets
            if (other, each) not in self.seen
        ]

    def _sets(self, index: int) -> list[int]:
        """Those of the base that are long enough, and as many new ones as the box holds."""
        session, length = self.evening.session_of(index), self.evening.lengths[index]
        sizes, first = self.sizes[session], session * A_SESSION
        spare = (box_of(self.request) - sum(sizes.values())) // max(self.evening.lengths)
        new = range(first + len(sizes), first + len(sizes) + min(spare, self.teams + index))
        return [*(each for each, size in sizes.items() if size >= length), *new]
