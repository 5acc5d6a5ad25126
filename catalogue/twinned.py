"""Mitchells for more tables than there are sets, in which each table keeps one partner to share.

They are for two sessions of a large field. On two copies of the boards nobody shares. Tables t,
rounds r and pairs count from 0, with NS first.
"""

from collections.abc import Iterator

from movesmith.models.plan import Cell, Plan


def twinned_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """Table t has EW t - r, and set t + r of an odd number B. So table B + t shares with table t.

    T is even, and at most 2B. EW go up two sets in each round, and back T sets as they come to the
    first table, so they meet their old boards only after T/2 rounds.

    An odd T is 2B - 1, for any B. Table t then has EW t + 2r. They go down one set in each round,
    but two as they go round to the last tables. That happens at most once in B - 1 rounds, so they
    miss one set and repeat none.
    """
    if rounds > tables // 2 or tables < 4:
        return
    sets, step = (tables // 2 + 1, 2) if tables % 2 else (tables // 2 | 1, -1)
    yield Plan(
        [
            [Cell(t, tables + (t + step * r) % tables, (t + r) % sets) for t in range(tables)]
            for r in range(rounds)
        ]
    )


def with_moving_lines_exchanged(appendix: Plan, core: int) -> Plan | None:
    """Return a second session for an Appendix Mitchell, in which all opponents are new.

    Its C moving NS pairs change places with its C moving EW pairs, so those who stay meet the line
    that they have not met. The two lines meet each other at the C - A tables that do not share.
    There, in the first session, table t has EW x = t + 2r and NS y = t - r, so x + 2y = 3t. Here
    y's seats go to x = 2y + 3(C - A), and x's to y = x/2, which makes that 3(t + C - A). So they
    are all strangers if at least half of the core tables share.
    """
    tables = len(appendix.rounds[0])
    appended = tables - core
    if 2 * appended < core:
        return None
    numbers = {}
    for place in range(core):
        numbers[appended + (place - appended) % core] = tables + (2 * place - 3 * appended) % core
        numbers[tables + place] = appended + (place * (core + 1) // 2 - appended) % core
    return appendix.changed(
        lambda r, t, c: c._replace(ns=numbers.get(c.ns, c.ns), ew=numbers.get(c.ew, c.ew))
    )
