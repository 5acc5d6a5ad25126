"""Choose the arrow-switches of a movement that was made in two lines, and is to have one winner."""

from movesmith.models.balance import MOST_SWITCHED_ROUNDS, quality_factor, with_last_rounds_switched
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
        if _ns_line(sessions[0]) != _ns_line(sessions[-1]):
            plan = _with_stayers_as_ns(plan)
        return _with_each_ending_switched(plan, evening)
    from movesmith.solver.local_search.arrow_switches import with_groups_switched

    tables, groups = range(len(plan.rounds[0])), []
    for session, (start, stop) in zip(sessions, evening.session_spans, strict=True):
        if _is_in_two_lines(session):
            groups += [[(index, table) for table in tables] for index in range(start + 1, stop)]
        elif _has_a_spare_set(session):  # and so no usual move for a switch to spoil
            groups += [[(index, table)] for index in range(start, stop) for table in tables]
        else:
            groups += [[(index, table) for index in range(start, stop)] for table in tables]
    return with_groups_switched(plan, groups)


def _with_each_ending_switched(plan: Plan, evening: RoundLengths) -> Plan:
    """Switch the last round of one session after another, while the whole event gains by it."""
    spans = evening.session_spans
    best = quality_factor(plan)
    for back in range(1, MOST_SWITCHED_ROUNDS + 1):
        for start, stop in reversed(spans):
            if 2 * back > stop - start:
                continue
            rounds = list(plan.rounds)
            rounds[stop - back] = [cell.switched() for cell in rounds[stop - back]]
            switched = plan._replace(rounds=rounds)
            if (quality := quality_factor(switched)) <= best:
                return plan
            plan, best = switched, quality
    return plan


def _with_stayers_as_ns(plan: Plan) -> Plan:
    """Turn the tables at which EW stay. Those who stay never meet, so must hold the same cards."""
    staying = plan.staying()
    return plan.changed(lambda r, t, cell: cell.switched() if cell.ew in staying else cell)


def _has_a_spare_set(plan: Plan) -> bool:
    return len({cell.set for cells in plan.played() for cell in cells.values()}) > len(plan.rounds)


def _ns_line(plan: Plan) -> set[int]:
    return {cell.ns for tables in plan.played() for cell in tables.values()}


def _is_in_two_lines(plan: Plan) -> bool:
    ew = (cell.ew for tables in plan.played() for cell in tables.values())
    return _ns_line(plan).isdisjoint(ew)
