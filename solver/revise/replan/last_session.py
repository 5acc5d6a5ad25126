"""Seat the last session afresh, where pairs leave before it who would cause many sit-outs.

The session becomes interwoven Howells for those who are left. They may have too few new opponents
to fill it, so they are placed to have few rematches. new_lines.py does the like for a crossover.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from movesmith.catalogue.interwoven import interwoven_howells
from movesmith.models.check.sharing import copies_named
from movesmith.models.movement import Seating, session_rounds
from movesmith.models.plan import Plan, with_copies
from movesmith.solver.revise.replan.course import PHANTOM, Course, seatings_of
from movesmith.solver.revise.replan.situation import Situation


def last_session_afresh(course: Course, situation: Situation) -> list[Seating]:
    """Return the session's seatings, or none if no Howells are stored for its size and length."""
    printed, lengths = situation.printed, {row.length for row in course.values()}
    if situation.shape.has_matches or situation.shape.changes_partners:
        return []
    is_whole = list(course) == list(session_rounds(printed)[printed.sessions])
    if not is_whole or len(lengths) > 1 or printed.winners == 2 or situation.joining:
        return []
    pairs = sorted(each.number for each in situation.staying)
    met = {frozenset((each.ns, each.ew)) for each in situation.past}
    if not frozenset().union(*met).issuperset(pairs):
        return []  # since some have come from another section, and may have met there
    pairs += [PHANTOM] * (len(pairs) % 2)
    copies = copies_named(printed)
    second_line = range(len(pairs) // 2, len(pairs))
    plan = interwoven_howells(second_line, len(course), None, on_two_copies=copies > 1)
    if not plan:
        return []
    pairs = _with_few_rematches(pairs, plan, met)
    model, (length,) = seatings_of(course)[0], lengths
    seatings = []
    for number, cells in zip(course, with_copies(plan, copies).rounds, strict=True):
        for table, cell in enumerate(cells, 1):
            seating = model.on_boards(range(cell.set * length + 1, (cell.set + 1) * length + 1))
            seating = replace(seating, round=number, table=table, copy=cell.copy + 1)
            seatings.append(replace(seating, ns=pairs[cell.ns], ew=pairs[cell.ew]))
    return seatings


def _with_few_rematches(pairs: list[int], plan: Plan, met: Collection[frozenset[int]]) -> list[int]:
    """Return the pair for each place. Any two change places for as long as that saves rematches."""
    opponents = defaultdict(list)
    for cell in (cell for cells in plan.rounds for cell in cells):
        opponents[cell.ns].append(cell.ew)
        opponents[cell.ew].append(cell.ns)

    def rematches(order: list[int], places: tuple[int, int]) -> int:
        return sum(frozenset((order[a], order[b])) in met for a in places for b in opponents[a])

    is_better = True
    while is_better:
        is_better = False
        for one, other in combinations(range(len(pairs)), 2):
            changed = list(pairs)
            changed[one], changed[other] = pairs[other], pairs[one]
            if rematches(changed, (one, other)) < rematches(pairs, (one, other)):
                pairs, is_better = changed, True
    return pairs
