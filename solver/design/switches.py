"""Choose the arrow-switches of a movement that was made in two lines, and is to have one winner."""

from movesmith.models.balance import with_last_rounds_switched
from movesmith.models.plan import Plan, session_plans
from movesmith.models.round_lengths import RoundLengths


def with_switches(plan: Plan, evening: RoundLengths) -> Plan:
    """Return the plan with switches that take one call to the whole room, or none.

    Mitchells switch their last rounds. But where each line also plays a Howell of its own, that
    compares its pairs with each other so much that the Mitchells must switch about half of their
    rounds. A Howell's tables may each be turned for the whole session.
    """
    if not evening.ends:
        return with_last_rounds_switched(plan)
    sessions = session_plans(plan, evening)
    if all(map(_is_in_two_lines, sessions)):
        switched = map(with_last_rounds_switched, sessions)
        return plan._replace(rounds=[cells for each in switched for cells in each.rounds])
    from movesmith.solver.local_search.arrow_switches import with_groups_switched

    tables, groups = range(len(plan.rounds[0])), []
    for session, (start, stop) in zip(sessions, evening.session_spans, strict=True):
        if _is_in_two_lines(session):
            groups += [[(index, table) for table in tables] for index in range(start + 1, stop)]
        else:
            groups += [[(index, table) for index in range(start, stop)] for table in tables]
    return with_groups_switched(plan, groups)


def _is_in_two_lines(plan: Plan) -> bool:
    cells = [cell for tables in plan.played() for cell in tables.values()]
    return {cell.ns for cell in cells}.isdisjoint(cell.ew for cell in cells)
