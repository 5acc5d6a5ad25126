"""Keeps boards on their route through a table at which nobody plays them.

A schedule lists only the boards that are played. Where a pair are missing, the boards still pass
through the idle table, and the calls are simple only once those resting sets are filled in.
"""

from movesmith.models.routes import Layout, Leg, board_route


def with_resting_sets(on_tables: list[Layout], half_table: int) -> list[Layout] | None:
    """Return the layouts with the set that waits on each idle table.

    Return None if that adds nothing, or if it does not put the boards on a route.
    """
    rounds = [dict(layout) for layout in on_tables[1:]]
    for table in sorted({table for layout in rounds for table in layout}):
        if not all(table in layout for layout in rounds):
            _fill_idle_rounds(rounds, table)
    route = board_route([{}, *rounds])
    if not route:
        return None
    if half_table:
        _fill_half_table(rounds, route, half_table)
    return [rounds[0], *rounds] if rounds != on_tables[1:] else None


def _fill_half_table(rounds: list[Layout], route: list[Leg], table: int) -> None:
    """Put the half table in place of a stand on which one set waits between its neighbours."""
    last = max(table, *rounds[0])
    below = table - 1 if table > 1 else last
    above = table + 1 if table < last else 1
    for leg in route:
        if len(leg.waiting) == 1 and {*leg.start, *leg.end} == {below, above}:
            waiting = [*leg.waiting, *(layout[leg.start[0]] for layout in rounds)]
            for layout, held in zip(rounds, waiting, strict=False):
                layout[table] = held
            return


def _fill_idle_rounds(rounds: list[Layout], table: int) -> None:
    """Fill a table's idle rounds from any other that always has its sets, sooner or later."""
    others = sorted({other for layout in rounds for other in layout} - {table})
    for delay in sorted(range(1 - len(rounds), len(rounds)), key=abs):
        for other in others:
            # These are the sets that this table would have, if it kept step with the other.
            due = [
                (layout, rounds[index + delay][other])
                for index, layout in enumerate(rounds)
                if 0 <= index + delay < len(rounds) and other in rounds[index + delay]
            ]
            agreements = [layout[table] == held for layout, held in due if table in layout]
            if agreements and all(agreements):
                for layout, held in due:
                    if delay == 0 or held not in layout.values():
                        layout.setdefault(table, held)
