"""Boards keep to their route through a table at which nobody plays them."""

from movesmith.models.routes import Layout, Leg, board_route


def with_resting_sets(on_tables: list[Layout], half_table: int) -> list[Layout] | None:
    """The layouts, with the set that waits on each idle table; None if that makes no route."""
    rounds = [dict(layout) for layout in on_tables[1:]]
    for table in sorted({table for layout in rounds for table in layout}):
        if not all(table in layout for layout in rounds):
            _fill_idle_rounds(rounds, table)
    if not (route := board_route([{}, *rounds])):
        return None
    if half_table:
        _fill_half_table(rounds, route, half_table)
    return [rounds[0], *rounds] if rounds != on_tables[1:] else None


def _fill_half_table(rounds: list[Layout], route: list[Leg], table: int) -> None:
    """It takes the place of a stand on which one set waits between its neighbours."""
    last = max(table, *rounds[0])
    neighbours = {(table - 2) % last + 1, table % last + 1}
    for leg in route:
        if len(leg.waiting) == 1 and {*leg.start, *leg.end} == neighbours:
            waiting = [*leg.waiting, *(layout[leg.start[0]] for layout in rounds)]
            for layout, held in zip(rounds, waiting, strict=False):
                layout[table] = held
            return


def _fill_idle_rounds(rounds: list[Layout], table: int) -> None:
    """From the tables that otherwise have this one's sets, so many rounds sooner or later."""
    others = sorted({other for layout in rounds for other in layout} - {table})
    for delay in sorted(range(1 - len(rounds), len(rounds)), key=abs):
        for other in others:
            due = [
                (layout, rounds[index + delay][other])
                for index, layout in enumerate(rounds)
                if 0 <= index + delay < len(rounds) and other in rounds[index + delay]
            ]
            if {layout[table] == held for layout, held in due if table in layout} == {True}:
                for layout, held in due:
                    if not delay or held not in layout.values():
                        layout.setdefault(table, held)
