"""Decide who sit in which line of which section, in each session of a crossover.

The field is cut into two lines for each section, all of one length. The pairs who are left over are
the extras. Each extra sits with some line, and so makes its section a table longer. NS lines stay,
and EW lines move on to the next section. An extra goes with its line, unless that would leave two
half tables where one full table would do. Lines are counted from 0, NS and EW in turn.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

Pair = int  # counted from 0, in the order of the first session's lines
Lines = tuple[int, int]  # a section's NS line and its EW line
Couple = frozenset[Pair]
# Given a section and its number of tables, this says which first tables of NS and of EW meet.
Meetings = Callable[[int, int], Collection[tuple[int, int]]]


class Start(NamedTuple):
    """A Start says who begin a session at each table of a section. None is the phantom."""

    ns: list[Pair | None]
    ew: list[Pair | None]


def first_lengths(pairs: int, sections: int) -> list[int]:
    """Return the length of each line in the first session.

    Any half table is the very last, and lacks its NS pair, so that those who sit out are moving.
    """
    length, extras = divmod(pairs, 2 * sections)
    longer = list(range(extras - extras % 2))
    if extras % 2:
        longer.append(2 * sections - 1)
    return [length + (line in longer) for line in range(2 * sections)]


def lines_that_meet(sections: int, sessions: int, may_turn: bool) -> list[list[Lines]]:
    """Return the two lines in each section, for each session.

    Once the EW lines have been all round, lines change direction if they may, so that NS lines
    meet each other. Otherwise the EW lines go round again.
    """
    every = range(sections)
    round_the_room = [[(2 * n, 2 * ((n - step) % sections) + 1) for n in every] for step in every]
    found = round_the_room
    if may_turn and sessions > sections:
        if sections % 2:  # so the NS lines could not all meet each other at once
            order = [*range(0, 2 * sections, 2), *reversed(range(1, 2 * sections, 2))]
            draws = _round_robin(order)
            found = [_in_sections(each) for each in draws]
        else:
            ns, ew = (_round_robin(range(first, 2 * sections, 2)) for first in (0, 1))
            found += [_in_sections(one + other) for one, other in zip(ns, ew, strict=True)]
    return [found[session % len(found)] for session in range(sessions)]


def _round_robin(lines: Sequence[int]) -> list[list[Lines]]:
    """Return the draws in which an even number of lines all meet, first against last to begin."""
    fixed, *others = lines
    half, draws = len(lines) // 2, []
    for step in range(len(others)):
        circle = [fixed, *others[step:], *others[:step]]
        draws.append(list(zip(circle[:half], reversed(circle[half:]), strict=True)))
    return draws


def _in_sections(draw: list[Lines]) -> list[Lines]:
    """Put each two lines in a section, leaving as many of the first NS lines at home as can be."""
    ordered = [(min(two, key=_ns_first), max(two, key=_ns_first)) for two in draw]
    at_home = {ns // 2: (ns, ew) for ns, ew in ordered if ns % 2 == 0}
    others = (two for two in ordered if two[0] % 2)
    return [at_home.get(section) or next(others) for section in range(len(draw))]


def _ns_first(line: int) -> tuple[int, int]:
    return line % 2, line


class Crossing:
    """A Crossing seats the field for one session after another, with no rematch."""

    def __init__(self, pairs: int, sections: int, *, may_turn: bool, may_resize: bool) -> None:
        self.may_turn = may_turn  # a pair may change direction
        self.may_resize = may_resize  # a longer section need not be the same one in every session
        self.members: list[list[Pair]] = []
        self.line_of_extra: dict[Pair, int] = {}
        length, first = pairs // (2 * sections), 0
        for line, with_extra in enumerate(first_lengths(pairs, sections)):
            self.members.append(list(range(first, first + length)))
            if with_extra > length:
                self.line_of_extra[first + length] = line
            first += with_extra
        self.met: set[Couple] = set()
        self.have_sat_out: set[int] = set()  # lines

    def next_session(
        self, draw: Sequence[Lines], meetings: Meetings, *, whole_lines: bool
    ) -> list[Start] | None:
        """Return where everybody starts, or None if no way is found without a rematch.

        With `whole_lines`, every extra keeps to its line, whatever half tables that makes.
        """
        ways = [self.line_of_extra]
        if self.met and self.line_of_extra and not whole_lines:
            ways += self._with_fewest_half_tables(draw)
        for extras in sorted(ways, key=lambda way: self._upset(draw, way)):
            starts = [
                self._start(section, lines, extras, meetings) for section, lines in enumerate(draw)
            ]
            found = [each for each in starts if each]
            if len(found) < len(draw):
                continue
            for section, start in enumerate(found):
                self.met.update(_couples(start, meetings(section, len(start.ns))))
            self.have_sat_out |= _sitting_out(draw, extras.values())
            self.line_of_extra = extras
            return found
        return None

    def _upset(self, draw: Sequence[Lines], extras: Mapping[Pair, int]) -> tuple[int, ...]:
        """Count the lines that sit out, those that do so again, and those that are stationary."""
        sitting_out = _sitting_out(draw, extras.values())
        stationary = sitting_out.intersection(ns for ns, _ in draw)
        return len(sitting_out), len(sitting_out & self.have_sat_out), len(stationary)

    def _with_fewest_half_tables(self, draw: Sequence[Lines]) -> Iterator[dict[Pair, int]]:
        """Yield lines for the extras in which they fill tables, at first where they did before."""
        full, half = divmod(len(self.line_of_extra), 2)
        firsts = range(len(draw) if self.may_resize else 1)
        for first, direction in product(firsts, range(1 + half)):
            longer = [line for n in range(first, first + full) for line in draw[n % len(draw)]]
            if half:
                longer.append(draw[first - 1][direction])
            if extras := self._extras_in(longer, draw):
                yield extras

    def _extras_in(self, longer: Sequence[int], draw: Sequence[Lines]) -> dict[Pair, int] | None:
        """Give each of these lines an extra who is new to its opponents, and its own if it can."""
        import networkx

        opposite = {line: other for two in draw for line, other in (two, two[::-1])}
        graph: networkx.Graph[int] = networkx.Graph()
        for (pair, own), line in product(self.line_of_extra.items(), longer):
            is_same_way = own % 2 == line % 2
            opponents = self.members[opposite[line]]
            is_new = self.met.isdisjoint(frozenset((pair, each)) for each in opponents)
            if is_new and (is_same_way or self.may_turn):
                # A line is a node below 0, so that it is not taken for a pair.
                graph.add_edge(pair, -1 - line, weight=1 + is_same_way + 2 * (own == line))
        matching = networkx.max_weight_matching(graph, maxcardinality=True)
        if len(matching) < len(longer):
            return None
        return dict(sorted((max(edge), -1 - min(edge)) for edge in matching))

    def _start(
        self, section: int, lines: Lines, extras: Mapping[Pair, int], meetings: Meetings
    ) -> Start | None:
        """Return the lines in order, with EW so many tables on that nobody meets again."""
        seated = [
            [*self.members[line], *(pair for pair in extras if extras[pair] == line)]
            for line in lines
        ]
        tables = max(map(len, seated))
        ns, ew = ([*each, None][:tables] for each in seated)
        for step in range(tables):
            start = Start(ns, ew[tables - step :] + ew[: tables - step])
            if self.met.isdisjoint(_couples(start, meetings(section, tables))):
                return start
        return None


def _couples(start: Start, meetings: Collection[tuple[int, int]]) -> Iterator[Couple]:
    for ns_table, ew_table in meetings:
        ns, ew = start.ns[ns_table], start.ew[ew_table]
        if ns is not None and ew is not None:
            yield frozenset((ns, ew))


def _sitting_out(draw: Sequence[Lines], longer: Collection[int]) -> set[int]:
    """Return the lines that are longer than their opponents, and so meet the phantom."""
    both_ways = (each for two in draw for each in (two, two[::-1]))
    return {line for line, other in both_ways if line in longer and other not in longer}
