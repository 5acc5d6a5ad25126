"""Close up a crossover's lines, where pairs leave between two sessions.

A leaver's empty place may make a second half table. But nobody is waiting to play, so a director
moves a pair or two to another line, and has an ordinary Mitchell at full tables in each section.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

from movesmith.models.changes import Leaving, LimitGivenUp, NewLines, RevisionAnswer
from movesmith.models.crossover import Line, lines_by_session
from movesmith.models.errors import InputError
from movesmith.models.limits import box_of, limit_values
from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    session_rounds,
    units_at,
    units_of,
)
from movesmith.models.request import Request, SearchOptions
from movesmith.models.results import Claim
from movesmith.models.shape import DIRECTIONS, Unit
from movesmith.solver.design.answers import answers
from movesmith.solver.design_task import DesignTask
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.mishap import Mishap, turnout_after

MOST_MOVED = 2  # pairs, in each session

Lines = Mapping[Unit, Line]  # for each pair who play


class _Format(NamedTuple):
    """This is what every section's Mitchell must keep to, in one session."""

    rounds: int
    boards_per_round: int
    max_boards: int
    copies: int


def with_lines_closed_up(
    old: Movement, mishap: Mishap, limits: PlanLimits, usual: RevisionAnswer
) -> RevisionAnswer:
    """Return the plan with new lines, if it has fewer sit-outs, and then the `usual` one."""
    event = usual.movement
    to_come = [n for n, rounds in session_rounds(old).items() if rounds.start > mishap.played]
    if not (event and to_come and _has_only_leavers(old, mishap, limits)):
        return usual
    leaving = turnout_after(old, mishap, limits).leaving
    gone = {unit for each in leaving for unit in units_of(old, each)}
    changes: list[NewLines] = []
    for session in to_come:
        found = _NextSession(old, event, session, gone).closed_up()
        if not found:
            return usual
        event, change = found
        if change.sections:
            changes.append(change)

    assert usual.movement
    not_kept = [each for each in usual.changes if isinstance(each, LimitGivenUp)]
    verdict = limits.judge(event)
    keeps_as_much = set(verdict.given_up) <= {each.limit for each in not_kept}
    if verdict.faults or not keeps_as_much or len(event.seatings) <= len(usual.movement.seatings):
        return usual
    return RevisionAnswer(
        status="found",
        movement=event,
        changes=(Leaving(tuple(leaving)), *changes, *not_kept),
        alternatives=(replace(usual, alternatives=()),),
        claim=Claim("plan", proved=False),
    )


def _has_only_leavers(old: Movement, mishap: Mishap, limits: PlanLimits) -> bool:
    """Say whether a session has just ended, and nothing is changed but that some pairs leave."""
    is_a_break = any(rounds[-1] == mishap.played for rounds in session_rounds(old).values())
    has_a_mistake = mishap.played_boards or mishap.sat or mishap.missed_call is not None
    has_more = mishap.join or mishap.now or has_a_mistake or limit_values(limits.given)
    return is_a_break and bool(mishap.leave) and not has_more


class _NextSession:
    """This seats one session afresh, after all that the `event` has before it."""

    def __init__(self, old: Movement, event: Movement, session: int, gone: set[Unit]) -> None:
        self.event, self.session = event, session
        self.rounds = session_rounds(old)[session]
        as_printed = lines_by_session(old)[session]
        self.lines = {pair: line for pair, line in as_printed.items() if pair not in gone}
        self.sections = sorted({line.section for line in as_printed.values()})
        self.staying = {unit for e in old.entrants if e.stationary for unit in units_of(old, e)}
        routes = itineraries(old)
        self.first_table = {
            pair: next(each.table for each in routes[pair] if each.session == session)
            for pair in self.lines
        }
        self.met: dict[Unit, set[Unit]] = defaultdict(set)
        for each in event.seatings:
            if each.session < session:
                ns, ew = units_at(event, each)
                self.met[ns].add(ew)
                self.met[ew].add(ns)
        printed = [each for each in old.seatings if each.session == session]
        self.switched = {
            each.round for each in printed if as_printed[units_at(old, each)[0]].direction == "EW"
        }
        copies = max((old.limits.copies or 1) // len(self.sections), 1)
        self.format = _Format(len(self.rounds), len(printed[0].boards), box_of(old.limits), copies)

    def closed_up(self) -> tuple[Movement, NewLines] | None:
        """Return the event with at most one half table in this session, by moving fewest pairs."""
        for moves in self._moves_that_fill_the_tables():
            lines = {**self.lines, **moves}
            if self._are_strangers(lines) and all(self._mitchell(lines, n) for n in self.sections):
                return self._with_lines(lines, moves)
        return None

    def _moves_that_fill_the_tables(self) -> Iterator[dict[Unit, Line]]:
        sizes = Counter(self.lines.values())
        for number in range(MOST_MOVED + 1):
            found = []
            for moves in map(dict, combinations(self._possible_moves(), number)):
                after = sizes.copy()
                after.update(moves.values())
                after.subtract(self.lines[pair] for pair in moves)
                gaps = [abs(after[Line(n, "NS")] - after[Line(n, "EW")]) for n in self.sections]
                if len(moves) == number and sum(gaps) <= 1:
                    found.append((max(after.values()) - min(after.values()), moves))
            yield from (moves for _, moves in sorted(found, key=lambda each: each[0]))

    def _possible_moves(self) -> list[tuple[Unit, Line]]:
        """Return moves for the last of each group of pairs who have met the same lines."""
        movers = {}
        for pair in sorted(self.lines.keys() - self.staying, key=self.first_table.__getitem__):
            lines_met = frozenset(self.lines[each] for each in self.met[pair] & self.lines.keys())
            movers[self.lines[pair], lines_met] = pair
        # With two winners, a pair's number belongs to its direction.
        return [
            (pair, Line(section, direction))
            for pair in movers.values()
            for section in self.sections
            for direction in DIRECTIONS
            if Line(section, direction) != self.lines[pair] and pair.line in ("", direction)
        ]

    def _are_strangers(self, lines: Lines) -> bool:
        return all(
            lines[other] == line or lines[other].section != line.section
            for pair, line in lines.items()
            for other in self.met[pair] & lines.keys()
        )

    def _mitchell(self, lines: Lines, section: int) -> Movement | None:
        sizes = Counter(lines.values())
        tables = max(sizes[Line(section, direction)] for direction in DIRECTIONS)
        return _mitchell_for(tables, self.format)

    def _with_lines(self, lines: Lines, moves: Lines) -> tuple[Movement, NewLines]:
        """Return the event with a new Mitchell in each section that needs one."""
        seatings, changed = list(self.event.seatings), []
        for section in self.sections:
            ours = [s for s in seatings if (s.session, s.section) == (self.session, section)]
            pairs = sum(line.section == section for line in lines.values())
            has_a_move = any(section in (self.lines[p].section, lines[p].section) for p in moves)
            if has_a_move or len(ours) < pairs // 2 * len(self.rounds):
                seatings = [s for s in seatings if s not in ours]
                seatings += self._seatings(lines, section)
                changed.append(section)
        in_order = sorted(seatings, key=lambda each: (each.round, each.section, each.table))
        sit_outs = len(lines) % 2 * (self.event.rounds - self.event.history)
        moved = tuple((pair, *line) for pair, line in sorted(moves.items()))
        change = NewLines(self.session, tuple(changed), moved, sit_outs)
        return replace(self.event, seatings=tuple(in_order)), change

    def _seatings(self, lines: Lines, section: int) -> Iterator[Seating]:
        mitchell = self._mitchell(lines, section)
        assert mitchell
        first = mitchell.in_round(1)
        ns, ew = (self._in_order(lines, Line(section, way), len(first)) for way in DIRECTIONS)
        ns_for = {each.ns: pair for each, pair in zip(first, ns, strict=True)}
        ew_for = {each.ew: pair for each, pair in zip(first, ew, strict=True)}
        for each in mitchell.seatings:
            number, one, other = self.rounds[each.round - 1], ns_for[each.ns], ew_for[each.ew]
            if number in self.switched:
                one, other = other, one
            if one and other:
                copy = (section - 1) * self.format.copies + each.copy
                seating = replace(each, session=self.session, section=section, round=number)
                yield replace(seating, ns=one.number, ew=other.number, copy=copy)

    def _in_order(self, lines: Lines, line: Line, tables: int) -> Sequence[Unit | None]:
        """Return who start at each table. Most keep theirs, and the others fill the gaps."""
        pairs = sorted(pair for pair in lines if lines[pair] == line)
        at_table: dict[int, Unit] = {}
        for pair in pairs:
            if self.lines[pair] == line and self.first_table[pair] <= tables:
                at_table.setdefault(self.first_table[pair], pair)
        others = (pair for pair in pairs if pair not in at_table.values())
        return [at_table.get(table) or next(others, None) for table in range(1, tables + 1)]


@cache
def _mitchell_for(tables: int, format: _Format) -> Movement | None:
    """Return the catalogue's first choice for two winners at full tables, if it has one."""
    with suppress(InputError):  # the section may be too small
        task = DesignTask(Request(pairs=2 * tables, winners=2, **format._asdict()))
        found = next(answers(task, SearchOptions("catalogue", workers=1), None)).movement
        if found and len(found.in_round(1)) == tables:
            return found
    return None
