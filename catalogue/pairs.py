"""The constructions of the pairs families, each beside its formula.

Each yields its plans for so many full tables and rounds, or none; `turnouts.py` adapts them to a
half table. There are T tables t, and rounds r. NS t is pair t, and EW e is pair T + e; all count
from 0. In a formula, [x] is 1 where x holds, and otherwise 0.
"""

from collections.abc import Callable, Iterator

from movesmith.catalogue.stored import howell_first_rounds, standard_forms
from movesmith.catalogue.turnouts import with_extra_table
from movesmith.models.plan import Cell, Plan

Formula = Callable[[int, int], int]  # of t and r


def _two_lines(tables: int, rounds: int, ew: Formula, on_set: Formula, sets: int) -> Plan:
    """Return the plan in which NS stay, and the formulae give each table its EW pair and set."""
    return Plan(
        [
            [Cell(t, tables + ew(t, r) % tables, on_set(t, r) % sets) for t in range(tables)]
            for r in range(rounds)
        ]
    )


def _from_halfway(index: int, total: int) -> int:
    """Return [index >= total/2]: the step that a skip adds to a round, or a stand to a table."""
    return 1 if index >= total // 2 else 0


def mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """Table t has EW t - r, and set t + r. With even T, pairs meet their old boards halfway."""
    most_rounds = tables if tables % 2 else tables // 2
    if rounds <= most_rounds:
        yield _two_lines(tables, rounds, lambda t, r: t - r, lambda t, r: t + r, tables)


def skip_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """Table t has EW t - r - [r >= T/2], and set t + r."""

    def ew(t: int, r: int) -> int:
        return t - r - _from_halfway(r, tables)

    if tables % 2 == 0 and tables // 2 < rounds < tables:
        yield _two_lines(tables, rounds, ew, lambda t, r: t + r, tables)


def share_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """Table t has EW t - r, and set t + r + [t >= T/2].

    So the first and last tables share, and a set rests midway.
    """

    def on_set(t: int, r: int) -> int:
        return t + r + _from_halfway(t, tables)

    if tables % 2 == 0 and tables // 2 < rounds <= tables:
        yield _two_lines(tables, rounds, lambda t, r: t - r, on_set, tables)


def weave_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """With g = (-1)^(t + r), table t has EW t - gr, and set t + gr + [r >= T/2](T/2 + g)."""
    half = tables // 2

    def g(t: int, r: int) -> int:
        return -1 if (t + r) % 2 else 1

    def on_set(t: int, r: int) -> int:
        jump = half + g(t, r) if r >= half else 0
        return t + g(t, r) * r + jump

    if tables % 4 == 0 and rounds == tables:
        yield _two_lines(tables, rounds, lambda t, r: t - g(t, r) * r, on_set, tables)


def hesitation_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """T + 1 pairs go up through the EW seats, then sit NS at the last table, then start again."""
    if rounds != tables + 1 or tables < 3:
        return
    yield from standard_forms("hesitation_mitchell", tables, rounds)
    last = tables - 1
    sets_on_stand = 1 if tables % 2 else 2

    def cell(t: int, r: int) -> Cell:
        ns = t if t < last else last + (tables - r) % rounds
        passed_over = sets_on_stand if t >= tables // 2 else 0
        return Cell(ns, last + (t - r) % rounds, (t + r + passed_over) % rounds)

    yield Plan([[cell(t, r) for t in range(tables)] for r in range(rounds)])


def double_hesitation_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """T + 2 pairs go up through the EW seats, then sit NS at the second table and at the last."""
    if rounds != tables + 2 or tables < 5:
        return
    yield from standard_forms("double_hesitation_mitchell", tables, rounds)
    moving = [*range(tables, 2 * tables), 1, tables - 1]  # in the order of their first seats
    place_of_ns_seat = {1: tables, tables - 1: tables + 1}  # in that order, by table
    sets_on_stand = 2 if tables % 2 else 1

    def cell(t: int, r: int) -> Cell:
        ns = moving[(place_of_ns_seat[t] - r) % rounds] if t in place_of_ns_seat else t
        passed_over = sets_on_stand if t > tables // 2 else 0
        return Cell(ns, moving[(t - r) % rounds], (t + r + passed_over) % rounds)

    yield Plan([[cell(t, r) for t in range(tables)] for r in range(rounds)])


def blackpool(tables: int, rounds: int) -> Iterator[Plan]:
    """Table t has set t + r + [T even and t >= T/2], of T + 2 sets.

    It has EW t - r, but T - 1 - t in round T + 1. The rounds from T on are rematches.
    """

    def ew(t: int, r: int) -> int:
        return t - r if r <= tables else -1 - t

    def on_set(t: int, r: int) -> int:
        return t + r if tables % 2 else t + r + _from_halfway(t, tables)

    if tables >= 3 and rounds <= tables + 2:
        yield _two_lines(tables, rounds, ew, on_set, tables + 2)


def appendix_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """There is a core of C tables, with C prime to 6. Table C + a shares set a + r with table a.

    In the core, table t has EW t + 2r. The rest of the EW stay, as do the NS with whom they share;
    the other C NS pairs go up one table.
    """
    for core in range(max(rounds, 5, (tables + 1) // 2), tables):
        if core % 2 and core % 3:
            yield Plan([_appendix_round(tables, core, r) for r in range(rounds)])


def _appendix_round(tables: int, core: int, r: int) -> list[Cell]:
    appended = tables - core
    cells = []
    for t in range(tables):
        ns = t if t < appended else appended + (t - appended - r) % core
        ew = (t + 2 * r) % core if t < core else t
        cells.append(Cell(ns, tables + ew, (t + r) % core))
    return cells


def _partitions(tables: int, rounds: int, lower: int) -> Plan:
    """Return the plan for B sets and rounds, whose lower partition has A tables.

    Table t has EW t - r - [B even and r >= B/2]. It has set t + r below A, or else T - 2 - t - r.
    """

    def ew(t: int, r: int) -> int:
        return t - r if rounds % 2 else t - r - _from_halfway(r, rounds)

    def on_set(t: int, r: int) -> int:
        return t + r if t < lower else tables - 2 - t - r

    return _two_lines(tables, rounds, ew, on_set, rounds)


def bowman(tables: int, rounds: int) -> Iterator[Plan]:
    """There are two partitions, of which the second is the last table alone, and T - 2 rounds.

    As in a Web, odd T and even B take an extra table.
    """
    if rounds < 3:
        return
    if rounds == tables - 2:
        yield _partitions(tables, rounds, tables - 1)
    if rounds == tables - 3 and tables % 2:
        yield from with_extra_table(_partitions(tables - 1, rounds, tables - 2))


def web(tables: int, rounds: int) -> Iterator[Plan]:
    """There are two partitions, each on its own copy. A is T/2, or (T + B)/2 for odd T and odd B.

    In a partition of more than B tables, each has the same set as the one B further on, so
    `with_copies` deals the copies afresh if any would rest meanwhile. Odd T and even B make a Web
    for T - 1, and an extra table.
    """
    if not 3 <= rounds < tables:
        return
    if needs_extra_table(tables, rounds):
        if rounds < tables - 1:
            yield from with_extra_table(_partitions(tables - 1, rounds, tables // 2))
        return
    lower = (tables + rounds) // 2 if tables % 2 else tables // 2
    plan = _partitions(tables, rounds, lower)
    yield plan.changed(lambda r, t, cell: cell._replace(copy=0 if t < lower else 1))


def needs_extra_table(tables: int, rounds: int) -> bool:
    """Say whether a Web or a Bowman of this size cannot be laid out as two partitions alone."""
    return tables % 2 == 1 and rounds % 2 == 0


def howell(tables: int, rounds: int) -> Iterator[Plan]:
    """R pairs follow each other round, and the rest stay: each round adds 1 mod R to all else."""
    yield from standard_forms("howell", tables, rounds)
    if first_round := howell_first_rounds().get((2 * tables, rounds)):
        first_round = [cell._replace(set=cell.set - first_round[0].set) for cell in first_round]
        yield Plan([howell_round(first_round, rounds, r) for r in range(rounds)])


def howell_round(first_round: list[Cell], moving: int, r: int) -> list[Cell]:
    """Return round r of a Howell with so many moving pairs, and as many sets."""

    def follower(pair: int) -> int:
        return (pair + r) % moving if pair < moving else pair

    return [Cell(follower(c.ns), follower(c.ew), (c.set + r) % moving) for c in first_round]
