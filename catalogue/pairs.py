"""The pairs families. Each yields its plans for so many full tables and rounds, or none.

There are T tables t, and rounds r. NS t is pair t, and EW e is pair T + e; all count from 0.
"""

from collections.abc import Callable, Iterator

from movesmith.catalogue.stored import howell_first_rounds, standard_forms
from movesmith.catalogue.turnouts import with_extra_table
from movesmith.models.plan import Cell, Plan

Formula = Callable[[int, int], int]  # of t and r


def _two_lines(tables: int, rounds: int, ew: Formula, on_set: Formula, sets: int) -> Plan:
    return Plan(
        [
            [Cell(t, tables + ew(t, r) % tables, on_set(t, r) % sets) for t in range(tables)]
            for r in range(rounds)
        ]
    )


def mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """EW t - r, set t + r. With even T, pairs meet their old boards halfway round."""
    if rounds <= (tables if tables % 2 else tables // 2):
        yield _two_lines(tables, rounds, lambda t, r: t - r, lambda t, r: t + r, tables)


def skip_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """EW t - r - [r >= T/2], set t + r."""
    half = tables // 2
    if tables % 2 == 0 and half < rounds < tables:
        yield _two_lines(
            tables, rounds, lambda t, r: t - r - (r >= half), lambda t, r: t + r, tables
        )


def share_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """EW t - r, set t + r + [t >= T/2]: the first and last tables share, and a set rests midway."""
    half = tables // 2
    if tables % 2 == 0 and half < rounds <= tables:
        yield _two_lines(
            tables, rounds, lambda t, r: t - r, lambda t, r: t + r + (t >= half), tables
        )


def weave_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """With g = (-1)^(t + r): EW t - gr, set t + gr + [r >= T/2](T/2 + g)."""
    half = tables // 2

    def g(t: int, r: int) -> int:
        return 1 - (t + r) % 2 * 2

    def on_set(t: int, r: int) -> int:
        return t + g(t, r) * r + (r >= half) * (half + g(t, r))

    if tables % 4 == 0 and rounds == tables:
        yield _two_lines(tables, rounds, lambda t, r: t - g(t, r) * r, on_set, tables)


def hesitation_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """T + 1 pairs go up through the EW seats, then sit NS at the last table, then start again."""
    if rounds != tables + 1 or tables < 3:
        return
    yield from standard_forms("hesitation_mitchell", tables, rounds)

    def cell(t: int, r: int) -> Cell:
        ns = t if t < tables - 1 else tables - 1 + (tables - r) % rounds
        rests = (t >= tables // 2) * (1 if tables % 2 else 2)
        return Cell(ns, tables - 1 + (t - r) % rounds, (t + r + rests) % rounds)

    yield Plan([[cell(t, r) for t in range(tables)] for r in range(rounds)])


def double_hesitation_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """T + 2 pairs go up through the EW seats, then sit NS at the second table and at the last."""
    if rounds != tables + 2 or tables < 5:
        return
    yield from standard_forms("double_hesitation_mitchell", tables, rounds)
    moving, turn = [*range(tables, 2 * tables), 1, tables - 1], {1: tables, tables - 1: tables + 1}

    def cell(t: int, r: int) -> Cell:
        ns = moving[(turn[t] - r) % rounds] if t in turn else t
        rests = (t > tables // 2) * (1 + tables % 2)
        return Cell(ns, moving[(t - r) % rounds], (t + r + rests) % rounds)

    yield Plan([[cell(t, r) for t in range(tables)] for r in range(rounds)])


def blackpool(tables: int, rounds: int) -> Iterator[Plan]:
    """T + 2 sets: t + r + [T even and t >= T/2]. EW t - r, but T - 1 - t in round T + 1.

    Rounds from T on are rematches.
    """
    if tables >= 3 and rounds <= tables + 2:
        yield _two_lines(
            tables,
            rounds,
            lambda t, r: t - r if r <= tables else -1 - t,
            lambda t, r: t + r + (tables % 2 == 0 and t >= tables // 2),
            tables + 2,
        )


def appendix_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """A core of C tables, with C prime to 6; table C + a shares with table a, on set a + r.

    In the core, EW t + 2r. The rest of the EW stay, as do the NS with whom they share; the other C
    NS pairs go up one table.
    """
    for core in range(max(rounds, 5, (tables + 1) // 2), tables):
        if core % 2 and core % 3:
            yield Plan([_appended(tables, core, r) for r in range(rounds)])


def _appended(tables: int, core: int, r: int) -> list[Cell]:
    extra = tables - core
    return [
        Cell(
            t if t < extra else extra + (t - extra - r) % core,
            tables + ((t + 2 * r) % core if t < core else t),
            (t + r) % core,
        )
        for t in range(tables)
    ]


def _partitions(tables: int, rounds: int, lower: int) -> Plan:
    """B sets and rounds. EW t - r - [B even, r >= B/2]; set t + r below A, else T - 2 - t - r."""
    return _two_lines(
        tables,
        rounds,
        lambda t, r: t - r - (rounds % 2 == 0 and r >= rounds // 2),
        lambda t, r: t + r if t < lower else tables - 2 - t - r,
        rounds,
    )


def bowman(tables: int, rounds: int) -> Iterator[Plan]:
    """Two partitions, of which the second is the last table alone, in T - 2 rounds.

    As in a Web, odd T and even B take an extra table.
    """
    if rounds == tables - 2 >= 3:
        yield _partitions(tables, rounds, tables - 1)
    if rounds == tables - 3 >= 3 and tables % 2:
        yield from with_extra_table(_partitions(tables - 1, rounds, tables - 2))


def web(tables: int, rounds: int) -> Iterator[Plan]:
    """Two partitions, each on its own copy. A is T/2, or (T + B)/2 for odd T and odd B.

    A partition of more than B tables shares, each table with the one B further on, or takes
    another copy. Odd T and even B make a Web for T - 1, and an extra table.
    """
    if not 3 <= rounds < tables:
        return
    if tables % 2 and not rounds % 2:
        if rounds < tables - 1:
            yield from with_extra_table(_partitions(tables - 1, rounds, tables // 2))
        return
    plan = _partitions(tables, rounds, lower := (tables + rounds * (tables % 2)) // 2)
    yield plan.changed(lambda r, t, cell: cell._replace(copy=int(t >= lower)))
    if lower > rounds:
        first_upper = -(-lower // rounds)
        copy = [
            t // rounds if t < lower else first_upper + (t - lower) // rounds for t in range(tables)
        ]
        yield plan.changed(lambda r, t, cell: cell._replace(copy=copy[t]))


def howell(tables: int, rounds: int) -> Iterator[Plan]:
    """R pairs follow each other round, and the rest stay: each round adds 1 mod R to all else."""

    def later(pair: int, r: int) -> int:
        return (pair + r) % rounds if pair < rounds else pair

    yield from standard_forms("howell", tables, rounds)
    if first_round := howell_first_rounds().get((2 * tables, rounds)):
        first_round = [cell._replace(set=cell.set - first_round[0].set) for cell in first_round]
        yield Plan(
            [
                [Cell(later(c.ns, r), later(c.ew, r), (c.set + r) % rounds) for c in first_round]
                for r in range(rounds)
            ]
        )
